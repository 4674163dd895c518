//! A key's value once its type is known.

use std::{fmt, sync::Arc};

use crate::{formula::Parsed, wording::number_text};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Integer(i64),
    Flag(bool),
    Text(String),
    Texts(Vec<String>),
    Numbers(Vec<f64>),
    NumberLists(Vec<Vec<f64>>),
    /// Also the value of a number key that is worked out from others.
    Formula(Arc<Parsed>),
}

impl Value {
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Integer(integer) => Some(*integer as f64),
            _ => None,
        }
    }

    pub fn texts(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::Texts(texts) => texts,
            _ => &[],
        }
    }

    /// The value as it stands in a scenario file.
    pub fn to_toml(&self) -> String {
        match self {
            Self::Number(number) => number_text(*number),
            Self::Integer(integer) => integer.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => toml_text(text),
            Self::Texts(texts) => list(texts, |text| toml_text(text)),
            Self::Numbers(numbers) => list(numbers, |number| number_text(*number)),
            Self::NumberLists(lists) => list(lists, |numbers| list(numbers, |number| number_text(*number))),
            Self::Formula(formula) => toml_text(&formula.to_string()),
        }
    }
}

/// The value as `--set` takes it: text and formulas have no quotes.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Texts(texts) if !texts.is_empty() && !texts.iter().any(|text| text.contains(',')) => {
                f.write_str(&texts.join(","))
            }
            Self::Formula(formula) => formula.fmt(f),
            _ => f.write_str(&self.to_toml()),
        }
    }
}

pub fn toml_text(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

fn list<T>(items: &[T], item_text: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(item_text).collect::<Vec<_>>().join(", "))
}
