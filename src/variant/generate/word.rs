//! A word in the solution, whose letters stand for the digits.

use super::{Attempt, Draft};
use crate::quote::quoted;
use crate::variant::cells::{Cell, Digits, only};
use crate::variant::error::refuse;
use crate::variant::read::fpuzzles;
use crate::variant::{Definition, Error};

/// A light grey, on which letters can still be read in print.
const SHADE: &str = "#DDDDDD";

/// Different capital letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word([u8; 16]);

impl Word {
    /// For a board with so many digits.
    pub(super) fn new(text: &str, size: usize) -> Result<Self, Error> {
        let word = text.trim().to_ascii_uppercase();
        let is_new =
            |(at, own): (usize, char)| own.is_ascii_uppercase() && !word[..at].contains(own);
        if !(3..=size).contains(&word.len()) || !word.char_indices().all(is_new) {
            refuse!(
                "expected a word of 3 to {size} different letters from A to Z, found {}",
                quoted(text)
            );
        }
        Ok(Self(std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or_default())))
    }

    fn letters(&self) -> impl Iterator<Item = u8> + Clone {
        self.0.into_iter().take_while(|&letter| letter != 0)
    }

    /// Its letters, and others if it is short. They are in the order of the alphabet, which gives nothing away.
    pub(super) fn symbols(&self, size: usize) -> String {
        let others = (b'A'..=b'Z').filter(|own| !self.0.contains(own));
        let mut all = Vec::from_iter(self.letters().chain(others).take(size));
        all.sort_unstable();
        all.into_iter().map(char::from).collect()
    }
}

impl Attempt<'_> {
    /// Renames the digits of the solution, so that a random row starts with the word.
    pub(super) fn spell(&mut self, draft: &mut Draft, word: Word) {
        let (layout, symbols) = (&draft.layout, draft.layout.geometry.symbols());
        let rows = layout.line_families().next().unwrap_or_default();
        let row = &rows[self.random.below(rows.len())];
        let rest = symbols.bytes().filter(|own| !word.0.contains(own));
        let digit = |letter| only(1 + symbols.find(char::from(letter)).unwrap_or_default());
        let mut names: [Digits; 16] = [0; 16];
        for (&cell, letter) in row.iter().zip(word.letters().chain(rest)) {
            names[draft.solution[usize::from(cell)].ilog2() as usize] = digit(letter);
        }
        draft.taken = row.iter().copied().take(word.letters().count()).collect();
        draft.solution.iter_mut().for_each(|own| *own = names[own.ilog2() as usize]);
    }
}

/// The puzzle with a colour in the cells of its word.
pub(super) fn shaded(
    puzzle: &Definition,
    cells: impl Iterator<Item = Cell>,
) -> Result<Definition, Error> {
    let mut document = puzzle.whole_document();
    cells.for_each(|cell| puzzle.cell_in(&mut document, cell.into())["c"] = SHADE.into());
    fpuzzles::puzzle(document)
}
