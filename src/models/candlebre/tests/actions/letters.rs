//! The letter and its ten components, replies and haggling, and the gift of state.

use super::*;

pub fn asking(term: Term, payment: f64) -> Letter {
    Letter { asks: term.into(), payment, ..Letter::blank(B) }
}

/// A courts B, and knows what B has to give.
pub fn informed(game: Table) -> Table {
    game.courting().after(|game| Secret::ALL.iter().for_each(|&secret| game.reveal(A, B, secret)))
}

/// A request with a payment of exactly its `value`, so that `offer` is 100.
fn request(game: &Table, term: Term, value: f64, percent: f64) -> Case {
    let letter = asking(term, value);
    let valuation = letter.value(&game.truth(A));
    near(valuation.to_them + letter.payment, valuation.to_you);
    let case = Case::new(game, letter)
        .costs(Cost { pledge: value, ..Cost::infrastructure(25.0) })
        .needs_level(Track::Diplomacy, if let Term::StandDown { .. } = term { 5 } else { 3 })
        .needs_herald()
        .refused_if(|game| game.dealings[(A, B)].last_letter = NOW)
        .chance(percent);
    let (agreed, refused) = (case.succeeds(), case.fails());
    took(&agreed, A, term.kind());
    assert_eq!((agreed.honor.of(A), agreed.honor.of(B)), (30.0, 0.0), "barter moves no honor");
    assert_eq!((refused.profit(A), refused.profit(B), refused.promises.len()), (-25.0, 0.0, 0));
    case
}

/// Offer, standing, regard and size at a quarter each.
pub const GOODS_CHANCE: f64 = 0.25 * (100.0 + 20.0 + 15.0 + 150.0);

#[test]
pub fn a_province_is_worth_its_income_for_the_turns_left() {
    let case = request(&informed(table()), Term::Province(at("B2")), 4000.0, GOODS_CHANCE)
        .refused_if(|game| game.set_owner(at("B1"), None));
    let game = case.succeeds();
    assert_eq!((game.owner(at("B2")), game.profit(B), game.troops_of(B)), (Some(A), 4000.0, infantry(14)));
    assert_eq!(case.fails().owner(at("B2")), Some(B));
}

#[test]
pub fn gold_by_instalments_starts_at_once() {
    let mut game =
        request(&informed(table()), Term::Gold { gold: 100.0, turns: 3 }, 300.0, GOODS_CHANCE).succeeds();
    for profit in [200.0, 100.0, 0.0, 0.0] {
        assert_eq!(game.profit(B), profit);
        game.pay_instalments(B);
    }
}

#[test]
pub fn a_garrison_is_worth_what_it_cost() {
    let term = Term::Garrison { unit: Unit::Infantry, count: 4 };
    let game = request(&informed(table()), term, 60.0, GOODS_CHANCE)
        .refused_if(|game| game.realms[A].dossiers[B].troops = infantry(3))
        .succeeds();
    assert_eq!([A, B].map(|faction| game.troops_of(faction).count()), [20, 10]);
}

#[test]
pub fn a_loan_needs_banks_and_is_repaid() {
    let loan = Term::Loan { gold: 200.0, instalment: 20.0, turns: 10 };
    let percent = 0.25 * 20.0 + 0.10 * 10.0 + 0.35 * 100.0 + 0.20 * 15.0 + 0.10 * 150.0;
    let mut game =
        request(&informed(table()), loan, 0.0, percent).needs_level(Track::Infrastructure, 7).succeeds();
    assert_eq!((game.profit(A), game.profit(B)), (175.0, -200.0));
    (0..12).for_each(|_| game.pay_instalments(A));
    assert_eq!((game.profit(A), game.profit(B), game.promises.len()), (-25.0, 0.0, 0));
}

#[test]
pub fn research_is_worth_its_points_less_a_turns_work() {
    let game = informed(table().after(|game| game.put_level(B, Track::Combat, 4)));
    let percent = 0.15 * 20.0 + 0.10 * 10.0 + 0.25 * 100.0 + 0.15 * 15.0 + 0.35 * 150.0;
    let game = request(&game, Term::Research(Track::Combat), 100.0 - 15.0, percent)
        .needs_level(Track::Infrastructure, 3)
        .refused_if(|game| game.put_level(A, Track::Combat, 4))
        .succeeds();
    assert_eq!([A, B].map(|faction| game.view(faction).level(Track::Combat)), [1, 4]);
}

