//! A career in words, and as events. A victim's number serves as the turn.

use super::career::{Career, Trial};
use crate::{
    mechanics::murder::{
        rules::{Awareness, Check},
        scene::{Outcome, Rolled, Scene},
    },
    model::{Chronicle, Entry, Event, GameKey},
    named::{all, name, spoken},
    wording::texts,
};

const KINDS: [&str; 5] = ["setting", "awareness", "guards", "attempt", "revenge"];

fn kind(check: Check) -> &'static str {
    match check {
        Check::Alerted | Check::Suspicious | Check::FakeAlerted | Check::FakeSuspicious => "awareness",
        Check::Success | Check::Dirty | Check::Wounded | Check::Noticed => "attempt",
        Check::Revenge => "revenge",
    }
}

fn visitor(scene: &Scene) -> &'static str {
    if scene.outcome.is_some() { "murderer" } else { "vassal" }
}

/// What calling the guards comes to, against a murderer and against an innocent.
const FOILED: &str = "foiled";
const FALSE_ACCUSATION: &str = "false_accusation";

pub fn event_names(trial: &Trial) -> Vec<String> {
    let settings = trial.settings.iter().map(|(setting, _)| ("setting", setting.as_str()));
    let checks = all().map(|check| (kind(check), name(check)));
    let events: Vec<_> =
        settings.chain(checks).chain([("guards", FOILED), ("guards", FALSE_ACCUSATION)]).collect();
    let of_kind = |wanted| events.iter().filter(move |(kind, _)| *kind == wanted);
    KINDS.into_iter().flat_map(of_kind).map(|(kind, name)| format!("{kind}.{name}")).collect()
}

pub fn add_events(events: &mut Vec<Event>, turn: u32, setting: &str, scene: &Scene) {
    let event = |kind, name: &str| {
        let (actor, target) = match kind {
            "setting" | "attempt" => (visitor(scene), "victim"),
            _ => ("victim", visitor(scene)),
        };
        Event {
            turn,
            kind,
            name: name.into(),
            actor: actor.into(),
            target: target.into(),
            ..Event::default()
        }
    };
    events.push(event("setting", setting));
    events.extend(scene.rolls.iter().map(|&Rolled { check, chance, hit }| Event {
        chance: Some(chance),
        success: Some(hit),
        ..event(kind(check), name(check))
    }));
    if scene.guards_called {
        events.push(event("guards", if scene.outcome.is_some() { FOILED } else { FALSE_ACCUSATION }));
    }
}

pub fn chronicle(trial: &Trial, key: GameKey, why: bool) -> Chronicle {
    let (mut career, mut entries) = (Career::default(), Vec::new());
    trial.play(key, &mut career, |turn, setting, scene| {
        let mut tell = |entry_kind: &'static str, text: String| {
            let rolls = scene.rolls.iter().filter(|rolled| why && kind(rolled.check) == entry_kind);
            let notes = rolls.map(|&Rolled { check, chance, hit }| {
                let terms = trial.rules.explain(check, &scene.meeting, scene.awareness);
                format!(
                    "{} {:.1}%: {} ({terms})",
                    spoken(check),
                    100.0 * chance,
                    if hit { "yes" } else { "no" }
                )
            });
            let factions = texts([visitor(scene), "victim"]);
            entries.push(Entry { turn, kind: entry_kind, factions, text, notes: notes.collect() });
        };
        tell_scene(trial, &trial.settings[setting].0, scene, &mut tell);
    });
    let first = career.ordeals[0].attempt.meeting.murderer;
    Chronicle {
        odds: None,
        factions: texts(["murderer", "victim", "vassal"]),
        kinds: KINDS.into(),
        opening: vec![
            format!("The murderer: {}.", first.describe()),
            format!("Each turn has a new victim, whose guard policy is {}.", trial.guards.policy),
        ],
        entries,
        closing: vec![format!(
            "Killed {} of {}, and ends {}: {}.",
            career.murderer.kills,
            career.ordeals.len(),
            if career.slain() { "dead" } else { "alive" },
            career.murderer.marks.describe()
        )],
    }
}

fn tell_scene(trial: &Trial, setting: &str, scene: &Scene, tell: &mut impl FnMut(&'static str, String)) {
    let who = if scene.outcome.is_some() { "The murderer" } else { "An innocent vassal" };
    tell(
        "setting",
        format!("{who} comes near, at the {setting}. The victim: {}.", scene.meeting.victim.describe()),
    );
    let state = match scene.awareness {
        Awareness::Unaware => "senses nothing",
        Awareness::Suspicious => "grows suspicious",
        Awareness::Alerted => "is alerted",
    };
    tell("awareness", format!("The victim {state}."));
    let wound = if scene.wounded { " The murderer is wounded." } else { "" };
    match scene.outcome {
        None if scene.guards_called => {
            let scars: String =
                scene.scars.iter().map(|mark| format!(" The victim becomes {mark}.")).collect();
            let (prestige, opinion) = (trial.guards.prestige, trial.guards.opinion);
            tell(
                "guards",
                format!(
                    "The guards seize the vassal: {prestige} prestige and {opinion} opinion are lost.{scars}"
                ),
            );
        }
        None => {}
        Some(Outcome::Foiled) => tell("guards", "The victim calls the guards, and no blow is struck.".into()),
        Some(Outcome::Clean) => tell("attempt", "The victim dies without a sound: a clean murder.".into()),
        Some(Outcome::Dirty) => {
            tell("attempt", "The victim dies, but raises the alarm: a dirty murder.".into())
        }
        Some(Outcome::Unnoticed) => tell("attempt", format!("The attempt fails, and goes unnoticed.{wound}")),
        Some(outcome @ (Outcome::Survived | Outcome::Avenged)) => {
            tell("attempt", format!("The attempt fails, and the victim sees it.{wound}"));
            let end = if outcome == Outcome::Avenged {
                "and kills the murderer"
            } else {
                "but the murderer escapes"
            };
            tell("revenge", format!("The victim strikes back, {end}."));
        }
    }
}
