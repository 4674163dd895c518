//! What each faction thinks of each other one.

use super::{Counted, PERCENTILES, percentiles};
use crate::{
    error::Result,
    report::{
        chart::{Chart, GREY, INK, Lines, Part, Point, Series, Stacks, Zone, colour, other_colour},
        page::{Figure, Page, Panel, Tone, View},
        pages::outcomes::Summary,
        row::{Row, by, groups, having, total},
        source::Source,
        unit::Unit::{Percent, Plain},
    },
    wording::spaced,
};

/// Standing runs this far each way.
const LIMIT: f64 = 100.0;

pub fn fill(source: &Source, summary: &Summary, counted: Counted, page: &mut Page) -> Result<()> {
    let (zones, by_turn) = (attitudes(source), source.rows("relations")?);
    trajectories(source, &by_turn, &zones, counted, page);
    if counted == Counted::Living {
        shares_over_time(&by_turn, &zones, page);
    }

    let rows = source.rows("relation_causes")?;
    let pairs = (source.factions.len() * source.factions.len().saturating_sub(1)) as f64;
    let flows = by(&rows, "cause").into_iter();
    let mut flows: Vec<(String, f64, f64)> = flows
        .map(|(cause, rows)| (spaced(cause), total(&rows, "gained") / pairs, -total(&rows, "lost") / pairs))
        .collect();
    flows.retain(|&(_, gained, lost)| gained > lost);
    flows.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
    let parts = vec![
        Part { name: "gained".into(), colour: INK, values: flows.iter().map(|flow| flow.1).collect() },
        Part { name: "lost".into(), colour: GREY, values: flows.iter().map(|flow| flow.2).collect() },
    ];
    let categories = flows.iter().map(|flow| flow.0.clone()).collect();
    let chart = Stacks { axis: "standing a game".into(), categories, parts, ..Stacks::default() };
    let caption = "What moves one faction's opinion of another in the mean game, averaged over all pairs.";
    page.show("relation-causes", "Standing by cause", caption, Chart::Stacks(chart));

    let every_turn: Vec<&Row> = by_turn.iter().collect();
    let shares = zones.iter().map(|zone| (&zone.label, share(&every_turn, &zone.label)));
    let Some((commonest, its_share)) = shares.filter(|band| band.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    else {
        return Ok(());
    };
    let finals = summary.family("standing_final");
    let means = || finals.iter().map(|(_, standing)| standing.mean);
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
        "relations",
        format!("The commonest attitude between factions is “{commonest}”."),
        evidence,
    );
    Ok(())
}

/// The share of the opinions behind `rows` that lie in a band.
fn share(rows: &[&Row], band: &str) -> f64 {
    let column = format!("share_{band}");
    rows.iter().map(|row| row.number(&column) * row.number("games")).sum::<f64>() / total(rows, "games")
}

fn shares_over_time(rows: &[Row], zones: &[Zone], page: &mut Page) {
    let turns = groups(rows, |row| row.number("turn") as u32);
    let series = zones.iter().enumerate().map(|(place, zone)| {
        let points = turns.iter().map(|(turn, rows)| Point::bare((*turn).into(), share(rows, &zone.label)));
        Series::new(&zone.label, if place == 0 { colour(6) } else { other_colour(place) }, points)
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
fn attitudes(source: &Source) -> Vec<Zone> {
    let keys = source.scenario().keys();
    let names =
        keys.filter_map(|key| key.name.strip_prefix("relations.bands.")?.strip_suffix(".loss_weight"));
    // The lowest band has no start of its own, and `max` passes over NaN.
    let starts: Vec<(&str, f64)> = names
        .map(|name| (name, source.number(&format!("relations.bands.{name}.from")).max(-LIMIT)))
        .collect();
    let middle = (starts.len() as f64 - 1.0) / 2.0;
    let zone = |(place, &(name, from)): (usize, &(&str, f64))| {
        let to = starts.get(place + 1).map_or(LIMIT, |next| next.1);
        Zone { label: name.into(), from, to, tint: place as f64 / middle - 1.0 }
    };
    starts.iter().enumerate().map(zone).collect()
}

fn trajectories(source: &Source, rows: &[Row], zones: &[Zone], counted: Counted, page: &mut Page) {
    let mut panels = Vec::new();
    for from in &source.factions {
        let opinions = having(rows, &[("from", from)]);
        for to in source.factions.iter().filter(|&to| to != from) {
            let title = format!("{from} → {to}");
            let points = having(opinions.iter().copied(), &[("to", to)]);
            let points = points.into_iter().map(|row| percentiles(row, "mean"));
            let chart = Lines {
                x: "turn".into(),
                y: "standing".into(),
                band: PERCENTILES,
                domain: Some([-LIMIT, LIMIT]),
                zones: zones.to_vec(),
                series: vec![Series::new(&title, source.colour(from), points)],
                ..Lines::default()
            };
            panels.push(Panel::new(title, Chart::Lines(chart)));
        }
    }
    page.figures.push(Figure {
        id: "relations",
        title: "Relations over time".into(),
        caption: format!(
            "What the faction of each row thinks of the faction of each column, turn by turn. The line is the \
             mean, shaded out to the middle 90% of games. The stripes are the bands of attitude. {}",
            counted.caption()
        ),
        square: source.factions.clone(),
        views: vec![View { name: String::new(), panels }],
    });
}
