//! The moments at which the rules ask a player what it wants.

use super::{
    diplomacy::{gift::Gift, letter::Letter},
    players::Choice,
    prelude::*,
    war::captives::Sentence,
};
use crate::mechanics::murder::rules::Awareness;

#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Question {
    Budget,
    Study,
    Funding,
    Build,
    Powers,
    /// Whether to bid for a province, which matters too much to wait its turn on the agenda.
    Purchase,
    Diplomacy,
    Court,
    Staff,
    Espionage,
    Leaders,
    Garrisons,
    Recruits(ArmyId),
    /// Where to march, or what to attack.
    Campaign(ArmyId),
    /// What to attack from where it stands.
    Assault(ArmyId),
    Captives(PlayerId),
    Embarrassment,
    /// Whether to buy a better chance for the action that it has just picked, on which `stake` hangs.
    Aid {
        aid: Aid,
        stake: f64,
        chance: Chance,
    },
    Withdrawal,
    /// What one of its spies does before a round of battle.
    BattleSpy,
    Loot {
        fallen: f64,
    },
    GiftOffered {
        from: PlayerId,
        gift: Gift,
        honor: f64,
    },
    MercyOffered {
        sentence: Sentence,
    },
    LetterReceived {
        from: PlayerId,
        letter: Letter,
    },
    /// Its letter was refused, and the recipient would agree for `price` in gold.
    CounterOffer {
        letter: Letter,
        price: f64,
    },
    Titles {
        province: ProvinceId,
        holder: PlayerId,
    },
    Uprising {
        province: ProvinceId,
        by: PlayerId,
    },
    /// Whether its leader, at a feast, tries to kill another.
    Murder,
    /// The leader of `suspect` comes near its own, perhaps to kill.
    Guards {
        suspect: PlayerId,
        awareness: Awareness,
    },
    /// Whether to demand tribute, or call for a league.
    Envoy,
    /// With `threat`, a refusal means war.
    Tribute {
        to: PlayerId,
        gold: f64,
        threat: bool,
    },
    League {
        with: PlayerId,
        against: PlayerId,
    },
}

/// A response that does nothing itself: the rule that asked goes on differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rebuff {
    pub to: PlayerId,
    pub how: Snub,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Snub {
    DeclineGift,
    RefuseMercy,
    DelayReply,
}

impl Action for Rebuff {
    fn kind(&self) -> ActionKind {
        match self.how {
            Snub::DeclineGift => ActionKind::DeclineGift,
            Snub::RefuseMercy => ActionKind::RefuseMercy,
            Snub::DelayReply => ActionKind::DelayReply,
        }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        self.how == Snub::DelayReply || view.rules.diplomacy.gift.may_decline
    }

    fn perform(&self, _: &mut Game, _: PlayerId, _: Chance) -> Outcome {
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        let to = names.of(self.to);
        match self.how {
            Snub::DeclineGift => format!("declines the gift of {to}"),
            Snub::RefuseMercy => format!("refuses to take back its captives from {to}"),
            Snub::DelayReply => format!("keeps the herald of {to} waiting"),
        }
    }
}

impl Game<'_> {
    /// Puts a question to a faction's player and carries out its answer, if it has one.
    ///
    /// Inlined, each caller goes straight to its own topic. That is slow to compile, so only releases do it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn consult(&mut self, faction: PlayerId, question: Question) -> Option<(Order, Outcome)> {
        #[cfg(test)]
        if let Some(script) = self.script {
            let order = script(&self.view(faction), question)?;
            return self.execute(faction, order).map(|outcome| (order, outcome));
        }
        let mut choice = None;
        self.decide(faction, &question, &mut choice);
        let choice = choice.as_ref()?;
        self.act_on(faction, choice).map(|outcome| (choice.order, outcome))
    }

    fn act_on(&mut self, faction: PlayerId, choice: &Choice) -> Option<Outcome> {
        let realm = &self.realms[faction];
        let aid = if realm.clergy || realm.wizardry { choice.order.aid() } else { None };
        if let Some(aid) = aid {
            let (stake, chance) = (choice.stake, choice.chance);
            // Mana and influence can each be spent once.
            if self.consult(faction, Question::Aid { aid, stake, chance }).is_some() && aid == Aid::Diplomacy
            {
                self.consult(faction, Question::Aid { aid, stake, chance });
            }
        }
        // Aid is paid from the same stocks, so after it the action is priced again.
        let outcome = choice.order.carry_out(self, faction, choice.cost.as_ref().filter(|_| aid.is_none()));
        if aid.is_some() {
            self.realms[faction].aid.clear();
        }
        outcome
    }
}
