//! Small parts that the models of single trials have in common.

use enum_map::{Enum, enum_len};

use crate::{
    formula::{Formula, inputs},
    scenario::{one_of, quoted},
    stats::{Bins, Estimate, Metric, MetricKind, Observation, Role},
    table::Cell,
};

/// Declares enums whose variants index an `EnumMap` and go by their names in snake case.
macro_rules! listed {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($variants:tt)* })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(enum_map::Enum, strum::IntoStaticStr, strum::Display)]
        #[strum(serialize_all = "snake_case")]
        $vis enum $name { $($variants)* }
    )+};
}
pub(crate) use listed;

/// Every variant, in order.
pub fn all<E: Enum>() -> impl DoubleEndedIterator<Item = E> + Clone {
    (0..enum_len::<E>()).map(E::from_usize)
}

pub fn name(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

/// The variant of `among` that is called `text`, or the cause of a refusal that lists them.
pub fn parse<E: Copy + Into<&'static str>>(
    noun: &str,
    text: &str,
    among: impl Iterator<Item = E> + Clone,
) -> Result<E, String> {
    among.clone().find(|&variant| name(variant) == text).ok_or_else(|| {
        let names: Vec<&str> = among.map(name).collect();
        format!("unknown {noun} {}{}", quoted(text), one_of(text, &names))
    })
}

inputs!(
    /// `roll` is drawn evenly from 0 up to 1.
    pub Roll { roll }
);

/// A fact of a trial: given if its key is a number, drawn if it is a formula over `roll`.
pub type Drawn = Formula<Roll>;

/// A metric, and how to read it from a finished trial.
pub type Gauge<T> = (&'static str, MetricKind, fn(&T) -> Observation);

pub fn outcome_metrics<T>(gauges: &[Gauge<T>]) -> impl Iterator<Item = Metric> {
    gauges.iter().map(|&(name, kind, _)| Metric::new(name, kind, Role::Outcome))
}

/// For a distribution of which only the mean is wanted.
pub const MEAN_ONLY: Bins = Bins::Points { low: 0, high: 0 };

/// The cells `mean`, `ci_low` and `ci_high`.
pub fn interval_cells(estimate: Option<Estimate>) -> [Cell; 3] {
    estimate.map_or([f64::NAN; 3], |estimate| [estimate.mean, estimate.low, estimate.high]).map(Cell::from)
}

pub fn percent(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |estimate| format!("{:.1}%", 100.0 * estimate.mean))
}

/// The mean times `scale`, to one decimal place.
pub fn figure(estimate: Option<Estimate>, scale: f64) -> String {
    estimate.map_or("-".into(), |estimate| format!("{:.1}", scale * estimate.mean))
}

/// The 95% interval times `scale`.
pub fn bounds(estimate: Option<Estimate>, scale: f64) -> String {
    let known = estimate.filter(|estimate| estimate.low.is_finite());
    known
        .map_or("-".into(), |estimate| format!("{:.1} to {:.1}", scale * estimate.low, scale * estimate.high))
}

pub fn texts<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

/// A name in snake case, as prose.
pub fn spoken(variant: impl Into<&'static str>) -> String {
    name(variant).replace('_', " ")
}
