//! Expected values are the design's table, or are worked by hand in the comments.

use super::{
    ecology::{Damage, Footprint},
    *,
};
use crate::model::Event;

fn model(sets: &[&str]) -> Colonies {
    let sets: Vec<String> = sets.iter().map(|&set| set.to_owned()).collect();
    Colonies::new(&Scenario::load("colony", &sets).unwrap()).unwrap()
}

fn play(sets: &[&str], game: u64) -> (Histories, Vec<Event>) {
    let (model, mut events) = (model(sets), Vec::new());
    let mut grower = Grower::new(&model);
    grower.grow(model.chosen, GameKey { seed: 1, game }, |turn, side, what| {
        events.push(what.event(turn, side))
    });
    (grower.histories, events)
}

/// A colony that nothing random happens to, and that hurries nothing. A base of N citizens then has
/// 2 nutrients to spare, 2 + N minerals and 2 energy.
fn quiet(level: &str, sets: &[&str]) -> (Histories, Vec<Event>) {
    let level = format!("colony.difficulty={level}");
    let still = ["land.terraforming=0", "production.alarm=0", "production.hurry=1000"];
    play(&[&[&*level, "land.centre.nutrients=2", "drones.police=0"][..], &still, sets].concat(), 0)
}

/// The turn and amount of the first such event.
fn first(events: &[Event], side: &str, kind: &str, name: &str) -> Option<(u32, f64)> {
    let event = events.iter().find(|e| (&*e.actor, e.kind, &*e.name) == (side, kind, name))?;
    Some((event.turn, event.amount?))
}

