//! The search at every width of vector, with the 32 lanes that only these tests have; and the weighing.

use super::prices::prices;
use super::program::Program;
use super::relaxation::Finding;
use super::symmetry::Symmetry;
use super::worker::Worker;
use crate::simd::Backend;
use crate::variant::cells::{Cell, only, up_to};
use crate::variant::layout::Layout;
use crate::variant::model::{Model, Sum};
use crate::variant::work::Work;
use crate::variant::{Puzzle, Solver};
use crate::{Budget, Generator};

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

/// The sums of a grid's low digits are hard to reach, and so are those less its high ones.
#[test]
fn a_solution_costs_exactly_the_slack_and_can_be_afforded() {
    let (layout, board, work) = (Layout::boxed(9), [up_to(9); 81], &Work::new(Budget::UNLIMITED));
    for number in 0..20 {
        let grid = Generator::new(5).full_grid(number);
        let digit = |cell: Cell| usize::from(grid.digits()[usize::from(cell)]);
        let factor = |cell| [1 + i32::from(cell % 2), 0, -1][(digit(cell) - 1) / 3];
        let sum = |first: Cell| {
            let terms = (first..81).step_by(7).map(|cell| (cell, factor(cell)));
            Sum::new(terms.clone(), terms.map(|(cell, factor)| factor * digit(cell) as i32).sum())
        };
        let sums = (0..6).map(sum).collect();
        let model = Model { sums, ..Model::new(&layout, board.to_vec()) };
        let program = Program::new(model, &layout, work).unwrap();
        let Ok(Finding::Tight(costs, _)) = program.relaxation.weigh(&board, 64, work) else {
            panic!("grid {number} is not tight")
        };
        let cost = |cell: Cell| costs.cells[usize::from(cell)][digit(cell) - 1];
        assert_eq!((0..81).map(cost).sum::<i64>(), costs.slack);
        let solution = Vec::from_iter((0..81).map(|cell| only(digit(cell))));
        let mut worker = Worker::new(&program);
        // With two rows to fill, the prices must leave each digit of the solution.
        let open = [&board[..18], &solution[18..]].concat();
        worker.heed(&prices(&costs, &board), &board);
        worker.restart(Some(&open), Symmetry::NONE);
        worker.run(Backend::chosen(), 1000, 1000);
        assert!(!worker.deliver(|found| *found != solution), "grid {number} was lost");
    }
}
