//! Boards that are no usual square. `variants.rs` holds each rule to its definition on them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ninefold::picture::Picture;
use ninefold::variant::{Error, Game, Grid, Puzzle, Solver, Verdict};
use ninefold::{Budget, Level};
use serde_json::{Value, json};

use crate::common::command::run;
use crate::variant_steps::sound_steps;

const ALL: Budget<'static> = Budget::UNLIMITED;
const SAMURAI: &str = include_str!("../data/samurai.txt");
const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

fn empty(size: usize, [rows, columns]: [usize; 2], mut keys: Value) -> Result<Puzzle, Error> {
    (keys["size"], keys["grid"]) = (size.into(), json!(vec![vec![json!({}); columns]; rows]));
    keys.to_string().parse()
}

fn count(puzzle: &Puzzle) -> u64 {
    Solver::new().count(puzzle, u64::MAX, ALL).unwrap()
}

fn solution(puzzle: &Puzzle) -> Grid {
    puzzle.solve(ALL).unwrap().value.proper().unwrap()
}

#[test]
fn a_samurai_s_solution_is_five_classic_ones_and_its_steps_are_sound() {
    let puzzle: Puzzle = SAMURAI.parse().unwrap();
    let (givens, solution) = (puzzle.givens(), solution(&puzzle));
    let mut several = 0;
    for (top, left) in CORNERS {
        let part = |grid: &Grid| {
            let digit = |at: usize| grid.get(top + at / 9, left + at % 9).unwrap_or(0);
            ninefold::Grid::from_digits(std::array::from_fn(digit)).unwrap()
        };
        assert_eq!(part(&solution).solves(part(&givens)), Ok(()));
        several += usize::from(ninefold::Solver::new().solve(&part(&givens)).status() == 2);
    }
    assert!(several > 0, "the grids must need each other");
    assert_eq!((solution.to_string().len(), solution.get(0, 9)), (369, None));
    let steps = sound_steps(&puzzle, solution.digits());
    assert!(steps.iter().any(|step| step.to_string().contains("the box of r7c10")));
}

#[test]
fn a_samurai_is_read_in_each_layout_and_from_each_format() {
    let expected = format!("1 {}\n", solution(&SAMURAI.parse().unwrap()));
    let without_gaps = run("convert -f pretty", SAMURAI).ok().replace(|own: char| own > '~', " ");
    let dense = SAMURAI.replace(' ', "").replace('0', ".");
    let mut texts = vec![SAMURAI.replace(' ', ","), dense.replace('\n', ""), dense, without_gaps];
    let formats = ["line", "grid", "pretty", "csv", "json", "link", "fpuzzles"];
    texts.extend(formats.map(|format| run(&format!("convert -f {format}"), SAMURAI).ok()));
    for text in texts {
        assert_eq!(run("solve -f line", &text).ok(), expected, "{text}");
    }
    assert_eq!(run("solve -f line", [SAMURAI; 2].join("\n")).ok(), expected.repeat(2));
    let rows = Vec::from_iter(SAMURAI.lines());
    for (text, cause) in [
        (rows[..20].join("\n"), "expected 21 rows, found 20"),
        (SAMURAI.replace(rows[15], &rows[15][2..]), "21 cells in row 16, found 20"),
        (format!("{}7{}", &SAMURAI[..20], &SAMURAI[21..]), "R1C11 lies between the grids"),
    ] {
        run("solve", text).failed(2, &[cause]);
    }
}

/// Latin rectangles are counted by a formula, and the others by a naive search.
#[test]
fn empty_boards_have_their_counts() {
    let of = |size, sides, shape| count(&empty(size, sides, json!({ "shape": shape })).unwrap());
    assert_eq!(of(4, [2, 4], json!({ "rows": 2, "boxes": "none" })), 24 * 9);
    assert_eq!(of(5, [5, 2], json!({ "columns": 2 })), 120 * 44);
    // Most solutions lack a digit, and so have fewer renamings.
    assert_eq!(of(6, [2, 2], json!({ "rows": 2, "columns": 2 })), 5 * 5 * 5 * 5 + 5);
    assert_eq!(of(4, [4, 4], json!({ "least": 0 })), 288);
    assert_eq!(of(6, [6, 6], json!({ "boxes": "3x2" })), 28_200_960);
    // Each way to fill the box that they share leaves 12 to either grid.
    assert_eq!(of(4, [6, 6], json!({ "grids": ["R1C1", "R3C3"] })), 24 * 12 * 12);
}

