//! The search's effort, which tells a change of search from a change of speed; and the learner.

use std::ops::ControlFlow;

use super::learner::Learner;
use super::search::Effort;
use crate::{Board, Budget, Candidates, Cell, Generator, Grid, Solver, Transform};

fn traps() -> impl Iterator<Item = Grid> {
    let lines = include_str!("../../tests/data/traps.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line[..81].parse().unwrap())
}

fn hard_boards() -> impl Iterator<Item = Grid> {
    let lines = include_str!("../../tests/data/deep.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line[..81].parse().unwrap())
}

fn effort(solver: Solver, boards: &[impl Board], limit: u64) -> Effort {
    solver.count_each(boards, limit, Budget::UNLIMITED, |_, _, _| {})
}

fn without_clues(mut grid: Grid, count: usize) -> Grid {
    let clues: Vec<Cell> = Cell::all().filter(|&cell| grid.get(cell).is_some()).collect();
    clues[..count].iter().for_each(|&cell| grid.set(cell, None));
    grid
}

/// A change to the search changes these. Measure it with `make bench`, then update them.
#[test]
fn the_signature_is_unchanged() {
    let workload = Vec::from_iter(Generator::new(1).puzzles(0..2000).into_iter().chain(traps()));
    let found = Solver::available().map(|solver| {
        let Effort { rounds, guesses, conflicts } = effort(solver, &workload, 2);
        let signature = match solver.backend() {
            "avx512" | "portable32" => (3499, 49158, 2971),
            "avx2" => (3498, 22528, 464),
            _ => (7945, 26461, 737),
        };
        ((rounds, guesses, conflicts), signature)
    });
    let (found, signatures): (Vec<_>, Vec<_>) = found.unzip();
    assert_eq!(found, signatures);
}

/// Such boards are guessed on triads.
#[test]
fn the_learner_agrees_with_the_lanes_on_hard_boards() {
    let hard = Vec::from_iter(hard_boards().flat_map(|board| [board, without_clues(board, 1)]));
    let count = |board: &Grid| Learner::new(5).search(Candidates::from(*board).bits(), 50);
    let counts = Vec::from_iter(hard.iter().map(|board| count(board).unwrap().solutions));
    for index in 0..10 {
        let moved = Vec::from_iter(hard.iter().map(|own| Transform::random(6, index).apply(own)));
        for solver in Solver::available() {
            assert_eq!(solver.count_all(&moved, 50), counts);
            assert!(moved.iter().map(|board| solver.count(board, 50)).eq(counts.iter().copied()));
        }
    }
}

/// The suite holds the other back ends to the reference solver, but cannot reach this one.
#[test]
fn thirty_two_lanes_agree_with_eight() {
    let named = |name| Solver::available().find(|solver| solver.backend() == name).unwrap();
    let (narrow, wide) = (named("portable"), named("portable32"));
    let puzzles = Generator::new(3).puzzles(0..150);
    let boards = Vec::from_iter(puzzles.iter().enumerate().map(|(index, &puzzle)| {
        let mut board = without_clues(puzzle, index % 3);
        if index % 5 == 0 {
            let cell = Cell::at(index % 81);
            board.set(cell, puzzles[0].get(cell));
        }
        board
    }));
    let marks = Vec::from_iter(boards.iter().map(|&board| Candidates::from(board)));
    // Fewer boards than lanes, so that these steal; as many; and more, so that they are refilled.
    for size in [1, 2, 7, 9, 17, 31, 32, 33, 150] {
        let (boards, marks) = (&boards[150 - size..], &marks[150 - size..]);
        let (verdicts, counts) = (narrow.solve_all(boards), narrow.count_all(boards, 500));
        assert_eq!(wide.solve_all(boards), verdicts);
        assert_eq!(wide.solve_all(marks), verdicts);
        assert_eq!(wide.count_all(boards, 500), counts);
    }
    let verdicts = wide.solve_all(&boards);
    assert!((0..3).all(|status| verdicts.iter().any(|verdict| verdict.status() == status)));
}

#[test]
fn no_trap_takes_much_effort_in_any_orientation() {
    for (solver, trap) in
        Solver::available().flat_map(|solver| traps().map(move |trap| (solver, trap)))
    {
        for board in (0..8).map(|index| Transform::random(2, index).apply(&trap)).chain([trap]) {
            let effort = effort(solver, &[board], 2);
            assert!(effort.guesses <= 2200 && effort.conflicts <= 400, "{board}: {effort:?}");
        }
    }
}

#[test]
fn no_climbed_pigeonhole_takes_much_effort() {
    let lines = include_str!("../../tests/data/pigeonholes.txt").lines();
    for (marks, status) in
        lines.filter_map(|line| line.split_once(':').filter(|_| !line.starts_with('#')))
    {
        let board: Candidates = marks.parse().unwrap();
        for solver in Solver::available() {
            let effort = effort(solver, &[board], 2);
            assert!(effort.guesses <= 20_000 && effort.conflicts <= 1700, "{board}: {effort:?}");
            assert_eq!(solver.solve(&board).status().to_string(), status, "{board}");
        }
    }
}

#[test]
fn the_lanes_finish_what_the_learner_is_slow_on() {
    let lines =
        include_str!("../../tests/data/tight.txt").lines().filter(|line| !line.starts_with('#'));
    let conflicts = lines.map(|line| line.parse::<Candidates>().unwrap()).flat_map(|board| {
        Solver::available().map(move |solver| effort(solver, &[board], 2).conflicts)
    });
    // Whether a board meets the learner depends on the number of lanes. Some do, and it gives up once.
    let most = conflicts.max().unwrap();
    assert!((256..400).contains(&most), "{most}");
}

/// The learner's memory fills before it has refuted this board, and the lanes would take seconds.
#[test]
fn the_learner_goes_on_when_its_memory_is_full() {
    let board: Candidates =
        include_str!("../../tests/data/long-proof.txt").lines().last().unwrap().parse().unwrap();
    for index in 0..12 {
        let moved = if index == 0 {
            board
        } else {
            Transform::random(5, index).apply_to_candidates(&board)
        };
        for solver in Solver::available() {
            let effort = effort(solver, &[moved], 2);
            assert!(effort.guesses <= 100_000 && effort.conflicts <= 3000, "{index}: {effort:?}");
        }
        assert_eq!(Solver::new().solve(&moved).status(), 0);
    }
}

#[test]
fn the_learner_agrees_with_the_lanes_after_it_has_forgotten() {
    let lines =
        include_str!("../../tests/data/tight.txt").lines().filter(|line| !line.starts_with('#'));
    let mut most = 0;
    for board in lines.map(|line| line.parse::<Candidates>().unwrap()) {
        let mut learner = Learner::new(5);
        assert_eq!(
            learner.search(board.bits(), 1).unwrap().solutions,
            Solver::new().count(&board, 1)
        );
        most = most.max(learner.conflicts());
    }
    // Their clauses are so long that fewer than these fill the memory.
    assert!(most > 800, "{most}");
}

#[test]
fn an_easy_board_never_enters_the_lanes() {
    let puzzles = Generator::new(1).puzzles(0..200);
    for solver in Solver::available() {
        let alone = puzzles.iter().filter(|&&puzzle| effort(solver, &[puzzle], 2).rounds == 0);
        assert!(alone.count() > 190);
        assert_eq!(effort(solver, &[Grid::EMPTY], 3).rounds, 0);
    }
}

#[test]
fn the_learner_agrees_with_the_lanes() {
    let puzzles = Generator::new(2).puzzles(0..300);
    let spoilt = puzzles.iter().map(|puzzle| {
        let mut board = without_clues(*puzzle, 1);
        let cell = Cell::all().find(|&cell| board.get(cell).is_none()).unwrap();
        board.set(cell, puzzles[0].get(Cell::at(puzzle.clue_count())));
        board
    });
    for (attempt, board) in (0..4).cycle().zip(spoilt.chain(puzzles.iter().copied())) {
        let finding = Learner::new(attempt).search(Candidates::from(board).bits(), 20).unwrap();
        assert_eq!(finding.solutions, Solver::new().count(&board, 20), "{board}");
        assert!(
            finding.solutions != 1 || Solver::new().solve(&board).unique() == Some(finding.first)
        );
    }
}

#[test]
fn the_learner_gives_up_when_solutions_fill_its_memory() {
    assert!(Learner::new(9).search(Candidates::from(Grid::EMPTY).bits(), u64::MAX).is_none());
}

/// With a clue fewer, a trap has solutions in some branches and the old trap in another.
#[test]
fn counts_and_lists_stay_exact_across_a_rescue() {
    const LIMIT: u64 = 30_000;
    let mut rescued = 0;
    for board in traps().filter(|trap| trap.clue_count() > 16).map(|trap| without_clues(trap, 1)) {
        let count = Solver::new().count(&board, LIMIT);
        if count == LIMIT || effort(Solver::new(), &[board], LIMIT).conflicts == 0 {
            continue;
        }
        rescued += 1;
        for (index, solver) in (0..).zip(Solver::available()) {
            let moved = Transform::random(4, index).apply(&board);
            let mut listed = std::collections::HashSet::new();
            let flow = solver.for_each_solution(&moved, |solution| {
                if listed.insert(*solution) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            assert!(flow.is_continue() && listed.len() as u64 == count, "{board}");
            assert_eq!(solver.count(&moved, LIMIT), count, "{board}");
        }
    }
    assert!(rescued > 0);
}
