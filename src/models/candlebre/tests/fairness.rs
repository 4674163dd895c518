//! Whole games: no name is favoured, and the dice are what the tables say.

use super::fixture::*;
use crate::stats::chi_square_uniform_p;

#[track_caller]
fn assert_even_wins(sets: &[String]) {
    let book = compile(&BASELINE, &[sets, &["run.turns=50".to_owned()]].concat());
    let mut wins = [0; 5];
    for number in 0..600 {
        let game = finish(start(&book, number));
        wins[game.factions[game.ending.unwrap().winner]] += 1;
    }
    assert!(chi_square_uniform_p(&wins) > 1e-4, "{wins:?}");
}

#[test]
fn the_five_factions_win_equally_often_once_levelled() {
    let common = |name: &str| BASELINE.keys().find(|key| key.name == name).map(|key| key.value.to_string());
    let mut sets = Vec::new();
    for key in BASELINE.keys().filter(|key| key.faction.is_some()) {
        let rule = key.name.splitn(3, '.').last().unwrap();
        let level = if rule.starts_with("standing.") { Some("0".to_owned()) } else { common(rule) };
        sets.extend(level.map(|value| format!("{}={value}", key.name)));
    }
    assert!(sets.contains(&"factions.council.honor.drift=0.01".to_owned()));
    assert_even_wins(&sets);
}

#[test]
fn five_new_factions_win_equally_often() {
    assert_even_wins(&["setup.factions=north,east,south,west,centre".to_owned()]);
}

#[test]
fn in_each_turn_every_place_has_the_attention_of_one_rival() {
    let model = compile(&BASELINE, &["personas.balanced.attention=1"]);
    let (personas, mut game) = (&model.lineup.personas, start(&model, 0).game);
    let weights = personas.get(personas.find("balanced").unwrap()).weights;
    for turn in 1..9 {
        game.turn = turn;
        let addressee = |me| weights.agenda(&game.view(me), Topic::Diplomacy, 0).unwrap().0;
        assert_eq!(game.living.map(addressee).collect::<PlayerSet>(), game.living);
    }
}

#[test]
fn missions_in_play_succeed_at_their_stated_chance() {
    let mut sets =
        ["setup.research.espionage=9", "setup.buildings=barracks,guild"].map(String::from).to_vec();
    sets.extend(["personas.balanced.whim=0.5", "setup.research.diplomacy=7"].map(String::from));
    let book = compile(&BASELINE, &sets);
    let mut totals = ByMission::<[f64; 3]>::default();
    for number in 0..100 {
        let game = finish(start(&book, number));
        for (mission, count) in PlayerSet::first(5).flat_map(|faction| game.log.missions[faction].iter()) {
            let [attempts, successes, expected] = &mut totals[mission];
            *attempts += f64::from(count.attempts);
            *successes += f64::from(count.successes);
            *expected += count.chance;
        }
    }
    let tried: Vec<_> = totals
        .iter()
        .map(|(mission, totals)| (mission, *totals))
        .filter(|(_, [attempts, ..])| *attempts >= 100.0)
        .collect();
    assert!(tried.len() >= 5, "{tried:?}");
    for (mission, [attempts, successes, expected]) in tried {
        // Unequal chances have less variance than this, which takes them all at their mean.
        let variance = expected * (1.0 - expected / attempts);
        assert!(
            (successes - expected).abs() <= 4.0 * variance.sqrt() + 1.0,
            "{mission:?}: {successes} for {expected}"
        );
    }
}
