//! Answers to an overture. They do nothing themselves: the rule that asked goes on accordingly.

use crate::models::candlebre::actions::prelude::*;

/// An action of the same name as its kind, which only says something to the faction `to`.
macro_rules! reply {
    ($name:ident if $is_allowed:expr, $tell:expr) => {
        impl Action for $name {
            fn kind(&self) -> ActionKind {
                ActionKind::$name
            }

            fn target(&self) -> Option<PlayerId> {
                Some(self.to)
            }

            fn allowed(&self, view: &View) -> bool {
                $is_allowed(view, view.me)
            }

            fn perform(&self, _: &mut Context, _: PlayerId, _: Chance) -> Outcome {
                Outcome::Success
            }

            fn tell(&self, names: &Names) -> String {
                let tell: fn(&Self, &str) -> String = $tell;
                tell(self, names.of(self.to))
            }
        }
    };
}

reply!(Accept if View::chooses, |_, to| format!("accepts the offer of {to}"));
reply!(Refuse if View::chooses, |_, to| format!("refuses the offer of {to}"));
reply!(NamePrice if View::chooses, |own, to| format!("tells {to} that it would agree for {:.0} gold", own.payment));
reply!(DelayReply if |_, _| true, |_, to| format!("keeps the herald of {to} waiting"));
reply!(DeclineGift if View::may_decline, |_, to| format!("declines the gift of {to}"));
reply!(RefuseMercy if View::may_decline, |_, to| format!("refuses the mercy of {to}"));

/// The questions that a reply of one form answers.
macro_rules! answers {
    ($name:ident: $($topic:ident),+ $(if $fits:expr)?) => {
        impl Answer for $name {
            const TOPICS: &[Topic] = &[$(Topic::$topic),+];

            $(fn fits(&self, question: &Question) -> bool {
                $fits(question)
            })?

            fn option(_: &View, question: &Question, _: &mut Picker) -> Option<Self> {
                question.rival().map(|to| Self { to })
            }
        }
    };
}

answers!(Accept: LetterReceived, TreatyOffered, RequestReceived);
answers!(Refuse: LetterReceived, TreatyOffered, RequestReceived);
answers!(DelayReply: LetterReceived, TreatyOffered, GiftOffered if Question::can_be_put_off);
answers!(DeclineGift: GiftOffered);
answers!(RefuseMercy: MercyOffered);

impl Answer for NamePrice {
    const TOPICS: &[Topic] = &[Topic::LetterReceived];

    fn fits(&self, question: &Question) -> bool {
        matches!(question, Question::LetterReceived { letter, .. } if self.payment > letter.payment)
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let &Question::LetterReceived { from, ref letter, .. } = question else { return None };
        let more = pick.amount(&[0.25, 1.0, 4.0].map(|turns| (turns * view.holdings(from).income).ceil()))?;
        Some(Self { to: from, payment: letter.payment + more })
    }
}
