//! What a value cell means, and whether anyone has edited it.

use std::sync::Arc;

use super::{
    garbled::garbled,
    numeral::{Locale, Numeral, Plain, Readings},
};
use crate::{
    formula::Bound,
    scenario::{
        assignment::Raw,
        declaration::{Declaration, Kind},
        slips::SHOWN_WITH_EXPONENT,
        value::Value,
    },
    wording::number_text,
};

/// As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese, Dutch and Polish.
const TRUE: [&str; 11] =
    ["true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "prawda", "yes", "on", "1"];
const FALSE: [&str; 9] = ["false", "falsch", "faux", "falso", "onwaar", "fałsz", "no", "off", "0"];

const AS_TEXT: &str = "type it again after an apostrophe, which keeps it as text";

pub struct Cell<'a> {
    pub text: &'a str,
    pub declaration: &'a Declaration,
    /// What the cell held when it was written or, failing that, the key's value in the scenario.
    pub current: Option<&'a Value>,
    pub locale: Locale,
}

pub enum Meaning {
    Unedited,
    Edit(Raw),
    /// An edit that deserves a second look, with the reason.
    Doubtful(Raw, String),
}

/// The error is the cause, to follow the key and the cell.
type Result<T> = std::result::Result<T, String>;

impl Cell<'_> {
    pub fn meaning(&self) -> Result<Meaning> {
        let (kind, text) = (self.declaration.kind, self.unguarded());
        if self.current.is_some_and(|current| [text, self.text].contains(&current.to_string().trim())) {
            return Ok(Meaning::Unedited);
        }
        if let Some(cause) = damage(text, kind) {
            return Err(cause);
        }
        let lower = text.to_lowercase();
        let choice = self.declaration.choices.iter().find(|choice| choice.to_lowercase() == lower);
        let text = match kind {
            Kind::Flag if TRUE.contains(&&*lower) => "true",
            Kind::Flag if FALSE.contains(&&*lower) => "false",
            Kind::Text | Kind::Texts => choice.map_or(text, String::as_str),
            Kind::Number | Kind::Integer | Kind::Formula => match Numeral::read(text) {
                Some(numeral) => return self.number(&numeral),
                None => self.without_decimal_commas(formula(text)?)?,
            },
            Kind::Numbers => self.without_decimal_commas(text)?,
            Kind::Flag | Kind::NumberLists => text,
        };
        Ok(Meaning::Edit(Raw::Bare(text.to_owned())))
    }

    /// Without the apostrophe that keeps a spreadsheet from running or converting the text.
    fn unguarded(&self) -> &str {
        let is_words = |rest: &str| {
            let is_flag = TRUE.iter().chain(&FALSE).any(|flag| rest.eq_ignore_ascii_case(flag));
            rest.starts_with(char::is_alphabetic) && !rest.contains(|c: char| c.is_ascii_digit()) && !is_flag
        };
        let is_guard = |rest: &&str| self.declaration.kind != Kind::Text || !is_words(rest);
        let rest = self.text.strip_prefix(['\'', '’', '‘']).map(str::trim_start);
        rest.filter(is_guard).unwrap_or(self.text)
    }

    /// What the sheet showed before any edit, if that was a number.
    fn current_number(&self) -> Option<f64> {
        match self.current? {
            Value::Formula(formula) if formula.names().is_empty() => {
                Bound::new(Arc::clone(formula), Vec::new()).constant()
            }
            other => other.as_number(),
        }
    }

    fn number(&self, numeral: &Numeral) -> Result<Meaning> {
        let current = self.current_number();
        let (plain, mut doubt) = match numeral.readings() {
            Readings::One(plain) => (plain, None),
            Readings::Two { mark, decimal, thousands } => self.settle(mark, decimal, thousands)?,
        };
        let is_exact = self.declaration.kind != Kind::Integer && current == Some(plain.value);
        if is_exact || current.is_some_and(|current| plain.stands_for(current)) {
            return Ok(Meaning::Unedited);
        }
        if self.declaration.kind == Kind::Integer && self.unguarded() == self.text && has_lost_digits(plain) {
            return Err(format!("which the spreadsheet has probably rounded; {AS_TEXT}, with every digit"));
        }
        let unit = self.declaration.unit.as_str();
        if numeral.is_percent && !["", "fraction", "factor", "weight", "ratio"].contains(&unit) {
            return Err(format!("but its unit is {unit}, and `%` divides by 100; write a plain number"));
        }
        if let Some(current) = current {
            let was = number_text(current);
            let has_three_places = was.split_once('.').is_some_and(|(_, places)| places.len() >= 3);
            if has_three_places && was.replace('.', "").parse().is_ok_and(|digits| plain.stands_for(digits)) {
                return Err(format!(
                    "which is {was} with its point taken for a thousands mark; open the sheet with English \
                     number settings, or use --set if you mean this"
                ));
            }
            if (plain.last_place < 1.0 || self.locale.shows_no_decimals()) && plain.rounds(current) {
                doubt =
                    Some(format!("which counts as an edit, but may be {was} rounded by the cell's format"));
            }
        }
        let raw = plain.text.parse().map_or(Raw::Float(plain.value), Raw::Integer);
        Ok(match doubt {
            Some(doubt) => Meaning::Doubtful(raw, doubt),
            None => Meaning::Edit(raw),
        })
    }

    /// Chooses between the readings of a number like 1.234, with any doubt that remains.
    fn settle<'p>(
        &self,
        mark: char,
        decimal: &'p Plain,
        thousands: &'p Plain,
    ) -> Result<(&'p Plain, Option<String>)> {
        let is_current = |plain: &Plain| self.current_number() == Some(plain.value);
        let is_whole = self.declaration.kind == Kind::Integer;
        // Three noughts are as likely to be thousands, typed by someone used to the other mark.
        let is_fraction = !decimal.text.ends_with("000e-3");
        let [small, large] = [decimal, thousands].map(|plain| number_text(plain.value));
        match self.locale.mark() {
            Some(known) if known == mark && (is_fraction || is_current(decimal)) => Ok((decimal, None)),
            Some(known) if known != mark && is_whole => Ok((thousands, None)),
            known if known != Some(mark) && is_current(thousands) => Ok((thousands, None)),
            _ if is_fraction && is_current(decimal) => Ok((decimal, None)),
            None if is_fraction && mark == '.' && !is_whole && !self.locale.may_use_commas() => {
                Ok((decimal, Some(format!("which is read as {small}, not {large}"))))
            }
            _ => Err(format!("which could be {small} or {large}; write {large}, or {large}/1000 as text")),
        }
    }

    /// In a formula or a list a comma divides values, so `min(0,5, x)` would pass and mean something else.
    fn without_decimal_commas<'t>(&self, text: &'t str) -> Result<&'t str> {
        let is_tight =
            |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
        if self.locale.may_use_commas() && text.as_bytes().windows(3).any(is_tight) {
            return Err(
                "where a comma between digits could be a decimal mark; in a formula or a list write \
                        0.5 with a point, and put a space after a comma that divides values"
                    .into(),
            );
        }
        Ok(text)
    }
}

