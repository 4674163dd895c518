//! Turns an audience into metrics and detail.

use enum_map::{Enum, enum_len};

use super::{
    audience::{Audience, Concession, Ending, Proposal},
    situation::{Difficulty, Situation},
};
use crate::{
    error::Result,
    model::kit::{Gauge, MEAN_ONLY},
    named::{all, named},
    scenario::{Rule, Scope},
    stats::{
        Detail, Layout,
        MetricKind::{Mean, Rate},
        Observation,
    },
};

pub const GAUGES: &[Gauge<Audience>] = &[
    ("demand", Mean, |audience| Observation::of(audience.demand)),
    ("demand_rate", Rate, |audience| Observation::flag(audience.demand > 0.0)),
    ("tribute_paid", Mean, |audience| Observation::of(audience.tribute_paid())),
    ("dominance_rate", Rate, |audience| Observation::flag(audience.dominant)),
    ("fear", Mean, |audience| Observation::of(audience.stance.fear)),
    ("afraid_rate", Rate, |audience| Observation::flag(audience.stance.afraid)),
    ("revolution_rate", Rate, |audience| Observation::flag(audience.revolution)),
    ("cancel_request_rate", Rate, |audience| Observation::flag(audience.request.is_some())),
    ("cancelled_peace_rate", Rate, |audience| Observation::flag(audience.cancelled_peace())),
    ("attack_rate", Rate, |audience| Observation::flag(audience.attacks)),
    ("peace_offer_rate", Rate, |audience| Observation::flag(audience.peace_offered)),
    ("concession.advance", Rate, |audience| {
        Observation::flag(audience.concession == Some(Concession::Advance))
    }),
    ("concession.cash", Rate, |audience| Observation::flag(audience.concession == Some(Concession::Cash))),
    ("concession.grovel", Rate, |audience| {
        Observation::flag(audience.concession == Some(Concession::Grovel))
    }),
    ("gold_conceded", Mean, |audience| Observation::of(audience.gold_conceded)),
    ("outcome.peace", Rate, |audience| Observation::flag(audience.ending() == Ending::Peace)),
    ("outcome.no_treaty", Rate, |audience| Observation::flag(audience.ending() == Ending::NoTreaty)),
    ("outcome.war", Rate, |audience| Observation::flag(audience.ending() == Ending::War)),
    ("units_disbanded", Mean, |audience| Observation::of(audience.disbanded.into())),
    ("empty_menu_rate", Rate, |audience| Observation::of(Symptom::EmptyMenu.of(audience))),
    ("mercenary.price", Mean, |audience| match audience.proposal {
        Some(Proposal::Paid { price, .. } | Proposal::TooDear { price, .. }) => Observation::of(price),
        _ => Observation::default(),
    }),
    ("mercenary.hire_rate", Rate, |audience| Observation::flag(audience.hire().is_some())),
    ("mercenary.war_rate", Rate, |audience| Observation::of(Symptom::HiredWar.of(audience))),
    ("mercenary.gold_wasted", Mean, |audience| Observation::of(Symptom::GoldWasted.of(audience))),
    ("schism.advised", Rate, |audience| Observation::flag(audience.schism_advised)),
    ("schism.wrong", Rate, |audience| Observation::of(Symptom::WrongAdvice.of(audience))),
    ("schism.missed", Rate, |audience| Observation::of(Symptom::MissedAdvice.of(audience))),
    ("player_gain", Mean, |audience| Observation::of(audience.gain)),
];

named! {
    /// What the AI did, as the rates of `demands.csv` have it.
    pub enum Move { Demand, Attack, PeaceOffer, Concession }

    /// What the original's faults bear on.
    pub enum Symptom { EmptyMenu, HiredWar, GoldWasted, WrongAdvice, MissedAdvice, PlayerGain }

    pub enum Version { Faithful, Mended, Difference }
}

const SYMPTOM_PLACES: usize = enum_len::<Symptom>() * enum_len::<Version>();

