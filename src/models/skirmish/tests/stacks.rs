use super::{Figure::*, *};
use crate::{
    batch::{Batch, Progress},
    model::{GameKey, Model},
};

#[test]
fn a_strike_wounds_up_to_its_cap() {
    let damage = |attackers, defender| exact([attackers, defender, "flat"], &[])[DamageDealt];
    // 700 against 400, so k is 550: 30 * 1250 / 950.
    assert_eq!(damage("missile_needlejet", "plasma_sentinels"), 39.0);
    assert_eq!(damage("missile_interceptor", "plasma_sentinels"), 19.0);
    assert_eq!(damage("missile_needlejet", "plasma_sentinels+aaa_tracking"), 19.0);
    assert_eq!(damage("missile_needlejet,missile_needlejet,missile_needlejet", "plasma_sentinels"), 50.0);
}

#[test]
fn an_intercepted_aircraft_fights_in_place_of_striking() {
    let raid = exact(["missile_needlejet", "scout_patrol,missile_interceptor", "flat"], &[]);
    // Two times in five it meets its equal, and one of the two falls.
    assert_near(raid[Interceptions], 0.4);
    assert_near(raid[Loss], 0.2);
    assert_near(raid[DefendersLost], 0.2);
}

#[test]
fn a_unit_intercepts_only_so_many_aircraft_in_a_turn() {
    let interceptions = |limit| {
        let sets = ["attackers.copies=2", "air.cap=99", limit];
        exact(["missile_interceptor", "silksteel_skirmisher", "flat"], &sets)[Interceptions]
    };
    assert_near(interceptions("air.interceptions=2"), 0.5);
    assert_near(interceptions("air.interceptions=1"), 1.0 - 0.75 * 0.75);
}

#[test]
fn collateral_falls_on_the_other_defenders() {
    let extra = |attacker, sets: &[&str]| {
        let fight = [attacker, "plasma_sentinels", "base"];
        exact(fight, sets)[DamageDealt] - exact(fight, &sets[1..])[DamageDealt]
    };
    // 10 * 1250 / 950 is 13 for each of at most four.
    assert_near(extra("missile_infantry", &["defenders.copies=3"]), 26.0);
    assert_near(extra("missile_infantry", &["defenders.copies=9"]), 52.0);
    assert_near(extra("missile_infantry", &["defenders.copies=2", "defenders.health=55"]), 5.0);
    assert_near(extra("gatling_troopers", &["defenders.copies=3"]), 0.0);
    // 30% of 10 * 1100 / 900.
    assert_near(extra("gatling_troopers", &["defenders.copies=2", "collateral.everyone=30"]), 3.0);
}

#[test]
fn the_best_defender_meets_the_attack() {
    let alone = exact(["impact_rover", "plasma_sentinels", "base"], &[]);
    let shielded = exact(["impact_rover", "scout_patrol,plasma_sentinels", "base"], &[]);
    assert_near(shielded[DefendersLost], alone[Win]);
    assert_eq!(shielded[Win], 0.0);
}

#[test]
fn nerve_gas_kills_a_citizen_with_each_attack_on_a_base() {
    let tolls = |terrain| {
        let figures = exact(["laser_infantry+nerve_gas_pods", "scout_patrol", terrain], &[]);
        [figures[PopulationKilled], figures[Atrocities]].map(|toll| (toll * 1e6).round() / 1e6)
    };
    assert_eq!([tolls("base"), tolls("flat")], [[1.0, 1.0], [0.0, 1.0]]);
}

#[test]
fn cargo_sinks_with_its_transport_and_lands_at_a_penalty() {
    let convoy =
        exact(["scout_foil+laser_turret", "transport_foil,gatling_troopers,scout_rover", "sea"], &[]);
    assert_near(convoy[Win], 0.5);
    assert_near(convoy[DefendersLost], 1.5);
    assert_eq!(strengths(["scout_patrol,transport_foil", "scout_patrol", "flat"], &[]), [200, 300]);
}

#[test]
fn moves_decide_who_arrives_in_time() {
    let fights = |attacker, sets: &[&str]| exact([attacker, "scout_foil", "sea"], sets)[Rounds] > 0.0;
    let far = ["skirmish.distance=5", "attackers.morale=elite", "morale.scale=levels"];
    assert!(!fights("scout_foil", &far[..2]));
    assert!(fights("scout_foil", &far));
    assert!(fights("scout_foil+hydrofoils", &far[..1]));
    assert!(fights("scout_foil", &[far[0], "skirmish.turns=2"]));
}

#[test]
fn an_even_fight_is_worth_what_the_units_cost() {
    // Half the time 20 minerals are destroyed, and otherwise the attacker's 10 are lost.
    let sets = ["worth.wounds=0", "roster.scout_patrol.strength=3"];
    assert_near(exact(["scout_patrol", "laser_infantry", "flat"], &sets)[ValuePerCost], 0.5);
}

#[test]
fn the_attacker_chooses_the_order_and_may_hold_back() {
    let fight = ["scout_rover,gatling_troopers", "scout_patrol", "base"];
    let first = |order| {
        let battle = model(fight, &[order]).unwrap().battle;
        battle.next_attack(&battle.opening()).unwrap().attacker
    };
    assert_eq!(["attackers.order=worst_first", "attackers.order=best_first"].map(first), [0, 1]);
    assert_eq!(exact(["scout_rover", "scout_patrol", "base"], &["attackers.least_odds=22"])[Retreat], 1.0);
}

#[test]
fn rolled_stacks_agree_with_solved_ones() {
    let attackers = "missile_needlejet+bomb_pods,missile_infantry+nerve_gas_pods,impact_rover";
    let model = model([attackers, "plasma_sentinels,silksteel_skirmisher", "base"], &[]).unwrap();
    let tally = Batch { seed: 3, games: 0..20_000, progress: &Progress::hidden() }.tally(&model).unwrap();
    for (figure, &exact) in model.exact().unwrap() {
        let seen = tally.estimate(figure as usize).unwrap();
        assert!(
            (seen.mean - exact).abs() <= seen.high - seen.low + 1e-9,
            "{figure:?}: {seen:?}, not {exact}"
        );
    }
}

#[test]
fn a_huge_battle_is_rolled_and_told_but_not_solved() {
    let sets = ["attackers.copies=32", "defenders.copies=32", "skirmish.turns=3"];
    let model = model(["impact_rover", "plasma_sentinels", "base"], &sets).unwrap();
    assert!(model.exact().is_none());
    let key = GameKey { seed: 1, game: 0 };
    let figures = model.battle.play(&mut crate::models::skirmish::battle_dice(key));
    let deaths =
        model.chronicle(key, true).unwrap().entries.iter().filter(|entry| entry.kind == "death").count();
    assert_eq!(deaths as f64, figures[AttackersLost] + figures[DefendersLost]);
}

#[test]
fn an_interceptors_collateral_is_halved_like_its_strike() {
    let collateral = |sets: &[&str]| {
        let dealt = |copies| {
            exact(["missile_interceptor+bomb_pods", "plasma_sentinels", "base"], &[sets, &[copies]].concat())
                [DamageDealt]
        };
        dealt("defenders.copies=2") - dealt("defenders.copies=1")
    };
    // 10 * 1250 / 950 is 13, as for any attacker of strength 7.
    assert_near(collateral(&["roster.missile_interceptor.strike=0"]), 13.0);
    assert_near(collateral(&[]), 6.0);
}
