//! Settings that are valid but almost never meant. They are refused, except in a file that a command saved with
//! its results: that is a record of what was played, and gets a note.

use std::{collections::HashMap, sync::Arc};

use super::{
    assignment::Assignment,
    catalogue::{Family, under},
    declaration::Kind,
    keys::{Entry, Keys},
    link::Linker,
    place::{Mistakes, Place},
    position::is_position_key,
    resolved::Resolved,
    value::Value,
};
use crate::{
    error::Result,
    formula::{Name, comma_in_number, digits_around},
    wording::quoted,
};

/// From here on a spreadsheet shows a whole number with an exponent, and saves only the digits that it shows.
pub const SHOWN_WITH_EXPONENT: f64 = 1e11;

#[derive(Clone)]
pub struct Slip {
    pub place: Place,
    pub cause: String,
}

/// Refuses the slips that were typed, and returns a note for each that was saved.
pub fn refuse(slips: impl IntoIterator<Item = Slip>) -> Result<Vec<String>> {
    let (mut mistakes, mut notes) = (Mistakes::default(), Vec::new());
    for Slip { place, cause } in slips {
        if place.is_saved() {
            notes.push(format!("{cause} ({}, which is played as it was saved)", place.brief()));
        } else {
            mistakes.note::<()>(Err(place.error(cause)))?;
        }
    }
    mistakes.finish().map(|()| notes)
}

pub fn in_keys(resolved: &Resolved, assignments: &[Arc<Assignment>]) -> Vec<Slip> {
    let keys = &resolved.keys;
    let changed = keys.entries.iter().enumerate().filter(|(_, entry)| entry.layer > 0 && entry.is_changed());
    let mut slips: Vec<Slip> = changed.filter_map(|(index, _)| in_value(resolved, index)).collect();
    for family in &keys.catalogue.families {
        match &family.list {
            Some(list) if !family.pattern.contains('*') && !is_position_key(&family.pattern) => {
                slips.extend(in_list(keys, family, list))
            }
            Some(_) => {}
            None => slips.extend(in_new_members(keys, family, assignments)),
        }
    }
    slips.extend(in_params(keys));
    slips
}

fn in_value(resolved: &Resolved, index: usize) -> Option<Slip> {
    let entry = &resolved.keys.entries[index];
    let slip = |place: Place, cause: String| Slip { place, cause: format!("in `{}`, {cause}", entry.name) };
    let typed = entry.place.text();
    let cause = match &entry.value {
        Value::Formula(_) | Value::Texts(_) => {
            let viewers = [None].into_iter().chain((0..resolved.keys.factions.len()).map(Some));
            let viewers = viewers.filter(|&viewer| resolved.is_in_force(viewer, index));
            return viewers.flat_map(|viewer| resolved.formulas(viewer, index)).find_map(
                |(formula, bound, place)| {
                    let within = |span: &std::ops::Range<usize>| place.within(formula.source(), span);
                    let shadowed = |name: &Name| {
                        Some(slip(within(&name.span), shadow(&resolved.keys, entry, &name.text)?))
                    };

                    let typed = formula.slip().map(|error| slip(within(&error.span), error.message.clone()));
                    typed
                        .or_else(|| formula.names().iter().find_map(shadowed))
                        .or_else(|| Some(slip(place.clone(), bound.swapped_bounds()?)))
                },
            );
        }
        Value::Numbers(_) if typed.contains(", ") => {
            let tight = typed.match_indices(',').filter_map(|(comma, _)| digits_around(typed, comma));
            let mut numbers = tight.map(|span| &typed[span]);
            comma_in_number(
                numbers.find(|digits| digits.split(',').next_back().is_some_and(|low| low.len() == 3))?,
            )
        }
        Value::Integer(whole)
            if *whole as f64 >= SHOWN_WITH_EXPONENT && typed.contains('.') && typed.contains(['e', 'E']) =>
        {
            format!("{} has probably lost digits to a spreadsheet; write the number in full", quoted(typed))
        }
        _ => return None,
    };
    Some(slip(entry.place.clone(), cause))
}

/// A short name that reads as a quantity of the game, but means a key beside this one.
fn shadow(keys: &Keys, entry: &Entry, name: &str) -> Option<String> {
    let local = keys.split(&entry.name).1;
    let full = format!("{}.{name}", local.rsplit_once('.')?.0);
    let key = &keys.entries[keys.find(entry.owner, &full)?];
    let takes = |inputs: &[String]| inputs.iter().any(|input| input == name);
    let is_built_in_use = matches!(
        keys.catalogue.declared(local).map(|declared| &declared.default),
        Some(Value::Formula(default)) if default.names().iter().any(|used| used.text == name)
    );
    if full == local || name.contains('.') || takes(&entry.declaration.inputs) || is_built_in_use {
        return None;
    }
    let is_input_elsewhere = keys.catalogue.keys.iter().any(|other| takes(&other.declaration.inputs));
    let word = Linker { keys, entry }
        .words()
        .into_iter()
        .find(|word| word.split_once('.').is_some_and(|(_, bare)| bare == name));
    // A released key's formula keeps a short name that a word has since taken.
    let is_word_of_own_rule = word.is_some() && entry.origin == "scenario";
    (key.declaration.unit == name || is_input_elsewhere && keys.is_table(name) || is_word_of_own_rule).then(|| {
        let in_game = word.map_or(format!("the {name} in the game"), |word| format!("`{word}`, the {name} in the game,"));
        format!(
            "`{name}` could be {in_game} or the key `{full}`. It would be the key, which never changes in play: \
             write `{full}` if you mean that"
        )
    })
}

