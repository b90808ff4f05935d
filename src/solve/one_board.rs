//! The backtracker for one board, with a box in each lane. The board stays in nine registers.
//!
//! ```text
//!            lane 0    1    2   3    4    5    6   7    8    9   10  11 … 15
//! vector 0      r1c1 r1c4 r1c7  -  r4c1 r4c4 r4c7  -  r7c1 r7c4 r7c7  -
//! vector 1      r1c2 r1c5 r1c8  -  r4c2 r4c5 r4c8  -  r7c2 r7c5 r7c8  -
//! …
//! vector 8      r3c3 r3c6 r3c9  -  r6c3 r6c6 r6c9  -  r9c3 r9c6 r9c9  -
//! ```
//!
//! Each pass waits for the one before, so once a tree proves large it goes to the lanes, which
//! search many of its branches at once.

use arrayvec::ArrayVec;

use super::jobs::{Goal, Jobs, Start};
use super::stacks::MAX_DEPTH;
use super::tree::Tree;
use super::{Frame, chosen_cell, survey};
use crate::board::Grid;
use crate::budget::{Budget, Undecided};
use crate::simd::places::{load, place, unload};
use crate::simd::{Boxes, Lanes, Ranked, Task, Word};

mod kernel {
    use crate::simd::Boxes;

    include!(concat!(env!("OUT_DIR"), "/boxes.rs"));
}

/// A tree that the lanes are to go on with.
pub(super) struct Handover {
    pub(super) tree: Tree,
    pub(super) first: Grid,
    /// What is left to search, oldest first.
    pub(super) branches: ArrayVec<Frame, MAX_DEPTH>,
}

/// Searches one job, unless it hands that over. Returns whether it is finished.
pub(super) struct OneBoard<'a, 'b> {
    pub(super) goal: Goal,
    pub(super) budget: Budget<'a>,
    pub(super) jobs: &'a mut (dyn Jobs + 'b),
    pub(super) state: &'a mut Handover,
}

#[inline(always)]
fn frame<B: Boxes>(cells: &[B; 9]) -> Frame {
    unload(cells, |cell| cell)
}

/// A board that has no pair so near its root, though it has triples, is nearly always a hard one.
const SHALLOW: usize = 2;
const TRIPLE: u16 = 2;

/// Whether the lanes would finish the tree sooner: it has failed often, and much is left. Lower
/// figures slow down the middling sets, and higher ones the hardest.
fn is_large(leaves: usize, waiting: usize) -> bool {
    leaves >= 4 && leaves * (waiting + 1) >= 48
}

/// A round of the lanes takes as long as about so many boards do here. So a tree that is to be handed
/// over is first searched breadth first, until it has this many branches.
const SPREAD: usize = 8;
/// A hard board goes sooner, since the lanes guess better on it, and the first guesses matter most.
const HARD_SPREAD: usize = 3;

enum End {
    Dead,
    Solved,
    Stalled,
}

/// Eliminates until a pass changes nothing. Before the first guess it waits for a whole sweep that
/// changes nothing, since many puzzles need no guess at all.
#[inline(always)]
fn propagate<B: Boxes>(board: &mut [B; 9], has_guessed: bool) -> End {
    let (all, one, mut cells) = (B::each(0x1ff), B::each(1), *board);
    let mut before = all;
    let end = loop {
        let across = kernel::bands(&mut cells);
        if has_guessed {
            before = survey::total(&cells);
        }
        let possible = across & kernel::stacks(&mut cells);
        let (total, least) = (survey::total(&cells), survey::least(&cells));
        // Only all nine digits and no empty cell make this sum.
        if !possible.accumulate(least.lesser(one)).equals(B::each(0x200)) {
            break End::Dead;
        } else if total.equals(all) && survey::covered(&cells).equals(all) {
            break End::Solved;
        } else if total.equals(before) {
            break End::Stalled;
        }
        before = total;
    };
    *board = cells;
    end
}

/// For each box, a vector with all digits there and none elsewhere.
static ONLY: [[[u16; 4]; 4]; 9] = {
    let (mut only, mut index) = ([[[0; 4]; 4]; 9], 0);
    while index < 9 {
        only[index][index / 3][index % 3] = 0x1ff;
        index += 1;
    }
    only
};

/// The cell to guess in and its class, as in [`Ranked::rank`], unless none is open.
#[inline(always)]
fn choose<B: Boxes>(board: &[B; 9]) -> Option<(usize, u16)> {
    let mut cells = [B::Words::each(0); 9];
    for (place, words) in cells.iter_mut().enumerate() {
        *words = board[place].unpacked();
    }
    let band = |first: u16| [first, first + 3, first + 6, 0].map(u16::wrapping_neg);
    let keys = survey::choose(&cells).plus(B::Words::new([band(0), band(27), band(54), [0; 4]]));
    let keys = keys.greater(keys.across::<1>()).greater(keys.across::<2>());
    let best = keys.greater(keys.down::<1>()).greater(keys.down::<2>()).bands()[0][0];
    chosen_cell(best).map(|cell| (cell, best >> 14))
}

impl Task for OneBoard<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) -> bool {
        let Self { goal, budget, jobs, state: Handover { tree, first, branches } } = self;
        let mut cells: [V::Boxes; 9] = match jobs.board(tree.job) {
            Start::Givens(grid) => Boxes::from_digits(grid.digits()),
            Start::Candidates(marks) => load(|cell| marks.bits()[cell]),
        };
        let mut stack = ArrayVec::<[V::Boxes; 9], MAX_DEPTH>::new();
        let (mut leaves, mut is_hard, mut is_spreading) = (0, false, false);
        let end = loop {
            match propagate(&mut cells, tree.effort > 0) {
                End::Dead => {}
                End::Solved => {
                    if tree.solutions == 0 || goal == Goal::List {
                        *first = Grid::from_valid(Boxes::digits(&cells));
                    }
                    if tree.record(goal, jobs, first) {
                        break Ok(());
                    }
                }
                End::Stalled => {
                    // A full board that is not solved has a clash.
                    if let Some((cell, class)) = choose(&cells) {
                        is_hard |= leaves == 0 && stack.len() <= SHALLOW && class == TRIPLE;
                        is_spreading |= is_hard;
                        tree.effort += 1;
                        if tree.effort > budget.most_effort() {
                            break Err(Undecided { was_stopped: false, solutions: tree.solutions });
                        }
                        let (vector, band, across) = place(cell);
                        let only = V::Boxes::new(ONLY[band * 3 + across]);
                        let mut other = cells;
                        let all = other[vector];
                        let lowest = all.without(all.plus(V::Boxes::each(0x1ff)));
                        other[vector] = all.without(lowest & only);
                        cells[vector] = all.without(only.without(lowest));
                        stack.push(other);
                        if !is_spreading {
                            continue;
                        }
                        stack.push(cells);
                    }
                }
            }
            leaves += 1;
            is_spreading |= is_large(leaves, stack.len());
            if is_spreading && stack.len() >= if is_hard { HARD_SPREAD } else { SPREAD } {
                branches.extend(stack.iter().map(frame));
                return false;
            }
            let next = if is_spreading { stack.pop_at(0) } else { stack.pop() };
            let Some(branch) = next else { break Ok(()) };
            cells = branch;
        };
        jobs.finished(tree.job, end.map(|()| tree.solutions), first);
        true
    }
}
