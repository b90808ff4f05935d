//! What a hunt remembers, in memory that does not grow.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::board::Grid;
use crate::random::mix;
use crate::transform::minlex;

/// Words in each table: 32 MB, which is touched only as it fills.
const WORDS: usize = 1 << 22;
/// A hunt takes hours to work off so many boards, and finds better ones meanwhile.
const POOL: usize = 100_000;

/// A hash that equivalent boards share.
#[derive(Clone, Copy)]
pub(super) struct Print(pub(super) u64);

impl Print {
    pub(super) fn of(board: &Grid) -> Self {
        let word =
            |digits: &[u8]| digits.iter().fold(0, |word, &digit| word << 4 | u64::from(digit));
        Self(minlex(board).0.digits().chunks(16).fold(0, |hash, digits| mix(hash ^ word(digits))))
    }

    fn slot(self) -> usize {
        self.0 as usize % WORDS
    }
}

/// The boards that have been met. It forgets some, which are then met again.
pub(super) struct Met(Vec<u64>);

impl Met {
    pub(super) fn new() -> Self {
        Self(vec![0; WORDS])
    }

    pub(super) fn contains(&self, print: Print) -> bool {
        self.0[print.slot()] == print.0
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, print: Print) -> bool {
        std::mem::replace(&mut self.0[print.slot()], print.0) != print.0
    }
}

/// The puzzles that are not to be found again: a Bloom filter. It forgets none, and after ten million
/// takes one new puzzle in a thousand for an old one.
pub(super) struct Known(Vec<u64>);

impl Known {
    pub(super) fn new() -> Self {
        Self(vec![0; WORDS])
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, print: Print) -> bool {
        let bits = (1..=6).fold(0, |bits, index| bits | 1 << (print.0 >> (64 - 6 * index) & 63));
        let word = &mut self.0[print.slot()];
        std::mem::replace(word, *word | bits) & bits != bits
    }
}

/// A board, ordered by its key alone.
struct Keyed<K>(K, Grid);

impl<K: Ord> Ord for Keyed<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<K: Ord> PartialOrd for Keyed<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Ord> PartialEq for Keyed<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: Ord> Eq for Keyed<K> {}

/// Boards that wait, the greatest key first. When it is full, the worse half goes.
pub(super) struct Pool<K>(BinaryHeap<Keyed<K>>);

impl<K: Ord> Pool<K> {
    pub(super) fn new() -> Self {
        Self(BinaryHeap::new())
    }

    pub(super) fn push(&mut self, key: K, board: Grid) {
        if self.0.len() == POOL {
            let mut all = std::mem::take(&mut self.0).into_vec();
            all.select_nth_unstable_by(POOL / 2, |a, b| b.cmp(a));
            all.truncate(POOL / 2);
            self.0 = all.into();
        }
        self.0.push(Keyed(key, board));
    }

    /// Takes them out as they are asked for.
    pub(super) fn best_first(&mut self) -> impl Iterator<Item = (K, Grid)> {
        std::iter::from_fn(|| self.0.pop().map(|Keyed(key, board)| (key, board)))
    }
}
