//! What every model must do, tried on every model in [`KINDS`] and on every built-in scenario.
//!
//! Batches, studies and outputs rely on these promises and check none of them.

use std::collections::HashSet;

use super::{KINDS, LIBRARY};
use crate::{
    formula,
    model::{Event, GameKey, Model, Options, Record, Runner, games_table},
    scenario::Scenario,
    stats::{Detail, Merge, MetricKind, Observation, Tally},
    table::{Cell, Table},
};

/// Few, since a game of the largest model takes milliseconds.
const GAMES: u64 = 6;

/// All that a game reports, other than detail.
#[derive(Debug, Default, PartialEq)]
struct Played {
    metrics: Vec<Observation>,
    row: Vec<Cell>,
    events: Vec<Event>,
}

fn key(game: u64) -> GameKey {
    GameKey { seed: 7, game }
}

fn play(
    model: &dyn Model,
    runner: &mut dyn Runner,
    key: GameKey,
    detail: &mut Detail,
    traced: bool,
) -> Played {
    let mut played =
        Played { metrics: vec![Observation::default(); model.metrics().len()], ..Played::default() };
    let Played { metrics, row, events } = &mut played;
    runner
        .play(
            key,
            &mut Record {
                metrics,
                detail: Some(detail),
                row: Some(row),
                events: traced.then_some(events),
                finds: None,
            },
        )
        .unwrap();
    assert_eq!(formula::take_fault().map(|fault| fault.to_string()), None);
    played
}

/// One game on a runner of its own.
fn play_alone(model: &dyn Model, key: GameKey, traced: bool) -> (Played, Detail) {
    let mut detail = Detail::new(&model.layout());
    (play(model, &mut *model.runner(), key, &mut detail, traced), detail)
}

/// The first `games` games, on one runner.
pub fn tally_of(model: &dyn Model, games: u64) -> Tally {
    let (mut tally, mut runner) = (Tally::new(model.metrics(), &model.layout()), model.runner());
    for game in 0..games {
        let played = play(model, &mut *runner, key(game), tally.detail_mut(), false);
        tally.add_game(&played.metrics);
    }
    tally
}

/// Each model at its defaults, then each variant of Candle'Bre, which brings state of its own.
fn for_each_model(check: impl Fn(&Scenario, &dyn Model)) {
    let defaults = KINDS.iter().map(|kind| Scenario::defaults(Some(kind.name)));
    let variants = LIBRARY.built_in_names().into_iter().filter(|name| name.starts_with("variants/"));
    for scenario in defaults.chain(variants.map(|name| Scenario::load(&name, &[]))).map(Result::unwrap) {
        // Shown only on a failure, to say whose it is.
        println!("checking {}", scenario.name());
        check(&scenario, &*scenario.compile().unwrap());
    }
}

#[track_caller]
fn assert_distinct<'a>(names: impl IntoIterator<Item = &'a str>) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(!name.is_empty() && seen.insert(name), "`{name}` is empty or stands twice");
    }
}

#[test]
fn a_game_depends_only_on_its_rules_and_its_key() {
    for_each_model(|scenario, model| {
        let saved = Scenario::from_text("scenario.toml", &scenario.to_toml()).unwrap().compile().unwrap();
        for game in 0..2 {
            assert!(
                play_alone(model, key(game), true) == play_alone(&*saved, key(game), true),
                "game {game}"
            );
        }
    });
}

#[test]
fn the_seed_and_the_games_number_both_change_the_luck() {
    for_each_model(|_, model| {
        let differs = |change: fn(u64) -> GameKey| {
            let first = play_alone(model, change(0), true).0;
            (1..200).any(|step| play_alone(model, change(step), true).0 != first)
        };
        assert!(differs(key) && differs(|seed| GameKey { seed, game: 0 }));
    });
}

