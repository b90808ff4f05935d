//! Steps and ratings.

mod common;

use common::arbitrary::{AnyTransform, Marks, Proper};
use common::{check, grid, puzzle, solution_of};
use ninefold::{Board, Candidates, Explanation, Grade, Grid, Improper, Rating, Solver, Step, rate};

/// Needs more than the ladder has.
const BEYOND: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Each puzzle, its rating, and a technique that it needs.
fn examples() -> impl Iterator<Item = (Grid, &'static str, &'static str)> {
    let lines = include_str!("data/techniques.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (grid(&line[..81]), &line[82..85], &line[86..]))
}

/// The steps, each checked against the solution and against the pencilmarks before it.
fn sound_steps(board: &impl Board) -> Vec<Step> {
    let solution = Solver::new().solve(board).unique().unwrap();
    let mut explanation = Explanation::new(board).unwrap();
    let mut steps = Vec::new();
    while let (before, Some(step)) = (explanation.candidates(), explanation.next()) {
        let placed = step.placement().map(|candidate| (candidate, true));
        let effects = Vec::from_iter(
            step.eliminations().iter().map(|&candidate| (candidate, false)).chain(placed),
        );
        assert!(
            !effects.is_empty() && !step.cells().is_empty() && !step.digits().is_empty(),
            "{step}"
        );
        for &(candidate, holds) in &effects {
            assert_eq!(solution.get(candidate.cell) == Some(candidate.digit), holds, "{step}");
        }
        let mentioned = effects.into_iter().chain(step.chains().concat());
        assert!(mentioned.into_iter().all(|(c, _)| before.get(c.cell).contains(c.digit)), "{step}");
        steps.push(step);
    }
    assert!(
        explanation.assessment().rating == Rating::BEYOND
            || explanation.candidates() == Candidates::from(solution)
    );
    steps
}

#[test]
fn no_step_contradicts_the_solution() {
    fn property(Proper(puzzle): Proper, Marks(marks): Marks) -> bool {
        let hardest = sound_steps(&puzzle).iter().map(Step::rating).max();
        let is_proper = Solver::new().solve(&marks).unique().is_some();
        (!is_proper || !sound_steps(&marks).is_empty())
            && hardest == rate(&puzzle).ok().map(|found| found.rating)
    }
    check(500, property as fn(_, _) -> _);
}

#[test]
fn equivalent_puzzles_rate_alike() {
    fn property(Proper(puzzle): Proper, AnyTransform(transform): AnyTransform) -> bool {
        rate(&puzzle) == rate(&transform.apply(&puzzle))
    }
    check(200, property as fn(_, _) -> _);
}

#[test]
fn each_technique_is_used_where_it_is_needed() {
    assert!(examples().count() >= 32);
    for (puzzle, rating, technique) in examples() {
        assert_eq!(rate(&puzzle).unwrap().rating.to_string(), rating, "{technique}");
        let steps = sound_steps(&puzzle);
        let step = steps.iter().find(|step| step.technique().name() == technique).expect(technique);
        let sentence = step.to_string();
        let effect = step.placement().unwrap_or_else(|| step.eliminations()[0]);
        assert!(
            sentence.contains(&effect.cell.to_string()) && !sentence.contains("  "),
            "{sentence}"
        );
    }
}

#[test]
fn the_ends_of_the_scale_are_named() {
    let full = rate(&solution_of(&puzzle(0))).unwrap();
    assert_eq!(
        (full.rating.to_string(), full.rating.grade(), full.hardest),
        ("0.0".into(), Grade::Easy, None)
    );
    let beyond = rate(&grid(BEYOND)).unwrap();
    assert_eq!(
        (beyond.rating.to_string(), beyond.rating.grade(), beyond.hardest),
        ("9.0+".into(), Grade::Extreme, None)
    );
    assert_eq!(rate(&Grid::EMPTY), Err(Improper::Multiple));
    assert_eq!(rate(&grid(&"1".repeat(81))), Err(Improper::NoSolution));
    let grades = [15, 17, 28, 30, 44, 45, 75, 76]
        .map(|tenths| Rating::from_tenths(tenths).grade().to_string());
    assert_eq!(grades.join(" "), "easy medium medium hard hard expert expert extreme");
}

#[cfg(feature = "cli")]
mod commands {
    use super::*;
    use crate::common::command::{lines, run};

    fn needing(technique: &str) -> Grid {
        examples().find(|example| example.2 == technique).unwrap().0
    }

    #[test]
    fn rate_prints_rating_grade_and_technique() {
        let boards = [needing("xy-wing"), grid(BEYOND), Grid::EMPTY, grid(&"1".repeat(81))];
        let tails = ["4.2 hard xy-wing", "9.0+ extreme unknown", "- multiple", "- none"];
        let expected = Vec::from_iter(
            boards.iter().zip(tails).map(|(board, tail)| format!("{board} {tail}\n")),
        );
        assert_eq!(run("rate", lines(&boards)).ok(), expected.concat());
        let json = run("rate -f json", lines(&boards)).ok();
        assert!(
            json.contains(r#""rating":4.2,"grade":"hard","technique":"xy-wing"}"#)
                && json.contains(r#""9.0+""#)
        );
    }

    #[test]
    fn explain_shows_the_pencilmarks_that_a_hint_can_start_from() {
        let text = run("explain", needing("xy-wing").to_string()).ok();
        assert!(text.ends_with("Solved. Rating 4.2, hard; the hardest technique is xy-wing.\n"));
        let before = text.split(". XY-wing (4.2): ").next().unwrap();
        let marks = &before[before.rfind('┌').unwrap()..before.rfind('\n').unwrap()];
        assert!(run("explain --next", marks).ok().contains("┘\nXY-wing (4.2): r"));
        assert_eq!(
            run("explain --next -f json", marks).ok().matches(r#""technique":"xy-wing""#).count(),
            1
        );
        assert!(run("explain", BEYOND).ok().ends_with("Rating 9.0+, extreme.\n"));
    }

    #[test]
    fn explain_says_what_is_wrong_with_a_board() {
        assert!(
            run("explain", format!("5.......5{}", ".".repeat(72)))
                .ok()
                .contains("r1c1 and r1c9 are both 5")
        );
        let text = run("explain", Grid::EMPTY.to_string()).ok();
        assert!(text.contains("several solutions. One has r8c") && text.contains("where another"));
        assert!(run("explain -f json", Grid::EMPTY.to_string()).ok().contains(r#""status":2"#));
    }
}
