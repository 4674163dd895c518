//! `[[expect]]`: the range in which a designer wants a metric to lie, or the difference that a change makes to it.

use std::{collections::HashSet, sync::Arc};

use toml_edit::{Item, TableLike};

use super::{
    NOT_RULES, Scenario,
    assignment::{Assignment, Leaf, Raw, leaves, refuse_undone},
    place::{Place, Source},
    suggest::{nearest, one_of},
    value::toml_text,
};
use crate::{
    error::{Error, Result},
    sort::Sort,
    wording::{agree, listed, number_text, quoted},
};

const MAX_COUNT: usize = 1000;
const MAX_NAME: usize = 100;
/// Of the distinct changes in a scenario, since each is compiled and played, and of the keys in one.
const MAX_CHANGES: usize = 100;

#[derive(Clone, Debug)]
pub struct Expectation {
    pub name: Option<String>,
    /// A metric's name, in which `*` stands for any text.
    pub metric: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// Each `KEY=VALUE` of a change. If there are any, the range bounds the metric with them less without.
    pub with: Vec<String>,
    place: Place,
    with_place: Place,
}

impl Scenario {
    /// Those that bound a metric under these very rules.
    pub fn expectations(&self) -> &[Expectation] {
        &self.expectations[..self.expectations.partition_point(|each| each.with.is_empty())]
    }

    /// Those that bound the difference that a change makes.
    pub fn expected_differences(&self) -> &[Expectation] {
        &self.expectations[self.expectations().len()..]
    }

    pub fn all_expectations(&self) -> &[Expectation] {
        &self.expectations
    }

    /// These rules with the change of `expectation`. They keep the expectations of that change alone.
    pub fn changed_by(&self, expectation: &Expectation) -> Result<Self> {
        let mut draft = self.draft();
        draft.expectations.retain(|each| each.with == expectation.with);
        let changed = draft.with_flags("with", &expectation.with).and_then(|draft| draft.finish());
        changed.map_err(|error| expectation.blame_change(error))
    }

    /// For a command that judges only [`Scenario::expectations`]: a sentence on the rest, if there are any.
    pub fn unjudged_differences(&self) -> Option<String> {
        let labels: Vec<_> =
            self.expected_differences().iter().map(|each| format!("\"{}\"", each.label())).collect();
        (!labels.is_empty()).then(|| {
            let verb = agree(labels.len(), "bounds", "bound");
            format!(
                "Only candlesim check judges {}, which {verb} the difference that a change makes.",
                listed(&labels, 3)
            )
        })
    }
}

