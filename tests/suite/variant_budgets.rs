//! A budget ends every call on a variant, and changes no answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold::variant::{Explanation, Game, Puzzle, Solver};
use ninefold::{Budget, Grade, Undecided};
use serde_json::json;

use crate::common::generated;

const ALL: Budget<'static> = Budget::UNLIMITED;

/// "Orbit", by Qodec. It is quickly solved, and takes many seconds to grade.
pub const SLOW_TO_GRADE: &str = include_str!("../data/slow-to-grade.json");

/// A 16×16 board with 64 sums of 250 cells each, which are slow to compile and to reason about.
fn long_sums() -> Puzzle {
    let digit = |cell: usize| (cell / 16 % 4 * 4 + cell / 64 + cell % 16) % 16 + 1;
    let sum = |first: usize| {
        let cells = (first..first + 250).map(|index| index * 37 % 256);
        let names = cells.clone().map(|cell| format!("R{}C{}", cell / 16 + 1, cell % 16 + 1));
        json!({ "cells": Vec::from_iter(names), "value": cells.map(digit).sum::<usize>() })
    };
    let (grid, sums) = (vec![vec![json!({}); 16]; 16], Vec::from_iter((0..64).map(sum)));
    json!({ "size": 16, "grid": grid, "littlekillersum": sums }).to_string().parse().unwrap()
}

fn explain(puzzle: &Puzzle, budget: Budget<'_>) -> Result<(), Undecided> {
    let mut steps = Explanation::new(&Game::new(puzzle.clone()), budget)?.unwrap();
    while steps.next_within(budget)?.is_some() {}
    Ok(())
}

/// The call must end at this effort, and as soon as it is told to stop.
fn assert_is_bounded(effort: u64, call: impl Fn(Budget<'_>) -> Result<(), Undecided>) {
    assert!(!call(ALL.effort(effort)).unwrap_err().was_stopped);
    let refusals = AtomicU64::new(0);
    let stop = |progress: ninefold::Progress| {
        refusals.fetch_add(u64::from(progress.effort > effort), Relaxed);
        progress.effort > effort
    };
    assert!(call(ALL.stop_when(&stop)).unwrap_err().was_stopped);
    assert_eq!(refusals.into_inner(), 1);
}

#[test]
fn long_sums_are_not_compiled_beyond_the_budget() {
    let (puzzle, solver) = (&long_sums(), Solver::new());
    assert_is_bounded(5000, |budget| solver.solve(puzzle, budget).map(drop));
    assert_is_bounded(5000, |budget| solver.count(puzzle, 9, budget).map(drop));
    assert_is_bounded(5000, |budget| solver.candidates(puzzle, budget).map(drop));
    assert_is_bounded(5000, |budget| Game::new(puzzle.clone()).hint(budget).map(drop));
}

#[test]
fn reasoning_ends_with_the_budget() {
    let (puzzle, effort) = (&SLOW_TO_GRADE.parse::<Puzzle>().unwrap(), 100_000);
    assert_eq!(Solver::new().count(puzzle, 2, ALL.effort(effort)), Ok(1));
    assert_is_bounded(effort, |budget| Solver::new().rate(puzzle, budget).map(drop));
    assert_is_bounded(effort, |budget| explain(puzzle, budget));
}

#[test]
fn a_large_board_with_many_candidates_is_soon_given_up() {
    let puzzle: Puzzle = include_str!("../data/too-open-to-grade.json").parse().unwrap();
    let found = Solver::new().rate(&puzzle, ALL.effort(200_000)).unwrap().unwrap();
    assert_eq!((found.grade, found.is_solved), (Grade::Extreme, false));
}

#[test]
fn a_step_that_was_stopped_at_any_point_is_the_same_when_asked_for_again() {
    let game = Game::new(generated("killer", Grade::Expert, 3).puzzle);
    let new = || Explanation::new(&game, ALL).unwrap().unwrap();
    let (mut interrupted, mut stops) = (new(), 0);
    for expected in new() {
        let mut tries = (0..).map(|power| {
            let asked = AtomicU64::new(0);
            let stop = |_| asked.fetch_add(1, Relaxed) >= (1 << power) / 2;
            interrupted.next_within(ALL.stop_when(&stop)).inspect_err(|_| stops += 1)
        });
        assert_eq!(tries.find_map(Result::ok).unwrap().unwrap().to_string(), expected.to_string());
    }
    assert!(stops > 100 && interrupted.assessment().is_solved, "{stops}");
}

#[test]
#[cfg(feature = "cli")]
fn a_caption_that_outlasts_the_time_limit_is_reported() {
    let words = "convert -f svg --caption {grade} --time-limit 0.001";
    let picture = crate::common::command::run(words, SLOW_TO_GRADE);
    assert!(picture.failed(1, &["its caption has no grade"]).starts_with("<svg"));
}
