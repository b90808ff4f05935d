//! Generated puzzles, and what a seed gives for ever.

mod common;

use std::collections::HashSet;

use common::c::reference;
use common::solution_of;
use ninefold::{Cell, Generator, Grid, Transform, fresh_seed};

/// FNV-1a.
fn digest(grids: &[Grid]) -> u64 {
    let bytes = grids.iter().flat_map(Grid::digits);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// These values are promised. If this test fails, the change is wrong, not the test.
#[test]
fn seeds_give_what_they_always_gave() {
    assert_eq!(
        Generator::new(0).puzzle(0).to_string(),
        ".....2........9..68.6.7....9...86.4...8....3.52.4.7...3...65..2.......547...3.1.."
    );
    assert_eq!(
        Generator::new(u64::MAX).puzzle(u64::MAX).to_string(),
        "8.35......1.8.......5...2.7....23.46...9.635.....5......6...97.93.4.8..2....9...."
    );
    let puzzles = Generator::new(42).puzzles(0..2000);
    assert_eq!(digest(&puzzles), 0xc910_5410_f79f_0ba4);
    let moved =
        Vec::from_iter((0..100).map(|index| Transform::random(42, index).apply(&puzzles[0])));
    assert_eq!(digest(&moved), 0x61cb_1290_c6d0_c7e2);
}

#[test]
fn a_puzzle_does_not_depend_on_its_neighbours() {
    let generator = Generator::new(5);
    let one_by_one = Vec::from_iter((0..100).rev().map(|number| generator.puzzle(number)));
    assert_eq!(generator.puzzles((0..100).rev()), one_by_one);
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for puzzle in Generator::new(6).puzzles(0..20) {
        assert_eq!(reference(puzzle, 2).0, 1);
        for cell in Cell::all().filter(|&cell| puzzle.get(cell).is_some()) {
            let mut fewer = puzzle;
            fewer.set(cell, None);
            assert_eq!(reference(fewer, 2).0, 2, "{puzzle} does not need {cell}");
        }
    }
}

#[test]
fn solutions_are_distinct_and_favour_no_digit_anywhere() {
    let solutions: HashSet<Grid> =
        Generator::new(7).puzzles(0..1800).iter().map(solution_of).collect();
    assert_eq!(solutions.len(), 1800);
    for (cell, digit) in (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))) {
        let count = solutions.iter().filter(|grid| grid.digits()[cell] == digit).count();
        assert!((140..260).contains(&count), "{digit} is in cell {cell} {count} times");
    }
}

#[test]
fn fresh_seeds_differ() {
    assert_ne!(fresh_seed().unwrap(), fresh_seed().unwrap());
}
