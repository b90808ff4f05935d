//! Writes boards and answers in each format.

mod copies;
mod draw;
mod table;

use std::io::Write;
use std::sync::Arc;

use super::columns::is_named;
use super::{Columns, Format, Puzzle, Record, original_bytes};
use crate::variant::{self, Candidates, Classic, Error, Image, Notice};
use crate::{Grid, Rating, Transform};

/// What goes into an added column.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Nothing, or `null`.
    None,
    /// A whole number.
    Number(u64),
    /// A number from 0 to 1, to four places.
    Share(f64),
    /// A number, or the text `9.0+`.
    Rating(Rating),
    /// Text, which stays text in a spreadsheet.
    Text(&'a str),
    /// `true` or `false`.
    Truth(bool),
    /// A list, or in `csv` one text with spaces between.
    Words(&'a [String]),
    /// 81 characters.
    Grid(&'a Grid),
    /// A character for each cell of a board of any size.
    Digits(&'a variant::Grid),
    /// Valid JSON, as it is to be written.
    Json(&'a str),
}

/// What is to differ from a record as it came. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    puzzle: Option<&'a Puzzle>,
    transform: Option<&'a Transform>,
    image: Option<&'a Image>,
    values: &'a [Value<'a>],
    error: Option<&'a str>,
    has_note: bool,
    notices: &'a [Notice],
}

impl<'a> Row<'a> {
    /// This puzzle takes the place of the record's.
    pub fn puzzle(self, puzzle: &'a Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self }
    }

    /// In `json`, these go under the key `notices`, if there are any.
    pub fn notices(self, notices: &'a [Notice]) -> Self {
        Self { notices, ..self }
    }

    /// The puzzle and its solutions are transformed. Unless it is classic, that makes the record bad.
    pub fn transform(self, transform: &'a Transform) -> Self {
        Self { transform: Some(transform), ..self }
    }

    /// This image of the record's puzzle takes its place, and its solutions move with it.
    pub fn image(self, image: &'a Image) -> Self {
        Self { puzzle: Some(image.puzzle()), image: Some(image), ..self }
    }

    /// These fill the added columns, in order.
    pub fn values(self, values: &'a [Value<'a>]) -> Self {
        Self { values, ..self }
    }

    /// This goes into the column `error`, though the record is good.
    pub fn error(self, error: Option<&'a str>) -> Self {
        Self { error, ..self }
    }

    /// In `line`, the record's [`note`](Record::note) stays beside the board.
    pub fn note(self, has_note: bool) -> Self {
        Self { has_note, ..self }
    }
}

/// Writes records that share their columns. It appends to memory, so nothing can fail.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    has_colour: bool,
    columns: Option<Arc<Columns>>,
    /// The input's columns, or `puzzle`; then the added ones.
    names: Vec<String>,
    own: usize,
    has_error_column: bool,
}

impl Writer {
    /// `added` names the columns that `csv` and `json` get after the records' own. A name that is
    /// taken gets `ninefold_` before it. If the last is `error`, it says why a record is bad.
    pub fn new(format: Format, columns: Option<&Arc<Columns>>, added: &[&str]) -> Self {
        let mut names = columns.map_or_else(|| vec!["puzzle".to_owned()], |c| c.names().to_vec());
        let own = names.len();
        // An object must not have a key twice.
        for index in (1..own).filter(|_| format == Format::Json) {
            while names[..index].contains(&names[index]) {
                names[index].push('_');
            }
        }
        for name in added {
            names.push(free_name(&names, name));
        }
        let has_error_column = added.last() == Some(&"error");
        Self { format, has_colour: false, columns: columns.cloned(), names, own, has_error_column }
    }

    /// Says whether `pretty` tells givens from other digits by a terminal's colours.
    #[must_use]
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// The format that it writes.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// What goes between two boards: an empty line, if each takes several.
    #[inline]
    pub fn gap(&self, out: &mut Vec<u8>) {
        if matches!(self.format, Format::Grid | Format::Pretty | Format::Text) {
            out.push(b'\n');
        }
    }

