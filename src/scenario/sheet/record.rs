//! The last column of a sheet: what the row held when it was written, so that only edits apply.
//!
//! It is text that no spreadsheet converts, such as `was 0.01 #9c1e07aa41d2b6f0`. The digits are four checks:
//! of the key with its value, and of each cell that describes the key.

use sha2::{Digest, Sha256};

use crate::scenario::KeyView;

pub const HEADING: &str = "as_written";
/// The columns that are written but not read.
pub const DESCRIBING: [&str; 3] = ["origin", "unit", "description"];
const CHECK_DIGITS: usize = 4;

pub struct Record<'a> {
    pub value: &'a str,
    checks: &'a str,
}

impl KeyView<'_> {
    pub const SHEET_HEADINGS: [&'static str; 6] =
        ["key", "value", DESCRIBING[0], DESCRIBING[1], DESCRIBING[2], HEADING];

    /// The cells of a sheet after the key and its value. What a flag or another sheet set counts as an edit.
    pub fn sheet_remarks(&self) -> [String; 4] {
        let record = self.in_files.map(|value| {
            let value = value.to_string();
            let described = [self.origin, self.unit, self.about].map(described_check).concat();
            format!("was {} #{}{described}", value.trim(), value_check(self.name, value.trim()))
        });
        [self.origin.into(), self.unit.into(), self.about.into(), record.unwrap_or_default()]
    }
}

impl<'a> Record<'a> {
    /// `None` unless `text` is as it was written for `key`.
    pub fn read(key: &str, text: &'a str) -> Option<Self> {
        let (value, checks) = text.strip_prefix("was")?.rsplit_once('#')?;
        let value = value.trim();
        let checks = checks.strip_prefix(&value_check(key, value))?;
        (checks.is_ascii() && checks.len() == CHECK_DIGITS * DESCRIBING.len())
            .then_some(Self { value, checks })
    }

    /// Whether the cell under this heading was rewritten. `None` for a column of the user's own.
    pub fn is_edited(&self, heading: &str, text: &str) -> Option<bool> {
        let column = DESCRIBING.iter().position(|known| heading.eq_ignore_ascii_case(known))?;
        Some(!self.checks[column * CHECK_DIGITS..].starts_with(&described_check(text)))
    }
}

fn value_check(key: &str, value: &str) -> String {
    check(&format!("{key}={value}"))
}

/// Blind to what a spreadsheet changes in passing: spaces, quotes, capitals and the encoding.
fn described_check(text: &str) -> String {
    check(&text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase())
}

fn check(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..CHECK_DIGITS / 2])
}
