//! A record that states a rule beside its board is solved with that rule, or is a bad one.

use std::io::{self, Read};

use ninefold::format::Reader;
use ninefold::{Budget, Puzzle};
use serde_json::{Value, json};

use crate::common::command::{run, solved};
use crate::common::puzzle;

const EMPTY: &str = "................";
const ADVICE: &str = "--ignore-rules";

/// An empty 4×4 board, which has 288 solutions, with these keys.
fn object(keys: Value) -> String {
    let mut record = json!({ "puzzle": EMPTY });
    record.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    record.to_string()
}

/// The same as f-puzzles' JSON.
fn document(keys: Value) -> Value {
    let mut document = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document
}

#[track_caller]
fn count(flags: &str, input: &str) -> u64 {
    let row = run(&format!("count -f json {flags}"), input).ok();
    serde_json::from_str::<Value>(&row).unwrap()["count"].as_u64().unwrap()
}

#[test]
fn a_rule_that_can_be_read_is_enforced_and_written_again() {
    let diagonals = document(json!({ "diagonal+": true, "diagonal-": true }));
    let cage = json!([{ "cells": ["R1C1", "R1C2"], "value": "3" }]);
    let killer = document(json!({ "killercage": cage }));
    let element =
        json!([{ "type": "cage", "style": "killer", "value": "3", "cells": ["r1c1", "r1c2"] }]);
    let labels = [[0, 0, 0, 1], [0, 2, 1, 1], [2, 2, 3, 1], [2, 3, 3, 3]];
    let jigsaw =
        document(json!({ "grid": labels.map(|row| row.map(|own| json!({ "region": own }))) }));
    let knight = document(json!({ "antiknight": true }));
    for (keys, same) in [
        (json!({ "diagonal": true }), &diagonals),
        (json!({ "Is_Diagonal": "Yes", "anti_king": 0 }), &diagonals),
        (json!({ "variant": "Sudoku X" }), &diagonals),
        (json!({ "type": "diagonal" }), &diagonals),
        (json!({ "rules": ["diagonal+", "diagonal-"] }), &diagonals),
        (json!({ "metadata": { "id": 3, "variant": "4x4, diagonal" } }), &diagonals),
        (json!({ "metadata": "{'diagonal': True}" }), &diagonals),
        (json!({ "constraints": { "row": true, "antiKnight": true } }), &knight),
        (json!({ "variant": "killer", "killercage": cage }), &killer),
        (json!({ "cages": [{ "cells": ["r1c1", "r1c2"], "sum": 3 }] }), &killer),
        (json!({ "visual_elements": element.to_string() }), &killer),
        (json!({ "puzzle": killer, "variant": "killer" }), &killer),
        (json!({ "regions": "AAABACBBCCDBCDDD", "jigsaw": true }), &jigsaw),
        (json!({ "puzzle": document(json!({})), "regions": labels }), &jigsaw),
    ] {
        let (record, expected) = (object(keys), count("", &same.to_string()));
        assert_ne!(expected, 288);
        assert_eq!(count("", &record), expected, "{record}");
        assert_eq!(count(ADVICE, &record), 288, "{record}");
        for format in ["csv", "json", "link"] {
            let again = run(&format!("convert -f {format}"), &record).ok();
            assert_eq!(count("", &again), expected, "{again}");
        }
    }
}