#[test]
fn a_reused_runner_plays_like_fresh_ones_in_any_order() {
    for_each_model(|_, model| {
        let (mut runner, mut running) = (model.runner(), Detail::new(&model.layout()));
        let mut merged = running.clone();
        for game in (0..GAMES).rev() {
            let (fresh, detail) = play_alone(model, key(game), true);
            assert!(play(model, &mut *runner, key(game), &mut running, true) == fresh, "game {game}");
            merged.merge(detail);
        }
        let tables = |detail| {
            let mut tally = tally_of(model, 1);
            tally.detail_mut().merge(detail);
            model.tables(&tally)
        };
        assert!(tables(running) == tables(merged));
    });
}

#[test]
fn what_is_recorded_never_changes_the_game() {
    for_each_model(|_, model| {
        for game in 0..GAMES {
            let [(traced, traced_detail), (untraced, detail)] =
                [true, false].map(|on| play_alone(model, key(game), on));
            assert!(!traced.events.is_empty());
            assert_eq!((&traced.metrics, &traced.row), (&untraced.metrics, &untraced.row));
            assert!(traced_detail == detail, "game {game}");

            let mut metrics = vec![Observation::default(); model.metrics().len()];
            model
                .runner()
                .play(
                    key(game),
                    &mut Record { metrics: &mut metrics, detail: None, row: None, events: None, finds: None },
                )
                .unwrap();
            assert_eq!(metrics, traced.metrics);
        }
    });
}

#[test]
fn metrics_rows_and_events_keep_their_declared_shape() {
    for_each_model(|_, model| {
        assert_distinct(model.metrics().iter().map(|metric| &*metric.name));
        assert_distinct(games_table(model).column_names());
        assert!(model.game_columns().iter().all(|column| !column.about.is_empty()));
        assert!(
            model.metrics().iter().all(|metric| !metric.about().is_empty() && !metric.about().ends_with(' '))
        );
        for game in 0..GAMES {
            let (Played { metrics, row, events }, _) = play_alone(model, key(game), true);
            assert_eq!(row.len(), model.game_columns().len());
            for (metric, &Observation { value, weight }) in model.metrics().iter().zip(&metrics) {
                let fits = match metric.kind {
                    MetricKind::Rate => weight == 1.0 && (value == 0.0 || value == 1.0),
                    MetricKind::Mean => (weight == 1.0 || metric.is_pooled) && value.is_finite(),
                    MetricKind::Share => (0.0..=weight).contains(&value),
                };
                assert!(weight == 0.0 || fits, "{}: {value} of {weight}", metric.name);
            }
            assert!(events.is_sorted_by_key(|event| event.turn));
            for event in events {
                assert!(event.chance.is_none_or(|chance| (0.0..=1.0).contains(&chance)), "{event:?}");
                assert!(!event.kind.is_empty() && event.amount.is_none_or(f64::is_finite), "{event:?}");
            }
        }
    });
}

#[test]
fn a_scenarios_metrics_can_name_every_event_and_every_text_of_a_row() {
    for_each_model(|_, model| {
        let (names, columns) = (model.event_names(), model.game_columns());
        assert_distinct(names.iter().map(|name| &**name));
        // A model that keeps turns has a vocabulary, and its metrics read that in place of its row.
        let reads_rows = model.snapshot_columns().is_empty();
        for game in 0..if reads_rows { 40 } else { 1 } {
            let (Played { row, events, .. }, _) = play_alone(model, key(game), true);
            for Event { kind, name, .. } in events {
                let full = if name.is_empty() { kind.to_owned() } else { format!("{kind}.{name}") };
                assert!(names.contains(&full), "{full}");
            }
            for (column, cell) in columns.iter().zip(&row).filter(|_| reads_rows) {
                assert!(!matches!(cell, Cell::Text(text) if !column.choices.contains(&&**text)), "{cell:?}");
            }
        }
    });
}

