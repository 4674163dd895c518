use super::*;
use crate::{error::Result, named::named, stats::Interval};

named! {
    enum Side { Left, FarRight }
}

rows! {
    struct Sample {
        side: Side = "Which side.",
        keys: KeyValues = "A key.",
        rate: Interval as Rate = "How often.",
        games: Option<u64> = "How many.",
        later: Added<f64> = "A newer figure.",
        r#final: bool = "1 if so.",
    }
}

const SAMPLES: Schema<Sample> = Schema::new("samples", "A row for each sample.");

fn read(header: &[&str], row: Vec<Cell>) -> Result<Sample> {
    let header = header.iter().map(|&name| name.into()).collect();
    let raw =
        RawTable { path: "t.csv".into(), separator: ',', header, records: Box::new([Ok(row)].into_iter()) };
    raw.typed()?.next().unwrap()
}

/// In another order than the type's, and without its added columns.
const OLD_HEADER: [&str; 7] = ["final", "games", "a.b", "ci_high", "ci_low", "rate", "side"];

fn old_row() -> Vec<Cell> {
    vec![1u32.into(), Cell::Empty, "x".into(), 0.75.into(), "2.5E-01".into(), 0.5.into(), "far_right".into()]
}

#[test]
fn a_row_declares_its_columns_and_fills_them_in_order() {
    let (keys, rate) = (KeyValues(vec![7u32.into(), "x".into()]), Interval::new(0.5, (0.25, f64::NAN)));
    let row = Sample { side: Side::Left, keys, rate, games: Some(3), later: Added(None), r#final: true };
    let table = SAMPLES.table_with_keys(&["a.b", "c.d"], &[row]);
    assert_eq!(
        table.column_names()[..8],
        ["side", "a.b", "c.d", "rate", "ci_low", "ci_high", "games", "later"]
    );
    assert_eq!(
        table.columns[5],
        Column::new("ci_high", ColumnKind::Rate, "The high end of the 95% interval of rate.")
    );
    let cells: Vec<String> = table.rows[0].iter().map(Cell::to_string).collect();
    assert_eq!(cells, ["left", "7", "x", "0.5", "0.25", "", "3", "", "1"]);
}

#[test]
fn a_saved_row_is_read_by_name_and_may_lack_added_columns() {
    let row = read(&OLD_HEADER, old_row()).unwrap();
    assert_eq!(
        (row.side, row.keys.0, row.games, row.r#final),
        (Side::FarRight, vec!["x".into()], None, true)
    );
    assert_eq!((row.rate, row.later.0), (Interval::new(0.5, (0.25, 0.75)), None));
}

#[test]
fn a_missing_column_or_a_cell_of_the_wrong_type_is_refused_by_name() {
    let refusal = |place: usize, cell: Cell| {
        let mut row = old_row();
        row[place] = cell;
        read(&OLD_HEADER, row).err().unwrap().to_string()
    };
    assert_eq!(refusal(0, Cell::Empty), "t.csv, row 2: `final` should be 1 or 0, not empty");
    assert_eq!(refusal(1, 1.5.into()), "t.csv, row 2: `games` should be a whole number, not `1.5`");
    assert_eq!(refusal(5, "50%".into()), "t.csv, row 2: `rate` should be a plain number, not `50%`");
    assert!(refusal(6, "middle".into()).contains("`side` should be one of the names"));
    assert_eq!(read(&OLD_HEADER[1..], old_row()).err().unwrap().to_string(), "t.csv has no column `final`");
}

#[test]
fn numbers_that_are_not_finite_are_no_data() {
    assert_eq!([f64::NAN, f64::INFINITY].map(Cell::from), [Cell::Empty, Cell::Empty]);
    assert_eq!(Unit::Percent.show(f64::NAN), "no data");
}

#[test]
fn figures_are_rounded_as_worked_by_hand() {
    for line in include_str!("../../tests/fixtures/figures.csv").lines().skip(1) {
        let [unit, value, shown] = line.split(';').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let units = [("plain", Unit::Plain), ("percent", Unit::Percent), ("points", Unit::Points)];
        let (_, unit) = units.into_iter().find(|(name, _)| *name == unit).unwrap();
        assert_eq!(unit.bare(value.parse().unwrap()), shown, "{line}");
    }
}

#[test]
fn changes_and_ranges_say_their_unit() {
    assert_eq!(Unit::Percent.distance(-0.015), "1.5 points");
    assert_eq!(Unit::Points.signed_bounds(Interval::new(0.0, (-0.03, 0.03))), "-3.0 to +3.0");
    assert_eq!(Unit::Percent.range(0.9999, f64::INFINITY), "at least 99.99%");
    assert_eq!(Unit::Percent.range(0.07, 0.25), "7% to 25%");
}
