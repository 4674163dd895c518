//! Parts of a game as JSON, with everything by name. Reading lays what is given over what is there.

use arrayvec::ArrayVec;
use enum_map::{Enum, EnumMap};
use serde_json::{Value, json};

use crate::{
    models::candlebre::prelude::*,
    named::{Named, all, name},
    scenario::one_of,
    sort::Sort,
    wording::{clipped, number_text, quoted},
};

pub type Fields = serde_json::Map<String, Value>;
pub type Checked<T = ()> = Result<T, Fault>;

/// What is wrong with a position, and at which dotted name under `start`.
pub struct Fault {
    pub path: String,
    pub cause: String,
}

impl Fault {
    pub fn at(path: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }

    pub fn new(cause: impl Into<String>) -> Self {
        Self::at("", cause)
    }

    pub fn under(self, table: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { path: format!("{table}{dot}{}", self.path), ..self }
    }

    pub fn expected(what: &str, value: &Value) -> Self {
        Self::new(format!("it must be {what}, not {}", clipped(&value.to_string(), 60)))
    }
}

/// The numbers that a field may hold.
#[derive(Clone, Copy)]
pub enum Limit {
    Any,
    /// Not below zero.
    Stock,
    Share,
    Level,
    /// A turn that has been played.
    Past,
    /// A turn to come, or never.
    Deadline,
}

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub names: &'a Names<'a>,
    pub turn: u32,
    pub limit: Limit,
}

impl Reading<'_> {
    pub fn read<T: Stored>(self, value: &Value) -> Checked<T> {
        let mut item = T::blank();
        item.restore(value, self).map(|()| item)
    }

    /// `widest` is what the field's type allows.
    fn number(self, value: &Value, widest: (f64, f64), is_whole: bool) -> Checked<f64> {
        let (low, high) = match self.limit {
            Limit::Any => widest,
            Limit::Stock => (0.0, widest.1),
            Limit::Share => (0.0, 1.0),
            Limit::Level => (0.0, MAX_LEVEL.into()),
            Limit::Past => (0.0, self.turn.into()),
            Limit::Deadline => (0.0, u32::MAX.into()),
        };
        let fits = |number: &f64| (low..=high).contains(number) && (!is_whole || number.fract() == 0.0);
        value.as_f64().filter(fits).ok_or_else(|| {
            let [low, high] = [low, high].map(number_text);
            let wanted = match self.limit {
                Limit::Past => format!("a turn no later than `start.turn`, which is {high}"),
                _ => format!("a {}number from {low} to {high}", if is_whole { "whole " } else { "" }),
            };
            Fault::expected(
                &wanted,
                &value.as_f64().filter(|x| x.fract() == 0.0).map_or(value.clone(), |x| json!(x as i64)),
            )
        })
    }
}

pub trait Stored: Sized {
    /// What a new item of a list starts from.
    fn blank() -> Self;

    fn store(&self, names: &Names) -> Value;

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked;

    /// Whether it can be left out, when `stored` is what it comes to.
    fn is_nothing(&self, stored: &Value) -> bool {
        match stored {
            Value::Null | Value::Bool(false) => true,
            Value::Number(number) => number.as_f64() == Some(0.0),
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            _ => false,
        }
    }
}

/// Something with named fields, which can also stand among those of another.
pub trait Record {
    fn store_fields(&self, names: &Names, fields: &mut Fields);

    /// `None` if it has no such field.
    fn restore_field(&mut self, name: &str, value: &Value, reading: Reading) -> Option<Checked>;
}

#[inline(never)]
pub fn store_field<T: Stored>(name: &str, field: &T, names: &Names, fields: &mut Fields) {
    let stored = field.store(names);
    if !field.is_nothing(&stored) {
        fields.insert(name.into(), stored);
    }
}

pub fn store_record(record: &dyn Record, names: &Names) -> Value {
    let mut fields = Fields::new();
    record.store_fields(names, &mut fields);
    fields.into()
}

