//! Turns allocate nothing, by a counting allocator. Setting a game up, and tracing it, do.

use super::fixture::*;
use crate::{
    models::candlebre::{
        Candlebre,
        measure::{hindsight::History, roster, sample_turn, slots::Slots},
    },
    scenario::Scenario,
    stats::Detail,
};

/// The allocations made in the turns of some games, sampling included, and the number of those turns.
fn allocations(model: &Candlebre, games: u64) -> (u64, u32) {
    let mut series = Detail::new(&Slots::new(&model.book).layout()).series;
    let mut history = History::default();
    (0..games).fold((0, 0), |(allocations, turns), number| {
        let mut game = start(model, number);
        let roster = roster(&game);
        series.begin_game();
        history.begin_game(&model.book);
        game.log.mission_ledger = Some(MissionLedger::new(&model.book));
        let counted = allocation_counter::measure(|| {
            while game.ending.is_none() {
                game.play_turn().unwrap();
                sample_turn(&game, &roster, &mut series);
                history.follow(&game);
            }
        });
        (allocations + counted.count_total, turns + game.turn)
    })
}

#[test]
fn no_turn_allocates_whoever_plays_and_whatever_is_switched_on() {
    let variants =
        ["personal_murder", "tribute_demands", "strength_combat"].map(|name| format!("variants.{name}=true"));
    let variants = variants.each_ref().map(String::as_str);
    let planner = ["factions.fury.player=planner", "personas.planner.plan.rollouts=1", "run.turns=60"];
    let random = ["factions.fury.player=random", "factions.council.player=random"];
    let cases: [(&str, &[&str], u64); 7] = [
        ("multiplayer", &[], 8),
        ("multiplayer", &["factions.*.player=expert"], 2),
        ("baseline", &[], 40),
        ("persona-pool", &[], 20),
        ("baseline", &variants, 10),
        ("baseline", &random, 10),
        ("baseline", &planner, 1),
    ];
    for (name, sets, games) in cases {
        let (allocations, turns) = allocations(&compile(&Scenario::load(name, &[]).unwrap(), sets), games);
        assert!(turns > 20, "{name} {sets:?}");
        assert_eq!(allocations, 0, "in {turns} turns of {name} {sets:?}");
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| _ = std::hint::black_box(vec![1])).count_total, 1);
}
