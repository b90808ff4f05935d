//! What a setter does with a draft: `inspect`, `minimize`, `complete` and `explain --draft`.

use std::collections::BTreeSet;

use ninefold::variant::{Completer, Explanation, Game, Kept, Part, Puzzle, RuleKind, Solver};
use ninefold::{Budget, Grade, Symmetry};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;
use crate::common::command::run;
use crate::common::{generated, puzzle};

const ALL: Budget<'static> = Budget::UNLIMITED;
const MISTYPED: &str = include_str!("../data/killer-mistyped-sum.json");

fn document(puzzle: &Puzzle) -> Value {
    puzzle.to_fpuzzles().parse().unwrap()
}

fn read(document: &Value) -> Puzzle {
    document.to_string().parse().unwrap()
}

fn status(puzzle: &Puzzle) -> u8 {
    Solver::new().solve(puzzle, ALL).unwrap().status()
}

fn grade(puzzle: &Puzzle) -> Grade {
    Solver::new().rate(puzzle, ALL).unwrap().unwrap().grade
}

/// An empty board with these parts of a document.
fn with_only<'a>(whole: &Value, parts: impl Iterator<Item = &'a Part>) -> Puzzle {
    let size = whole["size"].as_u64().unwrap() as usize;
    let mut own = json!({ "size": size, "grid": vec![vec![json!({}); size]; size] });
    for &Part { key, index, .. } in parts {
        match &whole[key] {
            rows if key == "grid" => {
                own[key][index / size][index % size] = rows[index / size][index % size].clone()
            }
            Value::Array(clues) => {
                let known = own[key].as_array().cloned().unwrap_or_default();
                own[key] = known.into_iter().chain([clues[index].clone()]).collect();
            }
            switch => own[key] = switch.clone(),
        }
    }
    read(&own)
}

#[test]
fn a_conflict_cannot_hold_and_needs_each_part_and_the_mistake_is_a_suspect() {
    let (g, mut broken) = (&mut Gen::from_size_and_seed(64, 9), 0);
    let kinds = ["6x6,killer", "6x6,thermo,diagonal", "6x6,sandwich", "6x6,arrow,kropki", "6x6"];
    for (number, kinds) in (0..30).zip(kinds.into_iter().cycle()) {
        let made = generated(kinds, Grade::Easy, number);
        let (mut whole, cell) = (document(&made.puzzle), below(g, 36));
        let mistake =
            match ["killercage", "sandwichsum"].into_iter().find(|key| whole[key].is_array()) {
                Some(key) => {
                    let value = whole[key][1]["value"].as_str().unwrap().parse::<u8>().unwrap();
                    whole[key][1]["value"] = (value + 1).into();
                    (key, 1)
                }
                None => {
                    let wrong = made.solution.digits()[cell] % 6 + 1;
                    whole["grid"][cell / 6][cell % 6] = json!({ "value": wrong, "given": true });
                    ("grid", cell)
                }
            };
        let found = Solver::new().inspect(&read(&whole), ALL).unwrap();
        assert_eq!(found.status, status(&read(&whole)));
        if found.status == 0 {
            broken += 1;
            assert_eq!(status(&with_only(&whole, found.conflict.iter())), 0, "{found} in {whole}");
            for part in &found.conflict {
                let rest = found.conflict.iter().filter(|&own| own != part);
                assert_ne!(status(&with_only(&whole, rest)), 0, "{found} in {whole}");
            }
            assert!(found.suspects.iter().any(|own| (own.key, own.index) == mistake), "{found}");
            assert!(found.suspects.iter().all(|own| found.conflict.contains(own)), "{found}");
        }
    }
    assert!(broken > 20, "{broken}");
}

#[test]
fn a_dot_that_is_no_part_of_a_conflict_still_lifts_a_negative_rule() {
    let text = ".Shape~4x4.StrictKropki.WhiteDot~R1C1~R1C2.~R1C1_2~R1C2_3~R4C1_4~R4C4_4";
    let found = Solver::new().inspect(&text.parse().unwrap(), ALL).unwrap();
    assert!(found.conflict.iter().all(|part| part.text != "the given 3 in r1c2"), "{found}");
}