#[test]
fn any_other_rule_makes_a_bad_record_that_names_its_key() {
    let line = json!([{ "type": "lines", "coords": ["r1c1", "r1c2"] }]);
    let twice = document(json!({ "antiking": true, "title": false })).to_string();
    for (record, key) in [
        (object(json!({ "cages": [{ "cells": [[0, 0], [0, 1]], "sum": 3 }] })), "`cages`"),
        (object(json!({ "variant": "killer" })), "`variant`"),
        (object(json!({ "variant": "diagonal,fortress" })), "`fortress`"),
        (object(json!({ "diagonal": "main" })), "`diagonal`"),
        (object(json!({ "diagonal1": true })), "`diagonal1`"),
        (object(json!({ "constraints": { "fortress": true } })), "`fortress`"),
        (object(json!({ "regions": "AABB" })), "`regions`"),
        (object(json!({ "odd": ["R1C1"] })), "`odd`"),
        (object(json!({ "visual_elements": line })), "`visual_elements`"),
        (document(json!({ "fogofwar": ["R1C1"] })).to_string(), "`fogofwar`"),
        (twice.replace("title", "antiking"), "`antiking` is repeated"),
        (format!(r#"{{"puzzle": "{EMPTY}", "diagonal": true, "diagonal": false}}"#), "is repeated"),
        (format!("puzzle,diagonal,Diagonal\n{EMPTY},true,false"), "`Diagonal` is repeated"),
        (format!(r#"{{"variant": "diagonal", "data": [{}]}}"#, object(json!({}))), "`variant`"),
        (format!(r#"{{"data": [{}], "variant": "diagonal"}}"#, object(json!({}))), "`variant`"),
    ] {
        for command in ["count", "count --variant anti-king", "dedupe"] {
            run(command, &record).failed(2, &[key, ADVICE]);
        }
        assert_eq!(count(ADVICE, &record), 288, "{record}");
    }
}

#[test]
fn an_empty_value_or_an_ordinary_column_states_nothing() {
    let keys = json!({
        "puzzle": puzzle(0).to_string(), "variant": "Classic", "diagonal": false, "cages": [],
        "regions": null, "windoku": "no", "rules": "Normal sudoku rules apply.", "type": "easy",
        "ratio": 0.3, "region": "Europe", "x": 1, "constraints": ["row", "column", "box"],
    });
    let table = run("convert -f csv", keys.to_string()).ok();
    for input in [keys.to_string(), table] {
        assert_eq!(run("solve -f line", &input).ok(), solved(&puzzle(0)));
        assert_eq!(run("canon -f line", &input).ok(), run("canon", puzzle(0).to_string()).ok());
    }
}

#[test]
fn prose_becomes_part_of_the_puzzle() {
    let words = "Digits on a red line are prime.";
    let written = run("convert -f fpuzzles", object(json!({ "rules": words }))).ok();
    assert_eq!(serde_json::from_str::<Value>(&written).unwrap()["ruleset"], words);
}

#[test]
fn a_link_is_read_without_its_rules_if_that_is_asked_for() {
    let link = run("convert -f link", document(json!({ "antiknight": true })).to_string()).ok();
    assert_eq!((count("", &link), count(ADVICE, &link)), (24, 288));
}

/// A start, and then a piece again and again, for as long as a puzzle may be and some more.
struct Endless<'a>(
    std::iter::Chain<std::str::Bytes<'a>, std::iter::Cycle<std::str::Bytes<'a>>>,
    usize,
);

impl Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 += buffer.len();
        assert!(self.1 < 80 << 20, "the puzzle is still being read");
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn a_puzzle_past_the_size_limit_is_refused_before_its_end() {
    let cage = "{\"cells\": [\"R1C1\", \"R1C2\"], \"value\": 3},\n";
    let head = document(json!({ "text": [] })).to_string();
    for (start, piece) in [
        (head.trim_end_matches("]}"), cage),
        (head.trim_end_matches("]}"), cage.trim_end()),
        ("[{\"killercage\": [", cage),
        ("{\"grid\": [[", "{},\n"),
    ] {
        let source = Endless(start.bytes().chain(piece.bytes().cycle()), 0);
        let first = Reader::new(source).records().next().unwrap().unwrap();
        assert!(first.puzzle().unwrap_err().to_string().contains("longer than 1 MiB"), "{start}");
    }
}

#[test]
fn a_text_that_is_one_record_keeps_its_rules() {
    let count = |puzzle: Puzzle| puzzle.count(1000, Budget::UNLIMITED).unwrap().value;
    let record = object(json!({ "diagonal": true }));
    let link = Puzzle::read(&record).unwrap().to_link();
    for text in [&record, &format!("[{record}]"), &format!("puzzle,diagonal\n{EMPTY},1"), &link] {
        assert_eq!(count(Puzzle::read(text).unwrap()), 48, "{text}");
        assert_eq!(count(Puzzle::read_givens(text).unwrap()), 288, "{text}");
    }
    let cause = |text: String| Puzzle::read(text).unwrap_err().to_string();
    assert!(cause(format!("puzzle,variant\n{},killer", puzzle(0))).contains("`variant`"));
    assert!(cause(format!("{record}\n{record}")).contains("several records"));
    let prompt = format!("Solve this, please\n{:#}", puzzle(0));
    assert_eq!(Puzzle::read(prompt).unwrap(), puzzle(0).into());
}
