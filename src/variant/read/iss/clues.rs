//! What each of ISS's named clues is in f-puzzles' JSON.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::items::{REFUSED, Reader, number};
use crate::quote::quoted;
use crate::variant::Error;
use crate::variant::cells::{Cell, Digits};
use crate::variant::error::refuse;
use crate::variant::layout::{DIRECTIONS, name_of};
use crate::variant::read::clues::{GREATEST_VALUE, LONGEST_LINE};
use crate::variant::read::translation::{Done, THIRDS};

/// The arguments of an item that has a key of its own.
#[derive(Clone, Copy)]
enum Form {
    Switch,
    /// Its cells, perhaps after a number that is at least this.
    Line(Option<i32>),
    Area(Option<i32>),
    /// Cells, of which all side neighbours have a mark with this value.
    Marks(Option<&'static str>),
    /// A row or a column, and the clues at its two ends.
    Outside,
}
use Form::{Area, Line, Marks, Outside, Switch};

const KEYS: [(&str, &str, Form); 30] = [
    ("AntiKnight", "antiknight", Switch),
    ("AntiKing", "antiking", Switch),
    ("AntiTaxicab", "antitaxicab", Switch),
    ("GlobalEntropy", "globalentropy", Switch),
    ("GlobalMod", "globalmod", Switch),
    ("DutchFlatmates", "dutchflatmates", Switch),
    ("Thermo", "thermometer", Line(None)),
    ("Renban", "renban", Line(None)),
    ("Between", "betweenline", Line(None)),
    ("Palindrome", "palindrome", Line(None)),
    ("Zipper", "zipperline", Line(None)),
    ("DoubleArrow", "doublearrow", Line(None)),
    ("RegionSumLine", "regionsumline", Line(None)),
    ("ValueIndexing", "slingshot", Line(None)),
    ("Whisper", "whispers", Line(Some(0))),
    ("Lockout", "lockout", Line(Some(1))),
    ("SumLine", "sumline", Line(Some(1))),
    ("EqualityCage", "equalitycage", Area(None)),
    ("CountingCircles", "countingcircles", Area(None)),
    ("RellikCage", "rellikcage", Area(Some(1))),
    ("Lunchbox", "lunchbox", Area(Some(0))),
    ("WhiteDot", "difference", Marks(None)),
    ("BlackDot", "ratio", Marks(None)),
    ("GreaterThan", "greaterthan", Marks(None)),
    ("X", "xv", Marks(Some("X"))),
    ("V", "xv", Marks(Some("V"))),
    ("NumberedRoom", "numberedroom", Outside),
    ("XSum", "xsum", Outside),
    ("Skyscraper", "skyscraper", Outside),
    ("HiddenSkyscraper", "hiddenskyscraper", Outside),
];

/// Each cell once, in their order.
fn distinct(cells: &[Cell]) -> Vec<Cell> {
    let firsts = (0..cells.len()).filter(|&index| !cells[..index].contains(&cells[index]));
    firsts.map(|index| cells[index]).collect()
}

impl Reader<'_> {
    pub(super) fn add_clue(&mut self, name: &str, words: &[&str]) -> Done {
        let (size, geometry) = (self.puzzle.layout.size, self.puzzle.layout.geometry.clone());
        let digit = |text: &str| number(text, geometry.least() as i32, geometry.greatest());
        let (key, clue) = match (name, words) {
            ("Given", givens) => return givens.iter().try_for_each(|own| self.add_given(own)),
            ("GlobalEntropy" | "GlobalMod" | "DutchFlatmates" | "Entropic", _)
                if geometry.symbols() != "123456789" =>
            {
                refuse!("ISS has this rule only for the digits 1 to 9")
            }
            ("RegionSumLine", _) if !self.puzzle.has_regions() => refuse!("there are no regions"),
            ("Renban", cells) if distinct(&self.cells(cells)?).len() < cells.len() => {
                refuse!("a cell is named twice")
            }
            ("Whisper", [first, ..]) if first.starts_with(['R', 'r']) => {
                return self.add_clue(name, &[&["5"], words].concat());
            }
            ("SumLine", [sum, cells @ .., "LOOP"]) => {
                let cells = self.line(cells, false)?;
                let line = self.puzzle.names(&[&cells, &cells[..1]].concat());
                ("sumline", json!({ "lines": [line], "value": number(sum, 1, GREATEST_VALUE)? }))
            }
            ("DoubleArrow", [first, inner @ .., last]) if first.eq_ignore_ascii_case(last) => {
                return self.add_clue("EqualSum", &[inner, &["-", first, last]].concat());
            }
            ("Entropic", cells) => return self.puzzle.add_turns(&THIRDS, &self.line(cells, true)?),
            ("Modular", [divisor, cells @ ..]) => {
                let groups = self.puzzle.remainders(number(divisor, 2, size)? as usize);
                return self.puzzle.add_turns(&groups, &self.line(cells, true)?);
            }
            ("Arrow", cells) => return self.add_arrow(1, cells),
            ("PillArrow", [count, cells @ ..]) => {
                return self.add_arrow(number(count, 2, 3)? as usize, cells);
            }
            ("AllDifferent", cells) => {
                return self.puzzle.add_extra_regions(&[distinct(&self.cells(cells)?)]);
            }
            ("Cage", [sum, cells @ ..]) => {
                let sum = if sum.is_empty() { 0 } else { number(sum, 0, GREATEST_VALUE)? };
                let area = self.puzzle.names(&distinct(&self.cells(cells)?));
                // A cell that is named twice counts twice.
                let has_repeats = area.len() < cells.len();
                if has_repeats && sum > 0 {
                    self.add_clue("Sum", words)?;
                }
                let value = (sum > 0 && !has_repeats).then(|| sum.to_string());
                ("killercage", json!({ "cells": area, "value": value }))
            }
            ("Sum", [sum, cells @ ..]) => {
                let (sum, factors) =
                    sum.split_once("_=_").map_or((*sum, None), |own| (own.0, Some(own.1)));
                let read = |all: &str| all.split('_').map(|own| number(own, -100, 100)).collect();
                let factors: Option<Vec<_>> = factors.map(read).transpose()?;
                let sum = number(sum, -(GREATEST_VALUE as i32), GREATEST_VALUE)?;
                let is_plain = sum > 0 && distinct(&self.cells(cells)?).len() == cells.len();
                let key = if is_plain && factors.is_none() { "cellsum" } else { "weightedsum" };
                (key, json!({ "cells": self.names(cells)?, "factors": factors, "value": sum }))
            }
            ("EqualSum", cells) => {
                let parts = cells.split(|&word| word == "-").filter(|part| !part.is_empty());
                let mut parts =
                    parts.map(|part| self.names(part)).collect::<Result<Vec<_>, _>>()?;
                // The shortest is soonest known.
                parts.sort_by_key(Vec::len);
                let equal = |own| json!({ "name": "Equal sums", "cells": own, "equals": { "cells": parts[0] } });
                return self.puzzle.add_all("weightedsum", parts.iter().skip(1).map(equal));
            }
            ("SameValues", [count, cells @ ..]) => {
                let (count, cells) = (number(count, 2, LONGEST_LINE)? as usize, self.cells(cells)?);
                if count == cells.len() {
                    return self.puzzle.add_equal(&distinct(&cells));
                } else if !cells.len().is_multiple_of(count) {
                    refuse!("{} cells do not make {count} sets of one size", cells.len());
                }
                let names = self.puzzle.names(&cells);
                let sets = Vec::from_iter(names.chunks(cells.len() / count));
                let same = |[a, b]: &[_; 2]| json!({ "cells": a, "cloneCells": b });
                return self.puzzle.add_all("samedigits", sets.array_windows().map(same));
            }
            ("LookAndSay", [clue, cells @ ..]) => {
                return self.puzzle.add_look_and_say(clue, &self.cells(cells)?);
            }
            ("ContainExact" | "ContainAtLeast", [digits, cells @ ..]) => {
                let (cells, mut times) = (self.cells(cells)?, BTreeMap::<_, usize>::new());
                for text in digits.split('_') {
                    *times.entry(digit(text)?).or_default() += 1;
                }
                let most = if name == "ContainExact" { 0 } else { cells.len() };
                let count = |(digit, least): (i32, usize)| {
                    (digit.into(), (least..=least.max(most)).collect())
                };
                let (label, all) = (digits.replace('_', ","), times.into_iter().map(count));
                return self.puzzle.add_counts("Cage of digits", &label, all.collect(), &cells);
            }
            ("CountDistinct", [counter, cells @ ..]) => {
                let (counter, cells) = (&self.names(&[counter])?[0], self.names(cells)?);
                ("digitcount", json!({ "cells": cells, "different": true, "counter": counter }))
            }
            ("Indexing", [way @ ("R" | "C"), cells @ ..]) => {
                let key = if *way == "R" { "rowindexer" } else { "columnindexer" };
                (key, json!({ "cells": self.puzzle.names(&distinct(&self.cells(cells)?)) }))
            }
            ("Quad", [corner, digits @ ..]) => {
                let [row, column] = self.puzzle.layout.place(self.cell(corner, self.shift)?);
                let cells = [0, 1, 2, 3].map(|at| name_of([row + at / 2, column + at % 2]));
                let digits = digits.iter().map(|text| digit(text));
                let digits = digits.collect::<Result<Vec<_>, _>>()?;
                return self.add_once("quadruple", json!({ "cells": cells, "values": digits }));
            }
            ("LittleKiller", [sum, first]) => return self.add_little_killer(sum, first),
            // A line that may lack the least digit or the greatest has ends of its own.
            ("Sandwich", [sum, line]) => match self.line_named(line)? {
                cells if cells.len() == size => {
                    return self.add_outside("sandwichsum", line, &[sum]);
                }
                cells => {
                    let sum = number(sum, 0, GREATEST_VALUE)?.to_string();
                    ("lunchbox", json!({ "cells": self.puzzle.names(&cells), "value": sum }))
                }
            },
            ("Pair" | "PairX" | "Binary" | "BinaryX", [table, lines @ ..]) => {
                return self.add_relation(name, table, lines);
            }
            ("Regex", [pattern, lines @ ..]) => return self.add_regex(pattern, lines),
            ("NFA", [packed, lines @ ..]) => return self.add_automaton(packed, lines),
            _ => return self.add_keyed(name, words),
        };
        self.puzzle.add(key, clue)
    }

