//! What makes a generated variant look and feel like a published one.

use std::collections::BTreeSet;

use ninefold::variant::{Generated, Generator, Kinds, Puzzle, Recipe, Solver};
use ninefold::{Budget, Grade, Symmetry};
use serde_json::Value;

use crate::common::command::run;
use crate::common::definitions::{Place, places};
use crate::common::generated;

const ALL: Budget<'static> = Budget::UNLIMITED;

fn document(puzzle: &Puzzle) -> Value {
    serde_json::from_str(&puzzle.to_fpuzzles()).unwrap()
}

fn made(options: &str) -> Vec<Puzzle> {
    let lines = run(&format!("generate --seed 1 -f fpuzzles {options}"), "").ok();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

/// The cells of each region, cage and line, with its key.
fn shapes(puzzle: &Puzzle) -> BTreeSet<(&'static str, BTreeSet<Place>)> {
    let (document, regions) = (document(puzzle), puzzle.regions());
    let region = |own| {
        (0..81)
            .filter(|&at| regions[at as usize] == Some(own))
            .map(|at| (at / 9 + 1, at % 9 + 1))
            .collect()
    };
    let mut all = BTreeSet::from_iter((0..9).map(|own| ("region", region(own))));
    for key in ["killercage", "thermometer", "arrow", "whispers", "renban"] {
        for clue in document[key].as_array().into_iter().flatten() {
            let cells = if key == "killercage" { &clue["cells"] } else { &clue["lines"][0] };
            all.insert((key, places(cells).into_iter().collect()));
        }
    }
    all
}

#[test]
fn cages_regions_and_lines_have_a_half_turn_s_symmetry_or_the_one_that_is_asked_for() {
    let half_turn: fn(Place) -> Place = |(row, column)| (10 - row, 10 - column);
    for kinds in ["killer", "jigsaw", "thermo,arrow"] {
        for (option, moved, holds) in [
            ("", half_turn, true),
            ("--symmetry none", half_turn, false),
            ("--symmetry quarter-turn", |(row, column)| (10 - column, row), true),
            ("--symmetry mirror", |(row, column)| (row, 10 - column), true),
            ("--symmetry diagonal", |(row, column)| (column, row), true),
        ] {
            let own = shapes(&made(&format!("--variant {kinds} {option}"))[0]);
            let image =
                own.iter().map(|(key, cells)| (*key, cells.iter().copied().map(moved).collect()));
            assert_eq!(BTreeSet::from_iter(image) == own, holds, "{kinds} {option}");
        }
    }
    let mut recipe = Recipe::from("6x6,jigsaw".parse::<Kinds>().unwrap());
    recipe.symmetry = Symmetry::QuarterTurn;
    assert!(Generator::new(1, &recipe, ALL).unwrap_err().to_string().contains("quarter-turn"));
}

#[test]
fn a_puzzle_without_any_one_of_its_clues_is_harder_or_has_several_solutions() {
    for kinds in ["thermo", "arrow", "kropki", "odd-even", "sandwich", "whispers,xv"] {
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
            let Generated { puzzle, assessment, .. } = generated(kinds, grade, 0);
            let whole = document(&puzzle);
            let keys = whole.as_object().unwrap().iter().filter(|own| own.0 != "grid");
            let clues = keys.filter_map(|(key, clues)| Some((key, clues.as_array()?.len())));
            let clues =
                Vec::from_iter(clues.flat_map(|(key, count)| (0..count).map(move |at| (key, at))));
            assert!(clues.len() >= 4, "{kinds} {grade}");
            for (key, index) in clues {
                let mut less = whole.clone();
                less[key].as_array_mut().unwrap().remove(index);
                let found = Solver::new().rate(&less.to_string().parse().unwrap(), ALL).unwrap();
                let is_same = found.is_ok_and(|own| {
                    own.is_solved && own.grade <= grade && own.points <= assessment.points
                });
                assert!(!is_same, "{kinds} {grade}: {key} {index}");
            }
        }
    }
}

#[test]
fn each_grade_has_at_least_twice_the_points_of_the_last_and_no_more_givens() {
    for kinds in ["killer", "kropki"] {
        let [easy, medium, hard, expert] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert]
            .map(|grade| {
                let all = Vec::from_iter((0..5).map(|number| generated(kinds, grade, number)));
                let points: u32 = all.iter().map(|own| own.assessment.points.unwrap()).sum();
                (points, Vec::from_iter(all.iter().map(|own| own.puzzle.givens().clue_count())))
            });
        assert!(easy.0 == 0 && medium.0 > 0 && hard.0 >= 2 * medium.0 && expert.0 >= 2 * hard.0);
        let [easy_givens, medium, hard] =
            [&easy, &medium, &hard].map(|own| own.1.iter().sum::<usize>());
        match kinds {
            "killer" => assert!(medium + hard == 0 && easy.1.contains(&0)),
            _ => assert!(
                easy_givens > medium && medium > hard && easy.1.iter().any(|&own| own != easy.1[0])
            ),
        }
    }
}

#[test]
fn large_cages_occur_at_the_harder_grades() {
    let has_large =
        |puzzle: &Puzzle| shapes(puzzle).iter().any(|own| own.0 == "killercage" && own.1.len() > 5);
    assert!(made("--variant killer --grade expert -n 3").iter().any(has_large));
}

#[test]
fn the_number_of_givens_can_be_ordered() {
    for (options, range) in [
        ("killer --grade easy --clues 0", 0..=0),
        ("killer --grade hard --clues 4", 4..=4),
        ("thermo --grade easy --clues 28-30", 28..=30),
        ("jigsaw --grade medium --clues 24", 24..=24),
        ("12x12 --grade easy --clues 90-", 90..=144),
    ] {
        for puzzle in made(&format!("-n 2 --variant {options}")) {
            assert!(range.contains(&puzzle.givens().clue_count()), "{options}");
        }
    }
    run("generate --variant 6x6 --clues 36", "").failed(2, &["only 36 cells"]);
}

#[test]
fn a_samurai_is_made_and_is_written_as_its_cells() {
    let Generated { puzzle, solution, assessment, .. } = generated("samurai", Grade::Medium, 0);
    assert_eq!(
        (puzzle.description().as_str(), assessment.grade),
        ("a samurai puzzle", Grade::Medium)
    );
    let rows = run("generate --variant samurai --grade medium --seed 1", "").ok();
    assert_eq!(run("solve -f line", rows).ok(), format!("1 {solution}\n"));
}

#[test]
fn a_word_stands_in_the_shaded_cells_of_the_solution() {
    for (options, word, symbols) in [
        ("--symbols WordPlays", "WORDPLAYS", "ADLOPRSWY"),
        ("--variant 6x6,jigsaw --symbols fox", "FOX", "ABCFOX"),
    ] {
        let puzzle = &made(options)[0];
        let (document, answer) = (document(puzzle), puzzle.solve(ALL).unwrap());
        let cells =
            document["grid"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let letters = answer.value.proper().unwrap().to_string();
        let shaded =
            cells.zip(letters.chars()).filter(|own| own.0["c"].is_string()).map(|own| own.1);
        assert_eq!(
            (String::from_iter(shaded).as_str(), puzzle.geometry().symbols()),
            (word, symbols)
        );
        assert_eq!(answer.notices, []);
        assert!(
            run("explain", puzzle.to_link()).ok().contains(&format!("Place {} in", &word[..1]))
        );
    }
    run("generate --symbols letters", "").failed(2, &["different letters"]);
    run("generate --variant killer --symbols word", "").failed(2, &["killer needs digits"]);
}
