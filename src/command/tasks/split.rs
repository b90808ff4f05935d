//! `ninefold split`.

use std::sync::Mutex;

use ninefold::Budget;
use ninefold::dataset::{Sample, TestSize, split};
use ninefold::format::{Record, Row, Value};

use crate::command::args::Split;
use crate::command::batch::Batch;
use crate::command::failure::{Failure, say};
use crate::command::feed::{self, Keeps, Needs};
use crate::command::files::STANDARD;
use crate::command::job_output::{self, JobOutput, lock};
use crate::command::names::format_name;
use crate::command::order;
use crate::command::output::Output;
use crate::command::progress::{Advance, Progress};

/// No row's side is known before the last has been read.
#[derive(Default)]
struct Held {
    /// Each with the number of good records before it.
    batches: Vec<(Batch, usize)>,
    /// One for each good record.
    samples: Vec<Sample>,
}

fn is_good(record: &&Record) -> bool {
    record.puzzle().is_ok()
}

pub(super) fn run(Split { test, test_output, seed, streams }: &Split) -> Result<(), Failure> {
    let (source, target, seed) = (&streams.source, &streams.target, order::seed(*seed)?);
    let mut output = Output::open(target.output.as_deref())?;
    if test_output.as_deref() == Some(STANDARD.as_ref()) && output.is_standard() {
        return Err(Failure::Usage(
            "the output and --test-output must be different files".to_owned(),
        ));
    }
    let mut test_output =
        test_output.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let held = Mutex::new(Held::default());
    let has_notes = test_output.is_some() && target.format().is_none();
    let keeps = if test_output.is_some() { Keeps::Never } else { Keeps::InText };
    let needs = Needs { notes: has_notes, keeps, ..Needs::GIVENS };
    let tally =
        feed::pump(source, needs, target, &mut output, &|batch, job| hold(batch, job, &held))?;
    let Held { batches, samples } = &*lock(&held);
    if let TestSize::Rows(rows) = *test
        && rows > samples.len()
        && tally.is_usable()
    {
        return Err(Failure::Unmet(format!(
            "--test asks for {rows} rows, and there are {}",
            samples.len()
        )));
    }
    let is_test = split(samples, *test, seed);

    let row = Row::default().note(has_notes);
    let write = |(batch, first): &(Batch, usize), job: &mut JobOutput<'_>| {
        let mut sides = is_test[*first..].iter();
        batch.answer(job, if test_output.is_some() { &[] } else { &["split"] }, |item, job| {
            let is_test = sides.next() == Some(&true);
            let side = if is_test { "test" } else { "train" };
            match test_output {
                Some(_) if is_test => {}
                Some(_) => item.write(job.text(), row),
                None if item.is_tabular() => {
                    item.write(job.text(), row.values(&[Value::Text(side)]))
                }
                None => item.write_with(job.text(), side),
            }
            Ok(())
        });
    };
    job_output::run(&mut output, Progress::hidden(), target.threads, &write, |jobs| {
        let _ = batches.iter().try_for_each(|held| jobs.submit(held, held.0.records.len()));
    })?;
    if let Some(mut tests) = test_output.take_if(|_| tally.is_usable()) {
        batches
            .iter()
            .take(1)
            .for_each(|(batch, _)| tests.check_extension()(format_name(batch.format())));
        for (batch, first) in batches {
            let mut text = Vec::new();
            let writer = batch.writer(&mut text, &[]).colour(tests.has_colour());
            let sides = batch.records.iter().filter(is_good).zip(&is_test[*first..]);
            for (record, _) in sides.filter(|&(_, &is_test)| is_test) {
                writer.gap(&mut text);
                writer.record(&mut text, record, row);
            }
            tests.write(&text)?;
        }
        tests.commit()?;
    }
    tally.finish(output)?;
    let tested = is_test.iter().filter(|&&is_test| is_test).count();
    say(format_args!(
        "records: {}, train: {}, test: {tested}, bad: {}",
        tally.records,
        samples.len() - tested,
        tally.bad
    ));
    tally.status()
}

fn hold(batch: Batch, job: &mut JobOutput<'_>, held: &Mutex<Held>) {
    let Ok(samples) = Sample::of_all(&batch.good_givens(), Budget::UNLIMITED) else { return };
    job.advance(Advance { boards: batch.records.len() as u64, position: batch.bytes });
    if job.wait_for_turn().is_ok() {
        let held = &mut *lock(held);
        held.batches.push((batch, held.samples.len()));
        held.samples.extend(samples);
    }
}
