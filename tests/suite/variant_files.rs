//! Other sizes and variants in files, and through the command.

use ninefold::variant::Puzzle;
use serde_json::{Value, json};

use crate::common::command::{run, scratch, solved};
use crate::common::definitions::small_grids;
use crate::common::{puzzle, solution_of};

/// With both diagonals it has one solution, and without them several.
const SMALL: &str = "12.......3......";
const SMALL_SOLVED: &str = "1 1234341243212143\n";

fn document(cells: &str, more: Value) -> Value {
    let mut document: Value =
        serde_json::from_str(&cells.parse::<Puzzle>().unwrap().to_fpuzzles()).unwrap();
    document.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    document
}

fn diagonal() -> Value {
    document(
        SMALL,
        json!({ "title": "=Two \"lines\"", "author": "é", "diagonal+": true, "diagonal-": true }),
    )
}

fn link(document: &Value) -> String {
    document.to_string().parse::<Puzzle>().unwrap().to_link()
}

#[test]
fn a_classic_board_stays_one_wherever_its_lines_break() {
    let cells =
        Vec::from_iter(format!("{:.>81}", "1.2").replace('.', "0").chars().map(String::from));
    for width in 1..81 {
        let text = Vec::from_iter(cells.chunks(width).map(|row| row.join(" "))).join("\n");
        assert_eq!(run("convert -f line", &text).ok(), format!("{:.>81}\n", "1.2"), "{text}");
    }
    run("solve", format!("{}\n{SMALL}\n", puzzle(0)))
        .failed(0, &[":2: warning: this is read as 4×4"]);
}

