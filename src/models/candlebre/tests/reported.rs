//! What the tables and the trace say of actions and missions is what happened.

use std::collections::BTreeMap;

use super::fixture::*;
use crate::model::GameKey;

fn traced(sets: &[&str], games: u64, mut visit: impl FnMut(&Game)) {
    let model = compile(&BASELINE, sets);
    (0..games).for_each(|game| {
        visit(&finish(model.start(GameKey { seed: 1, game }, Log::new(Depth::Events)).unwrap()))
    });
}

const BUSY: [&str; 5] = [
    "personas.balanced.whim=0.3",
    "setup.research.espionage=8",
    "setup.buildings=guild",
    "diplomacy.gift.may_decline=true",
    "factions.fury.diplomacy.answers=choice",
];

#[test]
fn the_chance_of_an_event_is_the_probability_of_its_success() {
    let mut totals: BTreeMap<String, [f64; 3]> = BTreeMap::new();
    traced(&BUSY, 25, |game| {
        for Happening { kind, name, facts, .. } in
            game.log.events.iter().filter_map(|(_, event)| event.happening(game.book))
        {
            let (chance, success) = (facts[EventWord::Chance], facts[EventWord::Success]);
            if !chance.is_nan() {
                let sums = totals.entry(format!("{kind}.{name}")).or_default();
                *sums = [sums[0] + success, sums[1] + chance, sums[2] + chance * (1.0 - chance)];
            }
        }
    });
    for name in ["action.gift", "action.letter", "action.late_reply", "mission.sweep"] {
        assert!(totals[name][1] > 5.0, "{name}");
    }
    for (name, [successes, expected, variance]) in totals {
        assert!(
            (successes - expected).abs() <= 4.0 * variance.sqrt() + 1e-6,
            "{name}: {successes} for {expected}"
        );
    }
}

#[test]
fn every_mission_that_is_paid_for_is_rolled_called_off_or_unfinished() {
    let mut called_off = 0;
    traced(&BUSY, 10, |game| {
        for faction in game.living {
            let ended = |mission| {
                game.log.missions[faction][mission].attempts + game.log.missions[faction][mission].called_off
            };
            let launched = Mission::ALL
                .iter()
                .flat_map(|mission| mission.actions())
                .map(|kind| game.log.actions[faction][kind].attempts);
            let under_way = game.realms[faction].operations.len() as u32;
            assert_eq!(
                launched.sum::<u32>(),
                Mission::ALL.iter().copied().map(ended).sum::<u32>() + under_way
            );
            called_off += game.log.missions[faction][Mission::Sweep].called_off;
        }
    });
    assert!(called_off > 0);
}

#[test]
fn a_letters_payment_is_spent_on_what_it_asks() {
    let mut game = table_with(&["diplomacy.province.accept=1000"]);
    game.execute(A, Letter { asks: Term::Province(at("B3")).into(), payment: 4500.0, ..Letter::blank(B) });
    assert_eq!(game.log.actions[A][ActionKind::TradeProvince].gold, 4500.0);
    assert_eq!(game.log.actions[A][ActionKind::Letter].gold, -game.profit(A) - 4500.0);
}
