//! `ninefold count`.

use std::io::Write;
use std::ops::ControlFlow;

use crate::command::args::Count;
use crate::command::batch::{Batch, Either, Item};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::watch::{Watch, solutions_so_far};
use ninefold::format::{Puzzle, Record, Row, Value};
use ninefold::threads::Halted;
use ninefold::{Budget, Solver, Undecided, variant};

/// Whether a list goes on, and if not, whether the run does.
type Flow = ControlFlow<Result<(), Halted>>;

struct Counting {
    limit: u64,
    watch: Watch,
    variants: variant::Solver,
}

pub(super) fn run(Count { limit, list, rules, search }: &Count) -> Result<(), Failure> {
    let (watch, variants) = (Watch::new(search.time_limit), search.streams.target.solver());
    let counting = Counting { limit: limit.get(), watch, variants };
    // A list has no row for a board without a solution.
    let needs = Needs::variants(rules).keeping(if *list { Keeps::Never } else { Keeps::InTables });
    let work = if *list { Counting::list } else { Counting::count };
    feed::run(&search.streams, needs, |batch, job| work(&counting, &batch, job))?.status()?;
    counting.watch.status()
}

impl Counting {
    fn count(&self, batch: &Batch, job: &mut JobOutput<'_>) {
        let Self { limit, watch, variants } = self;
        let counts = watch
            .all(batch, |records, budget| Solver::new().count_all_within(records, *limit, budget));
        batch.answer_either(job, &["count"], |either, job| {
            match either {
                Either::Classic(item) => self.write(batch, &item, counts[item.index], job),
                Either::Variant(item) => {
                    let count = watch
                        .start(batch, item.record)
                        .search(|budget| variants.count(item.puzzle, *limit, budget));
                    self.write(batch, &item, count, job);
                }
            }
            Ok(())
        });
    }

    fn write<P>(
        &self,
        batch: &Batch,
        item: &Item<'_, P>,
        count: Result<u64, Undecided>,
        job: &mut JobOutput<'_>,
    ) {
        let count = match count {
            Ok(count) => count,
            Err(end) => return self.watch.undecided(batch, job, item, &solutions_so_far(end)),
        };
        if count > 1 {
            batch.mention_other_rules(job, item.record);
        }
        if !item.is_tabular() {
            let _ = writeln!(job.text(), "{count}{}", if count == self.limit { "+" } else { "" });
        } else if count == self.limit {
            item.write(job.text(), Row::default().values(&[Value::Text(&format!("{count}+"))]));
        } else {
            item.write(job.text(), Row::default().values(&[Value::Number(count)]));
        }
    }

    fn list(&self, batch: &Batch, job: &mut JobOutput<'_>) {
        batch.answer_either(job, &["solution"], |either, job| match either {
            Either::Classic(item) => self.listed(batch, item.record, job, |budget, job, next| {
                Solver::new().for_each_solution_within(item.record, budget, |solution| {
                    if item.is_tabular() {
                        item.write(job.text(), Row::default().values(&[Value::Grid(solution)]));
                    } else {
                        item.write_board(job.text(), &Puzzle::Givens(*solution));
                    }
                    next(job)
                })
            }),
            Either::Variant(item) => self.listed(batch, item.record, job, |budget, job, next| {
                self.variants.for_each_solution(item.puzzle, budget, |solution| {
                    if item.is_tabular() {
                        item.write(
                            job.text(),
                            Row::default().values(&[Value::Text(&solution.to_string())]),
                        );
                    } else {
                        item.writer.gap(job.text());
                        item.writer.variant_grid(job.text(), solution, item.puzzle);
                    }
                    next(job)
                })
            }),
        });
    }

    /// Runs a search that writes each solution, and then asks its last argument whether to go on.
    fn listed(
        &self,
        batch: &Batch,
        record: &Record,
        job: &mut JobOutput<'_>,
        search: impl FnOnce(
            Budget<'_>,
            &mut JobOutput<'_>,
            &mut dyn FnMut(&mut JobOutput<'_>) -> Flow,
        ) -> Result<Flow, Undecided>,
    ) -> Result<(), Halted> {
        let (mut listed, limit) = (0, self.limit);
        let next = &mut |job: &mut JobOutput<'_>| {
            listed += 1;
            match job.spill() {
                Ok(()) if listed < limit => ControlFlow::Continue(()),
                spilled => ControlFlow::Break(spilled),
            }
        };
        let flow = self.watch.start(batch, record).search(|budget| search(budget, job, next));
        let flow = flow.unwrap_or_else(|end| {
            self.watch.report(batch, job, record, &solutions_so_far(end));
            ControlFlow::Continue(())
        });
        if listed == limit {
            batch.report(job, record, &format!("the list stops at --limit {limit}"));
        }
        flow.break_value().unwrap_or(Ok(()))
    }
}
