//! What a key is and which values it takes.

use std::sync::Arc;

use super::{assignment::Raw, place::Place, suggest::one_of, value::Value};
use crate::{
    error::Result,
    formula::Parsed,
    named::named,
    wording::{number_text, quoted},
};

const MAX_ITEMS: usize = 10_000;
const MAX_TEXT: usize = 1000;
/// What a cell of a spreadsheet holds.
const MAX_JSON: usize = 32_767;

named! {
    #[derive(Default)]
    pub enum Kind {
        #[default]
        Number,
        Integer,
        Flag,
        Text,
        Texts,
        Numbers,
        NumberLists,
        Formula,
    }
}

impl Kind {
    /// Whether the key is one number, which a formula can name.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Integer)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Integer => "a whole number",
            Self::Flag => "true or false",
            Self::Text => "text",
            Self::Texts => "a list of text",
            Self::Numbers => "a list of numbers",
            Self::NumberLists => "a list of lists of numbers",
            Self::Formula => "a formula",
        }
    }
}

#[derive(Debug, Default)]
pub struct Declaration {
    pub kind: Kind,
    pub unit: String,
    /// Inclusive. Of a list, it bounds each item.
    pub range: Option<(f64, f64)>,
    /// Empty if any text will do.
    pub choices: Vec<String>,
    pub inputs: Vec<String>,
    /// The prefixes of the vocabulary that have a meaning in it. With any, so have `game` and the factions' names.
    pub reads: Vec<String>,
    /// Each item of its list is an effect.
    pub holds_effects: bool,
    /// A formula of a whole game, whose names the metrics link for themselves.
    pub is_question: bool,
    /// Its text is a record that a command saved.
    pub holds_json: bool,
    /// One value holds for the whole game, so no faction can have its own.
    pub shared: bool,
}

impl Declaration {
    /// Gives `raw` this key's type, or says why it cannot have it.
    pub fn accept(&self, name: &str, raw: &Raw, place: &Place) -> Result<Value> {
        self.accept_among(&[], name, raw, place)
    }

    /// As [`Self::accept`], where a formula may name keys of these tables, which have a `-` in their names.
    pub fn accept_among(&self, hyphenated: &[String], name: &str, raw: &Raw, place: &Place) -> Result<Value> {
        let refuse = |cause: String| place.error(format!("{} {cause}", quoted(name)));
        match (self.kind, raw) {
            (_, Raw::Bare(text)) => self.accept_among(hyphenated, name, &self.interpret(text), place),
            (Kind::Number | Kind::Integer | Kind::Formula, Raw::Text(text)) => {
                if let Some(number) = plain_number(text) {
                    return self.accept(name, &number, place);
                }
                Parsed::among(text, hyphenated).map(|formula| Value::Formula(Arc::new(formula))).map_err(
                    |error| {
                        let cause = format!("broken formula in {}: {}", quoted(name), error.message);
                        place.within(text, &error.span).error(cause)
                    },
                )
            }
            _ => self.convert(raw).map_err(refuse),
        }
    }

