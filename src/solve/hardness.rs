//! Whether the boards in the lanes are hard ones, for which a dearer round with better guesses pays.
//!
//! Guesses on triads need up to 45% fewer rounds where most branches fail. On boards with few clues or
//! many solutions they need more than guesses in cells. A pass serves all lanes, so they change together.

/// The share of lanes that have lately failed in a tree that fails often.
#[derive(Clone, Copy, Default)]
pub(super) struct Hardness(u32);

const ALL_LANES: u32 = 1 << 12;

impl Hardness {
    /// Dead ends in a row that few random puzzles have.
    pub(super) const OFTEN: u32 = 3;

    /// On a hard board, two lanes in five fail in each round.
    pub(super) const HARD_BOARD: Self = Self(ALL_LANES * 2 / 5);

    /// Takes in a round. The last 16 or so count, which is as long as a middling board stays.
    #[inline(always)]
    pub(super) fn record(&mut self, failed: u32, lanes: usize) {
        self.0 = (15 * self.0 + failed * (ALL_LANES / lanes as u32)) / 16;
    }

    /// A higher bound slows down the middling sets, and a lower one the easy sets.
    #[inline(always)]
    pub(super) fn is_hard(self) -> bool {
        self.0 >= ALL_LANES / 12
    }
}
