//! Candle'Bre's side of the metrics that are formulas: its vocabulary, its turns and its events.

use std::sync::LazyLock;

use super::Roster;
use crate::{
    error::Result,
    formula::WordId,
    model::questions::{Answers, Lexicon, Meaning, Questions, Shipped, Witness},
    models::candlebre::prelude::*,
    scenario::{Scenario, Written},
    stats::Metric,
};

static PACE: LazyLock<Vec<Shipped>> = LazyLock::new(|| Shipped::parse(include_str!("pace.toml")));

pub fn compile(scenario: &Scenario, book: &mut Rulebook, taken: &[Metric]) -> Result<Questions> {
    let factions = book.factions.iter().map(|faction| faction.name.clone()).collect();
    Questions::compile(scenario, &PACE, taken, &mut Names { factions, registry: &mut book.registry })
}

struct Names<'a> {
    factions: Vec<String>,
    registry: &'a mut Registry,
}

impl Lexicon for Names<'_> {
    fn factions(&self) -> &[String] {
        &self.factions
    }

    fn has_turns(&self) -> bool {
        true
    }

    fn meaning(&self, name: &str, written: &Written) -> std::result::Result<Meaning, String> {
        let word = written.word(name)?;
        let needs = VOCABULARY.prefix(word).filter(|&prefix| prefix != "game");
        Ok(Meaning { word, needs, is_flag: VOCABULARY.word(word).unit == "flag" })
    }

    fn listen(&mut self, pattern: &str, listener: usize) -> std::result::Result<Vec<&'static str>, String> {
        let events = EventSet::matching(pattern, &["game", "faction"], self.registry)?;
        self.registry.watchers.add(&events, listener);
        Ok(events.lacks())
    }
}

/// Hands the game's answers a witness of how it stands.
pub fn consult<T>(
    game: &mut Game,
    roster: &Roster,
    call: impl FnOnce(&mut Answers, u32, Witness) -> T,
) -> Option<T> {
    let mut answers = game.log.answers.take()?;
    let truth = game.truth(roster[0]);
    let result = call(&mut answers, game.turn, &|word: WordId, me: Option<usize>| {
        truth.scene_of(roster[me.unwrap_or(0)]).noun(Noun::of(word))
    });
    game.log.answers = Some(answers);
    Some(result)
}

pub fn end_turn(game: &mut Game, roster: &Roster) {
    let Some(mut answers) = game.log.answers.take() else { return };
    let truth = game.truth(roster[0]);
    let witness = |word, me: Option<usize>| truth.scene_of(roster[me.unwrap_or(0)]).noun(Noun::of(word));
    answers.end_turn(game.turn, &witness, &|word, values| match Noun::of(word) {
        Noun::Faction(Who::Me, word) => truth.faction_words(word, roster, values),
        _ => values.fill(witness(word, None)),
    });
    game.log.answers = Some(answers);
}

/// In place of the triggers' own listener.
pub fn hear(game: &mut Game, happening: &Happening) {
    game.hear(happening);
    let watchers = game.book.registry.watchers.of(happening.kind, happening.name);
    let Some(mut answers) = game.log.answers.take_if(|_| !watchers.is_empty()) else { return };
    let cast = Cast {
        me: happening.actor.unwrap_or(PlayerId::nth(0)),
        rival: happening.target,
        province: happening.province,
    };
    let truth = game.truth(cast.me);
    let witness = |word, _| match Noun::of(word) {
        Noun::Event(fact) => happening.facts[fact],
        Noun::Faction(Who::Me, _) | Noun::Relation(_) if happening.actor.is_none() => 0.0,
        noun => truth.scene(cast).noun(noun),
    };
    answers.hear(watchers, happening.actor.map(|actor| game.factions[actor]), &witness);
    game.log.answers = Some(answers);
}
