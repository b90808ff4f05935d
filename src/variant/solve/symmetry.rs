//! Digits that nothing tells apart: all of them in an empty jigsaw, or the low ones on entropic lines.
//! They can swap places in any solution, so the search finds one solution for all of its renamings.

use super::Visit;
use crate::variant::cells::{Digits, each_digit, only, up_to};

/// For each digit, those that are like it, with itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) struct Symmetry([Digits; 16]);

impl Symmetry {
    pub(in crate::variant) const NONE: Self = {
        let (mut alike, mut index) = ([0; 16], 0);
        while index < 16 {
            (alike[index], index) = (1 << index, index + 1);
        }
        Self(alike)
    };

    /// All digits of a board are alike.
    pub(super) fn full(size: usize) -> Self {
        Self(Self::NONE.0.map(|digit| if digit <= up_to(size) { up_to(size) } else { digit }))
    }

    /// What is left of it if each of these sets tells its own digits from the others.
    pub(super) fn parted(self, sets: &[Digits]) -> Self {
        let part = |Self(alike), &set: &Digits| {
            let side = |index: usize| if set & Self::NONE.0[index] == 0 { !set } else { set };
            Self(std::array::from_fn(|index| alike[index] & side(index)))
        };
        if self == Self::NONE { self } else { sets.iter().fold(self, part) }
    }

    /// Those that are like this single digit.
    pub(in crate::variant) fn like(&self, digit: Digits) -> Digits {
        self.0[digit.trailing_zeros() as usize % 16]
    }

    /// These digits, and all that are like one of them.
    pub(super) fn widened(&self, digits: Digits) -> Digits {
        each_digit(digits).fold(0, |all, digit| all | self.0[digit - 1])
    }

    /// How many solutions one stands for.
    pub(in crate::variant) fn renamings(&self) -> u64 {
        (1..=16).map(|digit| u64::from((self.0[digit - 1] & up_to(digit)).count_ones())).product()
    }

    /// Renames the digits, so that those that are alike first occur in rising order.
    pub(in crate::variant) fn put_in_order(&self, solution: &mut [Digits]) {
        let (mut names, mut used) = ([0; 16], 0);
        for digit in solution {
            let name = &mut names[digit.trailing_zeros() as usize];
            if *name == 0 {
                let unused: Digits = self.like(*digit) & !used;
                *name = unused & unused.wrapping_neg();
                used |= *name;
            }
            *digit = *name;
        }
    }

    /// Visits the solution under each renaming of these digits. Returns whether to go on.
    pub(super) fn each_renaming(
        &self,
        solution: &mut [Digits],
        digits: Digits,
        visit: Visit<'_>,
    ) -> bool {
        let mut rest = each_digit(digits).map(only);
        let Some(first) = rest.find(|&digit| self.like(digit) & digits != digit) else {
            return visit(solution);
        };
        each_digit(self.like(first) & digits).map(|other| first ^ only(other)).all(|both| {
            let swap = |cells: &mut [Digits]| {
                cells.iter_mut().filter(|cell| **cell & both != 0).for_each(|cell| *cell ^= both)
            };
            swap(solution);
            let goes_on = self.each_renaming(solution, digits ^ first, visit);
            swap(solution);
            goes_on
        })
    }
}
