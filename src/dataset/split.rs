//! Training and test sets that share nothing.

use std::cmp::Reverse;

use super::Form;
use crate::board::Grid;
use crate::budget::{Budget, Undecided};
use crate::logic::{Grade, Rater};
use crate::solve::{Solver, Verdict};

/// The grades, and the boards that have none.
const STRATA: usize = Grade::ALL.len() + 1;

/// What [`split`] needs to know of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The form of its solution, which equivalent puzzles share too; or its own, if it is improper.
    family: Form,
    grade: Option<Grade>,
}

impl Sample {
    pub(crate) fn new(family: Form, grade: Option<Grade>) -> Self {
        Self { family, grade }
    }

    /// Solves and grades the puzzles.
    ///
    /// # Errors
    ///
    /// If the budget ends the work on one of them.
    pub fn of_all(puzzles: &[Grid], budget: Budget<'_>) -> Result<Vec<Self>, Undecided> {
        let rater = Rater::below_extreme().budget(budget);
        let sample = |(puzzle, verdict): (&Grid, Result<Verdict, Undecided>)| {
            let grade = || {
                Ok(rater.rate_proper(puzzle)?.map_or(Grade::Extreme, |found| found.rating.grade()))
            };
            let grade = verdict?.unique().map(|_| grade()).transpose()?;
            Ok(Self::new(Form::of_solution(puzzle, verdict?), grade))
        };
        puzzles.iter().zip(Solver::new().solve_all_within(puzzles, budget)).map(sample).collect()
    }

    /// Its grade, unless it is improper.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    fn stratum(&self) -> usize {
        self.grade.map_or(STRATA - 1, |grade| grade as usize)
    }
}

/// How much is to be tested on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestSize {
    /// A share of the rows, from 0 to 1.
    Share(f64),
    /// So many rows, or all if there are fewer.
    Rows(usize),
}

/// Tells for each row whether it goes into the test set.
///
/// Rows whose puzzles or solutions are equivalent stay together, and each grade gives its share of
/// the test set as nearly as that allows. The result depends on the seed and the puzzles, but not on
/// their order. For classic puzzles it is the same in every version.
pub fn split(samples: &[Sample], test: TestSize, seed: u64) -> Vec<bool> {
    let mut order = Vec::from_iter(samples.iter().map(|sample| sample.family.lot(seed)).zip(0..));
    let family = |&(_, row): &(u64, usize)| &samples[row].family;
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| family(a).cmp(family(b))));

    let mut lacking = quotas(census(samples.iter()), test);
    let mut is_test = vec![false; samples.len()];
    // A family that exceeds a quota is taken only when all that fit have been.
    for may_exceed in [false, true] {
        for rows in order.chunk_by(|a, b| a.0 == b.0 && family(a) == family(b)) {
            let sizes = census(rows.iter().map(|&(_, row)| &samples[row]));
            let pairs = || sizes.into_iter().zip(lacking);
            let fits = pairs().all(|(size, lack)| size <= lack);
            // How much it would lower the sum of the squares of what is lacking.
            let gain: i128 = pairs().map(|(size, lack)| size * (2 * lack - size)).sum();
            if !is_test[rows[0].1] && gain > 0 && (fits || may_exceed) {
                lacking.iter_mut().zip(sizes).for_each(|(lack, size)| *lack -= size);
                rows.iter().for_each(|&(_, row)| is_test[row] = true);
            }
        }
    }
    is_test
}

fn census<'a>(samples: impl Iterator<Item = &'a Sample>) -> [i128; STRATA] {
    let mut sizes = [0; STRATA];
    samples.for_each(|sample| sizes[sample.stratum()] += 1);
    sizes
}

/// Each stratum's part of the test set. The largest remainders are rounded up.
fn quotas(sizes: [i128; STRATA], test: TestSize) -> [i128; STRATA] {
    let all = sizes.iter().sum::<i128>().max(1);
    let wanted = match test {
        TestSize::Share(share) => (share * all as f64).round() as i128,
        TestSize::Rows(rows) => rows as i128,
    };
    let wanted = wanted.clamp(0, all);
    let mut quotas = sizes.map(|size| size * wanted / all);
    let mut strata = Vec::from_iter(0..STRATA);
    strata.sort_by_key(|&stratum| Reverse(sizes[stratum] * wanted % all));
    let left = wanted - quotas.iter().sum::<i128>();
    strata.into_iter().take(left as usize).for_each(|stratum| quotas[stratum] += 1);
    quotas
}
