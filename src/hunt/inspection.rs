//! What hunters ask of a puzzle.

use super::stems::{clues, same_pattern, without};
use crate::board::{Candidate, Cell, Grid};
use crate::logic::backdoor;
use crate::solve::{Improper, Solver};
use crate::transform::{Transform, automorphisms};

/// The facts of a proper puzzle, besides its rating.
///
/// ```
/// use ninefold::hunt::Inspection;
///
/// let facts = Inspection::of(&ninefold::Generator::new(7).puzzle(0))?;
/// assert!(facts.spare.is_empty() && facts.symmetries.is_empty() && facts.automorphisms == 1);
/// # Ok::<(), ninefold::Improper>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// The clues that can go, each by itself. A minimal puzzle has none.
    pub spare: Vec<Cell>,
    /// The moves that leave the pattern of its clues as it is: `half-turn`, `quarter-turn`, `mirror`
    /// (left to right), `flip` (top to bottom), `diagonal` (from the top left) and `antidiagonal`.
    pub symmetries: Vec<&'static str>,
    /// How many transforms leave the puzzle as it is, the identity included.
    pub automorphisms: usize,
    /// A smallest backdoor: digits of the solution with which naked and hidden singles finish it.
    pub backdoor: Vec<Candidate>,
}

impl Inspection {
    /// # Errors
    ///
    /// If the board does not have exactly one solution.
    pub fn of(puzzle: &Grid) -> Result<Self, Improper> {
        let solution = Solver::new().solve(puzzle).proper()?;
        let verdicts = Solver::new()
            .solve_all(&Vec::from_iter(clues(puzzle).map(|clue| without(*puzzle, clue))));
        let spare = clues(puzzle).zip(verdicts).filter(|(_, verdict)| verdict.status() == 1);
        let keeps_pattern = |transform: &Transform| same_pattern(puzzle, &transform.apply(puzzle));
        let moves = [
            ("half-turn", Transform::rotate(2)),
            ("quarter-turn", Transform::rotate(1)),
            ("mirror", Transform::FLIP_LEFT_RIGHT),
            ("flip", Transform::FLIP_UP_DOWN),
            ("diagonal", Transform::TRANSPOSE),
            ("antidiagonal", Transform::TRANSPOSE.then(&Transform::rotate(2))),
        ];
        Ok(Self {
            spare: spare.map(|(clue, _)| clue.cell).collect(),
            symmetries: moves
                .iter()
                .filter(|(_, transform)| keeps_pattern(transform))
                .map(|&(name, _)| name)
                .collect(),
            // What leaves a puzzle as it is leaves its only solution so too.
            automorphisms: automorphisms(&solution).filter(keeps_pattern).count(),
            backdoor: backdoor(puzzle, &solution),
        })
    }
}
