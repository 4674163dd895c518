//! A model's way to the formulas that read its game, to effects, and to formulas that are no key.

use std::sync::{Arc, LazyLock};

use super::{
    declaration::{Declaration, Kind},
    keys::{Entry, Viewer},
    link::{Link, Linker},
    place::Place,
    scope::Scope,
    value::Value,
};
use crate::{
    error::{Error, Result},
    formula::{Binding, Bound, Effect, Formula, NoInputs, Parsed, Statement, Target},
    wording::quoted,
};

/// A formula whose inputs are known only by name.
pub struct OpenFormula {
    pub bound: Bound,
    /// The words that it could read are among them.
    pub inputs: Vec<String>,
}

impl Entry {
    /// For a formula that is no key, and may read all of the vocabulary.
    pub fn loose(name: &str, place: &Place) -> Self {
        static ANYWHERE: LazyLock<Declaration> = LazyLock::new(|| Declaration {
            kind: Kind::Formula,
            reads: ["me", "rival", "province", "event"].map(String::from).into(),
            ..Declaration::default()
        });
        let (name, value, place) = (name.into(), Value::Flag(false), place.clone());
        Self {
            name,
            owner: None,
            declaration: &ANYWHERE,
            origin: "",
            about: "",
            value,
            default: None,
            place,
            layer: 1,
        }
    }
}

impl<'a> Scope<'a> {
    /// The same keys, where some prefixes or names of the vocabulary mean nothing, for the reason given.
    pub fn without(&self, absent: &[&str], reason: &str) -> Self {
        let absent = absent.iter().map(|name| (*name).to_owned()).collect();
        Self { absent: Some(Arc::new((absent, reason.to_owned()))), ..self.clone() }
    }

    pub(super) fn check_words(&self, viewer: Viewer, index: usize) -> Result<()> {
        for (formula, bound, place) in self.absent.iter().flat_map(|_| self.resolved.formulas(viewer, index))
        {
            for (name, (_, binding)) in formula.names().iter().zip(bound.names()) {
                if let Binding::Word(_) = binding {
                    self.check_present(&name.text, &name.text, &place.within(formula.source(), &name.span))?;
                }
            }
        }
        Ok(())
    }

    /// `needed` is a word or a prefix, and `written` what needs it.
    fn check_present(&self, needed: &str, written: &str, place: &Place) -> Result<()> {
        let Some((absent, reason)) = self.absent.as_deref() else { return Ok(()) };
        let (keys, entry) = (&self.resolved.keys, &self.resolved.keys.entries[self.locate()?.1]);
        let prefix_of = |name: &str| keys.word(name).and_then(|word| keys.catalogue.vocabulary.prefix(word));
        let is_absent = |name: &str| absent.iter().any(|gone| gone == name || prefix_of(name) == Some(gone));
        if !is_absent(needed) {
            return Ok(());
        }
        // Where only some words of a prefix are gone, the rest are named.
        let words = Linker { keys, entry }.words();
        let of = |prefix: String| {
            let (gone, kept): (Vec<_>, Vec<_>) = words
                .iter()
                .filter(|word| prefix_of(word) == Some(&prefix))
                .cloned()
                .partition(|word| is_absent(word));
            if gone.is_empty() { vec![format!("{prefix}.*")] } else { kept }
        };
        let choices: Vec<String> = entry.declaration.prefixes().into_iter().flat_map(of).collect();
        Err(place.error(format!(
            "`{written}` has no meaning in `{}`: {reason}. It can use {}",
            entry.name,
            choices.join(", ")
        )))
    }

    /// This key's list of effects.
    pub fn effects(&self) -> Result<Vec<Effect>> {
        let (viewer, index) = self.locate()?;
        let (keys, entry) = (&self.resolved.keys, &self.resolved.keys.entries[index]);
        self.check_words(viewer, index)?;
        let mut formulas = self.resolved.formulas(viewer, index).into_iter();
        let mut next =
            || formulas.next().map(|(_, bound, _)| Formula::new(bound, self.origin(viewer, entry)));
        let mut effects = Vec::new();
        for Statement { text, target: name, change, up_to, turns } in self.resolved.statements(index) {
            let (place, verbs) = (entry.place.around(text).around(name), keys.catalogue.vocabulary.verbs);
            let target = match (change, keys.word(name)) {
                (&Some((operator, _)), Some(id)) => {
                    self.check_present(name, name, &place)?;
                    let amount = next().expect("a change has an amount");
                    Target::Word { id, operator, amount, up_to: up_to.as_ref().and_then(|_| next()) }
                }
                _ => {
                    let verb = verbs.iter().position(|verb| verb.name == name).expect("its target is linked");
                    verbs[verb]
                        .needs
                        .iter()
                        .try_for_each(|prefix| self.check_present(prefix, name, &place))?;
                    Target::Verb(verb)
                }
            };
            effects.push(Effect { target, turns: turns.as_ref().and_then(|_| next()) });
        }
        Ok(effects)
    }