pub fn restore_record(record: &mut dyn Record, value: &Value, reading: Reading) -> Checked {
    each_field(value, &mut |name, value| {
        record
            .restore_field(name, value, reading)
            .unwrap_or_else(|| Err(Fault::new("there is no such thing")))
    })
}

/// Something that is left out has no fields.
pub fn each_field(value: &Value, visit: &mut dyn FnMut(&str, &Value) -> Checked) -> Checked {
    match value {
        Value::Null => Ok(()),
        Value::Object(fields) => {
            fields.iter().try_for_each(|(name, value)| visit(name, value).map_err(|fault| fault.under(name)))
        }
        _ => Err(Fault::expected("a table", value)),
    }
}

/// The methods of [`Stored`] for a [`Record`].
macro_rules! as_record {
    () => {
        fn store(&self, names: &Names) -> Value {
            store_record(self, names)
        }

        fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
            restore_record(self, value, reading)
        }
    };
}

/// Says how each field of a struct is saved, and fails to compile if one is missing. A field may go `as` another name,
/// and lie `in` a [`Limit`]. The fields of a `flat` one stand among the struct's own. Those `apart` are not saved here.
macro_rules! stored {
    ($($type:ident {
        $($field:ident $(as $label:ident)? $(in $limit:ident)?),*
        $(; flat $($flat:ident $(in $flat_limit:ident)?),+)?
        $(; apart $($apart:ident),+)?
    })*) => {$(
        impl Stored for $type {
            fn blank() -> Self {
                Self {
                    $($field: Stored::blank(),)*
                    $($($flat: Stored::blank(),)+)?
                    $($($apart: Default::default(),)+)?
                }
            }

            as_record!();
        }

        impl Record for $type {
            fn store_fields(&self, names: &Names, fields: &mut Fields) {
                $(store_field([$(stringify!($label),)? stringify!($field)][0], &self.$field, names, fields);)*
                $($(self.$flat.store_fields(names, fields);)+)?
            }

            fn restore_field(&mut self, name: &str, value: &Value, reading: Reading) -> Option<Checked> {
                $(if name == [$(stringify!($label),)? stringify!($field)][0] {
                    let limit = [$(Limit::$limit,)? Limit::Any][0];
                    return Some(self.$field.restore(value, Reading { limit, ..reading }));
                })*
                None $($(.or_else(|| {
                    let limit = [$(Limit::$flat_limit,)? Limit::Any][0];
                    self.$flat.restore_field(name, value, Reading { limit, ..reading })
                }))+)?
            }
        }
    )*};
}

/// Saves each variant as a list: its name, and then its fields.
macro_rules! variants {
    ($($type:ident = $blank:expr; { $($name:literal: $variant:ident { $($field:tt: $item:ident),+ }),+ })*) => {$(
        impl Stored for $type {
            fn blank() -> Self {
                $blank
            }

            fn store(&self, names: &Names) -> Value {
                match self {
                    $(Self::$variant { $($field: $item),+ } => json!([$name, $($item.store(names)),+]),)+
                }
            }

            fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
                let mut items = (1..).map(|place| &value[place]);
                let mut next = || items.next().unwrap_or(value);
                *self = match choice(&value[0], "kind", &[$($name),+]).map(|place| [$($name),+][place])? {
                    $($name => Self::$variant { $($field: reading.read(next())?),+ },)+
                    _ => unreachable!("it is one of those names"),
                };
                Ok(())
            }
        }
    )*};
}

/// Each is one value: `Type = blank, |item, names| stored, |value, reading| restored;`
macro_rules! values {
    ($($type:ty = $blank:expr, |$item:pat_param, $names:pat_param| $store:expr,
        |$value:ident, $reading:pat_param| $restore:expr;)*) => {$(
        impl Stored for $type {
            fn blank() -> Self {
                $blank
            }

            fn store(&self, $names: &Names) -> Value {
                let $item = self;
                Value::from($store)
            }

            fn restore(&mut self, $value: &Value, $reading: Reading) -> Checked {
                *self = $restore;
                Ok(())
            }
        }
    )*};
}

pub(super) use {as_record, stored, values, variants};

