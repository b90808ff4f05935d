//! Files as programs and data sets have them, through the library's reader.

use std::io::Write;

use ninefold::format::{Event, Reader, Record, Rule};
use ninefold::{Cell, Digit, DigitSet, Grid};

use crate::common::{puzzle, solution_of};

fn records(input: impl AsRef<[u8]>) -> Vec<Record> {
    Reader::new(input.as_ref()).records().map(Result::unwrap).collect()
}

/// Each record's givens, or the cause that makes it bad.
fn read(input: impl AsRef<[u8]>) -> Vec<Result<Grid, String>> {
    let outcome = |record: &Record| {
        record
            .puzzle()
            .and_then(|p| p.classic_marks())
            .map(|marks| marks.singles())
            .map_err(|error| error.to_string())
    };
    records(input).iter().map(outcome).collect()
}

#[track_caller]
fn assert_reads(input: &str, numbers: impl IntoIterator<Item = u64>) {
    assert_eq!(
        read(input),
        Vec::from_iter(numbers.into_iter().map(|n| Ok(puzzle(n)))),
        "\n{input}"
    );
}

fn cells(board: &Grid, blank: &str, digit: &str) -> Vec<String> {
    let cell = |d: &u8| if *d == 0 { blank.to_owned() } else { digit.replace('d', &d.to_string()) };
    board.digits().iter().map(cell).collect()
}

/// `ROW` in `row` is nine cells, and `#` the row's number.
fn rows(cells: &[String], gap: &str, row: &str, between: &str) -> String {
    let line = |(number, nine): (u8, &[String])| {
        row.replace('#', &number.to_string()).replace("ROW", &nine.join(gap))
    };
    Vec::from_iter((1..).zip(cells.chunks(9)).map(line)).join(between)
}

#[test]
fn a_bracketed_list_is_a_board_in_any_language() {
    for (whole, row, gap, between, blank, digit) in [
        ("board = [@]  # easy\nprint(solve(board))\n", "[ROW]", ", ", ",\n         ", "None", "d"),
        ("BOARD: list[list[int]] = [\n@,\n]\n", "    [ROW]", ", ", ",\n", "0", "d"),
        ("[@]\n", "[ROW]", ", ", ",\n ", "None", "d"),
        ("[@]\n", "[ROW]", ", ", ", ", "'.'", "'d'"),
        ("g = (@)\n", "(ROW)", ",", ",\n", "-1", "d"),
        ("array([@], dtype=int8)\n", "[ROW]", ", ", ",\n       ", "0", "d"),
        ("[@]\n", "[ROW]", " ", "\n ", "0.", "d."),
        ("[@]\n", "[ROW]", " ", "\n ", "nan", " d."),
        ("tensor([@])\n", "[ROW]", ", ", ",\n", "0.", "d."),
        ("int grid[9][9] = {\n@\n};\n", "    {ROW}", ", ", ", // a row\n", "0", "d"),
        ("static const char b[N][N] = {@};\n", "{ROW}", ",", ",\n", "'.'", "'d'"),
        ("{@}\n", "{ROW}", ",", ",", "0", "d"),
        ("int[][] b = new int[][] {\n@};\n", "new int[] { ROW }", ", ", ",\n", "0", "d"),
        ("let b: [[u8; 9]; 9] = [\n@,\n];\n", "[ROW]", ", ", ",\n", "0", "d"),
        ("let b = vec![@];\n", "vec![ROW]", ",", ",", "0", "d"),
        ("int cells[81] = {\n@\n};\n", "ROW", ",", ",\n", "0", "d"),
        ("S = [@];\n", "ROW", " ", ";\n", "0", "d"),
        ("[@]\n", "ROW", ",", ";", "0", "d"),
        ("n = 9;\npuzzle = array2d(1..9, 1..9, [\n@]);\n", "ROW", ", ", ",\n", "_", "d"),
        ("S = 3;\nstart = [|@|];\n", "ROW", ",", "|", "0", "d"),
        ("problem(1, [@]).\n", "[ROW]", ",", ",\n", "_", "d"),
        ("(def board '(@))\n", "(ROW)", " ", "\n", "0", "d"),
        ("name: easy\ngrid:\n@\n", "- [ROW]", ", ", "\n", "null", "d"),
        ("grid:\n@\n", "  - \"ROW\"", "", "\n", ".", "d"),
        ("grid:\n@\n", "- - ROW", "\n  - ", "\n", "0", "d"),
        ("rows = [@]\n", "\"ROW\"", "", ",\n", ".", "d"),
        ("{'id': 1, 'puzzle': [@]}\n", "[ROW]", ", ", ", ", "0", "d"),
        ("id,puzzle\n1,\"[@]\"\n", "[ROW]", " ", "\n ", "0", "d"),
        ("id,puzzle\n1,\"[@]\"\n", "[ROW]", ", ", ", ", "'.'", "'d'"),
        ("id;x\n1;[@]\n", "ROW", ", ", ", ", "-1", "d"),
        ("id,puzzle\n1,\"@\"\n", "ROW", " ", "\n", "_", "d"),
        ("\"@\",easy\n", "ROW", ",", "\n", "0", "d"),
    ] {
        let one =
            |n| whole.replace('@', &rows(&cells(&puzzle(n), blank, digit), gap, row, between));
        assert_reads(&one(0), [0]);
        assert_reads(&(0..4).map(one).collect::<String>(), 0..4);
    }
    let flat = |width: usize| {
        Vec::from_iter(cells(&puzzle(0), "0", "d").chunks(width).map(|c| c.join(", "))).join(",\n")
    };
    [8, 26, 80].into_iter().for_each(|width| assert_reads(&format!("b = [{}]", flat(width)), [0]));
    assert_reads(&format!("boards = [\"{}\", \"{}\"]", puzzle(0), puzzle(1)), 0..2);
}

