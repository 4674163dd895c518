//! The findings and figures of a run.

use super::{
    tables::{COLONIES, ColonyRow, DamageRow, ECO_DAMAGE, HANDICAPS, HandicapRow},
    turn::Measure,
};
use crate::{
    error::Result,
    mechanics::difficulty::Side,
    model::{
        Results, Summary,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, IntervalRow, Intervals, Level, Lines, Point, Series, colour},
        },
    },
    stats::Interval,
    table::{
        Unit::{self, Percent, Plain},
        groups, ranked,
    },
    wording::listed,
};

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    let level: String = results.scenario.root().read("colony.difficulty")?;
    let citizens = |metric| summary.get(metric).map(|citizens| Plain.show(citizens.mean));
    let lead = |metric| summary.get(metric).map(|lead| Plain.with_interval(lead));
    let (human, ai) = (citizens("population.human")?, citizens("population.ai")?);
    page.find(
        Tone::Fact,
        "growth",
        format!("At {level}, the AI ends with {ai} citizens to the human's {human}."),
        format!(
            "On the same luck, its lead is {} in citizens and {} in technologies.",
            lead("ai_lead.population")?,
            lead("ai_lead.technologies")?
        ),
    );
    handicaps(&results.rows(&HANDICAPS)?, page);
    growth(&results.rows(&COLONIES)?, page);
    eco_damage(&results.rows(&ECO_DAMAGE)?, &level, page);
    Ok(())
}

fn handicaps(rows: &[HandicapRow], page: &mut Page) {
    let panels = groups(rows, |row| row.measure).into_iter().map(|(measure, rows)| {
        let series = groups(rows, |row| &*row.level).into_iter().enumerate().map(|(place, (level, rows))| {
            let rows = rows.iter().filter(|row| row.human >= 2.0);
            Series::new(level, colour(place), rows.map(|row| Point::bare(row.turn as f64, row.ratio)))
        });
        let (x, y, levels) = ("turn".into(), "AI ÷ human".into(), vec![Level::new("", 1.0)]);
        Panel::new(
            measure.words(),
            Chart::Lines(Lines { x, y, levels, series: series.collect(), ..Lines::default() }),
        )
    });
    let caption = "What the AI has for each 1 of the human's, once the human has 2. Both follow one policy on the same luck.";
    page.show_views("handicaps", "Each level's handicap", caption, [View::new("", panels)]);

    let last_turn = rows.iter().map(|row| row.turn).max().unwrap_or(0);
    let ends = || rows.iter().filter(|row| row.measure == Measure::RowsBuilt && row.turn == last_turn);
    if let [most, .., least] = ranked(ends(), |row| row.ratio)[..] {
        let each: Vec<String> =
            ends().map(|row| format!("{} {}", row.level, Plain.show(row.ratio))).collect();
        let [least, most] = [least, most].map(|row| Plain.show(row.ratio));
        page.find(
            Tone::Fact,
            "handicaps",
            format!("Across the levels, the AI builds from {least} to {most} times what the human does."),
            format!("Rows built by turn {last_turn}, for each 1 of the human's: {}.", listed(&each, 8)),
        );
    }
}

fn growth(rows: &[ColonyRow], page: &mut Page) {
    let views = groups(rows, |row| row.measure).into_iter().map(|(measure, rows)| {
        let top = rows.iter().map(|row| row.mean.mean.max(row.mean.high)).fold(0.0, f64::max);
        let panels = groups(rows, |row| &*row.level).into_iter().map(|(level, rows)| {
            let series = groups(rows, |row| row.side).into_iter().map(|(side, rows)| {
                let points = rows.iter().map(|row| Point::new(row.turn as f64, row.mean, 0));
                Series::new(side.name(), colour(side as usize), points)
            });
            let chart = Lines {
                unit: Unit::rate_if(measure == Measure::EcoRisk),
                x: "turn".into(),
                y: measure.words(),
                domain: (top > 0.0).then_some([0.0, top]),
                series: series.collect(),
                ..Lines::default()
            };
            Panel::new(level, Chart::Lines(chart))
        });
        View::new(measure.words(), panels)
    });
    page.show_views("growth", "How the two colonies grow", "Means with 95% intervals, on one scale.", views);
}

fn eco_damage(rows: &[DamageRow], level: &str, page: &mut Page) {
    let onset = |row: &DamageRow| {
        let turns = Interval::new(row.first_damage_p50, (row.first_damage_p05, row.first_damage_p95));
        IntervalRow {
            note: format!("{} of games have any", Percent.show(row.damaged.mean)),
            ..IntervalRow::new(format!("{}, {}", row.level, row.side), colour(row.side as usize), turns)
        }
    };
    let chart = Intervals {
        axis: "turn of the first damage".into(),
        whiskers: Some("middle 90% of games"),
        rows: rows.iter().map(onset).collect(),
        ..Intervals::default()
    };
    let caption =
        "The median turn among the games with any damage. The whiskers span the middle 90% of those.";
    page.show("eco-damage", "When eco-damage begins", caption, Chart::Intervals(chart));

    let Some(human) = rows.iter().find(|row| row.level == level && row.side == Side::Human) else { return };
    let damaged = format!("It suffers any in {} of games.", Percent.with_interval(human.damaged));
    let headline = match human.first_damage_p50 {
        turn if turn.is_nan() => format!("At {level}, the human met no eco-damage."),
        turn => format!("At {level}, eco-damage first strikes the human around turn {}.", Plain.show(turn)),
    };
    page.find(Tone::Fact, "eco-damage", headline, damaged);
}
