//! Steps, grades and hints of variants. `variants.rs` holds the steps to every kind of rule.

use std::collections::BTreeSet;

use ninefold::variant::{Candidate, Explanation, Game, Puzzle, Solver, Step, Technique};
use ninefold::{Budget, Grade, Improper, Level, MistakeKind};
use serde_json::{Value, json};

use crate::common::{deep, generated};

const ALL: Budget<'static> = Budget::UNLIMITED;

/// A puzzle's steps, which must each change something, and agree with its solution.
pub fn sound_steps(puzzle: &Puzzle, solution: &[u8]) -> Vec<Step> {
    let (geometry, shift) =
        (puzzle.geometry(), u8::from(puzzle.geometry().symbols().starts_with('0')));
    let is_right = |own: &Candidate| {
        solution[geometry.index(own.row, own.column).unwrap()] == own.digit + shift
    };
    let (mut explanation, mut steps) =
        (Explanation::new(&Game::new(puzzle.clone()), ALL).unwrap().unwrap(), Vec::new());
    while let (before, Some(step)) = (explanation.state().candidates(), explanation.next()) {
        let was_there =
            |own: &Candidate| before.iter().any(|mark| mark == (own.row, own.column, own.digit));
        let is_sound = match step.placement() {
            Some(placed) => is_right(&placed),
            None => {
                !step.eliminations().is_empty()
                    && step.eliminations().iter().all(|own| was_there(own) && !is_right(own))
            }
        };
        let text = step.to_string();
        let is_told = !text.contains(['{', '}']) && !text.contains("  ") && !text.contains(" .");
        assert!(is_sound && is_told, "{step} in {}", puzzle.to_fpuzzles());
        steps.push(step);
    }
    let (found, rated) =
        (explanation.assessment(), Solver::new().rate(puzzle, ALL).unwrap().unwrap());
    assert_eq!(found, rated, "{}", puzzle.to_fpuzzles());
    assert!(found.classic.is_some() || found.hardest == steps.iter().map(Step::technique).max());
    assert_eq!(found.is_solved, explanation.state().filled().digits() == solution);
    steps
}

fn document(size: usize, rules: Value) -> Value {
    let mut document = json!({ "size": size, "grid": vec![vec![json!({}); size]; size] });
    rules.as_object().unwrap().iter().for_each(|(key, value)| document[key] = value.clone());
    document
}

/// With a rule that adds nothing, so that the techniques of the variants get it.
fn as_variant(givens: ninefold::Grid) -> Puzzle {
    let mut document: serde_json::Value = Puzzle::from(givens).to_fpuzzles().parse().unwrap();
    let row = Vec::from_iter((1..=9).map(|column| format!("R1C{column}")));
    document["extraregion"] = serde_json::json!([{ "cells": row }]);
    document.to_string().parse().unwrap()
}

#[test]
fn every_technique_is_sound_and_is_used() {
    let mut used = BTreeSet::new();
    let orders = [
        ("killer", Grade::Hard),
        ("jigsaw", Grade::Hard),
        ("8x8,diagonal", Grade::Expert),
        ("6x6,thermo,kropki", Grade::Hard),
        ("whispers", Grade::Hard),
        ("arrow", Grade::Expert),
        ("anti-knight", Grade::Hard),
    ];
    for ((kinds, grade), number) in
        orders.into_iter().flat_map(|order| (0..6).map(move |number| (order, number)))
    {
        let made = generated(kinds, grade, number);
        used.extend(sound_steps(&made.puzzle, made.solution.digits()).iter().map(Step::technique));
    }
    // The classic examples have the rare patterns.
    for line in include_str!("../data/techniques.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let puzzle = as_variant(line[..81].parse().unwrap());
        let solution = Solver::new().solve(&puzzle, ALL).unwrap().proper().unwrap();
        used.extend(sound_steps(&puzzle, solution.digits()).iter().map(Step::technique));
    }
    assert_eq!(Vec::from_iter(used), Technique::ALL);
}

