//! One scene, real or fake: played with dice, or solved exactly.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::{
    character::{Mark, Marks},
    rules::{Awareness, Check, Meeting, Policy, Rules},
};
use crate::named::named;

named! {
    /// How a real attempt ends. `Survived` and `Avenged` are failures that the victim noticed.
    pub enum Outcome { Foiled, Clean, Dirty, Unnoticed, Survived, Avenged }
}

impl Outcome {
    pub fn kills(self) -> bool {
        matches!(self, Self::Clean | Self::Dirty)
    }

    /// Whether the murderer was seen.
    pub fn exposes(self) -> bool {
        matches!(self, Self::Dirty | Self::Survived | Self::Avenged)
    }
}

/// A roll for everything that a scene could ask, so that any two policies or rules meet the same luck.
#[derive(Clone, Copy)]
pub struct Luck {
    checks: EnumMap<Check, f64>,
    paranoid: f64,
    craven: f64,
}

impl Luck {
    pub fn draw(mut roll: impl FnMut() -> f64) -> Self {
        Self { checks: EnumMap::from_fn(|_| roll()), paranoid: roll(), craven: roll() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rolled {
    pub check: Check,
    pub chance: f64,
    pub hit: bool,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub meeting: Meeting,
    pub awareness: Awareness,
    pub guards_called: bool,
    /// `None` if the attempt was fake.
    pub outcome: Option<Outcome>,
    pub wounded: bool,
    /// The traits that accusing an innocent gave the victim.
    pub scars: Marks,
    pub rolls: ArrayVec<Rolled, 6>,
}

impl Scene {
    pub fn real(rules: &Rules, meeting: Meeting, policy: Policy, luck: &Luck) -> Self {
        let mut scene = Self::open(rules, meeting, policy, luck, senses(true));
        let outcome = if scene.guards_called {
            Outcome::Foiled
        } else if scene.roll(rules, luck, Check::Success) {
            if scene.roll(rules, luck, Check::Dirty) { Outcome::Dirty } else { Outcome::Clean }
        } else {
            scene.wounded = scene.roll(rules, luck, Check::Wounded);
            match scene.roll(rules, luck, Check::Noticed) {
                false => Outcome::Unnoticed,
                true if scene.roll(rules, luck, Check::Revenge) => Outcome::Avenged,
                true => Outcome::Survived,
            }
        };
        Self { outcome: Some(outcome), ..scene }
    }

    pub fn fake(rules: &Rules, meeting: Meeting, policy: Policy, luck: &Luck) -> Self {
        let scene = Self::open(rules, meeting, policy, luck, senses(false));
        let risks = [
            (Mark::Paranoid, luck.paranoid, rules.accusation.paranoid),
            (Mark::Craven, luck.craven, rules.accusation.craven),
        ];
        let gained = risks.into_iter().filter(|&(mark, roll, percent)| {
            scene.guards_called && roll < percent / 100.0 && !meeting.victim.has(mark)
        });
        Self { scars: gained.map(|(mark, ..)| mark).collect(), ..scene }
    }

    /// The victim's marks once the scene is over.
    pub fn victim_after(&self) -> Marks {
        self.scars.iter().fold(self.meeting.victim, Marks::with)
    }

    /// As far as the choice of calling the guards.
    fn open(rules: &Rules, meeting: Meeting, policy: Policy, luck: &Luck, checks: [Check; 2]) -> Self {
        let mut scene = Self {
            meeting,
            awareness: Awareness::Unaware,
            guards_called: false,
            outcome: None,
            wounded: false,
            scars: Marks::default(),
            rolls: ArrayVec::new(),
        };
        if scene.roll(rules, luck, checks[0]) {
            scene.awareness = Awareness::Alerted;
        } else if scene.roll(rules, luck, checks[1]) {
            scene.awareness = Awareness::Suspicious;
        }
        scene.guards_called = policy.calls_guards(scene.awareness);
        scene
    }

    fn roll(&mut self, rules: &Rules, luck: &Luck, check: Check) -> bool {
        let chance = rules.chance(check, &self.meeting, self.awareness);
        let hit = luck.checks[check] < chance;
        self.rolls.push(Rolled { check, chance, hit });
        hit
    }
}

/// The rolls for being alerted and for being suspicious.
fn senses(real: bool) -> [Check; 2] {
    if real { [Check::Alerted, Check::Suspicious] } else { [Check::FakeAlerted, Check::FakeSuspicious] }
}

/// The exact chance of each awareness, of a real attempt or of a fake.
pub fn awareness_odds(rules: &Rules, meeting: &Meeting, real: bool) -> EnumMap<Awareness, f64> {
    let [alerted, suspicious] = senses(real).map(|check| rules.chance(check, meeting, Awareness::Unaware));
    EnumMap::from_array([(1.0 - alerted) * (1.0 - suspicious), (1.0 - alerted) * suspicious, alerted])
}

/// The exact chance of each outcome of a real attempt.
pub fn odds(rules: &Rules, meeting: &Meeting, policy: Policy) -> EnumMap<Outcome, f64> {
    let revenge = rules.chance(Check::Revenge, meeting, Awareness::Unaware);
    let mut odds = EnumMap::default();
    for (awareness, share) in awareness_odds(rules, meeting, true) {
        if policy.calls_guards(awareness) {
            odds[Outcome::Foiled] += share;
            continue;
        }
        let [success, dirty, noticed] = [Check::Success, Check::Dirty, Check::Noticed]
            .map(|check| rules.chance(check, meeting, awareness));
        let (killed, failed) = (share * success, share * (1.0 - success));
        odds[Outcome::Clean] += killed * (1.0 - dirty);
        odds[Outcome::Dirty] += killed * dirty;
        odds[Outcome::Unnoticed] += failed * (1.0 - noticed);
        odds[Outcome::Survived] += failed * noticed * (1.0 - revenge);
        odds[Outcome::Avenged] += failed * noticed * revenge;
    }
    odds
}

/// What a murderer carries from one attempt to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Murderer {
    pub marks: Marks,
    pub kills: u32,
}

impl Murderer {
    /// Takes the fame, the skill and the wounds of a real attempt. `roll` decides whether a wound heals.
    pub fn live_through(&mut self, rules: &Rules, scene: &Scene, roll: f64) {
        self.kills += u32::from(scene.outcome.is_some_and(Outcome::kills));
        let gains = [
            (Mark::Assassin, self.kills >= rules.assassin_kills),
            (Mark::KnownMurderer, scene.outcome == Some(Outcome::Dirty)),
            (Mark::FailedMurderer, matches!(scene.outcome, Some(Outcome::Survived | Outcome::Avenged))),
            (Mark::Wounded, scene.wounded),
        ];
        self.marks =
            self.marks | gains.into_iter().filter_map(|(mark, gained)| gained.then_some(mark)).collect();
        if roll < rules.recovery / 100.0 {
            self.marks = self.marks.without(Mark::Wounded);
        }
    }
}
