//! A game between two turns, as a scenario.

use serde_json::{Value, json};

use super::{keys, parts::*, stored::*};
use crate::{
    error::{Error, Result},
    model::GameKey,
    models::candlebre::{players::Match, prelude::*},
    scenario::{self, Scenario},
    wording::clipped,
};

/// Plays to the end of `turn`. `scenario` is the one that `seated` plays by.
pub fn save(mut seated: Match, scenario: &Scenario, key: GameKey, turn: u32) -> Result<Scenario> {
    let refuse = |cause: String| {
        Err(Error::Input(format!("game {} has no position after turn {turn}: {cause}", key.game)))
    };
    if turn < seated.turn {
        return refuse(format!("it starts after turn {}", seated.turn));
    }
    while seated.turn < turn && seated.ending.is_none() {
        seated.play_turn()?;
    }
    if seated.ending.is_some() {
        return refuse(format!(
            "it ends in turn {}, so the last is after turn {}",
            seated.turn,
            seated.turn - 1
        ));
    }
    let names = seated.names();
    let player = |id| {
        (
            format!("factions.{}.player", names.of(id)),
            scenario::Value::Texts(vec![seated.player_names[id].into()]),
        )
    };
    let mut keys: Vec<_> = everyone(seated.book).map(player).collect();
    keys::scatter(scenario, "start", whole(&seated), &mut keys);
    let name = clipped(scenario.name(), 80);
    scenario.at_position(format!("Game {} of {name}, seed {}, after turn {turn}", key.game, key.seed), &keys)
}

fn whole(seated: &Match) -> Value {
    // Every field is named, so that a new one cannot be forgotten.
    let Game {
        turn,
        seats,
        realms,
        // The scenario and the turn order give these.
        book: _,
        factions: _,
        rules: _,
        forbidden: _,
        declared_rules: _,
        living: _,
        // The parts hold these.
        provinces: _,
        gold: _,
        honor: _,
        standing: _,
        dealings: _,
        pacts: _,
        promises: _,
        delayed: _,
        agents: _,
        captives: _,
        declared:
            DeclaredState { step: _, lasting: _, extra_income: _, ready: _, streaks: _, firings: _, firing: _ },
        // Nothing of these reaches the next turn, nor do the firings.
        battle: _,
        ending: _,
        dice: _,
        log: _,
    } = &*seated.game;
    let (names, all) = (seated.names(), everyone(seated.book));
    let mut tree = CommonPart::of(seated).store(&names);
    (tree["turn"], tree["whole"], tree["order"]) = (json!(turn), json!(true), all.store(&names));
    for id in all {
        let mut part = FactionPart::of(seated, id);
        part.memory = seated.memory(id);
        let mut table = part.store(&names);
        (table["seat"], table["provinces"]) =
            (json!(seats[id] + 1), realms[id].holdings.provinces.store(&names));
        tree["factions"][names.of(id)] = table;
        for other in all.filter(|&other| names.of(id) < names.of(other)) {
            let part = PactPart::of(seated, id, other);
            let mut table = part.store(&names);
            // Left out, these would be as for a new pact.
            (table["since"], table["heralds"]) = (json!(part.pact.since), part.heralds.store(&names));
            tree["pacts"][names.of(id)][names.of(other)] = table;
        }
    }
    for id in seated.book.map.ids() {
        tree["provinces"][names.place(id)] = ProvincePart::of(seated, id).store(&names);
    }
    tree
}
