//! What a model sees.

use enum_map::EnumMap;

use super::*;
use crate::{
    formula::{Formula, inputs, take_fault},
    named::named,
};

inputs! {
    /// In another order than the catalogue's.
    Letter { level, offer }
    Combat { attacker_gold, defender_gold }
    Nothing {}
}

named!(
    enum Combine {
        Mean,
        LowestPart,
    }
);

rules! {
    struct Rules { honor: Honor, player: Vec<String> }
    struct Honor {
        /// Fields take doc comments.
        drift: f64,
        hold: u8,
        whole_points: bool,
        combine: Combine,
        title: String,
        levels: Vec<f64>,
        combat: Formula<Combat>,
    }
}

fn number(scenario: &Scenario, faction: &str, key: &str) -> f64 {
    scenario.faction(faction).read(key).unwrap()
}

fn accept(scope: Scope) -> f64 {
    scope.read::<Formula<Letter>>("letter.accept").unwrap().eval(Letter { level: 1.0, offer: 100.0 })
}

#[test]
fn a_struct_of_rules_is_read_field_by_field() {
    let scenario = load("honor.combine = 'lowest_part'\nfactions.council.player = 'saint'").unwrap();
    let Rules { honor, player } = scenario.faction("council").read("").unwrap();
    assert_eq!((honor.drift, honor.hold, honor.whole_points), (0.03, 3, false));
    assert_eq!(
        (honor.combine, &*honor.title, &*honor.levels),
        (Combine::LowestPart, "Knight", &[10.0, 20.0][..])
    );
    assert_eq!(honor.combat.eval(Combat { attacker_gold: 30.0, defender_gold: 20.0 }), 2.5);
    assert_eq!(player, ["saint"]);
    assert_eq!(scenario.root().read::<Formula<Nothing>>("letter.fee").unwrap().eval(Nothing {}), 50.0);
    assert_eq!((scenario.games(), scenario.seed()), (10_000, 1));
}

#[test]
fn an_enum_map_reads_a_child_for_each_variant() {
    named! {
        enum Weight { WOffer, Scale }
    }
    let weights: EnumMap<Weight, f64> = load("").unwrap().root().read("letter").unwrap();
    assert_eq!(weights.into_array(), [0.5, 2.0]);
}

#[test]
fn a_struct_that_disagrees_with_the_catalogue_is_refused() {
    let scenario = load("honor.hold = 300").unwrap();
    assert_refused(scenario.root().read::<Formula<Combat>>("letter.accept"), &["offer", "attacker_gold"]);
    assert_refused(scenario.root().read::<bool>("honor.drift"), &["honor.drift", "true or false"]);
    assert_refused(scenario.root().read::<u8>("honor.hold"), &["0 to 255", "mine.toml:2"]);
    assert_refused(scenario.faction("furry").read::<f64>("honor.drift"), &["did you mean `fury`"]);
}

#[test]
fn a_factions_weight_or_param_changes_the_formula_for_it_alone() {
    let scenario = load(
        "params.mercy = 2\nletter.accept = 'mercy * w_offer * offer + level + run.turns'
         factions.fury.letter.w_offer = 1\nfactions.wizards.params.mercy = 4",
    )
    .unwrap();
    assert_eq!(accept(scenario.root()), 251.0);
    assert_eq!(
        ["fury", "council", "wizards"].map(|name| accept(scenario.faction(name))),
        [351.0, 251.0, 351.0]
    );
    assert_eq!(scenario.root().read::<f64>("factions.fury.letter.scale").unwrap(), 2.0);
}

#[test]
fn numbers_may_be_formulas_and_formulas_numbers() {
    let scenario =
        load("letter.accept = 7\nhonor.hold = 'a + 1'\n[params]\na = 'b * 2'\nb = 'run.turns / 50'").unwrap();
    assert_eq!(accept(scenario.root()), 7.0);
    assert_eq!(scenario.root().read::<u8>("honor.hold").unwrap(), 7);
}

#[test]
fn an_override_can_build_on_the_general_value() {
    let scenario = load("honor.drift = 0.125\nfactions.fury.honor.drift = '2 * drift'").unwrap();
    assert_eq!(number(&scenario, "fury", "honor.drift"), 0.25);
}

#[test]
fn a_shared_key_ignores_a_factions_params() {
    let scenario = load("params.n = 10\nrun.turns = 'n'\nfactions.fury.params.n = 99").unwrap();
    assert_eq!(number(&scenario, "fury", "run.turns"), 10.0);
}

#[test]
fn a_closed_family_follows_its_list_and_leaves_out_its_owner() {
    let scenario = load("").unwrap();
    assert_eq!(scenario.faction("council").child("standing").members(), ["fury", "wizards"]);
    assert_eq!(number(&scenario, "council", "standing.fury"), -5.0);

    let renamed = load("factions.fury.player = 'saint'")
        .unwrap()
        .with(&["setup.factions=council, elves".into()])
        .unwrap();
    assert_eq!(renamed.root().child("factions").members(), ["council", "elves"]);
    assert_eq!(number(&renamed, "council", "honor.drift"), 0.03);
    assert!(renamed.keys().all(|key| !key.name.contains("fury")));
}

