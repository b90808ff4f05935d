//! What the kernel and the search need from a vector.
//!
//! Every method here, and all generic code that calls one, must be `#[inline(always)]`: only
//! then is it compiled with the processor features of the back end's entry point. Hot loops use
//! no `zip`, whose constructor may stay a call and so keep the loop from being unrolled.

use std::ops::{BitAnd, BitOr, IndexMut};

use super::{Numbers, Wide};

/// Eight lanes: the 128 bits within which every instruction set shuffles cheaply.
pub(crate) type Octet = [u16; 8];

/// One bit for each lane.
pub(crate) type LaneMask = u32;

/// The bit above the nine digits, by which a pass tells that it has changed nothing.
pub(crate) const AT_REST: u16 = 0x200;

/// The high byte of [`Ranked::rank`], by the number of candidates.
pub(super) const RANKS: [u8; 16] =
    [0, 0, 0xc2, 0x81, 0x41, 0x41, 0x41, 0x41, 0x41, 0x41, 0, 0, 0, 0, 0, 0];

/// The low and the high byte of [`candidates_of`], for byte shuffles.
#[allow(dead_code, reason = "some processors have no back end with those")]
pub(super) const EXPANSIONS: [[u8; 16]; 2] = [
    [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
    [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
];

/// The cell for a value of a grid: all nine candidates for a blank.
#[inline(always)]
pub(super) fn candidates_of(value: u8) -> u16 {
    const CELLS: [u16; 16] = [0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    CELLS[usize::from(value % 16)]
}

/// What the kernel computes with: one cell, or the same cell of many boards side by side.
/// A cell is its set of candidates, digit d in bit d - 1.
pub(crate) trait Word: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn constant(value: u16) -> Self;

    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;

    /// The saturating sum. The compiler rewrites a tree of plain sums as one slow chain, but leaves
    /// this alone.
    fn accumulate(self, other: Self) -> Self;

    /// The digits in any of the three.
    #[inline(always)]
    fn any(self, b: Self, c: Self) -> Self {
        self | b | c
    }

    /// The digits in at least two of the three.
    #[inline(always)]
    fn most(self, b: Self, c: Self) -> Self {
        self & b | (self | b) & c
    }

    /// The digits in all three.
    #[inline(always)]
    fn all(self, b: Self, c: Self) -> Self {
        self & b & c
    }

    /// The digits in none of the three, in the form that [`Word::narrow`] takes: as their
    /// complement, unless the back end has an instruction for it.
    #[inline(always)]
    fn lone(self, b: Self, c: Self) -> Self {
        self.any(b, c)
    }

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// The lesser of two cells; or anything from 1 up to that, unless it is empty.
    fn lesser(self, other: Self) -> Self;

    /// The cell if it has one candidate, or else nothing.
    fn single(self) -> Self;

    /// The cell's candidates that are `lone`, if it has any, since they have no other place to
    /// go; and otherwise those that are `allowed`. On a live board the first are `allowed` too.
    fn narrow(self, allowed: Self, lone: Self) -> Self;

    /// Has the word computed here, for compilers that would begin all triads at once and spill them.
    #[inline(always)]
    fn settle(self) -> Self {
        self
    }

    /// Runs `step` for each index below `COUNT`, at most nine, in a loop that the compiler cannot unroll.
    #[inline(always)]
    fn repeat<const COUNT: usize>(mut step: impl FnMut(usize)) {
        for index in 0..std::hint::black_box(COUNT) {
            step(index.min(COUNT - 1));
        }
    }

    /// Makes the compiler read the cells again, where it would keep them and then spill them.
    #[inline(always)]
    fn fence<T>(cells: &mut T) -> &mut T {
        std::hint::black_box(cells)
    }
}

/// A word with all 16 bits, which the choice of a cell needs.
pub(crate) trait Ranked: Word {
    /// The greater, unsigned.
    fn greater(self, other: Self) -> Self;

    /// How good the cell is to guess in, as [`RANKS`] has it:
    ///
    /// ```text
    /// bits 15-14  class: 3 for two candidates, 2 for three, 1 for more, 0 for a fixed cell
    /// bits 13-8   weight that it lends to its units: 2 for two candidates, 1 for more
    /// ```
    fn rank(self) -> Self;
}

/// A word of the lanes, which also reason about whole triads.
pub(crate) trait Counted: Ranked {
    /// How many candidates the cell has.
    fn size(self) -> Self;

    /// `self` where `condition`, which is below 2¹⁵, is not zero; and zero elsewhere.
    fn only_if(self, condition: Self) -> Self;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Self::constant(u16::MAX))
    }

    /// With the bit [`AT_REST`], unless some digits were `struck` out.
    #[inline(always)]
    fn at_rest_unless(self, struck: Self) -> Self {
        self | Self::constant(AT_REST).without(Self::constant(AT_REST).only_if(struck))
    }

    /// A triad's digits; or if three of them are not `elsewhere` in its line, only those.
    #[inline(always)]
    fn fill(self, elsewhere: Self) -> Self {
        self.without(elsewhere.only_if(self.without(elsewhere).without_lowest().without_lowest()))
    }
}

