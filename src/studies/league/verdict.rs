//! What a league comes to, on the screen and on the page.

use super::tables::{BALANCE, BalanceRow, MATCHES, MatchRow, RATINGS, RatingRow};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Conclusion, Page, Tone,
            chart::{Chart, INK, IntervalRow, Intervals, Level, LineStyle, Lines, Point, Series},
        },
    },
    stats::{FEWEST_GAMES, Figure},
    studies::doubt,
    table::{Section, Unit::Percent, groups},
};

fn strongest(ratings: &[RatingRow], matches: &[MatchRow]) -> Conclusion {
    let (first, second) = (&ratings[0], &ratings[1]);
    let lone = |player: &RatingRow, field: &RatingRow| {
        let is_theirs = |row: &&MatchRow| row.player == player.player && row.field == field.player;
        matches.iter().find(is_theirs).map(|row| Percent.with_interval(row.win_rate)).unwrap_or_default()
    };
    let games = matches.iter().map(|row| row.n).min().unwrap_or(0);
    let (one, other) = (&first.player, &second.player);
    let conclusion = match first.rating.low > second.rating.high {
        _ if games < FEWEST_GAMES => return doubt::too_few("who is strongest", games),
        true => Conclusion::new(Tone::Fact, format!("The strongest player is {one}.")),
        false => {
            Conclusion::new(Tone::Unsure, format!("Neither {one} nor {other} is clearly the strongest."))
        }
    };
    conclusion.because(format!(
        "Alone against a field of {other}, {one} wins {}. The other way round, {other} wins {}.",
        lone(first, second),
        lone(second, first)
    ))
}

/// Sets the weakest player's table beside the strongest's. Luck alone flags a faction in one league in twenty.
fn balance(ratings: &[RatingRow], rows: &[BalanceRow]) -> Conclusion {
    let [strong, weak] = [0, ratings.len() - 1].map(|place| &ratings[place].player);
    let [strongs, weaks] = [strong, weak].map(|player| rows.iter().filter(move |row| row.player == *player));
    let (games, tail) = (rows[0].n, 0.025 / strongs.clone().count() as f64);
    if games < FEWEST_GAMES {
        return doubt::too_few("whether the balance changes with skill", games);
    }
    let figure = |row: &BalanceRow| Figure::rate((row.win_rate.mean * row.n as f64).round() as u64, row.n);
    let (mut moves, mut unseen) = (Vec::new(), 0.0_f64);
    for (after, before) in strongs.zip(weaks) {
        let (low, high) = figure(after).bounds_less(&figure(before), tail);
        unseen = unseen.max(high).max(-low);
        if low > 0.0 || high < 0.0 {
            let [from, to] = [before, after].map(|row| Percent.show(row.win_rate.mean));
            moves.push(format!("{} from {from} to {to}", after.faction));
        }
    }
    if moves.is_empty() {
        return Conclusion::new(Tone::Unsure, "The factions' balance does not clearly change with skill.")
            .because(format!(
                "From {weak} to {strong}, a faction could have moved by up to {}.",
                Percent.distance(unseen)
            ));
    }
    Conclusion::new(Tone::Problem, "The factions' balance changes with skill.")
        .because(format!("From {weak} in every seat to {strong}: {}.", moves.join(", ")))
}

pub fn sections(ratings: &[RatingRow], matches: &[MatchRow], factions: &[BalanceRow]) -> Vec<Section> {
    let fields: Vec<String> = ratings.iter().map(|row| format!("v {}", row.player)).collect();
    let header: Vec<&str> =
        ["player", "rating"].into_iter().chain(fields.iter().map(String::as_str)).collect();
    let standing = |RatingRow { player, rating }: &RatingRow| {
        let against = |field: &RatingRow| {
            let row = matches.iter().find(|row| row.player == *player && row.field == field.player);
            row.map(|row| Percent.with_interval(row.win_rate)).unwrap_or_default()
        };
        let rating = format!("{:+.0} ± {:.0}", rating.mean, rating.high - rating.mean);
        [player.clone(), rating].into_iter().chain(ratings.iter().map(against)).collect()
    };
    let Conclusion { headline, evidence, .. } = strongest(ratings, matches);
    let league = Section::new(headline, &header).with(ratings.iter().map(standing).collect(), evidence);

    let tables = groups(factions, |row| &*row.player);
    let header: Vec<&str> =
        ["all played by"].into_iter().chain(tables[0].1.iter().map(|row| &*row.faction)).collect();
    let table = |(player, rows): &(&str, Vec<&BalanceRow>)| {
        [player.to_string()]
            .into_iter()
            .chain(rows.iter().map(|row| Percent.show(row.win_rate.mean)))
            .collect()
    };
    let Conclusion { headline, evidence, .. } = balance(ratings, factions);
    vec![league, Section::new(headline, &header).with(tables.iter().map(table).collect(), evidence)]
}

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (ratings, matches, factions) =
        (results.rows(&RATINGS)?, results.rows(&MATCHES)?, results.rows(&BALANCE)?);
    if ratings.len() < 2 || factions.is_empty() {
        return Ok(());
    }
    let by_faction = groups(&factions, |row| &*row.faction);
    let fair = Level::new("fair share", 1.0 / by_faction.len() as f64);
    page.conclude("league", strongest(&ratings, &matches));
    let row = |row: &MatchRow| IntervalRow::new(format!("{} v {}", row.player, row.field), INK, row.win_rate);
    let (reference, rows) = (Some(fair.clone()), matches.iter().map(row).collect());
    let chart = Intervals { unit: Percent, axis: "win rate".into(), reference, rows, ..Intervals::default() };
    let caption = "How often one player wins against a field of another, as each faction in turn.";
    page.show("league", "Who beats whom", caption, Chart::Intervals(chart));

    page.conclude("skill", balance(&ratings, &factions));
    let categories: Vec<String> = ratings.iter().rev().map(|row| row.player.clone()).collect();
    let series = by_faction.iter().map(|(faction, rows)| {
        let place = |row: &BalanceRow| categories.iter().position(|player| *player == row.player);
        let points = rows.iter().filter_map(|row| Some(Point::new(place(row)? as f64, row.win_rate, row.n)));
        Series::new(*faction, results.colour(faction), points)
    });
    let chart = Lines {
        unit: Percent,
        x: "player of every faction, weakest first".into(),
        y: "win rate".into(),
        style: LineStyle::Dotted,
        levels: vec![fair],
        series: series.collect(),
        categories,
        ..Lines::default()
    };
    page.show(
        "skill",
        "Balance and skill",
        "Each faction's win rate, with 95% intervals.",
        Chart::Lines(chart),
    );
    Ok(())
}
