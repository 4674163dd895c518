//! The verdict of each expectation under each scenario, and what they come to.

use super::rows::{AcrossRow, Survival};
use crate::{
    model::page::Conclusion,
    sort::Sort,
    studies::check::finding::Verdict,
    table::{Section, groups},
    wording::{counted, listed},
};

/// Of the findings of one verdict, and of the expectations. `across.csv` holds the rest.
const MOST_SHOWN: usize = 12;

/// Columns are numbered if their names come to more characters than this.
const WIDEST_HEADER: usize = 70;

pub struct Grid<'a> {
    rows: &'a [AcrossRow],
    /// The first is the one that was checked.
    pub scenarios: Vec<&'a str>,
    /// Each expectation, with the worst verdict of its metrics under each scenario.
    pub columns: Vec<(&'a str, Vec<Survival>)>,
}

impl<'a> Grid<'a> {
    pub fn new(rows: &'a [AcrossRow]) -> Self {
        let scenarios = groups(rows, |row| row.scenario.clone());
        let scenarios: Vec<&str> = scenarios.iter().map(|(_, rows)| rows[0].scenario.as_str()).collect();
        let column = |(_, rows): (String, Vec<&'a AcrossRow>)| {
            let worst = |scenario: &&str| {
                let own = rows.iter().filter(|row| row.scenario == *scenario);
                own.map(|row| row.verdict).max().unwrap_or(Survival::NotPlayed)
            };
            (rows[0].expectation.as_str(), scenarios.iter().map(worst).collect())
        };
        let columns = groups(rows, |row| row.expectation.clone()).into_iter().map(column).collect();
        Self { rows, scenarios, columns }
    }

    /// The scenarios under which some expectation got this verdict.
    fn scenarios_with(&self, verdict: Survival) -> Vec<&'a str> {
        let has = |&place: &usize| self.columns.iter().any(|(_, cells)| cells[place] == verdict);
        (0..self.scenarios.len()).filter(has).map(|place| self.scenarios[place]).collect()
    }

    pub fn verdict(&self) -> Verdict {
        match self.rows.iter().map(|row| row.verdict).max() {
            Some(Survival::Pass) => Verdict::Pass,
            Some(Survival::Fail) => Verdict::Fail,
            _ => Verdict::Inconclusive,
        }
    }

    /// The scenarios that decide the verdict.
    pub fn culprits(&self) -> String {
        let names = match self.verdict() {
            Verdict::Fail => self.scenarios_with(Survival::Fail),
            _ => [Survival::NotPlayed, Survival::Inconclusive].map(|kind| self.scenarios_with(kind)).concat(),
        };
        format!("under {}", listed(&names, 3))
    }

    pub fn conclusion(&self) -> Conclusion {
        let (tone, word) = (self.verdict().tone(), self.verdict().name().to_uppercase());
        let holds = |(_, cells): &&(_, Vec<Survival>)| cells.iter().all(|&cell| cell == Survival::Pass);
        let mut evidence = vec![format!(
            "Shown to hold under all of them: {} of {}.",
            self.columns.iter().filter(holds).count(),
            counted(self.columns.len(), "expectation")
        )];
        for (verdict, before, after) in [
            (Survival::Fail, "Broken under", ""),
            (Survival::NotPlayed, "Not played, and so not passed:", ""),
            (Survival::Inconclusive, "Undecided under", "; raise --games, unless the metric has no data"),
        ] {
            let names = self.scenarios_with(verdict);
            evidence.extend((!names.is_empty()).then(|| format!("{before} {}{after}.", listed(&names, 4))));
        }
        let others = counted(self.scenarios.len().saturating_sub(1), "other scenario");
        let own = self.scenarios.first().copied().unwrap_or_default();
        Conclusion { tone, headline: format!("{word}: {own}, across {others}"), evidence }
    }

    /// The findings of one verdict, each with its scenario. One that was not played says so once.
    pub fn findings(&self, verdict: Survival) -> Vec<&'a AcrossRow> {
        let mut rows: Vec<_> = self.rows.iter().filter(|row| row.verdict == verdict).collect();
        rows.dedup_by(|a, b| (&a.scenario, &a.message) == (&b.scenario, &b.message));
        rows
    }

    pub fn sections(&self, remarks: Vec<String>) -> Vec<Section> {
        let Conclusion { headline, evidence, .. } = self.conclusion();
        let mut sections = vec![Section::new(headline, &[]).with(Vec::new(), evidence), self.table()];
        let lines = |verdict| {
            // A line for every scenario comes before a second for any.
            let all = groups(self.findings(verdict), |row| row.scenario.clone());
            let mut turns: Vec<_> = all.iter().flat_map(|(_, rows)| rows.iter().enumerate()).collect();
            turns.order_by_key(|&(turn, _)| turn);
            let more = (turns.len() > MOST_SHOWN)
                .then(|| format!("across.csv has {} more.", turns.len() - MOST_SHOWN));
            let shown =
                turns.iter().take(MOST_SHOWN).map(|(_, row)| format!("{}: {}", row.scenario, row.message));
            shown.chain(more).collect()
        };
        let lists: [(&str, Vec<String>); 4] = [
            ("Failed", lines(Survival::Fail)),
            ("Not played", lines(Survival::NotPlayed)),
            ("Inconclusive", lines(Survival::Inconclusive)),
            ("Where the scenarios overlap", remarks),
        ];
        let lists = lists.into_iter().filter(|(_, lines)| !lines.is_empty());
        sections.extend(lists.map(|(title, lines)| Section::new(title, &[]).with(Vec::new(), lines)));
        sections
    }

    fn table(&self) -> Section {
        let mut columns: Vec<_> = self.columns.iter().collect();
        let hidden = columns.len().saturating_sub(MOST_SHOWN);
        if hidden > 0 {
            columns.order_by_key(|(_, cells)| std::cmp::Reverse(cells.iter().max()));
            columns.truncate(MOST_SHOWN);
        }
        let mut header: Vec<String> = columns.iter().map(|(name, _)| (*name).to_owned()).collect();
        let mut notes = Vec::new();
        if header.iter().map(|name| name.chars().count()).sum::<usize>() > WIDEST_HEADER {
            for (number, name) in (1..).zip(&mut header) {
                notes.push(format!("({number}) {name}"));
                *name = format!("({number})");
            }
        }
        notes
            .extend((hidden > 0).then(|| format!("across.csv has {}.", counted(hidden, "more expectation"))));
        header.insert(0, "scenario".into());
        let row = |(place, scenario): (usize, &&str)| {
            let cells = columns.iter().map(|(_, cells)| cell(cells[place]));
            [(*scenario).to_owned()].into_iter().chain(cells).collect()
        };
        let rows = self.scenarios.iter().enumerate().map(row).collect();
        Section { title: "Which expectations survive".into(), header, rows, notes }
    }
}

/// A failure is in capitals, to stand out in plain text.
pub fn cell(verdict: Survival) -> String {
    if verdict == Survival::Fail { "FAIL".into() } else { verdict.words() }
}
