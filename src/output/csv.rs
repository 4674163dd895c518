//! Tables as CSV that a spreadsheet opens safely.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::guard::needs_guard;
use crate::table::{Cell, ColumnKind, Table, to_six_places};

/// Without it, Excel reads a file in the local code page.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Excel rounds a whole number from here on.
pub(super) const SIXTEEN_DIGITS: u64 = 1_000_000_000_000_000;

/// What separates fields, and what marks decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    #[default]
    Comma,
    Semicolon,
}

impl Dialect {
    pub fn separator(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// CSV text in the making.
pub struct Rows {
    writer: csv::Writer<Vec<u8>>,
    dialect: Dialect,
    field: String,
    /// Whether these rows are the start of a file.
    has_header: bool,
}

const IN_MEMORY: &str = "writing rows of any length to memory cannot fail";

impl Rows {
    pub fn new(dialect: Dialect) -> Self {
        let writer = csv::WriterBuilder::new()
            .delimiter(dialect.separator())
            .flexible(true)
            // Small, since there is only memory behind it and many chunks of rows may be waiting.
            .buffer_capacity(256)
            .from_writer(Vec::new());
        Self { writer, dialect, field: String::new(), has_header: false }
    }

    pub fn with_header(dialect: Dialect, columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut rows = Self { has_header: true, ..Self::new(dialect) };
        columns.into_iter().for_each(|column| rows.text(column.as_ref()));
        rows.end_row();
        rows
    }

    pub fn cell(&mut self, cell: &Cell) {
        self.field.clear();
        match cell {
            Cell::Empty => {}
            Cell::Text(text) if is_fine_number(text) => self.field.push_str(text),
            Cell::Text(text) => return self.text(text),
            Cell::Integer(integer) if integer.unsigned_abs() >= SIXTEEN_DIGITS => {
                write!(self.field, "'{integer}").expect(IN_MEMORY);
            }
            Cell::Integer(integer) => write!(self.field, "{integer}").expect(IN_MEMORY),
            Cell::Number(number) => write_decimal(&mut self.field, *number),
        }
        self.write_number();
    }

    /// The value of a key, where `true` and `false` are no names, and a spreadsheet may take them for what they are.
    pub fn value(&mut self, cell: &Cell) {
        match cell {
            Cell::Text(text) if text == "true" || text == "false" => {
                self.writer.write_field(text).expect(IN_MEMORY);
            }
            _ => self.cell(cell),
        }
    }

    /// A number that is already spelt out, with a decimal point.
    pub fn number(&mut self, digits: &str) {
        digits.clone_into(&mut self.field);
        self.write_number();
    }

    fn write_number(&mut self) {
        if self.dialect == Dialect::Semicolon
            && let Some(point) = self.field.find('.')
        {
            self.field.replace_range(point..=point, ",");
        }
        self.writer.write_field(&self.field).expect(IN_MEMORY);
    }

    /// A leading apostrophe keeps as text what a spreadsheet would otherwise run or convert.
    pub fn text(&mut self, text: &str) {
        if needs_guard(text) {
            self.writer.write_field(format!("'{text}")).expect(IN_MEMORY);
        } else {
            self.writer.write_field(text).expect(IN_MEMORY);
        }
    }

    pub fn end_row(&mut self) {
        self.writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    }

    pub fn capacity(&self) -> usize {
        self.writer.get_ref().capacity()
    }

    /// The start of a file gets a byte-order mark if it has text beyond ASCII.
    pub fn into_bytes(self) -> Vec<u8> {
        let bytes = self.writer.into_inner().expect(IN_MEMORY);
        if self.has_header && !bytes.is_ascii() { marked(bytes) } else { bytes }
    }
}

pub fn encode(table: &Table, dialect: Dialect) -> Vec<u8> {
    let mut rows = Rows::with_header(dialect, table.column_names());
    for row in &table.rows {
        for (cell, column) in row.iter().zip(&table.columns) {
            if column.kind == ColumnKind::Value { rows.value(cell) } else { rows.cell(cell) }
        }
        rows.end_row();
    }
    rows.into_bytes()
}

/// With one byte-order mark at the start.
pub(super) fn marked(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.starts_with(BYTE_ORDER_MARK) { bytes } else { [BYTE_ORDER_MARK, &bytes].concat() }
}

/// A key's value with more than six places comes as text, so that it is not rounded. It is still a number.
fn is_fine_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && text.parse().is_ok_and(|number: f64| number.is_finite() && to_six_places(number) != number)
}

/// Plain decimal to six places, without trailing zeros. Nothing for a number that is not finite.
fn write_decimal(field: &mut String, number: f64) {
    if number.is_finite() {
        // `Display` gives the shortest digits, and never an exponent.
        write!(field, "{}", to_six_places(number)).expect(IN_MEMORY);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn line(cells: impl IntoIterator<Item = impl Into<Cell>>) -> String {
        let mut rows = Rows::new(Dialect::Comma);
        cells.into_iter().for_each(|cell| rows.cell(&cell.into()));
        rows.end_row();
        String::from_utf8(rows.into_bytes()).unwrap()
    }

    #[test]
    fn numbers_are_plain_decimals_of_six_places() {
        let numbers = [2.0 / 3.0, 0.1 + 0.2, -150.0, 0.000_001_4, 1e21];
        assert_eq!(line(numbers), "0.666667,0.3,-150,0.000001,1000000000000000000000\n");
    }

    #[test]
    fn there_is_no_negative_zero_and_no_nan() {
        assert_eq!(line([-0.0, -1e-9, f64::NAN, f64::INFINITY].map(Cell::Number)), "0,0,,\n");
    }

    #[test]
    fn text_that_looks_like_a_formula_stays_text() {
        assert_eq!(
            line(["=1+1", "+x", "-x", "@x", " =x", "\tx", "a=b"]),
            "'=1+1,'+x,'-x,'@x,' =x,'\tx,a=b\n"
        );
        assert_eq!(encode(&Table::untyped("t", &["=a", "b"]), Dialect::Comma), b"'=a,b\n");
    }

    #[test]
    fn a_name_is_guarded_where_a_flag_and_an_exact_integer_are_not() {
        let mut table = Table::untyped("t", &["flag", "name", "exact", "seed"]);
        table.columns[1].kind = ColumnKind::Text;
        let most = 999_999_999_999_999_i64;
        table.rows.push(vec!["true".into(), "true".into(), most.into(), (most + 1).into()]);
        let expected = "flag,name,exact,seed\ntrue,'true,999999999999999,'1000000000000000\n";
        assert_eq!(encode(&table, Dialect::Comma), expected.as_bytes());
    }

    #[test]
    fn only_a_table_with_text_beyond_ascii_has_a_byte_order_mark() {
        let mut table = Table::untyped("t", &["a"]);
        assert_eq!(encode(&table, Dialect::Comma), b"a\n");
        table.rows.push(vec!["é".into()]);
        assert_eq!(encode(&table, Dialect::Comma), b"\xef\xbb\xbfa\n\xc3\xa9\n");
    }

    #[test]
    fn separators_in_text_are_quoted() {
        assert_eq!(line(["a,b", "say \"é\"", "two\nlines"]), "\"a,b\",\"say \"\"é\"\"\",\"two\nlines\"\n");
    }

    #[test]
    fn the_decimal_comma_is_for_numbers_only() {
        let mut table = Table::untyped("t", &["a.b", "c", "d", "e", "f"]);
        table.rows.push(vec![
            "1.5".into(),
            (-1.5).into(),
            "a;b".into(),
            "-0.0000001".into(),
            "-1.5+A1".into(),
        ]);
        assert_eq!(
            encode(&table, Dialect::Semicolon),
            b"a.b;c;d;e;f\n'1.5;-1,5;\"a;b\";-0,0000001;'-1.5+A1\n"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_number_reads_back_to_six_places(digits in -10.0..10.0, power in -12..20) {
            let number: f64 = digits * 10f64.powi(power);
            let text = line([number]);
            prop_assert!(text.trim().chars().all(|c| c.is_ascii_digit() || "-.".contains(c)));
            prop_assert!((text.trim().parse::<f64>().unwrap() - number).abs() < 0.7e-6);
        }
    }
}
