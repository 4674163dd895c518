//! What to say and show for each command, and for a run of each model.

mod candlebre;
mod check;
mod colony;
mod compare;
mod exploit;
mod murder;
mod outcomes;
mod sensitivity;
mod skirmish;
mod sweep;
mod tribute;
mod tune;
mod words;

use self::words::subject;
use super::{page::Page, row::Row, source::Source};
use crate::{
    error::{Error, Result},
    scenario::quoted,
    studies::families::family,
};

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let manifest = source.manifest();
    if manifest.games == 0 || manifest.partial && source.folder.table_names().next().is_none() {
        return Ok(());
    }
    match &*source.manifest().command {
        "run" => run(source, page),
        "compare" => compare::fill(source, page),
        "sweep" => sweep::fill(source, page),
        "sensitivity" => sensitivity::fill(source, page),
        "tune" => tune::fill(source, page),
        "exploit" => exploit::fill(source, page),
        "check" => check::fill(source, page),
        other => Err(Error::Input(format!(
            "{} holds results of {}, a command that this candlesim cannot report on",
            source.folder.path.display(),
            quoted(other)
        ))),
    }
}

fn run(source: &Source, page: &mut Page) -> Result<()> {
    let summary = outcomes::Summary(source.rows("summary")?);
    match source.scenario().model() {
        "candlebre" => candlebre::fill(source, &summary, page)?,
        "murder" => murder::fill(source, &summary, page)?,
        "tribute" => tribute::fill(source, &summary, page)?,
        "skirmish" => skirmish::fill(source, &summary, page)?,
        "colony" => colony::fill(source, &summary, page)?,
        _ => {}
    }
    outcomes::fill(source, &summary, page);
    Ok(())
}

/// The first `most` rows, but no more than `each` of a family of metrics, so that one cannot crowd out the rest.
fn varied<'a>(rows: impl IntoIterator<Item = &'a Row>, each: usize, most: usize) -> Vec<&'a Row> {
    let mut kept: Vec<&Row> = Vec::new();
    for row in rows {
        let kin = kept.iter().filter(|other| family(other.text("metric")) == family(row.text("metric")));
        if kept.len() < most && kin.count() < each {
            kept.push(row);
        }
    }
    kept
}
