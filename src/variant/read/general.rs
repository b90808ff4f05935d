//! The clues of the general rules, in which a setter states a rule as data.

use std::collections::btree_map::{BTreeMap, Entry};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

use super::clues::{LONGEST_LINE, MOST_RULES, Rules};
use super::formula;
use super::fpuzzles::{at, check_keys, digit, digits_in, field, is_empty, list, number, shown};
use super::pattern::{LONGEST_REGEX, Pattern};
use crate::logic::words::{all, any};
use crate::variant::Error;
use crate::variant::cells::{Cell, CellSet, each_digit, only};
use crate::variant::drawings::items;
use crate::variant::error::refuse;
use crate::variant::geometry::Numerals;
use crate::variant::model::{Count, Relation, Sum};
use crate::variant::rules::{Custom, Figure, General, Kind, Rule, Statement};

/// The keys that say how a clue is told and shown.
const PRESENTATION: [&str; 5] = ["name", "sentence", "look", "color", "label"];
/// Times the greatest digit and one, this fits in a lane of the kernel.
const MOST_FACTORS: i32 = 3000;
/// Published puzzles have three levels.
const DEEPEST: usize = 8;

/// A rule's cells, what it demands of them, and that in words.
type Stated = (Vec<Cell>, Statement, String);

impl Rules<'_> {
    pub(super) fn general(
        &mut self,
        kind: &'static Kind,
        own: General,
        clue: &Value,
    ) -> Result<(), Error> {
        check_keys(clue, kind.shape.keys(), &PRESENTATION)?;
        let mut shown_on = Vec::new();
        let stated = match own {
            General::Relation => self.relation(clue)?,
            General::Pattern => self.pattern(clue)?,
            General::Sum => vec![self.sum(clue)?],
            General::Count => vec![self.count(clue)?],
            General::Any | General::All => {
                shown_on = at(clue, "cells", |cells| self.line(cells))?;
                vec![at(clue, "rules", |rules| self.group(own, rules))?]
            }
        };
        let [name, sentence, label] = [("name", 80), ("sentence", 1000), ("label", 8)]
            .map(|(key, longest)| at(clue, key, |value| text(value, longest)));
        let (name, sentence, label) = (name?, sentence?, label?.unwrap_or_default());
        let usual = if has(clue, "lines") { Figure::Line } else { Figure::Cage };
        let figure = at(clue, "look", figure)?.unwrap_or(usual);
        let (colour, digest) = (at(clue, "color", colour)?, digest(kind, clue));
        let title = name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        for (cells, statement, words) in stated {
            let (name, label, colour) = (name.clone(), label.clone(), colour.clone());
            let sentence = sentence.clone().unwrap_or_else(|| format!("{title}{words}"));
            let custom = Custom { statement, digest, name, sentence, figure, colour, label };
            let rule = Rule::new(kind, cells, shown_on.clone(), None);
            self.push(Rule { custom: Some(Arc::new(custom)), ..rule })?;
        }
        Ok(())
    }

    fn names(&self, cells: &[Cell]) -> String {
        all(cells.iter().map(|&cell| self.layout.name(cell)))
    }

    fn some_cells(&self, names: &Value) -> Result<Vec<Cell>, Error> {
        Some(self.line(names)?)
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| Error::new("expected some cells"))
    }

    fn lines(&self, clue: &Value) -> Result<Vec<Vec<Cell>>, Error> {
        at(clue, "lines", |lines| match list(lines)? {
            [] => refuse!("expected a list of lines"),
            lines if lines.len() > MOST_RULES => refuse!("a puzzle may have {MOST_RULES} of them"),
            lines => lines.iter().map(|line| self.some_cells(line)).collect(),
        })
    }

    fn relation(&mut self, clue: &Value) -> Result<Vec<Stated>, Error> {
        let numerals = self.layout.numerals();
        let symbol = |digit| numerals.symbol(digit);
        let (relation, words) = if is_first(clue, ["formula", "table"])? {
            at(clue, "formula", |formula| {
                let formula = text(formula, formula::LONGEST)?.unwrap_or_default();
                Ok((formula::relation(&formula, numerals)?, format!("satisfy {formula}")))
            })?
        } else {
            let relation = at(clue, "table", |pairs| table(pairs, numerals))?;
            let row =
                |(a, &row)| each_digit(row).map(move |b| format!("{}{}", symbol(a), symbol(b)));
            let pairs = Vec::from_iter((1..).zip(&relation.0).flat_map(row));
            (
                relation,
                format!(
                    "read {}",
                    if pairs.is_empty() { "no pair".to_owned() } else { any(pairs) }
                ),
            )
        };
        if is_first(clue, ["cells", "lines"])? {
            let cells = at(clue, "cells", |cells| self.area(cells, 2, self.layout.regions.len()))?;
            self.cells += cells.len() * (cells.len() - 1) / 2;
            let words =
                format!("In {}, each digit a and each later one b {words}.", self.names(&cells));
            return Ok(vec![(cells, Statement::AllPairs(relation), words)]);
        }
        let along = |cells: Vec<Cell>| {
            let words =
                format!("Along {}, each digit a and the next one b {words}.", self.names(&cells));
            (cells, Statement::Neighbours(relation), words)
        };
        Ok(self.lines(clue)?.into_iter().map(along).collect())
    }

    fn pattern(&mut self, clue: &Value) -> Result<Vec<Stated>, Error> {
        let numerals = self.layout.numerals();
        let (pattern, words) = if is_first(clue, ["regex", "automaton"])? {
            at(clue, "regex", |regex| {
                let regex = text(regex, LONGEST_REGEX)?.unwrap_or_default();
                Ok((
                    Pattern::of_regex(&regex, numerals)?,
                    format!("the regular expression “{regex}”"),
                ))
            })?
        } else {
            let pattern = at(clue, "automaton", |own| Pattern::of_automaton(own, numerals))?;
            (pattern, "the setter's automaton".to_owned())
        };
        let (mut by_length, mut stated) = (BTreeMap::new(), Vec::new());
        for cells in self.lines(clue)? {
            if let Entry::Vacant(entry) = by_length.entry(cells.len()) {
                entry.insert(Arc::new(pattern.unrolled(cells.len(), &mut self.room)?));
            }
            let statement = Statement::Pattern(Arc::clone(&by_length[&cells.len()]));
            let words = format!("The digits along {} match {words}.", self.names(&cells));
            stated.push((cells, statement, words));
        }
        Ok(stated)
    }

    fn sum(&self, clue: &Value) -> Result<Stated, Error> {
        let (left, has_value) = (self.terms(clue)?, has(clue, "value"));
        let right = at(clue, "equals", |side| match side {
            Value::Null if has_value => Ok(Vec::new()),
            Value::Null => refuse!("expected another sum, unless there is a `value`"),
            _ => check_keys(side, &["cells", "factors"], &[]).and_then(|()| self.terms(side)),
        })?;
        let value = |value| integer(value, 16 * MOST_FACTORS);
        let total = if has_value { at(clue, "value", value)? } else { 0 };
        if left.iter().chain(&right).map(|term| term.1.abs()).sum::<i32>() > MOST_FACTORS {
            refuse!(
                "the factors may add up to {MOST_FACTORS} without their signs, and these are more"
            );
        }
        let told = |&(cell, factor): &(Cell, i32)| match factor {
            1 => self.layout.name(cell),
            -1 => format!("-{}", self.layout.name(cell)),
            _ => format!("{factor} × {}", self.layout.name(cell)),
        };
        let rest = right.iter().map(told).chain(has_value.then(|| total.to_string()));
        let sides = [Vec::from_iter(left.iter().map(told)), rest.collect()];
        let words = sides.map(|side| side.join(" + ")).join(" = ").replace("+ -", "- ") + ".";
        let terms = left.into_iter().chain(right.into_iter().map(|(cell, factor)| (cell, -factor)));
        let mut cells = Vec::new();
        terms.clone().for_each(|(cell, _)| cells.extend((!cells.contains(&cell)).then_some(cell)));
        Ok((cells, Statement::Sum(Sum::new(terms, total)), words))
    }

    fn terms(&self, side: &Value) -> Result<Vec<(Cell, i32)>, Error> {
        let cells = at(side, "cells", |cells| self.some_cells(cells))?;
        let factors = at(side, "factors", |factors| match list(factors)? {
            [] => Ok(vec![1; cells.len()]),
            some if some.len() != cells.len() => {
                refuse!("expected one for each of {} cells, found {}", cells.len(), some.len())
            }
            some => some.iter().map(|factor| integer(factor, MOST_FACTORS)).collect(),
        })?;
        Ok(cells.into_iter().zip(factors).collect())
    }

    fn count(&self, clue: &Value) -> Result<Stated, Error> {
        let cells = at(clue, "cells", |cells| self.some_cells(cells))?;
        let numerals = self.layout.numerals();
        let digits = match (is_first(clue, ["digits", "different"])?, field(clue, "different")) {
            (true, _) => Some(at(clue, "digits", |digits| digits_in(digits, numerals))?),
            (false, Value::Bool(true)) => None,
            (false, other) => refuse!("`different`: expected true, found {}", shown(other)),
        };
        let (count, amount) = if is_first(clue, ["value", "counter"])? {
            let read =
                |values| items(values).iter().map(|own| number(own, 0, LONGEST_LINE)).collect();
            let values: Vec<usize> = at(clue, "value", read)?;
            let amount = if values.is_empty() { "no number".to_owned() } else { any(&values) };
            (Count::Among(values), amount)
        } else {
            let counter = at(clue, "counter", |name| self.cell(name))?;
            (Count::In(counter), format!("the digit in {}", self.layout.name(counter)))
        };
        let counted = digits.map_or("different digits".to_owned(), |digits| {
            format!("cells that hold {}", any(each_digit(digits).map(|own| numerals.symbol(own))))
        });
        let words = format!("In {}, the number of {counted} is {amount}.", self.names(&cells));
        Ok((cells, Statement::Count(digits, count), words))
    }

    fn group(&mut self, own: General, parts: &Value) -> Result<Stated, Error> {
        if self.depth == DEEPEST {
            refuse!("rules may be nested {DEEPEST} deep, and these are deeper");
        }
        let (mut groups, mut told) = (Vec::new(), Vec::new());
        for (number, part) in (1..).zip(list(parts)?) {
            let rules =
                self.nested(part).map_err(|error| error.at(format_args!("part {number}")))?;
            let sentences = Vec::from_iter(rules.iter().map(|rule| rule.in_full(self.layout)));
            told.push(format!("({})", sentences.join(" ")));
            groups.push(rules);
        }
        if groups.is_empty() {
            refuse!("expected a list of objects with rules");
        }
        let cells = CellSet::union(groups.iter().flatten().map(|rule| rule.named(self.layout)));
        let cells = if cells.is_empty() { self.layout.cells().collect() } else { cells.to_vec() };
        Ok(match own {
            General::Any => (
                cells,
                Statement::Any(groups),
                format!("At least one of these holds: {}", told.join(" or ")),
            ),
            _ => (
                cells,
                Statement::All(groups),
                format!("All of these hold: {}", told.join(" and ")),
            ),
        })
    }
}

