//! The houses and the sums as linear equations, which show what holds for all of them together.
//!
//! Take any weight for each digit in each house, and for each sum. A candidate scores the weights of
//! its houses, and those of its sums times what it adds to them. Then every solution has the same
//! score. So if a candidate *costs* what it scores below its cell's best, the costs of every solution
//! add up to one known *slack*. If that is negative, there is no solution. If it is small, few
//! candidates can be afforded.
//!
//! Iterative scaling finds good weights, as in the classic solver's weighing. Costs and slack are
//! then computed from them in integers, so rounding can weaken an argument, but never make it wrong.

use std::array::from_fn;

use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};
use crate::variant::model::Sum;
use crate::variant::work::Work;

/// Weights are logarithms in these units, so that small ones survive the rounding.
const PRECISION: f32 = 65536.0;
/// Keeps masses away from zero, and from the denormal numbers, which are slow.
const LEAST_MASS: f32 = 1e-10;
/// A digit with less mass in a house catches up over several rounds, so that no factor explodes.
const LEAST_PRESENT: f32 = 0.25;
/// The rounds before the first check. Each later window is as long as all before it.
const FIRST_WINDOW: usize = 8;
/// The masses are at rest once no candidate's falls by more than this logarithm in a window.
const AT_REST: f32 = 0.1;
/// Weights are best where the totals are just out of reach. So they are pushed by up to this.
const PUSH: f32 = 2.0;
/// The houses undo a part of each tilt, so it goes further than Newton's method would.
const OVERSHOOT: f32 = 1.5;
/// The most that one step tilts a sum, since the method overshoots far from its goal.
const STEEPEST: f32 = 0.7;
/// Added to a sum's variance, which is zero once its cells are filled.
const LEAST_VARIANCE: f32 = 0.05;
/// A candidate is likely if it has this share of its cell's greatest mass.
const LIKELY: f32 = 0.7;
/// Costs are of use if random candidates would cost so many times the slack. Hard killers stay below.
const TIGHT: i64 = 2;

/// A number for each digit.
type PerDigit<T> = [T; 16];

const DIGITS: PerDigit<f32> =
    [1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15., 16.];

pub(super) struct Relaxation {
    size: usize,
    houses: Vec<CellSet>,
    sums: Vec<Sum>,
}

/// In every solution, the costs of the cells' digits add up to the slack.
pub(super) struct Costs {
    pub(super) cells: Vec<PerDigit<i64>>,
    pub(super) slack: i64,
}

/// What a weighing shows of a board.
pub(super) enum Finding {
    NoSolution,
    /// Few candidates can be afforded. With the costs come each cell's likely digits.
    Tight(Costs, Vec<Digits>),
    Loose,
}

impl Costs {
    /// Those of each cell's candidates.
    fn of<'a>(&'a self, board: &'a [Digits]) -> impl Iterator<Item = impl Iterator<Item = i64>> {
        let cells = self.cells.iter().zip(board);
        cells.map(|(own, &digits)| each_digit(digits).map(|digit| own[digit - 1]))
    }

    fn are_tight(&self, board: &[Digits]) -> bool {
        let totals = self.of(board).map(Iterator::sum::<i64>).zip(board);
        let means = totals.map(|(total, digits)| total / i64::from(digits.count_ones().max(1)));
        means.sum::<i64>() > TIGHT * self.slack
    }
}

/// What some rounds have scaled the masses by.
struct Factors {
    /// For each digit in each house.
    houses: Vec<PerDigit<f32>>,
    /// For each sum, the logarithm of the factor for each 1 that a candidate adds to it.
    tilts: Vec<f32>,
}

impl Relaxation {
    pub(super) fn new(size: usize, houses: Vec<CellSet>, mut sums: Vec<Sum>) -> Self {
        sums.retain(|sum| sum.condition.is_empty());
        Self { size, houses, sums }
    }

    /// Takes up to twice so many rounds.
    pub(super) fn weigh(
        &self,
        board: &[Digits],
        rounds: usize,
        work: &Work<'_>,
    ) -> Result<Finding, Undecided> {
        let mut masses = vec![[1.0; 16]; board.len()];
        let mut totals = Vec::from_iter(self.sums.iter().map(|sum| sum.total as f32));
        let (mut leanings, mut done) = (vec![0.0; totals.len()], 0);
        while done < rounds {
            let window = done.max(FIRST_WINDOW);
            let factors = self.scale(board, &mut masses, &totals, window, work)?;
            let costs = self.costs(board, &factors);
            if costs.slack < 0 {
                return Ok(Finding::NoSolution);
            }
            leanings.iter_mut().zip(&factors.tilts).for_each(|(leaning, tilt)| *leaning += tilt);
            done += window;
            if costs.of(board).flatten().all(|cost| cost < whole(AT_REST)) {
                break;
            }
        }
        let likely = masses.iter().map(likely).collect();
        // Each total goes further in the direction in which it was hard to reach.
        let most = leanings.iter().fold(LEAST_MASS, |most, leaning| leaning.abs().max(most));
        totals
            .iter_mut()
            .zip(leanings)
            .for_each(|(total, leaning)| *total += PUSH * leaning / most);
        // The first window lets the masses settle, so that the second shows only where they run away.
        self.scale(board, &mut masses, &totals, done / 2, work)?;
        let costs = self.costs(board, &self.scale(board, &mut masses, &totals, done / 2, work)?);
        Ok(match costs.slack {
            ..0 => Finding::NoSolution,
            _ if costs.are_tight(board) => Finding::Tight(costs, likely),
            _ => Finding::Loose,
        })
    }

