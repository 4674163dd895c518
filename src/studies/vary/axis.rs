//! One key of a sweep, with a list or a range of values.

use std::{collections::HashMap, sync::Arc};

use super::{Span, is_whole, refusal, refuse_overlaps, split, unplayed, varied, why_unplayed};
use crate::{
    error::Result,
    formula::{Bound, Parsed, comma_in_number, digits_around},
    scenario::{Scenario, steps, tidy},
    wording::{number_text, quoted},
};

/// The steps of a range that gives none, unless its key takes whole numbers.
const STEPS: u32 = 10;

pub struct Axis {
    pub key: String,
    values: Values,
}

enum Values {
    List(Vec<String>),
    Range(Span),
}

impl Axis {
    /// Reads each `KEY=a,b,c`, `KEY=LOW..HIGH` or `KEY=LOW..HIGH:STEP`. Only for `sampling` does a range
    /// stay whole, and not become a list of at most `most` values.
    pub fn read_all(scenario: &Scenario, flags: &[String], sampling: bool, most: usize) -> Result<Vec<Self>> {
        let mut axes: Vec<Self> = Vec::new();
        // A key may exist only thanks to an earlier one, as a faction's does.
        let mut so_far = scenario.clone();
        for flag in flags {
            let axis = Self::read(&so_far, flag, sampling, most)?;
            if let Ok(next) = varied(&so_far, &[format!("{}={}", axis.key, axis.at(0.0))]) {
                so_far = next;
            }
            axes.push(axis);
        }
        Self::refuse_unplayed(scenario, &axes).map(|()| axes)
    }

    /// Refuses an axis whose values would label rows without being played in any.
    fn refuse_unplayed(scenario: &Scenario, axes: &[Self]) -> Result<()> {
        let keys: Vec<&str> = axes.iter().map(|axis| axis.key.as_str()).collect();
        refuse_overlaps(&keys)?;
        let first: Vec<String> = axes.iter().map(|axis| format!("{}={}", axis.key, axis.at(0.0))).collect();
        // The sweep itself refuses a point that is not valid.
        let Ok(point) = varied(scenario, &first) else { return Ok(()) };
        for key in &keys {
            let Some(reason) = why_unplayed(&point, &keys, key) else { continue };
            // Another axis may bring it into play, with a name or a formula.
            let mut others = axes.iter().enumerate().flat_map(|(place, axis)| {
                let (first, texts) =
                    (&first, axis.list().iter().filter(|value| value.parse::<f64>().is_err()));
                texts.map(move |value| {
                    [&first[..place], &[format!("{}={value}", axis.key)], &first[place + 1..]].concat()
                })
            });
            if !others.any(|sets| {
                varied(scenario, &sets).is_ok_and(|point| why_unplayed(&point, &keys, key).is_none())
            }) {
                return Err(unplayed(key, &reason));
            }
        }
        Ok(())
    }

    /// The listed values. A range that is sampled has none.
    pub fn list(&self) -> &[String] {
        match &self.values {
            Values::List(values) => values,
            Values::Range(_) => &[],
        }
    }

    /// The value at `place`, from 0 to 1.
    pub fn at(&self, place: f64) -> String {
        match &self.values {
            Values::List(values) => {
                values[((place * values.len() as f64) as usize).min(values.len() - 1)].clone()
            }
            Values::Range(span) => number_text(span.at(place)),
        }
    }

    fn read(scenario: &Scenario, flag: &str, sampling: bool, most: usize) -> Result<Self> {
        let refuse = |cause: String| refusal(flag, cause);
        let (key, Some(text)) = split(flag) else {
            return Err(refuse("give the values, as in KEY=0..1:0.1 or KEY=a,b,c".into()));
        };
        let mut values = Vec::new();
        let items = items(text).map_err(|cause| refuse(cause.into()))?;
        if let Some(digits) = split_number(text, &items) {
            return Err(refuse(comma_in_number(digits)));
        }
        for &item in &items {
            let numbers = match item.split_once("..") {
                None => {
                    values.push(item.to_owned());
                    continue;
                }
                Some((low, rest)) if rest.contains(':') => {
                    let numbers = steps(item, most).map_err(refuse)?;
                    is_whole(scenario, flag, &key, low)?;
                    numbers
                }
                Some((low, _)) => {
                    let ends = Span::ends(item).map_err(refuse)?;
                    let span =
                        Span { low: ends.0, high: ends.1, whole: is_whole(scenario, flag, &key, low)? };
                    varied(scenario, &[format!("{key}={}", number_text(span.high))])?;
                    if sampling && items.len() == 1 {
                        return Ok(Self { key, values: Values::Range(span) });
                    }
                    if span.whole { steps(item, most).map_err(refuse)? } else { even_steps(span) }
                }
            };
            values.extend(numbers.into_iter().map(number_text));
            if values.len() > most {
                return Err(refuse(format!("that is more than the limit of {most} values")));
            }
        }
        let mut seen = HashMap::new();
        for value in &values {
            if let Some(first) = seen.insert(meaning(value), value) {
                let other =
                    if first == value { String::new() } else { format!(", once as {}", quoted(value)) };
                return Err(refuse(format!("{} is there twice{other}", quoted(first))));
            }
        }
        Ok(Self { key, values: Values::List(values) })
    }
}

