//! Tables come through a double click unchanged, and our own readers undo what that takes.

use super::*;

const MARK: char = '\u{feff}';
const ODD_NAMES: &str = "baseline --set run.turns=6 --set setup.factions=fury,MAR1,TRUE";

#[test]
fn names_and_formulas_that_excel_would_convert_are_guarded() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(&format!("run {ODD_NAMES} --games 2 --out run --report")));
    let factions: Vec<String> =
        sandbox.rows("run/honor.csv").iter().map(|row| row["faction"].clone()).collect();
    for name in ["fury", "'MAR1", "'TRUE"] {
        assert!(factions.contains(&name.into()), "{name}");
    }
    let page = sandbox.read("run/report.html");
    assert!(page.contains("MAR1") && !page.contains("'MAR1"));

    let short = "baseline --set run.turns=2 --games 2";
    let flag = "diplomacy.gift.may_decline";
    sandbox.ok(&words(&format!("compare {short} --set-b honor.drift=3/4 --set-b {flag}=true --out compare")));
    assert_mentions(&sandbox.read("compare/changed_keys.csv"), &[",'3/4\n", ",false,true\n"]);
}

#[test]
fn a_name_that_only_later_rows_have_still_marks_the_file_in_one_piece_or_several() {
    let sandbox = Sandbox::new();
    let job = format!("run {ODD_NAMES} --games 4 --trace 4 --set personas.rêveur.aggression=0.5");
    let job = format!("{job} --set factions.fury.player=rêveur");
    sandbox.ok(&words(&format!("{job} --out whole")));
    let whole = sandbox.files("whole");
    assert!(whole["games.csv"].lines().next().unwrap()[MARK.len_utf8()..].is_ascii());
    assert_eq!(whole["games.csv"].match_indices(MARK).map(|(at, _)| at).collect::<Vec<_>>(), [0]);
    assert!(whole["summary.csv"].is_ascii());

    for dialect in ["comma", "semicolon"] {
        for shard in 1..=2 {
            sandbox.ok(&words(&format!(
                "{job} --csv-dialect {dialect} --shard {shard}/2 --out {dialect}/{shard}"
            )));
        }
        sandbox.ok(&words(&format!("merge {dialect}/* --csv-dialect comma --out merged --force")));
        assert!(sandbox.files("merged") == whole, "{dialect}");
    }
}

#[test]
fn a_table_that_was_saved_in_the_local_code_page_is_named_with_the_cure() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 2 --out out"));
    sandbox.write("out/summary.csv", b"metric,mean,ci_low,ci_high,n\nR\xeave,1,1,1,2\n");
    assert_mentions(&sandbox.refused(&words("report out")), &["summary.csv", "row 2", "CSV UTF-8"]);
}

/// `games.csv` and `events.csv` take their mark from the scenario alone.
#[test]
fn no_model_brings_text_beyond_ascii_of_its_own() {
    for model in ["baseline", "murder", "tribute", "skirmish", "colony"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&words(&format!("run {model} --games 3 --trace 3 --out out")));
        assert!(
            sandbox.read("out/games.csv").is_ascii() && sandbox.read("out/events.csv").is_ascii(),
            "{model}"
        );
    }
}

#[cfg(windows)]
#[test]
fn a_result_that_is_open_in_excel_is_named_before_any_game() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_ONLY_READING: u32 = 1;
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 3 --out out"));
    let _open = fs::File::options()
        .read(true)
        .share_mode(SHARE_ONLY_READING)
        .open(sandbox.path("out/games.csv"))
        .unwrap();
    let outcome = sandbox.run(&words("run tribute --games 1000000000 --out out --force"));
    assert_eq!(outcome.status, 4);
    assert_mentions(&outcome.stderr, &["games.csv", "open in another program"]);
}
