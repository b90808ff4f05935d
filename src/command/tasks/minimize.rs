//! `ninefold minimize`.

use clap::Args;
use ninefold::format::Row;
use ninefold::variant::Kept;
use ninefold::{Budget, Grade, Symmetry};

use crate::command::names::{grades, symmetries};
use crate::command::watch::Clock;
use crate::command::{Failure, Keeps, Needs, Timed, feed};

#[derive(Args)]
pub(super) struct Options {
    /// The symmetry to keep, which the givens must have
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    symmetry: Symmetry,

    /// Let no puzzle get harder than this
    #[arg(long, value_parser = grades())]
    grade: Option<Grade>,

    #[command(flatten)]
    timed: Timed,
}

pub(super) fn run(Options { symmetry, grade, timed }: Options) -> Result<(), Failure> {
    let (solver, mut kept) = (timed.solver(), Kept::default());
    (kept.symmetry, kept.grade) = (symmetry, grade);
    let needs = Needs { givens: true, converts: true, ..Needs::of(&timed, Keeps::InText) };
    let tally = feed::run(&timed.streams, needs, |mut batch, job| {
        let quick = solver.try_minimize_all(batch.puzzles(), kept, Budget::UNLIMITED);
        let all = batch.good_records().zip(quick).map(|(record, quick)| {
            let (clock, puzzle) =
                (Clock::new(timed.time_limit, &batch.file, record.line()), record.puzzle()?);
            let alone = || {
                clock
                    .run(|_| "minimizing".to_owned(), |own| solver.minimize(puzzle, kept, own))
                    .ok()
            };
            quick.map(Ok).or_else(alone).transpose()
        });
        let all = batch.sift(all.collect());
        batch.answer_with(all, job, &[], |item, puzzle, job| {
            if puzzle.is_none() {
                item.report_late(job, "it is written as it came");
            }
            item.write(job.text(), Row::default().puzzle(puzzle.as_ref().unwrap_or(item.puzzle)));
            Ok(())
        });
    });
    tally?.status()
}
