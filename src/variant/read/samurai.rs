//! A samurai, whose rows differ in length, or have gaps.

use super::plain::{self, Word, is_border};
use super::{InLines, Lines};
use crate::variant::{Error, Geometry};

/// Between two bands: a border, with an empty line on each side.
const LONGEST_GAP: usize = 3;
/// After so many fitting rows, a text is not classic boards side by side, and its faults are told.
const SURELY_SAMURAI: usize = 10;

/// The cells of a line, if it has nothing else. A border has none.
fn row(line: &str) -> Option<Vec<&str>> {
    let cells = if is_border(line) { Vec::new() } else { plain::cells(line) };
    cells.iter().all(|cell| Word::new(cell, 16).is_some()).then_some(cells)
}

/// On one line or in rows. Its gaps are blanks, or are left out.
pub(super) fn read(lines: Lines<'_>) -> InLines {
    let top = usize::from(is_border(&lines(0, true)?));
    let line = lines(top, true).filter(|line| line.len() >= 18)?;
    let whole = row(&line)?;
    let first = whole.len();
    if Geometry::of_count(first).is_some_and(|own| own.overlaps()) {
        return Some((top + 1, plain::grid(&whole).map(|grid| (&grid).into())));
    }
    // Two grids side by side, with the gap between them or without.
    [18, 21].contains(&first).then_some(())?;
    let geometry = Geometry::samurai();
    let (side, mut cells, mut fault, mut end) = (geometry.rows(), Vec::new(), None, top);
    let is_written = |row, column| first == side || geometry.index(row, column).is_some();
    let width = |row| (0..side).filter(|&column| is_written(row, column)).count();
    for (number, width) in (0..side).map(|row| (row + 1, width(row))) {
        let mut found = (end..=end + LONGEST_GAP).map_while(|index| {
            Some((index, Vec::from_iter(row(&lines(index, true)?)?.into_iter().map(str::to_owned))))
        });
        match found.find(|(_, row)| !row.is_empty()) {
            Some((index, mut row)) if row.len() == width || number > SURELY_SAMURAI => {
                let count = row.len();
                let cause = || format!("expected {width} cells in row {number}, found {count}");
                fault = fault.or((count != width).then(cause));
                cells.append(&mut row);
                end = index + 1;
            }
            _ if number <= SURELY_SAMURAI => return None,
            _ => fault = fault.or(Some(format!("expected {side} rows, found {}", number - 1))),
        }
    }
    let grid = match fault {
        Some(cause) => Err(Error::new(cause).at("a samurai")),
        None => plain::grid(&Vec::from_iter(cells.iter().map(String::as_str))),
    };
    Some((end, grid.map(|grid| (&grid).into())))
}
