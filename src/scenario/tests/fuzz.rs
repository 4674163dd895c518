//! Damaged and extreme input. For a longer search, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use std::sync::LazyLock;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::*;
use crate::{
    batch::{self, Batch, Progress},
    formula::Parsed,
    model::GameKey,
    models::KINDS,
    wording::number_text,
};

const SCENARIO: &str = r#"model = "sample"
description = "Évery part"
setup = { factions = ["fury", "élan", "council"], borders = [[1, 2], [2, 3]] }
params.k = 1.5
expect = [{ metric = "m*", min = 0.1 }]
[honor]
cap = "2 * k + hold"
levels = [1, 2.5]
combat = '''min(cap,
  attacker_gold / defender_gold)'''
[factions."*"]
player = "saint"
params.k = 2
[factions."élan"]
honor.drift = "2 * drift"
standing.fury = -5
[personas.mine]
"#;

const MAP: &str = "setup.factions=['a','b']\n[map]\nsectors=2\nprovinces=3\nborders=[[1,2],[2,3]]\nlinks=[[3,1]]\nhomes=[[1],[2]]";

const SHEETS: [&str; 2] = [
    "key,value,origin,unit\nhonor.drift,0.025,stated,\nrun.games,\"20,000\",assumed,games\nparams.k,1.125,scenario,\n\
     letter.accept,\"'-min(level, k)\",stated,\nfactions.*.player,saint,,\nfactions.fury.player,balanced,assumed,\n",
    "Règles\r\n\r\nValue;Key\r\n7,50 %;honor.drift\r\nWAHR;honor.whole_points\r\n[1, 2];honor.levels\r\n\
     1,00E-05;factions.fury.honor.cap\r\nfury,élan;setup.factions\r\n'=x;honor.title\r\n",
];

#[rustfmt::skip]
const TOKENS: [&str; 48] = [
    "\n", "\r", "\t", " ", "\0", "\u{1b}", "\u{a0}", "\u{feff}", "é", "東", "İ", "\"", "'", "\\", "#", "=", ",", ";",
    ".", "*", ".*", "[", "]", "{", "}", "(", ")", "-", "+", "/", "^", "%", "<", "0", "9", "000", "e", "e308",
    "e-320", "inf", "nan", "9223372036854775807", "true", "params.", "factions.", "fury", "honor", "expect",
];

/// The text after a few slips: something typed over a few characters, or a piece of it pasted elsewhere.
fn damaged(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let slip = (any::<Index>(), 0..4usize, select(&TOKENS[..]), prop::option::weighted(0.2, any::<Index>()));
    (text, prop::collection::vec(slip, 0..4)).prop_map(|(mut text, slips)| {
        for (at, length, token, copied) in slips {
            let span = |at: Index, length: usize| {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                start..text.ceil_char_boundary(start + length)
            };
            let typed = copied.map_or(token, |from| &text[span(from, 12)]).to_owned();
            text.replace_range(span(at, length), &typed);
        }
        text
    })
}

fn formula() -> impl Strategy<Value = String> {
    let leaf = select(&["level", "offer", "w_offer", "run.turns", "0", "1", "0.5", "1e308", "5e-324"][..]);
    leaf.prop_map(String::from).prop_recursive(6, 40, 3, |inner| {
        let operator = select(&["+", "-", "*", "/", "^", "<", "==", "and", "or"][..]);
        let function = select(&["-", "not ", "abs", "floor", "round", "sqrt"][..]);
        let of_three = select(&["min", "max", "clamp", "if"][..]);
        prop_oneof![
            (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("({a}) {op} ({b})")),
            (function, inner.clone()).prop_map(|(name, x)| format!("{name}({x})")),
            (of_three, [inner.clone(), inner.clone(), inner])
                .prop_map(|(name, xs)| format!("{name}({})", xs.join(", "))),
        ]
    })
}

/// A refusal must be fit for a terminal. What is accepted must load again from its saved form.
fn accepted(outcome: Result<Scenario>) -> Option<Scenario> {
    let Ok(scenario) = outcome else {
        assert_refused(outcome, &[]);
        return None;
    };
    let saved = scenario.to_toml();
    let again = Scenario::from_text("saved.toml", &saved).unwrap_or_else(|error| panic!("{error}"));
    let values = |scenario: &Scenario| -> std::collections::BTreeMap<String, Value> {
        scenario.keys().map(|key| (key.name.into(), key.value.clone())).collect()
    };
    assert_eq!(values(&again), values(&scenario));
    assert!(scenario.notes().iter().all(|note| !note.is_empty()));
    Some(scenario)
}

