//! One battle told attack by attack, as events and as a chronicle.

use rand::Rng;

use super::{
    attack::{Attack, Blow, Field, Luck},
    battle::Battle,
    unit::Unit,
};
use crate::{
    mechanics::combat::{Duel, HUNDREDTHS, Outcome},
    model::{Chronicle, Entry, Event},
};

const SIDES: [&str; 2] = ["attackers", "defenders"];
const KINDS: [&str; 5] = ["assault", "strike", "interception", "damage", "death"];

/// The name of a strike that nothing intercepted.
const HIT: &str = "hit";

pub fn event_names() -> Vec<String> {
    let names = |kind| match kind {
        "assault" | "interception" => Outcome::ALL.iter().map(|outcome| outcome.name()).collect(),
        "strike" => vec![HIT],
        _ => SIDES.to_vec(),
    };
    KINDS
        .into_iter()
        .flat_map(|kind| names(kind).into_iter().map(move |name| format!("{kind}.{name}")))
        .collect()
}

/// The same happenings in both forms.
#[derive(Default)]
pub struct Story {
    pub events: Vec<Event>,
    entries: Vec<Entry>,
}

impl Battle {
    /// Rolls the battle as [`Battle::play`] does.
    pub fn story(&self, rng: &mut impl Rng, why: bool) -> (Story, Field) {
        let (mut story, mut field) = (Story::default(), self.opening());
        while let Some(attack) = self.next_attack(&field) {
            let (before, mut rounds) = (field.clone(), String::new());
            let luck = attack.blow.roll(rng, |won| rounds.push(if won { 'A' } else { 'D' }));
            self.resolve(&mut field, &attack, luck);
            self.tell_attack(&mut story, &before, &attack, luck, why.then_some(&rounds));
            story.tell_wounds(attack.turn, SIDES[0], &self.attackers, &before.attackers, &field.attackers);
            story.tell_wounds(attack.turn, SIDES[1], &self.defenders, &before.defenders, &field.defenders);
        }
        (story, field)
    }

    pub fn chronicle(&self, rng: &mut impl Rng, why: bool) -> Chronicle {
        let (story, field) = self.story(rng, why);
        let left =
            |health: &[u16]| format!("{} of {}", health.iter().filter(|&&h| h > 0).count(), health.len());
        let ending = match self.outcome(&field) {
            Outcome::Win => "The attackers win",
            Outcome::Retreat => "The attackers draw off",
            Outcome::Loss => "The attackers are destroyed",
        };
        let (ours, theirs) = (left(&field.attackers), left(&field.defenders));
        Chronicle {
            odds: None,
            factions: SIDES.map(String::from).into(),
            kinds: KINDS.into(),
            opening: vec![format!("{}.", self.describe())],
            entries: story.entries,
            closing: vec![format!("{ending}. Left alive: {ours} attacking, {theirs} defending.")],
        }
    }

    pub fn describe(&self) -> String {
        let side = |units: &[Unit]| {
            let run = |same: &[Unit]| match same.len() {
                1 => same[0].name.clone(),
                count => format!("{count} {}", same[0].name),
            };
            units.chunk_by(|a, b| a.name == b.name).map(run).collect::<Vec<_>>().join(", ")
        };
        let (place, manner) = (self.setting.terrain.place(), if self.setting.psi { ", by psi" } else { "" });
        format!("{} against {} {place}{manner}", side(&self.attackers), side(&self.defenders))
    }

    /// `rounds` has a letter for the winner of each round, if the reasons are wanted.
    fn tell_attack(
        &self,
        story: &mut Story,
        field: &Field,
        attack: &Attack,
        luck: Luck,
        rounds: Option<&String>,
    ) {
        let actor = label(&self.attackers, attack.attacker);
        let mut opponent = attack.target;
        let (kind, chance, duel) = match (attack.blow, luck) {
            (Blow::Assault(duel), _) => ("assault", duel.win_chance(), Some(duel)),
            (Blow::Strike { interception: Some(met), .. }, Some(_)) => {
                opponent = met.by;
                ("interception", met.duel.win_chance(), Some(met.duel))
            }
            (Blow::Strike { interception, .. }, _) => {
                ("strike", 1.0 - interception.map_or(0.0, |met| met.odds.chance), None)
            }
        };
        let target = label(&self.defenders, opponent);
        let outcome = luck.map(|ending| ending.outcome);
        let result = match outcome {
            None => "",
            Some(Outcome::Win) => " and wins",
            Some(Outcome::Retreat) => " and retreats",
            Some(Outcome::Loss) => " and loses",
        };
        let verb = match kind {
            "assault" => "attacks",
            "strike" => "strikes",
            _ => "is intercepted, fights",
        };
        let notes = rounds.map_or(Vec::new(), |rounds| self.reasons(field, attack, opponent, duel, rounds));
        let (turn, text) = (attack.turn, format!("{actor} {verb} {target}{result}."));
        story.entries.push(Entry { turn, kind, factions: SIDES.map(String::from).into(), text, notes });
        story.events.push(Event {
            turn,
            kind,
            name: outcome.map_or(HIT, Into::into).to_owned(),
            actor,
            target,
            amount: luck.map(|ending| f64::from(ending.rounds_won + ending.rounds_lost)),
            chance: Some(chance),
            success: Some(outcome.is_none_or(|outcome| outcome == Outcome::Win)),
        });
    }

    fn reasons(
        &self,
        field: &Field,
        attack: &Attack,
        opponent: usize,
        duel: Option<Duel>,
        rounds: &str,
    ) -> Vec<String> {
        let ours = (&self.attackers[attack.attacker], field.attackers[attack.attacker].into());
        let theirs = (&self.defenders[opponent], field.defenders[opponent].into());
        let [attack, defence] = (self.fighters(ours, theirs, attack.turn))
            .map(|fighter| self.rules.combat.current(fighter) as f64 / HUNDREDTHS);
        let mut notes = vec![format!("strength {attack:.2} against {defence:.2}")];
        if let Some(duel) = duel {
            let Duel { dealt, taken, to_win, to_lose, .. } = duel;
            let (round, whole) = (100.0 * duel.round.chance, 100.0 * duel.win_chance());
            notes.push(format!("needs {to_win} hits of {dealt} before taking {to_lose} of {taken}"));
            notes.push(format!("wins {round:.1}% of rounds, so {whole:.2}% of such fights"));
            notes.push(format!("rounds went to (A)ttacker and (D)efender: {rounds}"));
        }
        notes
    }
}

impl Story {
    fn tell_wounds(&mut self, turn: u32, side: &str, units: &[Unit], before: &[u16], after: &[u16]) {
        for (at, (&was, &now)) in before.iter().zip(after).enumerate().filter(|(_, (was, now))| was != now) {
            let (actor, lost) = (label(units, at), was - now);
            let (kind, text) = match now {
                0 => ("death", format!("{actor} is destroyed.")),
                _ => ("damage", format!("{actor} loses {lost} hit points, leaving {now}.")),
            };
            self.entries.push(Entry { turn, kind, factions: vec![side.into()], text, notes: Vec::new() });
            let amount = Some(lost.into());
            self.events.push(Event { turn, kind, name: side.into(), actor, amount, ..Event::default() });
        }
    }
}

/// In a stack, a unit also has its place.
fn label(units: &[Unit], at: usize) -> String {
    if units.len() == 1 { units[at].name.clone() } else { format!("{} #{}", units[at].name, at + 1) }
}
