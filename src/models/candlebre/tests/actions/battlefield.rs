//! Spies that travel with an army.

use enum_map::EnumMap;

use super::*;

/// A, at honor level 2 and with one spy in camp, attacks B in B1. Each has ten infantry and a leader.
fn in_battle(espi: u8) -> Table {
    let side = |faction, spies| Side {
        faction: Some(faction),
        start: infantry(10),
        troops: infantry(10),
        leaders: 1,
        spies,
        spies_ready: spies,
        ..Side::default()
    };
    let mut game = table().with_spies(espi, 10);
    game.put_honor(A, 80.0);
    game.battle = Some(Battle { province: at("B1"), sides: EnumMap::from_array([side(A, 1), side(B, 0)]) });
    game
}

fn sides(game: &Table) -> [Side; 2] {
    game.battle.unwrap().sides.into_array()
}

fn lose_spies(game: &mut Table) {
    let own = &mut game.battle.as_mut().unwrap().sides[Role::Attacker];
    (own.spies, own.spies_ready) = (0, 0);
}

#[test]
pub fn a_bribed_unit_changes_sides_or_sits_out_and_the_briber_is_always_known() {
    // Spies at home are no defence against a bribe.
    let game = in_battle(5).after(|game| game.realms[B].staff[Operative::Spy] = 5);
    let case = Case::new(&game, BuyOff)
        .costs(spying(5.0, 1.0))
        .needs_level(Track::Espionage, 5)
        .refused_if(lose_spies)
        .chance(50.0 + 25.0 - 20.0 + 15.0);
    for (game, counts) in [(case.succeeds(), [11, 9, 0]), (case.fails(), [10, 9, 1])] {
        let [own, enemy] = sides(&game);
        assert_eq!([own.troops, enemy.troops, enemy.aside].map(Troops::count), counts);
        assert_eq!((game.honor.of(A), game.honor.of(B), game.profit(A)), (68.0, 12.0, -5.0));
    }
}

#[test]
pub fn an_assassin_kills_a_unit_or_a_leader() {
    let case = Case::new(&in_battle(7), Assassinate)
        .costs(spying(0.0, 2.0))
        .needs_level(Track::Espionage, 7)
        .refused_if(lose_spies)
        .chance(50.0 + 35.0 - 20.0 + 17.0);
    let heads = |game: &Table| sides(game)[1].troops.count() + sides(game)[1].leaders;
    assert_eq!((heads(&case.succeeds()), heads(&case.fails())), (10, 11));
    assert_rate(case.successes().map(|game| sides(&game)[1].leaders == 0), 25.0);
    let caught = case.failures_caught(true).next().unwrap();
    assert_eq!((caught.honor.of(A), caught.honor.of(B), sides(&caught)[0].spies), (50.0, 30.0, 0));
}

#[test]
pub fn the_spies_of_two_armies_duel_until_one_side_has_none() {
    let mut game = in_battle(10);
    game.battle.as_mut().unwrap().sides[Role::Defender].spies = 2;
    let duel = |game: &mut Table| {
        let mut battle = game.battle.unwrap();
        game.duel_in_camp(&mut battle);
        game.battle = Some(battle);
    };
    assert!(game.outcomes(duel).all(|game| sides(&game).iter().filter(|side| side.spies > 0).count() == 1));
    assert_rate(game.outcomes(duel).map(|game| sides(&game)[0].spies == 1), 100.0 * 16.0 / 49.0);
}

#[test]
pub fn each_spy_in_an_army_acts_once_in_every_round() {
    let mut game = table_with(&["war.rounds=3"]).with_spies(5, 0);
    game.update_army(first_army(A), |army| (army.troops, army.spies, army.moves) = (infantry(100), 2, 1));
    game.put_army(B, 100);
    game.provinces[at("B1")].land.fort = 3;
    game.script = |_, question| matches!(question, Question::BattleSpy).then(|| BuyOff.into());
    let bribes = |game: &Table| game.log.actions[A][ActionKind::TroopBuyoff].attempts.into();
    assert_eq!(range(Case::new(&game, war::attack()).failures().take(50), bribes).1, 6.0);
}
