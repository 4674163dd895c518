//! The two ways to answer: a faction that chooses does as it likes, and one that goes by formula keeps its word.

use super::{
    letters::{asking, gift, informed},
    *,
};
use crate::models::candlebre::actions::options;

const B_CHOOSES: &str = "factions.b.diplomacy.answers=choice";

fn bid(payment: f64) -> Letter {
    asking(Term::Province(at("B2")), payment)
}

#[test]
pub fn one_who_chooses_decides_every_offer_and_one_who_goes_by_formula_none() {
    let offers: [Order; 5] = [
        OfferPeace { to: B, payment: 0.0 }.into(),
        bid(2000.0).into(),
        Reception { guest: B, province: at("A1") }.into(),
        Celebration { invited: PlayerSet::only(B), ways_and_means: PlayerSet::NONE }.into(),
        Sentence { captor: A, owner: B, captive: Captive::Leader, verdict: Verdict::Ransom }.into(),
    ];
    let ready = |sets: &[&str], script| {
        let mut game = Table { script, ..informed(table_with(sets)) };
        game.put_honor(A, 130.0);
        game.captives[(A, B)].leaders = 1;
        game
    };
    let (accept, refuse): (Script, Script) =
        (|_, _| Some(Accept { to: A }.into()), |_, _| Some(Refuse { to: A }.into()));
    for offer in offers {
        took(&Case::new(&ready(&[B_CHOOSES], accept), offer).rate(100.0).succeeds(), B, ActionKind::Accept);
        for script in [refuse, |_, _| None] {
            took(&Case::new(&ready(&[B_CHOOSES], script), offer).rate(0.0).fails(), B, ActionKind::Refuse);
        }
        Case::new(&ready(&[], accept), offer).fails();
        Case::new(&ready(&[], refuse), offer).succeeds();
    }
}

#[test]
fn by_default_a_gift_cannot_be_declined_and_one_who_chooses_takes_it_without_dice() {
    let question = Question::GiftOffered { from: A, gift: gift(100.0), honor: 2.0, overdue: true };
    let answers =
        |set| options(&table_with(&["diplomacy.gift.may_decline=false", set]).view(B), &question).count();
    assert_eq!([answers("diplomacy.answers=formula"), answers(B_CHOOSES)], [0, 1]);
    assert!(!compile(&BASELINE, &[""; 0]).book.common.diplomacy.gift.may_decline);
    Case::new(&table_with(&[B_CHOOSES, "diplomacy.gift.accept=0"]), gift(100.0)).rate(100.0);
}

#[test]
pub fn one_who_chooses_names_its_own_price_and_is_asked_again_about_less() {
    let mut game = informed(table_with(&[B_CHOOSES]));
    // B asks 5,000, and A meets that or tries 4,500, which B takes.
    game.script = |view, question| match question {
        Question::LetterReceived { letter, .. } if letter.payment < 4500.0 => {
            Some(NamePrice { to: A, payment: 5000.0 }.into())
        }
        Question::LetterReceived { .. } => Some(Accept { to: A }.into()),
        Question::CounterOffer { letter, price } => Some(
            Haggle { letter, demand: price, payment: if view.turn() == NOW { price } else { 4500.0 } }.into(),
        ),
        _ => None,
    };
    for (turn, paid) in [(NOW, 5000.0), (NOW + 1, 4500.0)] {
        game.turn = turn;
        let agreed = Case::new(&game, bid(10.0)).rate(100.0).succeeds();
        took(&agreed, B, ActionKind::NamePrice);
        assert_eq!((agreed.owner(at("B2")), agreed.profit(B)), (Some(A), paid));
    }
}

/// A, whose player does nothing, has 8 infantry in A3 and 8 in A2, and has made C a promise. B1 holds 12.
fn after_promising(duty: Duty, sets: &[&str]) -> Table {
    let mut game = table_with(sets);
    game.put_army(A, 8);
    game.move_army(first_army(A), at("A3"));
    game.raise_army(A, at("A2"), infantry(8));
    game.put_pact(A, B, Status::War, 0);
    game.promise(A, C, duty);
    while !game.promises.is_empty() {
        game.turn += 1;
        game.play(|game| game.campaign(A));
        game.review_promises();
    }
    game
}

#[test]
fn a_promised_attack_is_made_by_one_who_goes_by_formula() {
    let attacks =
        |game: Table| (game.log.actions[A][ActionKind::Attack].attempts, game.dealings[(C, A)].regard);
    for duty in [Duty::Attack(B), Duty::Assault(at("B1"))] {
        assert_eq!(attacks(after_promising(duty, &[])), (1, 5.0));
        for free in ["factions.a.diplomacy.answers=choice", "diplomacy.promises_bind=false"] {
            assert_eq!(attacks(after_promising(duty, &[free])), (0, -10.0));
        }
    }
}

#[test]
fn a_battle_plan_masses_the_armies_first() {
    let joins = |duty| after_promising(duty, &[]).log.actions[A][ActionKind::JoinArmies].attempts;
    assert_eq!([joins(Duty::Assault(at("B1"))), joins(Duty::Attack(B))], [1, 0]);
}

#[test]
fn a_promise_to_stop_holds_back_one_who_goes_by_formula() {
    let may_attack = |sets: &[&str], turns| {
        let mut game = table_with(sets).after(|game| game.promise(A, C, Duty::Spare(B)));
        game.pass_turns(turns);
        game.view(A).may_attack(at("B1"))
    };
    assert_eq!(
        [may_attack(&[], 9), may_attack(&[], 10), may_attack(&["diplomacy.answers=choice"], 0)],
        [false, true, true]
    );
}
