//! Tables with a board in each row.

use std::collections::VecDeque;
use std::sync::Arc;

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use super::columns::{Columns, names_a_puzzle};
use super::input::{Input, LONGEST, Stop};
use super::record::{Beside, Field, Format, Record, decode};
use super::{line, packed};

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// The lines of text that are kept in case a table follows them.
const PREAMBLE: usize = 32;

/// Splits rows into fields.
struct Splitter {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        // The terminator is fed by hand, after the row, to see whether a quote is still open.
        let parser =
            ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\r')).build();
        Self { parser, text: Vec::new(), ends: Vec::new() }
    }

    /// The fields, and whether every quote is closed.
    fn split(&mut self, row: &[u8]) -> (Vec<Field>, bool) {
        self.parser.reset();
        self.text.resize(self.text.len().max(row.len() + 2), 0);
        self.ends.resize(self.ends.len().max(row.len() + 2), 0);
        let (_, _, written, fields) = self.parser.read_record(row, &mut self.text, &mut self.ends);
        let (result, ..) =
            self.parser.read_record(b"\r", &mut self.text[written..], &mut self.ends[fields..]);
        self.ends[fields] = written;
        let mut start = 0;
        let field =
            |&end: &usize| Field::Text(self.text[std::mem::replace(&mut start, end)..end].to_vec());
        (
            self.ends[..=fields].iter().map(field).collect(),
            result == ReadRecordResult::Record || row.is_empty(),
        )
    }
}

fn has_odd_quotes(line: &[u8]) -> bool {
    memchr::memchr_iter(b'"', line).count() % 2 == 1
}

fn names(fields: &[Field]) -> Vec<String> {
    let name = |field: &Field| match field {
        Field::Text(text) => decode(text).trim().to_owned(),
        Field::Json(value) => value.to_string(),
    };
    let count = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    fields[..count].iter().map(name).collect()
}

/// Whether they are values, and not the names of columns.
fn has_numbers(names: &[String]) -> bool {
    // Data frames call their columns 0, 1, 2…
    let are_numbered = names.len() > 1
        && names
            .iter()
            .filter(|name| !name.is_empty())
            .zip(0..)
            .all(|(name, n)| name.parse() == Ok(n));
    !are_numbered
        && names.iter().any(|name| {
            name.contains(|c: char| c.is_ascii_digit()) && name.chars().all(packed::is_cell)
        })
}

fn is_header(names: &[String], column: Option<&str>) -> bool {
    !has_numbers(names) && names.iter().any(|name| names_a_puzzle(name, column))
}

/// The lines of text above the first board: titles, and perhaps a header and damaged rows.
#[derive(Default)]
pub(super) struct Preamble(VecDeque<(u64, Vec<u8>)>);

impl Preamble {
    pub(super) fn push(&mut self, number: u64, line: &[u8]) {
        if self.0.len() == PREAMBLE {
            self.0.pop_front();
        }
        self.0.push_back((number, line.to_vec()));
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The index of the last line that names a puzzle column.
    fn named_header(
        &self,
        splitter: &mut Splitter,
        width: usize,
        column: Option<&str>,
    ) -> Option<usize> {
        self.0.iter().rposition(|(_, line)| {
            let names = names(&splitter.split(line).0);
            (names.len() > 1 || width == 1 || names.len() + 1 == width) && is_header(&names, column)
        })
    }
}

pub(super) struct Table {
    splitter: Splitter,
    columns: Arc<Columns>,
    /// A row whose quote is still open, and its first line.
    unfinished: Option<(u64, Vec<u8>)>,
}

impl Table {
    /// A quick test, since `detect` is slow.
    pub(super) fn could_start(line: &[u8]) -> bool {
        line.len() > 64 || line.windows(2).any(|pair| pair.eq_ignore_ascii_case(b"e+"))
    }

