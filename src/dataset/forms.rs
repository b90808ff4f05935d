//! Canonical forms, packed for remembering millions.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::board::Grid;
use crate::budget::{Budget, Undecided};
use crate::random::mix;
use crate::solve::{Solver, Verdict};
use crate::transform::minlex;

/// A whole canonical form. Two are equal exactly if their puzzles are equivalent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(Packed);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Packed {
    /// A [`minlex`] form, as decimal numbers of 12 digits.
    Classic([[u8; 5]; 7]),
    #[cfg(feature = "variant")]
    Other(Box<[u8]>),
}

impl Form {
    /// The form of a board.
    pub fn of(grid: &Grid) -> Self {
        let mut packed = [[0; 5]; 7];
        for (bytes, digits) in packed.iter_mut().zip(minlex(grid).0.digits().chunks(12)) {
            let number = digits.iter().fold(0, |number, &digit| number * 10 + u64::from(digit));
            bytes.copy_from_slice(&number.to_le_bytes()[..5]);
        }
        Self(Packed::Classic(packed))
    }

    #[cfg(feature = "variant")]
    pub(crate) fn of_key(key: Vec<u8>) -> Self {
        // A copy takes no more room than it needs, where a shrunk one leaves gaps.
        Self(Packed::Other(key[..].into()))
    }

    /// The form of each puzzle's solution. A board without exactly one has its own.
    ///
    /// # Errors
    ///
    /// If the budget ends one of the searches.
    pub fn of_solutions(puzzles: &[Grid], budget: Budget<'_>) -> Result<Vec<Self>, Undecided> {
        let verdicts = Solver::new().solve_all_within(puzzles, budget);
        puzzles
            .iter()
            .zip(verdicts)
            .map(|(puzzle, verdict)| Ok(Self::of_solution(puzzle, verdict?)))
            .collect()
    }

    pub(super) fn of_solution(puzzle: &Grid, verdict: Verdict) -> Self {
        Self::of(&verdict.unique().unwrap_or(*puzzle))
    }

    /// Its place in a seed's shuffle of all forms, which is the same in every version.
    pub(super) fn lot(&self, seed: u64) -> u64 {
        let bytes = match &self.0 {
            Packed::Classic(numbers) => numbers.as_flattened(),
            #[cfg(feature = "variant")]
            Packed::Other(key) => key,
        };
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |all, &own| all << 8 | u64::from(own));
        bytes.chunks(5).fold(mix(seed), |lot, bytes| mix(lot ^ number(bytes)))
    }
}

/// A set of forms that is exact, and takes about 70 bytes for each classic one.
#[derive(Clone, Debug, Default)]
pub struct Forms {
    forms: Vec<Form>,
    /// The table holds only numbers, so that its growth, which needs three times its size, is cheap.
    numbers: HashTable<usize>,
    hasher: RandomState,
}

impl Forms {
    /// How many it holds.
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    /// Adds the form if it is new. Otherwise returns how many had been added before its twin.
    pub fn insert(&mut self, form: Form) -> Option<usize> {
        let Self { forms, numbers, hasher } = self;
        let rehash = |&number: &usize| hasher.hash_one(&forms[number]);
        match numbers.entry(hasher.hash_one(&form), |&number| forms[number] == form, rehash) {
            Entry::Occupied(twin) => return Some(*twin.get()),
            Entry::Vacant(place) => place.insert(forms.len()),
        };
        forms.push(form);
        None
    }
}
