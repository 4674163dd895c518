//! Gives each name and call of the metrics a slot, and refuses those that mean nothing where they stand.

use std::{collections::HashMap, sync::Arc};

use super::{
    definition::{Definition, definitions},
    *,
};
use crate::{
    error::{Error, Result},
    formula::{Binding, Bound, Call, Name, Parsed},
    scenario::Scenario,
};

impl Questions {
    /// `taken` are the model's other metrics.
    pub fn compile(
        scenario: &Scenario,
        shipped: &[Shipped],
        taken: &[Metric],
        lexicon: &mut dyn Lexicon,
    ) -> Result<Self> {
        let (root, factions) = (scenario.root(), lexicon.factions().len());
        let mut compiler =
            Compiler { lexicon, built: Self { factions, ..Self::default() }, known: HashMap::new() };
        for definition in definitions(&root, shipped, taken)? {
            compiler.add(&definition)?;
        }
        let find = root.written("run.find")?;
        if find.parsed.source() != "0" {
            compiler.add_find(&find)?;
        }
        Ok(compiler.built)
    }
}

struct Compiler<'a> {
    lexicon: &'a mut dyn Lexicon,
    built: Questions,
    /// By text, and whether counts are a faction's own.
    known: HashMap<(String, bool), Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    place: usize,
    is_flag: bool,
    is_personal: bool,
}

/// Where a formula stands.
#[derive(Clone, Copy)]
struct Setting<'a> {
    written: &'a Written<'a>,
    case: Case,
    /// What the events lack, for a metric of events.
    lacks: &'a [&'static str],
    /// The call that it is an argument of.
    within: Option<&'a str>,
}

