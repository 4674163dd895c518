//! Scenarios that bring rare rules into play. Every file in `workshops/` is one.

use std::{fs, sync::LazyLock};

use super::trial::Trial;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/models/candlebre/tests/checks");

/// `baseline` and then the workshops, all with `balanced` players.
pub static BALANCED: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let files = fs::read_dir(format!("{FOLDER}/workshops")).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().path().display().to_string()).collect();
    names.sort();
    names.insert(0, "baseline".to_owned());
    names.iter().map(|name| Trial::load(name)).collect()
});

/// Those, and each again with players who make half of their choices by lot and so try everything.
pub static ALL: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let plain = BALANCED.iter().map(|workshop| Trial::new(workshop.scenario.clone()));
    plain.chain(BALANCED.iter().map(|workshop| workshop.with(&["personas.balanced.whim=0.5"]))).collect()
});
