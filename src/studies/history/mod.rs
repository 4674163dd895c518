//! `report A B C`: how did balance move over a project's commits? It reads saved results, and plays nothing.

mod page;
mod screen;
mod tables;
mod verdict;

use tables::{FigureRow, KeyRow, MoveRow, Rows};

use super::{
    difference::Difference,
    recorded::{Source, SourceRow, Step, all_metrics},
    study::{Findings, StudyKind},
};
use crate::{
    error::Result,
    model::MetricIndex,
    scenario::Expectation,
    stats::{Interval, Metric},
};

pub static KIND: StudyKind =
    StudyKind { command: "report", question: "how balance moved", tables: tables::blank, page: page::fill };

/// `sources` are at least two, oldest first. Each is compared with the one before, and the last with the first, which
/// shows a drift too slow for any step.
pub fn findings(sources: &[Source], expectations: &[Expectation]) -> Result<Findings> {
    let last = sources.len() - 1;
    let steps: Vec<[usize; 2]> =
        (1..=last).map(|to| [to - 1, to]).chain((last > 1).then_some([0, last])).collect();
    let mut rows =
        Rows { sources: sources.iter().map(|source| source.row.clone()).collect(), ..Rows::default() };
    let mut moved = vec![Vec::new()];
    for &[from, to] in &steps {
        let step = Step::between([&sources[from].recorded, &sources[to].recorded], steps.len())?;
        let names = [from, to].map(|place| &*sources[place].row.name);
        rows.moves.extend(step.outcomes.iter().map(|outcome| MoveRow::of(names, outcome)));
        if from + 1 == to {
            rows.sources[to].paired_games = step.paired_games;
            rows.keys.extend(step.changes.iter().map(|change| KeyRow::of(names, change)));
            moved.push(step.outcomes.into_iter().filter(|outcome| outcome.significant).collect());
        }
    }

    let metrics = all_metrics(sources.iter().map(|source| &source.recorded));
    for (place, source) in sources.iter().enumerate() {
        rows.figures.extend(figure_rows(place, source, &metrics, &moved[place], expectations));
    }
    let sections = screen::sections(&rows, &MetricIndex::new(metrics));
    Ok(Findings {
        sections,
        tables: rows.tables(),
        games: Some(sources[last].row.games),
        ..Findings::default()
    })
}

/// A row for each of `metrics`, even if the source lacks it.
fn figure_rows(
    place: usize,
    Source { row: SourceRow { name, .. }, recorded }: &Source,
    metrics: &[&Metric],
    moved: &[Difference],
    expectations: &[Expectation],
) -> Vec<FigureRow> {
    let outcomes = recorded.by_name();
    let row = |Metric { name: metric, .. }: &&Metric| {
        let saved = outcomes.get(&**metric).and_then(|outcome| outcome.saved);
        let expected = || expectations.iter().filter(|expectation| expectation.matches(metric));
        FigureRow {
            step: place as u64,
            name: name.clone(),
            metric: metric.clone(),
            mean: saved.map_or(Interval::NO_DATA, |saved| saved.interval),
            n: saved.map_or(0, |saved| saved.figure.n),
            significant: moved.iter().any(|difference| difference.metric == *metric),
            min: expected().filter_map(|expectation| expectation.min).reduce(f64::max),
            max: expected().filter_map(|expectation| expectation.max).reduce(f64::min),
        }
    };
    metrics.iter().map(row).collect()
}
