//! A puzzle from another program, as it is put into f-puzzles' JSON. That is then read as any other.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::fpuzzles::{field, with_rules};
use crate::logic::words;
use crate::quote::quoted;
use crate::variant::cells::{Cell, Digits, each_digit};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::{Definition, Error, Geometry, Grid, link};

/// In bytes. The other half of a link is for the drawings and sentences that show the rules.
const LONGEST: usize = link::LONGEST / 2;
/// The low, middle and high digits of a 9×9 board.
pub(super) const THIRDS: [Digits; 3] = [0o007, 0o070, 0o700];

pub(super) type Done = Result<(), Error>;

pub(super) struct Translation {
    pub(super) layout: Layout,
    pub(super) start: Vec<Digits>,
    pub(super) document: Document,
    /// Of the clues so far, as text.
    pub(super) length: usize,
}

impl Translation {
    /// An empty board with these rows and columns, and its least and greatest digit.
    pub(super) fn new(sides: [usize; 2], digits: [usize; 2]) -> Result<Self, Error> {
        let layout = Layout::new(Geometry::new(sides, digits)?);
        let start = vec![layout.digits(); layout.regions.len()];
        Ok(Self { layout, start, document: Document::new(), length: 0 })
    }

    /// The puzzle, if all its rules could be added.
    pub(super) fn finish(self, added: Done) -> Result<Definition, Error> {
        added.map_err(|error| error.with_givens(Grid::of(&self.start, &self.layout.geometry)))?;
        with_rules(self.layout, self.start, self.document)
    }