#[test]
fn each_link_of_a_chain_holds_once_its_assumption_is_made() {
    let made = generated("6x6,killer", Grade::Extreme, 1);
    let steps = sound_steps(&made.puzzle, made.solution.digits());
    let step = steps.iter().find(|step| !step.chain().is_empty()).unwrap();
    assert_eq!(step.chain()[0].placement().as_slice(), step.eliminations());
    let text = step.to_string();
    assert_eq!(text.lines().count(), 1 + step.chain().len());
    assert!(text.ends_with("has no candidate.") || text.ends_with("That is impossible."), "{text}");
    assert_eq!(step.chain().len() <= 5, step.technique() == Technique::ShortContradiction);
    assert!(text.lines().nth(1).unwrap().starts_with("Suppose that r"));
}

#[test]
fn rules_reason_in_a_setter_s_words() {
    let said = |kinds, grade, words: &str| {
        let steps = |number| {
            let made = generated(kinds, grade, number);
            sound_steps(&made.puzzle, made.solution.digits())
        };
        assert!((0..12).flat_map(steps).any(|step| step.to_string().contains(words)), "{words}");
    };
    said("killer", Grade::Medium, "the cage of 17 in two cells at r");
    said("killer", Grade::Medium, " is 8 and 9");
    said("killer", Grade::Medium, "add up to 45, and taking away the cages of ");
    said("whispers", Grade::Medium, "differ by at least 5, so they cannot be 5");
    said("whispers", Grade::Medium, "low and high digits alternate");
    said("arrow", Grade::Medium, "(which differ) is at least 3");
    said("jigsaw", Grade::Medium, "so those have the same digits");
    said("sandwich", Grade::Medium, "the sandwich in row ");
    said("sandwich", Grade::Medium, "adds up to 5, which can only be 2+3 or 5");
}

#[test]
fn a_whisper_s_step_names_the_middle_digit_only_if_it_removes_it() {
    let made = generated("whispers", Grade::Medium, 0);
    for step in sound_steps(&made.puzzle, made.solution.digits()) {
        let removes = step.eliminations().iter().any(|own| own.digit == 5);
        assert!(removes || !step.to_string().contains("cannot be 5"), "{step}");
    }
}

#[test]
fn published_puzzles_are_solved_without_a_contradiction() {
    for line in include_str!("../data/published.txt").lines().filter(|own| !own.starts_with('#')) {
        let (grade, puzzle) = line.split_once(' ').unwrap();
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let solution = Solver::new().solve(&puzzle, ALL).unwrap().proper().unwrap();
        let steps = sound_steps(&puzzle, solution.digits());
        let found = Solver::new().rate(&puzzle, ALL).unwrap().unwrap();
        assert!(found.is_solved && steps.iter().all(|step| step.chain().is_empty()), "{line}");
        assert_eq!(found.grade.name(), grade, "{line}");
    }
}

#[test]
fn a_hard_puzzle_seldom_has_a_single_hard_step() {
    let has_one = |&number: &u64| {
        let made = generated("jigsaw", Grade::Hard, number);
        let steps = sound_steps(&made.puzzle, made.solution.digits());
        steps.iter().filter(|step| step.technique() >= Technique::NakedPair).count() < 2
    };
    assert!((0..10).filter(has_one).count() <= 1);
}

#[test]
fn a_grade_is_that_of_the_steps_that_are_needed() {
    let puzzle: Puzzle = include_str!("../data/needless-quad.json").parse().unwrap();
    let solution = Solver::new().solve(&puzzle, ALL).unwrap().proper().unwrap();
    assert!(!sound_steps(&puzzle, solution.digits()).is_empty());
}

#[test]
fn a_puzzle_that_the_techniques_cannot_finish_says_so() {
    let puzzle =
        as_variant(deep().into_iter().max_by_key(|(_, rating)| rating.find('/')).unwrap().0);
    let found = Solver::new().rate(&puzzle, ALL).unwrap().unwrap();
    assert_eq!(
        (found.grade, found.technique_name(), found.is_solved),
        (Grade::Extreme, "unknown", false)
    );
    assert!(Solver::new().rate(&puzzle, ALL.effort(50)).is_err());
    let mut game = Game::new(puzzle);
    while let Some(Candidate { row, column, digit }) = game.hint(ALL).unwrap().unwrap().placement()
    {
        game.enter(row, column, digit).unwrap();
    }
    assert_eq!(game.hint(ALL).unwrap().unwrap().advice(Level::Full), "No technique finds a digit.");
}