#[test]
fn the_commands_tell_of_a_mistyped_sum() {
    let told = run("inspect -f pretty", MISTYPED).ok();
    assert!(told.starts_with("No solution. The cages add up to 406"), "{told}");
    let row: Value = run("inspect", MISTYPED).ok().parse().unwrap();
    let suspects = row["inspection"]["suspects"].as_array().unwrap();
    assert!((1..8).contains(&suspects.len()), "{told}");
    for suspect in suspects {
        let (mut mended, index) =
            (MISTYPED.parse::<Value>().unwrap(), suspect["index"].as_u64().unwrap());
        let value = &mut mended["killercage"][index as usize]["value"];
        let less = value.as_str().unwrap().parse::<u8>().unwrap() - 1;
        *value = less.into();
        assert_ne!(status(&read(&mended)), 0);
        assert!(
            told.contains(&format!(
                "{}, where {less} would fit",
                suspect["text"].as_str().unwrap()
            ))
        );
    }
    assert!(run("inspect -f svg", MISTYPED).ok().contains("406"));
    for command in ["solve", "hint", "explain"] {
        let said = run(command, MISTYPED);
        assert!((said.out + &said.err).contains("`ninefold inspect`"), "{command}");
    }
    let clash = format!("11{}", ".".repeat(79));
    let words = "No solution. The given 1 in r1c1 and the given 1 in r1c2 cannot both hold.";
    assert!(run("inspect", &clash).ok().starts_with(&format!("{clash} {words}")));
}

#[test]
fn minimizing_leaves_nothing_spare_and_keeps_what_it_must() {
    for (number, kinds) in (0..).zip(["6x6,killer", "6x6,thermo,xv", "6x6,whispers,odd-even"]) {
        let made = generated(kinds, Grade::Easy, number);
        let (solver, mut kept) = (Solver::new(), Kept::default());
        // A link has drawings and sentences, which must go with their rules.
        let full: Puzzle =
            made.puzzle.with_givens(&made.solution).unwrap().to_link().parse().unwrap();
        assert!(solver.inspect(&full, ALL).unwrap().spare.len() > 36);
        let minimal = solver.minimize(&full, kept, ALL).unwrap().unwrap();
        assert_eq!(solver.solve(&minimal, ALL).unwrap().proper().as_ref(), Ok(&made.solution));
        assert_eq!(
            (solver.inspect(&minimal, ALL).unwrap().spare, minimal.notices()),
            (vec![], vec![])
        );
        let cages = |own: &Puzzle| document(own)["killercage"].as_array().map(Vec::len);
        assert_eq!(cages(&minimal), cages(&full));
        (kept.grade, kept.symmetry) = (Some(Grade::Easy), Symmetry::HalfTurn);
        let easy = solver.minimize(&full, kept, ALL).unwrap().unwrap();
        let givens = Vec::from_iter(easy.givens().digits().iter().map(|&digit| digit > 0));
        assert!(grade(&easy) == Grade::Easy && givens.iter().eq(givens.iter().rev()));
        assert!(easy.givens().clue_count() < 18, "{kinds}");
    }
    let full = crate::common::solution_of(&puzzle(0)).to_string();
    let easy = run("minimize --grade easy", &full).ok();
    assert!(run("rate", &easy).ok().contains(" easy ") && easy.matches('.').count() > 40);
    run("minimize", MISTYPED).failed(2, &["no solution"]);
}

#[test]
fn a_layout_of_cages_becomes_a_killer_of_the_grade_without_givens() {
    let mut layout: Value = MISTYPED.parse().unwrap();
    layout["killercage"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|cage| cage["value"] = "".into());
    layout["title"] = "Mine".into();
    let order = "complete --grade medium --seed 7 --count 2";
    let made = run(order, layout.to_string()).ok();
    assert_eq!(BTreeSet::from_iter(made.lines()).len(), 2);
    for line in made.lines() {
        let (puzzle, mut own) = (line.parse::<Puzzle>().unwrap(), line.parse::<Value>().unwrap());
        assert_eq!((grade(&puzzle), puzzle.givens().clue_count()), (Grade::Medium, 0));
        own["killercage"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|cage| cage["value"] = "".into());
        assert_eq!(own, layout);
    }
    assert!(made.starts_with(&run("complete --grade medium --seed 7", layout.to_string()).ok()));
    run("complete", MISTYPED).failed(1, &["has no solution"]);
    run("complete --grade extreme", puzzle(0).to_string()).failed(1, &["is finished"]);
}

