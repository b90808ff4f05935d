//! `ninefold minimize`.

use crate::cli::args::Minimize;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};
use crate::format::Puzzle;
use crate::minimize;

pub(super) fn run(Minimize { symmetry, streams }: &Minimize) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS, |mut batch, part| {
        let puzzles = batch.givens();
        let minimal = minimize(&puzzles, *symmetry);
        for (index, outcome) in minimal.iter().enumerate() {
            match outcome {
                Err(improper) => batch.reject(index, &improper.to_string()),
                Ok(_) if symmetry.holds_for(&puzzles[index]) => {}
                Ok(_) => {
                    batch.reject(index, "the clues do not have the symmetry that is to be kept")
                }
            }
        }
        batch.answer(part, &[], |item, part| {
            let puzzle = minimal[item.index].ok().map(Puzzle::Givens);
            item.writer.record(part.text(), item.record, puzzle.as_ref(), None);
            Ok(())
        });
    });
    tally?.status()
}
