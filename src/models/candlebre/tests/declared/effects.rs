use super::*;

#[test]
fn each_number_changes_as_written_and_stays_in_its_range() {
    for (effect, name, expected) in [
        ("me.honor -= 3", "me.honor", -3.0),
        // Past the second level's threshold a deed gets the jump of 5, and a setting does not.
        ("rival.honor += 50", "rival.honor", 55.0),
        ("c.honor = 50", "c.honor", 50.0),
        ("me.gold -= 15000", "me.military_gold", 5000.0),
        ("me.gold *= 1.5", "me.infra_gold", 20_000.0),
        ("rival.gold -= 1e6", "rival.gold", 0.0),
        ("me.military_gold += 7", "me.gold", 20_007.0),
        ("me.influence *= 0.25", "me.influence", 250.0),
        ("me.mana -= 2000", "me.mana", 0.0),
        ("me.research += 12", "me.research", 12.0),
        ("me.espi += 40", "me.espi", 10.0),
        ("me.diplo -= 2", "me.diplo", 8.0),
        ("me.spies += 2", "me.spies", 2.0),
        ("me.spy_points = 3", "me.spy_points", 3.0),
        ("me.units += 4", "me.units", 20.0),
        ("rival.units *= 0.5", "rival.units", 8.0),
        ("me.income += 30", "me.income", 150.0),
        ("rival.income -= 500", "rival.income", 0.0),
        ("rival.standing = 70", "rival.standing", 70.0),
        ("rival.standing += 5", "rival.standing", 5.0),
        ("rival.opinion = -500", "rival.opinion", -100.0),
        ("rival.regard += 4", "rival.regard", 4.0),
        ("me.repute -= 4", "me.repute", -4.0),
        ("province.income *= 0.5", "rival.income", 100.0),
        ("province.loyalty -= 30", "province.loyalty", 70.0),
        ("province.fort += 9", "province.fort", 3.0),
        ("province.units -= 1", "rival.units", 15.0),
        ("province.units = 9", "province.units", 9.0),
        ("declare_war", "rival.at_war", 1.0),
        ("make_peace", "rival.at_peace", 1.0),
        ("make_alliance", "rival.allied", 1.0),
        ("take_province", "me.provinces", 4.0),
        ("free_province", "rival.provinces", 2.0),
    ] {
        assert_eq!(after_effects(&[effect]).read(name), expected, "{effect}");
    }
}

#[test]
fn effects_apply_in_order_and_share_their_dice() {
    let game = with_effects(&[
        "me.gold += 100 * dice.d6",
        "rival.gold -= 100 * dice.d6",
        "me.mana = me.gold",
        "me.research += 2 to 4",
    ]);
    let case = Case::new(&game, game.enact("deed", Some(B), Some("B2")));
    assert!(
        case.successes()
            .all(|game| game.profit(A) == -game.profit(B) && game.read("me.mana") == game.read("me.gold"))
    );
    assert_rate(case.successes().map(|game| game.profit(A) == 600.0), 100.0 / 6.0);
    assert_eq!(range(case.successes(), |game| game.read("me.research")), (2.0, 4.0));
}

#[test]
fn the_ledgers_book_a_rule_under_its_name() {
    let game = after_effects(&["me.honor -= 3", "rival.standing -= 4"]);
    assert_eq!(game.book.name(HonorCause::Declared(0)), "deed");
    assert_eq!(game.log.honor[A][HonorCause::Declared(0)].lost, 3.0);
    assert_eq!(game.log.standing[(B, A)][StandingCause::Declared(0)].lost, 4.0);
}

#[test]
fn what_wears_off_lasts_as_many_incomes_as_turns_whoever_moves_first() {
    for (when, victim) in [("me.order == 1", "e"), ("me.order == 5", "a"), ("me.order == 3", "me")] {
        let effects = format!("['{victim}.income *= 0.5 for 3 turns']");
        let blighted = table_under(&format!(
            "[triggers.blight]\nwhen = '{when} and game.turn == 52'\neffects = {effects}"
        ));
        let total = |game: &Table| {
            game.after(|game| game.play_turns(8))
                .living
                .map(|id| game.after(|game| game.play_turns(8)).profit(id))
                .sum::<f64>()
        };
        near(total(&table()) - total(&blighted), 3.0 * 60.0);
    }
}

#[test]
fn a_change_is_undone_by_what_it_really_did() {
    let mut game = after_effects(&[
        "rival.espi -= 3 for 2 turns",
        "me.diplo -= 3 for 2 turns",
        "province.income *= 0 for 1 turn",
    ]);
    assert_eq!(["rival.espi", "me.diplo", "province.income"].map(|name| game.read(name)), [0.0, 7.0, 0.0]);
    game.play_turns(3);
    assert_eq!(["rival.espi", "me.diplo", "province.income"].map(|name| game.read(name)), [0.0, 10.0, 40.0]);
    assert!(game.declared.lasting.is_empty());
}

#[test]
fn no_effect_takes_a_last_province() {
    let mut game = with_effects(&["take_province"]);
    ["B1", "B3"]
        .into_iter()
        .for_each(|name| game.play(|game| game.transfer(at(name), None, Transfer::Revolt)));
    game.execute(A, game.enact("deed", Some(B), Some("B2"))).unwrap();
    assert_eq!(game.owner(at("B2")), Some(B));
}

#[test]
fn a_forced_card_is_a_blank_to_one_who_does_not_meet_it() {
    let cards =
        ["test", "rich_harvest", "heroic_ballad", "royal_wedding", "smugglers", "court_scandal", "flood"];
    let mut sets: Vec<String> = cards.iter().map(|card| format!("fate.cards.{card}.copies=0")).collect();
    let own = ["forced=true", "requires=me.honor < 0", "effects=me.gold -= min(200, 300)", "factions=a,b"];
    sets.extend(own.map(|set| format!("fate.cards.riot.{set}")).into_iter().chain(["fate.draw=100".into()]));
    let mut game = table_with(&sets.iter().map(String::as_str).collect::<Vec<_>>());
    for faction in [A, C] {
        game.put_honor(faction, -1.0);
    }
    [A, B, C].into_iter().for_each(|faction| game.play(|game| game.draw_fate(faction)));
    assert_eq!([A, B, C].map(|faction| game.profit(faction)), [-200.0, 0.0, 0.0]);
}
