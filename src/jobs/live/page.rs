//! What the games so far show: a run's own figures, each set beside the pinned rules.

use std::{collections::HashMap, sync::Arc};

use serde::Serialize;

use super::Version;
use crate::{
    batch::{Pause, Progress},
    error::Result,
    model::{
        Allowed, Results, Summary,
        page::{
            Figure, Link, Page, Panel, Tone, View,
            chart::{Badge, Chart, IntervalRow, Intervals, LineStyle, Lines, Series},
            outcomes::OWN_METRICS,
        },
    },
    sort::Sort,
    stats::{FEWEST_GAMES, Fit, Interval, family},
    studies::{
        families::{ENDINGS, member, varied},
        watch::{Difference, Pairing, judge_expectations},
    },
    table::{Unit, groups},
    wording::{counted, spaced},
};

const WINS: &str = "wins";
const HEADLINES: &str = "headlines";
const EXPECTED: &str = "expectations";

/// Of a family, and in all.
const MOST_MOVED: [usize; 2] = [4, 24];
const MOST_HEADLINES: usize = 8;

/// The games of one version, beside those of the pinned one.
pub struct Watch {
    current: Arc<Version>,
    /// Unless the current version is the pinned one.
    pinned: Option<Pinned>,
}

struct Pinned {
    version: Arc<Version>,
    pairing: Pairing,
    /// Its own page, and the games behind that.
    page: (Page, u64),
}

/// All that is shown at one moment.
pub struct Look {
    pub games: u64,
    /// Its figures are in the order to show them. It has findings only at the end, since they assume one look.
    pub page: Page,
    /// `None` while the rules are the pinned ones.
    pub verdict: Option<String>,
    pub moved: Vec<Moved>,
}

/// An outcome that has moved beyond luck.
#[derive(Serialize)]
pub struct Moved {
    metric: String,
    about: String,
    before: String,
    after: String,
    change: String,
}

impl Watch {
    /// Both versions have one model and one seed.
    pub fn new(current: Arc<Version>, pinned: Arc<Version>) -> Self {
        let pinned = (!Arc::ptr_eq(&current, &pinned)).then(|| Pinned {
            pairing: Pairing::new([&pinned.outcome_metrics(), &current.outcome_metrics()]),
            version: pinned,
            page: Default::default(),
        });
        Self { current, pinned }
    }

    /// Plays the current rules until `pause`, then the pinned ones as far.
    pub fn play(&self, pause: Pause, progress: &Progress) -> Result<()> {
        self.current.play(self.current.goal(), pause, progress)?;
        self.pinned
            .iter()
            .try_for_each(|pinned| pinned.version.play(self.current.games(), &|| false, progress))
    }

    /// Call it once both versions have played some games.
    pub fn look(&mut self) -> Result<Look> {
        let current = &*self.current;
        let differences = self.pinned.as_mut().map(|pinned| pinned.catch_up(current)).transpose()?;
        let mut moved = Vec::new();
        let mut page = current.page(|results, page| {
            let summary = results.summary()?;
            headlines(results, &summary, page);
            expectations(
                results,
                &summary,
                judge_expectations(results.scenario, results.model, &current.played().tally)?,
                page,
            );
            let real = differences.iter().flatten().filter(|difference| difference.significant);
            moved.extend(
                varied(real, |each| &each.metric, MOST_MOVED)
                    .into_iter()
                    .map(|each| Moved::new(results, each)),
            );
            Ok(())
        })?;
        if let Some((pinned, differences)) = self.pinned.as_ref().zip(differences.as_ref()) {
            set_beside(&mut page, &pinned.page.0, differences);
        }
        put_in_order(&mut page);
        let games = current.games();
        if games < current.goal() {
            page.findings.clear();
        }
        Ok(Look { games, page, verdict: differences.map(|all| verdict(&all, games)), moved })
    }
}

impl Pinned {
    fn catch_up(&mut self, current: &Version) -> Result<Vec<Difference>> {
        if self.page.1 != self.version.games() {
            self.page = (self.version.page(|_, _| Ok(()))?, self.version.games());
        }
        let versions = [&*self.version, current];
        let played = versions.map(Version::played);
        for game in self.pairing.games()..played[0].tally.games().min(played[1].tally.games()) {
            self.pairing
                .add_game(|side, place| versions[side].observation(&played[side], game as usize, place));
        }
        Ok(self.pairing.differences())
    }
}

impl Moved {
    fn new(results: &Results, difference: &Difference) -> Self {
        let (metric, unit) = (difference.metric.clone(), results.unit(&difference.metric));
        let [before, after] = difference.means.map(|mean| unit.show(mean.unwrap_or(f64::NAN)));
        Self {
            about: results.metrics.subject(&metric),
            metric,
            before,
            after,
            change: arrow(unit, difference),
        }
    }
}

fn verdict(differences: &[Difference], games: u64) -> String {
    let (all, games) = (counted(differences.len(), "outcome"), counted(games, "paired game"));
    match differences.iter().filter(|difference| difference.significant).count() {
        0 if differences.iter().all(|each| each.means[0] == each.means[1]) => {
            format!("Each of the {all} came out exactly as pinned, in {games}.")
        }
        0 => format!("None of the {all} has moved beyond luck, in {games}."),
        moved => format!("{moved} of {all} moved beyond luck, in {games}."),
    }
}

/// `▼ 12.9`
fn arrow(unit: Unit, difference: &Difference) -> String {
    let change = difference.diff().mean;
    format!("{} {}", if change < 0.0 { '▼' } else { '▲' }, unit.of_change().bare(change.abs()))
}

