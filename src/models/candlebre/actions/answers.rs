//! Putting a question, checking the answer and carrying it out.

use arrayvec::ArrayVec;

use super::prelude::*;
use crate::error::Error;

/// Why an order is no answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("it does not answer this question")]
    Misfit,
    #[error("the scenario forbids this action to this faction")]
    Forbidden,
    #[error("the action's requirements are not met")]
    NotAllowed,
    #[error("the faction cannot pay for it")]
    TooDear,
}

impl View<'_> {
    /// What an order costs, if it is a legal answer to the question.
    pub fn check(&self, question: &Question, order: &Order) -> Result<Cost, Illegal> {
        with_action!(order, action => self.check_action(question, action))
    }

    #[inline(always)]
    fn check_action<A: Answer>(&self, question: &Question, action: &A) -> Result<Cost, Illegal> {
        let on_target =
            || action.target().is_none_or(|target| question.rival().is_none_or(|rival| rival == target));
        if !(A::TOPICS.contains(&question.topic()) && action.fits(question) && on_target()) {
            return Err(Illegal::Misfit);
        }
        if !action.allowed(self) {
            return Err(Illegal::NotAllowed);
        }
        match self.afford(action) {
            Some(cost) if cost.pledge >= 0.0 => Ok(cost),
            Some(_) => Err(Illegal::NotAllowed),
            None if self.forbidden(action.kind()) => Err(Illegal::Forbidden),
            None => Err(Illegal::TooDear),
        }
    }
}

impl Order {
    /// No spell or sermon sways a recipient who chooses.
    fn heeds(&self, aid: Aid, view: &View) -> bool {
        match (aid, self) {
            (Aid::Espionage, _) | (_, Self::Smear(_)) => true,
            (_, Self::Enact(order)) if order.action.sort == ActionSort::Deed => true,
            (_, Self::Celebration(feast)) => feast.invited.into_iter().any(|guest| !view.chooses(guest)),
            (_, Self::Incident(plot)) => plot.ally.is_some_and(|ally| !view.chooses(ally)),
            _ => self.target().is_some_and(|to| !view.chooses(to)),
        }
    }
}

impl Context<'_, '_> {
    /// Puts a question to a faction's player and carries out its answer, if it has one.
    #[inline(always)]
    pub fn consult(&mut self, faction: PlayerId, question: &Question) -> Option<(Order, Outcome)> {
        let order = *self.ask(faction, question)?;
        self.obey_order(faction, question, &order).map(|outcome| (order, outcome))
    }

    /// The same, if the player takes an interest in the topic.
    #[inline(always)]
    pub fn consult_on(&mut self, interests: Topics, faction: PlayerId, question: &Question) {
        if interests.has(question.topic()) {
            self.consult(faction, question);
        }
    }

    #[inline(never)]
    fn obey_order(&mut self, actor: PlayerId, question: &Question, order: &Order) -> Option<Outcome> {
        with_action!(order, action => self.obey(actor, question, action))
    }

    /// Puts a question about each rival that the player wants to deal with, at most as many as there are.
    #[inline]
    pub fn consult_on_rivals(
        &mut self,
        interests: Topics,
        faction: PlayerId,
        topic: Topic,
        question: fn(PlayerId) -> Question,
    ) {
        if !interests.has(topic) {
            return;
        }
        for round in 0..self.rivals(faction).size() as u32 {
            match self.with_player(faction, |player, view| player.next_rival(view, topic, round)) {
                Some(rival) => _ = self.consult(faction, &question(rival)),
                None => break,
            }
        }
    }

    #[inline(never)]
    fn obey<A: Answer>(&mut self, actor: PlayerId, question: &Question, action: &A) -> Option<Outcome> {
        let cost = match self.view(actor).check_action(question, action) {
            Ok(cost) => cost,
            Err(illegal) => {
                self.reject(actor, question, (*action).into(), illegal);
                return None;
            }
        };
        let realm = &self.realms[actor];
        let may_be_aided = !action.aids().is_empty() && (realm.clergy || realm.wizardry);
        // Aid is paid from the same stocks, so after it the action is priced again.
        let is_aided = may_be_aided && self.offer_aids(actor, &(*action).into());
        let cost = if is_aided { self.view(actor).afford(action) } else { Some(cost) };
        let outcome = cost.map(|cost| self.carry_out(actor, action, &cost));
        if is_aided {
            self.realms[actor].aid.clear();
        }
        outcome
    }

    /// Mana and influence can each be spent once, on an action that the dice decide. Returns whether either was.
    fn offer_aids(&mut self, actor: PlayerId, order: &Order) -> bool {
        let mut bought = false;
        for &aid in order
            .aids()
            .iter()
            .filter(|&&aid| order.heeds(aid, &self.view(actor)))
            .collect::<ArrayVec<_, 2>>()
        {
            let question = Question::Aid { aid, order: *order };
            if self.consult(actor, &question).is_some() {
                bought = true;
                if aid == Aid::Diplomacy {
                    self.consult(actor, &question);
                }
            }
        }
        bought
    }

