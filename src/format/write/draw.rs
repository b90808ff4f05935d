//! Boards for people: with box lines, or as a grid of pencilmarks.

use crate::board::{Candidates, Cell, Grid};
use crate::format::read::NO_CANDIDATE;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

/// A frame around nine rows, whose cells are `widths` wide.
fn frame(widths: [usize; 9], cell: impl Fn(Cell) -> String) -> String {
    let rule = |left: &str, middle: &str, right: &str| {
        let boxes: Vec<String> =
            widths.chunks(3).map(|w| "─".repeat(w.iter().sum::<usize>() + 4)).collect();
        format!("{left}{}{right}\n", boxes.join(middle))
    };
    let mut text = rule("┌", "┬", "┐");
    for position in Cell::all() {
        if position.column() % 3 == 0 {
            text += "│ ";
        }
        text += &cell(position);
        text += if position.column() == 8 { " │\n" } else { " " };
        if matches!(position.index(), 26 | 53) {
            text += &rule("├", "┼", "┤");
        }
    }
    text + &rule("└", "┴", "┘")
}

/// With `givens`, colour tells them from the other digits.
pub(super) fn pretty(grid: &Grid, givens: Option<&Grid>) -> String {
    frame([1; 9], |cell| match (grid.get(cell), givens) {
        (None, _) => ".".to_owned(),
        (Some(digit), None) => digit.to_string(),
        (Some(digit), Some(givens)) => {
            format!("{}{digit}{PLAIN}", if givens.get(cell).is_some() { BOLD } else { CYAN })
        }
    })
}

pub(super) fn pencilmarks(marks: &Candidates) -> String {
    let mut widths = [1; 9];
    for cell in Cell::all() {
        widths[cell.column()] = widths[cell.column()].max(marks.get(cell).len());
    }
    frame(widths, |cell| {
        let digits = marks.get(cell);
        let text = if digits.is_empty() { NO_CANDIDATE.to_owned() } else { digits.to_string() };
        format!("{text:0$}", widths[cell.column()])
    })
}
