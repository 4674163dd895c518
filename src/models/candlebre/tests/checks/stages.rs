//! What must hold for a key to come into play, as `stages.toml` gives it.

use std::{fs, sync::LazyLock};

use toml_edit::{DocumentMut, Item, Table};

use super::workshops::FOLDER;
use crate::scenario::matches_pattern;

static FILE: LazyLock<DocumentMut> =
    LazyLock::new(|| fs::read_to_string(format!("{FOLDER}/stages.toml")).unwrap().parse().unwrap());

pub struct Stage {
    /// They hold on both sides of a comparison.
    pub sets: Vec<String>,
    /// Other values to try, where none can be guessed.
    pub values: Vec<String>,
    /// The only workshops worth trying, if any are named.
    pub workshops: Vec<String>,
}

impl Stage {
    /// Every table that matches the key adds to it.
    pub fn of(key: &str) -> Self {
        let tables = FILE["stage"].as_array_of_tables().unwrap();
        let applies = |table: &&Table| texts(table, "keys").any(|pattern| matches_pattern(pattern, key));
        let with_parts = |text: &str| {
            (1..)
                .zip(key.split('.'))
                .fold(text.to_owned(), |text, (n, part)| text.replace(&format!("${n}"), part))
        };
        let all = |field| {
            tables.iter().filter(applies).flat_map(|table| texts(table, field)).map(with_parts).collect()
        };
        Self { sets: all("sets"), values: all("values"), workshops: all("workshops") }
    }
}

/// Keys that no perturbation can show at work.
pub fn exempt() -> impl Iterator<Item = &'static str> {
    FILE["exempt"].as_table().unwrap().iter().map(|(key, _reason)| key)
}

fn texts<'a>(table: &'a Table, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    table.get(field).and_then(Item::as_array).into_iter().flatten().map(|text| text.as_str().unwrap())
}
