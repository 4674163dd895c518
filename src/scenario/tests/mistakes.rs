//! Each refusal names the place, the key and the cause.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[track_caller]
fn assert_lines_refused(cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        assert_refused(load(line), &["mine.toml:2:", cause]);
    }
}

#[test]
fn an_error_shows_the_line_and_underlines_the_mistake() {
    let message = load("[letter]\naccept = \"2 * levle\"").err().unwrap().to_string();
    let expected =
        "unknown variable `levle` in `letter.accept`; did you mean `level`? Its inputs are offer, level; \
                    it can also use [params] and number keys
 --> mine.toml:3:15
  |
3 | accept = \"2 * levle\"
  |               ^^^^^";
    assert_eq!(message, expected);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    assert_lines_refused(&[
        ("honor.drfit = 1", "did you mean `honor.drift`?"),
        ("Honor.Drift = 1", "did you mean `honor.drift`?"),
        ("drift = 1", "did you mean `honor.drift`?"),
        ("letter.drift = 1", "did you mean `honor.drift`?"),
        ("[honr]", "did you mean `honor`?"),
        ("extend = 'baseline'", "did you mean `extends`?"),
        ("honor.extends = 'baseline'", "belongs at the top"),
        ("honor = 1", "is a table, not a key; under it are drift, hold"),
        ("factions.fury.honor.drif = 1", "did you mean `factions.fury.honor.drift`?"),
        ("factions.fury.playr = 'saint'", "did you mean `factions.fury.player`?"),
        ("factions.counsil.player = 'saint'", "did you mean `council`?"),
        ("factions.fury.standing.fury = 1", "the choices are council, wizards"),
        ("personas.saint.agression = 1", "did you mean `personas.saint.aggression`?"),
        ("factions.fury.run.turns = 1", "holds for the whole game"),
        ("factions.fury.personas.saint.aggression = 1", "holds for the whole game"),
    ]);
}

#[test]
fn a_key_of_another_model_is_named_as_such() {
    let default_model = Scenario::from_text("mine.toml", "letter.w_offer = 1");
    assert_refused(default_model, &["mine.toml:1:", "a key of the model `sample`"]);
}

#[test]
fn a_wrong_type_or_a_value_out_of_range_is_refused() {
    assert_lines_refused(&[
        ("honor.drift = true", "takes a number, not `true`"),
        ("honor.drift = 2026-01-01", "not a date"),
        ("honor.drift = 1.5", "must be from 0 to 1, not 1.5 (unit: fraction)"),
        ("honor.drift = '3 / 2'", "must be from 0 to 1, not 1.5"),
        ("honor.cap = nan", "must be a finite number"),
        ("honor.cap = -inf", "must be a finite number"),
        ("honor.hold = 2.5", "must be a whole number"),
        ("honor.whole_points = 'yes'", "takes true or false"),
        ("honor.combine = 'maen'", "did you mean `mean`?"),
        ("honor.levels = [1, 'x']", "takes a list of numbers"),
        ("setup.borders = [[0, 10]]", "from 0 to 9"),
        ("setup.factions = ['a', 'a']", "`a` twice"),
        ("setup.factions = ['a.b']", "starts with a letter"),
        ("factions.fury.honor.drift = -1", "from 0 to 1"),
        ("run.games = 0", "from 1 to"),
        ("run.seed = -1", "at least 0"),
    ]);
}

#[test]
fn a_formula_that_cannot_work_is_refused() {
    assert_lines_refused(&[
        ("letter.accept = '(1 + level'", "broken formula in `letter.accept`"),
        ("letter.accept = '1 / 0'", "must be a finite number, not inf"),
        ("letter.accept = 'if(0 / 0, level, 1)'", "must be a finite number, not NaN"),
        ("letter.accept = 'fee'", "`letter.fee`, which is a formula"),
        ("honor.drift = 'level'", "It has no inputs"),
        ("params = { a = 'b', b = 'a' }", "params.a -> params.b -> params.a"),
        ("honor.cap = 'cap + 1'", "defined by itself"),
        ("params.'my rate' = 1", "no formula could name"),
        ("letter.accept = '2 * level'\nparams.level = 1", "could be an input or `params.level`"),
        (
            "letter.accept = '2 * scale'\nparams.scale = 1",
            "could be the key `letter.scale` or `params.scale`",
        ),
    ]);
}

#[test]
fn a_value_that_breaks_a_formula_for_one_faction_is_found() {
    assert_refused(
        load("factions.wizards.letter.scale = 0"),
        &["`letter.fee`", "for wizards", "mine.toml:2:"],
    );
    assert_refused(
        load("honor.drift = 'a'\nparams.a = 0\nfactions.fury.params.a = 2"),
        &["for fury", "from 0 to 1"],
    );
}

