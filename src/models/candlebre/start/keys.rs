//! Between the keys of `[start]` and one tree of JSON. What the catalogue declares is a key, and all else in a table
//! goes together into its `details`.

use serde_json::Value;

use super::stored::*;
use crate::{
    error::Error,
    scenario::{self, Scenario},
};

const DETAILS: &str = "details";

/// `Null` if the scenario has no position.
pub fn gather(scenario: &Scenario) -> Checked<Value> {
    let mut tree = Value::Null;
    for (name, value) in scenario.position() {
        let (table, leaf) = name.rsplit_once('.').unwrap_or_default();
        let fields = table.split('.').skip(1).fold(&mut tree, |node, part| &mut node[part]);
        match value {
            scenario::Value::Text(text) if leaf == DETAILS => {
                let details = match text.as_str() {
                    "" => Ok(Value::Null),
                    text => serde_json::from_str(text)
                        .map_err(|error| Fault::new(format!("it is not JSON: {error}"))),
                };
                let path = name.split_once('.').unwrap_or_default().1;
                details
                    .and_then(|details| merge(scenario, table, fields, &details))
                    .map_err(|fault| Fault::at(path, fault.cause))?;
            }
            scenario::Value::Text(text) => fields[leaf] = text.into(),
            scenario::Value::Texts(texts) => fields[leaf] = texts.into(),
            scenario::Value::Flag(flag) => fields[leaf] = flag.into(),
            number => fields[leaf] = number.as_number().into(),
        }
    }
    Ok(tree)
}

/// Details cannot get round the range of a key, nor put something else where a table of keys belongs.
fn merge(scenario: &Scenario, table: &str, node: &mut Value, details: &Value) -> Checked {
    each_field(details, &mut |field, value| {
        let name = format!("{table}.{field}");
        if scenario.declares(&name) {
            return Err(Fault::new(format!("it gives `{name}`, which is a key of its own")));
        }
        if scenario.declares_table(&name) {
            return merge(scenario, &name, &mut node[field], value);
        }
        node[field] = value.clone();
        Ok(())
    })
}

/// Adds the keys that `value` comes to under `name`, and returns what is left for the details of a table above it.
pub fn scatter(
    scenario: &Scenario,
    name: &str,
    value: Value,
    keys: &mut Vec<(String, scenario::Value)>,
) -> Option<Value> {
    let key = match value {
        Value::Object(fields) if scenario.declares_table(name) => {
            let left = |(field, value): (String, Value)| {
                scatter(scenario, &format!("{name}.{field}"), value, keys).map(|value| (field, value))
            };
            let left: Fields = fields.into_iter().filter_map(left).collect();
            let (left, details) =
                ((!left.is_empty()).then_some(Value::Object(left))?, format!("{name}.{DETAILS}"));
            if !scenario.declares(&details) {
                return Some(left);
            }
            (details, scenario::Value::Text(left.to_string()))
        }
        _ if !scenario.declares(name) => return Some(value),
        Value::String(text) => (name.into(), scenario::Value::Text(text)),
        Value::Bool(flag) => (name.into(), scenario::Value::Flag(flag)),
        Value::Array(items) => {
            let texts = items.iter().filter_map(Value::as_str).map(String::from);
            (name.into(), scenario::Value::Texts(texts.collect()))
        }
        number => (name.into(), scenario::Value::Number(number.as_f64().unwrap_or(f64::NAN))),
    };
    keys.push(key);
    None
}

/// Points at the key that holds what is wrong or, if that was left out, at the nearest one that was given.
pub fn blame(scenario: &Scenario, Fault { path, cause }: Fault) -> Error {
    let name = if path.is_empty() { "start".to_owned() } else { format!("start.{path}") };
    let given: Vec<&str> = scenario.position().map(|(name, _)| name).collect();
    let is_key = scenario.declares(&name) || scenario.declares_table(&name);
    let mut tables = [name.len()].into_iter().chain(name.rmatch_indices('.').map(|(dot, _)| dot));
    let nearest = tables.find_map(|end| {
        let (table, details) = (&name[..end], format!("{}.{DETAILS}", &name[..end]));
        let is_inside = |key: &&&str| key.strip_prefix(table).is_some_and(|rest| rest.starts_with('.'));
        let own = given.iter().find(|key| **key == table || !is_key && **key == details);
        own.or_else(|| {
            given.iter().filter(is_inside).min_by_key(|key| key.ends_with(DETAILS)).filter(|_| is_key)
        })
    });
    scenario.refuse_position(nearest.or(given.first()).unwrap_or(&"start"), &name, &cause)
}
