//! A jigsaw as its cells and a label for each cell's region: on one line, or as two grids.

use super::{Found, InLines, Lines, fpuzzles, plain};
use crate::variant::cells::{Cell, CellSet, SIZES};
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, SIDES};
use crate::variant::{Definition, Error};

/// Between two grids: a title, with an empty line on each side.
const LONGEST_GAP: usize = 3;

/// The givens and then the labels. SumoCue writes `=`, a cell's digit, `J` and its label.
pub(super) fn in_line(line: &str) -> Found {
    if let Some(cells) = line.strip_prefix("SumoCueV1=") {
        let cells: Option<(Vec<_>, Vec<_>)> =
            cells.split('=').map(|own| own.split_once('J')).collect();
        let cause = "expected `=`, a digit, `J` and a region for each of 81 cells: of SumoCueV1, only jigsaws are read";
        let cells = cells.filter(|(givens, _)| givens.len() == 81).ok_or_else(|| Error::new(cause));
        return Some(cells.and_then(|(givens, labels)| puzzle(&givens, &labels)));
    }
    let cells = Vec::from_iter(line.splitn(2, ' ').flat_map(|word| word.split_inclusive(|_| true)));
    let (givens, labels) = cells.split_at(cells.len() / 2);
    let is_halved =
        |(first, second): (&str, &str)| first.len() == second.len() && !second.contains(' ');
    (givens.len() == labels.len()
        && line.split_once(' ').is_none_or(is_halved)
        && are_regions(labels))
    .then(|| puzzle(givens, labels))
}

/// The grid of givens and the grid of labels, in either order.
pub(crate) fn in_two_grids(lines: Lines<'_>) -> InLines {
    let size = Some(plain::cells(&lines(0, true)?).len()).filter(|size| SIZES.contains(size))?;
    let mut grid = |start: usize, waits: bool| {
        let (mut cells, mut end, mut index) = (Vec::new(), start, start);
        while cells.len() < size * size {
            let text = lines(index, waits).filter(|_| index <= end + LONGEST_GAP)?;
            let row = plain::cells(&text);
            index += 1;
            if row.len() == size && !plain::is_border(&text) {
                cells.extend(row.into_iter().map(str::to_owned));
                end = index;
            } else if !cells.is_empty() && text.contains(char::is_alphanumeric) {
                return None;
            }
        }
        Some((end, cells))
    };
    // A line of 16 may be a whole small board, whose answer must not wait.
    let (middle, first) = grid(0, size != 16)?;
    let first = Vec::from_iter(first.iter().map(String::as_str));
    let are_first = are_regions(&first);
    let Some((end, second)) = grid(middle, are_first) else {
        let cause = "this is a map of a jigsaw's regions, with no grid of givens beside it";
        return are_first.then(|| (middle, Err(Error::new(cause))));
    };
    let second = Vec::from_iter(second.iter().map(String::as_str));
    let (givens, labels) = if are_first { (second, first) } else { (first, second) };
    are_regions(&labels).then(|| (end, puzzle(&givens, &labels)))
}

/// Most cells of a region have a neighbour in it, and not all in one line. In a solution none has its like
/// beside it, and in a puzzle one label, the blank, is more common than two regions together.
fn are_regions(labels: &[&str]) -> bool {
    let size = labels.len().isqrt();
    let is_joined = |&[a, b]: &[Cell; 2]| labels[usize::from(a)] == labels[usize::from(b)];
    let is_common = |label| labels.iter().filter(|&other| other == label).count() >= 2 * size;
    let joined = |side| Layout::boxed(size).pairs(&[side]).filter(is_joined).count();
    SIZES.contains(&size)
        && size * size == labels.len()
        && matches!(SIDES.map(joined), [across, down] if across.min(down) > 0 && 2 * (across + down) >= labels.len())
        && !labels.iter().any(is_common)
}

pub(super) fn puzzle(givens: &[&str], labels: &[&str]) -> Result<Definition, Error> {
    let mut puzzle = Definition::from(&plain::grid(givens)?);
    set_regions(&mut puzzle.layout, labels)?;
    Ok(puzzle)
}

/// There is a label for each cell. The regions must be connected.
pub(super) fn set_regions<T: PartialEq>(layout: &mut Layout, labels: &[T]) -> Result<(), Error> {
    let mut known = Vec::new();
    for (cell, label) in layout.cells().zip(labels) {
        known.extend((!known.contains(&label)).then_some(label));
        if known.len() > layout.size {
            refuse!("{} starts one region too many", layout.name(cell));
        }
        layout.regions[usize::from(cell)] =
            known.iter().position(|&known| known == label).map(|index| index as u8);
    }
    fpuzzles::check_regions(layout)?;
    for area in layout.areas() {
        let mut reached = CellSet::from_iter(area.iter().take(1));
        for _ in 1..layout.size {
            reached = reached
                | (reached.iter().flat_map(|cell| layout.neighbours(cell)).collect::<CellSet>()
                    & area);
        }
        if let Some(apart) = (area - reached).iter().next() {
            refuse!("{} is cut off from the rest of its region", layout.name(apart));
        }
    }
    Ok(())
}
