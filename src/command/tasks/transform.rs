//! `ninefold transform`.

use std::io;
use std::num::NonZero;

use clap::Args;
use ninefold::format::{Record, Row, Writer};
use ninefold::variant::{Error, Image};
use ninefold::{InstructionError, Puzzle, Transform};

use crate::command::files::{Input, Reading};
use crate::command::names::format_name;
use crate::command::streams::{Rules, Source};
use crate::command::{Failure, Keeps, Needs, Output, Streams, feed, input, name_of, order, say};

#[derive(Args)]
pub(super) struct Options {
    /// Apply these instructions to every board
    #[arg(long, value_name = "INSTRUCTIONS", conflicts_with_all = ["random", "copies", "seed"])]
    apply: Option<Transform>,

    /// Give every board a random transform of its own, of those that its rules allow
    #[arg(long)]
    random: bool,

    /// Write this many random copies of each board
    #[arg(long, value_name = "N", default_value = "1", requires = "random")]
    copies: NonZero<u64>,

    /// Choose the same transforms as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(
    Options { apply, random, copies, seed, rules, streams }: Options,
) -> Result<(), Failure> {
    let needs = Needs { solutions: true, ..Needs::copying(&rules, Keeps::InText) };
    match apply {
        _ if rules.variant.is_some() && !random => {
            Err(Failure::Usage("--variant needs --random".into()))
        }
        Some(transform) => {
            let needs = Needs { variants: None, copies: false, ..needs };
            on_every_board(&streams, needs, 1, |puzzle, _| puzzle.image(&transform))
        }
        None if random => {
            let seed = order::seed(seed)?;
            on_every_board(&streams, needs, copies.get(), |puzzle, index| {
                puzzle.random_image(seed, index)
            })
        }
        None => follow_instructions(&streams),
    }
}

/// Copy c of record r is image number `r * copies + c`.
fn on_every_board(
    streams: &Streams,
    needs: Needs<'_>,
    copies: u64,
    image: impl Fn(&Puzzle, u64) -> Result<Image, Error> + Sync,
) -> Result<(), Failure> {
    let tally = feed::run(streams, needs, |mut batch, job| {
        let is_table = batch.format().is_tabular();
        batch.sift(batch.good_records().map(|record| check(record, is_table)).collect());
        batch.answer(job, &[], |item, job| {
            let first = item.number.wrapping_mul(copies);
            (0..copies).try_for_each(|copy| {
                match image(item.puzzle, first.wrapping_add(copy)) {
                    Ok(image) => item.write(job.text(), Row::default().image(&image)),
                    Err(cause) => job.end_with(Failure::Unmet(cause.to_string())),
                }
                job.spill()
            })
        });
    });
    tally?.status()
}

/// Whether all of a record that is written can be moved.
fn check(record: &Record, is_table: bool) -> Result<(), String> {
    let puzzle = record.puzzle().map_err(|cause| cause.to_string())?;
    puzzle.check_movable().map_err(|cause| cause.to_string())?;
    let Some(columns) = record.columns().filter(|_| is_table) else { return Ok(()) };
    if columns.has_cell_columns() && !puzzle.is_plain() {
        return Err(
            "a column for each cell cannot hold the rules of a copy: give --format link".into()
        );
    }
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
