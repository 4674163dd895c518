//! What each name in a formula or an effect stands for.

use super::{
    catalogue::under,
    keys::{Entry, Keys, PARAMS},
    place::Place,
    suggest::{nearest, one_of},
};
use crate::{
    error::Result,
    formula::{Parsed, Statement, Vocabulary, WordId},
    wording::quoted,
};

/// The most effects in one list.
const MAX_EFFECTS: usize = 32;

#[derive(Clone, Copy)]
pub enum Link {
    Input(usize),
    Key(usize),
    Word(WordId),
}

/// Links the names in the value of one key.
pub struct Linker<'a> {
    pub keys: &'a Keys,
    pub entry: &'a Entry,
}

impl Keys {
    pub fn word(&self, name: &str) -> Option<WordId> {
        let factions: Vec<&str> = self.factions.iter().map(|faction| faction.name.as_str()).collect();
        self.catalogue.vocabulary.find(name, &factions)
    }
}

impl<'a> Linker<'a> {
    /// One for each of the formula's names. `place` holds its text.
    pub fn formula(&self, formula: &Parsed, place: &Place) -> Result<Vec<Link>> {
        let link = |name: &crate::formula::Name| {
            let linked = match &name.call {
                Some(call) => Err(format!(
                    "`{}` reads a whole game, so it can stand in a metric, but not in `{}`",
                    call.function, self.entry.name
                )),
                None => self.name(&name.text),
            };
            linked.map_err(|cause| place.within(formula.source(), &name.span).error(cause))
        };
        formula.names().iter().map(link).collect()
    }

    /// The keys that a formula names, whatever else it does.
    pub fn keys_in(&self, formula: &Parsed) -> Vec<Link> {
        formula
            .plain_names()
            .into_iter()
            .filter_map(|name| self.number_key(&name.text).map(Link::Key))
            .collect()
    }

    /// A param, or a number key by its full name.
    pub fn number_key(&self, name: &str) -> Option<usize> {
        let is_numeric = |&key: &usize| self.keys.entries[key].declaration.kind.is_numeric();
        [&format!("{PARAMS}.{name}"), name]
            .into_iter()
            .find_map(|name| self.keys.find(self.entry.owner, name).filter(is_numeric))
    }

    /// With the links of all their formulas, one after another.
    pub fn effects(&self) -> Result<(Vec<Statement>, Vec<Link>)> {
        let Entry { name, place, value, .. } = self.entry;
        if value.texts().len() > MAX_EFFECTS {
            return Err(place.error(format!("`{name}` may have at most {MAX_EFFECTS} effects")));
        }
        let (mut statements, mut links) = (Vec::new(), Vec::new());
        for text in value.texts() {
            let statement = Statement::parse(text, &self.keys.hyphenated).map_err(|error| {
                place.within(text, &error.span).error(format!("broken effect in `{name}`: {}", error.message))
            })?;
            let place = place.around(text);
            self.check_target(&statement).map_err(|cause| place.around(&statement.target).error(cause))?;
            for formula in statement.formulas() {
                links.extend(self.formula(formula, &place)?);
            }
            statements.push(statement);
        }
        Ok((statements, links))
    }

    /// A name is, in order: an input, a number key in the same table, a param, a number key's full name, a word.
    pub fn name(&self, name: &str) -> std::result::Result<Link, String> {
        let (entry, table) = (self.entry, self.table());
        let number_key = |name: &str| {
            self.keys
                .find(entry.owner, name)
                .filter(|&key| self.keys.entries[key].declaration.kind.is_numeric())
        };
        let input = entry.declaration.inputs.iter().position(|input| input == name).map(Link::Input);
        let near = input.or_else(|| number_key(&format!("{table}.{name}")).map(Link::Key));
        let param = || number_key(&format!("{PARAMS}.{name}"));
        match near {
            // A built-in formula keeps its meaning whatever params a scenario adds.
            Some(_) if entry.is_changed() && !table.is_empty() && table != PARAMS && param().is_some() => {
                let other =
                    if input.is_some() { "an input".into() } else { format!("the key `{table}.{name}`") };
                Err(format!(
                    "in `{}`, `{name}` could be {other} or `{PARAMS}.{name}`: rename the param",
                    entry.name
                ))
            }
            Some(link) => Ok(link),
            None => self
                .number_key(name)
                .map_or_else(|| self.word(name).map(Link::Word), |key| Ok(Link::Key(key))),
        }
    }

    pub fn word(&self, name: &str) -> std::result::Result<WordId, String> {
        let word = self.keys.word(name).ok_or_else(|| self.unknown_variable(name))?;
        let (key, prefixes) = (&self.entry.name, self.entry.declaration.prefixes());
        match self.vocabulary().prefix(word) {
            _ if prefixes.is_empty() => Err(format!(
                "`{key}` is worked out before the game begins, so it cannot read `{name}`. {}",
                self.offered()
            )),
            Some(prefix) if !prefixes.iter().any(|known| known == prefix) => Err(format!(
                "`{name}` has no meaning in `{key}`, which is about no {prefix}. {}",
                self.offered()
            )),
            _ => Ok(word),
        }
    }

