//! `tune`: the smallest change to some keys that meets the expectations, confirmed on fresh games.

mod findings;
mod minimise;
mod own_values;
mod page;
mod search;
mod surface;
mod tables;
mod target;
#[cfg(test)]
mod tests;
mod verdict;

use findings::Tuning;
use own_values::OwnValues;
use search::{Budget, Search};
use target::{Target, Wish};

use super::{
    lab::Lab,
    metrics::Measured,
    notes,
    overlay::Overlay,
    study::{Findings, Plan, Study, refuse_oversized},
    vary::{self, Knob},
};
use crate::{
    error::{Error, Result},
    model::Compiler,
    output::{SCENARIO_FILE, Settings, flag},
    scenario::Scenario,
    stats::Fit,
    studies::study::StudyKind,
    table::Table,
    wording::{counted, number_text},
};

pub static KIND: StudyKind =
    StudyKind { command: "tune", question: "tuning to the targets", tables: tables::blank, page: page::fill };

const MOST_KEYS: usize = 24;
const TUNED_FILE: &str = "tuned.toml";

pub struct Request {
    /// Each `KEY=LOW..HIGH`, or a key or pattern alone.
    pub vary: Vec<String>,
    /// Each `METRIC=MIN..MAX`, besides the scenario's expectations.
    pub expect: Vec<String>,
    pub rounds: u64,
    /// Whether to play every point of every round, even once the search has settled.
    pub all_rounds: bool,
}

pub struct Tune {
    flags: Vec<String>,
    compiler: Compiler,
    scenario: Scenario,
    overlay: Overlay,
    knobs: Vec<Knob>,
    /// Each key's value in the scenario.
    current: Vec<f64>,
    own: Vec<OwnValues>,
    wishes: Vec<Wish>,
    targets: Vec<Target>,
    rounds: u64,
    all_rounds: bool,
    budget: Budget,
}

impl Tune {
    pub fn new(
        compiler: &Compiler,
        scenario: Scenario,
        Request { vary, expect, rounds, all_rounds }: &Request,
    ) -> Result<Self> {
        let wishes = expect.iter().map(|flag| Wish::from_flag(flag)).collect::<Result<Vec<_>>>()?;
        let compiler = &compiler.measuring(&Wish::patterns(&wishes));
        let model = compiler.compile(&scenario)?;
        let knobs = Knob::read_all(compiler, &scenario, vary)?;
        if knobs.len() > MOST_KEYS {
            return Err(Error::Input(format!(
                "that is {} keys, and the limit is {MOST_KEYS}; `candlesim sensitivity` finds those that matter",
                knobs.len()
            )));
        }
        let current = |knob: &Knob| {
            knob.current.ok_or_else(|| {
                let advice = "tune a weight or a param that it uses";
                Error::Input(format!("`{}` is a formula, with no one value to change; {advice}", knob.key))
            })
        };
        let tune = Self {
            compiler: compiler.clone(),
            flags: [
                flag("--vary", vary),
                flag("--expect", expect),
                flag("--rounds", [rounds]),
                all_rounds.then(|| "--all-rounds".into()).into_iter().collect(),
            ]
            .concat(),
            overlay: Overlay::of(&scenario)?,
            current: knobs.iter().map(current).collect::<Result<_>>()?,
            own: knobs.iter().map(|knob| OwnValues::of(&scenario, knob)).collect::<Result<_>>()?,
            targets: Target::gather(&scenario, &*model, &wishes)?,
            budget: Budget::new(knobs.len(), scenario.games()),
            scenario,
            knobs,
            wishes,
            rounds: *rounds,
            all_rounds: *all_rounds,
        };
        refuse_oversized(&tune.plan())?;
        Ok(tune)
    }

    /// The targets' metrics as `run` would give them. The search never plays this seed.
    fn measure(&self, name: &str, scenario: &Scenario, lab: &Lab) -> Result<Vec<Option<Measured>>> {
        let model = self.compiler.compile(scenario)?;
        let tally = lab.tally(name, &*model, scenario.seed(), 0..scenario.games())?;
        let place = |target: &Target| model.metrics().iter().position(|metric| *metric == target.metric);
        Ok(self.targets.iter().map(|target| Measured::of(&tally, place(target)?)).collect())
    }

    fn judge(&self, measured: &[Option<Measured>]) -> Fit {
        let judge = |(target, &seen): (&Target, _)| target.judge(seen, self.scenario.games());
        self.targets.iter().zip(measured).map(judge).max().unwrap_or(Fit::Met)
    }

    /// A key without a value is not set.
    fn tuned(&self, values: &[Option<f64>]) -> Result<Scenario> {
        let sets = self.knobs.iter().zip(values).filter_map(|(knob, &value)| Some(knob.set(value?)));
        vary::varied(&self.scenario, &sets.collect::<Vec<_>>())
    }
}

impl Study for Tune {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        vec![(SCENARIO_FILE.into(), &self.scenario)]
    }

    fn settings(&self) -> Settings {
        Settings { flags: self.flags.clone(), ..Settings::default() }
    }

    fn plan(&self) -> Plan {
        let confirming = self.scenario.games();
        let ranges =
            self.knobs.iter().map(|knob| (&knob.key, [knob.span.low, knob.span.high].map(number_text)));
        let mut notes = notes::on_varied(&self.scenario, notes::ends(ranges));
        for (knob, &now) in
            self.knobs.iter().zip(&self.current).filter(|(knob, now)| !knob.span.contains(**now))
        {
            notes.push(format!("`{}` is now {}, outside {}", knob.key, number_text(now), knob.range_text()));
        }
        notes.extend(self.scenario.unjudged_differences());
        Plan {
            games: 2 * confirming + self.budget.games_after(self.rounds),
            spending: format!(
                "{}{} of search, with {} before and after",
                if self.all_rounds { "" } else { "at most " },
                counted(self.rounds, "round"),
                counted(confirming, "game")
            ),
            files: tables::blank().iter().map(Table::file_name).chain([TUNED_FILE.into()]).collect(),
            notes,
        }
    }

    fn may_stop_early(&self) -> bool {
        !self.all_rounds
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let before = self.measure("before", &self.scenario, lab)?;
        if self.judge(&before) == Fit::Met {
            let (tuned, values) = (&self.scenario, &vec![None; self.knobs.len()]);
            return Ok(Tuning { tune: self, search: None, tuned, values, before: &before, after: &before }
                .findings());
        }
        let search = Search::run(self, lab)?;
        let values = &search.changes(&before);
        let tuned = &self.tuned(values)?;
        let after = self.measure("after", tuned, lab)?;
        Ok(Tuning { tune: self, search: Some(&search), tuned, values, before: &before, after: &after }
            .findings())
    }
}
