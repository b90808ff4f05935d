//! The JSON in SudokuMaker's links. It gives cells, corners and edges by number, in reading order.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::clues::GREATEST_VALUE;
use super::fpuzzles::{at, check_keys, digit, field, is_empty, list, number, shown};
use super::translation::{Done, THIRDS, Translation, are_same, areas};
use crate::variant::cells::{Cell, Digits, MOST_CELLS, only};
use crate::variant::error::refuse;
use crate::variant::layout::{DIRECTIONS, SIDES, name_of};
use crate::variant::{Definition, Error, prose};

/// Each type of constraint: its number, our key or else a name for it, and its own keys. The first
/// of those holds its clues.
const TYPES: [(u64, &str, &[&str]); 40] = [
    (0, "givens", &[]),
    (1, "regions", &["regions"]),
    (10, "diagonal-", &[]),
    (11, "diagonal+", &[]),
    (12, "antiking", &[]),
    (13, "antiknight", &[]),
    (14, "disjointgroups", &[]),
    (15, "nonconsecutive", &[]),
    (16, "groups in each 2×2", &["groups"]),
    (100, "even", &["cells"]),
    (101, "odd", &["cells"]),
    (102, "maximum", &["cells"]),
    (103, "minimum", &["cells"]),
    (200, "difference", &["clues", "negative", "overrideNegativeRatios"]),
    (201, "ratio", &["clues", "negative", "overrideNegativeDifferences"]),
    (202, "xv", &["clues", "negative"]),
    (300, "thermometer", &["thermometers", "slow"]),
    (301, "killercage", &["cages"]),
    (302, "clone", &["groups"]),
    (303, "quadruple", &["clues"]),
    (304, "look-and-say", &["cages"]),
    (305, "extraregion", &["cells"]),
    (400, "renban", &["lines"]),
    (401, "whispers", &["lines", "minDifference"]),
    (402, "palindrome", &["lines"]),
    (403, "betweenline", &["lines"]),
    (404, "regionsumline", &["lines"]),
    (405, "sequenceline", &["lines"]),
    (406, "line of groups", &["lines", "groups"]),
    (407, "lockout", &["lines"]),
    (408, "arrow", &["bulbsWithArrows"]),
    (409, "doublearrow", &["lines"]),
    (500, "littlekillersum", &["clues"]),
    (501, "sandwichsum", &["clues"]),
    (502, "xsum", &["clues"]),
    (503, "skyscraper", &["clues"]),
    (504, "numberedroom", &["clues"]),
    (600, "rowindexer", &["cells"]),
    (601, "columnindexer", &["cells"]),
    (2003, "rows and columns", &[]),
];
const BOARD_KEYS: [&str; 8] =
    ["cells", "constraints", "type", "size", "width", "height", "minDigit", "maxDigit"];
const CONSTRAINT_KEYS: [&str; 5] = ["type", "id", "name", "style", "solverIgnored"];
const DRAWINGS: &str = "SudokuMaker shows drawings that are left out here.";
const FOG: &str = "In SudokuMaker, fog hides a part of the clues.";
const OTHER_KEYS: [&str; 5] = ["name", "author", "comment", "messages", "export"];
/// Published puzzles have a few dozen at most.
const MOST_CONSTRAINTS: usize = 256;

fn kind(constraint: &Value) -> u64 {
    field(constraint, "type").as_u64().unwrap_or(u64::MAX)
}

fn each<T>(items: &Value, read: impl FnMut(&Value) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    list(items)?.iter().map(read).collect()
}

