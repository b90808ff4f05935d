//! Boards as people save them are read with no flag.

use ninefold::{Candidates, Cell, Generator, Grid};

use crate::common::arbitrary::{AnyGrid, Marks};
use crate::common::command::{lines, run};
use crate::common::{check, puzzle, solution_of};

/// Puzzles with an empty first, middle and last row, and one with none.
pub fn boards() -> Vec<Grid> {
    let puzzles = Generator::new(1).puzzles(0..600);
    let with_empty =
        |row: usize| *puzzles.iter().find(|p| p.digits()[row * 9..][..9] == [0; 9]).unwrap();
    vec![with_empty(0), with_empty(3), puzzle(0), with_empty(8), with_empty(0)]
}

/// Fills each `?` of the template with the next cell, and each `@` with all of them.
fn fill(template: &str, board: &Grid, blank: &str) -> String {
    let cell = |&digit: &u8| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    let mut cells = board.digits().iter().map(cell);
    let whole: String = cells.clone().collect();
    let text = template.replace('@', &whole);
    let text =
        if text.contains('$') { text.replace('$', &solution_of(board).to_string()) } else { text };
    text.chars().map(|c| if c == '?' { cells.next().unwrap() } else { c.to_string() }).collect()
}

fn framed(top: &str, row: &str, middle: &str, bottom: &str) -> String {
    let band = format!("{row}\n").repeat(3);
    format!("{top}{band}{middle}{band}{middle}{band}{bottom}")
}

fn rows(row: &str) -> String {
    framed("", row, "", "")
}

/// What goes before the boards, the template of each, and what goes after.
pub fn layouts() -> Vec<(&'static str, String, &'static str)> {
    let rule = "+-------+-------+-------+\n";
    let list = |item: &str| format!("[{}]", [item; 9].join(","));
    let plain = [
        rows("? ? ? ? ? ? ? ? ?"),
        rows("?????????") + "\n",
        "1.\n9 x 9\n".to_owned() + &rows("?????????"),
        rows("? ? ? ? ? ? ? ? ?\n") + "\n",
        "Grid 01\n".to_owned() + &rows("?????????"),
        "#DA puzzle\n#B03-08-2006\n[Puzzle]\n".to_owned() + &rows("?????????"),
        "2026-01-15\n12\n".to_owned() + &rows("??? ??? ???"),
        framed("", "? ? ?  ? ? ?  ? ? ?", "\n", "\n\n"),
        framed(rule, "| ? ? ? | ? ? ? | ? ? ? |", rule, rule),
        framed(" *-----------*\n", " |???|???|???|", " |---+---+---|\n", " *-----------*\n"),
        framed("", "???|???|???", "-----------\n", "\n"),
        framed("", " ? ? ? | ? ? ? | ? ? ?", "-------|-------|-------\n", "\n"),
        framed("╔═══╤═══╗\n", "║ ? ? ? │ ? ? ? │ ? ? ? ║", "╟───┼───╢\n", "╚═══╧═══╝\n"),
        framed("    1 2 3   4 5 6   7 8 9\n", "A | ? ? ? | ? ? ? | ? ? ? |", rule, rule),
        rows("?,?,?,?,?,?,?,?,?") + "\n",
        rows("\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\""),
        ["?"; 81].join(",") + "\n",
        ["?????????"; 9].join("/") + "\n",
        "@\n".to_owned(),
        "\"@\"\n".to_owned(),
        "Puzzle 7\n@\n".to_owned(),
        "00015097c6c3 @  7.2\n".to_owned(),
        "@ #Medium, or so\n".to_owned(),
        "@:1:$\n".to_owned(),
        "@ ED=4.0/1.2/1.2\n".to_owned(),
        "@,$\n".to_owned(),
        "7\t$\t@\n".to_owned(),
        list(&list("\"?\"")) + "\n",
        format!("{{\"id\": 3, \"rows\": {}}}\n", list("\"?????????\"")),
        "{\"solution\": \"$\", \"Quiz\": \"@\", \"tags\": [{\"a\": 1}]}\n".to_owned(),
    ];
    let wrapped = [
        ("quizzes,solutions\n", "@,$\n", ""),
        ("Sudoku, easy\n\nID;Answer;Start\n", "1;$;@\n", ";;\n;;\n"),
        ("note, \"Puzzle\" \n", "\"two\nlines, \"\"quoted\"\"\", \"@\"\n", ""),
        ("```csv\nsep=,\npuzzle,level\n", "@,1,\n\n", "```\n"),
        ("{\"name\": \"x\", \"puzzles\": [\n", "  {\"board\": \"@\"},\n", "  null]}\n"),
        (
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku><name>a & b</name>\n",
            "<game data='@' />\n",
            "</opensudoku>\n",
        ),
    ];
    let wrapped = wrapped.map(|(before, each, after)| (before, each.to_owned(), after));
    plain.into_iter().map(|each| ("", each, "")).chain(wrapped).collect()
}

