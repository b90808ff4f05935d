//! The board and its parts.

mod candidate;
mod candidates;
mod cell;
mod cell_set;
pub(crate) mod cover;
mod digit;
mod error;
mod game;
mod grid;
mod text;
mod unit;
mod violation;

pub use candidate::Candidate;
pub use candidates::Candidates;
pub use cell::Cell;
pub(crate) use cell_set::CellSet;
pub use digit::{Digit, DigitSet, Digits};
pub use error::ValueError;
pub use game::{Game, MarkStyle};
pub use grid::Grid;
pub use text::ParseError;
pub use unit::{Unit, UnitKind};
pub use violation::Violation;

use static_assertions::{assert_eq_size, assert_impl_all};

pub(crate) mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));

    static_assertions::const_assert_eq!(size_of_val(&PEERS), 81 * 20);
    static_assertions::const_assert_eq!(size_of_val(&UNITS), size_of_val(&UNITS_OF));
}

assert_eq_size!(Grid, [u8; 81]);
assert_eq_size!(Candidates, [u16; 81]);
assert_impl_all!(Grid: Copy, Send, Sync);
assert_impl_all!(Candidates: Copy, Send, Sync);

/// The positions of the ones in `mask`, from the lowest.
#[inline]
pub(crate) fn ones(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
