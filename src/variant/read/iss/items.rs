//! Goes through ISS's items and their groups, and reads the cells that they name.

use std::mem;

use serde_json::Value;

use super::{GROUPS, Item, packed};
use crate::quote::quoted;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::error::refuse;
use crate::variant::layout::Step;
use crate::variant::read::clues::LONGEST_LINE;
use crate::variant::read::translation::{Done, Translation};
use crate::variant::{Definition, Error};

/// The characters of items, with each copy, and the moves that are followed across gaps. So much
/// takes a fraction of a second.
const MOST_WORK: usize = 1 << 21;

/// Those that we cannot enforce, by how their names start.
pub(super) const REFUSED: [(&str, &str); 5] = [
    ("Var", "extra cells beside the board"),
    ("Chaos", "regions that the solver must find"),
    ("ConnectedValues", "cells that must be connected"),
    ("FullRank", "ranks of rows and columns"),
    ("Doppelganger", "rows that lack a digit"),
];

pub(super) fn translate(items: &[Item<'_>], puzzle: Translation) -> Result<Definition, Error> {
    // A cause is told before the items that rest on it, and the regions are known before their lines.
    let rank = |item: &&Item<'_>| match item.name {
        "Given" if item.arguments.iter().all(|own| own.starts_with(['R', 'r'])) => 0,
        name if REFUSED.iter().any(|own| name.starts_with(own.0)) => 1,
        "RegionSize" => 2,
        "NoBoxes" => 3,
        "Jigsaw" => 4,
        "AntiConsecutive" | "StrictKropki" | "StrictXV" => 6,
        _ => 5,
    };
    let mut sorted = Vec::from_iter(items);
    sorted.sort_by_key(rank);
    let (shift, optional) = ([0, 0], Vec::new());
    let mut reader = Reader { puzzle, region_size: None, shift, choices: 0, optional, work: 0 };
    reader.set_boxes();
    let added = sorted.into_iter().try_for_each(|item| reader.add(item, true));
    reader.puzzle.finish(added)
}

pub(super) struct Reader<'a> {
    pub(super) puzzle: Translation,
    /// The cells of a region, if the text says.
    pub(super) region_size: Option<usize>,
    /// From the cells that are named to those of this copy.
    pub(super) shift: Step,
    /// How many `Or` lie around this item.
    pub(super) choices: usize,
    /// The names of the items within any.
    pub(super) optional: Vec<&'a str>,
    work: usize,
}

pub(super) fn number(text: &str, least: i32, most: usize) -> Result<i32, Error> {
    match text.parse() {
        Ok(number) if (least..=most as i32).contains(&number) => Ok(number),
        _ => refuse!("expected a number from {least} to {most}, found {}", quoted(text)),
    }
}

impl<'a> Reader<'a> {
    pub(super) fn spend(&mut self, work: usize) -> Done {
        self.work += work;
        if self.work > MOST_WORK {
            refuse!("with its copies and automata, the text comes to over {MOST_WORK} characters");
        }
        Ok(())
    }

    /// Its row and its column are one character each.
    pub(super) fn cell(&self, name: &str, shift: Step) -> Result<Cell, Error> {
        let (layout, index) = (&self.puzzle.layout, |own| char::from(own).to_digit(17));
        let place = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
            _ => None,
        };
        let cell =
            place.and_then(|(row, column)| layout.cell([row, column].map(|n| n as isize - 1)));
        match cell.map(|cell| layout.moved(cell, shift)) {
            Some(Some(cell)) => Ok(cell),
            Some(None) => refuse!("a copy of {name} lies off the board"),
            None => refuse!("expected a cell of the board, found {}", quoted(name)),
        }
    }

    pub(super) fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, Error> {
        if !(1..=LONGEST_LINE).contains(&names.len()) {
            refuse!("expected 1 to {LONGEST_LINE} cells, found {}", names.len());
        }
        names.iter().map(|name| self.cell(name, self.shift)).collect()
    }

    pub(super) fn names(&self, names: &[&str]) -> Result<Vec<String>, Error> {
        Ok(self.puzzle.names(&self.cells(names)?))
    }

    /// One that stays in its first cell would say nothing to us. Nor do we count that cell again
    /// where a line ends on it, as ISS does.
    pub(super) fn line(&self, names: &[&str], may_close: bool) -> Result<Vec<Cell>, Error> {
        match self.cells(names)? {
            cells if CellSet::of(&cells).len() < 2 => refuse!("a line needs two cells"),
            cells if !may_close && cells.first() == cells.last() => {
                refuse!("this kind of line may not end on its first cell")
            }
            cells => Ok(cells),
        }
    }

    fn add(&mut self, item: &Item<'a>, is_top: bool) -> Done {
        let Item { text, name, ref arguments, ref inner } = *item;
        self.optional.extend((self.choices > 0 && !self.optional.contains(&name)).then_some(name));
        let added = self.spend(text.len()).and_then(|()| match (name, &arguments[..]) {
            ("And", []) => inner.iter().try_for_each(|item| self.add(item, false)),
            ("Or", []) => self.add_choices(inner),
            ("Replicate", [targets]) => self.add_copies(inner, targets, "R1C1"),
            ("Replicate", [targets, origin]) => self.add_copies(inner, targets, origin),
            (name, words) => match is_top.then(|| self.add_to_board(name, words)).flatten() {
                Some(added) => added,
                None => self.add_clue(name, words),
            },
        });
        added.map_err(|error| error.at(quoted(&format!(".{text}"))))
    }

    fn add_choices(&mut self, items: &[Item<'a>]) -> Done {
        let (outer, length) = (mem::take(&mut self.puzzle.document), self.puzzle.length);
        let mut rules = Vec::new();
        self.choices += 1;
        for item in items {
            self.add(item, false)?;
            if self.puzzle.document.is_empty() && !GROUPS.contains(&item.name) {
                refuse!("the choice {} says nothing", quoted(item.text));
            }
            rules.push(Value::from(mem::take(&mut self.puzzle.document)));
        }
        self.choices -= 1;
        (self.puzzle.document, self.puzzle.length) = (outer, length);
        self.puzzle.add("anyof", Value::from_iter([("rules", rules)]))
    }

    /// The items, moved from the origin to each target.
    fn add_copies(&mut self, items: &[Item<'a>], targets: &str, origin: &str) -> Done {
        let (origin, outer) = (self.cell(origin, [0, 0])?, self.shift);
        let targets = packed::members(targets, self.puzzle.start.len() - usize::from(origin))?;
        for (item, &past) in
            items.iter().flat_map(|item| targets.iter().map(move |own| (item, own)))
        {
            let [from, to] =
                [origin, origin + past as Cell].map(|own| self.puzzle.layout.place(own));
            self.shift = [0, 1].map(|axis| outer[axis] + to[axis] - from[axis]);
            self.add(item, false)?;
        }
        self.shift = outer;
        Ok(())
    }
}
