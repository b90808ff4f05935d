#![no_main]

use ninefold::Budget;
use ninefold::variant::{Puzzle, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
    // SudokuMaker's JSON is read only from a link, which chance would never pack.
    if text.starts_with('{') {
        let packed = lz_str::compress_to_encoded_uri_component(text);
        check(&format!("https://sudokumaker.app/?puzzle={packed}"));
    }
});

/// Whatever is read can be searched, and means the same once it is written and read again.
fn check(text: &str) {
    let Ok(puzzle) = text.parse::<Puzzle>() else { return };
    let solve = |puzzle: &Puzzle| Solver::new().solve(puzzle, Budget::UNLIMITED.effort(50));
    let verdict = solve(&puzzle);
    for written in [puzzle.to_string(), puzzle.to_fpuzzles(), puzzle.to_link()] {
        assert_eq!(solve(&written.parse().unwrap()), verdict);
    }
    if let Some(solution) = verdict.as_ref().ok().and_then(|verdict| verdict.unique()) {
        assert_eq!(puzzle.violation(solution), None);
    }
}
