//! A set of canonical forms that is exact, and small: under 70 bytes for each.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use ninefold::{Grid, minlex};

/// A whole minlex form, as decimal numbers of 12 digits in 5 bytes each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Form([[u8; 5]; 7]);

impl Form {
    pub(super) fn of(grid: &Grid) -> Self {
        let mut packed = [[0; 5]; 7];
        for (bytes, digits) in packed.iter_mut().zip(minlex(grid).0.digits().chunks(12)) {
            let number = digits.iter().fold(0, |number, &digit| number * 10 + u64::from(digit));
            bytes.copy_from_slice(&number.to_le_bytes()[..5]);
        }
        Self(packed)
    }
}

/// The table holds only numbers, so that its growth, which needs three times its size, is cheap.
#[derive(Default)]
pub(super) struct Forms {
    forms: Vec<Form>,
    numbers: HashTable<usize>,
    hasher: RandomState,
}

impl Forms {
    pub(super) fn len(&self) -> usize {
        self.forms.len()
    }

    /// Adds the form if it is new. Otherwise returns how many had been added before its twin.
    pub(super) fn insert(&mut self, form: Form) -> Option<usize> {
        let Self { forms, numbers, hasher } = self;
        let rehash = |&number: &usize| hasher.hash_one(forms[number]);
        match numbers.entry(hasher.hash_one(form), |&number| forms[number] == form, rehash) {
            Entry::Occupied(twin) => return Some(*twin.get()),
            Entry::Vacant(place) => place.insert(forms.len()),
        };
        forms.push(form);
        None
    }
}
