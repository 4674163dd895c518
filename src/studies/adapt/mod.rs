//! `--adapt`: goes on from another study, with players who are trained several times under each set of rules.

mod rows;
pub mod tables;
pub mod verdict;

use std::path::PathBuf;

use rand::Rng;

use self::{
    rows::{Measured, effect_rows, level_rows},
    tables::{EFFECTS, EffectRow, LEVELS, LevelRow, Players},
};
use super::{
    lab::{Lab, stretch, study_rng},
    study::{Findings, Plan, Study, StudyKind, refuse_oversized},
    training::{Course, Rivals, arena_of, unused_name},
};
use crate::{
    batch::Journal,
    error::{Error, Result},
    model::{Compiler, MetricIndex, Model, learning::Policy},
    output::{Settings, SoFar, flag, render_markdown},
    scenario::Scenario,
    stats::{Fit, Metric},
    table::Table,
    wording::{counted, listed, quoted},
};

/// The games that measure a training under one set of rules, as a share of those that it learnt from.
const MEASURED_SHARE: u64 = 10;

#[derive(Clone, Copy)]
pub struct Request {
    pub trainings: u64,
    /// For each.
    pub games: u64,
}

/// The rules that a study's players adapt to.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Its two scenarios are the rules before and after a change.
    Change,
    /// Its scenario, and then the rules that it recommends.
    Advice,
    /// Each of its first so many scenarios, alone. A missed expectation fails it.
    Gate(usize),
}

pub struct Adapting<S> {
    study: S,
    subject: Subject,
    /// Without one, this is the study and no more.
    request: Option<Request>,
    compiler: Compiler,
}

/// One set of rules, with a player to train.
struct Side<'a> {
    /// Tells it from the study's others.
    place: usize,
    scenario: &'a Scenario,
    model: Box<dyn Model>,
    player: String,
    start: Policy,
}

impl<S: Study> Adapting<S> {
    pub fn new(compiler: &Compiler, study: S, subject: Subject, request: Option<Request>) -> Result<Self> {
        let adapting = Self { study, subject, request, compiler: compiler.clone() };
        if request.is_some() {
            let scenarios = adapting.given();
            scenarios
                .iter()
                .enumerate()
                .try_for_each(|(place, scenario)| adapting.side(place, scenario).map(drop))?;
            if let (Subject::Gate(_), Some(bare)) =
                (subject, scenarios.iter().find(|it| it.expectations().is_empty()))
            {
                let name = quoted(bare.name());
                return Err(Error::Input(format!(
                    "--adapt judges expectations, and {name} has no [[expect]]"
                )));
            }
            refuse_oversized(&adapting.plan())?;
        }
        Ok(adapting)
    }

    fn given(&self) -> Vec<&Scenario> {
        let count = match self.subject {
            Subject::Change => 2,
            Subject::Advice => 1,
            Subject::Gate(count) => count,
        };
        self.study.scenarios().into_iter().take(count).map(|(_, scenario)| scenario).collect()
    }

    fn side<'a>(&self, place: usize, scenario: &'a Scenario) -> Result<Side<'a>> {
        let compiler = self.compiler.measuring(&[]);
        let given = compiler.compile(scenario)?;
        let arena = arena_of(&*given, scenario)?;
        let start = arena
            .seated_policy()
            .or(arena.shipped_policy())
            .cloned()
            .unwrap_or_else(|| Policy::blank(arena.shape(), arena.critic()));
        let player = unused_name(arena, "adapted");
        let model = compiler.compile(&scenario.with(&arena.define(&player, ""))?)?;
        Ok(Side { place, scenario, model, player, start })
    }

    /// Each training's saved policy. Every side trains on the same luck.
    fn train(&self, side: &Side, Request { trainings, games }: Request, lab: &Lab) -> Result<Vec<String>> {
        let arena = arena_of(&*side.model, side.scenario)?;
        let train = |training| {
            let course = Course {
                name: format!("training {training} of side {}", side.place),
                arena,
                player: &side.player,
                rivals: Rivals::Selves,
                seed: study_rng(side.scenario.seed(), training).next_u64(),
                games,
                is_measured: false,
            };
            Ok(course.run(side.start.clone(), lab)?.policy.to_text(arena.shape()))
        };
        (0..trainings).map(train).collect()
    }

    /// Seats each policy everywhere. Each has games of its own, which are the same under every side.
    fn measure(
        &self,
        side: &Side,
        players: Players,
        policies: &[String],
        games: u64,
        lab: &Lab,
    ) -> Result<Measured> {
        let (arena, mut measured) =
            (arena_of(&*side.model, side.scenario)?, Measured { metrics: Vec::new(), tallies: Vec::new() });
        for (training, policy) in policies.iter().enumerate() {
            let mut sets = arena.define(&side.player, policy);
            sets.extend(arena.seats().iter().map(|seat| arena.assign(seat, &side.player)));
            let model = self.compiler.measuring(&[]).compile(&side.scenario.with(&sets)?)?;
            let name = format!("side {} with {players} players of training {training}", side.place);
            measured.tallies.push(lab.tally(
                &name,
                &*model,
                side.scenario.seed(),
                stretch(training, games),
            )?);
            measured.metrics = model.metrics().to_vec();
        }
        Ok(measured)
    }

    fn adapt(
        &self,
        scenarios: &[&Scenario],
        request: Request,
        lab: &Lab,
    ) -> Result<(Vec<LevelRow>, Vec<EffectRow>, Vec<Metric>)> {
        let (mut levels, mut effects, mut metrics) = (Vec::new(), Vec::new(), Vec::new());
        let (games, mut first): (_, Option<(Vec<String>, Measured)>) =
            (request.games.div_ceil(MEASURED_SHARE), None);
        for (place, scenario) in scenarios.iter().enumerate() {
            let side = self.side(place, scenario)?;
            let policies = self.train(&side, request, lab)?;
            let adapted = self.measure(&side, Players::Adapted, &policies, games, lab)?;
            if place == 0 && !matches!(self.subject, Subject::Gate(_)) {
                first = Some((policies, adapted));
                continue;
            }
            let untrained =
                || Ok(vec![side.start.to_text(arena_of(&*side.model, scenario)?.shape()); policies.len()]);
            let old = first.as_ref().map_or_else(untrained, |(policies, _)| Result::Ok(policies.clone()))?;
            let after = [self.measure(&side, Players::Unadapted, &old, games, lab)?, adapted];
            levels.extend(level_rows(scenario, &after));
            effects.extend(
                first.iter().flat_map(|(_, before)| effect_rows(scenario, &*side.model, before, &after)),
            );
            metrics.extend(after[1].metrics.iter().cloned());
        }
        Ok((levels, effects, metrics))
    }
}

