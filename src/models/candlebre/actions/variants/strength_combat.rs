//! `variants.strength_combat`: a battle is a line of duels by the skirmish model's resolver.
//!
//! The winner of a duel keeps its wounds and meets the next enemy, so numbers wear down even the strongest.

use enum_map::EnumMap;

use crate::{mechanics::combat::Fighter, models::candlebre::actions::prelude::*};

impl StrengthCombat {
    /// One duel. The loser falls, and the winner becomes its side's champion.
    fn duel(&self, battle: &mut Battle, strengths: &EnumMap<Role, EnumMap<Unit, f64>>, dice: &mut Stream) {
        let pair = EnumMap::from_fn(|role| self.step_forward(&battle.sides[role], dice));
        let fighter = |role: Role| Fighter::new(strengths[role][pair[role].unit], 0.0, pair[role].health);
        let duel = self.combat.duel(fighter(Role::Attacker), fighter(Role::Defender), 0.0);
        let ending = duel.fight(&mut dice.0, |_| {});
        let wounds = [ending.rounds_lost * duel.taken, ending.rounds_won * duel.dealt];
        for ((side, champion), wound) in battle.sides.values_mut().zip(pair.into_values()).zip(wounds) {
            let health = champion.health.saturating_sub(wound);
            side.champion = (health > 0).then_some(Champion { health, ..champion });
            side.troops[champion.unit] -= u32::from(health == 0);
            side.fallen[champion.unit] += u32::from(health == 0);
        }
    }

    /// The champion, unless spies have since removed the last of its kind; otherwise a fresh unit, by lot.
    fn step_forward(&self, side: &Side, dice: &mut Stream) -> Champion {
        let standing = side.champion.filter(|champion| side.troops[champion.unit] > 0);
        standing.unwrap_or_else(|| Champion { unit: side.troops.pick(dice), health: self.combat.hit_points })
    }
}

impl Game<'_> {
    /// A round of duels, which ends early if a side breaks.
    pub fn fight_duels(&mut self, rules: &StrengthCombat, battle: &mut Battle, attacker: PlayerId) {
        let truth = self.truth(attacker);
        let strengths = EnumMap::from_fn(|role| {
            let force = truth.force_in(battle, role);
            force.rules.strength_combat.as_deref().unwrap_or(rules).strengths(&force)
        });
        let units: u32 = battle.sides.values().map(|side| side.start.count()).sum();
        for _ in 0..(rules.pace * f64::from(units)).ceil() as u32 {
            if self.broken_side(battle).is_some() {
                break;
            }
            let mut dice = self.dice(attacker, Mechanic::Battle, battle.province.index());
            rules.duel(battle, &strengths, &mut dice);
        }
    }
}
