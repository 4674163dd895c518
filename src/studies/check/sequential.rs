//! One scenario's check: plays until every verdict is decided.

use super::{
    BASELINE_GAMES, Baseline, Tolerances, Verdict, drift,
    finding::{Finding, Strictness},
    looks,
    range::{Range, Span},
};
use crate::{
    batch::{Batch, Journal, Progress},
    error::{Error, Result},
    model::Model,
    scenario::Scenario,
    sort::Sort,
    stats::{Layout, Merge, Tally, family},
    studies::{
        changes::{Change, changes, rule_keys},
        families::shares,
        metrics::{matching, outcomes},
    },
    wording::quoted,
};

/// The chance, on each side and over all looks, that an interval misses its truth.
const TAIL: f64 = 0.025;

#[derive(Clone, Default)]
pub struct Options {
    /// By default, twice the baseline's games.
    pub cap: Option<u64>,
    pub tolerances: Tolerances,
    /// Patterns of the metrics to hold to the baseline. None means every outcome.
    pub metrics: Vec<String>,
    pub fail_fast: bool,
}

/// All that is to be asked of one scenario.
pub struct Check<'a> {
    model: &'a dyn Model,
    seed: u64,
    ranges: Vec<Range>,
    baseline: Option<&'a Baseline>,
    /// The metrics to hold to the baseline, by index.
    guarded: Vec<usize>,
    /// Whether the baseline was recorded with these very keys.
    same_keys: bool,
    options: &'a Options,
}

/// What a check found.
pub struct Outcome {
    pub games: u64,
    pub cap: u64,
    pub findings: Vec<Finding>,
    /// The baseline's own games were played again and gave its figures.
    pub reproduced: bool,
    /// Outcomes that the baseline does not know.
    pub unrecorded: Vec<String>,
}

impl<'a> Check<'a> {
    /// Refuses a check that could not fail, or a baseline that does not fit.
    pub fn new(
        scenario: &Scenario,
        model: &'a dyn Model,
        baseline: Option<&'a Baseline>,
        options: &'a Options,
    ) -> Result<Self> {
        let (name, metrics) = (quoted(scenario.name()), model.metrics());
        if baseline.is_none() && scenario.expectations().is_empty() {
            return Err(Error::Input(format!(
                "there is nothing to check in {name}: give it an [[expect]], or add --baseline FILE"
            )));
        }
        if let Some(other) =
            baseline.map(|baseline| &baseline.model).filter(|other| *other != scenario.model())
        {
            return Err(Error::Input(format!(
                "{name} plays the model `{}`, but its baseline was recorded with {}",
                scenario.model(),
                quoted(other)
            )));
        }
        let mut guarded = if options.metrics.is_empty() { outcomes(metrics) } else { Vec::new() };
        for pattern in &options.metrics {
            let mut matched = matching(metrics, &[pattern])?;
            matched
                .retain(|&index| baseline.is_some_and(|old| old.metrics.contains_key(&metrics[index].name)));
            if matched.is_empty() {
                return Err(Error::Input(format!(
                    "--metric {} matches nothing in the baseline",
                    quoted(pattern)
                )));
            }
            guarded.extend(matched);
        }
        guarded.order();
        guarded.dedup();
        let ranges = Range::of_all(scenario.expectations(), metrics);
        let same_keys = baseline.is_some_and(|baseline| baseline.changes(scenario).is_empty());
        Ok(Self { model, seed: scenario.seed(), ranges, baseline, guarded, same_keys, options })
    }

    pub fn cap(&self) -> u64 {
        self.options.cap.unwrap_or(2 * self.baseline.map_or(BASELINE_GAMES, |baseline| baseline.games))
    }

