//! One board that is an argument: as a file's name, or written out.

use std::io::{self, Read};
use std::path::Path;

use ninefold::format::{Reader, Record};
use ninefold::variant::Error;
use ninefold::{Grid, Puzzle};

use super::failure::{Failure, say};
use super::files::{Input, Reading};
use super::input;

/// Patterns are also written with a mark for each clue, which in a puzzle would be a blank.
pub(super) fn pattern(operand: &Path) -> Result<Grid, Failure> {
    let text = operand.to_string_lossy();
    let marked = text.replace(['x', 'X', '*', '#'], "1").parse().ok();
    let has_digits = text.contains(|character| matches!(character, '1'..='9'));
    marked.filter(|_| !has_digits).map_or_else(|| board(operand, "pattern"), Ok)
}

/// `role` names it in messages, where it has no file.
pub(super) fn board(operand: &Path, role: &str) -> Result<Grid, Failure> {
    read(operand, role, Puzzle::classic_givens)
}

/// The same of any size, and with any rules.
pub(super) fn puzzle(operand: &Path, role: &str) -> Result<Puzzle, Failure> {
    read(operand, role, |puzzle| input::check_no_marks(puzzle).map(|()| puzzle.clone()))
}

fn read<T>(
    operand: &Path,
    role: &str,
    take: fn(&Puzzle) -> Result<T, Error>,
) -> Result<T, Failure> {
    let text = operand.to_string_lossy();
    // What names no file, but holds a board or a damaged one, is that.
    let is_literal = !operand.exists()
        && Reader::new(text.as_bytes())
            .records()
            .flatten()
            .next()
            .is_some_and(|record| text.len() > 81 / 2 || !record.is_bad());
    let (name, bytes): (_, io::Result<Box<dyn Read>>) = match is_literal {
        true => (format!("<{role}>"), Ok(Box::new(io::Cursor::new(text.into_owned())))),
        false => {
            let input = Input::new(operand, Reading::Beforehand)?;
            (input.name.clone(), input.open("a board"))
        }
    };
    let records: io::Result<Vec<Record>> =
        bytes.and_then(|bytes| Reader::new(bytes).records().take(2).collect());
    say(match records.as_deref() {
        Err(error) => format!("ninefold: cannot read {name}: {error}"),
        Ok([]) => input::no_board(&name, 1),
        Ok([first, rest @ ..]) => match (first.puzzle().and_then(take), rest) {
            (Err(cause), _) => format!("{name}:{}: {cause}", first.line()),
            (_, [next, ..]) => {
                format!("{name}:{}: expected one board, and here is a second", next.line())
            }
            (Ok(board), _) => {
                let notices = first.puzzle().into_iter().flat_map(Puzzle::notices);
                notices.for_each(|notice| say(format_args!("{name}:{}: {notice}", first.line())));
                return Ok(board);
            }
        },
    });
    Err(Failure::BadInput)
}
