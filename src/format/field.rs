//! The values that a record carries beside its puzzle.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

/// A cell of a table, byte for byte, or the value of a JSON key.
#[derive(Clone, Debug)]
pub(super) enum Field {
    Text(Vec<u8>),
    Json(serde_json::Value),
    /// A list or an object that is no board, as its JSON. As a tree, a long one would fill the memory.
    Nested(String),
}

impl Field {
    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => decode(text),
            Self::Json(serde_json::Value::String(text)) => text.into(),
            Self::Json(serde_json::Value::Null) => "".into(),
            Self::Json(value) => value.to_string().into(),
            Self::Nested(json) => json.into(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_ascii().is_empty(),
            Self::Json(value) => value.is_null() || value == "",
            Self::Nested(_) => false,
        }
    }
}

/// UTF-8, or else Windows-1252, in which every byte is a character.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}
