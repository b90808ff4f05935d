//! `ninefold equivalent`.

use std::io::{self, Read};
use std::path::Path;

use ninefold::format::{Puzzle, Reader, Record};
use ninefold::{Grid, Transform};

use crate::command::failure::{Failure, say};
use crate::command::input;
use crate::command::output::Output;

/// Standard output gets the instructions alone, so that it can be fed to `transform`. As with
/// `cmp`, all trouble is status 2, since 1 is an answer.
pub(super) fn run(first: &Path, second: &Path, output: Option<&Path>) -> Result<(), Failure> {
    let Some(transform) = Transform::between(&board(first, "A")?, &board(second, "B")?) else {
        say("not equivalent");
        return Err(Failure::Negative);
    };
    say("equivalent; these instructions turn the first into the second:");
    let written = Output::open(output).and_then(|mut output| {
        output.write(format!("{transform}\n").as_bytes())?;
        output.commit()
    });
    written.map_err(|failure| {
        if let Failure::Unmet(message) = failure { Failure::Usage(message) } else { failure }
    })
}

fn board(operand: &Path, role: &str) -> Result<Grid, Failure> {
    let text = operand.to_string_lossy();
    // What names no file, but holds a board or a damaged one, is that.
    let is_literal = !operand.exists()
        && text.len() > 81 / 2
        && Reader::new(text.as_bytes()).records().next().is_some();
    let (name, bytes): (_, io::Result<Box<dyn Read>>) = match is_literal {
        true => (format!("<{role}>"), Ok(Box::new(io::Cursor::new(text.into_owned())))),
        false => (input::name(operand), input::open(operand, "a board")),
    };
    let records: io::Result<Vec<Record>> =
        bytes.and_then(|bytes| Reader::new(bytes).records().take(2).collect());
    say(match records.as_deref() {
        Err(error) => format!("ninefold: cannot read {name}: {error}"),
        Ok([]) => input::no_board(&name, 1),
        Ok([first, rest @ ..]) => match (first.puzzle(), rest) {
            (Err(cause), _) => format!("{name}:{}: {cause}", first.line()),
            (_, [next, ..]) => {
                format!("{name}:{}: expected one board, and here is a second", next.line())
            }
            (Ok(Puzzle::Givens(grid)), _) => return Ok(*grid),
            (Ok(Puzzle::Marks(_)), _) => {
                format!("{name}:{}: {}", first.line(), input::NEEDS_GIVENS)
            }
        },
    });
    Err(Failure::BadInput)
}
