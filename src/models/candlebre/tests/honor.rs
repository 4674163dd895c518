//! Levels, the level jump, drift, and the Council's rules.

use super::{actions::war, case::Case, fixture::*};

fn changed(game: &Table, faction: PlayerId, from: f64, amount: f64) -> f64 {
    let game = game.after(|game| game.put_honor(faction, from));
    game.after(|game| game.change_honor(faction, amount, HonorCause::Fate)).honor.of(faction)
}

fn drifted(game: &Table, faction: PlayerId, from: f64) -> f64 {
    game.after(|game| game.put_honor(faction, from)).after(|game| game.drift(faction)).honor.of(faction)
}

#[test]
fn levels_and_titles_are_mirrored_for_infamy() {
    let honor_levels = &table().book.honor_levels;
    for (level, from, honorable, infamous) in [
        (1, 1.0, "Peer of the Realm", "Knave"),
        (2, 41.0, "Honorable Lord", "Brigand"),
        (3, 81.0, "Knight", "Outlaw"),
        (4, 121.0, "Knight Protector", "Vagabond"),
        (5, 161.0, "Lord Protector", "Villain"),
    ] {
        assert_eq!(
            [from, from - 0.1, -from].map(|honor| honor_levels.level(honor)),
            [level, level - 1, -level]
        );
        assert_eq!([honor_levels.title(from), honor_levels.title(-from)], [honorable, infamous]);
    }
}

#[test]
fn crossing_a_threshold_pushes_five_points_further_once() {
    for (from, amount, to) in [
        (30.0, 10.0, 40.0),
        (40.0, 1.0, 46.0),
        (41.0, -1.0, 35.0),
        (-40.0, -1.0, -46.0),
        (-41.0, 1.0, -35.0),
        // Two thresholds at once, and a jump that itself crosses one.
        (30.0, 60.0, 95.0),
        (40.0, 38.0, 83.0),
        // Nothing around zero.
        (0.0, 2.0, 2.0),
        (2.0, -4.0, -2.0),
    ] {
        assert_eq!(changed(&table(), A, from, amount), to, "{from} and {amount}");
    }
}

#[test]
fn drift_forgets_a_hundredth_and_can_trigger_the_jump() {
    for (from, to) in [(50.0, 49.5), (-50.0, -49.5), (0.0, 0.0), (41.0, 35.59)] {
        near(drifted(&table(), A, from), to);
    }
    near(drifted(&table_with(&["honor.drift_jumps=false"]), A, 41.0), 40.59);
    let whole = table_with(&["honor.whole_points=true"]);
    assert_eq!([drifted(&whole, A, 99.0), drifted(&whole, A, 199.0)], [99.0, 198.0]);
}

#[test]
fn drift_comes_once_in_each_turn() {
    let mut game = table().after(|game| game.put_honor(C, 100.0));
    game.turn = 0;
    (0..2).for_each(|_| game.play(|game| game.play_turn()));
    near(game.honor.of(C), 98.01);
}

#[test]
fn the_council_drifts_thrice_as_fast_and_gains_half_as_much_again() {
    let game = table_against("council");
    near(drifted(&game, B, 100.0), 97.0);
    near(drifted(&game, B, -100.0), -97.0);
    assert_eq!([changed(&game, B, 0.0, 10.0), changed(&game, B, 0.0, -10.0)], [15.0, -10.0]);
    let game = game.after(|game| game.change_honor(B, 10.0, HonorCause::Gift));
    assert_eq!(
        [HonorCause::Gift, HonorCause::Renown].map(|cause| game.log.honor[B][cause].net()),
        [10.0, 5.0]
    );
}

#[test]
fn attacking_the_council_costs_five_more() {
    let mut game = table_against("council");
    game.update_army(first_army(A), |army| (army.troops, army.moves) = (infantry(36), 1));
    let game = Case::new(&game, war::attack()).succeeds();
    assert_eq!((game.honor.of(A), game.honor.of(B)), (-4.0 - 5.0, 4.0 * 1.5));
}
