//! What each of ISS's items is in f-puzzles' JSON.

use std::collections::BTreeMap;
use std::mem;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::packed::{self, Automaton};
use super::{GROUPS, Item};
use crate::quote::quoted;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only, up_to};
use crate::variant::error::refuse;
use crate::variant::layout::{DIRECTIONS, Layout, Step, name_of};
use crate::variant::read::clues::GREATEST_VALUE;
use crate::variant::read::translation::{Done, THIRDS, Translation, areas};
use crate::variant::{Definition, Error};

/// The characters of items, with each copy, and the moves that are followed across gaps. So much
/// takes a fraction of a second.
const MOST_WORK: usize = 1 << 21;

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

/// Those that we cannot enforce, by how their names start.
const REFUSED: [(&str, &str); 6] = [
    ("Var", "extra cells beside the board"),
    ("Chaos", "regions that the solver must find"),
    ("ConnectedValues", "cells that must be connected"),
    ("FullRank", "ranks of rows and columns"),
    ("Doppelganger", "rows that lack a digit"),
    ("RegionSize", "regions of another size than a row"),
];

pub(super) fn translate(items: &[Item<'_>], puzzle: Translation) -> Result<Definition, Error> {
    // A cause is told before the items that rest on it, and the regions are known before their lines.
    let rank = |item: &&Item<'_>| match item.name {
        "Given" if item.arguments.iter().all(|own| own.starts_with(['R', 'r'])) => 0,
        name if REFUSED.iter().any(|own| name.starts_with(own.0)) => 1,
        "NoBoxes" => 2,
        "Jigsaw" => 3,
        "AntiConsecutive" | "StrictKropki" | "StrictXV" => 5,
        _ => 4,
    };
    let mut sorted = Vec::from_iter(items);
    sorted.sort_by_key(rank);
    let mut reader = Reader { puzzle, shift: [0, 0], choices: 0, optional: Vec::new(), work: 0 };
    let added = sorted.into_iter().try_for_each(|item| reader.add(item, true));
    reader.puzzle.finish(added)
}

struct Reader<'a> {
    puzzle: Translation,
    /// From the cells that are named to those of this copy.
    shift: Step,
    /// How many `Or` lie around this item.
    choices: usize,
    /// The names of the items within any.
    optional: Vec<&'a str>,
    work: usize,
}

fn number(text: &str, least: i32, most: usize) -> Result<i32, Error> {
    match text.parse() {
        Ok(number) if (least..=most as i32).contains(&number) => Ok(number),
        _ => refuse!("expected a number from {least} to {most}, found {}", quoted(text)),
    }
}

/// Each cell once, in their order.
fn distinct(cells: &[Cell]) -> Vec<Cell> {
    let firsts = (0..cells.len()).filter(|&index| !cells[..index].contains(&cells[index]));
    firsts.map(|index| cells[index]).collect()
}

/// The lines of an item, which are parted by an empty argument or by a name, each with its name.
fn named_lines<'a, 'b>(words: &'b [&'a str]) -> Vec<(Option<String>, &'b [&'a str])> {
    let (mut name, is_gap) = (None, |word: &str| word.is_empty() || word.starts_with('_'));
    let lines = words.chunk_by(|_, next| !is_gap(next)).map(|line| {
        if let Some(text) = line[0].strip_prefix('_') {
            let text = percent_decode_str(text).decode_utf8_lossy();
            name = Some(String::from_iter(text.chars().take(80))).filter(|own| !own.is_empty());
        }
        (name.clone(), &line[usize::from(is_gap(line[0]))..])
    });
    lines.filter(|(_, line)| !line.is_empty()).collect()
}

impl<'a> Reader<'a> {
    fn spend(&mut self, work: usize) -> Done {
        self.work += work;
        if self.work > MOST_WORK {
            refuse!("with its copies and automata, the text comes to over {MOST_WORK} characters");
        }
        Ok(())
    }

