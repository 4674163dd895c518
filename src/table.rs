//! Results as plain data, so that models can describe them without knowing how they are written.

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No data.
    Empty,
    Text(String),
    Integer(i64),
    Number(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<i64> for Cell {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<u32> for Cell {
    fn from(integer: u32) -> Self {
        Self::Integer(integer.into())
    }
}

impl From<u64> for Cell {
    fn from(integer: u64) -> Self {
        i64::try_from(integer).map_or_else(|_| Self::Text(integer.to_string()), Self::Integer)
    }
}

impl From<usize> for Cell {
    fn from(integer: usize) -> Self {
        Self::from(integer as u64)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A tidy table. One named "honor" is written as `honor.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub name: &'static str,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(name: &'static str, columns: &[&str]) -> Self {
        Self { name, columns: columns.iter().map(|&column| column.to_owned()).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "a row of {}.csv", self.name);
        self.rows.push(row);
    }
}

/// One block of a closing screen: a title, aligned columns, then lines of prose. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl Section {
    pub fn new(title: impl Into<String>, header: &[&str]) -> Self {
        let header = header.iter().map(|&column| column.to_owned()).collect();
        Self { title: title.into(), header, ..Self::default() }
    }

    pub fn with(self, rows: Vec<Vec<String>>, notes: Vec<String>) -> Self {
        Self { rows, notes, ..self }
    }
}

/// A character per value, as tall as the value stands between `low` and `high`. No data leaves a gap.
pub fn sparkline(values: &[f64], low: f64, high: f64) -> String {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let level = |value: f64| {
        let height = if high > low { (value - low) / (high - low) } else { 0.4 };
        LEVELS[((height * LEVELS.len() as f64) as usize).min(LEVELS.len() - 1)]
    };
    values.iter().map(|&value| if value.is_finite() { level(value) } else { ' ' }).collect()
}

/// Exactly `width` characters, filled from the left to the nearest eighth of one.
pub fn bar(fraction: f64, width: usize) -> String {
    const FILLS: [char; 9] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];
    let eighths = (fraction * width as f64 * 8.0).round() as usize;
    (0..width).map(|place| FILLS[eighths.saturating_sub(place * 8).min(8)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_that_are_not_finite_are_no_data() {
        assert_eq!([f64::NAN, f64::INFINITY].map(Cell::from), [Cell::Empty, Cell::Empty]);
        assert_eq!(Cell::from(Some(1.5)), Cell::Number(1.5));
    }

    #[test]
    fn sparklines_span_their_range_and_clip_beyond_it() {
        assert_eq!(sparkline(&[-9.0, 0.0, 4.0, 8.0, 99.0, f64::NAN], 0.0, 8.0), "▁▁▅██ ");
        assert_eq!(sparkline(&[3.0, 3.0], 3.0, 3.0), "▄▄");
    }

    #[test]
    fn bars_keep_their_width() {
        assert_eq!([0.375, -1.0, 7.0, f64::NAN].map(|part| bar(part, 4)), ["█▌  ", "    ", "████", "    "]);
    }
}
