use super::*;
use crate::models::candlebre::tests::case::{spying, was_caught};

const POISON: &str = "
[actions.poison]
kind = 'mission'
target = 'province'
requires = 'me.espi >= 2'
cost = 200
spy_points_cost = 2
chance = '40 + 5 * me.espi'
success = ['province.loyalty -= 50']
failure = ['me.mana -= 1']
caught = ['me.honor -= 3']
";

#[test]
fn a_mission_needs_a_spy_and_loses_it_when_caught() {
    let game = table_under(POISON).with_spies(4, 9);
    let case = Case::new(&game, game.enact("poison", Some(B), Some("B2")))
        .needs_level(Track::Espionage, 2)
        .refused_if(|game| game.realms[A].staff[Operative::Spy] = 0)
        .refused_if(|game| game.set_owner(at("B2"), Some(C)))
        .costs(spying(200.0, 2.0))
        .chance(60.0);
    let figures =
        |game: Table| ["province.loyalty", "me.mana", "me.honor", "me.spies"].map(|name| game.read(name));
    assert_eq!(figures(case.succeeds()), [50.0, 1000.0, 0.0, 3.0]);
    assert_eq!(case.failures_caught(false).next().map(figures), Some([100.0, 999.0, 0.0, 3.0]));
    assert_eq!(case.failures_caught(true).next().map(figures), Some([100.0, 999.0, -3.0, 2.0]));
    assert_rate(case.failures().map(|game| was_caught(&game)), 50.0);
}

#[test]
fn the_usual_modifiers_apply_only_if_asked_for() {
    let chance = |more: &str| {
        let mut game = table_under(&format!("{POISON}{more}")).with_spies(0, 0);
        game.realms[B].staff[Operative::Spy] = 2;
        game.percent(game.enact("poison", Some(B), Some("B2")))
            - game.truth(A).professional_bonus(Some(B)) * flag(!more.is_empty())
    };
    assert_eq!([chance(""), chance("modifiers = true")], [40.0, 36.0]);
}

#[test]
fn one_that_takes_turns_is_called_off_if_its_target_is_gone() {
    let mut game = table_under(&format!("{POISON}duration = 3")).with_spies(4, 0);
    let order = game.enact("poison", Some(B), Some("B2"));
    Case::new(&game, order).lasts(3, 3).rate(60.0);
    assert_eq!((game.execute(A, order), game.read("me.spies")), (Some(Outcome::Pending), 2.0));
    game.set_owner(at("B2"), None);
    game.turn += 3;
    game.play(|game| game.resolve_operations(A));
    assert_eq!((game.log.missions[A][Mission::Declared(0)].called_off, game.read("me.spies")), (1, 3.0));
}

#[test]
fn a_deed_costs_any_resource_waits_out_its_cooldown_and_may_be_for_one_faction() {
    let game = table_under(
        "[actions.rite]\nfactions = ['a']\ncooldown = 4\ncost = 10\ninfluence_cost = 20\nmana_cost = 30\nhonor_cost = 2
         units_cost = 6\nsuccess = ['me.combat += 1']",
    );
    let order = game.enact("rite", None, None);
    let case = Case::new(&game, order)
        .costs(Cost { influence: 20.0, mana: 30.0, ..Cost::infrastructure(10.0) })
        .refused_if(|game| game.take_troops(A, Unit::Infantry, 11));
    let done = case.succeeds();
    assert_eq!(
        ["me.combat", "me.honor", "me.units", "me.mana"].map(|name| done.read(name)),
        [1.0, -2.0, 10.0, 970.0]
    );
    Case::new(&done.after(|game| game.turn += 4), order).refused_if(|game| game.turn -= 1);
    assert_eq!(game.clone().execute(B, order), None);
}

#[test]
fn a_letter_needs_a_herald_and_one_who_chooses_may_refuse_it() {
    let letter = "[actions.dowry]\nkind = 'letter'\ntarget = 'own_province'\nchance = 70\nsuccess = ['cede_province', 'make_peace for 7 turns']";
    let game = table_under(letter);
    let order = game.enact("dowry", Some(B), Some("A3"));
    let wed = Case::new(&game, order).needs_herald().chance(70.0).succeeds();
    assert_eq!((wed.owner(at("A3")), wed.pacts.between(A, B).until), (Some(B), NOW + 7));

    let mut game = table_under(&format!("{letter}\n[factions.b]\ndiplomacy.answers = 'choice'"));
    Case::new(&game, order).rate(0.0);
    game.script = |_, _| Some(Accept { to: A }.into());
    Case::new(&game, order).rate(100.0);
}

#[test]
fn a_victory_must_be_held_for_its_turns_in_a_row() {
    let mut game =
        table_under("[victories.league]\nwhen = 'me.alliances >= 2'\nturns = 3\nfactions = ['a', 'b']");
    [(A, B), (A, C), (C, D)].into_iter().for_each(|(a, b)| game.put_pact(a, b, Status::Alliance, 0));
    game.play_turns(2);
    let mut broken = game.after(|game| game.set_status(A, B, Status::Neutral));
    game.play_turns(1);
    assert_eq!(game.ending, Some(Ending { winner: A, victory: Victory::Declared(0) }));
    broken.play_turns(1);
    broken.put_pact(A, B, Status::Alliance, 0);
    broken.play_turns(2);
    assert_eq!(broken.ending, None);
}
