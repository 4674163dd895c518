//! Honor over time, and where it comes from.

use super::{Counted, PERCENTILES, fates};
use crate::{
    error::Result,
    model::{
        Results, Summary,
        page::{
            Page, Panel, Tone, View,
            chart::{self, Chart, GREY, INK, Level, Lines, Part, Point, Series, Stacks, Zone},
        },
    },
    models::candlebre::measure::{
        metrics::REALM_HONOR,
        rows::{HONOR_CAUSES, HonorCauseRow, HonorRow, REALM},
    },
    scenario::Scenario,
    stats::Interval,
    table::{Unit::Plain, groups, ranked, total},
    wording::{listed, spaced},
};

pub const LEVELS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

type Cause<'a> = (&'a str, Vec<&'a HonorCauseRow>);

pub fn fill(
    results: &Results,
    summary: &Summary,
    by_turn: &[HonorRow],
    counted: Counted,
    page: &mut Page,
) -> Result<()> {
    over_time(results, by_turn, counted, page)?;
    let rows = results.rows(&HONOR_CAUSES)?;
    let mut causes = groups(&rows, |row| &*row.cause);
    causes.retain(|(_, rows)| total(rows, |row| row.gained + row.lost) > 0.0);
    let causes = ranked(&causes, |(_, rows)| net(rows));
    judge(summary.get(REALM_HONOR.name)?, &causes, counted, page);
    by_cause(results, &causes, page);
    Ok(())
}

fn net(rows: &[&HonorCauseRow]) -> f64 {
    chart::net(rows.iter().flat_map(|row| [row.gained, -row.lost]))
}

fn over_time(results: &Results, rows: &[HonorRow], counted: Counted, page: &mut Page) -> Result<()> {
    let (victory, factions) =
        (results.scenario.root().read::<f64>("victory.honor")?, results.scenario.factions());
    let of_factions = || rows.iter().filter(|row| row.faction != REALM);
    let low = of_factions().map(|row| row.p05).fold(-10.0, f64::min);
    let high = of_factions().map(|row| row.p95).fold(10.0, f64::max);
    // A mark for victory that is out of all reach would flatten the lines.
    let high = if victory < 4.0 * high { high.max(victory) } else { high };
    let domain = [low * 1.08, high * 1.08];
    let backdrop = Lines {
        x: "turn".into(),
        y: "honor".into(),
        band: PERCENTILES,
        domain: Some(domain),
        zones: zones(results.scenario, domain)?,
        levels: vec![Level::new("victory", victory)],
        ..Lines::default()
    };
    let own = |name| rows.iter().filter(move |row| row.faction == name);
    let medians = |name, levels: &[Zone]| {
        let points = own(name).map(|row| {
            (
                Point(row.turn as f64, row.p50, row.p05, row.p95, row.games),
                median_note(row.p50, levels).into(),
            )
        });
        vec![Series::noted(name, results.colour(name), points)]
    };
    let realm = Lines {
        x: "turn".into(),
        y: "honor".into(),
        band: PERCENTILES,
        levels: vec![Level::new("", 0.0)],
        series: medians(REALM, &[]),
        ..Lines::default()
    };
    let panels = factions.iter().map(|&name| {
        Panel::new(name, Chart::Lines(Lines { series: medians(name, &backdrop.zones), ..backdrop.clone() }))
    });
    let panels = panels.chain([Panel::new("all factions added up", Chart::Lines(realm))]);

    let means = factions.iter().map(|&name| {
        Series::new(
            name,
            results.colour(name),
            own(name).map(|row| Point::new(row.turn as f64, row.mean, row.games)),
        )
    });
    let means = Lines { band: None, domain: None, series: means.collect(), ..backdrop.clone() };
    let mut views = vec![View::new("medians", panels), View::of("means", Chart::Lines(means))];
    views.extend([fates::honor(results, &backdrop)?, fates::levels(results)?]);
    if counted == Counted::Living {
        let living = rows.iter().filter(|row| row.faction == REALM);
        let living = living.filter_map(|row| Some(Point::bare(row.turn as f64, row.living.0?)));
        let series = vec![Series::new("factions in play", INK, living)];
        let lines = Lines { x: "turn".into(), y: "factions in play".into(), series, ..Lines::default() };
        views.push(View::of("factions in play", Chart::Lines(lines)));
    }
    let caption = format!(
        "A median is shaded out to the middle 90% of games, and a mean to its 95% interval. The stripes are \
         the levels of honor. {} {}",
        fates::CAPTION,
        counted.caption()
    );
    page.show_views("honor", "Honor over time", &caption, views);
    Ok(())
}

