//! A model for testing studies. A test states the true means as formulas of the keys, so it knows the answer.

use std::hash::{DefaultHasher, Hash, Hasher};

use rand::RngExt;

use crate::{
    error::Result,
    model::{
        Choice, Chronicle, Contender, GameKey, Goal, Model, ModelKind, Record, Restriction, Runner, Tier,
        stream,
    },
    scenario::{Scenario, rules},
    stats::{Layout, Metric, MetricKind, Observation, Role, Tally},
    table::{Column, Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "testbed",
    title: "The testbed",
    catalogue: &[include_str!("testbed.toml")],
    scenarios: include_dir::Dir::new("", &[]),
    default_scenario: "",
    vocabulary: &crate::formula::Vocabulary::NONE,
    compile: |scenario, _| compile(scenario),
};

pub fn scenario(rules: &str) -> Scenario {
    Scenario::from_text("test", &format!("model = \"testbed\"\n{rules}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

rules! {
    pub struct Knobs { a: f64, b: f64, c: f64, floor: f64, ceiling: f64 }
    pub struct Truth { chance: f64, level: f64, noise: f64 }
}

struct Testbed {
    metrics: Vec<Metric>,
    truth: Truth,
    ishigami: f64,
    /// The hero has an action for each, which it takes ten times a game for each point of taste.
    tastes: Vec<(String, f64)>,
    /// Any change of the rules changes this, and with it the luck of half the games, as in a real game.
    butterfly: u64,
}

fn compile(scenario: &Scenario) -> Result<Box<dyn Model>> {
    let Knobs { a, b, c, floor, ceiling } = scenario.root().read("knob")?;
    if floor > ceiling {
        return Err(scenario.root().invalid("knob.floor", "it is above the ceiling"));
    }
    let mut butterfly = DefaultHasher::new();
    scenario.keys().for_each(|key| key.number.map(f64::to_bits).hash(&mut butterfly));
    let metrics = [
        ("wins", MetricKind::Rate),
        ("level", MetricKind::Mean),
        ("ishigami", MetricKind::Mean),
        ("never_seen", MetricKind::Share),
    ];
    let taste = |name: String| scenario.root().child("taste").read(&name).map(|taste| (name, taste));
    Ok(Box::new(Testbed {
        metrics: metrics.map(|(name, kind)| Metric::new(name, kind, Role::Outcome)).into(),
        truth: scenario.root().read("truth")?,
        ishigami: a.sin() + 7.0 * b.sin().powi(2) + 0.1 * c.powi(4) * a.sin(),
        tastes: ('a'..='t').map(String::from).map(taste).collect::<Result<_>>()?,
        butterfly: butterfly.finish(),
    }))
}

impl Model for Testbed {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn layout(&self) -> Layout {
        Layout::default()
    }

    fn game_columns(&self) -> Vec<Column> {
        Vec::new()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(self)
    }

    fn tables(&self, _: &Tally) -> Vec<Table> {
        Vec::new()
    }

    fn action_counts(&self, tally: &Tally, contender: &str) -> Vec<(String, u64)> {
        let tastes = self.tastes.iter().filter(|_| contender == "hero");
        tastes.map(|(name, taste)| (name.clone(), (10.0 * taste) as u64 * tally.games())).collect()
    }

    fn screen(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    fn chronicle(&self, _: GameKey, _: bool) -> Result<Chronicle> {
        Ok(Chronicle::default())
    }

    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>> {
        let mut hero = Contender::new("hero", "wins", Goal::Most, vec![Choice::one_of("taste.bold", [0, 1])]);
        for (name, _) in &self.tastes {
            hero.choices.push(Choice::between(&format!("taste.{name}"), [0.0, 1.0, 6.0]));
            let (bar, actions) = (format!("taste.{name}=0"), vec![name.clone()]);
            hero.mechanics.push(Restriction { name: name.clone(), bar, actions, tier: Tier::Action });
        }
        let guard = Contender::new("guard", "level", Goal::Least, vec![Choice::one_of("knob.whole", 0..4)]);
        let who: String = scenario.root().read("cast.who")?;
        Ok([hero, guard].into_iter().filter(|contender| contender.name == who).collect())
    }
}

impl Runner for &Testbed {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let mut luck = stream(key, [0; 3]);
        if luck.random() {
            luck = stream(key, [1, self.butterfly, 0]);
        }
        let noise = self.truth.noise * 3f64.sqrt() * luck.random_range(-1.0..1.0);
        record.metrics[0] = Observation::flag(luck.random_bool(self.truth.chance));
        record.metrics[1] = Observation::of(self.truth.level + noise);
        record.metrics[2] = Observation::of(self.ishigami + noise);
        Ok(())
    }
}
