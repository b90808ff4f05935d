//! `ninefold canon`.

use crate::cli::args::Streams;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};
use crate::format::{Puzzle, Row, Value};
use crate::minlex;

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS, |batch, part| {
        batch.answer(part, &["canonical"], |item, part| {
            let form = Puzzle::Givens(minlex(&item.puzzle.givens()).0);
            if item.writer.style.is_tabular() {
                let values = &[Value::Puzzle(&form)];
                item.writer.row(part.text(), item.record, Row { values, ..Row::default() });
            } else {
                item.writer.solution(part.text(), &form, &form);
            }
            Ok(())
        });
    });
    tally?.status()
}
