//! What is measured of a battle, by rolling it or by solving it.

use std::collections::BTreeMap;

use enum_map::{EnumMap, enum_map};
use rand::Rng;

use super::{
    attack::{Field, Tolls},
    battle::Battle,
    rules::Terrain,
    unit::Unit,
};
use crate::{mechanics::combat::Outcome, named::named, stats::MetricSpec};

/// The solver gives up once it has followed this many results of attacks, which takes a fraction of a second.
const MOST_BRANCHES: usize = 300_000;

named! {
    /// The metrics, in order.
    pub enum Figure {
        #[strum(serialize = "outcome.win")]
        Win,
        #[strum(serialize = "outcome.retreat")]
        Retreat,
        #[strum(serialize = "outcome.loss")]
        Loss,
        TileTaken,
        AttackersLost,
        DefendersLost,
        DamageDealt,
        DamageTaken,
        ValuePerCost,
        Rounds,
        Interceptions,
        PopulationKilled,
        Atrocities,
    }
}

impl Figure {
    pub fn spec(self) -> MetricSpec {
        let rate = |about| MetricSpec::rate(self.name(), about);
        let mean = |unit, about| MetricSpec::mean(self.name(), unit, about);
        match self {
            Self::Win => rate("the share of battles that the attackers win"),
            Self::Retreat => rate("the share of battles that both sides survive"),
            Self::Loss => rate("the share of battles that the attackers lose"),
            Self::TileTaken => rate("the share of battles that take the tile"),
            Self::AttackersLost => mean("units", "the number of attackers destroyed"),
            Self::DefendersLost => mean("units", "the number of defenders destroyed"),
            Self::DamageDealt => mean("hit points", "the damage to the defenders"),
            Self::DamageTaken => mean("hit points", "the damage to the attackers"),
            Self::ValuePerCost => mean("value for cost", "the attackers' net value for their cost").signed(),
            Self::Rounds => mean("rounds", "the length of a battle"),
            Self::Interceptions => mean("interceptions", "the number of interceptions"),
            Self::PopulationKilled => mean("citizens", "the population killed"),
            Self::Atrocities => mean("atrocities", "the number of atrocities"),
        }
    }
}

pub type Figures = EnumMap<Figure, f64>;

/// One side's losses.
#[derive(Default)]
struct Losses {
    units: f64,
    damage: f64,
    value: f64,
}

impl Battle {
    pub fn play(&self, rng: &mut impl Rng) -> Figures {
        let (mut field, mut tolls) = (self.opening(), Tolls::default());
        while let Some(attack) = self.next_attack(&field) {
            tolls.add(self.resolve(&mut field, &attack, attack.blow.roll(rng, |_| {})), 1.0);
        }
        self.figures(&field, tolls)
    }

    /// The exact mean of every figure. `None` if the battle can go too many ways.
    pub fn solve(&self) -> Option<Figures> {
        let (mut means, mut tolls, mut branches) = (Figures::default(), Tolls::default(), 0);
        // Ordered, so that the sums are the same on every run.
        let mut fields = BTreeMap::from([(self.opening(), 1.0)]);
        while !fields.is_empty() {
            for (field, reached) in std::mem::take(&mut fields) {
                let Some(attack) = self.next_attack(&field) else {
                    for (figure, value) in self.figures(&field, Tolls::default()) {
                        means[figure] += reached * value;
                    }
                    continue;
                };
                for (chance, luck) in attack.blow.chances() {
                    let mut next = field.clone();
                    tolls.add(self.resolve(&mut next, &attack, luck), reached * chance);
                    *fields.entry(next).or_default() += reached * chance;
                    branches += 1;
                }
                if branches > MOST_BRANCHES {
                    return None;
                }
            }
        }
        Some(with_tolls(means, tolls))
    }

    pub fn figures(&self, field: &Field, tolls: Tolls) -> Figures {
        let outcome = self.outcome(field);
        let ours = self.losses(&self.attackers, &field.attackers);
        let theirs = self.losses(&self.defenders, &field.defenders);
        let present =
            |at: usize| field.attackers[at] > 0 && self.arrivals[at].is_some_and(|t| t <= field.turn);
        let occupies =
            self.attackers.iter().enumerate().any(|(at, unit)| unit.class.holds_ground && present(at));
        let cost: f64 = self.attackers.iter().map(|unit| unit.value).sum();
        let figures = enum_map! {
            Figure::Win => f64::from(outcome == Outcome::Win),
            Figure::Retreat => f64::from(outcome == Outcome::Retreat),
            Figure::Loss => f64::from(outcome == Outcome::Loss),
            Figure::TileTaken => {
                f64::from(outcome == Outcome::Win && occupies && self.setting.terrain != Terrain::Sea)
            }
            Figure::AttackersLost => ours.units,
            Figure::DefendersLost => theirs.units,
            Figure::DamageDealt => theirs.damage,
            Figure::DamageTaken => ours.damage,
            Figure::ValuePerCost => (theirs.value - ours.value) / cost,
            _ => 0.0,
        };
        with_tolls(figures, tolls)
    }

    fn losses(&self, units: &[Unit], health: &[u16]) -> Losses {
        let mut losses = Losses::default();
        for (unit, &left) in units.iter().zip(health) {
            let damage = f64::from(unit.health) - f64::from(left);
            let wounded = self.rules.worth.wounds * damage / f64::from(self.rules.combat.hit_points);
            losses.units += f64::from(left == 0);
            losses.damage += damage;
            losses.value += unit.value * if left == 0 { 1.0 } else { wounded };
        }
        losses
    }
}

fn with_tolls(mut figures: Figures, tolls: Tolls) -> Figures {
    figures[Figure::Rounds] = tolls.rounds;
    figures[Figure::Interceptions] = tolls.interceptions;
    figures[Figure::PopulationKilled] = tolls.population;
    figures[Figure::Atrocities] = tolls.atrocities;
    figures
}
