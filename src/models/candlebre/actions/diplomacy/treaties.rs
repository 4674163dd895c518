//! Heralds, peace and alliance.

use std::cell::OnceCell;

use super::overture::Overture;
use crate::models::candlebre::actions::prelude::*;

impl Action for SendHerald {
    fn kind(&self) -> ActionKind {
        ActionKind::Herald
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.0)
    }

    fn allowed(&self, view: &View) -> bool {
        !view.my_dealings(self.0).herald
            && view.rivals().has(self.0)
            && view.level(Track::Diplomacy) >= view.rules.diplomacy.herald.level
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.rules.diplomacy.herald.cost)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.dealings[(actor, self.0)].herald = true;
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("sends a herald to {}", names.of(self.0))
    }
}

impl Answer for SendHerald {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(Self)
    }
}

impl OfferPeace {
    /// What the peace itself is worth to the recipient, and to the proposer.
    pub fn worth(view: &View, to: PlayerId) -> (f64, f64) {
        let (mine, theirs) = (view.military_value(view.me), view.military_value(to));
        let worth = |faction, partner, own: f64, other: f64| {
            let threat = (100.0 * other / own.max(1.0)).min(400.0);
            view.scene_of(faction)
                .facing(partner)
                .eval(
                    &view.rules.diplomacy.peace.value,
                    inputs::Threat { income: view.holdings(faction).income, threat },
                )
                .max(0.0)
        };
        (worth(to, view.me, theirs, mine), worth(view.me, to, mine, theirs))
    }

    /// Its chance, by the payment.
    #[inline]
    pub fn odds<'a>(view: &'a View, to: PlayerId) -> impl Fn(f64) -> Chance + 'a {
        let (formula, (to_them, to_you)) = (&view.rules.diplomacy.letter.accept, Self::worth(view, to));
        let (bargain, modifiers) = (view.bargain(formula, to), OnceCell::new());
        move |payment| {
            let base = view
                .facing(to)
                .term(formula, inputs::Bargain { offer: view.ratio(to_them + payment, to_you), ..bargain });
            let [goodwill, suspicion] = modifiers.get_or_init(|| [view.goodwill(to), view.suspicion(to)]);
            Chance::percent(base + goodwill + suspicion)
        }
    }
}

impl Action for OfferPeace {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Peace
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let (rules, pact) = (&view.rules.diplomacy.peace, view.pacts().between(view.me, self.to));
        let open = !pact.status.is_treaty()
            || pact.status == Status::Peace && pact.until < view.turn() + rules.renewal;
        open && view.may_propose(self.to, rules.level)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.payment, ..Cost::infrastructure(view.rules.diplomacy.peace.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        (!view.chooses(self.to)).then(|| Self::odds(view, self.to)(self.payment))
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        let sweetener =
            if self.payment > 0.0 { format!(" and {:.0} gold", self.payment) } else { String::new() };
        format!("offers {} peace{sweetener}", names.of(self.to))
    }
}

impl Overture for OfferPeace {
    fn recipient(&self) -> PlayerId {
        self.to
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        game.hand_over(from, self.to, self.payment, ActionKind::Peace);
        game.set_status(from, self.to, Status::Peace);
        game.pacts.between_mut(from, self.to).until = game.turn + game.rules[from].diplomacy.peace.turns;
        game.remember_well(from, self.to);
    }
}

impl Answer for OfferPeace {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let income = view.own().holdings.income;
        Some(Self {
            to: question.rival()?,
            payment: pick.amount(&[0.0, 0.5, 2.0].map(|turns| (turns * income).floor()))?,
        })
    }
}

impl Action for OfferAlliance {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Alliance
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.0)
    }

    fn allowed(&self, view: &View) -> bool {
        let rules = &view.rules.diplomacy.alliance;
        view.standing(self.0, view.me) >= rules.min_standing
            && !view.status(self.0).is_allied()
            && view.may_propose(self.0, rules.level)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost::infrastructure(view.rules.diplomacy.alliance.cost)
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let theirs = &view.rules_of(self.0).diplomacy.alliance;
        if Budget::ALL.iter().map(|&budget| view.gold_of(self.0, budget)).sum::<f64>() < theirs.cost {
            return Some(Chance::NEVER);
        }
        let lower = view.honor().level(view.me).min(view.honor().level(self.0));
        let inputs = inputs::Alliance {
            standing: view.standing(self.0, view.me),
            both_honorable: flag(lower > 0),
            either_infamous: flag(lower < 0),
        };
        let mine = &view.rules.diplomacy.alliance;
        view.by_formula(self.0, || {
            let leanings = view.willingness(theirs.willingness) + view.appeal(mine.appeal);
            view.facing(self.0).term(&mine.accept, inputs)
                + leanings
                + view.goodwill(self.0)
                + view.suspicion(self.0)
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        format!("proposes an alliance to {}", names.of(self.0))
    }
}

impl Overture for OfferAlliance {
    fn recipient(&self) -> PlayerId {
        self.0
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        let fee = game.rules[self.0].diplomacy.alliance.cost;
        game.gold.spend_from_both(self.0, Budget::Infrastructure, fee);
        game.set_status(from, self.0, Status::Alliance);
        game.remember_well(from, self.0);
    }
}

impl Answer for OfferAlliance {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(Self)
    }
}

impl Action for BreakTreaty {
    fn kind(&self) -> ActionKind {
        ActionKind::BreakTreaty
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.0)
    }

    fn allowed(&self, view: &View) -> bool {
        view.status(self.0).is_treaty()
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.break_treaty(actor, self.0);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("breaks its treaty with {}", names.of(self.0))
    }
}

impl Answer for BreakTreaty {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(Self)
    }
}

impl Game<'_> {
    /// Pays gold that an action pledged, and counts it as spent on that action.
    pub fn hand_over(&mut self, from: PlayerId, to: PlayerId, gold: f64, kind: ActionKind) {
        let paid = self.gold.pay(from, to, Budget::Infrastructure, gold);
        self.log.actions[from][kind].gold += paid;
    }
}
