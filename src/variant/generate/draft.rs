//! How far the techniques get with a draft, and the puzzle that it becomes.

use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::CellSet;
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
        self.solve(&self.facts(grade, work)?, grade, Goal::FullBoard, work)
    }

    /// With the techniques up to a grade. Once they reach the `goal`, all is taken to be solved.
    pub(super) fn solve(
        &self,
        facts: &Facts,
        grade: Grade,
        goal: Goal,
        work: &Work<'_>,
    ) -> Result<Outcome, Undecided> {
        let mut walk = Walk::new(facts, facts.position(&self.start), goal, work);
        let mut is_reached = walk.reaches_goal(facts.last_of(grade.min(Grade::Hard)))?;
        // To search a board with several solutions for contradictions takes far longer than to count them.
        if !is_reached && grade > Grade::Hard {
            let start = walk.board.marks[..self.start.len()].to_vec();
            let rest = Definition {
                rules: self.rules.clone(),
                ..Definition::plain(self.layout.clone(), start)
            };
            is_reached = !rest.has_several(work)? && walk.reaches_goal(facts.last_of(grade))?;
        }
        let empty = if is_reached { CellSet::default() } else { walk.board.empty };
        let candidates = empty.iter().map(|cell| walk.board.at(cell).count_ones()).sum();
        let grade = walk.hardest.map_or(Grade::Easy, |hardest| facts.grade_of(hardest));
        Ok(Outcome { empty, candidates, grade })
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
