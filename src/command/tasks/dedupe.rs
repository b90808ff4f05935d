//! `ninefold dedupe`.

use std::sync::Mutex;

use crate::command::args::{Dedupe, Likeness};
use crate::command::batch::Batch;
use crate::command::failure::{Failure, say};
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::{JobOutput, lock};
use crate::command::output::Output;
use crate::command::streams::Source;
use crate::command::tally::Tally;
use ninefold::Budget;
use ninefold::dataset::{Form, Forms};
use ninefold::format::Row;

#[derive(Default)]
struct Seen {
    forms: Forms,
    /// How many of the forms came from `--against`.
    excluded: usize,
    leaks: u64,
}

fn forms_of(batch: &Batch, by: Likeness) -> Vec<Option<Form>> {
    let puzzles = batch.good_givens();
    let forms = match by {
        Likeness::Puzzle => puzzles.iter().map(Form::of).collect(),
        Likeness::Solution => Form::of_solutions(&puzzles, Budget::UNLIMITED).unwrap_or_default(),
    };
    let mut forms = forms.into_iter();
    batch.records.iter().map(|record| record.puzzle().ok().and_then(|_| forms.next())).collect()
}

pub(super) fn run(arguments: &Dedupe) -> Result<(), Failure> {
    let Dedupe { against, dropped, streams, .. } = arguments;
    let (source, target) = (&streams.source, &streams.target);
    let mut output = Output::open(target.output.as_deref())?;
    let seen = Mutex::new(Seen::default());

    let mut exclusions = Tally::default();
    if !against.is_empty() {
        let source = Source {
            files: against.clone(),
            input_format: None,
            column: arguments.against_column.clone(),
            ..*source
        };
        let exclude = |batch: Batch, job: &mut JobOutput<'_>| {
            let forms = forms_of(&batch, arguments.by);
            let seen = &mut *lock(&seen);
            forms.into_iter().flatten().for_each(|form| _ = seen.forms.insert(form));
            seen.excluded = seen.forms.len();
            batch.report_only(job);
        };
        exclusions = feed::pump(&source, Needs::SILENT, target, &mut output, &exclude)?;
        if !exclusions.is_usable() {
            return exclusions.status();
        }
    }

    let filter = |batch: Batch, job: &mut JobOutput<'_>| {
        let forms = forms_of(&batch, arguments.by);
        let Ok(()) = job.wait_for_turn() else { return };
        let seen = &mut *lock(&seen);
        batch.answer(job, &[], |item, job| {
            let twin = forms[item.index].and_then(|form| seen.forms.insert(form));
            seen.leaks += u64::from(twin.is_some_and(|number| number < seen.excluded));
            if twin.is_some() == *dropped {
                item.write(job.text(), Row::default().note(target.format().is_none()));
            }
            Ok(())
        });
    };
    let keeps = if *dropped { Keeps::Never } else { Keeps::InText };
    let needs = Needs { notes: target.format().is_none(), keeps, ..Needs::GIVENS };
    let tally = feed::pump(source, needs, target, &mut output, &filter)?;
    let status = tally.status().and(exclusions.status());
    tally.finish(output)?;

    let seen = lock(&seen);
    let kept = (seen.forms.len() - seen.excluded) as u64;
    let repeats = tally.records - tally.bad - kept - seen.leaks;
    let leaks =
        if against.is_empty() { String::new() } else { format!(", in --against: {}", seen.leaks) };
    say(format_args!(
        "records: {}, kept: {kept}, repeats: {repeats}{leaks}, bad: {}",
        tally.records, tally.bad
    ));
    status
}
