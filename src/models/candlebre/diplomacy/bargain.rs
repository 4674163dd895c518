//! The variables and modifiers that overtures share. The viewer is the proposer.

use crate::{formula::Formula, models::candlebre::prelude::*};

impl View<'_> {
    /// Nothing against nothing is one to one.
    #[inline]
    pub fn ratio(&self, own: f64, rival: f64) -> f64 {
        let neither = flag(own == 0.0 && rival == 0.0);
        self.rules.diplomacy.ratio.eval(inputs::Ratio { own: own + neither, rival: rival + neither })
    }

    /// How long their treaty has stood, or 0 without one.
    pub fn treaty_age(&self, with: Faction) -> u32 {
        let pact = self.pacts().between(self.me, with);
        if pact.status.is_treaty() { self.turn() - pact.since } else { 0 }
    }

    /// The variables of an acceptance formula, for a deal worth so much to each side, but for the two that
    /// [`Self::acceptance`] fills in.
    pub fn bargain(&self, to: Faction, to_them: f64, to_you: f64) -> inputs::Bargain {
        let (rules, honor) = (&self.rules.diplomacy, self.honor());
        let measure =
            |faction| if rules.honor_in_levels { honor.level(faction).into() } else { honor.of(faction) };
        let (mine, theirs) = (self.holdings(self.me), self.holdings(to));
        inputs::Bargain {
            standing: self.standing(to, self.me),
            honor_val: rules
                .honor_val
                .eval(inputs::Honors { honor: measure(self.me), rival_honor: measure(to) }),
            offer: self.ratio(to_them, to_you),
            regard: self.their_tie(to).regard,
            size: self.ratio(mine.provinces.len() as f64, theirs.provinces.len() as f64),
            military: 0.0,
            economic: 0.0,
            turns: self.treaty_age(to).into(),
        }
    }

    /// An acceptance formula's part in a chance. Armies are counted only for a formula that asks about them.
    #[inline]
    pub fn acceptance(
        &self,
        formula: &Formula<inputs::Bargain>,
        to: Faction,
        mut bargain: inputs::Bargain,
    ) -> f64 {
        if formula.reads("military") {
            bargain.military = self.ratio(self.army_value(self.me), self.army_value(to));
        }
        if formula.reads("economic") {
            bargain.economic = self.ratio(self.holdings(self.me).income, self.holdings(to).income);
        }
        self.formula(formula, bargain)
    }

    /// What an existing treaty, magic and the clergy add to an overture.
    pub fn goodwill(&self, to: Faction) -> f64 {
        let (rules, turns) = (&self.rules.diplomacy, inputs::Turns { turns: self.treaty_age(to).into() });
        let treaty = match self.status(to) {
            Status::War | Status::Neutral => 0.0,
            Status::Peace => self.term("peace", rules.peace_bonus.eval(turns)),
            Status::Alliance | Status::Vassalage { .. } => {
                self.term("alliance", rules.alliance_bonus.eval(turns))
            }
        };
        treaty + self.persuasion() + self.dread(to)
    }

    pub fn persuasion(&self) -> f64 {
        self.term("magic and clergy", self.aid(Aid::Diplomacy))
    }

    /// The modifier, below zero, on a dealing that would bring the proposer more honor.
    pub fn suspicion(&self) -> f64 {
        self.term(
            "suspicion",
            -self.rules.diplomacy.suspicion.eval(inputs::Honor { honor: self.honor().of(self.me) }),
        )
    }

    /// The recipient's own leaning toward this kind of overture.
    pub fn willingness(&self, points: f64) -> f64 {
        self.term("their leaning", points)
    }

    /// What a deal does to the recipient's opinion before band weights. `effect` multiplies a gain.
    pub fn deal_standing(&self, to: Faction, to_them: f64, to_you: f64, effect: f64) -> f64 {
        if to_them == to_you {
            return 0.0;
        }
        let rules = &self.rules.diplomacy;
        let favor = rules.favor.eval(inputs::Deal { to_them, to_you, income: self.holdings(to).income });
        let change = rules.standing_change.eval(inputs::Favor { favor });
        if change > 0.0 { change * effect } else { change }
    }

    pub fn may_propose(&self, to: Faction, level: u8) -> bool {
        self.level(Track::Diplomacy) >= level && self.has_herald(to)
    }
}

impl Game<'_> {
    pub fn is_accepted(&mut self, proposer: Faction, chance: Chance) -> bool {
        self.dice(proposer, Mechanic::Diplomacy).hits(chance)
    }
}
