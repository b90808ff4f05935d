//! ISS's text and links, and SudokuMaker's links.

use ninefold::Budget;
use ninefold::variant::{Notice, Puzzle, Solver};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;
use crate::common::command::run;
use crate::common::definitions::small_grids;

const BOXES: [i32; 16] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];
const DIAGONAL: &str = ".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C1_1~R1C2_2~R3C2_3";
const SOLVED: &str = "1 1234341243212143\n";

/// Whether a 4×4 grid, in reading order, obeys a rule.
type Rule = fn(&[u8]) -> bool;

/// Items for a 4×4 board, with what they mean.
const ITEMS: &[(&str, Rule)] = &[
    (".~R1C1_1_3~r2c3_2", |g| g[0] % 2 == 1 && g[6] == 2),
    (".Diagonal~1", |g| differ(&[g[3], g[6], g[9], g[12]])),
    (".Windoku", |g| differ(&[g[5], g[6], g[9], g[10]])),
    (".Jigsaw~0111101111011110", |g| differ(&[g[0], g[5], g[10], g[15]])),
    (".Thermo~R1C1~R2C2~R2C3", |g| g[0] < g[5] && g[5] < g[6]),
    (".Whisper~2~R1C1~R2C2", |g| g[0].abs_diff(g[5]) >= 2),
    (".Modular~2~R1C1~R2C2~R3C3", |g| (g[0] + g[5]) % 2 == 1 && (g[5] + g[10]) % 2 == 1),
    (".DoubleArrow~R2C2~R2C3~R3C2~R2C2", |g| 2 * g[5] == g[6] + g[9]),
    (".PillArrow~2~R1C2~R1C1~R2C1~R2C3~R3C3~R4C4", |g| {
        10 * g[0] + g[1] == g[4] + g[6] + g[10] + g[15]
    }),
    (".Cage~7~R1C1~R2C3~R2C3", |g| g[0] + 2 * g[6] == 7 && g[0] != g[6]),
    (".Sum~-1_=_2_-3~R1C1~R2C3", |g| 2 * g[0] + 1 == 3 * g[6]),
    (".EqualSum~R1C1~R1C2~-~R3C3", |g| g[0] + g[1] == g[10]),
    (".GreaterThan~R1C2~R1C1~R2C2~R1C3", |g| g[1] > g[0].max(g[5]).max(g[2])),
    (".SameValues~2~R1C1~R1C2~R3C3~R4C3", |g| g[0] * g[1] == g[10] * g[14]),
    (".LookAndSay~2104~R1C1~R2C3~R3C2", |g| {
        let cells = [g[0], g[6], g[9]];
        cells.iter().filter(|&&digit| digit == 1).count() == 2 && !cells.contains(&4)
    }),
    (".ContainAtLeast~3~R1C1~R2C3", |g| g[0] == 3 || g[6] == 3),
    (".Quad~R2C2~1~1", |g| [g[5], g[10]] == [1, 1] || [g[6], g[9]] == [1, 1]),
    (".LittleKiller~5~R1C2.LittleKiller~6~R3C4", |g| g[1] + g[4] == 5 && g[11] + g[6] + g[1] == 6),
    (".Skyscraper~C2~~1.NumberedRoom~R1~3~", |g| g[13] == 4 && g[usize::from(g[0]) - 1] == 3),
    (".Indexing~C~R2C1", |g| g[3 + usize::from(g[4])] == 1),
    (".Or.~R1C1_1~R1C2_2.And.V~R3C3~R3C4.~R4C4_2.End.End", |g| {
        g[..2] == [1, 2] || (g[10] + g[11] == 5 && g[15] == 2)
    }),
    (".Replicate~R~R2C2.Thermo~R2C2~R2C3.End", |g| g[5] < g[6] && g[9] < g[10]),
    (".Pair~Gi~_Up%2Ehill~R1C1~R1C2~~R3C3~R4C3", |g| {
        [(g[0], g[1]), (g[10], g[14])].iter().all(|(a, b)| a < b && a + b != 5)
    }),
    (".Binary~-fP~~R1C1~R1C2", |g| g[..2] != [3, 4]),
    (".PairX~32O~_~R1C1~R2C3~R3C2", |g| ![g[0] + g[6], g[0] + g[9], g[6] + g[9]].contains(&5)),
    (".Regex~MS4qNHxbMjNdKw==~R1C1~R2C3~R3C2", |g| {
        matches!([g[0], g[6], g[9]], [1, _, 4] | [2 | 3, 2 | 3, 2 | 3])
    }),
    (".NFA~RNXsPw3jAA~_~R1C1~R2C3~R3C2", |g| (g[0] + g[6] + g[9]) % 3 == 1),
    // It has two starts, and two moves for one digit.
    (".NFA~BOY6CRnkYTVxYA~_~R1C1~R2C3~R3C2", |g| {
        matches!([g[0], g[6], g[9]], [1, 1, 1] | [4, 2, _] | [_, 4, 2])
    }),
    (
        ".NFA~UQIXxDIUIPjIUx_kKZCflMhS_mQpjboUxwQzUx4zhiyB0nDCL1pOF7VpO9zVpe9zVvg9zQ\
         ~_~R1C1~R1C2~-~R3C3~~R4C4~-~R2C1",
        |g| g[0] + g[1] == g[10] && g[15] == g[4],
    ),
];

