//! Honor over time, and where it comes from.

use super::{Counted, PERCENTILES, percentiles};
use crate::{
    error::Result,
    report::{
        chart::{Chart, GREY, INK, Level, Lines, Part, Point, Series, Stacks, Zone},
        page::{Page, Panel, Tone, View},
        pages::outcomes::Summary,
        row::{Row, by, having, total},
        source::Source,
        unit::Unit::Plain,
    },
    wording::{listed, spaced},
};

const LEVELS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

pub fn fill(source: &Source, summary: &Summary, counted: Counted, page: &mut Page) -> Result<()> {
    over_time(source, &source.rows("honor")?, counted, page);
    let rows = source.rows("honor_causes")?;
    let mut causes = by(&rows, "cause");
    causes.retain(|(_, rows)| total(rows, "gained") + total(rows, "lost") > 0.0);
    causes.sort_by(|a, b| net(&b.1).total_cmp(&net(&a.1)));
    judge(summary, &causes, counted, page);
    by_cause(source, &causes, page);
    Ok(())
}

/// Rounded, so that a cause which only moves honor between factions comes to 0.
fn net(rows: &[&Row]) -> f64 {
    ((total(rows, "gained") - total(rows, "lost")) * 1e4).round() / 1e4
}

fn over_time(source: &Source, rows: &[Row], counted: Counted, page: &mut Page) {
    let victory = source.number("victory.honor");
    let of_factions = || rows.iter().filter(|row| row.text("faction") != "realm");
    let low = of_factions().map(|row| row.number("p05")).fold(-10.0, f64::min);
    let high = of_factions().map(|row| row.number("p95")).fold(10.0, f64::max);
    // A mark for victory that is out of all reach would flatten the lines.
    let high = if victory < 4.0 * high { high.max(victory) } else { high };
    let domain = [low * 1.08, high * 1.08];
    let backdrop = Lines {
        x: "turn".into(),
        y: "honor".into(),
        band: PERCENTILES,
        domain: Some(domain),
        zones: zones(source, domain),
        levels: vec![Level::new("victory", victory)],
        ..Lines::default()
    };
    let series = |name: &str, column: &str| {
        let points = having(rows, &[("faction", name)]).into_iter().map(|row| percentiles(row, column));
        Series::new(name, source.colour(name), points)
    };
    let realm = Lines {
        x: "turn".into(),
        y: "honor".into(),
        band: PERCENTILES,
        levels: vec![Level::new("", 0.0)],
        series: vec![series("realm", "p50")],
        ..Lines::default()
    };
    let panels = source.factions.iter().map(|name| {
        Panel::new(name, Chart::Lines(Lines { series: vec![series(name, "p50")], ..backdrop.clone() }))
    });
    let panels = panels.chain([Panel::new("all factions added up", Chart::Lines(realm))]);

    let means = source.factions.iter().map(|name| {
        let point = |row: &Row| Point::new(row.number("turn"), row.estimate("mean"));
        Series::new(name, source.colour(name), having(rows, &[("faction", name)]).into_iter().map(point))
    });
    let means = Lines { band: None, domain: None, series: means.collect(), ..backdrop.clone() };
    let mut views = vec![View::new("medians", panels), View::of("means", Chart::Lines(means))];
    if counted == Counted::Living {
        let living = having(rows, &[("faction", "realm")]);
        let living = living.iter().map(|row| Point::bare(row.number("turn"), row.number("living")));
        let series = vec![Series::new("factions in play", INK, living)];
        let lines = Lines { x: "turn".into(), y: "factions in play".into(), series, ..Lines::default() };
        views.push(View::of("factions in play", Chart::Lines(lines)));
    }
    let caption = format!(
        "A median is shaded out to the middle 90% of games, and a mean to its 95% interval. The stripes are \
         the levels of honor. {}",
        counted.caption()
    );
    page.show_views("honor", "Honor over time", &caption, views);
}

/// The levels of honor and of infamy. The last of each runs on past the chart.
fn zones(source: &Source, [low, high]: [f64; 2]) -> Vec<Zone> {
    let starts = LEVELS.map(|level| source.number(&format!("honor.levels.{level}.from")));
    let mut zones = Vec::new();
    for (place, level) in LEVELS.iter().enumerate() {
        let (from, to) =
            (starts[place], starts.get(place + 1).copied().unwrap_or(high.max(-low).max(starts[place])));
        let tint = (place + 1) as f64 / LEVELS.len() as f64;
        let title = |side: &str| {
            source
                .key(&format!("honor.levels.{level}.{side}"))
                .map(|key| key.value.texts().concat())
                .unwrap_or_default()
        };
        zones.push(Zone { label: title("honorable"), from, to, tint });
        zones.push(Zone { label: title("infamous"), from: -to, to: -from, tint: -tint });
    }
    zones
}

fn judge(summary: &Summary, causes: &[(&str, Vec<&Row>)], counted: Counted, page: &mut Page) {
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
        Plain.with_interval(summary.get("honor_final.realm"))
    );
    page.find(Tone::Fact, "honor-causes", headline, evidence);
}

fn by_cause(source: &Source, causes: &[(&str, Vec<&Row>)], page: &mut Page) {
    let chart = |axis: &str, parts| {
        let categories = causes.iter().map(|(cause, _)| spaced(cause)).collect();
        Chart::Stacks(Stacks { axis: axis.into(), categories, parts, ..Stacks::default() })
    };
    let each = |value: &dyn Fn(&[&Row]) -> f64| causes.iter().map(|(_, rows)| value(rows)).collect();
    let factions = source.factions.iter().map(|name| Part {
        name: name.clone(),
        colour: source.colour(name),
        values: each(&|rows| net(&having(rows.iter().copied(), &[("faction", name)]))),
    });
    let gross = [("gained", INK, 1.0), ("lost", GREY, -1.0)].map(|(column, colour, sign)| Part {
        name: column.into(),
        colour,
        values: each(&|rows| sign * total(rows, column)),
    });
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