pub(super) fn puzzle(saved: &Value) -> Result<Definition, Error> {
    let (version, keys) = (field(saved, "formatVersion"), field(saved, "puzzle"));
    if !version.as_str().is_some_and(|version| version.starts_with("1.")) {
        refuse!("expected SudokuMaker's format 1, found {}", shown(version));
    }
    check_keys(keys, &BOARD_KEYS, &OTHER_KEYS)?;
    let (cells, all) = (at(keys, "cells", list)?, at(keys, "constraints", list)?);
    let mut all = Vec::from_iter(all.iter().filter(|own| is_empty(field(own, "disabled"))));
    // The regions come before their lines, and the dots before the rule that they would lift.
    all.sort_by_key(|own| (kind(own) == 15, kind(own) != 1));
    let has = |number| all.iter().any(|own| kind(own) == number);
    let or = |key, usual| match field(keys, key) {
        Value::Null => Ok(usual),
        _ => at(keys, key, |value| number(value, 0, GREATEST_VALUE)),
    };
    let is_custom = !field(keys, "type").is_null() && field(keys, "type") != "sudoku";
    let columns = or("width", or("size", cells.len().isqrt())?)?;
    let (rows, least) = (or("height", cells.len() / columns.max(1))?, or("minDigit", 1)?);
    let most = or("maxDigit", if is_custom { 9 } else { (least + columns).saturating_sub(1) })?;
    let mut puzzle = Translation::new([rows, columns], [least, most])?;
    if cells.len() != rows * columns {
        refuse!("`cells`: expected {} cells, found {}", rows * columns, cells.len());
    } else if all.len() > MOST_CONSTRAINTS {
        refuse!("a puzzle may have {MOST_CONSTRAINTS} constraints, and this has more");
    } else if is_custom && !has(2003) {
        refuse!("digits may repeat in the rows of this grid, and not in ninefold's");
    }
    let (mut values, numerals) = (Vec::new(), puzzle.layout.numerals());
    for (cell, start) in cells.iter().zip(&mut puzzle.start) {
        let value = field(cell, "value");
        let digit = (!value.is_null()).then(|| at(cell, "value", |own| digit(own, numerals)));
        let digit = digit.transpose()?;
        *start = digit.filter(|_| has(0) && field(cell, "given") == true).map_or(*start, only);
        values.extend(digit.map(|digit| numerals.value(digit)));
    }
    for (theirs, ours) in [("name", "title"), ("author", "author"), ("comment", prose::PROSE)] {
        let text = Some(field(keys, theirs)).filter(|text| !is_empty(text));
        puzzle.document.extend(text.map(|text| (ours.to_owned(), text.clone())));
    }
    // A setter states the solution by filling the board.
    if values.len() == cells.len() && !puzzle.start.iter().all(|own| own.is_power_of_two()) {
        puzzle.set("solution", values)?;
    }
    puzzle.remove_boxes();
    let mut reader = Reader { puzzle, all: &all };
    let added = all.iter().try_for_each(|own| reader.add(own));
    reader.puzzle.finish(added)
}

struct Reader<'a> {
    puzzle: Translation,
    /// The constraints that are switched on.
    all: &'a [&'a Value],
}

