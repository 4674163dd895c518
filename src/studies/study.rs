//! What the studies have in common: a plan that is checked in full, then played.

use super::lab::Lab;
use crate::{
    batch::{Journal, Progress},
    error::{Error, Result},
    model::{Results, page::Page},
    output::{Settings, SoFar, junit::Suite},
    scenario::Scenario,
    table::{Section, Table},
    wording::counted,
};
use std::path::PathBuf;

/// The most games that one study may plan.
pub const MOST_GAMES: u64 = 1_000_000_000;

/// What is known of a study without its input, which is enough to report on its saved results.
pub struct StudyKind {
    pub command: &'static str,
    /// Ends the title of its report.
    pub question: &'static str,
    /// Every table that it may write, with no rows.
    pub tables: fn() -> Vec<Table>,
    pub page: fn(&Results, &mut Page) -> Result<()>,
}

/// A question whose input has been checked, so that only its games remain to be played.
pub trait Study: Sync {
    fn kind(&self) -> &'static StudyKind;

    /// Each with the name of its file among the results. The first gives the model and the seed.
    fn scenarios(&self) -> Vec<(String, &Scenario)>;

    /// What else decides its results.
    fn settings(&self) -> Settings;

    fn plan(&self) -> Plan;

    /// Every file that was read for it.
    fn inputs(&self) -> Vec<PathBuf> {
        self.scenarios().iter().flat_map(|(_, scenario)| scenario.files()).cloned().collect()
    }

    /// What a fresh folder of its results is called, after the number.
    fn label(&self) -> String {
        format!("{}-{}", self.kind().command, self.scenarios()[0].1.short_name())
    }

    /// A gate is run for its exit status, so it is played again even if its folder is finished.
    fn is_gate(&self) -> bool {
        false
    }

    /// Whether it may play far fewer games than its plan has.
    fn may_stop_early(&self) -> bool {
        self.is_gate()
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings>;

    /// What can be shown when it is interrupted. A search has found nothing until it ends.
    fn so_far(&self, journal: &Journal) -> Result<SoFar> {
        Ok(SoFar { tables: Vec::new(), games: journal.games() })
    }
}

/// What is known of a study at once, when checking all of its input may take long.
pub struct Sketch {
    pub scenario: Scenario,
    /// About how many sets of rules must be checked, and how many games played.
    pub checks: usize,
    pub games: u64,
}

pub struct Plan {
    /// The most that will be played.
    pub games: u64,
    /// How they are spent, as in "11 points of 100 games".
    pub spending: String,
    /// The files that may be written, apart from the scenarios and the manifest.
    pub files: Vec<String>,
    /// Remarks on input that is valid but may not do what was meant.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Findings {
    /// The closing screen, verdict first.
    pub sections: Vec<Section>,
    pub tables: Vec<Table>,
    /// Other files: name and text.
    pub files: Vec<(String, String)>,
    pub next_steps: Vec<NextStep>,
    /// Bad news that must be heard even when there is no closing screen.
    pub warning: Option<String>,
    /// Its verdicts as test cases.
    pub suites: Vec<Suite>,
    /// Why a gate did not pass.
    pub failure: Option<Error>,
    /// The rules that it recommends, if it searched for any.
    pub advised: Option<Scenario>,
    /// The games that the manifest states. Unless the study says otherwise, those played in its [`Lab`].
    pub games: Option<u64>,
}

/// A command worth running on one of the files that were written.
pub struct NextStep {
    pub command: &'static str,
    pub file: String,
    pub flags: String,
}

/// Plays a study on the current pool, and counts its games.
pub fn conduct(study: &dyn Study, progress: &Progress, journal: &Journal) -> Result<(Findings, u64)> {
    let lab = Lab::new(progress, journal);
    let findings = study.conduct(&lab)?;
    let games = findings.games.unwrap_or(lab.played());
    Ok((findings, games))
}

pub fn refuse_oversized(plan: &Plan) -> Result<()> {
    if plan.games <= MOST_GAMES {
        return Ok(());
    }
    Err(Error::Input(format!(
        "that is {} ({}), and the limit is {}; lower --games, or ask for less",
        counted(plan.games, "game"),
        plan.spending,
        counted(MOST_GAMES, "game")
    )))
}

#[cfg(test)]
pub mod trial {
    //! Studies run from tests.

    use std::collections::BTreeMap;

    use super::*;
    use crate::{batch::pool, output::csv};

    pub type Row = BTreeMap<String, String>;

    /// Also holds the study to its plan.
    pub fn on_threads(threads: usize, study: &dyn Study) -> Findings {
        let (findings, played) = pool(Some(threads))
            .unwrap()
            .install(|| conduct(study, &Progress::hidden(), &Journal::default()))
            .unwrap();
        let plan = study.plan();
        assert!(played > 0 && played <= plan.games, "{played} games of a planned {}", plan.games);
        let tables = findings.tables.iter().map(Table::file_name);
        for name in tables.chain(findings.files.iter().map(|(name, _)| name.clone())) {
            assert!(plan.files.contains(&name), "{name} was not planned");
        }
        findings
    }

    pub fn findings(study: &dyn Study) -> Findings {
        on_threads(1, study)
    }

    pub fn assert_threads_do_not_matter(study: &dyn Study) {
        let (one, many) = (on_threads(1, study), on_threads(5, study));
        assert_eq!((one.tables, one.files, one.sections), (many.tables, many.files, many.sections));
    }

    pub fn texts(items: &[&str]) -> Vec<String> {
        items.iter().map(|&item| item.to_owned()).collect()
    }

    pub fn number(row: &Row, column: &str) -> f64 {
        row[column].parse().unwrap_or_else(|_| panic!("no number under {column} in {row:?}"))
    }

    #[track_caller]
    pub fn assert_refused<T>(outcome: Result<T>, part: &str) {
        let Err(Error::Input(message)) = outcome else { panic!("not refused; expected {part:?}") };
        assert!(message.contains(part), "expected {part:?} in:\n{message}");
    }

    impl Findings {
        /// A table as a reader of its CSV sees it.
        pub fn rows(&self, name: &str) -> Vec<Row> {
            let bytes = csv::encode(
                self.tables.iter().find(|table| table.name == name).unwrap(),
                csv::Dialect::Comma,
            );
            ::csv::Reader::from_reader(&bytes[..]).deserialize().map(|row| row.unwrap()).collect()
        }

        pub fn verdict(&self) -> &str {
            &self.sections[0].title
        }
    }
}
