//! Events in words.

use crate::{
    models::candlebre::{actions::Action, prelude::*},
    named::spoken,
    sort::Sort,
    wording::spaced,
};

/// The most options shown for one choice.
const OPTIONS_SHOWN: usize = 5;

/// "Knight (honor 93.5)"
pub fn reputation(honor: f64, names: &Names) -> String {
    format!("{} (honor {honor:.1})", names.book.honor_levels.title(honor))
}

/// "disdain (-70), improving"
pub fn attitude(standing: f64, change: f64, names: &Names) -> String {
    let trend = match change {
        0.0 => "steady",
        ..0.0 => "worsening",
        _ => "improving",
    };
    format!("{} ({}), {trend}", names.book.bands.attitude(standing).name(), standing.round() as i32)
}

/// A line, and notes to go under it. What recurs every turn or season is left to the season's review.
pub fn phrase(event: &GameEvent, names: &Names) -> Option<(String, Vec<String>)> {
    let of = |faction| names.of(faction);
    let line = match *event {
        GameEvent::Honor { cause: HonorCause::Drift, .. }
        | GameEvent::Standing {
            cause: StandingCause::Decay | StandingCause::Infamy | StandingCause::SharedHonor,
            ..
        } => return None,

        GameEvent::Honor { faction, cause, change, now } => {
            format!(
                "{} {change:+.1} for {}: {}",
                of(faction),
                spaced(names.book.name(cause)),
                reputation(now, names)
            )
        }
        GameEvent::Standing { holder, subject, cause, change, now } => {
            format!(
                "{} toward {} {change:+.1} for {}: {}",
                of(holder),
                of(subject),
                spaced(names.book.name(cause)),
                attitude(now, change, names)
            )
        }
        GameEvent::Action { actor, order, gold, chance, ref terms, outcome, resumed, .. } => {
            let late = if resumed { "a turn late, the answer comes: " } else { "" };
            let price = if gold > 0.0 { format!(" ({gold:.0} gold)") } else { String::new() };
            let result = match (outcome, chance) {
                (Outcome::Failure, _) => ": it fails",
                (Outcome::Declined, _) => ": it is declined",
                (Outcome::Haggled, _) => ": it is refused, and they haggle",
                (Outcome::Success, Some(_)) => ": it succeeds",
                _ => "",
            };
            return Some((
                format!("{late}{} {}{price}{result}", of(actor), order.tell(names)),
                odds(chance.filter(|_| outcome != Outcome::Declined), terms),
            ));
        }
        GameEvent::Mission { attempt, ref terms } => {
            let result = if attempt.success { "succeeds" } else { "fails" };
            let caught = if attempt.caught { ", and is found out" } else { "" };
            let line = format!(
                "{} of {} against {} {result}{caught}",
                spaced(names.book.name(attempt.mission)),
                of(attempt.actor),
                names.owner(attempt.target)
            );
            return Some((line, odds(Some(attempt.chance), terms)));
        }
        GameEvent::CalledOff { mission: Mission::Sweep, actor, .. } => {
            format!("{} has no hidden spy there to find", of(actor))
        }
        GameEvent::CalledOff { mission, actor, target } => {
            format!(
                "{} of {} against {} is called off",
                spaced(names.book.name(mission)),
                of(actor),
                names.owner(target)
            )
        }
        GameEvent::Resolved { actor, order, chance, success } => {
            let result = if success { "succeeds" } else { "fails" };
            return Some((
                format!("the time comes: {} {}: it {result}", of(actor), order.tell(names)),
                odds(chance, &Terms::new()),
            ));
        }
        GameEvent::Triggered { trigger, faction } => {
            format!("{} applies to {}", spaced(&names.book.registry.triggers[trigger].name), of(faction))
        }
        GameEvent::Changed { quantity, change, cause, wore_off } => {
            let (what, rule) = (quantity_name(quantity, names), spaced(names.book.name(cause)));
            if wore_off {
                format!("{what} {change:+.1} as {rule} wears off")
            } else {
                format!("{what} {change:+.1} for {rule}")
            }
        }
        GameEvent::Haul { actor, victim, what, taken } => {
            format!("the spy of {} costs {} {taken:.0} {what}", of(actor), of(victim))
        }
        GameEvent::SpyFound { finder, rival, province, killed } => {
            format!(
                "{} {} a spy of {} in {}",
                of(finder),
                if killed { "kills" } else { "finds" },
                of(rival),
                names.place(province)
            )
        }
        GameEvent::Battle { ref battle, loser, defeat, rounds } => {
            return Some(battle_report(battle, loser, defeat, rounds, names));
        }
        GameEvent::LeaderCaptured { captor, owner } => {
            format!("{} captures a leader of {}", of(captor), of(owner))
        }
        GameEvent::LeaderEscaped { captor, owner } => {
            format!("a leader of {} escapes from {}", of(owner), of(captor))
        }
        GameEvent::Murder(assault) => assault.tell(names),
        GameEvent::Desertion { faction, deserters } => {
            format!("{} cannot pay, and {deserters} units desert", of(faction))
        }
        GameEvent::Province { id, from, how: Transfer::Revolt, .. } => {
            format!("{} revolts against {}", names.place(id), names.owner(from))
        }
        GameEvent::Province { id, from, to, how } => {
            format!(
                "{} passes from {} to {} by {}",
                names.place(id),
                names.owner(from),
                names.owner(to),
                how.name()
            )
        }
        GameEvent::Eliminated { faction } => format!("{} is eliminated", of(faction)),
        GameEvent::Pact { a, b, was, status, .. } => {
            format!(
                "{} and {} go from {} to {}",
                of(a),
                of(b),
                status_name(was, names),
                status_name(status, names)
            )
        }
        GameEvent::Promise { promise, kept } => promise_report(promise, kept, names),
        GameEvent::Plan { ally, listener, province, advice } => {
            let advice = advice.map(|id| format!(", and advises an attack on {}", names.place(id)));
            format!(
                "{} tells {} of its plan to take {}{}",
                of(ally),
                of(listener),
                names.place(province),
                advice.unwrap_or_default()
            )
        }
        GameEvent::Discovery { faction, track, level } => {
            format!("{} reaches level {level} in {}", of(faction), track.name())
        }
        GameEvent::Card { faction, card } => format!("{} draws the card {}", of(faction), names.card(card)),
        GameEvent::Reason { faction, reason: Reason::Overruled { topic, order } } => {
            let deed = order.map_or("does nothing".to_owned(), |order| order.tell(names));
            format!("{} overrules its persona on {}, and {deed}", of(faction), spoken(topic))
        }
        GameEvent::Reason { faction, reason: Reason::Weighed { topic, ref options } } => {
            let topic = spoken(topic);
            return Some((format!("{} weighs: {topic}", of(faction)), weighed(options, names)));
        }
        GameEvent::Reason { faction, reason: Reason::LookedAhead(ref prospects) } => {
            let told = |(course, lead): &(Course, f64)| {
                let deed = match course {
                    Course::Strategy(None) => "plays on as before".to_owned(),
                    Course::Strategy(Some(persona)) => format!("plays as {persona}"),
                    Course::Move(order) => order.map_or("waits".to_owned(), |order| order.tell(names)),
                };
                format!("{lead:+.1} provinces ahead of the field if it {deed}")
            };
            return Some((
                format!("{} looks ahead, and rates its prospects", of(faction)),
                prospects.iter().map(told).collect(),
            ));
        }
    };
    Some((line, Vec::new()))
}

