//! What the closing screen says of a scenario's own metrics, and of `--find`.

use std::path::Path;

use crate::{
    error::{Error, Result},
    model::Model,
    output::FOUND_FILE,
    stats::{Interval, Tally, family},
    table::{Section, Unit},
    wording::counted,
};

/// The games that the screen names.
const GAMES_NAMED: usize = 8;

pub fn own_metrics(model: &dyn Model, tally: &Tally) -> Option<Section> {
    let wholes = model
        .metrics()
        .iter()
        .enumerate()
        .filter(|(_, metric)| metric.is_own && family(&metric.name) == metric.name);
    let rows: Vec<Vec<String>> = wholes
        .map(|(place, metric)| {
            let (unit, estimate) = (Unit::from(metric.kind), tally.estimate(place));
            let (interval, games) = (Interval::from(estimate), estimate.map_or(0, |estimate| estimate.n));
            vec![metric.name.clone(), unit.show(interval.mean), unit.bounds(interval), games.to_string()]
        })
        .collect();
    (!rows.is_empty()).then(|| {
        Section::new("Your metrics", &["metric", "mean", "95% interval", "games with a case"])
            .with(rows, Vec::new())
    })
}

pub fn without_cases(model: &dyn Model, tally: &Tally) -> Vec<String> {
    let wholes = model
        .metrics()
        .iter()
        .enumerate()
        .filter(|(_, metric)| metric.is_own && family(&metric.name) == metric.name);
    let empty = wholes.filter(|&(place, _)| tally.estimate(place).is_none());
    empty
        .map(|(_, metric)| {
            format!(
                "`{}` has no cases in {}, so its cells are empty",
                metric.name,
                counted(tally.games(), "game")
            )
        })
        .collect()
}

pub fn found(folder: &Path, games: u64) -> Result<Section> {
    let path = folder.join(FOUND_FILE);
    let file = std::fs::File::open(&path).map_err(Error::io("read", &path))?;
    let (mut first, mut count) = (Vec::new(), 0);
    // No cell of it holds a line break, and each line begins with the game's number.
    for line in std::io::BufRead::lines(std::io::BufReader::new(file)).skip(1) {
        let line = line.map_err(Error::io("read", &path))?;
        first.extend(
            (first.len() < GAMES_NAMED)
                .then(|| line.chars().take_while(char::is_ascii_digit).collect::<String>()),
        );
        count += 1;
    }
    let mut notes = vec![format!("It holds in {count} of {}.", counted(games, "game"))];
    notes.extend(
        (count > 0).then(|| {
            format!("{FOUND_FILE} lists them for replay --game, beginning with {}.", first.join(", "))
        }),
    );
    Ok(Section::new("Found", &[]).with(Vec::new(), notes))
}
