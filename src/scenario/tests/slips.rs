//! What is valid but almost never meant is refused, and what merely looks like it is not.

use super::*;

/// Sets a formula of `level` and `offer` by file, flag and sheet.
fn everywhere(formula: &str) -> [Result<Scenario>; 3] {
    let sheet = Sheet::from_text("sheet.csv", format!("key\tvalue\nletter.accept\t{formula}"));
    [
        load(&format!("letter.accept = '{formula}'")),
        set(&[&format!("letter.accept={formula}")]),
        load("").unwrap().with_sheet(Some(&sheet), &[]),
    ]
}

#[test]
fn a_slip_in_a_formula_is_refused_in_a_file_a_flag_and_a_sheet() {
    for (formula, cause) in [
        ("min(1,000, level)", "comma in `1,000`"),
        ("max(level,12,500)", "write 12500"),
        ("min(level * 2,500,offer)", "comma in `2,500`"),
        ("max(1,000)", "comma in `1,000`"),
        ("if(level > 1,000, 5)", "comma in `1,000`"),
        ("clamp(level, 0, 1,500)", "comma in `1,500`"),
        ("min(0,5, level)", "write 0.5"),
        ("clamp(level, 10, 0)", "lower bound 10 is above its upper bound 0"),
        ("1 + abs(clamp(level, scale, w_offer))", "lower bound 2 is above its upper bound 0.5"),
        ("clamp(0, 10, level)", "the value first"),
        ("max(10, min(level, -1))", "lower bound 10 is above its upper bound -1"),
        ("10-50", "`letter.accept`"),
    ] {
        everywhere(formula).into_iter().for_each(|outcome| assert_refused(outcome, &[cause]));
    }
    for formula in [
        "min(1, 500, level)",
        "min(level,500)",
        "max(1,500*level)",
        "clamp(level,0,100)",
        "clamp(level, 1,100)",
        "if(level>1,200,300)",
        "clamp(level, 3, 3)",
        "min(10, max(level, 0))",
        "10 - 50",
        "min(0.5,100,level)",
    ] {
        assert!(everywhere(formula).iter().all(Result::is_ok), "{formula}");
    }
}

#[test]
fn bounds_that_cross_for_one_faction_are_refused() {
    let text = "params.top = 9\nletter.accept = 'clamp(level, 5, top)'\nfactions.fury.params.top = 1";
    assert_refused(load(text), &["mine.toml:3:", "upper bound 1"]);
}

#[test]
fn numbers_that_have_lost_their_shape_are_refused() {
    assert_refused(load("honor.levels = [1,500, 2000]"), &["comma in `1,500`"]);
    assert_refused(set(&["run.seed=1.23457E+11"]), &["lost digits"]);
    assert!(load("honor.levels = [1,500,2000]\nrun.games = 2.5e4").is_ok());
}

#[test]
fn a_short_name_that_reads_as_the_games_own_is_refused_with_both_meanings() {
    let card = |gold: &str| typed(&format!("[fate.cards.bad-2]\nhonor = -5\ngold = '{gold}'"));
    assert_refused(card("if(honor < 0, -200, 0)"), &["honor in the game", "`fate.cards.bad-2.honor`"]);
    assert_refused(typed("fate.cards.flood.honor = 'gold / 50'"), &["gold in the game"]);
    let named_in_full = card("fate.cards.bad-2.honor*40-fate.cards.bad-2.copies").unwrap();
    assert_eq!(named_in_full.root().read::<f64>("fate.cards.bad-2.gold").unwrap(), -201.0);
    assert!(typed("factions.fury.setup.honor = 'honor + 10'").is_ok());
}

