//! An event as `events.csv` has it, which is also how triggers and metrics hear of it.

use super::{Duty, EventFacts, GameEvent};
use crate::models::candlebre::{orders::Outcome, rules::Rulebook, types::*};

pub struct Happening<'r> {
    pub kind: EventKind,
    pub name: &'r str,
    pub actor: Option<PlayerId>,
    pub target: Option<PlayerId>,
    pub province: Option<ProvinceId>,
    pub facts: EventFacts,
}

pub const NO_FACTS: EventFacts = EventFacts::from_array([f64::NAN; EventWord::ALL.len()]);

impl<'r> Happening<'r> {
    fn new(kind: EventKind, name: &'r str, actor: impl Into<Option<PlayerId>>) -> Self {
        Self { kind, name, actor: actor.into(), target: None, province: None, facts: NO_FACTS }
    }

    fn against(self, target: impl Into<Option<PlayerId>>) -> Self {
        Self { target: target.into(), ..self }
    }

    fn at(self, province: impl Into<Option<ProvinceId>>) -> Self {
        Self { province: province.into(), ..self }
    }

    fn with(mut self, fact: EventWord, value: impl Into<Option<f64>>) -> Self {
        self.facts[fact] = value.into().unwrap_or(f64::NAN);
        self
    }
}

impl GameEvent {
    /// `None` for one that only a chronicle tells.
    pub fn happening<'r>(&self, book: &'r Rulebook) -> Option<Happening<'r>> {
        use EventKind as Kind;
        use EventWord::*;

        let new = Happening::new;
        Some(match *self {
            Self::Honor { faction, cause, change, .. } => {
                new(Kind::Honor, book.name(cause), faction).with(Amount, change)
            }
            Self::Standing { holder, subject, cause, change, .. } => {
                new(Kind::Standing, book.name(cause), holder).against(subject).with(Amount, change)
            }
            Self::Action { actor, ref order, kind, target, gold, chance, outcome, resumed, .. } => {
                let is_rolled = !matches!(outcome, Outcome::Pending | Outcome::Declined);
                new(Kind::Action, if resumed { "late_reply" } else { book.name(kind) }, actor)
                    .against(target)
                    .at(order.province())
                    .with(Amount, gold)
                    .with(Chance, chance.filter(|_| is_rolled).map(|chance| chance.fraction()))
                    .with(Success, (outcome != Outcome::Pending).then(|| flag(outcome == Outcome::Success)))
            }
            Self::Mission { attempt, .. } => new(Kind::Mission, book.name(attempt.mission), attempt.actor)
                .against(attempt.target)
                .with(Chance, attempt.chance.fraction())
                .with(Success, flag(attempt.success))
                .with(Caught, flag(attempt.caught)),
            Self::CalledOff { mission, actor, target } => new(Kind::Mission, book.name(mission), actor)
                .against(target)
                .with(Chance, 0.0)
                .with(Success, 0.0)
                .with(Caught, 0.0),
            Self::Haul { actor, victim, what, taken } => {
                new(Kind::Spy, what, actor).against(victim).with(Amount, taken)
            }
            Self::SpyFound { finder, rival, killed, province } => {
                new(Kind::Spy, if killed { "killed" } else { "found" }, finder).against(rival).at(province)
            }
            Self::Battle { ref battle, loser, defeat, rounds } => {
                Happening::new(Kind::Battle, defeat.name(), battle.sides[Role::Attacker].faction)
                    .against(battle.sides[Role::Defender].faction)
                    .at(battle.province)
                    .with(
                        Amount,
                        battle.sides.values().map(|side| f64::from(side.fallen.count())).sum::<f64>(),
                    )
                    .with(Success, flag(loser == Role::Defender))
                    .with(Rounds, f64::from(rounds))
            }
            Self::LeaderCaptured { captor, owner } => {
                new(Kind::Army, "leader_captured", captor).against(owner)
            }
            Self::LeaderEscaped { captor, owner } => new(Kind::Army, "leader_escaped", owner).against(captor),
            Self::Murder(assault) => {
                new(Kind::Army, assault.words().0, assault.actor).against(assault.victim)
            }
            Self::Desertion { faction, deserters } => {
                new(Kind::Army, "desertion", faction).with(Amount, f64::from(deserters))
            }
            Self::Province { id, from, to, how } => {
                Happening::new(Kind::Land, how.name(), to).against(from).at(id)
            }
            Self::Eliminated { faction } => new(Kind::Land, "eliminated", faction),
            Self::Pact { a, b, status, broke_treaty, .. } => {
                new(Kind::Pact, status.name(), a).against(b).with(BrokeTreaty, flag(broke_treaty))
            }
            Self::Promise { promise, kept } => {
                let name = match promise.duty {
                    Duty::Pay { .. } => "promise_to_pay",
                    Duty::Attack(_) => "promise_to_attack",
                    Duty::Assault(_) => "battle_plan",
                    Duty::Spare(_) => "promise_to_spare",
                };
                new(Kind::Pact, name, promise.by).against(promise.to).with(Success, flag(kept))
            }
            Self::Plan { ally, listener, province, .. } => {
                new(Kind::Pact, "plan_stated", ally).against(listener).at(province)
            }
            Self::Discovery { faction, track, level } => {
                new(Kind::Realm, track.name(), faction).with(Amount, f64::from(level))
            }
            Self::Card { faction, .. } => new(Kind::Realm, "fate_card", faction),
            Self::Triggered { .. } | Self::Changed { .. } | Self::Resolved { .. } | Self::Reason { .. } => {
                return None;
            }
        })
    }
}