impl<S: Study> Study for Adapting<S> {
    fn kind(&self) -> &'static StudyKind {
        self.study.kind()
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        self.study.scenarios()
    }

    fn settings(&self) -> Settings {
        let mut settings = self.study.settings();
        if let Some(Request { trainings, games }) = self.request {
            let flags =
                [vec!["--adapt".into()], flag("--trainings", [trainings]), flag("--training-games", [games])];
            settings.flags.extend(flags.concat());
        }
        settings
    }

    fn plan(&self) -> Plan {
        let mut plan = self.study.plan();
        let Some(Request { trainings, games }) = self.request else { return plan };
        let (sides, measurings) = match self.subject {
            Subject::Gate(count) => (count as u64, 2 * count as u64),
            _ => (2, 3),
        };
        let more = trainings.saturating_mul(sides * games + measurings * games.div_ceil(MEASURED_SHARE));
        plan.games = plan.games.saturating_add(more);
        plan.spending +=
            &format!(", and {} for {}", indicatif::HumanCount(more), counted(sides * trainings, "training"));
        plan.files.extend(tables::blank().iter().map(Table::file_name));
        plan
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.study.inputs()
    }

    fn label(&self) -> String {
        self.study.label()
    }

    fn is_gate(&self) -> bool {
        self.study.is_gate()
    }

    fn may_stop_early(&self) -> bool {
        self.study.may_stop_early()
    }

    fn so_far(&self, journal: &Journal) -> Result<SoFar> {
        self.study.so_far(journal)
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let mut findings = self.study.conduct(lab)?;
        let Some(request) = self.request else { return Ok(findings) };
        let (played, advised) = (lab.played(), findings.advised.take());
        let scenarios: Vec<&Scenario> = self.given().into_iter().chain(&advised).collect();
        let (levels, effects, metrics) = self.adapt(&scenarios, request, lab)?;
        let method = format!(
            "Trained players took every seat: {} of {} under each set of rules.",
            counted(request.trainings, "training"),
            counted(request.games, "game")
        );
        let sections = verdict::sections(&levels, &effects, &MetricIndex::new(&metrics), method);
        if let (Subject::Gate(_), Some((fit, culprits))) = (self.subject, verdict::worst(&levels)) {
            let culprits = format!("{}, once players adapt", listed(&culprits, 6));
            match (fit, &findings.failure) {
                (Fit::Missed, None | Some(Error::CheckInconclusive(_))) => {
                    findings.failure = Some(Error::CheckFailed(culprits))
                }
                (Fit::Unsure, None) => findings.failure = Some(Error::CheckInconclusive(culprits)),
                _ => {}
            }
            findings.suites.push(verdict::suite(&levels));
            for (_, text) in findings.files.iter_mut().filter(|(name, _)| name.ends_with(".md")) {
                *text += &format!("\n{}", render_markdown(&sections));
            }
        }
        findings.sections.extend(sections);
        findings.tables.extend([LEVELS.table(&levels), EFFECTS.table(&effects)]);
        findings.games = findings.games.map(|games| games + lab.played() - played);
        Ok(findings)
    }
}
