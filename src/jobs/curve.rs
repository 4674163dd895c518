//! A formula drawn against one of its inputs, beside another version of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::eval;
use crate::{
    error::{Error, Result},
    formula::Binding,
    model::{
        Model,
        page::chart::{BLUE, Chart, GREY, Lines, Point, Series},
    },
    scenario::{Scope, tidy},
    wording::number_text,
};

const STEPS: f64 = 100.0;

/// An input, with a value or a range as `eval` takes them.
#[derive(Serialize)]
pub struct Input {
    pub name: String,
    pub values: String,
}

/// Draws `key` in `now`, and in `default` if that has it. The input that `chosen` gives a range is the axis or, failing
/// that, the first one. The chart is empty for a formula with no inputs.
pub fn draw(
    model: &dyn Model,
    key: &str,
    [now, default]: [&Scope; 2],
    chosen: &BTreeMap<String, String>,
) -> Result<(Vec<Input>, Chart)> {
    let mut versions = vec![("this formula", BLUE, now, needed(now, key)?)];
    if let Ok(names) = needed(default, key) {
        versions.insert(0, ("default", GREY, default, names));
    }
    let mut names: Vec<&String> = Vec::new();
    for name in versions.iter().flat_map(|(.., names)| names) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let inputs = with_values(model, &names, chosen);
    let mut ranges = inputs.iter().filter(|input| input.values.contains(".."));
    let Some(axis) = ranges.next() else { return Ok((inputs, Chart::Lines(Lines::default()))) };
    if ranges.next().is_some() {
        return Err(Error::Input("give a range to one input, and a number to each of the others".into()));
    }

    let mut lines = Lines { x: axis.name.clone(), ..Lines::default() };
    let spelt = |input: &Input| format!("{}={}", input.name, finely(&input.values));
    let xs = crate::scenario::steps(&finely(&axis.values), 2000).map_err(Error::Input)?;
    for (label, colour, scope, own) in &versions {
        let given: Vec<String> = inputs.iter().filter(|input| own.contains(&input.name)).map(spelt).collect();
        let eval::Evaluation { formula, rows, .. } = eval::prepare(scope, key, &given)?;
        // A version that does not read the axis has one row, and is drawn level.
        let points =
            xs.iter().zip(rows.iter().cycle()).map(|(&x, row)| Point::bare(x, tidy(formula.value(row))));
        lines.series.push(Series::new(*label, colour, points));
    }
    Ok((inputs, Chart::Lines(lines)))
}

fn needed(scope: &Scope, key: &str) -> Result<Vec<String>> {
    let formula = scope.open_formula(key, &[])?.bound;
    let inputs = formula.names().filter(|(_, binding)| matches!(binding, Binding::Input(_)));
    Ok(inputs.map(|(name, _)| name.to_owned()).collect())
}

fn with_values(model: &dyn Model, names: &[&String], chosen: &BTreeMap<String, String>) -> Vec<Input> {
    let given = |name: &String| chosen.get(name).map(|text| text.trim()).filter(|text| !text.is_empty());
    let mut has_axis = names.iter().any(|name| given(name).is_some_and(|text| text.contains("..")));
    let input = |&name: &&String| {
        let (low, high) = model.usual_range(name).unwrap_or((0.0, if name == "roll" { 1.0 } else { 10.0 }));
        let values = match given(name) {
            Some(text) => text.to_owned(),
            None if std::mem::replace(&mut has_axis, true) => number_text(((low + high) / 2.0).trunc()),
            None => format!("{}..{}", number_text(low), number_text(high)),
        };
        Input { name: name.clone(), values }
    };
    names.iter().map(input).collect()
}

/// A range with no step gets a small one. Any other text is left for `eval` to judge.
fn finely(values: &str) -> String {
    let ends =
        values.split_once("..").and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
    match ends {
        Some::<(f64, f64)>((low, high)) if low < high => {
            format!("{values}:{}", number_text(tidy((high - low) / STEPS)))
        }
        _ => values.to_owned(),
    }
}
