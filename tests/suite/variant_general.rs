//! The words and the limits of the general rules. `variants.rs` holds them to their definitions.

use ninefold::Budget;
use ninefold::variant::{Error, Explanation, Game, Puzzle, Solver};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;

fn read(size: usize, mut rules: Value) -> Result<Puzzle, Error> {
    (rules["size"], rules["grid"]) = (size.into(), json!(vec![vec![json!({}); size]; size]));
    rules.to_string().parse()
}

fn formula(text: &str) -> Value {
    json!({ "relation": [{ "cells": ["R1C1", "R1C2"], "formula": text }] })
}

fn regex(text: &str, length: usize) -> Value {
    json!({ "linepattern": [{ "lines": [vec!["R1C1"; length]], "regex": text }] })
}

#[test]
fn a_bad_or_oversized_clue_is_refused_with_its_cause() {
    let nested =
        (0..9).fold(formula("a < b"), |inner, _| json!({ "anyof": [{ "rules": [inner] }] }));
    let sum = |factors| json!({ "weightedsum": [{ "cells": ["R1C1", "R1C2"], "factors": factors, "value": 0 }] });
    let cases = [
        (formula("a < b < 5"), "`relation` 1: `formula`: expected comparisons"),
        (formula("a + b"), "expected comparisons"),
        (formula("abs(a - b"), "ends too soon"),
        (formula("abs(a - c) > 1"), "c) > 1"),
        (formula(&format!("a < b{}", " + 1".repeat(70))), "up to 256 characters"),
        (formula(&"(".repeat(256)), "ends too soon"),
        (formula(""), "either `formula` or `table`"),
        (regex("(12", 2), "`regex`: unclosed group"),
        (regex("^12$", 2), "no anchors"),
        (regex("1A", 2), "no digit from 1 to 9"),
        (regex("((1{99}){99}){99}", 2), "65536 moves"),
        (regex(".*(.?){100}", 256), "1048576 moves"),
        (sum(json!([2000, -1001])), "may add up to 3000"),
        (sum(json!([1])), "one for each of 2 cells"),
        (
            json!({ "digitcount": [{ "cells": ["R1C1"], "digits": 1 }] }),
            "either `value` or `counter`",
        ),
        (json!({ "anyof": [{ "rules": [{ "fog": true }] }] }), "`rules`: part 1: unknown rule"),
        (json!({ "anyof": [{ "rules": vec![json!({}); 3000] }] }), "2048 rules"),
        (
            json!({ "sumline": [{ "lines": [["R1C1", "R1C2", "R1C1"]], "value": 9999 }] }),
            "1048576 moves",
        ),
        (nested, "nested 8 deep"),
    ];
    for (rules, cause) in cases {
        let message = read(9, rules).unwrap_err().to_string();
        assert!(message.contains(cause), "{message} lacks {cause}");
    }
}

#[test]
fn any_text_is_a_formula_or_an_expression_or_is_refused() {
    let (g, mut taken) = (&mut Gen::from_size_and_seed(64, 9), 0);
    let formulas = "a;b;n;0;4294967296;-;/;%;(;);abs(;min(;,;<;==;!;not ; and ;a<b;é; ";
    let expressions = r"1;4;a;.;[^1];[;];(;);|;*;+;?;{2};{0,};\d;\;(?u);(?-i);é; ;#";
    for round in 0..6000 {
        let parts = Vec::from_iter([formulas, expressions][round % 2].split(';'));
        let text = String::from_iter((0..=below(g, 6)).map(|_| *g.choose(&parts).unwrap()));
        let rules = if round % 2 == 0 { formula(&text) } else { regex(&text, 3) };
        let Ok(puzzle) = read(4, rules) else { continue };
        let count = |puzzle: &Puzzle| Solver::new().count(puzzle, u64::MAX, Budget::UNLIMITED);
        assert_eq!(count(&puzzle.to_link().parse().unwrap()), count(&puzzle), "{text}");
        taken += 1;
    }
    assert!(taken > 200, "only {taken} were read");
}

#[test]
fn a_setter_s_words_and_look_are_in_links_and_steps() {
    let sentence = "Up {value} by one, 2 times <b>.";
    let lines = json!([["R1C1", "R1C2", "R1C3", "R1C4"], ["R3C1", "R3C2"], ["R2C4", "R3C4"]]);
    let clue = json!({
        "lines": lines, "formula": "b == a + 1",
        "name": "Stairs {first}", "sentence": sentence, "look": "bulb", "color": "#F0A040",
    });
    let puzzle = read(4, json!({ "relation": [clue] })).unwrap();
    let linked: Value = puzzle.to_link().parse::<Puzzle>().unwrap().to_fpuzzles().parse().unwrap();
    assert_eq!((&linked["relation"][0], &linked["ruleset"]), (&clue, &json!(sentence)));
    assert_eq!(linked["line"][1]["lines"][0], lines[1]);
    assert_eq!(linked["circle"][0]["baseC"], "#F0A040");
    let mut steps = Explanation::new(&Game::new(puzzle), Budget::UNLIMITED).unwrap().unwrap();
    let step = steps.next().unwrap().to_string();
    assert!(step.contains("clue “Stairs {first}” at r1c1 allows only 1 in r1c1"), "{step}");
}
