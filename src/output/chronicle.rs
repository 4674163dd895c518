//! One game's chronicle as text, a heading for each turn.

use std::ops::RangeInclusive;

use super::screen::{ASIDE, HEADING};
use crate::{
    error::{Error, Result},
    model::{Chronicle, Entry},
    scenario::one_of,
    wording::{printable, quoted},
};

/// Which entries to show. An empty list lets all through.
pub struct ChronicleFilter {
    pub factions: Vec<String>,
    pub kinds: Vec<String>,
    pub turns: RangeInclusive<u32>,
}

impl ChronicleFilter {
    fn admits(&self, entry: &Entry) -> bool {
        self.turns.contains(&entry.turn)
            && (self.kinds.is_empty() || self.kinds.iter().any(|kind| kind == entry.kind))
            && (self.factions.is_empty()
                || self.factions.iter().any(|faction| entry.factions.contains(faction)))
    }
}

/// Refuses a filter that names a faction or a kind that the chronicle cannot have.
pub fn render_chronicle(title: &str, chronicle: &Chronicle, filter: &ChronicleFilter) -> Result<String> {
    let factions: Vec<&str> = chronicle.factions.iter().map(String::as_str).collect();
    check_choices("faction", &filter.factions, &factions)?;
    check_choices("kind", &filter.kinds, &chronicle.kinds)?;

    let entries: Vec<&Entry> = chronicle.entries.iter().filter(|entry| filter.admits(entry)).collect();
    let width = entries.iter().map(|entry| entry.kind.len()).max().unwrap_or(0);
    let mut lines = vec![format!("{HEADING}{}{HEADING:#}", printable(title))];
    lines.extend(chronicle.opening.iter().map(|line| printable(line)));
    for turn in entries.chunk_by(|a, b| a.turn == b.turn) {
        lines.push(format!("\n{HEADING}Turn {}{HEADING:#}", turn[0].turn));
        for entry in turn {
            lines.push(format!("  {ASIDE}{:width$}{ASIDE:#}  {}", entry.kind, printable(&entry.text)));
            lines.extend(entry.notes.iter().map(|note| format!("  {:width$}    {}", "", printable(note))));
        }
    }
    if entries.is_empty() {
        lines.push("\nNothing in this game matches.".to_owned());
    }
    if !chronicle.closing.is_empty() {
        lines.push(String::new());
        lines.extend(chronicle.closing.iter().map(|line| printable(line)));
    }
    Ok(lines.join("\n") + "\n")
}

fn check_choices(noun: &str, chosen: &[String], valid: &[&str]) -> Result<()> {
    let Some(unknown) = chosen.iter().find(|name| !valid.contains(&name.as_str())) else { return Ok(()) };
    let choices = if valid.is_empty() { "; this model has none".to_owned() } else { one_of(unknown, valid) };
    Err(Error::Input(format!("unknown {noun} {} in --{noun}{choices}", quoted(unknown))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(factions: &[&str], kinds: &[&str], turns: RangeInclusive<u32>) -> Result<String> {
        let texts = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        let entry = |turn, kind, factions: &[&str], text: &str, notes: &[&str]| Entry {
            turn,
            kind,
            factions: texts(factions),
            text: text.to_owned(),
            notes: texts(notes),
        };
        let chronicle = Chronicle {
            odds: None,
            factions: texts(&["red", "blue", "green"]),
            kinds: vec!["battle", "gift"],
            opening: texts(&["It begins."]),
            entries: vec![
                entry(1, "battle", &["red", "blue"], "Red attacks.", &["odds 2 to 1"]),
                entry(1, "gift", &["green", "red"], "Green gives.", &[]),
                entry(3, "gift", &["blue", "green"], "Blue gives.\u{7}", &[]),
            ],
            closing: texts(&["Red wins."]),
        };
        let filter = ChronicleFilter { factions: texts(factions), kinds: texts(kinds), turns };
        render_chronicle("Game 0", &chronicle, &filter)
            .map(|text| anstream::adapter::strip_str(&text).to_string())
    }

    #[test]
    fn entries_are_grouped_by_turn() {
        let expected = "Game 0\nIt begins.\n\nTurn 1\n  battle  Red attacks.\n            odds 2 to 1\n  \
                        gift    Green gives.\n\nTurn 3\n  gift    Blue gives.\\u{7}\n\nRed wins.\n";
        assert_eq!(told(&[], &[], 0..=9).unwrap(), expected);
    }

    #[test]
    fn an_entry_must_pass_every_filter() {
        let shown = |text: Result<String>| {
            let text = text.unwrap();
            ["Red attacks", "Green gives", "Blue gives", "Nothing"].map(|part| text.contains(part))
        };
        assert_eq!(shown(told(&["blue"], &[], 0..=9)), [true, false, true, false]);
        assert_eq!(shown(told(&["red", "blue"], &["gift"], 0..=9)), [false, true, true, false]);
        assert_eq!(shown(told(&[], &[], 3..=3)), [false, false, true, false]);
        assert_eq!(shown(told(&["green"], &["battle"], 0..=9)), [false, false, false, true]);
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_choices() {
        let message = told(&["gren"], &[], 0..=9).unwrap_err().to_string();
        assert!(message.contains("did you mean `green`? The choices are red, blue, green"), "{message}");
        assert!(told(&[], &["feast"], 0..=9).unwrap_err().to_string().contains("choices are battle, gift"));
    }
}
