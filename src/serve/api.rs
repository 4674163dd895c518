//! What the page can ask, and the answers. `assets/workbench.d.ts` describes the same shapes.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Workbench,
    desk::{Desk, Edit, adding, edited},
    errands::{self, Errand},
    knobs, locked,
    player::Revisions,
};
use crate::{
    error::{Error, Result},
    jobs::{
        curve,
        replay::{self, Replay},
    },
    model::page::{Figure, Page},
    output::flag,
    report::{html::figures_to_json, viewer::Showing},
    scenario::{Scenario, fits},
    studies::{
        changes::{RuleKeys, changes},
        study::MOST_GAMES,
    },
};

/// A browser has only a few connections to share among its tabs, so none is held for long.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const GAMES_LISTED: usize = 200;
const MOST_CHANGES: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Question {
    /// Answers once there is something that the tab has not seen.
    News(Revisions),
    Rules,
    Knobs {
        query: String,
        topic: String,
        most: usize,
    },
    /// Checks a value and draws it, but changes nothing.
    Preview {
        key: String,
        value: String,
        inputs: BTreeMap<String, String>,
    },
    Set {
        key: String,
        value: String,
        gesture: Option<String>,
    },
    Revert {
        key: String,
    },
    Undo,
    Redo,
    Pin,
    Save {
        name: Option<String>,
    },
    /// The figures that are on the screen, each with the name of its view.
    Results {
        drawn: BTreeMap<String, String>,
    },
    Export,
    Games,
    Game {
        game: u64,
    },
    PlayOn {
        game: u64,
        turn: u32,
    },
    Sweep {
        key: String,
        values: String,
        games: u64,
    },
    Progress {
        errand: Errand,
    },
    Stop {
        errand: Errand,
    },
}

pub fn answer(bench: &Workbench, question: Question) -> Result<Value> {
    let change = |work: &dyn Fn(&mut Desk) -> Result<()>| bench.with_desk(work).map(|()| json!({}));
    match question {
        Question::News(seen) => Ok(json!(bench.player.wait_for_news(seen, LONGEST_WAIT))),
        Question::Rules => Ok(rules(bench)),
        Question::Knobs { query, topic, most } => {
            let desk = locked(&bench.desk);
            let (knobs, found) = knobs::find(&desk.scenario, &desk.files.scenario, &query, &topic, most);
            Ok(json!({ "knobs": knobs, "found": found }))
        }
        Question::Preview { key, value, inputs } => preview(bench, Edit::new(&key, &value), &inputs),
        Question::Set { key, value, gesture } => {
            change(&|desk| desk.set(Edit::new(&key, &value), gesture.clone()))
        }
        Question::Revert { key } => change(&|desk| desk.revert(&key)),
        Question::Undo => change(&|desk| desk.step(false)),
        Question::Redo => change(&|desk| desk.step(true)),
        Question::Pin => {
            bench.with_desk(Desk::pin);
            Ok(json!({}))
        }
        Question::Save { name } => {
            let _writing = bench.writing.read();
            change(&|desk| desk.save(name.as_deref()))
        }
        Question::Results { drawn } => Ok(results(bench, &drawn)),
        Question::Export => export(bench),
        Question::Games => {
            let table = current(bench).first_games(GAMES_LISTED);
            let rows =
                table.rows.iter().map(|row| row.iter().take(4).map(ToString::to_string).collect::<Vec<_>>());
            Ok(json!({ "columns": table.column_names(), "rows": rows.collect::<Vec<_>>() }))
        }
        Question::Game { game } => Ok(json!(show(bench, game)?)),
        Question::PlayOn { game, turn } => errands::play_on(bench, game, turn),
        Question::Sweep { key, values, games } => errands::sweep(bench, &key, &values, games),
        Question::Progress { errand } => Ok(json!(bench.errands.position(errand))),
        Question::Stop { errand } => {
            bench.errands.stop(errand);
            Ok(json!({}))
        }
    }
}

fn current(bench: &Workbench) -> Arc<crate::jobs::live::Version> {
    Arc::clone(&locked(&bench.desk).current)
}

fn rules(bench: &Workbench) -> Value {
    let desk = locked(&bench.desk);
    json!({
        "title": bench.context.compiler.kind_of(&desk.scenario).title,
        "name": desk.source.name,
        "is_file": desk.files.text.is_some(),
        "has_map": desk.current.model.has_map(),
        "games": desk.current.goal(),
        "topics": knobs::topics(&desk.scenario),
        "changes": changed_keys(&desk),
        "is_pinned": Arc::ptr_eq(&desk.current, &desk.pinned),
        "has_unsaved": desk.has_unsaved(),
        "can_undo": !desk.undone.is_empty(),
        "can_redo": !desk.redone.is_empty(),
        "trouble": desk.trouble.as_ref().map(|(text, _)| text),
        "notice": desk.notice,
        "notes": desk.scenario.notes(),
    })
}

