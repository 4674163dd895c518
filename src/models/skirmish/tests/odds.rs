use proptest::prelude::*;

use super::{Figure::*, *};
use crate::{
    mechanics::combat::{ABREAST, Combat, Duel, Fighter, Outcome},
    model::{GameKey, Model, stream},
    models::skirmish::review::{Verdict, review},
    stats::Detail,
};

const COMBAT: Combat = Combat { hit_points: 100, damage: 20, die: 1000 };

fn dice(game: u64) -> impl rand::Rng {
    stream(GameKey { seed: 7, game }, [0; 3])
}

#[test]
fn the_four_published_odds_are_met() {
    for (fight, expected) in [
        (["laser_infantry", "scout_patrol", "base"], "90.06 0.00"),
        (["laser_infantry", "synthetical_sentinel", "flat"], "75.11 0.00"),
        (["scout_rover", "scout_patrol", "base"], "21.30 23.61"),
        (["impact_rover", "plasma_sentinels", "base"], "10.43 26.87"),
    ] {
        let odds = exact(fight, &[]);
        assert_eq!(format!("{:.2} {:.2}", 100.0 * odds[Win], 100.0 * odds[Retreat]), expected);
    }
}

#[test]
fn a_wound_lowers_strength_in_full_and_firepower_by_half() {
    // 250 against 300; firepower 375 and 300, so k is 338: 20 * 713 / 638 and 20 * 638 / 713.
    let duel = COMBAT.duel(Fighter::new(5.0, 0.0, 50), Fighter::new(3.0, 0.0, 100), 0.0);
    assert_eq!((duel.round.chance, duel.dealt, duel.taken), (0.455, 22, 17));
    assert_eq!((duel.to_win, duel.to_lose), (5, 3));
}

#[test]
fn bonuses_add_up_on_the_defender() {
    let fortified = ["defenders.fortified=9"];
    assert_eq!(strengths(["laser_infantry", "synthetical_sentinel", "flat"], &[]), [300, 240]);
    assert_eq!(strengths(["scout_patrol", "laser_infantry", "forest"], &fortified), [200, 525]);
    assert_eq!(
        strengths(["scout_patrol", "laser_infantry", "hills"], &["defenders.fortified=2"]),
        [200, 405]
    );
    assert_eq!(strengths(["scout_patrol", "missile_infantry", "forest"], &fortified), [200, 700]);
    assert_eq!(strengths(["scout_patrol", "scout_rover", "flat"], &[]), [200, 250]);
    assert_eq!(strengths(["scout_patrol", "impact_rover", "flat"], &[]), [200, 500]);
    assert_eq!(strengths(["gatling_troopers", "impact_rover", "base"], &[]), [600, 333]);
    assert_eq!(strengths(["impact_rover", "plasma_sentinels+comm_jammer", "base"], &[]), [500, 940]);
}

#[test]
fn the_reviews_reading_puts_the_penalty_on_the_rover() {
    let fight = ["impact_rover", "synthetical_sentinel", "base"];
    assert_eq!(strengths(fight, &[]), [500, 480]);
    assert_eq!(strengths(fight, &["modifiers.penalty_on_attacker=true"]), [450, 450]);
}

#[test]
fn morale_follows_either_scale() {
    let fight = ["scout_patrol", "scout_patrol", "flat"];
    let sets = ["attackers.morale=elite", "defenders.morale=very_green", "morale.scale=levels"];
    assert_eq!(strengths(fight, &sets[..2]), [280, 166]);
    assert_eq!(strengths(fight, &sets), [300, 160]);
    assert_eq!(strengths(fight, &["attackers.morale_shift=6", "defenders.morale_shift=1"]), [280, 220]);
}

#[test]
fn psi_heeds_only_morale() {
    let psi = ["skirmish.psi=true", "attackers.morale=veteran"];
    assert_eq!(strengths(["scout_patrol", "gatling_troopers", "forest"], &psi), [360, 200]);
    assert_eq!(strengths(["scout_foil", "missile_destroyer", "sea"], &psi), [120, 100]);
}

