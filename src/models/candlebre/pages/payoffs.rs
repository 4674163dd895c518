//! Spy missions, ranked by what they bring for their price.

use super::missions::ENOUGH_ATTEMPTS;
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Tone, View,
            chart::{BLUE, Chart, GREY, INK, IntervalRow, Intervals, Level, Part, Stacks, VERMILION},
        },
    },
    models::candlebre::measure::rows::{ALL_FACTIONS, MISSION_PAYOFFS, MissionPayoffRow},
    table::{Unit::Plain, ranked},
    wording::{counted, listed, spaced},
};

type Figure = fn(&MissionPayoffRow) -> f64;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = results.rows_if_saved(&MISSION_PAYOFFS)?;
    let tried = || rows.iter().filter(|row| row.faction == ALL_FACTIONS && row.attempts > 0);
    let by_payoff = ranked(tried().filter(|row| row.payoff.mean.is_finite()), |row| row.payoff.mean);
    let row = |row: &&MissionPayoffRow| IntervalRow {
        note: format!(
            "{}, each at a price of {}, for a gain of {} and harm of {}",
            counted(row.attempts, "attempt"),
            Plain.show(row.price),
            Plain.show(row.gain),
            Plain.show(row.harm)
        ),
        ..IntervalRow::new(
            spaced(&row.mission),
            if row.payoff.low.is_finite() { INK } else { GREY },
            row.payoff,
        )
    };
    let payoffs = Intervals {
        axis: "gain and harm, over the price".into(),
        reference: Some(Level::new("breaks even", 1.0)),
        rows: by_payoff.iter().map(row).collect(),
        ..Intervals::default()
    };
    let stacks = |axis: &str, figures: &[(&str, _, Figure)]| {
        let missions = ranked(tried(), |row| figures.iter().map(|(.., figure)| figure(row)).sum());
        let part = |&(name, colour, figure): &(&str, _, Figure)| Part {
            name: name.into(),
            colour,
            values: missions.iter().map(|row| figure(row)).collect(),
        };
        Chart::Stacks(Stacks {
            axis: axis.into(),
            categories: missions.iter().map(|row| spaced(&row.mission)).collect(),
            parts: figures.iter().map(part).collect(),
            ..Stacks::default()
        })
    };
    let in_gold: [(_, _, Figure); 3] = [
        ("gain", BLUE, |row| row.gain),
        ("harm", VERMILION, |row| row.harm),
        ("price", GREY, |row| -row.price),
    ];
    let in_name: [(_, _, Figure); 2] =
        [("honor lost", INK, |row| row.honor_lost), ("standing lost", GREY, |row| row.standing_lost)];
    page.show_views(
        "mission-payoffs",
        "What each mission brings for its price",
        "The sender's gain and the harm to its rivals, over the gold and spies that it pays, all at the rules' own \
         prices. Information, discord, honor and standing have no price, so a mission that is sent for one of those \
         scores 0. A grey dot has too little behind it for an interval, and a mission that cost nothing is only in \
         the other views.",
        [
            View::of("payoff", Chart::Intervals(payoffs)),
            View::of("in gold", stacks("gold an attempt", &in_gold)),
            View::of("in reputation", stacks("points an attempt", &in_name)),
        ],
    );
    judge(&by_payoff, page);
    Ok(())
}

/// `missions` come best first.
fn judge(missions: &[&MissionPayoffRow], page: &mut Page) {
    let known: Vec<_> =
        missions.iter().filter(|row| row.attempts >= ENOUGH_ATTEMPTS && row.payoff.mean != 0.0).collect();
    let [best, _, ..] = known[..] else { return };
    let name = |row: &MissionPayoffRow| format!("“{}”", spaced(&row.mission));
    // One without an interval is taken at its mean.
    let is_clear = known[1..].iter().all(|row| row.payoff.high.max(row.payoff.mean) < best.payoff.low);
    let (tone, headline) = match is_clear {
        true => (
            Tone::Fact,
            format!("Of the missions that are often sent, {} pays best for its price.", name(best)),
        ),
        false => (Tone::Unsure, "No mission clearly pays best for its price.".into()),
    };
    let each: Vec<_> = known
        .iter()
        .take(3)
        .map(|row| format!("{} for {}", Plain.with_interval(row.payoff), name(row)))
        .collect();
    let mut evidence = format!("Gain and harm over the price are {}.", listed(&each, 3));
    let losing: Vec<_> = known.iter().filter(|row| row.payoff.high < 1.0).map(|row| name(row)).collect();
    if !losing.is_empty() {
        evidence += &format!(" They fall short of the price for {}.", listed(&losing, 4));
    }
    page.find(tone, "mission-payoffs", headline, evidence);
}
