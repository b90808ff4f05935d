//! Boards inside free text: a model's reply, and the copies that a training record holds.

use std::ops::ControlFlow;

use ninefold::dataset::answer;
use ninefold::{Budget, Cell, Grid, Puzzle};
use serde_json::{Value, json};

use crate::common::command::run;
use crate::common::{grid, puzzle, solution_of};

/// Each row between `before` and `after`, in which `#` is its number.
fn rows(board: &Grid, before: &str, between: &str, after: &str) -> String {
    let row = |(row, number): (&[u8], u8)| {
        let cells = Vec::from_iter(row.iter().map(u8::to_string)).join(between);
        format!("{before}{cells}{after}").replace('#', &number.to_string())
    };
    board.digits().chunks(9).zip(1..).map(row).collect()
}

#[test]
fn a_reply_is_its_last_complete_grid() {
    for number in 0..20 {
        let (puzzle, first_try) = (puzzle(number), solution_of(&puzzle(number + 1)));
        let solution = solution_of(&puzzle);
        for (before, between, after) in [
            ("", " ", "\n"),
            ("", "", ""),
            ("Row #: ", ", ", "\n"),
            ("#. **", " ", "**\n"),
            ("| ", " | ", " |\n"),
            ("", " & ", r" \\ \hline "),
            ("<tr><td>", "</td><td>", "</td></tr>"),
            ("[", ",", "],"),
        ] {
            let [puzzle_text, first_text, last_text] =
                [puzzle, first_try, solution].map(|board| rows(&board, before, between, after));
            let reply = format!(
                "The 9x9 puzzle is\n{puzzle_text}\nI try\n{first_text}\nNo, 2 cells clash.\n\
                 <answer>\n{last_text}\n</answer>\nAll 27 units are right."
            );
            assert_eq!(answer(&reply, &puzzle), Some(solution), "{reply}");
            assert_eq!(answer(&puzzle_text, &puzzle), None, "{puzzle_text}");
        }
    }
}

#[test]
fn check_scores_placements_and_not_the_restated_puzzle() {
    let (puzzle, solution) = (puzzle(0), solution_of(&puzzle(0)));
    let placements = Cell::all().zip(0..).filter(|&(cell, _)| puzzle[cell].is_none());
    let placements: String = placements
        .map(|(_, at)| format!("r{}c{}: {}\n", at / 9 + 1, at % 9 + 1, solution.digits()[at]))
        .collect();
    for (reply, solved) in [
        (format!("{puzzle:#}\n\nSolved:\n{solution:#}"), true),
        (format!("{puzzle:#}\n{placements}"), true),
        (format!("{solution:#}\nor rather\n{}", "123456789\n".repeat(9)), false),
        (format!("{puzzle:#}\nI give up."), false),
    ] {
        let record = json!({"puzzle": puzzle.to_string(), "prediction": reply});
        assert_eq!(checked(&record)["solved"], solved, "{reply}");
    }
}

fn checked(record: &Value) -> Value {
    serde_json::from_str(&run("check", record.to_string()).out).unwrap()
}