    fn add_keyed(&mut self, name: &str, words: &[&str]) -> Done {
        let Some(&(_, key, form)) = KEYS.iter().find(|own| own.0 == name) else {
            match REFUSED.iter().find(|own| name.starts_with(own.0)) {
                Some((_, what)) => refuse!("ninefold cannot enforce {what}"),
                None => refuse!("ninefold knows no {} with such arguments here", quoted(name)),
            }
        };
        let (value, words) = match (form, words) {
            (Line(Some(least)) | Area(Some(least)), [value, cells @ ..]) => {
                (Some(number(value, least, GREATEST_VALUE)?.to_string()), cells)
            }
            _ => (None, words),
        };
        match (form, words) {
            (Switch, []) => self.puzzle.set(key, true),
            (Line(_), cells) => {
                let line = self.line(cells, ["Whisper", "Palindrome"].contains(&name))?;
                self.puzzle.add(key, json!({ "lines": [self.puzzle.names(&line)], "value": value }))
            }
            (Area(_), cells) => {
                self.puzzle.add(key, json!({ "cells": self.names(cells)?, "value": value }))
            }
            (Marks(value), cells) => {
                let (cells, layout) = (distinct(&self.cells(cells)?), &self.puzzle.layout);
                let pairs = (1..cells.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
                let pairs = pairs.map(|pair| pair.map(|index| cells[index]));
                let pairs = pairs.filter(|&[a, b]| layout.neighbours(a).any(|own| own == b));
                let mark =
                    |pair: [_; 2]| json!({ "cells": self.puzzle.names(&pair), "value": value });
                match Vec::from_iter(pairs.map(mark)) {
                    marks if marks.is_empty() => refuse!("none of its cells are side neighbours"),
                    marks => self.puzzle.add_all(key, marks),
                }
            }
            (Outside, [line, values @ ..]) if values.len() <= 2 => {
                self.add_outside(key, line, values)
            }
            _ => refuse!("it has the wrong number of arguments"),
        }
    }

    /// Of two such clues at one place, ISS heeds only the last.
    fn add_once(&mut self, key: &str, clue: Value) -> Done {
        let is_there = |own: &&Value| ["cell", "cells"].iter().all(|key| own[key] == clue[key]);
        let known = self.puzzle.document.get(key).and_then(Value::as_array);
        match known.and_then(|clues| clues.iter().find(is_there)) {
            Some(known) if *known == clue => Ok(()),
            Some(_) => refuse!("another clue of this kind stands at the same place"),
            None => self.puzzle.add(key, clue),
        }
    }

    /// Such as `R1C1_5`, or `R1C1_1_3` for either.
    fn add_given(&mut self, given: &str) -> Done {
        let (name, digits) = given.split_once('_').unwrap_or((given, ""));
        let (cell, numerals) = (self.cell(name, self.shift)?, self.puzzle.layout.numerals());
        let value = |text| number(text, numerals.least as i32, numerals.value(numerals.size));
        let with = |all, text| Ok::<_, Error>(all | numerals.only(value(text)? as usize));
        self.allow(cell, digits.split('_').try_fold(0, with)?)
    }

    fn allow(&mut self, cell: Cell, digits: Digits) -> Done {
        if self.choices == 0 {
            self.puzzle.start[usize::from(cell)] &= digits;
            return Ok(());
        }
        let (cells, digits) = (self.puzzle.names(&[cell]), self.puzzle.values(digits));
        self.puzzle.add("digitcount", json!({ "cells": cells, "digits": digits, "value": 1 }))
    }

    /// The first cells spell the number, in reading order, and all but its first have one figure.
    fn add_arrow(&mut self, count: usize, names: &[&str]) -> Done {
        let mut cells = self.cells(names)?;
        let line = self.line(names.get(count - 1..).unwrap_or_default(), false)?;
        cells.truncate(count);
        cells.sort_unstable();
        if self.puzzle.layout.geometry.greatest() > 9 {
            let narrow = self.puzzle.layout.numerals().with(|value| value <= 9);
            cells[1..].iter().try_for_each(|&cell| self.allow(cell, narrow))?;
        }
        let [line, cells] = [line, cells].map(|own| self.puzzle.names(&own));
        self.puzzle.add("arrow", json!({ "lines": [line], "cells": cells }))
    }

    /// The edge of its first cell tells its way.
    fn add_little_killer(&mut self, sum: &str, first: &str) -> Done {
        let [row, column] = self.puzzle.layout.place(self.cell(first, self.shift)?);
        let [bottom, last] = self.puzzle.layout.geometry.grid_sides().map(|own| own as isize - 1);
        let (direction, [down, right]) = DIRECTIONS[match (row, column) {
            (_, 0) if row < bottom => 3,
            (0, _) => 2,
            _ if column == last && row < bottom => 0,
            _ if row == bottom && (1..last).contains(&column) => 1,
            _ => refuse!("no diagonal starts at {first}"),
        }];
        let (place, sum) =
            ([row - down, column - right], number(sum, 1, GREATEST_VALUE)?.to_string());
        let cells = self.puzzle.names(&self.puzzle.layout.ray(place, [down, right]));
        let clue =
            json!({ "cell": name_of(place), "direction": direction, "cells": cells, "value": sum });
        self.add_once("littlekillersum", clue)
    }

    /// The cells of a row or a column such as `R3` or `C12`.
    fn line_named(&self, name: &str) -> Result<Vec<Cell>, Error> {
        let layout = &self.puzzle.layout;
        let index = |text, count| number(text, 1, count).map(|index| index as isize - 1);
        match name.split_at_checked(1).filter(|_| self.shift == [0, 0]) {
            Some(("R", text)) => Ok(layout.row(index(text, layout.geometry.rows())?)),
            Some(("C", text)) => Ok(layout.column(index(text, layout.geometry.columns())?)),
            _ => refuse!("expected a row or a column such as R1, which is not copied"),
        }
    }

    /// The clues at the start and at the end of such a line. Each may be empty.
    fn add_outside(&mut self, key: &str, line: &str, values: &[&str]) -> Done {
        let mut cells = self.line_named(line)?;
        let least = match key {
            "sandwichsum" => 0,
            "numberedroom" | "hiddenskyscraper" => self.puzzle.layout.geometry.least() as i32,
            _ => 1,
        };
        for value in values {
            let cell = name_of(self.puzzle.layout.before(&cells));
            cells.reverse();
            if value.is_empty() {
                continue;
            }
            let value = number(value, least, GREATEST_VALUE)?;
            self.add_once(key, json!({ "cell": cell, "value": value.to_string() }))?;
        }
        Ok(())
    }
}
