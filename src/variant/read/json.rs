//! JSON, read strictly. Other readers keep one value of a repeated key, and so could lose a rule.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::quote::quoted;
use crate::variant::error::refuse;
use crate::variant::{Error, link};

/// In bytes. It has room for all that a link may hold, and for the largest puzzle with indentation.
const LONGEST: usize = 4 * link::LONGEST;

/// The value in a text that is not too long for a puzzle, and repeats no key.
pub(crate) fn json(text: &[u8]) -> Result<Value, Error> {
    if text.len() > LONGEST {
        refuse!("a puzzle's JSON may have {LONGEST} bytes, and this has more");
    }
    match serde_json::from_slice(text) {
        Ok(Strict(value)) => Ok(value),
        Err(error) if error.is_data() => refuse!("{error}"),
        Err(error) => refuse!("invalid JSON: {error}"),
    }
}

/// A value as text, or each value in its lists. `null` and `false` are empty.
pub(in crate::variant) fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::String(text) => vec![text.clone()],
        _ if super::fpuzzles::is_empty(value) => vec![String::new()],
        _ => vec![value.to_string()],
    }
}

struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! visit {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    visit!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Strict(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(de::Error::custom(format!("the key {} is repeated", quoted(&key))));
            }
            object.insert(key, entries.next_value::<Strict>()?.0);
        }
        Ok(object.into())
    }
}
