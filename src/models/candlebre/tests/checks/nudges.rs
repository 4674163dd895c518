//! How a key is perturbed.

use crate::scenario::{KeyView, Value};

/// Other values for a key, in order of preference: bold ones, and timid ones in case the rules refuse those.
pub fn other_values(key: &KeyView) -> Vec<Value> {
    let (low, high) = key.range.unwrap_or((-1e6, 1e6));
    let within = |number: f64| number.clamp(low, high);
    let bold = |number: f64| within(10.0 * number.abs() + 20.0);
    let mut values = match (key.value, key.number) {
        (_, Some(number)) => {
            [low, bold(number), within(number + 5.0), within(number - 5.0), within(number + 1.0)]
                .into_iter()
                .filter(|&other| other != number)
                .map(Value::Number)
                .collect()
        }
        (Value::Flag(flag), _) => vec![Value::Flag(!flag)],
        (Value::Text(_), _) if !key.choices.is_empty() => {
            key.choices.iter().cloned().map(Value::Text).collect()
        }
        (Value::Text(_), _) => vec![Value::Text("Renamed".to_owned())],
        (Value::Texts(list), _) => shortened(list).map(Value::Texts).collect(),
        (Value::Numbers(list), _) => vec![
            Value::Numbers(list.iter().copied().map(bold).collect()),
            Value::Numbers(vec![low; list.len()]),
        ],
        (Value::NumberLists(lists), _) => {
            let inner = lists.iter().map(|list| list[..list.len() - 1].to_vec()).collect();
            shortened(lists).chain([inner]).map(Value::NumberLists).collect()
        }
        (formula, None) => vec![Value::Number(0.0), Value::Text(format!("10 * ({formula}) + 20"))],
    };
    values.retain(|value| value.to_toml() != key.value.to_toml());
    values.dedup();
    values
}

/// The list without its last item, and without its first.
fn shortened<T: Clone>(list: &[T]) -> impl Iterator<Item = Vec<T>> {
    [list.split_last(), list.split_first()].into_iter().flatten().map(|(_, rest)| rest.to_vec())
}