#[test]
pub fn a_withdrawal_is_worth_a_third_of_the_province_and_keeps_it_empty() {
    let percent = 0.35 * 20.0 + 0.10 * 10.0 + 0.15 * 100.0 + 0.25 * 15.0 + 0.15 * 150.0;
    let mut game = request(&informed(table()), Term::Withdraw(at("B1")), 4000.0 / 3.0, percent)
        .refused_if(|game| game.set_owner(at("A1"), None))
        .succeeds();
    assert_eq!((game.troops_in(at("B1")), game.troops_in(at("B2"))), (infantry(0), infantry(14)));
    for (turn, open) in [(NOW + 9, false), (NOW + 10, true)] {
        game.turn = turn;
        assert_eq!((game.view(B).may_enter(at("B1")), game.view(B).levy_left(at("B1")) > 0), (open, open));
    }
}

#[test]
pub fn a_stand_down_zeroes_out_and_is_never_signed_again_after_an_attack() {
    let term = Term::StandDown { givers: at("B1"), takers: at("A1") };
    let percent = 0.30 * 20.0 + 0.15 * 10.0 + 0.30 * 100.0 + 0.25 * 15.0;
    let mut game = request(&informed(table()), term, 0.0, percent).succeeds();
    assert_eq!(game.troops_in(at("A2")), infantry(14));
    assert!(game.troops_in(at("A1")).is_empty() && game.troops_in(at("B1")).is_empty());
    game.turn += 10;
    game.move_army(first_army(A), at("A1"));
    game.update_army(first_army(A), |army| (army.troops, army.moves) = (infantry(3), 1));
    game.provinces[at("B1")].garrison = infantry(50);
    game.execute(A, war::attack()).unwrap();
    game.put_opinion(B, A, 100.0);
    Case::new(&game, asking(term, 5000.0)).chance(0.0);
}

#[test]
pub fn an_attack_is_promised_unless_its_target_is_an_ally() {
    // B has 14 infantry to C's 16.
    let mut game = informed(table()).after(|game| game.put_opinion(B, C, -40.0));
    let percent = 0.25 * 20.0 + 0.25 * 40.0 + 0.20 * 15.0 + 0.10 * 10.0 + 0.45 * 87.5;
    let promise = request(&game, Term::Attack(C), 0.5 * 87.5, percent).succeeds().promises[0];
    assert_eq!((promise.by, promise.to, promise.duty, promise.until), (B, A, Duty::Attack(C), NOW + 10));
    game.set_status(B, C, Status::Alliance);
    Case::new(&game, asking(Term::Attack(C), 5000.0)).chance(0.0);
}

#[test]
pub fn an_end_to_attacks_is_valued_by_the_targets_income() {
    let game = informed(table()).after(|game| game.put_pact(B, C, Status::War, 0));
    let percent = 0.30 * 20.0 + 0.30 * 15.0 + 0.25 * 10.0 + 0.15 * 87.5;
    let case = request(&game, Term::StopAttack(C), 0.5 * 87.5 + 0.5 * 100.0 * 120.0 / 3.0, percent)
        .refused_if(|game| game.set_status(B, C, Status::Neutral));
    assert_eq!(case.succeeds().promises[0].duty, Duty::Spare(C));
}

#[test]
pub fn titles_draw_a_tenth_of_a_provinces_income() {
    let percent = 0.20 * 20.0 + 0.25 * 10.0 + 0.15 * 100.0 + 0.25 * 15.0 + 0.15 * 150.0;
    let mut game = request(&informed(table()), Term::Titles(at("B2")), 400.0, percent)
        .refused_if(|game| game.alter_land(at("B2"), |land| land.titles = Some(C)))
        .succeeds();
    game.collect_income(B);
    assert_eq!((game.profit(A), game.profit(B)), (-425.0 + 4.0, 400.0 + 76.0));
}