    /// Starts a table if `line` is a row of one, and emits the rows that came before it.
    /// If `insist`, a board alone on its line is a row too.
    pub(super) fn detect(
        input: &mut Input<'_>,
        preamble: &Preamble,
        line: &[u8],
        column: Option<&str>,
        insist: bool,
    ) -> Result<Option<Self>, Stop> {
        let present = SEPARATORS.into_iter().filter(|separator| line.contains(separator));
        let mut readings = present.chain([b',']).map(|separator| {
            let mut splitter = Splitter::new(separator);
            // The line may end a row that a quoted line break has cut.
            let start = preamble.0.iter().rposition(|(_, above)| !splitter.split(above).1);
            let start = start.filter(|_| has_odd_quotes(line));
            let start = start.unwrap_or(preamble.0.len());
            let above = preamble.0.range(start..).map(|(_, above)| above.as_slice());
            let row = splitter.split(&above.chain([line]).collect::<Vec<_>>().join(&b'\n')).0;
            (splitter, row, start)
        });
        let is_row =
            |row: &[Field]| row.iter().any(|field| field.is_like_a_board() && !has_note(field));
        let Some((mut splitter, row, start)) = readings.find(|(_, row, _)| is_row(row)) else {
            return Ok(None);
        };
        let width = names(&row).len();
        let named = preamble.named_header(&mut splitter, row.len(), column);
        // Rows above the first board are rows whose board is damaged or missing.
        let mut is_damaged_row = |above: &[u8]| {
            let fields = splitter.split(above).0;
            fields.len() == row.len() && row.len() > 1 && has_numbers(&names(&fields))
        };
        let start = start
            - preamble
                .0
                .range(..start)
                .rev()
                .take_while(|(_, above)| is_damaged_row(above))
                .count();
        let header = named.or_else(|| {
            let above = &preamble.0.range(..start).next_back()?.1;
            let fields = splitter.split(above).0;
            let count = names(&fields).len();
            let is_as_wide = count == width || fields.len() == row.len();
            let is_nearly = count.abs_diff(width) == 1 && !line::is_comment(&decode(above));
            (count > 1 && (is_as_wide || is_nearly)).then(|| start - 1)
        });
        if header.is_none() && !insist && row.iter().filter(|field| !field.is_empty()).count() < 2 {
            return Ok(None);
        }
        let names = header.map(|index| names(&splitter.split(&preamble.0[index].1).0));
        let columns =
            Columns::choose(names.unwrap_or_default(), &row, column).map_err(|cause| {
                let number = header.map_or(input.line() - 1, |index| preamble.0[index].0);
                input.give_up(Format::Csv, number.max(1), &cause)
            })?;
        let mut table = Self { splitter, columns: Arc::new(columns), unfinished: None };
        for (number, above) in preamble.0.range(header.map_or(start, |index| index + 1)..) {
            table.push(input, *number, above, column)?;
        }
        Ok(Some(table))
    }

    /// Takes a line. Returns false if it is the header of another table.
    pub(super) fn push(
        &mut self,
        input: &mut Input<'_>,
        number: u64,
        line: &[u8],
        column: Option<&str>,
    ) -> Result<bool, Stop> {
        let (fields, closed) = self.splitter.split(line);
        let has_board = fields.get(self.columns.puzzle).is_some_and(|field| field.board().is_ok());
        if let Some((first, mut row)) = self.unfinished.take() {
            // A quote that was left open must not swallow the rows below it.
            let has_own_board = fields.get(self.columns.puzzle).is_some_and(Field::is_like_a_board);
            let stands_alone = has_own_board && !(closed && has_odd_quotes(line));
            if stands_alone || row.len() + line.len() > LONGEST {
                self.unfinished = Some((first, row));
                self.finish(input)?;
            } else {
                row.push(b'\n');
                row.extend_from_slice(line);
                let closing = line.contains(&b'"').then(|| self.splitter.split(&row));
                match closing {
                    Some((fields, true)) => self.emit(input, first, fields)?,
                    _ => self.unfinished = Some((first, row)),
                }
                return Ok(true);
            }
        }
        if !has_board {
            let text = decode(line);
            let is_filler =
                names(&fields).iter().all(|field| packed::plain(field).trim().is_empty());
            if is_filler
                || (fields.len() < self.columns.names.len().max(2) && line::is_comment(&text))
            {
                return Ok(true);
            }
            let is_header = fields.get(self.columns.puzzle).is_some_and(|field| !field.is_empty())
                && is_header(&names(&fields), column);
            if (is_header || names(&fields) == self.columns.names)
                && !fields.iter().any(Field::is_like_a_board)
            {
                return Ok(false);
            }
        }
        if closed {
            self.emit(input, number, fields)?;
        } else {
            self.unfinished = Some((number, line.to_vec()));
        }
        Ok(true)
    }

    /// Reports a row whose quote was never closed.
    pub(super) fn finish(&mut self, input: &mut Input<'_>) -> Result<(), Stop> {
        let Some((first, row)) = self.unfinished.take() else { return Ok(()) };
        let record = Record::new(first, Err("a quote in this row is never closed".to_owned()));
        let fields = Beside::Fields(self.splitter.split(&row).0);
        input.emit(Format::Csv, Some(&self.columns), record.with(fields))
    }

    fn emit(&self, input: &mut Input<'_>, number: u64, fields: Vec<Field>) -> Result<(), Stop> {
        let puzzle = self.columns.puzzle_in(&fields);
        input.emit(
            Format::Csv,
            Some(&self.columns),
            Record::new(number, puzzle).with(Beside::Fields(fields)),
        )
    }
}

/// Whether the field is a board with other words beside it, so that its separator is only
/// punctuation in a comment.
fn has_note(field: &Field) -> bool {
    let Field::Text(text) = field else { return false };
    let text = decode(text);
    let text = packed::plain(&text);
    let text = text.trim().trim_matches(['"', '\'', '=']);
    !packed::is_scientific(text)
        && packed::locate(text)
            .map_or_else(|| field.board().is_err(), |span| span.len() < text.len())
}
