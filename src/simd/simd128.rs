//! 8 lanes, for WebAssembly. Its intrinsics are safe, since a module that uses them does not load
//! where they are missing.

use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::lanes::{EXPANSIONS, RANKS};
use super::packed::Packed;
use super::pair::Pair;
use super::quad::Quad;
use super::{Counted, LaneMask, Lanes, Numbers, Octet, Pass, Ranked, Table, Task, Word};

// Inlined, its search stack would be added to the frame of every caller.
#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Vector, 8>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(v128);

/// Defines methods that are one intrinsic on both operands.
macro_rules! binary {
    ($($method:ident = $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($intrinsic(self.0, other.0))
        }
    )*};
}

macro_rules! operators {
    ($($trait:ident::$method:ident = $intrinsic:expr;)*) => {$(
        impl $trait for Vector {
            type Output = Self;
            binary! { $method = $intrinsic; }
        }
    )*};
}

operators! {
    BitAnd::bitand = v128_and;
    BitOr::bitor = v128_or;
    BitXor::bitxor = v128_xor;
    Add::add = u16x8_add;
    Sub::sub = u16x8_sub;
    Mul::mul = u16x8_mul;
}

impl Vector {
    binary! {
        low = u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
        high = u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
    }

    #[inline(always)]
    fn of_words([a, b, c, d, e, f, g, h]: Octet) -> Self {
        Self(u16x8(a, b, c, d, e, f, g, h))
    }
}

/// A table for the byte shuffle.
#[inline(always)]
fn table(bytes: [u8; 16]) -> v128 {
    let bits = u128::from_le_bytes(bytes);
    u64x2(bits as u64, (bits >> 64) as u64)
}

impl Word for Vector {
    binary! {
        plus = u16x8_add;
        accumulate = u16x8_add_sat;
        without = v128_andnot;
        lesser = u16x8_min;
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self(u16x8_splat(value))
    }

    #[inline(always)]
    fn single(self) -> Self {
        let less = self.plus(Self::constant(u16::MAX)).0;
        Self(u16x8_sub_sat(v128_xor(self.0, less), less))
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        let hidden = self.without(shared);
        self & allowed & Self(u16x8_eq(hidden.0, u16x8_splat(0))) | hidden
    }

    #[inline(always)]
    fn settle(self) -> Self {
        std::hint::black_box(self)
    }
}

impl Numbers for Vector {
    binary! {
        min = u16x8_min;
        excess = u16x8_sub_sat;
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        Self(v128_bitselect(then.0, otherwise.0, u16x8_eq(self.0, u16x8_splat(0))))
    }

    #[inline(always)]
    fn next_nibble(self) -> Self {
        Self(u16x8_shr(self.0, 4))
    }

    #[inline(always)]
    fn look_up(self, words: &Table) -> Self {
        let index = (self & Self::constant(15)).0;
        let high = u16x8_shl(u8x16_swizzle(table(words.high), index), 8);
        Self(u8x16_swizzle(table(words.low), index)) | Self(high)
    }

    #[inline(always)]
    fn count(self) -> Self {
        Self(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0)))
    }
}

impl Ranked for Vector {
    binary! { greater = u16x8_max; }

    #[inline(always)]
    fn rank(self) -> Self {
        Self(u16x8_shl(u8x16_swizzle(table(RANKS), self.count().0), 8))
    }
}

impl Counted for Vector {
    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        self.without(Self(u16x8_eq(condition.0, u16x8_splat(0))))
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.count()
    }
}

impl Quad for Vector {
    binary! {
        sum = u32x4_add;
        difference = u32x4_sub;
    }

    #[inline(always)]
    fn new([a, b, c, d]: [u32; 4]) -> Self {
        Self(u32x4(a, b, c, d))
    }

    #[inline(always)]
    fn lanes(self) -> [u32; 4] {
        let bits = self.0;
        [
            u32x4_extract_lane::<0>(bits),
            u32x4_extract_lane::<1>(bits),
            u32x4_extract_lane::<2>(bits),
            u32x4_extract_lane::<3>(bits),
        ]
    }

