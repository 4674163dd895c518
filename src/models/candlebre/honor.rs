//! Honor: its levels, the one ledger that moves it, the level jump and drift.

use enum_map::EnumMap;

use super::prelude::*;
use crate::{
    error::Result,
    scenario::{Rule, Scope, rules},
};

named! {
    pub enum HonorCause {
        Drift, LevelJump, Renown, Combat, Sanctity, Withdrawal, ReturnedLeader, FreedPrisoners, Slaughter,
        KilledLeader, Looting, Gift, DeclinedGift, Treaty, BrokenTreaty, Espionage, Spell, Fate, Celebration,
        Reception, Embarrassment, Uprising,
        Murder, FalseAccusation, Tribute,
    }
}

named! {
    pub enum Rung { First, Second, Third, Fourth, Fifth }
}

rules! {
    pub struct RungRules { from: f64, honorable: String, infamous: String }
}

/// The five levels, mirrored for infamy.
pub struct Ladder(EnumMap<Rung, RungRules>);

impl Rule for Ladder {
    fn read(scope: &Scope) -> Result<Self> {
        let rungs: EnumMap<Rung, RungRules> = Rule::read(scope)?;
        match Rung::ALL.windows(2).find(|pair| rungs[pair[0]].from >= rungs[pair[1]].from) {
            Some(&[lower, upper]) => {
                let cause = format!(
                    "must be above the {} level, which begins at {}",
                    lower.name(),
                    rungs[lower].from
                );
                Err(scope.child(upper.name()).invalid("from", cause))
            }
            _ => Ok(Self(rungs)),
        }
    }
}

impl Ladder {
    /// From -5 to 5.
    pub fn level(&self, honor: f64) -> i32 {
        let reached: i32 = self.0.values().map(|rung| i32::from(honor.abs() >= rung.from)).sum();
        if honor < 0.0 { -reached } else { reached }
    }

    pub fn title(&self, honor: f64) -> &str {
        match self.0.values().rfind(|rung| honor.abs() >= rung.from) {
            Some(rung) if honor < 0.0 => &rung.infamous,
            Some(rung) => &rung.honorable,
            None => "untitled",
        }
    }
}

#[derive(Clone)]
pub struct HonorLedger {
    honor: ByFaction<f64>,
    levels: ByFaction<i32>,
}

impl HonorLedger {
    pub fn new(ladder: &Ladder, start: impl Fn(Faction) -> f64) -> Self {
        let honor = ByFaction::from_fn(start);
        Self { honor, levels: ByFaction::from_fn(|faction| ladder.level(honor[faction])) }
    }

    pub fn of(&self, faction: Faction) -> f64 {
        self.honor[faction]
    }

    pub fn level(&self, faction: Faction) -> i32 {
        self.levels[faction]
    }

    pub fn level_input(&self, faction: Faction) -> inputs::Level {
        inputs::Level { level: self.levels[faction].into() }
    }
}

impl Game<'_> {
    pub fn change_honor(&mut self, faction: Faction, amount: f64, cause: HonorCause) {
        if amount == 0.0 || !self.living.has(faction) {
            return;
        }
        let rules = &self.rules[faction].honor;
        let before = self.honor.level(faction);
        self.book_honor(faction, amount, cause);
        // Fading infamy and a loss made good are no deeds.
        if amount > 0.0 && !matches!(cause, HonorCause::Drift | HonorCause::Embarrassment) {
            self.book_honor(faction, amount * (rules.gain_factor - 1.0), HonorCause::Renown);
        }
        // Levels -1, 0 and 1 count as one: a jump there would flip a reputation.
        let tier = |level: i32| level - level.signum();
        let crossed = (tier(self.honor.level(faction)) - tier(before)).signum();
        if crossed != 0 && (cause != HonorCause::Drift || rules.drift_jumps) {
            self.book_honor(faction, f64::from(crossed) * rules.level_jump, HonorCause::LevelJump);
        }
    }

    /// One side's loss is the other's gain, which is what keeps the realm's total near zero.
    pub fn move_honor(&mut self, from: Faction, to: Faction, amount: f64, cause: HonorCause) {
        self.change_honor(from, -amount, cause);
        self.change_honor(to, amount, cause);
    }

    pub fn drift(&mut self, faction: Faction) {
        let rules = &self.rules[faction].honor;
        let forgotten = self.honor.of(faction) * rules.drift;
        self.change_honor(
            faction,
            if rules.whole_points { -made_whole(forgotten, f64::trunc) } else { -forgotten },
            HonorCause::Drift,
        );
    }

    fn book_honor(&mut self, faction: Faction, amount: f64, cause: HonorCause) {
        let amount =
            if self.rules[faction].honor.whole_points { made_whole(amount, f64::round) } else { amount };
        if amount == 0.0 {
            return;
        }
        // A rewritten formula may compound without end; no table could hold the result.
        const BOUND: f64 = 1e9;
        let before = self.honor.of(faction);
        let now = (before + amount).clamp(-BOUND, BOUND);
        self.honor.honor[faction] = now;
        self.honor.levels[faction] = self.book.ladder.level(now);
        self.log.honor(self.turn, faction, cause, now - before, now);
    }
}

/// Out of line, or the compiler rounds every amount just in case, which on plain x86-64 is a library call.
#[cold]
#[inline(never)]
fn made_whole(amount: f64, rounding: fn(f64) -> f64) -> f64 {
    rounding(amount)
}
