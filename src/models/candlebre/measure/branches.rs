//! One game under many bars at once. Each bar's game is the unbarred one until the action is first taken.

use super::{Candlebre, roster};
use crate::{
    error::Result,
    model::{Branch, Branching, GameKey, Restriction},
    models::candlebre::{
        players::{Match, Memory},
        prelude::*,
    },
    stats::Observation,
};

struct Bar {
    actions: Vec<ActionKind>,
    /// With what the scenario forbids already.
    forbidden: ByAction<bool>,
}

impl Branching for Candlebre {
    fn branch(&self, key: GameKey, contender: &str, bars: &[&Restriction]) -> Result<Vec<Branch>> {
        let faction = self.book.factions.iter().position(|faction| faction.name == contender);
        let faction = faction.expect("every contender is a faction");
        let bars: Vec<Bar> = bars.iter().map(|bar| self.bar(faction, bar)).collect();
        let mut trunk = self.start(key, Log::default())?;
        let (roster, mut branches) = (roster(&trunk), vec![None; bars.len()]);
        let me = roster[faction];
        while is_open(&trunk, me) {
            let memory = |id| trunk.memory(id);
            let before = branches.contains(&None).then(|| {
                (trunk.game.clone(), PlayerSet::first(roster.len()).map(memory).collect::<Vec<Memory>>())
            });
            trunk.play_turn()?;
            let Some((game, memories)) = before else { continue };
            for (bar, branch) in bars.iter().zip(&mut branches).filter(|(_, branch)| branch.is_none()) {
                if bar.actions.iter().any(|&kind| trunk.log.actions[me][kind].attempts > 0) {
                    let mut barred = game.clone();
                    barred.forbidden[me] = &bar.forbidden;
                    *branch = Some(play_out(self.lineup.seat_with(barred, key, &memories)?, me)?);
                }
            }
        }
        let unbarred = play_out(trunk, me)?;
        Ok([unbarred].into_iter().chain(branches.iter().map(|branch| branch.unwrap_or(unbarred))).collect())
    }
}

impl Candlebre {
    fn bar(&self, faction: usize, restriction: &Restriction) -> Bar {
        let is_barred =
            |&kind: &ActionKind| restriction.actions.iter().any(|name| name == self.book.name(kind));
        let actions: Vec<ActionKind> = self.book.listed().filter(is_barred).collect();
        let mut forbidden = self.book.factions[faction].forbidden.clone();
        actions.iter().for_each(|&kind| forbidden[kind] = true);
        Bar { actions, forbidden }
    }
}

/// A faction that has fallen has lost, whatever the others go on to do.
fn is_open(game: &Game, me: PlayerId) -> bool {
    game.ending.is_none() && game.living.has(me)
}

fn play_out(mut seated: Match, me: PlayerId) -> Result<Branch> {
    while is_open(&seated, me) {
        seated.play_turn()?;
    }
    let holdings = seated.living.flat_map(|faction| [seated.gold.total(faction), seated.honor.of(faction)]);
    let fold = |hash: u64, figure: f64| hash.rotate_left(7) ^ figure.to_bits();
    Ok(Branch {
        payoff: Observation::flag(seated.ending.is_some_and(|ending| ending.winner == me)),
        fingerprint: holdings.fold(seated.turn.into(), fold),
    })
}
