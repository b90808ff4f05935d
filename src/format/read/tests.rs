//! The layout that each kind of evidence leads to.

use super::detect::decide;
use super::layout::{Kind, Options, Verdict};
use super::sheet::Spacing;
use super::source::Source;

/// `@` is a puzzle, `$` its solution, and each `?` the next cell, with nothing for a blank.
fn layout(template: &str) -> Verdict {
    let (puzzle, solution) =
        (crate::Generator::new(1).puzzle(0), crate::Generator::new(1).full_grid(0));
    let mut cells = puzzle.digits().iter().map(|digit| digit.to_string().replace('0', ""));
    let text = template.replace('@', &puzzle.to_string()).replace('$', &solution.to_string());
    let text =
        text.split('?').map(str::to_owned).reduce(|a, b| a + &cells.next().unwrap() + &b).unwrap();
    decide(&mut Source::new(text.as_bytes(), 64), &Options::default())
}

#[test]
fn tables_are_known_by_their_first_board() {
    let cells = ["?"; 81].join(",");
    for (text, expected) in [
        ("@,$", (b',', 0, false, 0..1)),
        ("Sudoku, easy\n\nid;answer;start\n1;$;@", (b';', 2, true, 2..3)),
        ("name,code\nsudoku,TBD\nx,@", (b',', 0, true, 1..2)),
        ("title\n1\t\n2\t@", (b'\t', 1, false, 1..2)),
        ("puzzle\n@", (b',', 0, true, 0..1)),
        (&format!("1,{cells}"), (b',', 0, false, 1..82)),
    ] {
        let (above, Kind::Table { separator, has_header, columns }) = layout(text) else {
            panic!("{text}")
        };
        assert_eq!((separator, above, has_header, columns.puzzle.clone()), expected, "{text}");
    }
}

#[test]
fn other_files_are_known_by_their_first_lines() {
    let sheet = |margin| Kind::Text(Spacing::Sheet { separator: ',', margin, is_trimmed: false });
    let labelled: String =
        ('A'..='I').map(|label| format!("{label},?,?,?,?,?,?,?,?,?\n")).collect();
    for (text, expected) in [
        ("@ # easy, or so", Kind::Text(Spacing::Evident)),
        ("boards = [\n[[1, 2,", Kind::Text(Spacing::Evident)),
        (&",,?,?,?,?,?,?,?,?,?\n".repeat(9), sheet(2)),
        (&labelled, sheet(1)),
        (&"1 345 7 9\n".repeat(9), Kind::Text(Spacing::Spaces { pitch: 1 })),
        ("Today's:\n[\"@\"]", Kind::Json),
        ("\n<opensudoku>", Kind::Xml),
        ("PAR1", Kind::Refused("this is a Parquet file, which ninefold does not read".into())),
    ] {
        assert_eq!(layout(text).1, expected, "{text}");
    }
}
