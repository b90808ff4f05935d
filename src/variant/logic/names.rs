//! What cells, digits, houses and rules are called in a step.

use super::Facts;
use super::argument::Reasoner;
use super::facts::Unit;
use crate::logic::words::{all, any};
use crate::variant::Definition;
use crate::variant::cells::{Cell, CellSet, Digits, each_digit};
use crate::variant::geometry::symbol;
use crate::variant::rules::Shape;
use crate::variant::work::Work;

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

pub(super) fn number(count: usize) -> String {
    NUMBERS.get(count - 1).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

fn cell_count(count: usize) -> String {
    format!("{} cell{}", number(count), if count == 1 { "" } else { "s" })
}

/// Puts the steps of one puzzle into words.
pub(super) struct Teller<'a> {
    pub(super) puzzle: &'a Definition,
    pub(super) facts: &'a Facts,
    /// Its words are of no use once this has ended.
    pub(super) work: &'a Work<'a>,
}

impl<'a> Teller<'a> {
    pub(super) fn reasoner(&self) -> Reasoner<'a> {
        Reasoner { facts: self.facts, work: self.work }
    }

    pub(super) fn symbol(&self, digit: usize) -> char {
        self.puzzle.layout.numerals().symbol(digit)
    }

    pub(super) fn symbols(&self, digits: Digits) -> impl Iterator<Item = char> {
        each_digit(digits).map(|digit| self.symbol(digit))
    }

    /// What a sum of so many ranks is in the board's digits.
    pub(super) fn total(&self, terms: i32, total: i32) -> i32 {
        self.puzzle.layout.numerals().value_of(terms, total)
    }

    /// Such as `1+4 or 2+3`.
    pub(super) fn sets(&self, sets: &[Digits]) -> String {
        any(sets.iter().map(|&set| Vec::from_iter(self.symbols(set).map(String::from)).join("+")))
    }

    /// Such as `low` or `odd`.
    pub(super) fn class(&self, digits: Digits) -> String {
        let (every, run) = (self.puzzle.layout.digits(), digits >> digits.trailing_zeros());
        let is_even = self.total(1, digits.trailing_zeros() as i32 + 1) % 2 == 0;
        match run & run.wrapping_add(1) == 0 {
            true if digits & 1 != 0 => "low".to_owned(),
            true if digits > every / 2 => "high".to_owned(),
            true => "middle".to_owned(),
            _ if [0x5555 & every, 0xaaaa & every].contains(&digits) => {
                if is_even { "even" } else { "odd" }.to_owned()
            }
            _ => Vec::from_iter(self.symbols(digits).map(String::from)).join("/"),
        }
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        self.puzzle.layout.small_name(cell)
    }

    pub(super) fn names(&self, cells: CellSet) -> impl Iterator<Item = String> {
        cells.iter().map(|cell| self.name(cell))
    }

    /// A rule's own words, for some of its cells.
    pub(super) fn words(&self, rule: usize, cells: &[Cell]) -> String {
        let rule = &self.puzzle.rules[rule];
        if let Some(custom) = &rule.custom {
            let first = self.name(rule.shown()[0]);
            let named = custom.name.as_ref().map(|name| format!("the clue “{name}” at {first}"));
            return named.unwrap_or_else(|| rule.kind.reason.replace("{first}", &first));
        }
        let own = if matches!(rule.kind.shape, Shape::Line | Shape::Arrow) {
            rule.counted()
        } else {
            cells
        };
        let value = rule.value_on(&self.puzzle.layout);
        let others = match rule.kind.shape {
            Shape::Corner => all(rule.others.iter().map(|&digit| symbol(digit.into()))),
            Shape::Outside => self.area(CellSet::of(own)),
            _ => all(rule.others.iter().map(|&cell| self.name(cell))),
        };
        (rule.kind.reason.replace("{first}", &self.name(own[0])))
            .replace("{cells}", &all(own.iter().map(|&cell| self.name(cell))))
            .replace("{count}", &cell_count(own.len()))
            .replace("{others}", &others)
            .replace("{value}", &value.to_string())
            .replace(" of 0 in", " in")
    }

    pub(super) fn house(&self, index: usize) -> String {
        let house = &self.facts.houses[index];
        match house.rule {
            Some(rule) if self.puzzle.rules[rule].kind.shape == Shape::Line => {
                format!("the line from {}", self.name(self.puzzle.rules[rule].cells[0]))
            }
            Some(rule) => self.words(rule, &house.cells),
            None => self.unit(house.unit, house.cells[0]),
        }
    }

    /// By its first cell. Where grids overlap, one row of the board can have lines of two.
    fn unit(&self, unit: Unit, first: Cell) -> String {
        let (layout, name) = (&self.puzzle.layout, self.name(first));
        let ([row, column], overlaps) = (layout.place(first), layout.geometry.overlaps());
        match (unit, layout.box_shape().map(|own| own.map(usize::cast_signed))) {
            (Unit::Row, _) if overlaps => format!("the row from {name}"),
            (Unit::Column, _) if overlaps => format!("the column from {name}"),
            (Unit::Row, _) => format!("row {}", row + 1),
            (Unit::Column, _) => format!("column {}", column + 1),
            (Unit::Other, None) => format!("the region of {name}"),
            (Unit::Other, Some(_)) if overlaps => format!("the box of {name}"),
            (Unit::Other, Some([high, wide])) => {
                let across = layout.geometry.columns().cast_signed() / wide;
                format!("box {}", row / high * across + column / wide + 1)
            }
        }
    }

    /// By the houses that it is made of.
    pub(super) fn area(&self, area: CellSet) -> String {
        let (layout, houses) = (&self.puzzle.layout, &self.facts.houses);
        let within = (0..houses.len()).filter(|&house| (houses[house].set - area).is_empty());
        let within = Vec::from_iter(within);
        let kind = |&house: &usize| (houses[house].unit, houses[house].rule.is_none());
        let mut runs = within.chunk_by(|a, b| kind(a) == kind(b));
        let cells = area.to_vec();
        let [first, last] = [cells[0], cells[cells.len() - 1]];
        let [[top, left], [bottom, right]] =
            [first, last].map(|own| layout.place(own).map(|at| at + 1));
        match runs.find(|run| run.len() * layout.size == area.len()).unwrap_or(&within) {
            _ if area.len() == layout.regions.len() => "the whole board".to_owned(),
            // A line that lacks some digits is no house.
            [] => self.unit(if top == bottom { Unit::Row } else { Unit::Column }, first),
            &[house, _, _, ..] if houses[house].unit != Unit::Other => match houses[house].unit {
                _ if layout.geometry.overlaps() => {
                    format!("the block from {} to {}", self.name(first), self.name(last))
                }
                Unit::Row => format!("rows {top} to {bottom}"),
                _ => format!("columns {left} to {right}"),
            },
            houses => all(houses.iter().map(|&house| self.house(house))),
        }
    }
}
