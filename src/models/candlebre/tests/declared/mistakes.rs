use proptest::prelude::*;

use super::*;
use crate::{
    bots::Bots,
    formula::take_fault,
    model::GameKey,
    models::candlebre::{Candlebre, tests::invariants::*},
    scenario::Scenario,
};

/// From a file, since text that is handed over is read as saved, which forgives slips.
fn typed(toml: &str) -> crate::error::Result<Scenario> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, toml).unwrap();
    Scenario::load(path.to_str().unwrap(), &[])
}

fn compiled(toml: &str) -> Result<Candlebre, String> {
    let model = typed(toml).and_then(|scenario| Candlebre::compile(&scenario, &Bots::default()));
    model.map_err(|error| error.to_string())
}

#[test]
fn a_mistake_is_refused_with_its_line_and_the_choices() {
    for (toml, line, parts) in [
        ("[honor]\ngift = 'rival.at_wr'", 2, &["did you mean `rival.at_war`", "standing, opinion"][..]),
        ("[honor]\ngift = 'province.income'", 2, &["about no province", "game, me, rival"]),
        ("[honor]\ndrift = 'me.honor / 1000'", 2, &["before the game begins"]),
        ("[triggers.t]\neffects = []\nwhen = 'honor < 0'", 3, &["did you mean `me.honor`"]),
        (
            "[triggers.t]\neffects = [\n'me.gold += 1',\n'rival.gold -= 1']",
            4,
            &["`rival.gold` has no meaning", "game.*, me.*"],
        ),
        ("[triggers.t]\non = 'pact.war'\neffects = ['me.gold += event.amount']", 3, &["event.broke_treaty"]),
        ("[triggers.t]\non = 'pact.war'\neffects = []\nwhen = 'chance > 0'", 4, &["`event.chance`"]),
        ("[triggers.t]\non = 'pact.wars'\neffects = []", 2, &["pact.war"]),
        (
            "[triggers.t]\neffects = ['me.provinces += 1']",
            2,
            &["no effect can change", "me.honor", "take_province"],
        ),
        ("[triggers.t]\neffects = ['me.honor == 1']", 2, &["this compares"]),
        ("[triggers.t]\neffects = ['me.honor += 1 for 5']", 2, &["for N turns"]),
        ("[triggers.t]\neffects = ['me.gold += min(1,000, 5)']", 2, &["comma"]),
        ("[triggers.t]\neffects = ['declare_war']", 2, &["has no meaning"]),
        ("[triggers.t]\nwhen = 1", 2, &["needs `effects`"]),
        ("[triggers.drift]\neffects = []", 2, &["built-in cause"]),
        ("[actions.a]\ntarget = 'rival'\nsuccess = ['province.fort += 1']", 3, &["`target` is rival"]),
        ("[actions.a]\ntarget = 'rival'\nsuccess = ['declare_war for 3 turns']", 3, &["cannot wear off"]),
        ("[actions.a]\ncaught = ['me.honor -= 1']", 2, &["only a mission"]),
        ("[actions.a]\nsuccess = []\nfactions = ['furry']", 3, &["fury"]),
        ("[actions.a]\nsuccess = []\ncost = 'me.gold'\nmana_cost = '2 * cost'", 4, &["changes in play"]),
        ("[actions.gift]\nsuccess = []", 2, &["built-in action"]),
        ("[victories.v]\nturns = 3", 2, &["needs `when`"]),
        ("[victories.v]\nwhen = 'rival.honor > 3'", 2, &["about no rival"]),
        ("[fate.cards.c]\nrequires = 'honor < 0'", 2, &["`me.honor`", "fate.cards.c.honor"]),
    ] {
        let refusal = compiled(toml).err().unwrap_or_else(|| panic!("accepted: {toml}"));
        for part in parts.iter().chain([&&*format!("mine.toml:{line}:")]) {
            assert!(refusal.contains(part), "expected {part:?} in:\n{refusal}");
        }
    }
}

#[test]
fn a_faction_may_be_called_what_a_prefix_is() {
    let toml = "setup.factions = ['me', 'game']\n[triggers.t]\neffects = ['factions.me.mana = game.turn', 'game.influence = me.order']";
    let model = compiled(toml).unwrap();
    let game = start(&model, 0).play(|game| {
        game.turn = 7;
        game.raise_turn_triggers(B);
        game.fire_triggers();
        let realm =
            |name| &game.realms[game.living.into_iter().find(|&id| game.names().of(id) == name).unwrap()];
        (realm("me").mana, realm("game").influence)
    });
    assert_eq!(game.unwrap(), (7.0, 2.0));
}

/// An effect that is well formed, on any number and by any amount.
fn any_effect() -> impl Strategy<Value = String> {
    let is_here = |prefix: &str| ["me", "rival", "province"].contains(&prefix);
    let names = |changes: bool| -> Vec<String> {
        let words = VOCABULARY.all().filter(|(prefix, word)| is_here(prefix) && (word.changes || !changes));
        words.map(|(prefix, word)| format!("{prefix}.{}", word.name)).collect()
    };
    let amount = prop_oneof!["-?(0|0\\.5|3|70|1e12)( to 9)?", prop::sample::select(names(false))];
    let change = (prop::sample::select(names(true)), "[-+*]?=", amount, "( for [1-4] turns)?");
    let verbs: Vec<String> = VOCABULARY.verbs.iter().map(|verb| verb.name.into()).collect();
    prop_oneof![4 => change.prop_map(|(name, operator, amount, turns)| format!("{name} {operator} {amount}{turns}")), 1 => prop::sample::select(verbs)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(14), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_an_effect_or_is_refused(texts in prop::collection::vec("(me.gold|make_peace|é|[-+*/=<(),5 ]| for | turns| to ){0,9}", 30)) {
        for text in texts {
            if let Err(error) = crate::formula::Statement::parse(&text, &[]) {
                prop_assert!(text.get(error.span).is_some(), "{}", text);
            }
        }
    }

    #[test]
    fn any_effects_leave_the_game_whole(deed in prop::collection::vec(any_effect(), 4), trigger in prop::collection::vec(any_effect(), 3)) {
        let toml = format!(
            "run.turns = 14\npersonas.balanced.whim = 0.3\n[actions.deed]\ntarget = 'province'\nsuccess = {deed:?}
             [triggers.spoils]\non = 'battle.*'\neffects = {trigger:?}"
        );
        let model = compiled(&toml).unwrap();
        let mut seated = model.start(GameKey { seed: 1, game: 0 }, Log::default()).unwrap();
        let start = (*seated.game).clone();
 while seated.ending.is_none() {
            seated.play_turn().unwrap();
            check_ledgers(&seated, &start);
 check_totals(&seated, start.living);
 check_pacts(&seated, start.living);
        }
        prop_assert_eq!(take_fault().map(|fault| fault.to_string()), None);
    }
}
