//! Damaged input is named, and takes no other record with it.

use crate::common::command::run;
use crate::common::{check, puzzle};

/// Puts `bad` between two good records, which `good` writes.
#[track_caller]
fn assert_isolated(before: &str, good: impl Fn(u64) -> String, bad: &str, message: &str) {
    let input = format!("{before}{}{bad}{}", good(0), good(1));
    let answer = run("convert --format line", &input);
    assert_eq!(answer.err.lines().count(), 1, "{answer:?}");
    assert_eq!(
        answer.failed(2, &[message]),
        format!("{}\nerror\n{}\n", puzzle(0), puzzle(1)),
        "{input}"
    );
}

#[test]
fn a_bad_line_keeps_its_row() {
    let board = puzzle(2).to_string();
    let digits = format!("1{}", &board.replace('.', "0")[3..]);
    for (bad, message) in [
        (&board[..80], "<stdin>:2: expected 81 cells, found 80"),
        (&board[..20], "expected 81 cells, found 20"),
        (&board[..9], "expected 81 cells, found 9"),
        (&format!("{board}."), "expected 81 cells, found 82"),
        (&format!("{}?{}", &board[..40], &board[41..]), "unexpected character `?` in cell 41"),
        (&format!("{}:1:{}", &board[..50], "123456789".repeat(9)), "found 50"),
        (&digits, "stripped its leading zeros"),
        (&format!("1A.G?{}", ".".repeat(251)), "unexpected character `?` in cell 5"),
        (&"9".repeat(729), "read as pencilmarks"),
        ("4.3E+78", "a spreadsheet turned into a number"),
        ("not a \x1b[1msudoku\0", "`not a \\u{1b}[1msudoku\\0` is not a board"),
        (&"word ".repeat(500), "`word word word word word word wo…` is not"),
        ("error", "`error` is not a board"),
        (&"1".repeat(3 << 20), "<stdin>:2: the line is longer than 1 MiB"),
    ] {
        assert_isolated("", |n| format!("{}\n", puzzle(n)), &format!("{bad}\n"), message);
    }
}

#[test]
fn a_bad_block_takes_nothing_from_the_next() {
    for (title, end) in [("", "\n"), ("Grid 01\n", "")] {
        for space in [" ", ""] {
            let rows = |n| format!("{:#}\n", puzzle(n)).replace(' ', space);
            let good = |n| format!("{title}{}{end}", rows(n));
            let (whole, width) = (rows(2), 9 + 8 * space.len() + 1);
            let mut damaged = Vec::from_iter(
                (1..9).map(|n| (whole[..n * width].to_owned(), format!("found {}", 9 * n))),
            );
            damaged.push((whole[1 + space.len()..].to_owned(), "8".to_owned()));
            damaged.push((format!("0{space}{whole}"), "10".to_owned()));
            damaged
                .push((format!("{}o{}", &whole[..width], &whole[width + 1..]), "`o`".to_owned()));
            damaged.push((
                "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 17\n".repeat(16),
                "`17` is no digit".to_owned(),
            ));
            for (bad, message) in damaged {
                assert_isolated("", good, &format!("{title}{bad}{end}"), &message);
            }
        }
    }
}

#[test]
fn a_bad_row_of_a_table_keeps_its_row() {
    let board = puzzle(2).to_string();
    for (bad, message) in [
        ("2,4.3E+78,x".to_owned(), "<stdin>:3: `4.3E+78` is a puzzle that a spreadsheet"),
        ("2,,x".to_owned(), "the puzzle is missing"),
        ("Total".to_owned(), "expected 3 fields in this row, found 1"),
        (format!("{board},{board}"), "expected 3 fields in this row, found 2"),
        (format!("2,{board},\"open"), "<stdin>:3: a quote in this row is never closed"),
    ] {
        assert_isolated(
            "id,puzzle,note\n",
            |n| format!("{n},{},x\n", puzzle(n)),
            &(bad + "\n"),
            message,
        );
    }
    for first in ["4.3E+78", "12345", ""] {
        let answer = run("convert -f line", format!("id,puzzle\n1,{first}\n2,{board}\n"));
        assert_eq!(answer.failed(2, &["<stdin>:2: "]), format!("error\n{board}\n"));
    }
}

