//! A designer's program in a seat. It answers the questions that it asked for, and a persona answers the rest.

pub mod messages;

use std::sync::Arc;

use enum_map::EnumMap;
use serde_json::{Value, json};

use super::{
    memory::{Memory, Remembers},
    persona::Personas,
};
use crate::{
    bots::{Bot, Fault, Session},
    error::Result,
    model::GameKey,
    models::candlebre::{
        actions::{Action, forms, options},
        context::{Player, Reply},
        prelude::*,
    },
    scenario::one_of,
};

const SHAPE: &str = r#"{"choose": 0}, {"choose": null} or {"order": {...}}"#;

pub struct BotPlayer<'r> {
    name: &'r str,
    session: Arc<Session>,
    key: GameKey,
    wanted: EnumMap<Topic, bool>,
    persona: Box<dyn Remembers + 'r>,
    /// The rivals that have come up under the topic in hand.
    dealt_with: PlayerSet,
    answer: Option<Order>,
    reasons: Option<Vec<Reason>>,
}

impl<'r> BotPlayer<'r> {
    /// `otherwise` makes the persona that the bot names.
    pub fn join(
        bot: &'r Bot,
        key: GameKey,
        personas: &Personas,
        explains: bool,
        otherwise: impl FnOnce(usize) -> Box<dyn Remembers + 'r>,
    ) -> Result<Self> {
        let failure = |fault: Fault| {
            fault
                .into_error(bot.name(), &format!("before game {} of seed {}, at `hello`", key.game, key.seed))
        };
        let topics: Vec<&str> = Topic::ALL.iter().map(|topic| topic.name()).collect();
        let session = bot.session(&topics).map_err(failure)?;
        let persona = session.otherwise().map_or(Ok(0), |name| {
            let advice = || one_of(name, &personas.names().collect::<Vec<_>>());
            personas
                .find(name)
                .ok_or_else(|| session.bad_greeting(format!("there is no persona {name:?}{}", advice())))
        });
        let (persona, wanted) = (
            otherwise(persona.map_err(failure)?),
            EnumMap::from_fn(|topic: Topic| session.wants(topic.name())),
        );
        session.begin_game();
        let (dealt_with, reasons) = (PlayerSet::NONE, explains.then(Vec::new));
        Ok(Self { name: bot.name(), session, key, wanted, persona, dealt_with, answer: None, reasons })
    }

    fn ask(
        &mut self,
        view: &View,
        question: &Question,
        usual: Option<Order>,
    ) -> std::result::Result<Option<Order>, Fault> {
        let names = view.names();
        let mut orders: Vec<Order> = options(view, question).collect();
        let usual = usual.map(|usual| {
            let place = orders.iter().position(|order| order.is_like(&usual)).unwrap_or(orders.len());
            orders.splice(place..orders.len().min(place + 1), [usual]);
            place
        });
        if orders.is_empty() {
            return Ok(None);
        }
        let worth = |order: &Order| self.persona.worth(view, question, order);
        let message = json!({
            "type": "question",
            "question": question.topic().name(),
            "game": self.key.game,
            "turn": view.turn(),
            "me": names.of(view.me),
            "about": messages::particulars(question, &names),
            "view": messages::view(view),
            "options": orders.iter().map(|order| messages::option(view, order, worth(order))).collect::<Value>(),
            "usual": usual,
        });
        let (answer, line) = self.session.ask::<Value>(&message, SHAPE)?;
        let order =
            read_answer(&answer, view, question, &orders).map_err(|problem| Fault::said(&line, problem))?;
        if let Some(reasons) = self.reasons.as_mut().filter(|_| order != usual.map(|place| orders[place])) {
            reasons.push(Reason::Overruled { topic: question.topic(), order });
        }
        Ok(order)
    }

    fn moment(&self, view: &View, message: &str) -> String {
        let (GameKey { seed, game }, names) = (self.key, view.names());
        format!(
            "in game {game} of seed {seed}, turn {}, at `{message}` for {}",
            view.turn(),
            names.of(view.me)
        )
    }
}

