//! A number key that a study may turn anywhere within a range.

use super::{
    Span, compile, if_valid, is_whole, refusal, refuse_overlaps, split, unplayed, varied, why_unplayed,
};
use crate::{
    batch,
    error::{Error, Result},
    model::{Compiler, Model},
    scenario::{KeyView, Kind, NOT_RULES, Scenario, Value, matches_pattern, nearest, tidy},
    wording::number_text,
};

/// A key that is given no range moves by this share of its value, either way.
const REACH: f64 = 0.25;

/// One at zero moves by this share of its valid range instead, up to a limit.
const REACH_FROM_ZERO: (f64, f64) = (0.05, 10.0);

#[derive(Clone, Debug)]
pub struct Knob {
    pub key: String,
    pub span: Span,
    /// Its value in the scenario. A formula of its inputs has none.
    pub current: Option<f64>,
}

impl Knob {
    /// Reads each `KEY=LOW..HIGH`, or bare `KEY` or pattern, which stands for the neighbourhood of each value.
    pub fn read_all(compiler: &Compiler, scenario: &Scenario, flags: &[String]) -> Result<Vec<Self>> {
        let mut knobs: Vec<Self> = Vec::new();
        for flag in flags {
            match split(flag) {
                (key, _) if NOT_RULES.contains(&key.as_str()) => {
                    return Err(refusal(flag, "that key chooses the games, and is not a rule"));
                }
                (key, Some(range)) => knobs.push(Self::within(compiler, scenario, flag, key, range)?),
                (pattern, None) => {
                    let found = Self::nearby(compiler, scenario, |key| matches_pattern(&pattern, key))?;
                    if found.is_empty() {
                        return Err(none_match(scenario, flag, &pattern));
                    }
                    knobs.extend(found);
                }
            }
        }
        let keys: Vec<&str> = knobs.iter().map(|knob| knob.key.as_str()).collect();
        refuse_overlaps(&keys)?;
        // A pattern may take in keys that do nothing, but a key that is asked for by name must count.
        let lows: Vec<f64> = knobs.iter().map(|knob| knob.span.low).collect();
        if let Some(point) = if_valid(varied(scenario, &Self::sets(&knobs, &lows)))? {
            for (key, _) in
                flags.iter().map(|flag| split(flag)).filter(|(key, _)| keys.contains(&key.as_str()))
            {
                why_unplayed(&point, &keys, &key).map_or(Ok(()), |reason| Err(unplayed(&key, &reason)))?;
            }
        }
        Ok(knobs)
    }

    /// Every number among the rules that can move.
    pub fn all(compiler: &Compiler, scenario: &Scenario) -> Result<Vec<Self>> {
        let model = compiler.compile(scenario)?;
        Self::nearby(compiler, scenario, |key| is_rule_in_force(&*model, scenario, key))
    }

    /// The most that [`Knob::read_all`] could give, or [`Knob::all`] if there are no flags.
    pub fn most(model: &dyn Model, scenario: &Scenario, flags: &[String]) -> usize {
        let patterns: Vec<String> = flags
            .iter()
            .map(|flag| split(flag))
            .filter(|(_, range)| range.is_none())
            .map(|(key, _)| key)
            .collect();
        let is_wanted = |key: &str| match flags {
            [] => is_rule_in_force(model, scenario, key),
            _ => patterns.iter().any(|pattern| matches_pattern(pattern, key)),
        };
        let numbers = scenario.keys().filter(|key| is_wanted(key.name) && own_number(key).is_some());
        numbers.count() + flags.len() - patterns.len()
    }

    pub fn set(&self, value: f64) -> String {
        format!("{}={}", self.key, number_text(value))
    }

    pub fn sets(knobs: &[Self], values: &[f64]) -> Vec<String> {
        knobs.iter().zip(values).map(|(knob, &value)| knob.set(value)).collect()
    }

    pub fn range_text(&self) -> String {
        format!("{}..{}", number_text(self.span.low), number_text(self.span.high))
    }

