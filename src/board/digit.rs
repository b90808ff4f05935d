//! Digits and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::ValueError;

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "u8", try_from = "u8"))]
pub struct Digit(u8);

impl Digit {
    /// The digit, if `value` is from 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value)) } else { None }
    }

    /// The digit's value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// From 0 to 8.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8 + 1)
    }
}

impl TryFrom<u8> for Digit {
    type Error = ValueError;

    fn try_from(value: u8) -> Result<Self, ValueError> {
        Self::new(value).ok_or_else(|| ValueError::new("a digit from 1 to 9", value))
    }
}

impl From<Digit> for u8 {
    fn from(digit: Digit) -> Self {
        digit.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, with `|`, `&` and `-`. It prints as its digits in order: `159`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: Self = Self(0);
    /// All nine digits.
    pub const ALL: Self = Self(0x1ff);

    /// Whether the set holds `digit`.
    pub fn contains(self, digit: Digit) -> bool {
        !(self & digit.into()).is_empty()
    }

    /// How many digits the set holds.
    pub const fn len(self) -> usize {
        // A table, since the baseline of x86-64 has no instruction for this.
        const SIZES: [u8; 512] = {
            let (mut sizes, mut bits) = ([0; 512], 0_usize);
            while bits < 512 {
                sizes[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            sizes
        };
        SIZES[self.0 as usize % 512] as usize
    }

    /// Whether the set holds no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        self.into_iter()
    }

    /// The digit of a set that holds exactly one.
    pub(crate) fn only(self) -> Option<Digit> {
        self.iter().next().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    /// Digit d is bit d - 1.
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }
}

/// The digits of a [`DigitSet`], in ascending order.
#[derive(Clone, Debug)]
pub struct Digits(u16);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        let digit = (self.0 != 0).then_some(Digit(self.0.trailing_zeros() as u8 + 1));
        self.0 &= self.0.wrapping_sub(1);
        digit
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline]
    fn into_iter(self) -> Digits {
        Digits(self.0)
    }
}

impl From<Digit> for DigitSet {
    fn from(digit: Digit) -> Self {
        Self(1 << (digit.0 - 1))
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | digit.into())
    }
}

impl BitOr for DigitSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for DigitSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for DigitSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|digit| char::from(b'0' + digit.0)).collect::<String>())
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}
