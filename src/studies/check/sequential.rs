//! One scenario's check: plays until every verdict is decided.

use std::collections::HashSet;

use super::{
    BASELINE_GAMES, Baseline, Compiled, Tolerances, Verdict, drift,
    finding::Finding,
    looks::{self, Look, TAIL},
    paired::Changed,
    range,
};
use crate::{
    batch::{Batch, Journal, Progress},
    error::{Error, Result},
    model::{Allowed, Model},
    scenario::Scenario,
    sort::Sort,
    stats::{FEWEST_GAMES, Merge, Tally, family},
    studies::{
        changes::{Change, changes, rule_keys},
        families::shares,
        lab::no_games,
        metrics::{matching, outcomes},
    },
    wording::quoted,
};

#[derive(Clone, Default)]
pub struct Options {
    /// By default, twice the baseline's games.
    pub cap: Option<u64>,
    pub tolerances: Tolerances,
    /// Patterns of the metrics to hold to the baseline. None means every outcome.
    pub metrics: Vec<String>,
    pub fail_fast: bool,
    /// How many other scenarios are played under `--across`, which all share the chance of a false failure.
    pub across: Option<usize>,
}

/// All that is to be asked of one scenario.
pub struct Check<'a> {
    scenario: &'a Scenario,
    model: &'a dyn Model,
    ranges: Vec<Allowed>,
    changed: &'a [Changed],
    /// The keys of the scenario's own metrics.
    questions: Vec<&'a str>,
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
    /// With a game counted once for each set of rules that played it.
    pub played: u64,
    pub cap: u64,
    pub findings: Vec<Finding>,
    /// The baseline's own games were played again and gave its figures.
    pub reproduced: bool,
    /// Outcomes that the baseline does not know.
    pub unrecorded: Vec<String>,
}

impl<'a> Check<'a> {
    pub fn of(compiled: &'a Compiled, baseline: Option<&'a Baseline>, options: &'a Options) -> Result<Self> {
        Self::new(&compiled.scenario, &*compiled.model, &compiled.changed, baseline, options)
    }

    /// Refuses a baseline that does not fit.
    pub fn new(
        scenario: &'a Scenario,
        model: &'a dyn Model,
        changed: &'a [Changed],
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
        let ranges = range::gather(scenario, model, options.across.is_some())?;
        let replayable = baseline.filter(|baseline| {
            // Under changed rules, games that all come out alike show only that few others would not.
            let unseen = -libm::log(TAIL) / baseline.games as f64;
            let is_telling = unseen <= options.tolerances.rate || baseline.changes(scenario).is_empty();
            baseline.seed == scenario.seed() && baseline.games >= FEWEST_GAMES && is_telling
        });
        let questions = scenario.keys().filter(|key| key.name.starts_with("metrics.") && key.is_changed());
        let questions = questions.map(|key| key.name).collect();
        Ok(Self { scenario, model, ranges, changed, questions, baseline, guarded, replayable, options })
    }

    pub fn cap(&self) -> u64 {
        self.options.cap.unwrap_or(2 * self.baseline.map_or(BASELINE_GAMES, |baseline| baseline.games))
    }

    /// Plays until every verdict is decided, or to the cap. `place` tells it from the journal's other checks.
    pub fn play(&self, progress: &Progress, journal: &Journal, place: usize) -> Result<Outcome> {
        self.play_on(self.unjudged(self.cap()), progress, journal, place)
    }

    /// The verdicts on games that were played without a look. Differences still need games of their own.
    pub fn review(&self, tally: &Tally, progress: &Progress) -> Result<Outcome> {
        let mut outcome = self.unjudged(tally.games());
        self.judge(tally, &Look { games: tally.games(), share: 1.0 }, &mut outcome);
        self.play_on(outcome, progress, &Journal::default(), 0)
    }

