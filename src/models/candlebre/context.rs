//! What an action is handed: the game to change, and the players to ask.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::prelude::*;
use crate::error::{Error, Result};

/// An order, lent because it is too large to hand over cheaply, or `None` to do nothing. An error ends the game.
pub type Reply<'a> = std::result::Result<Option<&'a Order>, Box<Error>>;

/// Whoever makes a faction's choices. It sees only a [`View`], and the rules check whatever it answers.
pub trait Player {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_>;

    /// What any legal answer to a question is worth to it, in gold. Doing nothing is worth 0.
    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64;

    /// The rival that it wants to deal with next under a topic that comes up once for each rival, if any.
    /// `round` counts those that it has dealt with in this turn.
    fn next_rival(&mut self, view: &View, _topic: Topic, round: u32) -> Option<PlayerId> {
        view.rivals().nth(round as usize)
    }

    /// Called before anything happens in its turn.
    fn begin_turn(&mut self, _view: &View) {}

    /// Called as the game begins, and in each of its turns once income is in and upkeep is paid.
    fn survey(&mut self, _view: &View) {}

    /// Asked after each survey. In this turn it is spared the routine questions on other topics, as if it had passed.
    fn interests(&self, _view: &View) -> Topics {
        Topics::ALL
    }

    /// Its account of what it has decided since the last call. Asked for only in a traced game.
    fn take_reasons(&mut self) -> Vec<Reason> {
        Vec::new()
    }

    fn game_over(&mut self, _view: &View, _winner: PlayerId) -> Result<()> {
        Ok(())
    }
}

pub struct Context<'a, 'r> {
    game: &'a mut Game<'r>,
    players: ArrayVec<&'a mut dyn Player, MAX_PLAYERS>,
    /// Why the game cannot go on. Rules cannot stop halfway, so the turn is played out with nobody asked.
    failure: Option<Box<Error>>,
    /// Copied from the player, which is then asked for its reasons.
    traced_answer: Option<Order>,
}

impl<'a, 'r> Context<'a, 'r> {
    /// `players` are in turn order.
    pub fn new(game: &'a mut Game<'r>, players: impl IntoIterator<Item = &'a mut dyn Player>) -> Self {
        Self { game, players: players.into_iter().collect(), failure: None, traced_answer: None }
    }

    /// Shows a player its view. In a traced game, the reasons that it then gives are noted.
    #[inline(always)]
    pub fn with_player<T>(&mut self, id: PlayerId, call: impl FnOnce(&mut dyn Player, &View) -> T) -> T {
        let result = call(&mut *self.players[id.place()], &self.game.view(id));
        if self.log.traces() {
            self.note_reasons(id);
        }
        result
    }

    /// Puts a question. Nobody is asked once a player has failed, or fallen.
    #[inline(always)]
    pub fn ask(&mut self, id: PlayerId, question: &Question) -> Option<&Order> {
        if self.failure.is_some() || !self.game.living.has(id) {
            return None;
        }
        if self.game.log.traces() {
            return self.ask_traced(id, question);
        }
        let reply = self.players[id.place()].answer(&self.game.view(id), question);
        reply.unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        })
    }

    #[cold]
    fn ask_traced(&mut self, id: PlayerId, question: &Question) -> Option<&Order> {
        let reply =
            self.with_player(id, |player, view| player.answer(view, question).map(Option::<&_>::copied));
        self.traced_answer = reply.unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        });
        self.traced_answer.as_ref()
    }

    #[cold]
    fn note_reasons(&mut self, faction: PlayerId) {
        for reason in self.players[faction.place()].take_reasons() {
            self.game.note(|| GameEvent::Reason { faction, reason });
        }
    }

    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(Box::new(error));
    }

    /// The first failure of a player, if there was one.
    pub fn finish(self) -> Result<()> {
        self.failure.map_or(Ok(()), |error| Err(*error))
    }
}

impl<'r> Deref for Context<'_, 'r> {
    type Target = Game<'r>;

    fn deref(&self) -> &Game<'r> {
        self.game
    }
}

impl DerefMut for Context<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.game
    }
}
