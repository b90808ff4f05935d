//! The backtracker: one board in each lane, and the scheduling that keeps the lanes busy.
//!
//! After each round a stalled lane guesses, and saves the other branch on its stack. A lane whose
//! board is dead or solved takes a branch from its own stack, or else a new job, or else, when
//! the jobs have run out, a branch from another lane. So a batch has one tree in each lane, and
//! a single board spreads its tree over all of them.

use arrayvec::ArrayVec;

use super::endgame;
use super::hardness::Hardness;
use super::jobs::{Goal, Jobs, Start};
use super::learner::{Finding, Learner, Pruner};
use super::one_board::{Handover, OneBoard};
use super::round::{self, Choice, Choices};
use super::stacks::{Levels, Stacks};
use super::tiles::{self, Lane};
use super::tree::Tree;
use crate::board::tables::TRIADS;
use crate::board::{Grid, ones};
use crate::budget::{Budget, Progress, Undecided};
use crate::simd::{Backend, LaneMask, Lanes, Task};

/// Dead ends without a solution after which a tree is taken for a trap. The hardest known puzzles
/// stay below this, and the learner would be far slower on them.
const PATIENCE: u32 = 1024;
/// Keeps the grown patience within 32 bits.
const MOST_SETBACKS: u8 = 9;

/// Up to this many boards are quicker one by one than in lanes that are mostly idle.
const FEW: usize = 6;

/// Rounds between two questions whether to stop: some tens of microseconds.
const ROUNDS_UNWATCHED: u64 = 32;

/// The work that a search did. It depends on the boards and the back end, and on nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub(crate) rounds: u64,
    pub(crate) guesses: u64,
    pub(crate) conflicts: u64,
}

/// Searches every job.
pub(crate) fn run(backend: Backend, goal: Goal, budget: Budget<'_>, jobs: &mut dyn Jobs) -> Effort {
    let mut state =
        Handover { tree: Tree::default(), first: Grid::EMPTY, branches: ArrayVec::new() };
    let (mut effort, is_few) = (Effort::default(), jobs.width() <= FEW);
    while is_few && state.branches.is_empty() {
        let Some(job) = jobs.next() else { return effort };
        state.tree = Tree::new(job, jobs.board(job));
        if let Err(stopped) = budget.check(Progress::default()) {
            jobs.finished(job, Err(stopped), &state.first);
            continue;
        }
        backend.run(OneBoard { goal, budget, jobs, state: &mut state });
        effort.guesses += state.tree.effort;
    }
    backend.run(Request { goal, budget, jobs, effort, handover: &state })
}

struct Request<'a> {
    goal: Goal,
    budget: Budget<'a>,
    jobs: &'a mut dyn Jobs,
    effort: Effort,
    handover: &'a Handover,
}

impl Task for Request<'_> {
    type Output = Effort;

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) -> Effort {
        let mut levels = Levels::<N>::new();
        let mut cells = [V::splat(0); 81];
        let mut search = Search {
            goal: self.goal,
            budget: self.budget,
            jobs: self.jobs,
            cells: &mut cells,
            stacks: Stacks::new(&mut levels),
            trees: [Tree::default(); N],
            firsts: &mut [Grid::EMPTY; N],
            tree_of: [0; N],
            planted: 0,
            busy: 0,
            is_waiting: false,
            hardness: Hardness::default(),
            effort: self.effort,
        };
        search.take_over(self.handover);
        search.start_jobs();
        while search.busy != 0 {
            search.round();
            if search.effort.rounds.is_multiple_of(ROUNDS_UNWATCHED) {
                search.watch();
            }
        }
        search.effort
    }
}

struct Search<'a, V, const N: usize> {
    goal: Goal,
    budget: Budget<'a>,
    jobs: &'a mut dyn Jobs,
    /// Turned, except during a round.
    cells: &'a mut [V; 81],
    stacks: Stacks<'a, N>,
    trees: [Tree; N],
    /// The first solution in each tree.
    firsts: &'a mut [Grid; N],
    tree_of: [u8; N],
    /// Whether the last round put off its guesses.
    is_waiting: bool,
    hardness: Hardness,
    /// The entries of `trees` that are in use.
    planted: u32,
    busy: LaneMask,
    effort: Effort,
}

