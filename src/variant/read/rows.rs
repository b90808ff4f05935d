//! A plain board of another size in rows, and how it is told from a classic one.

use super::plain::{self, is_border, value};
use crate::variant::cells::SIZES;
use crate::variant::layout::Layout;
use crate::variant::{Definition, Error, Geometry};

/// Gives the line with an index, and is told whether to wait for it.
pub(crate) type Lines<'a> = &'a mut dyn FnMut(usize, bool) -> Option<String>;

/// The one larger board that is met. It is gathered only to be refused by name.
const NEXT_SIZE: usize = 25;
/// Between two bands: a border, with an empty line on each side.
const LONGEST_GAP: usize = 3;
/// After so many fitting rows, a text is not classic boards side by side, and its faults are told.
const SURELY_SAMURAI: usize = 10;

/// The cells of a line, if it has nothing else. A border has none.
fn row(line: &str) -> Option<Vec<&str>> {
    let cells = if is_border(line) { Vec::new() } else { plain::cells(line) };
    cells.iter().all(|cell| value(cell).is_some()).then_some(cells)
}

/// The samurai that starts at the first line, and how many lines it takes. Its gaps are blanks, or
/// are left out.
pub(super) fn samurai(lines: Lines<'_>) -> Option<(usize, Result<Definition, Error>)> {
    let top = usize::from(is_border(&lines(0, true)?));
    let first = row(&lines(top, true)?)?.len();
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

/// The board that starts at the first line, and how many lines it takes.
pub(super) fn read(lines: Lines<'_>) -> Option<(usize, Result<Definition, Error>)> {
    let top = usize::from(is_border(&lines(0, true)?));
    let first = lines(top, true)?;
    let size = Some(row(&first)?.len())
        .filter(|&size| (SIZES.contains(&size) && size != 9) || size == NEXT_SIZE)?;
    // The line may be a whole small board, whose answer must not wait.
    let waits = first.contains(' ') || plain::in_line(&first).is_none();
    let (mut rows, mut end) = (Vec::<Vec<String>>::new(), top);
    for index in top.. {
        let Some(text) = (rows.len() < size).then(|| lines(index, waits)).flatten() else { break };
        match row(&text) {
            // After a gap, another width is another board.
            Some(cells) if cells.len() == size || (!cells.is_empty() && index == end) => {
                rows.push(cells.into_iter().map(str::to_owned).collect());
                end = index + 1;
            }
            Some(cells)
                if cells.is_empty()
                    && index < end + LONGEST_GAP
                    && (is_border(&text) || rows.len() % Layout::box_height(size) == 0) => {}
            _ => break,
        }
    }
    let values =
        || rows.iter().filter(|row| row.len() == size).flatten().filter_map(|cell| value(cell));
    let highest = values().max()?;
    let is_own = match size {
        _ if highest == 0 => rows.len() == size,
        // The rows of a classic board with labels are as wide.
        10 | 11 if rows.iter().all(|row| value(&row[0]) == Some(highest)) => false,
        10 | 11 => {
            (10..=size).contains(&highest) || values().all(|value| !(1..10).contains(&value))
        }
        // And so are small boards on a line.
        16 | NEXT_SIZE => highest > size.isqrt(),
        _ => true,
    };
    // A classic board with spaces for blanks has short rows too, but no blank to be seen.
    let has_blank = rows.iter().flatten().any(|cell| value(cell) == Some(0));
    (is_own && rows.iter().filter(|row| row.len() == size).count() * 2 > size).then_some(())?;
    let board = match rows.iter().position(|row| row.len() != size) {
        Some(index) => Err(Error::new(format!(
            "expected {size} cells in row {}, found {}",
            index + 1,
            rows[index].len()
        ))),
        None if rows.len() < size => {
            Err(Error::new(format!("expected {size} rows of {size} cells, found {}", rows.len())))
        }
        None => plain::grid(&Vec::from_iter(rows.iter().flatten().map(String::as_str))),
    };
    (has_blank || size > 9 || board.is_ok()).then(|| (end, board.map(|grid| (&grid).into())))
}

/// Whether the lines are the 81 cells of a classic board, which may be broken anywhere. If they start
/// with a good board of another size, no row may follow them.
pub(super) fn are_classic(lines: Lines<'_>, has_other: bool) -> bool {
    let mut cells = 0;
    for index in 0..LONGEST_GAP * 81 {
        let text = lines(index, !has_other).map(|line| line.replace('\t', " "));
        let Some(row) = text.as_deref().and_then(row) else { break };
        if cells >= 81 || row.iter().any(|cell| value(cell) > Some(9)) {
            return cells == 81 && row.is_empty();
        }
        cells += row.len();
        if cells >= 81 && !has_other {
            break;
        }
    }
    cells == 81
}
