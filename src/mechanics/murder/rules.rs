//! The compiled rules of one attempt, and the chances that they give.

use enum_map::EnumMap;

use super::character::{Mark, Marks, Population, Thresholds, read_by_mark};
use crate::{
    error::Result,
    named::{all, named, spoken},
    scenario::{Rule, Scope, rules},
};

named! {
    /// Everything that a scene rolls for.
    pub enum Check { Alerted, Suspicious, Success, Dirty, Noticed, Wounded, Revenge, FakeAlerted, FakeSuspicious }

    pub enum Awareness { Unaware, Suspicious, Alerted }

    /// When a victim calls the guards.
    pub enum Policy { Never, WhenAlerted, WhenSuspicious, Always }
}

impl Policy {
    pub fn calls_guards(self, awareness: Awareness) -> bool {
        match self {
            Self::Never => false,
            Self::WhenAlerted => awareness == Awareness::Alerted,
            Self::WhenSuspicious => awareness >= Awareness::Suspicious,
            Self::Always => true,
        }
    }
}

rules! {
    /// What a place adds to each chance, in points.
    #[derive(Copy, Debug, Default)]
    pub struct Setting { suspicious: f64, success: f64, dirty: f64 }

    /// What a victim's awareness adds to each chance, in points.
    #[derive(Copy, Default)]
    pub struct Wariness { success: f64, dirty: f64, noticed: f64 }

    /// The chances, in percent, of what accusing an innocent does to a character.
    pub struct Accusation { paranoid: f64, craven: f64 }
}

#[derive(Clone)]
struct Modifiers {
    base: f64,
    murderer: EnumMap<Mark, f64>,
    victim: EnumMap<Mark, f64>,
}

impl Rule for Modifiers {
    fn read(scope: &Scope) -> Result<Self> {
        let side = |side| read_by_mark(&scope.child(side), "trait or threshold", all());
        Ok(Self { base: scope.read("base")?, murderer: side("murderer")?, victim: side("victim")? })
    }
}

#[derive(Clone)]
pub struct Rules {
    pub assassin_kills: u32,
    pub recovery: f64,
    pub thresholds: Thresholds,
    pub population: Population,
    pub accusation: Accusation,
    checks: EnumMap<Check, Modifiers>,
    wariness: EnumMap<Awareness, Wariness>,
}

impl Rule for Rules {
    fn read(scope: &Scope) -> Result<Self> {
        let wariness = [Wariness::default(), scope.read("if_suspicious")?, scope.read("if_alerted")?];
        Ok(Self {
            assassin_kills: scope.read("assassin_kills")?,
            recovery: scope.read("recovery")?,
            thresholds: scope.read("thresholds")?,
            population: scope.read("population")?,
            accusation: scope.read("accusation")?,
            checks: scope.read("")?,
            wariness: EnumMap::from_array(wariness),
        })
    }
}

/// Two characters in one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meeting {
    pub murderer: Marks,
    pub victim: Marks,
    pub setting: Setting,
}

impl Rules {
    /// As a fraction of 1.
    pub fn chance(&self, check: Check, meeting: &Meeting, awareness: Awareness) -> f64 {
        let Modifiers { base, murderer, victim } = &self.checks[check];
        let (setting, wariness) = self.circumstances(check, meeting, awareness);
        let murderer: f64 = meeting.murderer.iter().map(|mark| murderer[mark]).sum();
        let victim: f64 = meeting.victim.iter().map(|mark| victim[mark]).sum();
        (base + murderer + victim + setting + wariness).clamp(0.0, 100.0) / 100.0
    }

    /// The terms of [`Self::chance`], in words.
    pub fn explain(&self, check: Check, meeting: &Meeting, awareness: Awareness) -> String {
        let Modifiers { base, murderer, victim } = &self.checks[check];
        let (setting, wariness) = self.circumstances(check, meeting, awareness);
        let mut terms = vec![("setting".to_owned(), setting), (format!("victim {awareness}"), wariness)];
        for (side, marks, points) in
            [("murderer", meeting.murderer, murderer), ("victim", meeting.victim, victim)]
        {
            terms.extend(marks.iter().map(|mark| (format!("{side} {}", spoken(mark)), points[mark])));
        }
        let terms = terms.iter().filter(|(_, points)| *points != 0.0);
        terms.fold(format!("base {base}"), |text, (cause, points)| format!("{text}, {cause} {points:+}"))
    }

    /// What the setting adds, and what the victim's awareness adds.
    fn circumstances(&self, check: Check, meeting: &Meeting, awareness: Awareness) -> (f64, f64) {
        let (setting, wariness) = (&meeting.setting, &self.wariness[awareness]);
        match check {
            Check::Suspicious | Check::FakeSuspicious => (setting.suspicious, 0.0),
            Check::Success => (setting.success, wariness.success),
            Check::Dirty => (setting.dirty, wariness.dirty),
            Check::Noticed => (0.0, wariness.noticed),
            Check::Alerted | Check::FakeAlerted | Check::Wounded | Check::Revenge => (0.0, 0.0),
        }
    }
}
