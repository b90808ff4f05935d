//! `ninefold count`.

use std::io::Write;
use std::num::NonZero;
use std::ops::ControlFlow;

use clap::Args;
use ninefold::Budget;
use ninefold::format::Value;
use ninefold::threads::Halted;
use ninefold::variant::Grid;

use crate::command::{Batch, Failure, Item, JobOutput, Keeps, Needs, Timed, feed};

#[derive(Args)]
pub(super) struct Options {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,

    /// Print the solutions instead of their number
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    timed: Timed,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    // A list has no row for a board without a solution.
    let needs =
        Needs::of(&options.timed, if options.list { Keeps::Never } else { Keeps::InTables });
    let tally =
        feed::run(&options.timed.streams, Needs { has_words: true, ..needs }, |batch, job| {
            match options.list {
                true => batch.answer(job, &["solution"], |item, job| options.list(item, job)),
                false => options.count(&batch, job),
            }
        });
    tally?.status()
}

impl Options {
    fn count(&self, batch: &Batch, job: &mut JobOutput<'_>) {
        let (solver, limit) = (self.timed.solver(), self.limit.get());
        let quick = solver.try_count_all(batch.puzzles(), limit, Budget::UNLIMITED);
        batch.answer_with(quick, job, &["count"], |item, quick, job| {
            let alone = || item.search(|budget| solver.count(item.puzzle, limit, budget));
            match quick.map_or_else(alone, Ok) {
                Ok(count) => write(item, count, count == limit, job.text()),
                Err(known) => item.undecided(job, &known),
            }
            Ok(())
        });
    }

    fn list(&self, item: &Item<'_>, job: &mut JobOutput<'_>) -> Result<(), Halted> {
        let (solver, limit, mut listed) = (self.timed.solver(), self.limit.get(), 0);
        let write = |solution: &Grid| {
            item.write_grid(job.text(), solution);
            listed += 1;
            match job.spill() {
                Ok(()) if listed < limit => ControlFlow::Continue(()),
                spilled => ControlFlow::Break(spilled),
            }
        };
        let flow = item.search(|budget| solver.for_each_solution(item.puzzle, budget, write));
        if let Err(known) = &flow {
            item.report_late(job, known);
        } else if listed == limit {
            item.report(job, format_args!("the list stops at --limit {limit}"));
        }
        flow.ok().and_then(ControlFlow::break_value).unwrap_or(Ok(()))
    }
}

fn write(item: &Item<'_>, count: u64, is_limit: bool, out: &mut Vec<u8>) {
    match (item.is_tabular(), is_limit) {
        (true, true) => item.write_row(out, &[Value::Text(&format!("{count}+"))]),
        (true, false) => item.write_row(out, &[Value::Number(count)]),
        (false, _) => _ = writeln!(out, "{count}{}", if is_limit { "+" } else { "" }),
    }
}
