//! What a comparison found: for the screen and for spreadsheets.

use std::collections::BTreeMap;

use super::{
    Comparison,
    difference::{Difference, FEWEST},
};
use crate::{
    scenario::Scenario,
    studies::{
        changes::{self, Change, rule_keys},
        families::family,
        unit::Unit,
    },
    table::{Section, Table},
    wording::{counted, listed},
};

pub const SCENARIO_FILES: [&str; 2] = ["scenario_a.toml", "scenario_b.toml"];
pub const TABLE_FILES: [&str; 3] = ["compare.csv", "compare_causes.csv", "changed_keys.csv"];

const COLUMNS: [&str; 9] =
    ["metric", "a", "b", "diff", "ci_low", "ci_high", "significant", "effect", "saving"];

/// Of one family of outcomes, so that a hundred action counts do not crowd out the win rates.
const MOST_OF_A_FAMILY: usize = 3;
const MOST_CAUSES: usize = 6;

pub struct Report<'a> {
    scenarios: [&'a Scenario; 2],
    changes: Vec<Change>,
    comparison: Comparison,
}

impl<'a> Report<'a> {
    pub fn new(scenarios: [&'a Scenario; 2], comparison: Comparison) -> Self {
        let [a, b] = scenarios.map(rule_keys);
        Self { scenarios, changes: changes::changes(&a, &b), comparison }
    }

    pub fn tables(&self) -> [Table; 3] {
        let mut keys = Table::new("changed_keys", &["key", "a", "b"]);
        self.changes.iter().for_each(|change| keys.push(change.cells()));
        [table("compare", &self.comparison.outcomes), table("compare_causes", &self.comparison.causes), keys]
    }

    pub fn sections(&self) -> Vec<Section> {
        let mut sections = vec![self.heading()];
        if !self.changes.is_empty() {
            sections.push(changes::section("Keys that differ", ["A", "B"], &self.changes));
        }
        sections.push(self.outcomes());
        sections.extend(self.causes());
        sections
    }

    fn heading(&self) -> Section {
        let Comparison { games, same_luck, outcomes, .. } = &self.comparison;
        let [a, b] = self.scenarios;
        let luck = match same_luck {
            true => format!("on the same luck, seed {}", a.seed()),
            false => format!("on seeds {} and {}", a.seed(), b.seed()),
        };
        let mut notes = vec![self.verdict()];
        if self.changes.is_empty() {
            notes.push("A and B have the same rules.".into());
        }
        let lone = outcomes.iter().filter(|outcome| outcome.means[0].is_some() != outcome.means[1].is_some());
        let lone: Vec<&str> = lone.map(|outcome| outcome.metric.as_str()).collect();
        if !lone.is_empty() {
            notes.push(format!("Only one side has data for {}.", listed(&lone, 3)));
        }
        notes.extend(self.comparison.saving().filter(|_| *same_luck).map(|saving| {
            format!(
                "Without shared luck, the median outcome would need {saving:.1} times the games ({} each).",
                counted((saving * *games as f64) as u64, "game")
            )
        }));
        let title =
            format!("{} (A) against {} (B): {} each, {luck}", a.name(), b.name(), counted(*games, "game"));
        Section { title, notes, ..Section::default() }
    }

    fn verdict(&self) -> String {
        let Comparison { games, outcomes, .. } = &self.comparison;
        let (moved, all) = (significant(outcomes).count(), counted(outcomes.len(), "outcome"));
        match outcomes.first() {
            Some(first @ Difference { significant: true, .. }) => {
                let change = first.change().unwrap_or_default();
                let way = if change < 0.0 { "fell" } else { "rose" };
                let by = first.unit.distance(change);
                format!("{moved} of {all} moved beyond luck. Most of all, {} {way} by {by}.", first.metric)
            }
            _ if *games < FEWEST => {
                format!("Under {FEWEST} games are too few to tell a difference from luck.")
            }
            _ if outcomes.iter().all(|outcome| outcome.means[0] == outcome.means[1]) => {
                format!("No difference: each of the {all} came out exactly alike.")
            }
            _ => format!("No difference beyond luck in any of the {all}. More --games may show a small one."),
        }
    }

    fn outcomes(&self) -> Section {
        let mut seen = BTreeMap::new();
        let has_room = |outcome: &&Difference| {
            let count = seen.entry(family(&outcome.metric).to_owned()).or_insert(0);
            *count += 1;
            *count <= MOST_OF_A_FAMILY
        };
        let moved = significant(&self.comparison.outcomes);
        let shown: Vec<&Difference> = moved.clone().filter(has_room).collect();
        listing(
            "What moved, largest first for its spread between games",
            &shown,
            moved.count(),
            TABLE_FILES[0],
        )
    }

    /// The causes of one family share a unit, so they are ranked by the size of the change itself.
    fn causes(&self) -> Vec<Section> {
        let mut families: BTreeMap<&str, Vec<&Difference>> = BTreeMap::new();
        for cause in significant(&self.comparison.causes) {
            families.entry(family(&cause.metric)).or_default().push(cause);
        }
        let size = |cause: &Difference| cause.change().map_or(0.0, f64::abs);
        let section = |(family, mut causes): (&str, Vec<&Difference>)| {
            causes.sort_by(|x, y| size(y).total_cmp(&size(x)));
            let title = format!("Causes of {} that moved", family.trim_end_matches("_cause"));
            listing(&title, &causes[..causes.len().min(MOST_CAUSES)], causes.len(), TABLE_FILES[1])
        };
        families.into_iter().map(section).collect()
    }
}

impl Comparison {
    /// The median, over outcomes that differed in some game, of the games that pairing saves.
    pub(super) fn saving(&self) -> Option<f64> {
        let mut savings: Vec<f64> = self.outcomes.iter().filter_map(|outcome| outcome.saving).collect();
        savings.sort_by(f64::total_cmp);
        savings.get(savings.len() / 2).copied()
    }
}

fn significant(differences: &[Difference]) -> impl Iterator<Item = &Difference> + Clone {
    differences.iter().filter(|difference| difference.significant)
}

fn listing(title: &str, shown: &[&Difference], moved: usize, file: &str) -> Section {
    if shown.is_empty() {
        return Section::default();
    }
    let row = |difference: &&Difference| {
        let Difference { metric, unit, means, interval, .. } = difference;
        let [a, b] = means.map(|mean| mean.map(|mean| unit.level(mean)).unwrap_or_default());
        let change = difference.change().map(|change| unit.signed(change)).unwrap_or_default();
        let interval = interval.map(|(low, high)| format!("{} to {}", unit.signed(low), unit.signed(high)));
        let points = if *unit == Unit::Fraction { "points" } else { "" };
        vec![metric.clone(), a, b, change, interval.unwrap_or_default(), points.into()]
    };
    let more = (moved > shown.len()).then(|| format!("{file} has {} more.", moved - shown.len()));
    Section {
        title: title.into(),
        header: ["metric", "A", "B", "change", "95% interval", ""].map(String::from).into(),
        rows: shown.iter().map(row).collect(),
        notes: more.into_iter().collect(),
    }
}

fn table(name: &'static str, differences: &[Difference]) -> Table {
    let mut table = Table::new(name, &COLUMNS);
    for difference in differences {
        let Difference { metric, means: [a, b], interval, significant, effect, saving, .. } = difference;
        let (low, high) = interval.unzip();
        let mut row = vec![metric.as_str().into()];
        row.extend([*a, *b, difference.change(), low, high].map(Into::into));
        row.extend([u32::from(*significant).into(), (*effect).into(), (*saving).into()]);
        table.push(row);
    }
    table
}
