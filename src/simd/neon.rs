//! 8 lanes, for 64-bit Arm. The portable back end would do, but there the compiler declines to
//! vectorise passes that need more than its 32 registers.
//!
//! This module is compiled only for targets that have NEON, so each intrinsic below is sound.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::binary::binary;
use super::lanes::RANKS;
use super::packed::Packed;
use super::pair::Pair;
use super::quad::Quad;
use super::{Counted, LaneMask, Lanes, Numbers, Octet, Pass, Ranked, Table, Task, Word};

// Inlined, its search stack would be added to the frame of a caller that picks another back end.
#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Vector, 8>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(uint16x8_t);

binary!(BitAnd::bitand = vandq_u16);
binary!(BitOr::bitor = vorrq_u16);
binary!(BitXor::bitxor = veorq_u16);
binary!(Add::add = vaddq_u16);
binary!(Sub::sub = vsubq_u16);
binary!(Mul::mul = vmulq_u16);

impl Vector {
    binary!(low = vzip1q_u16);
    binary!(high = vzip2q_u16);
    // All ones where the two have a bit in common.
    binary!(meets = vtstq_u16);

    #[inline(always)]
    fn of_words(octet: Octet) -> Self {
        // SAFETY: both types are 16 bytes, of any value.
        unsafe { transmute(octet) }
    }

    /// Applies an intrinsic on 32-bit lanes.
    #[inline(always)]
    fn on_lanes(self, other: Self, apply: impl Fn(uint32x4_t, uint32x4_t) -> uint32x4_t) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe {
            vreinterpretq_u16_u32(apply(
                vreinterpretq_u32_u16(self.0),
                vreinterpretq_u32_u16(other.0),
            ))
        })
    }
}

impl Word for Vector {
    binary!(plus = vaddq_u16);
    binary!(accumulate = vqaddq_u16);
    binary!(without = vbicq_u16);
    binary!(lesser = vminq_u16);

    #[inline(always)]
    fn single(self) -> Self {
        self.without(self.meets(self.plus(Self::splat(u16::MAX))))
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        let hidden = Self::splat(u16::MAX).without(shared);
        // SAFETY: the target has NEON.
        self & Self(unsafe { vbslq_u16(self.meets(hidden).0, hidden.0, allowed.0) })
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self::splat(value)
    }
}

impl Ranked for Vector {
    binary!(greater = vmaxq_u16);

    #[inline(always)]
    fn rank(self) -> Self {
        // SAFETY: the target has NEON, and `RANKS` has the 16 bytes that are loaded.
        Self(unsafe {
            let ranks = vqtbl1q_u8(vld1q_u8(RANKS.as_ptr()), vreinterpretq_u8_u16(self.count().0));
            vshlq_n_u16::<8>(vreinterpretq_u16_u8(ranks))
        })
    }
}

impl Counted for Vector {
    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        self & condition.meets(condition)
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.count()
    }
}

impl Numbers for Vector {
    binary!(min = vminq_u16);
    binary!(excess = vqsubq_u16);

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_u16(vceqzq_u16(self.0), then.0, otherwise.0) })
    }

    #[inline(always)]
    fn next_nibble(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshrq_n_u16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        let bytes = (self & Self::splat(15)) * Self::splat(0x0202) + Self::splat(0x0100);
        // SAFETY: the target has NEON, and the words are 32 bytes of any value.
        Self(unsafe {
            let words = transmute::<[u16; 16], uint8x16x2_t>(table.words);
            vreinterpretq_u16_u8(vqtbl2q_u8(words, vreinterpretq_u8_u16(bytes.0)))
        })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))) })
    }
}

impl Quad for Vector {
    #[inline(always)]
    fn new(lanes: [u32; 4]) -> Self {
        // SAFETY: both types are 16 bytes, of any value.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn lanes(self) -> [u32; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn sum(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        self.on_lanes(other, |a, b| unsafe { vaddq_u32(a, b) })
    }

    #[inline(always)]
    fn difference(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        self.on_lanes(other, |a, b| unsafe { vsubq_u32(a, b) })
    }

    #[inline(always)]
    fn shifted_left(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        self.on_lanes(self, |a, _| unsafe { vshlq_u32(a, vdupq_n_s32(bits.cast_signed())) })
    }

    #[inline(always)]
    fn shifted_right(self, bits: u32) -> Self {
        self.shifted_left(bits.wrapping_neg())
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        let lanes = self.lanes();
        Self::new([lanes[STEPS], lanes[(STEPS + 1) % 3], lanes[(STEPS + 2) % 3], lanes[3]])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u16((self ^ other).0)) == 0 }
    }

    #[inline(always)]
    fn count_in_bytes(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vreinterpretq_u16_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))) })
    }
}

impl Lanes for Vector {
    type Boxes = Packed<Self>;
    type Wide = Pair<Self>;

    #[inline(always)]
    fn apply<S: Pass<M>, const M: usize>(_: S, cells: &mut [Self; M]) -> Self {
        S::run(cells)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_u16(value) })
    }

    #[inline(always)]
    fn octets(&self) -> &[Octet] {
        // SAFETY: the same size, a looser alignment, and any bits are valid in both.
        unsafe { transmute::<&Self, &[Octet; 1]>(self) }
    }

    #[inline(always)]
    fn octets_mut(&mut self) -> &mut [Octet] {
        // SAFETY: as in `octets`.
        unsafe { transmute::<&mut Self, &mut [Octet; 1]>(self) }
    }

    #[inline(always)]
    fn equal(self, other: Self) -> LaneMask {
        let bits = Self::of_words([1, 2, 4, 8, 16, 32, 64, 128]);
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u16(vandq_u16(vceqq_u16(self.0, other.0), bits.0)) }.into()
    }

    #[inline(always)]
    fn riffle(&[a, b, c, d, e, f, g, h]: &[Self; 8]) -> [Self; 8] {
        [a.low(e), a.high(e), b.low(f), b.high(f), c.low(g), c.high(g), d.low(h), d.high(h)]
    }
}