/// The same text for each way of writing a value, such as 0.5, .50, "0.5" and 1/2.
fn meaning(value: &str) -> String {
    let value = value.trim_matches(['"', '\'', '[', ']']).trim();
    let digits = value.replace('_', "");
    let constant = || {
        let formula = Parsed::new(value).ok().filter(|formula| formula.names().is_empty())?;
        Bound::new(Arc::new(formula), Vec::new()).constant()
    };
    match (digits.parse::<i64>(), digits.parse::<f64>().ok().or_else(constant)) {
        // A seed has more digits than a float holds.
        (Ok(whole), _) => whole.to_string(),
        (_, Some(number)) => (number + 0.0).to_string(),
        _ => value.replace([' ', '"'], ""),
    }
}

/// Two of the `items` of `text` that are probably one number with a comma in it. `1,100` alone is two.
fn split_number<'a>(text: &'a str, items: &[&str]) -> Option<&'a str> {
    let start_of = |item: &str| item.as_ptr().addr() - text.as_ptr().addr();
    let has_spaces = items[1..].iter().any(|item| text[..start_of(item)].ends_with(' '));
    let number = |item: &str| item.parse::<f64>().ok();
    (1..items.len()).find_map(|place| {
        let comma = Some(start_of(items[place]) - 1).filter(|&comma| text.as_bytes()[comma] == b',')?;
        let digits = &text[digits_around(text, comma)?];
        let (high, low) = digits.split_once(',')?;
        // As in 500,800,1,200, which rises only if the last two are one.
        let rises_only_as_one = || {
            let before = number(items[place.checked_sub(2)?])?;
            Some(before > number(high)? && before < number(&digits.replace(',', ""))?)
        };
        let could_be_thousands = low.len() == 3 && high.len() <= 3 && !high.starts_with('0');
        let is_in_range = items[place - 1..=place].iter().any(|item| item.contains(".."));
        let is_one = low.len() > 1 && low.starts_with('0')
            || could_be_thousands && is_in_range
            || has_spaces && (could_be_thousands || high == "0")
            || could_be_thousands && high.len() == 1 && rises_only_as_one() == Some(true);
        is_one.then_some(digits)
    })
}

fn even_steps(Span { low, high, .. }: Span) -> Vec<f64> {
    // Dividing by 16 loses nothing, and keeps the sum finite for the largest numbers.
    let weighed = |step: u32| {
        (low / 16.0 * f64::from(STEPS - step) + high / 16.0 * f64::from(step)) / f64::from(STEPS) * 16.0
    };
    let is_dust = |value: f64| value.abs() < (high - low) * 1e-12;
    let inner = (1..STEPS).map(weighed).map(|value| if is_dust(value) { 0.0 } else { tidy(value) });
    [low].into_iter().chain(inner).chain([high]).collect()
}

/// Splits a list at the commas outside brackets and quotes.
fn items(text: &str) -> std::result::Result<Vec<&str>, &'static str> {
    let (mut depth, mut in_quotes) = (0, false);
    let is_divider = |character: char| {
        match character {
            '"' => in_quotes = !in_quotes,
            '(' | '[' if !in_quotes => depth += 1,
            ')' | ']' if !in_quotes => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && !in_quotes
    };
    let items: Vec<&str> = text.split(is_divider).map(str::trim).collect();
    if depth != 0 || in_quotes {
        return Err("its brackets or quotes do not pair up");
    }
    if items.contains(&"") { Err("a value is missing; write an empty list as []") } else { Ok(items) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_splits_only_at_commas_outside_brackets() {
        assert_eq!(items("min(1, x), [a,b] ,\"c,(\",2").unwrap(), ["min(1, x)", "[a,b]", "\"c,(\"", "2"]);
        for wrong in ["", "a,,b", "a,", "min(1,2", "a),b", "\"a"] {
            assert!(items(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_comma_inside_a_number_is_told_from_one_between_two() {
        let found = |text| split_number(text, &items(text).unwrap());
        for (text, digits) in
            [("0..2,500", "2,500"), ("0..1,000:100", "1,000"), ("1,500..3000", "1,500"), ("0,5, 1,5", "0,5")]
        {
            assert_eq!(found(text), Some(digits));
        }
        for text in ["1,100", "50,100,200", "0,100..200", "0..2, 500", "0.5,100", "300,200,100", "min(1,000)"]
        {
            assert_eq!(found(text), None, "{text}");
        }
    }

    #[test]
    fn a_range_without_a_step_has_eleven_clean_values() {
        let values = even_steps(Span { low: -0.3, high: 0.7, whole: false });
        assert_eq!(values, [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    }
}
