//! Rules that need no clues, and so can be added to any board.

use std::str::FromStr;

use serde_json::Value;

use super::definition::{BOARD_KEYS, Document};
use super::error::refuse;
use super::read::fpuzzles;
use super::rules::{Choice, Making};
use super::{Definition, Error};

/// Rules that any puzzle can be given. They parse from a list such as `diagonal,anti-knight`.
///
/// Each name is that of a [`Variety`](super::Variety) which can be added. A size or `classic` adds
/// nothing, so that the list which made some puzzles also solves them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Additions(pub(super) Choice);

impl FromStr for Additions {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let (_, choice) = Choice::read(list)?;
        if choice != choice.added() {
            refuse!(
                "only rules for the whole board can be added, and clues come with their puzzle"
            );
        }
        Ok(Self(choice))
    }
}

impl Definition {
    pub(super) fn with(self, additions: Additions) -> Result<Self, Error> {
        let mut keys = Document::new();
        for variety in additions.0.iter() {
            if let Making::Added(value) = variety.making {
                let value = value(&self.layout)?;
                keys.extend(variety.keys.iter().map(|&key| (key.to_owned(), value.clone())));
            }
        }
        self.with_keys(keys)
    }

    /// The puzzle with these keys of f-puzzles' JSON too. A list of clues is added to its own.
    pub(crate) fn with_keys(mut self, keys: Document) -> Result<Self, Error> {
        for (key, value) in keys.into_iter().filter(|(_, value)| !fpuzzles::is_empty(value)) {
            if BOARD_KEYS.contains(&key.as_str()) {
                refuse!("`{key}` cannot be added to a puzzle");
            }
            match (self.document.entry(key).or_insert(Value::Null), value) {
                (Value::Array(own), Value::Array(mut clues)) => {
                    clues.retain(|clue| !own.contains(clue));
                    own.append(&mut clues);
                }
                (own, value) => *own = value,
            }
        }
        fpuzzles::with_rules(self.layout, self.start, self.document)
    }
}
