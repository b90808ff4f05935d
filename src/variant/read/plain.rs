//! Plain boards of any size: what stands for a cell, and a board on one line.

use super::Found;
use crate::quote::quoted;
use crate::variant::cells::{Cell, SIZES, only};
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, name_of};
use crate::variant::{Definition, Error, Geometry, Grid};

const BLANKS: [&str; 8] = ["", ".", "0", "_", "-", "*", "x", "X"];

/// The side of a board with so many cells.
pub(super) fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|side| side * side == count && SIZES.contains(side))
}

pub(super) fn is_border(line: &str) -> bool {
    line.contains(['-', '='])
        && !line.contains(char::is_alphanumeric)
        && !line.contains("- -")
        && !line.contains("..")
}

/// A line's fields if it has separators, its words if they are short, and else its characters. Of a
/// list, only what is in its brackets counts.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let line = line.find('[').map_or(line, |start| &line[start..]);
    let line = line.rfind(']').map_or(line, |end| &line[..end]);
    let is_layout = |c: char| c.is_whitespace() || "|[]\"'/".contains(c);
    if line.contains([',', ';']) || (line.contains('\t') && !line.contains(' ')) {
        return line.split([',', ';', '\t']).map(|field| field.trim_matches(is_layout)).collect();
    }
    let words = Vec::from_iter(line.split(is_layout).filter(|word| !word.is_empty()));
    if words.len() >= *SIZES.start() && words.iter().all(|word| word.len() <= 2) {
        return words;
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Those of all rows.
pub(super) fn all_cells(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !is_border(line)).flat_map(cells).collect()
}

/// What a cell reads as where letters go on from 9, whatever the board's size. A blank is 0.
pub(super) fn value(cell: &str) -> Option<usize> {
    match cell.as_bytes() {
        _ if BLANKS.contains(&cell) => Some(0),
        [b'0'..=b'9', ..] if cell.len() <= "16.0".len() => cell.trim_end_matches(".0").parse().ok(),
        [letter @ (b'A'..=b'P' | b'a'..=b'p')] => Some(usize::from(letter & 31) + 9),
        _ => None,
    }
}

/// In the board's own symbols. The gaps between its grids may be left out, or be written as blanks.
pub(super) fn on_board(geometry: &Geometry, cells: &[&str]) -> Result<Grid, Error> {
    let numerals = geometry.numerals();
    digits(geometry, cells, |cell| match value(cell)? {
        0 if cell != "0" => Some(0),
        value => Some(numerals.digit(value)),
    })
}

fn digits(
    geometry: &Geometry,
    cells: &[&str],
    digit: impl Fn(&str) -> Option<usize>,
) -> Result<Grid, Error> {
    let (has_gaps, columns) = (cells.len() > geometry.cell_count(), geometry.columns());
    let mut digits = Vec::with_capacity(cells.len());
    for (index, &cell) in cells.iter().enumerate() {
        let place = match has_gaps {
            true => [index / columns, index % columns].map(usize::cast_signed),
            false => geometry.place(index as Cell),
        };
        let (name, is_gap) = (|| name_of(place), geometry.cell(place).is_none());
        match digit(cell) {
            _ if is_gap && BLANKS.contains(&cell) => {}
            _ if is_gap => refuse!("{} lies between the grids, and has {}", name(), quoted(cell)),
            Some(digit) if digit <= geometry.size() => digits.push(digit as u8),
            _ => refuse!("{}: {} is no digit of a board of {geometry}", name(), quoted(cell)),
        }
    }
    Ok(Grid::new(digits, geometry))
}

/// A square or a samurai. Above 9×9 there are three alphabets: from 1, from 0 and from A.
pub(super) fn grid(cells: &[&str]) -> Result<Grid, Error> {
    let Some(geometry) = Geometry::of_count(cells.len()) else {
        let side = cells.len().isqrt();
        let shape = (side * side == cells.len()).then(|| format!(", as in {side}×{side}"));
        let shape = shape.unwrap_or_default();
        refuse!("expected the cells of a board from 4×4 to 16×16, found {}{shape}", cells.len())
    };
    let size = geometry.size();
    let has = |test: &dyn Fn(usize) -> bool| cells.iter().filter_map(|cell| value(cell)).any(test);
    let zeros = cells.iter().filter(|&&cell| cell == "0").count();
    let has_other_blanks = cells.iter().any(|&cell| cell != "0" && BLANKS.contains(&cell));
    let from_a = size > 9 && has(&|value| value > size) && !has(&|value| (1..=9).contains(&value));
    let from_zero = size > 9
        && zeros > 0
        && (has_other_blanks || zeros == size)
        && !has(&|value| value >= size);
    digits(&geometry, cells, |cell| {
        value(cell).map(|value| match value {
            0 => usize::from(from_zero && cell == "0"),
            _ if from_a && cell.contains(char::is_alphabetic) => value - 9,
            _ => value + usize::from(from_zero),
        })
    })
}

/// With the usual boxes, and no more rules.
impl From<&Grid> for Definition {
    fn from(givens: &Grid) -> Self {
        let layout = Layout::new(givens.geometry().clone());
        let digits = |&digit: &u8| if digit == 0 { layout.digits() } else { only(digit.into()) };
        let start = givens.digits().iter().map(digits).collect();
        Self::plain(layout, start)
    }
}

/// A line with other digits than its size allows is left alone: it is more likely part of a 9×9 board,
/// or a word.
pub(super) fn in_line(line: &str) -> Found {
    let cells = cells(line);
    let size = Geometry::of_count(cells.len()).filter(|_| cells.len() != 81)?.rows();
    let is_mark = |c: char| !c.is_alphanumeric() && !BLANKS.iter().any(|blank| blank.contains(c));
    // With a note or in a link, a classic board's line can have any length.
    (!line.split(is_mark).any(|run| run.len() == 81)).then_some(())?;
    // Other words could be a classic board with notes.
    [1, size, cells.len()]
        .contains(
            &line.split([' ', ',', ';', '\t']).filter(|word| word.contains(|c| c != '|')).count(),
        )
        .then_some(())?;
    let is_word = size < 12 && !line.contains(|c: char| c.is_ascii_digit() || c == '.');
    let is_meant = size > 9
        && !is_word
        && cells.iter().filter_map(|cell| value(cell)).count() * 10 > cells.len() * 9;
    Some(grid(&cells).map(|grid| (&grid).into()))
        .filter(|puzzle| is_meant || (puzzle.is_ok() && !is_word))
}