fn quantity_name(quantity: Quantity, names: &Names) -> String {
    match quantity {
        Quantity::Faction(faction, word) => format!("{} of {}", word.words(), names.of(faction)),
        Quantity::Province(id, word) => format!("{} of {}", word.words(), names.place(id)),
        Quantity::Standing { holder, subject } => {
            format!("opinion of {} for {}", names.of(holder), names.of(subject))
        }
        Quantity::Regard { holder, subject } => {
            format!("regard of {} for {}", names.of(holder), names.of(subject))
        }
    }
}

/// "-6.0 (2 * rival_espi)", or "+50.0" for a bare number.
fn term((name, points): &(String, f64)) -> String {
    let name = name.trim_start_matches(['-', '+', ' ']);
    if name.parse::<f64>().is_ok() { format!("{points:+.1}") } else { format!("{points:+.1} ({name})") }
}

fn odds(chance: Option<Chance>, terms: &Terms) -> Vec<String> {
    let parts: Vec<String> = terms.iter().map(term).collect();
    let parts = if parts.is_empty() { String::new() } else { format!(": {}", parts.join(" ")) };
    chance.map(|chance| format!("chance {:.0}%{parts}", 100.0 * chance.fraction())).into_iter().collect()
}

fn status_name(status: Status, names: &Names) -> String {
    match status {
        Status::War => "war".to_owned(),
        Status::Neutral => "neutrality".to_owned(),
        Status::Peace => "peace".to_owned(),
        Status::Alliance => "alliance".to_owned(),
        Status::Vassalage { lord } => format!("vassalage under {}", names.of(lord)),
    }
}

