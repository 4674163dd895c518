//! Every unit against every other that it can meet, on every terrain: exact, and rolled as a check.

use std::sync::Arc;

use rand::Rng;

use super::{
    attack::Blow,
    battle::Battle,
    figures::Figures,
    rules::{Rules, Terrain},
};
use crate::{
    mechanics::combat::{ABREAST, OUTCOMES},
    stats::Sum,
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
}
