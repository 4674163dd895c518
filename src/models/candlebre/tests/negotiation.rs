//! The variables of an overture, how a letter's parts combine, and haggling.

use super::{
    actions::letters::{GOODS_CHANCE, asking, gift, informed},
    case::Case,
    fixture::*,
};
use crate::models::candlebre::actions::LetterOdds;

/// Worth 60.
const TROOPS: Term = Term::Garrison { unit: Unit::Infantry, count: 4 };

#[test]
fn a_ratio_is_a_percentage_up_to_four_hundred() {
    let game = table();
    let ratios =
        [(1.0, 1.0), (1.0, 2.0), (9.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(a, b)| game.view(A).ratio(a, b));
    assert_eq!(ratios, [100.0, 50.0, 400.0, 400.0, 100.0]);
}

#[test]
fn honor_of_two_hundred_counts_from_zero_again() {
    for (own, rival, honor_val) in
        [(90.0, 30.0, 20.0), (198.0, 0.0, 66.0), (200.0, 30.0, -10.0), (230.0, 0.0, 10.0)]
    {
        let game = table().after(|game| game.put_honor(A, own)).after(|game| game.put_honor(B, rival));
        near(game.view(A).honor_val(B), honor_val);
    }
}

#[test]
fn a_treaty_adds_a_point_for_every_four_turns_up_to_its_cap() {
    for (status, bonuses) in
        [(Status::Peace, [10.0, 11.0, 15.0, 15.0]), (Status::Alliance, [15.0, 16.0, 20.0, 25.0])]
    {
        let bonus = |age| table().after(|game| game.put_pact(A, B, status, age)).view(A).goodwill(B);
        assert_eq!([3, 4, 20, 48].map(bonus), bonuses);
    }
}

#[test]
fn a_lord_protector_is_suspected_only_where_honor_is_to_be_gained() {
    let with_honor = |honor| {
        let mut game = informed(table());
        [A, B].into_iter().for_each(|faction| game.put_honor(faction, honor));
        game.put_opinion(B, A, 80.0);
        let peace = OfferPeace { to: B, payment: 0.0 };
        [
            game.percent(gift(100.0)),
            game.percent(peace),
            game.percent(OfferAlliance(B)),
            game.percent(asking(TROOPS, 60.0)),
        ]
    };
    let (trusted, suspected) = (with_honor(160.0), with_honor(168.0));
    [21.0, 21.0, 21.0, 0.0]
        .into_iter()
        .enumerate()
        .for_each(|(i, loss)| near(trusted[i] - suspected[i], loss));
}

#[test]
fn a_deal_costs_a_point_for_each_percent_in_ones_favour_and_gains_half_the_other_way() {
    let game = informed(table()).after(|game| game.put_opinion(B, A, 0.0));
    let opinion = |term, payment| Case::new(&game, asking(term, payment)).succeeds().standing.of(B, A);
    near(opinion(Term::Province(at("B2")), 3200.0), -20.0);
    near(opinion(Term::Province(at("B2")), 5000.0), 10.0);
    // A small deal is measured against four turns of B's income, 320.
    near(opinion(TROOPS, 124.0), 10.0);
}

#[test]
fn a_gift_does_a_quarter_as_much_for_a_hated_giver() {
    let hated = table().after(|game| game.put_opinion(B, A, -90.0));
    let opinion = |game: &Table| Case::new(game, gift(480.0)).succeeds().standing.of(B, A);
    assert_eq!([opinion(&table()), opinion(&hated)], [50.0, -90.0 + 12.5]);
}

#[test]
fn requests_combine_by_their_mean_weighted_by_value_or_by_the_lowest() {
    let letter = Letter {
        asks: Items::from(Term::Province(at("B2"))).and(Term::Titles(at("B1"))),
        ..asking(TROOPS, 4400.0)
    };
    let titles = 47.75;
    near(informed(table()).percent(letter), (4000.0 * GOODS_CHANCE + 400.0 * titles) / 4400.0);
    near(informed(table_with(&["diplomacy.letter.combine=lowest"])).percent(letter), titles);
}

#[test]
fn a_letter_that_returns_under_half_is_refused_without_haggling() {
    let mut game = informed(table());
    near(game.percent(asking(TROOPS, 30.0)), GOODS_CHANCE - 12.5);
    game.script = meet_the_price;
    Case::new(&game, asking(TROOPS, 29.0)).chance(0.0);
    Case::new(&game, asking(TROOPS, 30.0)).rate(100.0);
}

fn meet_the_price(_: &View, question: Question) -> Option<Order> {
    let Question::CounterOffer { letter, price } = question else { return None };
    Some(Haggle { letter, demand: price, payment: price }.into())
}

#[test]
fn the_counter_offer_is_the_least_sure_payment_or_else_a_fair_one() {
    // The other terms give 46.25, so the offer must be 215% of 60.
    let price = |game: Table| {
        let (letter, truth) = (asking(TROOPS, 30.0), game.truth(A));
        LetterOdds::new(&truth, &letter, &letter.value(&truth)).counter_offer()
    };
    assert_eq!(price(informed(table())), Some(129.0));
    let regarded = |game: Table, regard| {
        informed(game).after(|game| (game.put_opinion(B, A, -100.0), game.dealings[(B, A)].regard = regard))
    };
    assert_eq!(price(regarded(table(), -100.0)), Some(60.0));
    assert_eq!(price(regarded(table_with(&["diplomacy.letter.fair_counter=false"]), -100.0)), None);
}

#[test]
fn a_named_price_is_above_the_refused_offer_and_has_a_chance() {
    let price = |size_weight: &str| {
        let mut game = informed(table_with(&[&format!("diplomacy.garrison.w_size={size_weight}")]));
        game.put_opinion(B, A, -100.0);
        game.dealings[(B, A)].regard = -100.0;
        let (letter, truth) = (asking(TROOPS, 60.0), game.truth(A));
        LetterOdds::new(&truth, &letter, &letter.value(&truth)).counter_offer()
    };
    // A fair offer has 25 - 25 - 25 points, and size adds 37.5 or nothing.
    assert_eq!([price("0.25"), price("0")], [Some(61.0), None]);
}

#[test]
fn the_recipient_concedes_two_to_five_percent_a_round_for_three_rounds() {
    let mut game = informed(table());
    // Bids one gold more at first, and then meets the price.
    game.script = |view, question| match question {
        Question::CounterOffer { letter, price } if letter.payment == 30.0 => {
            Some(Haggle { letter, demand: price, payment: 31.0 }.into())
        }
        _ => meet_the_price(view, question),
    };
    let case = Case::new(&game, asking(TROOPS, 30.0));
    let (least, most) = range(case.successes().filter(|game| game.profit(B) > 31.0), |game| game.profit(B));
    near(least, 129.0 * 0.95);
    near(most, 129.0 * 0.98);
    game.script = |_, question| {
        let Question::CounterOffer { letter, price } = question else { return None };
        Some(Haggle { letter, demand: price, payment: letter.payment + 1.0 }.into())
    };
    let refused = Case::new(&game, asking(TROOPS, 30.0)).fails();
    assert_eq!(refused.log.actions[A][ActionKind::Sweeten].attempts, 3);
}
