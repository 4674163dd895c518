//! What someone who wrote an unknown name probably meant.

use super::{
    catalogue::{Catalogue, under},
    keys::Keys,
};
use crate::wording::quoted;

/// The keys of a file that say what it is, and are not rules.
pub const HEADER_KEYS: [&str; 5] = ["format", "model", "extends", "description", "expect"];

/// The valid name that is fewest typing slips away, if any is close.
pub fn nearest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let slips = |candidate: &'a str| {
        // The lengths alone rule most out, and keep a huge name from costing time.
        let allowed = (name.len().max(candidate.len()) / 3).max(1);
        let unfinished = name.len() >= 3 && candidate.starts_with(&name);
        let slips = (unfinished || name.len().abs_diff(candidate.len()) <= allowed)
            .then(|| strsim::osa_distance(&name, &candidate.to_lowercase()))?;
        (unfinished || slips <= allowed).then_some((slips, candidate))
    };
    valid.into_iter().filter_map(slips).min_by_key(|(slips, _)| *slips).map(|(_, candidate)| candidate)
}

/// The end of a message that refuses `name`: the nearest valid name, and the choices.
pub fn one_of(name: &str, valid: &[impl AsRef<str>]) -> String {
    let valid: Vec<&str> = valid.iter().map(AsRef::as_ref).collect();
    match nearest(name, valid.iter().copied()) {
        Some(guess) => format!("; did you mean `{guess}`? The choices are {}", some_of(&valid)),
        None => format!("; the choices are {}", some_of(&valid)),
    }
}

pub fn some_of(names: &[&str]) -> String {
    const MOST: usize = 24;
    match names.split_at_checked(MOST) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The whole message that refuses the key `name`.
pub fn unknown_key(keys: &Keys, name: &str) -> String {
    let unknown = format!("unknown key {}", quoted(name));
    if let Some((family, member)) = keys.families.stranger(name) {
        let members = keys.families.members(family).unwrap_or_default();
        return format!("{unknown}: `{family}` has no {}{}", quoted(member), one_of(member, members));
    }
    if let Some(advice) = keys.catalogue.position_advice(name) {
        return unknown + &advice;
    }
    let (owner, local) = keys.split(name);
    let prefix = &name[..name.len() - local.len()];
    let usable =
        keys.entries.iter().filter(|key| owner.is_none() || key.owner.is_none() || key.owner == owner);
    let known: Vec<&str> = usable.map(|key| key.name.strip_prefix(prefix).unwrap_or(&key.name)).collect();
    let last = local.rsplit('.').next().unwrap_or_default();

    if keys.is_table(name) {
        let inside: Vec<&str> = known.iter().filter_map(|key| under(local, key)).collect();
        return format!("{} is a table, not a key; under it are {}", quoted(name), some_of(&inside));
    }
    if HEADER_KEYS.contains(&last) {
        return format!("{unknown}: `{last}` belongs at the top of a scenario file, above every [table]");
    }
    let Catalogue { model, library, .. } = *keys.catalogue;
    let declares =
        |model: &&str| library.catalogue(Some(model)).is_ok_and(|keys| keys.declared(local).is_some());
    if let Some(other) = library.model_names().into_iter().filter(|other| *other != model).find(declares) {
        return format!(
            "{} is a key of the model `{other}`, but this scenario's model is `{model}`",
            quoted(name)
        );
    }
    match guess(local, &known) {
        Some(guess) => format!("{unknown}; did you mean `{prefix}{guess}`?"),
        None => format!("{unknown}; `candlesim rules` lists the keys"),
    }
}

fn guess<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let tables = known.iter().filter_map(|key| key.rsplit_once('.').map(|(table, _)| table));
    let slip = nearest(name, known.iter().copied().chain(HEADER_KEYS));
    if slip.is_some_and(|slip| strsim::osa_distance(name, slip) <= 2) {
        return slip;
    }
    // The right name under the wrong heading, or under none.
    let (table, last) = name.rsplit_once('.').unwrap_or(("", name));
    let namesakes: Vec<&str> =
        known.iter().copied().filter(|key| key.rsplit('.').next() == Some(last)).collect();
    let likeness =
        |key: &&str| name.split('.').filter(|part| key.split('.').any(|other| other == *part)).count();
    let related = namesakes.iter().copied().rev().max_by_key(likeness).filter(|key| likeness(key) > 1);
    // A slip in the last part, beside a wrong heading, is worth a guess only among a topic's own keys.
    let is_shallow = |key: &&str| key.matches('.').count() == 1;
    let near_name = || {
        let leaves = known.iter().copied().filter(is_shallow);
        leaves
            .filter(|key| {
                key.split_once('.')
                    .is_some_and(|(_, leaf)| strsim::osa_distance(last, leaf) <= usize::from(last.len() > 3))
            })
            .min_by_key(|key| !key.ends_with(last))
    };
    let topic = |key: &str| key.split('.').next().map(str::to_lowercase);
    let is_known_topic = known.iter().any(|key| topic(key) == topic(name));
    let slip = slip.filter(|slip| !is_known_topic || topic(slip) == topic(name));
    let only = namesakes.first().copied().filter(|_| table.is_empty());
    related.or(slip).or_else(near_name).or(only).or_else(|| nearest(name, tables))
}
