//! For each lane, the branches that it has yet to search.

use arrayvec::ArrayVec;
use static_assertions::const_assert;

use super::Frame;
use crate::simd::LaneMask;

/// The most guesses on one path. A guess in a cell fixes an open cell, and a round follows each guess. Once
/// eight cells of a row are fixed, that round fixes the ninth or kills the board. So a path holds
/// at most eight guesses in each of the nine rows.
pub(super) const MAX_DEPTH: usize = 72;

/// The frames, level by level. A level is not touched until some lane gets that deep. The one to
/// spare is for a rescue, which puts each lane's board on top of its frames.
pub(super) type Levels<const N: usize> = ArrayVec<[Frame; N], { MAX_DEPTH + 1 }>;

// The widest back end leaves a quarter of a 512 KiB stack to everything else.
const_assert!(size_of::<Levels<32>>() <= 384 * 1024);

/// Lane i owns the frames `levels[floor[i]..top[i]][i]`. It works at the top, and idle lanes
/// steal from the floor, where the largest branches lie.
pub(super) struct Stacks<'a, const N: usize> {
    levels: &'a mut Levels<N>,
    floor: [u8; N],
    top: [u8; N],
    /// The levels on which a guess need not fix a cell.
    room: [u8; N],
    occupied: LaneMask,
}

impl<'a, const N: usize> Stacks<'a, N> {
    #[inline(always)]
    pub(super) fn new(levels: &'a mut Levels<N>) -> Self {
        Self { levels, floor: [0; N], top: [0; N], room: [u8::MAX; N], occupied: 0 }
    }

    /// The lanes that have a frame.
    #[inline(always)]
    pub(super) fn occupied(&self) -> LaneMask {
        self.occupied
    }

    /// Whether every lane may guess on a triad.
    #[inline(always)]
    pub(super) fn have_room(&self) -> bool {
        (0..N).fold(true, |all, lane| all & (self.top[lane] < self.room[lane]))
    }

    /// A new frame, for the caller to fill.
    #[inline(always)]
    pub(super) fn push(&mut self, lane: usize) -> &mut Frame {
        let level = usize::from(self.top[lane]);
        if level == self.levels.len() {
            self.levels.push([[0; 81]; N]);
        }
        self.top[lane] += 1;
        self.occupied |= 1 << lane;
        &mut self.levels[level][lane]
    }

    /// The newest frame of an occupied lane.
    #[inline(always)]
    pub(super) fn pop(&mut self, lane: usize) -> &Frame {
        self.top[lane] -= 1;
        self.release(lane, self.top[lane])
    }

    /// The oldest frame of an occupied lane.
    #[inline(always)]
    pub(super) fn steal(&mut self, lane: usize) -> &Frame {
        self.floor[lane] += 1;
        self.release(lane, self.floor[lane] - 1)
    }

    #[inline(always)]
    fn release(&mut self, lane: usize, level: u8) -> &Frame {
        self.occupied &= !(LaneMask::from(self.floor[lane] == self.top[lane]) << lane);
        &self.levels[usize::from(level)][lane]
    }

    /// Empties a lane's stack for a board with so many givens. Each of them saves a guess in a cell,
    /// unless it is the ninth in its row, and so leaves a level for a guess on a triad.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, givens: u8) {
        self.clear(lane);
        self.room[lane] = givens - givens / 9;
    }

    #[inline(always)]
    fn clear(&mut self, lane: usize) {
        (self.floor[lane], self.top[lane]) = (0, 0);
        self.occupied &= !(1 << lane);
    }

    /// A lane's frames, oldest first.
    pub(super) fn frames(&self, lane: usize) -> impl ExactSizeIterator<Item = &Frame> {
        self.levels[self.floor[lane].into()..self.top[lane].into()]
            .iter()
            .map(move |level| &level[lane])
    }

    /// Drops the frames that fail the test. The others only move down, so the bound holds.
    pub(super) fn retain(&mut self, lane: usize, mut keep: impl FnMut(&mut Frame) -> bool) {
        let levels = self.floor[lane]..self.top[lane];
        self.clear(lane);
        for level in levels {
            let mut frame = self.levels[usize::from(level)][lane];
            if keep(&mut frame) {
                *self.push(lane) = frame;
            }
        }
    }
}
