//! `ninefold split`.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::{Args, ValueHint};
use ninefold::Budget;
use ninefold::dataset::{Sample, TestSize, split};
use ninefold::format::{Row, Value};

use crate::command::files::STANDARD;
use crate::command::names::format_name;
use crate::command::progress::{Advance, Progress};
use crate::command::{Batch, Failure, JobOutput, Keeps, Needs, Output, Streams};
use crate::command::{feed, job_output, lock, order, say};

#[derive(Args)]
pub(super) struct Options {
    /// The size of the test set: a share such as 0.1, or a number of rows
    #[arg(long, value_name = "SIZE", default_value = "0.2", value_parser = test_size)]
    test: TestSize,

    /// Write the test rows to this file, and the others to the output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    test_output: Option<PathBuf>,

    /// Choose the same rows as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    streams: Streams,
}

/// No row's side is known before the last has been read.
#[derive(Default)]
struct Gathered {
    /// Each with the number of good records before it.
    batches: Vec<(Batch, usize)>,
    /// One for each good record.
    samples: Vec<Sample>,
}

fn test_size(text: &str) -> Result<TestSize, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let size = text.parse().ok().map(TestSize::Rows).or(share.map(TestSize::Share));
    size.ok_or("give a share from 0.0 to 1.0, or a whole number of rows")
}

pub(super) fn run(Options { test, test_output, seed, streams }: Options) -> Result<(), Failure> {
    let (source, target, seed) = (&streams.source, &streams.target, order::seed(seed)?);
    let mut output = Output::open(target.output.as_deref())?;
    if test_output.as_deref() == Some(STANDARD.as_ref()) && output.is_standard() {
        return Err(Failure::Usage("the output and --test-output must be different files".into()));
    }
    let mut test_output =
        test_output.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let all = Mutex::new(Gathered::default());
    let has_notes = test_output.is_some() && target.format().is_none();
    let keeps = if test_output.is_some() { Keeps::Never } else { Keeps::InText };
    let needs = Needs { notes: has_notes, keeps, ..Needs::GIVENS };
    let tally =
        feed::pump(source, needs, target, &mut output, &|batch, job| gather(batch, job, &all))?;
    let Gathered { batches, samples } = &*lock(&all);
    if let TestSize::Rows(rows) = test
        && rows > samples.len()
        && tally.is_usable()
    {
        let count = samples.len();
        return Err(Failure::Unmet(format!("--test asks for {rows} rows, and there are {count}")));
    }
    let is_test = split(samples, test, seed);

    let row = Row::default().note(has_notes);
    let write = |(batch, first): &(Batch, usize), job: &mut JobOutput<'_>| {
        let added: &[&str] = if test_output.is_some() { &[] } else { &["split"] };
        batch.answer_with(&is_test[*first..], job, added, |item, &is_test, job| {
            let side = if is_test { "test" } else { "train" };
            match test_output {
                Some(_) if is_test => {}
                Some(_) => item.write(job.text(), row),
                None if item.is_tabular() => item.write_row(job.text(), &[Value::Text(side)]),
                None => item.write_with(job.text(), side),
            }
            Ok(())
        });
    };
    job_output::run(&mut output, Progress::hidden(), target.threads, &write, |jobs| {
        let _ = batches.iter().try_for_each(|own| jobs.submit(own, own.0.records.len()));
    })?;
    if let Some(mut tests) = test_output.take_if(|_| tally.is_usable()) {
        batches.first().inspect(|own| tests.check_extension()(format_name(own.0.format())));
        for (batch, first) in batches {
            let mut text = Vec::new();
            let writer = batch.writer(&mut text, &[]).colour(tests.has_colour());
            let sides = batch.good_records().zip(&is_test[*first..]);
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
    let (records, trained, bad) = (tally.records, samples.len() - tested, tally.bad);
    say(format_args!("records: {records}, train: {trained}, test: {tested}, bad: {bad}"));
    tally.status()
}

fn gather(batch: Batch, job: &mut JobOutput<'_>, all: &Mutex<Gathered>) {
    let Ok(samples) = Sample::of_all(&batch.givens(), Budget::UNLIMITED) else { return };
    job.advance(Advance { boards: batch.records.len() as u64, position: batch.bytes });
    if job.wait_for_turn().is_ok() {
        let all = &mut *lock(all);
        all.batches.push((batch, all.samples.len()));
        all.samples.extend(samples);
    }
}
