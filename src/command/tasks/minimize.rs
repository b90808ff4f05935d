//! `ninefold minimize`.

use clap::Args;
use ninefold::format::Row;
use ninefold::{Budget, Symmetry};

use crate::command::names::symmetries;
use crate::command::{Failure, Keeps, Needs, Streams, feed};

#[derive(Args)]
pub(super) struct Options {
    /// The symmetry to keep, which the puzzles must have
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(Options { symmetry, streams }: Options) -> Result<(), Failure> {
    let tally = feed::run(&streams, Needs::GIVENS.keeping(Keeps::InText), |mut batch, job| {
        let Ok(minimal) = symmetry.minimize(&batch.givens(), Budget::UNLIMITED) else { return };
        let minimal = batch.sift(minimal);
        batch.answer_with(minimal, job, &[], |item, puzzle, job| {
            item.write(job.text(), Row::default().puzzle(&puzzle.into()));
            Ok(())
        });
    });
    tally?.status()
}
