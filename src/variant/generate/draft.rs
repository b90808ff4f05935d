//! How far the techniques get with a draft, and the puzzle that it becomes.

use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::definition::Document;
use crate::variant::logic::{Facts, Goal, Walk};
use crate::variant::read::fpuzzles;
use crate::variant::rules::Draft;
use crate::variant::work::Work;
use crate::variant::{Definition, Error};

/// How far the techniques get.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The cells that they leave empty, and how many candidates those have.
    pub(super) empty: CellSet,
    pub(super) candidates: u32,
    /// That of the hardest that they took.
    pub(super) grade: Grade,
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
        let grade = walk.hardest.map_or(Grade::Easy, |hardest| facts.grade_of(hardest));
        Ok(Outcome { empty, candidates, grade })
    }

    pub(super) fn give(&mut self, cells: &[Cell]) {
        cells
            .iter()
            .for_each(|&cell| self.start[usize::from(cell)] = self.solution[usize::from(cell)]);
    }

    /// Its rules on an empty board.
    pub(super) fn bare(&self) -> Definition {
        let start = vec![self.layout.digits(); self.start.len()];
        Definition { rules: self.rules.clone(), ..Definition::plain(self.layout.clone(), start) }
    }

    pub(super) fn has_several(&self, work: &Work<'_>) -> Result<bool, Undecided> {
        Definition { start: self.start.clone(), ..self.bare() }.has_several(work)
    }

    /// As it is read from its JSON, which is that of the `base` with the clues added.
    pub(super) fn puzzle(&self, base: &Definition) -> Result<Definition, Error> {
        let mut document: Document = base.document.clone();
        let mut clues = Vec::from_iter(&self.rules[base.rules.len()..]);
        clues.sort_by_key(|rule| (rule.kind.key, &rule.cells));
        for same in clues.chunk_by(|a, b| a.is(b.kind)) {
            let list = same.iter().map(|rule| rule.json(&self.layout)).collect();
            document.insert(same[0].kind.key.to_owned(), list);
        }
        fpuzzles::with_rules(self.layout.clone(), self.start.clone(), document)
    }
}
