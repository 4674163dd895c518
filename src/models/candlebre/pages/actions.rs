//! The mechanics that players leave alone.

use indicatif::HumanCount;

use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Tone, View,
            chart::{Chart, Heat, Part, Stacks},
        },
    },
    models::candlebre::{
        measure::rows::{ACTIONS, ActionRow},
        rules::Answers,
        types::ActionKind,
    },
    stats::{Z_95, likelihood_bounds},
    table::{
        Unit::{Percent, Plain},
        groups, ranked, total,
    },
    wording::{agree, counted, listed, spaced},
};

/// An action is rare if a faction takes it up in fewer of its games than this.
const RARE: f64 = 0.02;
const SHOWN: usize = 20;

type Action<'a> = (&'a str, Vec<&'a ActionRow>);
type Figure = fn(&ActionRow) -> f64;

const GAMES_USED: Figure = |row| row.games_used as f64;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (mut rows, factions) = (results.rows(&ACTIONS)?, results.scenario.factions());
    let barred = barred_answers(results)?;
    rows.retain(|row| !barred.iter().any(|kind| <&str>::from(kind) == row.action));
    let (actions, games) = (groups(&rows, |row| &*row.action), results.games as f64);
    let chances = games * factions.len() as f64;
    let least_used = ranked(&actions, |(_, rows)| -total(rows, GAMES_USED));
    judge(&least_used, results.games, chances, page);

    let chart = |actions: &[&Action], figure: Figure, axis: &str| {
        let actions = &actions[..actions.len().min(SHOWN)];
        let part = |&name: &&str| {
            let own = |(_, rows): &&Action| {
                total(rows, |row| if row.faction == name { figure(row) } else { 0.0 }) / games
            };
            Part {
                name: name.into(),
                colour: results.colour(name),
                values: actions.iter().map(own).collect(),
            }
        };
        let categories = actions.iter().map(|(name, _)| spaced(name)).collect();
        let parts = factions.iter().map(part).collect();
        Chart::Stacks(Stacks { unit: Plain, axis: axis.into(), along: None, categories, parts })
    };
    let mut views = vec![View::of("least used", Chart::Heat(games_used(&least_used, results.games)))];
    let greatest: [(_, Figure, _); 2] = [
        ("most used", |row| row.attempts as f64, "attempts a game"),
        ("dearest", |row| row.gold_spent, "gold a game"),
    ];
    for (name, figure, axis) in greatest {
        let actions = ranked(&actions, |(_, rows)| total(rows, figure));
        views.push(View::of(name, chart(&actions, figure, axis)));
    }
    let caption = "These players choose what seems to pay. An action that they shun is weak, hard to reach, or \
                   beyond their wits; candlesim exploit prices each one.";
    page.show_views("actions", "Which mechanics are used", caption, views);
    Ok(())
}

/// Shares of each faction's own games, which do not add up and so are not stacked.
fn games_used(actions: &[&Action], games: u64) -> Heat {
    let mut heat = Heat { unit: Percent, x: "games in which it is tried by".into(), ..Heat::default() };
    for row in actions.iter().take(SHOWN).flat_map(|(_, rows)| rows) {
        let note = format!("{} out of {}", counted(row.games_used, "game"), HumanCount(games));
        heat.put(&spaced(&row.action), &row.faction, row.games_used as f64 / games as f64, note);
    }
    heat
}

/// The answers that no faction may give, and so none can be said to shun.
fn barred_answers(results: &Results) -> Result<&'static [ActionKind]> {
    use ActionKind::*;

    let mut barred: &[ActionKind] = &[Accept, Refuse, NamePrice, DeclineGift, RefuseMercy];
    for faction in results.scenario.factions() {
        let rules = results.scenario.faction(faction);
        if rules.read::<Answers>("diplomacy.answers")? == Answers::Choice {
            return Ok(&[]);
        }
        if rules.read("diplomacy.gift.may_decline")? {
            barred = &barred[..3];
        }
    }
    Ok(barred)
}

/// `actions` come least used first.
fn judge(actions: &[&Action], games: u64, chances: f64, page: &mut Page) {
    let share = |(_, rows): &Action| total(rows, GAMES_USED) / chances;
    let names = |wanted: &dyn Fn(f64) -> bool| -> Vec<String> {
        actions.iter().filter(|action| wanted(share(action))).map(|(name, _)| spaced(name)).collect()
    };
    // The factions of one game are not independent, so the game is the unit.
    let at_most = |share: f64| likelihood_bounds(share, games as f64, Z_95).1;
    let (never, rare) = (names(&|share| share == 0.0), names(&|share| share > 0.0 && at_most(share) < RARE));
    let (played, of_all) = (counted(games, "game"), counted(actions.len(), "action"));
    let mut evidence = Vec::new();
    if !never.is_empty() {
        evidence.push(format!("Never tried in {played}: {}.", listed(&never, 10)));
    }
    if !rare.is_empty() {
        evidence.push(format!(
            "Tried in under {}% of a faction's games: {}.",
            RARE * 100.0,
            listed(&rare, 10)
        ));
    }
    let unused = never.len() + rare.len();
    let (tone, headline) = if unused == 0 {
        let Some(least) = actions.first() else { return };
        evidence.push(format!(
            "The rarest, {}, is in {} of a faction's games.",
            spaced(least.0),
            Percent.show(share(least))
        ));
        (Tone::Good, format!("Every one of the {of_all} is used."))
    } else if at_most(0.0) >= RARE {
        evidence.push(format!("Each could still turn up in {} of games.", Percent.show(at_most(0.0))));
        (
            Tone::Unsure,
            format!("{unused} of {of_all} went unused, but the games are too few to call them dead."),
        )
    } else {
        (
            Tone::Problem,
            format!("{unused} of {of_all} {} never or hardly ever used.", agree(unused, "is", "are")),
        )
    };
    page.find(tone, "actions", headline, evidence.join(" "));
}