    /// Plays until every verdict is decided, or to the cap. `place` tells it from the journal's other checks.
    pub fn play(&self, progress: &Progress, journal: &Journal, place: usize) -> Result<Outcome> {
        let metrics = self.model.metrics();
        let empty = || (Tally::new(metrics, &Layout::default()), vec![Span::default(); self.ranges.len()]);
        let (mut seen, cap) = (empty(), self.cap());
        let replayable = self.baseline.filter(|baseline| self.same_keys && baseline.seed == self.seed);
        let (held, unrecorded) = self.held_to_baseline();
        let shares = self.shares(&held);
        let (range_shares, drift_shares) = shares.split_at(self.ranges.len());
        let mut reproduced: Option<Vec<Finding>> = None;
        let mut findings = Vec::new();

        for look in looks::schedule(cap, replayable.map(|baseline| baseline.games)) {
            let batch = Batch { seed: self.seed, games: seen.0.games()..look.games, progress };
            let name = format!("check {place} to {}", look.games);
            seen.merge(journal.fold(
                &name,
                &batch,
                [self.model],
                [self.seed],
                empty,
                |(tally, spans), _, [observations]| {
                    tally.add_game(observations);
                    spans
                        .iter_mut()
                        .zip(&self.ranges)
                        .for_each(|(span, range)| span.add(observations[range.metric]));
                },
            )?);
            let (tally, spans) = &seen;
            let strictness = |share: f64| Strictness {
                pass: TAIL * look.share,
                fail: TAIL * look.share * share,
                last_look: look.games == cap,
            };

            let ranges = self.ranges.iter().zip(spans).zip(range_shares);
            findings = ranges
                .map(|((range, span), &share)| {
                    range.judge(&metrics[range.metric], tally.figure(range.metric), span, strictness(share))
                })
                .collect();
            if let Some(baseline) = self.baseline {
                let drifts = held.iter().zip(drift_shares).map(|(&index, &share)| {
                    let now = drift::Side { figure: tally.figure(index), games: tally.games() };
                    let metric = &metrics[index];
                    drift::judge(
                        metric,
                        baseline.side(&metric.name),
                        now,
                        self.options.tolerances,
                        strictness(share),
                    )
                });
                if replayable.is_some_and(|baseline| baseline.is_reproduced_by(metrics, tally)) {
                    reproduced = Some(drifts.clone().map(Finding::unmoved).collect());
                }
                findings.extend(reproduced.clone().unwrap_or_else(|| drifts.collect()));
                findings.extend(self.missing(baseline));
            }

            let any = |verdict| findings.iter().any(|finding| finding.verdict == verdict);
            if !any(Verdict::Inconclusive) || (self.options.fail_fast && any(Verdict::Fail)) {
                break;
            }
        }
        Ok(Outcome { games: seen.0.games(), cap, findings, reproduced: reproduced.is_some(), unrecorded })
    }

    /// The guarded metrics that the baseline knows, and the names of the rest.
    fn held_to_baseline(&self) -> (Vec<usize>, Vec<String>) {
        let Some(baseline) = self.baseline else { return Default::default() };
        let name = |index: usize| &self.model.metrics()[index].name;
        let (held, new): (Vec<usize>, Vec<usize>) =
            self.guarded.iter().partition(|&&index| baseline.metrics.contains_key(name(index)));
        (held, new.into_iter().map(|index| name(index).clone()).collect())
    }

    /// Each verdict's share of the chance of a false failure: the ranges, then `held`.
    fn shares(&self, held: &[usize]) -> Vec<f64> {
        let ranges = self.ranges.iter().map(|range| (Some(range.expectation), ""));
        let drifts = held.iter().map(|&index| (None, family(&self.model.metrics()[index].name)));
        shares(&ranges.chain(drifts).collect::<Vec<_>>())
    }

    /// A failure for each of the baseline's metrics that is no longer reported, unless metrics were chosen.
    fn missing(&self, baseline: &Baseline) -> Vec<Finding> {
        let is_gone = |name: &&String| {
            self.options.metrics.is_empty() && self.model.metrics().iter().all(|metric| metric.name != **name)
        };
        baseline.metrics.keys().filter(is_gone).map(|name| Finding::missing(name)).collect()
    }
}

impl Outcome {
    /// The worst of its findings.
    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Inconclusive)
    }
}

impl Baseline {
    /// The keys in which `scenario` differs from the rules that were recorded.
    pub fn changes(&self, scenario: &Scenario) -> Vec<Change> {
        changes(&self.keys, &rule_keys(scenario))
    }
}