/// The edits, then the other keys that are not as pinned.
fn changed_keys(desk: &Desk) -> Vec<Value> {
    let all = |scenario: &Scenario| -> RuleKeys {
        scenario.keys().map(|key| (key.name.into(), key.value.to_string())).collect()
    };
    let (saved, mut unpinned) =
        (all(&desk.files.scenario), changes(&all(&desk.pinned.scenario), &all(&desk.scenario)));
    let mut rows = Vec::new();
    for Edit { key, value } in &desk.edits {
        let pinned =
            unpinned.iter().find(|change| change.key == *key).and_then(|change| change.before.as_ref());
        // A faction that had no value of its own took the one for all.
        let was = pinned.or(saved.get(key)).or_else(|| saved.get(key.splitn(3, '.').nth(2)?));
        rows.push(json!({ "key": key, "was": was, "now": value, "is_unsaved": true }));
        unpinned.retain(|change| !fits(key, &change.key));
    }
    let others = unpinned.into_iter().take(MOST_CHANGES);
    rows.extend(others.map(
        |change| json!({ "key": change.key, "was": change.before, "now": change.after, "is_unsaved": false }),
    ));
    rows
}

fn preview(bench: &Workbench, edit: Edit, inputs: &BTreeMap<String, String>) -> Result<Value> {
    let (key, desk) = (edit.key.clone(), locked(&bench.desk));
    let (base, edits) = (desk.files.scenario.clone(), adding(&desk.edits, edit));
    drop(desk);
    let scenario = edited(&base, &edits)?;
    let (model, defaults) =
        (bench.context.compiler.compile(&scenario)?, base.library().defaults(Some(base.model()))?);
    let owner = scenario.keys().find(|known| known.name == key).and_then(|known| known.faction);
    let (local, scopes) = match owner.zip(key.splitn(3, '.').nth(2)) {
        Some((faction, local)) if defaults.factions().contains(&faction) => {
            (local, [scenario.faction(faction), defaults.faction(faction)])
        }
        Some((faction, local)) => (local, [scenario.faction(faction), defaults.root()]),
        None => (&*key, [scenario.root(), defaults.root()]),
    };
    // The formula is sound, so a fault here is one of the inputs that were typed.
    Ok(match curve::draw(&*model, local, scopes.each_ref(), inputs) {
        Ok((inputs, chart)) => {
            let mut page = Page::default();
            page.show("curve", &key, "", chart);
            json!({ "inputs": inputs, "page": figures_to_json(&page.figures, &|_, _| true) })
        }
        Err(error) => json!({ "fault": super::routes::message(&error) }),
    })
}

fn results(bench: &Workbench, drawn: &BTreeMap<String, String>) -> Value {
    // Under the desk's lock, so that the command is of the same rules as the look.
    let desk = locked(&bench.desk);
    let look = match bench.player.posted() {
        None => return json!({ "state": "starting" }),
        Some(Err(fault)) => return json!({ "state": "failed", "fault": fault }),
        Some(Ok(look)) => look,
    };
    let command = desk.command("run", &[flag("--games", [look.games]), vec!["--report".into()]].concat());
    let (goal, asked) = (desk.current.goal(), desk.current.asked);
    drop(desk);
    let is_drawn = |figure: &Figure, place: usize| {
        let named = |name: &String| figure.views.iter().position(|view| view.name == *name).unwrap_or(0);
        drawn.get(figure.id).map(named) == Some(place)
    };
    json!({
        "state": if look.games < goal { "playing" } else { "done" },
        "games": look.games,
        "goal": goal.max(look.games),
        "is_capped": asked > goal,
        "command": command,
        "verdict": look.verdict,
        "moved": look.moved,
        "findings": findings(&look.page),
        "page": figures_to_json(&look.page.figures, &is_drawn),
    })
}

pub fn findings(page: &Page) -> Vec<Value> {
    let each = page.findings.iter().map(|finding| {
        json!({ "tone": finding.tone, "label": finding.tone.label(), "headline": finding.headline, "evidence": finding.evidence })
    });
    each.collect()
}

fn export(bench: &Workbench) -> Result<Value> {
    let (version, _writing) = (current(bench), bench.writing.read());
    if version.games() == 0 {
        return Err(Error::Input("no game has been played by these rules yet".into()));
    }
    let (outcome, games) = version.write_folder(&bench.context)?;
    let answer =
        json!({ "folder": outcome.folder.display().to_string(), "files": outcome.files, "games": games });
    *locked(&bench.downloads) = (outcome.folder, outcome.files);
    Ok(answer)
}

pub fn show(bench: &Workbench, game: u64) -> Result<Showing> {
    with_replay(bench, game, |replay, scenario| {
        replay.show(format!("Game {game} of {}, seed {}", scenario.name(), scenario.seed()))
    })
}

pub fn with_replay<T>(
    bench: &Workbench,
    game: u64,
    work: impl FnOnce(&Replay, &Scenario) -> Result<T>,
) -> Result<T> {
    if game >= MOST_GAMES {
        return Err(Error::Input(format!("a game's number is below {MOST_GAMES}")));
    }
    let scenario = locked(&bench.desk).scenario.clone();
    let source = replay::Source::scenario(scenario.name());
    work(&replay::prepare(&bench.context.compiler, &source, &scenario, game, |_, _| {})?, &scenario)
}
