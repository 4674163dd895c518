//! `strength_combat` and `difficulty`.

use enum_map::EnumMap;

use crate::{
    batch::{Batch, Progress},
    model::GameKey,
    models::candlebre::{actions::Action, prelude::*},
    scenario::Scenario,
    stats::Tally,
};

const STRENGTH: &str = "variants.strength_combat=true";
const DIFFICULTY: &str = "variants.difficulty=true";

fn scenario(sets: &[&str]) -> Scenario {
    let sets: Vec<String> = sets.iter().map(|&set| set.to_owned()).collect();
    Scenario::load("baseline", &sets).unwrap()
}

fn tally(sets: &[&str]) -> Tally {
    let model = scenario(&[&["run.turns=40"], sets].concat()).compile().unwrap();
    Batch { seed: 1, games: 0..6, progress: &Progress::hidden() }.tally(&*model).unwrap()
}

/// The share of battles between infantry, with no leader or fort, in which the defenders break first,
/// and the attackers' might over the defenders'.
fn battles(attackers: u32, defenders: u32, sets: &[&str]) -> (f64, f64) {
    const BATTLES: u32 = 4000;
    let fixed = [STRENGTH, "setup.shuffle_order=false", "setup.research.combat=0"];
    let book = Rulebook::compile(&scenario(&[&fixed, sets].concat())).unwrap();
    let mut game = Game::new(&book, GameKey { seed: 1, game: 0 }, Log::default());
    let (fury, rules) = (PlayerId::nth(0), book.common.strength_combat.as_deref().unwrap());
    let side = |faction, count| {
        let troops = Troops::of(Unit::Infantry, count);
        Side { faction, start: troops, troops, ..Side::default() }
    };
    let sides = EnumMap::from_array([side(Some(fury), attackers), side(None, defenders)]);
    let opening = Battle { province: book.map.ids().next().unwrap(), sides };
    let might = |role| game.truth(fury).force_in(&opening, role).might();
    let ratio = might(Role::Attacker) / might(Role::Defender);
    let mut wins = 0;
    for _ in 0..BATTLES {
        let mut battle = opening;
        while game.broken_side(&battle).is_none() {
            game.fight_duels(rules, &mut battle, fury);
        }
        assert!(battle.sides.values().all(|side| side.troops + side.fallen == side.start));
        wins += u32::from(game.broken_side(&battle) == Some(Role::Defender));
    }
    (f64::from(wins) / f64::from(BATTLES), ratio)
}

#[test]
fn one_unit_on_one_has_the_skirmish_odds() {
    // Strength 3 on 2, as Laser Infantry on a Scout Patrol in a base.
    let sets = ["strength_combat.strength=2", "factions.fury.strength_combat.strength=3"];
    let (wins, _) = battles(1, 1, &sets);
    assert!((wins - 0.9006).abs() < 0.02, "{wins}");
}

#[test]
fn armies_that_players_think_equal_win_about_equally() {
    // 1.6 to the power 1.5 is about 2.
    let (wins, ratio) =
        battles(10, 20, &["strength_combat.strength=5", "factions.fury.strength_combat.strength=8"]);
    assert!((ratio - 1.0).abs() < 0.02 && (0.3..0.7).contains(&wins), "{wins} at {ratio}");
    assert!(battles(15, 10, &[]).0 > 0.85);
}

#[test]
fn a_level_scales_what_its_faction_pays() {
    let prices = |sets: &[&str]| {
        let book = Rulebook::compile(&scenario(&[&["setup.shuffle_order=false"], sets].concat())).unwrap();
        let game = Game::new(&book, GameKey { seed: 1, game: 0 }, Log::default());
        let (view, province) = (game.view(PlayerId::nth(0)), book.map.ids().next().unwrap());
        [
            Recruit { province, unit: Unit::Infantry, count: 2, army: None }.cost(&view).gold,
            HireLeader(province).cost(&view).gold,
            Build { province, building: Building::Market }.cost(&view).gold,
            view.research_cost(view.me, Track::Combat),
        ]
    };
    let listed = prices(&[]);
    let percent = |sets: &[&str]| -> Vec<f64> {
        prices(sets).iter().zip(listed).map(|(paid, listed)| (100.0 * paid / listed).round()).collect()
    };
    assert_eq!(percent(&[DIFFICULTY, "factions.fury.difficulty.level=thinker"]), [80.0, 80.0, 80.0, 85.0]);
    let human = [DIFFICULTY, "difficulty.level=transcend", "difficulty.side=human"];
    assert_eq!(percent(&human), [100.0, 100.0, 100.0, 140.0]);
    assert_eq!(percent(&[DIFFICULTY, "factions.council.difficulty.level=citizen"]), [100.0; 4]);
}

#[test]
fn the_keys_of_a_variant_do_nothing_until_it_is_on() {
    let (plain, tuned) =
        (tally(&[]), ["difficulty.level=citizen", "combat.damage=90", "strength_combat.might=9"]);
    assert!(tally(&tuned) == plain);
    assert!(tally(&[DIFFICULTY]) == plain, "librarian is par");
    assert!(tally(&[DIFFICULTY, tuned[0]]) != plain);
    assert!(tally(&[STRENGTH]) != plain);
}

#[test]
fn an_unknown_level_is_refused_with_the_choices() {
    let error = scenario(&["factions.fury.difficulty.level=deity"]).compile().err().unwrap().to_string();
    assert!(
        error.contains("factions.fury.difficulty.level") && error.contains("citizen, specialist"),
        "{error}"
    );
}
