//! The steps that solve a puzzle, and its grade.

use std::collections::VecDeque;
use std::fmt;

use super::argument::Argument;
use super::names::Teller;
use super::{Facts, Goal, Position, Step, Technique, Walk, proof};
use crate::budget::{Budget, Undecided, unlimited};
use crate::variant::work::Work;
use crate::variant::{Definition, Game, Solver};
use crate::{Grade, Improper, MarkStyle};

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
}

impl Assessment {
    pub(in crate::variant) fn new(
        facts: &Facts,
        hardest: Option<Technique>,
        is_solved: bool,
    ) -> Self {
        let grade = hardest.map_or(Grade::Easy, |technique| facts.grade_of(technique));
        Self { grade: if is_solved { grade } else { Grade::Extreme }, hardest, is_solved }
    }

    /// The name of the hardest technique: `none` for a full grid, and `unknown` if the techniques
    /// cannot finish the puzzle.
    pub fn technique_name(&self) -> &'static str {
        if self.is_solved { self.hardest.map_or("none", Technique::name) } else { "unknown" }
    }
}

impl Solver {
    /// The grade of a puzzle, by the techniques of this module even if it is classic.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the work, and the inner one unless there is exactly one solution.
    pub fn rate(
        self,
        puzzle: &Definition,
        budget: Budget<'_>,
    ) -> Result<Result<Assessment, Improper>, Undecided> {
        match self.solve(puzzle, budget)?.proper() {
            Ok(_) => puzzle.assessment(&Work::new(budget)).map(Ok),
            Err(improper) => Ok(Err(improper)),
        }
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
///
/// ```
/// use ninefold::Budget;
/// use ninefold::variant::{Explanation, Game, Puzzle};
///
/// let puzzle = "12.......3......".parse::<Puzzle>()?.with("diagonal".parse()?)?;
/// let steps = Explanation::new(&Game::new(puzzle), Budget::UNLIMITED)??;
/// assert_eq!(steps.filter(|step| step.placement().is_some()).count(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Explanation {
    start: Game,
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
}

impl Explanation {
    /// Starts from where a player stands.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the search that counts the solutions, and the inner one unless
    /// there is exactly one.
    pub fn new(game: &Game, budget: Budget<'_>) -> Result<Result<Self, Improper>, Undecided> {
        let game = &game.without_notes(budget)?;
        match Solver::new().solve(&game.as_puzzle(), budget)?.proper() {
            Ok(_) => Self::of_proper(game, budget).map(Ok),
            Err(improper) => Ok(Err(improper)),
        }
    }

    pub(super) fn of_proper(game: &Game, budget: Budget<'_>) -> Result<Self, Undecided> {
        let work = Work::new(budget);
        let facts = Facts::new(&game.puzzle.layout, &game.puzzle.rules, Grade::Extreme, &work)?;
        let mut board = facts.position(&game.digits());
        for cell in board.empty.iter() {
            // The solution's digit is among the marks.
            let _ = board.keep(cell, game.marks[usize::from(cell)]);
        }
        board.changed = Default::default();
        let (planned, contradictions) = Default::default();
        Ok(Self {
            start: game.clone(),
            facts,
            board,
            planned,
            contradictions,
            hardest: None,
            ticks: work.ticks(),
        })
    }

    /// The next step, unless the budget ends the search for it. Then it may be asked for again.
    /// The budget's effort is for all the steps so far.
    pub fn next_within(&mut self, budget: Budget<'_>) -> Result<Option<Step>, Undecided> {
        let (facts, work) = (&self.facts, &Work::after(self.ticks, budget));
        if self.planned.is_empty() && !self.board.empty.is_empty() {
            let mut walk = Walk::new(facts, self.board.clone(), Goal::AnyDigit, work);
            walk.log = Some(Vec::new());
            if walk.finish(Technique::LongContradiction, &mut self.contradictions)? {
                let (cell, log) =
                    ((self.board.empty - walk.board.empty).lone(), walk.log.unwrap_or_default());
                let needed = proof::pruned(log, facts, &self.board, cell, work);
                work.check()?;
                self.planned = needed.into();
            }
        }
        let Some(argument) = self.planned.front() else { return Ok(None) };
        let mut board = self.board.clone();
        let step = Teller { puzzle: &self.start.puzzle, facts, work }.step(argument, &mut board);
        work.check()?;
        self.planned.pop_front();
        (self.board, self.ticks) = (board, work.ticks());
        self.hardest = self.hardest.max(Some(step.technique));
        Ok(Some(step))
    }

    /// The game before the next step, with all its marks.
    pub fn state(&self) -> Game {
        let mut game = Game { mark_style: Some(MarkStyle::Candidates), ..self.start.clone() };
        for cell in game.puzzle.layout.cells() {
            let (index, digits) = (usize::from(cell), self.board.at(cell));
            game.marks[index] = digits;
            if !self.board.empty.contains(cell) {
                game.entries[index] = digits;
            }
        }
        game
    }

    /// That of the steps so far. After the last, it has the grade that [`Solver::rate`] gives.
    pub fn assessment(&self) -> Assessment {
        Assessment::new(&self.facts, self.hardest, self.board.empty.is_empty())
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        unlimited(|budget| self.next_within(budget))
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Explanation").field(&self.state()).finish()
    }
}
