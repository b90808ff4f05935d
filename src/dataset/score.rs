//! How good a proposed solution is.

use crate::board::{Candidates, Cell, Grid, Violation};
use crate::budget::{Budget, Undecided};
use crate::solve::{Board, Solver, Verdict};

/// The marks of one prediction.
///
/// A cell is right if the solution has its digit. If the puzzle has several, the one that counts is
/// that which follows the prediction wherever it still can, from the top left on. If it has none,
/// no cell is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    violation: Option<Violation>,
    right_cells: u8,
    right_blanks: u8,
    blanks: u8,
}

impl Score {
    /// Whether the prediction is a solution: any one, if there are several.
    pub fn is_solved(&self) -> bool {
        self.violation.is_none()
    }

    /// The first rule that it breaks.
    pub fn violation(&self) -> Option<Violation> {
        self.violation
    }

    /// The share of all 81 cells that are right.
    pub fn cell_accuracy(&self) -> f64 {
        f64::from(self.right_cells) / 81.0
    }

    /// The share of the puzzle's blanks that are right, which copying the givens does not raise.
    /// Without blanks it is 1 if the prediction is solved, and else 0.
    pub fn blank_accuracy(&self) -> f64 {
        match self.blanks {
            0 => u8::from(self.is_solved()).into(),
            blanks => f64::from(self.right_blanks) / f64::from(blanks),
        }
    }

    fn new(puzzle: &Candidates, prediction: &Grid, solution: &Grid) -> Self {
        let violation = prediction.solves(*puzzle).err();
        let mut score = Self { violation, right_cells: 0, right_blanks: 0, blanks: 0 };
        for ((&digit, &right), marks) in
            prediction.digits().iter().zip(solution.digits()).zip(puzzle.bits())
        {
            let (is_right, is_blank) = (digit != 0 && digit == right, !marks.is_power_of_two());
            score.right_cells += u8::from(is_right);
            score.right_blanks += u8::from(is_right && is_blank);
            score.blanks += u8::from(is_blank);
        }
        score
    }
}

/// Scores each prediction against its puzzle.
///
/// # Errors
///
/// If the budget ends one of the searches.
///
/// # Panics
///
/// If there are not as many predictions as puzzles.
pub fn score_all(
    puzzles: &[impl Board],
    predictions: &[Grid],
    budget: Budget<'_>,
) -> Result<Vec<Score>, Undecided> {
    assert_eq!(puzzles.len(), predictions.len(), "each puzzle needs one prediction");
    let verdicts = Solver::new().solve_all_within(puzzles, budget);
    let rows = puzzles.iter().zip(predictions).zip(verdicts);
    rows.map(|((puzzle, prediction), verdict)| {
        let puzzle = puzzle.start().candidates();
        let solution = match verdict? {
            Verdict::NoSolution => Grid::EMPTY,
            Verdict::Unique(solution) => solution,
            Verdict::Multiple if prediction.solves(puzzle).is_ok() => *prediction,
            Verdict::Multiple => followed(puzzle, prediction, budget)?,
        };
        Ok(Score::new(&puzzle, prediction, &solution))
    })
    .collect()
}

/// The digits of the prediction that fit into one solution, each with those kept before it.
fn followed(
    mut puzzle: Candidates,
    prediction: &Grid,
    budget: Budget<'_>,
) -> Result<Grid, Undecided> {
    let mut kept = Grid::EMPTY;
    for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, prediction[cell]?))) {
        let mut tried = puzzle;
        tried.set(cell, puzzle[cell] & digit.into());
        if Solver::new().count_within(&tried, 1, budget)? == 1 {
            puzzle = tried;
            kept.set(cell, Some(digit));
        }
    }
    Ok(kept)
}