    /// Its row and its column are one character each.
    fn cell(&self, name: &str, shift: Step) -> Result<Cell, Error> {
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

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, Error> {
        if !(1..=MOST_CELLS).contains(&names.len()) {
            refuse!("expected 1 to {MOST_CELLS} cells, found {}", names.len());
        }
        names.iter().map(|name| self.cell(name, self.shift)).collect()
    }

    fn names(&self, names: &[&str]) -> Result<Vec<String>, Error> {
        Ok(self.puzzle.names(&self.cells(names)?))
    }

    /// One that stays in its first cell would say nothing to us. Nor do we count that cell again
    /// where a line ends on it, as ISS does.
    fn line(&self, names: &[&str], may_close: bool) -> Result<Vec<Cell>, Error> {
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

    /// The items that no group may hold.
    fn add_to_board(&mut self, name: &str, words: &[&str]) -> Option<Done> {
        let Self { puzzle, optional, .. } = self;
        let (size, is_optional) = (puzzle.layout.size, |name| optional.contains(&name));
        let high = Layout::box_height(size);
        let (wide, cells) =
            (size / high, || (0..size * size).map(|cell| (cell / size, cell % size)));
        Some(match (name, words) {
            // The shape is known, we search in our own order, and our regions hold all digits anyway.
            ("Shape" | "SearchPriority", _) | ("RegionSameValues", []) => Ok(()),
            ("RegionSize", [count]) if count.parse() == Ok(size) => Ok(()),
            ("NoBoxes", []) => {
                puzzle.remove_boxes();
                Ok(())
            }
            ("Jigsaw", [labels] | [_, labels]) => {
                let mut areas = areas(labels.chars().take(size * size).map(Some));
                // One label may stand for the cells that are in no region.
                let others = areas.extract_if(.., |area| area.len() != size).count();
                match others > 1 || labels.chars().count() != size * size {
                    true => Err(Error::new(format!("expected {size} regions of {size} cells"))),
                    false => puzzle.add_regions(&areas),
                }
            }
            ("Diagonal", ["1"]) => puzzle.set("diagonal+", true),
            ("Diagonal", ["-1"]) => puzzle.set("diagonal-", true),
            ("Windoku" | "DisjointSets", []) if high == 1 => Err(Error::new("there are no boxes")),
            ("DisjointSets", []) if puzzle.layout.is_boxed() => puzzle.set("disjointgroups", true),
            ("DisjointSets", []) => {
                puzzle.add_extra_regions(&areas(cells().map(|(r, c)| Some((r % high, c % wide)))))
            }
            ("Windoku", []) => {
                let window = |at: usize, side: usize| {
                    let index = at / (side + 1);
                    (!at.is_multiple_of(side + 1) && (index + 1) * (side + 1) < size)
                        .then_some(index)
                };
                puzzle.add_extra_regions(&areas(
                    cells().map(|(r, c)| window(r, high).zip(window(c, wide))),
                ))
            }
            ("AntiConsecutive", []) => puzzle.add_nonconsecutive(),
            ("StrictKropki", []) if !is_optional("WhiteDot") && !is_optional("BlackDot") => {
                puzzle.set("nonconsecutive", true).and(puzzle.add("negative", json!("ratio")))
            }
            ("StrictXV", []) if !is_optional("X") && !is_optional("V") => {
                puzzle.add("negative", json!("xv"))
            }
            ("StrictKropki" | "StrictXV", []) => {
                Err(Error::new("a mark within `Or` leaves it open"))
            }
            _ => return None,
        })
    }

    fn add_clue(&mut self, name: &str, words: &[&str]) -> Done {
        let size = self.puzzle.layout.size;
        let (key, clue) = match (name, words) {
            ("Given", givens) => return givens.iter().try_for_each(|own| self.add_given(own)),
            ("GlobalEntropy" | "GlobalMod" | "DutchFlatmates" | "Entropic", _) if size != 9 => {
                refuse!("ISS has this rule only for nine digits")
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
                let (count, cells) = (number(count, 2, MOST_CELLS)? as usize, self.cells(cells)?);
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
                for digit in digits.split('_') {
                    *times.entry(number(digit, 1, size)?).or_default() += 1;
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
                let digits = digits.iter().map(|digit| number(digit, 1, size));
                let digits = digits.collect::<Result<Vec<_>, _>>()?;
                return self.add_once("quadruple", json!({ "cells": cells, "values": digits }));
            }
            ("LittleKiller", [sum, first]) => return self.add_little_killer(sum, first),
            ("Sandwich", [sum, line]) => return self.add_outside("sandwichsum", line, &[sum]),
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
        let (cell, size) = (self.cell(name, self.shift)?, self.puzzle.layout.size);
        let with = |all, digit| Ok::<_, Error>(all | only(number(digit, 1, size)? as usize));
        self.allow(cell, digits.split('_').try_fold(0, with)?)
    }

    fn allow(&mut self, cell: Cell, digits: Digits) -> Done {
        if self.choices == 0 {
            self.puzzle.start[usize::from(cell)] &= digits;
            return Ok(());
        }
        let (cells, digits) = (self.puzzle.names(&[cell]), Vec::from_iter(each_digit(digits)));
        self.puzzle.add("digitcount", json!({ "cells": cells, "digits": digits, "value": 1 }))
    }

    /// The first cells spell the number, in reading order, and all but its first have one figure.
    fn add_arrow(&mut self, count: usize, names: &[&str]) -> Done {
        let mut cells = self.cells(names)?;
        let line = self.line(names.get(count - 1..).unwrap_or_default(), false)?;
        cells.truncate(count);
        cells.sort_unstable();
        if self.puzzle.layout.size > 9 {
            cells[1..].iter().try_for_each(|&cell| self.allow(cell, up_to(9)))?;
        }
        let [line, cells] = [line, cells].map(|own| self.puzzle.names(&own));
        self.puzzle.add("arrow", json!({ "lines": [line], "cells": cells }))
    }

    /// The edge of its first cell tells its way.
    fn add_little_killer(&mut self, sum: &str, first: &str) -> Done {
        let [row, column] = self.puzzle.layout.place(self.cell(first, self.shift)?);
        let last = self.puzzle.layout.size as isize - 1;
        let (direction, [down, right]) = DIRECTIONS[match (row, column) {
            (_, 0) if row < last => 3,
            (0, _) => 2,
            _ if column == last && row < last => 0,
            _ if row == last && (1..last).contains(&column) => 1,
            _ => refuse!("no diagonal starts at {first}"),
        }];
        let (place, sum) =
            ([row - down, column - right], number(sum, 1, GREATEST_VALUE)?.to_string());
        let cells = self.puzzle.names(&self.puzzle.layout.ray(place, [down, right]));
        let clue =
            json!({ "cell": name_of(place), "direction": direction, "cells": cells, "value": sum });
        self.add_once("littlekillersum", clue)
    }

    /// The clues at the start and at the end of a line such as `R3` or `C12`. Each may be empty.
    fn add_outside(&mut self, key: &str, line: &str, values: &[&str]) -> Done {
        let size = self.puzzle.layout.size;
        let Some(index) = line.strip_prefix(['R', 'C']).filter(|_| self.shift == [0, 0]) else {
            refuse!("expected a row or a column such as R1, which is not copied")
        };
        let index = number(index, 1, size)? as isize - 1;
        for (value, end) in values.iter().zip([-1, size as isize]).filter(|own| !own.0.is_empty()) {
            let cell = name_of(if line.starts_with('R') { [index, end] } else { [end, index] });
            let value = number(value, i32::from(key != "sandwichsum"), GREATEST_VALUE)?;
            self.add_once(key, json!({ "cell": cell, "value": value.to_string() }))?;
        }
        Ok(())
    }

    fn add_relation(&mut self, kind: &str, packed: &str, lines: &[&str]) -> Done {
        // The older names have the last two characters of base64 the other way round.
        let swapped = || packed.replace('-', "~").replace('_', "-").replace('~', "_");
        let packed = if kind.starts_with("Binary") { swapped() } else { packed.to_owned() };
        let size = self.puzzle.layout.size;
        let pairs = packed::members(&packed, size * size)?;
        let table = Vec::from_iter(pairs.iter().map(|bit| [bit / size + 1, bit % size + 1]));
        for lines in named_lines(lines).chunk_by(|a, b| a.0 == b.0 && !kind.ends_with('X')) {
            let names = |own: &(_, &[&str])| Ok(self.puzzle.names(&self.line(own.1, true)?));
            let (name, all) =
                (&lines[0].0, lines.iter().map(names).collect::<Result<Vec<_>, Error>>()?);
            let clue = match kind.ends_with('X') {
                true => json!({ "name": name, "cells": all[0], "table": table }),
                false => json!({ "name": name, "lines": all, "table": table }),
            };
            self.puzzle.add("relation", clue)?;
        }
        Ok(())
    }

    fn add_regex(&mut self, packed: &str, lines: &[&str]) -> Done {
        let pattern = match packed.contains('%') {
            true => percent_decode_str(packed).decode_utf8_lossy().into_owned(),
            false => packed::text(packed)?,
        };
        let pattern = String::from_iter(pattern.split_whitespace());
        // To ISS such a mark makes the repetition optional, and to others it only makes it lazy.
        if pattern.contains("+?") || pattern.contains("}?") {
            refuse!("a repetition before `?` needs brackets");
        }
        let lines = lines.split(|word| word.is_empty()).filter(|line| !line.is_empty());
        let lines = lines.map(|line| self.names(line)).collect::<Result<Vec<_>, _>>()?;
        self.puzzle.add("linepattern", json!({ "lines": lines, "regex": pattern }))
    }

    /// A `-` in a line is a gap, which the automaton reads as a symbol of its own.
    fn add_automaton(&mut self, packed: &str, lines: &[&str]) -> Done {
        let automaton = Automaton::unpack(packed, self.puzzle.layout.digits())?;
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (name, line) in named_lines(lines) {
            let gaps =
                line.contains(&"-").then(|| Vec::from_iter(line.iter().map(|&own| own == "-")));
            let cells = Vec::from_iter(line.iter().copied().filter(|&word| word != "-"));
            alike.entry((name, gaps)).or_default().push(self.names(&cells)?);
        }
        for ((name, gaps), lines) in alike {
            let mut clue = json!({ "name": name, "lines": lines });
            clue["automaton"] = match gaps {
                Some(gaps) => automaton.without_gaps(&gaps, |work| self.spend(work))?.json(),
                None => automaton.json(),
            };
            self.puzzle.add("linepattern", clue)?;
        }
        Ok(())
    }
}
