//! Tables as CSV that a spreadsheet opens safely.

use std::fmt::Write;

use crate::table::{Cell, Table};

/// CSV text in the making.
pub struct Rows {
    writer: csv::Writer<Vec<u8>>,
    field: String,
}

const IN_MEMORY: &str = "writing rows of any length to memory cannot fail";

impl Default for Rows {
    fn default() -> Self {
        // A small buffer, since there is only memory behind it and many pages of rows may be waiting.
        let writer = csv::WriterBuilder::new().flexible(true).buffer_capacity(256).from_writer(Vec::new());
        Self { writer, field: String::new() }
    }
}

impl Rows {
    pub fn with_header(columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut rows = Self::default();
        columns.into_iter().for_each(|column| rows.text(column.as_ref()));
        rows.end_row();
        rows
    }

    pub fn cell(&mut self, cell: &Cell) {
        self.field.clear();
        match cell {
            Cell::Empty => {}
            Cell::Text(text) => return self.text(text),
            Cell::Integer(integer) => write!(self.field, "{integer}").expect(IN_MEMORY),
            Cell::Number(number) => write_decimal(&mut self.field, *number),
        }
        self.writer.write_field(&self.field).expect(IN_MEMORY);
    }

    /// A leading apostrophe keeps as text what a spreadsheet would otherwise run as a formula.
    pub fn text(&mut self, text: &str) {
        if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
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

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect(IN_MEMORY)
    }
}

pub fn file_name(table: &Table) -> String {
    format!("{}.csv", table.name)
}

pub fn encode(table: &Table) -> Vec<u8> {
    let mut rows = Rows::with_header(&table.columns);
    for row in &table.rows {
        row.iter().for_each(|cell| rows.cell(cell));
        rows.end_row();
    }
    rows.into_bytes()
}

/// Plain decimal to six places, without trailing zeros. Nothing for a number that is not finite.
fn write_decimal(field: &mut String, number: f64) {
    if number.is_finite() {
        // From a billion up, a float has hardly six places to round away, and scaling it could overflow.
        let rounded = if number.abs() < 1e9 { (number * 1e6).round() / 1e6 } else { number };
        // Adding zero turns -0 into 0. `Display` gives the shortest digits, and never an exponent.
        write!(field, "{}", rounded + 0.0).expect(IN_MEMORY);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn line(cells: impl IntoIterator<Item = impl Into<Cell>>) -> String {
        let mut rows = Rows::default();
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
        assert_eq!(encode(&Table::new("t", &["=a", "b"])), b"'=a,b\n");
    }

    #[test]
    fn separators_in_text_are_quoted() {
        assert_eq!(line(["a,b", "say \"é\"", "two\nlines"]), "\"a,b\",\"say \"\"é\"\"\",\"two\nlines\"\n");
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