/// The same for SudokuMaker.
const CONSTRAINTS: &[(&str, Rule)] = &[
    (r#"{"type":11},{"type":10,"disabled":true}"#, |g| differ(&[g[3], g[6], g[9], g[12]])),
    (r#"{"type":100,"cells":[6]}"#, |g| g[6] % 2 == 0),
    (r#"{"type":201,"clues":[{"edge":10,"value":3},{"edge":7,"value":2}]}"#, |g| {
        g[5] * g[6] == 3 && [2, 8].contains(&(g[3] * g[7]))
    }),
    (r#"{"type":202,"clues":[{"edge":1,"value":5}],"negative":[3]}"#, |g| {
        let beside = (0..16).filter(|at| at % 4 < 3).map(|at| g[at] + g[at + 1]);
        g[0] + g[1] == 5 && beside.chain((0..12).map(|at| g[at] + g[at + 4])).all(|sum| sum != 3)
    }),
    (r#"{"type":300,"slow":true,"thermometers":[[0,6,9]]}"#, |g| g[0] <= g[6] && g[6] <= g[9]),
    (r#"{"type":301,"cages":[{"cells":[0,6],"value":0}]}"#, |g| g[0] != g[6]),
    (r#"{"type":302,"groups":[[0,6]]}"#, |g| g[0] == g[6]),
    (r#"{"type":303,"clues":[{"corner":2,"digits":[4]}]}"#, |g| g[1] == 4 || g[2] == 4),
    (r#"{"type":304,"cages":[{"cells":[0,6],"value":"13"}]}"#, |g| (g[0] == 3) != (g[6] == 3)),
    (r#"{"type":16,"groups":[6]}"#, |g| {
        let squares = (0..11).filter(|at| at % 4 < 3);
        squares
            .map(|at| [g[at], g[at + 1], g[at + 4], g[at + 5]])
            .all(|own| own.iter().any(|&d| d < 3))
    }),
    (r#"{"type":406,"lines":[[0,5,10]],"groups":[6,24]}"#, |g| {
        (g[0] > 2) != (g[5] > 2) && (g[0] > 2) == (g[10] > 2)
    }),
    (r#"{"type":408,"bulbsWithArrows":[{"bulbCells":[5],"arrows":[[5,6,9]]}]}"#, |g| {
        g[5] == g[6] + g[9]
    }),
    (r#"{"type":500,"clues":[{"outerCell":3,"diagonal":1,"value":5}]}"#, |g| g[1] + g[4] == 5),
    (r#"{"type":503,"clues":[{"outerCell":17,"value":1}]}"#, |g| g[7] == 4),
    (r#"{"type":600,"cells":[1]}"#, |g| g[4 * usize::from(g[1]) - 3] == 1),
];

fn differ(digits: &[u8]) -> bool {
    (1..digits.len()).all(|last| !digits[..last].contains(&digits[last]))
}

/// A 4×4 board with its boxes, these constraints and these keys.
fn saved(constraints: &str, keys: Value) -> String {
    let mut all: Vec<Value> = serde_json::from_str(&format!("[{constraints}]")).unwrap();
    all.extend([json!({ "type": 0 }), json!({ "type": 1, "regions": BOXES })]);
    let mut puzzle = json!({ "cells": vec![json!({}); 16], "constraints": all });
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string()
}

fn maker_link(saved: &str) -> String {
    format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(saved))
}

fn count(puzzle: &Puzzle) -> u64 {
    Solver::new().count(puzzle, u64::MAX, Budget::UNLIMITED).unwrap()
}

fn cause(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn each_rule_allows_the_grids_that_obey_it_and_is_read_back() {
    let grids = small_grids(&BOXES.map(Some));
    let items = ITEMS.iter().map(|&(item, rule)| (item, format!(".Shape~4x4{item}"), rule));
    let links =
        CONSTRAINTS.iter().map(|&(own, rule)| (own, maker_link(&saved(own, json!({}))), rule));
    for (name, text, rule) in items.chain(links) {
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        for grid in &grids {
            let digits = ninefold::variant::Grid::from_digits(grid.clone()).unwrap();
            assert_eq!(puzzle.violation(&digits).is_none(), rule(grid), "{name}: {digits}");
        }
        assert_eq!(count(&puzzle), grids.iter().filter(|grid| rule(grid)).count() as u64, "{name}");
        for written in [puzzle.to_fpuzzles(), puzzle.to_link()] {
            assert_eq!(written.parse::<Puzzle>().unwrap(), puzzle, "{name}");
        }
    }
}

#[test]
fn a_dot_does_not_lift_their_rule_against_consecutive_digits() {
    let dot = ".Shape~6x6.BlackDot~R1C1~R1C2.~R1C1_1";
    let has_solution = |more| {
        let puzzle: Puzzle = format!("{dot}{more}").parse().unwrap();
        Solver::new().count(&puzzle, 1, Budget::UNLIMITED).unwrap() > 0
    };
    assert!(has_solution("") && !has_solution(".AntiConsecutive"));
}

#[test]
fn they_are_read_wherever_a_puzzle_is() {
    let link = format!(
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q={}&mode=all",
        DIAGONAL.replace('~', "%7E")
    );
    let lines = format!("# From https://sudokupad.app/abc\n{}\n", DIAGONAL.replace('.', "\n\n."));
    let mut cells = vec![json!({}); 16];
    for (cell, digit) in [(0, 1), (1, 2), (9, 3)] {
        cells[cell] = json!({ "given": true, "value": digit });
    }
    let maker = maker_link(&saved(r#"{"type":10},{"type":11}"#, json!({ "cells": cells })));
    let puzzle: Puzzle = DIAGONAL.parse().unwrap();
    for text in [DIAGONAL, &link, &lines, &maker] {
        assert_eq!(Puzzle::read(text).unwrap(), puzzle, "{text}");
        let record = json!({ "id": 1, "puzzle": text }).to_string();
        for file in [text, &record, &format!("id,puzzle\n1,\"{text}\"\n")] {
            assert_eq!(run("solve --format line", file).ok(), SOLVED, "{file}");
        }
    }
    assert_eq!("12.......3......\n\n.Diagonal~1.Diagonal~-1".parse::<Puzzle>().unwrap(), puzzle);
    let list = format!("{DIAGONAL}\n{DIAGONAL}\n");
    assert!(Puzzle::read(&list).unwrap_err().to_string().contains("one `Shape`"));
    assert_eq!(run("solve --format line --input-format line", &list).ok(), SOLVED.repeat(2));
    run("solve", &list).failed(2, &["one puzzle or several"]);
}

#[test]
fn a_setters_words_and_solution_are_kept() {
    let solution = "1234341243212143";
    let cells = Vec::from_iter(solution.bytes().map(|digit| json!({ "value": digit - b'0' })));
    let keys = json!({ "name": "Two", "author": "é", "comment": "Mind the fog.", "cells": cells });
    let link = maker_link(&saved(r#"{"type":2000,"lines":[[{"x":0,"y":0}]]}"#, keys));
    let puzzle: Puzzle = link.parse::<Puzzle>().unwrap().to_link().parse().unwrap();
    assert_eq!((puzzle.title(), puzzle.author()), (Some("Two"), Some("é")));
    assert_eq!(puzzle.prose(), "Mind the fog.\nSudokuMaker shows drawings that are left out here.");
    assert_eq!(puzzle.stated_solution().unwrap().to_string(), solution);
    assert_eq!((puzzle.givens().clue_count(), puzzle.notices()), (0, vec![Notice::Unenforced]));
}

#[test]
fn what_cannot_be_enforced_is_refused_with_its_cause() {
    let copies = format!(".Replicate~{}", "_".repeat(13));
    for (text, expected) in [
        (".Shape~4x6~5", "the board is 4×6"),
        (".Shape~9x9~0-16", "from 0 to 16"),
        (".Shape~4x6.Diagonal~1", "needs a square"),
        (".Shape~4x4~6.RegionSameValues", "lack some digits"),
        (".Shape~9x9~~Raw", "may repeat"),
        (".~VA_1.Var~A", "extra cells"),
        (".ChaosConstruction", "regions that the solver must find"),
        (".AntiQueen", "`AntiQueen`"),
        (".AntiKnight~2", "arguments"),
        (".Sum~3_x~R1C1", "`3_x`"),
        (".Thermo~R1C1~RaC1", "`RaC1`"),
        (".WhiteDot~R1C1~R3C3", "side neighbours"),
        (".XSum~R1~8~.XSum~R1~9~", "same place"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "within `Or`"),
        (".Replicate~AE.Thermo~R1C1~R1C2.End", "off the board"),
        (".NFA~RN~_~R1C1", "damaged"),
        (".Or.AntiKing", "`.End`"),
        (&".Or".repeat(100_000), "8 deep"),
        (&".AntiKing".repeat(120_000), "1048576 characters"),
        (&format!("{}.And.End{}", copies.repeat(6), ".End".repeat(6)), "with its copies"),
    ] {
        assert!(cause(text).contains(expected), "{expected}: {}", cause(text));
    }
    for (constraint, keys, expected) in [
        (r#"{"type":1000,"definition":{"name":"Mine"}}"#, json!({}), "`Mine` is JavaScript"),
        (r#"{"type":77}"#, json!({}), "`77`"),
        (r#"{"type":12,"reach":2}"#, json!({}), "`reach`"),
        (r#"{"type":12,"solverIgnored":true}"#, json!({}), "switched off"),
        (r#"{"type":404,"lines":[],"singleRegionTotals":true}"#, json!({}), "singleRegionTotals"),
        ("", json!({ "minDigit": 2 }), "from 2 to 5"),
        ("", json!({ "type": "custom", "maxDigit": 4 }), "may repeat"),
    ] {
        let cause = cause(&maker_link(&saved(constraint, keys)));
        assert!(cause.contains(expected), "{expected}: {cause}");
    }
}

/// With a few characters changed, or a piece cut out or repeated.
fn mutated(text: &str, marks: &str, g: &mut Gen) -> String {
    let mut text = text.to_owned();
    for _ in 0..=below(g, 2) {
        let (start, mark) = (below(g, text.len()), below(g, marks.len()));
        let end = text.len().min(start + below(g, 12));
        match below(g, 4) {
            0 => text.replace_range(start..end, ""),
            1 => text.insert_str(start, &text.clone()[start..end]),
            _ => text.replace_range(start..=start, &marks[mark..=mark]),
        }
    }
    text
}

#[test]
fn damaged_input_is_refused_or_read_back_whole() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let mut read = [0; 2];
    for round in 0..6000 {
        let items = [(); 2].map(|()| g.choose(ITEMS).unwrap().0).concat();
        let saved = saved(g.choose(CONSTRAINTS).unwrap().0, json!({}));
        let text = match round % 2 {
            0 => format!(".Shape~4x4{}", mutated(&items, ".~_-01234RCAx%", g)),
            _ => maker_link(&mutated(&saved, "0123456789-,[]", g)),
        };
        if let Ok(puzzle) = text.parse::<Puzzle>() {
            let back: Puzzle = puzzle.to_fpuzzles().parse().unwrap();
            assert_eq!((count(&back), &back), (count(&puzzle), &puzzle), "{text}");
            read[round % 2] += 1;
        }
    }
    assert!(read.iter().all(|&count| count > 30), "{read:?}");
}
