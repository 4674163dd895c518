//! Where saved results were read from, and what a reader should know of them.

use super::Recorded;
use crate::{
    named::named,
    table::{Schema, rows},
};

pub const SOURCES: Schema<SourceRow> =
    Schema::new("sources", "A row for each folder or baseline that was read, oldest first.");

named! {
    pub enum SourceKind { Folder, Baseline, Played }
}

rows! {
    #[derive(Clone)]
    pub struct SourceRow {
        name: String = "What the other tables call it.",
        path: String = "Where it was read from.",
        kind: SourceKind = "folder, baseline, or played for a scenario that was set against a folder.",
        scenario: String = "The name of a baseline's scenario.",
        build: String = "The candlesim that played a folder's games.",
        seed: u64 = "The seed of its games.",
        games: u64 = "How many it played.",
        paired_games: u64 = "How many of them were paired with those of the row before.",
        caution: String = "What it lacks, if it is not a whole run.",
    }
}

pub struct Source {
    pub row: SourceRow,
    pub recorded: Recorded,
}

pub fn cautions(sources: &[SourceRow]) -> Vec<String> {
    let lacking = sources.iter().filter(|row| !row.caution.is_empty());
    lacking.map(|row| format!("{} {}.", row.name, row.caution)).collect()
}

/// A sentence, if the program is known to have changed between them.
pub fn other_builds([a, b]: [&SourceRow; 2]) -> Option<String> {
    (a.build != b.build && !a.build.is_empty() && !b.build.is_empty())
        .then(|| "Different builds of candlesim played them, which can move results too.".into())
}
