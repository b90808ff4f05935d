//! How good a proposed solution is.

use super::cells::{Digits, only};
use super::{Definition, Grid, Solver};
use crate::board::symbol;
use crate::budget::{Budget, Undecided, unlimited};

/// The marks of one prediction, by the rules of `dataset::Score`.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Score {
    pub violation: Option<String>,
    pub cell_accuracy: f64,
    pub blank_accuracy: f64,
}

impl Definition {
    /// Why a grid is no solution, in words, if it is none.
    pub fn violation(&self, grid: &Grid) -> Option<String> {
        let (layout, digit) = (&self.layout, |cell: u8| usize::from(grid.0[usize::from(cell)]));
        if grid.size() != self.size() {
            return Some(format!(
                "it is {0}×{0}, and the puzzle is {1}×{1}",
                grid.size(),
                self.size()
            ));
        }
        for (cell, &allowed) in layout.cells().zip(&self.start) {
            match digit(cell) {
                0 => return Some(format!("{} is blank", layout.name(cell))),
                digit if only(digit) & allowed != 0 => {}
                digit => {
                    return Some(format!(
                        "{} is {}, which the puzzle rules out",
                        layout.name(cell),
                        symbol(digit)
                    ));
                }
            }
        }
        for house in layout.houses() {
            let mut pairs = (1..house.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
            if let Some(pair) = pairs.find(|&[a, b]| digit(house[a]) == digit(house[b])) {
                let [a, b] = pair.map(|index| layout.name(house[index]));
                return Some(format!("{a} and {b} hold the same digit"));
            }
        }
        let cells = Vec::from_iter(layout.cells().map(|cell| only(digit(cell))));
        let hold = |count: usize| {
            unlimited(|budget| Solver::new().obeys(self, &self.rules[..count], &cells, budget))
        };
        (!hold(self.rules.len())).then(|| {
            let counts = Vec::from_iter(1..self.rules.len());
            let rule = &self.rules[counts.partition_point(|&count| hold(count))];
            let place = rule.cells.first().map(|&cell| format!(" at {}", layout.name(cell)));
            format!("it breaks the rule `{}`{}", rule.kind.key, place.unwrap_or_default())
        })
    }
}

impl Solver {
    #[doc(hidden)]
    pub fn score(
        self,
        puzzle: &Definition,
        prediction: Option<&Grid>,
        budget: Budget<'_>,
    ) -> Result<Score, Undecided> {
        let blank = Grid(vec![0; puzzle.start.len()]);
        let violation = puzzle.violation(prediction.unwrap_or(&blank));
        let prediction = prediction.filter(|grid| grid.size() == puzzle.size()).unwrap_or(&blank);
        let right = match violation {
            None => vec![true; puzzle.start.len()],
            Some(_) => self.followed(puzzle, prediction, budget)?,
        };
        let share = |counts: fn(&Digits) -> bool| {
            let marks = Vec::from_iter(
                puzzle.start.iter().zip(&right).filter(|(digits, _)| counts(digits)),
            );
            let share =
                marks.iter().filter(|(_, is_right)| **is_right).count() as f64 / marks.len() as f64;
            if marks.is_empty() { u8::from(violation.is_none()).into() } else { share }
        };
        let (cell_accuracy, blank_accuracy) =
            (share(|_| true), share(|digits| !digits.is_power_of_two()));
        Ok(Score { violation, cell_accuracy, blank_accuracy })
    }

    /// For each digit of the prediction, whether it fits into one solution with those kept before it.
    fn followed(
        self,
        puzzle: &Definition,
        prediction: &Grid,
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
            for (cell, &digit) in prediction.0.iter().enumerate() {
                let (before, digit) =
                    (board[cell], if digit == 0 { 0 } else { only(digit.into()) });
                board[cell] &= digit;
                right.push(
                    solution[cell] & digit != 0
                        || (has_choice && search(&board, 1, &mut solution)? == 1),
                );
                board[cell] = if right[cell] { digit } else { before };
            }
            Ok(right)
        })
    }
}
