//! Effects that follow by themselves, each turn or upon an event.

use super::*;
use crate::named::named;

named! {
    pub enum Party { Actor, Target }
}

/// What is the same for every faction.
pub struct Trigger {
    pub name: String,
    pub whose: Party,
    /// `None` for one of each turn.
    pub events: Option<EventSet>,
}

#[derive(Clone)]
pub struct TriggerRule {
    pub when: GameFormula,
    pub chance: GameFormula,
    pub effects: Effects,
}

impl Trigger {
    pub(super) fn read(scope: &Scope, name: String, registry: &Registry) -> Result<Self> {
        let (on, whose): (String, Party) = (scope.read("on")?, scope.read("whose")?);
        let events = (on != "turn").then(|| EventSet::matching(&on, &["turn"], registry)).transpose();
        let events = events.map_err(|cause| scope.invalid("on", cause))?;
        if whose == Party::Target && !events.as_ref().is_some_and(|events| events.offers("rival")) {
            return Err(scope.invalid("whose", format!("`{on}` has no target")));
        }
        Ok(Self { name, whose, events })
    }
}

impl TriggerRule {
    pub(super) fn read(scope: &Scope, trigger: &Trigger, cause: Cause) -> Result<Self> {
        if !scope.is_given("effects") {
            return Err(scope.invalid_member("a trigger needs `effects`"));
        }
        let absent = trigger.events.as_ref().map_or(vec!["rival", "province", "event"], EventSet::lacks);
        let scope = &scope.without(&absent, &format!("it is `on` {}", scope.read::<String>("on")?));
        Ok(Self {
            when: scope.read("when")?,
            chance: scope.read("chance")?,
            effects: Effects::read(scope, "effects", cause)?,
        })
    }
}
