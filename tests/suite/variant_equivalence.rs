//! Copies and forms of puzzles of any size and rules, in the library and in the command.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::ops::ControlFlow;

use ninefold::variant::{Grid, Puzzle, RuleKind, Solver};
use ninefold::{Budget, Grade};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;
use crate::common::command::{run, scratch};
use crate::common::definitions::Board;
use crate::common::generated;
use crate::variant_drafts::{CLUES, Draft, SWITCHES};
use crate::variants::with_one_rule;

fn solutions(puzzle: &Puzzle) -> HashSet<Grid> {
    let mut all = HashSet::new();
    let visit = |grid: &Grid| {
        all.insert(grid.clone());
        ControlFlow::<()>::Continue(())
    };
    let _ = Solver::new().for_each_solution(puzzle, Budget::UNLIMITED, visit).unwrap();
    all
}

/// With some of the draft's digits, so that its solutions are few enough to list.
fn with_some_givens(g: &mut Gen, draft: &Draft) -> Puzzle {
    let tenths = [0, 2, 3, 4, 5, 5][draft.size - 4];
    let given = |&digit| if below(g, 10) < tenths { digit } else { 0 };
    draft.with_givens(&Vec::from_iter(draft.grid.iter().map(given)))
}

/// Returns how many solutions it has.
fn check_copies(puzzle: &Puzzle, seed: u64) -> usize {
    let (own, form) = (solutions(puzzle), puzzle.form());
    for index in 0..4 {
        let image = puzzle.random_image(seed, index).unwrap();
        let copy: Puzzle = image.puzzle().to_link().parse().unwrap();
        let moved = own.iter().map(|grid| image.board(&grid.into()).unwrap().givens());
        let both = format!("{}\n{}", puzzle.to_fpuzzles(), image.puzzle().to_fpuzzles());
        assert!(solutions(&copy) == moved.collect(), "{both}");
        assert!(copy.form() == form, "{both}");
        assert!(copy.canonical() == puzzle.canonical(), "{both}");
    }
    assert_eq!(solutions(&puzzle.canonical().unwrap()).len(), own.len());
    own.len()
}

/// Digits, rows, columns and the least digit.
const BOARDS: [[i32; 4]; 8] = [
    [4, 4, 4, 1],
    [4, 4, 4, 0],
    [5, 5, 5, 1],
    [6, 6, 6, 1],
    [4, 4, 4, 1],
    [5, 3, 3, 1],
    [5, 3, 4, 0],
    [9, 9, 9, 1],
];

#[test]
fn a_copy_has_the_images_of_the_solutions_under_each_rule() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let keys = Vec::from_iter(SWITCHES.split(' ').chain(CLUES.split(' ')));
    // Little killers that are no diagonals are sums of cells.
    assert!(RuleKind::all().all(|kind| keys.contains(&kind.key) || kind.key == "cellsum"));
    for key in keys {
        let check = |(seed, [size, rows, columns, least]): (u64, [i32; 4])| {
            let columns = if key.starts_with("diagonal") { rows } else { columns };
            let draft = with_one_rule(g, Board { size, rows, columns, least }, key);
            check_copies(&with_some_givens(g, &draft), seed)
        };
        let count: usize = (0..16).zip(BOARDS.into_iter().cycle()).map(check).sum();
        assert!(count > 0, "no puzzle with {key} has a solution");
    }
}

#[test]
fn so_it_has_under_mixed_rules_and_under_none() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let clues = Vec::from_iter(CLUES.split(' '));
    for (seed, [size, rows, columns, least]) in (0..320).zip(BOARDS.into_iter().cycle()) {
        let mut draft = Draft::new(g, Board { size, rows, columns, least });
        for _ in 0..below(g, 4) {
            let key = *g.choose(&clues).unwrap();
            draft.add_clue(g, key);
        }
        check_copies(&with_some_givens(g, &draft), seed);
    }
}

fn with_rules(size: usize, mut rules: Value) -> Puzzle {
    (rules["size"], rules["grid"]) = (size.into(), json!(vec![vec![json!({}); size]; size]));
    rules["grid"][0][1] = json!({ "value": 1, "given": true });
    rules.to_string().parse().unwrap()
}

fn copies(puzzle: &Puzzle) -> BTreeSet<String> {
    (0..600).map(|index| puzzle.random_image(1, index).unwrap().puzzle().to_fpuzzles()).collect()
}

#[test]
fn each_rule_allows_its_symmetries() {
    let cage = |value| json!({ "killercage": [{ "cells": ["R1C1", "R2C1"], "value": value }] });
    let pill = json!({ "arrow": [{ "cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C2"]] }] });
    for (size, rules, count) in [
        (4, json!({}), 16 * 4),
        (4, cage(""), 8 * 4),
        (4, cage("3"), 8 * 2),
        (6, cage("3"), 4 * 2),
        (4, json!({ "ratio": [{ "cells": ["R1C1", "R2C1"] }] }), 8),
        (4, pill, 4),
        (5, json!({ "dutchflatmates": true }), 4),
    ] {
        assert_eq!(copies(&with_rules(size, rules.clone())).len(), count, "{rules}");
    }
}

#[test]
fn the_order_of_clues_and_of_their_cells_makes_no_difference() {
    let form = |key: &str, clues| with_rules(4, json!({ key: clues })).form();
    let [a, b, c] = [["R1C1", "R2C1"], ["R2C1", "R1C1"], ["R4C3", "R4C4"]];
    let areas =
        |key| [[a, c], [c, b]].map(|own| form(key, json!(own.map(|own| json!({ "cells": own })))));
    let lines = |key| [a, b].map(|line| form(key, json!([{ "lines": [line] }])));
    let are_same = |[first, second]: [_; 2]| first == second;
    assert!(are_same(areas("killercage")) && are_same(lines("renban")));
    assert!(!are_same(areas("greaterthan")) && !are_same(lines("thermometer")));
}