pub fn file((before, each, after): &(&str, String, &str), blank: &str) -> String {
    let body: String = boards().iter().map(|board| fill(each, board, blank)).collect();
    format!("{before}{body}{after}").replace(",\n  null]", "]")
}

#[track_caller]
pub fn assert_reads(input: impl AsRef<[u8]>, expected: &str) {
    let answer = run("convert --format line", &input);
    let input = String::from_utf8_lossy(input.as_ref());
    assert!(
        answer.out == expected && answer.status == 0,
        "{input}\n{}\n{}",
        answer.out,
        answer.err
    );
}

#[test]
fn every_layout_takes_every_blank() {
    let expected = lines(&boards());
    for layout in layouts() {
        for blank in ["0", ".", "_", "x", "X", "*", "-"] {
            assert_reads(file(&layout, blank), &expected);
        }
    }
}

#[test]
fn what_a_mail_or_a_forum_puts_around_a_board_changes_nothing() {
    let (board, rule) = (puzzle(0), "+-------+-------+-------+\n");
    let dates = [
        "15/01/2024",
        "15.1.2024",
        "2024-01-15T10:32:07Z",
        "Date: Mon, 15 Jan 2024 10:32:07 +0100",
        "On 1/15/24 10:32 AM, Ann wrote:",
        "by Ann » Mon Jan 15, 2024 9:32 am",
    ];
    let templates = [
        rows("? ? ? ? ? ? ? ? ?"),
        rows("?????????"),
        rows("??[b]?[/b]??????"),
        rows("?,?,?,?,?,?,?,?,?"),
        framed(rule, "| ? ? ? | ? ? ? | ? ? ? |", rule, rule),
        "@\n".to_owned(),
    ];
    for (text, date) in
        templates.iter().flat_map(|own| dates.map(|date| (fill(own, &board, "."), date)))
    {
        let tagged = [
            format!("[code]\n{text}[/code]"),
            format!("[quote=\"Ann\"][CODE]{}[/CODE][/quote]", text.trim_end()),
        ];
        for (post, mark) in [(&text, ""), (&text, ">"), (&tagged[0], "> > "), (&tagged[1], "")] {
            let quoted = String::from_iter(post.lines().map(|line| format!("{mark}{line}\n")));
            let records = ninefold::format::Reader::new(format!("{date}\n{quoted}").as_bytes())
                .records()
                .map(|own| own.unwrap().puzzle().map(|own| own.to_line()).ok())
                .collect::<Vec<_>>();
            assert_eq!(records, [Some(board.to_string())], "{date}\n{quoted}");
        }
    }
    assert_reads("> [code]12..\n> ....\n> .3..\n> ....[/code]\n", "12.......3......\n");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(text.encode_utf16().flat_map(bytes))
    };
    let expected = lines(&boards());
    for layout in layouts() {
        let text = file(&layout, ".");
        assert_reads(text.replace('\n', "\r\n"), &expected);
        assert_reads(text.replace('\n', "\r"), &expected);
        assert_reads(text.replace('\n', " \n"), &expected);
        assert_reads(text.trim_end(), &expected);
        assert_reads(format!("\u{feff}{text}"), &expected);
        assert_reads(format!("\n \n{text}\n\n"), &expected);
        assert_reads(utf16(format!("\u{feff}{text}"), u16::to_le_bytes), &expected);
        assert_reads(utf16(format!("\u{feff}{text}"), u16::to_be_bytes), &expected);
        assert_reads(text.replace(' ', "\u{a0}"), &expected);
        run("convert", utf16(text, u16::to_le_bytes)).failed(2, &["without a byte-order mark"]);
    }
}

