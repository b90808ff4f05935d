//! A proposed solution in a text or in a field.

use super::Record;
use super::field::Field;
use crate::dataset::{Answer, Question};
use crate::variant::{Error, Grid, Prediction, Puzzle};

impl Puzzle {
    /// A proposed solution, which may be a model's whole reply. It is read as by
    /// [`dataset::answer`](crate::dataset::answer), or else as one board that may have blanks.
    pub fn read_prediction(&self, reply: &str) -> Result<Prediction, Error> {
        self.prediction(reply, || self.board_in(reply))
    }

    fn board_in(&self, text: &str) -> Result<Self, Error> {
        let field = Field::Text(text.into());
        field.board_like(self.geometry(), field.board())
    }

    fn prediction(
        &self,
        reply: &str,
        whole: impl FnOnce() -> Result<Self, Error>,
    ) -> Result<Prediction, Error> {
        let (geometry, is_cell) = (self.geometry(), |byte| matches!(byte, b'.' | b'0'..=b'9'));
        // A board alone needs no search.
        let answer = if reply.len() == geometry.cell_count() && reply.bytes().all(is_cell) {
            Answer::Other(None)
        } else {
            let (places, givens) = (geometry.places().collect(), self.givens());
            Question { places, symbols: geometry.symbols(), givens: givens.digits() }.answer(reply)
        };
        let board = match answer {
            Answer::Grid(digits) => return Ok(Grid::new(digits, geometry).into()),
            Answer::Moves(digits, moves) => {
                return Ok(Prediction { grid: Grid::new(digits, geometry), moves: Some(moves) });
            }
            Answer::Other(Some(text)) if text.trim().is_empty() => {
                return Err(Error::new("the reply has only thinking, and no answer"));
            }
            Answer::Other(text) => text.map_or_else(whole, |text| self.board_in(&text))?,
        };
        match board.has_given_marks() {
            true => Err(Error::new("these are pencilmarks")),
            false => Ok(board.givens().into()),
        }
    }
}

impl Record {
    /// As [`Puzzle::read_prediction`], from the field with this index.
    pub fn prediction(&self, index: usize) -> Result<Prediction, Error> {
        self.puzzle()?.prediction(&self.field(index).unwrap_or_default(), || self.board(index))
    }
}
