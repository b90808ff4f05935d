//! Every solution, of which the search finds only one for each renaming of the digits.

use super::search::Search;
use crate::budget::Undecided;
use crate::variant::cells::{Digits, each_digit, only};

/// Takes a solution, and says whether to go on.
pub(in crate::variant) type Visit<'a> = &'a mut dyn FnMut(&[Digits]) -> bool;

impl Search<'_> {
    /// Visits the solutions, of which no more than `limit` are needed.
    pub(in crate::variant) fn list(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: Visit<'_>,
    ) -> Result<(), Undecided> {
        let (alike, work, mut solutions) = (self.alike(start), self.work, 0);
        self.run(start, limit, &mut |solution| {
            each_renaming(&mut solution.to_vec(), alike, &mut |solution| {
                // One solution of an empty 16×16 board stands for 2 × 10¹³.
                solutions += 1;
                visit(solution) && work.spend_with(start.len(), solutions).is_ok()
            })
        })?;
        work.check()
    }
}

/// Visits the solution with these digits in every order. Returns whether to go on.
fn each_renaming(solution: &mut [Digits], digits: Digits, visit: Visit<'_>) -> bool {
    if digits.count_ones() < 2 {
        return visit(solution);
    }
    let first = digits & digits.wrapping_neg();
    each_digit(digits).map(|other| first ^ only(other)).all(|both| {
        let swap = |cells: &mut [Digits]| {
            cells.iter_mut().filter(|cell| **cell & both != 0).for_each(|cell| *cell ^= both)
        };
        swap(solution);
        let goes_on = each_renaming(solution, digits ^ first, visit);
        swap(solution);
        goes_on
    })
}
