//! Writes values into the text of a scenario file, and leaves the rest of it as its author did.

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{KeyView, catalogue::under};
use crate::{
    error::{Error, Result},
    wording::quoted,
};

/// A key that the file has keeps its place and its comments. Any other goes under its table's heading if there is one.
pub fn with_keys_written<'a>(text: &str, keys: impl Iterator<Item = KeyView<'a>>) -> Result<String> {
    let invalid = |error: toml_edit::TomlError| Error::Input(format!("not valid TOML: {}", error.message()));
    let mut document: DocumentMut = text.replace("\r\n", "\n").parse().map_err(invalid)?;
    // A heading would capture any line below it that is uncommented later, and a file from `init` is all such lines.
    let has_headings =
        document.iter().any(|(_, item)| item.as_table().is_some_and(|table| !table.is_dotted()));
    for key in keys {
        let mut value: toml_edit::Value = key.value.to_toml().parse().map_err(invalid)?;
        if let Some(old) = find(document.as_table_mut(), key.name) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else if add(document.as_table_mut(), key.name, value, has_headings).is_none() {
            return Err(Error::Input(format!(
                "the file has no place for {}; add it by hand",
                quoted(key.name)
            )));
        }
    }
    let written = document.to_string();
    Ok(if text.contains("\r\n") { written.replace('\n', "\r\n") } else { written })
}

/// A quoted name may hold several parts of a key.
fn find<'a>(table: &'a mut dyn TableLike, name: &str) -> Option<&'a mut toml_edit::Value> {
    table.iter_mut().find_map(|(key, item)| match under(key.get(), name) {
        Some(rest) => find(item.as_table_like_mut()?, rest),
        None => item.as_value_mut().filter(|_| key.get() == name),
    })
}

fn add(table: &mut dyn TableLike, name: &str, value: toml_edit::Value, with_headings: bool) -> Option<()> {
    let Some((first, rest)) = name.split_once('.') else {
        table.insert(name, Item::Value(value));
        return Some(());
    };
    if !table.contains_key(first) {
        let mut new = Table::new();
        new.set_implicit(true);
        new.set_dotted(!with_headings);
        table.insert(first, Item::Table(new));
    }
    let inner = table.get_mut(first)?;
    let is_bare = inner.as_table().is_some_and(|inner| inner.is_implicit() && !inner.is_dotted());
    add(inner.as_table_like_mut()?, rest, value, is_bare)
}
