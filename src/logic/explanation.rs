//! The steps that solve a puzzle, and its rating.

use std::error::Error;
use std::fmt;

use super::position::Position;
use super::{Rating, Step, Technique, ladder};
use crate::board::{Candidates, Grid};
use crate::solve::{Board, Solver, Start, Verdict};
use crate::symmetry::{Transform, minlex};

/// Why a board cannot be rated, explained or minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Improper {
    /// It has no solution.
    NoSolution,
    /// It has several.
    Multiple,
}

impl fmt::Display for Improper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "the board has no solution",
            Self::Multiple => "the board has several solutions",
        })
    }
}

impl Error for Improper {}

impl Improper {
    pub(crate) fn check(verdict: Verdict) -> Result<(), Self> {
        match verdict {
            Verdict::Unique(_) => Ok(()),
            Verdict::NoSolution => Err(Self::NoSolution),
            Verdict::Multiple => Err(Self::Multiple),
        }
    }
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// That of its hardest step: 0.0 for a full grid, or [`Rating::BEYOND`].
    pub rating: Rating,
    /// The technique of the first step with that rating, if there is one.
    pub hardest: Option<Technique>,
}

/// Rates a puzzle. Equivalent puzzles get the same rating, since it is their [`minlex`] form
/// that is rated.
///
/// # Errors
///
/// If the board does not have exactly one solution.
///
/// ```
/// use ninefold::{Explanation, Generator, rate};
///
/// let puzzle = Generator::new(7).puzzle(0);
/// let rating = rate(&puzzle)?.rating;
/// println!("{rating} {}", rating.grade());
///
/// let hardest = Explanation::new(&puzzle)?.max_by_key(|step| step.rating()).unwrap();
/// assert_eq!(hardest.rating(), rating);
/// println!("{hardest}");
/// # Ok::<(), ninefold::Improper>(())
/// ```
pub fn rate(puzzle: &Grid) -> Result<Assessment, Improper> {
    Improper::check(Solver::new().solve(puzzle)).map(|()| rate_up_to(puzzle, Rating::BEYOND))
}

/// Rates a puzzle that is known to be proper. If it is harder than `ceiling`, that is all that
/// the result says.
pub(crate) fn rate_up_to(puzzle: &Grid, ceiling: Rating) -> Assessment {
    let mut walk = Walk::new(Position::from_givens(&minlex(puzzle).0));
    while walk.so_far.rating <= ceiling && walk.advance(ceiling).is_some() {}
    walk.so_far
}

#[derive(Clone)]
struct Walk {
    position: Position,
    so_far: Assessment,
}

impl Walk {
    fn new(position: Position) -> Self {
        Self { position, so_far: Assessment { rating: Rating::from_tenths(0), hardest: None } }
    }

    fn advance(&mut self, ceiling: Rating) -> Option<Step> {
        if self.position.empty_cells().is_empty() {
            return None;
        }
        let Some(step) = ladder::next_step(&self.position, ceiling) else {
            self.so_far = Assessment { rating: Rating::BEYOND, hardest: None };
            return None;
        };
        self.position.apply(&step);
        if step.rating > self.so_far.rating {
            self.so_far = Assessment { rating: step.rating, hardest: Some(step.technique) };
        }
        Some(step)
    }
}

/// The steps that solve a puzzle, found as they are asked for: the first is a hint. They end
/// early if the techniques cannot finish it.
#[derive(Clone)]
pub struct Explanation {
    walk: Walk,
    /// From the user's board to the one that is walked, and back.
    transforms: [Transform; 2],
}

impl Explanation {
    /// Starts from givens, or from pencilmarks as they are.
    ///
    /// # Errors
    ///
    /// If the board does not have exactly one solution.
    pub fn new(board: &impl Board) -> Result<Self, Improper> {
        Improper::check(Solver::new().solve(board))?;
        let (position, transform) = match board.start() {
            Start::Givens(grid) => {
                let (form, transform) = minlex(grid);
                (Position::from_givens(&form), transform)
            }
            Start::Candidates(marks) => (Position::from_marks(marks), Transform::IDENTITY),
        };
        Ok(Self { walk: Walk::new(position), transforms: [transform, transform.inverse()] })
    }

    /// The pencilmarks before the next step. A filled cell has its digit alone.
    pub fn candidates(&self) -> Candidates {
        self.transforms[1].apply_to_candidates(&self.walk.position.marks())
    }

    /// The hardest step so far. After the last, it is what [`rate`] gives.
    pub fn assessment(&self) -> Assessment {
        self.walk.so_far
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let mut step = self.walk.advance(Rating::BEYOND)?;
        step.map_back(&self.transforms[0], &self.transforms[1]);
        Some(step)
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Explanation").field(&self.candidates()).finish()
    }
}