#[test]
fn cells_may_be_floats_and_blanks_anything() {
    for (gap, blank, digit) in [
        (",", "", "d.0"),
        (",", "NaN", "d.0"),
        (",", "0.000000000000000000e+00", "d.000000000000000000e+00"),
        (" ", "-1.0e+00", "d.0e+00"),
        ("\t", "nan", "d"),
        (" ", "-1", "d"),
        ("", "?", "d"),
        ("", "–", "d"),
        ("", " ", "d"),
        (" ", " ", "d"),
        (",", "", "d"),
        ("\t", "", "d"),
    ] {
        let one = |n| rows(&cells(&puzzle(n), blank, digit), gap, "ROW\n", "");
        let all = Vec::from_iter((0..40).map(one)).join("\n");
        let trimmed = |text: &str| {
            text.lines()
                .flat_map(|line| [line.trim_end_matches([' ', ',', '\t']), "\n"])
                .collect::<String>()
        };
        assert_reads(&all, 0..40);
        assert_reads(&trimmed(&all), 0..40);
        (0..40).for_each(|n| assert_reads(&trimmed(&one(n)), [n]));
    }
    assert_reads(&puzzle(0).to_string().replace('.', "?"), [0]);
}

#[test]
fn a_sheet_may_have_labels_and_a_margin() {
    for (above, row, gap, blank) in [
        (",1,2,3,4,5,6,7,8,9\n", "#,ROW", ",", ""),
        (",0,1,2,3,4,5,6,7,8\n", "#,ROW", ",", "0"),
        (";A;B;C;D;E;F;G;H;I\n", "#;ROW", ";", ""),
        ("row\tc1\tc2\tc3\tc4\tc5\tc6\tc7\tc8\tc9\n", "r#\tROW", "\t", ""),
        ("0,1,2,3,4,5,6,7,8\n", "ROW", ",", "0"),
        ("", "#,ROW", ",", "0"),
        ("", ",ROW", ",", ""),
        ("", ",ROW", ",", "0"),
        ("Monday,,,,,,,,,\n,,,,,,,,,\n", ",ROW", ",", ""),
        ("   1 2 3 4 5 6 7 8 9\n", "#  ROW", " ", "."),
        ("| |1|2|3|4|5|6|7|8|9|\n|-|-|-|-|-|-|-|-|-|-|\n", "|#|ROW|", "|", " "),
        ("9 9\n", "ROW", " ", "0"),
        ("3\n9 9\n\n", "ROW", "", "."),
    ] {
        let one = |n| format!("{above}{}\n", rows(&cells(&puzzle(n), blank, "d"), gap, row, "\n"));
        (0..40).for_each(|n| assert_reads(&one(n), [n]));
        assert_reads(&(0..5).map(one).collect::<String>(), 0..5);
    }
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let names = |stem: &str, first| {
        Vec::from_iter((first..first + 81).map(|n| format!("{stem}{n}"))).join(",")
    };
    for blank in ["0", ""] {
        for (header, row) in [
            (String::new(), "P"),
            (names("", 0), "P"),
            (format!(",{}", names("", 0)), "#,P"),
            (format!("id,{},level", names("cell_", 1)), "#,P,1"),
            (String::new(), "#,P"),
            (String::new(), "P,S"),
            (String::new(), "#,P,S"),
            (format!(",{},{}", names("", 0), names("", 81)), "#,P,S"),
            (format!("{},{}", names("s", 0), names("p", 0)), "S,P"),
        ] {
            let line = |n: u64| {
                let [p, s] =
                    [puzzle(n), solution_of(&puzzle(n))].map(|b| cells(&b, blank, "d").join(","));
                row.replace('#', &n.to_string()).replace('P', &p).replace('S', &s) + "\n"
            };
            for first in 0..12 {
                let table =
                    format!("{header}\n{}", (first..first + 3).map(line).collect::<String>());
                assert_reads(&table, first..first + 3);
                assert_eq!(records(&table)[0].solution().is_some(), row.contains('S'), "{table}");
            }
        }
    }
}

