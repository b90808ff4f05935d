//! How far the techniques get with a draft, and the puzzle that it becomes.

use serde_json::json;

use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::definition::Document;
use crate::variant::logic::{Facts, Goal, Walk};
use crate::variant::read::fpuzzles;
use crate::variant::rules::{Draft, Rule, Shape};
use crate::variant::work::Work;
use crate::variant::{Definition, Error};

/// How far the techniques get.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The cells that they leave empty, and how many candidates those have.
    pub(super) empty: CellSet,
    pub(super) candidates: u32,
}

fn is_line(rule: &Rule) -> bool {
    matches!(rule.kind.shape, Shape::Line | Shape::Arrow)
}

impl Draft {
    pub(super) fn facts(&self, grade: Grade, work: &Work<'_>) -> Result<Facts, Undecided> {
        Facts::new(&self.layout, &self.rules, grade, work)
    }

    /// How far the techniques up to a grade get.
    pub(super) fn outcome(&self, grade: Grade, work: &Work<'_>) -> Result<Outcome, Undecided> {
        let facts = self.facts(grade, work)?;
        let mut walk = Walk::new(&facts, facts.position(&self.start), Goal::FullBoard, work);
        walk.reaches_goal(facts.last_of(grade))?;
        let empty = walk.board.empty;
        let candidates = empty.iter().map(|cell| walk.board.at(cell).count_ones()).sum();
        Ok(Outcome { empty, candidates })
    }

    pub(super) fn give(&mut self, cells: &[Cell]) {
        cells
            .iter()
            .for_each(|&cell| self.start[usize::from(cell)] = self.solution[usize::from(cell)]);
    }

    pub(super) fn is_given(&self, cell: Cell) -> bool {
        self.start[usize::from(cell)].is_power_of_two()
    }

    pub(super) fn given_count(&self) -> usize {
        self.layout.cells().filter(|&cell| self.is_given(cell)).count()
    }

    pub(super) fn cells_on_lines(&self) -> usize {
        self.rules.iter().filter(|own| is_line(own)).map(|own| own.cells.len()).sum()
    }

    /// Without this one clue, unless it has lost that already.
    pub(super) fn without(&self, clue: &Rule) -> Option<Self> {
        let is_it = |own: &Rule| own.is(clue.kind) && own.cells == clue.cells;
        let (index, mut other) = (self.rules.iter().position(is_it)?, self.clone());
        other.rules.remove(index);
        Some(other)
    }

    /// Removes a clue, and a line's images with it.
    pub(super) fn remove(&mut self, clue: &Rule) {
        let images = Vec::from_iter(self.images(CellSet::of(&clue.cells)).take(if is_line(clue) {
            4
        } else {
            1
        }));
        self.rules.retain(|own| !own.is(clue.kind) || !images.contains(&CellSet::of(&own.cells)));
    }

    /// Its rules on an empty board.
    pub(super) fn bare(&self) -> Definition {
        Definition { rules: self.rules.clone(), ..Definition::empty(self.layout.clone()) }
    }

    pub(super) fn with_givens(&self) -> Definition {
        Definition { start: self.start.clone(), ..self.bare() }
    }

    pub(super) fn has_several(&self, work: &Work<'_>) -> Result<bool, Undecided> {
        self.with_givens().has_several(work)
    }

    /// As it is read from its JSON, which is that of the `base` with the clues added.
    pub(super) fn puzzle(&self, base: &Definition) -> Result<Definition, Error> {
        let mut document: Document = base.document.clone();
        let mut clues = Vec::from_iter(&self.rules[base.rules.len()..]);
        clues.sort_by_key(|rule| (rule.kind.key, &rule.cells));
        for rule in clues {
            let (key, item) = match rule.kind.shape {
                Shape::Switch => {
                    document.insert(rule.kind.key.to_owned(), true.into());
                    continue;
                }
                Shape::Negative => ("negative", rule.kind.key.into()),
                _ => (rule.kind.key, rule.json(&self.layout)),
            };
            document
                .entry(key)
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|list| list.push(item.clone()));
        }
        fpuzzles::with_rules(self.layout.clone(), self.start.clone(), document)
    }
}
