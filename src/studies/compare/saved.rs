//! Compares two sets of saved results, and plays nothing.

use super::{pairs::Comparison, screen, tables::Rows};
use crate::{
    error::Result,
    model::MetricIndex,
    stats::Metric,
    studies::{
        recorded::{Source, SourceRow, Step, all_metrics, cautions},
        study::Findings,
    },
    table::Section,
    wording::counted,
};

pub fn findings([a, b]: [&Source; 2]) -> Result<Findings> {
    let sides = [&a.recorded, &b.recorded];
    let Step { outcomes, changes, paired_games } = Step::between(sides, 1)?;
    let games = a.row.games.min(b.row.games);
    let rows = Rows {
        sources: vec![a.row.clone(), SourceRow { paired_games, ..b.row.clone() }],
        ..Rows::of(&Comparison { games, outcomes, causes: Vec::new() }, &changes)
    };

    let metrics: Vec<Metric> = all_metrics(sides.into_iter()).into_iter().cloned().collect();
    let [a, b] = [&a.row, &b.row];
    let size = match a.games == b.games {
        true => format!("{} each", counted(games, "saved game")),
        false => format!("{} against {}", counted(a.games, "saved game"), counted(b.games, "saved game")),
    };
    let seeds = if a.seed == b.seed {
        format!("seed {}", a.seed)
    } else {
        format!("seeds {} and {}", a.seed, b.seed)
    };
    let title = format!("{} (A) against {} (B): {size}, on {seeds}", a.name, b.name);
    let heading = Section { title, notes: cautions(&rows.sources), ..Section::default() };
    let sections = screen::under(heading, &rows, &changes, games, &MetricIndex::new(&metrics), &metrics);
    Ok(Findings { sections, tables: rows.tables(), games: Some(games), ..Findings::default() })
}
