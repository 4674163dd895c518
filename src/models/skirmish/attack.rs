//! A battle's steps: who attacks whom next, what chance can make of it, and what that does to the field.
//!
//! The dice and the exact solver both go through these steps, so they cannot disagree on a rule.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rand::Rng;

use super::{
    battle::{Battle, Order},
    rules::{Domain, Terrain},
    unit::{LARGEST_STACK, Unit},
};
use crate::mechanics::combat::{Duel, Ending, Fighter, Odds, Outcome, hit, scaled};

type PerUnit<T> = ArrayVec<T, LARGEST_STACK>;

/// The state of a battle between attacks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub turn: u32,
    /// A bit for each attacker that has attacked in this turn.
    spent: u32,
    /// Each unit's health; 0 once it is dead.
    pub attackers: PerUnit<u16>,
    pub defenders: PerUnit<u16>,
    /// Aircraft that each defender has intercepted in this turn.
    intercepted: PerUnit<u8>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub turn: u32,
    pub attacker: usize,
    pub target: usize,
    pub blow: Blow,
}

#[derive(Clone, Copy, Debug)]
pub enum Blow {
    Assault(Duel),
    /// From the air or by artillery: damage with no fight, unless it is intercepted.
    Strike {
        damage: u32,
        interception: Option<Interception>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Interception {
    pub by: usize,
    pub odds: Odds,
    pub duel: Duel,
}

/// The fight that an attack came to: the assault or the interception. `None` is a strike that landed.
pub type Luck = Option<Ending>;

/// What attacks do besides wounding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolls {
    pub rounds: f64,
    pub interceptions: f64,
    pub population: f64,
    pub atrocities: f64,
}

impl Tolls {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.rounds += weight * other.rounds;
        self.interceptions += weight * other.interceptions;
        self.population += weight * other.population;
        self.atrocities += weight * other.atrocities;
    }
}

impl Blow {
    pub fn roll(&self, rng: &mut impl Rng, watch: impl FnMut(bool)) -> Luck {
        match self {
            Self::Assault(duel) => Some(duel.fight(rng, watch)),
            Self::Strike { interception, .. } => {
                interception.filter(|met| met.odds.roll(rng)).map(|met| met.duel.fight(rng, watch))
            }
        }
    }

    /// Every result of [`Blow::roll`], with its exact chance.
    pub fn chances(&self) -> Vec<(f64, Luck)> {
        let (fought, duel) = match self {
            Self::Assault(duel) => (1.0, Some(duel)),
            Self::Strike { interception: Some(met), .. } => (met.odds.chance, Some(&met.duel)),
            Self::Strike { interception: None, .. } => (0.0, None),
        };
        let endings =
            duel.into_iter().flat_map(Duel::endings).map(|(chance, end)| (fought * chance, Some(end)));
        endings.chain([(1.0 - fought, None)]).filter(|&(chance, _)| chance > 0.0).collect()
    }
}

impl Battle {
    pub fn opening(&self) -> Field {
        let health = |units: &[Unit]| units.iter().map(|unit| unit.health as u16).collect();
        Field {
            turn: 1,
            spent: 0,
            attackers: health(&self.attackers),
            defenders: health(&self.defenders),
            intercepted: self.defenders.iter().map(|_| 0).collect(),
        }
    }

    /// `None` once the battle is over.
    pub fn next_attack(&self, field: &Field) -> Option<Attack> {
        self.standing(field).next()?;
        (field.turn..=self.setting.turns).find_map(|turn| {
            let spent = if turn == field.turn { field.spent } else { 0 };
            let ready = |&unit: &usize| {
                field.attackers[unit] > 0
                    && spent >> unit & 1 == 0
                    && self.arrivals[unit].is_some_and(|first| first <= turn)
            };
            let mut attacks =
                (0..self.attackers.len()).filter(ready).filter_map(|unit| self.aim(field, unit, turn));
            let rank = |attack: &Attack, sign: f64| match attack.blow {
                Blow::Assault(duel) => sign * duel.round.chance,
                Blow::Strike { .. } => f64::NEG_INFINITY,
            };
            match self.setting.order {
                Order::Listed => attacks.next(),
                Order::BestFirst => attacks.min_by(|a, b| rank(a, -1.0).total_cmp(&rank(b, -1.0))),
                Order::WorstFirst => attacks.min_by(|a, b| rank(a, 1.0).total_cmp(&rank(b, 1.0))),
            }
        })
    }

    pub fn resolve(&self, field: &mut Field, attack: &Attack, luck: Luck) -> Tolls {
        if attack.turn > field.turn {
            (field.turn, field.spent) = (attack.turn, 0);
            field.intercepted.fill(0);
        }
        field.spent |= 1 << attack.attacker;
        let rounds = luck.map_or(0.0, |ending| f64::from(ending.rounds_won + ending.rounds_lost));
        let damage = match (attack.blow, luck) {
            (Blow::Strike { interception: Some(met), .. }, Some(ending)) => {
                field.intercepted[met.by] += 1;
                wound(&mut field.attackers[attack.attacker], ending.hits_taken() * met.duel.taken);
                // An aircraft that outfights a unit on the surface only gets away.
                if self.defenders[met.by].class.domain == Domain::Air {
                    wound(&mut field.defenders[met.by], ending.rounds_won * met.duel.dealt);
                }
                return Tolls { rounds, interceptions: 1.0, ..Tolls::default() };
            }
            (Blow::Assault(duel), Some(ending)) => {
                wound(&mut field.attackers[attack.attacker], ending.hits_taken() * duel.taken);
                ending.rounds_won * duel.dealt
            }
            (Blow::Strike { damage, .. }, _) => damage,
            (Blow::Assault(_), None) => 0,
        };
        wound(&mut field.defenders[attack.target], damage);
        self.deal_collateral(field, attack);
        self.lose_the_helpless(field);
        if self.setting.psi {
            return Tolls { rounds, ..Tolls::default() };
        }
        let attacker = &self.attackers[attack.attacker];
        let population = f64::from(self.setting.terrain == Terrain::Base) * attacker.kills_population;
        Tolls { rounds, interceptions: 0.0, population, atrocities: attacker.atrocity.into() }
    }