    #[inline(always)]
    fn shifted_left(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }

    #[inline(always)]
    fn shifted_right(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        Self(match STEPS {
            1 => u32x4_shuffle::<1, 2, 0, 3>(self.0, self.0),
            _ => u32x4_shuffle::<2, 0, 1, 3>(self.0, self.0),
        })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        !v128_any_true(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn count_in_bytes(self) -> Self {
        Self(u8x16_popcnt(self.0))
    }

    #[inline(always)]
    fn expanded(digits: &[u8; 81]) -> [Self; 9] {
        let mut cells = [Self::constant(0); 9];
        for (line, cells) in cells.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            for stack in 0..3 {
                // A triad's digits in each band's lane, and a byte more; or for the last, one before.
                let is_last = line == 2 && stack == 2;
                let triad = |band: usize| {
                    let start = 27 * band + 9 * line + 3 * stack - usize::from(is_last);
                    u32::from_le_bytes([0, 1, 2, 3].map(|byte| digits[start + byte]))
                };
                let triads = u32x4(triad(0), triad(1), triad(2), u32::MAX);
                let [low, high] = EXPANSIONS.map(|bytes| u8x16_swizzle(table(bytes), triads));
                for (shift, cell) in (u32::from(is_last)..).map(|byte| 8 * byte).zip(&mut *cells) {
                    let byte = |bytes| v128_and(u32x4_shr(bytes, shift), u32x4_splat(0xff));
                    let word = v128_or(byte(low), u32x4_shl(byte(high), 8));
                    *cell = *cell | Self(u32x4_shl(word, 10 * stack as u32));
                }
            }
        }
        cells
    }
}

impl Lanes for Vector {
    type Boxes = Packed<Self>;
    type Wide = Pair<Self>;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::constant(value)
    }

    // Engines optimise a function only between its calls, and the search is one long call.
    #[inline(never)]
    fn apply<S: Pass<M>, const M: usize>(_: S, cells: &mut [Self; M]) -> Self {
        S::run(cells)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn octets(&self) -> &[Octet] {
        // SAFETY: the same size, a looser alignment, and any bits are valid in both.
        unsafe { std::mem::transmute::<&Self, &[Octet; 1]>(self) }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn octets_mut(&mut self) -> &mut [Octet] {
        // SAFETY: as in `octets`.
        unsafe { std::mem::transmute::<&mut Self, &mut [Octet; 1]>(self) }
    }

    #[inline(always)]
    fn equal(self, other: Self) -> LaneMask {
        u16x8_bitmask(u16x8_eq(self.0, other.0)).into()
    }

    #[inline(always)]
    fn expand(digits: &[u8; 16]) -> [Octet; 2] {
        let [low, high] = EXPANSIONS.map(|bytes| u8x16_swizzle(table(bytes), table(*digits)));
        let first =
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(low, high);
        let second = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
            low, high,
        );
        [Self(first).octets()[0], Self(second).octets()[0]]
    }

    #[inline(always)]
    fn contract([first, second]: [Octet; 2]) -> [u8; 16] {
        // A cell less one has a bit for each lesser digit.
        let less = |cells| Self::of_words(cells).plus(Self::constant(u16::MAX)).0;
        let digits =
            u8x16_add(u8x16_popcnt(u8x16_narrow_i16x8(less(first), less(second))), u8x16_splat(1));
        let words = [u64x2_extract_lane::<0>(digits), u64x2_extract_lane::<1>(digits)];
        (u128::from(words[1]) << 64 | u128::from(words[0])).to_le_bytes()
    }

    #[inline(always)]
    fn riffle(&[a, b, c, d, e, f, g, h]: &[Self; 8]) -> [Self; 8] {
        [a.low(e), a.high(e), b.low(f), b.high(f), c.low(g), c.high(g), d.low(h), d.high(h)]
    }
}
