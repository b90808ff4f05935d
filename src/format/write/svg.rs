//! One board as a picture.

use std::fmt::Write;

use crate::board::Cell;
use crate::format::Puzzle;

const STEP: usize = 48;

pub(super) fn picture(puzzle: &Puzzle) -> String {
    let (side, marks) = (9 * STEP, puzzle.candidates());
    let whole = side + 8;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole}\" height=\"{whole}\" \
         viewBox=\"-4 -4 {whole} {whole}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <rect x=\"-4\" y=\"-4\" width=\"{whole}\" height=\"{whole}\" fill=\"white\"/>\n"
    );
    for (every, colour, width) in [(STEP, "#666", 1), (3 * STEP, "black", 3)] {
        let lines = (0..=side).step_by(every).map(|at| format!("M{at} 0V{side}M0 {at}H{side}"));
        let path = lines.collect::<Vec<_>>().concat();
        let _ = writeln!(
            svg,
            r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="square"/>"#
        );
    }
    for cell in Cell::all() {
        let (left, top, digits) = (cell.column() * STEP, cell.row() * STEP, marks.get(cell));
        for digit in digits.iter() {
            let (x, y, size) = match puzzle {
                _ if digits.len() == 1 => (24, 35, 30),
                Puzzle::Marks(_) => (10 + digit.index() % 3 * 14, 15 + digit.index() / 3 * 14, 12),
                Puzzle::Givens(_) => break,
            };
            let _ = writeln!(
                svg,
                r#"<text x="{}" y="{}" font-size="{size}">{digit}</text>"#,
                left + x,
                top + y
            );
        }
    }
    svg + "</svg>\n"
}
