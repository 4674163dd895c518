//! Turns a pair of colonies' histories into metrics and detail.

use enum_map::EnumMap;

use super::turn::{Measure, Measures};
use crate::{
    mechanics::difficulty::Side,
    named::all,
    stats::{Bins, Detail, Distribution, Layout, Metric, MetricSpec, Observation, ShareSum},
};

/// The measures in which the AI's lead over the human is followed.
pub const RACES: [Measure; 3] = [Measure::Population, Measure::RowsBuilt, Measure::Technologies];

/// The tables have a row for every so many turns, and for the last.
const TURNS_PER_ROW: u32 = 5;

const MEASURES: usize = size_of::<Measures>() / size_of::<f64>();

/// Each side's measures after each turn, from turn 1.
pub type Histories = EnumMap<Side, Vec<Measures>>;

/// The first turn after which `measure` was above 0.
pub fn onset(history: &[Measures], measure: Measure) -> Option<u32> {
    history.iter().zip(1..).find(|(measures, _)| measures[measure] > 0.0).map(|(_, turn)| turn)
}

pub fn last(histories: &Histories, side: Side) -> Measures {
    histories[side].last().copied().unwrap_or_default()
}

/// A family for the level that the scenario names, and one whose members end in a level's name.
type Twins = [MetricSpec; 2];

macro_rules! twins {
    ($kind:ident, $name:literal, $about:literal $(, $unit:literal)?) => {
        [
            MetricSpec::$kind($name, $($unit,)? $about),
            MetricSpec::$kind(concat!($name, "_at"), $($unit,)? concat!($about, " at the level {}")),
        ]
    };
}

const AI_LEAD: Twins = twins!(mean, "ai_lead", "the AI's lead in {}", "");
const ECO_DAMAGED: Twins = twins!(rate, "eco_damaged", "the share of games with eco-damage to the {}");
const FIRST_ECO_DAMAGE: Twins =
    twins!(mean, "first_eco_damage", "the turn of the {}'s first eco-damage", "turn");

/// The measure after the last turn, for each side.
#[rustfmt::skip]
fn final_metric(measure: Measure) -> Twins {
    match measure {
        Measure::Population => twins!(mean, "population", "the {}'s final population", "citizens"),
        Measure::Bases => twins!(mean, "bases", "the {}'s final number of bases", "bases"),
        Measure::Drones => twins!(mean, "drones", "the {}'s final number of drones", "drones"),
        Measure::Minerals => twins!(mean, "minerals", "the {}'s minerals in the last turn", "minerals"),
        Measure::EcoRisk => twins!(mean, "eco_risk", "the {}'s final chance of eco-damage in a base", "chance"),
        Measure::Technologies => twins!(mean, "technologies", "the {}'s final number of technologies", "technologies"),
        Measure::RowsBuilt => twins!(mean, "rows_built", "the {}'s total production", "rows"),
        Measure::EcoDamages => twins!(mean, "eco_damages", "the number of eco-damages to the {}", "eco-damages"),
        Measure::PrototypeMinerals => twins!(mean, "prototype_minerals", "what the {} pays for prototypes", "minerals"),
        Measure::RetoolMinerals => twins!(mean, "retool_minerals", "what the {} loses by retooling", "minerals"),
        Measure::SocialCredits => twins!(mean, "social_credits", "what the {} pays for social change", "credits"),
    }
}

/// The leads, then each side's measures, whether it was damaged, and when.
pub const METRICS_OF_A_LEVEL: usize = RACES.len() + 2 * (MEASURES + 2);

/// Those of the level that is named, or else of the scenario's.
pub fn metrics(level: Option<&str>) -> Vec<Metric> {
    let metric = |[own, at_level]: Twins, member: &str| match level {
        None => own.member(member),
        Some(level) => at_level.member(format_args!("{member}.{level}")),
    };
    let mut metrics: Vec<Metric> =
        RACES.map(|race| metric(AI_LEAD.map(MetricSpec::signed), race.name())).into();
    for side in Side::BOTH {
        let specs = all().map(final_metric).chain([ECO_DAMAGED, FIRST_ECO_DAMAGE]);
        metrics.extend(specs.map(|twins| metric(twins, side.name())));
    }
    metrics
}

