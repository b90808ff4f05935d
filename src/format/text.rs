//! A puzzle, or a proposed solution, in a text that holds nothing else.

use super::field::Field;
use crate::variant::{Error, Puzzle};

impl Puzzle {
    /// From any text that a field of a table may hold. Unlike `parse`, it takes every layout that a
    /// [`Reader`](super::Reader) knows.
    pub fn read(text: &str) -> Result<Self, Error> {
        let field = Field::Text(text.into());
        // To fail as a classic board is slow for a long text.
        let classic = (text.len() == 81).then(|| field.board().ok()).flatten();
        match classic.is_none().then(|| field.variant()).flatten() {
            Some(read) => read.map(Self::from),
            None => classic.map_or_else(|| field.board(), Ok).map(Self::from).map_err(Error::new),
        }
    }
}

#[cfg(feature = "dataset")]
mod predictions {
    use super::{Error, Field, Puzzle};
    use crate::dataset::answer_digits;
    use crate::format::Record;
    use crate::variant::Grid;

    impl Puzzle {
        /// The grid in a proposed solution, which may be a model's whole reply. See
        /// [`dataset::answer`](crate::dataset::answer); above 9×9, it finds only placements among words.
        pub fn read_prediction(&self, reply: &str) -> Result<Grid, Error> {
            let field = Field::Text(reply.into());
            self.prediction(reply, || field.board_of_size(self.size(), field.board()))
        }

        fn prediction(
            &self,
            reply: &str,
            whole: impl FnOnce() -> Result<Self, Error>,
        ) -> Result<Grid, Error> {
            // A board alone needs no search.
            let found = (reply.len() != 81).then(|| answer_digits(reply, self.givens().digits()));
            match found.flatten() {
                Some(digits) => Grid::from_digits(digits),
                None => match whole()? {
                    marks if marks.has_given_marks() => Err(Error::new("these are pencilmarks")),
                    board => Ok(board.givens()),
                },
            }
        }
    }

    impl Record {
        /// As [`Puzzle::read_prediction`], from the field with this index.
        pub fn prediction(&self, index: usize) -> Result<Grid, Error> {
            self.puzzle()?.prediction(&self.field(index).unwrap_or_default(), || self.board(index))
        }
    }
}
