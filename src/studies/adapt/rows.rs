//! From each training's games to figures that allow for the luck of training.

use super::tables::{EffectRow, LevelRow, Players, Repeated};
use crate::{
    model::Model,
    scenario::Scenario,
    stats::{Figure, Interval, Metric, MetricKind, Tally, family},
    studies::metrics::outcomes,
};

/// The families of metrics that are tested, from the top of the model's partitions, besides those with expectations.
const HEADLINE_FAMILIES: usize = 2;

/// For each training, the metrics of one set of rules with one kind of player.
pub struct Measured {
    pub metrics: Vec<Metric>,
    pub tallies: Vec<Tally>,
}

impl Measured {
    fn figure(&self, training: usize, metric: &str) -> Option<Figure> {
        self.tallies[training].figure(self.metrics.iter().position(|known| known.name == metric)?)
    }

    fn figures<'a>(&'a self, metric: &'a str) -> impl Iterator<Item = Option<Figure>> + 'a {
        (0..self.tallies.len()).map(move |training| self.figure(training, metric))
    }
}

const BOTH: [Players; 2] = [Players::Unadapted, Players::Adapted];

/// Two for each outcome that has data with both kinds of player.
pub fn level_rows(scenario: &Scenario, measured: &[Measured; 2]) -> Vec<LevelRow> {
    let pair = |place: usize| {
        let metric = &measured[1].metrics[place].name;
        let [before, after] = [0, 1].map(|kind| {
            let figures = || measured[kind].figures(metric).flatten();
            let mean = Repeated::of(figures().map(|figure| (figure, None)))?.interval(0.025);
            let mean = match measured[1].metrics[place].kind {
                MetricKind::Rate => Interval { low: mean.low.max(0.0), high: mean.high.min(1.0), ..mean },
                _ => mean,
            };
            let expected = scenario.expectations().iter().filter(|expected| expected.matches(metric));
            Some(LevelRow {
                scenario: scenario.name().into(),
                players: BOTH[kind],
                metric: metric.clone(),
                mean,
                trainings: figures().count() as u64,
                n: figures().map(|figure| figure.n).sum(),
                expectation: expected
                    .map(|expected| {
                        mean.fit(expected.min.unwrap_or(f64::MIN), expected.max.unwrap_or(f64::MAX))
                    })
                    .max(),
            })
        });
        Some([before?, after?])
    };
    outcomes(&measured[1].metrics).into_iter().filter_map(pair).flatten().collect()
}

/// Likewise. Luck alone flags a headline in one study in twenty, for each kind of player.
pub fn effect_rows(
    scenario: &Scenario,
    model: &dyn Model,
    before: &Measured,
    after: &[Measured; 2],
) -> Vec<EffectRow> {
    let names = || outcomes(&before.metrics).into_iter().map(|place| &before.metrics[place].name);
    let is_headline = |metric: &&String| {
        model.partitions().iter().take(HEADLINE_FAMILIES).any(|&name| name == family(metric))
            || scenario.expectations().iter().any(|expected| expected.matches(metric))
    };
    let tail = 0.025 / names().filter(is_headline).count().max(1) as f64;
    let pair = |metric: &String| {
        let a =
            Repeated::of(before.figures(metric).flatten().map(|figure| (figure, None)))?.interval(0.025).mean;
        let [at_first, later] = [0, 1].map(|kind| {
            let pairs = after[kind].figures(metric).zip(before.figures(metric));
            let diff = Repeated::of(pairs.filter_map(|(b, a)| Some((b?, Some(a?)))))?;
            let strict = diff.interval(tail);
            let significant = is_headline(&metric).then_some(strict.low > 0.0 || strict.high < 0.0);
            Some(EffectRow {
                players: BOTH[kind],
                metric: metric.clone(),
                a,
                diff: diff.interval(0.025),
                significant,
            })
        });
        Some([at_first?, later?])
    };
    names().filter_map(pair).flatten().collect()
}
