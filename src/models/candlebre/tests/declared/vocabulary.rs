use super::*;
use crate::{formula::take_fault, scenario::Value};

#[test]
fn names_read_the_game() {
    let mut game = table().with_spies(3, 5).courting();
    game.put_pact(A, B, Status::War, 4);
    game.put_pact(A, C, Status::Vassalage { lord: A }, 0);
    game.put_pact(A, D, Status::Peace, 0);
    game.put_opinion(C, A, 60.0);
    game.erect(at("A1"), Building::Tavern);
    game.erect(at("A1"), Building::Guild);
    game.erect(at("B2"), Building::Fort);
    for (name, expected) in [
        ("game.turn", 50.0),
        ("game.living", 5.0),
        ("me.honor", 30.0),
        ("me.level", 1.0),
        ("me.rank", 1.0),
        ("rival.rank", 5.0),
        ("b.provinces", 2.0),
        ("factions.c.is_vassal", 1.0),
        ("me.dominion", 6.0),
        ("me.income", 120.0),
        ("me.gold", 20_000.0),
        ("me.units", 16.0),
        ("me.military", 240.0),
        ("rival.espi", 5.0),
        ("me.diplo", 10.0),
        ("me.spies", 3.0),
        ("me.wars", 1.0),
        ("me.alliances", 1.0),
        ("me.treaties", 2.0),
        ("me.repute", 20.0),
        ("me.ally_repute", 60.0),
        ("me.taverns", 1.0),
        ("me.guilds", 1.0),
        ("rival.standing", 20.0),
        ("rival.opinion", 0.0),
        ("rival.regard", 15.0),
        ("rival.at_war", 1.0),
        ("rival.allied", 0.0),
        ("rival.pact_age", 4.0),
        ("province.income", 40.0),
        ("province.fort", 1.0),
        ("province.units", 2.0),
        ("province.adjacent", 0.0),
    ] {
        assert_eq!(game.read(name), expected, "{name}");
    }
}

#[test]
fn a_gift_to_an_enemy_can_be_made_to_earn_nothing() {
    let peace = table_with(&["honor.gift=if(rival.at_war, 0, value / 50)", "diplomacy.gift.accept=1000"]);
    let war = peace.after(|game| game.put_pact(A, B, Status::War, 1));
    let gift = Gift { to: B, gold: 500.0, items: Items::NONE };
    assert_eq!([peace, war].map(|game| game.after(|game| game.execute(A, gift)).honor.of(A)), [10.0, 0.0]);
}

#[test]
fn a_player_reckons_with_its_beliefs_and_the_dice_with_the_truth() {
    let game = table_under(
        "[actions.raid]\ntarget = 'rival'\nchance = 'rival.gold / 400'\nsuccess = ['me.gold += rival.gold / 100']",
    );
    let raid = game.enact("raid", Some(B), None);
    // With no report, each budget is guessed at half of an income of 120.
    assert_eq!(raid.chance(&game.view(A)), Some(Chance::percent(0.3)));
    assert_eq!(Case::new(&game, raid).chance(50.0).succeeds().profit(A), 200.0);
}

#[test]
fn troops_can_fight_by_their_honor() {
    let game = table_with(&["units.attack_bonus=combat + me.level"]).after(|game| game.put_honor(A, 90.0));
    let hits = |faction| game.truth(A).force(Some(faction), infantry(1)).targets()[Unit::Infantry].0;
    assert_eq!([hits(A), hits(B)], [8.0, 5.0]);
}

/// Each formula gets a term that is 0 if every party that it is said to read is there, and a fault if not.
#[test]
fn every_formula_is_given_the_parties_that_it_is_said_to_read() {
    let may_face_neutrals =
        ["place_spy", "subvert", "funding_cost", "professional_bonus", "troop_buyoff", "assassinate"];
    let mut sets = ["personas.balanced.whim=0.5", "setup.research.espionage=9", "setup.research.diplomacy=9"]
        .map(String::from)
        .to_vec();
    sets.extend(
        ["setup.buildings=guild,mage_tower", "variants.personal_murder=true", "run.turns=60"]
            .map(String::from),
    );
    for key in BASELINE.keys().filter(|key| key.faction.is_none() && !key.name.starts_with("fate.")) {
        let (Value::Formula(formula), Some(reads)) =
            (key.value, key.facts().split_once("reads: ").map(|parts| parts.1.to_owned()))
        else {
            continue;
        };
        let has_rival =
            reads.contains("rival") && !may_face_neutrals.iter().any(|name| key.name.contains(name));
        let parties =
            [("me.order", true), ("rival.order", has_rival), ("province.income", reads.contains("province"))];
        let terms: String = parties
            .iter()
            .filter(|party| party.1)
            .map(|(name, _)| format!(" + 0 * sqrt({name} - 1)"))
            .collect();
        sets.push(format!("{}={formula}{terms}", key.name));
    }
    assert!(sets.len() > 100, "{}", sets.len());
    let model = compile(&BASELINE, &sets);
    for game in 0..12 {
        finish(start(&model, game));
        assert_eq!(take_fault().map(|fault| fault.to_string()), None);
    }
}
