//! Events as rows of `events.csv`.

use crate::{
    model::Event,
    models::candlebre::{actions::Action, prelude::*},
};

/// Every kind of event, and then the kinds that only a chronicle has.
pub const KINDS: [&str; 12] = [
    "honor", "standing", "action", "mission", "spy", "battle", "army", "land", "pact", "realm", "season",
    "choice",
];

/// What is common to a event's row and its telling.
pub struct Heading {
    pub kind: &'static str,
    pub name: &'static str,
    pub actor: Option<PlayerId>,
    pub target: Option<PlayerId>,
}

pub fn heading(event: &GameEvent) -> Heading {
    let (kind, name, actor, target) = match *event {
        GameEvent::Honor { faction, cause, .. } => ("honor", cause.name(), Some(faction), None),
        GameEvent::Standing { holder, subject, cause, .. } => {
            ("standing", cause.name(), Some(holder), Some(subject))
        }
        GameEvent::Action { actor, order, resumed: false, .. } => {
            ("action", order.kind().name(), Some(actor), order.target())
        }
        GameEvent::Action { actor, order, .. } => ("pact", "late_reply", Some(actor), order.target()),
        GameEvent::Mission { attempt, .. } => {
            ("mission", attempt.mission.name(), Some(attempt.actor), attempt.target)
        }
        GameEvent::Haul { actor, victim, what, .. } => ("spy", what, Some(actor), Some(victim)),
        GameEvent::SpyFound { finder, rival, killed, .. } => {
            ("spy", if killed { "killed" } else { "found" }, Some(finder), Some(rival))
        }
        GameEvent::Battle { ref battle, defeat, .. } => (
            "battle",
            defeat.name(),
            battle.sides[Role::Attacker].faction,
            battle.sides[Role::Defender].faction,
        ),
        GameEvent::LeaderCaptured { captor, owner } => ("army", "leader_captured", Some(captor), Some(owner)),
        GameEvent::LeaderEscaped { captor, owner } => ("army", "leader_escaped", Some(owner), Some(captor)),
        GameEvent::Murder(assault) => ("army", assault.name(), Some(assault.actor), Some(assault.victim)),
        GameEvent::Desertion { faction, .. } => ("army", "desertion", Some(faction), None),
        GameEvent::Province { from, to, how, .. } => ("land", how.name(), to, from),
        GameEvent::Eliminated { faction } => ("land", "eliminated", Some(faction), None),
        GameEvent::Pact { a, b, status, .. } => ("pact", status.name(), Some(a), Some(b)),
        GameEvent::Promise { promise, .. } => {
            let name = match promise.duty {
                Duty::Pay { .. } => "promise_to_pay",
                Duty::Attack(_) => "promise_to_attack",
                Duty::Assault(_) => "battle_plan",
                Duty::Spare(_) => "promise_to_spare",
            };
            ("pact", name, Some(promise.by), Some(promise.to))
        }
        GameEvent::Plan { ally, listener, .. } => ("pact", "plan_stated", Some(ally), Some(listener)),
        GameEvent::Discovery { faction, track, .. } => ("realm", track.name(), Some(faction), None),
        GameEvent::Card { faction, .. } => ("realm", "fate_card", Some(faction), None),
        GameEvent::Reason { faction, .. } => ("choice", "reason", Some(faction), None),
    };
    Heading { kind, name, actor, target }
}

pub fn row(turn: u32, event: &GameEvent, names: &Names) -> Option<Event> {
    let (amount, chance, success) = match *event {
        GameEvent::Honor { change, .. } | GameEvent::Standing { change, .. } => (Some(change), None, None),
        GameEvent::Action { gold, chance, outcome, .. } => {
            (Some(gold), chance, (outcome != Outcome::Pending).then_some(outcome == Outcome::Success))
        }
        GameEvent::Mission { attempt, .. } => (None, Some(attempt.chance), Some(attempt.success)),
        GameEvent::Haul { taken, .. } => (Some(taken), None, None),
        GameEvent::Battle { ref battle, loser, .. } => (
            Some(battle.sides.values().map(|side| f64::from(side.fallen.count())).sum()),
            None,
            Some(loser == Role::Defender),
        ),
        GameEvent::Desertion { deserters, .. } => (Some(deserters.into()), None, None),
        GameEvent::Promise { kept, .. } => (None, None, Some(kept)),
        GameEvent::Discovery { level, .. } => (Some(level.into()), None, None),
        GameEvent::Reason { .. } => return None,
        _ => (None, None, None),
    };
    let Heading { kind, name, actor, target } = heading(event);
    let called =
        |faction: Option<PlayerId>| faction.map(|faction| names.of(faction).to_owned()).unwrap_or_default();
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
