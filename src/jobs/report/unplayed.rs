//! The report of a folder that sets saved results side by side, and has no games of its own.

use std::collections::HashSet;

use super::frame::{appendices, edited_files};
use crate::{
    error::Result,
    model::{Compiler, MetricIndex, Results, page::Page},
    models::LIBRARY,
    output::{SavedFolder, flag},
    report::{Frame, Report, Reproduction},
    stats::Metric,
    studies::{
        check::BaselineFile,
        compare, history,
        recorded::{SOURCES, SourceKind, SourceRow, cautions},
    },
    table::TableSource,
    wording::{counted, listed, shell_path, shell_word},
};

pub fn is_unplayed(folder: &SavedFolder) -> Result<bool> {
    Ok(folder.has(SOURCES.name) && saved_side(folder)?.is_none())
}

/// If a run's folder was set against games that were played: which side it was, and its path.
pub fn saved_side(folder: &SavedFolder) -> Result<Option<(usize, String)>> {
    if !folder.has(SOURCES.name) {
        return Ok(None);
    }
    let sources: Vec<SourceRow> = folder.open_table(SOURCES.name)?.typed()?.collect::<Result<_>>()?;
    let is_played = sources.iter().any(|source| source.kind == SourceKind::Played);
    let mut saved = sources.into_iter().enumerate().filter(|(_, source)| source.kind == SourceKind::Folder);
    Ok(saved.next().filter(|_| is_played).map(|(side, source)| (side, source.path)))
}

pub fn report(compiler: &Compiler, folder: &SavedFolder) -> Result<Report> {
    let manifest = &folder.manifest;
    let mut scenario = LIBRARY.defaults(Some(&manifest.model))?;
    let mut model = compiler.compile(&scenario)?;
    let (mut metrics, mut rules) = (Vec::<Metric>::new(), Vec::new());
    for name in manifest.files.keys().filter(|name| name.ends_with(".toml")) {
        let (path, text) = (folder.path.join(name), folder.text(name)?);
        if name.starts_with("scenario") {
            scenario = LIBRARY.parse(&path.to_string_lossy(), &text)?;
            model = compiler.compile(&scenario)?;
            metrics.extend_from_slice(model.metrics());
        } else {
            for baseline in BaselineFile::read(&path)?.0.into_values() {
                metrics.extend(baseline.recorded(model.metrics()).metrics().cloned());
            }
        }
        rules.push((name.clone(), text));
    }
    let mut seen = HashSet::new();
    metrics.retain(|metric| seen.insert(metric.name.clone()));

    let study = if manifest.command == history::KIND.command { &history::KIND } else { &compare::KIND };
    let index = MetricIndex::new(&metrics);
    let results = Results {
        tables: folder,
        scenario: &scenario,
        model: &*model,
        metrics: index,
        games: manifest.games,
    };
    let (sources, mut page) = (results.rows(&SOURCES)?, Page::default());
    (study.page)(&results, &mut page)?;
    let names: Vec<&str> = sources.iter().map(|source| &*source.name).collect();
    let frame = Frame {
        title: format!("{}: {}", compiler.kind_of(&scenario).title, study.question),
        description: format!("From the saved results of {}. No game was played for it.", listed(&names, 4)),
        facts: vec![sizes(&sources), format!("candlesim {}", manifest.version)],
        cautions: cautions(&sources).into_iter().chain(edited_files(folder)?).collect(),
        notes: Vec::new(),
        reproduction: reproduce(folder, &sources),
        scenarios: rules,
        tables: appendices(folder, &scenario, &[(study.tables)(), vec![SOURCES.blank()]].concat())?,
        metrics,
    };
    Ok(Report { frame, page })
}

fn sizes(sources: &[SourceRow]) -> String {
    let games = || sources.iter().map(|source| source.games);
    match [games().min(), games().max()].map(Option::unwrap_or_default) {
        [least, most] if least == most => format!("{} each", counted(most, "game")),
        [least, most] => format!("from {} to {} each", counted(least, "game"), counted(most, "game")),
    }
}

fn reproduce(folder: &SavedFolder, sources: &[SourceRow]) -> Reproduction {
    let manifest = &folder.manifest;
    let mut words = vec!["candlesim".into(), shell_word(&manifest.command)];
    words.extend(sources.iter().map(|source| shell_path(source.path.as_ref())));
    let scenarios: HashSet<&String> =
        sources.iter().map(|source| &source.scenario).filter(|name| !name.is_empty()).collect();
    if scenarios.len() == 1 {
        words.extend(scenarios.iter().map(|name| shell_word(&format!("--name={name}"))));
    }
    words.extend(flag("--csv-dialect", (!manifest.csv_dialect.is_default()).then_some("semicolon")));
    words.extend(flag("--out", ["again"]));
    words.extend((manifest.command != history::KIND.command).then(|| "--report".into()));
    Reproduction {
        command: words.join(" "),
        note: "Run this where it was first run. It reads the same files.".into(),
    }
}
