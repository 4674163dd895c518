//! Turns an audience into metrics and detail.

use enum_map::{Enum, enum_len};

use super::{
    audience::{Audience, Concession, Ending, Proposal},
    situation::{Difficulty, Situation},
    tables::ALL_LEVELS,
};
use crate::{
    error::Result,
    model::trial::{Gauge, MEAN_ONLY},
    named::{all, named},
    scenario::{Rule, Scope},
    stats::{Detail, Layout, Metric, MetricSpec as Spec, Observation},
};

pub const GAUGES: &[Gauge<Audience>] = &[
    (Spec::mean("demand", "gold", "the AI's demand"), |audience| Observation::of(audience.demand)),
    (Spec::rate("demand_rate", "the share of audiences with a demand"), |audience| {
        Observation::flag(audience.demand > 0.0)
    }),
    (Spec::mean("tribute_paid", "gold", "the tribute paid"), |audience| {
        Observation::of(audience.tribute_paid())
    }),
    (Spec::rate("dominance_rate", "the share of audiences with a dominant player"), |audience| {
        Observation::flag(audience.dominant)
    }),
    (Spec::mean("fear", "fear", "the AI's fear").signed(), |audience| Observation::of(audience.stance.fear)),
    (Spec::rate("afraid_rate", "the share of audiences with a frightened AI"), |audience| {
        Observation::flag(audience.stance.afraid)
    }),
    (Spec::rate("revolution_rate", "the share of audiences at which the AI has a revolution"), |audience| {
        Observation::flag(audience.revolution)
    }),
    (
        Spec::rate("cancel_request_rate", "the share of audiences that ask the player to cancel a peace"),
        |audience| Observation::flag(audience.request.is_some()),
    ),
    (
        Spec::rate("cancelled_peace_rate", "the share of audiences at which the player cancels a peace"),
        |audience| Observation::flag(audience.cancelled_peace()),
    ),
    (Spec::rate("attack_rate", "the share of audiences at which the AI attacks"), |audience| {
        Observation::flag(audience.attacks)
    }),
    (Spec::rate("peace_offer_rate", "the share of audiences with an offer of peace"), |audience| {
        Observation::flag(audience.peace_offered)
    }),
    (
        Spec::rate("concession.advance", "the share of audiences at which the AI gives an advance"),
        |audience| Observation::flag(audience.concession == Some(Concession::Advance)),
    ),
    (Spec::rate("concession.cash", "the share of audiences at which the AI gives gold"), |audience| {
        Observation::flag(audience.concession == Some(Concession::Cash))
    }),
    (Spec::rate("concession.grovel", "the share of audiences at which the AI grovels"), |audience| {
        Observation::flag(audience.concession == Some(Concession::Grovel))
    }),
    (Spec::mean("gold_conceded", "gold", "the gold that the AI concedes"), |audience| {
        Observation::of(audience.gold_conceded)
    }),
    (Spec::rate("outcome.peace", "the share of audiences that end in peace"), |audience| {
        Observation::flag(audience.ending() == Ending::Peace)
    }),
    (Spec::rate("outcome.no_treaty", "the share of audiences that end with no treaty"), |audience| {
        Observation::flag(audience.ending() == Ending::NoTreaty)
    }),
    (Spec::rate("outcome.war", "the share of audiences that end in war"), |audience| {
        Observation::flag(audience.ending() == Ending::War)
    }),
    (Spec::mean("units_disbanded", "units", "the number of units disbanded for a peace"), |audience| {
        Observation::of(audience.disbanded.into())
    }),
    (Spec::rate("empty_menu_rate", "the share of audiences that open an empty menu"), |audience| {
        Observation::of(Symptom::EmptyMenu.of(audience))
    }),
    (Spec::mean("mercenary.price", "gold", "the price asked for a war on a third party"), |audience| {
        match audience.proposal {
            Some(Proposal::Paid { price, .. } | Proposal::TooDear { price, .. }) => Observation::of(price),
            _ => Observation::default(),
        }
    }),
    (
        Spec::rate("mercenary.hire_rate", "the share of audiences at which the player pays for a war"),
        |audience| Observation::flag(audience.hire().is_some()),
    ),
    (Spec::rate("mercenary.war_rate", "the share of audiences that buy a war"), |audience| {
        Observation::of(Symptom::HiredWar.of(audience))
    }),
    (Spec::mean("mercenary.gold_wasted", "gold", "the gold paid for a war that never comes"), |audience| {
        Observation::of(Symptom::GoldWasted.of(audience))
    }),
    (Spec::rate("schism.advised", "the share of audiences that advise of a civil war"), |audience| {
        Observation::flag(audience.schism_advised)
    }),
    (
        Spec::rate("schism.wrong", "the share of audiences that advise of an impossible civil war"),
        |audience| Observation::of(Symptom::WrongAdvice.of(audience)),
    ),
    (
        Spec::rate("schism.missed", "the share of audiences that are silent on a possible civil war"),
        |audience| Observation::of(Symptom::MissedAdvice.of(audience)),
    ),
    (Spec::mean("player_gain", "gold", "the player's gain").signed(), |audience| {
        Observation::of(audience.gain)
    }),
];

