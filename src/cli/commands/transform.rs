//! `ninefold transform`.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use crate::Transform;
use crate::cli::args::{self, Streams};
use crate::cli::failure::{Failure, say};
use crate::cli::feed::{self, Needs, input_name, no_board};
use crate::cli::output::Output;
use crate::format::{self, Columns, Format, Input, Options, Record, Sink, Stop, Style, Writer};
use crate::symmetry::Interpreter;

pub(super) fn run(arguments: &args::Transform) -> Result<(), Failure> {
    let args::Transform { apply, random, copies, streams, .. } = arguments;
    match apply {
        Some(transform) => on_every_board(streams, 1, |_| *transform),
        None if *random => {
            let seed = crate::cli::order::seed(arguments.seed)?;
            on_every_board(streams, copies.get(), |index| Transform::random(seed, index))
        }
        None => follow_instructions(streams),
    }
}

/// Copy c of record r gets transform number `r * copies + c`.
fn on_every_board(
    streams: &Streams,
    copies: u64,
    transform: impl Fn(u64) -> Transform + Sync,
) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs { solutions: true, ..Needs::default() }, |batch, part| {
        batch.answer(part, &[], |item, part| {
            let first = (batch.first + item.index as u64).wrapping_mul(copies);
            (0..copies).try_for_each(|copy| {
                let transform = transform(first.wrapping_add(copy));
                write(item.writer, part.text(), item.record, &transform);
                part.spill()
            })
        });
    });
    tally?.status()
}

/// Writes the record, with its puzzle and its solutions in step.
fn write(writer: &Writer<'_>, out: &mut Vec<u8>, record: &Record, transform: &Transform) {
    let puzzle = record.puzzle.as_ref().ok().map(|puzzle| puzzle.moved(transform));
    writer.record(out, record, puzzle.as_ref(), Some(transform));
}

/// The first record of a file.
struct Found {
    layout: Format,
    columns: Option<Arc<Columns>>,
    record: Record,
}

struct First<'a>(&'a RefCell<Option<Found>>);

impl Sink for First<'_> {
    fn record(
        &mut self,
        layout: Format,
        columns: Option<&Arc<Columns>>,
        record: Record,
    ) -> Result<(), Stop> {
        self.0.replace(Some(Found { layout, columns: columns.cloned(), record }));
        Err(Stop::Done)
    }
}

/// The assignment's way: one board, then instructions, from the same input.
fn follow_instructions(Streams { source, target }: &Streams) -> Result<(), Failure> {
    let [path] = &source.paths()[..] else {
        return Err(Failure::Usage(
            "without --apply or --random, give one file: a board, then instructions".to_owned(),
        ));
    };
    let mut output = Output::open(target.output.as_deref())?;
    let (Found { layout, columns, record }, transform) = read(path, source.options())?;
    let style = Style { format: target.format.unwrap_or(layout), colour: output.has_colour() };
    let writer = Writer::new(style, columns.as_deref(), &[]);
    let mut text = Vec::new();
    writer.header(&mut text);
    write(&writer, &mut text, &record, &transform);
    output.write(&text)?;
    output.commit()
}

fn read(path: &Path, options: Options<'_>) -> Result<(Found, Transform), Failure> {
    let file = input_name(path);
    let unreadable = |stop: Stop| match stop {
        Stop::Failed(error) => Failure::Unmet(format!("cannot read {file}: {error}")),
        Stop::Done => Failure::Negative,
    };
    let rejected = |message: String| {
        say(message);
        Failure::BadInput
    };
    let found = RefCell::new(None);
    let mut sink = First(&found);
    let source = feed::open(path, "a board, then instructions, then 0").map_err(unreadable)?;
    let mut input = Input::open(source, &mut sink).map_err(unreadable)?;
    if let Err(stop @ Stop::Failed(_)) =
        format::read(&mut input, Options { one_board: true, ..options })
    {
        return Err(unreadable(stop));
    }
    let found = found.take().ok_or_else(|| rejected(no_board(&file, 1)))?;
    if let Err(cause) = &found.record.puzzle {
        return Err(rejected(format!("{file}:{}: {cause}", found.record.line)));
    }

    let mut interpreter = Interpreter::default();
    let mut line = None;
    while let Some(word) = input.read_word().map_err(unreadable)? {
        // The board may have a frame, whose last line is still to come.
        if line.is_none() && format::is_border(&word) {
            continue;
        }
        line = Some(input.line());
        let flow = interpreter.feed(&word);
        if flow.map_err(|error| rejected(format!("{file}:{}: {error}", input.line())))?.is_break() {
            break;
        }
    }
    let transform = interpreter.finish();
    Ok((
        found,
        transform.map_err(|error| rejected(format!("{file}:{}: {error}", line.unwrap_or(1))))?,
    ))
}
