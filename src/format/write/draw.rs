//! Boards for people: with box lines, or as a grid of pencilmarks.

use crate::variant::read::plain::NO_CANDIDATE;
use crate::variant::{Geometry, Puzzle};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

/// The height and the width of a box.
type Shape = [usize; 2];

/// By the lines that leave it: up, down, left and right, from the highest bit.
const JUNCTIONS: [char; 16] =
    [' ', ' ', ' ', '─', ' ', '┌', '┐', '┬', ' ', '└', '┘', '┴', '│', '├', '┤', '┼'];

/// A frame around the boxes. There is a width for each column, and `cell` takes an index.
fn frame(
    geometry: &Geometry,
    [high, wide]: Shape,
    widths: &[usize],
    cell: impl Fn(usize) -> String,
) -> String {
    let [bands, stacks] = [geometry.rows() / high, geometry.columns() / wide];
    // They count from 1, so that there is none before the first.
    let has_box = |band: usize, stack: usize| {
        band.min(stack) > 0 && geometry.index((band - 1) * high, (stack - 1) * wide).is_some()
    };
    let has_side = |band, stack| has_box(band, stack) || has_box(band, stack + 1);
    let has_base = |band, stack| has_box(band, stack) || has_box(band + 1, stack);
    let columns = |stack: usize| stack * wide..((stack + 1) * wide).min(widths.len());
    let mut lines = Vec::new();
    for band in 0..=bands {
        lines.push(String::from_iter((0..=stacks).map(|stack| {
            let (right, width) =
                (has_base(band, stack + 1), widths[columns(stack)].iter().sum::<usize>());
            let ways =
                [has_side(band, stack), has_side(band + 1, stack), has_base(band, stack), right];
            let junction =
                JUNCTIONS[ways.iter().fold(0, |bits, &way| bits << 1 | usize::from(way))];
            format!("{junction}{}", if right { "─" } else { " " }.repeat(width + wide + 1))
        })));
        for row in band * high..((band + 1) * high).min(geometry.rows()) {
            let word = |column: usize| match geometry.index(row, column) {
                Some(index) => cell(index) + " ",
                None => " ".repeat(widths[column] + 1),
            };
            lines.push(String::from_iter((0..=stacks).map(|stack| {
                let side = if has_side(band + 1, stack) { '│' } else { ' ' };
                format!("{side} {}", String::from_iter(columns(stack).map(word)))
            })));
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Both are packed, with `.` for a blank. With `givens`, colour tells them from the other digits.
pub(super) fn pretty(puzzle: &Puzzle, cells: &[u8], givens: Option<&[u8]>) -> String {
    let (geometry, shape) = (puzzle.geometry(), puzzle.frame());
    let cell = |index: usize| match (char::from(cells[index]), givens) {
        (digit @ '.', _) | (digit, None) => digit.to_string(),
        (digit, Some(givens)) => {
            format!("{}{digit}{PLAIN}", if givens[index] == b'.' { CYAN } else { BOLD })
        }
    };
    frame(geometry, shape, &vec![1; geometry.columns()], cell)
}

/// There is a word for each cell.
pub(super) fn pencilmarks(puzzle: &Puzzle, words: &[String]) -> String {
    let geometry = puzzle.geometry();
    let columns = Vec::from_iter(geometry.places().map(|[_, column]| column));
    let mut widths = vec![1; geometry.columns()];
    for (&column, word) in columns.iter().zip(words) {
        widths[column] = widths[column].max(word.len());
    }
    frame(geometry, puzzle.frame(), &widths, |index| {
        let text = if words[index].is_empty() { NO_CANDIDATE } else { &words[index] };
        format!("{text:0$}", widths[columns[index]])
    })
}
