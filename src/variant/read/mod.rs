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
mod plain;
mod rows;
pub(super) mod shape;
pub(super) mod solution;
mod translation;

use std::str::FromStr;

use serde_json::Value;

#[cfg(feature = "format")]
pub(crate) use iss::is_meant as is_iss;
pub(crate) use json::json;
#[cfg(feature = "format")]
pub(crate) use keys::{Stated, has_clues, is_document, may_state_a_rule, names_a_rule};

use super::error::refuse;
use super::link::Site;
use super::{Definition, Error, Geometry, Grid, link, statement, sudokupad};

/// What a text of a known form holds.
pub(crate) type Found = Option<Result<Definition, Error>>;

/// The puzzle in f-puzzles' JSON.
pub(crate) fn in_document(document: Value) -> Result<Definition, Error> {
    match document {
        Value::Object(document) => fpuzzles::puzzle(document),
        _ => refuse!("expected an object with `size` and `grid`"),
    }
}

/// Reads the text that a site has for a puzzle.
type Reading = fn(Site, &str) -> Result<Definition, Error>;

fn of_any_site(site: Site, text: &str) -> Result<Definition, Error> {
    match site {
        Site::Fpuzzles => of_own_site(site, text),
        Site::Maker => json(text.as_bytes()).and_then(|saved| maker::puzzle(&saved)),
        Site::Iss => iss::puzzle(text),
    }
}

pub(super) fn of_own_site(site: Site, text: &str) -> Result<Definition, Error> {
    match site {
        Site::Fpuzzles => json(text.as_bytes()).map(sudokupad::with_numbers).and_then(in_document),
        _ => refuse!("it is in the notation of another program"),
    }
}

#[cfg(feature = "format")]
pub(crate) fn in_link(line: &str) -> Found {
    in_link_by(of_any_site, line)
}

/// The puzzle of a link. Words may stand around one that holds its puzzle, unless they are fields.
fn in_link_by(read: Reading, line: &str) -> Found {
    let (start, site) = link::find(line)?;
    let (before, link) = line.split_at(start);
    let is_whole = link::payload(link, site).is_some() || !line.trim().contains(' ');
    (is_whole && !before.contains([',', ';', '\t', '{']) && !link.contains('\t'))
        .then(|| read(site, &link::unpack(link, site)?).map_err(|error| error.at("in the link")))
}

fn in_string(line: &str) -> Found {
    killer::sumocue(line).or_else(|| killer::short(line)).or_else(|| jigsaw::read(line))
}

/// ISS's text, the killer string, the jigsaw or the plain board of another size that starts at the
/// first line, and how many lines it takes.
#[cfg(feature = "format")]
pub(crate) fn in_lines(lines: rows::Lines<'_>) -> Option<(usize, Result<Definition, Error>)> {
    if iss::is_meant(lines(0, true)?.trim()) { Some(iss::in_lines(lines)) } else { in_cells(lines) }
}

/// The same but for ISS's text.
fn in_cells(lines: rows::Lines<'_>) -> Option<(usize, Result<Definition, Error>)> {
    let first = lines(0, true)?;
    let first = first.trim();
    if first.ends_with(statement::CELLS) {
        let rest = (1..).map_while(|at| lines(at, true)).take_while(|line| !line.trim().is_empty());
        return Some((1 + rest.count(), Err(Error::new("a puzzle in words cannot be read again"))));
    } else if let Some(puzzle) = in_string(first) {
        return Some((1, puzzle));
    }
    if let Some(samurai) = rows::samurai(lines) {
        return Some(samurai);
    }
    let (count, puzzle) = rows::read(lines).or_else(|| Some((1, plain::in_line(first)?)))?;
    let is_word = count == 1 && !first.contains([' ', '\t', ',']);
    (is_word || !rows::are_classic(lines, puzzle.is_ok())).then_some((count, puzzle))
}

#[cfg(feature = "format")]
pub(crate) fn in_text(text: &str) -> Found {
    in_text_by(of_any_site, text)
}

/// Any form but a classic board, in a text that holds nothing else.
fn in_text_by(read: Reading, text: &str) -> Found {
    let text = text.trim();
    if text.starts_with('{') {
        return Some(json(text.as_bytes()).and_then(in_document));
    } else if text.lines().any(iss::is_meant) {
        return Some(read(Site::Iss, text));
    }
    let lines = Vec::from_iter(text.lines());
    in_link_by(read, text).or_else(|| {
        let (count, puzzle) =
            in_cells(&mut |index, _| lines.get(index).map(|&line| line.to_owned()))?;
        lines[count..].iter().all(|line| !line.contains(char::is_alphanumeric)).then_some(puzzle)
    })
}

pub(super) fn definition(read: Reading, text: &str) -> Result<Definition, Error> {
    in_text_by(read, text)
        .unwrap_or_else(|| text.parse::<Grid>().map(|grid| Definition::from(&grid)))
}

impl FromStr for Definition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        definition(of_any_site, text)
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
            Ok(grid) if self.is_usual() && grid.geometry() == self => Ok(grid),
            _ if self.has_room_for(cells.len()) => plain::on_board(self, &cells),
            Ok(grid) => refuse!("it is {}, and the puzzle is {self}", grid.geometry()),
            Err(_) => refuse!("expected {} cells, found {}", self.cell_count(), cells.len()),
        }
    }
}