#[test]
fn hints_alone_finish_an_easy_killer() {
    let made = generated("killer", Grade::Easy, 0);
    let mut game = Game::new(made.puzzle);
    loop {
        let hint = game.hint(ALL).unwrap().unwrap();
        let Some(Candidate { row, column, digit }) = hint.placement() else { break };
        assert!(hint.steps.iter().all(|step| step.technique() <= Technique::SimpleRule));
        assert_eq!(hint.advice(Level::Where).lines().count(), hint.states.len());
        assert!(!hint.advice(Level::Technique).contains("Place"));
        game.enter(row, column, digit).unwrap();
    }
    assert_eq!(game.filled(), made.solution);
    assert_eq!(game.hint(ALL).unwrap().unwrap().advice(Level::Full), "The puzzle is solved.");
}

#[test]
fn a_hint_sees_the_last_cell_of_a_cage() {
    let made = generated("killer", Grade::Easy, 0);
    let (start, right) = (Game::new(made.puzzle), made.solution.digits());
    let index =
        |name: &String| usize::from(9 * (name.as_bytes()[1] - b'1') + name.as_bytes()[3] - b'1');
    let is_last = |game: &Game, cell: usize| {
        let is_open = |&own: &usize| game.filled().digits()[own] == 0;
        game.survey()
            .cages
            .iter()
            .any(|cage| cage.cells.iter().map(index).filter(is_open).eq([cell]))
    };
    for cage in start.survey().cages {
        let mut game = start.clone();
        for cell in cage.cells[1..].iter().map(index) {
            game.enter(cell / 9, cell % 9, right[cell]).unwrap();
        }
        let hint = game.hint(ALL).unwrap().unwrap();
        let Candidate { row, column, .. } = hint.placement().unwrap();
        let is_seen = hint.steps.len() <= 2 && is_last(&game, 9 * row + column);
        assert!(is_seen || !is_last(&game, index(&cage.cells[0])), "{}", hint.advice(Level::Full));
    }
}

#[test]
fn a_hint_names_mistakes_first() {
    let made = generated("6x6,killer", Grade::Medium, 0);
    let (mut document, right) = (
        serde_json::from_str::<Value>(&made.puzzle.to_fpuzzles()).unwrap(),
        made.solution.digits(),
    );
    document["grid"][0][0] = json!({ "value": right[1] });
    document["grid"][0][1] = json!({ "value": right[1].to_string() });
    document["grid"][0][2] =
        json!({ "centerPencilMarks": [right[3], right[4]], "cornerPencilMarks": [1] });
    document["grid"][0][3] = json!({ "cornerPencilMarks": [right[4]] });
    let mut game = Game::new(document.to_string().parse().unwrap());
    assert_eq!(game.hint(ALL).unwrap().unwrap().mistakes.len(), 1, "centre marks are no mistake");
    game.mark_style = Some(ninefold::MarkStyle::Candidates);
    let hint = game.hint(ALL).unwrap().unwrap();
    let found = Vec::from_iter(
        hint.mistakes.iter().map(|own| (own.candidate.column, own.candidate.digit, own.kind)),
    );
    assert_eq!(
        found,
        [(0, right[1], MistakeKind::WrongEntry), (2, right[2], MistakeKind::StruckOut)]
    );
    assert!(hint.steps.is_empty());
}

#[test]
fn an_improper_puzzle_has_no_steps_and_no_grade() {
    let cage = |value| json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": value }] });
    for (value, improper) in [(2, Improper::NoSolution), (3, Improper::Multiple)] {
        let puzzle: Puzzle = document(4, cage(value)).to_string().parse().unwrap();
        assert_eq!(Solver::new().rate(&puzzle, ALL), Ok(Err(improper)));
        let game = Game::new(puzzle);
        assert_eq!(Explanation::new(&game, ALL).unwrap().err(), Some(improper.into()));
        assert_eq!(game.hint(ALL).unwrap().err(), Some(improper.into()));
    }
}
