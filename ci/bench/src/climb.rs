//! Looks for slow boards: changes a board a little, and keeps the change unless it is quicker.

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use ninefold::{Candidates, Cell, Diagnosis, Digit, DigitSet, Generator, Grid, Solver, minlex};

use crate::contest::{figure, heading, row};
use crate::pigeonholes::{self, Dice};
use crate::sets::{self, without_clues};
use crate::{Result, root};

/// Climbs for each row of the table. Many short ones find more kinds than a long one.
const CLIMBS: u32 = 10;

/// Microseconds: the best of some tries, since noise would otherwise do the climbing.
fn time<B>(board: &B, tries: u32, work: &impl Fn(&B)) -> f64 {
    let once = |_| {
        let started = Instant::now();
        work(black_box(board));
        started.elapsed().as_secs_f64() * 1e6
    };
    (0..tries).map(once).fold(f64::MAX, f64::min)
}

struct Climber {
    dice: Dice,
    duration: Duration,
}

impl Climber {
    fn row<B: Copy + Display>(
        &mut self,
        name: &str,
        start: impl Fn(&mut Dice) -> B,
        change: impl Fn(&mut Dice, &mut B),
        work: impl Fn(&B),
    ) {
        let mut tops = Vec::new();
        for _ in 0..CLIMBS {
            let (started, mut top) = (Instant::now(), (0.0, start(&mut self.dice)));
            while started.elapsed() < self.duration / CLIMBS {
                let mut board = top.1;
                // The first tenth of a climb looks for a good start.
                if started.elapsed() < self.duration / CLIMBS / 10 {
                    board = start(&mut self.dice);
                } else {
                    (0..=self.dice.below(3)).for_each(|_| change(&mut self.dice, &mut board));
                }
                if time(&board, 1, &work) > top.0
                    && let slow = time(&board, 3, &work)
                    && slow > top.0
                {
                    top = (slow, board);
                }
            }
            tops.push((time(&top.1, 20, &work), top.1));
        }
        if let Some((slowest, board)) = tops.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            row(&[name.to_owned(), figure(slowest), board.to_string()]);
        }
    }
}

fn any_cell(dice: &mut Dice) -> Cell {
    dice.some(1, Cell::all())[0]
}

fn change_given(dice: &mut Dice, grid: &mut Grid) {
    let clues = Cell::all().filter(|&cell| grid.get(cell).is_some());
    let (old, new) = (dice.some(1, clues).pop(), any_cell(dice));
    if let Some(old) = old
        && dice.below(4) != 0
    {
        grid.set(old, None);
    }
    if dice.below(4) != 0 {
        grid.set(new, Digit::new(1 + dice.below(9) as u8));
    }
}

fn change_marks(dice: &mut Dice, marks: &mut Candidates) {
    let (cell, other) = (any_cell(dice), any_cell(dice));
    let (flipped, old) = (1 + dice.below(9) as u8, marks.get(cell));
    let is_kept = |&digit: &Digit| old.contains(digit) != (Some(digit) == Digit::new(flipped));
    let new: DigitSet = (1..=9).filter_map(Digit::new).filter(is_kept).collect();
    marks.set(cell, if dice.below(2) == 0 { new } else { marks.get(other) });
}

/// Full rows that differ in one stack alone, so that the columns are alike.
fn stripes(dice: &mut Dice) -> Grid {
    let mut grid = Grid::EMPTY;
    for cell in Cell::all() {
        let digit = if cell.column() < 3 { dice.below(3) } else { cell.column() };
        grid.set(cell, Digit::new(1 + digit as u8));
    }
    grid
}

pub fn run(duration: Duration) -> Result<()> {
    let title = format!("The slowest board in {duration:?} of hill climbing: µs for one call");
    heading(&title, &["task and start", "µs", "board"]);
    let (traps, ties) =
        (sets::read(&root("tests/data/traps.txt"))?, sets::read(&root("tests/data/ties.txt"))?);
    let one_of = |dice: &mut Dice, boards: &[Grid]| boards[dice.below(boards.len())];
    let sparse = |dice: &mut Dice| {
        without_clues(Generator::new(9).puzzle(dice.below(1 << 20) as u64), dice.below(9))
    };
    let noise = |dice: &mut Dice| {
        let mut marks = Candidates::from(Grid::EMPTY);
        (0..200 + dice.below(600)).for_each(|_| change_marks(dice, &mut marks));
        marks
    };
    let crowded = |dice: &mut Dice| {
        let excess = 1 - dice.below(3) as isize;
        pigeonholes::board(dice, excess)
    };
    let solve = |grid: &Grid| _ = black_box(Solver::new().solve(grid));
    let solve_marks = |marks: &Candidates| _ = black_box(Solver::new().solve(marks));
    let explain = |marks: &Candidates| _ = black_box(Diagnosis::of(marks));
    let canon = |grid: &Grid| _ = black_box(minlex(grid));

    let mut climber = Climber { dice: Dice::new(), duration };
    climber.row("solve givens, random", sparse, change_given, solve);
    climber.row("solve givens, traps", |dice| one_of(dice, &traps), change_given, solve);
    climber.row("solve pencilmarks, random", noise, change_marks, solve_marks);
    climber.row("solve pencilmarks, pigeonholes", crowded, change_marks, solve_marks);
    climber.row("explain pencilmarks, pigeonholes", crowded, change_marks, explain);
    climber.row("canon, ties", |dice| one_of(dice, &ties), change_given, canon);
    climber.row("canon, stripes", stripes, change_given, canon);
    Ok(())
}

/// The pigeonholes as they are made, without climbing.
pub fn crowds() {
    const BOARDS: usize = 300;
    heading(
        &format!("The slowest of {BOARDS} pigeonholes: µs for one call"),
        &["cells too many", "solve", "count to 1,000", "explain"],
    );
    let tasks: [fn(&Candidates); 3] = [
        |marks| _ = black_box(Solver::new().solve(marks)),
        |marks| _ = black_box(Solver::new().count(marks, 1000)),
        |marks| _ = black_box(Diagnosis::of(marks)),
    ];
    let mut dice = Dice::new();
    for excess in [1, 0, -1] {
        let boards = Vec::from_iter((0..BOARDS).map(|_| pigeonholes::board(&mut dice, excess)));
        let slowest =
            |task| figure(boards.iter().map(|board| time(board, 3, &task)).fold(0.0, f64::max));
        row(&Vec::from_iter([excess.to_string()].into_iter().chain(tasks.map(slowest))));
    }
}