#[test]
fn tables_are_rectangular_and_the_same_for_any_number_of_games() {
    for_each_model(|_, model| {
        let headings = [0, 1, GAMES].map(|games| {
            let tally = tally_of(model, games);
            let tables = model.tables(&tally);
            assert_distinct(tables.iter().map(|table| table.name).chain(["summary", "games", "events"]));
            for table @ Table { name, about, columns, rows } in &tables {
                assert_distinct(table.column_names());
                assert!(
                    !about.is_empty() && columns.iter().all(|column| !column.about.is_empty()),
                    "{name}.csv"
                );
                assert!(rows.iter().all(|row| row.len() == columns.len()), "{name}.csv");
                assert!(rows.iter().flatten().all(|cell| !matches!(cell, Cell::Number(x) if !x.is_finite())));
            }
            let screen = model.screen(&tally);
            assert!(games == 0 || !screen.is_empty());
            assert!(!format!("{screen:?}").contains("NaN"), "{screen:?}");
            tables.into_iter().map(|table| (table.name, table.columns)).collect::<Vec<_>>()
        });
        assert!(!headings[0].is_empty() && headings.iter().all(|seen| *seen == headings[0]));
    });
}

#[test]
fn a_chronicle_declares_its_kinds_and_factions_and_tells_the_same_game_with_reasons() {
    for_each_model(|_, model| {
        for game in 0..2 {
            let [plain, reasoned] = [false, true].map(|why| model.chronicle(key(game), why).unwrap());
            assert_eq!(plain, model.chronicle(key(game), false).unwrap());
            assert_eq!((&plain.opening, &plain.closing), (&reasoned.opening, &reasoned.closing));
            let mut told = reasoned.entries.iter();
            assert!(
                !plain.entries.is_empty() && plain.entries.iter().all(|a| told.any(|b| a.text == b.text))
            );
            assert!(reasoned.entries.is_sorted_by_key(|entry| entry.turn));
            for entry in &reasoned.entries {
                assert!(reasoned.kinds.contains(&entry.kind), "{entry:?}");
                assert!(
                    entry.factions.iter().all(|faction| reasoned.factions.contains(faction)),
                    "{entry:?}"
                );
            }
        }
    });
}

#[test]
fn a_contender_plays_for_a_metric_and_its_choices_and_bars_can_be_set() {
    for_each_model(|scenario, model| {
        let contenders = model.contenders(scenario).unwrap();
        assert_distinct(contenders.iter().map(|contender| &*contender.name));
        assert!(contenders.iter().all(|one| model.metrics().iter().any(|metric| metric.name == one.payoff)));
        // A model's contenders choose alike, and each value takes a compilation.
        if let Some(contender) = contenders.first() {
            let accepts = |set: String| {
                scenario.with(&[&contender.setup[..], &[set]].concat()).unwrap().compile().unwrap();
            };
            for choice in &contender.choices {
                let values = match &choice.options {
                    Options::OneOf(options) => options.clone(),
                    Options::Between { low, high, .. } => vec![low.to_string(), high.to_string()],
                };
                values.iter().for_each(|value| accepts(format!("{}={value}", choice.key)));
            }
            for mechanic in contender.mechanics.iter().take(3) {
                scenario.with(std::slice::from_ref(&mechanic.bar)).unwrap().compile().unwrap();
            }
        }
    });
}

#[test]
fn every_key_has_an_origin_and_a_description() {
    assert_distinct(KINDS.iter().map(|kind| kind.name));
    for kind in KINDS {
        for key in Scenario::defaults(Some(kind.name)).unwrap().keys() {
            assert!(["stated", "ruled", "assumed"].contains(&key.origin), "{}: {}", key.name, key.origin);
            assert!(!key.about.trim().is_empty(), "{}", key.name);
        }
    }
}

#[test]
fn every_model_has_a_built_in_scenario_and_every_one_of_those_plays() {
    let mut models = HashSet::new();
    for name in LIBRARY.built_in_names() {
        println!("checking {name}");
        let scenario = Scenario::load(&name, &[]).unwrap();
        assert!(!scenario.description().is_empty());
        assert_eq!(tally_of(&*scenario.compile().unwrap(), 1).games(), 1);
        models.insert(scenario.model());
    }
    assert_eq!(models, KINDS.iter().map(|kind| kind.name).collect());
}
