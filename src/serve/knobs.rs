//! Keys as the page offers them: found by words, each with a control and with every faction's own value.

use std::collections::HashMap;

use serde::Serialize;

use crate::{
    scenario::{KeyView, Kind, NOT_RULES, Scenario, Value, is_position_key, tidy},
    sort::Sort,
    wording::{number_text, spaced},
};

/// The steps of a knob's first sweep.
const SWEEP_STEPS: f64 = 8.0;

#[derive(Serialize)]
pub struct Knob<'a> {
    /// Has a `*` for the faction if only factions have the key.
    name: String,
    about: &'a str,
    facts: String,
    /// Why no game is played by it.
    idle: Option<String>,
    is_formula: bool,
    choices: Vec<String>,
    /// The least, the most and the step.
    slider: Option<[f64; 3]>,
    /// What to sweep it over at first. For a formula, these are factors.
    sweep: Option<String>,
    /// For all factions, then for each.
    settings: Vec<Setting<'a>>,
    /// The place of the one that the search named.
    named: usize,
}

#[derive(Serialize)]
struct Setting<'a> {
    faction: Option<&'a str>,
    key: String,
    value: String,
    number: Option<f64>,
    default: Option<String>,
    /// The faction does not take the value that is for all.
    is_own: bool,
}

/// One key, with the factions' own values of it.
struct Family<'a> {
    name: String,
    general: Option<KeyView<'a>>,
    own: Vec<KeyView<'a>>,
}

/// In the order of the keys.
pub fn topics(scenario: &Scenario) -> Vec<&str> {
    let mut topics: Vec<&str> = scenario.keys().map(|key| topic_of(key.name)).collect();
    topics.dedup();
    topics
}

fn topic_of(key: &str) -> &str {
    key.split('.').next().unwrap_or_default()
}

/// The best `most` matches, and how many there are. `saved` has the values that sliders are scaled to.
pub fn find<'a>(
    scenario: &'a Scenario,
    saved: &Scenario,
    query: &str,
    topic: &str,
    most: usize,
) -> (Vec<Knob<'a>>, usize) {
    let query = query.trim().to_lowercase();
    let mut families = families(scenario);
    families.retain(|family| topic.is_empty() || family.keys().any(|key| topic_of(key.name) == topic));
    let spaced_query = spaced(&query);
    let words: Vec<&str> = spaced_query.split_whitespace().collect();
    let stem = |word: &&'_ str| {
        ["ed", "ing", "s"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word).to_owned()
    };
    let stems: Vec<String> = words.iter().map(stem).collect();
    let mut found: Vec<_> =
        families.iter().filter_map(|family| Some((family.rank(&query, &stems)?, family))).collect();
    found.order_by_key(|&(rank, _)| rank);
    let saved: HashMap<&str, KeyView> = saved.keys().map(|key| (key.name, key)).collect();
    let knobs = found.iter().take(most).map(|(_, family)| family.knob(scenario, &saved, &query));
    (knobs.collect(), found.len())
}

fn families(scenario: &Scenario) -> Vec<Family<'_>> {
    let (own, general): (Vec<KeyView>, Vec<KeyView>) = scenario.keys().partition(|key| key.faction.is_some());
    let alone = |key: KeyView<'_>| key.name.to_owned();
    let mut places: HashMap<String, usize> = general.iter().copied().map(alone).zip(0..).collect();
    let mut families: Vec<Family> = general
        .into_iter()
        .map(|key| Family { name: key.name.into(), general: Some(key), own: Vec::new() })
        .collect();
    for key in own {
        let local = key.name.splitn(3, '.').nth(2).unwrap_or_default();
        let place = *places.entry(local.into()).or_insert_with(|| {
            families.push(Family {
                name: format!("{}.*.{local}", topic_of(key.name)),
                general: None,
                own: Vec::new(),
            });
            families.len() - 1
        });
        families[place].own.push(key);
    }
    families
}

