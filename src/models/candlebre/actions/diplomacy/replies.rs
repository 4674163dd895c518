//! Answers to an overture. They do nothing themselves: the rule that asked goes on accordingly.

use crate::models::candlebre::actions::prelude::*;

/// Whether the recipient accepted; `None` if it left the matter to the formula.
pub fn verdict(answer: Option<(Order, Outcome)>) -> Option<bool> {
    answer.map(|(order, _)| matches!(order, Order::Accept(_)))
}

impl Context<'_, '_> {
    /// Returns whether `to` agrees, which is by `chance` unless its player says otherwise.
    pub fn put_treaty(&mut self, from: PlayerId, to: PlayerId, offer: impl Action, chance: Chance) -> bool {
        let by_formula = self.is_accepted(from, chance);
        verdict(self.consult(to, &Question::TreatyOffered { from, offer: offer.into() }))
            .unwrap_or(by_formula)
    }
}

impl Action for Accept {
    fn kind(&self) -> ActionKind {
        ActionKind::Accept
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, _: &View) -> bool {
        true
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("accepts the offer of {}", names.of(self.to))
    }
}

impl Answer for Accept {
    const TOPICS: &[Topic] = &[Topic::LetterReceived, Topic::TreatyOffered];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(|to| Self { to })
    }
}

impl Action for Refuse {
    fn kind(&self) -> ActionKind {
        ActionKind::Refuse
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, _: &View) -> bool {
        true
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("refuses the offer of {}", names.of(self.to))
    }
}

impl Answer for Refuse {
    const TOPICS: &[Topic] = &[Topic::LetterReceived, Topic::TreatyOffered];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(|to| Self { to })
    }
}

impl Action for DelayReply {
    fn kind(&self) -> ActionKind {
        ActionKind::DelayReply
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, _: &View) -> bool {
        true
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("keeps the herald of {} waiting", names.of(self.to))
    }
}

impl Answer for DelayReply {
    const TOPICS: &[Topic] = &[Topic::LetterReceived];

    fn fits(&self, question: &Question) -> bool {
        matches!(question, Question::LetterReceived { overdue: false, .. })
    }

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(|to| Self { to })
    }
}

impl Action for DeclineGift {
    fn kind(&self) -> ActionKind {
        ActionKind::DeclineGift
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.diplomacy.gift.may_decline
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("declines the gift of {}", names.of(self.to))
    }
}

impl Answer for DeclineGift {
    const TOPICS: &[Topic] = &[Topic::GiftOffered];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(|to| Self { to })
    }
}

impl Action for RefuseMercy {
    fn kind(&self) -> ActionKind {
        ActionKind::RefuseMercy
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        view.rules.diplomacy.gift.may_decline
    }

    fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("refuses to take back its captives from {}", names.of(self.to))
    }
}

impl Answer for RefuseMercy {
    const TOPICS: &[Topic] = &[Topic::MercyOffered];

    fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
        question.rival().map(|to| Self { to })
    }
}
