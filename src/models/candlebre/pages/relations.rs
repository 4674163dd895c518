//! What each faction thinks of each other one.

use super::{Counted, PERCENTILES, fates};
use crate::{
    error::Result,
    model::{
        Results, Summary,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, GREY, INK, Lines, Part, Point, Series, Stacks, Zone, colour, other_colour},
        },
    },
    models::candlebre::{
        measure::{
            metrics::STANDING_FINAL,
            rows::{RELATION_CAUSES, RELATIONS, RelationRow},
        },
        prelude::Attitude,
    },
    scenario::Scenario,
    sort::Sort,
    table::{
        Unit::{Percent, Plain},
        groups, total,
    },
    wording::spaced,
};

/// Standing runs this far each way.
const LIMIT: f64 = 100.0;

pub fn fill(results: &Results, summary: &Summary, counted: Counted, page: &mut Page) -> Result<()> {
    let (zones, by_turn) = (attitudes(results.scenario)?, results.rows(&RELATIONS)?);
    trajectories(results, &by_turn, &zones, counted, page)?;
    if counted == Counted::Living {
        shares_over_time(&by_turn, page);
    }

    let rows = results.rows(&RELATION_CAUSES)?;
    let factions = results.scenario.factions().len();
    let pairs = (factions * factions.saturating_sub(1)) as f64;
    let flows = groups(&rows, |row| &*row.cause).into_iter();
    let mut flows: Vec<(String, f64, f64)> = flows
        .map(|(cause, rows)| {
            (spaced(cause), total(&rows, |row| row.gained) / pairs, -total(&rows, |row| row.lost) / pairs)
        })
        .collect();
    flows.retain(|&(_, gained, lost)| gained > lost);
    flows.order_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    let parts = vec![
        Part { name: "gained".into(), colour: INK, values: flows.iter().map(|flow| flow.1).collect() },
        Part { name: "lost".into(), colour: GREY, values: flows.iter().map(|flow| flow.2).collect() },
    ];
    let categories = flows.iter().map(|flow| flow.0.clone()).collect();
    let chart = Stacks { axis: "standing a game".into(), categories, parts, ..Stacks::default() };
    let caption = "What moves one faction's opinion of another in the mean game, averaged over all pairs.";
    page.show("relation-causes", "Standing by cause", caption, Chart::Stacks(chart));

    let every_turn: Vec<&RelationRow> = by_turn.iter().collect();
    let shares = Attitude::ALL.iter().map(|&band| (band, share(&every_turn, band)));
    let Some((commonest, its_share)) = shares.filter(|band| band.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    else {
        return Ok(());
    };
    let finals = summary.family(&STANDING_FINAL);
    let means = || finals.iter().map(|(_, standing)| standing.mean.mean);
    let mut evidence = format!(
        "That is {} of all turns and pairs in play. Between survivors, the mean standing at the end runs from \
         {} to {}.",
        Percent.show(its_share),
        Plain.show(means().fold(LIMIT, f64::min)),
        Plain.show(means().fold(-LIMIT, f64::max))
    );
    if let Some((cause, gained, lost)) =
        flows.iter().max_by(|a, b| (a.1 + a.2).abs().total_cmp(&(b.1 + b.2).abs()))
    {
        evidence +=
            &format!(" The largest cause is “{cause}”, at {} a pair each game.", Plain.signed(gained + lost));
    }
    page.find(
        Tone::Fact,
        "attitudes",
        format!("The commonest attitude between factions is “{commonest}”."),
        evidence,
    );
    Ok(())
}

/// The share of the opinions behind `rows` that lie in a band.
fn share(rows: &[&RelationRow], band: Attitude) -> f64 {
    let in_band =
        |row: &RelationRow| row.share.0.as_ref().map_or(f64::NAN, |shares| shares.0[band]) * row.games as f64;
    total(rows, in_band) / total(rows, |row| row.games as f64)
}

fn shares_over_time(rows: &[RelationRow], page: &mut Page) {
    let turns = groups(rows, |row| row.turn);
    let series = Attitude::ALL.iter().enumerate().map(|(place, &band)| {
        let points = turns.iter().map(|(turn, rows)| Point::bare(*turn as f64, share(rows, band)));
        Series::new(band.name(), if place == 0 { colour(6) } else { other_colour(place) }, points)
    });
    let lines = Lines {
        unit: Percent,
        x: "turn".into(),
        y: "share of opinions".into(),
        series: series.collect(),
        ..Lines::default()
    };
    let caption = "How many of the opinions between factions in play lie in each band. A mean can fall in a band \
                   that few games are in.";
    page.show("attitudes", "Attitudes over time", caption, Chart::Lines(lines));
}

/// The bands of attitude, from the worst.
fn attitudes(scenario: &Scenario) -> Result<Vec<Zone>> {
    let (bands, middle) = (scenario.root().child("relations.bands"), (Attitude::ALL.len() - 1) as f64 / 2.0);
    let start = |place: usize| match Attitude::ALL.get(place) {
        Some(_) if place == 0 => Ok(-LIMIT),
        Some(attitude) => bands.child(attitude.name()).read("from"),
        None => Ok(LIMIT),
    };
    let zone = |(place, attitude): (usize, &Attitude)| {
        let tint = place as f64 / middle - 1.0;
        Ok(Zone { label: attitude.name().into(), from: start(place)?, to: start(place + 1)?, tint })
    };
    Attitude::ALL.iter().enumerate().map(zone).collect()
}

/// As the table has it, which need not be the band that the mean lies in.
fn attitude(row: &RelationRow) -> String {
    match (row.attitude, &row.share.0) {
        (Some(band), Some(shares)) => {
            format!("commonest attitude: {band}, in {} of them", Percent.show(shares.0[band]))
        }
        (Some(band), None) => format!("attitude: {band}"),
        (None, _) => String::new(),
    }
}

fn trajectories(
    results: &Results,
    rows: &[RelationRow],
    zones: &[Zone],
    counted: Counted,
    page: &mut Page,
) -> Result<()> {
    let backdrop = Lines {
        x: "turn".into(),
        y: "standing".into(),
        band: PERCENTILES,
        domain: Some([-LIMIT, LIMIT]),
        zones: zones.to_vec(),
        ..Lines::default()
    };
    let mut panels = Vec::new();
    let factions = results.scenario.factions();
    for &from in &factions {
        for to in factions.iter().filter(|&&to| to != from) {
            let title = format!("{from} → {to}");
            let points = rows.iter().filter(|row| row.from == from && row.to == *to);
            let points = points.map(|row| {
                (Point(row.turn as f64, row.mean.mean, row.p05, row.p95, row.games), attitude(row).into())
            });
            let series = vec![Series::noted(&title, results.colour(from), points)];
            panels.push(Panel::new(title, Chart::Lines(Lines { series, ..backdrop.clone() })));
        }
    }
    let caption = format!(
        "What the faction of each row thinks of the faction of each column, turn by turn. The line is the mean, \
         shaded out to the middle 90% of games, or by fate to its 95% interval. The stripes are the bands of \
         attitude. {} {}",
        fates::CAPTION,
        counted.caption()
    );
    let square = factions.iter().map(|&name| name.into()).collect();
    let views = [View { name: "by pair".into(), square, panels }, fates::relations(results, &backdrop)?];
    page.show_views("relations", "Relations over time", &caption, views);
    Ok(())
}
