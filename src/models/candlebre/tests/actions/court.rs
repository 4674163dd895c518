//! What honor and infamy unlock.

use super::*;

/// An action that needs `honor`, costs `gold`, and cannot be repeated for ten turns.
fn court_action(game: &Table, order: impl Action, honor: f64, cost: Cost) -> Case {
    let case = Case::new(&game.after(|game| game.put_honor(A, honor)), order).needs_honor(honor).costs(cost);
    let later = case.succeeds().after(|game| game.turn += 10);
    Case::new(&later, order).refused_if(|game| game.turn -= 1);
    case
}

fn came(game: &Table, guest: PlayerId) -> bool {
    game.honor.of(guest) > 0.0
}

#[test]
pub fn a_celebration_honors_its_guests_and_slights_the_uninvited() {
    let game = table().after(|game| game.put_opinion(C, A, 40.0));
    let invited = [B, C].into_iter().collect();
    for (ways_and_means, fare, attends, warmth) in
        [(PlayerSet::NONE, 0.0, 50.0, (4.0, 7.0)), (invited, 25.0, 70.0, (8.0, 14.0))]
    {
        let cost = Cost { pledge: 2.0 * fare, ..Cost::infrastructure(75.0) };
        let case = court_action(&game, Celebration { invited, ways_and_means }, 41.0, cost);
        assert_rate(case.trials().map(|(_, game)| came(&game, B)), attends);
        assert_rate(case.trials().map(|(_, game)| came(&game, C)), attends + 20.0);
        for game in case.successes().take(50) {
            let guests = flag(came(&game, B)) + flag(came(&game, C));
            assert_eq!(game.honor.of(B).max(game.honor.of(C)), 2.0 * guests);
            assert_eq!(
                (game.honor.of(A), game.honor.of(D), game.profit(A)),
                (41.0, -2.0 * guests, -75.0 - fare * guests)
            );
        }
        assert_eq!(range(case.successes().filter(|game| came(game, B)), opinion_of_a(B)), warmth);
        assert_eq!(range(case.failures(), opinion_of_a(B)), (1.0, 2.0));
        assert_eq!(range(case.successes(), opinion_of_a(D)), (-10.0, -5.0));
    }
}

#[test]
pub fn a_reception_pleases_its_guest_unless_harm_comes_to_the_province() {
    let game = table().after(|game| ["A1", "B1"].map(|name| game.change_loyalty(at(name), -50.0)));
    let case =
        court_action(&game, Reception { guest: B, province: at("A1") }, 121.0, Cost::infrastructure(150.0))
            .refused_if(|game| game.set_owner(at("A1"), None))
            .chance(50.0);
    let mood = |game: &Table, name| (game.provinces[at(name)].land.loyalty, game.revolt_factor(at(name)));
    let mut held = case.succeeds();
    assert_eq!(["A1", "B1", "A2"].map(|name| mood(&held, name)), [(60.0, 0.5), (60.0, 0.5), (100.0, 1.0)]);
    assert_eq!(mood(&case.fails(), "A1"), (50.0, 1.0));
    let conclude = |game: &mut Table| game.conclude_reception(A);
    assert_eq!(range(held.outcomes(conclude), opinion_of_a(B)), (10.0, 15.0));
    held.put_honor(A, 140.0);
    held.play(|game| game.transfer(at("A1"), None, Transfer::Revolt));
    assert_eq!(range(held.outcomes(conclude), opinion_of_a(B)), (-30.0, -20.0));
    assert_eq!(held.after(conclude).honor.of(A), 136.0);
}

/// Against B, whose ally is C.
fn smear(how: SmearKind, honor: f64, gold: f64) -> Case {
    let game = table().after(|game| game.set_status(B, C, Status::Alliance));
    court_action(
        &game,
        Smear { victim: B, how, beneficiary: (how == SmearKind::Embarrass).then_some(D) },
        honor,
        Cost::infrastructure(gold),
    )
}

/// The same, for one that is data.
fn turn_opinion(name: &str, honor: f64, gold: f64) -> Case {
    let game = table().after(|game| game.set_status(B, C, Status::Alliance));
    court_action(&game, game.enact(name, Some(B), None), honor, Cost::infrastructure(gold))
}

