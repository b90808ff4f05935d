//! The values that a record carries beside its puzzle.

use std::borrow::Cow;

use serde_json::Value;

use super::encoding::{decode, is_utf8, plain};
use crate::variant::read::{self, Found};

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

    /// It as JSON, if it is or holds an object, or in any case if it `is_wanted`.
    pub(super) fn value(&self, is_wanted: bool) -> Option<Cow<'_, Value>> {
        match self {
            Self::Json(value) => (is_wanted
                || value.is_object()
                || value.as_str().is_some_and(|text| text.starts_with('{')))
            .then_some(Cow::Borrowed(value)),
            Self::Text(text) if !is_wanted && !text.starts_with(b"{") => None,
            Self::Nested(json) if !is_wanted && !json.starts_with('{') => None,
            _ => Some(Cow::Owned(self.text().into())),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_ascii().is_empty(),
            Self::Json(value) => value.is_null() || value == "",
            Self::Nested(_) => false,
        }
    }

    /// The puzzle that it holds in a form of the module `variant`, if it does.
    pub(super) fn variant(&self) -> Found {
        match self {
            Self::Json(value) if read::is_document(value) => Some(read::in_document(value.clone())),
            Self::Json(Value::Object(_) | Value::Number(_)) | Self::Nested(_) => None,
            _ if self.text().trim_start().starts_with('{') => read::in_text(&self.text()),
            _ => read::in_text(&self.cells()),
        }
    }

    /// Its text, with a list of rows on several lines.
    pub(super) fn cells(&self) -> String {
        let text = plain(&self.text()).into_owned();
        if text.starts_with('[') { text.replace("],", "]\n").replace("null", "0") } else { text }
    }
}
