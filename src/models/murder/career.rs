//! One trial: a murderer goes from victim to victim, and each victim lives through fakes before the real thing.

use enum_map::EnumMap;
use rand::RngExt;

use crate::{
    error::Result,
    formula::floor,
    mechanics::murder::{
        character::{Mark, Marks, Skill},
        rules::{Meeting, Policy, Rules, Setting},
        scene::{Luck, Murderer, Outcome, Scene},
    },
    model::{
        GameKey, stream,
        trial::{Drawn, Roll},
    },
    scenario::{Rule, Scope, one_of, rules},
    wording::quoted,
};

rules! {
    pub struct Guards { policy: Policy, fake_share: f64, prestige: f64, opinion: f64 }

    /// Puts a victim's losses on one scale, that of prestige.
    pub struct Worth { life: f64, paranoid: f64, craven: f64, opinion: f64 }
}

/// How one part is filled: by a given character, or by one drawn from the population.
struct Casting {
    traits: Marks,
    drawn: bool,
    skills: EnumMap<Skill, Drawn>,
}

impl Rule for Casting {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { traits: scope.read("traits")?, drawn: scope.read("drawn")?, skills: scope.read("")? })
    }
}

impl Casting {
    fn cast(&self, rules: &Rules, mut roll: impl FnMut() -> f64) -> Marks {
        const MIDDLE: f64 = 0.5;
        let skills = EnumMap::from_fn(|skill| {
            floor(self.skills[skill].eval(Roll { roll: if self.drawn { roll() } else { MIDDLE } }))
        });
        let born = if self.drawn { rules.population.draw(roll) } else { Marks::default() };
        self.traits.iter().fold(born, Marks::with) | rules.thresholds.reached(&skills)
    }
}

/// What a stream of dice is for.
enum Purpose {
    Casting,
    Fakes,
    Attempt,
    Recovery,
}

pub struct Trial {
    pub rules: Rules,
    pub guards: Guards,
    pub victims: u32,
    /// Each once, in the order in which they were first listed.
    pub settings: Vec<(String, Setting)>,
    /// Places in `settings`. One that is listed twice is drawn twice as often.
    deck: Vec<usize>,
    worth: Worth,
    murderer: Casting,
    victim: Casting,
}

impl Rule for Trial {
    fn read(scope: &Scope) -> Result<Self> {
        let known = scope.child("settings").members();
        let (mut settings, mut deck) = (Vec::new(), Vec::new());
        for name in scope.read::<Vec<String>>("career.settings")? {
            if !known.contains(&name) {
                let cause = format!("unknown setting {}{}", quoted(&name), one_of(&name, &known));
                return Err(scope.invalid("career.settings", cause));
            }
            let place = settings.iter().position(|(listed, _)| *listed == name);
            deck.push(place.unwrap_or(settings.len()));
            if place.is_none() {
                let setting = scope.child("settings").read(&name)?;
                settings.push((name, setting));
            }
        }
        if deck.is_empty() {
            return Err(scope.invalid("career.settings", "it needs at least one setting"));
        }
        Ok(Self {
            rules: scope.read("")?,
            guards: scope.read("guards")?,
            victims: scope.read("career.victims")?,
            settings,
            deck,
            worth: scope.read("worth")?,
            murderer: scope.read("murderer")?,
            victim: scope.read("victim")?,
        })
    }
}

/// One victim's part in a career.
#[derive(Clone, Debug)]
pub struct Ordeal {
    /// Counts from 1.
    pub number: u32,
    /// As cast, before any fake left its scars.
    pub victim: Marks,
    pub fakes: u32,
    pub accusations: u32,
    /// In prestige: the victim's life if it was lost, and the price of each false accusation.
    pub loss: f64,
    pub setting: usize,
    pub attempt: Scene,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Career {
    /// Never empty once it is played.
    pub ordeals: Vec<Ordeal>,
    pub murderer: Murderer,
}

impl Trial {
    /// `watch` sees each scene, with the number of its victim and the place of its setting.
    pub fn play(&self, key: GameKey, career: &mut Career, mut watch: impl FnMut(u32, usize, &Scene)) {
        career.ordeals.clear();
        career.murderer =
            Murderer { marks: self.murderer.cast(&self.rules, dice(key, 0, Purpose::Casting)), kills: 0 };
        for number in 1..=self.victims {
            let victim = self.victim.cast(&self.rules, dice(key, number, Purpose::Casting));
            let cast = [career.murderer.marks, victim];
            let ordeal = self.ordeal(key, number, cast, self.guards.policy, &mut watch);
            career.murderer.live_through(
                &self.rules,
                &ordeal.attempt,
                dice(key, number, Purpose::Recovery)(),
            );
            let slain = ordeal.outcome == Outcome::Avenged;
            career.ordeals.push(ordeal);
            if slain {
                break;
            }
        }
    }

    /// The same victim, murderer and luck under another policy.
    pub fn relive(&self, key: GameKey, ordeal: &Ordeal, policy: Policy) -> Ordeal {
        let cast = [ordeal.attempt.meeting.murderer, ordeal.victim];
        self.ordeal(key, ordeal.number, cast, policy, &mut |_, _, _| {})
    }

    fn ordeal(
        &self,
        key: GameKey,
        number: u32,
        [murderer, victim]: [Marks; 2],
        policy: Policy,
        watch: &mut impl FnMut(u32, usize, &Scene),
    ) -> Ordeal {
        let (mut fakes, mut accusations, mut loss, mut scarred) = (0, 0, 0.0, victim);
        let mut roll = dice(key, number, Purpose::Fakes);
        while roll() < self.guards.fake_share {
            let (place, setting) = self.draw_setting(roll());
            let meeting = Meeting { murderer: Marks::default(), victim: scarred, setting };
            let fake = Scene::fake(&self.rules, meeting, policy, &Luck::draw(&mut roll));
            watch(number, place, &fake);
            fakes += 1;
            if fake.guards_called {
                accusations += 1;
                loss += self.price_of_accusation(fake.scars);
                scarred = fake.victim_after();
            }
        }
        let mut roll = dice(key, number, Purpose::Attempt);
        let (place, setting) = self.draw_setting(roll());
        let meeting = Meeting { murderer, victim: scarred, setting };
        let attempt = Scene::real(&self.rules, meeting, policy, &Luck::draw(roll));
        watch(number, place, &attempt);
        let outcome = attempt.outcome.unwrap_or(Outcome::Foiled);
        loss += if outcome.kills() { self.worth.life } else { 0.0 };
        Ordeal { number, victim, fakes, accusations, loss, setting: place, attempt, outcome }
    }

    fn price_of_accusation(&self, scars: Marks) -> f64 {
        let Self { guards, worth, .. } = self;
        let scar = |mark, worth| if scars.has(mark) { worth } else { 0.0 };
        guards.prestige
            + guards.opinion * worth.opinion
            + scar(Mark::Paranoid, worth.paranoid)
            + scar(Mark::Craven, worth.craven)
    }

    fn draw_setting(&self, roll: f64) -> (usize, Setting) {
        let place = self.deck[(roll * self.deck.len() as f64) as usize];
        (place, self.settings[place].1)
    }
}

/// Rolls from 0 up to 1. Victim 0 stands for the murderer.
fn dice(key: GameKey, victim: u32, purpose: Purpose) -> impl FnMut() -> f64 {
    let mut stream = stream(key, [victim.into(), purpose as u64, 0]);
    move || stream.random()
}