#[test]
fn the_levels_are_those_of_the_table() {
    let levels = model(&[]).levels;
    let row = |side, figure: fn(&mechanics::difficulty::Terms) -> f64| -> Vec<f64> {
        levels.iter().map(|level| figure(&level.terms[side])).collect()
    };
    assert_eq!(row(Side::Human, |t| t.content.into()), [6.0, 5.0, 4.0, 3.0, 2.0, 1.0]);
    assert_eq!(row(Side::Ai, |t| t.content.into()), [3.0; 6]);
    assert_eq!(row(Side::Human, |t| t.bases.into()), [16.0, 14.0, 12.0, 10.0, 8.0, 6.0]);
    assert_eq!(row(Side::Human, |t| t.handicap.row_cost), [10.0; 6]);
    assert_eq!(row(Side::Ai, |t| t.handicap.row_cost), [13.0, 12.0, 11.0, 10.0, 8.0, 7.0]);
    assert_eq!(row(Side::Human, |t| t.handicap.research_cost), [12.0, 16.0, 20.0, 20.0, 24.0, 28.0]);
    assert_eq!(row(Side::Ai, |t| t.handicap.research_cost), [26.0, 23.0, 20.0, 20.0, 17.0, 14.0]);
    assert_eq!(row(Side::Human, |t| t.social_change), [0.0, 8.0, 16.0, 24.0, 32.0, 40.0]);
    assert_eq!(row(Side::Human, |t| t.eco_multiplier), [2.0, 3.0, 3.0, 3.0, 5.0, 5.0]);
    assert_eq!(row(Side::Ai, |t| t.eco_multiplier), [3.0, 3.0, 3.0, 3.0, 2.0, 1.0]);
    for penalty in [
        |t: &mechanics::difficulty::Terms| t.prototypes.into(),
        |t: &mechanics::difficulty::Terms| t.retooling.into(),
    ] {
        assert_eq!(row(Side::Human, penalty), [0.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
    }
}

#[test]
fn a_modest_base_spends_its_allowance_on_minerals() {
    let ecology = model(&[]).rules.ecology;
    let base = Footprint {
        worked_items: 12,
        unworked_items: 5,
        boreholes: 2,
        condensers: 1,
        forests: 3,
        minerals: 30,
        ..Footprint::default()
    };
    // 46 / 8 is 5, which leaves 11 of the 16 for minerals.
    assert_eq!(ecology.steps(&base), [29, 49, 46, 46, 0, 30, 19, 19, 19, 19]);
    // A tree farm leaves 23 / 8 = 2 of an allowance of 19; 13 minerals over 3; 10 for atrocities; doubled.
    let later = Footprint {
        tree_farm: true,
        preserves: 2,
        earlier_damages: 3,
        atrocities: 2,
        perihelion: true,
        ..base
    };
    assert_eq!(ecology.steps(&later), [29, 49, 46, 23, 0, 30, 13, 4, 14, 28]);
    assert_eq!(model(&["ecology.damages_spare_minerals=false"]).rules.ecology.steps(&later)[6], 16);
    // 19 * 5 * 20 * (3 + 1) * 2 / 300 is 50.67.
    let damage = Damage { value: 19.0, difficulty: 5.0, technologies: 20.0, planet: -1.0, life: 2.0 };
    assert_eq!(ecology.percentage.eval(damage), 50.0);
}

#[test]
fn heavy_terraforming_leaves_no_allowance_until_both_forest_facilities_stand() {
    let ecology = model(&[]).rules.ecology;
    let base = Footprint {
        worked_items: 50,
        boreholes: 8,
        minerals: 40,
        earlier_damages: 1,
        ..Footprint::default()
    };
    // 164 / 8 is 20, of which 17 is forgiven.
    assert_eq!(ecology.steps(&base), [100, 164, 164, 164, 3, 40, 40, 40, 43, 43]);
    assert_eq!(ecology.steps(&Footprint { hybrid_forest: true, ..base })[3], 164);
    let tended = Footprint { hybrid_forest: true, tree_farm: true, ..base };
    assert_eq!(ecology.steps(&tended), [100, 164, 164, 0, 0, 40, 23, 23, 23, 23]);
    assert_eq!(ecology.steps(&Footprint { forests: 9, minerals: 16, ..Footprint::default() })[9], 0);
}

#[test]
fn rows_and_research_cost_what_the_level_says() {
    let (_, events) = quiet("transcend", &[]);
    // Two rows of 10 or of 7, at 2 nutrients or 3 minerals a turn; 28 or 14 at 1 energy a turn.
    let firsts = |kind, name| ["human", "ai"].map(|side| first(&events, side, kind, name).unwrap());
    assert_eq!(firsts("growth", ""), [(10, 2.0), (7, 2.0)]);
    assert_eq!(firsts("production", "unit"), [(7, 20.0), (5, 14.0)]);
    let (_, events) = quiet("transcend", &["policy.bases=1"]);
    assert_eq!(
        ["human", "ai"].map(|side| first(&events, side, "research", "")),
        [Some((28, 28.0)), Some((14, 14.0))]
    );
}

#[test]
fn the_easy_levels_waive_prototypes_retooling_and_the_pods_citizen() {
    let total = |level: &str, measure| {
        measure::last(&play(&[&format!("colony.difficulty={level}")], 0).0, Side::Human)[measure]
    };
    for measure in [Measure::PrototypeMinerals, Measure::RetoolMinerals] {
        assert!(total("specialist", measure) == 0.0 && total("talent", measure) > 0.0);
    }
    let after_first_pod = |level| {
        let (histories, events) = quiet(level, &["growth.most_citizens=2"]);
        let (turn, _) = first(&events, "human", "production", "colony_pod").unwrap();
        histories[Side::Human][turn as usize - 1][Measure::Population]
    };
    assert_eq!(["specialist", "talent"].map(after_first_pod), [2.0, 1.0]);
    // The second design has three rows, and half as much again.
    let (_, events) = quiet("librarian", &["production.technologies_per_design=1"]);
    assert_eq!(first(&events, "human", "production", "prototype").unwrap().1, 45.0);
}

#[test]
fn retooling_loses_half_of_the_minerals_above_ten() {
    // Nine turns of 30 minerals and a unit of 20 leave 90, when the base grows and begins a pod.
    let (_, events) = quiet("librarian", &["production.alarm=100", "land.centre.minerals=29"]);
    assert_eq!(first(&events, "human", "retooling", ""), Some((10, 40.0)));
}

#[test]
fn each_base_over_the_limit_brings_a_drone() {
    let sets = ["growth.most_citizens=2", "drones.calmed=0", "policy.bases=13", "colony.turns=300"];
    let drones = |level, more: &[&str]| {
        measure::last(&quiet(level, &[&sets, more].concat()).0, Side::Human)[Measure::Drones]
    };
    assert_eq!(["specialist", "talent", "librarian"].map(|level| drones(level, &[])), [0.0, 1.0, 3.0]);
    assert_eq!(drones("librarian", &["colony.efficiency=1"]), 1.0);
}

#[test]
fn librarian_is_even_and_the_ends_lean_opposite_ways() {
    for game in 0..5 {
        let (even, _) = play(&["colony.difficulty=librarian"], game);
        assert_eq!(even[Side::Human], even[Side::Ai]);
        for (level, ahead, behind) in
            [("citizen", Side::Human, Side::Ai), ("transcend", Side::Ai, Side::Human)]
        {
            let (histories, _) = play(&[&format!("colony.difficulty={level}")], game);
            assert!(RACES.iter().all(
                |&race| measure::last(&histories, ahead)[race] > measure::last(&histories, behind)[race]
            ));
        }
    }
}

#[test]
fn atrocities_bring_damage_that_a_multiplier_of_zero_removes() {
    let damages = |multiplier| {
        measure::last(&play(&["world.atrocities=2", multiplier], 0).0, Side::Human)[Measure::EcoDamages]
    };
    assert_eq!(damages("levels.transcend.human.eco_multiplier=0"), 0.0);
    assert!(damages("levels.transcend.human.eco_multiplier=5") > 0.0);
}

#[test]
fn an_unknown_level_is_refused_with_the_choices() {
    for set in ["colony.difficulty=deity", "levels.deity.bases=3"] {
        let error =
            Scenario::load("colony", &[set.into()]).and_then(|scenario| scenario.compile()).err().unwrap();
        assert!(
            error.to_string().contains("citizen, specialist, talent, librarian, thinker, transcend"),
            "{error}"
        );
    }
}
