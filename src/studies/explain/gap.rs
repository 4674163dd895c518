//! The two sets of rules whose gap is explained, and games under any mix of them.

use std::slice;

use super::causes::Cause;
use crate::{
    batch::Batch,
    error::{Error, Result},
    model::{Compiler, Model},
    scenario::{Levelling, Mixer, Scenario, Swap, is_position_key},
    stats::{Estimate, Layout, Metric, Tally, family},
    studies::{
        changes::{changes, rule_keys},
        grouped_mean::{GroupSums, GroupedMean},
        lab::Lab,
        metrics::matching,
    },
    wording::{counted, listed, quoted},
};

/// The first of these under which the rules hold together is used.
const LEVELLINGS: [Levelling; 4] = [
    Levelling { drops_rules: true, levels_position: true },
    Levelling { drops_rules: false, levels_position: true },
    Levelling { drops_rules: true, levels_position: false },
    Levelling { drops_rules: false, levels_position: false },
];

pub struct Gap {
    pub metric: Metric,
    /// Whose gap from the others it is, unless it is between two scenarios.
    pub faction: Option<String>,
    pub swaps: Vec<Swap>,
    mixer: Mixer,
    compiler: Compiler,
}

/// The metric under one mix of the rules.
pub struct Mix {
    pub games: u64,
    /// `None` if no game had data.
    pub found: Option<(GroupedMean, Estimate)>,
}

impl Gap {
    /// Also returns remarks on what it leaves alone.
    pub fn of_faction(compiler: &Compiler, scenario: &Scenario, metric: &str) -> Result<(Self, Vec<String>)> {
        let mut gap = Self::blank(compiler, scenario, metric)?;
        let (factions, name) = (scenario.factions(), quoted(&gap.metric.name));
        let advice = "To explain the difference between two sets of rules, give a second scenario or --set-b";
        let Some(faction) =
            gap.metric.name.split('.').skip(1).find(|part| factions.contains(part)).map(String::from)
        else {
            let cause = match factions[..] {
                [] => format!("the model `{}` has no factions", scenario.model()),
                _ => format!("{name} names none of {}", listed(&factions, 8)),
            };
            return Err(Error::Input(format!(
                "with one scenario, explain tells why a faction differs from the others, but {cause}. {advice}"
            )));
        };
        let mut refusal = None;
        for levelling in LEVELLINGS {
            gap.swaps = scenario.traits(levelling);
            refusal = passed_over(gap.compile(gap.swaps.iter()))?.err();
            if refusal.is_none() {
                break;
            }
        }
        if let Some(refusal) = refusal {
            return Err(Error::Input(format!("the factions cannot be made alike: {refusal}\n{advice}")));
        }
        let is_left = scenario.keys().any(|key| key.name.starts_with("start.factions."))
            && !gap.swaps.iter().any(|swap| is_position_key(&swap.key));
        if gap.swaps.is_empty() {
            return Err(Error::Input(format!(
                "in {}, no key{} sets {faction} apart from the other factions, so there is nothing to take away. {advice}",
                quoted(scenario.name()),
                if is_left { " outside [start]" } else { "" }
            )));
        }
        let note =
            is_left.then(|| "the position under [start] is left as it is, and may be a cause too".to_owned());
        Ok((Self { faction: Some(faction), ..gap }, note.into_iter().collect()))
    }

    pub fn between(compiler: &Compiler, [a, b]: [&Scenario; 2], metric: &str) -> Result<Self> {
        if a.seed() != b.seed() {
            return Err(Error::Input(
                "--set-b cannot change `run.seed`, since every mix is played on the same luck; use --seed"
                    .into(),
            ));
        }
        let mut gap = Self::blank(compiler, b, metric)?;
        let keys = changes(&rule_keys(a), &rule_keys(b)).into_iter().map(|change| change.key);
        gap.swaps = keys.filter(|key| bears_on(&gap.metric, key)).map(|key| a.swap_to(b, key)).collect();
        if gap.swaps.is_empty() {
            return Err(Error::Input(
                "A and B have the same rules, so there is no difference to explain".into(),
            ));
        }
        passed_over(gap.compile(gap.swaps.iter()))?
            .map_err(|refusal| Error::Input(format!("under A, {refusal}")))?;
        Ok(gap)
    }

