//! The options of a question are legal, whole and free of twins, and nothing else passes for an answer.

use std::collections::HashSet;

use super::{
    audit::{Audit, every_rule},
    fixture::*,
};
use crate::models::candlebre::{
    actions::{Form, Illegal, forms, options, sample},
    context::{Context, Player},
};

#[test]
fn every_listed_option_can_be_carried_out_and_every_action_is_listed_somewhere() {
    let (mut listed, mut count) = (HashSet::new(), 0);
    every_rule(|Audit { player, view, question }| {
        let all: Vec<Order> = options(view, question).collect();
        for (place, option) in all.iter().enumerate() {
            assert!(!all[..place].contains(option), "{option:?} is listed twice");
            assert!(player.worth(view, question, option).is_finite(), "{option:?}");
            let is_new = listed.insert(option.kind());
            if let Order::Letter(letter) = option {
                listed.extend(letter.terms(view.me).map(|(term, _)| term.kind()));
            }
            count += 1;
            if is_new || count % 7 == 0 {
                let mut game = view.whole_game().clone();
                let attempts = game.log.actions[view.me][option.kind()].attempts;
                assert!(scripted(&mut game, |_, _| None, |game| game.execute(view.me, *option)).is_some());
                assert!(game.log.actions[view.me][option.kind()].attempts > attempts, "{option:?}");
            }
        }
    });
    let missing: Vec<_> = ActionKind::ALL.iter().filter(|kind| !listed.contains(kind)).collect();
    assert!(missing.is_empty(), "never an option: {missing:?}");
}

#[test]
fn an_option_survives_the_journey_to_json_and_back() {
    every_rule(|Audit { view, question, .. }| {
        for option in options(view, question) {
            let json = with_action!(option, action => action.to_json(&view.names()));
            let read = |form: &Form| (form.from_json)(&json, &view.names(), view.me);
            assert!(forms(question.topic()).any(|form| read(form) == Ok(option)), "{json}");
        }
    });
}

#[test]
fn a_persona_chooses_legally_and_by_the_worth_that_it_puts_on_any_option() {
    every_rule(|Audit { player, view, question }| {
        let mut asked = player.clone().explaining(true);
        let Some(&answer) = asked.answer(view, question).unwrap() else { return };
        assert!(view.check(question, &answer).is_ok(), "{answer:?} to {question:?}");
        let Some(Reason::Weighed { options, .. }) = asked.take_reasons().pop() else { panic!("no reasons") };
        // A march is weighed for one attack beyond it, and valued by the best of them.
        for option in
            options.iter().filter(|option| !matches!(option.order, Order::March(_) | Order::BuyAid(_)))
        {
            near(player.worth(view, question, &option.order), option.worth);
        }
    });
}

#[test]
fn a_draw_by_lot_can_give_any_option_or_none_and_nothing_else() {
    let game = table().with_spies(5, 0);
    let (view, mut dice) = (game.view(A), Stream::new(1));
    for question in [Question::Build, Question::Espionage { rival: B }, Question::Diplomacy { rival: B }] {
        let name = |order: Option<Order>| format!("{order:?}");
        let listed: HashSet<String> = options(&view, &question).map(Some).chain([None]).map(name).collect();
        let drawn: HashSet<String> = (0..60_000).map(|_| name(sample(&view, &question, &mut dice))).collect();
        assert!(listed.len() > 10);
        assert_eq!(drawn, listed);
    }
}

#[test]
fn the_options_for_a_garrison_are_each_province_with_one_unit_half_the_levy_and_all() {
    // Three provinces without barracks raise infantry alone, four a turn.
    let game = table_with(&["units.levy=4"]);
    let recruit = |order| match order {
        Order::Recruit(Recruit { province, unit: Unit::Infantry, count, army: None }) => (province, count),
        other => panic!("{other:?}"),
    };
    let listed: Vec<_> = options(&game.view(A), &Question::Garrisons).map(recruit).collect();
    assert_eq!(listed, ["A1", "A2", "A3"].map(|name| [1, 2, 4].map(|count| (at(name), count))).concat());
}

#[test]
fn an_answer_must_fit_its_question() {
    let game = table_with(&["factions.a.forbid=build_fort"]);
    let verdict = |game: &Table, question, order: Order| game.view(A).check(&question, &order).err();
    let build = |building, name| Build { province: at(name), building }.into();
    let peace = |to, payment| OfferPeace { to, payment }.into();
    let (with_b, poor) =
        (Question::Diplomacy { rival: B }, game.after(|game| game.put_gold(A, Budget::Infrastructure, 0.0)));
    assert_eq!(verdict(&game, Question::Build, build(Building::Tavern, "A1")), None);
    assert_eq!(verdict(&game, Question::Study, build(Building::Tavern, "A1")), Some(Illegal::Misfit));
    assert_eq!(verdict(&game, Question::Build, build(Building::Tavern, "B1")), Some(Illegal::NotAllowed));
    assert_eq!(verdict(&game, Question::Build, build(Building::Fort, "A1")), Some(Illegal::Forbidden));
    assert_eq!(verdict(&poor, Question::Build, build(Building::Tavern, "A1")), Some(Illegal::TooDear));
    assert_eq!(verdict(&game, with_b, peace(B, 17.0)), None);
    assert_eq!(verdict(&game, with_b, peace(C, 17.0)), Some(Illegal::Misfit));
    assert_eq!(verdict(&game, with_b, peace(B, -17.0)), Some(Illegal::NotAllowed));
    assert_eq!(
        verdict(&game, Question::Loot { fallen: 10.0 }, Loot { fallen: 1e6 }.into()),
        Some(Illegal::Misfit)
    );
}

#[test]
fn an_illegal_answer_ends_the_game_and_changes_nothing() {
    struct Cheat;
    impl Player for Cheat {
        fn answer(&mut self, _: &View, _: &Question) -> crate::models::candlebre::context::Reply<'_> {
            Ok(Some(&Order::Loot(Loot { fallen: 1e6 })))
        }

        fn worth(&self, _: &View, _: &Question, _: &Order) -> f64 {
            0.0
        }
    }
    let (mut table, mut cheat) = (table(), Cheat);
    let mut game = Context::new(&mut table, [&mut cheat as &mut dyn Player]);
    assert_eq!(game.consult(A, &Question::Build), None);
    let message = game.finish().unwrap_err().to_string();
    assert!(message.contains("turn 50, asked `build`, a loots the battlefield"), "{message}");
    assert_eq!(table.profit(A), 0.0);
}
