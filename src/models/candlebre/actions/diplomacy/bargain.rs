//! The variables and modifiers that overtures share. The viewer is the proposer.

use crate::{formula::Formula, models::candlebre::actions::prelude::*};

impl View<'_> {
    /// Nothing against nothing is one to one.
    #[inline]
    pub fn ratio(&self, own: f64, rival: f64) -> f64 {
        let neither = flag(own == 0.0 && rival == 0.0);
        self.alone()
            .eval(&self.rules.diplomacy.ratio, inputs::Ratio { own: own + neither, rival: rival + neither })
    }

    /// How long their treaty has stood, or 0 without one.
    pub fn treaty_age(&self, with: PlayerId) -> u32 {
        let pact = self.pacts().between(self.me, with);
        if pact.status.is_treaty() { self.turn() - pact.since } else { 0 }
    }

    pub fn honor_val(&self, to: PlayerId) -> f64 {
        let (rules, honor) = (&self.rules.diplomacy, self.honor());
        let measure =
            |faction| if rules.honor_in_levels { honor.level(faction).into() } else { honor.of(faction) };
        self.facing(to)
            .eval(&rules.honor_val, inputs::Honors { honor: measure(self.me), rival_honor: measure(to) })
    }

    /// The variables of an acceptance formula, but for `offer`. A costly one is 0 unless the formula names it.
    pub fn bargain(&self, formula: &Formula<inputs::Bargain>, to: PlayerId) -> inputs::Bargain {
        let (mine, theirs) = (self.holdings(self.me), self.holdings(to));
        let size = || self.ratio(mine.provinces.len() as f64, theirs.provinces.len() as f64);
        let military = || self.ratio(self.military_value(self.me), self.military_value(to));
        inputs::Bargain {
            standing: self.standing(to, self.me),
            honor_val: if formula.reads("honor_val") { self.honor_val(to) } else { 0.0 },
            offer: 0.0,
            regard: self.their_dealings(to).regard,
            size: if formula.reads("size") { size() } else { 0.0 },
            military: if formula.reads("military") { military() } else { 0.0 },
            economic: if formula.reads("economic") {
                self.ratio(self.gdp(self.me), self.gdp(to))
            } else {
                0.0
            },
            turns: if formula.reads("turns") { self.treaty_age(to).into() } else { 0.0 },
        }
    }

    /// The variables, but for `offer`, of a request that `to` attack or spare `target`.
    pub fn intervention(&self, to: PlayerId, target: PlayerId) -> inputs::Intervention {
        inputs::Intervention {
            standing: self.standing(to, self.me),
            standing_with_target: self.standing(to, target),
            honor_val: self.honor_val(to),
            offer: 0.0,
            regard: self.their_dealings(to).regard,
            military: Term::military(self, to, target),
        }
    }

    /// An acceptance formula's part in the chance of a deal that is worth so much to each side.
    pub fn acceptance(
        &self,
        formula: &Formula<inputs::Bargain>,
        to: PlayerId,
        to_them: f64,
        to_you: f64,
    ) -> f64 {
        self.facing(to).term(
            formula,
            inputs::Bargain { offer: self.ratio(to_them, to_you), ..self.bargain(formula, to) },
        )
    }

    /// What an existing treaty, magic and the clergy add to an overture.
    pub fn goodwill(&self, to: PlayerId) -> f64 {
        let rules = &self.rules.diplomacy;
        let treaty = match self.status(to) {
            Status::War | Status::Neutral => 0.0,
            Status::Peace => {
                self.term("peace", self.facing(to).look_up(&rules.peace_bonus, self.treaty_age(to)))
            }
            Status::Alliance | Status::Vassalage { .. } => {
                self.term("alliance", self.facing(to).look_up(&rules.alliance_bonus, self.treaty_age(to)))
            }
        };
        treaty + self.persuasion() + self.dominance_penalty(to)
    }

    pub fn persuasion(&self) -> f64 {
        self.term("magic and clergy", self.aid(Aid::Diplomacy))
    }

    /// The modifier, below zero, on a dealing that would bring the proposer more honor.
    pub fn suspicion(&self, to: PlayerId) -> f64 {
        self.term(
            "suspicion",
            -self
                .facing(to)
                .eval(&self.rules.diplomacy.suspicion, inputs::Honor { honor: self.honor().of(self.me) }),
        )
    }

    /// The recipient's own leaning toward this kind of overture.
    pub fn willingness(&self, points: f64) -> f64 {
        self.term("their leaning", points)
    }

    /// The proposer's own.
    pub fn appeal(&self, points: f64) -> f64 {
        self.term("its own leaning", points)
    }

    /// [`Self::suspicion`], where an arrangement earns honor.
    pub fn suspicion_of_arrangement(&self, to: PlayerId) -> f64 {
        if self.rules.honor.arrangements_earn { self.suspicion(to) } else { 0.0 }
    }

    /// What a deal does to the recipient's opinion before band weights. `effect` multiplies a gain.
    pub fn deal_standing(&self, to: PlayerId, to_them: f64, to_you: f64, effect: f64) -> f64 {
        if to_them == to_you {
            return 0.0;
        }
        let rules = &self.rules.diplomacy;
        let favor = self
            .facing(to)
            .eval(&rules.favor, inputs::Deal { to_them, to_you, income: self.holdings(to).income });
        let change = self.facing(to).eval(&rules.standing_change, inputs::Favor { favor });
        if change > 0.0 { change * effect } else { change }
    }

    pub fn may_propose(&self, to: PlayerId, level: u8) -> bool {
        self.level(Track::Diplomacy) >= level && self.has_herald(to)
    }
}
