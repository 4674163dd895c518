//! What `--update` says of the figures that it records, in a form fit for a pull request.

use super::{
    Baseline, Check, Compiled, Options, Verdict,
    screen::{self, Checked, LEFT_OUT},
};
use crate::{
    batch::Progress,
    error::{Error, Result},
    model::{MetricIndex, WIN_RATE},
    scenario::Scenario,
    sort::Sort,
    stats::{Tally, family},
    studies::{
        changes::{self, Change},
        difference::Difference,
        families::varied,
        recorded::Step,
    },
    table::{Section, Unit},
    wording::{counted, listed},
};

/// Of one family of metrics, and in all.
const MOST_SHOWN: [usize; 2] = [8, 24];

pub struct Update<'a> {
    pub baseline: Baseline,
    compiled: &'a Compiled,
    earlier: Option<&'a Baseline>,
    /// Of the expectations alone, since `--update` accepts a drift.
    checked: Checked<'a>,
}

impl<'a> Update<'a> {
    pub fn new(
        compiled: &'a Compiled,
        tally: &Tally,
        earlier: Option<&'a Baseline>,
        progress: &Progress,
    ) -> Result<Self> {
        let Compiled { scenario, model, .. } = compiled;
        let outcome = Check::of(compiled, None, &Options::default())?.review(tally, progress)?;
        Ok(Self {
            baseline: Baseline::record(scenario, model.metrics(), tally),
            compiled,
            earlier,
            checked: Checked::new(scenario, String::new(), None, outcome),
        })
    }

    pub fn sections(&self) -> Result<Vec<Section>> {
        let moves = match self.earlier {
            None => Vec::new(),
            Some(earlier) if earlier.model != self.baseline.model => {
                vec![prose(vec!["The entry that it replaces was of another model.".into()])]
            }
            Some(earlier) => self.moves(earlier)?,
        };
        let all = moves.into_iter().chain(self.checked.expectation_sections());
        Ok(all.filter(|section| *section != Section::default()).collect())
    }

    /// The failure if an expectation is broken.
    pub fn failure(updates: Vec<Self>) -> Option<Error> {
        let all: Vec<Checked> = updates.into_iter().map(|update| update.checked).collect();
        let is_broken = all.iter().any(|checked| checked.outcome.verdict() == Verdict::Fail);
        is_broken.then(|| Error::CheckFailed(screen::metrics_with(&all, Verdict::Fail)))
    }

    fn moves(&self, earlier: &Baseline) -> Result<Vec<Section>> {
        let Compiled { scenario, model, .. } = self.compiled;
        let [before, after] = [earlier, &self.baseline].map(|side| side.recorded(model.metrics()));
        let Step { outcomes, changes, .. } = Step::between([&before, &after], 1)?;
        let mut moved: Vec<&Difference> = outcomes.iter().filter(|outcome| outcome.significant).collect();
        // Then by the size of the move for the spread between games, as they come.
        moved.order_by_key(|Difference { metric, .. }| {
            let is_expected = scenario.all_expectations().iter().any(|each| each.matches(metric));
            [family(metric) != WIN_RATE.name, !is_expected]
        });

        let mut notes = Vec::new();
        if moved.is_empty() {
            let is_same = outcomes.iter().all(|outcome| outcome.change().is_none_or(|change| change == 0.0));
            notes.push(if is_same { "No figure moved." } else { "Nothing moved beyond luck." }.into());
        }
        if (earlier.games, earlier.seed) != (self.baseline.games, self.baseline.seed) {
            notes.push(format!(
                "The earlier figures came from {} of seed {}.",
                counted(earlier.games, "game"),
                earlier.seed
            ));
        }
        notes.extend(one_sided([earlier, &self.baseline], "Newly recorded", "Now with data"));
        notes.extend(one_sided([&self.baseline, earlier], "No longer reported", "Now without data"));
        let metrics = MetricIndex::new(before.metrics().chain(after.metrics()));
        Ok(vec![prose(notes), keys_section(scenario, changes), moved_section(&moved, &metrics)])
    }
}

fn prose(notes: Vec<String>) -> Section {
    Section { notes, ..Section::default() }
}

/// A line for the metrics that only `having` knows, and one for those that have data only there.
fn one_sided([lacking, having]: [&Baseline; 2], unknown: &str, empty: &str) -> Vec<String> {
    let (mut unknowns, mut empties) = (Vec::new(), Vec::new());
    for (name, figure) in &having.metrics {
        match lacking.metrics.get(name) {
            None => unknowns.push(name),
            Some(None) if figure.is_some() => empties.push(name),
            Some(_) => {}
        }
    }
    let lists = [(unknown, unknowns), (empty, empties)].into_iter().filter(|(_, names)| !names.is_empty());
    lists.map(|(what, names)| format!("{what}: {}.", listed(&names, 5))).collect()
}

/// Keys that are new and at their defaults come with a release, so they are only counted.
fn keys_section(scenario: &Scenario, changes: Vec<Change>) -> Section {
    let defaults: Vec<&str> = scenario.keys().filter(|key| !key.is_changed()).map(|key| key.name).collect();
    let (added, changed): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|change| change.before.is_none() && defaults.contains(&&*change.key));
    let title = if changed.is_empty() { "" } else { "Keys that changed" };
    let table = changes::section(title, ["before", "after"], &changed);
    let more = (changed.len() > table.rows.len()).then(|| LEFT_OUT(changed.len() - table.rows.len()));
    let added =
        (!added.is_empty()).then(|| format!("New, and at the default: {}.", counted(added.len(), "key")));
    let notes = more.into_iter().chain(added).collect();
    if changed.is_empty() { prose(notes) } else { Section { notes, ..table } }
}

fn moved_section(moved: &[&Difference], metrics: &MetricIndex) -> Section {
    if moved.is_empty() {
        return Section::default();
    }
    let row = |moved: &Difference| {
        let (unit, diff) = (metrics.unit(&moved.metric), moved.diff());
        let [before, after] = moved.means.map(|mean| unit.show(mean.unwrap_or(f64::NAN)));
        let points = if unit == Unit::Plain { "" } else { " points" };
        let change = unit.of_change();
        vec![
            moved.metric.clone(),
            before,
            after,
            change.signed(diff.mean) + points,
            change.signed_bounds(diff),
        ]
    };
    let shown = varied(moved.iter().copied(), |moved| &moved.metric, MOST_SHOWN);
    let more = (moved.len() > shown.len()).then(|| LEFT_OUT(moved.len() - shown.len()));
    Section::new("Moved beyond luck", &["metric", "before", "after", "change", "95% interval"])
        .with(shown.into_iter().map(row).collect(), more.into_iter().collect())
}
