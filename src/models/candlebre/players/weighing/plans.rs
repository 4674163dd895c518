//! What a player keeps from turn to turn, so as not to weigh everything afresh. Its persona's `routine` says how far
//! it relies on that, and with 0 it keeps nothing.

use enum_map::EnumMap;

use super::prelude::*;
use crate::{models::candlebre::players::persona::is_endgame, named::named};

named! {
    /// A family of options that it can pass over together. Armies, bids for land and gifts of gold or land are none:
    /// passing those over loses games.
    pub enum Matter {
        Peace, ResearchGift, TitlesGift, TroopsGift, Letter, Land, League,
        Cards, Celebration, Reception, Smears, Intercession, Spells,
        Staff, Watch, Snoop, Uprising, Theft, Incident, Demolition,
    }
}

/// The design's own actions that are data, and as many as a scenario may add.
pub const MOST_ACTIONS: usize = BUILT_IN_ACTIONS.len() + 64;

/// The reviews after which it looks again for cheaper provinces.
const SHOPPING_EVERY: u32 = 4;

/// What upsets its plans by changing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    pub rivals: PlayerSet,
    pub neighbours: PlayerSet,
    pub enemies: PlayerSet,
    pub treaties: PlayerSet,
}

impl Situation {
    #[inline]
    pub fn of(view: &View) -> Self {
        let (pacts, neighbours) = (view.pacts(), view.own().holdings.neighbours);
        Self {
            rivals: view.rivals(),
            neighbours,
            enemies: pacts.enemies(view.me),
            treaties: pacts.treaties(view.me),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plans {
    /// As it was when it last sized up its rivals.
    pub situation: Situation,
    /// The turn in which it next does so in any case, and how often it has.
    pub review: u32,
    pub reviews: u32,
    /// What an attack on each rival is worth besides the battle, once it has been worked out.
    pub politics: ByPlayer<Option<f64>>,
    /// The province that it means to buy from each rival.
    pub wanted: ByPlayer<Option<ProvinceId>>,
    /// How many times in a row each matter has come to nothing, and each action that is data.
    pub misses: EnumMap<Matter, u8>,
    pub declared_misses: [u8; MOST_ACTIONS],
}

impl Default for Plans {
    fn default() -> Self {
        Self {
            situation: Situation::default(),
            review: 0,
            reviews: 0,
            politics: ByPlayer::default(),
            wanted: ByPlayer::default(),
            misses: EnumMap::default(),
            declared_misses: [0; MOST_ACTIONS],
        }
    }
}

impl Plans {
    pub fn are_upset(&self, view: &View) -> bool {
        view.turn() >= self.review || self.situation != Situation::of(view)
    }

    pub fn renew(&mut self, view: &View, routine: u32) {
        (self.situation, self.review) = (Situation::of(view), view.turn() + routine);
        (self.reviews, self.politics) = (self.reviews.wrapping_add(1), ByPlayer::default());
        if self.reviews.is_multiple_of(SHOPPING_EVERY) {
            self.wanted = ByPlayer::default();
        }
    }
}

impl Decision<'_> {
    /// Looks into a matter: always while it pays, and less often the longer it has come to nothing.
    #[inline(always)]
    pub fn consider(&mut self, matter: Matter, look: impl FnOnce(&mut Self)) {
        let misses = self.plans.misses[matter];
        self.plans.misses[matter] = self.look_unless_shelved(misses, matter as usize, look);
    }

    #[inline(always)]
    pub fn consider_declared(&mut self, action: ActionId, look: impl FnOnce(&mut Self)) {
        let place = usize::from(action.place);
        let misses = self.plans.declared_misses[place];
        self.plans.declared_misses[place] = self.look_unless_shelved(misses, Matter::ALL.len() + place, look);
    }

    /// Returns the new count of misses.
    #[inline(always)]
    fn look_unless_shelved(&mut self, misses: u8, place: usize, look: impl FnOnce(&mut Self)) -> u8 {
        let passes = u32::from(misses.saturating_sub(1)).min(self.weights.routine);
        // Multiples of an irrational number fall in step with no rotation of rivals or provinces.
        let fraction = (self.view.turn() + 7 * place as u32).wrapping_mul(0x6a09_e667);
        if (u64::from(fraction) * u64::from(passes + 1)) >> 32 != 0 && !is_endgame(&self.view) {
            return misses;
        }
        let before = self.score();
        look(self);
        if self.score() > before { 0 } else { misses.saturating_add(1) }
    }
}