/// `P0` is puzzle 0, `S0` its solution and `L0` the puzzle as lists.
fn filled(template: &str) -> String {
    (0..3).fold(template.to_owned(), |text, n| {
        let lists = format!("[{}]", rows(&cells(&puzzle(n), "0", "d"), ", ", "[ROW]", ", "));
        let text = text.replace(&format!("P{n}"), &puzzle(n).to_string().replace('.', "0"));
        text.replace(&format!("S{n}"), &solution_of(&puzzle(n)).to_string())
            .replace(&format!("L{n}"), &lists)
    })
}

#[test]
fn solutions_and_wrappers_are_no_puzzles() {
    for template in [
        r#"{"id": {"0": 7, "1": 8}, "quiz": {"0": "P0", "1": "P1"}, "solution": {"0": "S0", "1": "S1"}}"#,
        r#"{"y": {"a": "S0", "b": "S1"}, "x": {"a": L0, "b": L1}}"#,
        r#"{"0": {"x": "P0", "y": "S0"}, "1": {"x": "P1", "y": "S1"}}"#,
        r#"{"columns": ["y", "x", "n"], "index": [0, 1], "data": [["S0", "P0", 1], ["S1", "P1", 2]]}"#,
        r#"[["P0", "S0"], ["P1", "S1"]]"#,
        r#"[[0, L0], [1, L1]]"#,
        r#"{"schema": {"fields": [{"name": "puzzle"}]}, "data": [{"puzzle": "P0"}, {"puzzle": "P1"}]}"#,
        r#"{"solution": ["S0", "S1"], "puzzle": ["P0", "P1"]}"#,
        r#"{"inputs": ["P0", "P1"], "targets": ["S0", "S1"]}"#,
        r#"{"0": "P0", "1": "P1"}"#,
        r#"{"title": "Two", "easy": L0, "easy_solution": "S0", "hard": "P1"}"#,
        r#"{"easy": {"monday": "P0", "friday": "P1"}}"#,
        r#"{"easy": [L0], "hard": [L1]}"#,
        "[L0, L1]",
        "puzzle\tsolution\nL0\tS0\nL1\tS1",
        "[\"P0\", \"S0\"]\n[\"P1\", \"S1\"]",
        "{\"prompt\": \"Solve this: P0.\", \"answer\": \"S0\"}\n{\"prompt\": \"Solve: L1\", \"answer\": \"S1\"}",
        "{\"answer\": \"S0\", \"meta\": {\"puzzle\": L0}}\n{\"meta\": {\"puzzle\": L1}, \"question\": \"Like this one: P2\"}",
        "Input: board = L0\nOutput: S0\n\nInput: board = L1\nOutput: S1",
        "puzzle = L0\nsolution = \"S0\"\nother = L1",
        "Try https://example.org/play?p=P0&lang=en, or\n\n[this one](https://example.org/9/P1/).",
        "https://example.org/#P0\n<a href=\"https://example.org/P1.html\">play</a>",
        "name,link\na,https://example.org/?bd=P0\nb,https://example.org/?bd=P1",
        "Puzzle,Solution,\nP0,S0,\nP1,S1,\n2 puzzles solved in 0.1 seconds.\n",
    ] {
        assert_reads(&filled(template), 0..2);
    }
}

