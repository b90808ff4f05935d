//! The values that a record carries beside its puzzle.

use std::borrow::Cow;

use serde_json::Value;

use super::encoding::{decode, is_utf8};

/// A cell of a table, byte for byte, or the value of a JSON key.
#[derive(Clone, Debug)]
pub(super) enum Field {
    Text(Vec<u8>),
    Json(Value),
    /// A list or an object that is no board, as its JSON. As a tree, a long one would fill the memory.
    Nested(String),
}

impl Field {
    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => decode(text),
            Self::Json(Value::String(text)) => text.into(),
            Self::Json(Value::Null) => "".into(),
            Self::Json(value) => value.to_string().into(),
            Self::Nested(json) => json.into(),
        }
    }

    /// Whether it can be written where only Unicode can.
    pub(super) fn is_utf8(&self) -> bool {
        fn is_all(value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().all(is_all),
                Value::Object(keys) => keys.iter().all(|(k, v)| is_utf8(k) && is_all(v)),
                _ => value.as_str().is_none_or(is_utf8),
            }
        }
        if let Self::Json(value) = self { is_all(value) } else { is_utf8(&self.text()) }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_ascii().is_empty(),
            Self::Json(value) => value.is_null() || value == "",
            Self::Nested(_) => false,
        }
    }
}
