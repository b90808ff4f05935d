//! 8 lanes in plain Rust, which the compiler turns into SSE2 or other 128-bit vectors.
//!
//! Each pass is a loop over the lanes around the scalar kernel. The loop vectoriser takes that
//! whole, whereas arrays of eight come out half scalar, after minutes of compiling.
//!
//! The unit tests also run it with 32 lanes, to search as AVX-512 does on any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Mul, Sub};

use super::lanes::RANKS;
use super::packed::Packed;
use super::pair::Pair;
#[cfg(not(target_arch = "x86_64"))]
use super::scalar::Vector as Quad;
#[cfg(target_arch = "x86_64")]
use super::sse2::Vector as Quad;
use super::{Counted, LaneMask, Lanes, Numbers, Octet, Pass, Ranked, Table, Task, Word};

// Inlined, its search stack would be added to the frame of a caller that picks another back end.
#[inline(never)]
pub(super) fn run<T: Task, const N: usize>(task: T) -> T::Output {
    task.run::<Vector<N>, N>()
}

/// `value` if `condition` is zero, and otherwise zero.
#[inline(always)]
fn unless(condition: u16, value: u16) -> u16 {
    if condition == 0 { value } else { 0 }
}

impl Word for u16 {
    /// With a loop inside, the one over the lanes would not become vector code.
    #[inline(always)]
    fn repeat<const COUNT: usize>(mut step: impl FnMut(usize)) {
        macro_rules! unrolled {
            ($($index:literal)*) => {$( if $index < COUNT { step($index) } )*};
        }
        unrolled!(0 1 2 3 4 5 6 7 8);
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        value
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn accumulate(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // Cells are small, and SSE2 has only the signed minimum.
        self.cast_signed().min(other.cast_signed()).cast_unsigned()
    }

    #[inline(always)]
    fn single(self) -> Self {
        let less = self.wrapping_sub(1);
        (self ^ less).saturating_sub(less)
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        self & (!shared | unless(self & !shared, allowed))
    }

    // A fence inside the loop over the lanes would keep it from being vectorised.
    #[inline(always)]
    fn fence<T>(cells: &mut T) -> &mut T {
        cells
    }
}

impl Ranked for u16 {
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn rank(self) -> Self {
        // Start from the rank of many candidates, and step to that of three, two and one.
        let rank = |count: usize| u16::from(RANKS[count]) << 8;
        let step = |count: usize, rest| unless(rest, rank(count).wrapping_sub(rank(count + 1)));
        let second = self.without_lowest();
        let third = second.without_lowest();
        rank(4).plus(step(3, third.without_lowest())).plus(step(2, third)).plus(step(1, second))
    }
}

impl Counted for u16 {
    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        if condition == 0 { 0 } else { self }
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.count_ones() as u16
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Vector<const N: usize>([u16; N]);

/// Defines a method, or an operator, by what it makes of each lane of its operands.
macro_rules! lanewise {
    ($method:ident($($other:ident),*) = $function:expr) => {
        #[inline(always)]
        fn $method(mut self, $($other: Self),*) -> Self {
            for lane in 0..N {
                self.0[lane] = $function(self.0[lane], $($other.0[lane]),*);
            }
            self
        }
    };
    ($($trait:ident::$method:ident = $function:expr;)*) => {$(
        impl<const N: usize> $trait for Vector<N> {
            type Output = Self;
            lanewise!($method(other) = $function);
        }
    )*};
}

lanewise! {
    BitAnd::bitand = u16::bitand;
    BitOr::bitor = u16::bitor;
    BitXor::bitxor = u16::bitxor;
    Add::add = u16::wrapping_add;
    Sub::sub = u16::wrapping_sub;
    Mul::mul = u16::wrapping_mul;
}

impl<const N: usize> Numbers for Vector<N> {
    lanewise!(min(other) = Ord::min);
    lanewise!(excess(other) = u16::saturating_sub);
    lanewise!(if_zero(then, otherwise) = |value, a, b| if value == 0 { a } else { b });
    lanewise!(next_nibble() = |value| value >> 4);
    lanewise!(count() = |value| u16::count_ones(value) as u16);

    #[inline(always)]
    fn look_up(mut self, table: &Table) -> Self {
        for value in &mut self.0 {
            *value = table.words[usize::from(*value % 16)];
        }
        self
    }
}

/// The cells of one lane.
struct Column<'a, const N: usize, const M: usize> {
    cells: &'a mut [Vector<N>; M],
    lane: usize,
}

impl<const N: usize, const M: usize> Index<usize> for Column<'_, N, M> {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: usize) -> &u16 {
        &self.cells[cell].0[self.lane]
    }
}

impl<const N: usize, const M: usize> IndexMut<usize> for Column<'_, N, M> {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut u16 {
        &mut self.cells[cell].0[self.lane]
    }
}

impl<const N: usize> Lanes for Vector<N> {
    type Boxes = Packed<Quad>;
    type Wide = Pair<Quad>;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; N])
    }

    #[inline(never)]
    fn apply<S: Pass<M>, const M: usize>(_: S, cells: &mut [Self; M]) -> Self {
        let mut results = [0; N];
        for (lane, result) in results.iter_mut().enumerate() {
            *result = S::run(&mut Column { cells, lane });
        }
        Self(results)
    }

    #[inline(always)]
    fn octets(&self) -> &[Octet] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    fn octets_mut(&mut self) -> &mut [Octet] {
        self.0.as_chunks_mut().0
    }

    #[inline(always)]
    fn equal(self, other: Self) -> LaneMask {
        (0..N).map(|lane| LaneMask::from(self.0[lane] == other.0[lane]) << lane).sum()
    }

    // Inlined, it is broken up into scalars before the vectoriser sees it.
    #[inline(never)]
    fn riffle(rows: &[Self; 8]) -> [Self; 8] {
        let mut shuffled = [Self([0; N]); 8];
        for row in 0..4 {
            for lane in 0..N {
                let pair = &mut shuffled[2 * row + lane / 4 % 2].0[lane / 8 * 8 + lane % 4 * 2..];
                (pair[0], pair[1]) = (rows[row].0[lane], rows[row + 4].0[lane]);
            }
        }
        shuffled
    }
}
