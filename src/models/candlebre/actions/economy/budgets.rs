//! Moving gold between the budgets.

use crate::models::candlebre::actions::prelude::*;

impl Action for MoveGold {
    fn kind(&self) -> ActionKind {
        match self.to {
            Budget::Infrastructure => ActionKind::DivertGold,
            Budget::Military => ActionKind::ClericalFinance,
        }
    }

    fn allowed(&self, view: &View) -> bool {
        self.gold >= 1.0 && (self.to == Budget::Infrastructure || view.own().clergy)
    }

    fn cost(&self, view: &View) -> Cost {
        let influence = flag(self.to == Budget::Military) * view.rules.church.finance_cost;
        Cost { budget: self.to.other(), pledge: self.gold, influence, ..Cost::FREE }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.gold.shift(actor, self.to, self.gold);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("moves {:.0} gold to its {} budget", self.gold, self.to.name())
    }
}

impl Answer for MoveGold {
    const TOPICS: &[Topic] = &[Topic::Budget];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        let to = pick.of(Budget::ALL)?;
        let purse = view.gold(to.other());
        Some(Self { to, gold: pick.amount(&[0.25, 0.5, 1.0].map(|share| (share * purse).floor()))? })
    }
}

impl Action for StandingOrder {
    fn kind(&self) -> ActionKind {
        ActionKind::StandingOrder
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().clergy
            && self.military_share != view.own().standing_order
            && self.military_share.is_none_or(|share| (0.0..=1.0).contains(&share))
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.realms[actor].standing_order = self.military_share;
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        self.military_share.map_or("ends its standing order".to_owned(), |share| {
            format!("has the clergy pay {:.0}% of its income to the military budget", 100.0 * share)
        })
    }
}

impl Answer for StandingOrder {
    const TOPICS: &[Topic] = &[Topic::Budget];

    fn option(_: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { military_share: pick.of(&[None, Some(0.7), Some(0.9)])? })
    }
}

impl Game<'_> {
    /// The military budget's share of this turn's income. A standing order lapses when it cannot be paid for.
    pub(super) fn pay_for_standing_order(&mut self, faction: PlayerId) -> f64 {
        let (rules, realm) = (self.rules[faction], &mut self.realms[faction]);
        realm.standing_order.take_if(|_| realm.influence < rules.church.finance_cost);
        realm.influence -= flag(realm.standing_order.is_some()) * rules.church.finance_cost;
        realm.standing_order.unwrap_or(rules.economy.military_share)
    }
}
