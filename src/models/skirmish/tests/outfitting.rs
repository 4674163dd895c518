use super::*;
use crate::models::skirmish::unit::Unit;

fn against_a_patrol(attacker: &str) -> [&str; 3] {
    [attacker, "scout_patrol", "flat"]
}

fn unit(design: &str) -> Unit {
    model(against_a_patrol(design), &[]).unwrap().battle.attackers.remove(0)
}

#[test]
fn unknown_names_are_refused_with_the_choices() {
    assert_refused(
        against_a_patrol("laser_infantri"),
        &[],
        "`laser_infantry`? The choices are scout_patrol, ",
    );
    assert_refused(against_a_patrol("scout_rover+wings"), &[], "the choices are laser_turret, ");
    for (set, cause) in [
        ("attackers.abilities=wings", "`attackers.abilities`: unknown ability"),
        ("attackers.lacks=fire", "the choices are applied_physics, "),
        ("defenders.morale=brave", "very_green, green"),
        ("roster.tank.cost=5", "the choices are scout_patrol, "),
    ] {
        assert_refused(against_a_patrol("scout_rover"), &[set], cause);
    }
}

#[test]
fn an_ability_costs_energy_in_proportion_to_its_unit() {
    let rover = unit("impact_rover+gatling_turret");
    assert_eq!((rover.kind.strength, rover.energy, rover.value), (6.0, 26.25, 48.125));
    let sets = ["attackers.copies=2", "attackers.energy=50"];
    assert_refused(against_a_patrol("impact_rover+gatling_turret"), &sets, "cost 52.5 energy");
}

#[test]
fn tracking_helps_only_a_unit_that_can_intercept() {
    let designs = [
        "scout_patrol+aaa_tracking",
        "scout_patrol+aaa_tracking+sam_missiles",
        "silksteel_skirmisher+aaa_tracking",
    ];
    assert_eq!(designs.map(|design| unit(design).kind.intercept), [0.0, 50.0, 50.0]);
}

#[test]
fn classes_technologies_and_slots_limit_abilities() {
    let two = against_a_patrol("silksteel_skirmisher+gatling_turret+comm_jammer");
    let early = ["attackers.lacks=neural_grafting", "slots.turret_takes_slot=false"];
    assert!(model(two, &[]).is_ok());
    assert_refused(two, &early[..1], "fills 2 ability slots");
    assert!(model(two, &early).is_ok());
    assert_refused(two, &["attackers.lacks=superconductor"], "`gatling_turret` needs `superconductor`");
    assert_refused(two, &["attackers.lacks=silksteel_alloys"], "needs `silksteel_alloys`");
    assert_refused(against_a_patrol("impact_rover+laser_turret+gatling_turret"), &[], "has 2 turrets");
    assert_refused(against_a_patrol("laser_infantry+laser_turret"), &[], "does not fit");
    assert_refused(against_a_patrol("laser_infantry"), &["attackers.abilities=bomb_pods"], "fits no unit");
}

#[test]
fn a_scenario_can_add_a_chopper() {
    let sets =
        ["skirmish.roster=scout_patrol,gunship", "roster.gunship.class=chopper", "roster.gunship.strength=6"];
    assert_eq!(strengths(["gunship", "scout_patrol+sam_missiles", "flat"], &sets), [600, 300]);
    assert_eq!(strengths(["scout_patrol", "gunship", "forest"], &sets), [200, 600]);
    let raid = exact(["gunship", "scout_patrol", "base"], &sets);
    assert!(raid[Figure::Win] > 0.9 && raid[Figure::TileTaken] == 0.0);
}

#[test]
fn units_that_cannot_meet_are_refused() {
    assert_refused(["transport_foil", "scout_foil", "sea"], &[], "transports never");
    assert_refused(["scout_foil", "scout_patrol", "flat"], &[], "ships attack only at sea");
    assert_refused(["scout_foil", "scout_patrol", "sea"], &[], "only a ship can defend");
    assert_refused(["missile_interceptor", "scout_patrol", "flat"], &["skirmish.distance=9"], "range");
    let overloaded = "transport_foil,scout_patrol,scout_patrol,scout_patrol,scout_rover";
    assert_refused(["scout_foil", overloaded, "sea"], &[], "`scout_rover` is at sea");
    assert_refused(against_a_patrol("scout_rover,scout_rover"), &["attackers.copies=17"], "not 34");
}
