//! The tables of a run.

use super::{
    audience::{Audience, Concession, Ending},
    measure::{Balances, Bracket, Move, Symptom, Version},
    situation::{Difficulty, Situation},
};
use crate::{
    model::RowMetric,
    named::all,
    stats::{Detail, Interval},
    table::{Schema, Table, Unit, rows},
};

pub const DEMANDS: Schema<DemandRow> =
    Schema::new("demands", "A row for each band of power, difficulty and measure.");
pub const FAULTS: Schema<FaultRow> = Schema::new("faults", "A row for each measure that a fault bears on.");

/// The `difficulty` of the rows that add up all levels.
pub const ALL_LEVELS: &str = "all";
/// The `measure` of the rows that hold gold. The others hold rates.
pub const DEMAND: &str = "demand";

rows! {
    pub struct GameRow {
        difficulty: Difficulty = "The difficulty level.",
        ai_power: f64 = "The AI's military power.",
        player_power: f64 = "The player's military power.",
        vendetta: bool = "1 if the AI has a vendetta.",
        dominant: bool = "1 if the player is dominant.",
        tribute: f64 = "The tribute that the AI's formula gives, before it becomes a demand.",
        fear: f64 = "The AI's fear of the player.",
        demand: f64 = "The gold that the AI asked for.",
        paid: f64 = "The gold that the player paid.",
        concession: Option<Concession> = "What the AI offered for peace, if anything.",
        outcome: Ending = "How the audience ended.",
        player_gain: f64 = "What the player came away with, valued in gold.",
    }

    pub struct DemandRow {
        balance_from: f64 = "The low end of the AI's power over the player's.",
        balance_to: Option<f64> = "The high end. Empty if there is none.",
        difficulty: String = "The difficulty level. all is the total.",
        measure: String = "The demand in gold, or the rate of some behaviour.",
        games: u64 = "The audiences in this band.",
        mean: Interval = "The mean over them.",
    }

    pub struct FaultRow {
        fault: String = "The fault of the original routine.",
        measure: Symptom = "What it changes.",
        faithful: f64 = "The mean with the faults.",
        mended: f64 = "The mean without them, on the same luck.",
        diff: Interval = "Mended less faithful.",
    }
}

pub fn row_metrics() -> Vec<RowMetric> {
    let mut metrics = vec![
        RowMetric::is_positive("demand_rate", "demand"),
        RowMetric::value("tribute_paid", "paid"),
        RowMetric::value("dominance_rate", "dominant"),
    ];
    metrics.extend(["demand", "fear", "player_gain"].map(|name| RowMetric::value(name, name)));
    metrics.extend(Concession::ALL.iter().map(|member| RowMetric::names("concession", "concession", member)));
    metrics.extend(Ending::ALL.iter().map(|member| RowMetric::names("outcome", "outcome", member)));
    metrics
}

impl GameRow {
    pub fn of(facts: &Situation, audience: &Audience) -> Self {
        Self {
            difficulty: facts.difficulty,
            ai_power: facts.ai.power,
            player_power: facts.player.power,
            vendetta: facts.vendetta,
            dominant: audience.dominant,
            tribute: audience.stance.tribute,
            fear: audience.stance.fear,
            demand: audience.demand,
            paid: audience.tribute_paid(),
            concession: audience.concession,
            outcome: audience.ending(),
            player_gain: audience.gain,
        }
    }
}

impl FaultRow {
    pub fn unit(&self) -> Unit {
        Unit::rate_if(!self.measure.is_gold())
    }
}

/// What the games of a run have added up.
pub struct Totals<'a> {
    pub balances: &'a Balances,
    pub detail: &'a Detail,
}

impl Totals<'_> {
    pub fn tables(&self) -> Vec<Table> {
        vec![DEMANDS.table(&self.demand_rows()), FAULTS.table(&self.fault_rows())]
    }

    pub fn games(&self, bracket: Bracket) -> u64 {
        self.detail.distributions[bracket.demands()].estimate().map_or(0, |estimate| estimate.n)
    }

    pub fn demand(&self, bracket: Bracket) -> Interval {
        self.detail.distributions[bracket.demands()].estimate().into()
    }

    pub fn rate(&self, bracket: Bracket, made: Move) -> Interval {
        self.detail.shares[bracket.share(made)].estimate().into()
    }

    fn demand_rows(&self) -> Vec<DemandRow> {
        let mut rows = Vec::new();
        for bracket in self.balances.brackets() {
            let ((balance_from, balance_to), games) = (self.balances.ends(bracket.band), self.games(bracket));
            let rates = all().map(|made: Move| (format!("{made}_rate"), self.rate(bracket, made)));
            for (measure, mean) in [(DEMAND.to_owned(), self.demand(bracket))].into_iter().chain(rates) {
                let difficulty = bracket.difficulty.map_or(ALL_LEVELS, Difficulty::name).into();
                rows.push(DemandRow { balance_from, balance_to, difficulty, measure, games, mean });
            }
        }
        rows
    }

    pub fn fault_rows(&self) -> Vec<FaultRow> {
        let row = |measure: Symptom| {
            let [faithful, mended, diff] = [Version::Faithful, Version::Mended, Version::Difference]
                .map(|version| Interval::from(self.detail.distributions[measure.place(version)].estimate()));
            let fault = match measure {
                Symptom::EmptyMenu => "menu",
                Symptom::HiredWar | Symptom::GoldWasted => "mercenary",
                Symptom::WrongAdvice | Symptom::MissedAdvice => "schism",
                Symptom::PlayerGain => "all",
            };
            FaultRow { fault: fault.into(), measure, faithful: faithful.mean, mended: mended.mean, diff }
        };
        all().map(row).collect()
    }
}
