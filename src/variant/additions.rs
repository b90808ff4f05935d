//! Rules that need no clues, and so can be added to any board.

use std::str::FromStr;

use serde_json::{Value, json};

use super::definition::Document;
use super::error::refuse;
use super::layout::{Layout, name_of};
use super::read::fpuzzles;
use super::{Definition, Error, Kinds};

/// The names, each with the keys that it sets. Windoku's windows are extra regions.
pub(super) const NAMES: [(&str, &[&str]); 9] = [
    ("diagonal", &["diagonal+", "diagonal-"]),
    ("diagonal+", &["diagonal+"]),
    ("diagonal-", &["diagonal-"]),
    ("anti-knight", &["antiknight"]),
    ("anti-king", &["antiking"]),
    ("disjoint-groups", &["disjointgroups"]),
    ("disjoint", &["disjointgroups"]),
    ("non-consecutive", &["nonconsecutive"]),
    ("windoku", &[WINDOWS]),
];
const WINDOWS: &str = "extraregion";

/// Rules for [`Puzzle::with`]. They parse from a list such as `diagonal,anti-knight`.
///
/// The names are `diagonal` (or `diagonal+` or `diagonal-` for one alone), `anti-knight`,
/// `anti-king`, `disjoint-groups` (or `disjoint`), `non-consecutive` and `windoku`. A size or
/// `classic` adds nothing, so that the list which made some puzzles also solves them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Additions(pub(super) [bool; NAMES.len()]);

impl FromStr for Additions {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        match list.parse::<Kinds>()? {
            kinds if kinds.has_clues() => refuse!(
                "only rules for the whole board can be added, and clues come with their puzzle"
            ),
            kinds => Ok(kinds.additions()),
        }
    }
}

impl Definition {
    /// The puzzle with these rules too.
    ///
    /// # Errors
    ///
    /// If they do not suit its size, as windoku suits only 4×4, 9×9 and 16×16.
    pub fn with(self, additions: Additions) -> Result<Self, Error> {
        let mut keys = Document::new();
        let chosen = NAMES.iter().zip(additions.0).filter(|(_, is_chosen)| *is_chosen);
        for &key in chosen.flat_map(|((_, keys), _)| *keys) {
            let value = if key == WINDOWS { windows(&self.layout)?.into() } else { true.into() };
            keys.insert(key.to_owned(), value);
        }
        self.with_keys(keys)
    }

    /// The puzzle with these keys of f-puzzles' JSON too. A list of clues is added to its own.
    pub(crate) fn with_keys(mut self, keys: Document) -> Result<Self, Error> {
        for (key, value) in keys.into_iter().filter(|(_, value)| !fpuzzles::is_empty(value)) {
            if key == "size" || key == "grid" {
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

/// As large as boxes, and one cell away from the edges and from each other.
fn windows(&Layout { size, .. }: &Layout) -> Result<Vec<Value>, Error> {
    let side = size.isqrt() as isize;
    if side * side != size as isize {
        refuse!("windoku needs square boxes, which a {size}×{size} board has not");
    }
    let corners = || (0..side - 1).map(|index| 1 + index * (side + 1));
    let window = |top, left| {
        let cells =
            (0..side * side).map(|index| name_of([top + index / side, left + index % side]));
        json!({ "cells": Vec::from_iter(cells) })
    };
    Ok(corners().flat_map(|top| corners().map(move |left| window(top, left))).collect())
}
