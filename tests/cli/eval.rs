use super::*;

fn eval(args: &[&str]) -> String {
    Sandbox::new().ok(&[&["eval"], args].concat())
}

#[test]
fn every_stated_formula_gives_its_worked_values() {
    let cases = parse_csv(include_str!("../fixtures/formulas.csv"));
    assert_eq!(cases.len(), 87);
    for case in cases {
        let args: Vec<&str> = [case["key"].as_str()].into_iter().chain(case["inputs"].split(' ')).collect();
        let value: f64 = eval(&args).trim().parse().unwrap();
        assert!((value - case["expected"].parse::<f64>().unwrap()).abs() < 1e-6, "{case:?} gave {value}");
    }
}

#[test]
fn the_result_is_a_bare_number() {
    assert_eq!(eval(&["honor.gift", "value=780"]), "15.6\n");
    assert_eq!(eval(&["honor.drift"]), "0.01\n");
}

#[test]
fn a_file_a_flag_and_a_faction_each_change_the_result() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        "params.mercy = 1.5\nhonor.return_leader = 'mercy * (18 - 3 * abs(level))'\nfactions.fury.params.mercy = 0.5",
    );
    let result = |more: &[&str]| {
        sandbox.ok(&[&["eval", "honor.return_leader", "level=-2", "--scenario", "mine.toml"], more].concat())
    };
    assert_eq!(result(&[]), "18\n");
    assert_eq!(result(&["--faction", "fury"]), "6\n");
    assert_eq!(result(&["--set", "params.mercy=2"]), "24\n");
    assert_eq!(result(&["--set", "honor.return_leader=level ^ 3"]), "-8\n");
}

#[test]
fn a_range_prints_a_table() {
    let table = eval(&["honor.return_leader", "level=-1..1"]);
    let cells: Vec<_> = table.split_whitespace().collect();
    assert_eq!(cells, ["level", "honor.return_leader", "-1", "15", "0", "18", "1", "15"]);
    assert_eq!(
        eval(&["honor.civilian_spell", "spell_level=1..2", "level=0..0.1:0.1", "--format", "csv"]),
        "spell_level,level,honor.civilian_spell\n1,0,2\n1,0.1,2.2\n2,0,4\n2,0.1,4.2\n"
    );
}

#[test]
fn explain_shows_each_term_and_ends_with_the_result() {
    let text = eval(&["honor.return_leader", "level=-4", "--explain"]);
    assert_mentions(&text, &["18 - 3 * abs(level)", "level = -4", "-12  - 3 * abs(level)"]);
    assert_eq!(text.lines().last(), Some("6"));
}

#[test]
fn a_wrong_key_input_or_faction_is_named() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        (&["honor.combt"][..], "did you mean `honor.combat`?"),
        (&["honor.combat", "attacker_gold=1"], "needs defender_gold=VALUE"),
        (&["honor.gift", "valeu=1"], "did you mean `value`?"),
        (&["honor.gift", "value"], "NAME=VALUE"),
        (&["honor.gift", "value=nan"], "not a finite number"),
        (&["honor.gift", "value=1", "value=2"], "given twice"),
        (&["honor.gift", "value=0..1e12"], "limit"),
        (&["honor.combat", "attacker_gold=1..1000", "defender_gold=1..1000"], "limit"),
        (&["honor.drift", "--faction", "counsel"], "did you mean `council`?"),
        (&["factions.fury.player"], "not a formula"),
        (&["honor.gift", "value=0", "--set", "honor.gift=1/value"], "not finite: it is inf with value=0"),
    ] {
        assert_mentions(&sandbox.refused(&[&["eval"], args].concat()), &[cause]);
    }
}
