//! What cells, digits, houses and rules are called in a step.

use super::Facts;
use crate::board::symbol;
use crate::logic::words::all;
use crate::variant::Definition;
use crate::variant::cells::{Cell, CellSet, Digits, each_digit};
use crate::variant::rules::Shape;
use crate::variant::work::Work;

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

pub(super) fn symbols(digits: Digits) -> impl Iterator<Item = char> {
    each_digit(digits).map(symbol)
}

fn cell_count(count: usize) -> String {
    let number = NUMBERS.get(count - 1).map_or_else(|| count.to_string(), |&word| word.to_owned());
    format!("{number} cell{}", if count == 1 { "" } else { "s" })
}

/// Puts the steps of one puzzle into words.
pub(super) struct Teller<'a> {
    pub(super) puzzle: &'a Definition,
    pub(super) facts: &'a Facts,
    /// Its words are of no use once this has ended.
    pub(super) work: &'a Work<'a>,
}

impl Teller<'_> {
    pub(super) fn name(&self, cell: Cell) -> String {
        self.puzzle.layout.name(cell).to_lowercase()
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
            None if index >= 2 * self.facts.size && !self.puzzle.layout.is_boxed() => {
                format!("the region of {}", self.name(house.cells[0]))
            }
            None => {
                let (size, [row, column]) =
                    (self.facts.size, self.puzzle.layout.place(house.cells[0]));
                let [height, width] =
                    self.puzzle.box_shape().unwrap_or([1, size]).map(usize::cast_signed);
                let numbers = [row, column, row / height * height + column / width];
                let kind = (index / size).min(2);
                format!("{} {}", ["row", "column", "box"][kind], numbers[kind] + 1)
            }
        }
    }

    /// By the houses that it is made of.
    pub(super) fn area(&self, area: CellSet) -> String {
        let (size, houses) = (self.facts.size, &self.facts.houses);
        let count = area.len() / size;
        let within = (0..houses.len()).filter(|&house| (houses[house].set - area).is_empty());
        let within = Vec::from_iter(within);
        let mut runs =
            within.chunk_by(|a, b| a / size == b / size).filter(|run| run.len() == count);
        match runs.next().unwrap_or(&within) {
            _ if count == size => "the whole board".to_owned(),
            &[first, _, .., last] if last < 2 * size => {
                let lines = ["rows", "columns"][first / size];
                format!("{lines} {} to {}", first % size + 1, last % size + 1)
            }
            houses => all(houses.iter().map(|&house| self.house(house))),
        }
    }
}
