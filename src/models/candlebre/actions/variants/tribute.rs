//! `tribute_demands`: factions demand gold from weaker neighbours, and unite against a dominant one.
//!
//! What is demanded, and whether war backs it, is the `tribute` model's stance, with the demander as its AI.

use crate::{
    mechanics::tribute::{Position, Stance},
    models::candlebre::actions::prelude::*,
};

impl<'a> View<'a> {
    pub fn tribute_rules(&self) -> Option<&'a TributeRules> {
        self.rules.tribute_demands.get()
    }

    /// Whether `faction` is dominant in the eyes of `beholder`: first in arms, and large, late in the game.
    pub fn dominates(&self, faction: PlayerId, beholder: PlayerId) -> bool {
        let Some(rules) = self.rules_of(beholder).tribute_demands.get() else { return false };
        let provinces = |of| self.holdings(of).provinces.len() as f64;
        rules.terms.dominance.holds(provinces(faction), provinces(beholder), self.turn().into()) && {
            let (army, mut everyone) =
                (self.military_value(faction), self.rivals() | PlayerSet::only(self.me));
            everyone.all(|other| self.military_value(other) <= army)
        }
    }

    /// What being dominant does to this faction's chance of a treaty or a deal with `to`.
    #[inline]
    pub fn dominance_penalty(&self, to: PlayerId) -> f64 {
        match self.rules_of(to).tribute_demands.get() {
            Some(rules) if self.dominates(self.me, to) => self.term("dominance", -rules.terms.reluctance),
            _ => 0.0,
        }
    }

    fn attack_total(&self, faction: PlayerId) -> f64 {
        let (army, units) = (self.troops_of(faction), &self.rules_of(faction).units);
        Unit::ALL.iter().map(|&unit| f64::from(army[unit]) * units[unit].attack).sum()
    }

    /// What this faction wants of a rival. Only neighbours share land.
    pub fn stance_toward(&self, rival: PlayerId) -> Stance {
        let Some(TributeRules { stance, terms }) = self.tribute_rules() else { return Stance::default() };
        let position = Position {
            tribute: flag(self.own().holdings.neighbours.has(rival))
                * (self.attack_total(self.me) - self.attack_total(rival)),
            difficulty: terms.difficulty,
            vendetta: self.standing(self.me, rival) <= terms.vendetta_standing,
            dominant: self.dominates(rival, self.me),
            aggression: terms.aggression,
            ai_power: self.military_value(self.me),
            player_power: self.military_value(rival),
        };
        let enemies = self.pacts().enemies(self.me).without(rival);
        stance.stance(&position, enemies.map(|enemy| self.military_value(enemy)))
    }

    /// An envoy, with a demand or a call to arms, goes to each rival only now and then.
    fn may_send_envoy(&self, to: PlayerId) -> bool {
        self.tribute_rules().is_some()
            && self.rivals().has(to)
            && self.turn() >= self.my_dealings(to).next_envoy
    }
}

impl Action for DemandTribute {
    fn kind(&self) -> ActionKind {
        ActionKind::DemandTribute
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.from)
    }

    fn allowed(&self, view: &View) -> bool {
        self.gold > 0.0
            && view.may_send_envoy(self.from)
            && !view.status(self.from).is_treaty()
            && self.gold == view.stance_toward(self.from).demand
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let (&Self { from, gold }, Some(rules)) = (self, game.rules[actor].tribute_demands.get()) else {
            return Outcome::Failure;
        };
        let stance = game.view(actor).stance_toward(from);
        game.dealings[(actor, from)].next_envoy = game.turn + rules.terms.cooldown;
        if game.dice(actor, Mechanic::Tribute, self.from.place()).unit() < rules.stance.waiver(&stance) {
            return Outcome::Failure;
        }
        game.change_honor(actor, -rules.terms.honor_loss, HonorCause::Tribute);
        game.offend(PlayerSet::only(from), actor, rules.terms.resentment, StandingCause::Tribute);
        let paid =
            game.consult(from, &Question::Tribute { to: actor, gold, threat: stance.wants_attack }).is_some();
        if paid && rules.terms.truce > 0 {
            game.make_truce(actor, from, rules.terms.truce);
        } else if !paid && stance.wants_attack {
            game.make_war(actor, from);
        }
        paid.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("would have {:.0} gold in tribute from {}", self.gold, names.of(self.from))
    }
}

