//! One scenario's check: plays until every verdict is decided.

use std::collections::HashSet;

use super::{
    BASELINE_GAMES, Baseline, Tolerances, Verdict, drift,
    finding::{Finding, Strictness},
    looks::{self, Look},
    range,
};
use crate::{
    batch::{Batch, Journal, Progress},
    error::{Error, Result},
    model::{Allowed, Model, expected_ranges},
    scenario::Scenario,
    sort::Sort,
    stats::{FEWEST_GAMES, Layout, Merge, Tally, family},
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
    ranges: Vec<Allowed>,
    baseline: Option<&'a Baseline>,
    /// The metrics to hold to the baseline, by index.
    guarded: Vec<usize>,
    /// The baseline, if playing its own games again to the same figures would show that nothing has drifted.
    replayable: Option<&'a Baseline>,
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
        if baseline.is_none() && scenario.expectations().is_empty() {
            return Err(Error::Input(format!(
                "there is nothing to check in {}: give it an [[expect]], or add --baseline FILE",
                quoted(scenario.name())
            )));
        }
        Self::of_any(scenario, model, baseline, options)
    }

    /// As [`Check::new`], even if there is nothing to check.
    pub fn of_any(
        scenario: &Scenario,
        model: &'a dyn Model,
        baseline: Option<&'a Baseline>,
        options: &'a Options,
    ) -> Result<Self> {
        let (name, metrics) = (quoted(scenario.name()), model.metrics());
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
        let ranges = expected_ranges(scenario, model)?;
        let replayable = baseline.filter(|baseline| {
            // Under changed rules, games that all come out alike show only that few others would not.
            let unseen = -libm::log(TAIL) / baseline.games as f64;
            let is_telling = unseen <= options.tolerances.rate || baseline.changes(scenario).is_empty();
            baseline.seed == scenario.seed() && baseline.games >= FEWEST_GAMES && is_telling
        });
        Ok(Self { model, seed: scenario.seed(), ranges, baseline, guarded, replayable, options })
    }

    pub fn cap(&self) -> u64 {
        self.options.cap.unwrap_or(2 * self.baseline.map_or(BASELINE_GAMES, |baseline| baseline.games))
    }

    /// Plays until every verdict is decided, or to the cap. `place` tells it from the journal's other checks.
    pub fn play(&self, progress: &Progress, journal: &Journal, place: usize) -> Result<Outcome> {
        let empty = || Tally::new(self.model.metrics(), &Layout::default());
        let (mut tally, cap) = (empty(), self.cap());
        let mut outcome = self.unjudged(cap);
        for look in looks::schedule(cap, self.replayable.map(|baseline| baseline.games)) {
            let batch = Batch { seed: self.seed, games: tally.games()..look.games, progress };
            let name = format!("check {place} to {}", look.games);
            tally.merge(journal.fold(
                &name,
                &batch,
                [self.model],
                [self.seed],
                empty,
                |tally, _, [seen]| tally.add_game(seen),
            )?);
            self.judge(&tally, &look, &mut outcome);
            let any = |verdict| outcome.findings.iter().any(|finding| finding.verdict == verdict);
            if !any(Verdict::Inconclusive) || (self.options.fail_fast && any(Verdict::Fail)) {
                break;
            }
        }
        Ok(outcome)
    }

    /// The verdicts on games that were played without a look.
    pub fn judge_once(&self, tally: &Tally) -> Outcome {
        let mut outcome = self.unjudged(tally.games());
        self.judge(tally, &Look { games: tally.games(), share: 1.0 }, &mut outcome);
        outcome
    }

    fn unjudged(&self, cap: u64) -> Outcome {
        Outcome {
            games: 0,
            cap,
            findings: Vec::new(),
            reproduced: false,
            unrecorded: self.held_to_baseline().1,
        }
    }

    /// Replaces the findings of the look before, but for a drift that the baseline's own games have ruled out.
    fn judge(&self, tally: &Tally, look: &Look, outcome: &mut Outcome) {
        let (metrics, (held, _)) = (self.model.metrics(), self.held_to_baseline());
        let shares = self.shares(&held);
        let (range_shares, drift_shares) = shares.split_at(self.ranges.len());
        let last_look = look.games == outcome.cap;
        let strictness =
            |share: f64| Strictness { pass: TAIL * look.share, fail: TAIL * look.share * share, last_look };

        let expected =
            self.ranges.iter().zip(range_shares).map(|(&Allowed { metric, range, .. }, &share)| {
                range::judge(&metrics[metric], range, tally.sample(metric), strictness(share))
            });
        let earlier = std::mem::replace(&mut outcome.findings, expected.collect());
        outcome.games = tally.games();
        let Some(baseline) = self.baseline else { return };
        if outcome.reproduced {
            return outcome.findings.extend(earlier.into_iter().skip(self.ranges.len()));
        }
        outcome.reproduced = self.replayable.is_some()
            && baseline.is_reproduced_by(metrics, tally, self.options.metrics.is_empty());
        for (&index, &share) in held.iter().zip(drift_shares) {
            let (metric, now) =
                (&metrics[index], drift::Side { figure: tally.figure(index), games: tally.games() });
            let finding = drift::judge(
                metric,
                baseline.side(&metric.name),
                now,
                self.options.tolerances,
                strictness(share),
            );
            outcome.findings.push(if outcome.reproduced { finding.unmoved() } else { finding });
        }
        outcome.findings.extend(self.missing(baseline));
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
        let ranges = self.ranges.iter().map(|range| (Some(range.wish), ""));
        let drifts = held.iter().map(|&index| (None, family(&self.model.metrics()[index].name)));
        shares(&ranges.chain(drifts).collect::<Vec<_>>())
    }

    /// A failure for each of the baseline's metrics that is no longer reported, unless metrics were chosen.
    fn missing(&self, baseline: &Baseline) -> Vec<Finding> {
        let reported: HashSet<&String> = self.model.metrics().iter().map(|metric| &metric.name).collect();
        let is_gone = |name: &&String| self.options.metrics.is_empty() && !reported.contains(name);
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
