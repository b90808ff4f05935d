//! A puzzle's clues as data, and the puzzle in words.

use ninefold::Puzzle;
use ninefold::variant::RuleKind;
use serde_json::{Value, json};

use crate::common::command::run;

fn puzzle(mut keys: Value) -> Puzzle {
    keys["size"] = 4.into();
    keys["grid"] = json!([[{ "value": 1, "given": true }, { "givenPencilMarks": [2, 3] }, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]]);
    keys.to_string().parse().unwrap()
}

#[test]
fn a_puzzle_is_stated_in_full_and_never_read_as_its_givens() {
    let puzzle = puzzle(json!({
        "title": "Small",
        "antiking": true,
        "arrow": [{ "cells": ["R1C1"], "lines": [["R1C1", "R2C1"], ["R1C1", "R2C2"]] }],
        "sandwichsum": [{ "cell": "R5C1", "value": "0" }],
        "relation": [{ "lines": [["R4C1", "R4C2"]], "formula": "a < b", "sentence": "Up!" }],
        "circle": [{ "cells": ["R3C3"] }],
        "solution": "1234341221434321",
    }));
    let text = "\
This is a 4×4 puzzle with anti-king, arrows, sandwich sums and relations. \
The cell r1c2 is in row 1 from the top, and in column 2 from the left.
Title: Small
Rules:
- Each row, column and box holds the digits 1 to 4 once.
  - A box is 2 rows high and 2 columns wide.
- Cells that are a king's move apart hold different digits.
- The digits along an arrow add up to the number in its circle.
  - arrow: r2c1, from its circle in r1c1
  - arrow: r2c2, from its circle in r1c1
- A plain number outside is the sum of the digits between the 1 and the 4 of its line.
  - sandwich sum of 0: r4c1 r3c1 r2c1 r1c1, seen from outside r4c1
- Up!
  - relation: r4c1 r4c2
The general rules that are named above, as data:
- relation: {\"lines\":[[\"R4C1\",\"R4C2\"]],\"formula\":\"a < b\",\"sentence\":\"Up!\"}
The setter's drawings:
- circle: {\"cells\":[\"R3C3\"]}
Givens, row by row, with . for an empty cell:
1 . . .
. . . .
. . . .
. . . .
Cells that hold one of a few digits:
- r1c2: 2 3
";
    let two = run("convert --format text", format!("{0}\n{0}", puzzle.to_fpuzzles())).ok();
    assert_eq!(two, [text; 2].join("\n"));
    run("solve", &two).failed(2, &[":1: a puzzle in words", ":26: a puzzle in words"]);
    assert!(Puzzle::read(text).is_err());
    assert_eq!(puzzle.clues()[3].outside, Some([4, 0]));
}

#[test]
fn every_kind_has_its_cells_and_its_value() {
    let (cells, copy) = (json!(["R1C3", "R2C4"]), json!(["R3C1", "R4C1"]));
    for kind in RuleKind::all() {
        let mut clue = match (kind.shape, kind.key) {
            ("cell", _) => json!({ "cell": "R1C3" }),
            ("outside", _) => json!({ "cell": "R0C3" }),
            ("corner", _) => json!({ "cells": cells, "values": [4] }),
            ("copy", _) => json!({ "cells": cells, "cloneCells": copy }),
            ("line", _) => json!({ "lines": [cells] }),
            ("arrow", _) => json!({ "cells": ["R1C2"], "lines": [["R1C2", "R1C3"]] }),
            (_, "relation") => json!({ "cells": cells, "formula": "a < b" }),
            (_, "linepattern") => json!({ "lines": [cells], "regex": "1." }),
            (_, "weightedsum") => json!({ "cells": cells, "value": 3 }),
            (_, "digitcount") => json!({ "cells": cells, "digits": 1, "value": 1 }),
            ("general", _) => json!({ "rules": [{ "odd": [{ "cell": "R1C3" }] }] }),
            _ => json!({ "cells": cells }),
        };
        let value = (kind.value != "none").then_some(5);
        value.inspect(|_| clue["value"] = json!(if kind.key == "xv" { "V" } else { "5" }));
        let puzzle = puzzle(match kind.shape {
            "switch" => json!({ kind.key: true }),
            "negative" => json!({ "negative": [kind.key] }),
            _ => json!({ kind.key: [clue] }),
        });
        let ([found], text) = (&puzzle.clues()[..], puzzle.to_text()) else { panic!("{kind:?}") };
        assert!(found.kind.ends_with(kind.key) && text.contains(&found.sentence), "{found:?}");
        if !["switch", "negative"].contains(&kind.shape) {
            assert_eq!((found.cells[0], found.value), ([0, 2], value), "{found:?}");
            assert!(found.text.contains(": r1c3") && text.contains(&found.text), "{found:?}");
            assert_eq!(found.others.is_empty(), !["copy", "arrow"].contains(&kind.shape));
            assert_eq!(found.digits.is_empty(), kind.shape != "corner");
        }
    }
}
