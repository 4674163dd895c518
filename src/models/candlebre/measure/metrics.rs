//! The numbers that each game contributes to `summary.csv` and to studies.

use std::fmt::{Arguments, Display};

use super::{Roster, pairs, realm_honor, roster};
use crate::{
    model::{GameKey, WIN_RATE},
    models::candlebre::prelude::*,
    stats::{Metric, MetricSpec, Observation},
};

pub const VICTORY_RATE: MetricSpec = MetricSpec::rate("victory_rate", "the share of games decided by {}");
pub const SEAT_WIN_RATE: MetricSpec = MetricSpec::rate("seat_win_rate", "the win rate of seat {}");
pub const ORDER_WIN_RATE: MetricSpec =
    MetricSpec::rate("order_win_rate", "the win rate of number {} in the turn order");
const SURVIVAL_RATE: MetricSpec = MetricSpec::rate("survival_rate", "the survival rate of {}");
pub const TURNS: MetricSpec = MetricSpec::mean("turns", "turns", "the length of a game");
const PLAYER_TURNS: MetricSpec =
    MetricSpec::mean("player_turns", "turns", "the number of turns that factions take");
const BATTLES: MetricSpec = MetricSpec::mean("battles", "battles", "the number of battles");
pub const HONOR_FINAL: MetricSpec =
    MetricSpec::mean("honor_final", "honor", "the final honor of {}").signed();
pub const REALM_HONOR: MetricSpec =
    MetricSpec::mean("honor_final.realm", "honor", "the realm's final honor").signed();
const PROVINCES_FINAL: MetricSpec =
    MetricSpec::mean("provinces_final", "provinces", "the final province count of {}");
pub const STANDING_FINAL: MetricSpec =
    MetricSpec::mean("standing_final", "standing", "the final opinion that {} has of {}").signed();
const ACTION_USES: MetricSpec = MetricSpec::mean("action_uses", "attempts", "the use of “{}” in a game");
pub const MISSION_SUCCESS: MetricSpec = MetricSpec::share("mission_success", "the success rate of “{}”");
const HONOR_CAUSE: MetricSpec = MetricSpec::cause("honor_cause", "honor", "the net honor of {} from “{}”");
const STANDING_CAUSE: MetricSpec =
    MetricSpec::cause("standing_cause", "standing", "the net opinion that {} has of {} from “{}”");

/// Names and values come from one walk, so they cannot fall out of step. `visit` is given a family's member, if the
/// metric is one, and its name costs nothing unless it is used.
fn walk(
    game: &Game,
    roster: &Roster,
    ending: Ending,
    mut visit: impl FnMut(&MetricSpec, Option<Arguments>, Observation),
) {
    let (book, names, lives) = (game.book, game.names(), |faction| game.living.has(faction));
    let mut rate = |family, member: &dyn Display, hit| {
        visit(family, Some(format_args!("{member}")), Observation::flag(hit))
    };
    for &faction in roster {
        rate(&WIN_RATE, &names.of(faction), ending.winner == faction);
    }
    for victory in book.listed::<Victory>() {
        rate(&VICTORY_RATE, &book.name(victory), ending.victory == victory);
    }
    for seat in 0..game.book.map.seats.len() {
        rate(&SEAT_WIN_RATE, &(seat + 1), game.seats[ending.winner] == seat);
    }
    for place in 0..roster.len() {
        rate(&ORDER_WIN_RATE, &(place + 1), ending.winner.place() == place);
    }
    for &faction in roster {
        rate(&SURVIVAL_RATE, &names.of(faction), lives(faction));
    }

    visit(&TURNS, None, Observation::of(game.turn.into()));
    visit(&PLAYER_TURNS, None, Observation::of(game.log.player_turns.into()));
    visit(&BATTLES, None, Observation::of(game.log.battles.into()));
    for &faction in roster {
        let honor = Observation::of_if(lives(faction), game.honor.of(faction));
        visit(&HONOR_FINAL, Some(format_args!("{}", names.of(faction))), honor);
    }
    visit(&REALM_HONOR, None, Observation::of(realm_honor(game, roster)));

    let mut member = |family, name: Arguments, observation| visit(family, Some(name), observation);
    for &faction in roster {
        let provinces = Observation::of(game.realms[faction].holdings.provinces.len() as f64);
        member(&PROVINCES_FINAL, format_args!("{}", names.of(faction)), provinces);
    }
    let opinions = || pairs(roster.len()).map(|(from, to)| (roster[from], roster[to]));
    for (from, to) in opinions() {
        let standing = Observation::of_if(lives(from) && lives(to), game.standing.of(from, to));
        member(&STANDING_FINAL, format_args!("{}.{}", names.of(from), names.of(to)), standing);
    }
    for kind in book.listed::<ActionKind>() {
        let uses: u32 = roster.iter().map(|&faction| game.log.actions[faction][kind].attempts).sum();
        member(&ACTION_USES, format_args!("{}", book.name(kind)), Observation::of(uses.into()));
    }
    for mission in book.listed::<Mission>() {
        let (successes, attempts) = mission_total(game, roster, mission);
        member(
            &MISSION_SUCCESS,
            format_args!("{}", book.name(mission)),
            Observation::share(successes, attempts),
        );
    }

    // Over the same games as the final figures, so that the causes add up to them.
    for &faction in roster {
        for why in book.listed::<HonorCause>() {
            let net = Observation::of_if(lives(faction), game.log.honor[faction][why].net());
            member(&HONOR_CAUSE, format_args!("{}.{}", names.of(faction), book.name(why)), net);
        }
    }
    for (from, to) in opinions() {
        for why in book.listed::<StandingCause>() {
            let net = Observation::of_if(lives(from) && lives(to), game.log.standing[(from, to)][why].net());
            member(
                &STANDING_CAUSE,
                format_args!("{}.{}.{}", names.of(from), names.of(to), book.name(why)),
                net,
            );
        }
    }
}

pub fn list(book: &Rulebook) -> Vec<Metric> {
    let game = Game::new(book, GameKey { seed: 0, game: 0 }, Log::default());
    let ending = Ending { winner: PlayerId::nth(0), victory: Victory::Time };
    let mut metrics = Vec::new();
    walk(&game, &roster(&game), ending, |spec, member, _| {
        metrics.push(member.map_or_else(|| spec.metric(), |member| spec.member(member)))
    });
    metrics
}

pub fn observe(game: &Game, roster: &Roster, ending: Ending, observations: &mut [Observation]) {
    let mut slots = observations.iter_mut();
    walk(game, roster, ending, |_, _, observation| {
        slots.next().into_iter().for_each(|slot| *slot = observation)
    });
}

/// How often some factions succeeded in a mission, and how often they launched it.
pub fn mission_total(game: &Game, factions: &[PlayerId], mission: Mission) -> (f64, f64) {
    factions.iter().fold((0.0, 0.0), |(successes, attempts), &faction| {
        let launched: u32 = mission.actions().map(|kind| game.log.actions[faction][kind].attempts).sum();
        (successes + f64::from(game.log.missions[faction][mission].successes), attempts + f64::from(launched))
    })
}
