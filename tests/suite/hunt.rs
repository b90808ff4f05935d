//! Neighbours, searches and inspections, each against a plain way of finding the same.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZero;

use ninefold::hunt::{Hunt, HuntError, Inspection, Neighbourhood, Quarry};
use ninefold::threads::Threads;
use ninefold::*;

use crate::common::{deep, grid, puzzle, solution_of};

const THREE: Threads = Threads::new(NonZero::new(3).unwrap());

fn with(mut board: Grid, cell: Cell, digit: Option<Digit>) -> Grid {
    board.set(cell, digit);
    board
}

fn is_proper(board: &Grid) -> bool {
    Solver::new().solve(board).status() == 1
}

fn plain_neighbours(puzzle: Grid, remove: usize, add: usize) -> BTreeSet<String> {
    let mut boards = HashSet::from([puzzle]);
    for _ in 0..remove {
        let less = |board: Grid| {
            Cell::all().filter(move |&c| board[c].is_some()).map(move |c| with(board, c, None))
        };
        boards = boards.into_iter().flat_map(less).collect();
    }
    for _ in 0..add {
        let more = |board: Grid| {
            let blanks = Cell::all().filter(move |&c| board[c].is_none());
            blanks.flat_map(move |c| DigitSet::ALL.iter().map(move |d| with(board, c, Some(d))))
        };
        boards =
            boards.into_iter().flat_map(more).filter(|board| board.clash().is_none()).collect();
    }
    let boards = Vec::from_iter(boards.into_iter().filter(|&board| board != puzzle));
    let proper = boards
        .iter()
        .zip(Solver::new().solve_all(&boards))
        .filter(|(_, verdict)| verdict.status() == 1);
    proper.map(|(board, _)| board.to_string()).collect()
}

#[test]
fn a_neighbourhood_is_whole_and_has_nothing_twice() {
    let spare = Cell::all().find(|&cell| puzzle(1)[cell].is_none()).unwrap();
    let loose = with(puzzle(1), spare, solution_of(&puzzle(1))[spare]);
    for (puzzle, remove, add) in
        [(puzzle(0), 1, 1), (loose, 1, 0), (loose, 2, 1), (loose, 0, 2), (puzzle(2), 1, 2)]
    {
        let listed = Vec::from_iter(Neighbourhood::new(&puzzle, remove, add).unwrap().flatten());
        let expected = plain_neighbours(puzzle, remove, add);
        assert!(!listed.is_empty() && listed.len() == expected.len(), "-{remove}+{add}");
        assert_eq!(BTreeSet::from_iter(listed.iter().map(Grid::to_string)), expected);
        assert!(
            Neighbourhood::new(&puzzle, remove, add).unwrap().threads(THREE).flatten().eq(listed)
        );
    }
}

#[test]
fn a_neighbourhood_that_cannot_be_listed_is_refused() {
    let refusal = |board: Grid, remove, add| Neighbourhood::new(&board, remove, add).err();
    assert_eq!(refusal(puzzle(0), 4, 4), Some(HuntError::TooLarge));
    assert_eq!(refusal(solution_of(&puzzle(0)), 40, 0), Some(HuntError::TooLarge));
    assert_eq!(refusal(puzzle(0), 40, 40), Some(HuntError::TooFewClues));
    assert_eq!(refusal(Grid::EMPTY, 0, 1), Some(HuntError::Improper(Improper::Multiple)));
    assert_eq!(Neighbourhood::new(&puzzle(0), 1, usize::MAX).unwrap().count(), 0);
}

fn quarry(change: impl FnOnce(&mut Quarry)) -> Quarry {
    let mut quarry = Quarry::default();
    change(&mut quarry);
    quarry
}