impl<'a> Family<'a> {
    fn keys(&self) -> impl Iterator<Item = &KeyView<'a>> {
        self.general.iter().chain(&self.own)
    }

    fn first(&self) -> &KeyView<'a> {
        self.general.as_ref().unwrap_or_else(|| &self.own[0])
    }

    /// `None` unless every word is in its names or its meaning. Lower is better.
    fn rank(&self, query: &str, words: &[String]) -> Option<(u8, usize)> {
        let names = spaced(&self.keys().map(|key| key.name).collect::<Vec<_>>().join(" ").to_lowercase());
        let (name, about) = (self.name.to_lowercase(), self.first().about.to_lowercase());
        if words.is_empty() {
            let is_dull = topic_of(&name) == topic_of(NOT_RULES[0]) || is_position_key(&name);
            let is_turned = self.first().kind.is_numeric() || self.first().kind == Kind::Formula;
            let is_authors = self.keys().any(|key| key.in_files.is_some() && key.in_files != key.default);
            return Some((if is_dull { 2 } else { u8::from(!is_authors) }, usize::from(!is_turned)));
        }
        let is_named = name == query || self.keys().any(|key| key.name.to_lowercase() == query);
        let rank = match () {
            () if is_named => 0,
            () if words.iter().all(|word| names.contains(word)) => 1,
            () if words.iter().all(|word| names.contains(word) || about.contains(word)) => 2,
            () => return None,
        };
        Some((rank, name.matches(['.', '_']).count()))
    }

    fn knob(&self, scenario: &'a Scenario, saved: &HashMap<&str, KeyView>, query: &str) -> Knob<'a> {
        let key = self.first();
        let setting = |faction, name: String, key: &KeyView<'a>, is_own| Setting {
            faction,
            key: name,
            value: key.value.to_string(),
            number: key.number,
            default: key.default.or(self.first().default).map(Value::to_string),
            is_own,
        };
        let is_common = self.general.is_some() || self.own.iter().all(|own| own.value == key.value);
        let mut settings = vec![setting(None, self.name.clone(), key, false)];
        if !is_common {
            (settings[0].value, settings[0].number, settings[0].default) = Default::default();
        }
        for faction in scenario.factions().into_iter().filter(|_| !key.shared) {
            settings.extend(match self.own.iter().find(|own| own.faction == Some(faction)) {
                Some(own) => {
                    Some(setting(Some(faction), own.name.into(), own, self.general.is_some() || !is_common))
                }
                None => self.general.map(|key| {
                    setting(Some(faction), format!("factions.{faction}.{}", key.name), &key, false)
                }),
            });
        }
        let is_named = |setting: &Setting| {
            let words = || query.split([' ', '.']);
            setting.faction.is_some_and(|faction| words().any(|word| word == faction.to_lowercase()))
        };
        let choices = match key.kind {
            Kind::Flag => vec!["true".into(), "false".into()],
            Kind::Text => key.choices.to_vec(),
            _ => Vec::new(),
        };
        let numbers = self.keys().flat_map(|key| {
            [saved.get(key.name).and_then(|old| old.number), key.default.and_then(Value::as_number)]
        });
        let is_rule = !NOT_RULES.contains(&key.name);
        let slider = (key.kind.is_numeric() && is_rule).then(|| slider(key, numbers.flatten()));
        let is_formula = key.kind == Kind::Formula;
        let sweep = match slider {
            Some([low, high, step]) => {
                let step = tidy(((high - low) / SWEEP_STEPS / step).ceil() * step);
                Some(format!("{}..{}:{}", number_text(low), number_text(high), number_text(step)))
            }
            None if is_formula && is_rule && topic_of(key.name) != "metrics" => Some("0..2:0.25".into()),
            None => (!choices.is_empty()).then(|| choices.join(",")),
        };
        Knob {
            name: self.name.clone(),
            about: key.about,
            facts: key.facts(),
            idle: scenario.why_idle(&self.name).filter(|_| is_rule),
            named: settings.iter().position(is_named).unwrap_or(0),
            is_formula,
            choices,
            slider,
            sweep,
            settings,
        }
    }
}

/// A valid range may be a thousand times as wide as any sensible value, so the slider reaches a few times the `usual` ones.
fn slider(key: &KeyView, usual: impl Iterator<Item = f64>) -> [f64; 3] {
    let (least, most) = key.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
    let largest = usual.fold(0.0, |largest: f64, number| largest.max(number.abs()));
    let wanted = if largest > 0.0 { 2.0 * largest } else { ((most - least) / 10.0).clamp(1.0, 100.0) };
    let power = libm::exp10(libm::log10(wanted).floor());
    let reach =
        [1.0, 2.0, 4.0, 10.0].map(|times| tidy(times * power)).into_iter().find(|&reach| reach >= wanted);
    let reach = reach.unwrap_or(wanted).max(if key.kind == Kind::Integer { 10.0 } else { 0.0 });
    let step = tidy(libm::exp10(libm::log10(reach.min(most - least).max(1e-9)).round() - 2.0));
    let step = if key.kind == Kind::Integer { step.max(1.0) } else { step };
    // Every step is then a round number.
    [tidy((least.max(-reach) / step).ceil() * step), most.min(reach), step]
}
