use super::*;

/// A sandbox with the whole baseline in `rules.csv`, after some replacements.
fn with_sheet(edits: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut sheet = sandbox.ok(&words("rules --format csv"));
    for (old, new) in edits {
        assert_mentions(&sheet, &[old]);
        sheet = sheet.replacen(old, new, 1);
    }
    sandbox.write("rules.csv", sheet);
    sandbox
}

const SHORTER: (&str, &str) = ("\nrun.turns,150,", "\nrun.turns,5,");
const DRIFT: (&str, &str) = ("\nhonor.drift,0.01,", "\nhonor.drift,2%,");

#[test]
fn an_edited_sheet_gives_the_same_folder_as_the_same_flags() {
    let sandbox = with_sheet(&[SHORTER, DRIFT]);
    let outcome = sandbox.run(&words("run baseline --rules rules.csv --games 10 --out sheet"));
    assert_mentions(&outcome.stderr, &["`factions.council.honor.drift` stays 0.03"]);
    sandbox.ok(&words("run baseline --set run.turns=5 --set honor.drift=0.02 --games 10 --out flags"));
    assert_eq!(sandbox.files("sheet"), sandbox.files("flags"));
}

#[test]
fn every_command_takes_a_sheet() {
    let sandbox = with_sheet(&[("\nhonor.drift,0.01,", "\nhonor.drift,7,")]);
    for command in [
        "run baseline",
        "replay baseline --game 0",
        "compare baseline mirror",
        "check baseline",
        "sweep baseline --vary run.turns=1,2",
        "sensitivity baseline --metric turns",
        "tune baseline --vary honor.treaty",
        "exploit baseline",
        "rules",
        "eval honor.drift",
        "validate baseline",
    ] {
        let message = sandbox.refused(&words(&format!("{command} --rules rules.csv")));
        assert_mentions(&message, &["rules.csv:", "`honor.drift` must be from 0 to 1"]);
    }
    assert_eq!(sandbox.list("."), ["rules.csv"]);
}

#[test]
fn both_dialects_and_every_encoding_with_a_mark_are_read() {
    let sandbox = Sandbox::new();
    let sets = "--set honor.drift=0.125 --set honor.gift=-value --set honor.levels.first.infamous=Fripé";
    let sheet = sandbox.ok(&words(&format!("rules --format csv --csv-dialect semicolon {sets}")));
    let sheet = sheet.strip_prefix('\u{feff}').unwrap().to_owned();
    let marked = format!("\u{feff}{}", sheet.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = sandbox.ok(&words(&format!("rules --changed {sets}")));
    for bytes in [sheet.into_bytes(), marked.into_bytes(), utf16] {
        sandbox.write("rules.csv", bytes);
        assert_eq!(sandbox.ok(&words("rules --changed --rules rules.csv")), expected);
    }
}

#[test]
fn bytes_that_are_not_text_matter_only_in_a_key_or_a_value() {
    let sandbox = Sandbox::new();
    sandbox.write("remark.csv", b"key,value,remark\nhonor.drift,0.5,caf\xe9");
    assert_eq!(sandbox.ok(&words("eval honor.drift --rules remark.csv")), "0.5\n");
    sandbox.write("value.csv", b"key,value\nhonor.levels.first.infamous,Frip\xe9");
    assert_mentions(&sandbox.refused(&words("rules --rules value.csv")), &["value.csv:2:", "UTF-8"]);
}

#[test]
fn a_column_formatted_without_decimals_is_remarked_on() {
    let sandbox = Sandbox::new();
    let rows = parse_csv(&sandbox.ok(&words("rules --format csv --filter personas.balanced.")));
    let rounded =
        rows.iter().filter_map(|row| Some((&row["key"], row["value"].parse::<f64>().ok()?.round())));
    let sheet: String = rounded.map(|(key, value)| format!("{key},{value}\n")).collect();
    sandbox.write("rules.csv", format!("key,value\n{sheet}"));
    let outcome = sandbox.run(&words("validate baseline --rules rules.csv"));
    assert_mentions(&outcome.stderr, &["rounded by the cell's format (rules.csv:"]);
}

#[test]
fn one_side_of_a_comparison_can_have_a_sheet_and_flags_outrank_it() {
    let sandbox = with_sheet(&[SHORTER, DRIFT]);
    let flags = "--set run.turns=3 --games 10 --out";
    sandbox.ok(&words(&format!("compare baseline --rules-b rules.csv {flags} sheet")));
    sandbox.ok(&words(&format!("compare baseline --set-b honor.drift=0.02 {flags} flags")));
    assert_eq!(sandbox.files("sheet"), sandbox.files("flags"));
}

#[test]
fn a_sheet_for_both_sides_may_not_erase_what_they_differ_in() {
    let sandbox = with_sheet(&[SHORTER]);
    sandbox.write("mine.toml", "honor.treaty = 2");
    sandbox.write("typed.csv", "key,value\nhonor.treaty,3");
    let message = sandbox.refused(&words("compare baseline mine.toml --rules typed.csv"));
    assert_mentions(&message, &["differ in `honor.treaty`", "--rules-b"]);
    sandbox.ok(&words("compare baseline mine.toml --rules rules.csv --games 4 --out both"));
    assert_eq!(sandbox.rows("both/changed_keys.csv")[0]["key"], "honor.treaty");
}

#[test]
fn a_report_of_check_never_replaces_the_sheet() {
    let sandbox = with_sheet(&[SHORTER]);
    sandbox.write("mine.toml", "expect = [{ metric = 'turns', max = 9 }]");
    let message = sandbox.refused(&words("check mine.toml --rules rules.csv --junit rules.csv"));
    assert_mentions(&message, &["would overwrite"]);
}
