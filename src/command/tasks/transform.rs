//! `ninefold transform`.

use std::io;
use std::num::NonZero;

use clap::Args;
use ninefold::format::{Record, Row, Writer};
use ninefold::{InstructionError, Puzzle, Transform};

use crate::command::files::{Input, Reading};
use crate::command::names::format_name;
use crate::command::streams::Source;
use crate::command::{Failure, Keeps, Needs, Output, Streams, feed, input, name_of, order, say};

#[derive(Args)]
pub(super) struct Options {
    /// Apply these instructions to every board
    #[arg(long, value_name = "INSTRUCTIONS", conflicts_with_all = ["random", "copies", "seed"])]
    apply: Option<Transform>,

    /// Give every board a random transform of its own
    #[arg(long)]
    random: bool,

    /// Write this many random copies of each board
    #[arg(long, value_name = "N", default_value = "1", requires = "random")]
    copies: NonZero<u64>,

    /// Choose the same transforms as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(
    Options { apply, random, copies, seed, streams }: Options,
) -> Result<(), Failure> {
    match apply {
        Some(transform) => on_every_board(&streams, 1, |_| transform),
        None if random => {
            let seed = order::seed(seed)?;
            on_every_board(&streams, copies.get(), |index| Transform::random(seed, index))
        }
        None => follow_instructions(&streams),
    }
}

/// Copy c of record r gets transform number `r * copies + c`.
fn on_every_board(
    streams: &Streams,
    copies: u64,
    transform: impl Fn(u64) -> Transform + Sync,
) -> Result<(), Failure> {
    let needs = Needs { solutions: true, keeps: Keeps::InText, ..Needs::ANY };
    let tally = feed::run(streams, needs, |mut batch, job| {
        if batch.format().is_tabular() {
            batch.sift(batch.good_records().map(check_copies).collect());
        }
        batch.answer(job, &[], |item, job| {
            let first = item.number.wrapping_mul(copies);
            (0..copies).try_for_each(|copy| {
                let transform = transform(first.wrapping_add(copy));
                item.write(job.text(), Row::default().transform(&transform));
                job.spill()
            })
        });
    });
    tally?.status()
}

fn check_copies(record: &Record) -> Result<(), String> {
    let Some(name) = record.fixed_copy().map(name_of) else { return Ok(()) };
    Err(format!("`{name}` holds a copy of the board that cannot be moved with it"))
}

/// The assignment's way: one board, then instructions, from the same input.
fn follow_instructions(Streams { source, target }: &Streams) -> Result<(), Failure> {
    let [input] = &source.inputs(Reading::Beforehand)?[..] else {
        return Err(Failure::Usage(
            "without --apply or --random, give one file: a board, then instructions".to_owned(),
        ));
    };
    let mut output = Output::open(target.output.as_deref())?;
    let (record, transform) = read(input, source)?;
    let format = target.format().unwrap_or(record.format());
    output.check_extension()(format_name(format));
    let writer = Writer::new(format, record.columns(), &[]).colour(output.has_colour());
    let mut text = Vec::new();
    writer.header(&mut text);
    writer.record(&mut text, &record, Row::default().transform(&transform));
    output.write(&text)?;
    output.commit()
}

fn read(input: &Input, source: &Source) -> Result<(Record, Transform), Failure> {
    let (file, unreadable) = (&input.name, |error: io::Error| input.unreadable(&error));
    let rejected = |message: String| {
        say(message);
        Failure::BadInput
    };
    let bytes = input.open("a board, then instructions, then 0").map_err(unreadable)?;
    let mut reader = source.reader(bytes);
    let record = reader.leading_record().transpose().map_err(unreadable)?;
    let record = record.ok_or_else(|| rejected(input::no_board(file, 1)))?;
    let checked = record.puzzle().and_then(Puzzle::check_classic);
    checked.map_err(|cause| rejected(format!("{file}:{}: {cause}", record.line())))?;

    // Each instruction is taken as soon as it is complete, so that a `0` needs no end of input.
    let (mut composed, mut pending, mut unfinished) = (Transform::IDENTITY, String::new(), None);
    for word in reader.words() {
        let (line, word) = word.map_err(unreadable)?;
        if pending.is_empty() && word.parse() == Ok(0) {
            break;
        }
        pending.extend([&word, " "]);
        match pending.parse() {
            Ok(next) => {
                (composed, pending, unfinished) = (composed.then(&next), String::new(), None)
            }
            Err(error @ InstructionError::Incomplete(_)) => {
                unfinished = Some(format!("{file}:{line}: {error}"))
            }
            Err(error) => return Err(rejected(format!("{file}:{line}: {error}"))),
        }
    }
    unfinished.map_or(Ok((record, composed)), |message| Err(rejected(message)))
}
