//! Settings that are valid but will not do what their author expects.

use std::{collections::HashSet, sync::Arc};

use super::{
    assignment::Assignment,
    catalogue::{Family, under},
    keys::{Entry, Keys, PARAMS},
    resolved::Resolved,
    suggest::nearest,
    value::Value,
};
use crate::error::Result;

pub fn notes(resolved: &Resolved) -> Vec<String> {
    let keys = &resolved.keys;
    let used = used_entries(resolved);
    let mut notes = Vec::new();
    for (index, entry) in keys.entries.iter().enumerate().filter(|(_, entry)| entry.is_changed()) {
        notes.extend(kept_overrides(keys, index));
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
    notes.extend(unused_members(keys));
    notes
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

/// Naming a member of an open family creates it, so a misspelt one is new and idle.
fn unused_members(keys: &Keys) -> Vec<String> {
    let mut notes = Vec::new();
    // A member that is one number, such as a modifier, takes effect without being named.
    let of_tables = |family: &&Family| keys.catalogue.declared(&format!("{}.*", family.pattern)).is_none();
    for family in keys.catalogue.families.iter().filter(|family| family.list.is_none()).filter(of_tables) {
        let presets =
            keys.catalogue.presets.iter().filter_map(|preset| family.member_in(&preset.assignment.name));
        let built_in: Vec<&str> = presets.map(|(_, member)| member).collect();
        for member in keys.families.members(&family.pattern).unwrap_or_default() {
            if !built_in.contains(&member.as_str())
                && !keys.entries.iter().any(|key| key.value.texts().contains(member))
            {
                let guess = nearest(member, built_in.iter().copied())
                    .map(|guess| format!("; did you mean `{guess}`?"));
                notes.push(format!(
                    "`{}.{member}` is new, and no key names it{}",
                    family.pattern,
                    guess.unwrap_or_default()
                ));
            }
        }
    }
    notes
}