#[test]
fn text_beside_a_board_is_kept_as_it_was() {
    let board = puzzle(0);
    let table = format!("puzzle,note\r\n{board},\"a\r\nb\nc\rd\"\r\n");
    let expected = format!("puzzle,note\n{board},\"a\r\nb\nc\rd\"\n");
    assert_eq!(run("convert", table).ok(), expected);
    let json = run("convert -f json", format!("puzzle,note,note\n{board},“é”,x")).ok();
    assert!(json.contains(r#""note":"“é”""#) && json.matches(r#""note":"#).count() == 1);
    let noted = format!("№１\u{a0}– {board} “so” ·\n");
    assert_eq!(run("dedupe", &noted).ok(), noted);
}

#[test]
fn empty_cells_are_blanks_in_sheets_frames_and_json() {
    let rule = "+-------+-------+-------+\n";
    let matrix = format!("[{}]\n", ["[?,?,?,?,?,?,?,?,?]"; 9].join(",\n"));
    for (template, blank) in [
        (rows("?,?,?,?,?,?,?,?,?"), ""),
        (rows("?;?;?;?;?;?;?;?;?;") + "\n", ""),
        (rows("?\t?\t?\t?\t?\t?\t?\t?\t?"), ""),
        (rows("?,?,?,?,?,?,?,?,?") + ",,,,,,,,\n", ""),
        ("1,2,3,4,5,6,7,8,9\n".to_owned() + &rows("?,?,?,?,?,?,?,?,?") + "\n", ""),
        (framed(rule, "| ? ? ? | ? ? ? | ? ? ? |", rule, rule), " "),
        (framed(rule, "|???|???|???|", rule, rule), " "),
        (rows("| ? | ? | ? | ? | ? | ? | ? | ? | ? |") + "\n", " "),
        (matrix.clone(), "null"),
        (matrix.clone(), "\"\""),
        (matrix.replace(',', " "), "0"),
        (matrix, "0"),
    ] {
        assert_reads(file(&("", template, ""), blank), &lines(&boards()));
    }
}

#[test]
fn nine_dashes_are_a_border_where_they_are_no_row() {
    for template in [
        framed("", "?????????", "---------\n", "\n"),
        framed("---|---|---\n", "???|???|???", "---|---|---\n", "---|---|---\n"),
        rows("?????????") + "---------\n",
    ] {
        assert_reads(file(&("", template.clone(), ""), "."), &lines(&boards()));
        let full = solution_of(&puzzle(0));
        assert_reads(fill(&template, &full, "."), &lines([&full]));
    }
}

#[test]
fn every_format_round_trips() {
    fn property(grids: Vec<AnyGrid>, first: AnyGrid) -> bool {
        let text = lines(grids.iter().chain([&first]).map(|grid| &grid.0));
        ["grid", "line", "pretty", "csv", "json"].iter().all(|format| {
            run("convert -f line", run(&format!("convert -f {format}"), &text).ok()).ok() == text
        })
    }
    check(40, property as fn(_, _) -> _);
}

fn long_line(marks: &Candidates) -> String {
    let place = |cell, d: u8| {
        if marks.get(cell).iter().any(|digit| digit.get() == d) {
            char::from(b'0' + d)
        } else {
            '.'
        }
    };
    Cell::all().flat_map(|cell| (1..=9).map(move |d| place(cell, d))).chain(['\n']).collect()
}

#[test]
fn pencilmarks_round_trip_and_are_solved_as_candidates() {
    fn property(Marks(marks): Marks) -> bool {
        let text = long_line(&marks);
        let count = ["0\n", "1\n", "2+\n"][crate::common::c::reference(marks, 2).0 as usize];
        ["grid", "line", "pretty", "csv", "json"].iter().all(|format| {
            let written = run(&format!("convert -f {format}"), &text).ok();
            run("convert -f line", &written).ok() == text
                && run("count --limit 2 -f line", &written).ok() == count
        })
    }
    check(20, property as fn(_) -> _);
}

#[test]
fn what_solve_prints_is_read_back() {
    let input = lines(&[Grid::EMPTY, puzzle(0), Grid::EMPTY, Grid::EMPTY, puzzle(1), Grid::EMPTY]);
    for format in ["grid", "line", "pretty"] {
        let answers = run(&format!("solve -f {format}"), &input).ok();
        assert_reads(answers, &lines(&[solution_of(&puzzle(0)), solution_of(&puzzle(1))]));
    }
}

#[test]
fn the_default_format_follows_the_input() {
    let board = puzzle(0);
    for (input, format) in [
        (format!("{board:#}"), "grid"),
        (format!("{board:#}").replace('\n', " "), "grid"),
        (fill(&rows("?,?,?,?,?,?,?,?,?"), &board, ""), "grid"),
        (format!("{board} # easy"), "line"),
        (format!("puzzle\n{board}"), "csv"),
        (format!("1;{board}"), "csv"),
        (format!("[\"{board}\"]"), "json"),
    ] {
        assert_eq!(
            run("solve", &input).ok(),
            run(&format!("solve -f {format}"), &input).ok(),
            "{input}"
        );
    }
}

#[test]
fn flags_override_the_guesses() {
    let (a, b) = (puzzle(0), puzzle(1));
    let table = format!("left,right\n{a},{b}\n");
    run("convert", &table).failed(2, &["<stdin>:1: columns 1 and 2 both hold puzzles", "--column"]);
    run("convert --column middle", &table).failed(2, &["no column `middle` among `left`, `right`"]);
    assert_eq!(run("convert -f line --column RIGHT", &table).ok(), lines([&b]));
    assert_eq!(run("convert -f line --column 2", &table).ok(), lines([&b]));
    assert_eq!(
        run("convert -f line --column b", format!(r#"{{"a":"{a}","b":"{b}"}}"#)).ok(),
        lines([&b])
    );
    assert_eq!(
        run("convert --input-format line", &table).failed(2, &[":1: "]),
        format!("error\n{a}\n")
    );
    run("convert --input-format json", a.to_string()).failed(2, &["invalid JSON"]);
}

#[test]
fn a_lost_or_doubled_cell_never_gives_another_board() {
    let boards = boards();
    let known = lines(&boards) + &lines(&Vec::from_iter(boards.iter().map(solution_of)));
    for (layout, seed) in layouts().iter().zip(0..) {
        let (before, each, after) = layout;
        let texts = Vec::from_iter(boards.iter().map(|board| fill(each, board, "~")));
        for edit in 0..10 {
            let (mut texts, board) = (texts.clone(), edit % 5);
            let blanks = Vec::from_iter(texts[board].match_indices('~').map(|(at, _)| at));
            let at = blanks[(seed * 17 + edit * 29) % blanks.len()];
            let separator = &each[each.find('?').map_or(0..0, |at| at + 1..at + 2)];
            let separator = if separator == " " || separator == "," { separator } else { "" };
            let twice = format!("~{separator}~");
            texts[board].replace_range(at..=at, if edit < 5 { "" } else { &twice });
            let input = format!("{before}{}{after}", texts.concat().replace('~', "."))
                .replace(",\n  null]", "]");
            let answer = run("convert --format line", &input);
            let is_known = |line| line == "error" || known.contains(line);
            assert!(answer.out.lines().all(is_known), "{input}\n{answer:?}");
            assert!(answer.out == lines(&boards) || answer.status == 2, "{input}\n{answer:?}");
        }
    }
}

#[test]
fn a_stray_separator_or_a_lost_line_end_never_gives_another_board() {
    let mut misread = Vec::new();
    for seed in 0..12 {
        let boards = Vec::from_iter((0..3).map(|n| puzzle(seed as u64 + n)));
        let known = lines(&boards);
        for ((before, each, after), blank) in layouts().iter().flat_map(|l| [(l, "."), (l, "0")]) {
            let body: String = boards.iter().map(|board| fill(each, board, blank)).collect();
            let places = Vec::from_iter(body.match_indices([',', ';', '\t', '\n']));
            let (at, mark) = places[seed * 7 % places.len()];
            for edit in ["".to_owned(), mark.repeat(2)] {
                let input = format!("{before}{}{edit}{}{after}", &body[..at], &body[at + 1..]);
                let answer = run("convert --format line", input.replace(",\n  null]", "]"));
                let is_known = |line| line == "error" || known.contains(line);
                let is_told = answer.out == known || !answer.err.is_empty();
                if !is_told || !answer.out.lines().all(is_known) {
                    misread.push(format!("{input:?} {answer:?}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_line_end_that_arrives_in_two_parts_is_one() {
    struct Trickle<'a>(&'a [u8]);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let length = buffer.len().min(1);
            self.0.read(&mut buffer[..length])
        }
    }
    let (a, b) = (puzzle(0), puzzle(1));
    let table = format!("note,puzzle\r\n\"one\r\ntwo\",{a}\r\nx,{b}\r\n");
    for text in [table, format!("{a}\r\n{b}\r\n"), format!("{a}\r{b}\r{a}\r")] {
        let records = |reader: ninefold::format::Reader| {
            Vec::from_iter(reader.records().map(|record| format!("{:?}", record.unwrap())))
        };
        let whole = records(ninefold::format::Reader::new(text.as_bytes()));
        assert_eq!(records(ninefold::format::Reader::new(Trickle(text.as_bytes()))), whole);
    }
}

#[test]
fn pencilmarks_read_back_exactly_in_every_layout_of_words() {
    fn property(Marks(marks): Marks) {
        let word = |cell| String::from_iter(marks[cell].iter().map(|digit| digit.to_string()));
        let words =
            Cell::all().map(word).map(|word| if word.is_empty() { "∅".into() } else { word });
        let expected = format!("{}\n", ninefold::format::Puzzle::from(marks)).repeat(2);
        for row in [
            "? ? ? ? ? ? ? ? ?",
            "| ? ? ? | ? ? ? | ? ? ? |",
            "?,?,?,?,?,?,?,?,?",
            "?\t?\t?\t?\t?\t?\t?\t?\t?",
        ] {
            let text = words.clone().fold(rows(row), |text, word| text.replacen('?', &word, 1));
            assert_reads(format!("{text}\n{text}"), &expected);
        }
    }
    check(100, property as fn(_));
}

#[test]
fn a_board_with_clashes_reads_back_exactly() {
    fn property(AnyGrid(board): AnyGrid) {
        for (before, each, after) in layouts().iter().filter(|layout| !layout.1.contains('$')) {
            let input = format!("{before}{}{after}", fill(each, &board, ".").repeat(2));
            assert_reads(input.replace(",\n  null]", "]"), &lines(&[board, board]));
        }
    }
    check(10, property as fn(_));
}

#[test]
fn boards_neither_vanish_nor_multiply() {
    let [a, b] = [puzzle(0), puzzle(1)];
    let full = [a, b].map(|board| solution_of(&board));
    assert_reads(format!(r#"{{"one": "{}", "two": "{}"}}"#, full[0], full[1]), &lines(&full));
    assert_reads(format!("[\"{a}\",\n# {}\n\"{b}\"]", "word ".repeat(30)), &lines(&[a, b]));
    let packed = |board| fill(&rows("?????????"), board, ".");
    assert_reads(format!("[Puzzle]\n{}[State]\n{}", packed(&a), packed(&full[0])), &lines(&[a]));
    let cells = |board: &Grid| {
        let cell = |(column, digit)| format!("\"{column}\":{digit}");
        Vec::from_iter(board.digits().iter().enumerate().map(cell)).join(",")
    };
    assert_reads(format!(r#"{{"0":{{{}}},"1":{{{}}}}}"#, cells(&a), cells(&b)), &lines(&[a, b]));
}

#[test]
fn what_only_looks_like_a_board_is_refused_by_name() {
    let [a, b] = [puzzle(0), puzzle(1)];
    let solution = solution_of(&a);
    let triple = |at: usize| format!("{} {} {}\n", at / 9 + 1, at % 9 + 1, solution.digits()[at]);
    let from_zero = solution.digits().map(|digit| (digit < 9).then(|| digit - 1));
    let message = format!(r#"{{"role": "user", "content": "Solve {a}"}}"#);
    let sheet = fill(&rows("?,?,?,?,?,?,?,?,?"), &a, "");
    for (input, cause) in [
        ((0..81).step_by(3).map(triple).collect(), "row, column and digit"),
        (serde_json::to_string(from_zero.as_slice()).unwrap(), "0 to 8"),
        (format!(r#"{{"messages": [{message}]}}"#), "chat messages"),
        (format!("<?xml version=\"1.0\"?>\n<svg><text>{a}</text></svg>"), "the only XML"),
        (format!("id,puzzle\n1,{a}\n2,{a},{b}\n"), "expected 2 fields"),
        (format!("https://a.example/?bd={a}\n\nhttps://a.example/?id=7\n"), "<stdin>:3"),
        (sheet.replacen('\n', ",\n", 1), "found 10"),
    ] {
        run("convert -f line", input).failed(2, &[cause]);
    }
}

#[test]
fn a_note_of_any_length_leaves_a_board_classic() {
    let board = puzzle(0);
    for length in (10..=16).flat_map(|side| side * side - 85..side * side - 75) {
        let note = "7".repeat(length);
        for line in [
            format!("{board}|{note}"),
            format!("{board}#{note}"),
            format!("https://a.example/{}?bd={board}", &"p".repeat(length)[length.min(19)..]),
        ] {
            assert_reads(line, &lines(&[board]));
        }
    }
}
