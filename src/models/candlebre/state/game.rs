//! One game's state. Rules change it; players see it only through a view.

use super::*;
use crate::models::candlebre::{rules::*, types::*};

#[derive(Clone)]
pub struct Game<'r> {
    pub book: &'r Rulebook,
    /// Which of the rulebook's factions plays in each place.
    pub factions: ByPlayer<usize>,
    pub seats: ByPlayer<usize>,
    pub rules: ByPlayer<&'r Rules>,
    pub forbidden: ByPlayer<&'r ByAction<bool>>,
    pub declared_rules: ByPlayer<&'r DeclaredRules>,

    /// Counts from 1; 0 before play.
    pub turn: u32,
    pub living: PlayerSet,
    pub provinces: Provinces,
    pub realms: ByPlayer<Realm>,
    pub gold: Treasury,
    pub honor: HonorLedger,
    pub standing: StandingLedger,
    pub dealings: ByPair<Dealings>,
    pub pacts: Pacts,
    pub promises: Vec<Promise>,
    pub delayed: Vec<Delayed>,
    /// The spies that each faction has settled abroad.
    pub agents: ByPlayer<Vec<Agent>>,
    /// By captor, then by the captives' faction.
    pub captives: ByPair<Captives>,
    pub battle: Option<Battle>,
    pub declared: DeclaredState,
    pub ending: Option<Ending>,
    pub dice: Dice,
    pub log: Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub winner: PlayerId,
    pub victory: Victory,
}

impl<'r> Game<'r> {
    pub fn rivals(&self, faction: PlayerId) -> PlayerSet {
        self.living.without(faction)
    }

    pub fn owner(&self, province: ProvinceId) -> Option<PlayerId> {
        self.provinces[province].land.owner
    }

    pub fn names(&self) -> Names<'r> {
        Names { book: self.book, factions: self.factions }
    }

    /// A faction's provinces and those of its vassals.
    pub fn dominion(&self, faction: PlayerId) -> usize {
        let held = |realm: PlayerId| self.realms[realm].holdings.provinces.len();
        held(faction) + self.pacts.vassals(faction).map(held).sum::<usize>()
    }

    pub fn provinces_to_win(&self) -> f64 {
        // The slack keeps two thirds of 60 at 40 whichever way the fraction was rounded.
        self.book.victory.conquest_share * self.book.map.size() as f64 - 1e-6
    }

    pub fn moment(&self) -> Moment {
        Moment { turn: self.turn, step: self.declared.step }
    }

    /// Raises an event, if the game is traced or any rule listens.
    #[inline]
    pub fn note(&mut self, event: impl FnOnce() -> GameEvent) {
        if self.log.is_attentive() {
            self.raise(event());
        }
    }

    /// The same, for a kind that is too common to raise for those who listen to others.
    #[inline]
    pub fn note_of(&mut self, kind: EventKind, event: impl FnOnce() -> GameEvent) {
        if self.log.hears(kind) {
            self.raise(event());
        }
    }

    #[cold]
    #[inline(never)]
    fn raise(&mut self, event: GameEvent) {
        self.tell_listener(&event);
        if self.log.traces() {
            self.log.events.push((self.turn, event));
        }
    }

    pub fn tell_listener(&mut self, event: &GameEvent) {
        if let Some(listener) = self.log.listener
            && let Some(happening) = event.happening(self.book)
        {
            listener(self, &happening);
        }
    }
}
