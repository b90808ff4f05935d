//! The forms in which a puzzle can be written. Each has a mark by which it is known, and is then
//! read strictly.

pub(super) mod clues;
#[cfg(feature = "format")]
mod elements;
mod formula;
pub(super) mod fpuzzles;
mod general;
mod iss;
mod jigsaw;
pub(super) mod json;
#[cfg(feature = "format")]
mod keys;
mod killer;
mod maker;
mod pattern;
pub(crate) mod plain;
mod samurai;
pub(super) mod shape;
mod solo;
pub(super) mod solution;
mod translation;
mod wiki;

use std::str::FromStr;

use serde_json::Value;

#[cfg(feature = "format")]
pub(crate) use iss::is_meant as is_iss;
#[cfg(feature = "format")]
pub(crate) use jigsaw::in_two_grids;
pub(crate) use json::json;
#[cfg(feature = "format")]
pub(crate) use keys::{Stated, has_clues, is_document, may_state_a_rule, names_a_rule};

use super::error::refuse;
use super::link::Site;
use super::{Definition, Error, Geometry, Grid, link, statement, sudokupad};

/// What a text of a known form holds.
pub(crate) type Found = Option<Result<Definition, Error>>;
/// The same for one that starts at the first of some lines, and how many of them it takes.
pub(crate) type InLines = Option<(usize, Result<Definition, Error>)>;
/// Gives the line with an index, and is told whether to wait for it.
pub(crate) type Lines<'a> = &'a mut dyn FnMut(usize, bool) -> Option<String>;

/// The puzzle in f-puzzles' JSON.
pub(crate) fn in_document(document: Value) -> Result<Definition, Error> {
    match document {
        Value::Object(document) => fpuzzles::puzzle(document),
        _ => refuse!("expected an object with `size` and `grid`"),
    }
}

/// The forms that a program reads. Each that is left out makes it smaller.
#[derive(Clone, Copy)]
pub(super) struct Forms {
    /// Reads the text that a site has for a puzzle.
    of_site: fn(Site, &str) -> Result<Definition, Error>,
    /// Reads the forms that are strings, or lines of text.
    in_lines: fn(Lines<'_>) -> InLines,
}

impl Forms {
    const ALL: Self = Self {
        of_site: of_any_site,
        in_lines: |lines| in_notation(lines).or_else(|| jigsaw::in_two_grids(lines)),
    };
    /// Those in which this library prints a puzzle.
    pub(super) const PRINTED: Self = Self { of_site: of_own_site, in_lines: |_| None };
}

fn of_any_site(site: Site, text: &str) -> Result<Definition, Error> {
    // Packed JSON that comes without its site shows whose it is.
    let is_makers = site == Site::Maker || text.starts_with("{\"formatVersion\"");
    match site {
        Site::Iss => iss::puzzle(text),
        _ if is_makers => json(text.as_bytes()).and_then(|saved| maker::puzzle(&saved)),
        _ => of_own_site(site, text),
    }
}

fn of_own_site(site: Site, text: &str) -> Result<Definition, Error> {
    match site {
        Site::Fpuzzles => json(text.as_bytes()).map(sudokupad::with_numbers).and_then(in_document),
        _ => refuse!("it is in the notation of another program"),
    }
}

#[cfg(feature = "format")]
pub(crate) fn in_link(line: &str) -> Found {
    in_link_by(Forms::ALL, line)
}

/// The puzzle of a link. Words may stand around one that holds its puzzle, unless they are fields.
fn in_link_by(forms: Forms, line: &str) -> Found {
    let (start, site) = link::find(line)?;
    let (before, link) = line.split_at(start);
    let is_whole = link::payload(link, site).is_some() || !line.trim().contains(' ');
    let read =
        || (forms.of_site)(site, &link::unpack(link, site)?).map_err(|own| own.at("in the link"));
    (is_whole && !before.contains([',', ';', '\t', '{']) && !link.contains('\t')).then(read)
}

/// ISS's text, or another program's notation for a puzzle.
#[cfg(feature = "format")]
pub(crate) fn in_lines(lines: Lines<'_>) -> InLines {
    if iss::is_meant(lines(0, true)?.trim()) {
        Some(iss::in_lines(lines))
    } else {
        in_notation(lines)
    }
}

fn in_string(line: &str) -> Found {
    let forms = [killer::sumocue, killer::short, solo::read, wiki::read, jigsaw::in_line];
    forms.iter().find_map(|read| read(line))
}

fn in_notation(lines: Lines<'_>) -> InLines {
    let first = lines(0, true)?;
    if first.trim_end().ends_with(statement::CELLS) {
        let rest = (1..).map_while(|at| lines(at, true)).take_while(|line| !line.trim().is_empty());
        return Some((1 + rest.count(), Err(Error::new("a puzzle in words cannot be read again"))));
    }
    let string = in_string(first.trim()).map(|puzzle| (1, puzzle));
    string.or_else(|| samurai::read(lines)).or_else(|| killer::listed(lines))
}

#[cfg(feature = "format")]
pub(crate) fn in_text(text: &str) -> Found {
    in_text_by(Forms::ALL, text)
}

/// Any form but a plain square, in a text that holds nothing else.
fn in_text_by(forms: Forms, text: &str) -> Found {
    let text = text.trim();
    if text.starts_with('{') {
        return Some(json(text.as_bytes()).and_then(in_document));
    } else if text.lines().any(iss::is_meant) {
        return Some((forms.of_site)(Site::Iss, text));
    }
    let lines = Vec::from_iter(text.lines());
    in_link_by(forms, text).or_else(|| {
        let (count, puzzle) =
            (forms.in_lines)(&mut |index, _| lines.get(index).map(|&line| line.to_owned()))?;
        lines[count..].iter().all(|line| !line.contains(char::is_alphanumeric)).then_some(puzzle)
    })
}

pub(super) fn definition(forms: Forms, text: &str) -> Result<Definition, Error> {
    in_text_by(forms, text)
        .unwrap_or_else(|| text.parse::<Grid>().map(|grid| Definition::from(&grid)))
}

impl FromStr for Definition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        definition(Forms::ALL, text)
    }
}

/// From its cells in any layout, as characters or as spaced numbers.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        plain::grid(&plain::all_cells(text))
    }
}

impl Geometry {
    /// A grid on this board, from its cells in any layout. Where the digits start at 0, that is a digit.
    ///
    /// # Errors
    ///
    /// If the text has another number of cells, or another digit.
    pub fn read(&self, text: &str) -> Result<Grid, Error> {
        let cells = plain::all_cells(text);
        match plain::grid(&cells) {
            // A large square may be written in other symbols.
            Ok(grid) if self.is_usual() && grid.geometry().rows() == self.rows() => {
                Ok(Grid::new(grid.digits().to_vec(), self))
            }
            _ if self.has_room_for(cells.len()) => plain::on_board(self, &cells),
            Ok(grid) => refuse!("it is {}, and the puzzle is {self}", grid.geometry()),
            Err(_) => refuse!("expected {} cells, found {}", self.cell_count(), cells.len()),
        }
    }
}
