//! 32 lanes, for x86-64 processors with AVX-512 and its bit counts (Ice Lake, Zen 4 and later).
//!
//! `Vector` is private, and only `enter` names it to generic code. So its methods run only after
//! `Avx512::detect` has found the features, and that is why each intrinsic below is sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::avx2::{self, table};
use super::binary::binary;
use super::lanes::RANKS;
use super::{Counted, LaneMask, Lanes, Numbers, Octet, Pass, Ranked, Table, Task, Word};

/// Proof that the processor has the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        // SAFETY: `self` proves the features.
        unsafe { enter(task) }
    }
}

#[target_feature(enable = "avx512bw,avx512vl,avx512bitalg,bmi1,bmi2,popcnt")]
fn enter<T: Task>(task: T) -> T::Output {
    task.run::<Vector, 32>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(__m512i);

binary!(BitAnd::bitand = _mm512_and_si512);
binary!(BitOr::bitor = _mm512_or_si512);
binary!(BitXor::bitxor = _mm512_xor_si512);
binary!(Add::add = _mm512_add_epi16);
binary!(Sub::sub = _mm512_sub_epi16);
binary!(Mul::mul = _mm512_mullo_epi16);

impl Vector {
    binary!(low = _mm512_unpacklo_epi16);
    binary!(high = _mm512_unpackhi_epi16);
}

/// Defines a method by its truth table, which the compiler does not always find for itself.
macro_rules! ternary {
    ($method:ident = $table:literal) => {
        #[inline(always)]
        fn $method(self, b: Self, c: Self) -> Self {
            // SAFETY: the features were detected.
            Self(unsafe { _mm512_ternarylogic_epi32::<$table>(self.0, b.0, c.0) })
        }
    };
}

impl Word for Vector {
    binary!(plus = _mm512_add_epi16);
    ternary!(any = 0xfe);
    ternary!(most = 0xe8);
    ternary!(all = 0x80);
    ternary!(lone = 0x01);
    binary!(accumulate = _mm512_adds_epu16);
    binary!(lesser = _mm512_min_epu16);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn single(self) -> Self {
        // Without its lowest bit, a cell is zero or large enough to shift all of itself out.
        let rest = self & self.plus(Self::splat(u16::MAX));
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_srlv_epi16(self.0, rest.0) })
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, hidden: Self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe {
            let is_hidden = _mm512_test_epi16_mask(self.0, hidden.0);
            (self & Self(_mm512_mask_blend_epi16(is_hidden, allowed.0, hidden.0))).0
        })
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self::splat(value)
    }
}

impl Ranked for Vector {
    binary!(greater = _mm512_max_epu16);

    #[inline(always)]
    fn rank(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe {
            let ranks = _mm512_slli_epi16::<8>(_mm512_cvtepu8_epi16(_mm256_broadcastsi128_si256(
                table(RANKS),
            )));
            _mm512_permutexvar_epi16(_mm512_popcnt_epi16(self.0), ranks)
        })
    }
}

impl Counted for Vector {
    #[inline(always)]
    fn only_if(self, condition: Self) -> Self {
        condition.if_zero(Self::splat(0), self)
    }

    #[inline(always)]
    fn fill(self, elsewhere: Self) -> Self {
        let confined = self.without(elsewhere);
        // SAFETY: the features were detected.
        Self(unsafe {
            let is_full = _mm512_cmpgt_epu16_mask(confined.count().0, Self::splat(2).0);
            _mm512_mask_blend_epi16(is_full, self.0, confined.0)
        })
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.count()
    }
}

impl Numbers for Vector {
    binary!(min = _mm512_min_epu16);
    binary!(excess = _mm512_subs_epu16);

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_mask_blend_epi16(self.equal(Self::splat(0)), otherwise.0, then.0) })
    }

    #[inline(always)]
    fn next_nibble(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_srli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        // Five bits choose, so the table stands in both halves.
        // SAFETY: the features were detected, and the words are 32 bytes of any value.
        Self(unsafe {
            let words = transmute::<[u16; 16], __m256i>(table.words);
            _mm512_permutexvar_epi16(self.0, _mm512_broadcast_i64x4(words))
        })
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_popcnt_epi16(self.0) })
    }
}

impl Lanes for Vector {
    // Nine boxes fit in half a vector. Compiled here, its logic gets three inputs too.
    type Boxes = avx2::Vector;
    type Wide = avx2::Vector;

    #[inline(always)]
    fn apply<S: Pass<M>, const M: usize>(_: S, cells: &mut [Self; M]) -> Self {
        S::run(cells)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm512_set1_epi16(value.cast_signed()) })
    }

    #[inline(always)]
    fn octets(&self) -> &[Octet] {
        // SAFETY: the same size, a looser alignment, and any bits are valid in both.
        unsafe { transmute::<&Self, &[Octet; 4]>(self) }
    }

    #[inline(always)]
    fn octets_mut(&mut self) -> &mut [Octet] {
        // SAFETY: as in `octets`.
        unsafe { transmute::<&mut Self, &mut [Octet; 4]>(self) }
    }

    #[inline(always)]
    fn equal(self, other: Self) -> LaneMask {
        // SAFETY: the features were detected.
        unsafe { _mm512_cmpeq_epi16_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn riffle(&[a, b, c, d, e, f, g, h]: &[Self; 8]) -> [Self; 8] {
        [a.low(e), a.high(e), b.low(f), b.high(f), c.low(g), c.high(g), d.low(h), d.high(h)]
    }

    #[inline(always)]
    fn expand(digits: &[u8; 16]) -> [Octet; 2] {
        // SAFETY: the detected features include SSSE3.
        unsafe { avx2::expand(digits) }
    }

    #[inline(always)]
    fn contract(cells: [Octet; 2]) -> [u8; 16] {
        // SAFETY: the detected features include SSSE3.
        unsafe { avx2::contract(cells) }
    }
}
