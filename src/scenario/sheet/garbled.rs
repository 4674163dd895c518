//! UTF-8 that a spreadsheet read in a Windows code page, as Excel does without a byte-order mark.

use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::wording::quoted;

/// The cause, to follow the text, if `text` is such as `RÃªve`.
pub fn garbled(text: &str) -> Option<String> {
    // A few true words, such as PÓŁ, are valid UTF-8 in their code page, but of letters that are hardly used.
    let is_usual =
        |c: char| matches!(c, ..'\u{180}' | 'Ș'..='ț' | 'Ά'..='ώ' | 'Ѐ'..='џ' | 'א'..='ي' | '\u{900}'..);
    let meant = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251].into_iter().find_map(|page| {
        let (bytes, _, is_lossy) = page.encode(text);
        let meant = str::from_utf8(&bytes).ok().filter(|meant| !is_lossy && *meant != text)?;
        meant.chars().all(is_usual).then(|| quoted(meant))
    })?;
    Some(format!(
        "which is {meant} read in the wrong encoding; type it again, or open the sheet as UTF-8 and edit that"
    ))
}