    /// A retreat is any ending in which both sides still have a unit that could fight.
    pub fn outcome(&self, field: &Field) -> Outcome {
        let mut fighters = field.attackers.iter().zip(&self.arrivals).filter(|(_, first)| first.is_some());
        if self.standing(field).next().is_none() {
            Outcome::Win
        } else if fighters.all(|(&health, _)| health == 0) {
            Outcome::Loss
        } else {
            Outcome::Retreat
        }
    }

    /// The living units that can defend the tile, with their health.
    fn standing(&self, field: &Field) -> impl Iterator<Item = (usize, &Unit, u32)> {
        self.living(field).filter(|(_, unit, _)| self.can_defend(unit))
    }

    fn living(&self, field: &Field) -> impl Iterator<Item = (usize, &Unit, u32)> {
        let units = self.defenders.iter().zip(&field.defenders).enumerate();
        units.filter(|(_, (_, health))| **health > 0).map(|(at, (unit, &health))| (at, unit, health.into()))
    }

    /// The attack that this unit would make, on the defender with the best chance against it.
    fn aim(&self, field: &Field, attacker: usize, turn: u32) -> Option<Attack> {
        let unit = &self.attackers[attacker];
        let ours = (unit, u32::from(field.attackers[attacker]));
        let strikes = unit.class.domain == Domain::Air || unit.kind.bombards > 0;
        let floor = if strikes { self.floor(self.rules.air.cap) } else { 0 };
        let (target, theirs, duel) = self
            .standing(field)
            .filter(|&(_, _, health)| health > floor)
            .map(|(at, defender, health)| (at, (defender, health), self.duel(ours, (defender, health), turn)))
            .min_by(|a, b| a.2.round.chance.total_cmp(&b.2.round.chance))?;
        if !strikes {
            let dares = self.setting.least_odds == 0.0 || duel.win_chance() >= self.setting.least_odds;
            return dares.then_some(Attack { turn, attacker, target, blow: Blow::Assault(duel) });
        }
        let [own, other] = self.fighters(ours, theirs, turn).map(|side| self.rules.combat.firepower(side));
        let aimed = scaled(hit(self.rules.air.damage, own, other), unit.kind.strike);
        let damage = scaled(aimed, self.shelter(unit, theirs.0)).min(theirs.1 - floor);
        let interception = self.interception(field, ours, turn).filter(|_| unit.class.domain == Domain::Air);
        Some(Attack { turn, attacker, target, blow: Blow::Strike { damage, interception } })
    }

    /// The defender likeliest to intercept is the one that tries. Units in a transport or in port do not.
    fn interception(&self, field: &Field, aircraft: (&Unit, u32), turn: u32) -> Option<Interception> {
        let has_time = |at: usize| {
            (if turn == field.turn { field.intercepted[at] } else { 0 }) < self.rules.air.interceptions
        };
        let (by, unit, health) = self
            .living(field)
            .filter(|&(at, unit, _)| unit.kind.intercept > 0.0 && has_time(at))
            .filter(|(_, unit, _)| self.can_defend(unit) || unit.class.domain == Domain::Air)
            .min_by(|a, b| b.1.kind.intercept.total_cmp(&a.1.kind.intercept))?;
        let duel = self.duel(aircraft, (unit, health), turn);
        Some(Interception { by, odds: Odds::new(unit.kind.intercept / 100.0), duel })
    }

    /// It goes by plain strengths, whatever the bonuses, and falls whether the attacker wins or not. A unit whose
    /// strikes are weakened deals that much less of it too.
    fn deal_collateral(&self, field: &mut Field, attack: &Attack) {
        let (attacker, rules) = (&self.attackers[attack.attacker], &self.rules.collateral);
        if attacker.kind.collateral == 0.0 || self.setting.psi {
            return;
        }
        let floor = self.floor(rules.cap);
        let bystanders =
            self.standing(field).filter(|&(at, _, health)| at != attack.target && health > floor);
        let mut bystanders: PerUnit<_> = bystanders.collect();
        bystanders.sort_unstable_by_key(|&(at, _, health)| (Reverse(health), at));
        let plain = |unit: &Unit| Fighter::new(unit.kind.strength, 0.0, 0).full;
        for (at, unit, health) in bystanders.into_iter().take(rules.targets) {
            let blast =
                scaled(hit(rules.damage, plain(attacker), plain(unit)), attacker.kind.collateral - 100.0);
            let blast = scaled(blast, attacker.kind.strike.min(0.0));
            wound(&mut field.defenders[at], scaled(blast, self.shelter(attacker, unit)).min(health - floor));
        }
    }

    /// Cargo sinks with its transport. Aircraft and ships in port fall with the last defender on land.
    fn lose_the_helpless(&self, field: &mut Field) {
        if self.setting.terrain != Terrain::Sea && self.standing(field).next().is_none() {
            field.defenders.fill(0);
        }
        for (cargo, carrier) in self.carriers.iter().enumerate() {
            if carrier.is_some_and(|ship| field.defenders[ship] == 0) {
                field.defenders[cargo] = 0;
            }
        }
    }
}

fn wound(health: &mut u16, damage: u32) {
    *health = u32::from(*health).saturating_sub(damage) as u16;
}
