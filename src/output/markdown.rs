//! Sections as Markdown, for a CI job's summary or a comment on a change.

use crate::{table::Section, wording::printable};

pub fn render_markdown(sections: &[Section]) -> String {
    let mut blocks = Vec::new();
    for section in sections {
        if !section.title.is_empty() {
            blocks.push(format!("### {}\n", escaped(&section.title)));
        }
        if !section.rows.is_empty() {
            let rows: String = section.rows.iter().map(|cells| row(cells)).collect();
            blocks.push(format!("{}|{}\n{rows}", row(&section.header), "---|".repeat(section.header.len())));
        }
        blocks.extend(section.notes.iter().map(|note| escaped(note) + "\n"));
    }
    blocks.join("\n")
}

fn row(cells: &[String]) -> String {
    cells.iter().fold("|".to_owned(), |line, cell| format!("{line} {} |", escaped(cell))) + "\n"
}

/// No backslash keeps every renderer from making a link of an address, so one is set as code.
fn escaped(text: &str) -> String {
    let ends_word = |character: char| character.is_whitespace() || "|`".contains(character);
    let piece = |piece: &str| {
        let (word, end) = piece.split_at(piece.find(ends_word).unwrap_or(piece.len()));
        let is_address = ["://", "www.", "@"].iter().any(|sign| word.to_lowercase().contains(sign));
        if is_address { format!("`{word}`{}", without_markup(end)) } else { without_markup(piece) }
    };
    printable(text).split_inclusive(ends_word).map(piece).collect()
}

/// An underscore inside a word marks nothing, so it is left alone and metric names stay searchable.
fn without_markup(text: &str) -> String {
    let text: Vec<char> = text.chars().collect();
    let in_word = |place: usize| text.get(place).is_some_and(|c| c.is_alphanumeric());
    let mut shown = String::new();
    for (place, &character) in text.iter().enumerate() {
        let harmless = character == '_' && in_word(place.wrapping_sub(1)) && in_word(place + 1);
        if "\\`*_[]<>|&~#$".contains(character) && !harmless {
            shown.push('\\');
        }
        shown.push(character);
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text() {
        let section = Section {
            title: "<b>".into(),
            header: vec!["key".into(), "value".into()],
            rows: vec![vec!["win_rate._x_".into(), "a * b | c".into()]],
            notes: vec!["[x](y)".into()],
        };
        let expected =
            "### \\<b\\>\n\n| key | value |\n|---|---|\n| win_rate.\\_x\\_ | a \\* b \\| c |\n\n\\[x\\](y)\n";
        assert_eq!(render_markdown(&[section]), expected);
    }

    #[test]
    fn an_address_is_no_link() {
        assert_eq!(escaped("PASS: https://a.example/x_y, after"), "PASS: `https://a.example/x_y,` after");
        assert_eq!(escaped("WWW.a.example|me@a.example`*"), "`WWW.a.example`\\|`me@a.example`\\`\\*");
    }
}