#[test]
fn a_document_is_read_in_any_wrapping_and_written_back_whole() {
    let (one, url) = (diagonal(), link(&diagonal()));
    let packed = url.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let encoded = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    for text in [
        one.to_string(),
        format!("\u{feff}{one:#}").replace('\n', "\r\n"),
        json!([one]).to_string(),
        json!({ "id": 7, "puzzle": one }).to_string(),
        json!({ "id": 7, "puzzle": url }).to_string(),
        format!("id,link\n7,{url}"),
        format!("Try this one: {url} and tell me"),
        format!("https://www.f-puzzles.com/?load={}", packed.replace('+', " ")),
        format!("https://sudokupad.app/fpuz{encoded}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{encoded}"),
    ] {
        assert_eq!(run("solve -f line", &text).ok(), SMALL_SOLVED, "{text}");
        let back: Puzzle = run("convert -f fpuzzles", &text).ok().parse().unwrap();
        assert_eq!((back.title(), back.author()), (one["title"].as_str(), one["author"].as_str()));
    }
    assert_eq!(run("convert", one.to_string()).ok(), format!("{one}\n"));
    for format in ["line", "csv", "json", "fpuzzles", "link"] {
        for input in [SMALL.to_owned(), format!("puzzle,n\n{SMALL},1")] {
            let written = run(&format!("convert --variant diagonal -f {format}"), input).ok();
            assert_eq!(run("solve -f line", &written).ok(), SMALL_SOLVED, "{written}");
        }
    }
    assert!(run("solve -f fpuzzles", &url).ok().contains(r#""solution":[1,2,3,4,3,4,1,2,"#));
    run("convert -f grid", &url).failed(2, &["grid cannot hold the rules"]);
}

#[test]
fn a_link_draws_and_tells_what_sudokupad_does_not_know() {
    let rules = json!({ "renban": [{ "lines": [["R3C3", "R4C4"]] }], "xsum": [{ "cell": "R5C2", "value": "1" }] });
    let url = link(&document(SMALL, rules));
    let drawn: Value = serde_json::from_str(&run("convert -f fpuzzles", &url).ok()).unwrap();
    assert_eq!(
        (&drawn["line"][0]["lines"], &drawn["line"][0]["fromConstraint"]),
        (&json!([["R3C3", "R4C4"]]), &json!("renban"))
    );
    assert_eq!(
        (&drawn["circle"][0]["cells"], &drawn["circle"][0]["value"]),
        (&json!(["R5C2"]), &json!("1"))
    );
    assert_eq!(drawn["ruleset"].as_str().unwrap().lines().count(), 2);

    let ours =
        link(&document(&".".repeat(16), json!({ "renban": [{ "lines": [["R3C3", "R4C4"]] }] })));
    assert_eq!(run("solve", ours).err, "");
    let prose = document(SMALL, json!({ "ruleset": "The corners are odd." }));
    assert_eq!(run("solve -f line", prose.to_string()).failed(0, &["was not enforced"]), "2\n");
}

/// The first puzzle with cages of two cells in each row, as both strings, and with its boxes as a jigsaw.
fn strings() -> [String; 3] {
    let grid = solution_of(&puzzle(0));
    let sum = |cell: usize| match cell % 9 {
        8 => u32::from(grid.digits()[cell]),
        column => grid.digits()[cell - column % 2..][..2].iter().copied().map(u32::from).sum(),
    };
    let short = (0..81).map(|cell| {
        if cell % 9 % 2 == 1 {
            '<'
        } else {
            char::from_digit(sum(cell), 36).unwrap().to_ascii_uppercase()
        }
    });
    let numbers =
        (0..81).map(|cell| format!("{}:", 256 * sum(cell) as usize + cell - cell % 9 % 2));
    let regions = (0..81).map(|cell| char::from(b'a' + cell / 27 * 3 + cell % 9 / 3));
    [
        short.collect(),
        format!("3x3::k:{}", String::from_iter(numbers)),
        format!("{}{}", puzzle(0), String::from_iter(regions)),
    ]
}

#[test]
fn strings_are_killers_and_jigsaws() {
    let [short, sumocue, jigsaw] = strings();
    assert_eq!(run("convert -f fpuzzles", &short).ok(), run("convert -f fpuzzles", &sumocue).ok());
    let table = format!(
        "puzzle;prediction\n{short};{}\n{short};{}",
        solution_of(&puzzle(0)),
        solution_of(&puzzle(1))
    );
    let scores = run("check", table).failed(0, &["solved: 1 "]);
    assert!(
        scores.contains("true,1.0000") && scores.contains("it breaks the rule `killercage` at R1C"),
        "{scores}"
    );
    assert_eq!(run("solve", &jigsaw).ok(), solved(&puzzle(0)));
    let regions = "aaababbbcccdcddd";
    let numbers = Vec::from_iter(regions.bytes().map(|region| Some(region.into())));
    let count = small_grids(&numbers).len();
    assert_eq!(run("count", format!("{} {regions}", ".".repeat(16))).ok(), format!("{count}\n"));
    assert_eq!(run("solve", format!("{}{}", puzzle(0), solution_of(&puzzle(0)))).status, 2);
}

#[test]
fn a_fault_is_named_with_its_place_and_spoils_nothing_else() {
    let with = |more| document(SMALL, more).to_string();
    let ([short, sumocue, jigsaw], url) = (strings(), link(&diagonal()));
    let mut moved = diagonal();
    moved["grid"][0][0]["region"] = 1.into();
    for (text, cause) in [
        (with(json!({ "metadata": { "norowcol": true } })), "unknown rule `norowcol`"),
        (
            format!("{:#}", document(SMALL, json!({ "fog": [{ "cells": ["R1C1"] }] }))),
            "unknown rule `fog`",
        ),
        (with(json!({ "negative": ["ratio", "kropki"] })), "`negative`: unknown rule `kropki`"),
        (
            with(json!({ "odd": [{ "cell": "R1C1" }, { "cell": "R5C1" }] })),
            "`odd` 2: `cell`: R5C1 is not on a 4×4 board",
        ),
        (
            with(json!({ "killercage": [{ "cells": ["R1C1"], "value": "<9" }] })),
            "`killercage` 1: `value`: expected a number",
        ),
        (with(json!({ "size": 17 })), "`size`: expected a number from 4 to 16"),
        (with(json!({ "odd": vec![json!({ "cell": "R1C1" }); 2049] })), "may have 2048 rules"),
        (with(json!({ "renban": [{ "lines": [vec!["R1C1"; 257]] }] })), "may have 256 cells"),
        (moved.to_string(), "the region that starts at R1C2 has 3 cells, and needs 4"),
        (url[..url.len() - 20].to_owned(), "the link is cut off"),
        (
            link(&document(SMALL, json!({ "title": "a".repeat(1 << 20) }))),
            "may unpack to 1048576 characters",
        ),
        ("https://sudokupad.app/abc123".to_owned(), "short link"),
        ("https://sudokupad.app/sclN4Ig".to_owned(), "`scl`"),
        (format!(">{}", &short[1..]), "R1C1: the pointers from here run in a loop"),
        (format!("^{}", &short[1..]), "R1C1: `^` points off the board"),
        (short[1..].to_owned(), "expected 81 characters"),
        (sumocue[..sumocue.len() - 2].to_owned(), "found 80"),
        (format!("{}h", &jigsaw[..161]), "has 10 cells"),
        ("1 0 0 0\n0 0 5 0\n0 0 0 0\n0 0 0 2\n".to_owned(), "R2C3: `5` is no digit"),
    ] {
        let answers = run("solve -f line", format!("{url}\n{text}\n{}\n", diagonal()))
            .failed(2, &[cause, ":2: "]);
        assert_eq!(answers, format!("{SMALL_SOLVED}error\n{SMALL_SOLVED}"), "{cause}");
    }
    let clash = with(json!({ "even": [{ "cell": "R1C1" }] }));
    assert_eq!(run("solve -f line", clash).ok(), "0\n");
}

#[test]
fn classic_commands_take_a_classic_document_and_refuse_a_variant_by_name() {
    let classic = document(&puzzle(0).to_string(), json!({ "title": "Plain" })).to_string();
    for command in ["canon", "transform --random --seed 1", "dedupe", "neighbours"] {
        let command = format!("{command} -f line");
        assert_eq!(run(&command, &classic).ok(), run(&command, puzzle(0).to_string()).ok());
    }
    for command in ["neighbours", "transform --apply 8"] {
        run(command, diagonal().to_string()).failed(2, &["a 4×4 puzzle with a diagonal"]);
    }
    for command in ["transform", "search -"] {
        run(command, &strings()[0]).failed(2, &["a 9×9 puzzle with killer cages"]);
    }
    run("solve --variant windoku", ".".repeat(36)).failed(2, &["windoku needs square boxes"]);
    run("solve --variant knight", "")
        .failed(2, &["`knight` is none of anti-king, anti-knight, arrow"]);
}

#[test]
fn a_file_does_not_lose_its_rules_in_place() {
    let file = scratch("variants").join("x");
    for (words, status) in [
        ("convert -f pretty", 2),
        ("solve -f line", 2),
        ("candidates -f grid", 2),
        ("solve -f link", 0),
        ("count", 0),
    ] {
        std::fs::write(&file, diagonal().to_string()).unwrap();
        run(&format!("{words} {0} -o {0}", file.display()), "").failed(status, &[]);
        assert_eq!(
            run(&format!("solve -f line {}", file.display()), "").ok(),
            SMALL_SOLVED,
            "{words}"
        );
    }
}

#[test]
fn commands_count_list_check_and_suggest() {
    assert_eq!(run("count", SMALL).ok(), "6\n");
    assert_eq!(run("count --list", SMALL).ok().lines().count(), 6);
    assert_eq!(
        run(
            "count --variant anti-king --time-limit 0.01 --limit 18446744073709551615",
            ".".repeat(81)
        )
        .failed(1, &["undecided"]),
        "undecided\n"
    );
    assert_eq!(run("candidates --variant diagonal", SMALL).ok()[..16], *"1....2....3....4");
    assert!(run("candidates -f pretty", SMALL).ok().contains("│ 1  2 │ 34"));
    for given in run("candidates --suggest", SMALL).ok().split_whitespace() {
        let [row, column] = [1, 3].map(|index| usize::from(given.as_bytes()[index] - b'1'));
        let mut cells = SMALL.to_owned();
        cells.replace_range(4 * row + column..=4 * row + column, &given[5..]);
        assert_eq!(run("count", cells).ok(), "1\n", "{given}");
    }
    let marks =
        run("candidates -f grid", puzzle(0).to_string().replacen(|c| c != '.', ".", 1)).ok();
    assert_eq!(
        run("count", marks).ok(),
        run("count", puzzle(0).to_string().replacen(|c| c != '.', ".", 1)).ok()
    );

    let mut guessed = diagonal();
    guessed["guess"] = "1234341243212134".into();
    let score = run("check --prediction guess -f line", guessed.to_string()).ok();
    assert!(score.ends_with(" wrong 0.8750 0.8462 R1C3 and R4C3 hold the same digit\n"), "{score}");
    run("solve", format!("puzzle,solution\n{SMALL},1234341243212134"))
        .failed(0, &["wrong solutions: 1"]);
}

#[test]
fn the_help_lists_the_varieties() {
    let [solve, generate] = ["solve --help", "generate --help"].map(|words| run(words, "").ok());
    for variety in ninefold::variant::Variety::all() {
        assert!(generate.contains(variety.name()));
        assert!(solve.contains(variety.name()) || !variety.can_be_added());
    }
}
