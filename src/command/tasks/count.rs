//! `ninefold count`.

use std::io::Write;
use std::ops::ControlFlow;

use ninefold::Budget;
use ninefold::format::{Row, Value};
use ninefold::threads::Halted;
use ninefold::variant::{Grid, Solver};

use crate::command::args::Count;
use crate::command::batch::{Batch, Item};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::watch::{Watch, solutions_so_far};

struct Counting {
    limit: u64,
    watch: Watch,
    solver: Solver,
}

pub(super) fn run(Count { limit, list, rules, search }: &Count) -> Result<(), Failure> {
    let (watch, solver) = (Watch::new(search.time_limit), search.streams.target.solver());
    let counting = Counting { limit: limit.get(), watch, solver };
    // A list has no row for a board without a solution.
    let needs = Needs::variants(rules).keeping(if *list { Keeps::Never } else { Keeps::InTables });
    let tally = feed::run(&search.streams, needs, |batch, job| match list {
        true => batch.answer(job, &["solution"], |item, job| counting.list(item, job)),
        false => counting.count(&batch, job),
    });
    tally?.status().and(counting.watch.status())
}

impl Counting {
    fn count(&self, batch: &Batch, job: &mut JobOutput<'_>) {
        let Self { limit, watch, solver } = self;
        let mut quick = solver.try_count_all(batch.puzzles(), *limit, Budget::UNLIMITED);
        batch.answer(job, &["count"], |item, job| {
            let alone =
                || watch.start(item).search(|budget| solver.count(item.puzzle, *limit, budget));
            match quick.next().flatten().map_or_else(alone, Ok) {
                Ok(count) => self.write(item, count, job.text()),
                Err(end) => watch.undecided(item, job, &solutions_so_far(end)),
            }
            Ok(())
        });
    }

    fn write(&self, item: &Item<'_>, count: u64, out: &mut Vec<u8>) {
        if !item.is_tabular() {
            let _ = writeln!(out, "{count}{}", if count == self.limit { "+" } else { "" });
        } else if count == self.limit {
            item.write(out, Row::default().values(&[Value::Text(&format!("{count}+"))]));
        } else {
            item.write(out, Row::default().values(&[Value::Number(count)]));
        }
    }

    fn list(&self, item: &Item<'_>, job: &mut JobOutput<'_>) -> Result<(), Halted> {
        let (mut listed, limit) = (0, self.limit);
        let write = |solution: &Grid| {
            if item.is_tabular() {
                item.write(job.text(), Row::default().values(&[Value::Digits(solution)]));
            } else {
                item.write_grid(job.text(), solution);
            }
            listed += 1;
            match job.spill() {
                Ok(()) if listed < limit => ControlFlow::Continue(()),
                spilled => ControlFlow::Break(spilled),
            }
        };
        let clock = self.watch.start(item);
        let flow = clock.search(|budget| self.solver.for_each_solution(item.puzzle, budget, write));
        if let Err(end) = flow {
            self.watch.report(item, job, &solutions_so_far(end));
        } else if listed == limit {
            item.report(job, format_args!("the list stops at --limit {limit}"));
        }
        flow.ok().and_then(ControlFlow::break_value).unwrap_or(Ok(()))
    }
}
