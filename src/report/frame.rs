//! What every report has around its findings: the heading, the rules, the tables and the way to repeat it.

use serde::Serialize;

use super::{
    chart::{Chart, Heading, Listing},
    page::Page,
    reproduce::{Reproduction, reproduce},
    source::Source,
};
use crate::{
    error::Result,
    model::Compiler,
    models::{KINDS, LIBRARY},
    scenario::{KeyView, Scenario},
    wording::{counted, listed},
};

pub const BRACKETS: &str = "A range in brackets is a 95% interval.";

/// A longer table is left to the workbook, which keeps the page small.
const MOST_LISTED_ROWS: usize = 1200;

pub struct Frame {
    pub title: String,
    pub description: String,
    /// Short items for the line under the title.
    pub facts: Vec<String>,
    /// What the reader must know before believing anything else.
    pub cautions: Vec<String>,
    pub reproduction: Reproduction,
    /// The name and text of each scenario file.
    pub scenarios: Vec<(String, String)>,
    pub tables: Vec<Appendix>,
}

#[derive(Serialize)]
pub struct Appendix {
    pub name: String,
    pub about: &'static str,
    pub rows: usize,
    /// Absent if the table is too long.
    pub listing: Option<Listing>,
}

/// Also adds a figure to `page` for the rules that are not at their defaults.
pub fn surround(source: &Source, page: &mut Page) -> Result<Frame> {
    let manifest = source.manifest();
    let each = if manifest.command == "compare" { " on each side" } else { "" };
    let mut facts = vec![counted(manifest.games, "game") + each, format!("seed {}", manifest.seed)];
    let changed = changed_rules(source);
    if !changed.rows.is_empty() {
        facts.push(format!("{} changed from the defaults", counted(changed.rows.len(), "key")));
    }
    facts.push(format!("candlesim {}", manifest.version));
    let caption = "The keys whose values were not this release's defaults.";
    page.show("rules", "Changed rules", caption, Chart::Table(changed));

    let scenarios = source.scenarios.iter().map(|(name, _)| Ok((name.clone(), source.folder.text(name)?)));
    Ok(Frame {
        title: title(source),
        description: description(source.scenario()),
        facts,
        cautions: cautions(source)?,
        reproduction: reproduce(source)?,
        scenarios: scenarios.collect::<Result<_>>()?,
        tables: table_order(source).into_iter().map(|name| appendix(source, name)).collect::<Result<_>>()?,
    })
}

fn title(source: &Source) -> String {
    let subject = Compiler::new(KINDS).kind_of(source.scenario()).title;
    let question = match &*source.manifest().command {
        "compare" => "what the change did",
        "sweep" => "how the outcome moves",
        "sensitivity" => "which keys matter",
        "tune" => "tuning to the targets",
        "exploit" => "exploits and mechanics",
        "check" => "balance check",
        _ => "balance report",
    };
    format!("{subject}: {question}")
}

fn changed_keys(scenario: &Scenario) -> impl Iterator<Item = KeyView<'_>> {
    scenario
        .keys()
        .filter(|key| key.is_changed() && !["run.games", "run.seed", "run.trace"].contains(&key.name))
}

/// The baseline's description says that nothing is changed, and is inherited by rules that are.
fn description(scenario: &Scenario) -> String {
    let changes: Vec<String> =
        changed_keys(scenario).map(|key| format!("{} = {}", key.name, key.value.to_toml())).collect();
    let is_baselines = LIBRARY
        .load(Compiler::new(KINDS).kind_of(scenario).default_scenario, None, &[])
        .is_ok_and(|baseline| baseline.description() == scenario.description());
    if is_baselines && !changes.is_empty() {
        format!("The default rules, but with {}", listed(&changes, 3))
    } else {
        scenario.description().into()
    }
}

fn cautions(source: &Source) -> Result<Vec<String>> {
    let (manifest, mut cautions) = (source.manifest(), Vec::new());
    if manifest.partial {
        let rest = if source.folder.table_names().next().is_some() {
            "What follows describes only those"
        } else {
            "It has no results yet"
        };
        cautions.push(format!(
            "This {} was interrupted after {}. {rest}; repeat its command with --resume to finish it.",
            manifest.command,
            counted(manifest.games, "game")
        ));
    }
    if let Some(shard) = manifest.shard {
        cautions.push(format!(
            "This is only shard {shard} of a job. Join the shards with candlesim merge to see the whole."
        ));
    }
    let mut edited = Vec::new();
    for name in manifest.files.keys().filter(|name| name.ends_with(".csv") || name.starts_with("scenario")) {
        if source.folder.is_edited(name)? {
            edited.push(name);
        }
    }
    if !edited.is_empty() {
        cautions.push(format!(
            "{} changed after candlesim wrote this folder. The report shows the files as they are now.",
            listed(&edited, 6)
        ));
    }
    Ok(cautions)
}

fn changed_rules(source: &Source) -> Listing {
    let several = source.scenarios.len() > 1;
    let skipped = usize::from(!several);
    let mut table = Listing::new(&["file", "key", "value", "default", "meaning"][skipped..]);
    for (file, scenario) in &source.scenarios {
        for key in changed_keys(scenario) {
            let default = key.default.map(|value| value.to_toml()).unwrap_or_default();
            let cells = [file.clone(), key.name.into(), key.value.to_toml(), default, key.about.into()];
            table.push(cells.into_iter().skip(skipped));
        }
    }
    table
}

/// The command's main table first, and the long logs last.
fn table_order(source: &Source) -> Vec<&str> {
    let mut names: Vec<&str> = source.folder.table_names().collect();
    names.sort_by_key(|&name| match name {
        _ if name == "summary" || name == source.manifest().command => 0,
        "games" => 2,
        "events" => 3,
        _ => 1,
    });
    names
}

fn appendix(source: &Source, name: &str) -> Result<Appendix> {
    let stream = source.stream(name)?;
    let headings = stream
        .columns
        .iter()
        .map(|column| Heading { name: column.name.clone(), about: column.about.clone() });
    let mut listing = Listing { columns: headings.collect(), rows: Vec::new() };
    let (about, mut rows) = (stream.about, 0);
    for row in stream {
        let cells = row?.cells;
        rows += 1;
        if rows <= MOST_LISTED_ROWS {
            listing.push(cells);
        }
    }
    Ok(Appendix { name: name.into(), about, rows, listing: (rows <= MOST_LISTED_ROWS).then_some(listing) })
}