#[test]
fn a_bad_line_of_json_keeps_its_row() {
    let good = |n| format!("{{\"id\":{n},\"puzzle\":\"{}\"}}\n", puzzle(n));
    let line = good(2);
    for cut in [1, 5, 6, 8, 17, 40, line.len() - 2] {
        assert_isolated("", good, &format!("{}\n", &line[..cut]), "<stdin>:2: invalid JSON");
        let answer = run("convert -f line", format!("{}\n{line}", &line[..cut]));
        assert_eq!(
            answer.failed(2, &["<stdin>:1: invalid JSON"]),
            format!("error\n{}\n", puzzle(2))
        );
    }
    for (bad, message) in [
        ("{\"id\":2}".to_owned(), "no board among `id`"),
        ("{\"id\":2,\"puzzle\":null}".to_owned(), "the puzzle is missing"),
        (format!("{{\"puzzle\":{}}}", "1".repeat(81)), "put it in quotes"),
        (format!("[{}]", ["[1,2,3,4,5,6,7,8,10]"; 9].join(",")), "found `10`"),
        (format!("[{}]", ["[1,2,3,4,5,6,7,8,9]"; 8].join(",")), "found 72"),
        (format!("{{\"a\":{}", "[".repeat(100_000)), "nested deeper than 32"),
    ] {
        assert_isolated("", good, &(bad + "\n"), message);
    }
}

#[test]
fn a_bad_item_of_a_document_keeps_its_row() {
    let (a, b) = (puzzle(0), puzzle(1));
    for input in [
        format!("[\"{a}\",\n\"12\",\n\"{b}\"]"),
        format!("{{\"games\": [{{\"grid\": \"{a}\"}},\n{{}},\n{{\"grid\": \"{b}\"}}]}}"),
        format!("<opensudoku><game data=\"{a}\"/>\n<game/>\n<game data=\"{b}\"/></opensudoku>"),
    ] {
        assert_eq!(
            run("convert -f line", input).failed(2, &["<stdin>:2: "]),
            format!("{a}\nerror\n{b}\n")
        );
    }
}

#[test]
fn documents_beyond_the_limits_are_refused() {
    run("solve", "[".repeat(2 << 20)).failed(2, &["nested deeper than 32"]);
    run("solve", format!("[\"{}", "a".repeat(2 << 20))).failed(2, &["longer than 1 MiB"]);
    run("solve", format!("<opensudoku>{}", "a".repeat(2 << 20))).failed(2, &["longer than 1 MiB"]);
    run("solve", format!("<opensudoku><game data='{}'/>", puzzle(0))).failed(2, &["cut off"]);
    let long_list = format!("[{}]", vec![format!("\"{}\"", puzzle(0)); 20_000].join(","));
    assert_eq!(run("count -f line", long_list).ok(), "1\n".repeat(20_000));
}

#[test]
fn arbitrary_bytes_never_panic_the_reader() {
    fn property(bytes: Vec<u8>, parts: Vec<u8>) -> bool {
        let (line, block) = (puzzle(0).to_string(), format!("{:#}\n", puzzle(0)));
        let pool = [
            &line,
            &line[..40],
            &block,
            &block[..54],
            "\n",
            "\n",
            "\n\n",
            "\r",
            ",",
            ";",
            "\t",
            " ",
            "\"",
            "[",
            "]",
            "{",
            "}",
            ":",
            "|",
            "é",
            "1",
            "12",
            "puzzle",
            "---------\n",
            ",,,,,,,,\n",
            "<game data=",
            ">",
            "#",
        ];
        let text: String = parts.iter().map(|&part| pool[usize::from(part) % pool.len()]).collect();
        [bytes.as_slice(), text.as_bytes()].iter().all(|input| {
            ["convert -f csv", "transform"]
                .iter()
                .all(|program| matches!(run(program, input).status, 0 | 2))
        })
    }
    check(300, property as fn(_, _) -> _);
}

