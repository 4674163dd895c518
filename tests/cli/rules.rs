use super::*;

fn listed(args: &[&str]) -> BTreeMap<String, Row> {
    let csv = Sandbox::new().ok(&[&["rules", "--format", "csv"], args].concat());
    assert_eq!(csv.lines().next(), Some("key,value,origin,unit,description,as_written"));
    parse_csv(&csv).into_iter().map(|row| (row["key"].clone(), row)).collect()
}

#[test]
fn every_key_has_a_value_an_origin_and_a_description() {
    let keys = listed(&[]);
    assert_eq!((&*keys["honor.drift"]["value"], &*keys["honor.drift"]["origin"]), ("0.01", "stated"));
    assert_eq!(keys["factions.council.honor.drift"]["value"], "0.03");
    for (key, row) in &keys {
        let is_learnt = key.ends_with(".policy") || key == "odds.model";
        assert!(is_learnt || !row["value"].is_empty(), "{key}");
        assert!(!row["origin"].is_empty() && !row["description"].is_empty(), "{key}");
    }
}

#[test]
fn every_listed_value_is_one_that_set_takes() {
    let keys = listed(&[]);
    let sets: Vec<_> = keys
        .values()
        .map(|row| format!("--set={}={}", row["key"], row["value"].trim_start_matches('\'')))
        .collect();
    assert_eq!(listed(&sets.iter().map(String::as_str).collect::<Vec<_>>()), keys);
}

#[test]
fn a_spreadsheet_gets_formulas_as_text_and_numbers_in_full() {
    let keys = listed(&["--changed", "--set", "honor.gift=-value * k", "--set", "params.k=-0.123456789"]);
    let values: Vec<_> = keys.values().map(|row| row["value"].as_str()).collect();
    assert_eq!(values, ["'-value * k", "-0.123456789"]);
}

#[test]
fn the_listing_shows_inputs_ranges_and_changes() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok(&["rules", "--filter", "HONOR.", "--set", "honor.drift=0.02"]);
    assert_mentions(
        &text,
        &["[honor]", "honor.drift = 0.02  (changed from 0.01)", "from 0 to 1", "inputs: level"],
    );
    assert!(!text.contains("run.games") && !text.contains('\x1b'));
}

#[test]
fn a_filter_that_matches_nothing_says_so() {
    let outcome = Sandbox::new().run(&["rules", "--filter", "espionnage"]);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""));
    assert_mentions(&outcome.stderr, &["did you mean `espionage`?"]);
}

#[test]
fn out_writes_what_would_be_printed_and_spares_inputs_and_existing_files() {
    let sandbox = Sandbox::new();
    for (line, printed, file) in [
        ("rules tribute", "rules tribute", "rules.txt"),
        ("rules tribute", "rules tribute --format csv", "rules.csv"),
        ("schema --model tribute", "schema --model tribute", "schema.json"),
    ] {
        sandbox.write(file, "mine");
        assert_mentions(&sandbox.refused(&words(&format!("{line} --out {file}"))), &["--force"]);
        assert_eq!(sandbox.read(file), "mine");
        sandbox.ok(&words(&format!("{line} --out {file} --force")));
        assert_eq!(sandbox.read(file), sandbox.ok(&words(printed)));
    }
    let message = sandbox.refused(&words("rules tribute --rules rules.csv --out rules.csv --force"));
    assert_mentions(&message, &["which this command reads"]);
    sandbox.ok(&words("rules --set honor.levels.first.infamous=Rêve --out new.csv"));
    assert!(sandbox.read("new.csv").starts_with("\u{feff}key,"));
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["rules"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
