//! Settings that are valid but will not do what their author expects.

use std::{collections::HashSet, sync::Arc};

use super::{
    assignment::Assignment,
    catalogue::{Catalogue, Family, under},
    keys::{Entry, Keys, PARAMS},
    resolved::Resolved,
    steps::tidy,
    suggest::nearest,
    value::Value,
};
use crate::{error::Result, wording::number_text};

pub fn notes(resolved: &Resolved) -> Vec<String> {
    let keys = &resolved.keys;
    let used = used_entries(resolved);
    let mut notes = Vec::new();
    for (index, entry) in keys.entries.iter().enumerate().filter(|(_, entry)| entry.is_changed()) {
        notes.extend(kept_overrides(keys, index));
        notes.extend(rate_for_percent(entry));
        if used.contains(&index) {
            continue;
        }
        if let Some(param) = keys.param_name(entry) {
            notes.push(format!("{} ({})", unused_param(keys, entry, param), entry.place.brief()));
        } else if let Some(formula) = former_user(keys, entry) {
            notes
                .push(format!("`{}` is set, but `{formula}` is rewritten and no longer uses it", entry.name));
        }
    }
    notes.extend(new_members(keys));
    notes
}

pub fn yielded(catalogue: &Catalogue, assignments: &[Arc<Assignment>]) -> Vec<String> {
    let note = |(table, mark): (&str, &Assignment)| {
        format!(
            "`{table}` is the file's own, and owes nothing to the built-in one; to adjust that one, set `{}` too",
            mark.name
        )
    };
    catalogue.yielded(assignments).into_iter().map(note).collect()
}

/// A param that only a flag brings in, and that nothing reads, is a typo.
pub fn refuse_stray_params(resolved: &Resolved, assignments: &[Arc<Assignment>]) -> Result<()> {
    let keys = &resolved.keys;
    let flagged = keys.entries.iter().enumerate().filter(|(_, entry)| entry.place.is_flag());
    for (index, entry, param) in
        flagged.filter_map(|(index, entry)| Some((index, entry, keys.param_name(entry)?)))
    {
        let in_files = assignments.iter().filter(|assignment| !assignment.place.is_flag());
        let declared: Vec<&str> =
            in_files.filter_map(|a| a.name.rsplit_once("params.")).map(|(_, name)| name).collect();
        if !declared.contains(&param) && !is_named(resolved, index) {
            let guess = nearest(param, declared).map(|guess| format!("; did you mean `{PARAMS}.{guess}`?"));
            return Err(entry.place.error(unused_param(keys, entry, param) + &guess.unwrap_or_default()));
        }
    }
    Ok(())
}

/// Whether any formula names this entry, even one that sees an override in its place.
fn is_named(resolved: &Resolved, index: usize) -> bool {
    let viewer = resolved.keys.entries[index].owner;
    let general = resolved.keys.index(resolved.keys.split(&resolved.keys.entries[index].name).1);
    let names = |user: usize| {
        resolved.named_by(user).any(|key| key == index || (viewer.is_some() && Some(key) == general))
    };
    (0..resolved.keys.entries.len()).any(names)
}

fn used_entries(resolved: &Resolved) -> HashSet<usize> {
    let viewers = [None].into_iter().chain((0..resolved.keys.factions.len()).map(Some));
    let pairs = viewers.flat_map(|viewer| (0..resolved.keys.entries.len()).map(move |index| (viewer, index)));
    let in_force = pairs.filter(|&(viewer, index)| resolved.is_in_force(viewer, index));
    in_force.flat_map(|(viewer, index)| resolved.uses(viewer, index)).collect()
}

fn unused_param(keys: &Keys, entry: &Entry, param: &str) -> String {
    let namesake =
        keys.entries.iter().find(|other| other.declaration.inputs.iter().any(|input| input == param));
    let input = namesake.map(|formula| format!("in `{}`, `{param}` is an input", formula.name));
    let key =
        keys.entries.iter().find(|key| key.default.is_some() && key.name.rsplit('.').next() == Some(param));
    let reason = input.or(key.map(|key| format!("it does not replace the key `{}`", key.name)));
    format!(
        "no formula uses `{}`{}",
        entry.name,
        reason.map(|reason| format!(": {reason}")).unwrap_or_default()
    )
}

/// A change to a general rule does not reach a faction that already had its own.
fn kept_overrides(keys: &Keys, index: usize) -> Option<String> {
    let entry = &keys.entries[index];
    let overrides = (0..keys.factions.len()).map(|faction| &keys.entries[keys.seen_by(Some(faction), index)]);
    let kept = overrides.filter(|own| own.layer < entry.layer && !names(&own.value, own, entry, keys));
    let kept: Vec<_> = kept.map(|own| format!("`{}` stays {}", own.name, own.value)).collect();
    (!kept.is_empty()).then(|| format!("`{}` is set, but {}", entry.name, kept.join(" and ")))
}