const BAND_DEMAND: Spec =
    Spec::mean("band_demand", "gold", "the AI's demand in band {} of power, at the level “{}”");
const BAND_RATE: Spec = Spec::rate(
    "band_rate",
    "the share of audiences in band {} of power, at the level “{}”, with the move “{}”",
);
const FAULT_GOLD: Spec = Spec::mean("fault_gold", "gold", "“{}” in the {} routine").signed();
const FAULT_RATE: Spec = Spec::rate("fault_rate", "the share of audiences with “{}” in the {} routine");

/// A bracket's demand, then its moves.
const METRICS_OF_A_BRACKET: usize = 1 + enum_len::<Move>();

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

    /// The figures of the tables: those of [`observe_faults`], then those of [`Balances::observe`].
    pub fn table_metrics(&self) -> Vec<Metric> {
        let mut metrics = Vec::new();
        for symptom in all::<Symptom>() {
            let spec = if symptom.is_gold() { FAULT_GOLD } else { FAULT_RATE };
            metrics.extend(
                [Version::Faithful, Version::Mended]
                    .map(|version| spec.member(format_args!("{symptom}.{version}"))),
            );
        }
        for Bracket { band, difficulty } in self.brackets() {
            let bracket = format!("{}.{}", band + 1, difficulty.map_or(ALL_LEVELS, Difficulty::name));
            metrics.push(BAND_DEMAND.member(&bracket));
            metrics.extend(all::<Move>().map(|made| BAND_RATE.member(format_args!("{bracket}.{made}"))));
        }
        metrics
    }

    pub fn observe(&self, facts: &Situation, audience: &Audience, slots: &mut [Observation]) {
        for bracket in self.brackets_of(facts) {
            let moves = all().map(|made: Move| Observation::flag(made.made(audience)));
            let seen = [Observation::of(audience.demand)].into_iter().chain(moves);
            slots[bracket.place() * METRICS_OF_A_BRACKET..]
                .iter_mut()
                .zip(seen)
                .for_each(|(slot, seen)| *slot = seen);
        }
    }

    pub fn add_audience(&self, facts: &Situation, audience: &Audience, detail: &mut Detail) {
        for bracket in self.brackets_of(facts) {
            detail.distributions[bracket.demands()].add(audience.demand);
            all().for_each(|made: Move| {
                detail.shares[bracket.share(made)].add(made.made(audience).into(), 1.0)
            });
        }
    }

    fn brackets_of(&self, facts: &Situation) -> [Bracket; 2] {
        let band = self.0.partition_point(|ratio| facts.ai.power >= ratio * facts.player.power);
        [Some(facts.difficulty), None].map(|difficulty| Bracket { band, difficulty })
    }
}

/// Takes one audience, held with every fault and with none. Returns the slots that follow its own.
pub fn observe_faults<'a>(both: &[Audience; 2], slots: &'a mut [Observation]) -> &'a mut [Observation] {
    let (own, rest) = slots.split_at_mut(both.len() * enum_len::<Symptom>());
    let seen = all::<Symptom>().flat_map(|symptom| both.each_ref().map(|audience| symptom.of(audience)));
    own.iter_mut().zip(seen).for_each(|(slot, seen)| *slot = Observation::of(seen));
    rest
}

pub fn add_faults([faithful, mended]: &[Audience; 2], detail: &mut Detail) {
    for symptom in all::<Symptom>() {
        let (before, after) = (symptom.of(faithful), symptom.of(mended));
        for (version, value) in all().zip([before, after, after - before]) {
            detail.distributions[symptom.place(version)].add(value);
        }
    }
}
