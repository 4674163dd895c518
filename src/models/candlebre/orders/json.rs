//! Orders as JSON, with factions, provinces and cards by name.

use serde_json::{Map, Value, json};

use super::*;
use crate::{
    mechanics::murder::rules::Awareness,
    models::candlebre::{rules::Names, types::*},
    scenario::one_of,
};

/// The largest number that an order may hold.
const MOST: f64 = 1e12;

pub trait Json: Sized {
    /// The fields of its object, if it is one.
    const FIELDS: &[&str] = &[];

    fn to_json(&self, names: &Names) -> Value;

    /// `me` gives the order. A field that is left out reads as `null`. The error says what is wrong.
    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String>;
}

/// Declares structs that are written as JSON objects. The one field of a tuple struct is given a name for that.
macro_rules! records {
    () => {};
    ($(#[$meta:meta])* pub struct $name:ident; $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name;
        records!(@json $name {});
        records!($($rest)*);
    };
    ($(#[$meta:meta])* pub struct $name:ident($label:ident: $type:ty); $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub $type);
        records!(@json $name { 0: $label });
        records!($($rest)*);
    };
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ty),* $(,)? } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $($(#[$about])* pub $field: $type),* }
        records!(@json $name { $($field: $field),* });
        records!($($rest)*);
    };
    (@json $name:ident { $($field:tt: $label:ident),* }) => {
        #[allow(unused_variables, reason = "some records have no fields")]
        impl super::Json for $name {
            const FIELDS: &[&str] = &[$(stringify!($label)),*];

            fn to_json(&self, names: &super::super::rules::Names) -> serde_json::Value {
                super::json::object(&mut [$((stringify!($label), self.$field.to_json(names))),*])
            }

            fn from_json(
                value: &serde_json::Value,
                names: &super::super::rules::Names,
                me: PlayerId,
            ) -> Result<Self, String> {
                Ok(Self { $($field: super::json::field(value, stringify!($label), names, me)?),* })
            }
        }
    };
}
pub(super) use records;

pub(super) fn object(fields: &mut [(&str, Value)]) -> Value {
    fields.iter_mut().map(|(name, value)| (name.to_string(), value.take())).collect::<Map<_, _>>().into()
}

#[inline(never)]
pub(super) fn field<T: Json>(object: &Value, name: &str, names: &Names, me: PlayerId) -> Result<T, String> {
    T::from_json(&object[name], names, me).map_err(|problem| format!("`{name}`: {problem}"))
}

/// The place in `valid` of the name that `value` holds.
fn place_among(value: &Value, noun: &str, valid: &[&str]) -> Result<usize, String> {
    let name = value.as_str().ok_or_else(|| format!("expected the name of a {noun}, not {value}"))?;
    let unknown = || format!("there is no {noun} {value}{}", one_of(name, valid));
    valid.iter().position(|known| *known == name).ok_or_else(unknown)
}

macro_rules! by_name {
    ($($type:ident: $noun:literal),*) => {$(
        impl Json for $type {
            fn to_json(&self, _: &Names) -> Value {
                <&str>::from(*self).into()
            }

            fn from_json(value: &Value, _: &Names, _: PlayerId) -> Result<Self, String> {
                let valid: Vec<&str> = (0..enum_map::enum_len::<Self>()).map(|place| <Self as enum_map::Enum>::from_usize(place).into()).collect();
                place_among(value, $noun, &valid).map(enum_map::Enum::from_usize)
            }
        }
    )*};
}

by_name! {
    Arrangement: "arrangement", Awareness: "state of awareness", Boost: "boost", Budget: "budget",
    Building: "building", Captive: "kind of captive", Operative: "kind of operative", Power: "power",
    SmearKind: "smear", Track: "track", Unit: "unit", Verdict: "verdict"
}

impl Json for f64 {
    fn to_json(&self, _: &Names) -> Value {
        json!(self)
    }

    fn from_json(value: &Value, _: &Names, _: PlayerId) -> Result<Self, String> {
        let number = if value.is_null() { Some(0.0) } else { value.as_f64() };
        let number = number.filter(|number| (0.0..=MOST).contains(number));
        number.ok_or_else(|| format!("expected a number from 0 to {MOST}, not {value}"))
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $most:literal),*) => {$(
        impl Json for $type {
            fn to_json(&self, _: &Names) -> Value {
                json!(self)
            }

            fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
                let fits = |number: &f64| number.fract() == 0.0 && *number <= f64::from($most);
                let whole = f64::from_json(value, names, me).ok().filter(fits).map(|number| number as Self);
                whole.ok_or_else(|| format!("expected a whole number from 0 to {}, not {value}", $most))
            }
        }
    )*};
}

whole_numbers!(u8: 255, u16: 10_000, u32: 1_000_000);

impl Json for f32 {
    fn to_json(&self, _: &Names) -> Value {
        json!(self)
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        f64::from_json(value, names, me).map(|number| number as Self)
    }
}

impl Json for bool {
    fn to_json(&self, _: &Names) -> Value {
        json!(self)
    }

    fn from_json(value: &Value, _: &Names, _: PlayerId) -> Result<Self, String> {
        let flag = if value.is_null() { Some(false) } else { value.as_bool() };
        flag.ok_or_else(|| format!("expected true or false, not {value}"))
    }
}

impl<T: Json> Json for Option<T> {
    fn to_json(&self, names: &Names) -> Value {
        self.as_ref().map_or(Value::Null, |item| item.to_json(names))
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        (!value.is_null()).then(|| T::from_json(value, names, me)).transpose()
    }
}