#[test]
pub fn a_new_owner_protects_or_nullifies_titles() {
    let game = table().after(|game| game.alter_land(at("B2"), |land| land.titles = Some(C)));
    let conquer = |game: &mut Table| game.play(|game| game.transfer(at("B2"), Some(A), Transfer::Conquest));
    assert_eq!(range(game.outcomes(conquer), opinion_of_a(C)), (10.0, 20.0));
    let owned = game.after(|game| game.set_owner(at("B2"), Some(A)));
    let case = Case::new(&owned, NullifyTitles { province: at("B2"), holder: C })
        .costs(Cost::FREE)
        .refused_if(|game| game.set_owner(at("B2"), Some(B)));
    assert_eq!(case.succeeds().provinces[at("B2")].land.titles, None);
    assert_eq!(range(case.successes(), opinion_of_a(C)), (-25.0, -15.0));
}

fn for_troops(payment: f64) -> Letter {
    asking(Term::Garrison { unit: Unit::Infantry, count: 4 }, payment)
}

#[test]
pub fn a_prompt_reply_gains_a_hundredth_of_standing_and_a_late_one_loses_two() {
    // Both bands weigh a gain at 0.5. The first weighs a loss at 1, and the second at 1.5.
    for (standing, prompt, late) in [(50.0, 50.25, 49.0), (-50.0, -49.75, -51.5)] {
        let mut game = informed(table()).after(|game| game.put_opinion(A, B, standing));
        let sent = |game: &Table| game.after(|game| game.execute(A, for_troops(240.0)));
        near(sent(&game).standing.of(A, B), prompt);
        game.script = |_, _| Some(DelayReply { to: A }.into());
        let mut waiting = sent(&game);
        took(&waiting, B, ActionKind::DelayReply);
        near(waiting.standing.of(A, B), late);
        assert_eq!(waiting.troops_of(A).count(), 16);
        waiting.play(|game| game.deliver_late_answers(A));
        assert_eq!(waiting.troops_of(A).count(), 20);
        game.realms[B].wizardry = true;
        assert_eq!(sent(&game).standing.of(A, B), standing, "teleporting heralds are never late");
    }
}

#[test]
pub fn meeting_the_price_binds_the_recipient_and_sweetening_rolls_again() {
    let game = informed(table());
    let bid = |payment| {
        Case::new(&game, Haggle { letter: for_troops(45.0), demand: 129.0, payment }).needs_herald()
    };
    let met = bid(129.0).costs(Cost { pledge: 129.0, ..Cost::FREE }).chance(100.0).succeeds();
    assert_eq!((met.profit(B), met.troops_of(A).count()), (129.0, 20));
    let sweetened = bid(60.0).costs(Cost { pledge: 60.0, ..Cost::FREE }).chance(GOODS_CHANCE);
    assert_eq!((sweetened.succeeds().profit(B), sweetened.fails().profit(B)), (60.0, 0.0));
    bid(44.0).chance(0.0);
}

pub fn gift(gold: f64) -> Gift {
    Gift { to: B, gold, items: Items::NONE }
}

#[test]
pub fn a_gift_moves_a_point_of_honor_for_fifty_gold() {
    let game = Case::new(&table(), gift(240.0))
        .costs(Cost { pledge: 240.0, ..Cost::infrastructure(25.0) })
        .needs_level(Track::Diplomacy, 4)
        .needs_herald()
        .chance(100.0)
        .succeeds();
    assert_eq!(
        (game.profit(A), game.profit(B), game.honor.of(A), game.honor.of(B)),
        (-265.0, 240.0, 4.8, -4.8)
    );
    // Half of four turns' income is 50% in B's favour.
    assert_eq!((game.standing.of(B, A), game.dealings[(B, A)].regard), (25.0, 5.0));
    let troops = Gift { items: Term::Garrison { unit: Unit::Infantry, count: 10 }.into(), ..gift(50.0) };
    let game = Case::new(&table(), troops).succeeds();
    assert_eq!((game.honor.of(A), game.troops_of(B).count()), (4.0, 26));
}