    #[cold]
    fn reject(&mut self, actor: PlayerId, question: &Question, order: Order, illegal: Illegal) {
        let (names, turn, topic) = (self.names(), self.turn, question.topic().name());
        let (faction, deed) = (names.of(actor), order.tell(&names));
        self.fail(Error::Player(format!("in turn {turn}, asked `{topic}`, {faction} {deed}, but {illegal}")));
    }

    /// Takes an action that no question asked for. Returns `None`, and changes nothing, if it is not allowed or
    /// cannot be paid for.
    pub fn execute(&mut self, actor: PlayerId, action: impl Action) -> Option<Outcome> {
        let cost = self.view(actor).price(&action).filter(|_| self.living.has(actor))?;
        Some(self.carry_out(actor, &action, &cost))
    }

    #[inline(always)]
    fn carry_out<A: Action>(&mut self, actor: PlayerId, action: &A, cost: &Cost) -> Outcome {
        let chance = if A::ROLLS_AT_ONCE { action.chance(&self.truth(actor)) } else { None };
        let opened = self.open_action(actor, action, Step::Taken(cost.gold));
        self.pay(actor, action.kind(), cost);
        let audit = self.begin_audit(actor, action, Some(cost));
        let outcome = action.perform(self, actor, chance.unwrap_or(Chance::SURE));
        self.end_audit(audit);
        self.close_action(opened, actor, action, outcome);
        outcome
    }
}

/// The part of an action that a trace is to record.
pub enum Step {
    /// With the gold that it cost.
    Taken(f64),
    /// It was left pending, and is decided now if it can still be agreed to.
    Resumed { is_open: bool },
}

impl Game<'_> {
    #[inline]
    fn pay(&mut self, actor: PlayerId, kind: ActionKind, cost: &Cost) {
        self.gold.spend(actor, cost.budget, cost.gold);
        let realm = &mut self.realms[actor];
        realm.influence -= cost.influence;
        realm.mana -= cost.mana;
        realm.spy_points -= cost.spy_points;
        self.log.attempt(actor, kind, cost.gold);
    }

    /// An action is traced before its effects, so that a trace runs in order, and rules hear of it afterwards.
    #[inline(always)]
    pub fn open_action(&mut self, actor: PlayerId, action: &impl Action, step: Step) -> Opened {
        Opened(
            self.log
                .hears(EventKind::Action)
                .then(|| self.begin_event(actor, (*action).into(), step))
                .flatten(),
        )
    }

    #[inline(always)]
    pub fn close_action(&mut self, opened: Opened, actor: PlayerId, action: &impl Action, outcome: Outcome) {
        self.log.actions[actor][action.kind()].successes += u32::from(outcome.is_success());
        if let Some(begun) = opened.0 {
            self.end_event(begun, actor, (*action).into(), outcome);
        }
    }

    #[cold]
    #[inline(never)]
    fn begin_event(&mut self, actor: PlayerId, order: Order, step: Step) -> Option<Begun> {
        let (gold, resumed, is_open) = match step {
            Step::Taken(gold) => (gold, false, true),
            Step::Resumed { is_open } => (0.0, true, is_open),
        };
        let name = if resumed { "late_reply" } else { self.book.name(order.kind()) };
        if !self.log.traces() && !self.book.is_listening(EventKind::Action, name) {
            return None;
        }
        let (chance, terms) = self.explained(actor, |truth| is_open.then(|| order.chance(truth)).flatten());
        let begun = Begun { entry: self.log.events.len(), gold, chance, resumed };
        if self.log.traces() {
            self.log.events.push((self.turn, begun.event(actor, order, terms, Outcome::Pending)));
        }
        Some(begun)
    }

    #[cold]
    #[inline(never)]
    fn end_event(&mut self, begun: Begun, actor: PlayerId, order: Order, result: Outcome) {
        if let Some((_, GameEvent::Action { outcome, .. })) = self.log.events.get_mut(begun.entry) {
            *outcome = result;
        }
        self.tell_listener(&begun.event(actor, order, Terms::new(), result));
    }
}

/// `None` if nobody cares to hear of the action.
pub struct Opened(Option<Begun>);

#[derive(Clone, Copy)]
struct Begun {
    /// Its place in the trace, if there is one.
    entry: usize,
    gold: f64,
    chance: Option<Chance>,
    resumed: bool,
}

impl Begun {
    fn event(self, actor: PlayerId, order: Order, terms: Terms, outcome: Outcome) -> GameEvent {
        let (Self { gold, chance, resumed, .. }, kind, target) = (self, order.kind(), order.target());
        GameEvent::Action { actor, order, kind, target, gold, chance, terms, outcome, resumed }
    }
}
