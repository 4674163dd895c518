//! What the page of a sweep says beside its findings: what it could have missed, and notes on its keys.

use super::{
    tables::{MOVES, POINTS, PointRow},
    verdict::could_miss,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{Page, Tone},
    },
    studies::notes,
};

pub fn add(results: &Results, page: &mut Page) -> Result<()> {
    let Some(figure) = page.figures.first().map(|figure| figure.id) else { return Ok(()) };
    let mut rows = results.stream(&POINTS)?;
    let (Some(first), Some(last)) = (rows.next().transpose()?, rows.last().transpose()?) else {
        return Ok(());
    };
    if first.keys.0 != last.keys.0
        && let Some(sentence) = could_miss(&results.rows(&MOVES)?, results.model.metrics())
    {
        page.find(Tone::Unsure, figure, sentence, "More games would show smaller effects.".into());
    }
    let keys = results.keys(&POINTS)?;
    let sets =
        |row: PointRow| keys.iter().zip(row.keys.0).map(|(key, value)| format!("{key}={value}")).collect();
    notes::show(results.scenario, [first, last].map(sets), figure, page);
    Ok(())
}
