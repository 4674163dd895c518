//! `sensitivity`: which keys move a metric. A regression or Morris's method screens many, and Sobol's weighs a few.

mod morris;
mod page;
mod regression;
mod screening;
mod settle;
mod shares;
mod sobol;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

use std::ops::Range;

use super::{
    grouped_mean::GroupedMean,
    lab::Lab,
    metrics, notes,
    study::{Findings, Plan, Sketch, Study, refuse_oversized},
    vary::{self, Knob},
};
use crate::{
    error::{Error, Result},
    model::Compiler,
    named::named,
    output::{SCENARIO_FILE, Settings, flag},
    scenario::Scenario,
    stats::Metric,
    studies::study::StudyKind,
    wording::{counted, number_text},
};

pub static KIND: StudyKind = StudyKind {
    command: "sensitivity",
    question: "which keys matter",
    tables: tables::blank,
    page: page::fill,
};

pub const MOST_SAMPLES: usize = vary::MOST_EVEN_POINTS;
const MOST_METRICS: usize = 32;

/// Unless told otherwise, more keys than this are screened and not weighed.
const FEW_KEYS: usize = 12;

/// Many points of few games say more than few points of many.
const GAMES_AT_A_POINT: u64 = 100;

/// A regression also gains by more points, until compiling their rules costs as much as playing them.
const GAMES_AT_A_POINT_OF_A_REGRESSION: u64 = 10;

/// The most means that a study may hold: points times metrics.
const MOST_MEANS: usize = 4_000_000;

named! {
    #[derive(clap::ValueEnum)]
    pub enum Method { Regression, Morris, Sobol }
}

impl Method {
    fn points(self, keys: usize, samples: usize) -> usize {
        match self {
            Self::Regression | Self::Morris => screening::points(self, keys, samples),
            Self::Sobol => samples * (keys + 2),
        }
    }
}

#[derive(Default)]
pub struct Request {
    pub metrics: Vec<String>,
    /// Without any, every number among the rules is screened.
    pub vary: Vec<String>,
    pub method: Option<Method>,
    pub samples: Option<usize>,
    pub games: Option<u64>,
}

impl Request {
    /// The method and the samples for so many keys.
    fn design(&self, keys: usize) -> (Method, usize) {
        let usual =
            if !self.vary.is_empty() && keys <= FEW_KEYS { Method::Sobol } else { Method::Regression };
        let method = self.method.unwrap_or(usual);
        (method, self.samples.unwrap_or(if method == Method::Sobol { 256 } else { 48 }))
    }

    /// Luck cannot be measured in fewer than two.
    fn games_at_a_point(&self, scenario: &Scenario, method: Method) -> u64 {
        let usual =
            if method == Method::Regression { GAMES_AT_A_POINT_OF_A_REGRESSION } else { GAMES_AT_A_POINT };
        self.games.unwrap_or(scenario.games().min(usual)).max(2)
    }

    fn flags(&self) -> Vec<String> {
        let Self { metrics, vary, method, samples, games } = self;
        [
            flag("--metric", metrics),
            flag("--vary", vary),
            flag("--method", method),
            flag("--samples", samples),
            flag("--games", games),
        ]
        .concat()
    }
}

pub struct Sensitivity {
    flags: Vec<String>,
    compiler: Compiler,
    scenario: Scenario,
    metrics: Vec<Metric>,
    knobs: Vec<Knob>,
    /// Whether the user named the keys, and so should hear of a game that fails.
    is_chosen: bool,
    method: Method,
    samples: usize,
    /// At each point.
    games: u64,
}

impl Sensitivity {
    /// `None` for input that will be refused.
    pub fn sketch(compiler: &Compiler, scenario: &Scenario, request: &Request) -> Option<Sketch> {
        let model = compiler.compile(scenario).ok()?;
        metrics::matching(model.metrics(), &request.metrics).ok()?;
        let keys = Knob::most(&*model, scenario, &request.vary);
        let (method, samples) = request.design(keys);
        let games =
            request.games_at_a_point(scenario, method).checked_mul(method.points(keys, samples) as u64)?;
        Some(Sketch { scenario: scenario.clone(), checks: 2 * keys, games })
    }

    pub fn new(compiler: &Compiler, scenario: Scenario, request: &Request) -> Result<Self> {
        let compiler = &compiler.measuring(&request.metrics);
        let model = compiler.compile(&scenario)?;
        let places = metrics::matching(model.metrics(), &request.metrics)?;
        if places.len() > MOST_METRICS {
            return Err(Error::Input(format!(
                "--metric matches {}, and the limit is {MOST_METRICS}",
                places.len()
            )));
        }
        let is_chosen = !request.vary.is_empty();
        let knobs = if is_chosen {
            Knob::read_all(compiler, &scenario, &request.vary)?
        } else {
            Knob::all(compiler, &scenario)?
        };
        if knobs.is_empty() {
            return Err(Error::Input("these rules have no number that can move".into()));
        }
        let (method, samples) = request.design(knobs.len());
        let study = Self {
            compiler: compiler.clone(),
            flags: request.flags(),
            metrics: places.into_iter().map(|place| model.metrics()[place].clone()).collect(),
            samples,
            games: request.games_at_a_point(&scenario, method),
            scenario,
            knobs,
            is_chosen,
            method,
        };
        // A regression holds each key's value at each point, and a Sobol sample is written with a column for each.
        let (metrics, keys) = (study.metrics.len(), study.knobs.len().div_ceil(4));
        let width = match method {
            Method::Regression => metrics + keys,
            Method::Morris => metrics,
            Method::Sobol => metrics * keys,
        };
        if study.points().saturating_mul(width) > MOST_MEANS {
            return Err(Error::Input(format!(
                "{} points are too many to hold for these keys and metrics; lower --samples, or name fewer",
                study.points()
            )));
        }
        refuse_oversized(&study.plan())?;
        Ok(study)
    }

    fn points(&self) -> usize {
        self.method.points(self.knobs.len(), self.samples)
    }

    /// The metrics at one point. `None` if the model refuses those values together.
    fn read(
        &self,
        sets: &[String],
        seed: u64,
        games: Range<u64>,
        lab: &Lab,
    ) -> Result<Option<Vec<Option<GroupedMean>>>> {
        let Some(model) = vary::if_valid(vary::compile(&self.compiler, &self.scenario, sets))? else {
            return Ok(None);
        };
        let means = lab.grouped_means(&format!("{sets:?}"), &*model, &self.metrics, seed, games);
        if self.is_chosen { means.map(Some).map_err(vary::at_point(sets)) } else { vary::if_valid(means) }
    }
}

impl Study for Sensitivity {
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
        let (verb, files) = match self.method {
            Method::Regression | Method::Morris => ("screen", vec![tables::EFFECTS.file_name()]),
            Method::Sobol => ("weigh", vec![tables::SHARES.file_name(), tables::SAMPLES.file_name()]),
        };
        let ranges =
            self.knobs.iter().map(|knob| (&knob.key, [knob.span.low, knob.span.high].map(number_text)));
        Plan {
            games: self.points() as u64 * self.games,
            spending: format!(
                "{} of {}, to {verb} {}",
                counted(self.points(), "point"),
                counted(self.games, "game"),
                counted(self.knobs.len(), "key")
            ),
            files,
            notes: notes::on_varied(&self.scenario, notes::ends(ranges)),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        match self.method {
            Method::Regression | Method::Morris => screening::conduct(self, lab),
            Method::Sobol => shares::conduct(self, lab),
        }
    }
}
