//! What a faction's player may choose, and what it can be barred from.

use crate::{
    error::Result,
    model::{Choice, Contender, Goal, Restriction, Strategy},
    models::candlebre::prelude::*,
    scenario::{Scenario, matches_pattern},
};

const FACTOR: [f64; 3] = [0.0, 1.0, 6.0];

/// The weights of a persona, each with the lowest, usual and highest value that is sensible to try.
/// Those that set how hard it thinks are left out: thinking harder wins under any rules.
const WEIGHTS: [(&str, [f64; 3]); 24] = [
    ("land", FACTOR),
    ("aggression", FACTOR),
    ("caution", FACTOR),
    ("army", [0.1, 0.8, 1.0]),
    ("garrison", [0.0, 2.0, 10.0]),
    ("honor", [-20.0, 6.0, 100.0]),
    ("glory", FACTOR),
    ("largesse", [0.0, 0.1, 0.6]),
    ("vigilance", FACTOR),
    ("friendship", FACTOR),
    ("fidelity", [0.0, 1.0, 10.0]),
    ("spite", FACTOR),
    ("commerce", [0.0, 1.5, 6.0]),
    ("intrigue", FACTOR),
    ("curiosity", FACTOR),
    ("piety", FACTOR),
    ("sorcery", FACTOR),
    ("thrift", [0.2, 1.0, 5.0]),
    ("patience", [5.0, 50.0, 150.0]),
    ("study.diplomacy", FACTOR),
    ("study.espionage", FACTOR),
    ("study.infrastructure", FACTOR),
    ("study.combat", FACTOR),
    ("temperament", [0.0, 0.5, 1.0]),
];

/// Actions that can stand in for each other, so that barring only one would hide what they are worth.
const GROUPS: [(&str, &[&str]); 15] = [
    ("all buildings", &["build_*"]),
    ("all research", &["study_*", "fund_research"]),
    ("all recruiting", &["recruit_*", "hire_leader"]),
    ("all mercy", &["free_prisoners", "return_leader"]),
    ("all ransoms", &["ransom_*"]),
    ("all church", &["intercession", "clergy", "clerical_*"]),
    ("all magic", &["wizardry", "magic_espionage", "bewitch", "spell"]),
    ("all treaties", &["peace", "alliance", "vassal"]),
    ("all letters", &["letter", "trade_*"]),
    ("all arrangements", &["tariffs", "favored_partner", "pool_research", "guilders"]),
    ("all courtesies", &["gift", "gift_card", "celebration", "reception"]),
    ("all smears", &["censure", "embarrass", "malign", "slander"]),
    ("all snooping", &["snoop_*"]),
    (
        "all covert harm",
        &[
            "steal_*",
            "corrupt_research",
            "troop_buyoff",
            "assassinate",
            "demolish",
            "rebellion",
            "subvert",
            "incident",
            "collusion",
        ],
    ),
    ("all counter-espionage", &["sweep", "attack_spy", "double_agent", "resist_uprising"]),
];

pub fn all(book: &Rulebook, scenario: &Scenario) -> Result<Vec<Contender>> {
    let personas = scenario.root().child("personas");
    let known = personas.members();
    // A new persona, since others may be playing those that exist.
    let mut own = "exploit".to_owned();
    while known.contains(&own) {
        own += "_again";
    }
    let mut presets: Vec<Strategy> = Vec::new();
    for persona in &known {
        let weights =
            WEIGHTS.iter().map(|(weight, _)| personas.child(persona).read(weight)).collect::<Result<_>>()?;
        if !presets.contains(&weights) {
            presets.push(weights);
        }
    }
    let choices = WEIGHTS.map(|(weight, range)| Choice::between(&format!("personas.{own}.{weight}"), range));
    let contender = |name: &str| {
        Ok(Contender {
            setup: vec![format!("factions.{name}.player={own}")],
            presets: presets.clone(),
            mechanics: mechanics(book, name, &scenario.faction(name).read::<Vec<String>>("forbid")?),
            ..Contender::new(name, &format!("win_rate.{name}"), Goal::Most, choices.to_vec())
        })
    };
    book.factions.iter().map(|faction| contender(&faction.name)).collect()
}

fn mechanics(book: &Rulebook, faction: &str, forbidden: &[String]) -> Vec<Restriction> {
    let restriction = |name: &str, actions: Vec<String>| {
        let bar = format!("factions.{faction}.forbid={}", [forbidden, &actions].concat().join(","));
        Restriction { name: name.into(), bar, actions }
    };
    let groups = GROUPS.iter().map(|(name, patterns)| {
        restriction(name, patterns.iter().flat_map(|pattern| actions_like(pattern)).collect())
    });
    let actions =
        book.listed::<ActionKind>().map(|kind| restriction(book.name(kind), vec![book.name(kind).into()]));
    groups.chain(actions).collect()
}

fn actions_like(pattern: &str) -> impl Iterator<Item = String> {
    let names = ActionKind::ALL.iter().map(<&str>::from);
    names.filter(move |name| matches_pattern(pattern, name)).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_of_a_group_names_an_action() {
        for pattern in GROUPS.iter().flat_map(|(_, patterns)| *patterns) {
            assert!(actions_like(pattern).next().is_some(), "{pattern}");
        }
    }

    #[test]
    fn every_taste_is_searched_within_its_valid_range() {
        let scenario = Scenario::defaults(None).unwrap();
        let weights =
            scenario.keys().filter_map(|key| Some((key.name.strip_prefix("personas.balanced.")?, key)));
        let is_taste = |name: &str| {
            !name.starts_with("plan.") && !["whim", "activity", "attention", "policy"].contains(&name)
        };
        for (name, key) in weights.filter(|(name, _)| is_taste(name)) {
            let (_, [low, usual, high]) = WEIGHTS.iter().find(|(weight, _)| *weight == name).expect(name);
            let (least, most) = key.range.unwrap();
            assert!(least <= *low && low < usual && usual < high && *high <= most, "{name}");
        }
    }

    #[test]
    fn a_bar_adds_to_what_is_forbidden_already() {
        let book = Rulebook::compile(&Scenario::defaults(None).unwrap()).unwrap();
        let mechanics = mechanics(&book, "fury", &["snoop_*".into()]);
        let mercy = mechanics.iter().find(|mechanic| mechanic.name == "all mercy").unwrap();
        assert_eq!(mercy.bar, "factions.fury.forbid=snoop_*,free_prisoners,return_leader");
    }
}