/// The numbers of different full grids are in the literature.
#[test]
fn full_grids_have_their_known_classes() {
    for (start, cells, classes) in [("1234", 16, 2), ("123...456", 36, 49)] {
        let all = solutions(&format!("{start:.<cells$}").parse().unwrap());
        assert_eq!(
            HashSet::<_>::from_iter(all.iter().map(|own| Puzzle::from(own).form())).len(),
            classes
        );
    }
}

#[test]
fn boards_with_very_many_symmetries_have_forms() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let by_bits = |cell: u8| (((cell / 16 % 4 * 4) | (cell / 64)) ^ (cell % 16)) + 1;
    let by_bits = Vec::from_iter((0..=255).map(by_bits));
    let cyclic = [12, 13, 16].map(|size| Draft::new(g, Board::square(size)).grid);
    let mut forms = HashSet::new();
    for full in cyclic.into_iter().chain([by_bits]) {
        for blanks in [0, 1, 20, full.len() - 100, full.len() - 1, full.len()] {
            let mut digits = full.clone();
            digits[..blanks].fill(0);
            let puzzle = Puzzle::from(&Grid::from_digits(digits).unwrap());
            let form = puzzle.form();
            assert!(puzzle.random_image(1, 0).unwrap().puzzle().form() == form, "{puzzle}");
            forms.insert(form);
        }
    }
    // The two of 16×16 are the same with one given, and with none.
    assert_eq!(forms.len(), 4 * 6 - 2);
}

#[test]
fn marks_regions_and_a_stated_solution_move_on_any_board() {
    let small =
        ["6x6", "6x6,jigsaw", "6x6,killer"].map(|own| generated(own, Grade::Easy, 0).puzzle);
    for made in small.into_iter().chain([include_str!("../data/samurai.txt").parse().unwrap()]) {
        let solution = solutions(&made).into_iter().next().unwrap();
        let mut document: Value =
            made.with_solution(&solution).with_title("A").to_fpuzzles().parse().unwrap();
        document["grid"][0][0]["givenPencilMarks"] = json!([solution.digits()[0], 1, 2]);
        let puzzle: Puzzle = document.to_string().parse().unwrap();
        assert_eq!(check_copies(&puzzle, 1), 1);
        let copy = puzzle.random_image(1, 0).unwrap().puzzle().clone();
        assert_eq!(
            (copy.title(), solutions(&copy)),
            (Some("A"), copy.stated_solution().into_iter().collect())
        );
    }
}

#[test]
fn words_and_drawings_are_never_moved_or_merged() {
    let words = ["The top row rises.", "The top row falls."].map(|own| json!({ "ruleset": own }));
    let circle = json!({ "circle": [{ "cells": ["R1C1"] }] });
    let all = Vec::from_iter(
        words.into_iter().chain([circle]).map(|own| with_rules(4, own).to_link() + "\n"),
    );
    run("transform --random", &all[2]).failed(2, &["words or drawings"]);
    assert_eq!(run("dedupe", all.concat().repeat(2)).ok(), all.concat());

    let clue =
        json!({ "cells": ["R1C1", "R1C2"], "formula": "a < b", "sentence": "The left is less." });
    assert!(
        copies(&with_rules(4, json!({ "relation": [clue] })))
            .iter()
            .all(|own| !own.contains("left"))
    );
}

#[test]
fn no_copy_leaks() {
    let directory = scratch("copies");
    for kinds in ["6x6", "6x6,thermo", "killer", "12x12"] {
        let set = String::from_iter(
            (0..5).map(|n| format!("{}\n", generated(kinds, Grade::Easy, n).puzzle)),
        );
        let copies = run("transform --random --copies 4 --seed 1", &set).ok();
        assert_eq!(run("dedupe", &copies).ok().lines().count(), 5, "{kinds}");
        let (path, test) = (directory.join("train.txt"), directory.join("test.txt"));
        let paths = format!("-o {} --test-output {}", path.display(), test.display());
        run(&format!("split --test 8 --seed 1 {paths}"), &copies).ok();
        assert_eq!(fs::read_to_string(&test).unwrap().lines().count(), 8);
        let unseen = run(&format!("dedupe --against {}", path.display()), &set).ok();
        assert_eq!(unseen.lines().count(), 2, "{kinds}");
    }
}

#[test]
fn a_table_s_other_fields_move_with_the_puzzle() {
    let (puzzle, solution) = ("12.......3......", "1234341243212143");
    let cages = json!([{ "cells": ["R2C1", "R2C2"], "value": 7 }]);
    let mut row =
        json!({ "puzzle": puzzle, "solution": solution, "variant": "diagonal", "cages": cages });
    row["prompt"] = format!("Solve {puzzle}!").into();
    for line in run("transform --random --copies 20 --seed 1", row.to_string()).ok().lines() {
        let moved: Value = line.parse().unwrap();
        let copy = Puzzle::read(line.as_bytes()).unwrap();
        assert_eq!(
            Vec::from_iter(solutions(&copy).iter().map(Grid::to_string)),
            [moved["solution"].as_str().unwrap()]
        );
        assert_eq!(moved["prompt"], format!("Solve {}!", copy.givens()));
        assert_eq!(moved["variant"], "diagonal");
    }
    row["prompt"] = "The cage r2c1, r2c2 adds up to 7.".into();
    run("transform --random", row.to_string()).failed(2, &["`prompt`"]);
}
