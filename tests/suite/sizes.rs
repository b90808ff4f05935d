//! A plain board of any size is read in every layout in which a classic one is.

use ninefold::Puzzle;
use ninefold::format::Reader;
use serde_json::json;

use crate::common::command::run;

const USUAL: &str = "123456789ABCDEFG";

/// Its digits from 1, with 0 for a blank.
struct Board {
    side: usize,
    high: usize,
    digits: Vec<usize>,
}

impl Board {
    /// With two fifths of its cells blank, or with none.
    fn new(side: usize, is_full: bool) -> Self {
        let high = (1..=side.isqrt()).rfind(|&high| side.is_multiple_of(high)).unwrap();
        let digit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let is_given = is_full || (cell * cell + row) % 5 > 1 || cell % 7 == 3;
            usize::from(is_given)
                * (side - (row % high * (side / high) + row / high + column) % side)
        };
        Self { side, high, digits: (0..side * side).map(digit).collect() }
    }

    /// Without symbols, the digits are numbers.
    fn cells(&self, symbols: &str, blank: &str) -> Vec<String> {
        let cell = |&digit: &usize| match digit.checked_sub(1) {
            None => blank.to_owned(),
            Some(at) => symbols.get(at..=at).map_or(digit.to_string(), str::to_owned),
        };
        self.digits.iter().map(cell).collect()
    }

    fn line(&self) -> String {
        self.cells(USUAL, ".").concat() + "\n"
    }

    /// `row` has `@` for its cells, and `%` for its number.
    fn rows(&self, symbols: &str, blank: &str, gap: &str, row: &str) -> String {
        let cells = self.cells(symbols, blank);
        let text = |(at, own): (usize, &[String])| {
            row.replace('%', &(at + 1).to_string()).replace('@', &own.join(gap))
        };
        cells.chunks(self.side).enumerate().map(text).collect()
    }

    fn framed(&self, symbols: &str, blank: &str, width: usize) -> String {
        let (cells, wide) = (self.cells(symbols, blank), self.side / self.high);
        let rule = format!("+{}", "-".repeat(wide * width + 1)).repeat(self.high) + "+\n";
        let part = |own: &[String]| {
            String::from_iter(own.iter().map(|cell| format!("{cell:>width$}"))) + " |"
        };
        let row = |own: &[String]| format!("|{}\n", String::from_iter(own.chunks(wide).map(part)));
        let band = |own: &[String]| String::from_iter(own.chunks(self.side).map(row)) + &rule;
        rule.clone() + &String::from_iter(cells.chunks(self.side * self.high).map(band))
    }
}

fn read(text: &str) -> String {
    let records = Reader::new(text.as_bytes()).records().map(Result::unwrap);
    records
        .map(|own| own.puzzle().map_or_else(|error| error.to_string(), Puzzle::to_line) + "\n")
        .collect()
}

fn layouts(board: &Board) -> Vec<String> {
    let (side, line) = (board.side, board.line());
    let numbers = json!(Vec::from_iter(board.digits.chunks(side)));
    let labels = Vec::from_iter((1..=side).map(|at| at.to_string())).join(",");
    let mut texts = vec![
        format!("7 {} # easy\n", line.trim()),
        format!("{side}\n{}", board.rows("", "0", " ", "@\n")),
        format!("{side} {side}\n\n{}", board.rows("", "0", " ", "@ \r\n")),
        format!("Grid 01\n{}", board.rows(USUAL, "0", "", "@\n")),
        board.rows("", "0", "\t", "@\t\n"),
        board.rows("", "0", ",", "@,\n"),
        board.rows("", "", ",", "@\n"),
        board.rows("", "", ";", "@;\n"),
        board.rows("", "-1", " ", "@\n"),
        board.rows("", "0", " ", "@ ") + "\n",
        board.rows("", " ", " | ", "| @ |\n"),
        board.rows(USUAL, ".", "", "> @\n"),
        format!("{{\n{}}};\n", board.rows("", "0", ",", "{@},\n")),
        format!("int grid[{side}][{side}] = {{\n{}}};\n", board.rows("", "0", ", ", "  {@},\n")),
        format!("board = [{}]\n", board.rows(USUAL, ".", "', '", "['@'],\n")),
        format!("[{}]\n", board.rows("", "0", " ", "[@]\n ").trim_end()),
        format!(",{labels}\n{}", board.rows("", "", ",", "%,@\n")),
        format!("{numbers}\n"),
        format!("{numbers:#}\n"),
        format!("{}\n", json!({ "id": 1, "puzzle": line.trim() })),
        format!("{}\n", json!({ "board": board.digits })),
        format!(
            "{}\n",
            json!({ "grid": Vec::from_iter(board.rows(USUAL, ".", "", "@\n").lines()) })
        ),
        format!("id,puzzle\n1,{line}"),
        format!("id,puzzle\n1,\"{}\"\n", board.rows("", "0", " ", "@\n")),
        format!("id,puzzle\n1,\"{numbers}\"\n"),
    ];
    for blank in ["0", ".", "_", "x", "*", "-", "?", "#", "+"] {
        texts.extend([board.rows(USUAL, blank, " ", "@\n"), board.rows("", blank, " ", "@\n")]);
        texts.extend((!"#+".contains(blank)).then(|| board.cells(USUAL, blank).concat() + "\n"));
        texts.push(board.rows(USUAL, blank, "", "@\n"));
    }
    if board.high > 1 {
        let frames =
            [(USUAL, ".", 2), (USUAL, " ", 2), ("", " ", 3), ("", "0", 3), (USUAL, " ", 4)];
        texts.extend(frames.map(|(symbols, blank, width)| board.framed(symbols, blank, width)));
    }
    texts
}

