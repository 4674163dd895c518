//! The chances of winning in a game that is being told.

use super::{Candlebre, Roster, facts};
use crate::{
    error::Result,
    model::{
        Entry,
        learning::{Arena, Critic, Episode, Odds, Policy, Shape, TurningPoint},
    },
    models::candlebre::{players::Match, prelude::*},
    scenario::Scope,
};

/// The scenario's own, if `train --odds` has given it one.
pub fn read_critic(root: &Scope, shape: &Shape) -> Result<Option<Critic>> {
    let text: String = root.read("odds.model")?;
    let read = |text| Policy::from_text(text, shape).map_err(|cause| root.invalid("odds.model", cause));
    Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Ok(read(text)?.critic)).transpose()
}

/// Fitted to games of `balanced` players.
pub fn shipped_critic(book: &Rulebook, shape: &Shape) -> Critic {
    let text = match book.common.diplomacy.answers {
        Answers::Formula => include_str!("odds/formula.json"),
        Answers::Choice => include_str!("odds/choice.json"),
    };
    Policy::from_text(text, shape).expect("the tests read both").critic
}

impl Candlebre {
    /// The factions whose personas have a policy.
    pub(super) fn trained(&self, seated: &Match, roster: &Roster) -> PlayerSet {
        roster.iter().copied().filter(|&id| self.policy_of(seated.player_names[id]).is_some()).collect()
    }

    /// Notes how a game stands between turns, unless it is over.
    pub(super) fn look(&self, seated: &Match, roster: &Roster, episode: &mut Episode) {
        episode.last_turn = seated.turn;
        episode.consulted.resize(roster.len(), Vec::new());
        match seated.ending {
            Some(ending) => episode.winner = seated.factions[ending.winner],
            None => {
                let facts = facts::of_all(seated, self.trained(seated, roster));
                episode.turns.push(seated.turn);
                episode.facts.extend(roster.iter().map(|&id| facts[id]));
            }
        }
    }

    /// Of a game that was looked at before its first turn and after each.
    pub(super) fn odds(&self, episode: &Episode) -> Odds {
        Odds::of(&self.critic(), episode, &self.seats())
    }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// One for each turn but the last, whose result is told anyway.
pub fn entries(odds: &Odds) -> impl Iterator<Item = Entry> {
    let played = odds.turns.iter().zip(&odds.chances).take(odds.turns.len() - 1).skip(1);
    played.map(|(&turn, chances)| {
        let each =
            odds.seats.iter().zip(chances).map(|(name, &chance)| format!("{name} {}", percent(chance)));
        let text = format!("Chances of winning: {}", each.collect::<Vec<_>>().join(", "));
        Entry { turn, kind: "odds", factions: odds.seats.clone(), text, notes: Vec::new() }
    })
}

pub fn turning_points(odds: &Odds) -> impl Iterator<Item = String> {
    odds.turning_points.iter().map(|&TurningPoint { first_turn, last_turn, seat, before, after }| {
        let turns = match first_turn == last_turn {
            true => format!("turn {first_turn}"),
            false => format!("turns {first_turn} to {last_turn}"),
        };
        let [before, after] = [before, after].map(percent);
        format!(
            "Turning point: in {turns}, the chance of {} went from {before} to {after}.",
            odds.seats[seat]
        )
    })
}
