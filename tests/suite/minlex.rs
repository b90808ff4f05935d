//! The canonical form, and the commands that use it.

use std::array::from_fn;

use ninefold::{Grid, Transform, minlex};

use crate::common::arbitrary::{AnyGrid, AnyTransform, NearPuzzle};
use crate::common::{check, grid, puzzle, solution_of};

/// The definition, tried in full.
fn brute_force(board: &Grid) -> Grid {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize, place: u32| orders[n / 6_usize.pow(place) % 6];
    let lines: Vec<[usize; 9]> = (0..1296)
        .map(|n| from_fn(|i| order(n, 3)[i / 3] * 3 + order(n, i as u32 / 3)[i % 3]))
        .collect();
    let mut least = [10; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            lines.iter().flat_map(|rows| lines.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut next, mut is_less) = ([0; 10], 0, false);
            for (cell, least) in least.iter_mut().enumerate() {
                let digit =
                    usize::from(board.digits()[rows[cell / 9] * down + columns[cell % 9] * across]);
                if digit != 0 && labels[digit] == 0 {
                    next += 1;
                    labels[digit] = next;
                }
                is_less |= labels[digit] < *least;
                if is_less {
                    *least = labels[digit];
                } else if labels[digit] > *least {
                    break;
                }
            }
        }
    }
    Grid::from_digits(least).unwrap()
}

fn boards_with_ties() -> impl Iterator<Item = Grid> {
    include_str!("../data/ties.txt").lines().filter(|line| !line.starts_with('#')).map(grid)
}

#[test]
fn the_form_is_the_least_of_all() {
    let ordinary = (0..3).flat_map(|n| [puzzle(n), solution_of(&puzzle(n))]);
    for board in boards_with_ties().chain(ordinary) {
        let least = brute_force(&board);
        for index in 0..10 {
            assert_eq!(minlex(&Transform::random(5, index).apply(&board)).0, least, "{board}");
        }
    }
    fn property(AnyGrid(board): AnyGrid) -> bool {
        minlex(&board).0 == brute_force(&board)
    }
    check(12, property as fn(_) -> _);
}

#[test]
fn the_form_is_invariant_fixed_and_reached() {
    fn property(
        AnyGrid(any): AnyGrid,
        NearPuzzle(near): NearPuzzle,
        number: u64,
        AnyTransform(t): AnyTransform,
    ) -> bool {
        let few_digits = Grid::from_digits(any.digits().map(|digit| digit % 3)).unwrap();
        [any, few_digits, near, solution_of(&puzzle(number))].iter().all(|board| {
            let ((form, transform), moved) = (minlex(board), t.apply(board));
            minlex(&moved).0 == form
                && minlex(&form).0 == form
                && transform.apply(board) == form
                && Transform::between(board, &moved).unwrap().apply(board) == moved
        })
    }
    check(400, property as fn(_, _, _, _) -> _);
}

#[test]
fn a_transform_written_as_instructions_reads_back() {
    fn property(AnyTransform(transform): AnyTransform) -> bool {
        transform.to_string().parse() == Ok(transform)
    }
    check(500, property as fn(_) -> _);
    assert_eq!(Transform::IDENTITY.to_string(), "0");
}

#[cfg(feature = "cli")]
mod commands {
    use std::fs;

    use super::*;
    use crate::common::command::{command, feed, lines, run, scratch};

    fn disguised(number: u64) -> Grid {
        Transform::random(8, number).apply(&puzzle(number))
    }

    #[test]
    fn canon_prints_the_form() {
        let form = minlex(&puzzle(0)).0;
        assert_eq!(run("canon", lines(&[puzzle(0), disguised(0)])).ok(), lines(&[form, form]));
        let table = run("canon", format!("id,puzzle\n7,{}", puzzle(0))).ok();
        assert_eq!(table, format!("id,puzzle,canonical,error\n7,{},{form},\n", puzzle(0)));
        let marks = ["12.......", "..3...7.."].map(|cell| run("canon", cell.repeat(81)).ok());
        assert_eq!((&marks[0], marks[0].len()), (&marks[1], 730));
    }

