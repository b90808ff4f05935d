//! A puzzle, or a proposed solution, in a text that holds nothing else.

use super::encoding::decode;
use super::field::Field;
use super::read::GIVENS_ALONE;
use super::{Format, Reader, Record};
use crate::variant::{Error, Puzzle};

impl Puzzle {
    /// From any text that a field of a table may hold, or from one record with the rules that its keys
    /// or columns state. Unlike `parse`, it takes every layout that a [`Reader`] knows.
    pub fn read(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        in_record(text.as_ref(), false).unwrap_or_else(|| in_field(text.as_ref()))
    }

    /// The same, but as with [`Reader::ignore_rules`].
    pub fn read_givens(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        in_record(text.as_ref(), true).unwrap_or_else(|| match in_field(text.as_ref()) {
            Ok(puzzle) if puzzle.is_only_cells() => Ok(puzzle),
            Ok(puzzle) => Ok(Self::from(&puzzle.givens())),
            Err(error) => error.givens().map(Self::from).ok_or(error),
        })
    }
}

fn in_field(text: &[u8]) -> Result<Puzzle, Error> {
    let field = Field::Text(text.into());
    // To fail as a classic board is slow for a long text.
    let classic = (text.len() == 81).then(|| field.board().ok()).flatten();
    match classic.is_none().then(|| field.variant()).flatten() {
        Some(read) => read.map(Puzzle::from),
        None => classic.map_or_else(|| field.board(), Ok).map(Puzzle::from).map_err(Error::new),
    }
}

/// The puzzle of a text that is JSON with keys, or a table with a header.
fn in_record(text: &[u8], ignores_rules: bool) -> Option<Result<Puzzle, Error>> {
    let start = decode(text);
    let start = start.trim_start_matches(|mark: char| "[\u{feff}".contains(mark) || mark <= ' ');
    let is_object = start.starts_with('{');
    let has_header = start.split_once('\n').is_some_and(|own| own.0.contains(char::is_alphabetic));
    (is_object || has_header).then_some(())?;
    let mut records = Reader::new(text).ignore_rules(ignores_rules).records().flatten();
    let first = records.next()?;
    let puzzle = first.puzzle_with_solution();
    // Words with commas above a board may pass for a header.
    let is_row = match &puzzle {
        Ok(_) => first.columns().is_some() || first.format() == Format::Fpuzzles,
        Err(error) => error.to_string().ends_with(GIVENS_ALONE),
    };
    (is_object || is_row).then(|| match records.next() {
        Some(_) if puzzle.is_ok() => Err(Error::new("expected one puzzle, found several records")),
        _ => puzzle,
    })
}

impl Record {
    /// Its puzzle, which states the row's [`solution`](Self::solution) too if that matters: if it is
    /// wrong, or stands in for rules that are not enforced.
    pub fn puzzle_with_solution(&self) -> Result<Puzzle, Error> {
        let puzzle = self.puzzle()?;
        let stated = self.solution().and_then(Result::ok).map(|own| own.givens());
        let matters =
            |stated: &_| !puzzle.notices().is_empty() || puzzle.violation(stated).is_some();
        Ok(stated.filter(matters).iter().fold(puzzle.clone(), Puzzle::with_solution))
    }
}

#[cfg(feature = "dataset")]
mod predictions {
    use super::{Error, Field, Puzzle, Record};
    use crate::dataset::answer_digits;
    use crate::variant::Grid;

    impl Puzzle {
        /// The grid in a proposed solution, which may be a model's whole reply. See
        /// [`dataset::answer`](crate::dataset::answer); above 9×9, it finds only placements among words,
        /// and on a board that is not a usual square it needs the grid alone.
        pub fn read_prediction(&self, reply: &str) -> Result<Grid, Error> {
            let field = Field::Text(reply.into());
            self.prediction(reply, || field.board_like(self.geometry(), field.board()))
        }

        fn prediction(
            &self,
            reply: &str,
            whole: impl FnOnce() -> Result<Self, Error>,
        ) -> Result<Grid, Error> {
            // A board alone needs no search.
            let is_sought = reply.len() != 81 && self.geometry().is_usual();
            let found = is_sought.then(|| answer_digits(reply, self.givens().digits()));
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
