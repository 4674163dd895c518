//! `candlesim eval`: what one formula gives.

use super::{keys::KeyFlags, print, rules::Format, simulate::CsvFlags, warn};
use crate::{
    error::Result,
    formula::{Binding, Bound},
    jobs::eval::{self, Evaluation, Given},
    models::KINDS,
    output::csv::{Dialect, Rows},
    scenario::tidy,
    table::{Curve, MOST_CURVES, plot},
    wording::number_text,
};

/// Work out one formula, for given inputs or over a range of them
#[derive(clap::Args)]
#[command(after_help = examples!("eval"))]
pub struct Args {
    /// A formula or number key, as `rules` lists it, or a formula in quotes
    #[arg(value_name = "KEY_OR_FORMULA")]
    key: String,
    /// An input, or a name of the game such as game.turn: a number, or LOW..HIGH or LOW..HIGH:STEP for a table and a curve
    #[arg(value_name = "NAME=VALUE")]
    inputs: Vec<String>,
    /// A file, or the name of a built-in scenario
    #[arg(long, default_value = KINDS[0].default_scenario)]
    scenario: String,
    /// Apply this faction's overrides
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    #[command(flatten)]
    keys: KeyFlags,
    /// Show the formula, its constants and each of its terms
    #[arg(long)]
    explain: bool,
    /// How to print a table; csv makes one even of a single result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    csv: CsvFlags,
}

pub fn run(args: Args) -> Result<()> {
    let scenario = args.keys.load(&args.scenario, &[])?;
    let scope = args.faction.as_deref().map_or_else(|| scenario.root(), |name| scenario.faction(name));
    let Evaluation { formula, given, rows } = eval::prepare(&scope, &args.key, &args.inputs)?;
    if given.iter().any(|input| input.is_range) || matches!(args.format, Format::Csv) {
        print(&args.table(&formula, &given, &rows))?;
        if matches!(args.format, Format::Text) {
            warn(&curves(&formula, &given, &rows));
        }
        return Ok(());
    }
    let result = formula.value(&rows[0]);
    if args.explain {
        print(&args.explanation(&formula, &rows[0]))?;
    }
    if !result.is_finite() {
        let inputs =
            if given.is_empty() { String::new() } else { format!(" with {}", args.inputs.join(" ")) };
        return Err(scope.invalid(&args.key, format!("the result is not finite: it is {result}{inputs}")));
    }
    print(&format!("{}\n", shown(result)))
}

impl Args {
    /// All but the last line, which is the bare result.
    fn explanation(&self, formula: &Bound, inputs: &[f64]) -> String {
        let mut text = format!("{} = {}\n", self.key, formula.text());
        for (name, binding) in formula.names() {
            text += &match binding {
                Binding::Input(input) => format!("  {name} = {}\n", number_text(inputs[input])),
                Binding::Constant(value) => format!("  {name} = {} (from the scenario)\n", shown(value)),
                Binding::Word(_) => String::new(),
            };
        }
        let terms: Vec<_> =
            formula.terms(inputs).into_iter().map(|(term, value)| (term, shown(value))).collect();
        let width = terms.iter().map(|(_, value)| value.len()).max().unwrap_or(0);
        text += "terms:\n";
        text.extend(terms.iter().map(|(term, value)| format!("  {value:>width$}  {term}\n")));
        text + "result:\n"
    }

    /// A column for each range, for each term if asked, and for the result.
    fn table(&self, formula: &Bound, given: &[Given], rows: &[Vec<f64>]) -> String {
        let ranges = || given.iter().filter(|input| input.is_range);
        let terms = |inputs: &[f64]| if self.explain { formula.terms(inputs) } else { Vec::new() };
        let headings = terms(&rows[0]).into_iter().map(|(term, _)| format!("({term})"));
        let mut lines = vec![
            ranges().map(|input| input.name.clone()).chain(headings).chain([self.key.clone()]).collect(),
        ];
        let mut undefined = 0;
        for inputs in rows {
            let result = formula.value(inputs);
            undefined += usize::from(!result.is_finite());
            let results = terms(inputs).into_iter().map(|(_, value)| value).chain([result]);
            let results = results.map(|value| if value.is_finite() { shown(value) } else { String::new() });
            lines.push(ranges().map(|input| number_text(inputs[input.position])).chain(results).collect());
        }
        if undefined > 0 {
            warn(&format!(
                "note: the result is not finite, and is left empty, in {undefined} of {} rows",
                rows.len()
            ));
        }
        match self.format {
            Format::Text => aligned(&lines),
            Format::Csv => csv(&lines, self.csv.dialect),
        }
    }
}

/// Against the range with the most values, with a curve for each combination of the others.
fn curves(formula: &Bound, given: &[Given], rows: &[Vec<f64>]) -> String {
    let ranges = || given.iter().filter(|input| input.is_range);
    let Some(across) = ranges().rev().max_by_key(|input| input.values.len()) else { return String::new() };
    let mut curves: Vec<Curve> = Vec::new();
    for inputs in rows {
        let others = ranges().filter(|input| input.position != across.position);
        let label: Vec<String> =
            others.map(|input| format!("{}={}", input.name, shown(inputs[input.position]))).collect();
        let (label, point) = (label.join(" "), (inputs[across.position], formula.value(inputs)));
        match curves.iter().position(|curve| curve.label == label) {
            Some(place) => curves[place].points.push(point),
            None if curves.len() < MOST_CURVES => curves.push(Curve { label, points: vec![point] }),
            None => {}
        }
    }
    plot(&across.name, &curves, shown)
}

fn shown(number: f64) -> String {
    number_text(tidy(number))
}

fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
    let line = |cells: &Vec<String>| {
        let cells: Vec<_> =
            cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    lines.iter().map(line).collect()
}

/// Only the headings are text.
fn csv(lines: &[Vec<String>], dialect: Dialect) -> String {
    let mut rows = Rows::with_header(dialect, &lines[0]);
    for cells in &lines[1..] {
        cells.iter().for_each(|cell| rows.number(cell));
        rows.end_row();
    }
    String::from_utf8_lossy(&rows.into_bytes()).into_owned()
}
