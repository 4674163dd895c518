//! Who wins, and whether the seat or the turn order decides it.

use crate::{
    report::{
        chart::{Chart, INK, Interval, Intervals, Level},
        page::{Page, Panel, Tone, View},
        pages::outcomes::Summary,
        source::Source,
        unit::Unit::{Percent, Points},
    },
    scenario::Value,
    stats::{Estimate, chi_square_uniform_p, critical, likelihood_bounds},
    wording::{agree, counted, listed},
};

/// Win rates count as even once each is known to lie this close to the fair share, as a part of it.
const EVEN: f64 = 0.15;

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) {
    let wins = summary.family("win_rate");
    judge_factions(&wins, page);
    let chart = |rates: &[(&str, Estimate)], prefix: &str| {
        let row = |&(name, rate): &(&str, Estimate)| {
            Interval::new(format!("{prefix}{name}"), source.faction_colour(name).unwrap_or(INK), rate)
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
    let (seats, places) = (summary.family("seat_win_rate"), summary.family("order_win_rate"));
    judge_lots(
        source,
        [("seat", "setup.shuffle_seats", &seats), ("turn order", "setup.shuffle_order", &places)],
        page,
    );
    let lots =
        [Panel::new("By seat", chart(&seats, "seat ")), Panel::new("By turn order", chart(&places, "no. "))];
    page.show_views(
        "wins",
        "Who wins",
        "The share of games won. Each whisker is a 95% interval, taken alone.",
        [View::of("by faction", chart(&wins, "")), View::new("by seat and turn order", lots)],
    );
}

fn judge_factions(wins: &[(&str, Estimate)], page: &mut Page) {
    let Some(games) = wins.first().map(|(_, rate)| rate.n).filter(|&games| games > 0) else { return };
    let fair = 1.0 / wins.len() as f64;
    // Luck gets a 5% chance to flag anyone, shared among the factions. Of two, each mirrors the other.
    let looks = if wins.len() == 2 { 1.0 } else { wins.len() as f64 };
    let reach = critical(0.025 / looks, u64::MAX);
    let bounds = |rate: &Estimate| likelihood_bounds(rate.mean, games as f64, reach);
    let allowing = format!("allowing for {}", counted(wins.len(), "faction"));

    let strong: Vec<_> = wins.iter().filter(|(_, rate)| bounds(rate).0 > fair).collect();
    let weak: Vec<_> = wins.iter().filter(|(_, rate)| bounds(rate).1 < fair).collect();
    for (flagged, strength) in
        [(&strong, "strong"), (&weak, "weak")].into_iter().filter(|(some, _)| !some.is_empty())
    {
        let names: Vec<&str> = flagged.iter().map(|&&(name, _)| name).collect();
        let rates: Vec<String> = flagged
            .iter()
            .map(|(name, rate)| format!("{name} wins {}", Percent.with_interval(*rate)))
            .collect();
        let is = agree(names.len(), "is", "are");
        let is_slight = flagged.iter().all(|(_, rate)| (rate.mean - fair).abs() < EVEN * fair);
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
    let means = || wins.iter().map(|(_, rate)| rate.mean);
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

type Lot<'a> = (&'a str, &'a str, &'a [(&'a str, Estimate)]);

/// The same tests as on the closing screen of `run`. Only an effect is worth a finding.
fn judge_lots(source: &Source, lots: [Lot; 2], page: &mut Page) {
    for (what, key, rates) in lots {
        let is_drawn = source.key(key).is_some_and(|key| *key.value == Value::Flag(true));
        let wins: Vec<u64> =
            rates.iter().map(|(_, rate)| (rate.mean * rate.n as f64).round() as u64).collect();
        let by_rate = |a: &&(&str, Estimate), b: &&(&str, Estimate)| a.1.mean.total_cmp(&b.1.mean);
        let (Some(worst), Some(best)) = (rates.iter().min_by(by_rate), rates.iter().max_by(by_rate)) else {
            continue;
        };
        let p = chi_square_uniform_p(&wins);
        if is_drawn && best.1.n >= 5 * rates.len() as u64 && p < 0.025 {
            let p = if p < 0.001 { "p < 0.001".into() } else { format!("p = {p:.3}") };
            let [best, worst] =
                [best, worst].map(|(place, rate)| format!("{place} wins {}", Percent.show(rate.mean)));
            let evidence = format!("Number {best} and number {worst}, whichever faction draws it ({p}).");
            page.find(Tone::Problem, "wins", format!("The {what} helps to decide who wins."), evidence);
        }
    }
}
