//! 16 lanes, for x86-64 processors with AVX2.
//!
//! Only `enter`, here and in the wider back end, names `Vector` to generic code. So its methods
//! run only after the features have been detected, and that is why each intrinsic below is sound.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::binary::binary;
use super::lanes::{EXPANSIONS, RANKS};
use super::{
    Boxes, Counted, LaneMask, Lanes, Numbers, Octet, Pass, Ranked, Table, Task, Wide, Word,
};

/// Proof that the processor has the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }

    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        // SAFETY: `self` proves the features.
        unsafe { enter(task) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn enter<T: Task>(task: T) -> T::Output {
    task.run::<Vector, 16>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Vector(__m256i);

binary!(BitAnd::bitand = _mm256_and_si256);
binary!(BitOr::bitor = _mm256_or_si256);
binary!(BitXor::bitxor = _mm256_xor_si256);
binary!(Add::add = _mm256_add_epi16);
binary!(Sub::sub = _mm256_sub_epi16);
binary!(Mul::mul = _mm256_mullo_epi16);

impl Vector {
    binary!(low = _mm256_unpacklo_epi16);
    binary!(high = _mm256_unpackhi_epi16);
    // In each half, the bytes that the other's name; zero where those have their top bit.
    binary!(shuffled = _mm256_shuffle_epi8);

    #[inline(always)]
    fn of_bytes(halves: [[u8; 16]; 2]) -> Self {
        // SAFETY: both types are 32 bytes, of any value.
        unsafe { transmute(halves) }
    }

    #[inline(always)]
    fn bytes(self) -> [[u8; 16]; 2] {
        // SAFETY: as in `of_bytes`.
        unsafe { transmute(self) }
    }

    /// How many bits each byte has.
    #[inline(always)]
    fn count_in_bytes(self) -> Self {
        // SAFETY: the features were detected.
        let (ones, nibbles) =
            (Self(unsafe { _mm256_broadcastsi128_si256(ONES) }), Self::splat(0x0f0f));
        ones.shuffled(self & nibbles) + ones.shuffled(self.next_nibble() & nibbles)
    }
}

/// A table for the byte shuffles.
pub(super) const fn table(bytes: [u8; 16]) -> __m128i {
    // SAFETY: both types are 16 bytes, of any value.
    unsafe { transmute(bytes) }
}

/// The bits that are set in each nibble.
const ONES: __m128i = table([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);

impl Word for Vector {
    binary!(plus = _mm256_add_epi16);
    binary!(accumulate = _mm256_adds_epu16);
    binary!(lesser = _mm256_min_epu16);

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn single(self) -> Self {
        // The bits up to the lowest exceed the cell less one only if there is no other bit.
        let less = self.plus(Self::splat(u16::MAX));
        (self ^ less).excess(less)
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        (self & allowed).without(shared.only_if(self.without(shared)))
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self::splat(value)
    }
}

impl Ranked for Vector {
    binary!(greater = _mm256_max_epu16);

    #[inline(always)]
    fn rank(self) -> Self {
        // SAFETY: the features were detected.
        unsafe {
            let ones = _mm256_slli_epi16::<2>(_mm256_broadcastsi128_si256(ONES));
            // Bits 0 to 3 and 4 to 7 are counted in the low byte, and bit 8 in the high byte. Each counts
            // 4, and 64 times the two bytes puts the count into the high one.
            let outer = _mm256_shuffle_epi8(ones, (self & Self::splat(0x10f)).0);
            let middle = _mm256_shuffle_epi8(ones, _mm256_srli_epi16::<4>(self.0));
            let count =
                Self(_mm256_maddubs_epi16(_mm256_add_epi8(outer, middle), _mm256_set1_epi8(64)));
            Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table(RANKS)), count.0))
        }
    }
}

impl Counted for Vector {
    binary!(only_if = _mm256_sign_epi16);

    #[inline(always)]
    fn size(self) -> Self {
        self.count()
    }
}

