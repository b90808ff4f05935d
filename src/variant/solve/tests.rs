//! The search at every width of vector, with the 32 lanes that only these tests have.

use crate::Budget;
use crate::variant::{Puzzle, Solver};

#[test]
fn every_back_end_counts_alike() {
    for (cells, rules, count) in
        [(36, "diagonal", 8640), (81, "anti-knight,anti-king,non-consecutive", 72)]
    {
        let puzzle =
            ".".repeat(cells).parse::<Puzzle>().unwrap().with(rules.parse().unwrap()).unwrap();
        for solver in crate::Solver::available().map(Solver::from) {
            assert_eq!(solver.count(&puzzle, u64::MAX, Budget::UNLIMITED), Ok(count), "{solver:?}");
        }
    }
}
