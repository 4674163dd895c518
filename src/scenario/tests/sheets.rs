//! `--rules`. The mangled cells are as LibreOffice and Excel save them.

use super::*;

const POINTS: &str = "key,value\nletter.w_offer,0.5\n";
const COMMAS: &str = "key;value\nletter.w_offer;0,5\n";

fn edit(scenario: &str, sheet: &str) -> Result<Scenario> {
    load(scenario)?.with_sheet(Some(&Sheet::from_text("sheet.csv", sheet.into())), &[])
}

/// Each key that differs from the defaults, with its value.
#[track_caller]
fn changes(outcome: Result<Scenario>) -> String {
    let scenario = outcome.unwrap_or_else(|error| panic!("{error}"));
    let changed = scenario.keys().filter(KeyView::is_changed);
    changed.map(|key| format!("{}={}", key.name, key.value)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_layout_of_a_sheet_does_not_matter() {
    for sheet in [
        "key,value,origin\nhonor.cap,7,ruled\nhonor.hold,3,assumed",
        "sep=;\r\nKEY;Value\r\nHonor.Cap ; 7\u{a0}\r\n",
        "My \"rules\n\n,,\n\"key\"\t\"value\"\n\t\nHonor rules\t\nhonor.cap\t7\n",
        "key|value\rhonor.cap|7\rkey|value\r# honor.hold|9\rhonor.cap|7.0",
        ",remark,value,key,\n,\"two\nlines\",7,honor.cap,\n,a remark alone,,,\nSaved on Monday",
        "key,value,origin,description\nhonor.cap,7,ruled,Typed by hand, without quotes",
    ] {
        assert_eq!(changes(edit("", sheet)), "honor.cap=7", "{sheet:?}");
    }
}

#[test]
fn a_sheet_that_could_lose_or_misread_an_edit_is_refused_at_its_row() {
    for (sheet, parts) in [
        ("", &["`sheet.csv` is empty"][..]),
        ("PK\u{3}\u{4}\0", &["as CSV"]),
        ("honor.cap,7", &["headings `key` and `value`"]),
        ("key,value,Value\n", &["sheet.csv:1:", "2 columns"]),
        ("key,value\nhonor.cap,7\n\nhonor.cap,10", &["sheet.csv:4:", "`7` at sheet.csv:2"]),
        ("key,value\nhonor.cap,", &["sheet.csv:2:", "`honor.cap` is empty"]),
        ("key,value\n,7", &["sheet.csv:2:", "no key"]),
        ("key,value\nhonor.cap;7", &["sheet.csv:2:", "','"]),
        ("key,value\nhonor.cap,7,5", &["sheet.csv:2:", "3 cells under 2"]),
        ("key,value,origin,unit\nhonor.cap,7,5", &["sheet.csv:2:", "3 cells under 4"]),
        ("key,value,remark\nhonor.cap,7,\"oops\nhonor.hold,9,", &["sheet.csv:2:", "`honor.hold`"]),
        ("key,value\nhonor.drift,2", &["sheet.csv:2:13", "from 0 to 1"]),
        ("key,value\nhonor.cpa,7", &["sheet.csv:2:1", "`honor.cap`?"]),
    ] {
        assert_refused(edit("", sheet), parts);
    }
    assert_refused(edit("", &format!("key,value\n{}", "honor.cap,7\n".repeat(20_001))), &["20000 keys"]);
}

#[test]
fn values_are_read_as_any_locale_shows_them() {
    for (start, row, expected) in [
        (POINTS, "honor.drift,2.50%", "honor.drift=0.025"),
        (COMMAS, "honor.drift;7,00\u{a0}%", "honor.drift=0.07"),
        (COMMAS, "honor.drift;1,00E-05", "honor.drift=0.00001"),
        (POINTS, "honor.drift,\"0,02\"", "honor.drift=0.02"),
        (POINTS, "honor.cap,1.234", "honor.cap=1.234"),
        (COMMAS, "honor.cap;1,234", "honor.cap=1.234"),
        (COMMAS, "honor.cap;−1.234,5", "honor.cap=-1234.5"),
        (COMMAS, "honor.cap;12\u{202f}500", "honor.cap=12500"),
        (POINTS, "run.games,\"20,000\"", "run.games=20000"),
        (COMMAS, "run.games;20.000", "run.games=20000"),
        (POINTS, "run.seed,9007199254740993", "run.seed=9007199254740993"),
        (POINTS, "honor.cap,'2/3", "honor.cap=2/3"),
        (COMMAS, "honor.whole_points;WAHR", "honor.whole_points=true"),
        (POINTS, "honor.combine,Lowest_part", "honor.combine=lowest_part"),
        (POINTS, "letter.accept,'-level", "letter.accept=-level"),
        (COMMAS, "letter.accept;min(0.5, level)", "letter.accept=min(0.5, level)"),
        (POINTS, "honor.title,'=Sir", "honor.title==Sir"),
        (POINTS, "honor.title,'Tis he", "honor.title='Tis he"),
        (POINTS, "honor.levels,\"5,6\"", "honor.levels=[5, 6]"),
        (COMMAS, "factions.fury.honor.whole_points;TRUE", "factions.fury.honor.whole_points=true"),
        (COMMAS, "params.k;0,25", "params.k=0.25"),
    ] {
        assert_eq!(changes(edit("", &format!("{start}{row}"))), expected, "{row}");
    }
}

#[test]
fn an_ambiguous_or_mangled_value_is_refused_with_its_cause() {
    for (start, row, cause) in [
        (POINTS, "honor.cap,\"1,234\"", "1.234 or 1234"),
        (COMMAS, "honor.cap;1.234", "1.234 or 1234"),
        ("key;value\n\n", "honor.cap;1,234", "1.234 or 1234"),
        (POINTS, "run.games,20.000", "20 or 20000"),
        (POINTS, "run.turns,5000%", "unit is turns"),
        (POINTS, "honor.cap,(5)", "accounting"),
        (POINTS, "letter.accept,#NAME?", "apostrophe"),
        (COMMAS, "honor.title;Fehler:509", "apostrophe"),
        (COMMAS, "letter.accept;min(0,5, level)", "decimal mark"),
        (COMMAS, "honor.levels;[0,5]", "decimal mark"),
        (POINTS, "params.k,1125", "1.125 with its point"),
    ] {
        assert_refused(edit("params.k = 1.125", &format!("{start}{row}")), &["sheet.csv:3:", cause]);
    }
    for date in ["02/03/26", "03.02.26", "2026-02-03", "02/03", "3-Feb", "01. Mai", "Jan 15", "12:30:00 PM"] {
        assert_refused(edit("", &format!("{POINTS}honor.cap,{date}")), &["`honor.cap`", "a date"]);
    }
}

#[test]
fn digits_that_a_spreadsheet_drops_are_no_edit() {
    let scenario = "honor.cap = '2 / 3'\nrun.seed = 1234567890123456789";
    for (cap, seed) in [
        ("0,666666666666667", "1,23456789012346E+018"),
        ("0.666666667", "1.23457E+18"),
        ("66.6666666666667%", "1234567890123450000"),
    ] {
        let sheet = format!("key;value\nhonor.cap;{cap}\nrun.seed;{seed}");
        assert_eq!(changes(edit(scenario, &sheet)), changes(load(scenario)), "{sheet}");
    }
    let edited = edit(scenario, "key;value\nhonor.cap;0,67\nrun.seed;1234567890123456788").unwrap();
    assert!(edited.notes()[0].contains("rounded by the cell's format"));
    assert_eq!(changes(Ok(edited)), "run.seed=1234567890123456788 honor.cap=0.67");
}

#[test]
fn a_lone_number_like_1_234_in_a_plain_csv_is_a_decimal_with_a_note() {
    let scenario = edit("", "key,value\nhonor.cap,1.234").unwrap();
    assert!(scenario.notes()[0].contains("read as 1.234, not 1234"));
}

#[test]
fn a_sheet_outranks_the_file_and_yields_to_flags() {
    let sheet = Sheet::from_text("sheet.csv", "key,value\nhonor.cap,2\nhonor.hold,2\nletter.scale,2".into());
    let file = load("honor = { cap = 1, hold = 1, drift = 0 }\nletter.scale = 1").unwrap();
    let scenario = file.with(&["honor.cap=3".into()]).unwrap().with_sheet(Some(&sheet), &[]).unwrap();
    assert!(scenario.notes()[0].contains("undoes the scenario's changes to letter.scale;"));
    assert_eq!(changes(Ok(scenario)), "honor.drift=0 honor.hold=2 honor.cap=3");
}

#[test]
fn every_row_holds_so_a_general_edit_spares_a_faction_with_its_own_row() {
    let drifts = |rows: &str| {
        let scenario = edit("", &format!("key,value\nfactions.council.honor.drift,0.03\n{rows}")).unwrap();
        assert!(scenario.notes()[0].contains("factions.council.honor.drift"));
        ["fury", "council"].map(|name| scenario.faction(name).read::<f64>("honor.drift").unwrap())
    };
    assert_eq!(["honor.drift,0.5", "factions.*.honor.drift,0.5"].map(drifts), [[0.5, 0.03]; 2]);
}

#[test]
fn a_sheet_can_replace_the_factions_whose_rows_it_still_has() {
    let sheet = "key;value\nfactions.council.honor.drift;0,03\nsetup.factions;fury,Elves\nfactions.Elves.honor.cap;1,5";
    assert_eq!(changes(edit("", sheet)), "setup.factions=fury,Elves factions.Elves.honor.cap=1.5");
}

/// The sheet that `rules` writes for `scenario`, with tabs, after replacing the first `old` by `new`.
fn written(scenario: &Scenario, old: &str, new: &str) -> String {
    let row = |key: KeyView| format!("{}\t{}\t{}\t\n", key.name, key.value, key.sheet_remarks().join("\t"));
    let sheet =
        KeyView::SHEET_HEADINGS.join("\t") + "\tmine\n" + &scenario.keys().map(row).collect::<String>();
    assert!(sheet.contains(old), "{old:?} in {sheet}");
    sheet.replacen(old, new, 1)
}

#[test]
fn only_the_edited_cells_of_a_written_sheet_apply() {
    let earlier = load("honor.cap = '2 / 3'\nparams.gone = 1\nletter.scale = 4").unwrap();
    let sheet = written(&earlier, "hold\t3", "hold\t5").replacen("cap\t2 / 3", "cap\t0.666666667", 1);
    let later = edit("honor.cap = 7\nhonor.drift = 0.5", &sheet).unwrap();
    assert!(later.notes()[0].contains("other values of honor.drift, honor.cap, letter.scale, params.gone;"));
    assert_eq!(changes(Ok(later)), "honor.drift=0.5 honor.hold=5 honor.cap=7");

    let added = format!("{sheet}honor.drift\t0.01\nfactions.*.honor.drift\t0.2");
    assert_eq!(edit("", &added).unwrap().faction("council").read::<f64>("honor.drift").unwrap(), 0.2);
}

#[test]
fn a_sheet_written_from_a_sheet_or_with_flags_keeps_their_changes() {
    let first =
        edit("", "key,value\nhonor.cap,4").unwrap().with(&["factions.fury.honor.hold=9".into()]).unwrap();
    assert_eq!(changes(edit("", &written(&first, "", ""))), "honor.cap=4 factions.fury.honor.hold=9");
}

#[test]
fn an_edit_outside_the_value_column_is_refused() {
    let defaults = load("").unwrap();
    for (old, new, cause) in [
        ("stated\tfraction", "0.5\tfraction", "`0.5` under `origin`"),
        ("\tfraction", "\tpercent", "`percent` under `unit`"),
        ("was 0.01 ", "was 0.02 ", "under `as_written`"),
        ("\nhonor.cap\t", "\nfactions.fury.honor.cap\t", "a row that you copied"),
        ("\nhonor.hold", "0,02\nhonor.hold", "`0,02` under `mine`"),
    ] {
        assert_refused(edit("", &written(&defaults, old, new)), &["sheet.csv:", cause]);
    }
    let with_remark = |remark: &str| written(&defaults, "\nhonor.hold", &format!("{remark}\nhonor.hold"));
    let numbered: String = written(&defaults, "", "")
        .lines()
        .enumerate()
        .map(|(row, line)| format!("{row}\t{line}\n"))
        .collect();
    for sheet in [with_remark("too low?"), with_remark("0.02").replace("mine", "# mine"), numbered] {
        assert_eq!(changes(edit("", &sheet)), "");
    }
}

#[test]
fn a_rounded_seed_and_text_in_the_wrong_code_page_are_refused() {
    for (row, cause) in [
        ("run.seed,1.23457E+11", "rounded"),
        ("run.seed,1E+12", "rounded"),
        ("run.seed,1234567890123450000", "rounded"),
        ("honor.title,RÃªve", "`Rêve` read in the wrong encoding"),
        ("honor.title,РњРёСЂ", "`Мир`"),
        ("personas.KÃ¶nig.aggression,2", "`personas.König.aggression`"),
    ] {
        assert_refused(edit("", &format!("{POINTS}{row}")), &["sheet.csv:3:", cause]);
    }
    for row in ["run.seed,'1000000000000000000", "run.games,2.00E+04", "honor.title,PÓŁ", "honor.title,Ні"]
    {
        assert!(edit("", &format!("{POINTS}{row}")).is_ok(), "{row}");
    }
    assert_eq!(changes(edit("", &format!("{POINTS}honor.title,'3/4"))), "honor.title=3/4");
}
