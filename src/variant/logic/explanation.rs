//! The steps that solve a puzzle, and its grade.

use std::sync::Arc;

use super::argument::{Argument, Reasoner};
use super::group::Clues;
use super::names::Teller;
use super::route::{Limits, Route};
use super::{Facts, Step, Technique};
use crate::budget::{Budget, Undecided};
use crate::variant::Definition;
use crate::variant::cells::{CellSet, Digits};
use crate::variant::work::Work;
use crate::{Grade, Rating};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// That of all its steps together, or extreme if the techniques cannot finish it.
    pub grade: Grade,
    /// The hardest technique that it needs, as far as they get.
    pub hardest: Option<Technique>,
    /// What the steps of a variant cost together, by how hard they are, and how hard to find.
    pub points: Option<u32>,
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
            points: None,
            is_solved: found.rating != Rating::BEYOND,
            classic: Some(found),
        }
    }
}

impl Assessment {
    fn new(facts: &Facts, Route { board, path, .. }: &Route) -> Self {
        let (is_solved, points) = (board.empty.is_empty(), Some(path.points(facts)));
        let grade = if is_solved { path.grade(facts) } else { Grade::Extreme };
        Self { grade, hardest: path.hardest, points, is_solved, classic: None }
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
        Ok(self.assessment_within(Limits::NONE, work)?.0)
    }

    /// The same within limits, and the cells that are left empty.
    pub(in crate::variant) fn assessment_within(
        &self,
        limits: Limits,
        work: &Work<'_>,
    ) -> Result<(Assessment, CellSet), Undecided> {
        let facts = Facts::new(&self.layout, &self.rules, Grade::Extreme, work)?;
        let (reasoner, board) = (Reasoner { facts: &facts, work }, facts.position(&self.start));
        let route = Route::whole(reasoner, board, limits)?;
        Ok((Assessment::new(&facts, &route), route.board.empty))
    }
}

/// The steps that solve a puzzle, found as they are asked for. Each is needed for the next digit. They
/// end early if the techniques find no more digits.
pub(in crate::variant) struct Explanation {
    puzzle: Arc<Definition>,
    facts: Facts,
    route: Route,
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
        let route = Route::new(&facts, board);
        Ok(Self { puzzle, facts, route, ticks: work.ticks(), unforced: 0 })
    }

    /// Plans the last empty cell of a clue, if that decides its digit. A player sees it before all
    /// else, though the techniques have it after the singles.
    pub(in crate::variant) fn start_with_last_cell(&mut self, budget: Budget<'_>) {
        let (facts, board, work) =
            (&self.facts, &self.route.board, &Work::after(self.ticks, budget));
        let technique = Technique::SimpleRule;
        let plan = facts.clues_of(technique).find_map(|clue| {
            let cell = (facts.clues[clue].set & board.empty).lone()?;
            let lost = Reasoner { facts, work }.losses(&[clue], technique, &board.marks)?.pop();
            let rule = lost.map(|_| Argument::Clues(Clues::from_iter([clue]), technique));
            let is_decided = (board.at(cell) & !lost.map_or(0, |own| own.1)).is_power_of_two();
            is_decided.then(|| rule.into_iter().chain([Argument::NakedSingle(cell)]))
        });
        self.route.planned = plan.into_iter().flatten().map(|argument| (argument, 1)).collect();
    }

    /// The next step, unless the budget ends the search for it. Then it may be asked for again.
    /// The budget's effort is for all the steps so far.
    pub(in crate::variant) fn next_within(
        &mut self,
        budget: Budget<'_>,
    ) -> Result<Option<Step>, Undecided> {
        let (facts, work) = (&self.facts, &Work::after(self.ticks, budget));
        let reasoner = Reasoner { facts, work };
        let is_over =
            self.route.planned.is_empty() && self.route.board.empty.len() <= self.unforced;
        let has_next = (!is_over && self.route.plan(reasoner, Limits::NONE)?)
            || (self.unforced > 0 && self.route.plan_removals(reasoner)?);
        if !has_next {
            return Ok(None);
        }
        let (argument, mut board) = (&self.route.planned[0].0, self.route.board.clone());
        let step = Teller { puzzle: &self.puzzle, facts, work }.step(argument, &mut board);
        work.check()?;
        self.route.advance(reasoner, board);
        self.ticks = work.ticks();
        Ok(Some(step))
    }

    /// Before the next step: the digit of each cell that is filled, and the marks of each cell.
    pub(in crate::variant) fn cells(&self) -> [Vec<Digits>; 2] {
        let (cells, board) = (|| self.puzzle.layout.cells(), &self.route.board);
        let digit = |cell| if board.empty.contains(cell) { 0 } else { board.at(cell) };
        [cells().map(digit).collect(), cells().map(|cell| board.at(cell)).collect()]
    }

    /// That of the steps so far.
    pub(in crate::variant) fn assessment(&self) -> Assessment {
        Assessment::new(&self.facts, &self.route)
    }
}
