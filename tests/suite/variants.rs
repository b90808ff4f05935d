//! Every kind of rule, alone and mixed, against its plain definition; and counts and candidates.

use std::ops::ControlFlow;

use ninefold::threads::Threads;
use ninefold::variant::{Puzzle, Solver, Verdict};
use ninefold::{Budget, Generator};
use quickcheck::Gen;

use crate::common::arbitrary::below;
use crate::common::definitions::Board;
use crate::common::general;
use crate::variant_drafts::{CLUES, Draft, SWITCHES};

const ALL: Budget<'static> = Budget::UNLIMITED;

pub fn with_one_rule(g: &mut Gen, board: Board, key: &str) -> Draft {
    let mut draft = Draft::new(g, board);
    match SWITCHES.contains(key) {
        true => draft.add_switch(g, key),
        false => (0..=below(g, 3)).for_each(|_| draft.add_clue(g, key)),
    }
    draft
}

#[test]
fn every_rule_alone_is_its_definition() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    for key in SWITCHES.split(' ').chain(CLUES.split(' ')) {
        let mut tells = |size| {
            with_one_rule(g, Board::square(size), key).check(g).0.iter().any(|other| other == key)
        };
        let sizes = [4, 4, 4, 4, 5, 5, 6, 6, 6, 6, 7, 8, 9, 9, 10, 12, 15, 16];
        let mut telling = sizes.into_iter().filter(|&size| tells(size)).count();
        // A rule that seldom has anything to say gets more small puzzles.
        telling += (0..100).filter(|_| tells(6)).take(3_usize.saturating_sub(telling)).count();
        assert!(telling >= 3, "{key} ruled out a grid in only {telling} puzzles");
    }
}

#[test]
fn steps_are_sound_under_each_rule() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    for key in SWITCHES.split(' ').chain(CLUES.split(' ')) {
        for size in [4, 4, 5, 6, 6, 6, 8, 9, 12] {
            let draft = with_one_rule(g, Board::square(size), key);
            draft.check(g).1.inspect(|grid| draft.check_steps(g, grid));
        }
    }
}

#[test]
fn every_rule_is_its_definition_on_other_boards() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let shapes =
        [[4, 4, 4], [5, 4, 4], [6, 4, 6], [6, 6, 6], [6, 6, 5], [5, 3, 4], [9, 9, 9], [11, 10, 11]];
    for key in SWITCHES.split(' ').chain(CLUES.split(' ')) {
        let mut tells = |(round, [size, rows, columns]): (i32, [i32; 3])| {
            let columns = if key.starts_with("diagonal") { rows } else { columns };
            let least = if rows + columns == 2 * size { 0 } else { round / 8 % 2 };
            let draft = with_one_rule(g, Board { size, rows, columns, least }, key);
            let (telling, grid) = draft.check(g);
            grid.filter(|_| size < 9).inspect(|grid| draft.check_steps(g, grid));
            telling.iter().any(|other| other == key)
        };
        let mut rounds = (0..200).zip(shapes.into_iter().cycle());
        let mut telling = rounds.by_ref().take(16).filter(|&own| tells(own)).count();
        telling += rounds.filter(|&own| tells(own)).take(3_usize.saturating_sub(telling)).count();
        assert!(telling >= 3, "{key} ruled out a grid in only {telling} puzzles");
    }
}

/// Their data can vary more than a named rule's.
#[test]
fn general_rules_are_their_definitions() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    for key in general::KEYS {
        for round in 0..100 {
            let draft = with_one_rule(g, Board::square([4, 6, 4, 5][round % 4]), key);
            draft.check(g).1.inspect(|grid| draft.check_steps(g, grid));
        }
    }
}

#[test]
fn mixed_rules_are_their_definitions() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let (switches, clues) = (Vec::from_iter(SWITCHES.split(' ')), Vec::from_iter(CLUES.split(' ')));
    for round in 0..400 {
        let mut draft = Draft::new(g, Board::square([4, 6, 4, 6, 5, 8, 9, 12][round % 8]));
        if below(g, 3) == 0 {
            let key = *g.choose(&switches).unwrap();
            draft.add_switch(g, key);
        }
        // Many sums together are what further sums are derived from.
        let keys = if round % 3 == 0 {
            &["killercage", "killercage", "littlekillersum", "arrow"][..]
        } else {
            &clues
        };
        for _ in 0..2 + below(g, 8) {
            let key = *g.choose(keys).unwrap();
            draft.add_clue(g, key);
        }
        draft.check(g).1.inspect(|grid| draft.check_steps(g, grid));
    }
}

fn empty(size: usize, rules: &str) -> Puzzle {
    let puzzle: Puzzle = ".".repeat(size * size).parse().unwrap();
    rules.parse().map_or(puzzle.clone(), |rules| puzzle.with(rules).unwrap())
}

/// These are long enough for restarts and threads. The counts are in the literature.
#[test]
fn empty_boards_have_their_known_counts_on_any_threads() {
    for threads in [1, 2, 5].map(|count| Threads::new(count.try_into().unwrap())) {
        let count = |puzzle| Solver::new().threads(threads).count(&puzzle, u64::MAX, ALL).unwrap();
        assert_eq!([4, 5, 6].map(|size| count(empty(size, ""))), [288, 161_280, 28_200_960]);
        assert_eq!(count(empty(6, "diagonal")), 8640);
        assert_eq!(count(empty(9, "anti-knight,anti-king,non-consecutive")), 72);
    }
}

