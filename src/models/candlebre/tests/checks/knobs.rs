//! No dead knobs: every key of the catalogue, changed alone, changes some game.

use std::{cell::OnceCell, ops::Range};

use rayon::prelude::*;

use super::{
    nudges::other_values,
    stages::{Stage, exempt},
    trial::Trial,
    workshops::{ALL, BALANCED, BY_CHOICE, is_for_formula, with_whims},
};
use crate::scenario::Value;

/// Every workshop gets a few games before any gets many.
const ROUNDS: [Range<u64>; 5] = [0..1, 1..3, 3..8, 8..24, 24..64];

/// One key in one workshop: the rules as they stand, and with the key changed.
struct Experiment<'a> {
    workshop: &'a Trial,
    staged: Option<Trial>,
    changed: Option<Trial>,
    /// With another value, which is compiled only if that shows nothing.
    changed_again: OnceCell<Option<Trial>>,
    untried: Vec<String>,

    /// Free text can show only in the telling.
    is_text: bool,
}

impl<'a> Experiment<'a> {
    /// `None` if the workshop is of no use for the key, or lacks it as it may lack a faction.
    fn new(workshop: &'a Trial, name: &str, stage: &Stage) -> Option<Self> {
        if !stage.workshops.is_empty() && !stage.workshops.iter().any(|name| name == workshop.scenario.name())
        {
            return None;
        }
        let staged = if stage.sets.is_empty() { None } else { Some(workshop.try_with(&stage.sets)?) };
        let control = staged.as_ref().unwrap_or(workshop);
        let key = control.scenario.keys().find(|key| key.name == name)?;
        let values =
            stage.values.iter().cloned().chain(other_values(&key).into_iter().map(|value| value.to_toml()));
        let mut sets = values.map(|value| format!("{name}={value}"));
        let (changed, untried) = (sets.find_map(|set| control.try_with(&[set])), sets.collect());
        let is_text = matches!(key.value, Value::Text(_)) && key.choices.is_empty();
        Some(Self { workshop, staged, changed, changed_again: OnceCell::new(), untried, is_text })
    }

    fn shows_a_change(&self, games: &Range<u64>) -> bool {
        let control = self.staged.as_ref().unwrap_or(self.workshop);
        let differs = |changed: &Trial| {
            control.differs_from(changed, games.clone())
                || self.is_text
                    && games.clone().any(|game| control.chronicle(game) != changed.chronicle(game))
        };
        let again = || self.untried.iter().find_map(|set| control.try_with(std::slice::from_ref(set)));
        self.changed.iter().any(differs) || self.changed_again.get_or_init(again).iter().any(differs)
    }
}

/// The first round and workshop in which changing the key changes a game.
fn proof(name: &str, workshops: &[Trial], rounds: &[Range<u64>]) -> Option<(usize, usize)> {
    let stage = Stage::of(name);
    let experiments: Vec<OnceCell<_>> = workshops.iter().map(|_| OnceCell::new()).collect();
    let mut attempts =
        (0..rounds.len()).flat_map(|round| (0..workshops.len()).map(move |place| (round, place)));
    attempts.find(|&(round, place)| {
        let experiment = experiments[place].get_or_init(|| Experiment::new(&workshops[place], name, &stage));
        experiment.as_ref().is_some_and(|experiment| experiment.shows_a_change(&rounds[round]))
    })
}

#[test]
fn every_key_changes_some_game() {
    assert_no_key_is_dead(&ALL, |key| !is_of_another_persona(key));
}

#[test]
#[ignore = "the same code reads every persona: see docs/methods.md"]
fn every_key_of_the_other_personas_changes_some_game() {
    assert_no_key_is_dead(&ALL, is_of_another_persona);
}

fn is_of_another_persona(key: &str) -> bool {
    key.strip_prefix("personas.").is_some_and(|rest| !rest.starts_with("balanced."))
}

#[test]
#[ignore = "the same where every faction chooses: see docs/methods.md"]
fn every_key_but_the_formulas_changes_some_game_by_choice() {
    assert_no_key_is_dead(&with_whims(&BY_CHOICE), |key| !is_for_formula(key));
}

fn assert_no_key_is_dead(workshops: &[Trial], applies: impl Fn(&str) -> bool) {
    let mut names: Vec<&str> = BALANCED[0].scenario.keys().map(|key| key.name).collect();
    for exempt in exempt() {
        assert!(names.contains(&exempt), "there is no longer a `{exempt}` to exempt");
        names.retain(|&name| name != exempt);
    }
    names.retain(|name| applies(name));
    let proofs: Vec<_> =
        names.par_iter().with_max_len(1).map(|name| proof(name, workshops, &ROUNDS)).collect();
    for (name, proof) in names.iter().zip(&proofs) {
        if let Some((round @ 2.., place)) = *proof {
            println!("{name} took games {:?} of {}", ROUNDS[round], workshops[place].scenario.name());
        }
    }
    let dead: Vec<_> =
        names.iter().zip(&proofs).filter(|(_, proof)| proof.is_none()).map(|(name, _)| name).collect();
    println!("{} of {} keys changed a game", names.len() - dead.len(), names.len());
    assert!(dead.is_empty(), "fix the rule, remove the key, or add a workshop that exercises it: {dead:#?}");
}

#[test]
fn a_key_that_is_out_of_play_is_found_dead() {
    let no_cards = [BALANCED[0].with(&["fate.draw=0"])];
    assert_eq!(proof("fate.cards.flood.gold", &no_cards, &ROUNDS[..3]), None);
    assert!(proof("fate.cards.flood.gold", &BALANCED[..1], &ROUNDS[..3]).is_some());
}

#[test]
fn a_larger_sector_puts_more_provinces_in_play() {
    let ring = |size: usize| {
        let borders: Vec<_> = (1..=size).map(|province| [province, province % size + 1]).collect();
        let sets = [format!("map.provinces={size}"), format!("map.borders={borders:?}")];
        BALANCED[0].with(&sets).with(&["map.neutral_garrison=0", "victory.conquest_share=1"])
    };
    let most_held = |trial: Trial| {
        let factions: Vec<String> = trial.scenario.root().read("setup.factions").unwrap();
        let held = |game, faction| trial.game(game)[trial.place(&format!("provinces_final.{faction}"))].value;
        (0..8).map(|game| factions.iter().map(|faction| held(game, faction)).sum()).fold(0.0, f64::max)
    };
    assert!(most_held(ring(12)) <= 60.0);
    assert!(most_held(ring(16)) > 60.0);
}