#[test]
fn too_many_params_or_too_long_a_chain_of_them_is_refused() {
    let many: String = (0..1001).map(|n| format!("params.p{n} = 1\n")).collect();
    assert_refused(load(&many), &["at most 1000 params", "mine.toml:1002:"]);
    let chain: String = (0..500).map(|n| format!("p{n} = 'p{}'\n", n + 1)).collect();
    assert_refused(load(&format!("[params]\n{chain}p500 = 1")), &["more than 100 keys"]);
}

#[test]
fn a_bad_flag_is_shown_as_typed() {
    assert_refused(set(&["honor.drif=1"]), &["--set honor.drif=1", "did you mean `honor.drift`?"]);
    assert_refused(set(&["honor.drift"]), &["KEY=VALUE"]);
    assert_refused(set(&["honor.drift="]), &["--set honor.drift=", "formula ends"]);
    assert_refused(set(&["honor.drift=0,5"]), &["1500.25"]);
    assert_refused(set(&["model=other"]), &["top of a scenario file"]);
}

#[test]
fn a_flag_may_set_only_a_param_that_is_declared_or_used() {
    let declared = load("params.mercy = 1").unwrap();
    assert_refused(
        declared.with(&["params.merci=2".into()]),
        &["no formula uses", "did you mean `params.mercy`?"],
    );
    assert_refused(declared.with(&["factions.fury.params.merci=2".into()]), &["no formula uses"]);
    assert!(declared.with(&["params.mercy=2".into()]).is_ok());
    assert!(set(&["params.k=2", "factions.fury.params.k=3", "honor.cap=k"]).is_ok());
}

#[test]
fn a_malformed_expectation_is_refused() {
    assert_lines_refused(&[
        ("[[expect]]\nmin = 1", "needs a `metric`"),
        ("[[expect]]\nmetric = 'turns'", "needs a `min`"),
        ("[[expect]]\nmetric = 'turns'\nmin = 2\nmax = 1", "above `max`"),
        ("expect = [{ metric = 'turns', mn = 1 }]", "did you mean `min`?"),
        ("expect = [{ name = ' ', metric = 'turns', min = 1 }]", "1 to 100 characters"),
        (
            "expect = [{ name = 'a', metric = 'x', min = 1 }, { name = 'a', metric = 'y', min = 1 }]",
            "both called `a`",
        ),
        ("expect = [{ metric = 'turns', min = nan }]", "finite number"),
    ]);
    assert_refused(load("[expect]\nmetric = 'turns'"), &["mine.toml:3:", "double brackets"]);
    let scenario = load("expect = [{ metric = 'winrate.*', min = 0 }]").unwrap();
    let checked = scenario.expectations()[0].check_against(&["turns", "win_rate.fury"]);
    assert_refused(checked, &["mine.toml:2:", "did you mean `win_rate.*`?"]);
}

#[test]
fn slips_of_hand_typing_are_named() {
    assert_lines_refused(&[
        ("honor.drift = 0,02", "write numbers plainly"),
        ("honor.cap = 1\rhonor.hold = 1", "LF or CRLF"),
        ("honor.drift = 2%", "write numbers plainly"),
        ("honor.title = “Sir”", "straight quotes"),
        ("letter.accept = 2 * level", "go in quotes"),
        ("honor.whole_points = True", "lower case"),
        ("honor.drift =\u{a0}1", "special space"),
        ("extends = \"..\\shared\\my.toml\"", "path with `/`"),
    ]);
}

#[test]
fn several_mistakes_are_reported_together() {
    assert_refused(load("honor.drift = 2\nhonor.hld = 1"), &["mine.toml:2:", "mine.toml:3:"]);
}

#[test]
fn control_characters_never_reach_a_message() {
    assert_refused(load("honor.title = \"\\u001b[2J\""), &["control character"]);
    assert_refused(load("\"a\\u001b\\nb\" = 1 # \u{9b}"), &["unknown key"]);
    assert_refused(load("honor.cap = 1 \x1b[2J"), &["not valid TOML"]);
    assert_refused(set(&["honor.cap=\x07\r1"]), &["broken formula"]);
    assert_eq!(load("description = \"a\\u001b\\nb\"").unwrap().description(), "a\\u{1b} b");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_line_or_flag_loads_or_is_refused(
        key in "((factions|fury|honor|cap|params|standing|personas|expect|é|\"\\*\"|\\*|\"\")\\.){0,3}(cap|levels|fury|x)",
        value in "(['\"\\[\\]{},=é1. \\n\\r\\t\\x1b\u{202e}界]|cap){0,6}",
    ) {
        for outcome in [load(&format!("{key} = {value}")), set(&[&format!("{key}={value}")])] {
            match outcome {
                Ok(scenario) => prop_assert!(Scenario::from_text("saved", &scenario.to_toml()).is_ok()),
                refused => assert_refused(refused, &[]),
            }
        }
    }
}
