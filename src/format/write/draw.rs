//! Boards for people: with box lines, or as a grid of pencilmarks.

use crate::format::record::NO_CANDIDATE;

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const PLAIN: &str = "\x1b[0m";

/// The height and the width of a box.
pub(super) type Shape = [usize; 2];

/// A frame around the boxes. There is a width for each column, and `cell` takes an index.
fn frame([high, wide]: Shape, widths: &[usize], cell: impl Fn(usize) -> String) -> String {
    let size = widths.len();
    let rule = |left: &str, middle: &str, right: &str| {
        let boxes =
            widths.chunks(wide).map(|widths| "─".repeat(widths.iter().sum::<usize>() + wide + 1));
        format!("{left}{}{right}\n", Vec::from_iter(boxes).join(middle))
    };
    let mut text = rule("┌", "┬", "┐");
    for index in 0..size * size {
        if index > 0 && index % (size * high) == 0 {
            text += &rule("├", "┼", "┤");
        }
        if index % wide == 0 {
            text += "│ ";
        }
        text += &cell(index);
        text += if index % size == size - 1 { " │\n" } else { " " };
    }
    text + &rule("└", "┴", "┘")
}

/// Both are packed, with `.` for a blank. With `givens`, colour tells them from the other digits.
pub(super) fn pretty(shape: Shape, cells: &[u8], givens: Option<&[u8]>) -> String {
    frame(shape, &vec![1; cells.len().isqrt()], |index| match (char::from(cells[index]), givens) {
        (digit @ '.', _) | (digit, None) => digit.to_string(),
        (digit, Some(givens)) => {
            format!("{}{digit}{PLAIN}", if givens[index] == b'.' { CYAN } else { BOLD })
        }
    })
}

/// There is a word for each cell.
pub(super) fn pencilmarks(shape: Shape, words: &[String]) -> String {
    let size = words.len().isqrt();
    let mut widths = vec![1; size];
    for (index, word) in words.iter().enumerate() {
        widths[index % size] = widths[index % size].max(word.len());
    }
    frame(shape, &widths, |index| {
        let text = if words[index].is_empty() { NO_CANDIDATE } else { &words[index] };
        format!("{text:0$}", widths[index % size])
    })
}