#[test]
pub fn a_censure_turns_all_but_allies_against_its_target() {
    let case = turn_opinion("censure", 161.0, 200.0).chance(100.0);
    assert_eq!(range(case.successes(), |game| game.standing.of(D, B)), (-15.0, -10.0));
    assert_eq!(case.succeeds().standing.of(C, B), 0.0);
}

#[test]
pub fn maligning_counts_half_with_allies() {
    let case = turn_opinion("malign", -121.0, 250.0).chance(100.0);
    assert_eq!(range(case.successes(), |game| game.standing.of(D, B)), (-20.0, -5.0));
    assert_eq!(range(case.successes(), |game| game.standing.of(C, B)), (-10.0, -2.5));
}

#[test]
pub fn an_embarrassment_moves_five_honor_to_a_third_faction() {
    let mut game = smear(SmearKind::Embarrass, -41.0, 100.0).chance(100.0).succeeds();
    game.play(|game| game.answer_embarrassment(B));
    assert_eq!([A, B, D].map(|faction| game.honor.of(faction)), [-41.0, -5.0, 5.0]);
}

#[test]
pub fn influence_offsets_an_embarrassment_on_the_victims_next_turn_only() {
    let mut game = table().after(|game| game.put_honor(B, -50.0));
    game.execute(B, Smear { victim: A, how: SmearKind::Embarrass, beneficiary: Some(C) }).unwrap();
    let case = Case::new(&game, OffsetEmbarrassment { honor: 3.0 })
        .costs(Cost::influence(6.0))
        .refused_if(|game| game.play(|game| game.answer_embarrassment(A)));
    let settled = case.succeeds().after(|game| game.play(|game| game.answer_embarrassment(A)));
    assert_eq!((settled.honor.of(A), settled.honor.of(C)), (-2.0, 2.0));
    assert!(game.execute(A, OffsetEmbarrassment { honor: 6.0 }).is_none());
}

#[test]
pub fn slander_deafens_the_church_for_a_turn_or_two() {
    let case = smear(SmearKind::Slander, -161.0, 500.0).chance(40.0);
    let turns = |game: &Table| f64::from(game.realms[B].holdings.slandered_until.saturating_sub(NOW));
    assert_eq!((range(case.successes(), turns), turns(&case.fails())), ((1.0, 2.0), 0.0));
    let mut game = table().after(|game| game.put_honor(A, -161.0));
    game.realms[B].holdings.slandered_until = NOW + 3;
    game.provinces[at("B1")].land.shielded = true;
    let game = Case::new(&game, Smear { victim: B, how: SmearKind::Slander, beneficiary: None }).succeeds();
    assert_eq!((turns(&game), game.provinces[at("B1")].land.shielded), (3.0, false));
}

#[test]
fn a_host_may_pay_the_way_of_some_guests_only() {
    let feast = Celebration { invited: [B, C].into_iter().collect(), ways_and_means: PlayerSet::only(B) };
    let cost = Cost { pledge: 25.0, ..Cost::infrastructure(75.0) };
    let case = Case::new(&table().after(|game| game.put_honor(A, 41.0)), feast).costs(cost);
    for (guest, attends, warmth) in [(B, 70.0, (8.0, 14.0)), (C, 50.0, (4.0, 7.0))] {
        assert_rate(case.trials().map(|(_, game)| came(&game, guest)), attends);
        assert_eq!(range(case.successes().filter(|game| came(game, guest)), opinion_of_a(guest)), warmth);
    }
}

#[test]
fn an_embarrassment_that_is_paid_off_costs_no_level() {
    let mut game = table().after(|game| game.put_honor(B, -50.0)).after(|game| game.put_honor(A, 163.0));
    game.execute(B, Smear { victim: A, how: SmearKind::Embarrass, beneficiary: Some(C) }).unwrap();
    game.script = |_, _| Some(OffsetEmbarrassment { honor: 5.0 }.into());
    game.play(|game| game.answer_embarrassment(A));
    assert_eq!((game.honor.of(A), game.honor.of(C), game.realms[A].influence), (163.0, 0.0, 990.0));
}
