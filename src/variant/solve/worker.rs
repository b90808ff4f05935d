//! One thread's search: a branch in each lane, and a stack of those that wait.
//!
//! It guesses where failures have been. Each failure adds weight to the cells of the step that found
//! it, and to the cell of the last guess.

use super::program::Program;
use super::sweep::{Boards, Sweep};
use crate::simd::{Backend, LaneMask, Lanes, Table, Task};
use crate::variant::cells::{Cell, Digits, MOST_CELLS};

// These were tuned together on published puzzles. None but the last matters much.
/// The weight that a failing step parts among its cells. The last guess gets 1.
const BLAME: f32 = 4.0;
/// What is left of a weight after a sweep.
const DECAY: f32 = 0.999;
/// A lane guesses once a sweep takes no more candidates than this: the rest go in the next ones.
const SETTLED: u16 = 12;
/// The same while half of the lanes are idle.
const SETTLED_IF_IDLE: u16 = 40;
/// How many times more a cell weighs while it has one of the program's first digits.
const URGENCY: u16 = 6;

/// What a cell's weight is multiplied by, for each number of candidates: 252 over its square.
static FAVOUR: Table = Table::new([0, 0, 63, 28, 16, 10, 7, 5, 4, 3, 3, 2, 2, 1, 1, 1]);
/// The heaviest cell's weight, whose product with that must fit in a word.
const HEAVIEST: f32 = 1000.0;

/// What is known of a branch besides its board.
#[derive(Clone, Copy)]
struct Branch {
    /// Its share of the whole search, if each guess halves that.
    share: f32,
    /// Where the last guess was.
    cell: Cell,
    /// How many its board had before that.
    candidates: u16,
}

pub(super) struct Worker<'a> {
    program: &'a Program,
    /// The digits that nothing tells apart at the start.
    alike: Digits,
    branches: Vec<Branch>,
    /// Theirs, one after another.
    boards: Vec<Digits>,
    /// How often each cell has had a part in a failure, with more for the latest.
    weights: Vec<f32>,
    /// Those that have been found, one after another.
    pub(super) solutions: Vec<Digits>,
    /// The sweeps that the budget has not been told of.
    pub(super) sweeps: usize,
    /// The shares of the branches that have ended.
    pub(super) finished: f32,
}

impl<'a> Worker<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let (branches, boards, solutions) = Default::default();
        let weights = program.weights.clone();
        Self { program, alike: 0, branches, boards, weights, solutions, sweeps: 0, finished: 0.0 }
    }

    pub(super) fn waiting(&self) -> usize {
        self.branches.len()
    }

    /// Forgets all but the weights, and takes up this board, if there is one.
    pub(super) fn restart(&mut self, board: Option<&[Digits]>, alike: Digits) {
        self.branches.clear();
        self.branches.extend(board.map(|_| Branch { share: 1.0, cell: 0, candidates: u16::MAX }));
        self.boards.clear();
        self.boards.extend(board.unwrap_or_default());
        self.solutions.clear();
        (self.finished, self.alike) = (0.0, alike);
    }

    /// Hands every other branch to an idle worker, so that each has large ones and small ones.
    pub(super) fn share_with(&mut self, idle: &mut Self) {
        let (branches, boards) =
            (std::mem::take(&mut self.branches), std::mem::take(&mut self.boards));
        for (index, board) in boards.chunks(self.program.start.len()).enumerate() {
            let taker = if index % 2 == 0 { &mut *self } else { &mut *idle };
            taker.branches.push(branches[index]);
            taker.boards.extend(board);
        }
        idle.weights.clone_from(&self.weights);
        idle.alike = self.alike;
    }

    /// Works for so many sweeps, or until it has so many solutions.
    pub(super) fn run(&mut self, backend: Backend, sweeps: usize, wanted: usize) {
        backend.run(Stint { worker: self, sweeps, wanted });
    }

    #[inline(always)]
    fn fail(&mut self, branch: Branch, cells: &[Cell]) {
        let part = BLAME / cells.len() as f32;
        cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += part);
        self.weights[usize::from(branch.cell)] += 1.0;
        self.finished += branch.share;
    }

    /// Parts the board on top of the stack in two, at a cell. Returns the digit that is tried, and the
    /// branch that goes on with it.
    #[inline(always)]
    fn guess(&mut self, cell: Cell, mut branch: Branch) -> (Digits, Branch) {
        let top = self.boards.len() - self.program.start.len();
        let board = &mut self.boards[top..];
        let digits = board[usize::from(cell)];
        let first =
            Some(digits & self.program.first_digits).filter(|&first| first != 0).unwrap_or(digits);
        let digit = first & first.wrapping_neg();
        // One of the digits that are alike, and still unused, stands for all of them.
        let placed = board.iter().filter(|digits| digits.is_power_of_two());
        let unused = if self.alike == 0 {
            0
        } else {
            placed.fold(self.alike, |unused, digit| unused & !digit)
        };
        board[usize::from(cell)] &= !if digit & unused == 0 { digit } else { unused };
        if board[usize::from(cell)] == 0 {
            self.boards.truncate(top);
        } else {
            branch = Branch { share: branch.share / 2.0, cell, ..branch };
            self.branches.push(branch);
        }
        (digit, branch)
    }

    /// How many candidates each lane has left, and its open cell with the most weight for each of them.
    #[inline(always)]
    fn choose<V: Lanes>(&mut self, boards: &Boards<V>) -> (V, V) {
        // The bits of positive numbers are in their order, and compare faster.
        let heaviest = self.weights.iter().map(|weight| weight.to_bits()).max().unwrap_or_default();
        let (scale, mut scaled) = (HEAVIEST / f32::from_bits(heaviest), [0; MOST_CELLS]);
        for (weight, scaled) in self.weights.iter_mut().zip(&mut scaled) {
            // Adding 2²³ leaves the whole part in the low bits, and is done in vectors, unlike a cast.
            *scaled = (*weight * scale + 8_388_609.0).to_bits() as u16;
            *weight = *weight * DECAY + f32::EPSILON;
        }
        let first = V::splat(self.program.first_digits);
        let [mut left, mut best, mut highest] = [V::splat(0); 3];
        for (cell, (&digits, &weight)) in
            boards.0.iter().zip(&scaled[..self.weights.len()]).enumerate()
        {
            let (count, weight) = (
                digits.count(),
                (digits & first).if_zero(V::splat(weight / URGENCY + 1), V::splat(weight)),
            );
            let gain = (count.min(V::splat(15)).look_up(&FAVOUR) * weight).excess(highest);
            (left, highest) = (left + count, highest + gain);
            best = gain.if_zero(best, V::splat(cell as u16));
        }
        (left, best)
    }
}

