//! `candlesim rules --vocabulary`: what a formula can read of a game, and what an effect can do.

use super::rules::Format;
use crate::{
    formula::Vocabulary,
    output::csv::{Dialect, Rows},
};

struct Line {
    heading: &'static str,
    name: String,
    unit: &'static str,
    changes: bool,
    about: String,
}

/// `is_wanted` is given a name, or its meaning.
pub fn list(
    vocabulary: &Vocabulary,
    is_wanted: impl Fn(&str) -> bool,
    format: Format,
    dialect: Dialect,
) -> String {
    let mut lines = Vec::new();
    for group in vocabulary.groups {
        lines.extend(group.words.iter().map(|word| Line {
            heading: group.about,
            name: format!("{}.{}", group.prefixes[0], word.name),
            unit: word.unit,
            changes: word.changes,
            about: word.about.into(),
        }));
    }
    let plain = |heading, name, about| Line { heading, name, unit: "", changes: false, about };
    lines.extend(
        vocabulary.verbs.iter().map(|verb| plain("Verbs, for effects", verb.name.into(), verb.about.into())),
    );
    let events = "Events, where me is the actor and the rival its target";
    lines.extend((vocabulary.events)().into_iter().map(|(names, about)| plain(events, names, about)));
    lines.retain(|line| is_wanted(&line.name) || is_wanted(&line.about));
    match format {
        Format::Text => readable(&lines),
        Format::Csv => csv(&lines, dialect),
    }
}

fn readable(lines: &[Line]) -> String {
    let line = |Line { name, unit, changes, about, .. }: &Line| {
        let name = format!("{name}{}", if *changes { " *" } else { "" });
        let unit = if unit.is_empty() { String::new() } else { format!(" ({unit})") };
        let gap = if name.len() > 22 { format!("\n{:24}", "") } else { String::new() };
        format!("  {name:22}{gap} {about}{unit}\n")
    };
    let section =
        |lines: &[Line]| format!("{}\n{}\n", lines[0].heading, lines.iter().map(line).collect::<String>());
    let sections: String = lines.chunk_by(|a, b| a.heading == b.heading).map(section).collect();
    if lines.iter().any(|line| line.changes) {
        sections + "* An effect can change it. A flag is 1 or 0.\n"
    } else {
        sections
    }
}

fn csv(lines: &[Line], dialect: Dialect) -> String {
    let mut rows = Rows::with_header(dialect, ["name", "unit", "changes", "description", "group"]);
    for line in lines {
        [&line.name, line.unit].into_iter().for_each(|text| rows.text(text));
        rows.number(if line.changes { "1" } else { "0" });
        [&line.about, line.heading].into_iter().for_each(|text| rows.text(text));
        rows.end_row();
    }
    String::from_utf8_lossy(&rows.into_bytes()).into_owned()
}