#[test]
pub fn a_gift_may_be_spurned_from_spite_or_for_being_smaller() {
    let mut game = table();
    game.put_honor(B, -100.0);
    Case::new(&game, gift(100.0)).chance(100.0);
    game.put_honor(A, 30.0);
    let spurned = Case::new(&game, gift(100.0)).chance(85.0).fails();
    assert_eq!((spurned.honor.of(A), spurned.honor.of(B), spurned.profit(B)), (29.0, -99.0, 0.0));
    let game = Case::new(&table(), gift(100.0)).succeeds().after(|game| game.put_honor(B, 0.0));
    assert_eq!([game.percent(gift(99.0)), game.percent(gift(100.0))], [90.0, 100.0]);
}

#[test]
pub fn declining_a_gift_shames_only_an_honorable_giver() {
    let decline = |mut game: Table| {
        game.script = |_, _| Some(DeclineGift { to: A }.into());
        Case::new(&game, gift(100.0))
    };
    for (honor, after) in [(30.0, 29.0), (-30.0, -30.0)] {
        let game = decline(table().after(|game| game.put_honor(A, honor))).fails();
        took(&game, B, ActionKind::DeclineGift);
        assert_eq!((game.honor.of(A), game.honor.of(B), game.profit(A)), (after, 1.0, -25.0));
    }
    decline(table_with(&["diplomacy.gift.may_decline=false"])).rate(100.0);
}

#[test]
fn a_stand_down_empties_every_province_that_borders_the_named_one() {
    // B1 lies between A1 and C1, and A1 between B1 and E1.
    let mut game = table();
    [("E1", B), ("C1", A)]
        .into_iter()
        .for_each(|(name, owner)| game.play(|game| game.transfer(at(name), Some(owner), Transfer::Cession)));
    ["E1", "C1"].into_iter().for_each(|name| game.provinces[at(name)].garrison = infantry(5));
    let game =
        Case::new(&game, asking(Term::StandDown { givers: at("B1"), takers: at("A1") }, 0.0)).succeeds();
    assert!(["A1", "B1", "C1", "E1"].into_iter().all(|name| game.troops_in(at(name)).is_empty()));
    assert_eq!([A, B].map(|faction| game.troops_of(faction).count()), [21, 21]);
}

#[test]
fn a_letter_or_a_gift_holds_many_components_but_nothing_twice_and_no_last_province() {
    let game = informed(table());
    let titles = ["A1", "A2", "A3"].map(|name| Term::Titles(at(name)));
    let offers: Items = titles.into_iter().chain([Term::Gold { gold: 50.0, turns: 2 }]).collect();
    let asks =
        |terms: &[Term]| Letter { asks: terms.iter().copied().collect(), offers, payment: 4000.0, to: B };
    let (land, troops) = (|name| Term::Province(at(name)), Term::Garrison { unit: Unit::Infantry, count: 4 });
    let agreed = Case::new(&game, asks(&[land("B2"), troops, Term::Titles(at("B1"))])).succeeds();
    assert_eq!(
        (agreed.owner(at("B2")), agreed.troops_of(A).count(), agreed.profit(B)),
        (Some(A), 20, 4050.0)
    );
    assert_eq!((agreed.realms[A].holdings.titled, agreed.realms[B].holdings.titled), (3, 1));
    for wrong in [[land("B1"), land("B2")], [troops, troops]] {
        assert!(game.view(A).price(&asks(&wrong)).is_none(), "{wrong:?}");
    }
    // Three titles of 400 and 100 gold, at 50 a point.
    assert_eq!(Case::new(&table(), Gift { items: offers, ..gift(0.0) }).succeeds().honor.of(A), 26.0);
}

#[test]
fn the_speed_of_any_reply_counts_and_any_overture_can_be_kept_waiting() {
    let offers: [Order; 2] = [gift(100.0).into(), OfferPeace { to: B, payment: 300.0 }.into()];
    for offer in offers {
        let mut game = table().after(|game| game.put_opinion(A, B, 50.0));
        near(game.after(|game| game.execute(A, offer)).standing.of(A, B), 50.25);
        game.script = |_, _| Some(DelayReply { to: A }.into());
        assert_eq!(game.execute(A, offer), Some(Outcome::Pending));
        assert_eq!((game.standing.of(A, B), game.profit(B)), (49.0, 0.0));
        game.play(|game| game.deliver_late_answers(A));
        assert_eq!(game.profit(B), offer.cost(&game.view(A)).pledge);
    }
}