fn read_answer(
    answer: &Value,
    view: &View,
    question: &Question,
    options: &[Order],
) -> std::result::Result<Option<Order>, String> {
    let misshapen = || format!("an answer looks like {SHAPE}");
    let (field, value) = match answer {
        Value::Null => return Ok(None),
        Value::Object(fields) if fields.len() == 1 => fields.iter().next().ok_or_else(misshapen)?,
        _ => return Err(misshapen()),
    };
    match field.as_str() {
        "choose" | "order" if value.is_null() => Ok(None),
        "choose" => {
            let chosen = value.as_u64().and_then(|place| options.get(usize::try_from(place).ok()?));
            chosen
                .copied()
                .map(Some)
                .ok_or_else(|| format!("the options are numbered from 0 to {}", options.len() - 1))
        }
        "order" => {
            let order = read_order(value, view, question)?;
            let illegal = |illegal| format!("that is illegal: {illegal}");
            view.check(question, &order).map(|_| Some(order)).map_err(illegal)
        }
        _ => Err(misshapen()),
    }
}

/// An order has the fields of an option, and may leave out those that only describe it.
fn read_order(value: &Value, view: &View, question: &Question) -> std::result::Result<Order, String> {
    let (fields, action) =
        value.as_object().zip(value["action"].as_str()).ok_or("an order needs an `action`")?;
    let kinds = view.book().registry.names::<ActionKind>();
    if !kinds.contains(&action) {
        return Err(format!("there is no action {action:?}{}", one_of(action, &kinds)));
    }
    let given = || fields.keys().map(String::as_str).filter(|field| !messages::DESCRIPTIVE.contains(field));
    let mut hint = String::new();
    for form in forms(question.topic()).filter(|form| given().all(|field| form.fields.contains(&field))) {
        match (form.from_json)(value, &view.names(), view.me) {
            Ok(order) if view.book().name(order.kind()) == action => return Ok(order),
            Err(cause) if given().count() * 2 >= form.fields.len() => hint = format!(" ({cause})"),
            _ => {}
        }
    }
    Err(format!("no `{action}` with those fields answers this question{hint}"))
}

/// What the bot itself keeps in mind is its own affair.
impl Remembers for BotPlayer<'_> {
    fn memorise(&self, memory: &mut Memory) {
        self.persona.memorise(memory);
    }

    fn recall(&mut self, memory: &Memory) {
        self.persona.recall(memory);
    }
}

impl Player for BotPlayer<'_> {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        // The persona always decides, so that its luck and its plans go on as if it played alone.
        self.answer = self.persona.answer(view, question)?.copied();
        if self.wanted[question.topic()] {
            let answer = self.ask(view, question, self.answer);
            self.answer = answer
                .map_err(|fault| fault.into_error(self.name, &self.moment(view, question.topic().name())))?;
        }
        Ok(self.answer.as_ref())
    }

    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64 {
        self.persona.worth(view, question, option)
    }

    /// The persona's rivals come first, and then, if the bot takes the topic, the others.
    fn next_rival(&mut self, view: &View, topic: Topic, round: u32) -> Option<PlayerId> {
        if round == 0 {
            self.dealt_with = PlayerSet::NONE;
        }
        let other = || (view.rivals() - self.dealt_with).next().filter(|_| self.wanted[topic]);
        let rival = self.persona.next_rival(view, topic, round).or_else(other)?;
        self.dealt_with.set(rival, true);
        Some(rival)
    }

    fn begin_turn(&mut self, view: &View) {
        self.persona.begin_turn(view);
    }

    fn survey(&mut self, view: &View) {
        self.persona.survey(view);
    }

    fn take_reasons(&mut self) -> Vec<Reason> {
        let mut reasons = self.persona.take_reasons();
        reasons.extend(self.reasons.iter_mut().flat_map(|own| own.drain(..)));
        reasons
    }

    fn game_over(&mut self, view: &View, winner: PlayerId) -> Result<()> {
        let told = self.session.end_game(self.key.game, view.names().of(winner));
        told.map_err(|fault| fault.into_error(self.name, &self.moment(view, "end")))
    }
}