/// Plays a short game and tells another. The model may refuse the rules, and a formula may stop the game.
fn play(scenario: &Scenario) {
    let scenario = scenario.with(&["run.turns=12".into()]).unwrap_or_else(|_| scenario.clone());
    let outcome = scenario.compile().and_then(|model| {
        let tally = Batch { seed: 1, games: 0..1, progress: &Progress::hidden() }.tally(&*model)?;
        assert_eq!(tally.games(), 1);
        batch::chronicle(&*model, GameKey { seed: 1, game: 1 }, true)
    });
    if outcome.is_err() {
        assert_refused(outcome, &[]);
    }
}

/// An end of the key's range or, if it has none, a number far out.
fn extreme(key: &KeyView, choice: usize) -> Option<String> {
    let (low, high) = key.range.unwrap_or((-1e300, 1e300));
    let number = [low, high, 0.0, 1e-300, 1e12, -1e12][choice].clamp(low.max(-1e300), high.min(1e300));
    let value = match key.value {
        Value::Flag(flag) => (!flag).to_string(),
        Value::Numbers(numbers) => Value::Numbers(vec![number; numbers.len()]).to_toml(),
        Value::Integer(_) => (number as i64).to_string(),
        Value::Number(_) | Value::Formula(_) => number_text(number),
        _ => key.choices.get(choice)?.clone(),
    };
    // Looking ahead is slow by design.
    (!key.name.contains(".plan.")).then(|| format!("{}={value}", key.name))
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_damaged_scenario_is_refused_or_can_be_saved(text in damaged(Just(SCENARIO.to_owned()))) {
        accepted(Scenario::from_text("mine.toml", &text));
    }

    #[test]
    fn a_damaged_sheet_is_refused_or_can_be_saved(text in damaged(select(&SHEETS[..]).prop_map(String::from))) {
        accepted(load("").unwrap().with_sheet(Some(&Sheet::from_text("sheet.csv", text)), &[]));
    }

    #[test]
    fn a_damaged_formula_is_refused_at_a_place_in_it_or_can_be_evaluated(text in damaged(formula())) {
        if let Err(error) = Parsed::new(&text) {
            prop_assert!(text.get(error.span).is_some() && !error.message.is_empty());
        }
        if let Some(scenario) = accepted(set(&[&format!("letter.accept={text}")])) {
            let formula = scenario.root().open_formula("letter.accept", &[]).unwrap().bound;
            prop_assert!(!formula.terms(&[2.0, -3.0]).is_empty());
        }
    }

    #[test]
    fn a_number_in_either_dialect_comes_back_exactly(number in any::<f64>(), small in -99_999..99_999) {
        for number in [number, f64::from(small) / 1000.0].into_iter().filter(|x| x.is_finite() && x.fract() != 0.0) {
            for mark in [".", ","] {
                let text = number_text(number).replace('.', mark);
                let sheet = format!("key;value\nletter.w_offer;0{mark}5\nparams.k;{text}");
                let scenario = load("").unwrap().with_sheet(Some(&Sheet::from_text("sheet.csv", sheet)), &[]);
                prop_assert_eq!(scenario.unwrap().root().read::<f64>("params.k").unwrap(), number);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn a_damaged_map_is_refused_or_plays(text in damaged(Just(MAP.to_owned()))) {
        accepted(Scenario::from_text("map.toml", &text)).inspect(play);
    }

    #[test]
    fn keys_at_the_ends_of_their_ranges_are_refused_or_play(
        model in 0..KINDS.len(),
        picks in prop::collection::vec((any::<Index>(), 0..6usize), 1..6),
    ) {
        static DEFAULTS: LazyLock<Vec<Scenario>> =
            LazyLock::new(|| KINDS.iter().map(|kind| Scenario::defaults(Some(kind.name)).unwrap()).collect());
        let keys: Vec<_> = DEFAULTS[model].keys().collect();
        let sets: Vec<_> = picks.iter().filter_map(|(key, choice)| extreme(key.get(&keys), *choice)).collect();
        eprintln!("{} with {sets:?}", KINDS[model].name);
        accepted(DEFAULTS[model].with(&sets)).inspect(play);
    }
}

#[test]
fn the_texts_to_be_damaged_start_out_valid() {
    Scenario::from_text("mine.toml", SCENARIO).unwrap();
    Scenario::from_text("map.toml", MAP).unwrap().compile().unwrap();
    for sheet in SHEETS {
        load("").unwrap().with_sheet(Some(&Sheet::from_text("sheet.csv", sheet.into())), &[]).unwrap();
    }
}