impl Answer for DemandTribute {
    const TOPICS: &[Topic] = &[Topic::Envoy];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.among(view.rivals()).map(|from| Self { from, gold: view.stance_toward(from).demand })
    }
}

impl PayTribute {
    pub fn shares(&self, view: &View) -> [(Budget, f64); 2] {
        let first = self.demand.min(view.gold(Budget::Infrastructure));
        [
            (Budget::Infrastructure, first),
            (Budget::Military, (self.demand - first).min(view.gold(Budget::Military))),
        ]
    }
}

impl Action for PayTribute {
    fn kind(&self) -> ActionKind {
        ActionKind::PayTribute
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let offered: f64 = self.shares(view).iter().map(|(_, gold)| gold).sum();
        let rules = view.rules_of(self.to).tribute_demands.get();
        // Adding the two shares may round down by a hair.
        rules.is_some_and(|rules| offered + 1e-6 >= rules.terms.least_share * self.demand)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        for (budget, gold) in self.shares(&game.view(actor)) {
            game.log.actions[actor][ActionKind::PayTribute].gold +=
                game.gold.pay(actor, self.to, budget, gold);
        }
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("pays {} what it can of the {:.0} gold demanded", names.of(self.to), self.demand)
    }
}

impl Answer for PayTribute {
    const TOPICS: &[Topic] = &[Topic::Tribute];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::Tribute { gold, .. } if gold == self.demand)
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        let Question::Tribute { to, gold, .. } = *question else { return None };
        Some(Self { to, demand: gold })
    }
}

impl Action for ProposeLeague {
    fn kind(&self) -> ActionKind {
        ActionKind::ProposeLeague
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.with)
    }

    fn allowed(&self, view: &View) -> bool {
        let &Self { with, against } = self;
        let united = view.status(with).is_treaty()
            && view.status(against) == Status::War
            && view.pacts().status(with, against) == Status::War;
        with != against
            && !united
            && view.may_send_envoy(with)
            && view.rivals().has(against)
            && view.dominates(against, view.me)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let (&Self { with, against }, Some(rules)) = (self, game.rules[actor].tribute_demands.get()) else {
            return Outcome::Failure;
        };
        game.dealings[(actor, with)].next_envoy = game.turn + rules.terms.cooldown;
        if game.consult(with, &Question::League { with: actor, against }).is_none() {
            return Outcome::Failure;
        }
        for (member, partner) in [(actor, with), (with, actor)] {
            game.make_war(member, against);
            game.please(PlayerSet::only(member), partner, rules.terms.league_standing, StandingCause::League);
        }
        let turns = game.rules[actor].diplomacy.peace.turns;
        game.make_truce(actor, with, turns);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("calls on {} to unite against {}", names.of(self.with), names.of(self.against))
    }
}

impl Answer for ProposeLeague {
    const TOPICS: &[Topic] = &[Topic::Envoy];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { with: pick.among(view.rivals())?, against: pick.among(view.rivals())? })
    }
}

impl Action for JoinLeague {
    fn kind(&self) -> ActionKind {
        ActionKind::JoinLeague
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.with)
    }

    fn allowed(&self, view: &View) -> bool {
        view.tribute_rules().is_some()
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("joins {} against {}", names.of(self.with), names.of(self.against))
    }
}

impl Answer for JoinLeague {
    const TOPICS: &[Topic] = &[Topic::League];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::League { against, .. } if against == self.against)
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        let Question::League { with, against } = *question else { return None };
        Some(Self { with, against })
    }
}

impl Game<'_> {
    /// A peace of at least so many turns, unless they are allies already.
    fn make_truce(&mut self, a: PlayerId, b: PlayerId, turns: u32) {
        if !self.pacts.status(a, b).is_allied() {
            self.set_status(a, b, Status::Peace);
            let pact = self.pacts.between_mut(a, b);
            pact.until = pact.until.max(self.turn + turns);
        }
    }
}

impl Context<'_, '_> {
    #[inline]
    pub fn send_envoy(&mut self, faction: PlayerId) {
        if self.rules[faction].tribute_demands.get().is_some() {
            self.consult(faction, &Question::Envoy);
        }
    }
}
