use rand::Rng;

use super::{by_hand::EVERYTHING, saved::saved, *};
use crate::{
    formula::take_fault,
    model::{GameKey, stream},
    models::candlebre::tests::invariants::{check_ledgers, check_pacts, check_totals},
    scenario::Value,
};

/// Each has its mistake on its last line, and then what the message must say.
const IMPOSSIBLE: &str = r#"
turn = 150 => `run.turns` is 150
trun = 1 => did you mean `turn`?
order = ["fury", "fury"] => each of fury, castillar, wizards, council, mourngrym once
factions.furry.honor = 1 => The choices are fury, castillar
factions.fury.honour = 1 => did you mean `honor`?
factions.fury.research.combat = 11 => from 0 to 10
factions.fury.standing.fury = 1 => has no `fury`
factions.fury.hand = ["ace"] => there is no card
factions.fury.provinces = ["A13"] => the choices are A1 to A12, B1 to B12
factions.fury.provinces = ["A1", "A1"] => A1 is already given to fury
factions.fury.provinces = ["A1"] | factions.council.provinces = ["A1"] => A1 is already given to fury
factions.fury.seat = 6 => the map has 5 seats
factions.fury.seat = 2 | factions.council.seat = 2 => fury has that seat too
factions.fury.provinces = ["A8", "A5", "A11", "B8", "B5", "B11"] => give it provinces too
factions."*".provinces = [] => at least two factions
factions.fury.seat = 1 | factions.fury.armies = [{ at = "A1" }] => A1 belongs to neutrals; its own are A8, A5, A11
factions.fury.armies = [{ at = "A8" }] => A8 goes to a faction by lot
factions.fury.armies.5.infantry = 1 => from 1 to at most 4
factions.fury.provinces = [] | factions.fury.armies = [{ infantry = 1 }] => fury has no provinces
factions.fury.spies = [{ turned = true }] => a spy needs `at`
factions.fury.seat = 1 | factions.fury.spies = [{ at = "A8" }] => the faction's own
factions.fury.details = '{"honor": 1}' => a key of its own
factions.fury.details = '{"turns_at_winning_honor": 3}' => already won by honor
factions.fury.details = '{"operations": 3}' => a list of at most 16
details = "{" => not JSON
provinces.Z1.loyalty = 5 => there is no province `Z1`
provinces.A1.buildings = ["guild", "temple"] => no room for a temple
provinces.A1.buildings = ["castle"] => the choices are market, library
provinces.A1.fort = 200 => `buildings.max_fort` is
provinces.A1.titles = "nobody" => there is no faction `nobody`
pacts = [{ status = "war" }] => `start.pacts` has no `1`
pacts = [{ between = ["fury", "fury"], status = "war" }] => two different names
pacts = [{ between = ["fury", "council"], status = "truce" }] => the choices are war, neutral
pacts = [{ between = ["fury", "council"], status = "war" }, { between = ["council", "fury"], status = "peace" }] => keep one
pacts.fury.council.arrangements = ["tariffs"] => needs the status alliance
pacts.fury.council.status = "vassalage" => needs a `lord`: council or fury
pacts.fury.council.heralds = ["wizards"] => council or fury
pacts.fury.council.since = 1 => no later than `start.turn`, which is 0
turn = 9 | pacts.fury.council = { status = "peace", until = 5 } => would be over
factions.fury.provinces = [] | pacts.fury.council.status = "war" => fury has no provinces
pacts.fury.wizards = { status = "vassalage", lord = "wizards" } | pacts.fury.council = { status = "vassalage", lord = "council" } => fury can serve only one lord
pacts.fury.council = { status = "vassalage", lord = "council" } | pacts.fury.wizards = { status = "vassalage", lord = "fury" } => fury is a vassal
pacts.fury."*" = { status = "alliance", arrangements = ["favored_partner"] } => only one favored_partner
"#;

