//! For `#[serde(with)]`: a whole number that every JSON reader gets exactly. Many hold numbers as doubles, so one
//! that is too large for that is written as a string.

use serde::{Deserialize, Deserializer, Serializer, de::Error};
use serde_json::Value;

const LARGEST_EXACT: u64 = (1 << 53) - 1;

pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *number <= LARGEST_EXACT { serializer.serialize_u64(*number) } else { serializer.collect_str(number) }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(digits) => digits.parse().map_err(Error::custom),
        other => u64::deserialize(other).map_err(Error::custom),
    }
}