/// The first finds, which are checked to be proper, distinct, and the same on three threads.
fn finds(quarry: &Quarry, starts: &[Grid], count: usize) -> Vec<Grid> {
    let [alone, shared] = [Threads::ONE, THREE].map(|threads| {
        let (mut hunt, mut finds) =
            (Hunt::new(quarry.clone(), 5).unwrap().threads(threads), Vec::new());
        starts.iter().for_each(|start| hunt.start_from(start).unwrap());
        while finds.len() < count {
            finds.extend(
                hunt.advance(Budget::UNLIMITED).unwrap().into_iter().map(|find| find.puzzle),
            );
        }
        finds
    });
    let forms: HashSet<Grid> = alone.iter().chain(starts).map(|puzzle| minlex(puzzle).0).collect();
    assert!(
        alone == shared && alone.iter().all(is_proper) && forms.len() == alone.len() + starts.len()
    );
    alone
}

#[test]
fn a_hunt_finds_minimal_puzzles_with_few_clues_or_many() {
    for clues in [19, 30] {
        for find in finds(&quarry(|q| q.clues = Some(clues..=clues)), &[], 3) {
            assert!(find.clue_count() == clues && Inspection::of(&find).unwrap().spare.is_empty());
        }
    }
}

#[test]
fn a_hunt_keeps_to_its_pattern() {
    let pattern = puzzle(3);
    let on_it = quarry(|q| q.pattern = Some(pattern));
    for find in [finds(&on_it, &[], 5), finds(&on_it, &[pattern], 50)].concat() {
        assert!(Cell::all().all(|cell| find[cell].is_some() == pattern[cell].is_some()));
    }
    assert_eq!(Hunt::new(on_it, 0).unwrap().start_from(&puzzle(4)), Err(HuntError::OffPattern));
}

#[test]
fn a_hunt_keeps_to_its_ratings() {
    let hard = deep()[1].0;
    for (low, high, start) in [(38, 40, puzzle(0)), (95, 100, hard)] {
        let ratings = Rating::from_tenths(low)..=Rating::from_tenths(high);
        for find in finds(&quarry(|q| q.ratings = Some(ratings.clone())), &[start], 2) {
            assert!(ratings.contains(&Rater::new().deep(true).rate(&find).unwrap().rating));
        }
    }
}

#[test]
fn a_budget_ends_a_round() {
    let mut hunt = Hunt::new(Quarry::default(), 0).unwrap();
    assert!(hunt.advance(Budget::UNLIMITED.stop_when(&|_| true)).unwrap_err().was_stopped);
    assert!(!hunt.advance(Budget::UNLIMITED).unwrap().is_empty());
}

fn singles_finish(board: &Grid) -> bool {
    let (mut board, mut is_stuck) = (*board, false);
    while !is_stuck {
        let before = board;
        for (cell, digit) in
            Cell::all().flat_map(|cell| DigitSet::ALL.iter().map(move |digit| (cell, digit)))
        {
            let fits = |cell: Cell, digit| {
                board[cell].is_none() && cell.peers().iter().all(|&peer| board[peer] != Some(digit))
            };
            let is_hidden = cell
                .units()
                .iter()
                .any(|unit| unit.cells().iter().filter(|&&c| fits(c, digit)).count() == 1);
            if fits(cell, digit)
                && (is_hidden || DigitSet::ALL.iter().filter(|&d| fits(cell, d)).count() == 1)
            {
                board.set(cell, Some(digit));
            }
        }
        is_stuck = board == before;
    }
    board.clue_count() == 81
}

#[test]
fn a_backdoor_opens_the_puzzle_and_no_smaller_one_does() {
    let hard = deep().into_iter().take(2).map(|(puzzle, _)| puzzle);
    let mut sizes = BTreeSet::new();
    for puzzle in (0..10).map(puzzle).chain(hard) {
        let (keys, solution) = (Inspection::of(&puzzle).unwrap().backdoor, solution_of(&puzzle));
        assert!(singles_finish(&keys.iter().fold(puzzle, |board, key| with(
            board,
            key.cell,
            Some(key.digit)
        ))));
        assert_eq!(singles_finish(&puzzle), keys.is_empty());
        assert_eq!(
            Cell::all().any(|cell| singles_finish(&with(puzzle, cell, solution[cell]))),
            keys.len() <= 1
        );
        sizes.insert(keys.len());
    }
    assert_eq!(sizes, [0, 1, 2].into());
}

