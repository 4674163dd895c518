//! What the trainings measured, as tables.

use crate::{
    named::named,
    stats::{Figure, Fit, Interval, critical},
    table::{Schema, Table, rows},
};

pub const LEVELS: Schema<LevelRow> =
    Schema::new("adapt", "A row for each scenario, outcome and kind of trained player.");
pub const EFFECTS: Schema<EffectRow> =
    Schema::new("adapt_effects", "A row for each outcome, before and after the players adapt to the change.");

named! {
    pub enum Players { Unadapted, Adapted }
}

rows! {
    pub struct LevelRow {
        scenario: String = "The rules.",
        players: Players = "adapted were trained on these rules. unadapted were trained on the rules before the change.",
        metric: String as Metric = "The outcome.",
        mean: Interval as Measure = "Its mean over the trainings.",
        trainings: u64 = "The trainings behind the interval.",
        n: u64 = "The games, over all the trainings.",
        expectation: Option<Fit> = "met, unsure or missed, if the scenario expects a range.",
    }

    pub struct EffectRow {
        players: Players = "unadapted keep the habits that they learnt under A. adapted have learnt B.",
        metric: String as Metric = "The outcome.",
        a: f64 as Measure = "Its mean under A, with players who have learnt A.",
        diff: Interval as Measure = "B less A.",
        significant: Option<bool> = "1 if neither the dice nor the luck of training can explain it. Only headline outcomes are tested.",
    }
}

pub fn blank() -> Vec<Table> {
    vec![LEVELS.blank(), EFFECTS.blank()]
}

/// A figure that each training gave afresh.
#[derive(Clone, Copy)]
pub struct Repeated {
    mean: f64,
    error: f64,
    freedom: u64,
    /// Of the games alone.
    least_error: f64,
}

impl Repeated {
    /// `None` unless two trainings have data. Each is a figure, less another if there is one.
    pub fn of(trainings: impl Iterator<Item = (Figure, Option<Figure>)>) -> Option<Self> {
        let variance = |figure: Figure| figure.spread().powi(2) / figure.n as f64;
        let each = |(figure, less): (Figure, Option<Figure>)| {
            // Shared luck is given no credit, so a difference is held to the error of one side.
            (
                figure.mean - less.map_or(0.0, |less| less.mean),
                variance(figure).min(less.map_or(f64::MAX, variance)),
            )
        };
        let (values, variances): (Vec<f64>, Vec<f64>) = trainings.map(each).unzip();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        (count >= 2.0).then(|| Self {
            mean,
            error: (squares / (count - 1.0) / count).sqrt(),
            freedom: values.len() as u64 - 1,
            least_error: variances.iter().sum::<f64>().sqrt() / count,
        })
    }

    /// Student's interval over the trainings, but never narrower than the games' own luck would make it.
    pub fn interval(self, tail: f64) -> Interval {
        let reach = (critical(tail, self.freedom) * self.error)
            .max(critical(tail, u32::MAX.into()) * self.least_error);
        Interval::new(self.mean, (self.mean - reach, self.mean + reach))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{stats::Noise, studies::lab::study_rng};

    #[test]
    fn the_interval_is_students_over_the_trainings() {
        let figure = |mean| (Figure { mean, n: 1_000_000, noise: Noise::Spread(1.0) }, None);
        // The error is the root of 2.5 / 5, and t with 4 degrees of freedom is 2.776.
        let found = Repeated::of([1.0, 2.0, 3.0, 4.0, 5.0].map(figure).into_iter()).unwrap().interval(0.025);
        assert!((found.low - 1.037).abs() < 0.001 && (found.high - 4.963).abs() < 0.001, "{found:?}");
    }

    #[test]
    fn it_covers_the_truth_when_trainings_differ_far_more_than_games() {
        let mut dice = study_rng(5, 0);
        let mut training = || {
            let rate = 0.1 + 0.1 * (dice.random::<f64>() + dice.random::<f64>() + dice.random::<f64>());
            (Figure::rate((0..200).filter(|_| dice.random::<f64>() < rate).count() as u64, 200), None)
        };
        let mut covers = || {
            let found = Repeated::of((0..5).map(|_| training())).unwrap().interval(0.025);
            (found.low..found.high).contains(&0.25)
        };
        let covered = (0..1000).filter(|_| covers()).count();
        assert!((930..=980).contains(&covered), "{covered}");
    }
}
