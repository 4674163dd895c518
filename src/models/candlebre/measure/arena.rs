//! Candle'Bre as a place for players to be seated in and to learn.

use std::{cell::Cell, rc::Rc};

use super::{Candlebre, facts, odds, roster};
use crate::{
    error::Result,
    model::{
        GameKey,
        learning::{Arena, Critic, Episode, Policy, Seat, Senses, Shape},
    },
    models::candlebre::{players::sense, prelude::*},
};

impl Arena for Candlebre {
    fn shape(&self) -> &Shape {
        &self.lineup.personas.shape
    }

    fn seats(&self) -> Vec<&str> {
        self.book.factions.iter().map(|faction| &*faction.name).collect()
    }

    fn actions(&self) -> Vec<&str> {
        self.book.registry.all::<ActionKind>().map(|kind| self.book.name(kind)).collect()
    }

    fn players(&self) -> Vec<&str> {
        self.lineup.personas.names().collect()
    }

    fn policy_of(&self, player: &str) -> Option<&Policy> {
        self.lineup.personas.get(self.lineup.personas.find(player)?).policy.as_ref()
    }

    fn seated_policy(&self) -> Option<&Policy> {
        self.lineup.seated_policy()
    }

    fn shipped_policy(&self) -> Option<&Policy> {
        self.policy_of("expert")
    }

    fn define(&self, player: &str, policy: &str) -> Vec<String> {
        vec![format!("personas.{player}.temperament=0"), format!("personas.{player}.policy='{policy}'")]
    }

    fn assign(&self, seat: &str, player: &str) -> String {
        format!("factions.{seat}.player={player}")
    }

    fn critic(&self) -> Critic {
        let seated = || self.lineup.seated_policy().map(|policy| &policy.critic);
        self.critic
            .as_ref()
            .or_else(seated)
            .cloned()
            .unwrap_or_else(|| odds::shipped_critic(&self.book, self.shape()))
    }

    fn adopt_critic(&self, policy: &str) -> String {
        format!("odds.model='{policy}'")
    }

    fn play(&self, key: GameKey, seats: &[Seat], stride: u32) -> Result<Episode> {
        let mut seated = self.start(key, Log::default())?;
        let roster = roster(&seated.game);
        let mut trained = self.trained(&seated, &roster);
        let mut consulted: Vec<Rc<[Cell<bool>]>> = vec![Rc::default(); seats.len()];
        for ((&id, &seat), consulted) in roster.iter().zip(seats).zip(&mut consulted) {
            let Seat::Learnt { player, policy, noise } = seat else { continue };
            let learner =
                self.lineup.learner(player, (policy, noise), seated.mood(id), PlayerDice::new(key, id));
            *consulted = learner.consulted();
            seated.substitute(id, Box::new(learner));
            trained.set(id, true);
        }
        let (mut episode, first_turn) = (Episode::default(), seated.turn);
        let ending = loop {
            if let Some(ending) = seated.ending {
                break ending;
            }
            if seated.turn == first_turn || (u64::from(seated.turn) + key.game).is_multiple_of(stride.into())
            {
                let facts = facts::of_all(&seated.game, trained);
                episode.turns.push(seated.turn);
                for (&id, seat) in roster.iter().zip(seats) {
                    let learns = matches!(seat, Seat::Learnt { noise, .. } if !noise.is_silent())
                        && facts[id].is_some();
                    episode.facts.push(facts[id]);
                    episode.senses.push(if learns { sense(&seated.view(id)) } else { Senses::default() });
                }
            }
            seated.play_turn()?;
        };
        let actions = &seated.log.actions;
        let uses = |kind| roster.iter().map(move |&id| actions[id][kind].attempts);
        Ok(Episode {
            uses: self.book.registry.all::<ActionKind>().flat_map(uses).collect(),
            consulted: consulted.iter().map(|habits| habits.iter().map(Cell::get).collect()).collect(),
            winner: seated.factions[ending.winner],
            last_turn: seated.turn,
            ..episode
        })
    }
}
