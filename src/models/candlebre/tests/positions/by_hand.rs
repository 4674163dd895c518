use std::collections::BTreeMap;

use super::*;
use crate::{
    models::candlebre::tests::invariants::{check_pacts, check_totals},
    stats::chi_square_uniform_p,
};

pub const EVERYTHING: &str = r#"
[start]
turn = 60
order = ["council", "fury", "wizards", "mourngrym", "castillar"]

[start.factions.fury]
provinces = ["A1", "A2", "A5", "A8", "A11"]
honor = -90
gold = 1000
influence = 30
mana = 40
spy_points = 5
clergy = true
hand = ["flood"]
research = { diplomacy = 9, points = 12 }
standing.council = -55
regard.council = 20
staff.spy = 2
armies = [{ at = "A2", infantry = 20, cavalry = 5 }, { archers = 7 }, { at = "B8", scout = 1 }]
spies = [{ at = "C8", professional = true, known_to = "wizards" }, { at = "D1" }]

[start.factions.castillar]
seat = 2
military_gold = 700

[start.provinces.A2]
buildings = ["market", "cathedral"]
fort = 2
loyalty = 40
titles = "council"
garrison = { infantry = 0, archers = 3 }

[[start.pacts]]
between = ["fury", "council"]
status = "war"

[[start.pacts]]
between = ["fury", "castillar"]
status = "vassalage"
lord = "fury"
since = 20
arrangements = ["tariffs"]
heralds = ["fury"]
"#;

#[test]
fn every_part_is_as_it_was_written_and_the_rest_is_as_usual() {
    let model = position(EVERYTHING, &[]);
    let game = start(&model, 0);
    let [council, fury, wizards, castillar] =
        ["council", "fury", "wizards", "castillar"].map(|name| faction(&game, name));
    let at = |name| province(&game, name);
    assert_eq!((game.turn, [council, fury, wizards, castillar]), (60, [A, B, C, E]));
    assert_eq!(land(&game, "fury"), ["A1", "A2", "A5", "A8", "A11"]);
    assert_eq!(land(&game, "castillar"), ["B8", "B5", "B11"]);

    let realm = &game.realms[fury];
    assert_eq!(
        [game.honor.of(fury), realm.influence, realm.mana, realm.spy_points],
        [-90.0, 30.0, 40.0, 5.0]
    );
    assert!(realm.clergy && !realm.wizardry && game.book.deck.name(realm.hand[0]) == "flood");
    assert_eq!((realm.research.levels.into_array(), realm.research.points), ([9, 0, 0, 0], 12.0));
    let share = game.book.common.economy.military_share;
    near(game.gold.of(fury, Budget::Military), 1000.0 * share);
    near(game.gold.total(fury), 1000.0);
    near(game.gold.total(castillar), 700.0 + 200.0 * (1.0 - share));
    assert_eq!([game.standing.of(fury, council), game.standing.of(fury, castillar)], [-55.0, 40.0]);
    assert_eq!(game.dealings[(fury, council)].regard, 20.0);

    let armies: Vec<_> = realm.armies.iter().flatten().map(|army| (army.at, army.troops.count())).collect();
    assert_eq!(armies, [(at("A2"), 25), (at("A1"), 7), (at("B8"), 1)]);
    // Four garrisons of two are as usual.
    assert_eq!(game.troops_of(fury).count(), 33 + 3 + 4 * 2);
    assert_eq!(game.troops_of(council).count(), 10 + 3 * 2);
    let spies: Vec<_> =
        game.agents[fury].iter().map(|spy| (spy.province, spy.professional, spy.known_to)).collect();
    assert_eq!(spies, [(at("C8"), true, Some(wizards)), (at("D1"), false, None)]);

    let site = game.provinces[at("A2")].land;
    assert_eq!(
        site.buildings.iter().collect::<Vec<_>>(),
        [Building::Market, Building::Fort, Building::Cathedral]
    );
    assert_eq!((site.fort, site.loyalty, site.titles), (2, 40.0, Some(council)));
    assert!(game.provinces[at("A1")].land.buildings.has(Building::Barracks));

    let (war, vassalage) = (game.pacts.between(fury, council), game.pacts.between(fury, castillar));
    assert_eq!(
        (war.status, war.since, war.until),
        (Status::War, 60, 60 + game.book.common.relations.war_lapse)
    );
    assert_eq!((vassalage.status, vassalage.since), (Status::Vassalage { lord: fury }, 20));
    assert_eq!(vassalage.arrangements[Arrangement::Tariffs].since, 20);
    assert!(game.pacts.partners(castillar, Arrangement::Tariffs).has(fury));
    assert!(game.dealings[(fury, castillar)].herald && !game.dealings[(castillar, fury)].herald);
    check_pacts(&game, game.living);
    check_totals(&game, game.living);
}