#[test]
fn naming_a_member_of_an_open_family_creates_it() {
    let scenario = load("personas.zealot.aggression = 9\n[personas.meek]").unwrap();
    assert_eq!(scenario.root().child("personas").members(), ["saint", "balanced", "meek", "zealot"]);
    let aggression = |name| number(&scenario, "fury", &format!("personas.{name}.aggression"));
    assert_eq!(["saint", "meek", "zealot"].map(aggression), [0.2, 1.0, 9.0]);
}

#[test]
fn a_star_sets_every_member_and_yields_to_a_named_one_in_a_file() {
    let scenario = set(&["factions.*.standing.wizards=7", "factions.*.honor.drift=0.5"]).unwrap();
    assert_eq!(["fury", "council"].map(|name| number(&scenario, name, "standing.wizards")), [7.0, 7.0]);
    assert_eq!(number(&scenario, "council", "honor.drift"), 0.5);

    let scenario = load("factions.fury.honor.cap = 1\nfactions.'*'.honor.cap = 2").unwrap();
    assert_eq!(["fury", "council"].map(|name| number(&scenario, name, "honor.cap")), [1.0, 2.0]);
}

#[test]
fn a_flag_takes_toml_or_bare_text() {
    for (flag, expected) in [
        ("honor.drift= .5 ", "0.5"),
        ("honor.hold=1e2", "100"),
        ("run.seed=9223372036854775807", "9223372036854775807"),
        ("honor.whole_points=true", "true"),
        ("honor.title=12", "\"12\""),
        ("honor.title=\"Sir, Dame\"", "\"Sir, Dame\""),
        ("honor.levels=1,2.5", "[1, 2.5]"),
        ("setup.borders=[[1, 2], [3]]", "[[1, 2], [3]]"),
        ("factions.fury.player=saint,balanced", "[\"saint\", \"balanced\"]"),
        ("factions.fury.player=[saint, balanced]", "[\"saint\", \"balanced\"]"),
        ("factions.fury.player=", "[]"),
        ("letter.accept=if(level == 1, 2, 3)", "\"if(level == 1, 2, 3)\""),
    ] {
        let scenario = set(&[flag]).unwrap();
        let key = scenario.keys().find(|key| flag.starts_with(&format!("{}=", key.name))).unwrap();
        assert_eq!(key.value.to_toml(), expected, "{flag}");
    }
}

#[test]
fn a_fault_names_the_key_the_faction_the_line_and_the_inputs() {
    let scenario = load("\nletter.accept = 'offer / (level - 1)'").unwrap();
    assert_eq!(accept(scenario.faction("fury")), 0.0);
    assert_eq!(
        take_fault().unwrap().to_string(),
        "`letter.accept` for fury (mine.toml:3) is not finite: `offer / (level - 1)` gives inf with level=1 offer=100"
    );
}

#[test]
fn notes_point_out_settings_that_will_do_less_than_they_seem_to() {
    for (text, expected) in [
        ("honor.drift = 0.02", "`honor.drift` is set, but `factions.council.honor.drift` stays 0.03"),
        (
            "letter = { w_offer = 1, accept = 'offer' }",
            "`letter.w_offer` is set, but `letter.accept` is rewritten",
        ),
        ("params.spare = 1", "no formula uses `params.spare` (mine.toml:2)"),
        ("params.level = 1", "in `letter.accept`, `level` is an input"),
        ("params.w_offer = 1", "does not replace the key `letter.w_offer`"),
        (
            "personas.paint.aggression = 0",
            "`personas.paint` is new, and takes no part until a key names it; did you mean `saint`?",
        ),
    ] {
        let notes = load(text).unwrap().notes();
        assert!(notes.len() == 1 && notes[0].contains(expected), "{text}: {notes:?}");
    }
    let sound = "honor.drift = 'a'\nparams.a = 0.02\nletter.w_offer = 1\npersonas.mine.aggression = 0
                 [factions.council]\nplayer = 'mine'\nhonor.drift = 0.04";
    assert_eq!(load(sound).unwrap().notes(), [""; 0]);
}

#[test]
fn a_star_in_a_pattern_matches_any_text() {
    for (pattern, expected) in
        [("win_rate.*", true), ("*", true), ("*.fury", true), ("w*r*y", true), ("win_rate", false)]
    {
        assert_eq!(matches_pattern(pattern, "win_rate.fury"), expected, "{pattern}");
    }
    assert!(!matches_pattern("ab*ba", "aba"));
}

#[test]
fn new_values_give_the_scenario_that_reading_it_all_again_would() {
    let base = load("params.a = 0.02\nhonor.drift = '2 * a'\nfactions.fury.letter.w_offer = 4").unwrap();
    let outcome = |scenario: Result<Scenario>| {
        let said = |scenario: Scenario| (scenario.to_toml(), scenario.notes(), scenario.games());
        scenario.map(said).map_err(|error| error.to_string())
    };
    for sets in [
        &["params.a=0.1", "run.games=7"][..],
        &["honor.drift=a / 2", "factions.fury.letter.w_offer=5", "letter.w_offer=2"],
        &["params.a=100"],
        &["letter.accept=offer", "factions.fury.player=saint"],
        &["setup.factions=fury,newcomer"],
        &["honor.drift=-1", "letter.w_offer=nonesuch"],
    ] {
        let sets: Vec<String> = sets.iter().map(|set| set.to_string()).collect();
        let again = base.draft().with_flags("--set", &sets).and_then(Draft::finish);
        assert_eq!(outcome(base.with(&sets)), outcome(again));
    }
}
