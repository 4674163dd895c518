//! Each faction at the end of chosen turns, as rows for a pivot table.

use super::Roster;
use crate::{
    error::Result,
    models::candlebre::prelude::*,
    scenario::Scope,
    table::{Cell, Column, ColumnKind},
};

/// What is known only once the game is over.
const OUTCOME: [(&str, ColumnKind, &str); 3] = [
    ("player", ColumnKind::Text, "The persona that played it."),
    ("won", ColumnKind::Count, "1 if it went on to win."),
    ("survived", ColumnKind::Count, "1 if it was in play at the end."),
];

fn words() -> impl Iterator<Item = (FactionWord, &'static crate::formula::Word)> {
    FactionWord::ALL.iter().copied().zip(FactionWord::WORDS).filter(|(word, _)| *word != FactionWord::Won)
}

pub fn turns(root: &Scope, first: u32, last: u32) -> Result<Vec<u32>> {
    let turns: Vec<f64> = root.read("run.snapshots")?;
    if let Some(turn) = turns.iter().find(|&&turn| turn < first.into()) {
        return Err(
            root.invalid("run.snapshots", format!("{turn} is no turn of a game: `start.turn` is {first}"))
        );
    }
    match turns.iter().find(|&&turn| turn.fract() != 0.0 || turn > last.into()) {
        Some(turn) => {
            Err(root.invalid("run.snapshots", format!("{turn} is no turn of a game: `run.turns` is {last}")))
        }
        None => Ok(turns.into_iter().map(|turn| turn as u32).collect()),
    }
}

pub fn columns() -> Vec<Column> {
    let leading = [
        ("turn", ColumnKind::Count, "The turn that has just ended. 0 is the start."),
        ("faction", ColumnKind::Text, "The faction."),
    ];
    let fixed = leading.into_iter().chain(OUTCOME).map(|(name, kind, about)| Column::new(name, kind, about));
    fixed.chain(words().map(|(_, word)| Column::new(word.name, ColumnKind::Number, word.about))).collect()
}

/// With the outcome left blank.
pub fn take(game: &Game, roster: &Roster, cells: &mut Vec<Cell>) {
    for &faction in roster {
        cells.extend([game.turn.into(), game.names().of(faction).into()]);
        cells.extend(OUTCOME.map(|_| Cell::Empty));
        cells.extend(words().map(|(word, _)| Cell::from(game.truth(faction).faction_word(faction, word))));
    }
}

pub fn fill_in_outcomes(game: &Game, roster: &Roster, players: &ByPlayer<&str>, cells: &mut [Cell]) {
    for (row, &faction) in
        cells.chunks_exact_mut(2 + OUTCOME.len() + words().count()).zip(roster.iter().cycle())
    {
        let won = game.ending.is_some_and(|ending| ending.winner == faction);
        row[2..5].clone_from_slice(&[
            players[faction].into(),
            u32::from(won).into(),
            u32::from(game.living.has(faction)).into(),
        ]);
    }
}
