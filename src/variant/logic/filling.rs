//! Tries the ways to fill a few cells, to learn which of their candidates are of any use.

use crate::variant::cells::{Digits, each_digit, only};
use crate::variant::model::Relation;
use crate::variant::work::Work;

/// The digits that are tried in empty cells for one candidate, after which it is kept. No person tries
/// many among many cells.
fn patience(marks: &[Digits]) -> u32 {
    match marks.iter().filter(|digits| !digits.is_power_of_two()).count() {
        ..=5 => 1000,
        6..=9 => 100,
        _ => 20,
    }
}

/// What must hold of the digits together, as they are filled in one after another.
pub(super) trait Tally {
    /// What is known after the digit with this index, unless the rest can no longer be filled.
    fn after(&self, known: [i32; 2], index: usize, digit: i32) -> Option<[i32; 2]>;
}

/// A sum, with the least and the greatest that the terms after each can add up to.
pub(super) struct Total<'a> {
    factors: &'a [i32],
    rest: Vec<[i32; 2]>,
    total: i32,
}

impl<'a> Total<'a> {
    pub(super) fn new(factors: &'a [i32], total: i32, marks: &[Digits]) -> Self {
        let mut rest = vec![[0; 2]; marks.len()];
        for index in (1..marks.len()).rev() {
            let ends = [marks[index].trailing_zeros() + 1, 16 - marks[index].leading_zeros()];
            let [a, b] = ends.map(|digit| digit as i32 * factors[index]);
            rest[index - 1] = [rest[index][0] + a.min(b), rest[index][1] + a.max(b)];
        }
        Self { factors, rest, total }
    }
}

impl Tally for Total<'_> {
    fn after(&self, [sum, _]: [i32; 2], index: usize, digit: i32) -> Option<[i32; 2]> {
        let (sum, [least, greatest]) = (sum + digit * self.factors[index], self.rest[index]);
        (least..=greatest).contains(&(self.total - sum)).then_some([sum, 0])
    }
}

/// In a whole line, so many digits exceed all before them.
pub(super) struct Skyline {
    pub(super) count: i32,
    pub(super) size: i32,
}

impl Tally for Skyline {
    fn after(&self, [seen, highest]: [i32; 2], index: usize, digit: i32) -> Option<[i32; 2]> {
        let (seen, highest) = (seen + i32::from(digit > highest), highest.max(digit));
        let more = (self.size - highest).min(1)..=(self.size - highest.max(index as i32 + 1));
        more.contains(&(self.count - seen)).then_some([seen, highest])
    }
}

/// Nothing but the relations must hold.
impl Tally for () {
    fn after(&self, known: [i32; 2], _: usize, _: i32) -> Option<[i32; 2]> {
        Some(known)
    }
}

/// The digit at the first index allows these digits at the second.
pub(super) type Link = (usize, usize, Relation);

struct Search<'a, T> {
    /// For each cell, a bit for each of the first 64 that it sees.
    peers: &'a [u64],
    links: &'a [Link],
    tally: T,
    marks: &'a [Digits],
    digits: &'a mut [usize],
    patience: u32,
    work: &'a Work<'a>,
}

impl<T: Tally> Search<'_, T> {
    /// Whether the cells from this one on can be filled, or it has taken too long to tell.
    fn goes_on(&mut self, index: usize, known: [i32; 2]) -> bool {
        let Some(&(mut allowed)) = self.marks.get(index) else { return true };
        if self.work.spend(2 + (index.min(64) + self.links.len()) / 4).is_err() {
            self.patience = 0;
            return true;
        }
        for (other, &digit) in self.digits[..index.min(64)].iter().enumerate() {
            allowed &= !(only(digit) * (self.peers[index] >> other & 1) as Digits);
        }
        for (from, _, relation) in
            self.links.iter().filter(|link| link.0 < index && link.1 == index)
        {
            allowed &= relation.0[self.digits[*from] - 1];
        }
        let cost = u32::from(!self.marks[index].is_power_of_two());
        each_digit(allowed).any(|digit| {
            (self.digits[index], self.patience) = (digit, self.patience.saturating_sub(cost));
            let next = self.tally.after(known, index, digit as i32);
            self.patience == 0 || next.is_some_and(|next| self.goes_on(index + 1, next))
        })
    }
}

/// Removes each candidate that is in no way to fill the cells. Returns whether there is any way,
/// which is all that it finds out if it `is_brief`.
pub(super) fn narrow<T: Tally>(
    marks: &mut [Digits],
    is_brief: bool,
    peers: &[u64],
    links: &[Link],
    work: &Work<'_>,
    tally: impl Fn(&[Digits]) -> T,
) -> bool {
    let (mut useful, mut digits) = (vec![0; marks.len()], vec![1; marks.len()]);
    let patience = patience(marks);
    for index in 0..marks.len() {
        for digit in each_digit(marks[index] & !useful[index]) {
            marks[index] = only(digit);
            // The search notices if this fails.
            let _ = work.spend(8 + marks.len());
            let tally = tally(marks);
            let mut search =
                Search { peers, links, tally, marks, digits: &mut digits, patience, work };
            match (search.goes_on(0, [0; 2]), search.patience) {
                (false, _) => {}
                (true, _) if is_brief => return true,
                (true, 0) => useful[index] |= only(digit),
                (true, _) => useful.iter_mut().zip(&digits).for_each(|(all, &d)| *all |= only(d)),
            }
        }
        marks[index] = useful[index];
        if marks[index] == 0 {
            return false;
        }
    }
    true
}