#[test]
fn a_board_is_described_and_read_back_whole() {
    for (size, sides, shape, words) in [
        (8, [6, 8], json!({ "rows": 6 }), "a 6×8 puzzle"),
        (9, [9, 9], json!({ "least": 0 }), "a 9×9 puzzle with the digits 0 to 8"),
        (16, [16, 16], json!({ "least": 0 }), "a 16×16 puzzle with the digits 0 to 15"),
        (9, [6, 6], json!({ "rows": 6, "columns": 6 }), "a 6×6 puzzle with the digits 1 to 9"),
        (6, [6, 6], json!({ "boxes": "3x2" }), "a 6×6 puzzle with 3×2 boxes"),
        (6, [6, 6], json!({ "boxes": "none" }), "a 6×6 puzzle with no boxes"),
        (9, [15, 15], json!({ "grids": ["R7C7", "R1C1"] }), "a 15×15 puzzle with 2 grids"),
    ] {
        let blank = empty(size, sides, json!({ "shape": shape })).unwrap();
        let first = |grid: &Grid| ControlFlow::Break(grid.clone());
        let full = Solver::new().for_each_solution(&blank, ALL, first).unwrap();
        let full = full.break_value().unwrap();
        let givens = blank.geometry().read(&format!(".{}", &full.to_string()[1..])).unwrap();
        let puzzle = blank.with_givens(&givens).unwrap().with_solution(&full);
        assert_eq!(puzzle.description(), words);
        for text in [puzzle.to_line(), puzzle.to_link(), puzzle.to_fpuzzles()] {
            let read: Puzzle = text.parse().unwrap();
            assert_eq!((&read, read.notices()), (&puzzle, vec![]), "{words}");
            assert_eq!(read.stated_solution().as_ref(), Some(&full), "{words}");
            assert_eq!(Puzzle::parse_printed(&text), Ok(read));
        }
        let row = json!({ "puzzle": puzzle.to_link(), "guess": full.to_string() }).to_string();
        let checked = run("check --prediction guess -f json", row).ok();
        assert!(checked.contains(r#""solved":true"#), "{words}: {checked}");
    }
}

#[test]
fn digits_from_zero_are_told_and_drawn_as_they_are() {
    let puzzle: Puzzle = ".Shape~4x4~0-3.~R1C2_1~R2C1_2~R4C4_0.Cage~1~R3C3~R4C3".parse().unwrap();
    assert_eq!(Solver::new().solve(&puzzle, ALL), Ok(Verdict::NoSolution));
    let text = ".Shape~4x4~0-3.~R1C2_1~R1C3_2~R3C1_1~R4C4_0.Cage~5~R2C1~R2C2.Thermo~R4C1~R4C2";
    let puzzle: Puzzle = text.parse().unwrap();
    assert!(Puzzle::parse_printed(text).is_err());
    assert_eq!(run("solve -f grid", text).ok(), "1\n0 1 2 3\n3 2 0 1\n1 0 3 2\n2 3 1 0\n");
    run("convert -f grid", ".Shape~4x4~0-3").failed(2, &["cannot hold"]);
    let mut game = Game::new(puzzle);
    assert_eq!(game.survey().cages[0].sets, [[2, 3]]);
    game.enter(0, 3, 0).unwrap();
    let hint = game.hint(ALL).unwrap().unwrap();
    assert_eq!(hint.mistakes[0].candidate.digit, 0);
    assert!(hint.advice(Level::Full).contains("0 in r1c4"), "{}", hint.advice(Level::Full));
    game.erase(0, 3);
    assert!(game.enter(0, 3, 4).is_err() && game.filled().to_string() == ".12.....1......0");
    let svg = Picture::of_variant_solution(&game, &solution(game.puzzle())).svg();
    let texts = BTreeSet::from_iter(svg.split("</text>").filter_map(|own| own.rsplit('>').next()));
    assert!(texts.contains("0") && !texts.contains("4"), "{texts:?}");
    assert!(svg.contains("the digits 0 to 3"));
}

#[test]
fn a_shape_or_a_rule_that_does_not_fit_is_refused_with_its_cause() {
    let two = json!({ "grids": ["R1C1", "R3C3"] });
    let far = json!({ "grids": ["R1C1", "R1C17", "R17C1"] });
    let zero = json!([{ "cells": ["R1C1"], "value": "0" }]);
    for (size, sides, keys, cause) in [
        (4, [5, 4], json!({ "shape": { "rows": 5 } }), "each side must be from 2 to 4"),
        (4, [4, 4], json!({ "shape": { "rows": 3 } }), "`grid`: expected a list of 3 rows"),
        (4, [4, 4], json!({ "shape": { "least": 2 } }), "from 0 or 1"),
        (4, [4, 4], json!({ "shape": { "cols": 4 } }), "`shape`: unknown key `cols`"),
        (6, [6, 6], json!({ "shape": { "boxes": "4x2" } }), "do not fill a 6×6 board"),
        (6, [6, 6], json!({ "shape": { "boxes": "2x2" } }), "has 4 cells, and needs 6"),
        (4, [4, 4], json!({ "shape": { "grids": ["R1C1"] } }), "2 to 6 different grids"),
        (4, [4, 4], json!({ "shape": { "grids": ["R1C1", "R99C1"] } }), "within 33 rows"),
        (16, [32, 32], json!({ "shape": far }), "384 cells, and this has 768"),
        (4, [6, 6], json!({ "shape": two, "diagonal+": true }), "needs a square board"),
        (4, [6, 6], json!({ "shape": two, "xsum": [{ "cell": "R0C1" }] }), "of one grid"),
        (4, [6, 6], json!({ "shape": two, "odd": [{ "cell": "R1C6" }] }), "R1C6 is not on"),
        (4, [4, 4], json!({ "shape": { "least": 0 }, "killercage": zero }), "0 could be a sum"),
    ] {
        let message = empty(size, sides, keys).unwrap_err().to_string();
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
}
