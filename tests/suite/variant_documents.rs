//! What a document says is enforced, refused or told, and its link holds it for SudokuPad.

use ninefold::Budget;
use ninefold::variant::{Error, Grid, Puzzle, Solver};
use serde_json::{Value, json};

const SOLUTION: &str = "1234341243212143";

/// An empty board with these keys, of which `corner` stands for the first cell.
fn text(size: usize, mut more: Value) -> String {
    more["grid"] = json!(vec![vec![json!({}); size]; size]);
    if let Some(cell) = more.as_object_mut().unwrap().remove("corner") {
        more["grid"][0][0] = cell;
    }
    more["size"] = size.into();
    more.to_string()
}

fn read(more: Value) -> Result<Puzzle, Error> {
    text(4, more).parse()
}

fn count(puzzle: &Puzzle) -> u64 {
    Solver::new().count(puzzle, u64::MAX, Budget::UNLIMITED).unwrap()
}

fn is_unenforced(puzzle: &Puzzle) -> bool {
    puzzle.notices().contains(&ninefold::variant::Notice::Unenforced)
}

/// What SudokuPad gets.
fn linked(puzzle: &Puzzle) -> Value {
    let link = puzzle.to_link();
    let back: Puzzle = link.parse().unwrap();
    assert_eq!((back.to_link(), back.givens()), (link.clone(), puzzle.givens()));
    assert_eq!(is_unenforced(&back), is_unenforced(puzzle));
    let packed = link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let units = lz_str::decompress_from_base64(packed).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn a_key_that_could_be_a_rule_is_refused_by_name_and_the_givens_remain() {
    let (two, line) = (["R2C1", "R2C2"], [["R2C1", "R2C2"]]);
    for (mut more, cause) in [
        (
            json!({ "killercage": [{ "cells": two, "sum": 3 }] }),
            "`killercage` 1: unknown key `sum`: expected `cells` or `value`",
        ),
        (json!({ "renban": [{ "lines": line, "value": "3" }] }), "`renban` 1: unknown key `value`"),
        (json!({ "extraregion": [{ "cells": two, "value": 3 }] }), "unknown key `value`"),
        (json!({ "quadruple": [{ "cells": two, "digits": [1] }] }), "unknown key `digits`"),
        (json!({ "odd": [{ "cell": "R2C1", "cells": two }] }), "unknown key `cells`"),
        (json!({ "corner": { "box": 1 } }), "R1C1: unknown key `box`"),
        (json!({ "corner": { "parity": "prime" } }), "R1C1: `parity`: expected Odd or Even"),
        (json!({ "corner": { "region": 1 } }), "has 3 cells"),
        (json!({ "fog": [1] }), "unknown rule `fog`"),
        (json!({ "solution": "123" }), "`solution`: expected 16 cells, found 3"),
        (json!({ "solution": "1".repeat(36) }), "`solution`: it is 6×6"),
    ] {
        (more["corner"]["value"], more["corner"]["given"]) = (2.into(), true.into());
        let error = read(more).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.givens().unwrap().to_string(), "2...............");
    }
    assert_eq!(
        read(json!({ "corner": { "value": 5, "given": true } })).unwrap_err().givens(),
        None
    );
}

#[test]
fn looks_notes_and_empty_keys_are_no_rules() {
    let corner =
        json!({ "highlight": "#FF0000", "cornerPencilMarks": [1], "_region": 0, "box": null });
    let clue = json!({ "cell": "R1C1", "value": "", "sum": null, "outlineC": "#000000" });
    assert_eq!(count(&read(json!({ "corner": corner, "odd": [clue] })).unwrap()), 144);
}

