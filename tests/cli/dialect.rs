//! `--csv-dialect semicolon` changes separators and decimal marks, and nothing else.

use crate::{Sandbox, assert_mentions, words};

fn fields(text: &str, separator: u8) -> Vec<String> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text.as_bytes());
    reader.deserialize::<Vec<String>>().flat_map(Result::unwrap).collect()
}

#[track_caller]
fn assert_same_table(comma: &str, semicolon: &str) {
    let localised =
        |field: String| if field.parse::<f64>().is_ok() { field.replace('.', ",") } else { field };
    let expected: Vec<String> = fields(comma, b',').into_iter().map(localised).collect();
    assert_eq!(fields(semicolon, b';'), expected);
}

#[test]
fn every_table_of_a_folder_takes_the_dialect() {
    for line in [
        "run baseline --games 3 --trace 1 --set run.turns=8",
        "compare baseline --games 3 --set run.turns=8 --set-b honor.drift=0.01234567",
        "sweep baseline --games 3 --set run.turns=8 --vary honor.drift=0.01,0.00000001",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&words(&format!("{line} --out comma")));
        sandbox.ok(&words(&format!("{line} --out semicolon --csv-dialect semicolon")));
        let (comma, semicolon) = (sandbox.files("comma"), sandbox.files("semicolon"));
        for name in comma.keys().filter(|name| name.ends_with(".csv")) {
            assert_same_table(&comma[name], &semicolon[name]);
        }
        assert_mentions(&semicolon["manifest.json"], &[r#""csv_dialect": "semicolon""#]);
        assert!(!comma["manifest.json"].contains("csv_dialect"));
    }
}

#[test]
fn printed_tables_take_the_dialect() {
    let sandbox = Sandbox::new();
    for line in ["rules --format csv --filter honor.", "eval honor.gift value=0..2:0.5 --format csv"] {
        let semicolon = sandbox.ok(&words(&format!("{line} --csv-dialect semicolon")));
        assert_same_table(&sandbox.ok(&words(line)), &semicolon);
    }
}