/// The place in `valid` of the name that `value` holds.
pub fn choice(value: &Value, noun: &str, valid: &[&str]) -> Checked<usize> {
    place_of(value.as_str().ok_or_else(|| Fault::expected("a name", value))?, noun, valid)
}

pub fn place_of(name: &str, noun: &str, valid: &[&str]) -> Checked<usize> {
    let unknown = || Fault::new(format!("there is no {noun} {}{}", quoted(name), one_of(name, valid)));
    valid.iter().position(|known| *known == name).ok_or_else(unknown)
}

pub fn everyone(book: &Rulebook) -> PlayerSet {
    PlayerSet::first(book.factions.len())
}

pub fn faction_named(name: &str, names: &Names) -> Checked<PlayerId> {
    let valid: ArrayVec<&str, MAX_PLAYERS> = everyone(names.book).map(|id| names.of(id)).collect();
    place_of(name, "faction", &valid).map(PlayerId::nth)
}

pub fn province_named(name: &str, map: &Map) -> Checked<ProvinceId> {
    let find = || {
        let sector = usize::from(name.bytes().next()?.checked_sub(b'A')?);
        let number = name.get(1..)?.parse::<u16>().ok()?.checked_sub(1)?;
        let id = ProvinceId::nth(sector * map.rules.provinces + usize::from(number));
        (id.index() < map.size() && map.name(id) == name).then_some(id)
    };
    find().ok_or_else(|| {
        let sectors = map.ids().step_by(map.rules.provinces).map(|first| {
            let last = ProvinceId::nth(first.index() + map.rules.provinces - 1);
            format!("{} to {}", map.name(first), map.name(last))
        });
        let choices = sectors.collect::<Vec<_>>().join(", ");
        Fault::new(format!("there is no province {}; the choices are {choices}", quoted(name)))
    })
}

fn text(value: &Value) -> Checked<&str> {
    value.as_str().ok_or_else(|| Fault::expected("a name", value))
}

values! {
    f64 = 0.0, |&number, _| number, |value, reading| reading.number(value, (-1e18, 1e18), false)?;
    u32 = 0, |&number, _| number, |value, reading| reading.number(value, (0.0, 1e6), true)? as u32;
    u8 = 0, |&number, _| number, |value, reading| reading.number(value, (0.0, 255.0), true)? as u8;
    bool = false, |&flag, _| flag, |value, _| value.as_bool().ok_or_else(|| Fault::expected("true or false", value))?;
    String = String::new(), |name, _| name.as_str(), |value, _| text(value)?.into();
    PlayerId = PlayerId::First, |&id, names| names.of(id), |value, reading| faction_named(text(value)?, reading.names)?;
    ProvinceId = ProvinceId::default(), |&id, names| names.place(id),
        |value, reading| province_named(text(value)?, &reading.names.book.map)?;
    PlayerSet = PlayerSet::NONE, |&set, names| set.collect::<Vec<_>>().store(names),
        |value, reading| reading.read::<Vec<PlayerId>>(value)?.into_iter().collect();
}

impl<E: Named> Stored for E {
    fn blank() -> Self {
        E::VARIANTS[0]
    }

    fn store(&self, _: &Names) -> Value {
        name(*self).into()
    }

    fn restore(&mut self, value: &Value, _: Reading) -> Checked {
        let valid: Vec<&str> = all::<E>().map(name).collect();
        choice(value, "such thing as", &valid).map(|place| *self = E::VARIANTS[place])
    }
}

impl<T: Stored> Stored for Option<T> {
    fn blank() -> Self {
        None
    }

    fn store(&self, names: &Names) -> Value {
        self.as_ref().map_or(Value::Null, |item| item.store(names))
    }

    /// Empty text stands for nobody, since a key cannot be null.
    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        if value.is_null() || *value == "" {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_with(T::blank).restore(value, reading)
    }

    fn is_nothing(&self, _: &Value) -> bool {
        self.is_none()
    }
}

const MOST_ITEMS: usize = MAX_PROVINCES;

fn items(value: &Value, most: usize) -> Checked<&[Value]> {
    let items = value.as_array().filter(|items| items.len() <= most);
    items.map(Vec::as_slice).ok_or_else(|| Fault::expected(&format!("a list of at most {most} items"), value))
}

