//! Curves drawn in characters.

const MARKS: [char; 6] = ['●', '○', '▲', '△', '■', '□'];
pub const MOST_CURVES: usize = MARKS.len();
const WIDTH: usize = 61;
const HEIGHT: usize = 13;

pub struct Curve {
    /// Empty for the only one.
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

/// Only the points are drawn, since a formula may jump between them. Empty if none is finite.
pub fn plot(across: &str, curves: &[Curve], shown: fn(f64) -> String) -> String {
    let finite = |curve: &'_ Curve| curve.points.clone().into_iter().filter(|(_, y)| y.is_finite());
    let extent = |pick: fn((f64, f64)) -> f64| {
        let values = curves.iter().flat_map(finite).map(pick);
        values
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    };
    let ((left, right), (low, high)) = (extent(|point| point.0), extent(|point| point.1));
    if left > right {
        return String::new();
    }
    let height = if high > low { HEIGHT } else { 1 };
    let cell = |value: f64, low: f64, high: f64, cells: usize| {
        ((value - low) / (high - low) * (cells - 1) as f64).round() as usize
    };
    let mut grid = vec![[' '; WIDTH]; height];
    for (curve, mark) in curves.iter().zip(MARKS) {
        finite(curve).for_each(|(x, y)| grid[cell(y, low, high, height)][cell(x, left, right, WIDTH)] = mark);
    }
    let [top, bottom] = [high, low].map(|value| shown((value * 1e4).round() / 1e4));
    let margin = top.len().max(bottom.len());
    let mut lines = vec![String::new()];
    for (row, marks) in grid.iter().enumerate().rev() {
        let (label, axis) = if row == 0 {
            (&*bottom, '┤')
        } else if row == height - 1 {
            (&*top, '┤')
        } else {
            ("", '│')
        };
        lines.push(format!("{label:>margin$} {axis}{}", String::from_iter(marks).trim_end()));
    }
    let (left, right) = (shown(left), shown(right));
    let between = WIDTH.saturating_sub(left.len() + right.len());
    lines.push(format!("{:margin$} └{}", "", "─".repeat(WIDTH)));
    lines.push(format!("{:margin$}  {left}{across:^between$}{right}", ""));
    let labelled = curves.iter().zip(MARKS).filter(|(curve, _)| !curve.label.is_empty());
    lines.extend(labelled.map(|(curve, mark)| format!("{:margin$}  {mark} {}", "", curve.label)));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rising_line_runs_from_corner_to_corner() {
        let points = vec![(0.0, 1.0), (5.0, 2.0), (10.0, 3.0), (7.0, f64::NAN)];
        let drawn = plot("x", &[Curve { label: String::new(), points }], |value| value.to_string());
        let marks = drawn
            .lines()
            .enumerate()
            .filter_map(|(row, line)| Some((row, line.chars().position(|c| c == '●')?)));
        assert_eq!(marks.collect::<Vec<_>>(), [(1, 63), (7, 33), (13, 3)]);
    }
}
