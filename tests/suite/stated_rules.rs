//! A record that states a rule beside its board is solved with that rule, or is a bad one.

use std::io::{self, Read};

use ninefold::format::Reader;
use ninefold::{Budget, Puzzle};
use serde_json::{Value, json};

use crate::common::command::{Run, command, feed, run, scratch, solved};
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
    let cage = json!([{ "type": "cage", "style": "killer", "value": 3, "cells": ["r9c9"] }]);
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
        (object(json!({ "visual_elements": cage })), "`visual_elements`"),
        (object(json!({ "rules": "Two rows.", "cols": 8 })), "`cols`"),
        (document(json!({ "snake": ["R1C1"] })).to_string(), "`snake`"),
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

#[test]
fn rules_below_a_board_do_not_pass_for_a_puzzle_of_their_own() {
    for board in [puzzle(0).to_string(), format!("{:#}", puzzle(0))] {
        run("solve", format!("{board}\n\n.AntiKnight\n")).failed(2, &["the board above"]);
    }
}

/// Every way to state a rule, through every command that reads puzzles. The packages have such a test too.
#[test]
fn no_command_answers_as_if_the_rule_were_not_there() {
    let table: Value = serde_json::from_str(include_str!("../data/rules.json")).unwrap();
    let [givens, solution] = ["givens", "solution"].map(|key| table[key].as_str().unwrap());
    let directory = scratch("rules");
    let for_any_rules = "solve, count, count --list, candidates, rate, explain, hint, inspect";
    let for_some_rules = format!(
        "transform --random --seed 1, canon -f link, dedupe, minimize, \
         neighbours --remove 1 --add 0, equivalent - {givens}, split --test 0.5 --seed 1 -o part.json"
    );
    let answer = |words: &str, input: &str| feed(command(words).current_dir(&directory), input);
    let all = [for_any_rules, &for_some_rules].map(|list| list.split(", "));
    for words in all.into_iter().flatten() {
        answer(words, givens).ok();
    }
    for row in table["rows"].as_array().unwrap() {
        let [name, outcome, word, text] =
            ["name", "outcome", "word", "text"].map(|key| row[key].as_str().unwrap_or_default());
        for words in for_any_rules.split(", ") {
            let Run { status, out, err } = answer(&format!("{words} -f json"), text);
            let plain = answer(&format!("{words} -f json"), givens).out;
            // The record itself comes first, in the form that it had.
            let is_plain = out.ends_with(plain.split_once("\",").map_or("?", |own| own.1));
            let is_right = match outcome {
                "enforced" => !is_plain && (status == 0 || err.contains("these are pencilmarks")),
                "refused" => status == 2 && err.contains(word),
                "noticed" => status == 0 && out.contains(word) && !err.is_empty(),
                _ => status == 0 && is_plain && err.is_empty(),
            };
            assert!(is_right, "{name}, {words}: {status} {out} {err}");
        }
        for words in for_some_rules.split(", ") {
            let Run { status, out, err } = answer(words, text);
            let is_moved = !words.starts_with("dedupe") && !words.starts_with("split");
            let is_right = match (outcome, word) {
                ("classic", _) => status == 0,
                (_, "wrong-solution") => err.contains("stated solution is wrong"),
                ("enforced" | "noticed", _) if words.starts_with("equivalent") => status != 0,
                ("enforced", _) if words.starts_with("split") => status == 0,
                ("noticed", _) if status == 0 => err.contains("not enforced") && !is_moved,
                // Rules and pencilmarks move with their cells.
                ("enforced", _) if status == 0 => count("", &out) == 0,
                _ => status == 2,
            };
            assert!(is_right, "{name}, {words}: {status} {err}");
        }
        if outcome == "refused" {
            assert_eq!(count(ADVICE, text), 1);
            run("convert", text).failed(2, &[word]);
            answer("book - -o book.pdf", text).failed(2, &[word]);
            continue;
        }
        let scored = |puzzle: &str| {
            let record = json!({ "puzzle": puzzle.trim(), "prediction": solution });
            run("check -f json", record.to_string()).ok()
        };
        for format in ["fpuzzles", "link"] {
            let score = scored(&run(&format!("convert -f {format}"), text).ok());
            assert_eq!(score.contains(r#""solved":true"#), outcome != "enforced", "{name}");
            assert_eq!(score.contains("notices"), outcome == "noticed", "{name}");
        }
        let book = answer("book - -o book.pdf", text);
        assert_eq!(book.status == 0, outcome != "enforced", "{name}: {book:?}");
    }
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
