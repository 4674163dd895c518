//! Everything that decides a folder's bytes. Two invocations, or two shards, belong together only if it is equal.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Provenance, csv::Dialect, exact_json, manifest::Digests};
use crate::{batch::Shard, bots::Bots, scenario::Scenario, wording::clipped};

const MOST_NAMED: usize = 8;
const LONGEST_VALUE: usize = 80;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub command: String,
    pub build: String,
    pub model: String,
    #[serde(with = "exact_json")]
    pub seed: u64,
    pub csv_dialect: Dialect,
    pub shard: Option<Shard>,
    /// Those that matter and that no scenario holds, as words of a command line.
    pub flags: Vec<String>,
    /// The text of each, by the name of its file in the folder.
    pub scenarios: BTreeMap<String, String>,
    /// The digest of the baseline that a check is held to.
    pub baseline: Option<String>,
    /// What a sharded study was asked, from which `merge` makes it again.
    #[serde(default)]
    pub request: serde_json::Value,
    /// The digest of each bot's command, by the bot's name. A command may hold a secret, so none is saved.
    #[serde(default)]
    pub bots: Digests,
}

/// The parts of a [`Job`] that a study decides, beyond its scenarios.
#[derive(Default)]
pub struct Settings {
    pub flags: Vec<String>,
    pub shard: Option<Shard>,
    pub baseline: Option<String>,
    pub request: serde_json::Value,
}

/// `--name value` for each of `values`.
pub fn flag(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().flat_map(|value| [name.to_owned(), value.to_string()]).collect()
}

/// The version of this program, and the digest of its source.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("CANDLESIM_SOURCE"));

impl Job {
    /// The first scenario gives the model and the seed.
    pub fn new(
        command: &str,
        scenarios: &[(String, &Scenario)],
        csv_dialect: Dialect,
        settings: Settings,
    ) -> Self {
        let Settings { flags, shard, baseline, request } = settings;
        let first = scenarios[0].1;
        Self {
            command: command.into(),
            build: BUILD.into(),
            model: first.model().into(),
            seed: first.seed(),
            csv_dialect,
            shard,
            flags,
            scenarios: scenarios.iter().map(|(file, scenario)| (file.clone(), scenario.to_toml())).collect(),
            baseline,
            request,
            bots: Digests::new(),
        }
    }

    pub fn played_by(self, bots: &Bots) -> Self {
        let digest = |(name, command): (&str, &str)| (name.into(), hex::encode(Sha256::digest(command)));
        Self { bots: bots.commands().map(digest).collect(), ..self }
    }

    /// Such a run saves its scenario with the number of games that it came to.
    pub fn plays_to_a_precision(&self) -> bool {
        self.flags.iter().any(|flag| flag == "--until")
    }

    pub fn provenance(&self, games: u64) -> Provenance<'_> {
        Provenance { command: &self.command, model: &self.model, seed: self.seed, games }
    }

    /// A line for each thing that differs, if any does. `places` says where each job is from.
    pub fn differences(&self, other: &Self, places: [&str; 2]) -> Option<String> {
        if self == other {
            return None;
        }
        let mut sides = [self, other].map(Self::by_name);
        // Then hundreds of keys may differ too, and say nothing more.
        if (&self.command, &self.model) != (&other.command, &other.model) {
            sides.iter_mut().for_each(|side| side.retain(|name, _| name.starts_with("the ")));
        }
        let names: BTreeSet<&String> = sides.iter().flat_map(BTreeMap::keys).collect();
        // The command, the model and the build come first, since they explain the rest.
        let (broad, narrow): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.starts_with("the "));
        let names = [broad, narrow].concat();
        let line = |name: &&String| {
            let [a, b] = sides
                .each_ref()
                .map(|side| side.get(*name).map_or("not set".into(), |value| clipped(value, LONGEST_VALUE)));
            format!("  {name} is {a} in {} but {b} in {}", places[0], places[1])
        };
        let mut lines: Vec<String> =
            names.iter().filter(|name| sides[0].get(**name) != sides[1].get(**name)).map(line).collect();
        match lines.len() {
            0 => lines.push("  the scenario or the order of the flags differs".into()),
            count if count > MOST_NAMED => {
                lines.truncate(MOST_NAMED);
                lines.push(format!("  and {} more", count - MOST_NAMED));
            }
            _ => {}
        }
        Some(lines.join("\n"))
    }

    /// Its settings, by the names that a user knows them by.
    fn by_name(&self) -> BTreeMap<String, String> {
        let mut settings = BTreeMap::<String, String>::new();
        let mut add = |name: &str, value: &str| {
            settings
                .entry(name.into())
                .and_modify(|all| all.extend([", ", value]))
                .or_insert_with(|| value.into());
        };
        add("the command", &self.command);
        add("the model", &self.model);
        add("the build of candlesim", &self.build);
        add("--csv-dialect", &format!("{:?}", self.csv_dialect).to_lowercase());
        self.shard.iter().for_each(|shard| add("--shard", &shard.to_string()));
        self.baseline.iter().for_each(|digest| add("the baseline's digest", digest));
        for (name, digest) in &self.bots {
            add(&format!("the digest of the command of --bot {name}"), digest.get(..12).unwrap_or(digest));
        }
        let words = &self.flags;
        for (place, flag) in words.iter().enumerate().filter(|(_, word)| word.starts_with("--")) {
            add(
                flag,
                words.get(place + 1).filter(|next| !next.starts_with("--")).map_or("given", |value| value),
            );
        }
        for (file, text) in &self.scenarios {
            let owner = if self.scenarios.len() > 1 { format!(" of {file}") } else { String::new() };
            let mut table = String::new();
            for line in text.lines() {
                match line.split_once(" = ") {
                    Some((leaf, value)) => add(&format!("`{table}{leaf}`{owner}"), value),
                    None => table = format!("{}.", line.trim_matches(['[', ']'])),
                }
            }
        }
        settings
    }
}