#[test]
fn each_kind_of_open_clue_is_filled_in_and_givens_are_added_where_they_must_be() {
    for kind in RuleKind::all().filter(|kind| kind.value == "open" || kind.shape == "corner") {
        let (open, closed) = match kind.shape {
            "outside" => (json!({ "cell": "R0C2" }), json!({ "cell": "R3C7" })),
            "diagonal" => (
                json!({ "cell": "R0C2", "direction": "DR" }),
                json!({ "cell": "R0C4", "direction": "DL" }),
            ),
            _ => (json!({ "cells": ["R1C1", "R1C2"] }), json!({ "cells": ["R4C4", "R5C4"] })),
        };
        let mut draft =
            json!({ "size": 6, "grid": vec![vec![json!({}); 6]; 6], kind.key: [open, closed] });
        let name = if kind.shape == "corner" { "values" } else { "value" };
        if name == "value" {
            draft[kind.key][0][name] = "?".into();
        }
        let completer = Completer::new(&read(&draft), 1, None, ALL).unwrap();
        let done = completer.puzzle(0, ALL).unwrap();
        let clues = &document(&done.puzzle)[kind.key];
        assert!(!clues[0][name].is_null() && clues[0][name] != "?", "{clues}");
        assert_eq!(clues[1][name].is_null(), name == "value", "{clues}");
        assert_eq!(
            (status(&done.puzzle), done.added.len()),
            (1, done.puzzle.givens().clue_count())
        );
        let spare = Solver::new().inspect(&done.puzzle, ALL).unwrap().spare;
        assert!(spare.iter().all(|part| part.key != "grid"), "{}", kind.key);
    }
    let said = run("complete --grade easy", ".Shape~4x4.Thermo~R1C1~R1C2");
    assert!(said.status == 0 && said.err.contains("givens had to be added: r"), "{said:?}");
}

#[test]
fn a_draft_s_steps_hold_in_all_of_its_solutions() {
    let mut placed = 0;
    for (number, kinds) in (0..12).zip(["6x6,killer", "6x6,thermo", "9x9"].into_iter().cycle()) {
        let made = generated(kinds, Grade::Medium, number).puzzle;
        let mut draft = document(&made);
        draft["grid"][0] = json!(vec![json!({}); made.size()]);
        for key in ["killercage", "thermometer"] {
            draft
                .get_mut(key)
                .and_then(Value::as_array_mut)
                .map(|clues| clues.split_off(clues.len() * 2 / 3));
        }
        let draft = read(&draft);
        let possible = BTreeSet::from_iter(Solver::new().candidates(&draft, ALL).unwrap().iter());
        let steps = Explanation::of_draft(&Game::new(draft.clone()), ALL).unwrap().unwrap();
        assert_eq!(steps.has_several(), status(&draft) == 2);
        for step in steps.filter(|_| status(&draft) == 2) {
            let is_possible = |own: &ninefold::variant::Candidate| {
                possible.contains(&(own.row, own.column, own.digit))
            };
            assert!(!step.eliminations().iter().any(is_possible), "{step}");
            let others =
                |row, column| possible.iter().filter(|own| (own.0, own.1) == (row, column)).count();
            assert!(
                step.placement()
                    .is_none_or(|own| is_possible(&own) && others(own.row, own.column) == 1)
            );
            placed += usize::from(step.placement().is_some());
        }
    }
    assert!(placed > 30, "{placed}");
    let told = run("explain --draft", ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4").ok();
    assert!(told.contains("Place 4 in r1c4") && told.contains("with 12 empty cells"), "{told}");
    let told = run("explain --draft", ".Cage~3~R1C1~R1C2").ok();
    assert!(told.contains("Remove 2 from r1c3") && told.contains("with 81 empty cells"), "{told}");
}