/// A generated function over `M` cells.
pub(crate) trait Pass<const M: usize>: Copy {
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W;
}

/// A vector with the same cell of each box of one board.
pub(crate) trait Boxes: Word {
    /// The same with 16 bits for each box.
    type Words: Boxes + Ranked;

    fn unpacked(self) -> Self::Words;

    /// From the words of each band's three boxes, and a zero after them; and four zeros more.
    fn new(bands: [[u16; 4]; 4]) -> Self;

    fn bands(self) -> [[u16; 4]; 4];

    /// Each box gets the word of the one `STEPS` to its right, in a circle.
    fn across<const STEPS: usize>(self) -> Self;

    /// The same from below.
    fn down<const STEPS: usize>(self) -> Self;

    fn equals(self, other: Self) -> bool;

    /// A board from the values of a grid.
    #[inline(always)]
    fn from_digits(digits: &[u8; 81]) -> [Self; 9] {
        super::places::load(|cell| candidates_of(digits[cell]))
    }

    /// The digits of a solved board.
    #[inline(always)]
    fn digits(cells: &[Self; 9]) -> [u8; 81] {
        super::places::unload(cells, |cell| cell.trailing_zeros() as u8 + 1)
    }

    /// The same word in every box.
    #[inline(always)]
    fn each(word: u16) -> Self {
        let band = [word, word, word, 0];
        Self::new([band, band, band, [0; 4]])
    }
}

/// A vector with one cell of a different board in each lane.
pub(crate) trait Lanes: Numbers {
    /// The same back end's vector for one board.
    type Boxes: Boxes;
    /// And for sets of candidates.
    type Wide: Wide;

    fn splat(value: u16) -> Self;

    /// Runs a pass on every lane.
    fn apply<S: Pass<M>, const M: usize>(pass: S, cells: &mut [Self; M]) -> Self;

    fn octets(&self) -> &[Octet];

    fn octets_mut(&mut self) -> &mut [Octet];

    fn equal(self, other: Self) -> LaneMask;

    /// A perfect shuffle within each octet: the lanes of the first four vectors alternate with
    /// those of the last four. Three of them transpose the octet's 8×8 matrix.
    fn riffle(rows: &[Self; 8]) -> [Self; 8];

    /// The candidates for 16 values of a grid: all nine for a blank.
    #[inline(always)]
    fn expand(digits: &[u8; 16]) -> [Octet; 2] {
        let mut cells = [[0; 8]; 2];
        for (cell, digit) in cells.as_flattened_mut().iter_mut().zip(digits) {
            *cell = candidates_of(*digit);
        }
        cells
    }

    /// The digits of 16 fixed cells.
    #[inline(always)]
    fn contract(cells: [Octet; 2]) -> [u8; 16] {
        let mut digits = [0; 16];
        for (digit, cell) in digits.iter_mut().zip(cells.as_flattened()) {
            *digit = cell.trailing_zeros() as u8 + 1;
        }
        digits
    }
}

/// Work that is generic over the back end.
pub(crate) trait Task {
    type Output;

    /// `V` has `N` lanes.
    fn run<V: Lanes, const N: usize>(self) -> Self::Output;
}
