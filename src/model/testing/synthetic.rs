//! A cheap model with known truths and 200 outcomes as awkward as a real game's: correlated, heavy-tailed,
//! rare, and per attempt.

use rand::{Rng, RngExt};

use crate::{
    error::Result,
    model::{Chronicle, GameKey, Model, Record, Runner, stream},
    stats::{Layout, Metric, MetricKind, Observation, Role, Tally},
    table::{Column, Section, Table},
};

const MISSIONS: i32 = 36;
const ACTIONS: i32 = 113;

const FAMILIES: [(&str, i32, MetricKind, Role); 12] = [
    ("win_rate", 5, MetricKind::Rate, Role::Outcome),
    ("victory_rate", 3, MetricKind::Rate, Role::Outcome),
    ("seat_win_rate", 5, MetricKind::Rate, Role::Outcome),
    ("order_win_rate", 5, MetricKind::Rate, Role::Outcome),
    ("turns", 1, MetricKind::Mean, Role::Outcome),
    ("battles", 1, MetricKind::Mean, Role::Outcome),
    ("honor_final", 6, MetricKind::Mean, Role::Outcome),
    ("provinces_final", 5, MetricKind::Mean, Role::Outcome),
    ("standing_final", 20, MetricKind::Mean, Role::Outcome),
    ("mission_success", MISSIONS, MetricKind::Share, Role::Outcome),
    ("action_uses", ACTIONS, MetricKind::Mean, Role::Outcome),
    ("honor_cause", 5, MetricKind::Mean, Role::Cause),
];

#[derive(Clone)]
pub struct Synthetic {
    /// The truth of `win_rate.0`. The other four share the rest.
    pub favourite: f64,
    /// Added to `honor_cause.0`, and so to `honor_final.0` and the sum `honor_final.5`.
    pub bounty: f64,
    /// Added to every mission's chance.
    pub skill: f64,
    pub metrics: Vec<Metric>,
    /// The chance that a game has any attempt: from 1 down to one in a million.
    missions: Vec<f64>,
    actions: Vec<f64>,
}

impl Synthetic {
    pub fn new(favourite: f64) -> Self {
        let members = |(family, size, kind, role): (&'static str, i32, MetricKind, Role)| {
            (0..size).map(move |member| Metric::new(format!("{family}.{member}"), kind, role))
        };
        let fading = |count: i32| {
            (0..count).map(|rank| 1e-6f64.powf(f64::from(rank) / f64::from(count - 1))).collect()
        };
        let metrics = FAMILIES.into_iter().flat_map(members).collect();
        Self {
            favourite,
            bounty: 0.0,
            skill: 0.0,
            metrics,
            missions: fading(MISSIONS),
            actions: fading(ACTIONS),
        }
    }

    /// Whatever the number of attempts in a game, this many of them succeed on average.
    pub fn mission_chance(&self, rank: usize) -> f64 {
        [0.5, 0.2, 0.8, 0.02][rank % 4] + self.skill
    }

    /// The true mean of `action_uses.RANK`: when used at all, it is used 1, 2, 4, 8 or 16 times alike.
    pub fn action_uses(&self, rank: usize) -> f64 {
        self.actions[rank] * 31.0 / 5.0
    }
}

impl Runner for &Synthetic {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let luck = &mut stream(key, [0; 3]);
        let mut slots = record.metrics.iter_mut();
        let mut put = |seen| *slots.next().unwrap() = seen;
        let (mood, draw): (f64, f64) = luck.random();

        let rest = (draw - self.favourite) / (1.0 - self.favourite);
        let winner = if rest < 0.0 { 0 } else { 1 + (rest * 4.0) as u32 };
        let victory = u32::from(mood > 0.5) + u32::from(mood > 0.95);
        for (size, chosen) in
            [(5, winner), (3, victory), (5, luck.random_range(0..5)), (5, luck.random_range(0..5))]
        {
            (0..size).for_each(|member| put(Observation::flag(member == chosen)));
        }
        put(Observation::of(if victory == 0 { 150.0 } else { 150.0 - 100.0 * mood }));
        put(Observation::of(pareto(luck)));

        let mut honor = [(); 5].map(|()| 30.0 * mood - 10.0 * pareto(luck));
        honor[0] += self.bounty;
        honor.into_iter().chain([honor.iter().sum()]).for_each(|honor| put(Observation::of(honor)));
        (0..5).for_each(|faction| put(Observation::of(if faction == winner { 40.0 } else { 10.0 * mood })));
        (0..20).for_each(|_| put(Observation::of(100.0 * mood + 30.0 * luck.random::<f64>())));

        for (rank, &frequency) in self.missions.iter().enumerate() {
            let mut seen = Observation::default();
            if luck.random::<f64>() < frequency {
                // The attempts of one game share its mood, so they stand or fall together.
                let usual = self.mission_chance(rank);
                let chance = usual + (2.0 * mood - 1.0) * usual.min(1.0 - usual);
                let attempts = luck.random_range(1..=4u32);
                let successes = (0..attempts).filter(|_| luck.random::<f64>() < chance).count();
                seen = Observation::share(successes as f64, attempts.into());
            }
            put(seen);
        }
        for &frequency in &self.actions {
            let used = luck.random::<f64>() < frequency;
            put(Observation::of(if used { f64::from(1 << luck.random_range(0..5u32)) } else { 0.0 }));
        }
        honor.into_iter().for_each(|honor| put(Observation::of(honor - 30.0 * mood)));
        Ok(())
    }
}

/// Its mean is 4/3, and its tail is so heavy that it has no fourth moment.
fn pareto(luck: &mut impl Rng) -> f64 {
    1.0 / (1.0 - luck.random::<f64>()).sqrt().sqrt()
}

impl Model for Synthetic {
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

    fn screen(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    fn chronicle(&self, _: GameKey, _: bool) -> Result<Chronicle> {
        Ok(Chronicle::default())
    }
}
