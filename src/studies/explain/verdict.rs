//! What an explanation comes to.

use super::tables::{Part, PartRow, Rows};
use crate::{
    model::page::{Conclusion, Tone},
    stats::{FEWEST_GAMES, Interval},
    studies::doubt,
    table::{Cell, Unit},
    wording::{clipped, counted},
};

/// `None` if the rows lack the gap. `unit` is the metric's.
pub fn conclusion(rows: &Rows, unit: Unit, is_exact: bool) -> Option<Conclusion> {
    let gap @ PartRow { metric, faction, n, .. } = rows.all(Part::Gap).next()?;
    if *n < FEWEST_GAMES && !is_exact {
        return Some(doubt::too_few("a cause from luck", *n));
    }
    let change = |interval: Interval| {
        let points = if unit == Unit::Plain { "" } else { " points" };
        let size = unit.of_change().signed(interval.mean) + points;
        if is_exact { size } else { format!("{size} ({})", unit.of_change().signed_bounds(interval)) }
    };
    let [without, with] = [Part::Without, Part::With].map(|end| unit.show(rows.value(end, "").mean));
    let ends = match faction.as_str() {
        "" => format!("{metric} is {without} under A and {with} under B"),
        _ => format!("{metric} is {with}, and {without} with the factions made alike"),
    };
    let mut conclusion = match rows.all(Part::Effect).find(|row| row.significant) {
        Some(PartRow { cause, value, .. }) => {
            let way = if value.mean < 0.0 { "lowers" } else { "raises" };
            let headline = format!(
                "The strongest cause is {cause}, which {way} {metric} by {}.",
                unit.distance(value.mean)
            );
            Conclusion::new(Tone::Fact, headline)
        }
        None if is_exact => Conclusion::new(Tone::Fact, format!("No cause moves {metric}.")),
        None => {
            Conclusion::new(Tone::Unsure, format!("No cause moves {metric} beyond luck.")).because(format!(
                "These games could have missed an effect of up to {}.",
                unit.distance(furthest(rows, Part::Effect))
            ))
        }
    };
    conclusion = conclusion.because(format!("{ends}: a gap of {}.", change(gap.value)));
    if rows.causes.len() < 2 {
        return Some(conclusion);
    }
    conclusion = conclusion.because(format!(
        "Of that, {} is interaction: what the causes do not do alone. Their effects share it.",
        change(rows.value(Part::Interaction, ""))
    ));
    let pairs = rows.all(Part::Pair).filter(|row| row.significant);
    Some(match pairs.max_by(|a, b| a.value.mean.abs().total_cmp(&b.value.mean.abs())) {
        Some(PartRow { cause, other, value, .. }) => {
            conclusion.because(format!("{cause} and {other} interact most, by {}.", change(*value)))
        }
        None if is_exact || furthest(rows, Part::Pair).is_nan() => conclusion,
        None => conclusion.because(format!(
            "No pair of causes was seen to interact; one could, by up to {}.",
            unit.distance(furthest(rows, Part::Pair))
        )),
    })
}

/// The furthest from 0 that the intervals of a part reach.
fn furthest(rows: &Rows, part: Part) -> f64 {
    rows.all(part).flat_map(|row| [row.value.low.abs(), row.value.high.abs()]).fold(f64::NAN, f64::max)
}

/// What a cause swaps, in a few words.
pub fn swapped(rows: &Rows, cause: &str) -> String {
    let value =
        |cell: &Cell| if *cell == Cell::Empty { "none".into() } else { clipped(&cell.to_string(), 16) };
    match rows.keys_of(cause).collect::<Vec<_>>()[..] {
        [key] => format!("{} to {}", value(&key.without), value(&key.with)),
        ref keys => counted(keys.len(), "key"),
    }
}
