//! Scenarios that bring rare rules into play. Every file in `workshops/` is one.

use std::{fs, sync::LazyLock};

use super::trial::Trial;
use crate::scenario::matches_pattern;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/models/candlebre/tests/checks");

/// `baseline`, the workshops and `multiplayer`, all with `balanced` players.
pub static BALANCED: LazyLock<Vec<Trial>> = LazyLock::new(|| {
    let files = fs::read_dir(format!("{FOLDER}/workshops")).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().path().display().to_string()).collect();
    names.sort();
    names.insert(0, "baseline".to_owned());
    names.push("multiplayer".to_owned());
    names.iter().map(|name| Trial::load(name)).collect()
});

/// The same, with every faction answering by choice. The first is `multiplayer`.
pub static BY_CHOICE: LazyLock<Vec<Trial>> =
    LazyLock::new(|| BALANCED.iter().map(|workshop| workshop.with(&["diplomacy.answers=choice"])).collect());

pub static ALL: LazyLock<Vec<Trial>> = LazyLock::new(|| with_whims(&BALANCED));

/// Some workshops, and each again with players who make half of their choices by lot and so try everything.
pub fn with_whims(workshops: &[Trial]) -> Vec<Trial> {
    let plain = workshops.iter().map(|workshop| Trial::new(workshop.scenario.clone()));
    plain.chain(workshops.iter().map(|workshop| workshop.with(&["personas.balanced.whim=0.5"]))).collect()
}

/// Whether a key counts only for a faction that answers by formula.
pub fn is_for_formula(key: &str) -> bool {
    const PATTERNS: &str = "*accept *.attend diplomacy.*.w_* *.willingness *.appeal relations.regard_* diplomacy.promises_bind \
        diplomacy.honor_* diplomacy.*_bonus diplomacy.suspicion diplomacy.peace.value diplomacy.letter.combine \
        diplomacy.letter.fair_counter diplomacy.letter.concession diplomacy.gift.may_decline \
        tribute_demands.reluctance personas.*.largesse";
    PATTERNS.split_whitespace().any(|pattern| matches_pattern(pattern, key))
}
