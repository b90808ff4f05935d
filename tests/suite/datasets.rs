//! Scores and splits, in the library and through `check` and `split`.

use std::collections::HashSet;
use std::fs;

use ninefold::dataset::{Form, Sample, Score, TestSize, score_all, split};
use ninefold::{Budget, Cell, Generator, Grade, Grid, Transform};

use crate::common::command::{lines, run, scratch};
use crate::common::{grid, puzzle, recipe, solution_of};

fn score(puzzle: Grid, prediction: Grid) -> Score {
    score_all(&[puzzle], &[prediction], Budget::UNLIMITED).unwrap()[0]
}

fn sides(puzzles: &[Grid], test: TestSize, seed: u64) -> Vec<bool> {
    split(&Sample::of_all(puzzles, Budget::UNLIMITED).unwrap(), test, seed)
}

/// Three grades of one seed, which share solutions; some again in disguise; and improper boards.
fn tangled() -> Vec<Grid> {
    let made =
        |grade| Generator::new(7).made_to(&recipe(|r| r.grade = Some(grade)), 0..100).unwrap();
    let mut puzzles = [Grade::Easy, Grade::Medium, Grade::Expert].map(made).concat();
    puzzles.extend_from_within(..95);
    puzzles.extend([Grid::EMPTY; 5]);
    (0..).zip(puzzles).map(|(index, puzzle)| Transform::random(1, index).apply(&puzzle)).collect()
}

#[test]
fn cells_are_compared_with_one_solution() {
    let (puzzle, solution) = (puzzle(0), solution_of(&puzzle(0)));
    let copied = score(puzzle, puzzle);
    assert_eq!(
        (copied.cell_accuracy(), copied.blank_accuracy()),
        (puzzle.clue_count() as f64 / 81.0, 0.0)
    );
    assert!(!copied.is_solved() && score(Grid::EMPTY, solution).is_solved());
    // Each 1 is in some solution of the empty board, but only nine are in the same.
    assert_eq!(score(Grid::EMPTY, grid(&"1".repeat(81))).cell_accuracy(), 9.0 / 81.0);
    let hopeless = grid(&format!("11{}", ".".repeat(79)));
    assert_eq!(score(hopeless, hopeless).cell_accuracy(), 0.0);
    for cell in Cell::all() {
        let mut wrong = solution;
        wrong.set(cell, solution[cell.peers()[0]]);
        let score = score(puzzle, wrong);
        assert_eq!((score.is_solved(), score.cell_accuracy()), (false, 80.0 / 81.0));
        assert_eq!(score.blank_accuracy() == 1.0, puzzle[cell].is_some());
    }
}

#[test]
fn a_split_is_stratified_leaks_nothing_and_ignores_order() {
    let puzzles = tangled();
    let samples = Sample::of_all(&puzzles, Budget::UNLIMITED).unwrap();
    for seed in 0..20 {
        let is_test = split(&samples, TestSize::Share(0.3), seed);
        let forms = |side: bool| {
            let rows = (0..395).filter(|&row| is_test[row] == side);
            HashSet::<Form>::from_iter(rows.map(|row| Form::of(&solution_of(&puzzles[row]))))
        };
        assert!(forms(true).is_disjoint(&forms(false)));
        assert!(is_test[395..].iter().all(|&side| side == is_test[395]));
        for (grade, size) in [(Grade::Easy, 195.0), (Grade::Medium, 100.0), (Grade::Expert, 100.0)]
        {
            let tested =
                (0..400).filter(|&row| is_test[row] && samples[row].grade() == Some(grade));
            assert!((tested.count() as f64 - 0.3 * size).abs() <= 2.0, "{seed} {grade}");
        }
        let reversed = Vec::from_iter(samples.iter().rev().cloned());
        assert!(split(&reversed, TestSize::Share(0.3), seed).iter().rev().eq(&is_test));
    }
    assert_eq!(split(&samples, TestSize::Share(1.0), 0), [true; 400]);
    assert_eq!(split(&samples, TestSize::Rows(0), 0), [false; 400]);
    assert_eq!(split(&[], TestSize::Rows(5), 0), [false; 0]);
}

#[test]
fn what_a_seed_splits_off_is_promised() {
    let is_test = sides(&Generator::new(42).puzzles(0..100), TestSize::Rows(8), 42);
    assert_eq!(
        Vec::from_iter((0..100).filter(|&row| is_test[row])),
        [1, 17, 18, 40, 46, 61, 70, 88]
    );
}

