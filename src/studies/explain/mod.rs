//! `explain`: which rules cause this gap? Shares a gap in one metric among the keys behind it.

mod causes;
mod gap;
mod page;
mod screen;
mod screening;
mod shares;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

use causes::Cause;
use gap::Gap;
use shares::Cube;
use tables::Rows;

use super::{
    compare::{Compare, Side},
    lab::Lab,
    study::{Findings, Plan, Study, StudyKind},
};
use crate::{
    batch,
    error::Result,
    model::Compiler,
    output::{SCENARIO_FILE, Settings, flag},
    scenario::Scenario,
    table::Table,
    wording::counted,
};

pub static KIND: StudyKind = StudyKind {
    command: "explain",
    question: "what causes the gap",
    tables: tables::blank,
    page: page::fill,
};

pub const USUAL_CAUSES: u64 = 6;
pub const MOST_CAUSES: u64 = 10;

/// The mixes together play this many times `--games`, which makes an effect about as precise as a comparison.
const BUDGET: u64 = 5;
/// A mix plays at least these, if `--games` allows.
const FEWEST_OF_A_MIX: u64 = 100;

pub struct Request {
    pub metric: String,
    /// The most rows of the answer.
    pub causes: u64,
}

pub struct Explain {
    /// One, or A and B, each with the name of its file.
    scenarios: Vec<(String, Scenario)>,
    gap: Gap,
    suspects: Vec<Cause>,
    most_causes: usize,
    notes: Vec<String>,
}

impl Explain {
    /// Why does the faction that the metric names differ from the others?
    pub fn of_faction(compiler: &Compiler, scenario: Scenario, request: &Request) -> Result<Self> {
        let (gap, notes) = Gap::of_faction(compiler, &scenario, &request.metric)?;
        Ok(Self::new(vec![(SCENARIO_FILE.into(), scenario)], gap, request, notes))
    }

    /// Why does B differ from A? The sides are those of a comparison.
    pub fn between(compiler: &Compiler, sides: [Side; 2], request: &Request) -> Result<Self> {
        let compare = Compare::new(compiler, sides)?;
        let sides: Vec<_> =
            compare.scenarios().into_iter().map(|(file, side)| (file, side.clone())).collect();
        let gap = Gap::between(compiler, [&sides[0].1, &sides[1].1], &request.metric)?;
        Ok(Self::new(sides, gap, request, compare.plan().notes))
    }

    fn new(scenarios: Vec<(String, Scenario)>, gap: Gap, request: &Request, notes: Vec<String>) -> Self {
        let suspects = causes::suspects(&gap.swaps);
        Self { scenarios, gap, suspects, most_causes: request.causes as usize, notes }
    }

    fn first(&self) -> &Scenario {
        &self.scenarios[0].1
    }

    fn games_of_a_mix(&self, causes: usize) -> u64 {
        let games = self.first().games();
        if self.gap.metric.is_exact() {
            1
        } else {
            ((BUDGET * games) >> causes).max(FEWEST_OF_A_MIX).min(games)
        }
    }

    fn games_of_a_trial(&self, suspects: usize) -> u64 {
        if self.gap.metric.is_exact() {
            1
        } else {
            screening::games_of_a_trial(self.first().games(), suspects)
        }
    }
}

impl Study for Explain {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        self.scenarios.iter().map(|(file, scenario)| (file.clone(), scenario)).collect()
    }

    fn settings(&self) -> Settings {
        let causes = Some(self.most_causes as u64).filter(|&causes| causes != USUAL_CAUSES);
        let flags = [flag("--metric", [&self.gap.metric.name]), flag("--causes", causes)].concat();
        Settings { flags, ..Settings::default() }
    }

    /// Keys that turn out to need each other become one cause, so it allows for fewer of them too.
    fn plan(&self) -> Plan {
        let (suspects, causes) = (self.suspects.len(), self.suspects.len().min(self.most_causes));
        let sharing = (1..=causes).map(|count| self.games_of_a_mix(count) << count).max().unwrap_or(0);
        let screened = (causes + 1..=suspects)
            .map(|count| self.games_of_a_trial(count) * screening::trials(count) as u64);
        let screening = screened.max().unwrap_or(0);
        let mixes = format!(
            "{} under each of {} mixes of {}",
            counted(self.games_of_a_mix(causes), "game"),
            1 << causes,
            counted(causes, "cause")
        );
        let spending = match screening {
            0 => mixes,
            _ => format!(
                "{} to screen {}, then {mixes}",
                counted(screening, "game"),
                counted(self.gap.swaps.len(), "key")
            ),
        };
        let files = tables::blank().iter().map(Table::file_name).collect();
        Plan { games: screening + sharing, spending, files, notes: self.notes.clone() }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let (gap, seed) = (&self.gap, self.first().seed());
        let (mut causes, needs) = causes::tied(gap, self.suspects.clone())?;
        let (mut rough, mut played) = (Vec::new(), 0);
        if causes.len() > self.most_causes {
            let (effects, games) =
                screening::effects(gap, lab, &causes, &needs, seed, self.games_of_a_trial(causes.len()))?;
            let grouped = screening::grouped(&causes, &effects, self.most_causes);
            (rough, played) = (causes.into_iter().zip(effects).collect(), games);
            causes = causes::tied(gap, grouped)?.0;
        }
        let games = self.games_of_a_mix(causes.len());
        let mixes = batch::each(1 << causes.len(), |mix| {
            let present: Vec<bool> = (0..causes.len()).map(|cause| mix >> cause & 1 == 1).collect();
            gap.play(lab, &format!("mix {mix}"), &causes, &present, seed, games)
        })?;
        played += mixes.iter().flatten().map(|mix| mix.games).sum::<u64>();

        let mut cube = Cube::new(&gap.metric, mixes);
        if !cube.has_an_order() {
            causes = vec![Cause::of_all(&causes.iter().collect::<Vec<_>>())];
            cube = cube.ends();
        }
        let rows = Rows::of(gap, &causes, &cube, &rough);
        let sections = screen::sections(self, &rows);
        Ok(Findings { sections, tables: rows.tables(), games: Some(played), ..Findings::default() })
    }
}
