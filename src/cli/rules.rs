//! `candlesim rules`: every key that can be changed, with its value and meaning.

use anstyle::{AnsiColor, Style};

use super::{keys::KeyFlags, out::OutFlags, simulate::CsvFlags};
use crate::{
    error::Result,
    models::KINDS,
    output::csv::{Dialect, Rows},
    scenario::{KeyView, SHOWN_WITH_EXPONENT, Scenario, Value, matches_pattern, nearest, tidy},
    wording::{number_text, quoted},
};

/// List the keys that a scenario can change
#[derive(clap::Args)]
#[command(after_help = examples!("rules"))]
pub struct Args {
    /// A file, or the name of a built-in scenario
    #[arg(default_value = KINDS[0].default_scenario)]
    scenario: String,
    /// Only keys whose name or description has this text, in any case; `*` matches anything
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Only keys that differ from the defaults
    #[arg(long)]
    changed: bool,
    /// List the names by which a formula reads the game, and the verbs and events, in place of the keys
    #[arg(long, conflicts_with = "changed")]
    vocabulary: bool,
    /// How to print them [default: csv if --out ends in .csv, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    out: OutFlags,
    #[command(flatten)]
    csv: CsvFlags,
    #[command(flatten)]
    keys: KeyFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
}

pub fn run(args: Args) -> Result<()> {
    let scenario = args.keys.load(&args.scenario, &[])?;
    let pattern = format!("*{}*", args.filter.as_deref().unwrap_or_default().to_lowercase());
    let matches = |text: &str| matches_pattern(&pattern, &text.to_lowercase());
    let format =
        args.format.unwrap_or(if args.out.has_extension("csv") { Format::Csv } else { Format::Text });
    if args.vocabulary {
        let text = super::vocabulary::list(scenario.vocabulary(), matches, format, args.csv.dialect);
        if text.is_empty() {
            super::warn(&format!("note: the model `{}` has no such names", scenario.model()));
        }
        return args.out.deliver(&text, scenario.files());
    }
    let wanted = |key: &KeyView| matches(key.name) || matches(key.about);
    let keys: Vec<_> =
        scenario.keys().filter(|key| wanted(key) && (!args.changed || key.is_changed())).collect();
    if keys.is_empty() {
        super::warn(&args.why_none(&scenario));
    }
    let text = match format {
        Format::Text => readable(&keys),
        Format::Csv => csv(&keys, args.csv.dialect),
    };
    args.out.deliver(&text, scenario.files())
}

impl Args {
    fn why_none(&self, scenario: &Scenario) -> String {
        let Some(filter) = &self.filter else { return "note: no key differs from the defaults".into() };
        let words = scenario.keys().flat_map(|key| key.name.split('.').chain([key.name]));
        let guess = nearest(filter, words).filter(|guess| guess != filter);
        let guess = guess.map(|guess| format!("; did you mean `{guess}`?")).unwrap_or_default();
        format!(
            "note: no {}key matches {}{guess}",
            if self.changed { "changed " } else { "" },
            quoted(filter)
        )
    }
}

fn readable(keys: &[KeyView]) -> String {
    const HEADING: Style = Style::new().bold().underline();
    const KEY: Style = Style::new().bold();
    const FACTS: Style = Style::new().dimmed();
    const CHANGE: Style = AnsiColor::Yellow.on_default();
    let mut tables = Vec::new();
    for table in keys.chunk_by(|a, b| a.table_and_leaf().0 == b.table_and_leaf().0) {
        let mut text = format!("{HEADING}[{}]{HEADING:#}\n", table[0].table_and_leaf().0);
        for key in table {
            text += &format!("  {KEY}{}{KEY:#} = {}", key.name, key.value.to_toml());
            if let (Value::Formula(_), Some(number)) = (key.value, key.number) {
                text += &format!(" = {}", number_text(tidy(number)));
            }
            if key.is_changed() {
                let change = key
                    .default
                    .map_or("added".into(), |default| format!("changed from {}", default.to_toml()));
                text += &format!("  {CHANGE}({change}){CHANGE:#}");
            }
            let facts = key.facts();
            text += &format!("\n      {}\n      {FACTS}{facts}{FACTS:#}\n", key.about);
        }
        tables.push(text);
    }
    tables.join("\n")
}

/// Unlike a table of results, this keeps every digit of a number.
fn csv(keys: &[KeyView], dialect: Dialect) -> String {
    let mut rows = Rows::with_header(dialect, KeyView::SHEET_HEADINGS);
    for key in keys {
        rows.text(key.name);
        match (key.value, key.number) {
            // A spreadsheet would read `2 / 3` as a date.
            (Value::Formula(formula), Some(number)) if formula.names().is_empty() => {
                rows.number(&number_text(number))
            }
            (Value::Integer(long), _) if *long as f64 >= SHOWN_WITH_EXPONENT => {
                rows.number(&format!("'{long}"))
            }
            (Value::Number(_) | Value::Integer(_) | Value::Flag(_), _) => rows.number(&key.value.to_string()),
            (other, _) => rows.text(&other.to_string()),
        }
        key.sheet_remarks().iter().for_each(|text| rows.text(text));
        rows.end_row();
    }
    String::from_utf8_lossy(&rows.into_bytes()).into_owned()
}
