//! The steps that solve a puzzle, and its grade.

use std::collections::VecDeque;
use std::sync::Arc;

use super::argument::{Argument, Reasoner};
use super::names::Teller;
use super::{Facts, Goal, Position, Step, Technique, Walk};
use crate::budget::{Budget, Undecided};
use crate::variant::Definition;
use crate::variant::cells::Digits;
use crate::variant::work::Work;
use crate::{Grade, Rating};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// That of its hardest technique, or extreme if the techniques cannot finish it.
    pub grade: Grade,
    /// The hardest technique that it needs, as far as they get.
    pub hardest: Option<Technique>,
    /// Whether they finish it.
    pub is_solved: bool,
    /// The ratings of a classic puzzle. The scale is for no others.
    pub classic: Option<crate::Assessment>,
}

impl From<crate::Assessment> for Assessment {
    fn from(found: crate::Assessment) -> Self {
        Self {
            grade: found.rating.grade(),
            hardest: found.hardest.map(Technique::Classic),
            is_solved: found.rating != Rating::BEYOND,
            classic: Some(found),
        }
    }
}

impl Assessment {
    fn new(facts: &Facts, hardest: Option<Technique>, is_solved: bool) -> Self {
        let grade = hardest.map_or(Grade::Easy, |technique| facts.grade_of(technique));
        let grade = if is_solved { grade } else { Grade::Extreme };
        Self { grade, hardest, is_solved, classic: None }
    }

    /// That of a classic puzzle's hardest step.
    pub fn rating(&self) -> Option<Rating> {
        self.classic.map(|found| found.rating)
    }

    /// The name of the hardest technique: `none` for a full grid, and `unknown` if the techniques
    /// cannot finish the puzzle.
    pub fn technique_name(&self) -> &'static str {
        if self.is_solved { self.hardest.map_or("none", Technique::name) } else { "unknown" }
    }
}

impl Definition {
    /// For a puzzle with a solution.
    pub(in crate::variant) fn assessment(&self, work: &Work<'_>) -> Result<Assessment, Undecided> {
        let facts = Facts::new(&self.layout, &self.rules, Grade::Extreme, work)?;
        let mut walk = Walk::new(&facts, facts.position(&self.start), Goal::FullBoard, work);
        let is_solved =
            walk.board.empty.is_empty() || walk.reaches_goal(Technique::LongContradiction)?;
        Ok(Assessment::new(&facts, walk.hardest, is_solved))
    }
}

/// The steps that solve a puzzle, found as they are asked for. Each is needed for the next digit. They
/// end early if the techniques find no more digits.
pub(in crate::variant) struct Explanation {
    puzzle: Arc<Definition>,
    facts: Facts,
    /// Before the next step.
    board: Position,
    /// The arguments that lead to the next digit.
    planned: VecDeque<Argument>,
    /// All that have been found. They are slow to find, and many are not needed until later.
    contradictions: Vec<Argument>,
    hardest: Option<Technique>,
    /// The work so far.
    ticks: u64,
    /// In a draft, how many cells differ among its solutions. No search is wasted on those.
    pub(in crate::variant) unforced: usize,
}

impl Explanation {
    /// From the digits that are filled in, and marks that leave exactly one solution.
    pub(in crate::variant) fn new(
        puzzle: Arc<Definition>,
        [digits, marks]: [&[Digits]; 2],
        budget: Budget<'_>,
    ) -> Result<Self, Undecided> {
        let work = Work::new(budget);
        let facts = Facts::new(&puzzle.layout, &puzzle.rules, Grade::Extreme, &work)?;
        let mut board = facts.position(digits);
        for cell in board.empty.iter() {
            // The solution's digit is among the marks.
            let _ = board.keep(cell, marks[usize::from(cell)]);
        }
        board.changed = Default::default();
        let ((planned, contradictions), ticks) = (Default::default(), work.ticks());
        Ok(Self {
            puzzle,
            facts,
            board,
            planned,
            contradictions,
            hardest: None,
            ticks,
            unforced: 0,
        })
    }

    /// Plans the last empty cell of a clue, if that decides its digit. A player sees it before all
    /// else, though the techniques have it after the singles.
    pub(in crate::variant) fn start_with_last_cell(&mut self, budget: Budget<'_>) {
        let (facts, board, work) = (&self.facts, &self.board, &Work::after(self.ticks, budget));
        let (technique, room) = (Technique::SimpleRule, &mut board.marks.clone());
        let plan = facts.clues_of(technique).find_map(|index| {
            let clue = &facts.clues[index];
            let cell = (clue.set & board.empty).lone()?;
            let marks = clue.gather(&board.marks, room);
            clue.narrow(marks, &board.marks, technique, 0, work);
            let rule =
                (!board.at(cell).is_power_of_two()).then_some(Argument::Clue(index, technique));
            let is_decided = marks.iter().all(|digits| digits.is_power_of_two());
            is_decided.then(|| rule.into_iter().chain([Argument::NakedSingle(cell)]).collect())
        });
        self.planned = plan.unwrap_or_default();
    }

    /// The next step, unless the budget ends the search for it. Then it may be asked for again.
    /// The budget's effort is for all the steps so far.
    pub(in crate::variant) fn next_within(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Option<Step>, Undecided> {
        let (facts, work) = (&self.facts, &Work::after(self.ticks, budget));
        if self.planned.is_empty() && self.board.empty.len() > self.unforced {
            let mut walk = Walk::new(facts, self.board.clone(), Goal::AnyDigit, work);
            walk.log = Some(Vec::new());
            if walk.finish(Technique::LongContradiction, &mut self.contradictions)? {
                let (cell, log) =
                    ((self.board.empty - walk.board.empty).lone(), walk.log.unwrap_or_default());
                let needed = Reasoner { facts, work }.pruned(log, &self.board, cell);
                work.check()?;
                self.planned = needed.into();
            }
        }
        let Some(argument) = self.planned.front() else { return Ok(None) };
        let mut board = self.board.clone();
        let step = Teller { puzzle: &self.puzzle, facts, work }.step(argument, &mut board);
        work.check()?;
        self.planned.pop_front();
        (self.board, self.ticks) = (board, work.ticks());
        self.hardest = self.hardest.max(Some(step.technique));
        Ok(Some(step))
    }

    /// Before the next step: the digit of each cell that is filled, and the marks of each cell.
    pub(in crate::variant) fn cells(&self) -> [Vec<Digits>; 2] {
        let (cells, board) = (|| self.puzzle.layout.cells(), &self.board);
        let digit = |cell| if board.empty.contains(cell) { 0 } else { board.at(cell) };
        [cells().map(digit).collect(), cells().map(|cell| board.at(cell)).collect()]
    }

    /// That of the steps so far.
    pub(in crate::variant) fn assessment(&self) -> Assessment {
        Assessment::new(&self.facts, self.hardest, self.board.empty.is_empty())
    }
}
