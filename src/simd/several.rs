//! One board for back ends whose vectors cannot hold nine boxes.

use std::ops::{BitAnd, BitOr};

use super::{Ranked, Word};

/// Several words that are computed with as one.
#[derive(Clone, Copy)]
pub(super) struct Several<W, const N: usize>(pub(super) [W; N]);

/// Defines methods that are the same method on each word.
macro_rules! wordwise {
    ($($method:ident($($argument:ident),*))*) => {$(
        #[inline(always)]
        fn $method(mut self, $($argument: Self),*) -> Self {
            for index in 0..N {
                self.0[index] = self.0[index].$method($($argument.0[index]),*);
            }
            self
        }
    )*};
}

impl<W: Word, const N: usize> BitAnd for Several<W, N> {
    type Output = Self;
    wordwise!(bitand(other));
}

impl<W: Word, const N: usize> BitOr for Several<W, N> {
    type Output = Self;
    wordwise!(bitor(other));
}

impl<W: Word, const N: usize> Word for Several<W, N> {
    wordwise!(accumulate(other) without(other) lesser(other) single() narrow(allowed, shared));
    wordwise!(plus(other));

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self([W::constant(value); N])
    }
}

impl<W: Ranked, const N: usize> Ranked for Several<W, N> {
    wordwise!(greater(other) rank());
}