    /// The scenario's own rules, and each change, are played only while one of their verdicts is open.
    fn play_on(
        &self,
        mut outcome: Outcome,
        progress: &Progress,
        journal: &Journal,
        place: usize,
    ) -> Result<Outcome> {
        let (model, seed) = (self.model, self.scenario.seed());
        let mut is_open = outcome.games == 0 && (self.baseline.is_some() || !self.ranges.is_empty());
        let (mut tally, mut reached) = (no_games(model), 0);
        let mut changes: Vec<_> =
            self.changed.iter().map(|changed| (changed.no_sums(model), Vec::new())).collect();
        let any = |findings: &[Finding], verdict| findings.iter().any(|finding| finding.verdict == verdict);
        for look in looks::schedule(outcome.cap, self.replayable.map(|baseline| baseline.games)) {
            let batch = Batch { seed, games: reached..look.games, progress };
            let (name, size) = (format!("check {place} to {}", look.games), look.games - reached);
            let (played_before, mut own_games) = (outcome.played, None);
            let mut shares = self.shares().into_iter().skip(self.ranges.len());
            for (number, (changed, (sums, findings))) in self.changed.iter().zip(&mut changes).enumerate() {
                let shares: Vec<f64> = shares.by_ref().take(changed.bounds.len()).collect();
                if reached > 0 && !any(findings, Verdict::Inconclusive) {
                    continue;
                }
                let part = changed.play(model, journal, &format!("{name} with change {number}"), &batch)?;
                own_games.get_or_insert_with(|| part.0[0].clone());
                sums.merge(part);
                outcome.played += 2 * size;
                let judge =
                    |(index, share)| changed.judge(model, sums, index, look.strictness(share, outcome.cap));
                *findings = shares.into_iter().enumerate().map(judge).collect();
            }
            if is_open {
                tally.merge(match own_games {
                    Some(part) => part,
                    None => {
                        outcome.played += size;
                        journal.fold(
                            &name,
                            &batch,
                            [model],
                            [seed],
                            || no_games(model),
                            |tally, _, [seen]| tally.add_game(seen),
                        )?
                    }
                });
                self.judge(&tally, &look, &mut outcome);
                let judged = if outcome.reproduced {
                    &outcome.findings[..self.ranges.len()]
                } else {
                    &outcome.findings
                };
                is_open = any(judged, Verdict::Inconclusive);
            }
            if outcome.played == played_before {
                break;
            }
            reached = look.games;
            let has_failed = any(&outcome.findings, Verdict::Fail)
                || changes.iter().any(|(_, own)| any(own, Verdict::Fail));
            if self.options.fail_fast && has_failed {
                break;
            }
        }
        outcome.games = outcome.games.max(reached);
        let after_ranges = self.ranges.len()..self.ranges.len();
        outcome.findings.splice(after_ranges, changes.into_iter().flat_map(|(_, findings)| findings));
        Ok(outcome)
    }

    fn unjudged(&self, cap: u64) -> Outcome {
        Outcome {
            games: 0,
            played: 0,
            cap,
            findings: Vec::new(),
            reproduced: false,
            unrecorded: self.held_to_baseline().1,
        }
    }

    /// Replaces the findings of the look before, but for a drift that the baseline's own games have ruled out.
    fn judge(&self, tally: &Tally, look: &Look, outcome: &mut Outcome) {
        let (metrics, (held, _)) = (self.model.metrics(), self.held_to_baseline());
        let shares = self.shares();
        let (drift_shares, cap) = (&shares[shares.len() - held.len()..], outcome.cap);
        let expected =
            self.ranges.iter().zip(&shares).map(|(&Allowed { metric, range, wish }, &share)| Finding {
                expectation: Some(self.scenario.expectations()[wish].clone()),
                ..range::judge(&metrics[metric], range, tally.sample(metric), look.strictness(share, cap))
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
                look.strictness(share, cap),
            );
            outcome.findings.push(match now.figure {
                None if finding.verdict != Verdict::Fail && self.is_own_question(&metric.name) => {
                    Finding { verdict: Verdict::Inconclusive, value: None, ..finding }
                }
                _ if outcome.reproduced => finding.unmoved(),
                _ => finding,
            });
        }
        outcome.findings.extend(self.missing(baseline));
    }

    /// Whether the scenario itself declares this metric, so that having no cases is likely a mistake in it.
    fn is_own_question(&self, metric: &str) -> bool {
        let table = format!("metrics.{metric}.");
        self.questions.iter().any(|key| key.starts_with(&table))
    }

    /// The guarded metrics that the baseline knows, and the names of the rest.
    fn held_to_baseline(&self) -> (Vec<usize>, Vec<String>) {
        let Some(baseline) = self.baseline else { return Default::default() };
        let name = |index: usize| &self.model.metrics()[index].name;
        let (held, new): (Vec<usize>, Vec<usize>) =
            self.guarded.iter().partition(|&&index| baseline.metrics.contains_key(name(index)));
        (held, new.into_iter().map(|index| name(index).clone()).collect())
    }

    /// Each verdict's share of the chance of a false failure: the ranges, the differences, then the drifts.
    fn shares(&self) -> Vec<f64> {
        let ranges = self.ranges.iter().map(|range| (Some(range.wish), String::new()));
        let bounds = self.changed.iter().flat_map(|changed| &changed.bounds);
        let differences = bounds.map(|bound| (Some(usize::MAX), bound.expectation.label()));
        let held = self.held_to_baseline().0.into_iter();
        let drifts = held.map(|index| (None, family(&self.model.metrics()[index].name).to_owned()));
        let scenarios = 1 + self.options.across.unwrap_or(0);
        let shares = shares(&ranges.chain(differences).chain(drifts).collect::<Vec<_>>());
        shares.into_iter().map(|share| share / scenarios as f64).collect()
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