impl Numbers for Vector {
    binary!(min = _mm256_min_epu16);
    binary!(excess = _mm256_subs_epu16);

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: the features were detected.
        let is_zero = Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) });
        then & is_zero | otherwise.without(is_zero)
    }

    #[inline(always)]
    fn next_nibble(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm256_srli_epi16::<4>(self.0) })
    }

    #[inline(always)]
    fn look_up(self, words: &Table) -> Self {
        let index = (self & Self::splat(15)).0;
        // SAFETY: the features were detected.
        unsafe {
            let low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table(words.low)), index);
            let high = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table(words.high)), index);
            Self(low) | Self(_mm256_slli_epi16::<8>(high))
        }
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm256_maddubs_epi16(self.count_in_bytes().0, _mm256_set1_epi8(1)) })
    }
}

impl Boxes for Vector {
    type Words = Self;

    #[inline(always)]
    fn unpacked(self) -> Self {
        self
    }

    #[inline(always)]
    fn new(bands: [[u16; 4]; 4]) -> Self {
        // SAFETY: both types are 32 bytes, of any value.
        unsafe { transmute(bands) }
    }

    #[inline(always)]
    fn bands(self) -> [[u16; 4]; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn across<const STEPS: usize>(self) -> Self {
        // The bytes of each word's source, for the two bands of each half.
        let source = |band: usize, stack: usize| 0x0100 + 0x0202 * (4 * band + stack) as u16;
        let band = |b| {
            [source(b, STEPS), source(b, (STEPS + 1) % 3), source(b, (STEPS + 2) % 3), source(b, 3)]
        };
        // SAFETY: the features were detected.
        Self(unsafe {
            _mm256_shuffle_epi8(self.0, Self::new([band(0), band(1), band(0), band(1)]).0)
        })
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe {
            if STEPS == 1 {
                _mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)
            } else {
                _mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)
            }
        })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        // SAFETY: the features were detected.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi16(self.0, other.0)) == -1 }
    }

    #[inline(always)]
    fn from_digits(digits: &[u8; 81]) -> [Self; 9] {
        const NO: u16 = 0x8080;
        // Both bytes of each box's word get its first cell. The last band's rows are loaded from seven
        // bytes before, so as not to pass the end.
        const OUTER: [[u16; 4]; 4] =
            [[0, 0x303, 0x606, NO], [NO; 4], [0x707, 0xa0a, 0xd0d, NO], [NO; 4]];
        const MIDDLE: [[u16; 4]; 4] = [[NO; 4], OUTER[0], [NO; 4], [NO; 4]];
        let [low, high] = [Self::of_bytes([EXPANSIONS[0]; 2]), Self::of_bytes([EXPANSIONS[1]; 2])];
        let (low_bytes, high_bytes) = (Self::each(0xff), Self::each(0x100));
        let mut cells = [low; 9];
        for (line, cells) in cells.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let row = |start: usize| *digits[start + 9 * line..].first_chunk().unwrap_or(&[0; 16]);
            let (outer, middle) = (Self::of_bytes([row(0), row(47)]), Self::of_bytes([row(27); 2]));
            for (place, cell) in cells.iter_mut().enumerate() {
                let along = Self::splat(0x101 * place as u16);
                let values = outer.shuffled(Self::new(OUTER) + along)
                    | middle.shuffled(Self::new(MIDDLE) + along);
                *cell = low.shuffled(values) & low_bytes | high.shuffled(values) & high_bytes;
            }
        }
        cells
    }

    #[inline(always)]
    fn digits(cells: &[Self; 9]) -> [u8; 81] {
        // From each half's two bands: a triad's first two cells from their word, or its third.
        const NO: u8 = 0x80;
        const TWO: [u8; 16] = [0, 1, NO, 2, 3, NO, 4, 5, NO, NO, NO, NO, NO, NO, NO, NO];
        const THIRD: [u8; 16] = [NO, NO, 0, NO, NO, 2, NO, NO, 4, NO, NO, NO, NO, NO, NO, NO];
        let (one, mut rows) = (Self::splat(1), [[[0; 16]; 3]; 3]);
        for (line, &[a, b, c]) in cells.as_chunks().0.iter().enumerate() {
            // A fixed cell less one has a bit for each lesser digit.
            let two = ((a - one) | ((b - one) * Self::splat(0x100))).count_in_bytes();
            let third = (c - one).count_in_bytes();
            for band in 0..2 {
                let along = Self::splat(0x808 * band as u16);
                let row = two.shuffled(Self::of_bytes([TWO; 2]) + along)
                    | third.shuffled(Self::of_bytes([THIRD; 2]) + along);
                let halves = (row + Self::splat(0x101)).bytes();
                rows[band][line] = halves[0];
                if band == 0 {
                    rows[2][line] = halves[1];
                }
            }
        }
        // The bytes after each row are written over by the next.
        let mut digits = [0; 88];
        for (index, row) in rows.as_flattened().iter().enumerate() {
            digits[9 * index..][..16].copy_from_slice(row);
        }
        *digits.first_chunk().unwrap_or(&[0; 81])
    }
}

