//! The gift of state: something for nothing, which buys honor and goodwill.

use crate::models::candlebre::actions::prelude::*;

impl Gift {
    /// The viewer is the giver.
    pub fn value(&self, view: &View) -> f64 {
        let parties = Parties { giver: view.me, taker: self.to };
        self.gold + self.item.map_or(0.0, |item| item.worth(view, parties).to_taker)
    }

    pub fn honor(view: &View, giver: PlayerId, value: f64) -> f64 {
        view.rules_of(giver).honor.gift.eval(inputs::Value { value })
    }

    pub fn standing_change(&self, view: &View, value: f64) -> f64 {
        view.deal_standing(self.to, value, 0.0, view.rules_of(self.to).diplomacy.gift.effect)
    }

    /// Only an honorable giver is shamed by a refusal.
    pub fn shame(view: &View) -> f64 {
        flag(view.honor().level(view.me) > 0) * view.rules.honor.gift_declined
    }
}

impl Action for Gift {
    fn kind(&self) -> ActionKind {
        ActionKind::Gift
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let giftable = |item: Term| {
            matches!(item, Term::Province(_) | Term::Titles(_) | Term::Research(_) | Term::Garrison { .. })
                && item.is_unlocked(view)
                && item.is_possible(view, Parties { giver: view.me, taker: self.to })
        };
        view.may_propose(self.to, view.rules.diplomacy.gift.level)
            && self.item.map_or(self.gold > 0.0, giftable)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.gold, ..Cost::infrastructure(view.rules.diplomacy.gift.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let parties = Parties { giver: view.me, taker: self.to };
        if self.item.is_some_and(|item| !item.is_possible(view, parties)) {
            return Some(Chance::NEVER);
        }
        let inputs = inputs::Gift {
            infamy: (-view.honor().level(self.to)).max(0).into(),
            giver_honorable: flag(view.honor().level(view.me) > 0),
            smaller: flag(self.value(view) < view.my_dealings(self.to).last_gift),
        };
        Some(Chance::percent(
            view.formula(&view.rules.diplomacy.gift.accept, inputs) + view.suspicion() + view.persuasion(),
        ))
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Diplomacy)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let truth = game.truth(actor);
        let value = self.value(&truth);
        let (honor, shame, standing) =
            (Self::honor(&truth, actor, value), Self::shame(&truth), self.standing_change(&truth, value));
        let offered = Question::GiftOffered { from: actor, gift: *self, honor };
        if !game.is_accepted(actor, chance) || game.consult(self.to, &offered).is_some() {
            let pride = game.rules[self.to].honor.gift_declined;
            game.change_honor(self.to, pride, HonorCause::DeclinedGift);
            game.change_honor(actor, -shame, HonorCause::DeclinedGift);
            return Outcome::Failure;
        }
        game.hand_over(actor, self.to, self.gold, ActionKind::Gift);
        if let Some(item) = self.item {
            item.deliver(game, Parties { giver: actor, taker: self.to });
        }
        game.dealings[(actor, self.to)].last_gift = value;
        game.move_honor(self.to, actor, honor, HonorCause::Gift);
        game.change_standing(self.to, actor, standing, StandingCause::Gift);
        game.remember(self.to, actor, true);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let gold = (self.gold > 0.0).then(|| format!("{:.0} gold", self.gold));
        let parts: Vec<String> = self.item.map(|item| item.tell(names)).into_iter().chain(gold).collect();
        format!("sends {} a gift of {}", names.of(self.to), parts.join(" and "))
    }
}

impl Answer for Gift {
    const TOPICS: &[Topic] = &[Topic::Diplomacy];

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let to = question.rival().filter(|&to| view.may_propose(to, view.rules.diplomacy.gift.level))?;
        if pick.flag() {
            let kind = pick.of(&[
                ActionKind::TradeProvince,
                ActionKind::TradeTitles,
                ActionKind::TradeResearch,
                ActionKind::TradeGarrison,
            ])?;
            let item = Term::option(kind, view, Parties { giver: view.me, taker: to }, pick)?;
            return Some(Self { to, gold: 0.0, item: Some(item) });
        }
        let spare = view.gold(Budget::Infrastructure) - view.rules.diplomacy.gift.cost;
        Some(Self {
            to,
            gold: pick.amount(&[0.1, 0.5, 1.0].map(|share| (share * spare).floor()))?,
            item: None,
        })
    }
}
