//! `variants.strength_combat`: a battle is a line of duels by the skirmish model's resolver.
//!
//! The winner of a duel keeps its wounds and meets the next enemy, so numbers wear down even the strongest.

use enum_map::EnumMap;

use crate::{
    error::Result,
    formula::{Formula, inputs},
    mechanics::combat::{Combat, Fighter},
    models::candlebre::{
        dice::Stream,
        prelude::*,
        war::{
            battle::{Battle, Role, Side},
            troops::Force,
        },
    },
    scenario::{Rule, Scope},
};

/// A formula may give a unit any strength within these bounds, which are those of a skirmish unit.
const STRENGTHS: (f64, f64) = (0.01, 1000.0);

inputs! {
    pub Figures { attack, defence }
    pub Strength { strength }
}

#[derive(Clone)]
pub struct StrengthCombat {
    combat: Combat,
    strength: Formula<Figures>,
    pace: f64,
    might: Formula<Strength>,
}

/// The unit that won its side's last duel.
#[derive(Clone, Copy, Debug)]
pub struct Champion {
    unit: Unit,
    health: u32,
}

/// `None` while the variant is off.
impl Rule for Option<Box<StrengthCombat>> {
    fn read(scope: &Scope) -> Result<Self> {
        let root = scope.root();
        if !root.read::<bool>("variants.strength_combat")? {
            return Ok(None);
        }
        Ok(Some(Box::new(StrengthCombat {
            combat: root.read("combat")?,
            strength: scope.read("strength")?,
            pace: scope.read("pace")?,
            might: scope.read("might")?,
        })))
    }
}

impl StrengthCombat {
    fn strengths(&self, force: &Force) -> EnumMap<Unit, f64> {
        let strength = |(attack, defence)| self.strength.eval(Figures { attack, defence });
        force.targets().map(|_, figures| strength(figures).clamp(STRENGTHS.0, STRENGTHS.1))
    }

    /// Units fight one at a time, so their worth simply adds up.
    #[inline(never)]
    pub fn might(&self, force: &Force) -> f64 {
        let present = self.strengths(force).into_iter().filter(|&(unit, _)| force.troops[unit] > 0);
        let each = |strength| self.might.eval(Strength { strength }).max(0.0);
        present.map(|(unit, strength)| f64::from(force.troops[unit]) * each(strength)).sum()
    }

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
            rules.duel(battle, &strengths, self.dice(attacker, Mechanic::Battle));
        }
    }
}
