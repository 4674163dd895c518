//! `[[expect]]`: the range in which a designer wants a metric to lie.

use std::sync::Arc;

use toml_edit::{Item, TableLike};

use super::{
    assignment::{Raw, leaves},
    place::{Place, Source},
    suggest::{nearest, one_of},
    value::toml_text,
};
use crate::{
    error::{Error, Result},
    wording::{number_text, quoted},
};

const MAX_COUNT: usize = 1000;

#[derive(Clone, Debug)]
pub struct Expectation {
    /// A metric's name, in which `*` stands for any text.
    pub metric: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    place: Place,
}

impl Expectation {
    /// An open end is infinite.
    pub fn range(&self) -> (f64, f64) {
        (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY))
    }

    pub fn matches(&self, metric: &str) -> bool {
        matches_pattern(&self.metric, metric)
    }

    pub(super) fn read_all(source: &Arc<Source>, item: &Item, place: &Place) -> Result<Vec<Self>> {
        let misshapen = || place.error("write each expectation under its own [[expect]], in double brackets");
        let read = |table: &dyn TableLike, span| Self::read(source, table, Place::new(source, span));
        let all: Result<Vec<Self>> = match item.as_array_of_tables() {
            Some(tables) => tables.iter().map(|table| read(table, table.span())).collect(),
            None => {
                let items = item.as_array().ok_or_else(misshapen)?.iter();
                items.map(|item| read(item.as_inline_table().ok_or_else(misshapen)?, item.span())).collect()
            }
        };
        all.and_then(|all| Self::check_count(&all).map(|()| all))
    }

    pub(super) fn check_count(all: &[Self]) -> Result<()> {
        match all.get(MAX_COUNT) {
            Some(extra) => {
                Err(extra.place.error(format!("a scenario may have at most {MAX_COUNT} expectations")))
            }
            None => Ok(()),
        }
    }

    fn read(source: &Arc<Source>, table: &dyn TableLike, heading: Place) -> Result<Self> {
        let mut expectation = Self { metric: String::new(), min: None, max: None, place: heading.clone() };
        for field in leaves(source, table, |_| true) {
            let raw = Raw::of(field.item);
            let mismatch = |wanted| {
                field.place.error(format!("`expect.{}` takes {wanted}, not {}", field.name, raw.describe()))
            };
            let bound = || {
                raw.as_number().filter(|bound| bound.is_finite()).ok_or_else(|| mismatch("a finite number"))
            };
            match (field.name.as_str(), &raw) {
                ("metric", Raw::Text(metric)) if !metric.contains(char::is_control) => {
                    (expectation.metric, expectation.place) = (metric.clone(), field.place.clone());
                }
                ("metric", _) => return Err(mismatch("a metric's name")),
                ("min", _) => expectation.min = Some(bound()?),
                ("max", _) => expectation.max = Some(bound()?),
                (name, _) => {
                    let choices = one_of(name, &["metric", "min", "max"]);
                    return Err(field
                        .name_place
                        .error(format!("unknown key {} under [[expect]]{choices}", quoted(name))));
                }
            }
        }
        match (expectation.min, expectation.max) {
            _ if expectation.metric.is_empty() => Err(heading.error("[[expect]] needs a `metric`")),
            (None, None) => Err(heading.error("[[expect]] needs a `min`, a `max` or both")),
            (Some(min), Some(max)) if min > max => {
                Err(heading.error(format!("[[expect]] has `min` {min} above `max` {max}")))
            }
            _ => Ok(expectation),
        }
    }

    pub fn check_against(&self, metrics: &[&str]) -> Result<()> {
        if metrics.iter().any(|metric| self.matches(metric)) {
            return Ok(());
        }
        Err(self.place.error(no_metric_matches(&self.metric, metrics)))
    }

    /// Whether it is from the copy that a command saved with its results.
    pub fn is_saved(&self) -> bool {
        self.place.is_saved()
    }

    /// An error that points at it.
    pub fn refusal(&self, cause: String) -> Error {
        self.place.error(cause)
    }

    pub(super) fn to_toml(&self) -> String {
        let bound = |name, bound: Option<f64>| {
            bound.map(|x| format!("{name} = {}\n", number_text(x))).unwrap_or_default()
        };
        format!(
            "[[expect]]\nmetric = {}\n{}{}",
            toml_text(&self.metric),
            bound("min", self.min),
            bound("max", self.max)
        )
    }
}

/// The message for a pattern that matches none of `metrics`.
pub fn no_metric_matches(pattern: &str, metrics: &[&str]) -> String {
    let families = metrics.iter().filter_map(|name| name.split_once('.'));
    let families: Vec<String> = families.map(|(family, _)| format!("{family}.*")).collect();
    let advice = match nearest(pattern, families.iter().map(String::as_str).chain(metrics.iter().copied())) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => "a run's summary.csv lists the metrics".into(),
    };
    format!("no metric matches {}; {advice}", quoted(pattern))
}

/// Whether `name` is `pattern` with some text, or none, in place of each `*`.
pub fn matches_pattern(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    between
        .and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}
