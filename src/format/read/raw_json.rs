//! JSON that waits for its record to end. It is kept as text, since a tree takes 30 times the room.

use std::ops::Range;
use std::rc::Rc;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::source::LONGEST;
use crate::variant::read;

/// So many items show the shape of a large value: more than the columns of two boards.
const SAMPLE: usize = 256;

/// A valid value, with the line breaks that it had before its items and its end.
#[derive(Clone)]
pub(super) struct RawJson {
    text: Rc<Vec<u8>>,
    span: Range<usize>,
    pub(super) lines: [u64; 2],
}

/// Appends an item to the text of a list, or with its key to that of an object.
pub(super) fn append(text: &mut Vec<u8>, key: Option<&str>, item: &[u8]) {
    if let Some(key) = key {
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(&mut *text, key);
        text.push(b':');
    }
    text.extend_from_slice(item);
}

impl RawJson {
    pub(super) fn new(text: Vec<u8>, lines: [u64; 2]) -> Self {
        Self { span: 0..text.len(), text: text.into(), lines }
    }

    /// An object of these items.
    pub(super) fn object(items: impl IntoIterator<Item = (String, Self)>, lines: [u64; 2]) -> Self {
        let mut text = vec![b'{'];
        for (key, item) in items {
            text.extend((text.len() > 1).then_some(b','));
            append(&mut text, Some(&key), item.text());
        }
        text.push(b'}');
        Self::new(text, lines)
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text[self.span.clone()]
    }

    /// The items of a list or an object, one at a time. Those of a list have empty keys.
    pub(super) fn items(&self) -> impl Iterator<Item = (String, Self)> + use<> {
        let (is_object, mut rest) = (self.text()[0] == b'{', self.clone());
        rest.span.start += 1;
        std::iter::from_fn(move || {
            let key =
                if is_object { serde_json::from_slice(rest.take()?.text()).ok() } else { None };
            Some((key.unwrap_or_default(), rest.take()?))
        })
    }

    /// Splits off the first of the values that this is the rest of.
    fn take(&mut self) -> Option<Self> {
        let breaks = |text: &[u8]| memchr::memchr_iter(b'\n', text).count() as u64;
        let gap = self.text().iter().position(|byte| !b",:\n".contains(byte))?;
        let (before, text) = self.text().split_at(gap);
        let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let (start, length) = (self.span.start + gap, values.byte_offset());
        let lines = [0, length].map(|end| self.lines[0] + breaks(before) + breaks(&text[..end]));
        (self.span.start, self.lines[0]) = (start + length, lines[1]);
        Some(Self { text: self.text.clone(), span: start..start + length, lines })
    }

    /// Whether it is no longer than a line may be, so that its outline is all of it.
    pub(super) fn is_whole(&self) -> bool {
        self.span.len() <= LONGEST
    }

    /// The value, or if it is large, enough of it to tell what it is.
    pub(super) fn outline(&self) -> Value {
        self.within(LONGEST)
    }

    /// The same, and the message for a key that it repeats, of which a value would be lost.
    pub(super) fn strict_outline(&self) -> (Value, Option<String>) {
        match self.is_whole().then(|| read::json(self.text()).map_err(|error| error.to_string())) {
            Some(Ok(value)) => (value, None),
            // The place is in our own copy of the text.
            Some(Err(cause)) => (self.outline(), cause.split(" at line ").next().map(Into::into)),
            None => (self.outline(), None),
        }
    }

    /// The outline from about so many bytes of it.
    pub(super) fn within(&self, room: usize) -> Value {
        if self.span.len() <= room || !b"[{".contains(&self.text()[0]) {
            return serde_json::from_slice(self.text()).unwrap_or_default();
        }
        let items = Vec::from_iter(self.items().take(SAMPLE.min(room / 2)));
        let items = items.iter().map(|(key, item)| (key.clone(), item.within(room / items.len())));
        if self.text()[0] == b'{' { items.collect() } else { items.map(|item| item.1).collect() }
    }
}