impl Reader<'_> {
    fn cell(&self, id: &Value) -> Result<Cell, Error> {
        number(id, 0, self.puzzle.start.len() - 1).map(|cell| cell as Cell)
    }

    fn cells(&self, ids: &Value) -> Result<Vec<Cell>, Error> {
        if list(ids)?.len() > MOST_CELLS {
            refuse!("a rule may have {MOST_CELLS} cells, and this has more");
        }
        each(ids, |id| self.cell(id))
    }

    fn names(&self, ids: &Value) -> Result<Vec<String>, Error> {
        Ok(self.puzzle.names(&self.cells(ids)?))
    }

    /// The row and the column of a number, in rows that are longer than the board's by so much.
    fn place(&self, clue: &Value, key: &str, more: usize) -> Result<[isize; 2], Error> {
        let geometry = &self.puzzle.layout.geometry;
        let (width, height) = (geometry.columns() + more, geometry.rows() + more);
        let id = at(clue, key, |id| number(id, 0, 2 * width * height))?;
        Ok([id / width, id % width].map(|own| own as isize))
    }

    /// Each row has the edges left of its cells, and then those below them.
    fn edge(&self, clue: &Value) -> Result<[Cell; 2], Error> {
        let [half, column] = self.place(clue, "edge", 0)?;
        let (row, below) = (half / 2, half % 2);
        match [[row, column + below - 1], [row + below, column]]
            .map(|own| self.puzzle.layout.cell(own))
        {
            [Some(first), Some(second)] => Ok([first, second]),
            _ => refuse!("the edge {} is not between two cells", field(clue, "edge")),
        }
    }

    /// Bit d stands for the digit d.
    fn groups(&self, constraint: &Value) -> Result<Vec<Digits>, Error> {
        let (most, numerals) = (2 << 16, self.puzzle.layout.numerals());
        let groups = each(field(constraint, "groups"), |own| {
            Ok((number(own, 0, most)? >> numerals.least) as Digits & numerals.all())
        })?;
        if groups.len() > self.puzzle.layout.size || groups.contains(&0) {
            refuse!("`groups`: expected at most one for each digit, and none that is empty");
        }
        Ok(groups)
    }

    /// Tells what a player would miss. That brings a notice, as all prose does.
    fn remark(&mut self, sentence: &str) -> Done {
        let known = self.puzzle.document.get(prose::PROSE).and_then(Value::as_str);
        let mut text = known.unwrap_or_default().to_owned();
        prose::append(&mut text, sentence);
        self.puzzle.set(prose::PROSE, text)
    }

    fn add(&mut self, constraint: &Value) -> Done {
        let Some(&(kind, key, keys)) = TYPES.iter().find(|own| own.0 == kind(constraint)) else {
            match kind(constraint) {
                2000..=2002 => return self.remark(DRAWINGS),
                4000 | 4001 => return self.remark(FOG),
                1000 => refuse!(
                    "the custom constraint {} is JavaScript, which ninefold does not run",
                    shown(field(field(constraint, "definition"), "name"))
                ),
                _ => refuse!("unknown type of constraint {}", shown(field(constraint, "type"))),
            }
        };
        let checked = check_keys(constraint, &[keys, &CONSTRAINT_KEYS].concat(), &[]);
        let clues = keys.first().map_or(&Value::Null, |key| field(constraint, key));
        let added = checked.and_then(|()| self.add_kind(kind, key, constraint, clues));
        added.map_err(|error| error.at(format_args!("constraint {kind} ({key})")))
    }

    fn add_kind(&mut self, kind: u64, key: &str, constraint: &Value, clues: &Value) -> Done {
        let sets = self.all.iter().filter(|own| self::kind(own) == 1).take(2).count();
        let has_regions = self.puzzle.has_regions() && !self.puzzle.layout.regions.contains(&None);
        match kind {
            _ if !is_empty(field(constraint, "solverIgnored")) => {
                refuse!("it is shown but switched off for the solver, so it may be no rule")
            }
            14 | 404 if sets != 1 || !has_regions => refuse!("it needs one set of whole regions"),
            0 | 2003 => Ok(()),
            1 if list(clues)?.len() != self.puzzle.start.len() => refuse!("each cell needs one"),
            1 => {
                let region =
                    |own: &Value| (own != -1).then(|| number(own, 0, GREATEST_VALUE)).transpose();
                self.puzzle.add_regions(&areas(each(clues, region)?.into_iter()))
            }
            10..=14 => self.puzzle.set(key, true),
            15 => self.puzzle.add_nonconsecutive(),
            16 => self.add_squares(&self.groups(constraint)?),
            305 | 600 | 601 if is_empty(clues) => Ok(()),
            305 | 600 | 601 => self.puzzle.add(key, json!({ "cells": self.names(clues)? })),
            _ => {
                for clue in list(clues)? {
                    self.add_clue(kind, key, constraint, clue)?;
                }
                self.add_negative(kind, key, constraint)
            }
        }
    }

    fn add_clue(&mut self, kind: u64, key: &str, constraint: &Value, clue: &Value) -> Done {
        let (size, value) = (self.puzzle.layout.size, field(clue, "value"));
        // f-puzzles has its numbers as text.
        let text = |value| number(value, 0, GREATEST_VALUE).map(|own| own.to_string());
        let total = || (!value.is_null()).then(|| text(value)).transpose();
        let keys: &[&str] = match kind {
            200..=202 => &["edge", "value"],
            301 | 304 => &["cells", "value"],
            303 => &["corner", "digits"],
            408 => &["bulbCells", "arrows"],
            500 => &["outerCell", "value", "diagonal"],
            501..=504 => &["outerCell", "value"],
            _ => &[],
        };
        (!keys.is_empty()).then(|| check_keys(clue, keys, &[])).transpose()?;
        let is_loop = clue.as_array().is_some_and(|own| own.len() > 2 && own.first() == own.last());
        let clue = match kind {
            100..=103 => json!({ "cell": self.puzzle.layout.name(self.cell(clue)?) }),
            200..=202 => {
                let value = match (kind, total()?.as_deref()) {
                    (202, Some("5")) => Some("V".to_owned()),
                    (202, Some("10")) => Some("X".to_owned()),
                    (200, Some("1")) | (201, Some("2")) => None,
                    _ => Some(text(value)?),
                };
                json!({ "cells": self.puzzle.names(&self.edge(clue)?), "value": value })
            }
            300 if !is_empty(field(constraint, "slow")) => {
                return self.puzzle.add("slowthermometer", json!({ "lines": [self.names(clue)?] }));
            }
            301 => {
                let sum = total()?.filter(|own| own != "0");
                json!({ "cells": self.names(field(clue, "cells"))?, "value": sum })
            }
            302 => return self.puzzle.add_equal(&self.cells(clue)?),
            303 => {
                let [row, column] = self.place(clue, "corner", 1)?;
                let around = (0..4).map(|at| [row - 1 + at / 2, column - 1 + at % 2]);
                let cells = Vec::from_iter(around.filter_map(|own| self.puzzle.layout.cell(own)));
                json!({ "cells": self.puzzle.names(&cells), "values": clue["digits"] })
            }
            304 if is_empty(value) => return Ok(()),
            304 => {
                let cells = self.cells(field(clue, "cells"))?;
                return self.puzzle.add_look_and_say(value.as_str().unwrap_or_default(), &cells);
            }
            401 => {
                let least = at(constraint, "minDifference", text)?;
                json!({ "lines": [self.names(clue)?], "value": least })
            }
            405 | 409 if is_loop => refuse!("it is not known what it means as a loop"),
            406 if list(clue)?.len() < 2 => return Ok(()),
            406 => return self.puzzle.add_turns(&self.groups(constraint)?, &self.cells(clue)?),
            407 if size / 2 != 4 => refuse!("it is not known how far its ends differ at this size"),
            408 => {
                let bulb = self.cells(field(clue, "bulbCells"))?;
                if !bulb.is_sorted()
                    || (bulb.len() > 1 && self.puzzle.layout.geometry.greatest() > 9)
                {
                    refuse!("it is not known how this pill is read");
                }
                let lines = each(field(clue, "arrows"), |arrow| self.names(arrow))?;
                json!({ "lines": lines, "cells": self.puzzle.names(&bulb) })
            }
            500..=504 => {
                let place = self.place(clue, "outerCell", 2)?.map(|own| own - 1);
                let mut ours = json!({ "cell": name_of(place), "value": total()? });
                for (direction, [down, right]) in DIRECTIONS {
                    let cells = self.puzzle.layout.ray(place, [down, right]);
                    if !cells.is_empty() && clue["diagonal"] == -down * right {
                        ours["direction"] = direction.into();
                        ours["cells"] = self.puzzle.names(&cells).into();
                    }
                }
                ours
            }
            _ => json!({ "lines": [self.names(clue)?] }),
        };
        self.puzzle.add(key, clue)
    }

    /// The values that side neighbours without a mark may not have. Dots of either colour are marks
    /// for both.
    fn add_negative(&mut self, kind: u64, key: &str, constraint: &Value) -> Done {
        let numbers = each(field(constraint, "negative"), |own| number(own, 0, GREATEST_VALUE))?;
        let (values, mut marked) = (BTreeSet::from_iter(numbers), BTreeSet::new());
        if values.is_empty() {
            return Ok(());
        }
        let kinds = if kind == 202 { 202..=202 } else { 200..=201 };
        let mut has_other_ratio = false;
        for other in self.all.iter().filter(|own| kinds.contains(&self::kind(own))) {
            let flags = ["overrideNegativeRatios", "overrideNegativeDifferences"];
            if flags.iter().any(|key| other[key] == false) {
                refuse!("it is not known which dots lift its `negative`");
            }
            for clue in list(field(other, "clues"))? {
                marked.insert(self.edge(clue)?);
                has_other_ratio |= self::kind(other) == 201 && clue["value"] != 2;
            }
        }
        let (term, what) = match (kind, &Vec::from_iter(values.clone())[..]) {
            (200, [1]) => return self.puzzle.set("nonconsecutive", true),
            (201, [2]) if !has_other_ratio => return self.puzzle.add("negative", key.into()),
            (202, [5, 10]) => return self.puzzle.add("negative", key.into()),
            (200, _) => ("abs(a - b) != #", "a dot do not differ by"),
            (201, _) => ("a != # * b and b != # * a", "a dot do not have the ratio"),
            _ => ("a + b != #", "an X or a V do not add up to"),
        };
        let pairs = self.puzzle.layout.pairs(&SIDES).filter(|pair| !marked.contains(pair));
        let pairs = Value::from_iter(pairs.map(|pair| self.puzzle.names(&pair)));
        values.iter().try_for_each(|value| {
            let formula = term.replace('#', &value.to_string());
            let sentence = format!("Side neighbours without {what} {value}.");
            self.puzzle.add_for_pairs("Unmarked pair", &formula, &sentence, pairs.clone())
        })
    }

    /// Each 2×2 square has a digit of each group.
    fn add_squares(&mut self, groups: &[Digits]) -> Done {
        let Translation { layout, .. } = &self.puzzle;
        if layout.size == 9 && are_same(groups, &THIRDS) {
            return self.puzzle.set("globalentropy", true);
        } else if are_same(groups, &self.puzzle.remainders(3)) {
            return self.puzzle.set("globalmod", true);
        }
        let sentence =
            format!("Each 2×2 square holds a digit of each of {}.", self.puzzle.spelt(groups));
        for [first, last] in Vec::from_iter(layout.pairs(&[[1, 1]])) {
            let cells = self.puzzle.names(&[first, first + 1, last - 1, last]);
            let clue = |&group: &Digits| {
                json!({
                    "name": "2×2 square", "sentence": sentence, "look": "none", "cells": cells,
                    "digits": self.puzzle.values(group), "value": [1, 2, 3, 4],
                })
            };
            self.puzzle.add_all("digitcount", Vec::from_iter(groups.iter().map(clue)))?;
        }
        Ok(())
    }
}