    pub(super) fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.layout.name(cell)).collect()
    }

    /// Of these digits.
    pub(super) fn values(&self, digits: Digits) -> Vec<usize> {
        each_digit(digits).map(|digit| self.layout.numerals().value(digit)).collect()
    }

    /// Such as "1/3/5 and 2/4/6".
    pub(super) fn spelt(&self, groups: &[Digits]) -> String {
        let group = |&own: &Digits| Vec::from_iter(self.values(own).iter().map(usize::to_string));
        words::all(groups.iter().map(|own| group(own).join("/")))
    }

    pub(super) fn add_all(&mut self, key: &str, clues: impl IntoIterator<Item = Value>) -> Done {
        clues.into_iter().try_for_each(|clue| self.add(key, clue))
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) -> Done {
        self.document.insert(key.to_owned(), value.into());
        Ok(())
    }

    /// A clue without the keys that are `null`. Lines share the automaton of the clue before.
    pub(super) fn add(&mut self, key: &str, mut clue: Value) -> Done {
        clue.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, own| !own.is_null()));
        let clues = self.document.entry(key).or_insert(json!([]));
        let Value::Array(clues) = clues else { refuse!("`{key}` takes no clues") };
        let is_like = |last: &&mut Value| {
            let is_same = |key| field(last, key) == field(&clue, key);
            clue.get("automaton").is_some() && is_same("name") && is_same("automaton")
        };
        if let Some(Value::Array(lines)) = clues.last_mut().filter(is_like).map(|c| &mut c["lines"])
        {
            lines.extend(clue["lines"].as_array().into_iter().flatten().cloned());
            return Ok(());
        }
        self.length += clue.to_string().len();
        clues.push(clue);
        if self.length > LONGEST {
            refuse!("the rules may take {LONGEST} bytes as f-puzzles' JSON, and these take more");
        }
        Ok(())
    }

    /// A square of a prime size keeps its rows in their place, as a plain one does.
    pub(super) fn remove_boxes(&mut self) {
        if self.has_regions() {
            self.layout.regions.fill(None);
        }
    }

    pub(super) fn has_regions(&self) -> bool {
        let are_rows = self.layout.box_shape().is_some_and(|[high, _]| high == 1);
        self.layout.regions.iter().any(Option::is_some) && !(are_rows && self.layout.is_boxed())
    }

    pub(super) fn add_extra_regions(&mut self, areas: &[Vec<Cell>]) -> Done {
        areas
            .iter()
            .try_for_each(|own| self.add("extraregion", json!({ "cells": self.names(own) })))
    }

    /// They are the board's own if it has none yet, and else extra regions.
    pub(super) fn add_regions(&mut self, areas: &[Vec<Cell>]) -> Done {
        let (size, geometry) = (self.layout.size, &self.layout.geometry);
        let least = geometry.rows().min(geometry.columns());
        if self.has_regions() || areas.iter().any(|area| !(least..=size).contains(&area.len())) {
            return self.add_extra_regions(areas);
        }
        let region = |cell| areas.iter().position(|area| area.contains(&cell));
        self.layout.regions = self.layout.cells().map(|cell| Some(region(cell)? as u8)).collect();
        Ok(())
    }

    /// No side neighbours at all are consecutive. Our own rule spares those with a dot, so this
    /// must come after the dots.
    pub(super) fn add_nonconsecutive(&mut self) -> Done {
        let dots = ["difference", "ratio"].iter().filter_map(|key| self.document.get(*key));
        let dots = dots.filter_map(Value::as_array).flatten();
        let lines = Vec::from_iter(dots.map(|dot| dot["cells"].clone()));
        if !lines.is_empty() {
            let sentence = "Side neighbours with a dot do not differ by 1 either.";
            self.add_for_pairs("Non-consecutive", "abs(a - b) != 1", sentence, lines.into())?;
        }
        self.set("nonconsecutive", true)
    }

    /// A rule for pairs of cells, which nothing on the board shows.
    pub(super) fn add_for_pairs(&mut self, name: &str, rule: &str, says: &str, all: Value) -> Done {
        let clue = json!({ "name": name, "sentence": says, "look": "none", "lines": all, "formula": rule });
        self.add("relation", clue)
    }

    pub(super) fn add_equal(&mut self, cells: &[Cell]) -> Done {
        let cells = self.names(cells);
        let says = format!("{} hold the same digit.", words::all(&cells));
        let clue =
            json!({ "name": "Clones", "sentence": says, "cells": cells, "formula": "a == b" });
        self.add("relation", clue)
    }

    /// The digits with each remainder.
    pub(super) fn remainders(&self, divisor: usize) -> Vec<Digits> {
        let group = |first| (first..self.layout.size).step_by(divisor).map(|bit| 1 << bit).sum();
        (0..divisor).map(group).collect()
    }

    /// A line on which groups of digits take turns.
    pub(super) fn add_turns(&mut self, groups: &[Digits], line: &[Cell]) -> Done {
        let (count, names) = (groups.len(), self.names(line));
        // To us it would be a loop of two cells.
        let turns_back = matches!(line, [first, _, last] if first == last);
        if !turns_back && self.layout.size == 9 && are_same(groups, &THIRDS) {
            return self.add("entropicline", json!({ "lines": [names] }));
        } else if !turns_back && are_same(groups, &self.remainders(3)) {
            return self.add("modularline", json!({ "lines": [names] }));
        } else if count < 2 || overlap(groups) {
            refuse!("expected two or more groups that share no digit");
        }
        let table = |is_same: bool| {
            let all = || {
                groups.iter().flat_map(|&own| self.values(own).into_iter().map(move |d| (own, d)))
            };
            let pairs = all().flat_map(|a| all().map(move |b| (a, b)));
            Vec::from_iter(pairs.filter(|(a, b)| (a.0 == b.0) == is_same).map(|(a, b)| [a.1, b.1]))
        };
        let far_apart = Vec::from_iter(names.windows(count + 1).map(|own| [&own[0], &own[count]]));
        let mut rules =
            vec![json!({ "cells": names[..count.min(line.len())], "table": table(false) })];
        rules.extend(
            (line.len() > count).then(|| json!({ "lines": far_apart, "table": table(true) })),
        );
        let (first, groups) = (&names[0], self.spelt(groups));
        let says =
            format!("On the line from {first}, the digits {groups} take turns in some order.");
        let clue = json!({
            "name": "Line of groups", "sentence": says, "look": "line", "cells": names,
            "rules": [{ "relation": rules }],
        });
        self.add("allof", clue)
    }

    /// Each pair of figures is a count, and the digit that the cells hold so often.
    pub(super) fn add_look_and_say(&mut self, clue: &str, cells: &[Cell]) -> Done {
        let (pairs, rest) = clue.as_bytes().as_chunks();
        let is_number = clue.bytes().all(|own| own.is_ascii_digit());
        if !is_number || !rest.is_empty() || !(1..=9).contains(&pairs.len()) {
            refuse!("expected up to nine pairs of a count and a digit, found {}", quoted(clue));
        }
        let counts = pairs.iter().map(|[count, digit]| (json!(digit - b'0'), json!(count - b'0')));
        self.add_counts("Look-and-say cage", clue, counts.collect(), cells)
    }

    /// Digits, each with the times that it may stand in the cells.
    pub(super) fn add_counts(
        &mut self,
        name: &str,
        label: &str,
        counts: Vec<(Value, Value)>,
        cells: &[Cell],
    ) -> Done {
        let cells = self.names(cells);
        let count = |(digit, times)| json!({ "cells": cells, "digits": [digit], "value": times });
        let rules = json!([{ "digitcount": Value::from_iter(counts.into_iter().map(count)) }]);
        // One that does not fit is told by the sentence alone.
        let label = (label.len() <= 8).then_some(label);
        self.add("allof", json!({ "name": name, "label": label, "rules": rules }))
    }
}

/// The cells of each label.
pub(super) fn areas<T: Ord>(labels: impl Iterator<Item = Option<T>>) -> Vec<Vec<Cell>> {
    let mut areas = BTreeMap::<T, Vec<Cell>>::new();
    for (cell, label) in labels.enumerate().filter_map(|(cell, label)| Some((cell, label?))) {
        areas.entry(label).or_default().push(cell as Cell);
    }
    areas.into_values().collect()
}

/// In any order.
pub(super) fn are_same(groups: &[Digits], others: &[Digits]) -> bool {
    groups.len() == others.len() && others.iter().all(|group| groups.contains(group))
}

fn overlap(groups: &[Digits]) -> bool {
    (1..groups.len()).any(|last| groups[..last].iter().any(|own| own & groups[last] != 0))
}
