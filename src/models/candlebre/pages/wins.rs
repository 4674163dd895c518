//! Who wins, and whether the seat or the turn order decides it.

use crate::{
    error::Result,
    model::{
        Results, Summary, SummaryRow, WIN_RATE,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, IntervalRow, Intervals, Level},
        },
    },
    models::candlebre::{
        measure::{
            fairness::{Lot, judge_lot},
            metrics::{ORDER_WIN_RATE, SEAT_WIN_RATE},
        },
        start::lots_drawn,
    },
    stats::{critical, likelihood_bounds},
    table::Unit::{Percent, Points},
    wording::{agree, counted, listed},
};

/// Win rates count as even once each is known to lie this close to the fair share, as a part of it.
const EVEN: f64 = 0.15;
const BY_LOT: &str = "by seat and turn order";

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    let wins = summary.family(&WIN_RATE);
    judge_factions(&wins, page);
    let chart = |rates: &[(&str, &SummaryRow)], prefix: &str| {
        let row = |&(name, row): &(&str, &SummaryRow)| {
            IntervalRow::new(format!("{prefix}{name}"), results.colour(name), row.mean).of_metric(&row.metric)
        };
        Chart::Intervals(Intervals {
            unit: Percent,
            axis: "games won".into(),
            reference: Some(Level::new("fair share", 1.0 / rates.len() as f64)),
            bars: true,
            rows: rates.iter().map(row).collect(),
            ..Intervals::default()
        })
    };
    let (seats, places) = (summary.family(&SEAT_WIN_RATE), summary.family(&ORDER_WIN_RATE));
    let drawn = lots_drawn(results.scenario)?;
    for (lot, is_drawn) in [(Lot::Seat, drawn.shuffle_seats), (Lot::TurnOrder, drawn.shuffle_order)] {
        let conclusion = judge_lot(lot, is_drawn, &summary.rows);
        if conclusion.tone == Tone::Problem {
            page.conclude(("wins", BY_LOT), conclusion);
        }
    }
    let lots =
        [Panel::new("By seat", chart(&seats, "seat ")), Panel::new("By turn order", chart(&places, "no. "))];
    page.show_views(
        "wins",
        "Who wins",
        "The share of games won. Each whisker is a 95% interval, taken alone.",
        [View::of("by faction", chart(&wins, "")), View::new(BY_LOT, lots)],
    );
    Ok(())
}

fn judge_factions(wins: &[(&str, &SummaryRow)], page: &mut Page) {
    let Some(games) = wins.first().map(|(_, rate)| rate.n).filter(|&games| games > 0) else { return };
    let fair = 1.0 / wins.len() as f64;
    // Luck gets a 5% chance to flag anyone, shared among the factions. Of two, each mirrors the other.
    let looks = if wins.len() == 2 { 1.0 } else { wins.len() as f64 };
    let reach = critical(0.025 / looks, u64::MAX);
    let bounds = |rate: &SummaryRow| likelihood_bounds(rate.mean.mean, games as f64, reach);
    let allowing = format!("allowing for {}", counted(wins.len(), "faction"));

    let strong: Vec<_> = wins.iter().filter(|(_, rate)| bounds(rate).0 > fair).collect();
    let weak: Vec<_> = wins.iter().filter(|(_, rate)| bounds(rate).1 < fair).collect();
    for (flagged, strength) in
        [(&strong, "strong"), (&weak, "weak")].into_iter().filter(|(some, _)| !some.is_empty())
    {
        let names: Vec<&str> = flagged.iter().map(|&&(name, _)| name).collect();
        let rates: Vec<String> = flagged
            .iter()
            .map(|(name, rate)| format!("{name} wins {}", Percent.with_interval(rate.mean)))
            .collect();
        let is = agree(names.len(), "is", "are");
        let is_slight = flagged.iter().all(|(_, rate)| (rate.mean.mean - fair).abs() < EVEN * fair);
        let degree = if is_slight { "a little too" } else { "too" };
        page.find(
            Tone::Problem,
            "wins",
            format!("{} {is} {degree} {strength}.", listed(&names, 8)),
            format!(
                "{}. A fair share is {}, and luck cannot explain the gap, {allowing}.",
                listed(&rates, 8),
                Percent.show(fair)
            ),
        );
    }
    if !strong.is_empty() || !weak.is_empty() {
        return;
    }
    let widest = wins.iter().map(|(_, rate)| bounds(rate)).map(|(low, high)| (fair - low).max(high - fair));
    let widest = widest.fold(0.0, f64::max);
    let means = || wins.iter().map(|(_, rate)| rate.mean.mean);
    let seen = format!(
        "Win rates run from {} to {} over {}, and luck could explain that, {allowing}.",
        Percent.show(means().fold(1.0, f64::min)),
        Percent.show(means().fold(0.0, f64::max)),
        counted(games, "game")
    );
    let (gap, fair_share) = (Points.show(widest), Percent.show(fair));
    if widest <= EVEN * fair {
        let evidence = format!("{seen} Each is within {gap} of the fair {fair_share}.");
        page.find(Tone::Good, "wins", "No faction is too strong or too weak.", evidence);
    } else {
        let evidence = format!("{seen} A faction could still be {gap} from the fair {fair_share}.");
        page.find(
            Tone::Unsure,
            "wins",
            "The games are too few to tell whether any faction is too strong.",
            evidence,
        );
    }
}