impl Expectation {
    /// An open end is infinite.
    pub fn range(&self) -> (f64, f64) {
        (self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY))
    }

    pub fn matches(&self, metric: &str) -> bool {
        matches_pattern(&self.metric, metric)
    }

    /// The change, as it was written.
    pub fn change(&self) -> String {
        self.with.join(" and ")
    }

    /// Its name, or else what it asks.
    pub fn label(&self) -> String {
        let range = match [self.min, self.max].map(|end| end.map(number_text)) {
            [Some(min), Some(max)] => format!("from {min} to {max}"),
            [Some(min), None] => format!("at least {min}"),
            [None, max] => format!("at most {}", max.unwrap_or_default()),
        };
        self.name.clone().unwrap_or_else(|| match self.with.is_empty() {
            true => format!("{} {range}", self.metric),
            false => format!("change in {} with {} {range}", self.metric, self.change()),
        })
    }

    /// `sentence`, after the name if there is one.
    pub fn introduce(&self, sentence: String) -> String {
        self.name.as_ref().map(|name| format!("\"{name}\": ")).unwrap_or_default() + &sentence
    }

    /// Adds a file's `own` to those that it inherits, and keeps differences last. One with a name gives way to
    /// that name, and one without to any of its metric and change.
    pub(super) fn inherit(all: &mut Vec<Self>, own: Vec<Self>) {
        let replaces = |new: &Self, old: &Self| match old.name {
            Some(_) => new.name == old.name,
            None => (&new.metric, &new.with) == (&old.metric, &old.with),
        };
        all.retain(|old| !own.is_empty() && !own.iter().any(|new| replaces(new, old)));
        all.extend(own);
        all.order_by_key(|each| !each.with.is_empty());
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
        let all = all?;
        Self::check_count(&all)?;
        for (count, later) in all.iter().enumerate() {
            let namesake = all[..count].iter().find(|earlier| earlier.name == later.name);
            if let Some((name, first)) = later.name.as_ref().zip(namesake) {
                let (name, first) = (quoted(name), first.place.brief());
                return Err(
                    later.refusal(format!("this expectation and the one at {first} are both called {name}"))
                );
            }
        }
        Ok(all)
    }

    pub(super) fn check_count(all: &[Self]) -> Result<()> {
        if let Some(extra) = all.get(MAX_COUNT) {
            return Err(extra.place.error(format!("a scenario may have at most {MAX_COUNT} expectations")));
        }
        let mut changes = HashSet::new();
        match all.iter().filter(|each| !each.with.is_empty() && changes.insert(&each.with)).nth(MAX_CHANGES) {
            Some(extra) => Err(extra
                .with_place
                .error(format!("a scenario may bound at most {MAX_CHANGES} different changes"))),
            None => Ok(()),
        }
    }

    fn read(source: &Arc<Source>, table: &dyn TableLike, heading: Place) -> Result<Self> {
        let (name, metric, min, max, with) = Default::default();
        let mut expectation =
            Self { name, metric, min, max, with, place: heading.clone(), with_place: heading.clone() };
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
                ("name", Raw::Text(name)) if is_fit_name(name) => expectation.name = Some(name.trim().into()),
                ("name", _) => return Err(mismatch("one line of text, of 1 to 100 characters")),
                ("with", _) => {
                    (expectation.with, expectation.with_place) = (read_change(&field)?, field.place.clone())
                }
                ("min", _) => expectation.min = Some(bound()?),
                ("max", _) => expectation.max = Some(bound()?),
                (name, _) => {
                    let choices = one_of(name, &["name", "metric", "with", "min", "max"]);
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

    /// Points an `error` in the changed rules at the change.
    pub fn blame_change(&self, error: Error) -> Error {
        let Error::Input(message) = error else { return error };
        let cause = message.lines().next().unwrap_or_default();
        self.with_place.error(format!("with {}: {cause}", quoted(&self.change())))
    }

    pub(super) fn to_toml(&self) -> String {
        let bound = |name, bound: Option<f64>| {
            bound.map(|x| format!("{name} = {}\n", number_text(x))).unwrap_or_default()
        };
        let sets: Vec<String> = self.with.iter().map(|set| toml_text(set)).collect();
        format!(
            "[[expect]]\n{}metric = {}\n{}{}{}",
            self.name.as_ref().map(|name| format!("name = {}\n", toml_text(name))).unwrap_or_default(),
            toml_text(&self.metric),
            if sets.is_empty() { String::new() } else { format!("with = [{}]\n", sets.join(", ")) },
            bound("min", self.min),
            bound("max", self.max)
        )
    }
}

fn is_fit_name(name: &str) -> bool {
    (1..=MAX_NAME).contains(&name.trim().chars().count()) && !name.contains(char::is_control)
}

/// The items of `with`, which may also be one text.
fn read_change(field: &Leaf) -> Result<Vec<String>> {
    let misshapen = || {
        field.place.error(format!(
            "`expect.with` takes a list of 1 to {MAX_CHANGES} texts, each \"KEY=VALUE\" as for --set"
        ))
    };
    let items = match Raw::of(field.item) {
        Raw::List(items) if (1..=MAX_CHANGES).contains(&items.len()) => items,
        other => vec![other],
    };
    let read = |item: Raw| {
        let Raw::Text(set) = item else { return Err(misshapen()) };
        let key = Assignment::from_flag("with", &set, 0).map_err(|_| misshapen())?.name;
        if NOT_RULES.contains(&key.as_str()) {
            return Err(field
                .place
                .error(format!("`expect.with` cannot set `{key}`: both sides play the same games")));
        }
        Ok(set)
    };
    let sets: Vec<String> = items.into_iter().map(read).collect::<Result<_>>()?;
    refuse_undone(&sets).map_err(|error| field.place.error(error))?;
    Ok(sets)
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
