//! The facts of one audience, given or drawn.

use arrayvec::ArrayVec;
use enum_map::{Enum, enum_len};
use rand::RngExt;

use crate::{
    error::Result,
    formula::{Formula, floor, inputs},
    model::{
        GameKey, stream,
        trial::{Drawn, Roll},
    },
    named::{all, name, named},
    scenario::{Rule, Scope, rules},
};

const MOST_OTHERS: usize = 5;
const MOST_UNITS: usize = 100;

named! {
    pub enum Difficulty { Chieftain, Warlord, Prince, King, Emperor }
}

/// `None` is drawn.
impl Rule for Option<Difficulty> {
    fn read(scope: &Scope) -> Result<Self> {
        let text = String::read(scope)?;
        Ok(all::<Difficulty>().find(|&level| name(level) == text))
    }
}

inputs!(
    pub Share { roll, power }
    pub Nth { roll, n }
);

rules! {
    pub struct SituationRules {
        difficulty: Option<Difficulty>,
        turn: Drawn,
        vendetta: Drawn,
        at_war: Drawn,
        met_before: Drawn,
        turned_away_before: Drawn,
        instant_advice: Drawn,
        slots: usize,
        player: SideRules,
        ai: AiRules,
        units: UnitRules,
        others: OtherRules,
    }

    pub struct SideRules { power: Drawn, attack: Formula<Share>, cities: Drawn, nukes: Drawn, treasury: Drawn }

    pub struct UnitRules { count: Drawn, to_player: Formula<Nth>, to_others: Formula<Nth> }

    pub struct OtherRules {
        count: Drawn,
        power: Formula<Nth>,
        at_war_with_ai: Formula<Nth>,
        at_peace_with_player: Formula<Nth>,
    }

    pub struct CourtRules { aggression: Drawn, republic: Drawn, capital: Drawn, advances: Drawn }
}

/// What every side has, and what only the AI has, from one table.
#[derive(Clone)]
pub struct AiRules(SideRules, CourtRules);

impl Rule for AiRules {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self(Rule::read(scope)?, Rule::read(scope)?))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub power: f64,
    pub attack: f64,
    pub cities: f64,
    pub nukes: f64,
    pub treasury: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Other {
    pub power: f64,
    pub at_war_with_ai: bool,
    pub at_peace_with_player: bool,
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub difficulty: Difficulty,
    pub turn: f64,
    pub vendetta: bool,
    pub at_war: bool,
    /// No envoy of this AI has come before, whether received or not.
    pub first_meeting: bool,
    pub instant_advice: bool,
    pub player: Side,
    pub ai: Side,
    pub aggression: f64,
    pub republic: bool,
    pub capital: bool,
    pub advances: f64,
    pub others: ArrayVec<Other, MOST_OTHERS>,
    pub slots: usize,
    /// For each of the AI's units whose closest city is the player's, the distance to that city.
    pub intruders: ArrayVec<f64, MOST_UNITS>,
}

impl Situation {
    /// In the power graph, where the strongest has the greatest number and equals share a place.
    pub fn place(&self, power: f64) -> f64 {
        let powers = self.others.iter().map(|other| other.power).chain([self.player.power, self.ai.power]);
        (self.slots - powers.filter(|&other| other > power).count()) as f64
    }

    pub fn has_free_slot(&self) -> bool {
        self.others.len() + 2 < self.slots
    }
}

/// What a stream of dice is for. Each list has its own, so that its length moves no other roll.
pub enum Purpose {
    Facts,
    Others,
    Units,
    Audience,
}

/// Rolls from 0 up to 1.
pub fn dice(key: GameKey, purpose: Purpose) -> impl FnMut() -> f64 {
    let mut stream = stream(key, [purpose as u64, 0, 0]);
    move || stream.random()
}

fn whole(number: f64) -> f64 {
    floor(number).max(0.0)
}

impl SituationRules {
    pub fn draw(&self, key: GameKey) -> Situation {
        let mut roll = dice(key, Purpose::Facts);
        let level = Difficulty::from_usize((roll() * enum_len::<Difficulty>() as f64) as usize);
        let AiRules(ai, court) = &self.ai;
        let (player, ai) = (self.player.draw(&mut roll), ai.draw(&mut roll));
        let mut fact = |formula: &Drawn| floor(formula.eval(Roll { roll: roll() }));
        let envoys = [&self.met_before, &self.turned_away_before].map(&mut fact);
        Situation {
            difficulty: self.difficulty.unwrap_or(level),
            turn: fact(&self.turn),
            vendetta: fact(&self.vendetta) > 0.0,
            at_war: fact(&self.at_war) > 0.0,
            first_meeting: envoys.iter().all(|&came| came <= 0.0),
            instant_advice: fact(&self.instant_advice) > 0.0,
            player,
            ai,
            aggression: fact(&court.aggression).clamp(-1.0, 1.0),
            republic: fact(&court.republic) > 0.0,
            capital: fact(&court.capital) > 0.0,
            advances: whole(fact(&court.advances)),
            others: self.others.draw(dice(key, Purpose::Others), self.slots - 2),
            slots: self.slots,
            intruders: self.units.draw(dice(key, Purpose::Units)),
        }
    }
}

impl SideRules {
    fn draw(&self, mut roll: impl FnMut() -> f64) -> Side {
        let [power, cities, nukes, treasury] = [&self.power, &self.cities, &self.nukes, &self.treasury]
            .map(|formula| whole(formula.eval(Roll { roll: roll() })));
        Side {
            power,
            attack: whole(self.attack.eval(Share { roll: roll(), power })),
            cities,
            nukes,
            treasury,
        }
    }
}

impl OtherRules {
    fn draw(&self, mut roll: impl FnMut() -> f64, room: usize) -> ArrayVec<Other, MOST_OTHERS> {
        let count = (floor(self.count.eval(Roll { roll: roll() })) as usize).min(room).min(MOST_OTHERS);
        let other = |n: usize| {
            let [power, at_war, at_peace] = [&self.power, &self.at_war_with_ai, &self.at_peace_with_player]
                .map(|formula| whole(formula.eval(Nth { roll: roll(), n: n as f64 })));
            Other { power, at_war_with_ai: at_war > 0.0, at_peace_with_player: at_peace > 0.0 }
        };
        (1..=count).map(other).collect()
    }
}

impl UnitRules {
    fn draw(&self, mut roll: impl FnMut() -> f64) -> ArrayVec<f64, MOST_UNITS> {
        let count = (floor(self.count.eval(Roll { roll: roll() })) as usize).min(MOST_UNITS);
        let intruder = |n: usize| {
            let [to_player, to_others] = [&self.to_player, &self.to_others]
                .map(|formula| whole(formula.eval(Nth { roll: roll(), n: n as f64 })));
            (to_player < to_others).then_some(to_player)
        };
        (1..=count).filter_map(intruder).collect()
    }
}
