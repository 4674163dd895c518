//! Income, upkeep and loyalty.

use super::fixture::*;

#[test]
fn the_default_map_has_sixty_provinces_that_yield_ten_for_each_neighbour() {
    let book = compile(&BASELINE, &["run.turns=1"]).book;
    assert_eq!(book.map.size(), 60);
    assert!(book.map.ids().all(|id| book.map.income(id) == 10.0 * book.map.neighbours(id).len() as f64));
}

#[test]
fn income_is_split_evenly_and_upkeep_is_military() {
    let mut game = table();
    game.collect_income(A);
    game.pay_upkeep(A);
    // Sixteen units at 2, and a leader at 4.
    assert_eq!(
        Budget::ALL.iter().map(|&budget| game.gold.of(A, budget)).collect::<Vec<_>>(),
        [10_060.0, 10_024.0]
    );
}

#[test]
fn unpaid_units_desert_and_an_unpaid_alliance_breaks() {
    let mut game = table();
    game.put_pact(A, B, Status::Alliance, 0);
    game.put_gold(A, Budget::Military, 27.0);
    game.put_gold(A, Budget::Infrastructure, 3.0);
    game.pay_upkeep(A);
    assert_eq!((game.troops_of(A), game.pacts.status(A, B)), (infantry(12), Status::Neutral));
}

#[test]
fn action_points_pool_up_to_twenty() {
    let points = |mut game: Table, turns| {
        game.erect(at("A2"), Building::Guild);
        (0..turns).for_each(|_| game.collect_income(A));
        game.realms[A].spy_points
    };
    assert_eq!([points(table(), 2), points(table(), 9)], [14.0, 20.0]);
    assert_eq!(points(table_with(&["espionage.points_carry_over=false"]), 2), 2.0);
}

#[test]
fn a_disloyal_province_may_revolt_unless_it_is_the_last() {
    let mut game = table().after(|game| game.change_loyalty(at("A3"), -100.0));
    let revolts = |game: &Table| {
        game.outcomes(|game| game.play(|game| game.test_loyalty(A)))
            .map(|game| game.owner(at("A3")).is_none())
    };
    assert_rate(revolts(&game), 12.0 - 2.0);
    ["A1", "A2"].into_iter().for_each(|name| game.set_owner(at(name), None));
    assert_rate(revolts(&game), 0.0);
}