    fn check_target(&self, Statement { target, change, .. }: &Statement) -> std::result::Result<(), String> {
        let (key, vocabulary, prefixes) =
            (&self.entry.name, self.vocabulary(), self.entry.declaration.prefixes());
        let is_here = |prefix: &str| prefixes.iter().any(|known| known == prefix);
        let verbs: Vec<&str> = vocabulary.verbs.iter().map(|verb| verb.name).collect();
        if change.is_none() {
            let Some(verb) = vocabulary.verbs.iter().find(|verb| verb.name == target) else {
                let form = "an effect is `NAME += x`, `-=`, `*=` or `=`, or a verb";
                return Err(format!(
                    "in `{key}`, {form}, and {} is neither{}",
                    quoted(target),
                    one_of(target, &verbs)
                ));
            };
            return match verb.needs.iter().find(|prefix| !is_here(prefix)) {
                Some(prefix) => {
                    Err(format!("`{target}` has no meaning in `{key}`, which is about no {prefix}"))
                }
                None => Ok(()),
            };
        }
        let found = self.keys.word(target);
        if found.is_some_and(|word| vocabulary.word(word).changes) {
            return self.word(target).map(drop);
        }
        let changeable = || vocabulary.all().filter(|(prefix, word)| word.changes && is_here(prefix));
        let prefix =
            target.split('.').next().filter(|prefix| changeable().any(|(known, _)| known == *prefix));
        let choices = changeable().filter(|(known, _)| *known == prefix.unwrap_or("me"));
        let choices: Vec<String> = choices.map(|(prefix, word)| format!("{prefix}.{}", word.name)).collect();
        let guess = nearest(target, choices.iter().map(String::as_str)).or_else(|| {
            choices.iter().map(String::as_str).find(|choice| choice.ends_with(&format!(".{target}")))
        });
        let guess = guess
            .filter(|_| found.is_none())
            .map_or(".".into(), |guess| format!("; did you mean `{guess}`?"));
        Err(format!(
            "in `{key}`, no effect can change {}{guess} One can change {}. The verbs are {}",
            quoted(target),
            choices.join(", "),
            verbs.join(", ")
        ))
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        self.keys.catalogue.vocabulary
    }

    /// The words that it may read, each with its prefix.
    pub fn words(&self) -> Vec<String> {
        let prefixes = self.entry.declaration.prefixes();
        let here = self.vocabulary().all().filter(|(prefix, _)| prefixes.iter().any(|known| known == prefix));
        here.map(|(prefix, word)| format!("{prefix}.{}", word.name)).collect()
    }

    /// The table whose keys its formula can call by their short names.
    fn table(&self) -> &'a str {
        let local = self.keys.split(&self.entry.name).1;
        local.rsplit_once('.').or(self.entry.name.rsplit_once('.')).map_or("", |(table, _)| table)
    }

    fn unknown_variable(&self, name: &str) -> String {
        let (keys, entry, table) = (self.keys, self.entry, self.table());
        let key =
            [format!("{table}.{name}"), name.to_owned()].iter().find_map(|name| keys.find(entry.owner, name));
        if let Some(key) = key.map(|key| &keys.entries[key]) {
            let kind = key.declaration.kind.describe();
            return format!(
                "`{}` cannot use `{}`, which is {kind}: a formula reads only numbers",
                entry.name, key.name
            );
        }
        let words = self.words();
        if let Some((prefix, word)) = name.split_once('.') {
            let is_faction = keys.factions.iter().any(|faction| faction.name == prefix);
            let of_prefix =
                words.iter().filter_map(|known| under(if is_faction { "me" } else { prefix }, known));
            let choices: Vec<&str> = of_prefix.collect();
            if !choices.is_empty() {
                let guess = nearest(word, choices.iter().copied())
                    .map_or(".".into(), |guess| format!("; did you mean `{prefix}.{guess}`?"));
                return format!(
                    "unknown variable {} in `{}`{guess} `{prefix}.` has {}",
                    quoted(name),
                    entry.name,
                    choices.join(", ")
                );
            }
        }
        let numbers = keys.entries.iter().filter(|key| {
            key.declaration.kind.is_numeric() && key.owner.is_none_or(|_| key.owner == entry.owner)
        });
        let known = numbers
            .map(|key| keys.split(&key.name).1)
            .map(|key| under(table, key).or(under(PARAMS, key)).unwrap_or(key));
        let (inputs, words) =
            (entry.declaration.inputs.iter().map(String::as_str), words.iter().map(String::as_str));
        let guess = words.clone().find(|word| word.split_once('.').is_some_and(|(_, bare)| bare == name));
        let guess = guess.or_else(|| nearest(name, inputs.chain(known).chain(words)));
        let guess = guess.map_or(".".into(), |guess| format!("; did you mean `{guess}`?"));
        format!("unknown variable {} in `{}`{guess} {}", quoted(name), entry.name, self.offered())
    }

    fn offered(&self) -> String {
        let (inputs, prefixes) = (&self.entry.declaration.inputs, self.entry.declaration.prefixes());
        let inputs = if inputs.is_empty() {
            "It has no inputs".into()
        } else {
            format!("Its inputs are {}", inputs.join(", "))
        };
        let game = if prefixes.is_empty() {
            String::new()
        } else {
            format!(
                ", and what `candlesim rules --vocabulary` lists for {} or a faction",
                prefixes.join(", ")
            )
        };
        format!("{inputs}; it can also use [params] and number keys{game}")
    }
}
