//! What every report has around its findings: the heading, the rules, the tables and the way to repeat it.

use super::{
    notes::notes,
    reproduce::reproduce,
    saved_job::{SavedJob, read_files},
};
use crate::{
    error::Result,
    model::{
        SUMMARY,
        page::{
            Page,
            chart::{Chart, Heading, Listing},
        },
    },
    output::SavedFolder,
    report::{Appendix, Frame},
    scenario::{KeyView, NOT_RULES, Scenario},
    sort::Sort,
    studies::compare,
    table::{Table, TableSource},
    wording::{counted, listed},
};

/// A longer table is left to the workbook, which keeps the page small.
const MOST_LISTED_ROWS: usize = 1200;

/// Also adds a figure to `page` for the rules that are not at their defaults.
pub fn surround(saved: &SavedJob, page: &mut Page) -> Result<Frame> {
    let manifest = saved.manifest();
    let each = if manifest.command == compare::KIND.command { " on each side" } else { "" };
    let mut facts = vec![counted(manifest.games, "game") + each, format!("seed {}", manifest.seed)];
    let changed = changed_rules(saved);
    if !changed.rows.is_empty() {
        facts.push(format!("{} changed from the defaults", counted(changed.rows.len(), "key")));
    }
    facts.push(format!("candlesim {}", manifest.version));
    let caption = "The keys whose values were not this release's defaults.";
    page.show("rules", "Changed rules", caption, Chart::Table(changed));

    let scenarios = saved.scenarios.iter().map(|(name, _)| Ok((name.clone(), saved.folder.text(name)?)));
    Ok(Frame {
        title: format!(
            "{}: {}",
            saved.model_kind.title,
            saved.study.map_or("balance report", |study| study.question)
        ),
        description: description(saved.scenario(), saved.model_kind.default_scenario),
        facts,
        cautions: cautions(saved)?,
        notes: notes(saved)?,
        reproduction: reproduce(saved)?,
        scenarios: scenarios.collect::<Result<_>>()?,
        tables: appendices(&saved.folder, saved.scenario(), &saved.declared_tables())?,
        metrics: saved.metrics().cloned().collect(),
    })
}

fn changed_keys(scenario: &Scenario) -> impl Iterator<Item = KeyView<'_>> {
    scenario.keys().filter(|key| key.is_changed() && !NOT_RULES.contains(&key.name))
}

/// The default scenario's description says that nothing is changed, and is inherited by rules that are.
fn description(scenario: &Scenario, default_scenario: &str) -> String {
    let changes: Vec<String> =
        changed_keys(scenario).map(|key| format!("{} = {}", key.name, key.value.to_toml())).collect();
    let defaults = scenario.library().load(default_scenario, None, &[]);
    let is_defaults = defaults.is_ok_and(|defaults| defaults.description() == scenario.description());
    if is_defaults && !changes.is_empty() {
        format!("The default rules, but with {}", listed(&changes, 3))
    } else {
        scenario.description().into()
    }
}

fn cautions(saved: &SavedJob) -> Result<Vec<String>> {
    let (manifest, mut cautions) = (saved.manifest(), Vec::new());
    if manifest.partial {
        let rest = if saved.folder.table_names().next().is_some() {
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
    cautions.extend(manifest.shortfall.clone());
    if let Some(shard) = manifest.shard {
        cautions.push(format!(
            "This is only shard {shard} of a job. Join the shards with candlesim merge to see the whole."
        ));
    }
    cautions.extend(edited_files(&saved.folder)?);
    Ok(cautions)
}

/// The caution, if there are any.
pub fn edited_files(folder: &SavedFolder) -> Result<Option<String>> {
    let mut edited = Vec::new();
    for name in read_files(&folder.manifest) {
        if folder.is_edited(name)? {
            edited.push(name);
        }
    }
    Ok((!edited.is_empty()).then(|| {
        format!(
            "{} changed after candlesim wrote this folder. The report shows the files as they are now.",
            listed(&edited, 6)
        )
    }))
}

fn changed_rules(saved: &SavedJob) -> Listing {
    let several = saved.scenarios.len() > 1;
    let skipped = usize::from(!several);
    let mut table = Listing::new(&["file", "key", "value", "default", "meaning"][skipped..]);
    for (file, scenario) in &saved.scenarios {
        for key in changed_keys(scenario) {
            let default = key.default.map(|value| value.to_toml()).unwrap_or_default();
            let cells = [file.clone(), key.name.into(), key.value.to_toml(), default, key.about.into()];
            table.push(cells.into_iter().skip(skipped));
        }
    }
    table
}

/// The command's main table first, and the long logs last.
pub fn appendices(folder: &SavedFolder, scenario: &Scenario, declared: &[Table]) -> Result<Vec<Appendix>> {
    let mut names: Vec<&str> = folder.table_names().collect();
    names.order_by_key(|&name| match name {
        _ if name == SUMMARY.name || name == folder.manifest.command => 0,
        "games" => 2,
        "events" => 3,
        _ => 1,
    });
    names.into_iter().map(|name| appendix(folder, scenario, name, declared)).collect()
}

fn appendix(folder: &SavedFolder, scenario: &Scenario, name: &str, declared: &[Table]) -> Result<Appendix> {
    let raw = folder.open_table(name)?;
    // A study may have other columns under one name for each of its methods.
    let table = declared
        .iter()
        .filter(|table| table.name == name)
        .min_by_key(|table| raw.missing(&table.columns).len());
    let stream = raw.checked(table.map_or(&[], |table| &table.columns))?;
    let mut columns = stream.columns.clone();
    for column in columns.iter_mut().filter(|column| column.about.is_empty()) {
        let about = scenario.keys().find(|key| key.name == column.name).map_or("", |key| key.about);
        column.about = format!("The value given to this key. {about}").trim_end().into();
    }
    let headings =
        columns.iter().map(|column| Heading { name: column.name.clone(), about: column.about.clone() });
    let (mut listing, mut rows) = (Listing { columns: headings.collect(), rows: Vec::new() }, 0);
    for cells in stream {
        let cells = cells?;
        rows += 1;
        if rows <= MOST_LISTED_ROWS {
            listing.push(cells);
        }
    }
    let about = table.map_or("", |table| table.about);
    Ok(Appendix {
        name: name.into(),
        about,
        columns,
        rows,
        listing: (rows <= MOST_LISTED_ROWS).then_some(listing),
    })
}