impl<V: Lanes, const N: usize> Search<'_, V, N> {
    const ALL: LaneMask = LaneMask::MAX >> (32 - N);

    #[inline(always)]
    fn tree_of(&self, lane: usize) -> usize {
        usize::from(self.tree_of[lane]) % N
    }

    #[inline(always)]
    fn round(&mut self) {
        self.effort.rounds += 1;
        tiles::turn(self.cells);
        let is_hard = self.hardness.is_hard() && self.stacks.have_room();
        let outcome = round::run(self.cells, is_hard, self.endgame_limit().is_some());
        let open = self.busy & !(outcome.solved | outcome.dead);
        // A guess that an idle lane takes up costs nothing, so then nobody waits for a stall.
        let has_spare = self.busy.count_ones() <= N as u32 / 2;
        let stalled = open & outcome.stalled;
        // Choosing costs a sixth of a round, however few lanes need it. So a few wait a round.
        self.is_waiting =
            !has_spare && !self.is_waiting && (1..N as u32 / 5).contains(&stalled.count_ones());
        let guessing = if has_spare {
            open
        } else if self.is_waiting {
            0
        } else {
            stalled
        };
        let choices = if guessing != 0 { Some(Choices::new(self.cells, is_hard)) } else { None };
        tiles::turn(self.cells);

        for lane in ones(outcome.solved & self.busy) {
            // An earlier lane's solution may have ended this lane's tree.
            if self.busy & 1 << lane != 0 {
                self.record_solution(lane);
            }
        }
        let counted = self.count_endgames(open & outcome.covered);
        let trapped = self.count_failures(self.busy & outcome.dead);
        self.backtrack(self.busy & (counted | !open));
        if let Some(choices) = choices {
            self.guess_all(self.busy & guessing & !counted, &choices);
        }
        for tree in ones(trapped) {
            if self.planted & 1 << tree != 0 {
                self.rescue(tree);
            }
        }
        self.start_jobs();
        self.share_branches();
    }

    /// Goes on with the tree that one board's search has begun, if there is one.
    #[inline(always)]
    fn take_over(&mut self, Handover { tree, first, branches }: &Handover) {
        if !branches.is_empty() {
            (self.trees[0], self.firsts[0], self.planted) = (*tree, *first, 1);
            if tree.solutions < 2 {
                self.hardness = Hardness::HARD_BOARD;
            }
            // Each lane gets one. If any are left, they lie on one path, and so fit on one stack.
            let (oldest, rest) = branches.split_at(branches.len().min(N) - 1);
            for (lane, branch) in (1..).zip(oldest) {
                self.join(lane, 0);
                Lane::new(self.cells, lane).load(branch);
            }
            self.join(0, 0);
            for branch in rest {
                *self.stacks.push(0) = *branch;
            }
            self.backtrack(1);
        }
    }

    /// The limit of a count whose endgames are quicker outside the lanes. With over eight lanes,
    /// none is.
    #[inline(always)]
    fn endgame_limit(&self) -> Option<u64> {
        if let (Goal::Count(limit @ 3..), ..=8) = (self.goal, N) { Some(limit) } else { None }
    }

    /// Returns the lanes whose solutions have been counted without further guesses.
    #[inline(always)]
    fn count_endgames(&mut self, lanes: LaneMask) -> LaneMask {
        let (Some(limit), mut counted) = (self.endgame_limit(), 0) else { return 0 };
        for lane in ones(lanes) {
            let (index, mut frame) = (self.tree_of(lane), [0; 81]);
            // The first solution is wanted as a grid, and a puzzle has no second.
            if self.busy & 1 << lane != 0 && self.trees[index].solutions > 1 {
                Lane::new(self.cells, lane).save(&mut frame);
                let Some(solutions) = endgame::count(&frame) else { continue };
                counted |= 1 << lane;
                if self.trees[index].add(solutions, limit) {
                    self.finish(index, Ok(()));
                }
            }
        }
        counted
    }

    /// Returns the trees that have run out of patience.
    #[inline(always)]
    fn count_failures(&mut self, dead: LaneMask) -> u32 {
        let (mut trapped, mut struggling) = (0, 0);
        for lane in ones(dead) {
            let index = self.tree_of(lane);
            let tree = &mut self.trees[index];
            tree.fruitless += 1;
            struggling += u32::from(tree.fruitless >= Hardness::OFTEN);
            trapped |= u32::from(tree.fruitless > PATIENCE << tree.doublings()) << index;
        }
        self.hardness.record(struggling, N);
        trapped
    }

    /// Takes one branch in each lane, and saves the other.
    #[inline(always)]
    fn guess_all(&mut self, guessing: LaneMask, choices: &Choices<V>) {
        self.effort.guesses += u64::from(guessing.count_ones());
        let mut overdrawn = 0;
        for lane in ones(guessing) {
            let index = self.tree_of(lane);
            let tree = &mut self.trees[index];
            tree.effort += 1;
            overdrawn |= u32::from(tree.effort > self.budget.most_effort()) << index;
            let Some(choice) = choices.of(lane) else { continue };
            let (mut board, frame) = (Lane::new(self.cells, lane), self.stacks.push(lane));
            board.save(frame);
            match choice {
                Choice::Cell(cell) => {
                    let digits = *board.cell(cell);
                    let others = digits & digits.wrapping_sub(1);
                    (frame[cell], *board.cell(cell)) = (others, digits ^ others);
                }
                Choice::Triad(guess) => {
                    let (triad, rest) = TRIADS[guess.triad()].split_at(3);
                    triad.iter().for_each(|&cell| frame[usize::from(cell)] &= !guess.digit());
                    rest.iter().for_each(|&cell| *board.cell(cell.into()) &= !guess.digit());
                }
            }
        }
        for index in ones(overdrawn) {
            let solutions = self.trees[index].solutions;
            self.finish(index, Err(Undecided { was_stopped: false, solutions }));
        }
    }

    /// Asks whether to stop, and if so gives up on every job.
    #[inline(always)]
    fn watch(&mut self) {
        let trees = ones(self.planted).map(|index| &self.trees[index]);
        let Some(longest) = trees.max_by_key(|tree| tree.effort) else { return };
        let progress = Progress { effort: longest.effort, solutions: longest.solutions };
        if let Err(stopped @ Undecided { was_stopped: true, .. }) = self.budget.check(progress) {
            for index in ones(self.planted) {
                let solutions = self.trees[index].solutions;
                self.finish(index, Err(Undecided { solutions, ..stopped }));
            }
            self.jobs.abandon(Undecided { solutions: 0, ..stopped });
        }
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let index = self.tree_of(lane);
        let tree = &mut self.trees[index];
        if tree.solutions == 0 || self.goal == Goal::List {
            self.firsts[index] = Lane::new(self.cells, lane).solution();
        }
        if tree.record(self.goal, self.jobs, &self.firsts[index]) {
            self.finish(index, Ok(()));
        }
    }

    /// Moves lanes whose boards are done with on to their next branches, or frees them.
    #[inline(always)]
    fn backtrack(&mut self, lanes: LaneMask) {
        let exhausted = lanes & !self.stacks.occupied();
        for lane in ones(lanes & !exhausted) {
            let branch = self.stacks.pop(lane);
            Lane::new(self.cells, lane).load(branch);
        }
        self.busy &= !exhausted;
        for lane in ones(exhausted) {
            let tree = self.tree_of(lane);
            self.trees[tree].lanes &= !(1 << lane);
            if self.trees[tree].lanes == 0 {
                self.finish(tree, Ok(()));
            }
        }
    }

    #[inline(always)]
    fn finish(&mut self, index: usize, end: Result<(), Undecided>) {
        let tree = &self.trees[index];
        self.busy &= !tree.lanes;
        self.planted &= !(1 << index);
        self.jobs.finished(tree.job, end.map(|()| tree.solutions), &self.firsts[index]);
    }

    #[inline(always)]
    fn join(&mut self, lane: usize, tree: usize) {
        self.stacks.start(lane, self.trees[tree].givens);
        self.busy |= 1 << lane;
        self.tree_of[lane] = tree as u8;
        self.trees[tree].lanes |= 1 << lane;
    }

    #[inline(always)]
    fn start_jobs(&mut self) {
        for lane in ones(Self::ALL & !self.busy) {
            let Some(job) = self.jobs.next() else { return };
            // Each tree has a lane, so where a lane is free, an entry is too.
            let tree = self.planted.trailing_ones() as usize % N;
            self.planted |= 1 << tree;
            self.trees[tree] = Tree::new(job, self.jobs.board(job));
            self.join(lane, tree);
            let mut lane = Lane::new(self.cells, lane);
            match self.jobs.board(job) {
                Start::Givens(grid) => lane.load_givens(grid),
                Start::Candidates(candidates) => lane.load(candidates.bits()),
            }
        }
    }

    /// Gives idle lanes a branch each from the busy ones.
    #[inline(always)]
    fn share_branches(&mut self) {
        let (idle, laden) = (Self::ALL & !self.busy, self.busy & self.stacks.occupied());
        for (thief, victim) in ones(idle).zip(ones(laden)) {
            self.join(thief, self.tree_of(victim));
            let branch = self.stacks.steal(victim);
            Lane::new(self.cells, thief).load(branch);
        }
    }

    /// Gets a tree out of a trap. The learner settles the board if it has at most one solution,
    /// or if two are enough. Otherwise it only drops branches that have no solution, so that
    /// counts and lists stay exact. If it gives up, the lanes go on, and they always finish.
    #[inline(always)]
    fn rescue(&mut self, index: usize) {
        let tree = &mut self.trees[index];
        tree.fruitless = 0;
        let wanted = if self.goal == Goal::Count(1) { 1 } else { 2 };
        let mut learner = Learner::new(tree.setbacks);
        let root = *self.jobs.board(tree.job).candidates().bits();
        match learner.search(&root, wanted) {
            None => tree.setbacks = (tree.setbacks + 1).min(MOST_SETBACKS),
            Some(Finding { solutions, first }) if solutions < 2 || self.goal == Goal::Count(2) => {
                if self.goal == Goal::List && solutions > tree.solutions {
                    let _ = self.jobs.found(&first);
                }
                (tree.solutions, self.firsts[index]) = (solutions, first);
                self.finish(index, Ok(()));
            }
            Some(_) => {
                let (lanes, mut pruner) = (tree.lanes, Pruner::new(&mut learner, root));
                for lane in ones(lanes) {
                    Lane::new(self.cells, lane).save(self.stacks.push(lane));
                    pruner.prune(&mut self.stacks, lane);
                }
                self.backtrack(lanes);
            }
        }
        self.trees[index].effort += learner.conflicts();
        self.effort.conflicts += learner.conflicts();
    }
}