/// A level begins at its `from`, on either side of 0.
fn median_note(median: f64, levels: &[Zone]) -> String {
    let is_reached = |level: &&Zone| {
        if median < 0.0 {
            level.tint < 0.0 && median <= level.to
        } else {
            level.tint > 0.0 && median >= level.from
        }
    };
    let level = levels.iter().rfind(is_reached).map(|level| format!(", at the level “{}”", level.label));
    format!("their median{}", level.unwrap_or_default())
}

/// The levels of honor and of infamy. The last of each runs on past the chart.
fn zones(scenario: &Scenario, [low, high]: [f64; 2]) -> Result<Vec<Zone>> {
    let levels = LEVELS.map(|level| scenario.root().child("honor.levels").child(level));
    let mut zones = Vec::new();
    for (place, level) in levels.iter().enumerate() {
        let from: f64 = level.read("from")?;
        let to = levels.get(place + 1).map_or(Ok(high.max(-low).max(from)), |next| next.read("from"))?;
        let tint = (place + 1) as f64 / LEVELS.len() as f64;
        zones.push(Zone { label: level.read("honorable")?, from, to, tint });
        zones.push(Zone { label: level.read("infamous")?, from: -to, to: -from, tint: -tint });
    }
    Ok(zones)
}

fn judge(realm: Interval, causes: &[&Cause], counted: Counted, page: &mut Page) {
    let nets = || causes.iter().map(|(cause, rows)| (spaced(cause), net(rows)));
    let minted: Vec<_> = nets().filter(|&(_, net)| net > 0.0).take(3).collect();
    let burnt: Vec<_> = nets().rev().filter(|&(_, net)| net < 0.0).take(3).collect();
    let say = |causes: &[(String, f64)]| {
        let each: Vec<String> =
            causes.iter().map(|(cause, net)| format!("{cause} {}", Plain.signed(*net))).collect();
        if each.is_empty() { "none".into() } else { listed(&each, 3) }
    };
    let headline = match (minted.first(), burnt.first()) {
        (Some((made, _)), Some((lost, _))) => {
            format!("Honor is minted most by “{made}”, and drained most by “{lost}”.")
        }
        (Some((made, _)), None) => format!("Honor is minted most by “{made}”, and nothing drains it."),
        (None, _) => "Nothing mints honor.".into(),
    };
    let evidence = format!(
        "In net points a game, the sources are {}; the drains are {}. {} together end with {}.",
        say(&minted),
        say(&burnt),
        if counted == Counted::Living { "The survivors" } else { "Survivors and eliminated factions" },
        Plain.with_interval(realm)
    );
    page.find(Tone::Fact, "honor-causes", headline, evidence);
}

fn by_cause(results: &Results, causes: &[&Cause], page: &mut Page) {
    let chart = |axis: &str, parts| {
        let categories = causes.iter().map(|(cause, _)| spaced(cause)).collect();
        Chart::Stacks(Stacks { axis: axis.into(), categories, parts, ..Stacks::default() })
    };
    let each =
        |value: &dyn Fn(&[&HonorCauseRow]) -> f64| causes.iter().map(|(_, rows)| value(rows)).collect();
    let factions = results.scenario.factions().into_iter().map(|name| Part {
        name: name.into(),
        colour: results.colour(name),
        values: each(&|rows| {
            net(&rows.iter().copied().filter(|row| row.faction == name).collect::<Vec<_>>())
        }),
    });
    let gross = [
        Part { name: "gained".into(), colour: INK, values: each(&|rows| total(rows, |row| row.gained)) },
        Part { name: "lost".into(), colour: GREY, values: each(&|rows| -total(rows, |row| row.lost)) },
    ];
    page.show_views(
        "honor-causes",
        "Honor by cause",
        "What each cause adds or takes away in the mean game. One that only moves honor between factions \
         nets to about zero, however much it moves.",
        [
            View::of("net, by faction", chart("net honor a game", factions.collect())),
            View::of("gained and lost", chart("honor a game, all factions", gross.into())),
        ],
    );
}