    /// Scales the masses for so many rounds. Each round gives every sum its total on average, and
    /// every cell and every digit in a house a mass of 1.
    fn scale(
        &self,
        board: &[Digits],
        masses: &mut [PerDigit<f32>],
        totals: &[f32],
        rounds: usize,
        work: &Work<'_>,
    ) -> Result<Factors, Undecided> {
        let terms: usize = self.sums.iter().map(|sum| sum.terms.len()).sum();
        let houses = Vec::from_iter(self.houses.iter().map(|house| house.to_vec()));
        let mut factors =
            Factors { houses: vec![[1.0; 16]; houses.len()], tilts: vec![0.0; totals.len()] };
        for _ in 0..rounds {
            work.spend(4 * terms + 2 * board.len() + self.size * self.houses.len())?;
            for ((sum, &total), all) in self.sums.iter().zip(totals).zip(&mut factors.tilts) {
                *all += tilt(masses, sum, total);
            }
            for (cell, &digits) in masses.iter_mut().zip(board) {
                let factor = added(cell).max(LEAST_MASS).recip();
                *cell = from_fn(|digit| {
                    if digits & 1 << digit == 0 {
                        0.0
                    } else {
                        (cell[digit] * factor).max(LEAST_MASS)
                    }
                });
            }
            for (cells, all) in houses.iter().zip(&mut factors.houses) {
                let mut present = [0.0; 16];
                for &cell in cells {
                    present = from_fn(|digit| present[digit] + masses[usize::from(cell)][digit]);
                }
                let factor = present.map(|mass| mass.max(LEAST_PRESENT).recip());
                *all = product(all, &factor);
                for &cell in cells {
                    masses[usize::from(cell)] = product(&masses[usize::from(cell)], &factor);
                }
            }
        }
        Ok(factors)
    }

    /// What follows from any factors, taken as weights.
    fn costs(&self, board: &[Digits], factors: &Factors) -> Costs {
        let (mut scores, mut slack) = (vec![[0; 16]; board.len()], 0);
        let mut add = |cell: Cell, more: PerDigit<i64>| {
            let own: &mut PerDigit<i64> = &mut scores[usize::from(cell)];
            *own = from_fn(|digit| own[digit] + more[digit]);
        };
        for (cells, factors) in self.houses.iter().zip(&factors.houses) {
            let weights =
                from_fn(|digit| if digit < self.size { whole(factors[digit].ln()) } else { 0 });
            slack -= weights.iter().sum::<i64>();
            cells.iter().for_each(|cell| add(cell, weights));
        }
        for (sum, &tilt) in self.sums.iter().zip(&factors.tilts) {
            slack -= whole(tilt) * i64::from(sum.total);
            for &(cell, factor) in &sum.terms {
                add(cell, from_fn(|digit| whole(tilt) * i64::from(factor) * (digit as i64 + 1)));
            }
        }
        for (own, &digits) in scores.iter_mut().zip(board) {
            let best = each_digit(digits).map(|digit| own[digit - 1]).max().unwrap_or_default();
            (*own, slack) = (own.map(|score| best - score), slack + best);
        }
        Costs { cells: scores, slack }
    }
}

/// Favours the high or the low digits of a sum's cells, by one step of Newton's method towards this
/// total. Returns the step.
fn tilt(masses: &mut [PerDigit<f32>], sum: &Sum, total: f32) -> f32 {
    let (mut mean, mut variance) = (0.0, LEAST_VARIANCE);
    for &(cell, factor) in &sum.terms {
        let (own, factor) = (&masses[usize::from(cell)], factor as f32);
        let (first, mass) = (product(own, &DIGITS), added(own).max(LEAST_MASS));
        let (digit, square) = (added(&first) / mass, added(&product(&first, &DIGITS)) / mass);
        mean += factor * digit;
        variance += factor * factor * (square - digit * digit);
    }
    let most = STEEPEST / sum.terms.iter().fold(1, |most, term| term.1.abs().max(most)) as f32;
    let step = (OVERSHOOT * (total - mean) / variance).clamp(-most, most);
    for terms in sum.terms.chunk_by(|a, b| a.1 == b.1) {
        let (ratio, mut power) = ((step * terms[0].1 as f32).exp(), 1.0);
        let powers = from_fn(|_| {
            power *= ratio;
            power
        });
        for &(cell, _) in terms {
            masses[usize::from(cell)] = product(&masses[usize::from(cell)], &powers);
        }
    }
    step
}

/// A weight as an integer. Whatever is too large, or no number, becomes one too.
fn whole(weight: f32) -> i64 {
    i64::from((weight * PRECISION) as i32)
}

fn likely(masses: &PerDigit<f32>) -> Digits {
    let least = LIKELY * masses.iter().copied().fold(0.0, f32::max);
    (1..=16).filter(|digit| masses[digit - 1] >= least).map(only).sum()
}

fn product(a: &PerDigit<f32>, b: &PerDigit<f32>) -> PerDigit<f32> {
    from_fn(|digit| a[digit] * b[digit])
}

/// In an order that suits vectors.
fn added(masses: &PerDigit<f32>) -> f32 {
    let [a, b, c, d] = from_fn(|i| (masses[i] + masses[i + 4]) + (masses[i + 8] + masses[i + 12]));
    (a + c) + (b + d)
}