#[test]
fn an_impossible_position_is_refused_at_its_line() {
    for (lines, cause) in IMPOSSIBLE.lines().filter_map(|case| case.split_once(" => ")) {
        let toml = format!("[start]\n{}", lines.replace(" | ", "\n"));
        let message = try_compile(&toml, &[]).err().unwrap_or_else(|| panic!("accepted {lines}")).to_string();
        assert!(message.contains(cause), "{lines}\n{message}");
        let is_at = |line: usize| message.contains(&format!("position.toml:{line}:"));
        // Of two pacts that clash, either may be blamed.
        assert!(
            is_at(toml.lines().count()) || cause.contains("only one lord") && is_at(2),
            "{lines}\n{message}"
        );
    }
}

#[test]
fn land_that_already_wins_is_refused() {
    let vassals = r#"
        extends = "positions/five-realms"
        start.pacts.fury.council = { status = "vassalage", lord = "fury" }
        start.pacts.fury.wizards = { status = "vassalage", lord = "fury" }"#;
    let refusal = try_compile(vassals, &["victory.conquest_share=0.6"]).err().unwrap().to_string();
    assert!(refusal.contains("it has 36 provinces with its vassals', and 36 win"), "{refusal}");
    position(vassals, &["victory.conquest_share=0.61"]);
}

const ODD_VALUES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "3",
    "10",
    "59",
    "149",
    "100000",
    "true",
    "null",
    "[]",
    "{}",
    "\"fury\"",
    "\"A8\"",
    "[\"fury\"]",
    "[\"B8\", \"C1\"]",
];

/// Puts `odd` in place of a part of some details.
fn disturb(value: &mut serde_json::Value, odd: &str, below: &mut dyn FnMut(usize) -> usize) {
    let mut parts: Vec<_> = match value {
        serde_json::Value::Object(fields) => fields.values_mut().collect(),
        serde_json::Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    match parts.len() {
        0 => *value = serde_json::from_str(odd).unwrap(),
        count => disturb(parts.swap_remove(below(count)), odd, below),
    }
}

fn fuzz(cases: u64) {
    let busy = Scenario::from_text("busy", include_str!("../checks/workshops/masters.toml")).unwrap();
    let bases = [Scenario::from_text("hand", EVERYTHING).unwrap(), saved(&busy, 0, 30).unwrap()];
    let mut played = 0;
    for seed in 0..cases {
        let mut dice = stream(GameKey { seed, game: 0 }, [0; 3]);
        let mut below = move |count: usize| (dice.next_u64() % count as u64) as usize;
        let (base, wants_details) = (&bases[usize::from(seed % 3 > 0)], seed % 3 == 2);
        let keys: Vec<_> =
            base.position().filter(|(name, _)| name.ends_with("details") == wants_details).collect();
        let keys: Vec<_> =
            keys.into_iter().filter(|(name, _)| !wants_details || name.matches('.').count() < 4).collect();
        let ((name, value), odd) = (&keys[below(keys.len())], ODD_VALUES[below(ODD_VALUES.len())]);
        let set = match value {
            Value::Text(text) if wants_details => {
                let mut details = serde_json::from_str(text).unwrap();
                disturb(&mut details, odd, &mut below);
                format!("{name}={details}")
            }
            _ => format!("{name}={odd}"),
        };
        // Shown only if the test fails.
        println!("seed {seed}: {set}");
        let Ok(model) = base.with(&[set]).and_then(|edited| Candlebre::compile(&edited, &Bots::default()))
        else {
            continue;
        };
        let mut game = start(&model, seed);
        let first = Game::clone(&game);
        for _ in 0..3 {
            check_pacts(&game, PlayerSet::first(5));
            check_totals(&game, PlayerSet::first(5));
            check_ledgers(&game, &first);
            if game.ending.is_none() {
                game.play_turn().unwrap();
            }
        }
        take_fault();
        played += 1;
    }
    assert!((cases / 5..cases * 4 / 5).contains(&played), "{played} of {cases} were accepted");
}

#[test]
fn an_edited_position_is_refused_or_plays_soundly() {
    fuzz(60);
}

#[test]
#[ignore = "the same, at length"]
fn many_edited_positions_are_refused_or_play_soundly() {
    fuzz(900);
}
