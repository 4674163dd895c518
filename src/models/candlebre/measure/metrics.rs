//! The numbers that each game contributes to `summary.csv` and to studies.

use std::fmt::Arguments;

use super::{Roster, pairs, realm_honor, roster};
use crate::{
    model::GameKey,
    models::candlebre::prelude::*,
    stats::{Metric, MetricKind, Observation, Role},
};

/// Names and values come from one walk, so they cannot fall out of step. A name costs nothing unless it is used.
fn walk(
    game: &Game,
    roster: &Roster,
    ending: Ending,
    mut visit: impl FnMut(Arguments, MetricKind, Role, Observation),
) {
    let names = game.names();
    let mut rate =
        |name: Arguments, hit| visit(name, MetricKind::Rate, Role::Outcome, Observation::flag(hit));
    for &faction in roster {
        rate(format_args!("win_rate.{}", names.of(faction)), ending.winner == faction);
    }
    for &victory in Victory::ALL {
        rate(format_args!("victory_rate.{}", victory.name()), ending.victory == victory);
    }
    for seat in 0..game.book.map.seats.len() {
        rate(format_args!("seat_win_rate.{}", seat + 1), game.seats[ending.winner] == seat);
    }
    for place in 0..roster.len() {
        rate(format_args!("order_win_rate.{}", place + 1), ending.winner.place() == place);
    }
    for &faction in roster {
        rate(format_args!("survival_rate.{}", names.of(faction)), game.living.has(faction));
    }

    let lives = |faction| game.living.has(faction);
    let mut mean = |name: Arguments, observation| visit(name, MetricKind::Mean, Role::Outcome, observation);
    mean(format_args!("turns"), Observation::of(game.turn.into()));
    mean(format_args!("player_turns"), Observation::of(game.log.player_turns.into()));
    mean(format_args!("battles"), Observation::of(game.log.battles.into()));
    for &faction in roster {
        let honor = Observation::of_if(lives(faction), game.honor.of(faction));
        mean(format_args!("honor_final.{}", names.of(faction)), honor);
    }
    mean(format_args!("honor_final.realm"), Observation::of(realm_honor(game, roster)));
    for &faction in roster {
        let provinces = Observation::of(game.realms[faction].holdings.provinces.len() as f64);
        mean(format_args!("provinces_final.{}", names.of(faction)), provinces);
    }
    let opinions = || pairs(roster.len()).map(|(from, to)| (roster[from], roster[to]));
    for (from, to) in opinions() {
        let standing = Observation::of_if(lives(from) && lives(to), game.standing.of(from, to));
        mean(format_args!("standing_final.{}.{}", names.of(from), names.of(to)), standing);
    }
    for kind in game.book.listed(ActionKind::ALL) {
        let uses: u32 = roster.iter().map(|&faction| game.log.actions[faction][kind].attempts).sum();
        mean(format_args!("action_uses.{}", kind.name()), Observation::of(uses.into()));
    }

    for &mission in Mission::ALL {
        let (successes, attempts) = mission_total(game, roster, mission);
        visit(
            format_args!("mission_success.{}", mission.name()),
            MetricKind::Share,
            Role::Outcome,
            Observation::share(successes, attempts),
        );
    }

    // Over the same games as the final figures, so that the causes add up to them.
    let mut cause = |name: Arguments, applies, value| {
        visit(name, MetricKind::Mean, Role::Cause, Observation::of_if(applies, value))
    };
    for &faction in roster {
        for why in game.book.listed(HonorCause::ALL) {
            let flow = game.log.honor[faction][why];
            cause(
                format_args!("honor_cause.{}.{}", names.of(faction), why.name()),
                lives(faction),
                flow.net(),
            );
        }
    }
    for (from, to) in opinions() {
        for why in game.book.listed(StandingCause::ALL) {
            let flow = game.log.standing[(from, to)][why];
            cause(
                format_args!("standing_cause.{}.{}.{}", names.of(from), names.of(to), why.name()),
                lives(from) && lives(to),
                flow.net(),
            );
        }
    }
}

pub fn list(book: &Rulebook) -> Vec<Metric> {
    let game = Game::new(book, GameKey { seed: 0, game: 0 }, Log::default());
    let ending = Ending { winner: PlayerId::nth(0), victory: Victory::Time };
    let mut metrics = Vec::new();
    walk(&game, &roster(&game), ending, |name, kind, role, _| {
        metrics.push(Metric::new(name.to_string(), kind, role))
    });
    metrics
}

pub fn observe(game: &Game, roster: &Roster, ending: Ending, observations: &mut [Observation]) {
    let mut slots = observations.iter_mut();
    walk(game, roster, ending, |_, _, _, observation| {
        slots.next().into_iter().for_each(|slot| *slot = observation)
    });
}

/// Successes and attempts, over all factions.
pub fn mission_total(game: &Game, roster: &Roster, mission: Mission) -> (f64, f64) {
    let counts = roster.iter().map(|&faction| game.log.missions[faction][mission]);
    counts.fold((0.0, 0.0), |(successes, attempts), count| {
        (successes + f64::from(count.successes), attempts + f64::from(count.attempts))
    })
}