    fn within(
        compiler: &Compiler,
        scenario: &Scenario,
        flag: &str,
        key: String,
        range: &str,
    ) -> Result<Self> {
        let (low, high) = Span::ends(range).map_err(|cause| refusal(flag, cause))?;
        let whole = is_whole(scenario, flag, &key, &number_text(low))?;
        let knob = Self { current: current(scenario, &key, low)?, key, span: Span { low, high, whole } };
        [low, high]
            .into_iter()
            .try_for_each(|end| compile(compiler, scenario, &[knob.set(end)]).map(drop))?;
        Ok(knob)
    }

    /// The wanted keys, each with a range around its value whose ends the model accepts.
    fn nearby(
        compiler: &Compiler,
        scenario: &Scenario,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>> {
        let wanted = scenario.keys().filter(|key| is_wanted(key.name) && !NOT_RULES.contains(&key.name));
        let keys: Vec<_> = wanted.filter_map(|key| Some((key, own_number(&key)?))).collect();
        let knobs = batch::each(keys.len(), |index| {
            let (key, value) = &keys[index];
            let mut knob = Self { key: key.name.into(), span: around(key, *value), current: Some(*value) };
            let accepted = |end: f64| -> Result<f64> {
                let is_valid =
                    end == *value || if_valid(compile(compiler, scenario, &[knob.set(end)]))?.is_some();
                Ok(if is_valid { end } else { *value })
            };
            (knob.span.low, knob.span.high) = (accepted(knob.span.low)?, accepted(knob.span.high)?);
            Ok((knob.span.width() > 0.0).then_some(knob))
        })?;
        Ok(knobs.into_iter().flatten().collect())
    }
}

fn is_rule_in_force(model: &dyn Model, scenario: &Scenario, key: &str) -> bool {
    !model.is_player_key(key) && !model.is_switched_off(scenario, key)
}

/// The key's number, unless it is worked out from other keys: setting it would cut it off from them.
fn own_number(key: &KeyView) -> Option<f64> {
    match key.value {
        Value::Formula(formula) if !formula.names().is_empty() => None,
        _ => number(key),
    }
}

fn number(key: &KeyView) -> Option<f64> {
    key.number.or(key.value.as_number())
}

fn around(key: &KeyView, value: f64) -> Span {
    let (least, most) = key.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
    let reach = match most - least {
        _ if value != 0.0 => value.abs() * REACH,
        width if width.is_finite() => (width * REACH_FROM_ZERO.0).min(REACH_FROM_ZERO.1),
        _ => 1.0,
    };
    let whole = key.kind == Kind::Integer;
    let reach = if whole { reach.round().max(1.0) } else { reach };
    Span { low: tidy(value - reach).max(least), high: tidy(value + reach).min(most), whole }
}

/// The value that holds for `key` now, even if only setting it to `sample` would bring the key about.
fn current(scenario: &Scenario, key: &str, sample: f64) -> Result<Option<f64>> {
    let varied = varied(scenario, &[format!("{key}={}", number_text(sample))])?;
    let Some(set) = varied.keys().find(|known| matches_pattern(key, known.name)) else { return Ok(None) };
    let general = set.faction.and_then(|faction| set.name.split_once(&format!(".{faction}.")));
    let known = |name: &str| scenario.keys().find(|known| known.name == name);
    Ok(match known(set.name).or_else(|| known(general?.1)) {
        Some(known) => number(&known),
        None => set.default.and_then(Value::as_number),
    })
}

fn none_match(scenario: &Scenario, flag: &str, pattern: &str) -> Error {
    let names = || scenario.keys().map(|key| key.name);
    if names().any(|name| matches_pattern(pattern, name)) {
        return refusal(flag, "that is not a plain number that can move; give a range, as in KEY=LOW..HIGH");
    }
    let advice = nearest(pattern, names())
        .map_or("`candlesim rules` lists the keys".into(), |guess| format!("did you mean `{guess}`?"));
    refusal(flag, format!("no key matches; {advice}"))
}