fn list<T: Json>(value: &Value, most: usize, names: &Names, me: PlayerId) -> Result<Vec<T>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) if items.len() <= most => {
            items.iter().map(|item| T::from_json(item, names, me)).collect()
        }
        _ => Err(format!("expected a list of at most {most} items, not {value}")),
    }
}

impl Json for Items {
    fn to_json(&self, names: &Names) -> Value {
        self.iter().map(|item| item.to_json(names)).collect()
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        list(value, Self::MOST, names, me).map(Self::from_iter)
    }
}

impl Json for PlayerId {
    fn to_json(&self, names: &Names) -> Value {
        names.of(*self).into()
    }

    fn from_json(value: &Value, names: &Names, _: PlayerId) -> Result<Self, String> {
        let valid: Vec<&str> = PlayerSet::first(names.book.factions.len()).map(|id| names.of(id)).collect();
        place_among(value, "faction", &valid).map(Self::nth)
    }
}

impl Json for PlayerSet {
    fn to_json(&self, names: &Names) -> Value {
        self.map(|member| member.to_json(names)).collect()
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        list(value, MAX_PLAYERS, names, me).map(Self::from_iter)
    }
}

impl Json for ProvinceId {
    fn to_json(&self, names: &Names) -> Value {
        names.place(*self).into()
    }

    fn from_json(value: &Value, names: &Names, _: PlayerId) -> Result<Self, String> {
        let found = names.book.map.ids().find(|&id| *value == names.place(id));
        found.ok_or_else(|| format!("expected the name of a province, such as \"A1\", not {value}"))
    }
}

/// Armies count from 1, as in a replay.
impl Json for ArmyId {
    fn to_json(&self, _: &Names) -> Value {
        json!(self.slot() + 1)
    }

    fn from_json(value: &Value, _: &Names, me: PlayerId) -> Result<Self, String> {
        let found = Self::all(me).find(|id| *value == id.slot() + 1);
        found.ok_or_else(|| format!("expected an army's number, from 1 to {MAX_ARMIES}, not {value}"))
    }
}

impl Json for CardId {
    fn to_json(&self, names: &Names) -> Value {
        names.book.deck.name(*self).into()
    }

    fn from_json(value: &Value, names: &Names, _: PlayerId) -> Result<Self, String> {
        let valid: Vec<&str> = names.book.deck.names().collect();
        place_among(value, "card", &valid).map(|place| Self(place as u32))
    }
}

impl Json for ActionId {
    fn to_json(&self, names: &Names) -> Value {
        names.book.name(self.kind).into()
    }

    fn from_json(value: &Value, names: &Names, _: PlayerId) -> Result<Self, String> {
        let ids = &names.book.registry.actions;
        let valid: Vec<&str> = ids.iter().map(|id| names.book.name(id.kind)).collect();
        place_among(value, "action", &valid).map(|place| ids[place])
    }
}

impl Json for Route {
    fn to_json(&self, names: &Names) -> Value {
        self.path().iter().map(|id| id.to_json(names)).collect()
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        list(value, MAX_STEPS, names, me).map(|path| path.into_iter().fold(Self::default(), Self::then))
    }
}

/// By the name of the action that it makes of an errand.
impl Json for Goal {
    fn to_json(&self, _: &Names) -> Value {
        <&str>::from(self.kind()).into()
    }

    fn from_json(value: &Value, _: &Names, _: PlayerId) -> Result<Self, String> {
        place_among(value, "goal", &Self::ALL.map(|goal| goal.kind().into())).map(|place| Self::ALL[place])
    }
}

/// `term` is the component's row in `actions.csv`.
impl Json for Term {
    fn to_json(&self, names: &Names) -> Value {
        let mut fields = match *self {
            Self::StandDown { givers, takers } => {
                json!({"givers": givers.to_json(names), "takers": takers.to_json(names)})
            }
            Self::Loan { gold, instalment, turns } => {
                json!({"gold": gold, "instalment": instalment, "turns": turns})
            }
            Self::Attack(target) | Self::StopAttack(target) => json!({"target": target.to_json(names)}),
            Self::Withdraw(id) | Self::Province(id) | Self::Titles(id) => {
                json!({"province": id.to_json(names)})
            }
            Self::Research(track) => json!({"track": track.name()}),
            Self::Gold { gold, turns } => json!({"gold": gold, "turns": turns}),
            Self::Garrison { unit, count } => json!({"unit": unit.name(), "count": count}),
        };
        fields["term"] = <&str>::from(self.kind()).into();
        fields
    }

    fn from_json(value: &Value, names: &Names, me: PlayerId) -> Result<Self, String> {
        macro_rules! read {
            ($name:literal) => {
                field(value, $name, names, me)?
            };
        }
        let kind = Self::KINDS[place_among(&value["term"], "term", &Self::KINDS.map(Into::into))?];
        Ok(match kind {
            ActionKind::TradeBorderTension => {
                Self::StandDown { givers: read!("givers"), takers: read!("takers") }
            }
            ActionKind::TradeLoan => {
                Self::Loan { gold: read!("gold"), instalment: read!("instalment"), turns: read!("turns") }
            }
            ActionKind::TradeAttackRequest => Self::Attack(read!("target")),
            ActionKind::TradeStopAttack => Self::StopAttack(read!("target")),
            ActionKind::TradeWithdraw => Self::Withdraw(read!("province")),
            ActionKind::TradeResearch => Self::Research(read!("track")),
            ActionKind::TradeProvince => Self::Province(read!("province")),
            ActionKind::TradeGold => Self::Gold { gold: read!("gold"), turns: read!("turns") },
            ActionKind::TradeGarrison => Self::Garrison { unit: read!("unit"), count: read!("count") },
            _ => Self::Titles(read!("province")),
        })
    }
}
