//! The steps that solve a puzzle, and its grade.

use std::fmt;

use super::solver::side_by_side;
use super::{Game, Notice, Puzzle, Solver};
use crate::budget::{Budget, Undecided, unlimited};
use crate::threads::Threads;
use crate::variant::cells::Digits;
use crate::variant::work::Work;
use crate::variant::{Assessment, Step, logic};
use crate::{Grade, Improper, MarkStyle, Rater};

/// A few seconds of a variant's techniques.
const GRADING: u64 = 1 << 20;

/// Why a game has no steps. It prints as a sentence, which for a classic puzzle names the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Whether there is no solution, or several.
    pub improper: Improper,
    /// All that is known, if the puzzle is classic.
    pub classic: Option<crate::Diagnosis>,
}

impl From<Improper> for Diagnosis {
    fn from(improper: Improper) -> Self {
        Self { improper, classic: None }
    }
}

impl From<crate::Diagnosis> for Diagnosis {
    fn from(own: crate::Diagnosis) -> Self {
        Self { improper: own.improper(), classic: Some(own) }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.classic {
            Some(own) => own.fmt(f),
            None => self.improper.fmt(f),
        }
    }
}

impl std::error::Error for Diagnosis {}

/// Its `text` and its `cells`. It may gain keys.
#[cfg(feature = "serde")]
impl serde::Serialize for Diagnosis {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.classic.as_ref().map(crate::Diagnosis::cells).unwrap_or_default();
        serde_json::json!({ "text": self.to_string(), "cells": cells }).serialize(serializer)
    }
}

impl Solver {
    /// The grade of a puzzle, and for a classic one its rating.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the play, and the inner one unless there is exactly one solution.
    pub fn rate(
        self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
    ) -> Result<Result<Assessment, Improper>, Undecided> {
        let Some(board) = puzzle.board() else {
            return match self.solve(puzzle, budget)?.proper() {
                Ok(_) => puzzle.definition().assessment(&Work::new(budget)).map(Ok),
                Err(improper) => Ok(Err(improper)),
            };
        };
        let mut steps = match crate::Explanation::within(&board, budget)? {
            Ok(steps) => steps.deep(self.is_deep).threads(self.threads),
            Err(improper) => return Ok(Err(improper)),
        };
        steps.finish(budget).map(|found| Ok(found.into()))
    }

    /// The same for a label, which is not worth more than a few seconds. There is none for a puzzle that
    /// needs more, as only an extreme variant does, or is improper.
    ///
    /// # Errors
    ///
    /// If the budget ends it sooner. What it says never depends on the speed of the machine.
    pub fn grade(
        self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
    ) -> Result<Option<Assessment>, Undecided> {
        let effort = if puzzle.board().is_some() { u64::MAX } else { GRADING };
        match self.rate(puzzle, budget.effort(effort.min(budget.most_effort()))) {
            Err(end) if end.was_stopped || budget.most_effort() < effort => Err(end),
            found => Ok(found.ok().and_then(Result::ok)),
        }
    }

    /// Whether a proper puzzle is no harder than this.
    pub(super) fn is_within(
        self,
        puzzle: &Puzzle,
        most: Grade,
        budget: Budget<'_>,
    ) -> Result<bool, Undecided> {
        Ok(self.grade(puzzle, budget)?.map_or(Grade::Extreme, |found| found.grade) <= most)
    }

    /// As [`try_solve_all`](Self::try_solve_all), for [`rate`](Self::rate). A puzzle takes up to some
    /// hundredths of a second.
    pub fn try_rate_all<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Option<Assessment>> {
        let givens = puzzles.into_iter().map(|own| own.board().filter(|_| !own.has_given_marks()));
        let givens = givens.map(|board| Some(board?.givens()));
        side_by_side(givens, move |givens| Rater::new().budget(budget).rate_all(givens))
            .map(|found| Some(Assessment::from(found?.ok()?)))
            .map(move |found| found.filter(|found| found.is_solved || !self.is_deep))
    }
}

/// The steps that solve a puzzle, found as they are asked for. They end early if the techniques find
/// no more digits.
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
    steps: Steps,
}

enum Steps {
    Classic(Box<crate::Explanation>),
    Other(Box<logic::Explanation>),
}

