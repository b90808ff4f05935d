//! How good a proposed solution is.

use super::{Puzzle, Solver};
use crate::budget::{Budget, Undecided};
use crate::variant::cells::{Cell, Digits, MOST_CELLS, only};
use crate::variant::{Definition, Grid};

/// A proposed solution, as it was read from a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// It may have blanks.
    pub grid: Grid,
    /// If it was given as moves: each one's cell and digit, up to the first that cannot be made.
    pub(crate) moves: Option<Vec<(usize, u8)>>,
}

impl From<Grid> for Prediction {
    fn from(grid: Grid) -> Self {
        Self { grid, moves: None }
    }
}

/// The marks of one prediction.
///
/// A cell is right if the solution has its digit. If the puzzle has several, the one that counts is
/// that which follows the prediction wherever it still can, from the top left on. If it has none,
/// no cell is right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Why it is no solution, unless it is one.
    pub violation: Option<String>,
    /// The share of all cells that are right.
    pub cell_accuracy: f64,
    /// The share of the puzzle's blanks that are right, which copying the givens does not raise.
    /// Without blanks it is 1 for a solution, and else 0.
    pub blank_accuracy: f64,
}

impl Score {
    /// `right` has an item for each cell.
    fn new(start: &[Digits], right: impl Iterator<Item = bool>, violation: Option<String>) -> Self {
        let [mut cells, mut blanks, mut right_blanks] = [0_u32; 3];
        for (digits, is_right) in start.iter().zip(right) {
            cells += u32::from(is_right);
            blanks += u32::from(!digits.is_power_of_two());
            right_blanks += u32::from(is_right && !digits.is_power_of_two());
        }
        let blank_accuracy = match blanks {
            0 => u8::from(violation.is_none()).into(),
            _ => f64::from(right_blanks) / f64::from(blanks),
        };
        Self { violation, cell_accuracy: f64::from(cells) / start.len() as f64, blank_accuracy }
    }
}

/// For each cell of a solution, whether the prediction has its digit.
fn agreement<'a>(
    solution: &'a Grid,
    prediction: Option<&'a Grid>,
) -> impl Iterator<Item = bool> + 'a {
    let digits = prediction.filter(|own| own.geometry() == solution.geometry()).map(Grid::digits);
    solution
        .digits()
        .iter()
        .zip(digits.unwrap_or(&[0; MOST_CELLS]))
        .map(|(right, digit)| right == digit)
}

impl Puzzle {
    /// Why a grid is no solution, in words, if it is none.
    pub fn violation(&self, grid: &Grid) -> Option<String> {
        match self.board().zip(grid.classic()) {
            Some((board, grid)) => Some(grid.solves(board.candidates()).err()?.to_string()),
            None => self.definition().violation(grid),
        }
    }

    fn fault_of(&self, prediction: Option<&Grid>) -> Option<String> {
        let geometry = self.geometry();
        let blank = || self.violation(&Grid::new(vec![0; geometry.cell_count()], geometry));
        prediction.map_or_else(blank, |grid| self.violation(grid))
    }

    /// The stated solution, where that knows of rules which we do not.
    #[cfg(feature = "book")]
    pub(crate) fn only_known_solution(&self) -> Option<Grid> {
        self.answer_key().filter(|stated| self.violation(stated).is_none())
    }

    /// The same, even if it breaks a rule, since the setter's words may change what a cage or a box means.
    fn answer_key(&self) -> Option<Grid> {
        let own = self.written().filter(|own| own.may_have_other_rules())?;
        let keeps_givens = |key: &Grid| key.cells().iter().zip(&own.start).all(|(a, b)| a & b != 0);
        own.stated_solution().filter(keeps_givens)
    }
}

