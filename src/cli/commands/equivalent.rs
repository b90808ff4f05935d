//! `ninefold equivalent`.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::cli::failure::{Failure, say};
use crate::cli::feed::{self, input_name, no_board};
use crate::cli::output::Output;
use crate::format::{self, Columns, Format, Input, Options, Puzzle, Record, Sink, Stop};
use crate::{Grid, Transform};

/// Standard output gets the instructions alone, so that it can be fed to `transform`.
pub(super) fn run(first: &Path, second: &Path, output: Option<&Path>) -> Result<(), Failure> {
    let Some(transform) = Transform::between(&board(first, "A")?, &board(second, "B")?) else {
        say("not equivalent");
        return Err(Failure::Negative);
    };
    say("equivalent; these instructions turn the first into the second:");
    let mut output = Output::open(output)?;
    output.write(format!("{transform}\n").as_bytes())?;
    output.commit()
}

struct UpToTwo(Vec<Record>);

impl Sink for UpToTwo {
    fn record(&mut self, _: Format, _: Option<&Arc<Columns>>, record: Record) -> Result<(), Stop> {
        self.0.push(record);
        if self.0.len() < 2 { Ok(()) } else { Err(Stop::Done) }
    }
}

/// As with `cmp`, all trouble is status 2, since 1 is an answer.
fn board(operand: &Path, role: &str) -> Result<Grid, Failure> {
    let text = operand.to_string_lossy();
    let cells = text.chars().filter(|&character| Grid::cell_value(character).is_some()).count();
    let (name, source) = if cells > 40
        && !operand.exists()
        && cells * 4 > text.split_whitespace().collect::<String>().len() * 3
    {
        (format!("<{role}>"), Ok(Box::new(text.as_bytes()) as Box<dyn Read>))
    } else {
        (input_name(operand), feed::open(operand, "a board").map(|source| source as Box<dyn Read>))
    };
    let mut records = UpToTwo(Vec::new());
    let read = source.and_then(|source| {
        format::read(&mut Input::open(source, &mut records)?, Options::default())
    });
    say(match (read, &records.0[..]) {
        (Err(Stop::Failed(error)), _) => format!("ninefold: cannot read {name}: {error}"),
        (_, [Record { puzzle: Ok(Puzzle::Givens(grid)), .. }]) => return Ok(*grid),
        (_, []) => no_board(&name, 1),
        (_, [Record { line, puzzle: Err(cause), .. }, ..]) => format!("{name}:{line}: {cause}"),
        (_, [only]) => format!("{name}:{}: {}", only.line, feed::NEEDS_GIVENS),
        (_, [_, next, ..]) => {
            format!("{name}:{}: expected one board, and here is a second", next.line)
        }
    });
    Err(Failure::BadInput)
}
