//! What a faction's player may choose, and what it can be barred from.

use crate::{
    error::Result,
    model::{Choice, Contender, Goal, Restriction, Strategy, Tier},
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

type Group = (&'static str, &'static [&'static str]);

/// What the design is about. The actions of a group can stand in for each other, so barring only one would hide what
/// they are worth.
const FAMILIES: [Group; 8] = [
    ("all letters", &["letter", "trade_*"]),
    ("all gifts", &["gift", "gift_card"]),
    ("all alliances", &["alliance", "coordinate"]),
    ("all arrangements", &["tariffs", "favored_partner", "pool_research", "guilders"]),
    ("all court", &["celebration", "reception", "censure", "embarrass", "malign", "slander"]),
    ("all snooping", &["snoop_*"]),
    (
        "all sabotage",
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

const OTHER_GROUPS: [Group; 10] = [
    ("all buildings", &["build_*"]),
    ("all research", &["study_*", "fund_research"]),
    ("all recruiting", &["recruit_*", "hire_leader"]),
    ("all mercy", &["free_prisoners", "return_leader"]),
    ("all ransoms", &["ransom_*"]),
    ("all church", &["intercession", "clergy", "clerical_*"]),
    ("all magic", &["wizardry", "magic_espionage", "bewitch", "spell"]),
    ("all treaties", &["peace", "alliance", "vassal"]),
    ("all courtesies", &["gift", "gift_card", "celebration", "reception"]),
    ("all smears", &["censure", "embarrass", "malign", "slander"]),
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
    let restriction = |name: &str, tier, actions: Vec<String>| {
        let bar = format!("factions.{faction}.forbid={}", [forbidden, &actions].concat().join(","));
        Restriction { name: name.into(), bar, actions, tier }
    };
    let group = |tier, (name, patterns): Group| {
        restriction(name, tier, patterns.iter().flat_map(|pattern| actions_like(pattern)).collect())
    };
    let actions =
        book.listed().map(|kind| restriction(book.name(kind), tier(kind), vec![book.name(kind).into()]));
    let families = FAMILIES.map(|family| group(Tier::Family, family));
    families.into_iter().chain(OTHER_GROUPS.map(|other| group(Tier::Other, other))).chain(actions).collect()
}

/// Diplomacy and espionage lie together in the list of actions.
fn tier(kind: ActionKind) -> Tier {
    let is_the_designs = (ActionKind::GiftCard..=ActionKind::NamePrice).contains(&kind);
    if is_the_designs || matches!(kind, ActionKind::Declared(_)) { Tier::Action } else { Tier::Other }
}

fn actions_like(pattern: &str) -> impl Iterator<Item = String> {
    let names = ActionKind::ALL.iter().map(<&str>::from);
    names.filter(move |name| matches_pattern(pattern, name)).map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{GameKey, Model};

    #[test]
    fn every_pattern_of_a_group_names_an_action() {
        for pattern in FAMILIES.iter().chain(&OTHER_GROUPS).flat_map(|(_, patterns)| *patterns) {
            assert!(actions_like(pattern).next().is_some(), "{pattern}");
        }
    }

    #[test]
    fn every_taste_is_searched_within_its_valid_range() {
        let scenario = Scenario::defaults(None).unwrap();
        let weights =
            scenario.keys().filter_map(|key| Some((key.name.strip_prefix("personas.balanced.")?, key)));
        let is_taste = |name: &str| {
            !name.starts_with("plan.")
                && !["whim", "activity", "attention", "routine", "policy"].contains(&name)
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

    /// For each mechanic, in how many of `games` the branch ends otherwise than the game that is barred throughout.
    fn unlike_branches(scenario: &Scenario, games: u64) -> Vec<(String, usize)> {
        let model = scenario.compile().unwrap();
        let Contender { name, mechanics, .. } = model.contenders(scenario).unwrap().remove(0);
        let branches = |model: &dyn Model, bars: &[&Restriction]| -> Vec<_> {
            let play = |game| model.branching().unwrap().branch(GameKey { seed: 1, game }, &name, bars);
            (0..games).map(|game| play(game).unwrap()).collect()
        };
        let all = branches(&*model, &mechanics.iter().collect::<Vec<_>>());
        let unlike = |(place, mechanic): (usize, &Restriction)| {
            let barred = scenario.with(std::slice::from_ref(&mechanic.bar)).unwrap().compile().unwrap();
            let whole = branches(&*barred, &[]);
            (
                mechanic.name.clone(),
                whole.iter().zip(&all).filter(|(whole, all)| whole[0] != all[place + 1]).count(),
            )
        };
        mechanics.iter().enumerate().map(unlike).filter(|&(_, unlike)| unlike > 0).collect()
    }

    #[test]
    #[ignore = "plays every mechanic's games both ways: see docs/methods.md"]
    fn a_branch_ends_as_the_game_that_is_barred_throughout_unless_players_plan_for_the_action() {
        let unlike = unlike_branches(&Scenario::defaults(None).unwrap(), 60);
        println!("of 60 games, those that ended otherwise: {unlike:?}");
        // Players march toward a province that a treaty covers, and save for one that is for sale.
        let planned = ["break_treaty", "trade_province"];
        assert!(unlike.iter().all(|(name, games)| *games <= 3 || planned.contains(&name.as_str())));
    }
}