impl Definition {
    fn violation(&self, grid: &Grid) -> Option<String> {
        let (layout, digit) =
            (&self.layout, |cell: Cell| usize::from(grid.digits()[usize::from(cell)]));
        let (own, other) = (self.geometry(), grid.geometry());
        if own != other {
            return Some(format!("it is {other}, and the puzzle is {own}"));
        }
        for (cell, &allowed) in layout.cells().zip(&self.start) {
            let fault = match digit(cell) {
                0 => "blank".to_owned(),
                digit if only(digit) & allowed != 0 => continue,
                digit => format!("{}, which the puzzle rules out", layout.numerals().symbol(digit)),
            };
            return Some(format!("{} is {fault}", layout.name(cell)));
        }
        for house in layout.units() {
            let mut pairs = (1..house.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
            if let Some(pair) = pairs.find(|&[a, b]| digit(house[a]) == digit(house[b])) {
                let [a, b] = pair.map(|index| layout.name(house[index]));
                return Some(format!("{a} and {b} hold the same digit"));
            }
        }
        let cells = Vec::from_iter(layout.cells().map(|cell| only(digit(cell))));
        let hold = |count: usize| self.is_obeyed(&self.rules[..count], &cells);
        (!hold(self.rules.len())).then(|| {
            let counts = Vec::from_iter(1..self.rules.len());
            let rule = &self.rules[counts.partition_point(|&count| hold(count))];
            let place = rule.cells.first().map(|&cell| format!(" at {}", layout.name(cell)));
            format!("it breaks the rule `{}`{}", rule.kind.key, place.unwrap_or_default())
        })
    }
}

impl Solver {
    /// The marks of a prediction. To have none is wrong in every cell. A puzzle with rules that are
    /// [not enforced](super::Notice::Unenforced) is scored against its stated solution, if it has one.
    pub fn score(
        self,
        puzzle: &Puzzle,
        prediction: Option<&Grid>,
        budget: Budget<'_>,
    ) -> Result<Score, Undecided> {
        let (own, violation) = (puzzle.definition(), puzzle.fault_of(prediction));
        if let Some(stated) = puzzle.answer_key() {
            let wrong = agreement(&stated, prediction).position(|is_right| !is_right);
            let fault = wrong.map(|cell| {
                let name = own.layout.small_name(cell as Cell);
                violation.unwrap_or_else(|| format!("{name} is not as in the stated solution"))
            });
            return Ok(Score::new(&own.start, agreement(&stated, prediction), fault));
        }
        let right = match prediction.filter(|grid| grid.geometry() == own.geometry()) {
            Some(grid) if violation.is_some() => {
                self.followed(puzzle, grid.digits().iter().copied().enumerate(), budget)?
            }
            _ => vec![violation.is_none(); own.start.len()],
        };
        Ok(Score::new(&own.start, right.into_iter(), violation))
    }

    /// As [`try_solve_all`](Self::try_solve_all), for [`score`](Self::score).
    pub fn try_score_all<'p>(
        self,
        pairs: &'p [(&'p Puzzle, Option<&'p Grid>)],
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Option<Score>> {
        let verdicts = self.try_solve_all(pairs.iter().map(|pair| pair.0), budget);
        pairs.iter().zip(verdicts).map(|(&(puzzle, prediction), verdict)| {
            let start = puzzle.plain_board().ok()?.candidates();
            let solution = verdict.as_ref()?.unique()?;
            let fault = (prediction != Some(solution)).then(|| puzzle.fault_of(prediction));
            Some(Score::new(start.bits(), agreement(solution, prediction), fault.flatten()))
        })
    }

    /// How many of a prediction's moves are right before the first wrong one, unless it is a grid. A move
    /// is right if its cell is empty, and a solution has it with all moves before it.
    pub fn right_moves(
        self,
        puzzle: &Puzzle,
        prediction: &Prediction,
        budget: Budget<'_>,
    ) -> Result<Option<usize>, Undecided> {
        let Some(moves) = &prediction.moves else { return Ok(None) };
        let right = match puzzle.answer_key() {
            Some(key) => moves.iter().map(|&(cell, digit)| key.digits()[cell] == digit).collect(),
            None => self.followed(puzzle, moves.iter().copied(), budget)?,
        };
        Ok(Some(right.into_iter().take_while(|&is_right| is_right).count()))
    }

    /// For each cell and its digit, whether that fits into one solution with those kept before it.
    fn followed(
        self,
        puzzle: &Puzzle,
        digits: impl Iterator<Item = (usize, u8)> + Clone,
        budget: Budget<'_>,
    ) -> Result<Vec<bool>, Undecided> {
        self.on(puzzle, budget, |engine, start| {
            let (mut board, mut solution) = (start.to_vec(), vec![0; start.len()]);
            let mut search = |board: &[Digits], limit, solution: &mut Vec<Digits>| {
                engine.each(board, limit, &mut |found| {
                    solution.copy_from_slice(found);
                    true
                })
            };
            let has_choice = search(&board, 2, &mut solution)? == 2;
            let mut right = Vec::new();
            for (cell, digit) in digits.clone() {
                let (before, digit) =
                    (board[cell], if digit == 0 { 0 } else { only(digit.into()) });
                board[cell] &= digit;
                let is_right = solution[cell] & digit != 0
                    || (has_choice && search(&board, 1, &mut solution)? == 1);
                board[cell] = if is_right { digit } else { before };
                right.push(is_right);
            }
            Ok(right)
        })
    }
}