    /// `scenario` has every cause.
    fn blank(compiler: &Compiler, scenario: &Scenario, pattern: &str) -> Result<Self> {
        let model = compiler.compile(scenario)?;
        let metric = match matching(model.metrics(), &[pattern])?[..] {
            [place] => model.metrics()[place].clone(),
            ref places => {
                return Err(Error::Input(format!(
                    "--metric {} matches {}; name one, such as {}",
                    quoted(pattern),
                    counted(places.len(), "metric"),
                    model.metrics()[places[0]].name
                )));
            }
        };
        let mixer = Mixer::new(scenario, |key| bears_on(&metric, key))?;
        let compiler = compiler.measuring(slice::from_ref(&metric.name));
        Ok(Self { metric, faction: None, swaps: Vec::new(), mixer, compiler })
    }

    /// The model, and the metric's place in it.
    fn compile<'a>(&'a self, undone: impl Iterator<Item = &'a Swap>) -> Result<(Box<dyn Model>, usize)> {
        let model = self.compiler.compile(&self.mixer.without(undone)?)?;
        let place = model.metrics().iter().position(|metric| metric.name == self.metric.name);
        let place =
            place.ok_or_else(|| Error::Input(format!("there is no metric {}", quoted(&self.metric.name))))?;
        Ok((model, place))
    }

    fn compile_mix(&self, causes: &[Cause], present: &[bool]) -> Result<(Box<dyn Model>, usize)> {
        let absent = causes.iter().zip(present).filter(|(_, is_present)| !**is_present);
        let undone: Vec<&Swap> =
            absent.flat_map(|(cause, _)| &cause.swaps).map(|&swap| &self.swaps[swap]).collect();
        self.compile(undone.into_iter())
    }

    pub fn accepts(&self, causes: &[Cause], present: &[bool]) -> Result<bool> {
        Ok(passed_over(self.compile_mix(causes, present))?.is_ok())
    }

    /// `None` for a mix that cannot be played. The rules with all causes, and with none, must be playable.
    pub fn play(
        &self,
        lab: &Lab,
        name: &str,
        causes: &[Cause],
        present: &[bool],
        seed: u64,
        games: u64,
    ) -> Result<Option<Mix>> {
        let played = self.compile_mix(causes, present).and_then(|(model, place)| {
            let batch = Batch { seed, games: 0..games, progress: lab.progress };
            let empty =
                || (GroupSums::new(games), Tally::new(&model.metrics()[place..=place], &Layout::default()));
            let (sums, tally) =
                lab.journal.fold(name, &batch, [&*model], [seed], empty, |(sums, tally), game, [seen]| {
                    sums.add(game, seen[place]);
                    tally.add_game(&seen[place..=place]);
                })?;
            Ok(Mix { games, found: sums.grouped_mean().zip(tally.estimate(0)) })
        });
        let is_an_end = present.iter().all(|&own| own == present[0]);
        if is_an_end { played.map(Some) } else { passed_over(played).map(|played| played.ok()) }
    }
}

/// The scenario's other metrics change no game, and may read a rule that a mix lacks.
fn bears_on(metric: &Metric, key: &str) -> bool {
    key.strip_prefix("metrics.").is_none_or(|rest| family(rest) == family(&metric.name))
}

/// Sets a refusal of the rules apart from a failure of the job.
fn passed_over<T>(outcome: Result<T>) -> Result<std::result::Result<T, String>> {
    match outcome {
        Err(Error::Input(refusal)) => Ok(Err(refusal)),
        other => other.map(Ok),
    }
}