fn promise_report(promise: Promise, kept: bool, names: &Names) -> String {
    let duty = match promise.duty {
        Duty::Pay { .. } => "to pay".to_owned(),
        Duty::Attack(target) => format!("to attack {}", names.of(target)),
        Duty::Assault(province) => format!("to attack {}", names.place(province)),
        Duty::Spare(target) => format!("to spare {}", names.of(target)),
    };
    format!(
        "{} {} its promise to {} {duty}",
        names.of(promise.by),
        if kept { "keeps" } else { "breaks" },
        names.of(promise.to)
    )
}

fn battle_report(
    battle: &Battle,
    loser: Role,
    defeat: Defeat,
    rounds: u32,
    names: &Names,
) -> (String, Vec<String>) {
    let (place, called) =
        (names.place(battle.province), |role: Role| names.owner(battle.sides[role].faction));
    if battle.sides[Role::Defender].start.is_empty() {
        return (format!("{} enters {place} unopposed", called(Role::Attacker)), Vec::new());
    }
    let end = match defeat {
        Defeat::Routed => "routed",
        Defeat::Withdrew => "in retreat",
        Defeat::Repelled => "beaten off",
    };
    let line = format!(
        "{place}: victory for {} in round {rounds}, with {} {end}",
        called(loser.other()),
        called(loser)
    );
    let losses = |(role, side): (Role, &Side)| {
        format!("{}: {} fought, {} fell", called(role), side.start.describe(), side.fallen.count())
    };
    (line, battle.sides.iter().map(losses).collect())
}

/// Best first. Worth is in gold, and doing nothing is worth 0.
fn weighed(options: &[Weighed], names: &Names) -> Vec<String> {
    let mut ranked: Vec<&Weighed> = options.iter().collect();
    ranked.order_by(|a, b| b.chosen.cmp(&a.chosen).then(b.worth.total_cmp(&a.worth)));
    let told = |option: &&Weighed| {
        let Weighed { order, worth, chance, gain, loss, price, gold, chosen } = **option;
        let mark = if chosen { '>' } else { ' ' };
        let cost = match (gold > 0.0, price > 0.0) {
            (true, _) => format!("; costs {gold:.0} gold, and all its costs are valued at {price:.0}"),
            (false, true) => format!("; its cost is valued at {price:.0}"),
            (false, false) => String::new(),
        };
        format!(
            "{mark} {worth:+7.0} {} ({:.0}% of {gain:+.0}, else {:+.0}{cost})",
            order.tell(names),
            100.0 * chance,
            0.0 - loss
        )
    };
    let idle = (!options.iter().any(|option| option.chosen)).then(|| format!("> {:+7.0} does nothing", 0.0));
    idle.into_iter().chain(ranked.iter().take(OPTIONS_SHOWN).map(told)).collect()
}