#[test]
fn split_writes_both_sides_with_their_columns() {
    let (puzzles, directory) = (tangled(), scratch("split"));
    let is_test = sides(&puzzles, TestSize::Share(0.25), 3);
    let table = |keep: &dyn Fn(usize) -> bool| {
        let rows = (0..400).filter(|&row| keep(row)).map(|row| format!("{row},{}\n", puzzles[row]));
        String::from_iter(["id,quiz\n".to_owned()].into_iter().chain(rows))
    };
    let (all, tests) = (directory.join("all.csv"), directory.join("test.csv"));
    fs::write(&all, table(&|_| true)).unwrap();
    let words = format!("split {} --test 0.25 --seed 3 --test-output", all.display());
    assert_eq!(run(&format!("{words} {}", tests.display()), "").ok(), table(&|row| !is_test[row]));
    assert_eq!(fs::read_to_string(&tests).unwrap(), table(&|row| is_test[row]));

    run(&format!("{words} {}", all.display()), "").failed(2, &["is also an input"]);
    run(&format!("{words} {0} -o {0}", tests.display()), "").failed(2, &["named for two outputs"]);
    run(&format!("{words} -"), "").failed(2, &["must be different files"]);
    assert_eq!(fs::read_dir(directory).unwrap().count(), 2);
}

#[test]
fn split_marks_rows_and_keeps_bad_ones_in_place() {
    let puzzles = [0, 1, 2].map(puzzle);
    let input = format!("{}{}\n{}", lines(&puzzles[..1]), "1".repeat(80), lines(&puzzles[1..]));
    let mut expected =
        Vec::from_iter((puzzles.iter().zip(sides(&puzzles, TestSize::Rows(1), 3))).map(
            |(puzzle, is_test)| format!("{puzzle} {}\n", if is_test { "test" } else { "train" }),
        ));
    expected.insert(1, "error\n".to_owned());
    let printed =
        run("split --test 1 --seed 3", &input).failed(2, &[":2:", "train: 2, test: 1, bad: 1"]);
    assert_eq!(printed, expected.concat());
    run("split --test 4", &input).failed(1, &["4 rows, and there are 3"]);
    run("split --test 1.5", &input).failed(2, &["a share"]);
}

#[test]
fn check_scores_the_named_column() {
    let (puzzle, right) = (puzzle(0), solution_of(&puzzle(0)));
    let wrong = format!("0{}", &right.to_string()[1..]);
    let rows = [right.to_string(), wrong, "I give up".to_owned(), String::new()];
    let rows = rows.map(|answer| format!("{puzzle},{right},{answer}\n"));
    let table = format!("puzzle,solution,answer of model\n{}", rows.concat());
    let scored = run("check --prediction \"answer of model\"", &table);
    assert!(
        scored.err.contains("solved: 1 (25.00%)")
            && scored.err.contains("unreadable predictions: 2")
    );
    let scored = scored.ok();
    let added = Vec::from_iter(scored.lines().map(|line| line.splitn(4, ',').last().unwrap()));
    assert_eq!(
        added[..2],
        [
            "solved,cell_accuracy,blank_accuracy,violation,right_moves,error",
            "true,1.0000,1.0000,,,"
        ]
    );
    assert!(added[2].starts_with("false,0.9877,") && added[2].ends_with("r1c1 is blank,,"));
    assert!(
        added[3..]
            .iter()
            .all(|row| row.starts_with("false,0.0000,0.0000,the prediction cannot be read"))
    );
    assert_eq!(run("check", &table).failed(2, &["no column `prediction`"]), "");

    let objects = format!(
        "{{\"puzzle\":\"{puzzle}\",\"prediction\":{:?}}}\n{{\"puzzle\":\"{puzzle}\"}}\n",
        right.digits()
    );
    let printed = run("check --format line", objects).failed(2, &[":2: there is no column"]);
    assert_eq!(printed, format!("{puzzle} solved\nerror\n"));
}

#[test]
fn check_reads_a_column_for_each_cell() {
    let cells = |grid: Grid| grid.digits().map(|digit| digit.to_string()).join(",");
    let names = |stem: &str| Vec::from_iter((0..81).map(|cell| format!("{stem}{cell}"))).join(",");
    let table = format!(
        "{},{}\n{},{}\n",
        names("q"),
        names("p"),
        cells(puzzle(0)),
        cells(solution_of(&puzzle(0)))
    );
    assert_eq!(
        run("check --prediction p0 --format line", table).ok(),
        format!("{} solved\n", puzzle(0))
    );
}