/// The cause, if the value is not in the cell at all.
fn damage(text: &str, kind: Kind) -> Option<String> {
    let is_code = text.split_once(':').is_some_and(|(word, code)| {
        word.starts_with(['E', 'F'])
            && word.chars().all(char::is_alphabetic)
            && code.trim().parse::<u16>().is_ok()
    });
    let is_error = text.starts_with('#') && (kind != Kind::Text || !text.contains(char::is_lowercase));
    if text.is_empty() {
        Some("so give it a value, or delete its row to keep the scenario's; an empty list is []".into())
    } else if text.contains(char::REPLACEMENT_CHARACTER) {
        Some("which is not UTF-8 text; save the sheet as CSV in UTF-8".into())
    } else if is_error || is_code {
        Some(format!("which is the spreadsheet's own error, and not what was typed; {AS_TEXT}"))
    } else {
        garbled(text)
    }
}

/// A spreadsheet saves a long number with an exponent, or with noughts after its first 15 digits.
fn has_lost_digits(plain: &Plain) -> bool {
    let is_padded =
        plain.text.get(15..).is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|digit| digit == b'0'));
    plain.value >= SHOWN_WITH_EXPONENT && plain.last_place > 1.0 || is_padded
}

/// Refuses what would pass for arithmetic, but is a spreadsheet's way of showing something else.
fn formula(text: &str) -> Result<&str> {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if bracketed.and_then(Numeral::read).is_some() {
        Err("which could be a negative number in an accounting format; write it without brackets".into())
    } else if is_date(text) {
        Err(format!(
            "which looks like a date or a time; if a spreadsheet made it one, {AS_TEXT}, \
                     and put spaces round `/` and `-`"
        ))
    } else {
        Ok(text)
    }
}

/// Such as 02/03/26, 2026-02-03, 01.05.26, 12:30:00, 3-Feb, 01. Mai or Jan 15, but not the fraction 2/3.
fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 17] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mrz", "mär",
        "mai", "okt", "dez",
    ];
    let is_number =
        |part: &&str| (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let first = text.split(' ').next().unwrap_or_default();
    let in_digits = ['/', '-', '.', ':'].into_iter().any(|divider| {
        let parts: Vec<&str> = first.split(divider).collect();
        let is_padded = parts.iter().any(|part| part.len() == 2 && part.starts_with('0'));
        let is_pair = parts.len() == 2 && (divider == ':' || first == text && (divider == '-' || is_padded));
        parts.iter().all(is_number) && (parts.len() == 3 || is_pair)
    });
    let parts: Vec<&str> = text.split(['-', '.', '/', ' ']).filter(|part| !part.is_empty()).collect();
    let months = parts.iter().filter(|part| MONTHS.contains(&&*part.to_lowercase())).count();
    let numbers = parts.iter().copied().filter(is_number).count();
    in_digits || months == 1 && numbers > 0 && numbers + 1 == parts.len()
}
