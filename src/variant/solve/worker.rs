//! One thread's search: a branch in each lane, and a stack of those that wait.
//!
//! It guesses where failures have been. Each failure adds weight to the cells of the step that found
//! it, and to the cell of the last guess.

use super::prices::Price;
use super::program::Program;
use super::sweep::{Boards, Sweep};
use super::symmetry::Symmetry;
use crate::simd::{Backend, LaneMask, Lanes, Octet, Table, Task};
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
    /// In a sifting, the cell for whose digits it searches.
    goal: Cell,
}

pub(super) struct Worker<'a> {
    program: &'a Program,
    /// The digits that nothing tells apart at the start.
    symmetry: Symmetry,
    branches: Vec<Branch>,
    /// Theirs, one after another, each filled up to whole octets.
    boards: Vec<Octet>,
    /// For each cell, the digits to try before the others.
    preferred: Vec<Digits>,
    /// What the last weighing found, if that is of use.
    prices: Vec<Price>,
    /// Makes the digit of each guess a matter of chance, so that the solutions differ much.
    dice: Option<u16>,
    /// How often each cell has had a part in a failure, with more for the latest.
    weights: Vec<f32>,
    /// Those that have been found, one after another.
    solutions: Vec<Octet>,
    /// The sweeps that the budget has not been told of.
    sweeps: usize,
    /// The shares of the branches that have ended.
    pub(super) finished: f32,
}