#[test]
fn damage_in_several_places_shifts_nothing() {
    let (a, b, c) = (puzzle(0), puzzle(1), puzzle(2));
    let (sa, sb) = (crate::common::solution_of(&a), crate::common::solution_of(&b));
    let rows = |grid: ninefold::Grid, count: usize| format!("{grid:#}\n")[..18 * count].to_owned();
    let banded = |text: String| {
        text.as_bytes()
            .chunks(54)
            .map(|band| String::from_utf8_lossy(band) + "\n")
            .collect::<String>()
    };
    let game = |grid| format!("<game data=\"{grid}\"/>\n");
    let short = &a.to_string()[..30];
    for (input, expected) in [
        (format!("{}\n{}\n{}", rows(a, 4), rows(b, 5), rows(c, 9)), format!("error error {c}")),
        (format!("{}\n{}\n{}", rows(a, 4), rows(b, 4), rows(c, 9)), format!("error error {c}")),
        ([rows(a, 4), rows(b, 9), rows(c, 9)].map(banded).concat(), format!("error {b} {c}")),
        ([rows(a, 6), rows(b, 9), rows(c, 9)].map(banded).concat(), format!("error {b} {c}")),
        (format!("{}{}\n{}", rows(a, 1), rows(a, 9), rows(b, 9)), format!("error {b}")),
        (
            format!("{}oops\n{}\n{}", rows(a, 4), &rows(a, 9)[90..], rows(b, 9)),
            format!("error {b}"),
        ),
        (
            format!("{}\n{}", "1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 17\n".repeat(16), rows(b, 9)),
            format!("error {b}"),
        ),
        (format!("{a}\nError: timeout\n#N/A\n{b}\n"), format!("{a} error error {b}")),
        (format!("{short},{sa}\n{b},{sb}\n"), format!("error {b}")),
        (format!("1,\n2,{a}\n"), format!("error {a}")),
        (
            format!("id,type,puzzle\n1,sudoku,{a}\n2,sudoku,\n3,sudoku,{c}\n"),
            format!("{a} error {c}"),
        ),
        (format!("name,puzzle\nSmith, J,{a}\nx,{b}\n"), format!("error {b}")),
        (format!("id,puzzle,n\n1,{a},\"x\n2,{short},y\n3,{c},z\n"), format!("error error {c}")),
        (
            format!("{{\"grid\":\"{a}\"}}\nnull\n[]\n{{\"grid\":\"{b}\"}}\n"),
            format!("{a} error error {b}"),
        ),
        (
            format!(
                "<opensudoku>{}\n{}{}{}</opensudoku>",
                &game(a)[..50],
                game(b),
                &game(a)[1..],
                game(c)
            ),
            format!("error {b} error {c}"),
        ),
    ] {
        let answer = run("convert -f line", &input).failed(2, &[]);
        assert_eq!(answer.trim_end().replace('\n', " "), expected, "{input}");
    }
    run("solve", format!("a,b\n,{sa}\n{b},{sb}\n"))
        .failed(2, &["<stdin>:3: column 1 holds a puzzle"]);
}

/// Found by fuzzing.
#[test]
fn a_first_row_may_end_before_the_puzzle_column() {
    let solution = crate::common::solution_of(&puzzle(0));
    let input = format!("a,b,c,d,puzzle\n1,{solution}\n");
    run("convert --column puzzle", input).failed(2, &["<stdin>:2: expected 5 fields"]);
}

/// Found by fuzzing.
#[test]
fn a_damaged_first_row_that_names_a_column_is_no_header() {
    run("convert", format!("sudoku,{}?\n", puzzle(0)))
        .failed(2, &["<stdin>:1: unexpected character `?`"]);
}
