//! Works out one formula, for given inputs or over ranges of them.

use crate::{
    error::{Error, Result},
    formula::{Binding, Bound},
    scenario::{OpenFormula, Scope, one_of, steps},
    wording::quoted,
};

const MAX_ROWS: usize = 100_000;

pub struct Evaluation {
    pub formula: Bound,
    pub given: Vec<Given>,
    /// The formula's inputs, for every combination of the given values.
    pub rows: Vec<Vec<f64>>,
}

/// The values given for one input.
pub struct Given {
    pub name: String,
    /// Its place among the formula's inputs.
    pub position: usize,
    pub values: Vec<f64>,
    pub is_range: bool,
}

/// `key` may be a bare formula. Each of `inputs` is `NAME=VALUE`, or a range.
pub fn prepare(scope: &Scope, key: &str, inputs: &[String]) -> Result<Evaluation> {
    let named: Vec<&str> = inputs.iter().filter_map(|input| Some(input.split_once('=')?.0.trim())).collect();
    let OpenFormula { bound: formula, inputs: names } = scope.open_formula(key, &named)?;
    let given = given(key, inputs, &formula, &names)?;
    Ok(Evaluation { rows: combinations(&given, names.len())?, formula, given })
}

fn given(key: &str, inputs: &[String], formula: &Bound, names: &[String]) -> Result<Vec<Given>> {
    let mut given: Vec<Given> = Vec::new();
    for input in inputs {
        let refuse = |cause: String| Error::Input(format!("{}: {cause}", quoted(input)));
        let (name, text) =
            input.split_once('=').ok_or_else(|| refuse("write an input as NAME=VALUE".into()))?;
        let position = names.iter().position(|known| known == name.trim());
        let position = position.ok_or_else(|| refuse(not_an_input(key, name.trim(), formula, names)))?;
        if given.iter().any(|earlier| earlier.position == position) {
            return Err(refuse(format!("`{name}` is given twice")));
        }
        let values = steps(text, MAX_ROWS).map_err(refuse)?;
        given.push(Given { name: names[position].clone(), position, values, is_range: text.contains("..") });
    }
    let needed = formula.names().filter(|(_, binding)| matches!(binding, Binding::Input(_)));
    let missing = needed.filter(|(name, _)| given.iter().all(|input| input.name != *name));
    let missing: Vec<_> = missing.map(|(name, _)| format!("{name}=VALUE")).collect();
    if !missing.is_empty() {
        return Err(Error::Input(format!(
            "`{}` needs {}: it is `{}`",
            key,
            missing.join(" "),
            formula.text()
        )));
    }
    Ok(given)
}

fn not_an_input(key: &str, name: &str, formula: &Bound, names: &[String]) -> String {
    if formula.names().any(|(used, _)| used == name) {
        format!("`{name}` is a key or a param, not an input of `{}`; change it with --set", key)
    } else if names.is_empty() {
        format!("`{}` has no inputs", key)
    } else {
        format!("`{}` has no input {}{}", key, quoted(name), one_of(name, names))
    }
}

/// Every combination of the given values, with the last input changing fastest.
fn combinations(given: &[Given], input_count: usize) -> Result<Vec<Vec<f64>>> {
    let mut rows = vec![vec![0.0; input_count]];
    for input in given {
        if rows.len() * input.values.len() > MAX_ROWS {
            return Err(Error::Input(format!("those ranges make more than the limit of {MAX_ROWS} rows")));
        }
        let with =
            |row: &[f64], value: f64| [&row[..input.position], &[value], &row[input.position + 1..]].concat();
        rows = rows.iter().flat_map(|row| input.values.iter().map(|&value| with(row, value))).collect();
    }
    Ok(rows)
}
