//! Every unit against every other that it can meet, on every terrain: exact, and rolled as a check.

use std::sync::Arc;

use rand::Rng;

use super::{
    attack::Blow,
    battle::Battle,
    figures::{Figure, Figures},
    rules::{Rules, Terrain},
};
use crate::{
    mechanics::combat::{ABREAST, OUTCOMES},
    stats::Sum,
    table::{Cell, Table},
};

pub struct Matrix(pub Vec<Pairing>);

pub struct Pairing {
    pub attacker: String,
    pub defender: String,
    pub terrain: Terrain,
    pub exact: Figures,
    blow: Blow,
}

impl Matrix {
    pub fn new(rules: &Arc<Rules>) -> Self {
        let names = || rules.roster.0.iter().map(|(name, _)| name.as_str());
        let pairing = |attacker: &str, defender: &str, terrain| {
            let battle = Battle::plain(rules, &[attacker], &[defender], terrain)?;
            let blow = battle.next_attack(&battle.opening())?.blow;
            Some(Pairing {
                attacker: attacker.into(),
                defender: defender.into(),
                terrain,
                exact: battle.solve()?,
                blow,
            })
        };
        let pairs = names().flat_map(|attacker| names().map(move |defender| (attacker, defender)));
        Self(
            pairs
                .flat_map(|(a, d)| Terrain::ALL.iter().map(move |&terrain| pairing(a, d, terrain)))
                .flatten()
                .collect(),
        )
    }

    /// The counters that [`Matrix::fight`] needs.
    pub fn counters(&self) -> usize {
        self.0.len() * OUTCOMES
    }

    /// Fights each pairing [`ABREAST`] times, and counts the outcomes.
    pub fn fight(&self, rng: &mut impl Rng, counts: &mut [Sum]) {
        for (pairing, counts) in self.0.iter().zip(counts.chunks_exact_mut(OUTCOMES)) {
            let (won, lost) = match &pairing.blow {
                Blow::Assault(duel) => duel.fight_abreast(rng),
                // No strike kills, and no lone defender is an aircraft, so the striker flies home or falls.
                Blow::Strike { interception, .. } => (
                    0,
                    interception.map_or(0, |met| met.odds.roll_abreast(rng) & met.duel.fight_abreast(rng).1),
                ),
            };
            let (wins, losses) = (won.count_ones(), lost.count_ones());
            for (count, seen) in counts.iter_mut().zip([wins, ABREAST - wins - losses, losses]) {
                count.add(seen.into());
            }
        }
    }

    pub fn table(&self, counts: &[Sum]) -> Table {
        use Figure::{DamageDealt, DamageTaken, Loss, Retreat, ValuePerCost, Win};
        let columns = "attacker defender terrain win retreat loss damage_dealt damage_taken value_per_cost \
                       fights simulated_win simulated_retreat simulated_loss";
        let mut table = Table::new("matrix", &columns.split(' ').collect::<Vec<_>>());
        for (pairing, counts) in self.0.iter().zip(counts.chunks_exact(OUTCOMES)) {
            let fights: f64 = counts.iter().map(Sum::total).sum();
            let names = [&pairing.attacker, &pairing.defender, <&str>::from(pairing.terrain)];
            let exact = [Win, Retreat, Loss, DamageDealt, DamageTaken, ValuePerCost];
            let mut row = Vec::from(names.map(Cell::from));
            row.extend(exact.map(|figure| Cell::from(pairing.exact[figure])));
            row.push(Cell::Integer(fights as i64));
            row.extend(counts.iter().map(|count| Cell::from(count.total() / fights)));
            table.push(row);
        }
        table
    }
}