    /// The key's origin, unit, range, choices and inputs, in words.
    pub fn facts(&self, origin: &str) -> String {
        let list = |label: &str, items: &[String]| {
            (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
        };
        let unit = (!self.unit.is_empty()).then(|| self.unit.clone());
        let range = self.range.map(|(low, high)| range_text(low, high));
        let facts = [
            Some(origin.into()),
            unit,
            range,
            list("choices", &self.choices),
            list("inputs", &self.inputs),
            list("reads", &self.prefixes()),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    pub fn prefixes(&self) -> Vec<String> {
        self.reads.first().map(|_| "game".into()).into_iter().chain(self.reads.iter().cloned()).collect()
    }

    /// The cause, to follow the key's name, if the key cannot be this number.
    pub fn check_number(&self, number: f64) -> std::result::Result<f64, String> {
        let wanted = match self.range {
            _ if !number.is_finite() => "a finite number".to_owned(),
            Some((low, high)) if number < low || number > high => range_text(low, high),
            _ if self.kind == Kind::Integer && number.fract() != 0.0 => "a whole number".to_owned(),
            _ if self.kind == Kind::Integer && number.abs() > i64::MAX as f64 => {
                "smaller than 2^63".to_owned()
            }
            // Adding zero turns -0 into 0, which is how a saved scenario would read it back.
            _ => return Ok(number + 0.0),
        };
        let unit = if self.unit.is_empty() { String::new() } else { format!(" (unit: {})", self.unit) };
        Err(format!("must be {wanted}, not {}{unit}", number_text(number)))
    }

    fn convert(&self, raw: &Raw) -> std::result::Result<Value, String> {
        let mismatch = |raw: &Raw| format!("takes {}, not {}", self.kind.describe(), raw.describe());
        let number = |raw: &Raw| self.check_number(raw.as_number().ok_or_else(|| mismatch(raw))?);
        let text = |raw: &Raw| match raw {
            Raw::Text(text) => self.check_text(text),
            _ => Err(mismatch(raw)),
        };
        let numbers = |raw: &Raw| match raw {
            Raw::List(items) => items.iter().map(number).collect(),
            _ => Err(mismatch(raw)),
        };
        let is_too_long = |raw: &Raw| matches!(raw, Raw::List(items) if items.len() > MAX_ITEMS);
        match (self.kind, raw) {
            (_, Raw::List(items)) if is_too_long(raw) || items.iter().any(is_too_long) => {
                Err(format!("may have at most {MAX_ITEMS} items in a list"))
            }
            // A seed has more digits than a float holds.
            (Kind::Integer, Raw::Integer(integer)) => number(raw).map(|_| Value::Integer(*integer)),
            (Kind::Integer, _) => number(raw).map(|number| Value::Integer(number as i64)),
            (Kind::Number | Kind::Formula, _) => number(raw).map(Value::Number),
            (Kind::Flag, Raw::Flag(flag)) => Ok(Value::Flag(*flag)),
            (Kind::Text, _) => text(raw).map(Value::Text),
            (Kind::Texts, Raw::List(items)) => {
                items.iter().map(text).collect::<std::result::Result<_, _>>().map(Value::Texts)
            }
            (Kind::Texts, _) => text(raw).map(|text| Value::Texts(vec![text])),
            (Kind::Numbers, _) => numbers(raw).map(Value::Numbers),
            (Kind::NumberLists, Raw::List(lists)) => {
                lists.iter().map(numbers).collect::<std::result::Result<_, _>>().map(Value::NumberLists)
            }
            (Kind::Flag | Kind::NumberLists, _) => Err(mismatch(raw)),
        }
    }

    fn check_text(&self, text: &str) -> std::result::Result<String, String> {
        let most = if self.holds_json { MAX_JSON } else { MAX_TEXT };
        if text.chars().count() > most {
            Err(format!("may hold text of at most {most} characters"))
        } else if text.contains(char::is_control) {
            Err(format!("cannot hold a control character, as {} does", quoted(text)))
        } else if self.choices.is_empty() || self.choices.iter().any(|choice| choice == text) {
            Ok(text.to_owned())
        } else {
            Err(format!("cannot be {}{}", quoted(text), one_of(text, &self.choices)))
        }
    }

    /// Reads a flag's text as TOML where that can suit this key, and else as text without its quotes.
    fn interpret(&self, text: &str) -> Raw {
        let toml = |text: &str| text.parse().ok().map(|value| Raw::of_value(&value));
        let bare = || Raw::Text(text.to_owned());
        match (self.kind, toml(text)) {
            (_, Some(raw @ (Raw::Text(_) | Raw::List(_)))) => raw,
            (Kind::Text, _) => bare(),
            (Kind::Texts, _) => {
                // A comma inside brackets is a function's.
                let mut depth = 0;
                let divides = |c| {
                    depth += i32::from(c == '(') - i32::from(c == ')');
                    c == ',' && (depth <= 0 || !self.holds_effects)
                };
                let items = text.trim_start_matches('[').trim_end_matches(']').split(divides).map(str::trim);
                let items =
                    items.filter(|item| !item.is_empty()).map(|item| item.trim_matches('"').to_owned());
                Raw::List(items.map(Raw::Text).collect())
            }
            (Kind::Numbers | Kind::NumberLists, _) => toml(&format!("[{text}]")).unwrap_or_else(bare),
            (_, Some(raw @ (Raw::Flag(_) | Raw::Integer(_) | Raw::Float(_)))) => raw,
            _ => bare(),
        }
    }
}

fn plain_number(text: &str) -> Option<Raw> {
    let text = text.trim();
    text.parse().map(Raw::Integer).ok().or_else(|| text.parse().map(Raw::Float).ok())
}

pub fn range_text(low: f64, high: f64) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, false) => format!("at least {}", number_text(low)),
        (false, true) => format!("at most {}", number_text(high)),
        _ => format!("from {} to {}", number_text(low), number_text(high)),
    }
}
