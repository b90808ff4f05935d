//! Finds counting arguments, which clauses can only prove case by case.
//!
//! Take equally many rows and columns. The cells in only the rows hold the same digits as those in
//! only the columns, and pencilmarks can contradict that. Every such argument is a weight for each
//! digit in each unit. A candidate scores its three weights, so any solution scores the sum of all
//! weights. If the cells' best candidates score less than that, there is no solution; and if only a
//! little more, candidates that fall further short than that are impossible.
//!
//! Iterative scaling finds the weights. Each candidate has a mass, and the masses of each cell and
//! of each digit in each unit are scaled in turn to add up to 1. Where that cannot be, the factors
//! run away, and their logarithms are the weights. The proof is checked in integers, so rounding
//! can lose one, but never make one.

use std::array::from_fn;

use crate::board::{Cell, ones};
use crate::solve::Frame;

/// The rounds between two checks. A count that just fits shows only as masses that halve when the
/// rounds double, so each window is as long as all before it.
const WINDOWS: [u32; 6] = [8, 8, 16, 32, 64, 128];
/// Weights are logarithms in these units. The rounding of 243 of them stays far below ln 2.
const PRECISION: f32 = 65536.0;
/// Keeps masses away from the denormal numbers, which are slow.
const LEAST_MASS: f32 = 1e-12;

type Digits = [f32; 9];

/// For each candidate, roughly the share of the solutions that have it.
pub(super) type Masses = [Digits; 81];

fn units_of(cell: usize) -> [usize; 3] {
    let cell = Cell::at(cell);
    [cell.row(), 9 + cell.column(), 18 + cell.row() / 3 * 3 + cell.column() / 3]
}

/// Takes impossible candidates off a board without an empty cell. None if it has no solution.
pub(super) fn weigh(board: &mut Frame) -> Option<Masses> {
    let units: [[usize; 3]; 81] = from_fn(units_of);
    let mut masses = [[1.0_f32; 9]; 81];
    for rounds in WINDOWS {
        for (masses, &digits) in masses.iter_mut().zip(&*board) {
            *masses =
                from_fn(|d| if digits & 1 << d == 0 { 0.0 } else { masses[d].max(LEAST_MASS) });
        }
        let mut factors = [[1.0; 9]; 27];
        (0..rounds).for_each(|_| scale(&mut masses, &mut factors, &units));
        let weights =
            factors.map(|unit| unit.map(|factor| i64::from((factor.ln() * PRECISION) as i32)));
        if !prove(board, &weights, &units)? {
            break;
        }
    }
    Some(masses)
}

fn scale(masses: &mut Masses, factors: &mut [Digits; 27], units: &[[usize; 3]; 81]) {
    for cell in masses.iter_mut() {
        let factor = cell.iter().sum::<f32>().max(LEAST_MASS).recip();
        *cell = cell.map(|mass| mass * factor);
    }
    for kind in 0..3 {
        let mut sums = [[0.0_f32; 9]; 9];
        for (cell, units) in masses.iter().zip(units) {
            let sum = &mut sums[units[kind] - 9 * kind];
            *sum = from_fn(|digit| sum[digit] + cell[digit]);
        }
        for (sum, total) in sums.iter_mut().zip(&mut factors[9 * kind..]) {
            *sum = sum.map(|sum| sum.max(LEAST_MASS).recip());
            *total = from_fn(|digit| total[digit] * sum[digit]);
        }
        for (cell, units) in masses.iter_mut().zip(units) {
            let factor = &sums[units[kind] - 9 * kind];
            *cell = from_fn(|digit| cell[digit] * factor[digit]);
        }
    }
}

/// Draws what follows from any weights. Returns whether the masses are still on the move.
fn prove(board: &mut Frame, weights: &[[i64; 9]; 27], units: &[[usize; 3]; 81]) -> Option<bool> {
    let score = |cell: usize, digit: usize| {
        units[cell].iter().map(|&unit| weights[unit][digit]).sum::<i64>()
    };
    let best: [i64; 81] =
        from_fn(|cell| ones(board[cell].into()).map(|digit| score(cell, digit)).max().unwrap_or(0));
    let slack = best.iter().sum::<i64>() - weights.as_flattened().iter().sum::<i64>();
    let mut furthest = 0;
    for (cell, digits) in board.iter_mut().enumerate() {
        for digit in ones((*digits).into()) {
            let shortfall = best[cell] - score(cell, digit);
            *digits &= !(u16::from(shortfall > slack) << digit);
            furthest = furthest.max(shortfall);
        }
    }
    // A mass that is bound for zero falls by ln 2 or more in each window.
    (slack >= 0).then_some(furthest > PRECISION as i64 / 4)
}
