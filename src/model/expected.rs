//! What expectations allow of each metric, and the refusal of those that could never fail or never pass.

use std::collections::BTreeMap;

use super::Model;
use crate::{
    error::Result,
    scenario::{Expectation, Scenario, matches_pattern},
    stats::{Metric, MetricKind, family},
    table::groups,
    wording::{number_text, quoted},
};

/// Sums of decimal fractions are not exact.
const ROUNDING: f64 = 1e-9;

type Range = (f64, f64);

/// The range in which one metric meets every wish that matches it. An open end is infinite.
pub struct Allowed {
    pub metric: usize,
    pub range: Range,
    /// The last wish that matches it.
    pub wish: usize,
}

/// A wish that cannot have been meant.
#[derive(Debug)]
pub struct Slip {
    pub wish: usize,
    pub cause: String,
}

/// What a range bounds.
#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Level,
    /// The metric with a change less without it.
    Difference,
}

/// As [`allowed_ranges`], for a scenario's `[[expect]]`. Those that bound a difference are checked, but give no range.
pub fn expected_ranges(scenario: &Scenario, model: &dyn Model) -> Result<Vec<Allowed>> {
    for (_, alike) in groups(scenario.expected_differences(), |each| each.with.clone()) {
        scenario.changed_by(alike[0])?;
        let wishes: Vec<_> = alike.iter().map(|wish| (&*wish.metric, wish.range())).collect();
        common_ranges(&wishes, model.metrics(), Quantity::Difference)
            .map_err(|Slip { wish, cause }| alike[wish].refusal(cause))?;
    }
    let expectations = scenario.expectations();
    let wishes: Vec<_> = expectations.iter().map(|wish| (&*wish.metric, wish.range())).collect();
    allowed_ranges(&wishes, model).map_err(|Slip { wish, cause }| expectations[wish].refusal(cause))
}

/// For a command that gives no verdict. It plays a saved scenario as it is, since that is a record of earlier games.
pub fn refuse_futile_expectations(scenario: &Scenario, model: &dyn Model) -> Result<()> {
    if scenario.all_expectations().iter().all(Expectation::is_saved) {
        return Ok(());
    }
    expected_ranges(scenario, model).map(drop)
}

/// One for each metric that the pattern of a wish matches, in the model's order.
pub fn allowed_ranges(
    wishes: &[(&str, Range)],
    model: &dyn Model,
) -> std::result::Result<Vec<Allowed>, Slip> {
    let all = common_ranges(wishes, model.metrics(), Quantity::Level)?;
    model.partitions().iter().try_for_each(|name| refuse_impossible_sum(name, model.metrics(), &all))?;
    Ok(all.into_values().collect())
}

fn common_ranges(
    wishes: &[(&str, Range)],
    metrics: &[Metric],
    quantity: Quantity,
) -> std::result::Result<BTreeMap<usize, Allowed>, Slip> {
    let mut all = BTreeMap::new();
    for (wish, &(pattern, range)) in wishes.iter().enumerate() {
        let matched =
            || metrics.iter().enumerate().filter(|(_, metric)| matches_pattern(pattern, &metric.name));
        let slip = |cause| Slip { wish, cause };
        refuse_idle(pattern, range, quantity, matched().map(|(_, metric)| metric)).map_err(slip)?;
        for (place, metric) in matched() {
            let allowed = all.entry(place).or_insert(Allowed { metric: place, range, wish });
            let common = (allowed.range.0.max(range.0), allowed.range.1.min(range.1));
            refuse_impossible(metric, common, quantity).map_err(slip)?;
            (allowed.range, allowed.wish) = (common, wish);
        }
    }
    Ok(all)
}

fn possible(metric: &Metric, quantity: Quantity) -> Range {
    let (least, most) = match metric.kind {
        MetricKind::Rate | MetricKind::Share => (0.0, 1.0),
        MetricKind::Mean if metric.is_signed() => (f64::NEG_INFINITY, f64::INFINITY),
        MetricKind::Mean => (0.0, f64::INFINITY),
    };
    if quantity == Quantity::Level { (least, most) } else { (least - most, most - least) }
}

/// A range that holds back none of its metrics, or has an end that holds back no rate.
fn refuse_idle<'a>(
    pattern: &str,
    (min, max): Range,
    quantity: Quantity,
    mut matched: impl Iterator<Item = &'a Metric> + Clone,
) -> std::result::Result<(), String> {
    if matched.clone().next().is_none() {
        return Ok(());
    }
    let least = if quantity == Quantity::Level { 0.0 } else { -1.0 };
    let beyond = [min, max].into_iter().find(|end| end.is_finite() && !(least..=1.0).contains(end));
    if let Some(end) = beyond.filter(|_| matched.clone().all(|metric| metric.kind != MetricKind::Mean)) {
        let advice = match (100.0 * least..=100.0).contains(&end) {
            true => format!("for {}%, write {}", number_text(end), number_text(to_fraction(end))),
            false => format!("it is never {}", number_text(end)),
        };
        return Err(format!("{} is a rate, and a rate is a fraction of 1: {advice}", quoted(pattern)));
    }
    if matched.all(|metric| min <= possible(metric, quantity).0 && possible(metric, quantity).1 <= max) {
        return Err(format!(
            "{} could never fail this: the range allows every value that it can take",
            quoted(pattern)
        ));
    }
    Ok(())
}

fn to_fraction(percent: f64) -> f64 {
    (percent * 1e7).round() / 1e9
}

fn refuse_impossible(
    metric: &Metric,
    (min, max): Range,
    quantity: Quantity,
) -> std::result::Result<(), String> {
    let (least, most) = possible(metric, quantity);
    // An interval from games has some width, unless the rules hold a mean at a limit.
    let needs_room = !metric.is_exact()
        && (metric.kind != MetricKind::Mean || max == 0.0 || quantity == Quantity::Difference);
    let cause = match (min.max(least), max.min(most)) {
        _ if min > max => "its expectations do not overlap".into(),
        (low, high) if low > high && metric.kind == MetricKind::Mean => "it is never below 0".into(),
        (low, high) if low > high => "a rate is a fraction of 1".into(),
        (low, high) if low == high && needs_room => {
            format!("no number of games can show that it is exactly {}; allow it a margin", number_text(low))
        }
        _ => return Ok(()),
    };
    let subject = if quantity == Quantity::Level { "" } else { "the change in " };
    Err(format!("{subject}`{}` can never be as expected: {cause}", metric.name))
}

fn refuse_impossible_sum(
    partition: &str,
    metrics: &[Metric],
    all: &BTreeMap<usize, Allowed>,
) -> std::result::Result<(), Slip> {
    let members = (0..metrics.len()).filter(|&place| family(&metrics[place].name) == partition);
    let Some(wish) = members.clone().filter_map(|place| all.get(&place)).map(|allowed| allowed.wish).max()
    else {
        return Ok(());
    };
    let ranges = members.map(|place| all.get(&place).map_or((0.0, 1.0), |allowed| allowed.range));
    let (least, most) =
        ranges.fold((0.0, 0.0), |(least, most), (min, max)| (least + min.max(0.0), most + max.min(1.0)));
    let (way, total) = match () {
        () if least > 1.0 - ROUNDING => ("least", least),
        () if most < 1.0 + ROUNDING => ("most", most),
        () => return Ok(()),
    };
    let total = number_text((total / ROUNDING).round() / 1e9);
    let cause = format!(
        "`{partition}.*` can never be as expected: its members add up to 1, and their ranges add up to at {way} {total}, which leaves no room"
    );
    Err(Slip { wish, cause })
}