#[test]
fn automorphisms_are_counted_in_any_disguise() {
    // The grid with the most, 648. They take any cell to any other, so 8 keep one where it is.
    let full =
        grid("123456789456789123789123456231564897564897231897231564312645978645978312978312645");
    let less_one = with(full, Cell::new(0, 0).unwrap(), None);
    for (board, count) in [(full, 648), (less_one, 8), (puzzle(0), 1)] {
        for index in 0..5 {
            assert_eq!(
                Inspection::of(&Transform::random(3, index).apply(&board)).unwrap().automorphisms,
                count
            );
        }
    }
    assert_eq!(Inspection::of(&less_one).unwrap().symmetries, ["diagonal"]);
    let other_corner = Inspection::of(&Transform::FLIP_UP_DOWN.apply(&less_one)).unwrap();
    assert_eq!((other_corner.symmetries, other_corner.spare.len()), (vec!["antidiagonal"], 80));
}

#[cfg(feature = "cli")]
mod commands {
    use super::*;
    use crate::common::command::{lines, run, scratch};

    #[test]
    fn search_prints_the_librarys_finds() {
        let expected = lines(&finds(&quarry(|q| q.clues = Some(20..=20)), &[], 3)[..3]);
        assert_eq!(run("search --clues 20 --count 3 --seed 5", "").ok(), expected);
        let marks = puzzle(3).to_string().replace(|c| c != '.', "x");
        let find = run(&format!("search --pattern {marks} --rating 7- --format serate"), "").ok();
        assert_eq!(find[..81].replace(|c| c != '.', "x"), marks);
        assert_eq!(run("rate --deep --format serate", &find[..81]).ok(), find);
    }

    #[test]
    fn search_refuses_what_it_cannot_do() {
        run("search --clues 16", "").failed(2, &["17 to 40"]);
        run("search --rating 20-", "").failed(2, &["no technique"]);
        run(&format!("search --pattern {}{}", ".".repeat(18), "1".repeat(63)), "")
            .failed(2, &["empty rows"]);
        run("search -", lines(&[puzzle(0), Grid::EMPTY]))
            .failed(2, &["<stdin>:2: the board has several"]);
        run("search --rating 13- --time-limit 0.01", "").failed(1, &["0 found"]);
        let file = scratch("search").join("starts.txt");
        std::fs::write(&file, lines(&[puzzle(0)])).unwrap();
        run(&format!("search {0:?} -o {0:?}", file), "").failed(2, &["is also an input"]);
    }

    #[test]
    #[cfg(unix)]
    fn an_interrupted_search_keeps_its_finds() {
        let directory = scratch("interrupted-search");
        let file = directory.join("finds.txt");
        let mut child =
            crate::common::command::command(&format!("search -n 999999999 -o {file:?}"))
                .spawn()
                .unwrap();
        let has_two = |entry: std::io::Result<std::fs::DirEntry>| {
            entry.unwrap().metadata().unwrap().len() > 82
        };
        while !directory.read_dir().unwrap().any(has_two) {
            std::thread::yield_now();
        }
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", child.id())])
            .status()
            .unwrap();
        assert!(!child.wait().unwrap().success());
        assert!(is_proper(&grid(&std::fs::read_to_string(file).unwrap()[..81])));
        assert_eq!(directory.read_dir().unwrap().count(), 1);
    }

    #[test]
    fn neighbours_and_inspect_answer_each_board() {
        let all = Vec::from_iter(Neighbourhood::new(&puzzle(0), 1, 1).unwrap().flatten());
        assert_eq!(run("neighbours --remove 1 --add 1", puzzle(0).to_string()).ok(), lines(&all));
        run("neighbours --remove 5 --add 5", puzzle(0).to_string()).failed(2, &[":1: ", "days"]);
        let out = run("inspect -f json", lines(&[puzzle(0), Grid::EMPTY])).ok();
        assert!(out.lines().last().unwrap().contains(r#""status":2"#), "{out}");
        assert!(
            out.contains(
                r#""minimal":true,"spare":[],"symmetry":[],"automorphisms":1,"backdoor":"#
            )
        );
        assert!(run("inspect", puzzle(0).to_string()).ok().contains(" minimal=yes spare=none "));
    }
}
