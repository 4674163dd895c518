//! Gives a scenario's own rules their numbers, and knows the name behind each.

use super::*;

#[derive(Default)]
pub struct Registry {
    /// The built-in ones that are data, and then those of `action_names`.
    pub actions: Vec<ActionId>,
    pub action_names: Vec<String>,
    pub triggers: Vec<Trigger>,
    pub victories: Vec<String>,
    /// The actions, the triggers, and the cards that have `effects`.
    pub causes: Vec<String>,
    /// Places in `triggers`.
    pub listeners: Listeners<usize>,
    /// Those of the metrics.
    pub watchers: Listeners<usize>,
}

/// A list to which a scenario's rules add names.
pub trait Registered: OpenEnum {
    fn declared_names(registry: &Registry) -> &[String];

    fn exists(self, _registry: &Registry) -> bool {
        true
    }
}

macro_rules! registered {
    ($($list:ident: $names:ident),+) => {$(
        impl Registered for $list {
            fn declared_names(registry: &Registry) -> &[String] {
                &registry.$names
            }
        }
    )+};
}

registered!(ActionKind: action_names, HonorCause: causes, StandingCause: causes, Victory: victories);

impl Registered for Mission {
    fn declared_names(registry: &Registry) -> &[String] {
        &registry.action_names
    }

    fn exists(self, registry: &Registry) -> bool {
        let Self::Declared(place) = self else { return true };
        registry.actions[BUILT_IN_ACTIONS.len() + usize::from(place)].sort == ActionSort::Mission
    }
}

impl Registry {
    pub fn read(root: &Scope) -> Result<Self> {
        let mut registry = Self::default();
        for kind in BUILT_IN_ACTIONS {
            registry.add_action(kind, ActionSort::Deed, true);
        }
        for name in root.child("actions").members() {
            let scope = root.child("actions").child(&name);
            if name == "late_reply" || is_built_in::<ActionKind>(&name) || is_built_in::<Mission>(&name) {
                let cause = "a built-in action has that name. Choose another; `forbid` bars the built-in one";
                return Err(scope.invalid_member(cause));
            }
            registry.add_cause(&scope, &name)?;
            let kind = ActionKind::Declared(registry.action_names.len() as u8);
            registry.add_action(kind, scope.read("kind")?, scope.read("modifiers")?);
            registry.action_names.push(name);
        }
        let (triggers, cards) = (root.child("triggers"), root.child("fate.cards"));
        for name in triggers.members() {
            registry.add_cause(&triggers.child(&name), &name)?;
        }
        for name in cards.members() {
            if !cards.child(&name).child("effects").effects()?.is_empty() {
                registry.add_cause(&cards.child(&name), &name)?;
            }
        }
        for name in triggers.members() {
            let trigger = Trigger::read(&triggers.child(&name), name, &registry)?;
            trigger.events.iter().for_each(|events| registry.listeners.add(events, registry.triggers.len()));
            registry.triggers.push(trigger);
        }
        registry.victories = root.child("victories").members();
        match registry.victories.iter().find(|name| is_built_in::<Victory>(name)) {
            Some(name) => {
                let cause = "a built-in victory has that name. Choose another; its keys are under `victory`";
                Err(root.child("victories").child(name).invalid_member(cause))
            }
            None => Ok(registry),
        }
    }

    fn add_action(&mut self, kind: ActionKind, sort: ActionSort, is_modified: bool) {
        self.actions.push(ActionId { place: self.actions.len() as u8, kind, sort, is_modified });
    }

    fn add_cause(&mut self, scope: &Scope, name: &str) -> Result<()> {
        if is_built_in::<HonorCause>(name) || is_built_in::<StandingCause>(name) {
            return Err(
                scope.invalid_member("the ledgers have a built-in cause of that name. Choose another")
            );
        }
        if self.causes.iter().any(|cause| cause == name) {
            return Err(
                scope.invalid_member("another rule has that name, and the ledgers could not tell them apart")
            );
        }
        self.causes.push(name.to_owned());
        Ok(())
    }

    pub(super) fn cause(&self, name: &str) -> Cause {
        let place = self.causes.iter().position(|cause| cause == name).map(|place| place as u8);
        place.map_or(Cause::FATE, |place| Cause {
            honor: HonorCause::Declared(place),
            standing: StandingCause::Declared(place),
        })
    }

    #[inline]
    pub fn name<T: Registered>(&self, item: T) -> &str {
        item.name_or_place().unwrap_or_else(|place| &T::declared_names(self)[place])
    }

    /// The length of a table by `T`.
    pub fn count<T: Registered>(&self) -> usize {
        T::BUILT_IN.len() + T::declared_names(self).len()
    }

    pub fn all<T: Registered>(&self) -> impl Iterator<Item = T> + Clone {
        T::with_declared(T::declared_names(self).len()).filter(|item| item.exists(self))
    }

    pub fn names<T: Registered>(&self) -> Vec<&str> {
        self.all::<T>().map(|item| self.name(item)).collect()
    }
}

fn is_built_in<T: OpenEnum>(name: &str) -> bool {
    T::BUILT_IN.iter().any(|item| item.name_or_place() == Ok(name))
}