#[test]
fn every_rolled_pairing_agrees_with_its_exact_odds() {
    const GAMES: u64 = 500;
    let model = model(["laser_infantry", "scout_patrol", "base"], &[]).unwrap();
    let mut detail = Detail::new(&model.layout());
    (0..GAMES).for_each(|game| model.matrix().fight(&mut dice(game), &mut detail.sums));
    // 9 land units and 2 aircraft on 9 land units on 4 terrains; 4 ships and 2 aircraft on 5 ships.
    assert_eq!(model.matrix().0.len(), 11 * 9 * 4 + 6 * 5);
    for (pairing, counts) in model.matrix().0.iter().zip(detail.sums.chunks(3)) {
        for (figure, count) in [Win, Retreat, Loss].into_iter().zip(counts) {
            let expected = GAMES as f64 * f64::from(ABREAST) * pairing.exact[figure];
            let spread = (expected * (1.0 - pairing.exact[figure])).abs().sqrt();
            assert!((count.total() - expected).abs() <= 4.5 * spread + 2.0, "{}", pairing.attacker);
        }
    }
}

#[test]
fn the_fast_path_gives_what_the_full_battle_does() {
    let model = model(["impact_rover+nerve_gas_pods", "plasma_sentinels,scout_patrol", "base"], &[]).unwrap();
    let single = model.single.as_ref().unwrap();
    for game in 0..500 {
        assert_eq!(single.play(&mut dice(game)), &model.battle.play(&mut dice(game)));
    }
}

#[test]
fn verdicts_follow_the_rules() {
    let verdict = |name: &str, sets: &[&str]| {
        let rules = model(["laser_infantry", "scout_patrol", "base"], sets).unwrap().battle.rules;
        review(&rules).into_iter().find(|finding| finding.name == name).unwrap().verdict
    };
    assert_eq!(verdict("plasma_stops_impact", &[]), Verdict::Holds);
    assert_eq!(verdict("plasma_stops_impact", &["roster.impact_rover.strength=8"]), Verdict::Fails);
    assert_eq!(verdict("impact_weakened_at_bases", &[]), Verdict::Fails);
    assert_eq!(verdict("impact_weakened_at_bases", &["modifiers.penalty_on_attacker=true"]), Verdict::Holds);
    // 90% in a base and 99% in the open.
    assert_eq!(verdict("laser_crushes_patrols", &["review.strong=92"]), Verdict::Partly);
    assert_eq!(verdict("battery_helps", &["skirmish.abilities=laser_turret"]), Verdict::Untestable);
}

/// The chance of a win, by walking back from the last round.
fn win_by_recursion(duel: &Duel) -> f64 {
    let round = duel.round.chance;
    let mut by_hits_left = vec![1.0; duel.to_lose as usize + 1];
    by_hits_left[0] = 0.0;
    for _ in 0..duel.to_win {
        for left in 1..by_hits_left.len() {
            by_hits_left[left] = round * by_hits_left[left] + (1.0 - round) * by_hits_left[left - 1];
        }
    }
    by_hits_left[duel.to_lose as usize]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_duel_is_solved_and_rolled_consistently(
        strengths in [0.01..30.0, 0.01..30.0f64], health in [1..=100u32, 1..=100u32],
        damage in 1..60u32, retreat in 0.0..=1.0, game: u64,
    ) {
        let [attacker, defender] = [0, 1].map(|side| Fighter::new(strengths[side], 0.0, health[side]));
        let duel = Combat { damage, ..COMBAT }.duel(attacker, defender, retreat);
        assert_near(duel.endings().map(|(chance, _)| chance).sum(), 1.0);
        assert_near(duel.win_chance(), win_by_recursion(&duel));
        let ending = duel.fight(&mut dice(game), |_| {});
        let wins: u32 = (0..16).map(|batch| duel.fight_abreast(&mut dice(game ^ batch)).0.count_ones()).sum();
        // Five standard errors of 1,024 fights at the most.
        prop_assert!((f64::from(wins) / 1024.0 - duel.win_chance()).abs() < 0.08);
        prop_assert!(duel.endings().any(|(_, possible)| possible == ending));
        prop_assert_eq!(ending.hits_taken() * duel.taken >= health[0], ending.outcome == Outcome::Loss);
    }
}