impl<'a> Worker<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        Self {
            program,
            dice: None,
            symmetry: Symmetry::NONE,
            prices: Vec::new(),
            branches: Vec::new(),
            boards: Vec::new(),
            preferred: vec![program.first_digits; program.start.len()],
            weights: program.weights.clone(),
            solutions: Vec::new(),
            sweeps: 0,
            finished: 0.0,
        }
    }

    pub(super) fn waiting(&self) -> usize {
        self.branches.len()
    }

    /// The octets of a board.
    fn stride(&self) -> usize {
        self.program.start.len().div_ceil(8)
    }

    /// Those of the branches that wait.
    pub(super) fn boards(&self) -> impl Iterator<Item = &[Digits]> {
        let count = self.program.start.len();
        self.boards.chunks(self.stride()).map(move |board| &board.as_flattened()[..count])
    }

    /// Hands over the solutions that it has found, for as long as `take` says so.
    pub(super) fn deliver(&mut self, mut take: impl FnMut(&mut [Digits]) -> bool) -> bool {
        let (stride, count) = (self.stride(), self.program.start.len());
        let mut solutions = self.solutions.chunks_mut(stride);
        let goes_on = solutions.all(|solution| take(&mut solution.as_flattened_mut()[..count]));
        self.solutions.clear();
        goes_on
    }

    /// Forgets all but the weights, and takes up this board, if there is one.
    pub(super) fn restart(&mut self, board: Option<&[Digits]>, symmetry: Symmetry) {
        self.branches.clear();
        self.boards.clear();
        self.solutions.clear();
        (self.finished, self.symmetry) = (0.0, symmetry);
        if let Some(board) = board {
            self.add(board, 0);
        }
    }

    fn add(&mut self, board: &[Digits], goal: Cell) {
        let top = self.boards.len();
        self.branches.push(Branch { share: 1.0, cell: 0, candidates: u16::MAX, goal });
        self.boards.resize(top + self.stride(), [0; 8]);
        self.boards[top..].as_flattened_mut()[..board.len()].copy_from_slice(board);
    }

    /// Takes the digits that are `seen` from each branch's goal, and elsewhere tries them last. Returns
    /// them with those that the goals have left. No solution has any other, so all branches lose those.
    pub(super) fn avoid(&mut self, seen: &[Digits]) -> Vec<Digits> {
        let (stride, mut kept, mut open) = (self.stride(), 0, seen.to_vec());
        for index in 0..self.branches.len() {
            let goal = usize::from(self.branches[index].goal);
            let left = &mut self.boards[index * stride..].as_flattened_mut()[goal];
            *left &= !seen[goal];
            open[goal] |= *left;
            if *left != 0 {
                self.branches[kept] = self.branches[index];
                self.boards.copy_within(index * stride..(index + 1) * stride, kept * stride);
                kept += 1;
            }
        }
        self.branches.truncate(kept);
        self.boards.truncate(kept * stride);
        for board in self.boards.chunks_mut(stride) {
            board.as_flattened_mut().iter_mut().zip(&open).for_each(|(own, open)| *own &= open);
        }
        let first = self.program.first_digits;
        for (preferred, seen) in self.preferred.iter_mut().zip(seen) {
            *preferred = if first & !seen == 0 { first } else { first & !seen };
        }
        open
    }

    /// One with the same weights, and a branch of the board for each cell, which is its goal.
    pub(super) fn sifter(&self, board: &[Digits]) -> Self {
        let mut sifter =
            Self { dice: Some(0), weights: self.weights.clone(), ..Self::new(self.program) };
        (0..board.len()).rev().for_each(|goal| sifter.add(board, goal as Cell));
        sifter
    }

    /// Takes up the prices of a weighing, and the digits that it has found likely.
    pub(super) fn heed(&mut self, prices: &[Price], likely: &[Digits]) {
        (self.prices, self.preferred) = (prices.to_vec(), likely.to_vec());
    }

    /// Prices hold only for the board that was weighed.
    pub(super) fn forget_weighing(&mut self) {
        self.prices.clear();
        self.preferred.fill(self.program.first_digits);
    }

    /// What its work has cost since it was last asked.
    pub(super) fn take_ticks(&mut self) -> usize {
        std::mem::take(&mut self.sweeps)
            * (self.program.length() + self.program.start.len() + self.prices.len())
    }

    /// Hands every other branch to an idle worker, so that each has large ones and small ones.
    pub(super) fn share_with(&mut self, idle: &mut Self) {
        let (branches, boards) =
            (std::mem::take(&mut self.branches), std::mem::take(&mut self.boards));
        for (index, board) in boards.chunks(self.stride()).enumerate() {
            let taker = if index % 2 == 0 { &mut *self } else { &mut *idle };
            taker.branches.push(branches[index]);
            taker.boards.extend(board);
        }
        idle.weights.clone_from(&self.weights);
        idle.heed(&self.prices, &self.preferred);
        idle.symmetry = self.symmetry;
    }

    /// Works for so many sweeps, or until it has so many solutions.
    pub(super) fn run(&mut self, backend: Backend, sweeps: usize, wanted: usize) {
        backend.run(Stint { worker: self, sweeps, wanted });
    }

    /// Ends the busy lanes in which a step on these cells has failed, and returns the others.
    #[inline(always)]
    fn survivors(
        &mut self,
        failed: LaneMask,
        busy: LaneMask,
        branches: &[Branch],
        cells: &[Cell],
    ) -> LaneMask {
        let failed = failed & busy;
        if failed != 0 {
            let part = BLAME * failed.count_ones() as f32 / cells.len().max(1) as f32;
            cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += part);
            for lane in lanes(failed) {
                self.weights[usize::from(branches[lane].cell)] += 1.0;
                self.finished += branches[lane].share;
            }
        }
        busy & !failed
    }

    /// Parts the board on top of the stack in two, at a cell. Returns the digit that is tried, and the
    /// branch that goes on with it.
    #[inline(always)]
    fn guess(&mut self, cell: Cell, mut branch: Branch) -> (Digits, Branch) {
        let top = self.boards.len() - self.stride();
        let board = self.boards[top..].as_flattened_mut();
        let digits = board[usize::from(cell)];
        let mut first = Some(digits & self.preferred[usize::from(cell)])
            .filter(|&first| first != 0)
            .unwrap_or(digits);
        if let Some(dice) = &mut self.dice {
            // A linear congruential generator, whose high bits are the better ones.
            *dice = dice.wrapping_mul(25173).wrapping_add(13849);
            (0..(u32::from(*dice) * first.count_ones()) >> 16).for_each(|_| first &= first - 1);
        }
        let digit = first & first.wrapping_neg();
        // One of the digits that are alike, and still unused, stands for all of them.
        let (alike, placed) =
            (self.symmetry.like(digit), board.iter().filter(|digits| digits.is_power_of_two()));
        let unused =
            if alike == digit { 0 } else { placed.fold(alike, |unused, digit| unused & !digit) };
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

/// Transposes each eight lanes of each eight cells. Then a board lies in octets, which move in one
/// instruction each. A second turn undoes it.
#[inline(always)]
fn turn<V: Lanes>(tiles: &mut [[V; 8]]) {
    for tile in tiles {
        *tile = V::riffle(&V::riffle(&V::riffle(tile)));
    }
}

/// A lane's part of a tile that is turned.
#[inline(always)]
fn octet<V: Lanes>(tile: &mut [V; 8], lane: usize) -> &mut Octet {
    &mut tile[lane % 8].octets_mut()[lane / 8]
}

#[inline(always)]
fn unload<V: Lanes>(tiles: &mut [[V; 8]], lane: usize, into: &mut Vec<Octet>) {
    into.extend(tiles.iter_mut().map(|tile| *octet(tile, lane)));
}

impl Task for Stint<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) {
        let Self { worker, sweeps, wanted } = self;
        let (program, none) = (worker.program, V::splat(0));
        let steps = Vec::from_iter(program.steps.iter().chain(program.deeper_steps()));
        let mut failures = Vec::with_capacity(steps.len());
        let (count, every) = (program.start.len(), LaneMask::MAX >> (32 - N));
        let mut sweep = Sweep::<V>::new(program);
        let (mut busy, mut branches) =
            (0, [Branch { share: 0.0, cell: 0, candidates: 0, goal: 0 }; N]);
        // The candidates of each lane before the sweep.
        let mut before = none;
        // Between the sweeps, the boards are turned.
        let stride = worker.stride();
        for _ in 0..sweeps {
            let tiles = sweep.boards.tiles(stride);
            for lane in lanes(every & !busy) {
                let Some(branch) = worker.branches.pop() else { break };
                let top = worker.boards.len() - stride;
                for (tile, &cells) in tiles.iter_mut().zip(&worker.boards[top..]) {
                    *octet(tile, lane) = cells;
                }
                worker.boards.truncate(top);
                (busy, branches[lane], *word(&mut before, lane)) =
                    (busy | 1 << lane, branch, branch.candidates);
            }
            if busy == 0 || worker.solutions.len() >= wanted * stride {
                break;
            }
            turn(tiles);
            worker.sweeps += 1;
            let mut solved = 0;
            let (houses, others) = steps.split_at(program.house_steps);
            failures.clear();
            for (steps, are_houses) in [(houses, true), (others, false)] {
                for step in steps {
                    failures.push(sweep.step(step).equal(none));
                }
                // A board that is right so far is a solution if it survives the other steps.
                if are_houses {
                    solved = sweep.filled(busy);
                }
            }
            // To branch on these within the sweep would keep the processor from foreseeing its loops.
            for (step, &failed) in steps.iter().zip(&failures) {
                busy = worker.survivors(failed, busy, &branches, &step.cells);
            }
            busy = worker.survivors(sweep.afford(&worker.prices).equal(none), busy, &branches, &[]);
            let (mut left, mut best) = worker.choose(&sweep.boards);
            let tiles = sweep.boards.tiles(stride);
            turn(tiles);
            let full = left.equal(V::splat(count as u16));
            for lane in lanes(busy & solved & full) {
                unload(tiles, lane, &mut worker.solutions);
                busy &= !(1 << lane);
                worker.finished += branches[lane].share;
            }
            let settled =
                if busy.count_ones() as usize > N / 2 { SETTLED } else { SETTLED_IF_IDLE };
            for lane in lanes(busy & !full & (before - left).excess(V::splat(settled)).equal(none))
            {
                let cell = *word(&mut best, lane) as Cell;
                unload(tiles, lane, &mut worker.boards);
                branches[lane].candidates = *word(&mut left, lane);
                let cells = octet(&mut tiles[usize::from(cell / 8)], lane);
                (cells[usize::from(cell % 8)], branches[lane]) = worker.guess(cell, branches[lane]);
            }
            before = left;
        }
        for lane in lanes(busy) {
            unload(sweep.boards.tiles(stride), lane, &mut worker.boards);
            worker.branches.push(Branch { candidates: *word(&mut before, lane), ..branches[lane] });
        }
    }
}