#[test]
fn a_budget_ends_a_search_with_what_is_known() {
    let end = Solver::new().count(&empty(9, "diagonal"), u64::MAX, ALL.effort(1000)).unwrap_err();
    assert!(end.solutions > 0 && !end.was_stopped);
    let endless = Solver::new()
        .for_each_solution(&empty(16, ""), ALL.effort(5000), |_| ControlFlow::<()>::Continue(()));
    assert!(endless.is_err());
    assert_eq!(Solver::new().solve(&empty(16, "windoku"), ALL), Ok(Verdict::Multiple));
}

/// Checks them against a list of the solutions, unless that takes too long. Returns how many solutions
/// and suggestions there are.
fn check_candidates(puzzle: &Puzzle) -> Option<(u32, usize)> {
    let (size, solver) = (puzzle.size(), Solver::new());
    let (mut counts, mut solutions) = (vec![0; size.pow(3)], 0);
    let listed = solver.for_each_solution(puzzle, ALL.effort(100_000), |grid| {
        for (counts, &digit) in counts.chunks_mut(size).zip(grid.digits()) {
            counts[usize::from(digit) - 1] += 1;
        }
        solutions += 1;
        ControlFlow::<()>::Continue(())
    });
    listed.is_ok().then_some(())?;
    let those = |test: &dyn Fn(u32) -> bool| {
        let places = (0..counts.len()).filter(|&place| test(counts[place]));
        Vec::from_iter(places.map(|at| (at / size / size, at / size % size, (at % size) as u8 + 1)))
    };
    let candidates = solver.candidates(puzzle, ALL).unwrap();
    assert!(candidates.iter().eq(those(&|count| count > 0)), "{puzzle}");
    let (givens, status) = solver.suggestions(puzzle, ALL).unwrap();
    assert_eq!(
        (Vec::from_iter(givens.iter()), status),
        (those(&|count| count == 1 && solutions > 1), solutions.min(2) as u8),
        "{puzzle}"
    );
    Some((solutions, givens.iter().count()))
}

#[test]
fn candidates_and_suggestions_are_those_of_the_solutions() {
    let mut suggested = 0;
    let variants = [(0, 4, "diagonal-"), (1, 9, "anti-king"), (2, 0, "windoku")];
    for (number, missing, rules) in (0..40).map(|number| (number, number % 4, "")).chain(variants) {
        let mut givens = Generator::new(1).puzzle(number).to_string();
        (0..missing).for_each(|_| givens = givens.replacen(|c: char| c != '.', ".", 1));
        let puzzle: Puzzle = givens.parse().unwrap();
        let puzzle = rules.parse().map_or(puzzle.clone(), |rules| puzzle.with(rules).unwrap());
        // Above 512 solutions, each candidate has a search of its own.
        suggested += usize::from(matches!(check_candidates(&puzzle), Some((513.., 1..))));
    }
    assert!(suggested > 0);
}

/// With few givens, many digits are alike, and under some rules in several groups.
#[test]
fn candidates_of_sparse_drafts_are_those_of_their_solutions() {
    let (g, mut sifted) = (&mut Gen::from_size_and_seed(64, 9), 0);
    let keys = ["entropicline", "modularline", "odd", "quadruple", "palindrome", "killercage"];
    for round in 0..120 {
        let mut draft = Draft::new(g, Board::square([4, 5, 4, 5, 6][round % 5]));
        (0..draft.size - 2).for_each(|_| draft.add_clue(g, keys[round % keys.len()]));
        let checked = check_candidates(&draft.with_givens(&vec![0; draft.grid.len()]));
        sifted += usize::from(matches!(checked, Some((513.., _))));
    }
    assert!(sifted > 10, "{sifted}");
}

#[test]
fn candidates_of_large_open_boards_take_little_effort() {
    let candidates = |puzzle: &Puzzle, effort| {
        Solver::new().candidates(puzzle, ALL.effort(effort)).map(|found| found.iter().count())
    };
    assert_eq!(candidates(&empty(16, ""), 50_000), Ok(4096));
    assert_eq!(candidates(&format!("{:.<256}", "123").parse().unwrap(), 100_000), Ok(3940));
}

/// "Bubble Tornado", from the examples of the Interactive Sudoku Solver. It takes seconds unless the
/// counts go row by row.
#[test]
fn many_counting_circles_take_little_effort() {
    let puzzle = include_str!("../data/counting-circles.txt").parse().unwrap();
    for solver in ninefold::Solver::available().map(Solver::from) {
        let solution = solver.solve(&puzzle, ALL.effort(50_000)).unwrap().proper().unwrap();
        assert_eq!(
            solution.to_string(),
            "853192467942786351176435892265849713314257689789613524421578936638924175597361248"
        );
    }
}

#[test]
fn a_grid_is_the_same_however_it_was_made() {
    let classic = ninefold::Generator::new(7).puzzle(0);
    let grid = ninefold::variant::Grid::from_digits(classic.digits().to_vec()).unwrap();
    assert_eq!(grid, ninefold::variant::Grid::from(classic));
    assert_eq!((grid.classic(), grid.size()), (Some(classic), 9));
}

/// Each takes several times as much without the weighing, or without the digits that are alike.
#[test]
fn impossible_drafts_take_little_effort() {
    let drafts = include_str!("../data/slow-drafts.jsonl").lines();
    for draft in drafts {
        for solver in ninefold::Solver::available().map(Solver::from) {
            let verdict = solver.solve(&draft.parse().unwrap(), ALL.effort(100_000));
            assert_eq!(verdict, Ok(Verdict::NoSolution), "{draft}");
        }
    }
}
