//! Looking ahead: every so often a planner plays out each of its strategies in games built from what it
//! believes, and takes up the one that does best.

use super::{Player, outlook::Outlook, persona::Tastes};
use crate::models::{GameKey, candlebre::prelude::*};

/// The lead in provinces, as a share of those needed to win, that makes a win three times as likely as not.
const TELLING_LEAD: f64 = 0.15;

/// How much better another strategy must look before it is taken up: a few imagined games are noisy.
const RESOLVE: f64 = 0.02;

impl Game<'_> {
    pub fn look_ahead(&mut self, me: Faction) {
        let player = self.players[me];
        if player.plans_every == 0 || !(self.turn - 1).is_multiple_of(player.plans_every) {
            return;
        }
        let personas = &self.book.personas;
        let persona = personas.get(player.persona);
        let seed = self.dice(me, Mechanic::Choice).bits();
        let stand_in = Player {
            persona: 0,
            tastes: personas.get(0).tastes,
            plans_every: 0,
            sitting: 0,
            outlook: Outlook::default(),
        };
        let tastes_of = |strategy: Option<usize>| {
            strategy.map_or(player.tastes, |strategy| Tastes {
                attention: player.tastes.attention,
                ..personas.get(strategy).tastes
            })
        };
        // Every strategy meets the same luck, so that their differences show in few games.
        let prospect = |strategy| {
            let rollouts = (0..persona.plan.rollouts.into())
                .map(|game| self.view(me).imagine(GameKey { seed, game }, stand_in));
            let total: f64 =
                rollouts.map(|game| game.play_out(me, tastes_of(strategy), persona.plan.horizon)).sum();
            (strategy, total / f64::from(persona.plan.rollouts))
        };
        let strategies = [None].into_iter().chain(persona.strategies.iter().copied().map(Some));
        let prospects: Vec<(Option<usize>, f64)> = strategies.map(prospect).collect();
        let held = (None, prospects[0].1 + RESOLVE);
        let best = prospects.iter().fold(held, |best, &next| if next.1 > best.1 { next } else { best });
        self.players[me].tastes = tastes_of(best.0);
        self.log.note(self.turn, || Happening::Plan { faction: me, prospects });
    }

    /// Plays an imagined game on, and returns roughly how likely `me` is to win it.
    fn play_out(mut self, me: Faction, tastes: Tastes, horizon: u32) -> f64 {
        self.players[me] = Player { tastes, plans_every: 0, ..self.players[me] };
        self.living.for_each(|faction| self.take_stock(faction));
        let until = self.turn + horizon;
        self.finish_turn_from(me);
        while self.ending.is_none() && self.living.has(me) && self.turn < until {
            self.play_turn();
        }
        let best_rival = self.rivals(me).map(|rival| self.dominion(rival)).max().unwrap_or(0);
        let lead =
            (self.dominion(me) as f64 - best_rival as f64) / self.provinces_to_win().max(1.0) / TELLING_LEAD;
        let by_land = 0.5 + 0.5 * lead / (1.0 + lead.abs());
        // Even in a decided game the lead counts a little, since it is less a matter of luck.
        self.ending.map_or(by_land, |ending| 0.8 * flag(ending.winner == me) + 0.2 * by_land)
    }
}
