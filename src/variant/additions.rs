//! Rules that need no clues, and so can be added to any board.

use std::str::FromStr;

use serde_json::{Value, json};

use super::error::refuse;
use super::layout::{Layout, name_of};
use super::read::fpuzzles;
use super::{Definition, Error};
use crate::quote::quoted;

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
/// `anti-king`, `disjoint-groups` (or `disjoint`), `non-consecutive` and `windoku`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Additions(pub(super) [bool; NAMES.len()]);

impl FromStr for Additions {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let mut additions = Self::default();
        for name in list.split(',').map(str::trim) {
            let is_it = |known: &str| known.eq_ignore_ascii_case(name);
            let index =
                NAMES.iter().position(|(known, _)| is_it(known) || is_it(&known.replace('-', "")));
            let Some(index) = index else {
                refuse!("{} is none of {}", quoted(name), NAMES.map(|(name, _)| name).join(", "))
            };
            additions.0[index] = true;
        }
        Ok(additions)
    }
}

impl Definition {
    /// The puzzle with these rules too.
    ///
    /// # Errors
    ///
    /// If they do not suit its size, as windoku suits only 4×4, 9×9 and 16×16.
    pub fn with(mut self, additions: Additions) -> Result<Self, Error> {
        let chosen = NAMES.iter().zip(additions.0).filter(|(_, is_chosen)| *is_chosen);
        for &key in chosen.flat_map(|((_, keys), _)| *keys) {
            let value = self.document.entry(key).or_insert(Value::Null);
            if key != WINDOWS {
                *value = true.into();
                continue;
            }
            let mut regions = value.as_array().cloned().unwrap_or_default();
            for window in windows(&self.layout)? {
                regions.extend((!regions.contains(&window)).then_some(window));
            }
            *value = regions.into();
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
