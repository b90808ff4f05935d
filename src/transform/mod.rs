//! The transforms that turn a sudoku into an equivalent one.

mod instructions;
mod minlex;
mod permutation;
mod spelling;

pub use instructions::InstructionError;
pub(crate) use minlex::automorphisms;
pub use minlex::minlex;
pub use permutation::Transform;

mod tables {
    include!(concat!(env!("OUT_DIR"), "/permutations.rs"));

    static_assertions::const_assert_eq!(size_of_val(&TURNS), 4 * 81);
    static_assertions::const_assert_eq!(size_of_val(&ROW_SWAPS), 9 * 81);
}
