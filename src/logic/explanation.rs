//! The steps that solve a puzzle.

use std::fmt;

use super::position::Position;
use super::walk::{Reach, Walk};
use super::{Assessment, Rating, Step, StepName};
use crate::board::{Candidates, Game, Grid};
use crate::budget::{Budget, Undecided, unlimited};
use crate::solve::{Board, Diagnosis, Improper, Solver, Start};
use crate::threads::Threads;
use crate::transform::{Transform, minlex};

/// The steps that solve a puzzle, found as they are asked for: the first is a hint. They end
/// early if the techniques cannot finish it.
///
/// ```
/// use ninefold::{Explanation, Generator, rate};
///
/// let puzzle = Generator::new(7).puzzle(0);
/// let hardest = Explanation::new(&puzzle)?.max_by_key(|step| step.rating()).unwrap();
/// assert_eq!(hardest.rating(), rate(&puzzle)?.rating);
/// println!("{hardest}");
/// # Ok::<(), ninefold::Improper>(())
/// ```
#[derive(Clone)]
pub struct Explanation {
    walk: Walk,
    reach: Reach,
    /// From the user's board to the one that is walked, and back.
    transforms: [Transform; 2],
    /// Those of its game. A board's are the digits that it starts with.
    givens: Grid,
}

impl Explanation {
    /// Starts from givens, or from pencilmarks as they are.
    ///
    /// # Errors
    ///
    /// If the board does not have exactly one solution.
    pub fn new(board: &impl Board) -> Result<Self, Improper> {
        unlimited(|budget| Self::within(board, budget))
    }

    /// The same, with a budget for the search that counts the solutions.
    pub fn within(
        board: &impl Board,
        budget: Budget<'_>,
    ) -> Result<Result<Self, Improper>, Undecided> {
        Ok(Solver::new().solve_within(board, budget)?.proper().map(|_| Self::of_proper(board)))
    }

    /// Like [`within`](Self::within), but it says what is wrong with an improper board.
    pub fn of_board(
        board: &impl Board,
        budget: Budget<'_>,
    ) -> Result<Result<Self, Diagnosis>, Undecided> {
        Ok(match Self::within(board, budget)? {
            Ok(explanation) => Ok(explanation),
            Err(_) => Err(Diagnosis::within(board, budget)?.unwrap_or(Diagnosis::Unsolvable)),
        })
    }

    /// The same from where a player stands.
    pub fn of_game(game: &Game, budget: Budget<'_>) -> Result<Result<Self, Diagnosis>, Undecided> {
        let game = game.without_notes(budget)?;
        let marks = game.candidates();
        let found = match marks.singles() {
            digits if Candidates::from(digits) == marks => Self::of_board(&digits, budget)?,
            _ => Self::of_board(&marks, budget)?,
        };
        let (walk, transforms) = (Walk::new(Position::from_game(&game)), [Transform::IDENTITY; 2]);
        Ok(found.map(|explanation| Self { walk, transforms, givens: game.givens, ..explanation }))
    }

    fn of_proper(board: &impl Board) -> Self {
        let (position, transform) = match board.start() {
            Start::Givens(grid) => {
                let (form, transform) = minlex(grid);
                (Position::from_givens(&form), transform)
            }
            Start::Candidates(marks) => (Position::from_marks(marks), Transform::IDENTITY),
        };
        let transforms = [transform, transform.inverse()];
        let givens = transforms[1].apply(position.grid());
        Self { walk: Walk::new(position), reach: Reach::USUAL, transforms, givens }
    }

    /// Whether a proper puzzle comes to a step of this name before any that is above the ceiling.
    pub(crate) fn has_step(
        puzzle: &Grid,
        name: StepName,
        ceiling: Rating,
        budget: Budget<'_>,
    ) -> Result<bool, Undecided> {
        let mut walk = Self::of_proper(puzzle).walk;
        while let Some(step) = walk.advance(Reach { ceiling, ..Reach::USUAL }, budget)? {
            if step.rating() > ceiling || name.names(&step) {
                return Ok(step.rating() <= ceiling);
            }
        }
        Ok(false)
    }

    /// Goes on to the top of the scale, as [`Rater::deep`](crate::Rater::deep) does.
    #[must_use]
    pub fn deep(self, is_deep: bool) -> Self {
        Self { reach: Reach { is_deep, ..self.reach }, ..self }
    }

    /// Shares the search for each deep step among threads, with the same result.
    #[must_use]
    pub fn threads(self, threads: Threads) -> Self {
        Self { reach: Reach { threads, ..self.reach }, ..self }
    }

    /// The next step, unless the budget ends the search for it. Then it may be asked for again.
    /// The budget's effort is for all the steps so far.
    pub fn next_within(&mut self, budget: Budget<'_>) -> Result<Option<Step>, Undecided> {
        let before = self.walk.position.clone();
        let Some(mut step) = self.walk.advance(self.reach, budget)? else { return Ok(None) };
        step.note_marks(&before);
        step.map_back(&self.transforms[0], &self.transforms[1]);
        Ok(Some(step))
    }

    /// Takes all the steps that are left, without putting them into words.
    #[cfg(feature = "variant")]
    pub(crate) fn finish(&mut self, budget: Budget<'_>) -> Result<Assessment, Undecided> {
        while self.walk.advance(self.reach, budget)?.is_some() {}
        Ok(self.assessment())
    }

    /// The pencilmarks before the next step. A filled cell has its digit alone.
    pub fn candidates(&self) -> Candidates {
        self.transforms[1].apply_to_candidates(&self.walk.position.marks())
    }

    /// The digits that are placed before the next step.
    pub fn filled(&self) -> Grid {
        self.transforms[1].apply(self.walk.position.grid())
    }

    /// Both of those, as a game with these givens: what a picture of the next step is drawn on.
    pub fn game(&self, givens: Grid) -> Game {
        Game::with_digits(givens, &self.filled()).with_candidates(self.candidates())
    }

    /// The same with the givens that it started from.
    pub fn state(&self) -> Game {
        self.game(self.givens)
    }

    /// The hardest step so far. After the last, it is what [`rate`](crate::rate) gives.
    pub fn assessment(&self) -> Assessment {
        self.walk.so_far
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
        f.debug_tuple("Explanation").field(&self.candidates()).finish()
    }
}
