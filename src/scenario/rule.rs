//! Turns keys into the plain structs that games read.

use enum_map::{Enum, EnumMap};

use super::{declaration::Kind, scope::Scope, value::Value};
use crate::{
    error::Result,
    formula::{Formula, Inputs, Tabulated},
};

/// Something that can be read from a key, or from a table of keys.
pub trait Rule: Sized {
    fn read(scope: &Scope) -> Result<Self>;
}

impl Rule for f64 {
    fn read(scope: &Scope) -> Result<Self> {
        scope.number()
    }
}

impl<I: Inputs> Rule for Formula<I> {
    fn read(scope: &Scope) -> Result<Self> {
        scope.formula()
    }
}

impl<I: Inputs<Values = [f64; 1]>> Rule for Tabulated<I> {
    fn read(scope: &Scope) -> Result<Self> {
        scope.formula().map(Self::new)
    }
}

impl<K: Enum + Copy + Into<&'static str>, V: Rule> Rule for EnumMap<K, V> {
    fn read(scope: &Scope) -> Result<Self> {
        Self::try_from_fn(|variant: K| scope.read(variant.into()))
    }
}

macro_rules! whole_numbers {
    ($($type:ty)*) => {$(
        impl Rule for $type {
            fn read(scope: &Scope) -> Result<Self> {
                let whole = match scope.value()? {
                    Value::Integer(integer) => Some(*integer),
                    _ => Some(scope.number()?).filter(|number| number.fract() == 0.0).map(|number| number as i64),
                };
                whole.and_then(|whole| Self::try_from(whole).ok()).ok_or_else(|| {
                    scope.invalid("", format!("it must be a whole number from {} to {}", Self::MIN, Self::MAX))
                })
            }
        }
    )*};
}
whole_numbers!(u8 u16 u32 u64 i32 usize);

macro_rules! stored_as_read {
    ($($type:ty: $variant:ident),*) => {$(
        impl Rule for $type {
            fn read(scope: &Scope) -> Result<Self> {
                match scope.value()? {
                    Value::$variant(value) => Ok(Clone::clone(value)),
                    _ => Err(scope.mismatch(Kind::$variant)),
                }
            }
        }
    )*};
}
stored_as_read!(bool: Flag, String: Text, Vec<String>: Texts, Vec<f64>: Numbers, Vec<Vec<f64>>: NumberLists);

/// Declares structs of rules, each field of which is read from the key or table of the same name.
macro_rules! rules {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
    })+) => {$(
        $(#[$meta])*
        #[derive(Clone)]
        $vis struct $name { $($(#[$field_meta])* pub $field: $type),* }

        impl $crate::scenario::Rule for $name {
            fn read(scope: &$crate::scenario::Scope) -> $crate::error::Result<Self> {
                Ok(Self { $($field: scope.read(stringify!($field).trim_start_matches("r#"))?),* })
            }
        }
    )+};
}
pub(crate) use rules;

/// Declares enums that are read from a text key, by their variants' names in snake case.
macro_rules! choice {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        $vis enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $crate::scenario::Rule for $name {
            fn read(scope: &$crate::scenario::Scope) -> $crate::error::Result<Self> {
                let text: String = scope.read("")?;
                text.parse().map_err(|_| {
                    let choices: &[&str] = &[$(Self::$variant.into()),+];
                    scope.invalid("", format!("it cannot be `{text}`{}", $crate::scenario::one_of(&text, choices)))
                })
            }
        }
    )+};
}
pub(crate) use choice;