    /// A record. A bad one keeps its row, where there are rows. A format that does not
    /// [hold rules](Format::holds_rules) gets the cells alone.
    #[inline]
    pub fn record(&self, out: &mut Vec<u8>, record: &Record, row: Row<'_>) {
        let mut puzzle = record.puzzle().map(|own| row.puzzle.unwrap_or(own));
        let image = puzzle.as_ref().ok().zip(row.transform).map(|(own, way)| own.image(way));
        let mut row = row;
        if let Some(image) = &image {
            puzzle = image.as_ref().map(Image::puzzle).map_err(Error::clone);
            row = image.as_ref().map_or(row, |image| row.image(image));
        }
        match (puzzle, record.note().filter(|_| row.has_note && self.format == Format::Line)) {
            (Err(cause), _) if self.format.is_tabular() => {
                let cause = cause.to_string();
                self.row(out, record, Row::default().values(row.values).error(Some(&cause)));
            }
            (Ok(_), _) if self.format.is_tabular() => self.row(out, record, row),
            (Ok(puzzle), Some([before, after])) => {
                out.extend_from_slice(&original_bytes(before));
                line(out, puzzle);
                out.extend(original_bytes(after).iter().chain(b"\n"));
            }
            (Ok(puzzle), None) => self.board(out, puzzle),
            (Err(_), _) if matches!(self.format, Format::Line | Format::Link) => {
                out.extend_from_slice(b"error\n")
            }
            (Err(_), _) => {}
        }
    }

    /// A puzzle alone, and its line end.
    #[inline]
    pub fn board(&self, out: &mut Vec<u8>, puzzle: &Puzzle) {
        match self.format {
            Format::Line | Format::Csv | Format::Json => line(out, puzzle),
            Format::Fpuzzles => out.extend(puzzle.to_fpuzzles().bytes()),
            Format::Link => out.extend(puzzle.to_link().bytes()),
            Format::Text => out.extend(puzzle.to_text().bytes()),
            _ if puzzle.has_given_marks() => return self.marks(out, &puzzle.start(), puzzle),
            _ => return self.grid(out, &puzzle.givens(), puzzle),
        }
        out.push(b'\n');
    }

    /// A grid alone, that grew from a puzzle, and its line end.
    #[inline]
    pub fn grid(&self, out: &mut Vec<u8>, grid: &variant::Grid, puzzle: &Puzzle) {
        match self.format {
            Format::Pretty => {
                let givens = self.has_colour.then(|| puzzle.givens().to_string());
                let (cells, givens) = (grid.to_string(), givens.as_ref().map(String::as_bytes));
                out.extend(draw::pretty(puzzle, cells.as_bytes(), givens).bytes());
            }
            Format::Grid => {
                if let Some(grid) = grid.classic() {
                    return out.extend_from_slice(&grid.to_spaced());
                }
                // Above 9×9, a reader may take a 0 for a digit.
                let (geometry, start) = (grid.geometry(), out.len());
                let blank = if "123456789".starts_with(geometry.symbols()) { b'0' } else { b'.' };
                let cells = geometry.with_gaps(grid.to_string().as_bytes()).into_iter();
                out.extend(
                    cells.flat_map(|own| [own.filter(|&own| own != b'.').unwrap_or(blank), b' ']),
                );
                let length = 2 * geometry.columns();
                out[start..].chunks_mut(length).for_each(|row| row[length - 1] = b'\n');
            }
            Format::Fpuzzles | Format::Link | Format::Text => self.board(out, &grid.into()),
            _ => {
                digits(out, grid);
                out.push(b'\n');
            }
        }
    }

    /// A puzzle's candidates as pencilmarks, and their line end.
    pub fn marks(&self, out: &mut Vec<u8>, marks: &Candidates, puzzle: &Puzzle) {
        match self.format {
            Format::Grid | Format::Pretty => {
                out.extend(draw::pencilmarks(puzzle, &marks.words()).bytes())
            }
            _ => drop(writeln!(out, "{marks}")),
        }
    }
}

/// The name, with `ninefold_` before it if it is taken.
fn free_name(names: &[String], name: &str) -> String {
    let mut name = name.to_owned();
    while names.iter().any(|taken| is_named(taken, &name)) {
        name.insert_str(0, "ninefold_");
    }
    name
}

/// As [`Puzzle::to_line`], but faster.
#[inline]
fn line(out: &mut Vec<u8>, puzzle: &Puzzle) {
    match puzzle.plain_board() {
        Ok(Classic::Givens(grid)) => out.extend_from_slice(&grid.to_packed()),
        _ => out.extend(puzzle.to_line().bytes()),
    }
}

/// As the grid prints, but faster.
#[inline]
fn digits(out: &mut Vec<u8>, grid: &variant::Grid) {
    match grid.classic() {
        // With a known length it takes a third of the time.
        Some(grid) => out.extend_from_slice(&grid.to_packed()),
        None => {
            let symbols = grid.geometry().symbols().as_bytes();
            let symbol =
                |&digit: &u8| digit.checked_sub(1).map_or(b'.', |at| symbols[usize::from(at)]);
            out.extend(grid.digits().iter().map(symbol));
        }
    }
}