#[test]
fn a_name_that_is_nearly_a_known_one_is_refused() {
    for (text, cause) in [
        ("fate.cards.flod.gold = -500", "did you mean `flood`?"),
        ("personas.sain.aggression = 0", "did you mean `saint`?"),
        ("personas.Saint.aggression = 0", "from `saint` only by case"),
        ("personas = { Mine.land = 1, mine.land = 2 }", "only by case"),
        ("params = { K = 1, k = 2 }", "only by case"),
        ("setup.factions = ['fury', 'Council']", "from `council` only by case"),
        ("setup.factions = ['Élan', 'élan']", "only by case"),
        ("setup.factions = ['fury', 'wizard']", "did you mean `wizards`?"),
    ] {
        assert_refused(typed(text), &["mine.toml:1:", cause]);
    }
    let meant = "fate.cards = { comet.gold = 1, flood2.gold = 1, blood.gold = 1 }\npersonas.saints.land = 2
                 setup.factions = ['fury', 'wizard']\nfactions.wizard.player = 'saints'";
    typed(meant).unwrap();
}

#[test]
fn a_value_that_a_later_one_would_undo_is_refused() {
    assert_refused(load("'honor.drift' = 0.02\n[honor]\ndrift = 0.04"), &["mine.toml:4:", "mine.toml:2"]);
    let sets = |sets: [&str; 2]| refuse_undone(&sets.map(String::from));
    assert_refused(sets(["honor.cap=1", "honor.cap=2"]), &["`honor.cap=1` is undone"]);
    assert_refused(sets(["factions.fury.honor.cap=1", "factions.*.honor.cap=2"]), &["put it last"]);
    sets(["factions.*.honor.cap=2", "factions.fury.honor.cap=1"]).unwrap();
}

#[test]
fn a_saved_scenario_opens_with_its_slips_and_notes_them() {
    let text = format!(
        "model = 'sample'\ndescription = '{}'\nletter.accept = 'min(1,000, level)'",
        "x".repeat(1001)
    );
    assert_refused(typed(&text), &["at most 1000 characters"]);
    let saved = LIBRARY.parse("scenario.toml", &text).unwrap().with(&["run.seed=2".into()]).unwrap();
    assert_eq!(saved.root().open_formula("letter.accept", &[]).unwrap().bound.value(&[0.0, 500.0]), 0.0);
    assert_eq!(saved.notes().len(), 2);
    assert_refused(saved.with(&["honor.cap=clamp(1, 3, 2)".into()]), &["lower bound"]);
}

#[test]
fn a_description_lasts_only_while_the_rules_are_those_of_its_file() {
    let file = load("description = 'As designed'\nhonor.cap = 4").unwrap();
    let described = |sets: &[&str]| {
        file.with(&sets.iter().map(|set| set.to_string()).collect::<Vec<_>>())
            .unwrap()
            .description()
            .to_owned()
    };
    assert_eq!(described(&["run.seed=5", "honor.cap=4"]), "As designed");
    assert_eq!(described(&["honor.cap=10"]), "mine.toml, but with honor.cap = 10");
}

#[test]
fn a_whole_number_or_the_end_of_a_range_can_be_reached_by_decimals() {
    let scenario =
        load("honor.hold = '100 * 1.15'\nrun.turns = '(100.1 - 100) * 70'\nhonor.drift = '0.1 * 3 / 0.3'")
            .unwrap();
    let read = |key| scenario.root().read::<f64>(key).unwrap();
    assert_eq!(["honor.hold", "run.turns", "honor.drift"].map(read), [115.0, 7.0, 1.0]);
    assert_refused(load("honor.hold = '100 * 1.150000000001'"), &["whole number"]);
}

#[test]
fn messages_name_the_cure() {
    assert_refused(typed("setup.turn = 5"), &["did you mean `run.turns`?"]);
    assert_refused(typed("setup.vendetta = 5"), &["`candlesim rules` lists the keys"]);
    assert_refused(load("[factions.Königreich]"), &["goes in quotes"]);
    assert_refused(set(&["letter.accept=level <> 1"]), &["`!=`"]);
    assert_refused(set(&["letter.accept=“level”"]), &["curly quotes"]);
    assert_eq!(
        load("params.'मूल्य' = 3\nhonor.cap = '2 * मूल्य'").unwrap().root().read::<f64>("honor.cap").unwrap(),
        6.0
    );
    assert_eq!(typed("fate.cards.comet.gold = 1").unwrap().notes(), [""; 0]);
}
