//! `candlesim eval`: what one formula gives.

use super::{keys::KeyFlags, print, rules::Format, simulate::CsvFlags, warn};
use crate::{
    error::{Error, Result},
    formula::{Binding, Bound},
    output::csv::{Dialect, Rows},
    scenario::{one_of, quoted, steps, tidy},
    wording::number_text,
};

const MAX_ROWS: usize = 100_000;

/// Work out one formula, for given inputs or over a range of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A formula or number key, as `rules` lists it
    key: String,
    /// An input: a number, or LOW..HIGH or LOW..HIGH:STEP for a table
    #[arg(value_name = "NAME=VALUE")]
    inputs: Vec<String>,
    /// A file, or the name of a built-in scenario
    #[arg(long, default_value = "baseline")]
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

const EXAMPLES: &str = "\
Examples:
  candlesim eval honor.gift value=508                  One result
  candlesim eval honor.return_leader level=-5..5       A table
  candlesim eval honor.drift --faction council         As one faction sees it
  candlesim eval espionage.incident.success espi=7 rival_espi=9 --explain

The result is the formula's own: a chance is not yet cut to 0..100.";

/// The values given for one input.
struct Given<'a> {
    name: &'a str,
    /// Its place among the formula's inputs.
    position: usize,
    values: Vec<f64>,
    is_range: bool,
}

pub fn run(args: Args) -> Result<()> {
    let scenario = args.keys.load(&args.scenario, &[])?;
    let scope = args.faction.as_deref().map_or_else(|| scenario.root(), |name| scenario.faction(name));
    let (formula, names) = scope.child(&args.key).bound()?;
    let given = args.given(&formula, names)?;
    let rows = combinations(&given, names.len())?;
    if given.iter().any(|input| input.is_range) || matches!(args.format, Format::Csv) {
        return print(&args.table(&formula, &given, &rows));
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
    fn given<'a>(&self, formula: &Bound, names: &'a [String]) -> Result<Vec<Given<'a>>> {
        let mut given: Vec<Given> = Vec::new();
        for input in &self.inputs {
            let refuse = |cause: String| Error::Input(format!("{}: {cause}", quoted(input)));
            let (name, text) =
                input.split_once('=').ok_or_else(|| refuse("write an input as NAME=VALUE".into()))?;
            let position = names.iter().position(|known| known == name.trim());
            let position = position.ok_or_else(|| refuse(self.not_an_input(name.trim(), formula, names)))?;
            if given.iter().any(|earlier| earlier.position == position) {
                return Err(refuse(format!("`{name}` is given twice")));
            }
            let values = steps(text, MAX_ROWS).map_err(refuse)?;
            given.push(Given { name: &names[position], position, values, is_range: text.contains("..") });
        }
        let needed = formula.names().filter(|(_, binding)| matches!(binding, Binding::Input(_)));
        let missing = needed.filter(|(name, _)| given.iter().all(|input| input.name != *name));
        let missing: Vec<_> = missing.map(|(name, _)| format!("{name}=VALUE")).collect();
        if !missing.is_empty() {
            return Err(Error::Input(format!(
                "`{}` needs {}: it is `{}`",
                self.key,
                missing.join(" "),
                formula.text()
            )));
        }
        Ok(given)
    }

    fn not_an_input(&self, name: &str, formula: &Bound, names: &[String]) -> String {
        if formula.names().any(|(used, _)| used == name) {
            format!("`{name}` is a key or a param, not an input of `{}`; change it with --set", self.key)
        } else if names.is_empty() {
            format!("`{}` has no inputs", self.key)
        } else {
            format!("`{}` has no input {}{}", self.key, quoted(name), one_of(name, names))
        }
    }

    /// All but the last line, which is the bare result.
    fn explanation(&self, formula: &Bound, inputs: &[f64]) -> String {
        let mut text = format!("{} = {}\n", self.key, formula.text());
        for (name, binding) in formula.names() {
            text += &match binding {
                Binding::Input(input) => format!("  {name} = {}\n", number_text(inputs[input])),
                Binding::Constant(value) => format!("  {name} = {} (from the scenario)\n", shown(value)),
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
        let mut lines =
            vec![ranges().map(|input| input.name.into()).chain(headings).chain([self.key.clone()]).collect()];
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
