//! `ninefold neighbours`.

use clap::Args;
use ninefold::hunt::Neighbourhood;
use ninefold::threads::Threads;

use crate::command::progress::Status;
use crate::command::{Failure, Needs, Streams, feed};

#[derive(Args)]
pub(super) struct Options {
    /// How many clues to remove
    #[arg(long, value_name = "N", default_value = "1")]
    remove: usize,

    /// How many to add
    #[arg(long, value_name = "M", default_value = "1")]
    add: usize,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(Options { remove, add, mut streams }: Options) -> Result<(), Failure> {
    // The threads go to each neighbourhood, and the puzzles wait their turn.
    let threads = streams.target.threads();
    streams.target.threads = Some(Threads::ONE.count());
    let tally = feed::run(&streams, Needs::GIVENS, |mut batch, job| {
        let around = |puzzle: &_| Neighbourhood::new(puzzle, remove, add);
        let neighbourhoods = batch.sift(batch.givens().iter().map(around).collect());
        batch.answer_with(neighbourhoods, job, &["neighbour"], |item, all, job| {
            let (mut all, status, mut found) = (all.threads(threads), Status::new(), 0);
            while let Some(some) = all.next() {
                found += some.len();
                some.into_iter().for_each(|puzzle| item.write_grid(job.text(), &puzzle.into()));
                job.flush()?;
                let (file, line, share) = (&batch.file, item.record.line(), 100.0 * all.progress());
                status.show(|| format!("{file}:{line}: {found} neighbours, at about {share:.0}%"));
            }
            Ok(())
        });
    });
    tally?.status()
}
