//! `generate`, `rate`, `explain` and `hint` on variants, as a user runs them.

use std::fs;

use serde_json::Value;

use crate::common::command::{run, scratch};

fn json(text: String) -> Value {
    serde_json::from_str(&text).unwrap()
}

#[test]
fn every_format_of_generate_that_keeps_the_rules_reads_back() {
    for format in ["", "-f link", "-f fpuzzles", "-f line", "-f csv", "-f json"] {
        let order = format!(
            "generate --variant 6x6,killer --grade easy:1,hard:1 --seed 3 --solution --rated {format}"
        );
        let rated = run("rate -f csv", run(&order, "").ok()).ok();
        let grades =
            Vec::from_iter(rated.lines().skip(1).map(|line| line.rsplit(',').nth(2).unwrap()));
        assert_eq!(grades, ["easy", "hard"], "{format}");
    }
    let solved = json(run("generate --variant 6x6,thermo -f fpuzzles --solution", "").ok());
    assert_eq!(solved["solution"].as_array().unwrap().len(), 36);
    assert_eq!(
        run("generate --variant 4x4", "").ok().lines().map(str::len).collect::<Vec<_>>(),
        [7; 4]
    );
    run("generate --variant xv -f grid", "").failed(2, &["cannot hold the rules"]);
}

#[test]
fn a_puzzle_depends_on_its_number_alone() {
    let lines = |more: &str| {
        run(&format!("generate --variant 6x6,jigsaw --seed 5 -f line {more}"), "").ok()
    };
    assert_eq!(lines("-n 6 -j 3"), lines("-n 2 -j 1") + &lines("-n 4 --skip 2"));
    assert_eq!(run("generate --variant 9x9 --seed 5", "").ok(), run("generate --seed 5", "").ok());
}

#[test]
fn an_order_that_cannot_be_filled_says_why() {
    run("generate --variant 4x4,diagonal,anti-king", "").failed(2, &["has no solution"]);
    run("generate --variant 4x4 --grade hard", "").failed(2, &["too small", "hard"]);
    run("generate --variant killer --rating 3.0", "").failed(2, &["for classic puzzles"]);
    run(
        "generate --variant 8x8,kropki,xv,sandwich,killer --grade extreme --attempts 1 --seed 1",
        "",
    )
    .failed(1, &["gave up on puzzle 1", "choose another --grade"]);
}

#[test]
fn a_variant_s_steps_have_the_keys_of_classic_ones_and_no_rating() {
    let [classic, variant] = ["", "--variant diagonal"].map(|kinds| {
        let puzzle = run(&format!("generate --seed 1 --grade extreme -f line {kinds}"), "").ok();
        json(run("explain -f json --states", puzzle).ok())
    });
    let keys = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned());
    assert_eq!(
        (keys(&variant), keys(&variant["steps"][0])),
        (keys(&classic), keys(&classic["steps"][0]))
    );
    assert_eq!((&variant["rating"], &variant["grade"]), (&Value::Null, &"extreme".into()));
    let step = variant["steps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|step| step["chains"][0].is_array())
        .unwrap();
    assert_eq!(
        (&step["chains"][0][0]["cell"], &step["chains"][0][1]["parents"][0]),
        (&step["eliminations"][0]["cell"], &0.into())
    );
}

#[test]
fn a_board_of_digits_is_played_on_the_givens_of_a_link() {
    let made = json(
        run("generate --variant 6x6,killer --grade medium --seed 1 --solution -f json", "").ok(),
    );
    let (link, solution) = (made["puzzle"].as_str().unwrap(), made["solution"].as_str().unwrap());
    let hint = |board: String, more: &str| run(&format!("hint --givens {link} {more}"), board);
    assert!(hint(solution[..3].to_owned() + &".".repeat(33), "").ok().contains("Place "));
    assert!(hint(".".repeat(36), "--level where").ok().starts_with("Look at "));
    assert_eq!(hint(solution.to_owned(), "").ok(), "The puzzle is solved.\n");
    let wrong = json(hint(solution[1..2].to_owned() + &".".repeat(35), "-f json").ok());
    assert_eq!(
        (&wrong["status"], &wrong["mistakes"][0]["cell"], &wrong["mistakes"][0]["kind"]),
        (&0.into(), &"r1c1".into(), &"wrong-entry".into())
    );
    hint(".".repeat(81), "").failed(2, &["the board is 9×9, and the givens are 6×6"]);
    assert!(
        run("hint --variant diagonal", "12.......3.....1")
            .ok()
            .contains("without one or more of these: r4c4=1.")
    );
}

#[test]
fn variants_are_drawn_by_every_command_that_draws() {
    let link = run("generate --variant 6x6,arrow --seed 1", "").ok();
    for command in ["convert", "solve", "hint", "generate --variant 6x6,arrow --solution"] {
        let svg = run(&format!("{command} -f svg --ink black"), &link).ok();
        assert!(svg.contains("stroke-linecap=\"round\"") && !svg.contains("#005a9c"), "{command}");
    }
    let page = scratch("variant-page").join("steps.html");
    run(&format!("explain -o {}", page.display()), &link).ok();
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("along an arrow add up") && page.contains("Solved. The grade is"));
    run("convert --ink black", link).failed(2, &["are for pictures"]);
}