/// A board of each kind, with two solutions as rows of words.
fn boards() -> Vec<(Puzzle, [Vec<Vec<String>>; 2])> {
    let shapes = [(4, json!(null)), (6, json!(null)), (9, json!(null)), (16, json!(null))];
    let more = [(6, json!({ "least": 0 })), (6, json!({ "rows": 4 }))];
    let board = |(size, shape): (usize, Value)| {
        let grid =
            vec![vec![json!({}); size]; shape["rows"].as_u64().map_or(size, |own| own as usize)];
        let document = json!({ "size": size, "shape": shape, "grid": grid });
        let puzzle: Puzzle = document.to_string().parse().unwrap();
        let mut found = Vec::new();
        let _ = ninefold::variant::Solver::new().for_each_solution(
            &puzzle,
            Budget::UNLIMITED,
            |grid| {
                let cells = Vec::from_iter(grid.to_string().chars().map(String::from));
                found.push(Vec::from_iter(cells.chunks(size).map(<[_]>::to_vec)));
                if found.len() == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        (puzzle, found.try_into().unwrap())
    };
    shapes.into_iter().chain(more).map(board).collect()
}

#[test]
fn the_answer_is_found_on_a_board_of_any_size() {
    for (puzzle, [right, other]) in boards() {
        let lines = |rows: &[Vec<String>], label: &str, gap: &str| {
            let line = |(row, at): (&Vec<_>, u8)| {
                label.replace('#', &at.to_string()) + &row.join(gap) + "\n"
            };
            String::from_iter(rows.iter().zip(1..).map(line))
        };
        let value = |cell: &String| u8::from_str_radix(cell, 17).unwrap();
        let numbers = Vec::from_iter(right.iter().map(|row| Vec::from_iter(row.iter().map(value))));
        let header = String::from_iter((1..=right[0].len()).map(|at| format!("| {at} ")));
        let (grid, packed, decoy) =
            (lines(&right, "", " "), right.concat().concat(), lines(&other, "", " "));
        let cut = lines(&right[..2], "", " ");
        for reply in [
            format!("<ANSWER>\n{grid}</ANSWER>\nAnother one:\n{decoy}"),
            format!(
                "<answer>{decoy}</answer> No: <answer>{packed}</answer>, in <answer> tags for 1 time."
            ),
            format!("<think><answer>{decoy}</answer></think>{grid}"),
            format!("{grid}<reasoning>{decoy}</reasoning>"),
            format!("\\boxed{{{packed}}} is better than\n{decoy}"),
            format!("The sum is \\boxed{{7}}.\n{grid}"),
            format!("| {header}|\n|--|--|\n{}", lines(&right, "| **#** | ", " | ")),
            format!("| r {header}|\n{}| {header}|", lines(&right, "| # | ", " | ")),
            format!("{grid}\n{}", lines(&other, "Column #: ", ", ")),
            format!("Done:\n{:#}\nThat is 1 answer.", json!({ "solution": numbers })),
            format!("Done:\n{:#}", json!(right.concat())),
            format!("Done: {}", json!(numbers)),
        ] {
            let read = puzzle.read_prediction(&reply).map(|own| own.grid.to_string());
            assert_eq!(read.ok(), Some(packed.clone()), "{reply}");
        }
        for reply in [
            format!("<think>{grid}</think>The answer is\n{cut}"),
            format!("{grid}</think><answer>{cut}"),
            format!("<think>{grid}"),
            format!("{grid}So finally <answer>{cut}"),
        ] {
            assert!(puzzle.read_prediction(&reply).is_err(), "{reply}");
        }
    }
}

#[test]
fn only_what_a_reply_asserts_is_a_placement() {
    let puzzle: Puzzle = ".".repeat(16).parse().unwrap();
    for (reply, first_row) in [
        ("r1c1: 1, R1C2 = **2**; r1c3 -> 3. So r1c4 is 4.", "1234"),
        ("- r1c1: 1\n- r1c2: 2\n3. Place 3 in r1c3\nRow 1, column 4 must be 4", "1234"),
        (r#"{"r1c1": 1, "r1c2": "2"} {"row": 1, "col": 3, "value": 3}"#, "123."),
        ("r1c1 = 1. Suppose r1c2 = 2.", "1..."),
        ("r1c4 = 4. r1c1 + r1c2 = 3, and 2 * r1c3 = 4. The sum of r1c1 and r1c3 is 4.", "...4"),
        (r"r1c4 = 4 since r1c1 \times r1c2 = 2 and r1c3 = 4 - r1c1", "...4"),
        ("r1c4 = 4; r1c1 = 1 or 2; r1c2: 2, 3; r1c3 = 3? r1c1 != 2, r1c1 <= 3", "...4"),
        ("If r1c1 = 2, then r1c2 = 3, so r1c1 = 1 and r1c3 = 3.", "1.3."),
        ("Assume r1c1 = 2.\nThen r1c2 = 3, so r1c3 = 4, a contradiction. Thus r1c4 = 4.", "...4"),
        ("r1c1 = 1 because it cannot be 2. It is not true that r1c2 = 3.", "1..."),
        ("r1c1 = 2 <answer>r1c2: 2</answer> r1c3 = 1 <answer>r1c4: 4</answer>", ".2.4"),
    ] {
        let grid = puzzle.read_prediction(reply).unwrap().grid.to_string();
        assert_eq!(&grid[..4], first_row, "{reply}");
    }
}

#[test]
fn moves_count_up_to_the_first_wrong_one() {
    // Its two solutions start with 1234 3412 2143 and 1234 3412 2341.
    let puzzle = "12343412........";
    for (reply, count) in [
        ("r3c1: 2\nr3c2: 1\nr3c3: 4", json!(3)),
        ("r3c1: 2\nr3c2: 4\nr3c3: 4", json!(1)),
        ("r3c2: 1\nr4c2: 1\nr3c1: 2", json!(1)),
        ("r1c1 = 1 is given, so r3c1 = 2", json!(1)),
        ("<ANSWER>r3c1: 2</ANSWER><ANSWER>r3c1: 2\nr3c2: 1</ANSWER>", json!(1)),
        ("<ANSWER>r5c1: 2\nr3c1: 2</ANSWER>", json!(0)),
        ("1234341221434321", json!(null)),
    ] {
        let scored = checked(&json!({ "puzzle": puzzle, "prediction": reply }));
        assert_eq!(scored["right_moves"], count, "{reply}");
    }
}

#[test]
fn a_record_of_sudoku_bench_is_scored_against_its_solution() {
    let record = |elements: Value, solution: &str, prediction: &str| {
        json!({
            "rules": "Digits on a line count double.", "initial_board": ".".repeat(16), "rows": 4,
            "cols": 4, "visual_elements": elements.to_string(), "solution": solution,
            "prediction": prediction,
        })
    };
    let cage = |style, value, cells: &str| json!({ "type": "cage", "style": style, "value": value, "cells": Vec::from_iter(cells.split(' ')) });
    let line = json!({ "type": "lines", "coords": ["r1c1", "r2c1"], "color_name": "red" });
    let (stated, other) = ("1234341221434321", "1324241331424231");
    // The line doubles the 1, so only the other grid keeps the cage as it is typed.
    let doubled = json!([cage("killer", "4", "r1c1 r1c2"), line]);
    let scored = checked(&record(doubled.clone(), stated, stated));
    assert_eq!(
        (&scored["solved"], &scored["notices"][0]["kind"]),
        (&json!(true), &json!("unenforced"))
    );
    assert_eq!(checked(&record(doubled.clone(), stated, other))["solved"], false);
    assert_eq!(checked(&record(doubled.clone(), stated, "r1c1: 1\nr1c2: 3"))["right_moves"], 1);
    run("check", record(doubled, "1239391221939321", stated).to_string()).failed(2, &["digit 9"]);

    let read = |elements| Puzzle::read(record(elements, stated, "").to_string()).unwrap();
    let rows = [cage("box", "", "r1c1 r1c2 r1c3 r2c1"), cage("box", "", "r1c4 r2c2 r2c3 r2c4")];
    let (jigsaw, partial) =
        (read(json!(rows)), read(json!([rows[0], cage("killer", "<9", "r4c4")])));
    assert_eq!(jigsaw.regions()[..8], [2, 2, 2, 3, 2, 3, 3, 3].map(Some));
    assert_eq!(jigsaw.prose(), "Digits on a line count double.");
    assert!(partial.clues().is_empty() && partial.prose().lines().count() == 3);
}

#[test]
fn a_transform_moves_every_copy_in_place() {
    let record = |puzzle: Grid| {
        let solution = solution_of(&puzzle);
        json!({
            "puzzle": puzzle.to_string(),
            "prompt": format!("Fill in 1 to 9.\n{}Go!", rows(&puzzle, "#: ", " ", "\n").replace('0', "_")),
            "more": {"index": 3, "rows": Vec::from_iter(solution.digits().chunks(9))},
        })
    };
    let moved = run("transform --random --seed 1", record(puzzle(0)).to_string()).ok();
    let moved: Value = serde_json::from_str(&moved).unwrap();
    let board = grid(moved["puzzle"].as_str().unwrap());
    assert_ne!(board, puzzle(0));
    assert_eq!(moved, record(board));
}

#[test]
fn a_copy_that_cannot_be_moved_is_named() {
    let prompt = rows(&puzzle(0), "", " ", "\n").replace('0', "blank");
    let record = json!({"puzzle": puzzle(0).to_string(), "prompt": prompt});
    run("transform --random", record.to_string()).failed(2, &["`prompt` holds a copy"]);
}
