//! Vassalage: how it begins, what the lord may do, and how it ends.

use super::overture::Overture;
use crate::models::candlebre::actions::prelude::*;

impl Action for OfferVassalage {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Vassal
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.0)
    }

    fn allowed(&self, view: &View) -> bool {
        let (rules, pacts) = (&view.rules.diplomacy.vassal, view.pacts());
        let factors = |faction| view.force(Some(faction), view.troops_of(faction)).factors();
        // There are no chains of vassals, and nobody serves two lords.
        view.status(self.0) == Status::Alliance
            && view.level(Track::Diplomacy) >= rules.level
            && view.treaty_age(self.0) >= rules.alliance_turns
            && !(pacts.is_vassal(view.me) || pacts.is_vassal(self.0))
            && pacts.vassals(self.0).is_empty()
            && factors(view.me).0 >= rules.might * factors(self.0).1
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.rules.diplomacy.vassal.cost)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        view.by_formula(self.0, || {
            let base = view.acceptance(&view.rules.diplomacy.vassal.accept, self.0, 0.0, 0.0);
            let leaning = view.willingness(view.rules_of(self.0).diplomacy.vassal.willingness);
            base + leaning + view.goodwill(self.0) + view.suspicion_of_arrangement(self.0)
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        format!("asks {} to become its vassal", names.of(self.0))
    }
}

impl Overture for OfferVassalage {
    fn recipient(&self) -> PlayerId {
        self.0
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        game.set_status(from, self.0, Status::Vassalage { lord: from });
    }
}

impl Answer for OfferVassalage {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(Self)
    }
}

impl TransferTroops {
    fn giver(&self, lord: PlayerId) -> PlayerId {
        if self.taking { self.vassal } else { lord }
    }

    pub fn value(&self, view: &View) -> f64 {
        f64::from(self.count) * view.rules_of(self.giver(view.me)).units[self.unit].cost
    }

    pub fn standing_change(&self, view: &View) -> f64 {
        let change = view
            .facing(self.vassal)
            .eval(&view.rules.diplomacy.vassal.troop_standing, inputs::Value { value: self.value(view) });
        if self.taking { -change } else { change }
    }
}

impl Action for TransferTroops {
    fn kind(&self) -> ActionKind {
        if self.taking { ActionKind::TakeVassalTroops } else { ActionKind::GiveVassalTroops }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.vassal)
    }

    fn allowed(&self, view: &View) -> bool {
        view.pacts().vassals(view.me).has(self.vassal)
            && (1..=view.troops_of(self.giver(view.me))[self.unit]).contains(&self.count)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let change = self.standing_change(&game.truth(actor));
        game.give_troops(
            self.giver(actor),
            if self.taking { actor } else { self.vassal },
            self.unit,
            self.count,
        );
        game.change_standing(self.vassal, actor, change, StandingCause::VassalTroops);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let (verb, way) = if self.taking { ("takes", "from") } else { ("gives", "to") };
        format!("{verb} {} {} {way} its vassal {}", self.count, self.unit.name(), names.of(self.vassal))
    }
}

impl Answer for TransferTroops {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let vassal = question.rival().filter(|&rival| view.pacts().vassals(view.me).has(rival))?;
        let (taking, unit) = (pick.flag(), pick.of(Unit::ALL)?);
        let all = view.troops_of(if taking { vassal } else { view.me })[unit];
        Some(Self { vassal, taking, unit, count: pick.amount(&[3, all / 2, all])? })
    }
}

impl View<'_> {
    /// Whether a vassal of this faction's has outgrown it, or cooled toward it.
    pub fn would_lose_vassal(&self, vassal: PlayerId) -> bool {
        self.military_value(vassal) > self.military_value(self.me)
            || self.standing(vassal, self.me) < self.rules.diplomacy.vassal.min_standing
    }
}

impl Game<'_> {
    /// When vassalage lapses the alliance remains, but the lord's armies are sent home.
    pub fn review_vassalage(&mut self, lord: PlayerId, vassal: PlayerId) {
        if self.truth(lord).would_lose_vassal(vassal) {
            self.set_status(lord, vassal, Status::Alliance);
            for id in ArmyId::all(lord) {
                let abroad = self.army(id).map(|army| army.at).filter(|&at| self.owner(at) == Some(vassal));
                if let Some(home) = abroad.and_then(|at| self.nearest_province(lord, at)) {
                    self.move_army(id, home);
                }
            }
        }
    }
}
