//! The grid on the page, and each expectation's figures under every scenario.

use super::{
    grid::{Grid, cell},
    rows::{ACROSS, AcrossRow, Survival},
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Panel, Tone, View,
            chart::{BLUE, Chart, GREY, IntervalRow, Intervals, Listing, VERMILION},
        },
    },
    stats::Interval,
    studies::check::finding::Test,
    table::{groups, ranked},
};

/// Of the findings of one verdict.
const MOST_FOUND: usize = 5;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = results.rows(&ACROSS)?;
    let grid = Grid::new(&rows);
    page.conclude("grid", grid.conclusion());
    for (verdict, tone, what) in [
        (Survival::Fail, Tone::Problem, "breaks"),
        (Survival::NotPlayed, Tone::Unsure, "was not played"),
        (Survival::Inconclusive, Tone::Unsure, "leaves undecided"),
    ] {
        let by_scenario = groups(grid.findings(verdict), |row| row.scenario.clone());
        for (scenario, rows) in by_scenario.iter().take(MOST_FOUND) {
            let AcrossRow { expectation, message, mean, .. } = rows[0];
            let headline = match verdict {
                Survival::NotPlayed => format!("{scenario} {what}."),
                _ => format!("{scenario} {what} \"{expectation}\"."),
            };
            match mean.is_finite() {
                true => page.find(tone, ("across", expectation.as_str()), headline, message.clone()),
                false => page.find(tone, "grid", headline, message.clone()),
            }
        }
    }

    let names = grid.columns.iter().map(|(name, _)| *name);
    let mut table = Listing::new(&["scenario"].into_iter().chain(names).collect::<Vec<_>>());
    for (place, &scenario) in grid.scenarios.iter().enumerate() {
        table.push(
            [scenario.to_owned()].into_iter().chain(grid.columns.iter().map(|(_, cells)| cell(cells[place]))),
        );
    }
    let caption =
        "The first row is the scenario that was checked. Each other has its changes laid over that one.";
    page.show("grid", "Which expectations survive", caption, Chart::Table(table));

    let measured = rows.iter().filter(|row| row.mean.is_finite());
    let mut expectations = groups(measured, |row| row.expectation.clone());
    let worst = |(_, rows): &(String, Vec<&AcrossRow>)| {
        rows.iter().map(|row| row.verdict as u8).max().map_or(0.0, f64::from)
    };
    expectations = ranked(&expectations, worst).into_iter().cloned().collect();
    let views = expectations.into_iter().map(|(name, rows)| {
        let metrics = groups(rows, |row| row.metric.clone());
        View::new(name, metrics.into_iter().map(|(metric, rows)| Panel::new(metric, chart(results, &rows))))
    });
    let caption = "An expectation holds where the whole interval lies in the allowed range. Those that break come first.";
    page.show_views("across", "Each expectation under every scenario", caption, views);
    Ok(())
}

fn chart(results: &Results, rows: &[&AcrossRow]) -> Chart {
    let row = |row: &&AcrossRow| {
        let colour = match row.verdict {
            Survival::Fail => VERMILION,
            Survival::Pass => BLUE,
            _ => GREY,
        };
        let label = format!("{} ({})", row.scenario, row.verdict);
        IntervalRow {
            allowed: Some([row.min, row.max]),
            ..IntervalRow::new(label, colour, Interval::new(row.mean, (row.ci_low, row.ci_high)))
        }
    };
    let unit = results.unit(&rows[0].metric);
    Chart::Intervals(Intervals {
        unit: if rows[0].test == Test::Difference { unit.of_change() } else { unit },
        whiskers: Some("interval"),
        rows: rows.iter().map(row).collect(),
        ..Intervals::default()
    })
}
