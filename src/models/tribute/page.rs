//! The findings and figures of a run.

use super::tables::{ALL_LEVELS, DEMAND, DEMANDS, DemandRow, FAULTS, FaultRow};
use crate::{
    error::Result,
    model::{
        Results, Summary,
        page::{
            Page, Panel, Tone, View,
            chart::{
                Chart, Heat, INK, IntervalRow, Intervals, Level, LineStyle, Lines, Point, Series, colour,
            },
        },
    },
    stats::{Z_95, critical},
    table::{
        Unit::{self, Percent, Plain},
        groups,
    },
    wording::{counted, listed, spaced},
};

const POWER: &str = "the AI's power over the player's";

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    let rate = |metric| summary.get(metric).map(|rate| Percent.with_interval(rate));
    page.find(
        Tone::Fact,
        "behaviour",
        format!("The AI demands tribute in {} of audiences.", Percent.show(summary.get("demand_rate")?.mean)),
        format!("It attacks in {} and offers peace in {}.", rate("attack_rate")?, rate("peace_offer_rate")?),
    );
    let demands = results.rows(&DEMANDS)?;
    by_power(&demands, page);
    by_difficulty(&demands, page);
    faults(&results.rows(&FAULTS)?, page);
    Ok(())
}

fn band(row: &DemandRow) -> String {
    match row.balance_to {
        None => format!("{}× up", row.balance_from),
        Some(to) => format!("{}–{to}×", row.balance_from),
    }
}

fn by_power(rows: &[DemandRow], page: &mut Page) {
    let rows = || rows.iter().filter(|row| row.difficulty == ALL_LEVELS);
    let categories: Vec<String> = groups(rows(), band).into_iter().map(|(band, _)| band).collect();
    let rates = groups(rows().filter(|row| row.measure != DEMAND), |row| &*row.measure);
    let series = rates.iter().enumerate().map(|(place, (measure, rows))| {
        let x = |row| categories.iter().position(|known| *known == band(row)).unwrap_or(0) as f64;
        let points = rows.iter().map(|row| Point::new(x(row), row.mean, row.games));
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

    let met: Vec<&DemandRow> = rows().filter(|row| row.measure == DEMAND && row.games > 1).collect();
    if let [weakest, .., strongest] = met[..] {
        let [weak, strong] = [weakest.mean, strongest.mean];
        let (tone, headline) = if strong.low > weak.high {
            (Tone::Fact, "A stronger AI demands more gold.")
        } else if strong.high < weak.low {
            (Tone::Problem, "A stronger AI demands less gold.")
        } else {
            (Tone::Unsure, "These games do not show that a stronger AI demands more.")
        };
        let [from, to] =
            [weakest, strongest].map(|row| format!("{} at {}", Plain.with_interval(row.mean), band(row)));
        page.find(
            tone,
            "demands",
            headline,
            format!("By {POWER}, the mean demand goes from {from} to {to}."),
        );
    }
}

fn by_difficulty(rows: &[DemandRow], page: &mut Page) {
    let views = groups(rows, |row| &*row.measure).into_iter().map(|(measure, rows)| {
        let unit = Unit::rate_if(measure != DEMAND);
        let mut heat = Heat { unit, x: POWER.into(), ..Heat::default() };
        for row in rows.iter().filter(|row| row.difficulty != ALL_LEVELS) {
            let audiences = counted(row.games, "audience");
            let note = format!("{} over {audiences}", unit.with_interval(row.mean));
            heat.put(&row.difficulty, &band(row), row.mean.mean, note);
        }
        View::of(if unit == Plain { "demand in gold".into() } else { spaced(measure) }, Chart::Heat(heat))
    });
    let caption = "Means over all audiences, counting 0 where the AI demands nothing.";
    page.show_views("demands", "Demands by power and difficulty", caption, views);
}

fn faults(rows: &[FaultRow], page: &mut Page) {
    let both =
        |row: &FaultRow| format!("from {} to {}", row.unit().show(row.faithful), row.unit().show(row.mended));
    // Each interval is stretched to allow for how many there are.
    let stretch = critical(0.025 / rows.len().max(1) as f64, u64::MAX) / Z_95;
    let is_real = |row: &&FaultRow| row.diff.mean.abs() > stretch * (row.diff.high - row.diff.low) / 2.0;
    let real: Vec<String> =
        rows.iter().filter(is_real).map(|row| format!("{} {}", row.measure.words(), both(row))).collect();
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
        let row = |row: &FaultRow| IntervalRow {
            note: format!("{} fault: {}", row.fault, both(row)),
            ..IntervalRow::new(row.measure.words(), INK, row.diff)
        };
        let chart = Intervals {
            unit: Unit::rate_if(!gold).of_change(),
            axis: "mended less faithful".into(),
            reference: Some(Level::new("", 0.0)),
            rows: rows.iter().filter(|row| row.measure.is_gold() == gold).map(row).collect(),
            ..Intervals::default()
        };
        Panel::new(title, Chart::Intervals(chart))
    });
    let caption = "Every audience is held both ways on the same luck. Whiskers are 95% intervals.";
    page.show_views("faults", "What mending the faults changes", caption, [View::new("", panels)]);
}