#[test]
fn every_layout_takes_every_size() {
    let mut wrong = Vec::new();
    for board in (4..=16).map(|side| Board::new(side, false)) {
        for text in layouts(&board) {
            for (text, count) in [(format!("{text}\n{text}"), 2), (text, 1)] {
                let found = read(&text);
                wrong.extend(
                    (found != board.line().repeat(count)).then(|| format!("{text}{found}")),
                );
            }
        }
    }
    assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn sizes_may_be_mixed_in_a_file() {
    let boards = [16, 4, 9, 6, 12, 8, 4, 16, 9].map(|side| Board::new(side, false));
    let expected = String::from_iter(boards.iter().map(Board::line));
    assert_eq!(read(&expected), expected);
    for gap in ["", "\n"] {
        let rows = boards.iter().map(|board| board.rows("", "0", " ", "@\n") + gap);
        assert_eq!(read(&String::from_iter(rows)), expected);
    }
}

#[test]
fn rulers_are_no_empty_board() {
    for side in [4, 5, 6, 16] {
        assert_eq!(read(&format!("{}\n", "-".repeat(side)).repeat(side)), "");
    }
}

#[test]
fn what_we_write_is_read_back_at_every_size() {
    for side in [4, 5, 6, 8, 12, 16] {
        let (board, full) = (Board::new(side, false).line(), Board::new(side, true).line());
        for format in ["line", "grid", "pretty", "csv", "json", "fpuzzles", "link"] {
            let written = run(&format!("convert -f {format}"), board.repeat(2)).ok();
            assert_eq!(read(&written), board.repeat(2), "{written}");
        }
        let open = ".".repeat(side * side) + "\n\n";
        for format in ["line", "grid", "pretty"] {
            let answers = run(&format!("solve -f {format}"), [&*full, &open, &full].concat()).ok();
            assert_eq!(read(&answers), full.repeat(2), "{answers}");
        }
    }
}

#[test]
fn a_large_board_is_answered_in_its_own_symbols() {
    for (side, symbols, answered) in [
        (16, "0123456789ABCDEF", "0123456789ABCDEF"),
        (16, "ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOP"),
        (12, "ABCDEFGHIJKL", "ABCDEFGHIJKL"),
        (16, "abcdefghijklmnop", USUAL),
    ] {
        let full = Board::new(side, true);
        let mut board = Board::new(side, true);
        board.digits[..side].fill(0);
        let (text, line) =
            (board.rows(symbols, ".", " ", "@\n"), board.cells(answered, ".").concat());
        let solution = format!("1 {}\n", full.cells(answered, ".").concat());
        assert_eq!(run("solve -f line", &text).ok(), solution);
        assert_eq!(read(&text), line + "\n");
        for format in ["grid", "pretty", "json", "fpuzzles", "link"] {
            let written = run(&format!("convert -f {format}"), &text).ok();
            assert_eq!(run("solve -f line", written).ok(), solution, "{format}");
        }
        let last = &answered[side - 1..side];
        let steps = run("explain", &text).ok();
        assert!(steps.contains(&format!("Place {last} in r1c1.")), "{steps}");
    }
}

#[test]
fn a_damaged_board_is_named_by_its_own_size() {
    for board in [6, 12, 16].map(|side| Board::new(side, false)) {
        let (side, cells, rows) =
            (board.side, board.digits.len(), board.rows(USUAL, ".", "", "@\n"));
        let good = format!("{rows}\n");
        for (bad, cause) in [
            (board.line()[1..].to_owned(), format!("expected {cells} cells, found {}", cells - 1)),
            (
                rows[1..].to_owned(),
                format!("expected {side} cells in this row, found {}", side - 1),
            ),
            (
                rows[side + 1..].to_owned(),
                format!("expected {cells} cells, found {}", cells - side),
            ),
            (rows.replacen('.', "z", 1), "unexpected character `z`".to_owned()),
        ] {
            let answers =
                run("convert -f line", format!("{good}{bad}\n{good}")).failed(2, &[&cause]);
            assert_eq!(answers, format!("{0}error\n{0}", board.line()), "{bad}");
        }
    }
    let larger = Vec::from_iter((1..=25).map(|at| at.to_string())).join(" ") + "\n";
    run("solve", larger.repeat(25)).failed(2, &["25×25"]);
}

#[test]
fn tall_boxes_are_read_from_a_frame_or_an_option_and_never_guessed() {
    let (board, answer) =
        ("..2....24.6.5.16.2.3...1..52.....126", "1 362514124365541632236451615243453126\n");
    run("solve", board).failed(2, &["--boxes 2x3 or --boxes 3x2"]);
    assert_eq!(run("solve -f line --boxes 3x2", board).ok(), answer);
    assert_eq!(run("solve -f line --boxes 2x3", board).ok(), "0\n");
    let digits = board.bytes().map(|own| usize::from(own.saturating_sub(b'0'))).collect();
    let mut board = Board { side: 6, high: 3, digits };
    assert_eq!(run("solve -f line", board.framed(USUAL, ".", 2)).ok(), answer);
    board.high = 2;
    assert_eq!(run("solve -f line", board.framed(USUAL, ".", 2)).ok(), "0\n");
}