/// A formula that read this key until the scenario rewrote it.
fn former_user<'a>(keys: &'a Keys, key: &Entry) -> Option<&'a str> {
    let in_force = keys
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.owner.is_none() || entry.owner == key.owner);
    let mut users = in_force
        .filter(|(_, user)| user.default.as_ref().is_some_and(|default| names(default, user, key, keys)));
    users.next().map(|(index, _)| &*keys.entries[keys.seen_by(key.owner, index)].name)
}

/// Whether `formula`, as the value of `user`, names `key`.
fn names(formula: &Value, user: &Entry, key: &Entry, keys: &Keys) -> bool {
    let Value::Formula(formula) = formula else { return false };
    let key = keys.split(&key.name).1;
    let short = keys.split(&user.name).1.rsplit_once('.').and_then(|(table, _)| under(table, key));
    let short = short.filter(|short| !user.declaration.inputs.iter().any(|input| input == short));
    formula.names().iter().any(|name| name.text == key || Some(name.text.as_str()) == short)
}

/// Whether a member takes part only if a key names it, as a kind of player does. A card is drawn regardless.
fn is_chosen_by_name(keys: &Keys, family: &Family) -> bool {
    let built_in = keys.catalogue.built_in_members(family);
    let mut defaults = keys.catalogue.keys.iter().flat_map(|key| key.default.texts());
    family.list.is_none() && defaults.any(|text| built_in.contains(&text.as_str()))
}

/// Naming a member of an open family creates it, which may not have been meant.
fn new_members(keys: &Keys) -> Vec<String> {
    let mut notes = Vec::new();
    // Adding a member that is one number, such as a modifier, is the usual way to use its family.
    let of_tables = |family: &&Family| keys.catalogue.declared(&format!("{}.*", family.pattern)).is_none();
    for family in keys.catalogue.families.iter().filter(|family| family.list.is_none()).filter(of_tables) {
        let built_in = keys.catalogue.built_in_members(family);
        let members = keys.families.members(&family.pattern).unwrap_or_default().iter();
        for member in
            members.filter(|member| !built_in.contains(&member.as_str()) && !keys.is_named_by_a_key(member))
        {
            let guess =
                nearest(member, built_in.iter().copied()).map(|guess| format!("; did you mean `{guess}`?"));
            let table = format!("{}.{member}", family.pattern);
            let mut own = keys.entries.iter().filter(|key| under(&table, &key.name).is_some());
            let fact = if is_chosen_by_name(keys, family) {
                "is new, and takes no part until a key names it"
            } else if guess.is_some() || own.all(|key| key.layer == 0 || key.place.is_adjustment()) {
                "is new, and is played beside the built-in ones"
            } else {
                continue;
            };
            notes.push(format!("`{table}` {fact}{}", guess.unwrap_or_default()));
        }
    }
    notes
}

/// A chance of 0.1 where percent are meant is seldom one in a thousand.
fn rate_for_percent(entry: &Entry) -> Option<String> {
    let number =
        entry.value.as_number().filter(|number| entry.declaration.unit == "percent" && number.abs() < 1.0)?;
    let meant = number_text(tidy(100.0 * number));
    (number != 0.0).then(|| {
        format!("`{}` is in percent, so it is {}%; write {meant} for {meant}%", entry.name, entry.value)
    })
}

pub fn why_idle(resolved: &Resolved, pattern: &str) -> Option<String> {
    let keys = &resolved.keys;
    let reason = |index: usize| {
        let entry = &keys.entries[index];
        let mut chosen = keys.catalogue.families.iter().filter(|family| is_chosen_by_name(keys, family));
        let member = chosen.find_map(|family| family.member_in(&entry.name));
        let is_overridden = |faction| keys.seen_by(Some(faction), index) != index;
        let is_read = || {
            (0..keys.factions.len()).any(|faction| {
                let in_force =
                    (0..keys.entries.len()).filter(|&user| resolved.is_in_force(Some(faction), user));
                in_force.flat_map(|user| resolved.uses(Some(faction), user)).any(|used| used == index)
            })
        };
        if let Some((family, member)) = member.filter(|(_, member)| !keys.is_named_by_a_key(member)) {
            (!used_entries(resolved).contains(&index))
                .then(|| format!("no key names `{member}`, so `{family}.{member}` takes no part"))
        } else if !keys.factions.is_empty() && (0..keys.factions.len()).all(is_overridden) && !is_read() {
            Some(format!("every faction has its own `{}`", entry.name))
        } else {
            keys.param_name(entry)
                .filter(|_| !is_named(resolved, index))
                .map(|param| unused_param(keys, entry, param))
        }
    };
    let entries = keys.families.expand(pattern).into_iter().filter_map(|name| keys.index(&name));
    entries.map(reason).collect::<Option<Vec<_>>>()?.into_iter().next()
}
