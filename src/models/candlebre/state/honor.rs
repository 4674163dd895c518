//! Honor: the one ledger that moves it, the level jump and drift.

use super::{Game, GameEvent};
use crate::models::candlebre::{rules::*, types::*};

#[derive(Clone)]
pub struct HonorLedger {
    honor: ByPlayer<f64>,
    levels: ByPlayer<i32>,
}

impl HonorLedger {
    pub fn new(honor_levels: &HonorLevels, start: impl Fn(PlayerId) -> f64) -> Self {
        let honor = ByPlayer::from_fn(start);
        Self { honor, levels: ByPlayer::from_fn(|faction| honor_levels.level(honor[faction])) }
    }

    pub fn of(&self, faction: PlayerId) -> f64 {
        self.honor[faction]
    }

    pub fn level(&self, faction: PlayerId) -> i32 {
        self.levels[faction]
    }
}

impl Game<'_> {
    pub fn change_honor(&mut self, faction: PlayerId, amount: f64, cause: HonorCause) {
        if amount == 0.0 || !self.living.has(faction) {
            return;
        }
        let rules = &self.rules[faction].honor;
        let before = self.honor.level(faction);
        self.book_honor(faction, amount, cause);
        // Fading infamy and a rival's embarrassment are no deeds.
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
    pub fn move_honor(&mut self, from: PlayerId, to: PlayerId, amount: f64, cause: HonorCause) {
        self.change_honor(from, -amount, cause);
        self.change_honor(to, amount, cause);
    }

    pub fn drift(&mut self, faction: PlayerId) {
        let rules = &self.rules[faction].honor;
        let forgotten = self.honor.of(faction) * rules.drift;
        self.change_honor(
            faction,
            if rules.whole_points { -made_whole(forgotten, f64::trunc) } else { -forgotten },
            HonorCause::Drift,
        );
    }

    /// With no renown or level jump.
    pub fn book_honor(&mut self, faction: PlayerId, amount: f64, cause: HonorCause) {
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
        self.honor.levels[faction] = self.book.honor_levels.level(now);
        self.log.honor[faction][cause].add(now - before);
        self.note_of(EventKind::Honor, || GameEvent::Honor { faction, cause, change: now - before, now });
    }
}

/// Out of line, or the compiler rounds every amount just in case, which on plain x86-64 is a library call.
#[cold]
#[inline(never)]
fn made_whole(amount: f64, rounding: fn(f64) -> f64) -> f64 {
    rounding(amount)
}
