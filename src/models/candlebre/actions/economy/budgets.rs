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
