//! Pace: how safe a lead is, when games are decided, and how factions spend them.

use crate::{
    error::Result,
    model::{
        Results, Summary,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, INK, IntervalRow, Intervals, Level, Lines, Point, Series},
        },
    },
    models::candlebre::measure::{
        metrics::TURNS,
        rows::{LEADERS, LeaderRow},
    },
    stats::FEWEST_GAMES,
    table::Unit::{Percent, Plain},
    wording::{counted, listed},
};

const DECIDED_TURN: &str = "decided_turn";
const FIRST_ELIMINATION: &str = "first_elimination_turn";
const LEAD_CHANGES: &str = "lead_changes";
const COMEBACK_RATE: &str = "comeback_rate";

/// The metrics of `pace.toml` in panels, each with its title and its axis.
const PANELS: [(&str, &str, &[&str]); 4] = [
    ("When things happen", "turn", &[FIRST_ELIMINATION, DECIDED_TURN]),
    (
        "How a faction spends the game",
        "turns",
        &["turns_at_war", "turns_in_peace", "turns_allied", "turns_out"],
    ),
    ("Reversals", "times a game", &[LEAD_CHANGES, "betrayals", "level_bounces"]),
    ("Comebacks", "winners", &[COMEBACK_RATE]),
];

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    let leaders = results.rows_if_saved(&LEADERS)?;
    let points = leaders.iter().map(|row| Point::new(row.turn as f64, row.win_rate, row.games_led));
    let lines = Lines {
        unit: Percent,
        x: "turn".into(),
        y: "games that the leader wins".into(),
        domain: Some([0.0, 1.0]),
        levels: vec![Level::new("fair share", 1.0 / results.scenario.factions().len() as f64)],
        series: vec![Series::new("the leader", INK, points)],
        ..Lines::default()
    };
    let caption = "How often the faction with the most provinces goes on to win, with its 95% interval. Each turn \
                   counts the games that lasted that long, and had no tie for the lead. An early rise means that \
                   games are settled long before they end.";
    page.show("leader", "Pace: the leader's chance of winning", caption, Chart::Lines(lines));

    let mut panels = Vec::new();
    for (title, axis, metrics) in PANELS {
        let row = |&metric: &&str| {
            let note = results.metrics.subject(metric);
            Ok(IntervalRow { note, ..IntervalRow::new(metric, INK, summary.get(metric)?) })
        };
        let (unit, rows) = (results.unit(metrics[0]), metrics.iter().map(row).collect::<Result<_>>()?);
        let chart = Intervals { unit, axis: axis.into(), bars: true, rows, ..Intervals::default() };
        panels.push(Panel::new(title, Chart::Intervals(chart)));
    }
    let caption = "Each mean with its 95% interval. Point at one to read what it counts.";
    page.show_views("pace", "Pace: turning points, war and peace", caption, [View::new("", panels)]);

    let length = summary.get(TURNS.name)?.mean;
    judge_lead(&leaders, length, page);
    judge_turning_points(summary, length, page)
}

/// The turns are fixed by the length of the mean game, and not picked for their rates.
fn judge_lead(leaders: &[LeaderRow], length: f64, page: &mut Page) {
    let Some(start) = leaders.first().map(|row| row.turn as f64) else { return };
    let at = |part: f64| {
        let turn = (start + part * (length - start)).round();
        leaders.iter().find(|row| row.turn as f64 == turn && row.games_led >= FEWEST_GAMES)
    };
    let Some(middle) = at(0.5) else { return };
    let headline = format!(
        "The leader at turn {}, halfway through the mean game, wins {} of the time.",
        middle.turn,
        Percent.show(middle.win_rate.mean)
    );
    let say = |row: &LeaderRow| {
        let (rate, games) = (Percent.with_interval(row.win_rate), counted(row.games_led, "game"));
        format!("{rate} of {games} at turn {}", row.turn)
    };
    let mut rows: Vec<_> = [0.25, 0.5, 0.75].into_iter().filter_map(at).map(say).collect();
    rows.dedup();
    page.find(Tone::Fact, "leader", headline, format!("The leader in provinces wins {}.", listed(&rows, 3)));
}

fn judge_turning_points(summary: &Summary, length: f64, page: &mut Page) -> Result<()> {
    let decided = summary.get(DECIDED_TURN)?;
    if !decided.mean.is_finite() {
        return Ok(());
    }
    let headline = format!("The mean game is decided at turn {:.0} of {length:.0}.", decided.mean);
    let mut evidence = format!(
        "That is the turn from which the winner leads in provinces for good, or else the last: {}. The mean number of \
         changes of lead is {}, and {} of winners once trailed by a tenth of the map.",
        Plain.with_interval(decided),
        Plain.show(summary.get(LEAD_CHANGES)?.mean),
        Percent.show(summary.get(COMEBACK_RATE)?.mean)
    );
    let first_fall = summary.get(FIRST_ELIMINATION)?.mean;
    if first_fall.is_finite() {
        evidence += &format!(" Where a faction falls, the first does at turn {first_fall:.0} on average.");
    }
    page.find(Tone::Fact, "pace", headline, evidence);
    Ok(())
}
