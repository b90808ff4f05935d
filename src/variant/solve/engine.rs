//! One face for the two searches: the classic one, and that of the variants.

use std::ops::ControlFlow;

use super::search::Search;
use crate::budget::{Budget, Undecided};
use crate::variant::cells::{Digits, each_digit, only};
use crate::variant::definition::classic;

/// Takes a solution, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Digits]) -> bool;

/// It can search from many boards under the same rules, and keeps what it has learnt of them.
pub(in crate::variant) enum Engine<'a> {
    Classic(crate::Solver, Budget<'a>),
    Lanes(Search<'a>),
}

impl Engine<'_> {
    pub(in crate::variant) fn count(
        &mut self,
        start: &[Digits],
        limit: u64,
    ) -> Result<u64, Undecided> {
        match self {
            Self::Classic(solver, budget) => solver.count_within(&classic(start), limit, *budget),
            Self::Lanes(search) => search.run(start, limit, &mut |_| true),
        }
    }

    /// Visits up to `limit` solutions. Returns how many they were.
    pub(in crate::variant) fn each(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: Visit<'_>,
    ) -> Result<u64, Undecided> {
        let mut count = 0;
        let mut counted = |solution: &[Digits]| {
            count += 1;
            visit(solution) && count < limit
        };
        match self {
            Self::Classic(solver, budget) => {
                let _ = solver.for_each_solution_within(&classic(start), *budget, |solution| {
                    let goes_on = counted(&solution.digits().map(|digit| only(digit.into())));
                    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
            }
            Self::Lanes(search) => {
                let (alike, work) = (search.alike(start), search.work);
                let mut solutions = 0;
                search.run(start, limit, &mut |solution| {
                    each_renaming(&mut solution.to_vec(), alike, &mut |solution| {
                        // One solution of an empty 16×16 board stands for 2 × 10¹³.
                        solutions += 1;
                        counted(solution) && work.spend_with(start.len(), solutions).is_ok()
                    })
                })?;
                work.check()?;
            }
        }
        Ok(count)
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
