//! What the tests share.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "fewer tests are compiled"))]

pub mod arbitrary;
pub mod c;
#[cfg(feature = "cli")]
pub mod command;
#[cfg(feature = "variant")]
pub mod definitions;
#[cfg(feature = "variant")]
pub mod general;
pub mod proof;
#[cfg(feature = "format")]
pub mod reader_law;

use ninefold::*;
use quickcheck::{Gen, QuickCheck, Testable};

/// Checks a property on the same `tests` cases in every run.
pub fn check(tests: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(64, 9)).tests(tests).quickcheck(property);
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// One of the project's own puzzles.
pub fn puzzle(number: u64) -> Grid {
    Generator::new(1).puzzle(number)
}

pub fn recipe(change: impl FnOnce(&mut Recipe)) -> Recipe {
    let mut recipe = Recipe::default();
    change(&mut recipe);
    recipe
}

#[cfg(feature = "variant")]
pub fn generated(kinds: &str, grade: Grade, number: u64) -> variant::Generated {
    let mut recipe = variant::Recipe::from(kinds.parse::<variant::Kinds>().unwrap());
    recipe.grade = Some(grade);
    let generator = variant::Generator::new(1, &recipe, Budget::UNLIMITED).unwrap();
    generator.puzzle(number, Budget::UNLIMITED).unwrap()
}

pub fn solution_of(puzzle: &Grid) -> Grid {
    Solver::new().solve(puzzle).unique().unwrap()
}

/// Boards on which backtracking thrashes, each with its status.
pub fn traps() -> Vec<(Grid, u8)> {
    let lines = include_str!("../../data/traps.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (grid(&line[..81]), line[82..].parse().unwrap())).collect()
}

/// Puzzles above 9.0, each with its ER/EP/ED.
pub fn deep() -> Vec<(Grid, &'static str)> {
    let lines = include_str!("../../data/deep.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (grid(&line[..81]), &line[85..])).collect()
}