struct Stint<'a, 'b> {
    worker: &'a mut Worker<'b>,
    sweeps: usize,
    wanted: usize,
}

#[inline(always)]
fn lanes(mut mask: LaneMask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
fn word<V: Lanes>(vector: &mut V, lane: usize) -> &mut u16 {
    &mut vector.octets_mut().as_flattened_mut()[lane]
}

#[inline(always)]
fn unload<V: Lanes>(cells: &[V], lane: usize, into: &mut Vec<Digits>) {
    into.extend(cells.iter().map(|cell| cell.octets().as_flattened()[lane]));
}

impl Task for Stint<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) {
        let Self { worker, sweeps, wanted } = self;
        let (program, none) = (worker.program, V::splat(0));
        let (count, every) = (program.start.len(), LaneMask::MAX >> (32 - N));
        let mut sweep = Sweep::<V>::new(program);
        let (mut busy, mut branches) = (0, [Branch { share: 0.0, cell: 0, candidates: 0 }; N]);
        // The candidates of each lane before the sweep.
        let mut before = none;
        for _ in 0..sweeps {
            for lane in lanes(every & !busy) {
                let Some(branch) = worker.branches.pop() else { break };
                let top = worker.boards.len() - count;
                for (cell, &digits) in sweep.boards.0.iter_mut().zip(&worker.boards[top..]) {
                    *word(cell, lane) = digits;
                }
                worker.boards.truncate(top);
                (busy, branches[lane], *word(&mut before, lane)) =
                    (busy | 1 << lane, branch, branch.candidates);
            }
            if busy == 0 || worker.solutions.len() / count >= wanted {
                break;
            }
            worker.sweeps += 1;
            for step in &program.steps {
                let failed = sweep.step(step).equal(none) & busy;
                if failed != 0 {
                    busy &= !failed;
                    for lane in lanes(failed) {
                        worker.fail(branches[lane], &step.cells);
                    }
                }
            }
            let (mut left, mut best) = worker.choose(&sweep.boards);
            // A board is a solution only if it was full before the sweep.
            let full = left.equal(V::splat(count as u16));
            for lane in lanes(busy & full & left.equal(before)) {
                unload(&sweep.boards.0[..count], lane, &mut worker.solutions);
                busy &= !(1 << lane);
                worker.finished += branches[lane].share;
            }
            let settled =
                if busy.count_ones() as usize > N / 2 { SETTLED } else { SETTLED_IF_IDLE };
            for lane in lanes(busy & !full & (before - left).excess(V::splat(settled)).equal(none))
            {
                let cell = *word(&mut best, lane) as Cell;
                unload(&sweep.boards.0[..count], lane, &mut worker.boards);
                branches[lane].candidates = *word(&mut left, lane);
                (*word(&mut sweep.boards[cell], lane), branches[lane]) =
                    worker.guess(cell, branches[lane]);
            }
            before = left;
        }
        for lane in lanes(busy) {
            unload(&sweep.boards.0[..count], lane, &mut worker.boards);
            worker.branches.push(Branch { candidates: *word(&mut before, lane), ..branches[lane] });
        }
    }
}
