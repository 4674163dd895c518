//! Happenings as rows of `events.csv`.

use super::log::Happening;
use crate::models::{
    Event,
    candlebre::{prelude::*, relations::promises::Duty, war::battle::Role},
};

/// Every kind of event, and then the kinds that only a chronicle has.
pub const KINDS: [&str; 12] = [
    "honor", "standing", "action", "mission", "spy", "battle", "army", "land", "pact", "realm", "season",
    "choice",
];

/// What is common to a happening's row and its telling.
pub struct Heading {
    pub kind: &'static str,
    pub name: &'static str,
    pub actor: Option<Faction>,
    pub target: Option<Faction>,
}

pub fn heading(happening: &Happening) -> Heading {
    let (kind, name, actor, target) = match *happening {
        Happening::Honor { faction, cause, .. } => ("honor", cause.name(), Some(faction), None),
        Happening::Standing { holder, subject, cause, .. } => {
            ("standing", cause.name(), Some(holder), Some(subject))
        }
        Happening::Action { actor, order, resumed: false, .. } => {
            ("action", order.kind().name(), Some(actor), order.target())
        }
        Happening::Action { actor, order, .. } => ("pact", "late_reply", Some(actor), order.target()),
        Happening::Mission { attempt, .. } => {
            ("mission", attempt.mission.name(), Some(attempt.actor), attempt.target)
        }
        Happening::Haul { actor, victim, what, .. } => ("spy", what, Some(actor), Some(victim)),
        Happening::SpyFound { finder, rival, killed, .. } => {
            ("spy", if killed { "killed" } else { "found" }, Some(finder), Some(rival))
        }
        Happening::Battle { ref battle, defeat, .. } => (
            "battle",
            defeat.name(),
            battle.sides[Role::Attacker].faction,
            battle.sides[Role::Defender].faction,
        ),
        Happening::LeaderCaptured { captor, owner } => ("army", "leader_captured", Some(captor), Some(owner)),
        Happening::LeaderEscaped { captor, owner } => ("army", "leader_escaped", Some(owner), Some(captor)),
        Happening::Murder(assault) => ("army", assault.name(), Some(assault.actor), Some(assault.victim)),
        Happening::Desertion { faction, .. } => ("army", "desertion", Some(faction), None),
        Happening::Province { from, to, how, .. } => ("land", how.name(), to, from),
        Happening::Eliminated { faction } => ("land", "eliminated", Some(faction), None),
        Happening::Pact { a, b, status, .. } => match status {
            Status::War => ("pact", "war", Some(a), Some(b)),
            Status::Neutral => ("pact", "neutral", Some(a), Some(b)),
            Status::Peace => ("pact", "peace", Some(a), Some(b)),
            Status::Alliance => ("pact", "alliance", Some(a), Some(b)),
            Status::Vassalage { .. } => ("pact", "vassalage", Some(a), Some(b)),
        },
        Happening::Promise { promise, .. } => {
            let name = match promise.duty {
                Duty::Pay { .. } => "promise_to_pay",
                Duty::Attack(_) => "promise_to_attack",
                Duty::Spare(_) => "promise_to_spare",
            };
            ("pact", name, Some(promise.by), Some(promise.to))
        }
        Happening::Discovery { faction, track, .. } => ("realm", track.name(), Some(faction), None),
        Happening::Card { faction, .. } => ("realm", "fate_card", Some(faction), None),
        Happening::Choice { faction, ref question, .. } => ("choice", question.into(), Some(faction), None),
        Happening::Plan { faction, .. } => ("choice", "plan", Some(faction), None),
    };
    Heading { kind, name, actor, target }
}

pub fn row(turn: u32, happening: &Happening, names: &Names) -> Option<Event> {
    let (amount, chance, success) = match *happening {
        Happening::Honor { change, .. } | Happening::Standing { change, .. } => (Some(change), None, None),
        Happening::Action { gold, chance, outcome, .. } => {
            (Some(gold), chance, (outcome != Outcome::Pending).then_some(outcome == Outcome::Success))
        }
        Happening::Mission { attempt, .. } => (None, Some(attempt.chance), Some(attempt.success)),
        Happening::Haul { taken, .. } => (Some(taken), None, None),
        Happening::Battle { ref battle, loser, .. } => (
            Some(battle.sides.values().map(|side| f64::from(side.fallen.count())).sum()),
            None,
            Some(loser == Role::Defender),
        ),
        Happening::Desertion { deserters, .. } => (Some(deserters.into()), None, None),
        Happening::Promise { kept, .. } => (None, None, Some(kept)),
        Happening::Discovery { level, .. } => (Some(level.into()), None, None),
        Happening::Choice { .. } | Happening::Plan { .. } => return None,
        _ => (None, None, None),
    };
    let Heading { kind, name, actor, target } = heading(happening);
    let called =
        |faction: Option<Faction>| faction.map(|faction| names.of(faction).to_owned()).unwrap_or_default();
    let chance = chance.map(Chance::fraction);
    Some(Event {
        turn,
        kind,
        name: name.to_owned(),
        actor: called(actor),
        target: called(target),
        amount,
        chance,
        success,
    })
}
