//! The gift of state: something for nothing, which buys honor and goodwill.

use super::overture::{Overture, Response};
use crate::models::candlebre::actions::prelude::*;

impl Gift {
    /// The viewer is the giver.
    pub fn value(&self, view: &View) -> f64 {
        let parties = Parties { giver: view.me, taker: self.to };
        self.gold + self.items.iter().map(|item| item.worth(view, parties).to_taker).sum::<f64>()
    }

    pub fn honor(&self, view: &View, value: f64) -> f64 {
        view.facing(self.to).eval(&view.rules.honor.gift, inputs::Value { value })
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
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Gift
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let is_giftable = |item: &Term| {
            use Term::*;
            matches!(item, Province(_) | Titles(_) | Research(_) | Garrison { .. } | Gold { .. })
                && item.is_unlocked(view)
        };
        view.may_propose(self.to, view.rules.diplomacy.gift.level)
            && (self.gold > 0.0 || !self.items.is_empty())
            && self.items.iter().all(is_giftable)
            && view.can_give(&self.items, Parties { giver: view.me, taker: self.to })
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.gold + self.items.cash(), ..Cost::infrastructure(view.rules.diplomacy.gift.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        if !view.can_give(&self.items, Parties { giver: view.me, taker: self.to }) {
            return Some(Chance::NEVER);
        }
        let inputs = inputs::Gift {
            infamy: (-view.honor().level(self.to)).max(0).into(),
            giver_honorable: flag(view.honor().level(view.me) > 0),
            smaller: flag(self.value(view) < view.my_dealings(self.to).last_gift),
        };
        view.by_formula(self.to, || {
            view.facing(self.to).term(&view.rules.diplomacy.gift.accept, inputs)
                + view.suspicion(self.to)
                + view.goodwill(self.to)
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        let gold = (self.gold > 0.0).then(|| format!("{:.0} gold", self.gold));
        let parts: Vec<String> = self.items.iter().map(|item| item.tell(names)).chain(gold).collect();
        format!("sends {} a gift of {}", names.of(self.to), parts.join(" and "))
    }
}

impl Overture for Gift {
    fn recipient(&self) -> PlayerId {
        self.to
    }

    fn question(&self, truth: &View, overdue: bool) -> Question {
        let honor = self.honor(truth, self.value(truth));
        Question::GiftOffered { from: truth.me, gift: *self, honor, overdue }
    }

    fn conclude(&self, game: &mut Context, from: PlayerId, response: Response) -> Outcome {
        let truth = game.truth(from);
        let (chance, shame) = (self.chance(&truth), Self::shame(&truth));
        let is_taken = game.agrees([from, self.to], self.kind(), response, chance);
        if is_taken {
            self.seal(game, from);
        } else {
            let pride = game.rules[self.to].honor.gift_declined;
            game.change_honor(self.to, pride, HonorCause::DeclinedGift);
            game.change_honor(from, -shame, HonorCause::DeclinedGift);
        }
        is_taken.into()
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        let truth = game.truth(from);
        let value = self.value(&truth);
        let (honor, standing) = (self.honor(&truth, value), self.standing_change(&truth, value));
        game.hand_over(from, self.to, self.gold, ActionKind::Gift);
        self.items.iter().for_each(|item| item.deliver(game, Parties { giver: from, taker: self.to }));
        game.dealings[(from, self.to)].last_gift = value;
        game.move_honor(self.to, from, honor, HonorCause::Gift);
        game.change_standing(self.to, from, standing, StandingCause::Gift);
        game.remember(self.to, from, true);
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
            return Some(Self { to, gold: 0.0, items: item.into() });
        }
        let spare = view.gold(Budget::Infrastructure) - view.rules.diplomacy.gift.cost;
        Some(Self {
            to,
            gold: pick.amount(&[0.1, 0.5, 1.0].map(|share| (share * spare).floor()))?,
            items: Items::NONE,
        })
    }
}