/// In the order of [`metrics`].
pub fn observations(histories: &Histories) -> impl Iterator<Item = Observation> {
    let [human, ai] = Side::BOTH.map(|side| last(histories, side));
    let of_side = |side| {
        let first = onset(&histories[side], Measure::EcoDamages);
        let damage = [
            Observation::flag(first.is_some()),
            first.map(|t| Observation::of(t.into())).unwrap_or_default(),
        ];
        last(histories, side).into_values().map(Observation::of).chain(damage)
    };
    RACES
        .map(|race| Observation::of(ai[race] - human[race]))
        .into_iter()
        .chain(Side::BOTH.into_iter().flat_map(of_side))
}

/// Where each series of one run lies in its [`Detail`]. Levels are counted among those played.
pub struct Series {
    levels: usize,
    /// The turns that have a row.
    pub turns: Vec<u32>,
}

impl Series {
    /// Both sides' measures, then the leads.
    const PER_ROW: usize = 2 * MEASURES + RACES.len();
    /// When each side first ran a risk, and first suffered.
    const ONSETS: [Measure; 2] = [Measure::EcoRisk, Measure::EcoDamages];

    pub fn new(levels: usize, last: u32) -> Self {
        Self { levels, turns: (1..=last).filter(|turn| turn % TURNS_PER_ROW == 0 || *turn == last).collect() }
    }

    pub fn layout(&self) -> Layout {
        let mut distributions = vec![Bins::Wide; self.levels * self.turns.len() * Self::PER_ROW];
        let turns = Bins::Points { low: 0, high: self.turns.last().map_or(1, |&last| last as i32) };
        distributions.extend(vec![turns; self.levels * 2 * Self::ONSETS.len()]);
        Layout { shares: self.levels * 2, distributions, ..Layout::default() }
    }

    pub fn add(&self, detail: &mut Detail, level: usize, histories: &Histories) {
        for (row, &turn) in self.turns.iter().enumerate() {
            let [human, ai] = Side::BOTH.map(|side| &histories[side][turn as usize - 1]);
            let leads = RACES.map(|race| ai[race] - human[race]);
            let values = human.values().chain(ai.values()).chain(&leads);
            let series = &mut detail.distributions[self.row(level, row)..];
            series.iter_mut().zip(values).for_each(|(series, &value)| series.add(value));
        }
        for side in Side::BOTH {
            let onsets = Self::ONSETS.map(|measure| onset(&histories[side], measure));
            let series = &mut detail.distributions[self.first_onset(level, side)..];
            series
                .iter_mut()
                .zip(onsets)
                .for_each(|(series, turn)| series.add(turn.map_or(f64::NAN, f64::from)));
            detail.shares[2 * level + side as usize].add(onsets[1].is_some().into(), 1.0);
        }
    }

    pub fn measure<'d>(
        &self,
        detail: &'d Detail,
        level: usize,
        row: usize,
        side: Side,
        measure: Measure,
    ) -> &'d Distribution {
        &detail.distributions[self.row(level, row) + side as usize * MEASURES + measure as usize]
    }

    /// In the order of [`RACES`].
    pub fn leads<'d>(&self, detail: &'d Detail, level: usize, row: usize) -> &'d [Distribution] {
        &detail.distributions[self.row(level, row) + 2 * MEASURES..][..RACES.len()]
    }

    /// The turns of the first risk and the first damage, among the games that had one, and the share damaged.
    pub fn onsets<'d>(
        &self,
        detail: &'d Detail,
        level: usize,
        side: Side,
    ) -> (&'d Distribution, &'d Distribution, &'d ShareSum) {
        let first = self.first_onset(level, side);
        (
            &detail.distributions[first],
            &detail.distributions[first + 1],
            &detail.shares[2 * level + side as usize],
        )
    }

    fn row(&self, level: usize, row: usize) -> usize {
        (level * self.turns.len() + row) * Self::PER_ROW
    }

    fn first_onset(&self, level: usize, side: Side) -> usize {
        self.row(self.levels, 0) + (2 * level + side as usize) * Self::ONSETS.len()
    }
}