#[test]
fn a_row_without_a_board_keeps_its_place() {
    let late: String = (0..500).map(|n| format!("{n},\n")).collect();
    for (template, expected) in [
        ("name,code\nmonday,TBD\nbook,P0", "-+"),
        ("name,puzzle\nsudoku,TBD\nx,P0\nboard,none\ny,P1", "-+-+"),
        ("id,puzzle,a,b,c,d,e,f,g,h\n1,,,,,,,,,\n2,,,,,,,,,\n3,P0,,,,,,,,", "--+"),
        (&format!("n,code\n{late}x,P0"), &format!("{}+", "-".repeat(500))),
        (&format!("{late}x,P0"), &format!("{}+", "-".repeat(500))),
        (r#"{"puzzle": {"0": null, "1": "P0"}, "solution": {"0": "S1", "1": "S0"}}"#, "-+"),
        (r#"{"columns": ["puzzle", "solution"], "data": [[null, "S1"], ["P0", "S0"]]}"#, "-+"),
    ] {
        let marks: String =
            read(filled(template)).iter().map(|r| if r.is_ok() { '+' } else { '-' }).collect();
        assert_eq!(marks, expected, "{template}");
    }
}

#[test]
fn marks_on_pencilmarks_change_nothing() {
    let plain = "| 12 345 6 | 78 9 13 | 24 57 89 |\n".repeat(9);
    let marked = "|*12 #345 6 | 78^ <9> a13 | 2-4 [57] 8+9 |\n".repeat(9);
    assert!(records(&plain)[0].puzzle().is_ok());
    assert_eq!(records(marked)[0].puzzle(), records(plain)[0].puzzle());
}

#[test]
fn a_saved_game_keeps_its_parts_apart() {
    let (givens, solution) = (puzzle(0), solution_of(&puzzle(0)));
    let open = Vec::from_iter(Cell::all().filter(|&cell| givens[cell].is_none()));
    let (entered, marked, entry) = (open[0], open[1], solution[open[0]].unwrap());
    let each = |cell: &dyn Fn(Cell, u8) -> String| {
        Cell::all().map(|c| cell(c, givens.digits()[c.index()])).collect::<String>()
    };
    let open_sudoku = |version: u8, none: &str, notes: &str| {
        let cells = each(&|cell, given| {
            let value = if cell == entered { entry.get() } else { given };
            format!(
                "{value}|{}|{}|",
                if cell == marked { notes } else { none },
                u8::from(given == 0)
            )
        });
        format!(
            "<opensudoku version=\"2\"><folder><game data=\"version: {version}&#10;{cells}\"/></folder></opensudoku>"
        )
    };
    let hodoku =
        each(&|cell, given| if cell == entered { format!("+{entry}") } else { given.to_string() });
    for text in [
        format!(":0000:x:{hodoku}:9{}{}::\n", marked.row() + 1, marked.column() + 1),
        format!("{givens:#}\n\nI{:02}{entry}\nE{:02}009\n", entered.index(), marked.index()),
        open_sudoku(1, "-", "1,2,3,4,5,6,7,8,"),
        open_sudoku(3, "0", "255"),
        open_sudoku(4, "0|0", "15|240"),
    ] {
        assert_reads(&text, [0]);
        let game = records(&text)[0].game().unwrap().clone();
        assert_eq!((game.entries.clue_count(), game.entries[entered]), (1, Some(entry)), "{text}");
        assert_eq!(game.marks[marked], DigitSet::ALL - Digit::new(9).unwrap().into(), "{text}");
    }
}

#[test]
fn gzip_is_read_in_any_number_of_members() {
    let pack = |text: String| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let packed = [0, 1].map(|n| pack(format!("{}\r\n", puzzle(n)))).concat();
    assert_eq!(read(&packed), [Ok(puzzle(0)), Ok(puzzle(1))]);
    assert_eq!(read([&packed[..], &[0; 512]].concat()), read(&packed));
    assert!(Reader::new(&packed[..packed.len() - 20]).last().unwrap().is_err());
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let square = |side: usize, gap: &str| {
        let cell = |n: usize| {
            if n.is_multiple_of(3) {
                "0".to_owned()
            } else if gap.is_empty() {
                format!("{:X}", n % side + 1)
            } else {
                (n % side + 1).to_string()
            }
        };
        Vec::from_iter((0..side).map(|row| Vec::from_iter((row..row + side).map(cell)).join(gap)))
            .join("\n")
    };
    let mut files = vec![
        (b"PAR1\x15\x04".to_vec(), "Parquet".to_owned()),
        (b"\x93NUMPY\x01\0".to_vec(), "npy".to_owned()),
    ];
    files.extend([
        (b"PK\x03\x04".to_vec(), "xlsx".to_owned()),
        (b"c sudoku\np cnf 729 3\n1 2 0\n".to_vec(), "DIMACS".to_owned()),
    ]);
    for side in [4, 6, 8, 12, 16, 25] {
        let lists = format!("[[{}]]", square(side, ", ").replace('\n', "],\n["));
        let mut texts = vec![square(side, " "), square(side, ","), format!("g = {lists}"), lists];
        let line = square(side, "").replace('\n', "");
        texts.extend(
            [square(side, ""), format!("{line}\n{line}"), format!("puzzle,n\n{line},1")]
                .into_iter()
                .filter(|_| side < 16),
        );
        files.extend(texts.into_iter().map(|text| (text.into_bytes(), format!("{side}×{side}"))));
    }
    for (file, name) in files {
        let found = read(&file);
        let is_named = |record: &Result<Grid, String>| {
            record.as_ref().is_err_and(|cause| cause.contains(&name))
        };
        assert!(
            !found.is_empty() && found.iter().all(is_named),
            "{}\n{found:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn a_long_quoted_field_is_gone_through_once() {
    let table = filled(&format!("puzzle,note\nP0,a\nP1,\"{}\"\nP2,c\n", "\"\"\n".repeat(100_000)));
    assert_reads(&table, 0..3);
}

#[test]
fn a_board_that_is_set_aside_is_pointed_out() {
    let commented =
        format!("{:#}", puzzle(1)).lines().flat_map(|row| ["# ", row, "\n"]).collect::<String>();
    for (template, rule) in [
        ("P0\n#P1\n", Rule::Comment),
        (&format!("{commented}P0"), Rule::Comment),
        ("P0 P1", Rule::Note),
        (r#"{"answers": ["S0"], "puzzles": ["P0"]}"#, Rule::Wrapper),
        ("<opensudoku><game data='P0'/><!-- <game data='P1'/> --></opensudoku>", Rule::Wrapper),
    ] {
        let text = filled(template);
        let is_loud = |event| matches!(event, Ok(Event::Aside(aside)) if aside.holds_board && aside.rule == rule);
        assert!(Reader::new(text.as_bytes()).any(is_loud), "{template}");
        assert_reads(&text, [0]);
    }
}

#[test]
fn columns_of_cells_that_are_out_of_order_are_refused() {
    let mut names = Vec::from_iter((0..81).map(|number| format!("c{number}")));
    names.sort();
    let table = format!("{}\n{}\n", names.join(","), cells(&puzzle(0), "0", "d").join(","));
    assert!(matches!(&read(table)[..], [Err(cause)] if cause.contains("`c2` follows `c19`")));
}
