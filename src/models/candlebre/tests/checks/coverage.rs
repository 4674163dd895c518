//! Coverage: players take every action in `baseline` or, where it seldom pays there, once it is made cheap.

use rayon::prelude::*;

use super::{
    trial::{Trial, estimate},
    workshops::{BALANCED, BY_CHOICE},
};
use crate::{models::candlebre::prelude::*, stats::MetricKind};

/// Within this many games, an action that is taken in one game of fifty is all but sure to be seen.
const GAMES: u64 = 500;

const EASY_ALLIANCES: [&str; 2] = ["diplomacy.alliance.level=1", "diplomacy.alliance.min_standing=0"];

/// For an action that `baseline` makes rare or lacks, the rules that bring it within reach. No player is changed.
fn made_cheap(action: ActionKind) -> Option<Vec<&'static str>> {
    use ActionKind::*;
    let allied = |sets: &[&'static str]| [&EASY_ALLIANCES, sets].concat();
    let clergy =
        |sets: &[&'static str]| [&["church.clergy_temples=0", "church.clergy_cost=10"], sets].concat();
    Some(match action {
        RecruitArchers => vec!["units.archers.cost=8"],
        KillLeader => vec!["honor.kill_leader=0"],
        Clergy | ClericalPressure | ClericalFinance | StandingOrder => clergy(&[]),
        BuildInquisitorOffice => {
            clergy(&["buildings.inquisitor_office.cost=20", "buildings.cathedral.cost=20"])
        }
        TradeBorderTension => vec!["diplomacy.border_tension.level=0", "diplomacy.letter.cost=0"],
        TradeStopAttack => vec!["diplomacy.stop_attack.value=0"],
        TradeWithdraw => vec!["diplomacy.withdraw.value=0"],
        Coordinate => allied(&["diplomacy.coordinate.level=1"]),
        Tariffs | CancelArrangement => allied(&["diplomacy.tariffs.level=1", "diplomacy.tariffs.cost=0"]),
        FavoredPartner => allied(&["diplomacy.favored_partner.level=1"]),
        PoolResearch => allied(&["diplomacy.pool_research.level=1", "diplomacy.pool_research.cost=0"]),
        Guilders => allied(&["diplomacy.guilders.level=1", "diplomacy.guilders.cost=0"]),
        Vassal | TakeVassalTroops | GiveVassalTroops => allied(&[
            "diplomacy.vassal.level=1",
            "diplomacy.vassal.might=1",
            "diplomacy.vassal.min_standing=30",
        ]),
        Slander => vec!["diplomacy.slander.level=1", "diplomacy.slander.cost=20"],
        Collusion => allied(&["espionage.collusion.cost=0", "espionage.collusion.diplomacy=1"]),
        Murder | CallGuards => vec!["variants.personal_murder=true"],
        DemandTribute | PayTribute | ProposeLeague | JoinLeague => vec!["variants.tribute_demands=true"],
        _ => return None,
    })
}

fn is_used(trial: &Trial, action: ActionKind) -> bool {
    let uses = trial.place_of_uses(action).expect("the action's variant is on");
    (0..GAMES).any(|game| trial.game(game)[uses].value > 0.0)
}

#[track_caller]
fn assert_all_are_used(game: &Trial, but: &[ActionKind]) {
    let is_unused = |&&action: &&ActionKind| match made_cheap(action) {
        Some(sets) => !is_used(&game.with(&sets), action),
        None => !is_used(game, action),
    };
    let unused: Vec<_> =
        ActionKind::ALL.par_iter().filter(|action| !but.contains(action)).filter(is_unused).collect();
    assert!(unused.is_empty(), "no player took these in {GAMES} games: {unused:?}");
}

#[test]
fn every_action_is_used_in_baseline_or_once_it_is_made_cheap() {
    use ActionKind::*;
    assert_all_are_used(&BALANCED[0], &[Accept, Refuse, NamePrice, DeclineGift, RefuseMercy]);
}

/// No sermon or spell sways one who chooses, which leaves them only slander to aid.
#[test]
fn every_action_is_used_in_multiplayer_or_once_it_is_made_cheap() {
    assert_all_are_used(&BY_CHOICE[0], &[ActionKind::ClericalPressure]);
}

/// For each action, the share of games in which it is taken, with its interval.
fn shares(trial: &Trial, actions: &[ActionKind], games: u64) -> Vec<(f64, String)> {
    let places: Vec<_> = actions.iter().map(|&action| trial.place_of_uses(action)).collect();
    let taken = |game| {
        let metrics = trial.play(game);
        places.iter().map(|place| place.is_some_and(|place| metrics[place].value > 0.0)).collect()
    };
    let games: Vec<Vec<bool>> = (0..games).into_par_iter().map(taken).collect();
    let share = |column: usize| {
        let rate = estimate(MetricKind::Rate, games.iter().map(|taken| taken[column].into()));
        let [mean, low, high] = [rate.mean, rate.low, rate.high].map(|share| 100.0 * share);
        (rate.mean, format!("{mean:.2}% ({low:.2} to {high:.2})"))
    };
    (0..actions.len()).map(share).collect()
}

#[test]
#[ignore = "prints the full table: see docs/methods.md"]
fn coverage_in_full() {
    let baseline = &BALANCED[0];
    let mut rows: Vec<_> =
        shares(baseline, ActionKind::ALL, 5_000).into_iter().zip(ActionKind::ALL).collect();
    rows.sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    println!(
        "| Action | Games of `baseline` that use it, of 5,000 | Once made cheap, of 500 |\n|---|---|---|"
    );
    for &((share, ref text), &action) in &rows {
        let cheap = made_cheap(action).map(|sets| shares(&baseline.with(&sets), &[action], GAMES).remove(0));
        println!("| {} | {text} | {} |", action.name(), cheap.as_ref().map_or("", |(_, text)| text));
        assert!(cheap.map_or(share, |(share, _)| share) > 0.0, "{} is never used", action.name());
    }
    let used = rows.iter().filter(|((share, _), _)| *share > 0.0).count();
    let listed = ActionKind::ALL.iter().filter_map(|&action| baseline.place_of_uses(action)).count();
    println!("{used} of the {listed} actions of baseline are used");
}