/// A name in a closed family's list that was meant for a built-in one, whose traits it would lack.
fn in_list(keys: &Keys, family: &Family, list: &str) -> Option<Slip> {
    let entry = keys.index(list).map(|index| &keys.entries[index]).filter(|entry| entry.is_changed())?;
    let names = entry.value.texts();
    let mut built_in = keys.catalogue.built_in_members(family);
    built_in.extend(entry.default.iter().flat_map(Value::texts).map(String::as_str));
    let cause = names.iter().filter(|name| !built_in.contains(&name.as_str())).find_map(|name| {
        let mut all = built_in.iter().copied().chain(names.iter().map(String::as_str));
        if let Some(twin) = all.find(|other| differ_by_case(name, other)) {
            return Some(twins(name, twin));
        }
        let table = format!("{}.{name}", family.pattern);
        let is_own = |key: &Entry| key.layer > 0 && key.is_changed() && under(&table, &key.name).is_some();
        let mut absent = built_in.iter().filter(|known| !names.iter().any(|name| name == *known));
        let meant = absent.find(|known| is_typo(name, known)).filter(|_| !keys.entries.iter().any(is_own))?;
        Some(format!(
            "`{name}` would be new, with none of the traits of `{meant}`; did you mean `{meant}`? If not, set \
             one of the keys under `{table}`"
        ))
    })?;
    Some(Slip { place: entry.place.clone(), cause: format!("in `{list}`, {cause}") })
}

/// Naming a member of an open family creates it, so a misspelling would add one and leave the other as it was.
fn in_new_members(keys: &Keys, family: &Family, assignments: &[Arc<Assignment>]) -> Vec<Slip> {
    let built_in = keys.catalogue.built_in_members(family);
    let mut known: Vec<(&str, usize)> = built_in.into_iter().map(|name| (name, 0)).collect();
    let mut slips = Vec::new();
    for Assignment { name, name_place, layer, .. } in assignments.iter().map(|each| &**each) {
        let Some((family, member)) = family.member_in(name) else { continue };
        if member == "*" || known.iter().any(|(name, _)| *name == member) {
            continue;
        }
        let table = format!("{family}.{member}");
        let is_deliberate = || {
            let mut own = keys.entries.iter().filter(|key| under(&table, &key.name).is_some());
            keys.is_named_by_a_key(member) || own.all(|key| key.layer > 0)
        };
        let twin = known.iter().find(|(other, _)| differ_by_case(member, other));
        let meant = known.iter().find(|(other, since)| since < layer && is_typo(member, other));
        let cause = match (twin, meant) {
            (Some((twin, _)), _) => Some(format!("in `{family}`, {}", twins(member, twin))),
            (_, Some((meant, _))) if !is_deliberate() => Some(format!(
                "`{family}` has no `{member}`; did you mean `{meant}`? To add one, give it a name less like \
                 that, or set every key of it"
            )),
            _ => None,
        };
        slips.extend(cause.map(|cause| Slip { place: name_place.clone(), cause }));
        known.push((member, *layer));
    }
    slips
}

fn in_params(keys: &Keys) -> Option<Slip> {
    let mut seen = HashMap::new();
    let numbers =
        keys.entries.iter().filter(|entry| entry.default.is_none() && entry.declaration.kind == Kind::Number);
    numbers.filter_map(|entry| Some((entry, keys.param_name(entry)?))).find_map(|(entry, name)| {
        let first = *seen.entry(name.to_lowercase()).or_insert(name);
        (first != name).then(|| Slip {
            place: entry.place.clone(),
            cause: format!("in `params`, {}", twins(name, first)),
        })
    })
}

fn differ_by_case(name: &str, other: &str) -> bool {
    name != other && name.to_lowercase() == other.to_lowercase()
}

fn twins(name: &str, other: &str) -> String {
    format!("`{name}` differs from `{other}` only by case; write `{other}`, or choose another name")
}

/// One slip of the fingers away, or two in a long name. `flood2` is a name of its own, and so is `blood`.
fn is_typo(name: &str, known: &str) -> bool {
    let (name, known) = (name.to_lowercase(), known.to_lowercase());
    let [stem, known_stem] =
        [&name, &known].map(|name| name.trim_end_matches(|c: char| c.is_numeric() || c == '_'));
    let allowed = match known.chars().count() {
        ..4 => 0,
        4..10 => 1,
        _ => 2,
    };
    let is_variant =
        stem == known_stem || name.strip_prefix(&known).is_some_and(|rest| rest.starts_with(['_', '-']));
    !is_variant
        && name.chars().next() == known.chars().next()
        && strsim::osa_distance(&name, &known) <= allowed
}
