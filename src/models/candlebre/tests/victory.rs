//! The three ways to win, and elimination.

use super::fixture::*;

fn won(winner: PlayerId, victory: Victory) -> Option<Ending> {
    Some(Ending { winner, victory })
}

#[test]
fn forty_provinces_of_sixty_win_and_a_vassals_count() {
    let book = compile(&BASELINE, &["run.turns=150"]);
    let mut game = start(&book, 0);
    let mut neutral: Vec<ProvinceId> = book.book.map.ids().filter(|&id| game.owner(id).is_none()).collect();
    game.set_status(A, B, Status::Vassalage { lord: A });
    while game.realms[A].holdings.provinces.len() + game.realms[B].holdings.provinces.len() < 40 {
        game.judge_conquest();
        assert_eq!(game.ending, None);
        game.set_owner(neutral.pop().unwrap(), Some(A));
    }
    game.judge_conquest();
    assert_eq!(game.ending, won(A, Victory::Conquest));
}

#[test]
fn two_hundred_honor_must_be_held_three_turns_in_a_row() {
    let mut game = table();
    for honor in [200.0, 200.0, 199.0, 200.0, 200.0, 200.0] {
        assert_eq!(game.ending, None);
        game.put_honor(C, honor);
        game.judge_turn();
    }
    assert_eq!(game.ending, won(C, Victory::Honor));
}

#[test]
fn at_the_turn_limit_provinces_decide_then_honor_then_the_lot() {
    let mut game = table().after(|game| game.turn = 149);
    assert_eq!(game.after(|game| game.judge_turn()).ending, None);
    game.turn = 150;
    assert_rate(
        game.outcomes(|game| game.judge_turn()).map(|game| game.ending == won(A, Victory::Time)),
        20.0,
    );
    game.put_honor(D, 1.0);
    assert_eq!(game.after(|game| game.judge_turn()).ending, won(D, Victory::Time));
    game.set_owner(at("B4"), Some(B));
    assert_eq!(game.after(|game| game.judge_turn()).ending, won(B, Victory::Time));
}

#[test]
fn a_faction_without_land_is_out_and_keeps_its_last_honor() {
    let mut game = table_with(&["setup.factions=a,b"]);
    game.put_honor(B, 30.0);
    game.put_pact(A, B, Status::Alliance, 0);
    ["B1", "B2", "B3"]
        .into_iter()
        .for_each(|name| game.play(|game| game.transfer(at(name), Some(A), Transfer::Conquest)));
    game.change_honor(B, 5.0, HonorCause::Fate);
    assert_eq!(
        (game.living, game.honor.of(B), game.pacts.status(A, B)),
        (PlayerSet::only(A), 30.0, Status::Neutral)
    );
    game.judge_conquest();
    assert_eq!(game.ending, won(A, Victory::Conquest));
}