fn has(clue: &Value, key: &str) -> bool {
    let value = field(clue, key);
    // An empty table allows no pair.
    !is_empty(value) || (key == "table" && value.is_array())
}

/// Whether a clue has the first of two keys, of which it needs one.
fn is_first(clue: &Value, [first, second]: [&str; 2]) -> Result<bool, Error> {
    if has(clue, first) == has(clue, second) {
        refuse!("expected either `{first}` or `{second}`");
    }
    Ok(has(clue, first))
}

/// On one line, since the rules of a link are told apart by their lines.
fn text(value: &Value, longest: usize) -> Result<Option<String>, Error> {
    match value.as_str() {
        _ if is_empty(value) => Ok(None),
        Some(text) if text.chars().count() <= longest => {
            Ok(Some(Vec::from_iter(text.split_whitespace()).join(" ")))
        }
        _ => refuse!("expected a text of up to {longest} characters, found {}", shown(value)),
    }
}

fn integer(value: &Value, most: i32) -> Result<i32, Error> {
    let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok());
    match number.and_then(|number| i32::try_from(number).ok()) {
        Some(number) if (-most..=most).contains(&number) => Ok(number),
        _ => refuse!("expected a whole number from -{most} to {most}, found {}", shown(value)),
    }
}

fn table(pairs: &Value, numerals: Numerals) -> Result<Relation, Error> {
    let mut rows = [0; 16];
    for pair in list(pairs)? {
        let [a, b] = list(pair)? else { refuse!("expected two digits, found {}", shown(pair)) };
        rows[digit(a, numerals)? - 1] |= only(digit(b, numerals)?);
    }
    Ok(Relation(rows))
}

fn figure(name: &Value) -> Result<Option<Figure>, Error> {
    match Figure::NAMED.iter().find(|own| name == own.0) {
        None if !is_empty(name) => {
            refuse!("expected {}, found {}", any(Figure::NAMED.map(|own| own.0)), shown(name))
        }
        found => Ok(found.map(|own| own.1)),
    }
}

fn colour(value: &Value) -> Result<String, Error> {
    let is_hex =
        |hex: &&str| [3, 6].contains(&hex.len()) && hex.bytes().all(|own| own.is_ascii_hexdigit());
    match value.as_str().and_then(|text| text.strip_prefix('#')).filter(is_hex) {
        _ if is_empty(value) => Ok("#7090D0".to_owned()),
        Some(hex) => Ok(format!("#{hex}")),
        None => refuse!("expected a colour such as #FF8800, found {}", shown(value)),
    }
}

/// Of what a clue demands, apart from its lines and its inner rules.
fn digest(kind: &Kind, clue: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    let keys = kind.shape.keys().iter().filter(|key| !["lines", "rules"].contains(key));
    keys.for_each(|key| field(clue, key).hash(&mut hasher));
    hasher.finish()
}
