//! The mechanics that players leave alone.

use crate::{
    error::Result,
    report::{
        chart::{Chart, Part, Stacks},
        page::{Page, Tone, View},
        row::{Row, by, having, total},
        source::Source,
        unit::Unit::{self, Percent, Plain},
    },
    stats::{Z_95, likelihood_bounds},
    wording::{agree, counted, listed, spaced},
};

/// An action is rare if a faction takes it up in fewer of its games than this.
const RARE: f64 = 0.02;
const SHOWN: usize = 20;

type Action<'a> = (&'a str, Vec<&'a Row>);

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let rows = source.rows("actions")?;
    let games = source.manifest().games as f64;
    let chances = games * source.factions.len() as f64;
    let mut actions = by(&rows, "action");
    actions.sort_by(|a, b| total(&a.1, "games_used").total_cmp(&total(&b.1, "games_used")));
    judge(&actions, source.manifest().games, chances, page);

    let chart = |actions: &[Action], column: &str, per: f64, unit: Unit, axis: &str| {
        let actions = &actions[..actions.len().min(SHOWN)];
        let part = |name: &String| {
            let own =
                |(_, rows): &Action| total(&having(rows.iter().copied(), &[("faction", name)]), column) / per;
            Part {
                name: name.clone(),
                colour: source.colour(name),
                values: actions.iter().map(own).collect(),
            }
        };
        let categories = actions.iter().map(|(name, _)| spaced(name)).collect();
        let parts = source.factions.iter().map(part).collect();
        Chart::Stacks(Stacks { unit, axis: axis.into(), along: None, categories, parts })
    };
    let least =
        chart(&actions, "games_used", chances, Percent, "a faction's games in which it tries the action");
    let mut views = vec![View::of("least used", least)];
    for (name, column, axis) in
        [("most used", "attempts", "attempts a game"), ("dearest", "gold_spent", "gold a game")]
    {
        actions.sort_by(|a, b| total(&b.1, column).total_cmp(&total(&a.1, column)));
        views.push(View::of(name, chart(&actions, column, games, Plain, axis)));
    }
    let caption = "These players choose what seems to pay. An action that they shun is weak, hard to reach, or \
                   beyond their wits; candlesim exploit prices each one.";
    page.show_views("actions", "Which mechanics are used", caption, views);
    Ok(())
}

/// `actions` come least used first.
fn judge(actions: &[Action], games: u64, chances: f64, page: &mut Page) {
    let share = |(_, rows): &Action| total(rows, "games_used") / chances;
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