/// How games end or, for a model that has no endings, its first outcomes.
fn headlines(results: &Results, summary: &Summary, page: &mut Page) {
    let mut rows: Vec<_> = summary.rows.iter().filter(|row| ENDINGS.contains(&family(&row.metric))).collect();
    let has_endings = !rows.is_empty();
    if !has_endings {
        let unit = summary.rows.first().map(|first| results.unit(&first.metric));
        let alike = summary.rows.iter().filter(|row| Some(results.unit(&row.metric)) == unit);
        rows.extend(alike.take(MOST_HEADLINES));
    }
    let Some(unit) = rows.first().map(|first| results.unit(&first.metric)) else { return };
    let rows = rows.iter().map(|row| {
        let label = if has_endings { spaced(member(&row.metric)) } else { row.metric.clone() };
        let note = results.metrics.subject(&row.metric);
        IntervalRow {
            note,
            ..IntervalRow::new(label, results.colour(&row.metric), row.mean).of_metric(&row.metric)
        }
    });
    let (title, axis) = if has_endings { ("How games end", "share of games") } else { ("Main outcomes", "") };
    let chart =
        Intervals { unit, axis: axis.into(), bars: true, rows: rows.collect(), ..Intervals::default() };
    page.show(HEADLINES, title, "Each whisker is a 95% interval, taken alone.", Chart::Intervals(chart));
}

fn expectations(results: &Results, summary: &Summary, judged: Vec<(Allowed, Fit)>, page: &mut Page) {
    let name = |allowed: &Allowed| &*results.model.metrics()[allowed.metric].name;
    let row = |(allowed, fit): &&(Allowed, Fit)| {
        let metric = name(allowed);
        let (text, tone) = match fit {
            Fit::Met => ("met", Tone::Good),
            Fit::Unsure => ("open", Tone::Unsure),
            Fit::Missed => ("missed", Tone::Problem),
        };
        IntervalRow {
            allowed: Some(allowed.range.into()),
            badge: Some(Badge { text: text.into(), tone }),
            ..IntervalRow::new(
                metric,
                results.colour(metric),
                summary.get(metric).unwrap_or(Interval::NO_DATA),
            )
        }
    };
    // Rates share an axis. Each family of other numbers has its own.
    let axis = |metric| if results.unit(metric) == Unit::Plain { family(metric) } else { "" };
    let panels = groups(&judged, |(allowed, _)| axis(name(allowed))).into_iter().map(|(_, alike)| {
        let (unit, rows) = (results.unit(name(&alike[0].0)), alike.iter().map(row).collect());
        Panel::new("", Chart::Intervals(Intervals { unit, rows, ..Intervals::default() }))
    });
    let caption = format!(
        "One is open until luck could not explain it, however long you watch. {}",
        results.scenario.unjudged_differences().unwrap_or_default()
    );
    page.show_views(EXPECTED, "Expectations", caption.trim_end(), [View::new("", panels)]);
}

/// Gives each row its pinned value and any badge, and each chart of lines the pinned ones.
fn set_beside(page: &mut Page, pinned: &Page, differences: &[Difference]) {
    let by_metric: HashMap<&str, &Difference> =
        differences.iter().map(|each| (&*each.metric, each)).collect();
    for Figure { id, views, .. } in &mut page.figures {
        for View { name, panels, .. } in views {
            let old_views = pinned.figures.iter().filter(|old| old.id == *id).flat_map(|old| &old.views);
            let old_panels = old_views.filter(|old| old.name == *name).flat_map(|old| &old.panels);
            for Panel { title, chart } in panels {
                match (chart, old_panels.clone().find(|old| old.title == *title)) {
                    (Chart::Lines(new), Some(Panel { chart: Chart::Lines(old), .. }))
                        if new.categories == old.categories =>
                    {
                        new.pinned = old.series.clone();
                    }
                    (Chart::Intervals(Intervals { unit, rows, .. }), _) => {
                        for row in rows {
                            if let Some(difference) =
                                by_metric.get(&**row.metric.as_ref().unwrap_or(&row.label))
                            {
                                mark(row, *unit, difference);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

fn mark(row: &mut IntervalRow, unit: Unit, difference: &Difference) {
    row.pinned = difference.means[0];
    if difference.significant {
        row.badge.get_or_insert(Badge { text: arrow(unit, difference), tone: Tone::Fact });
    }
}

/// Leaves out the points of a line that few games reached. Early on, their bands would flatten the rest.
pub fn trim_thin_ends(page: &mut Page) {
    let panels =
        page.figures.iter_mut().flat_map(|figure| &mut figure.views).flat_map(|view| &mut view.panels);
    for panel in panels {
        let Chart::Lines(Lines { style: LineStyle::Line, series, .. }) = &mut panel.chart else { continue };
        for Series { points, notes, .. } in series {
            let fewest = FEWEST_GAMES.min(points.iter().map(|point| point.4).max().unwrap_or(0) / 4);
            let kept = points.iter().rposition(|point| point.4 >= fewest).map_or(0, |last| last + 1);
            points.truncate(kept);
            notes.truncate(kept);
        }
    }
}

fn put_in_order(page: &mut Page) {
    let first = [WINS, HEADLINES, EXPECTED, OWN_METRICS].map(Link::from);
    let links: Vec<Link> = first.into_iter().chain(std::mem::take(&mut page.watched)).collect();
    let leading: Vec<_> =
        links.iter().filter_map(|link| page.follow(link)).map(|(figure, view)| (figure.id, view)).collect();
    let rank = |figure: &Figure| leading.iter().position(|(id, _)| *id == figure.id);
    page.figures.order_by_key(|figure| rank(figure).unwrap_or(usize::MAX));
    for (figure, &(_, view)) in page.figures.iter_mut().zip(&leading) {
        figure.views[..=view].rotate_right(1);
    }
}
