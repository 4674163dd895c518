//! The fast path for a battle that is one assault: each ending's figures are worked out beforehand.

use rand::Rng;

use super::{attack::Blow, battle::Battle, figures::Figures};
use crate::mechanics::combat::{Duel, Ending, OUTCOMES};

pub struct SingleFight {
    duel: Duel,
    /// By [`SingleFight::place`].
    figures: Vec<Figures>,
}

impl SingleFight {
    /// `None` if the battle opens with a strike, or if anything can follow its first attack.
    pub fn of(battle: &Battle) -> Option<Self> {
        let attack = battle.next_attack(&battle.opening())?;
        let Blow::Assault(duel) = attack.blow else { return None };
        let places = OUTCOMES * (duel.to_win + duel.to_lose) as usize;
        let mut figures = vec![Figures::default(); places];
        for (_, ending) in duel.endings() {
            let mut field = battle.opening();
            let tolls = battle.resolve(&mut field, &attack, Some(ending));
            if battle.next_attack(&field).is_some() {
                return None;
            }
            figures[Self::place(ending)] = battle.figures(&field, tolls);
        }
        Some(Self { duel, figures })
    }

    #[inline]
    pub fn play(&self, rng: &mut impl Rng) -> &Figures {
        &self.figures[Self::place(self.duel.fight(rng, |_| {}))]
    }

    /// The outcome and the number of rounds tell endings apart.
    #[inline]
    fn place(ending: Ending) -> usize {
        OUTCOMES * (ending.rounds_won + ending.rounds_lost) as usize + ending.outcome as usize
    }
}