#[test]
fn a_repeated_key_and_too_long_a_text_are_refused() {
    let cage = text(4, json!({ "killercage": [{ "cells": ["R1C1"], "value": "1" }] }));
    for (twice, key) in [
        (cage.replacen('{', r#"{"killercage":[],"#, 1), "killercage"),
        (cage.replace(r#""value""#, r#""value":"2","value""#), "value"),
    ] {
        let link = format!("https://sudokupad.app/fpuzzles{}", lz_str::compress_to_base64(&twice));
        for text in [twice, link] {
            let error = text.parse::<Puzzle>().unwrap_err().to_string();
            assert!(error.contains(&format!("the key `{key}` is repeated")), "{error}");
        }
    }
    let long = format!("{{ no JSON {}", "x".repeat(4 << 20));
    assert!(long.parse::<Puzzle>().unwrap_err().to_string().contains("may have 4194304 bytes"));
}

#[test]
fn a_solution_is_read_as_setters_write_it() {
    let grid: Grid = SOLUTION.parse().unwrap();
    let texts = Vec::from_iter(SOLUTION.chars().map(String::from));
    let rows = Vec::from_iter(grid.digits().chunks(4));
    for solution in
        [json!(SOLUTION), json!(texts), json!(texts.join(",")), json!(grid.digits()), json!(rows)]
    {
        let puzzle = read(json!({ "solution": solution })).unwrap();
        assert_eq!(puzzle.stated_solution().as_ref(), Some(&grid), "{solution}");
        assert_eq!(linked(&puzzle)["solution"], json!(grid.digits()));
    }
    let caged =
        read(json!({ "cage": [{ "cells": [], "value": format!("solution: {SOLUTION}") }] }))
            .unwrap();
    assert_eq!((caged.stated_solution(), is_unenforced(&caged)), (Some(grid), false));
    for none in [
        json!(""),
        json!([]),
        json!(vec![0; 16]),
        json!(vec!["."; 81]),
        json!(SOLUTION.replace('4', "?")),
    ] {
        assert_eq!(read(json!({ "solution": none })).unwrap().stated_solution(), None, "{none}");
    }
}

#[test]
fn only_a_setter_s_own_words_and_drawings_may_hold_other_rules() {
    let line = [["R1C1", "R1C2"]];
    let marked = json!([{ "lines": line, "fromConstraint": "Renban" }]);
    let sum = json!([{ "cell": "R0C1", "value": "1" }]);
    let label = |cell| json!([{ "cells": [cell], "value": "1", "fromConstraint": "X Sum" }]);
    for (more, has_prose, has_drawings) in [
        (json!({ "ruleset": "Normal sudoku rules apply." }), false, false),
        (
            json!({ "ruleset": "- Standard 4x4 Sudoku rules\n\nEach row, column and 2×2 box contains 1-4 once." }),
            false,
            false,
        ),
        (json!({ "ruleset": "Normal sudoku rules apply. The corners are odd." }), true, false),
        (json!({ "ruleset": "Normal sudoku rules do not apply." }), true, false),
        (json!({ "ruleset": "Each row and column holds the digits 1 to 3." }), true, false),
        (json!({ "ruleset": ["Углы нечётные"] }), true, false),
        (json!({ "renban": [{ "lines": line }], "line": marked }), false, false),
        (
            json!({ "renban": [{ "lines": line }], "line": [{ "lines": [["r1c2", "r1c1"]] }] }),
            false,
            false,
        ),
        (json!({ "line": marked }), false, true),
        (json!({ "xsum": sum, "text": label("R0C1") }), false, false),
        (json!({ "xsum": sum, "text": label("R0C2") }), false, true),
        (json!({ "corner": { "c": "#A8A8A8" } }), false, true),
    ] {
        let puzzle = read(more.clone()).unwrap();
        assert_eq!(!puzzle.prose().is_empty(), has_prose, "{more}");
        assert_eq!(is_unenforced(&puzzle), has_prose || has_drawings, "{more}");
        linked(&puzzle);
    }
}

#[test]
fn a_link_has_each_clue_as_sudokupad_needs_it() {
    let (slant, corner) = (
        ["R1C2", "R2C1"],
        json!({ "cell": "R2C0", "direction": "UR", "cells": ["R1C1"], "value": "1" }),
    );
    for (more, key, expected) in [
        (
            json!({ "littlekillersum": [{ "cells": slant, "value": 5 }] }),
            "littlekillersum",
            json!([{ "cell": "R0C3", "direction": "DL", "cells": slant, "value": "5" }]),
        ),
        (json!({ "littlekillersum": [corner] }), "littlekillersum", json!([corner])),
        (
            json!({ "littlekillersum": [{ "cells": ["R1C1", "R3C2"], "value": 5 }], "ruleset": "Hello" }),
            "ruleset",
            json!("Hello\nThe digits in R1C1 and R3C2 add up to 5."),
        ),
        (
            json!({ "difference": [{ "cells": ["r1c1", "R01c2"] }] }),
            "difference",
            json!([{ "cells": ["R1C1", "R1C2"] }]),
        ),
        (
            json!({ "quadruple": [{ "cells": slant }] }),
            "quadruple",
            json!([{ "cells": slant, "values": [] }]),
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C2"], "lines": [["R1C2"], slant] }] }),
            "arrow",
            json!([{ "cells": ["R1C2"], "lines": [slant] }]),
        ),
        (json!({ "corner": { "parity": "Odd" } }), "odd", json!([{ "cell": "R1C1" }])),
        (json!({ "diagonal+": false }), "diagonal+", Value::Null),
    ] {
        let puzzle = read(more).unwrap();
        assert_eq!(linked(&puzzle)[key], expected);
        assert_eq!(count(&puzzle.to_link().parse().unwrap()), count(&puzzle));
    }
}

#[test]
fn a_link_shows_given_marks_and_has_letters_where_a_solution_is_checked() {
    let link = linked(&read(json!({ "corner": { "givenPencilMarks": [1, 3] } })).unwrap());
    assert_eq!(link["grid"][0][0]["centerPencilMarks"], json!([1, 3]));
    assert!(link["ruleset"].as_str().unwrap().contains("small digits"));

    let digits = Vec::from_iter((0..144).map(|cell| 12 - cell % 12));
    let more = json!({ "corner": { "value": 12, "given": true }, "solution": digits });
    let puzzle: Puzzle = text(12, more).parse().unwrap();
    let link = linked(&puzzle);
    assert_eq!(link["grid"][0][0]["value"], "c");
    assert_eq!(
        link["solution"].as_array().unwrap()[..4],
        [json!("c"), json!("b"), json!("a"), json!(9)]
    );
    assert_eq!(puzzle.to_link().parse::<Puzzle>().unwrap().to_fpuzzles(), puzzle.to_fpuzzles());
}

#[test]
fn clues_mean_what_they_mean_to_other_solvers() {
    let count = |more| count(&read(more).unwrap());
    assert_eq!(count(json!({ "corner": { "parity": "Even" } })), 144);
    assert_eq!(
        count(json!({ "littlekillersum": [{ "cell": "R0C1", "direction": "DR", "value": "0" }] })),
        288
    );

    // The grid has 1 beside 2 too, which no dot forbids.
    let dots =
        [["R2C2", "R2C3"], ["R4C2", "R4C3"]].map(|cells| json!({ "cells": cells, "value": "4" }));
    let obeys = |dots: &[Value]| {
        let puzzle = read(json!({ "negative": ["ratio"], "ratio": dots })).unwrap();
        puzzle.violation(&SOLUTION.parse().unwrap()).is_none()
    };
    assert_eq!([obeys(&dots), obeys(&dots[1..]), obeys(&[])], [true, false, false]);

    let puzzle: Puzzle = text(
        6,
        json!({ "regionsumline": [{ "lines": [["R1C3", "R1C4", "R2C4", "R2C3", "R1C3"]] }] }),
    )
    .parse()
    .unwrap();
    assert_eq!(Solver::new().count(&puzzle, 2, Budget::UNLIMITED), Ok(2));
}