impl Explanation {
    /// Starts from where a player stands. Setters leave their solution entered in a file, and then it
    /// starts from the givens.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the search that counts the solutions, and the inner one unless
    /// there is exactly one.
    pub fn new(game: &Game, budget: Budget<'_>) -> Result<Result<Self, Diagnosis>, Undecided> {
        let is_setters = !game.filled().digits().contains(&0)
            && game.entries == Game::new(game.puzzle().clone()).entries;
        let start = if is_setters { game.clone().restarted() } else { game.clone() };
        let Some((board, classic)) = start.puzzle().board().zip(start.on_board()) else {
            let marks = start.as_play(budget, |play, rules| {
                let marks = play.candidates(rules)?;
                Ok(rules.only_solution(&start.entered_on(&marks))?.map(|_| marks))
            })?;
            return match marks {
                Ok(marks) => Self::by_rules(&start, &marks, budget).map(Ok),
                Err(improper) => Ok(Err(improper.into())),
            };
        };
        let found = match start.candidates().0 == start.definition.start {
            true => crate::Explanation::of_board(&board, budget)?,
            false => crate::Explanation::of_game(&classic, budget)?,
        };
        Ok(found.map(|own| Self { start, steps: Steps::Classic(own.into()) }).map_err(Into::into))
    }

    /// The same for a draft, which may have several solutions. Its steps hold in all of them, and end
    /// where nothing more follows.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends a search for solutions, and the inner one if there is none.
    pub fn of_draft(game: &Game, budget: Budget<'_>) -> Result<Result<Self, Diagnosis>, Undecided> {
        match Self::new(game, budget)? {
            Err(Diagnosis { improper: Improper::Multiple, .. }) => {}
            found => return Ok(found),
        }
        let digits = game.entered_on(&game.definition.start);
        let left = Solver::new()
            .candidates(&game.definition.starting_with(digits.clone()).into(), budget)?;
        let forced = left.0.iter().filter(|own| own.is_power_of_two()).count();
        // Some classic techniques rest on there being one solution, and none of the others does.
        let mut steps =
            logic::Explanation::new(game.definition.clone(), [&digits, &digits], budget)?;
        steps.unforced = digits.len() - forced;
        Ok(Ok(Self { start: game.clone(), steps: Steps::Other(steps.into()) }))
    }

    /// Whether it is that of a draft with several solutions.
    pub fn has_several(&self) -> bool {
        matches!(&self.steps, Steps::Other(own) if own.unforced > 0)
    }

    /// For marks that leave exactly one solution.
    pub(super) fn by_rules(
        game: &Game,
        marks: &[Digits],
        budget: Budget<'_>,
    ) -> Result<Self, Undecided> {
        let digits = game.entered_on(&game.definition.start);
        let steps = logic::Explanation::new(game.definition.clone(), [&digits, marks], budget)?;
        Ok(Self { start: game.clone(), steps: Steps::Other(steps.into()) })
    }

    pub(super) fn start_with_last_cell(&mut self, budget: Budget<'_>) {
        if let Steps::Other(own) = &mut self.steps {
            own.start_with_last_cell(budget);
        }
    }

    /// From now on a classic puzzle's steps go to the top of the scale, on these threads.
    pub fn deepen(&mut self, threads: Threads) {
        if let Steps::Classic(own) = &mut self.steps {
            **own = own.clone().deep(true).threads(threads);
        }
    }

    /// The next step, unless the budget ends the search for it. Then it may be asked for again.
    /// The budget's effort is for all the steps so far.
    pub fn next_within(&mut self, budget: Budget<'_>) -> Result<Option<Step>, Undecided> {
        match &mut self.steps {
            Steps::Classic(own) => Ok(own.next_within(budget)?.map(Step::from)),
            Steps::Other(own) => own.next_within(budget),
        }
    }

    /// The game before the next step, with all its marks.
    pub fn state(&self) -> Game {
        let mut game = self.start.clone();
        match &self.steps {
            Steps::Classic(own) => game = game.with_classic_work(&own.game(crate::Grid::EMPTY)),
            Steps::Other(own) => [game.entries, game.marks] = own.cells(),
        }
        game.mark_style = Some(MarkStyle::Candidates);
        game
    }

    /// That of the steps so far. After the last, it is what [`Solver::rate`] gives.
    pub fn assessment(&self) -> Assessment {
        match &self.steps {
            Steps::Classic(own) => own.assessment().into(),
            Steps::Other(own) => own.assessment(),
        }
    }

    /// Those of its puzzle.
    pub fn notices(&self) -> Vec<Notice> {
        self.start.puzzle().notices()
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

#[cfg(feature = "serde")]
impl Step {
    /// Its JSON, with the `board` and the `candidates` of the game before it.
    pub fn on(&self, state: &Game) -> impl serde::Serialize + use<'_> {
        #[derive(serde::Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            step: &'a Step,
            board: String,
            candidates: String,
        }
        Keys {
            step: self,
            board: state.filled().to_string(),
            candidates: state.candidates().to_string(),
        }
    }
}
