//! Compares two sets of saved results, and plays nothing.

use super::{pairs::Comparison, screen, tables::Rows};
use crate::{
    error::Result,
    model::MetricIndex,
    stats::Metric,
    studies::{
        recorded::{Recorded, Source, SourceKind, SourceRow, Step, all_metrics, cautions},
        study::Findings,
    },
    table::Section,
    wording::counted,
};

pub fn findings([a, b]: [&Source; 2]) -> Result<Findings> {
    let step = Step::between([&a.recorded, &b.recorded], 1)?;
    Ok(of_step([a, b].map(|side| (&side.row, &side.recorded)), step))
}

pub(super) fn of_step(sides: [(&SourceRow, &Recorded); 2], step: Step) -> Findings {
    let (Step { outcomes, changes, paired_games }, [a, b]) = (step, sides.map(|(row, _)| row));
    let games = a.games.min(b.games);
    let rows = Rows {
        sources: vec![a.clone(), SourceRow { paired_games, ..b.clone() }],
        ..Rows::of(&Comparison { games, outcomes, causes: Vec::new() }, &changes)
    };

    let metrics: Vec<Metric> =
        all_metrics(sides.into_iter().map(|(_, side)| side)).into_iter().cloned().collect();
    let size = [a, b]
        .map(|side| counted(side.games, if side.kind == SourceKind::Played { "game" } else { "saved game" }));
    let size = if size[0] == size[1] { format!("{} each", size[0]) } else { size.join(" against ") };
    let seeds = if a.seed == b.seed {
        format!("seed {}", a.seed)
    } else {
        format!("seeds {} and {}", a.seed, b.seed)
    };
    let title = format!("{} (A) against {} (B): {size}, on {seeds}", a.name, b.name);
    let heading = Section { title, notes: cautions(&rows.sources), ..Section::default() };
    let sections = screen::under(heading, &rows, &changes, games, &MetricIndex::new(&metrics), &metrics);
    Findings { sections, tables: rows.tables(), games: Some(games), ..Findings::default() }
}
