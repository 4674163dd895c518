//! Turns keys into the plain structs that games read.

use enum_map::{Enum, EnumMap};

use super::{declaration::Kind, one_of, scope::Scope, value::Value};
use crate::{
    error::Result,
    formula::{Formula, Inputs, Tabulated},
    named::{Named, all, name},
    wording::quoted,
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

impl<E: Named> Rule for E {
    fn read(scope: &Scope) -> Result<Self> {
        variant_named("choice", &String::read(scope)?, all()).map_err(|cause| scope.invalid("", cause))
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

/// The variant of `among` that is called `text`, or the cause of a refusal that lists them.
pub fn variant_named<E: Named>(
    noun: &str,
    text: &str,
    among: impl Iterator<Item = E> + Clone,
) -> std::result::Result<E, String> {
    among.clone().find(|&variant| name(variant) == text).ok_or_else(|| {
        let names: Vec<&str> = among.map(name).collect();
        format!("unknown {noun} {}{}", quoted(text), one_of(text, &names))
    })
}