#[test]
fn a_position_that_gives_only_what_is_usual_plays_the_usual_games() {
    let short = ["run.turns=25"];
    let (usual, given) = (position("", &short), position("start.factions.fury.honor = 0", &short));
    for number in 0..3 {
        let [usual, given] = [&usual, &given].map(|model| finish(start(model, number)));
        assert_eq!((usual.factions, usual.seats, usual.ending), (given.factions, given.seats, given.ending));
        assert!(PlayerSet::first(5).all(|id| usual.gold.total(id) == given.gold.total(id)));
    }
}

#[test]
fn the_other_factions_draw_the_homes_that_are_left_evenly() {
    // Seat 1 is gone and seat 2 has lost a home, so one of four factions is a province short.
    let model = position(r#"start.factions.fury.provinces = ["A8", "A5", "A11", "B5"]"#, &[]);
    let mut counts = BTreeMap::new();
    for number in 0..400 {
        let game = start(&model, number);
        assert_eq!(game.seats[faction(&game, "fury")], 0);
        for name in ["castillar", "wizards", "council", "mourngrym"] {
            let (seat, land) = (game.seats[faction(&game, name)], land(&game, name));
            assert_eq!(land.len(), if seat == 1 { 2 } else { 3 });
            *counts.entry((name, seat)).or_insert(0) += 1;
        }
    }
    assert_eq!(counts.len(), 16);
    assert!(chi_square_uniform_p(&counts.into_values().collect::<Vec<u64>>()) > 0.001);
    assert!(!model.drawn.shuffle_seats && model.drawn.shuffle_order);
}

#[test]
fn with_fixed_seats_only_a_faction_whose_homes_are_taken_moves() {
    let model = position(r#"start.factions.fury.provinces = ["C8"]"#, &["setup.shuffle_seats=false"]);
    for game in (0..5).map(|number| start(&model, number)) {
        assert_eq!(
            ["castillar", "wizards", "council"].map(|name| land(&game, name).remove(0)),
            ["B8", "A8", "D8"]
        );
    }
}

#[test]
fn a_faction_with_no_provinces_is_out_of_the_game() {
    let model = position("start.factions.fury.provinces = []", &["run.turns=5"]);
    let game = finish(start(&model, 0));
    assert_eq!((game.living.size(), game.log.player_turns), (4, 20));
    assert!(!game.living.has(faction(&game, "fury")));
}

#[test]
fn a_later_layer_replaces_a_list_and_a_pact_but_keeps_the_rest() {
    let toml = r#"
        extends = "positions/trade-pacts"
        start.factions.fury.armies = [{ infantry = 3 }]
        start.pacts = [{ between = ["council", "wizards"], since = 10 }]"#;
    let model = position(toml, &["start.pacts.fury.castillar.status=war", "start.factions.*.honor=7"]);
    let game = start(&model, 0);
    let [fury, castillar, wizards, council] =
        ["fury", "castillar", "wizards", "council"].map(|name| faction(&game, name));
    assert_eq!([fury, council].map(|id| game.realms[id].armies.iter().flatten().count()), [1, 2]);
    assert_eq!(
        (game.pacts.status(fury, castillar), game.pacts.between(fury, castillar).since),
        (Status::War, 60)
    );
    assert!(game.pacts.partners(fury, Arrangement::Tariffs).is_empty());
    assert!(game.pacts.partners(wizards, Arrangement::Guilders).has(council));
    assert_eq!((game.pacts.between(wizards, council).since, game.honor.of(council)), (10, 7.0));
}

#[test]
fn only_what_is_set_is_a_key_and_a_saved_scenario_keeps_it() {
    assert!(BASELINE.keys().all(|key| !key.name.starts_with("start.")));
    let saved = Scenario::from_text("hand", EVERYTHING).unwrap().to_toml();
    let again = Scenario::from_text("saved", &saved).unwrap();
    assert_eq!(again.to_toml(), saved);
    assert_eq!(again.root().read::<u32>("start.pacts.castillar.fury.since").unwrap(), 20);
}
