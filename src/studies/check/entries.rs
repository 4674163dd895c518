//! Renames and removes a baseline file's entries, and leaves the rest of its text as it is.

use std::path::Path;

use toml_edit::DocumentMut;

use super::BaselineFile;
use crate::{
    error::{Error, Result},
    scenario::one_of,
    wording::{printable, quoted},
};

/// The text of the file at `path` without the `removed`, and then with each of `renamed` under its new name.
pub fn edit_entries(path: &Path, removed: &[String], renamed: &[[String; 2]]) -> Result<String> {
    let refuse =
        |cause: String| Error::Input(format!("the baseline {} {cause}", quoted(&path.to_string_lossy())));
    edited(&BaselineFile::text_of(path)?, removed, renamed).map_err(refuse)
}

pub(super) fn edited(
    text: &str,
    removed: &[String],
    renamed: &[[String; 2]],
) -> std::result::Result<String, String> {
    BaselineFile::parse(text)?;
    let mut document: DocumentMut = text.parse().map_err(|error| format!("is damaged: {error}"))?;
    let entries = document["scenarios"].as_table_like_mut().ok_or("holds no scenario")?;
    let edits =
        removed.iter().map(|name| (name, None)).chain(renamed.iter().map(|[old, new]| (old, Some(new))));
    for (old, new) in edits {
        let names: Vec<String> = entries.iter().map(|(name, _)| name.to_owned()).collect();
        let entry = entries
            .remove(old)
            .ok_or_else(|| format!("has no scenario {}{}", quoted(old), one_of(old, &names)))?;
        if let Some(new) = new.map(|new| printable(new))
            && entries.insert(&new, entry).is_some()
        {
            return Err(format!(
                "already holds a scenario called {}; to replace it, add --remove",
                quoted(&new)
            ));
        }
    }
    if entries.is_empty() {
        return Err("would be left with no scenario; delete the file instead".into());
    }
    let edited = document.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}
