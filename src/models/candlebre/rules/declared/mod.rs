//! Rules that are data: a scenario's own actions, triggers, cards and victories, and the built-in ones of that shape.

mod actions;
mod deck;
mod effects;
mod events;
mod registry;
mod triggers;

pub use self::{actions::*, deck::*, effects::*, events::*, registry::*, triggers::*};
use crate::{
    error::Result,
    formula::{Formula, NoInputs},
    models::candlebre::types::*,
    scenario::Scope,
};

/// A formula that reads only the game.
pub type GameFormula = Formula<NoInputs>;

#[derive(Clone)]
pub struct VictoryRule {
    pub when: GameFormula,
    pub turns: u32,
    /// What the condition reads, and how near it is to holding at given values of those.
    pub nouns: Vec<Noun>,
    pub closeness: std::sync::Arc<crate::formula::Function>,
}

impl VictoryRule {
    fn read(scope: &Scope) -> Result<Self> {
        let when: GameFormula = scope.read("when")?;
        let nouns = when.words().iter().map(|&word| Noun::of(word)).collect();
        Ok(Self { turns: scope.read("turns")?, nouns, closeness: when.closeness(), when })
    }
}

/// As they apply to one faction. Each list is in the order of the [`Registry`], with `None` for a rule that is for others.
#[derive(Clone, Default)]
pub struct DeclaredRules {
    pub actions: Vec<Option<ActionRule>>,
    pub triggers: Vec<Option<TriggerRule>>,
    pub victories: Vec<Option<VictoryRule>>,
}

impl DeclaredRules {
    pub fn read(scope: &Scope, faction: &str, registry: &Registry) -> Result<Self> {
        let own = |family: &str, name: &str| {
            let rule = scope.child(family).child(name);
            is_for(&rule, faction).map(|is_own| (rule, is_own))
        };
        let mut rules = Self { actions: built_in_actions(scope, registry)?, ..Self::default() };
        for (name, &id) in registry.action_names.iter().zip(&registry.actions[BUILT_IN_ACTIONS.len()..]) {
            let (rule, is_own) = own("actions", name)?;
            rules.actions.push(Some(ActionRule::read(&rule, id, registry.cause(name))?).filter(|_| is_own));
        }
        for trigger in &registry.triggers {
            let (rule, is_own) = own("triggers", &trigger.name)?;
            let read = TriggerRule::read(&rule, trigger, registry.cause(&trigger.name))?;
            rules.triggers.push(Some(read).filter(|_| is_own));
        }
        for name in &registry.victories {
            let (rule, is_own) = own("victories", name)?;
            if !rule.is_given("when") {
                return Err(rule.invalid_member("a victory needs `when`, the condition that wins"));
            }
            rules.victories.push(Some(VictoryRule::read(&rule)?).filter(|_| is_own));
        }
        Ok(rules)
    }

    pub fn action(&self, id: ActionId) -> Option<&ActionRule> {
        self.actions[usize::from(id.place)].as_ref()
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let actions = self.actions.iter().flatten();
        let lists =
            actions.flat_map(|action| [&action.price, &action.success, &action.failure, &action.caught]);
        lists.chain(self.triggers.iter().flatten().map(|trigger| &trigger.effects)).flat_map(|list| &list.0)
    }
}

/// The places in the scenario's list of the factions that a rule's `factions` key allows.
fn factions_of(rule: &Scope) -> Result<Vec<usize>> {
    let all: Vec<String> = rule.root().read("setup.factions")?;
    let named =
        super::choose(rule, "factions", "faction", &all.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(if named.is_empty() { (0..all.len()).collect() } else { named })
}

fn is_for(rule: &Scope, faction: &str) -> Result<bool> {
    let all: Vec<String> = rule.root().read("setup.factions")?;
    Ok(factions_of(rule)?.into_iter().any(|place| all[place] == faction))
}
