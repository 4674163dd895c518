//! The tables of a run.

use super::{
    Skirmish,
    figures::{Figure, Figures},
    matrix::Pairing,
    review::{Relation, Verdict},
    rules::Terrain,
};
use crate::{
    mechanics::combat::{OUTCOMES, Outcome},
    model::RowMetric,
    named::all,
    stats::{Interval, Sum, Tally},
    table::{Schema, Table, rows},
};

pub const ODDS: Schema<OddsRow> = Schema::new("odds", "A row for each outcome of the battle.");
pub const MATRIX: Schema<MatrixRow> = Schema::new("matrix", "A row for each pair of units and terrain.");
pub const CLAIMS: Schema<ClaimRow> =
    Schema::new("claims", "A row for each test of a claim of the balance review.");

rows! {
    pub struct GameRow {
        outcome: Option<Outcome> = "For the attackers: win, retreat or loss.",
        rounds: u64 = "The rounds fought.",
        attackers_lost: u64 = "The attacking units destroyed.",
        defenders_lost: u64 = "The defending units destroyed.",
        damage_dealt: f64 = "The hit points that the defenders lost.",
        damage_taken: f64 = "The hit points that the attackers lost.",
    }

    pub struct OddsRow {
        metric: Figure as Metric = "What was measured.",
        exact: f64 as Measure = "Its exact expectation. Empty if the battle has too many branches.",
        mean: Interval as Measure = "The mean over the games.",
        n: u64 = "The games that had data for the metric.",
    }

    pub struct MatrixRow {
        attacker: String = "The unit that attacks.",
        defender: String = "The unit that defends.",
        terrain: Terrain = "Where the defender stands.",
        win: f64 as Rate = "The exact chance that the attacker wins.",
        retreat: f64 as Rate = "The exact chance that both survive.",
        loss: f64 as Rate = "The exact chance that the attacker dies.",
        damage_dealt: f64 = "The hit points that the defender can expect to lose.",
        damage_taken: f64 = "The hit points that the attacker can expect to lose.",
        value_per_cost: f64 = "Value destroyed less value lost, over the attacker's cost.",
        fights: u64 = "The fights that were also rolled.",
        simulated_win: f64 as Rate = "The share of them that the attacker won.",
        simulated_retreat: f64 as Rate = "The share that both survived.",
        simulated_loss: f64 as Rate = "The share in which the attacker died.",
    }

    pub struct ClaimRow {
        claim: String = "The claim's short name.",
        says: String = "The claim in words.",
        verdict: Verdict = "holds, partly, fails or untestable, over all its tests.",
        test: String = "What this test measures.",
        value: f64 = "The measured figure.",
        relation: Relation = "How it must stand to the next column.",
        against: f64 = "The figure that it is held to.",
        benchmark: String = "What that figure is, if not a fixed threshold.",
        passed: Option<bool> = "1 if this test passed.",
    }
}

pub fn row_metrics() -> Vec<RowMetric> {
    let values = [
        Figure::Rounds,
        Figure::AttackersLost,
        Figure::DefendersLost,
        Figure::DamageDealt,
        Figure::DamageTaken,
    ];
    let outcomes = Outcome::ALL.iter().map(|member| RowMetric::names("outcome", "outcome", member));
    outcomes.chain(values.map(|figure| RowMetric::value(figure.name(), figure.name()))).collect()
}

impl GameRow {
    pub fn of(figures: &Figures) -> Self {
        let outcomes =
            [(Figure::Win, Outcome::Win), (Figure::Retreat, Outcome::Retreat), (Figure::Loss, Outcome::Loss)];
        Self {
            outcome: outcomes
                .into_iter()
                .find(|&(figure, _)| figures[figure] > 0.0)
                .map(|(_, outcome)| outcome),
            rounds: figures[Figure::Rounds] as u64,
            attackers_lost: figures[Figure::AttackersLost] as u64,
            defenders_lost: figures[Figure::DefendersLost] as u64,
            damage_dealt: figures[Figure::DamageDealt],
            damage_taken: figures[Figure::DamageTaken],
        }
    }
}

impl MatrixRow {
    /// `counts` are of the fights that were rolled, by outcome.
    fn of(Pairing { attacker, defender, terrain, exact, .. }: &Pairing, counts: &[Sum]) -> Self {
        let fights: f64 = counts.iter().map(Sum::total).sum();
        let share = |outcome: Outcome| counts[outcome as usize].total() / fights;
        Self {
            attacker: attacker.clone(),
            defender: defender.clone(),
            terrain: *terrain,
            win: exact[Figure::Win],
            retreat: exact[Figure::Retreat],
            loss: exact[Figure::Loss],
            damage_dealt: exact[Figure::DamageDealt],
            damage_taken: exact[Figure::DamageTaken],
            value_per_cost: exact[Figure::ValuePerCost],
            fights: fights as u64,
            simulated_win: share(Outcome::Win),
            simulated_retreat: share(Outcome::Retreat),
            simulated_loss: share(Outcome::Loss),
        }
    }
}

impl Skirmish {
    pub(super) fn tables_of(&self, tally: &Tally) -> Vec<Table> {
        let pairings = self.matrix().0.iter().zip(tally.detail().sums.chunks_exact(OUTCOMES));
        let matrix: Vec<MatrixRow> =
            pairings.map(|(pairing, counts)| MatrixRow::of(pairing, counts)).collect();
        vec![ODDS.table(&self.odds_rows(tally)), MATRIX.table(&matrix), CLAIMS.table(&self.claim_rows())]
    }

    /// Each metric as rolled, beside its exact value.
    pub(super) fn odds_rows(&self, tally: &Tally) -> Vec<OddsRow> {
        let row = |metric: Figure| {
            let (exact, seen) =
                (self.exact().map_or(f64::NAN, |exact| exact[metric]), tally.estimate(metric as usize));
            OddsRow { metric, exact, mean: seen.into(), n: seen.map_or(0, |seen| seen.n) }
        };
        all().map(row).collect()
    }

    pub(super) fn claim_rows(&self) -> Vec<ClaimRow> {
        let mut rows = Vec::new();
        for finding in self.review() {
            rows.extend(finding.tests.iter().map(|test| ClaimRow {
                claim: finding.name.into(),
                says: finding.says.into(),
                verdict: finding.verdict,
                test: test.subject.clone(),
                value: test.value.unwrap_or(f64::NAN),
                relation: test.relation,
                against: test.against.unwrap_or(f64::NAN),
                benchmark: test.benchmark.clone(),
                passed: test.passed,
            }));
        }
        rows
    }
}
