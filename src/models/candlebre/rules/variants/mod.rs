//! Rules, actions and causes that exist only while a variant is on.

mod difficulty;
mod murder;
mod strength_combat;
mod tribute;

pub use self::{difficulty::*, murder::*, strength_combat::*, tribute::*};
use super::{Registered, Rulebook};
use crate::{
    error::Result,
    models::candlebre::types::*,
    scenario::{Rule, Scope},
};

/// A table of rules that is read only if the switch of the same name under `[variants]` is on.
#[derive(Clone)]
pub struct IfEnabled<T>(Option<Box<T>>);

impl<T> IfEnabled<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }
}

impl<T: Rule> Rule for IfEnabled<T> {
    fn read(scope: &Scope) -> Result<Self> {
        let on: bool = scope.twin_under("variants").read("")?;
        Ok(Self(on.then(|| T::read(scope)).transpose()?.map(Box::new)))
    }
}

/// A name in the results. Those of a variant that is off are left out, so that it changes no table.
pub trait Listed: Registered {
    fn is_listed(self, _book: &Rulebook) -> bool {
        true
    }
}

impl Listed for Mission {}
impl Listed for Victory {}

macro_rules! listed_with_variants {
    ($($list:ident $(in $reach:ident)? { $($variant:ident: $($name:ident)|+),+ })+) => {$(
        impl Listed for $list {
            #[inline]
            fn is_listed(self, book: &Rulebook) -> bool {
                match self {
                    $($(Self::$name)|+ => book.common.$variant.get().is_some(),)+
                    $(Self::Declared(_) => book.reach.$reach.contains(&self),)?
                    _ => true,
                }
            }
        }
    )+};
}

listed_with_variants! {
    ActionKind {
        personal_murder: Murder | CallGuards,
        tribute_demands: DemandTribute | PayTribute | ProposeLeague | JoinLeague
    }
    HonorCause in honor { personal_murder: Murder | FalseAccusation, tribute_demands: Tribute }
    StandingCause in standing { personal_murder: Murder | FalseAccusation, tribute_demands: Tribute | League }
}

impl Rulebook {
    pub fn listed<T: Listed>(&self) -> impl Iterator<Item = T> {
        self.registry.all::<T>().filter(|name| name.is_listed(self))
    }

    #[inline]
    pub fn name(&self, item: impl Registered) -> &str {
        self.registry.name(item)
    }
}
