//! What sets one faction apart from another, and the values that would make them alike.

use std::collections::BTreeSet;

use super::{
    Scenario, Value,
    catalogue::{Family, fits, under},
    keys::Entry,
    mixture::Swap,
};

/// How far to go in making the factions alike.
#[derive(Clone, Copy)]
pub struct Levelling {
    /// A rule that the scenario gives to a few factions is dropped, and not given to all.
    pub drops_rules: bool,
    pub levels_position: bool,
}

impl Scenario {
    /// The keys in which the factions differ. Without its cause, each has the value that most factions have, or else
    /// the general one.
    pub fn traits(&self, levelling: Levelling) -> Vec<Swap> {
        let keys = &self.resolved.keys;
        let Some(factions) = keys.catalogue.families.iter().find(|family| family.overrides) else {
            return Vec::new();
        };
        let lists = keys.entries.iter().filter(|entry| Some(&*entry.name) != factions.list.as_deref());
        let mut swaps: Vec<Swap> =
            lists.flat_map(|list| self.privilege(list, levelling.drops_rules)).collect();
        let dropped: BTreeSet<String> =
            swaps.iter().filter_map(|swap| self.shape(factions, &swap.key)).collect();

        // A whole position has no usual set-up to fall back on.
        let levels_position =
            levelling.levels_position && self.value_of("start.whole") != Some(&Value::Flag(true));
        let entries = keys.entries.iter().filter(|entry| entry.owner.is_some() || levels_position);
        let shapes: BTreeSet<String> =
            entries.filter_map(|entry| self.shape(factions, &entry.name)).collect();
        swaps.extend(shapes.difference(&dropped).flat_map(|shape| self.exceptions(shape)));
        swaps
    }

    /// `key` with a `*` for each faction in it, if it has any.
    fn shape(&self, factions: &Family, key: &str) -> Option<String> {
        let families = &self.resolved.keys.catalogue.families;
        let mut parts: Vec<&str> = key.split('.').collect();
        for (place, (dot, _)) in key.match_indices('.').enumerate() {
            if families
                .iter()
                .any(|family| family.list == factions.list && fits(&family.pattern, &key[..dot]))
            {
                parts[place + 1] = "*";
            }
        }
        parts.contains(&"*").then(|| parts.join("."))
    }

    /// The keys of one shape that lack the common value.
    fn exceptions(&self, shape: &str) -> Vec<Swap> {
        let keys = &self.resolved.keys;
        let peers = keys.families.expand(shape);
        let Some(first) = peers.first() else { return Vec::new() };
        let (owner, local) = keys.split(first);
        let general = owner.and_then(|_| self.value_of(local));
        let held: Vec<Option<&Value>> = peers.iter().map(|peer| self.value_of(peer).or(general)).collect();

        let is_of_most =
            |value: &&Option<&Value>| 2 * held.iter().filter(|other| other == value).count() > held.len();
        let declared = || keys.catalogue.declared(first).map(|key| &key.default);
        // A param that every faction has, and the rules lack, must keep some value.
        let any_own = || held[0].filter(|_| held.iter().all(Option::is_some));
        let usual = general.or_else(|| owner.and_then(|_| declared().or_else(any_own)));
        let common = held.iter().find(is_of_most).copied().unwrap_or(usual);

        let odd = peers.iter().zip(&held).filter(|(_, own)| **own != common);
        odd.map(|(key, _)| Swap {
            key: key.clone(),
            without: common.cloned(),
            with: self.value_of(key).cloned(),
            bundle: key.clone(),
        })
        .collect()
    }

    /// The swaps that undo `list`, if it keeps a rule from some factions.
    fn privilege(&self, list: &Entry, drops_rules: bool) -> Vec<Swap> {
        let keys = &self.resolved.keys;
        let holders =
            keys.factions.iter().filter(|faction| list.value.texts().contains(&faction.name)).count();
        let is_for_some = list.owner.is_none() && (1..keys.factions.len()).contains(&holders);
        let Some(table) = list.name.strip_suffix(".factions").filter(|_| is_for_some) else {
            return Vec::new();
        };
        let swap = |entry: &Entry, without, bundle| Swap {
            key: entry.name.to_string(),
            without,
            with: Some(entry.value.clone()),
            bundle,
        };
        let is_built_in =
            keys.catalogue.presets.iter().any(|preset| under(table, &preset.assignment.name).is_some());
        if !drops_rules || is_built_in || 2 * holders > keys.factions.len() {
            return vec![swap(list, Some(Value::Texts(Vec::new())), list.name.to_string())];
        }
        let own = keys.entries.iter().filter(|entry| under(table, keys.split(&entry.name).1).is_some());
        own.map(|entry| swap(entry, None, format!("{table}.*"))).collect()
    }
}
