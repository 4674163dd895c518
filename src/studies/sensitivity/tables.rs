//! The tables of a sensitivity study. Each method has its own columns in `sensitivity.csv`.

use super::Method;
use crate::{
    stats::Interval,
    table::{Added, Cell, KeyValues, Schema, Table, rows},
};

const ABOUT: &str = "A row for each metric and key, strongest first.";
pub const EFFECTS: Schema<EffectRow> = Schema::new("sensitivity", ABOUT);
pub const SHARES: Schema<ShareRow> = Schema::new("sensitivity", ABOUT);
pub const SAMPLES: Schema<SampleRow> =
    Schema::new("sensitivity_samples", "A row for each point that was played, and metric.");

rows! {
    pub struct EffectRow {
        method: Method = "regression or morris.",
        metric: String as Metric = "What was measured.",
        key: String = "The key that was varied.",
        low: Cell = "The low end of its range.",
        high: Cell = "The high end of its range.",
        mu: Interval as Measure = "The mean change in the metric from the key's low end to its high end.",
        mu_star: f64 as Measure = "The mean absolute change. Luck inflates it.",
        size: f64 as Measure = "The root mean square change, with luck taken out.",
        sigma: f64 as Measure = "How much the change depends on the level or, by Morris, on other keys.",
        noise: f64 as Measure = "How far luck alone moves one step, or one point's part in mu.",
        n: u64 = "The steps taken, or the points that had data.",
        significant: Option<bool> = "1 if the effect is beyond luck. Empty if it was not tested.",
        games: Added<u64> = "The games at each point.",
    }

    pub struct ShareRow {
        method: Method = "sobol.",
        metric: String as Metric = "What was measured.",
        key: String = "The key that was varied.",
        low: Cell = "The low end of its range.",
        high: Cell = "The high end of its range.",
        first_order: f64 as Rate = "The share of the variance that the key causes alone.",
        first_order_low: f64 as Rate = "The low end of its 95% interval.",
        first_order_high: f64 as Rate = "The high end of its 95% interval.",
        total: f64 as Rate = "The share of the variance that the key has any part in.",
        total_low: f64 as Rate = "The low end of its 95% interval.",
        total_high: f64 as Rate = "The high end of its 95% interval.",
        spread: f64 as Measure = "The standard deviation that all the keys give the metric.",
        noise: f64 as Measure = "How far luck alone moves the mean at one point.",
        n: u64 = "The samples used.",
        games: Added<u64> = "The games at each point.",
    }

    pub struct SampleRow {
        sample: u64 = "The sample's number.",
        point: String = "A, B, or the key that a mix takes from B.",
        keys: KeyValues = "The point.",
        metric: String as Metric = "What was measured.",
        mean: f64 as Measure = "The mean over the point's games.",
    }
}

/// What a stage of a screening found of one key and metric. All but the last two are columns of an [`EffectRow`].
#[derive(Clone, Copy)]
pub struct Effect {
    pub mu: Interval,
    pub mu_star: f64,
    pub size: f64,
    pub sigma: f64,
    pub noise: f64,
    pub n: u64,
    /// What keys are ranked by.
    pub promise: f64,
    /// Whether it is beyond luck, among the keys and metrics of its stage.
    pub is_real: bool,
}

impl Effect {
    /// Of so many points, which are too few to tell anything.
    pub fn unknown(points: usize) -> Self {
        let [mu_star, size, sigma, noise] = [f64::NAN; 4];
        let (mu, n) = (Interval::NO_DATA, points as u64);
        Self { mu, mu_star, size, sigma, noise, n, promise: 0.0, is_real: false }
    }
}

pub fn blank() -> Vec<Table> {
    vec![EFFECTS.blank(), SHARES.blank(), SAMPLES.blank()]
}

impl EffectRow {
    pub fn is_real(&self) -> bool {
        self.significant == Some(true)
    }

    pub fn range(&self) -> String {
        format!("{}..{}", self.low, self.high)
    }
}

impl ShareRow {
    pub fn alone(&self) -> Interval {
        Interval::new(self.first_order, (self.first_order_low, self.first_order_high))
    }

    pub fn in_all(&self) -> Interval {
        Interval::new(self.total, (self.total_low, self.total_high))
    }

    pub fn range(&self) -> String {
        format!("{}..{}", self.low, self.high)
    }
}
