//! The blocks of a closing screen, and the small pictures in them.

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
    fn sparklines_span_their_range_and_clip_beyond_it() {
        assert_eq!(sparkline(&[-9.0, 0.0, 4.0, 8.0, 99.0, f64::NAN], 0.0, 8.0), "▁▁▅██ ");
        assert_eq!(sparkline(&[3.0, 3.0], 3.0, 3.0), "▄▄");
    }

    #[test]
    fn bars_keep_their_width() {
        assert_eq!([0.375, -1.0, 7.0, f64::NAN].map(|part| bar(part, 4)), ["█▌  ", "    ", "████", "    "]);
    }
}