    #[test]
    fn dedupe_keeps_the_first_of_each_class_for_any_thread_count() {
        let originals = run("generate -n 1500 --seed 1 -f line", "").ok();
        let copies = run("transform --random --copies 2 --seed 1", &originals).ok();
        for threads in [1, 4] {
            let mixed = format!("{originals}{copies}");
            let kept = run(&format!("dedupe -j {threads}"), &mixed);
            assert_eq!(
                kept.failed(0, &["records: 4500, kept: 1500, repeats: 3000, bad: 0"]),
                originals
            );
            assert_eq!(run(&format!("dedupe --dropped -j {threads}"), &mixed).ok(), copies);
        }
    }

    #[test]
    fn dedupe_keeps_columns_and_notes_and_finds_leaks() {
        let directory = scratch("dedupe");
        fs::write(directory.join("test.txt"), lines(&[disguised(1)])).unwrap();
        let row = |n| format!("{n},{}\n", puzzle(n).to_string().replace('.', "0"));
        let table = format!("id,quiz\n{}{}{}", row(0), row(1), row(0));
        let within = |arguments: &str| feed(command(arguments).current_dir(&directory), &table);
        let kept = within("dedupe --against test.txt")
            .failed(0, &["kept: 1, repeats: 1, in --against: 1"]);
        assert_eq!(kept, format!("id,quiz\n{}", row(0)));
        assert_eq!(within("dedupe --against missing.txt").failed(1, &["cannot read"]), "");
        let noted = format!("a1 {}  7.2\nb2 {}  1.5\n", puzzle(0), puzzle(1));
        assert_eq!(run("dedupe", format!("{noted}c3 {}  1.5\n", disguised(1))).ok(), noted);
    }

    #[test]
    fn equivalent_prints_instructions_for_transform() {
        let (a, b) = (puzzle(0), disguised(0));
        let instructions = run(&format!("equivalent - {b}"), format!("{a:#}")).ok();
        assert_eq!(run("transform", format!("{a:#}\n{instructions}")).ok(), format!("{b:#}\n"));
        assert_eq!(
            run(&format!("equivalent {a} {}", puzzle(1)), "").failed(1, &["not equivalent"]),
            ""
        );
        run(&format!("equivalent {a} {}", &b.to_string()[1..]), "")
            .failed(2, &["<B>:1: expected 81 cells, found 80"]);
        run(&format!("equivalent {a} missing.txt"), "").failed(2, &["cannot read missing.txt"]);
        run(&format!("equivalent {a} -"), lines(&[a, a])).failed(2, &["a second"]);
    }

    #[test]
    fn transform_moves_a_puzzle_and_its_solution_in_step() {
        let row = |t: Transform, n| {
            format!("{},x{n},{}\n", t.apply(&solution_of(&puzzle(n))), t.apply(&puzzle(n)))
        };
        let header = "answer,id,question\n";
        let table =
            format!("{header}{}{}", row(Transform::IDENTITY, 0), row(Transform::IDENTITY, 1));
        let copies: String =
            (0..6).map(|index| row(Transform::random(4, index), index / 3)).collect();
        assert_eq!(
            run("transform --random --copies 3 --seed 4", &table).ok(),
            format!("{header}{copies}")
        );
        let t = "1 1 3 2 0 2".parse().unwrap();
        assert_eq!(
            run("transform --apply \"1 1 3 2 0 2\"", &table).ok(),
            format!("{header}{}{}", row(t, 0), row(t, 1))
        );
        run("transform --apply \"6 0 8\"", &table).failed(2, &["`6 0 8`"]);
        let damaged = format!("puzzle,solution\n{},123\n", puzzle(0));
        let marked = damaged
            .replace(",123\n", ",123,\"error: in the solution: expected 81 cells, found 3\"\n");
        assert_eq!(
            run("transform --random", &damaged).failed(2, &["<stdin>:2: in the solution"]),
            marked
        );
        let checked = run("solve", format!("puzzle,solution\n{},\n", puzzle(0))).ok();
        let solution = Transform::TRANSPOSE.apply(&solution_of(&puzzle(0)));
        assert!(run("transform --apply 8", checked).ok().ends_with(&format!(",,1,{solution},\n")));
    }
}