impl Wide for Vector {
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        // SAFETY: both types are 32 bytes, of any value.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: as in `from_words`.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn but(self, other: Self) -> Self {
        self.without(other)
    }
}

impl Lanes for Vector {
    type Boxes = Self;
    type Wide = Self;

    #[inline(always)]
    fn apply<S: Pass<M>, const M: usize>(_: S, cells: &mut [Self; M]) -> Self {
        S::run(cells)
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        // SAFETY: the features were detected.
        Self(unsafe { _mm256_set1_epi16(value.cast_signed()) })
    }

    #[inline(always)]
    fn octets(&self) -> &[Octet] {
        // SAFETY: the same size, a looser alignment, and any bits are valid in both.
        unsafe { transmute::<&Self, &[Octet; 2]>(self) }
    }

    #[inline(always)]
    fn octets_mut(&mut self) -> &mut [Octet] {
        // SAFETY: as in `octets`.
        unsafe { transmute::<&mut Self, &mut [Octet; 2]>(self) }
    }

    #[inline(always)]
    fn equal(self, other: Self) -> LaneMask {
        // SAFETY: the features were detected.
        unsafe {
            let words = _mm256_cmpeq_epi16(self.0, other.0);
            let bytes = _mm_packs_epi16(
                _mm256_castsi256_si128(words),
                _mm256_extracti128_si256::<1>(words),
            );
            _mm_movemask_epi8(bytes).cast_unsigned()
        }
    }

    #[inline(always)]
    fn riffle(&[a, b, c, d, e, f, g, h]: &[Self; 8]) -> [Self; 8] {
        [a.low(e), a.high(e), b.low(f), b.high(f), c.low(g), c.high(g), d.low(h), d.high(h)]
    }

    #[inline(always)]
    fn expand(digits: &[u8; 16]) -> [Octet; 2] {
        // SAFETY: the features were detected.
        unsafe { expand(digits) }
    }

    #[inline(always)]
    fn contract(cells: [Octet; 2]) -> [u8; 16] {
        // SAFETY: the features were detected.
        unsafe { contract(cells) }
    }
}

/// See [`Lanes::expand`]. Looks up each cell's two bytes.
#[inline]
#[target_feature(enable = "ssse3")]
pub(super) fn expand(digits: &[u8; 16]) -> [Octet; 2] {
    const LOW: __m128i = table(EXPANSIONS[0]);
    const HIGH: __m128i = table(EXPANSIONS[1]);
    let (low, high) =
        (_mm_shuffle_epi8(LOW, table(*digits)), _mm_shuffle_epi8(HIGH, table(*digits)));
    // SAFETY: both types are 32 bytes, of any value.
    unsafe { transmute([_mm_unpacklo_epi8(low, high), _mm_unpackhi_epi8(low, high)]) }
}

/// See [`Lanes::contract`]. Packing saturates the digit 9 to 0xff, whose halves add up to 9 too.
#[inline]
#[target_feature(enable = "ssse3")]
pub(super) fn contract(cells: [Octet; 2]) -> [u8; 16] {
    const LOW: __m128i = table([0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
    const HIGH: __m128i = table([0, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 9]);
    // SAFETY: both types are 32 bytes, of any value.
    let [first, second]: [__m128i; 2] = unsafe { transmute(cells) };
    let (bytes, nibble) = (_mm_packus_epi16(first, second), _mm_set1_epi8(0x0f));
    let low = _mm_shuffle_epi8(LOW, _mm_and_si128(bytes, nibble));
    let high = _mm_shuffle_epi8(HIGH, _mm_and_si128(_mm_srli_epi16::<4>(bytes), nibble));
    // SAFETY: both types are 16 bytes, of any value.
    unsafe { transmute(_mm_add_epi8(low, high)) }
}
