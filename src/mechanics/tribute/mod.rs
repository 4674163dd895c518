//! What an AI wants before a word is spoken: dominance, tribute and fear.

use crate::{
    formula::{Formula, inputs},
    scenario::rules,
};

/// The keys of [`StanceRules`], declared under `$table`.
macro_rules! keys {
    ($table:literal) => {
        concat!(
            "[",
            $table,
            "]\n",
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/mechanics/tribute/rules.toml"))
        )
    };
}
pub(crate) use keys;

inputs!(
    pub Claim { tribute, difficulty }
    pub Grudge { tribute, vendetta, dominant }
);

rules! {
    pub struct StanceRules {
        vendetta_factor: f64,
        demand: Formula<Claim>,
        dominance_demand: Formula<Claim>,
        wants_attack: Formula<Grudge>,
        fear: FearRules,
    }

    pub struct FearRules {
        vendetta: f64,
        aggression: f64,
        weaker_player: f64,
        enemy: f64,
        enemy_multiple: f64,
        stronger_enemy: f64,
        threshold: f64,
        waiver: f64,
    }

    /// Each is a figure that must be exceeded.
    pub struct Dominance { player_cities: f64, ai_cities: f64, turn: f64 }
}

impl Dominance {
    /// For a player who is first in power and has no nuclear weapons.
    pub fn holds(&self, player_cities: f64, ai_cities: f64, turn: f64) -> bool {
        player_cities > self.player_cities && ai_cities > self.ai_cities && turn > self.turn
    }
}

/// How an AI stands toward a player.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// Its attack total less the player's on shared land, after any nuclear factor.
    pub tribute: f64,
    pub difficulty: f64,
    pub vendetta: bool,
    pub dominant: bool,
    pub aggression: f64,
    pub ai_power: f64,
    pub player_power: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// After all factors.
    pub tribute: f64,
    /// Before fear has had its chance to waive it.
    pub demand: f64,
    pub fear: f64,
    pub afraid: bool,
    pub wants_attack: bool,
}

impl StanceRules {
    /// `enemies` is the power of each third party at war with the AI.
    pub fn stance(&self, position: &Position, enemies: impl Iterator<Item = f64>) -> Stance {
        let &Position { vendetta, dominant, difficulty, .. } = position;
        let tribute = (position.tribute * if vendetta { self.vendetta_factor } else { 1.0 }).trunc();
        let claim = Claim { tribute, difficulty };
        let least = if dominant { self.dominance_demand.eval(claim) } else { 0.0 };
        let fear = self.fear.of(position, enemies);
        let afraid = fear > self.fear.threshold && !dominant;
        let grudge = Grudge { tribute, vendetta: vendetta.into(), dominant: dominant.into() };
        let wants_attack = !afraid && self.wants_attack.eval(grudge) != 0.0;
        Stance { tribute, demand: self.demand.eval(claim).max(least).max(0.0), fear, afraid, wants_attack }
    }

    /// The chance that the demand is dropped unspoken, as a fraction of 1.
    pub fn waiver(&self, stance: &Stance) -> f64 {
        if stance.afraid { self.fear.waiver / 100.0 } else { 0.0 }
    }
}

impl FearRules {
    fn of(&self, position: &Position, enemies: impl Iterator<Item = f64>) -> f64 {
        let &Position { vendetta, aggression, ai_power, player_power, .. } = position;
        let of_enemy = |power: f64| {
            self.enemy * f64::from(self.enemy_multiple * power > ai_power)
                + self.stronger_enemy * f64::from(power > ai_power)
        };
        self.vendetta * f64::from(vendetta)
            + self.aggression * aggression
            + self.weaker_player * f64::from(player_power < ai_power)
            + enemies.fold(0.0, |fear, power| fear + of_enemy(power))
    }
}