impl Move {
    fn made(self, audience: &Audience) -> bool {
        match self {
            Self::Demand => audience.demand > 0.0,
            Self::Attack => audience.attacks,
            Self::PeaceOffer => audience.peace_offered,
            Self::Concession => audience.concession.is_some(),
        }
    }
}

impl Symptom {
    fn of(self, audience: &Audience) -> f64 {
        let (price, war) = audience.hire().unwrap_or_default();
        match self {
            Self::EmptyMenu => (audience.proposal == Some(Proposal::EmptyMenu)).into(),
            Self::HiredWar => war.into(),
            Self::GoldWasted => price * f64::from(!war),
            Self::WrongAdvice => (audience.schism_advised && !audience.schism_possible).into(),
            Self::MissedAdvice => (audience.schism_possible && !audience.schism_advised).into(),
            Self::PlayerGain => audience.gain,
        }
    }

    pub fn is_gold(self) -> bool {
        matches!(self, Self::GoldWasted | Self::PlayerGain)
    }

    /// Its place among the detail's distributions.
    pub fn place(self, version: Version) -> usize {
        self.into_usize() * enum_len::<Version>() + version.into_usize()
    }
}

/// Where the bands of the AI's power over the player's divide.
pub struct Balances(Vec<f64>);

impl Rule for Balances {
    fn read(scope: &Scope) -> Result<Self> {
        const MOST: usize = 50;
        let bounds = Vec::<f64>::read(scope)?;
        if bounds.len() > MOST || !bounds.is_sorted_by(|a, b| a < b) {
            return Err(scope.invalid("", format!("it needs at most {MOST} ratios, in rising order")));
        }
        Ok(Self(bounds))
    }
}

/// One band at one difficulty, or at all if that is `None`.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub band: usize,
    pub difficulty: Option<Difficulty>,
}

impl Bracket {
    fn place(self) -> usize {
        let levels = enum_len::<Difficulty>();
        self.band * (levels + 1) + self.difficulty.map_or(levels, Enum::into_usize)
    }

    pub fn share(self, made: Move) -> usize {
        self.place() * enum_len::<Move>() + made.into_usize()
    }

    /// The place of its demands among the detail's distributions.
    pub fn demands(self) -> usize {
        SYMPTOM_PLACES + self.place()
    }
}

impl Balances {
    pub fn bands(&self) -> std::ops::RangeInclusive<usize> {
        0..=self.0.len()
    }

    /// From the first, up to but not including the second.
    pub fn ends(&self, band: usize) -> (f64, Option<f64>) {
        (band.checked_sub(1).map_or(0.0, |below| self.0[below]), self.0.get(band).copied())
    }

    pub fn brackets(&self) -> impl Iterator<Item = Bracket> {
        let levels = || all().map(Some).chain([None]);
        self.bands().flat_map(move |band| levels().map(move |difficulty| Bracket { band, difficulty }))
    }

    pub fn layout(&self) -> Layout {
        let distributions = vec![MEAN_ONLY; SYMPTOM_PLACES + self.brackets().count()];

        Layout { shares: self.brackets().count() * enum_len::<Move>(), distributions, ..Layout::default() }
    }

    pub fn add_audience(&self, facts: &Situation, audience: &Audience, detail: &mut Detail) {
        let band = self.0.partition_point(|ratio| facts.ai.power >= ratio * facts.player.power);
        for bracket in [Some(facts.difficulty), None].map(|difficulty| Bracket { band, difficulty }) {
            detail.distributions[bracket.demands()].add(audience.demand);
            all().for_each(|made: Move| {
                detail.shares[bracket.share(made)].add(made.made(audience).into(), 1.0)
            });
        }
    }
}

/// Takes one audience, held with every fault and with none.
pub fn add_faults(faithful: &Audience, mended: &Audience, detail: &mut Detail) {
    for symptom in all::<Symptom>() {
        let (before, after) = (symptom.of(faithful), symptom.of(mended));
        for (version, value) in all().zip([before, after, after - before]) {
            detail.distributions[symptom.place(version)].add(value);
        }
    }
}