    /// This formula, with each of its inputs read from the game as the word in the same place.
    pub fn formula_reading(&self, words: &[&str]) -> Result<Formula<NoInputs>> {
        let (viewer, index) = self.formula_key()?;
        let keys = &self.resolved.keys;
        let bound = self.resolved.bind(viewer, index, |input| input).rebound(|_, binding| match binding {
            Binding::Input(input) => {
                Binding::Word(keys.word(words[input]).expect("a model names its own words"))
            }
            other => other,
        });
        Ok(Formula::new(bound, self.origin(viewer, &keys.entries[index])))
    }

    /// A formula of the model's own making.
    pub fn formula_of(&self, text: &str) -> Result<Formula<NoInputs>> {
        Ok(Formula::new(self.bind_text(text, &[])?, Arc::new(text.to_owned())))
    }

    /// The key `text` or, if it is no key, the formula `text`. Then any of `given` that it names is an input.
    pub fn open_formula(&self, text: &str, given: &[&str]) -> Result<OpenFormula> {
        let (keys, key) = (&self.resolved.keys, self.child(text));
        let is_free = given.contains(&text)
            || keys.word(text).is_some()
            || keys.index(&format!("params.{text}")).is_some();
        let is_key_like = text.starts_with(char::is_alphabetic)
            && !text.contains(|c: char| c.is_whitespace() || "+*/^()<>=".contains(c));
        let is_difference = text.contains('-') && text.split('-').any(|part| given.contains(&part));
        let (bound, mut inputs) = if key.locate().is_ok() || is_key_like && !is_free && !is_difference {
            let (viewer, index) = key.formula_key()?;
            let linker = Linker { keys, entry: &keys.entries[index] };
            let unread = given.iter().filter(|name| matches!(linker.name(name), Ok(Link::Word(_))));
            let inputs =
                linker.entry.declaration.inputs.iter().cloned().chain(unread.map(|name| (*name).into()));
            (self.resolved.bind(viewer, index, |input| input), inputs.collect::<Vec<_>>())
        } else {
            let parsed = Parsed::among(text, &keys.hyphenated).ok();
            let named: Vec<&str> = given
                .iter()
                .copied()
                .filter(|name| parsed.iter().flat_map(Parsed::names).any(|used| used.text == *name))
                .collect();
            (self.bind_text(text, &named)?, named.into_iter().map(String::from).collect())
        };
        let bound = bound.rebound(|name, binding| match binding {
            Binding::Word(_) => {
                Binding::Input(inputs.iter().position(|known| known == name).unwrap_or_else(|| {
                    inputs.push(name.to_owned());
                    inputs.len() - 1
                }))
            }
            other => other,
        });
        Ok(OpenFormula { bound, inputs })
    }

    fn bind_text(&self, text: &str, inputs: &[&str]) -> Result<Bound> {
        let (keys, viewer, place) = (&self.resolved.keys, self.viewer()?, Place::of_argument(text));
        let parsed = Parsed::among(text, &keys.hyphenated).map_err(|error| {
            place.within(text, &error.span).error(format!("broken formula: {}", error.message))
        })?;
        if let Some(slip) = parsed.slip() {
            return Err(place.within(text, &slip.span).error(&slip.message));
        }
        let entry = Entry { owner: viewer, ..Entry::loose("the formula", &place) };
        let linker = Linker { keys, entry: &entry };
        let link = |name: &crate::formula::Name| match inputs.iter().position(|input| *input == name.text) {
            Some(input) => Ok(Link::Input(input)),
            None => linker.name(&name.text).map_err(|cause| {
                let cause = cause
                    .replace("`the formula`", "the formula")
                    .replace("It has no inputs; it", &format!("Give it as {}=VALUE. A formula", name.text));
                place.within(text, &name.span).error(cause)
            }),
        };
        let links: Vec<Link> = parsed.names().iter().map(link).collect::<Result<_>>()?;
        let bound = self.resolved.bind_links(viewer, None, &Arc::new(parsed), &links, |input| input);
        match bound.swapped_bounds() {
            Some(cause) => Err(Error::Input(format!("in {}, {cause}", quoted(text)))),
            None => Ok(bound),
        }
    }
}
