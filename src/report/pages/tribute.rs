//! A run of the tribute model.

use super::outcomes::Summary;
use crate::{
    error::Result,
    report::{
        chart::{Chart, Heat, INK, Interval, Intervals, Level, LineStyle, Lines, Point, Series, colour},
        page::{Page, Panel, Tone, View},
        row::{Row, by, groups, having},
        source::Source,
        unit::Unit::{self, Percent, Plain},
    },
    stats::{Z_95, critical},
    wording::{counted, listed, spaced},
};

const POWER: &str = "the AI's power over the player's";

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) -> Result<()> {
    let rate = |metric| Percent.with_interval(summary.get(metric));
    page.find(
        Tone::Fact,
        "behaviour",
        format!("The AI demands tribute in {} of audiences.", Percent.show(summary.get("demand_rate").mean)),
        format!("It attacks in {} and offers peace in {}.", rate("attack_rate"), rate("peace_offer_rate")),
    );
    let demands = source.rows("demands")?;
    by_power(&demands, page);
    by_difficulty(&demands, page);
    faults(&source.rows("faults")?, page);
    Ok(())
}

fn band(row: &Row) -> String {
    match (row.shown("balance_from"), row.shown("balance_to")) {
        (from, to) if to.is_empty() => format!("{from}× up"),
        (from, to) => format!("{from}–{to}×"),
    }
}

fn by_power(rows: &[Row], page: &mut Page) {
    let rows = having(rows, &[("difficulty", "all")]);
    let categories: Vec<String> =
        groups(rows.iter().copied(), band).into_iter().map(|(band, _)| band).collect();
    let (gold, rates): (Vec<_>, Vec<_>) =
        by(rows, "measure").into_iter().partition(|&(name, _)| name == "demand");
    let series = rates.iter().enumerate().map(|(place, (measure, rows))| {
        let x = |row: &Row| categories.iter().position(|known| *known == band(row)).unwrap_or(0) as f64;
        let points = rows.iter().map(|row| Point::new(x(row), row.estimate("mean")));
        Series::new(spaced(measure.trim_end_matches("_rate")), colour(place), points)
    });
    let chart = Lines {
        unit: Percent,
        x: POWER.into(),
        y: "share of audiences".into(),
        style: LineStyle::Dotted,
        series: series.collect(),
        categories,
        ..Lines::default()
    };
    let caption = "Over all difficulties, with 95% intervals.";
    page.show("behaviour", "What the AI does at each balance of power", caption, Chart::Lines(chart));

    let met: Vec<&Row> =
        gold.into_iter().flat_map(|(_, rows)| rows).filter(|row| row.number("games") > 1.0).collect();
    if let [weakest, .., strongest] = met[..] {
        let [weak, strong] = [weakest, strongest].map(|row| row.estimate("mean"));
        let (tone, headline) = if strong.low > weak.high {
            (Tone::Fact, "A stronger AI demands more gold.")
        } else if strong.high < weak.low {
            (Tone::Problem, "A stronger AI demands less gold.")
        } else {
            (Tone::Unsure, "These games do not show that a stronger AI demands more.")
        };
        let [from, to] = [weakest, strongest]
            .map(|row| format!("{} at {}", Plain.with_interval(row.estimate("mean")), band(row)));
        page.find(
            tone,
            "demands",
            headline,
            format!("By {POWER}, the mean demand goes from {from} to {to}."),
        );
    }
}

fn by_difficulty(rows: &[Row], page: &mut Page) {
    let views = by(rows, "measure").into_iter().map(|(measure, rows)| {
        let unit = Unit::rate_if(measure.ends_with("_rate"));
        let mut heat = Heat { unit, x: POWER.into(), ..Heat::default() };
        for row in rows.iter().filter(|row| row.text("difficulty") != "all") {
            let audiences = counted(row.number("games") as u64, "audience");
            let note = format!("{} over {audiences}", unit.with_interval(row.estimate("mean")));
            heat.put(row.text("difficulty"), &band(row), row.number("mean"), note);
        }
        View::of(if unit == Plain { "demand in gold".into() } else { spaced(measure) }, Chart::Heat(heat))
    });
    let caption = "Means over all audiences, counting 0 where the AI demands nothing.";
    page.show_views("demands", "Demands by power and difficulty", caption, views);
}

fn faults(rows: &[Row], page: &mut Page) {
    let is_gold = |row: &Row| ["gold_wasted", "player_gain"].contains(&row.text("measure"));
    let unit = |row: &Row| Unit::rate_if(!is_gold(row));
    let both = |row: &Row| {
        format!("from {} to {}", unit(row).show(row.number("faithful")), unit(row).show(row.number("mended")))
    };
    // Each interval is stretched to allow for how many there are.
    let stretch = critical(0.025 / rows.len().max(1) as f64, u64::MAX) / Z_95;
    let is_real = |row: &&Row| {
        row.number("diff").abs() > stretch * (row.number("ci_high") - row.number("ci_low")) / 2.0
    };
    let real: Vec<String> = rows
        .iter()
        .filter(is_real)
        .map(|row| format!("{} {}", spaced(row.text("measure")), both(row)))
        .collect();
    if real.is_empty() {
        let evidence = "No measure moves by more than luck could explain when they are mended.".into();
        page.find(
            Tone::Unsure,
            "faults",
            "These games do not show what the original's faults cost.",
            evidence,
        );
    } else {
        let headline =
            format!("The original's faults change {} of {}.", real.len(), counted(rows.len(), "measure"));
        page.find(Tone::Problem, "faults", headline, format!("Mending them takes {}.", listed(&real, 6)));
    }
    let panels = [(false, "Share of audiences, in points"), (true, "Gold")].map(|(gold, title)| {
        let row = |row: &Row| Interval {
            note: format!("{} fault: {}", row.text("fault"), both(row)),
            ..Interval::new(spaced(row.text("measure")), INK, row.estimate("diff"))
        };
        let chart = Intervals {
            unit: Unit::rate_if(!gold).of_change(),
            axis: "mended less faithful".into(),
            reference: Some(Level::new("", 0.0)),
            rows: rows.iter().filter(|row| is_gold(row) == gold).map(row).collect(),
            ..Intervals::default()
        };
        Panel::new(title, Chart::Intervals(chart))
    });
    let caption = "Every audience is held both ways on the same luck. Whiskers are 95% intervals.";
    page.show_views("faults", "What mending the faults changes", caption, [View::new("", panels)]);
}
