//! Sections as aligned text. The styles are stripped on the way out unless a terminal wants them.

use anstyle::Style;
use comfy_table::{CellAlignment, presets};

use crate::{
    table::{Section, Unit},
    wording::printable,
};

pub const HEADING: Style = Style::new().bold();
pub const ASIDE: Style = Style::new().dimmed();

/// The sections, with a blank line between them.
pub fn render_sections(sections: &[Section]) -> String {
    let blocks: Vec<String> = sections.iter().map(render).filter(|block| !block.is_empty()).collect();
    blocks.join("\n")
}

fn render(section: &Section) -> String {
    let mut lines = Vec::new();
    if !section.title.is_empty() {
        lines.push(format!("{HEADING}{}{HEADING:#}\n", printable(&section.title)));
    }
    for (index, line) in aligned(section).iter().enumerate() {
        let style = if index == 0 && !section.header.is_empty() { ASIDE } else { Style::new() };
        lines.push(format!("{style}{}{style:#}\n", line.trim_end()));
    }
    lines.extend(section.notes.iter().map(|note| format!("  {}\n", printable(note))));
    lines.concat()
}

fn aligned(section: &Section) -> Vec<String> {
    if section.rows.is_empty() {
        return Vec::new();
    }
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    let rows = [&section.header].into_iter().filter(|header| !header.is_empty()).chain(&section.rows);
    table.add_rows(rows.map(|row| row.iter().map(|cell| printable(cell))));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        let mut cells = section.rows.iter().filter_map(|row| row.get(index));
        if cells.clone().any(|cell| is_figure(cell)) && cells.all(|cell| is_figure(cell) || is_blank(cell)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().collect()
}

/// Like `-3.5`, `12%` or `[1.0, 2.0]`, unlike `12 battles`.
fn is_figure(cell: &str) -> bool {
    cell.chars().any(|c| c.is_ascii_digit())
        && cell.split(" to ").all(|part| !part.contains(char::is_alphabetic))
}

fn is_blank(cell: &str) -> bool {
    matches!(cell.trim(), "" | "-" | Unit::NO_DATA)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(sections: &[Section]) -> String {
        anstream::adapter::strip_str(&render_sections(sections)).to_string()
    }

    fn texts(cells: &[&str]) -> Vec<String> {
        cells.iter().map(|&cell| cell.to_owned()).collect()
    }

    #[test]
    fn words_align_left_and_figures_right_whatever_their_bytes() {
        let wins = Section {
            title: "Wins".into(),
            header: texts(&["faction", "rate", "trend"]),
            rows: vec![
                texts(&["fury", "5.0%", " █"]),
                texts(&["龍éé", "100.0%", "▁▂▃"]),
                texts(&["x", "-", ""]),
            ],
            notes: texts(&["a note"]),
        };
        let last = Section { title: "End".into(), ..Section::default() };
        let expected = [
            "Wins",
            "  faction    rate  trend",
            "  fury       5.0%   █",
            "  龍éé     100.0%  ▁▂▃",
            "  x             -",
            "  a note",
            "",
            "End\n",
        ];
        assert_eq!(plain(&[wins, Section::default(), last]), expected.join("\n"));
    }

    #[test]
    fn a_name_cannot_carry_control_codes_to_a_terminal() {
        let name = "\u{1b}[2J\u{7}";
        let section = Section {
            title: name.into(),
            header: texts(&[name]),
            rows: vec![texts(&[name])],
            notes: texts(&[name]),
        };
        assert_eq!(plain(&[section]).matches("\\u{1b}[2J\\u{7}").count(), 4);
    }
}
