//! A puzzle in a text that holds nothing else.

use super::encoding::decode;
use super::field::Field;
use super::read::GIVENS_ALONE;
use super::{Format, Reader, Record};
use crate::variant::{Error, Puzzle};

impl Puzzle {
    /// From any text that a field of a table may hold, or from one record with the rules that its keys
    /// or columns state. Unlike `parse`, it takes every layout that a [`Reader`] knows.
    pub fn read(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        in_record(text.as_ref(), false).unwrap_or_else(|| in_field(text.as_ref()))
    }

    /// The same, but as with [`Reader::ignore_rules`].
    pub fn read_givens(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        in_record(text.as_ref(), true).unwrap_or_else(|| match in_field(text.as_ref()) {
            Ok(puzzle) if puzzle.is_only_cells() => Ok(puzzle),
            Ok(puzzle) => Ok(Self::from(&puzzle.givens())),
            Err(error) => error.givens().map(Self::from).ok_or(error),
        })
    }
}

fn in_field(text: &[u8]) -> Result<Puzzle, Error> {
    let field = Field::Text(text.into());
    // To fail as a classic board is slow for a long text.
    let classic = (text.len() == 81).then(|| field.board().ok()).flatten();
    match classic.is_none().then(|| field.variant()).flatten() {
        Some(read) => read.map(Puzzle::from),
        None => classic.map_or_else(|| field.board(), Ok).map_err(Error::new),
    }
}

/// The puzzle of a text that is JSON with keys, or a table with a header.
fn in_record(text: &[u8], ignores_rules: bool) -> Option<Result<Puzzle, Error>> {
    let start = decode(text);
    let start = start.trim_start_matches(|mark: char| "[\u{feff}".contains(mark) || mark <= ' ');
    let is_object = start.starts_with('{');
    let has_header = start.split_once('\n').is_some_and(|own| own.0.contains(char::is_alphabetic));
    (is_object || has_header).then_some(())?;
    let mut records = Reader::new(text).ignore_rules(ignores_rules).records().flatten();
    let first = records.next()?;
    let puzzle = first.puzzle_with_solution();
    // Words with commas above a board may pass for a header.
    let is_row = match &puzzle {
        Ok(_) => first.columns().is_some() || first.format() == Format::Fpuzzles,
        Err(error) => error.to_string().ends_with(GIVENS_ALONE),
    };
    (is_object || is_row).then(|| match records.next() {
        Some(_) if puzzle.is_ok() => Err(Error::new("expected one puzzle, found several records")),
        _ => puzzle,
    })
}

impl Record {
    /// Its puzzle, which states the row's [`solution`](Self::solution) too if that matters: if it is
    /// wrong, or stands in for rules that are not enforced. Those may even change the digits, which is
    /// an error.
    pub fn puzzle_with_solution(&self) -> Result<Puzzle, Error> {
        let (puzzle, stated) =
            (self.puzzle()?, self.solution().and_then(Result::ok).map(|own| own.givens()));
        let (has_notices, geometry) = (!puzzle.notices().is_empty(), puzzle.geometry());
        let text = self.columns().and_then(|own| self.field(own.solution.as_ref()?.start));
        if let Some(text) = text.filter(|own| has_notices && own.len() == geometry.cell_count())
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && let Some(digit) = text.chars().find(|&own| !geometry.symbols().contains(own))
            && text.contains(|own| own != '0')
        {
            return Err(Error::new(format!(
                "the solution has the digit {digit}, which a board of {geometry} lacks"
            )));
        }
        let matters = |stated: &_| has_notices || puzzle.violation(stated).is_some();
        Ok(stated.filter(matters).iter().fold(puzzle.clone(), Puzzle::with_solution))
    }
}
