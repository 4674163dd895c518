//! What a history comes to.

use super::tables::{KeyRow, Lead, MoveRow, Rows, StepRows};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    sort::Sort,
    stats::{FEWEST_GAMES, Metric},
    studies::{doubt, families::varied, recorded::other_builds},
    table::Cell,
    wording::{clipped, counted, listed},
};

pub fn conclusion(rows: &Rows, metrics: &MetricIndex) -> Conclusion {
    let steps = rows.steps();
    let moved: Vec<&str> =
        steps.iter().filter(|step| !step.moved.is_empty()).map(|step| &*step.to.name).collect();
    let has_drifted = rows.overall().is_some_and(|overall| !overall.moved.is_empty());
    let mut games: Vec<u64> = rows.sources.iter().map(|source| source.games).collect();
    games.order();
    let is_alike = |row: &MoveRow| row.a == row.b || row.a.is_nan() && row.b.is_nan();
    let all = counted(steps.len(), "step");
    let conclusion = match games.iter().rev().nth(1).copied().unwrap_or(0) {
        _ if !moved.is_empty() => {
            let headline =
                format!("Balance moved beyond luck at {} of {all}: {}.", moved.len(), listed(&moved, 5));
            Conclusion::new(Tone::Fact, headline)
                .because("The test allows for how many outcomes and steps were looked at.")
        }
        _ if has_drifted => Conclusion::new(
            Tone::Fact,
            format!("Balance drifted over the {all}, though no one of them moved it beyond luck."),
        ),
        games @ ..FEWEST_GAMES if !(rows.keys.is_empty() && rows.moves.iter().all(is_alike)) => {
            return doubt::too_few_saved("a change from luck", games);
        }
        _ if rows.moves.iter().all(is_alike) => Conclusion::new(
            Tone::Fact,
            format!("No difference: over {all}, every outcome came out exactly alike."),
        ),
        _ => {
            let in_order: Vec<Metric> =
                rows.courses().iter().filter_map(|(name, _)| metrics.get(name)).cloned().collect();
            let unseen = |metric: &str| {
                let own = rows.moves.iter().filter(|row| row.metric == metric);
                own.map(|row| row.diff.low.abs().max(row.diff.high.abs())).reduce(f64::max)
            };
            let mut conclusion =
                Conclusion::new(Tone::Unsure, format!("Nothing moved beyond luck in {all}."));
            conclusion.evidence.extend(doubt::could_miss(&in_order, unseen));
            conclusion
        }
    };
    let thin: Vec<&str> =
        rows.sources.iter().filter(|row| row.games < FEWEST_GAMES).map(|row| &*row.name).collect();
    match thin.is_empty() {
        true => conclusion,
        false => conclusion
            .because(format!("Under {FEWEST_GAMES} games are too few to judge {}.", listed(&thin, 3))),
    }
}

impl StepRows<'_> {
    /// A few of the outcomes that moved, with win rates, endings and expected metrics first.
    pub fn chief_moves(&self, rows: &Rows) -> Vec<&MoveRow> {
        let figures = rows.figures.iter().take_while(|row| row.step == 0);
        let leads: Vec<(&str, Lead)> = figures.filter_map(|row| Some((&*row.metric, row.lead()?))).collect();
        let lead =
            |row: &MoveRow| leads.iter().find(|(metric, _)| *metric == row.metric).map(|&(_, lead)| lead);
        let mut moved: Vec<(Option<Lead>, &MoveRow)> =
            self.moved.iter().map(|&row| (lead(row), row)).collect();
        moved.order_by_key(|&(lead, _)| (lead.is_none(), lead));
        varied(moved.into_iter().map(|(_, row)| row), |row| &row.metric, [2, 3])
    }

    /// The first `most` keys with their values. Empty if none changed.
    pub fn changed_keys(&self, most: usize) -> String {
        let told = |KeyRow { key, a, b, .. }: &&KeyRow| {
            let [a, b] = [a, b].map(|value| {
                if *value == Cell::Empty { "nothing".into() } else { clipped(&value.to_string(), 24) }
            });
            format!("{key} from {a} to {b}")
        };
        listed(&self.keys.iter().map(told).collect::<Vec<_>>(), most)
    }

    /// What moved, if anything did.
    pub fn conclusion(&self, rows: &Rows, metrics: &MetricIndex) -> Option<Conclusion> {
        let chief = self.chief_moves(rows);
        let (first, others) = chief.split_first()?;
        let headline = format!("From {} to {}, {}.", self.from.name, self.to.name, first.told(metrics));
        let mut others: Vec<String> = others.iter().map(|row| row.told(metrics)).collect();
        let rest = self.moved.len() - chief.len();
        others.extend((rest > 0).then(|| format!("{} moved", counted(rest, "more outcome"))));
        let conclusion = Conclusion::new(Tone::Fact, headline);
        Some(if others.is_empty() {
            conclusion
        } else {
            conclusion.because(format!("Also, {}.", listed(&others, 3)))
        })
    }

    /// Sentences on what may lie behind a step's moves.
    pub fn causes(&self) -> Vec<String> {
        let keys = match self.keys.is_empty() {
            true => "No key changed.".into(),
            false => format!("It takes {}.", self.changed_keys(3)),
        };
        [keys].into_iter().chain(other_builds([self.from, self.to])).collect()
    }
}
