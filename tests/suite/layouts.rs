//! The layout that each kind of evidence leads to.

use ninefold::format::{Event, Reader, Rule};

use crate::common::{puzzle, solution_of};

/// The layout, and the number of lines set aside as titles. `@` is a puzzle, `$` its solution, and each
/// `?` the next cell, with nothing for a blank.
fn layout(template: &str) -> (String, usize) {
    let (puzzle, solution) = (puzzle(0), solution_of(&puzzle(0)));
    let mut cells = puzzle.digits().iter().map(|digit| digit.to_string().replace('0', ""));
    let text = template.replace('@', &puzzle.to_string()).replace('$', &solution.to_string());
    let text =
        text.split('?').map(str::to_owned).reduce(|a, b| a + &cells.next().unwrap() + &b).unwrap();
    let mut events = Reader::new(text.as_bytes()).map(Result::unwrap);
    let Some(Event::Layout(layout)) = events.next() else { panic!("{text}") };
    let is_title =
        |event: &Event| matches!(event, Event::Aside(aside) if aside.rule == Rule::Title);
    (layout.to_string(), events.take_while(is_title).count())
}

#[test]
fn tables_are_known_by_their_first_board() {
    let cells = ["?"; 81].join(",");
    for (text, separator, titles, header, place) in [
        ("@,$", ',', 0, "no", "`puzzle`"),
        ("Sudoku, easy\n\nid;answer;start\n1;$;@", ';', 2, "a", "`start`"),
        ("name,code\nsudoku,TBD\nx,@", ',', 0, "a", "`code`"),
        ("title\n1\t\n2\t@", '\t', 1, "no", "`puzzle`"),
        ("puzzle\n@", ',', 0, "a", "`puzzle`"),
        (&format!("1,{cells}"), ',', 0, "no", "81 columns from `column2`"),
    ] {
        let table = format!("a table parted by {separator:?}, with {header} header");
        assert_eq!(layout(text), (format!("{table}, and puzzles in {place}"), titles), "{text}");
    }
}

#[test]
fn other_files_are_known_by_their_first_lines() {
    let labelled: String =
        ('A'..='I').map(|label| format!("{label},?,?,?,?,?,?,?,?,?\n")).collect();
    for (text, expected) in [
        ("@ # easy, or so", "boards in plain text"),
        ("boards = [\n[[1, 2,", "boards in plain text"),
        (&",,?,?,?,?,?,?,?,?,?\n".repeat(9), "sheets parted by ',', from column 3"),
        (&labelled, "sheets parted by ',', from column 2"),
        (&"1 345 7 9\n".repeat(9), "rows with spaces for blanks"),
        ("Today's:\n[\"@\"]", "JSON"),
        ("\n<opensudoku>", "OpenSudoku XML"),
        ("PAR1", "none that can be read"),
    ] {
        assert_eq!(layout(text).0, expected, "{text}");
    }
}
