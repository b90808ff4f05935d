//! `ninefold count`.

use std::io::Write;
use std::ops::ControlFlow;

use crate::command::args::Count;
use crate::command::batch::Batch;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use crate::command::part::Part;
use ninefold::Solver;
use ninefold::format::{Puzzle, Row, Value};

pub(super) fn run(arguments: &Count) -> Result<(), Failure> {
    let work = if arguments.list { list } else { count };
    let limit = arguments.limit.get();
    feed::run(&arguments.streams, Needs::default(), |batch, part| work(&batch, part, limit))?
        .status()
}

fn count(batch: &Batch, part: &mut Part<'_>, limit: u64) {
    let counts = Solver::new().count_all(&batch.records, limit);
    let at_limit = format!("{limit}+");
    batch.answer(part, &["count"], |item, part| {
        let count = counts[item.index];
        if item.is_tabular() {
            let value = if count == limit { Value::Text(&at_limit) } else { Value::Number(count) };
            item.write(part.text(), Row::default().values(&[value]));
        } else {
            let _ = writeln!(part.text(), "{count}{}", if count == limit { "+" } else { "" });
        }
        Ok(())
    });
}

fn list(batch: &Batch, part: &mut Part<'_>, limit: u64) {
    batch.answer(part, &["solution"], |item, part| {
        let mut listed = 0;
        let flow = Solver::new().for_each_solution(item.record, |solution| {
            if item.is_tabular() {
                let values = &[Value::Grid(solution)];
                item.write(part.text(), Row::default().values(values));
            } else {
                item.write_board(part.text(), &Puzzle::Givens(*solution));
            }
            listed += 1;
            match part.spill() {
                Ok(()) if listed < limit => ControlFlow::Continue(()),
                spilled => ControlFlow::Break(spilled),
            }
        });
        if listed == limit {
            batch.report(part, item.record, &format!("the list stops at --limit {limit}"));
        }
        flow.break_value().unwrap_or(Ok(()))
    });
}