impl Compiler<'_> {
    fn add(&mut self, Definition { name, about, cases, condition, value, scope }: &Definition) -> Result<()> {
        let refuse = |cause: String| {
            scope.as_ref().map_or(Error::Input(cause.clone()), |scope| scope.invalid("for", cause))
        };
        let (case, lacks) = match cases.as_str() {
            "game" => (Case::Game, Vec::new()),
            "faction" if self.built.factions == 0 => {
                return Err(refuse("this model has no factions; use game, or events".into()));
            }
            "faction" => (Case::Faction, Vec::new()),
            pattern => (
                Case::Event,
                self.listen(pattern, Listener::Question(self.built.questions.len())).map_err(refuse)?,
            ),
        };
        let mut reads = Reads::default();
        let mut compile = |written| {
            self.formula(Setting { written, case, lacks: &lacks, within: None }, &written.parsed, &mut reads)
        };
        let ((condition, _), (value, is_flag)) = (compile(condition)?, compile(value)?);
        let (metrics, is_own) = (&mut self.built.metrics, scope.is_some());
        self.built.questions.push(Question {
            case,
            condition: condition.function(),
            value: value.function(),
            reads,
            metric: metrics.len(),
        });
        metrics.push(Metric::of_cases(name.clone(), about.clone(), is_flag, case != Case::Game, is_own));
        for faction in self.lexicon.factions().iter().filter(|_| case != Case::Game) {
            let (name, about) = (format!("{name}.{faction}"), format!("{about}, for {faction}"));
            metrics.push(Metric::of_cases(name, about, is_flag, case == Case::Event, is_own));
        }
        Ok(())
    }

    /// One that names `me` is asked of each faction.
    fn add_find(&mut self, written: &Written) -> Result<()> {
        let names_me = |name: &&Name| {
            self.lexicon.meaning(&name.text, written).is_ok_and(|meaning| meaning.needs == Some("me"))
        };
        let case = if written.parsed.plain_names().iter().any(names_me) { Case::Faction } else { Case::Game };
        let mut reads = Reads::default();
        let (condition, _) =
            self.formula(Setting { written, case, lacks: &[], within: None }, &written.parsed, &mut reads)?;
        self.built.find = Some(Question {
            case,
            condition: condition.function(),
            value: Box::new(|_| 1.0),
            reads,
            metric: 0,
        });
        Ok(())
    }

    fn listen(
        &mut self,
        pattern: &str,
        listener: Listener,
    ) -> std::result::Result<Vec<&'static str>, String> {
        self.built.listeners.push(listener);
        self.lexicon.listen(pattern, self.built.listeners.len() - 1)
    }

    /// Also returns whether it is a condition.
    fn formula(
        &mut self,
        setting: Setting,
        parsed: &Arc<Parsed>,
        reads: &mut Reads,
    ) -> Result<(Bound, bool)> {
        let (mut bindings, mut flags) = (Vec::new(), Vec::new());
        for name in parsed.names() {
            let slot = match (&name.call, setting.written.constant(&name.text)) {
                (Some(call), _) => self.call(setting, name, call, reads)?,
                (None, None) => self.word(setting, name, reads)?,
                (None, Some(_))
                    if !name.text.contains('.')
                        && self.lexicon.meaning(&name.text, setting.written).is_ok() =>
                {
                    let (key, text) = (setting.written.key(), &name.text);
                    return Err(setting.written.error(
                        &name.span,
                        format!(
                            "in `{key}`, `{text}` could be a column or `params.{text}`: rename the param"
                        ),
                    ));
                }
                (None, Some(number)) => {
                    bindings.push(Binding::Constant(number));
                    flags.push(false);
                    continue;
                }
            };
            reads.is_personal |= slot.is_personal;
            bindings.push(Binding::Input(slot.place));
            flags.push(slot.is_flag);
        }
        Ok((Bound::new(Arc::clone(parsed), bindings), parsed.is_condition(&|name| flags[name])))
    }

    fn word(&mut self, setting: Setting, name: &Name, reads: &mut Reads) -> Result<Slot> {
        let (written, text) = (setting.written, name.text.as_str());
        let Meaning { word, needs, is_flag } =
            self.lexicon.meaning(text, written).map_err(|cause| written.error(&name.span, cause))?;
        let why_not = match (needs, setting.case, setting.within) {
            (None, ..) | (Some("me"), Case::Faction | Case::Event, _) => None,
            (Some("me"), Case::Game, _) => {
                Some("a game has no `me`. Name a faction, or write for = \"faction\"".into())
            }
            (_, Case::Game | Case::Faction, _) => {
                Some("only an event has it. Write `for` as KIND.NAME".into())
            }
            (_, _, Some(function)) => Some(format!("`{function}` reads the end of a turn, not the event")),
            (Some(prefix), ..) if setting.lacks.iter().any(|&lacked| lacked == prefix || lacked == text) => {
                Some("those events do not have it. `candlesim rules --vocabulary` lists what each has".into())
            }
            _ => None,
        };
        if let Some(why_not) = why_not {
            return Err(written
                .error(&name.span, format!("`{text}` has no meaning in `{}`: {why_not}", written.key())));
        }
        let slots = &mut self.built.slots;
        let new =
            || Slot { place: std::mem::replace(slots, *slots + 1), is_flag, is_personal: needs.is_some() };
        let slot = *self.known.entry((text.into(), false)).or_insert_with(new);
        add_once(&mut reads.words, (slot.place, word));
        Ok(slot)
    }

    fn call(&mut self, setting: Setting, name: &Name, call: &Call, reads: &mut Reads) -> Result<Slot> {
        let (function, is_personal) = (call.function.as_str(), setting.case != Case::Game);
        let refuse = |cause: &str| {
            setting.written.error(&name.span, format!("in `{}`, {cause}", setting.written.key()))
        };
        match (function, setting.case, setting.within) {
            ("count", ..) => {}
            _ if !self.lexicon.has_turns() => {
                return Err(refuse(&format!("`{function}` reads turns, which this model does not keep")));
            }
            ("final", _, Some(outer)) => {
                return Err(refuse(&format!("`final` is not known yet when `{outer}` asks")));
            }
            ("before", Case::Event, None) => {
                return Err(refuse("`before` reads the turn before another, and not an event"));
            }
            _ => {}
        }
        let key = (name.text.clone(), is_personal);
        let slot = match self.known.get(&key) {
            Some(&slot) => slot,
            None if function == "count" => {
                let place = self.new_slot();
                self.listen(&call.inside, Listener::Count(place)).map_err(|cause| refuse(&cause))?;
                Slot { place, is_flag: false, is_personal: is_personal && self.built.factions > 0 }
            }
            None => self.probe(Setting { within: Some(function), ..setting }, call, &refuse)?,
        };
        self.known.insert(key, slot);
        add_once(if function == "count" { &mut reads.counts } else { &mut reads.probes }, slot.place);
        Ok(slot)
    }

    fn probe(
        &mut self,
        setting: Setting,
        Call { function, arguments, .. }: &Call,
        refuse: &dyn Fn(&str) -> Error,
    ) -> Result<Slot> {
        let mut reads = Reads::default();
        let mut formulas = Vec::new();
        for argument in arguments {
            formulas.push(self.formula(setting, argument, &mut reads)?);
        }
        let (kind, (value, is_flag), condition) = match (function.as_str(), &formulas[..]) {
            ("at", [(turn, _), value]) => {
                let turn = turn.constant().filter(|turn| turn.fract() == 0.0 && *turn >= 0.0);
                let turn = turn.ok_or_else(|| {
                    refuse("`at` takes a turn first: a whole number that is the same in every game")
                })?;
                (ProbeKind::At(turn as u32), value, None)
            }
            ("at", _) => return Err(refuse("`at` takes two values (turn, x)")),
            ("changes", [value, (condition, _)]) => (ProbeKind::Changes, value, Some(condition.function())),
            ("changes", [value]) => (ProbeKind::Changes, value, None),
            ("first", [value]) => (ProbeKind::First, value, None),
            ("last", [value]) => (ProbeKind::Last, value, None),
            ("total", [value]) => (ProbeKind::Total, value, None),
            ("most", [value]) => (ProbeKind::Most, value, None),
            ("least", [value]) => (ProbeKind::Least, value, None),
            ("before", [value]) => (ProbeKind::Before, value, None),
            ("final", [value]) => (ProbeKind::Final, value, None),
            _ => {
                return Err(refuse(&format!(
                    "`{function}` takes one value, but was given {}",
                    formulas.len()
                )));
            }
        };
        let keeps_its_value =
            !matches!(kind, ProbeKind::First | ProbeKind::Last | ProbeKind::Total | ProbeKind::Changes);
        let slot = Slot {
            place: self.new_slot(),
            is_flag: *is_flag && keeps_its_value,
            is_personal: reads.is_personal,
        };
        if !matches!(kind, ProbeKind::At(_) | ProbeKind::Final) {
            for &(place, word) in &reads.words {
                let is_personal = self.known.values().any(|slot| slot.place == place && slot.is_personal);
                add_once(&mut self.built.turn_words, (place, word, is_personal));
            }
        }
        let inputs = reads.of_the_moment().chain(reads.probes.iter().copied()).collect();
        self.built.probes.push(Probe {
            kind,
            slot: slot.place,
            value: value.function(),
            condition,
            reads,
            inputs,
        });
        Ok(slot)
    }

    fn new_slot(&mut self) -> usize {
        self.built.slots += 1;
        self.built.slots - 1
    }
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
