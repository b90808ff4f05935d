//! `ninefold split`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use clap::{Args, ValueHint};
use ninefold::Budget;
use ninefold::dataset::{Sample, TestSize, split};
use ninefold::format::{Format, Row, Value};
use ninefold::variant::Solver;

use crate::command::batch::Item;
use crate::command::files::STANDARD;
use crate::command::names::format_name;
use crate::command::streams::Rules;
use crate::command::{Batch, Failure, JobOutput, Keeps, Needs, Output, Streams};
use crate::command::{feed, lock, order, say};

/// Rows are copied to their outputs in pieces of about so many bytes.
const PIECE: usize = 1 << 16;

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
    rules: Rules,

    #[command(flatten)]
    streams: Streams,
}

/// No row's side is known before the last has been read. So each is written for both sides, to a
/// temporary file.
struct Gathered {
    /// Texts, each after its [`Use`] and its length.
    texts: File,
    /// One for each good record.
    samples: Vec<Sample>,
    format: Option<Format>,
}

/// When a text is written, and where.
#[derive(Clone, Copy)]
enum Use {
    /// A header or a bad record.
    Always,
    TestHeader,
    IfTrain,
    /// This is a row's last text.
    IfTest,
}

impl Use {
    const ALL: [Self; 4] = [Self::Always, Self::TestHeader, Self::IfTrain, Self::IfTest];

    /// Moves a text to the end of the others.
    fn add(self, text: &mut Vec<u8>, texts: &mut Vec<u8>) {
        if !text.is_empty() {
            texts.push(self as u8);
            texts.extend((text.len() as u64).to_le_bytes());
            texts.append(text);
        }
    }
}

fn test_size(text: &str) -> Result<TestSize, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let size = text.parse().ok().map(TestSize::Rows).or(share.map(TestSize::Share));
    size.ok_or("give a share from 0.0 to 1.0, or a whole number of rows")
}

pub(super) fn run(
    Options { test, test_output, seed, rules, streams }: Options,
) -> Result<(), Failure> {
    let (source, target, seed) = (&streams.source, &streams.target, order::seed(seed)?);
    if let (Some(format @ (Format::Fpuzzles | Format::Link)), None) =
        (target.format(), &test_output)
    {
        let cause = "has no room for a row's side: give --test-output, or another format";
        return Err(Failure::Usage(format!("--format {} {cause}", format_name(format))));
    }
    let mut output = Output::open(target.output.as_deref())?;
    if test_output.as_deref() == Some(STANDARD.as_ref()) && output.is_standard() {
        return Err(Failure::Usage("the output and --test-output must be different files".into()));
    }
    let mut test_output =
        test_output.as_deref().map(|path| Output::open(Some(path))).transpose()?;

    let texts = tempfile::tempfile().map_err(no_room)?;
    let all = Mutex::new(Gathered { texts, samples: Vec::new(), format: None });
    let has_notes = test_output.is_some() && target.format().is_none();
    let needs = match test_output {
        Some(_) => Needs { notes: has_notes, ..Needs::copying(&rules, Keeps::Never) },
        None => Needs { variants: Some(&rules), keeps: Keeps::InText, ..Needs::ANY },
    };
    let test_colour = test_output.as_ref().map(Output::has_colour);
    let gather = |batch: Batch, job: &mut JobOutput<'_>| {
        let Ok(samples) = Solver::new().samples(batch.puzzles(), Budget::UNLIMITED) else { return };
        let texts = for_both_sides(&batch, job, Row::default().note(has_notes), test_colour);
        if job.wait_for_turn().is_ok() {
            let all = &mut *lock(&all);
            all.samples.extend(samples);
            all.format = all.format.or(batch.format);
            all.texts.write_all(&texts).unwrap_or_else(|error| job.end_with(no_room(error)));
        }
    };
    let tally = feed::pump(source, needs, target, &mut output, &gather)?;
    let Gathered { texts, samples, format } = &mut *lock(&all);
    if let TestSize::Rows(rows) = test
        && rows > samples.len()
        && tally.is_usable()
    {
        let count = samples.len();
        return Err(Failure::Unmet(format!("--test asks for {rows} rows, and there are {count}")));
    }
    let is_test = split(samples, test, seed);

    if let Some((tests, format)) = test_output.as_ref().zip(format.filter(|_| tally.is_usable())) {
        tests.check_extension()(format_name(format));
    }
    deal(texts, &is_test, &mut output, test_output.as_mut())?;
    test_output.take_if(|_| tally.is_usable()).map_or(Ok(()), Output::commit)?;
    tally.finish(output)?;
    let tested = is_test.iter().filter(|&&is_test| is_test).count();
    let (records, trained, bad) = (tally.records, samples.len() - tested, tally.bad);
    say(format_args!("records: {records}, train: {trained}, test: {tested}, bad: {bad}"));
    tally.status()
}

fn no_room(error: io::Error) -> Failure {
    Failure::Unmet(format!("cannot keep the rows in a temporary file: {error}"))
}

/// If the test rows have an output of their own, `test_colour` says whether that has colours.
fn for_both_sides(
    batch: &Batch,
    job: &mut JobOutput<'_>,
    row: Row<'_>,
    test_colour: Option<bool>,
) -> Vec<u8> {
    let (mut texts, mut header) = (Vec::new(), Vec::new());
    let tests = test_colour.map(|colour| batch.writer(&mut header, &[]).colour(colour));
    Use::TestHeader.add(&mut header, &mut texts);
    batch.answer(job, if tests.is_some() { &[] } else { &["split"] }, |item, job| {
        let text = job.text();
        Use::Always.add(text, &mut texts);
        for (usage, side) in [(Use::IfTrain, "train"), (Use::IfTest, "test")] {
            match (&tests, usage) {
                (Some(writer), Use::IfTest) => Item { writer, ..*item }.write(text, row),
                (Some(_), _) => item.write(text, row),
                (None, _) if item.is_tabular() => item.write_row(text, &[Value::Text(side)]),
                (None, _) => item.write_with(text, side),
            }
            usage.add(text, &mut texts);
        }
        Ok(())
    });
    Use::Always.add(job.text(), &mut texts);
    texts
}

/// Copies the texts of each row's side to its output.
fn deal(
    texts: &mut File,
    mut is_test: &[bool],
    output: &mut Output,
    tests: Option<&mut Output>,
) -> Result<(), Failure> {
    texts.rewind().map_err(no_room)?;
    let mut texts = BufReader::with_capacity(PIECE, texts);
    let mut sides = Vec::from_iter([output].into_iter().chain(tests).map(|own| (own, Vec::new())));
    while !texts.fill_buf().map_err(no_room)?.is_empty() {
        let mut head = [0; 9];
        texts.read_exact(&mut head).map_err(no_room)?;
        let [usage, length @ ..] = head;
        let (side, is_wanted) = match Use::ALL[usize::from(usage)] {
            Use::Always => (0, true),
            Use::TestHeader => (sides.len() - 1, true),
            Use::IfTrain => (0, is_test.first() == Some(&false)),
            Use::IfTest => (sides.len() - 1, is_test.split_off_first() == Some(&true)),
        };
        let ((output, piece), length) = (&mut sides[side], u64::from_le_bytes(length));
        match is_wanted {
            true => texts.by_ref().take(length).read_to_end(piece).map(drop),
            false => texts.seek_relative(length.cast_signed()),
        }
        .map_err(no_room)?;
        if piece.len() >= PIECE {
            output.write(&std::mem::take(piece))?;
        }
    }
    sides.into_iter().try_for_each(|(output, piece)| output.write(&piece))
}