impl<T: Stored> Stored for Vec<T> {
    fn blank() -> Self {
        Self::new()
    }

    fn store(&self, names: &Names) -> Value {
        self.iter().map(|item| item.store(names)).collect()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        self.clear();
        items(value, MOST_ITEMS)?.iter().try_for_each(|item| reading.read(item).map(|item| self.push(item)))
    }
}

impl<T: Stored, const N: usize> Stored for ArrayVec<T, N> {
    fn blank() -> Self {
        Self::new()
    }

    fn store(&self, names: &Names) -> Value {
        self.iter().map(|item| item.store(names)).collect()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        self.clear();
        items(value, N)?.iter().try_for_each(|item| reading.read(item).map(|item| self.push(item)))
    }
}

impl<const N: usize> Stored for [f64; N] {
    fn blank() -> Self {
        [0.0; N]
    }

    fn store(&self, _: &Names) -> Value {
        self[..].into()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        (0..N).try_for_each(|place| self[place].restore(&value[place], reading))
    }
}

/// Zeros at the end are left out.
impl<const N: usize> Stored for [u8; N] {
    fn blank() -> Self {
        [0; N]
    }

    fn store(&self, _: &Names) -> Value {
        self[..self.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1)].into()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        *self = Self::blank();
        self.iter_mut().zip(items(value, N)?).try_for_each(|(count, item)| count.restore(item, reading))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn blank() -> Self {
        (A::blank(), B::blank())
    }

    fn store(&self, names: &Names) -> Value {
        json!([self.0.store(names), self.1.store(names)])
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        self.0.restore(&value[0], reading).and_then(|()| self.1.restore(&value[1], reading))
    }
}

/// A list whose items are tables under their numbers, so that their fields can be keys.
pub struct Numbered<T>(pub Vec<T>);

impl<T: Stored> Stored for Numbered<T> {
    fn blank() -> Self {
        Self(Vec::new())
    }

    fn store(&self, names: &Names) -> Value {
        (1..).zip(&self.0).map(|(number, item): (u32, _)| (number.to_string(), item.store(names))).collect()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        let mut items = Vec::new();
        each_field(value, &mut |name, value| {
            items.push((item_number(name, MOST_ITEMS)?, reading.read(value)?));
            Ok(())
        })?;
        items.order_by_key(|&(number, _)| number);
        self.0 = items.into_iter().map(|(_, item)| item).collect();
        Ok(())
    }
}

/// Counting from 0.
pub fn item_number(name: &str, most: usize) -> Checked<usize> {
    let number =
        name.parse().ok().filter(|number| (1..=most).contains(number) && !name.starts_with(['0', '+']));
    number
        .map(|number| number - 1)
        .ok_or_else(|| Fault::new(format!("they are numbered from 1 to at most {most}")))
}

impl<T: Stored> Stored for ByPlayer<T> {
    fn blank() -> Self {
        Self::from_fn(|_| T::blank())
    }

    fn store(&self, names: &Names) -> Value {
        let mut fields = Fields::new();
        everyone(names.book).for_each(|id| store_field(names.of(id), &self[id], names, &mut fields));
        fields.into()
    }

    fn restore(&mut self, value: &Value, reading: Reading) -> Checked {
        each_field(value, &mut |name, value| {
            self[faction_named(name, reading.names)?].restore(value, reading)
        })
    }
}

impl<K: Enum + Named, V: Stored> Stored for EnumMap<K, V> {
    fn blank() -> Self {
        Self::from_fn(|_| V::blank())
    }

    as_record!();
}

impl<K: Enum + Named, V: Stored> Record for EnumMap<K, V> {
    fn store_fields(&self, names: &Names, fields: &mut Fields) {
        self.iter().for_each(|(key, field)| store_field(name(key), field, names, fields));
    }

    fn restore_field(&mut self, name: &str, value: &Value, reading: Reading) -> Option<Checked> {
        K::from_name(name).map(|key| self[key].restore(value, reading))
    }
}
