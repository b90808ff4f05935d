//! The commands that are built on the solver.

use std::hint;
use std::process::Command;

use ninefold::{Grid, Solver, Verdict, minlex};

use crate::contest::{self, Answers, best_times, figure, heading, row, versus};
use crate::process::{command, ninefold, peer, with};
use crate::sets::{self, Set, without_clues};
use crate::{Result, root};

fn backend_heading(title: &str) {
    let columns = Vec::from_iter(
        ["set", "crate"].into_iter().chain(Solver::available().map(Solver::backend)),
    );
    heading(
        &format!("{title}: µs of CPU time for each board, and times as fast as the crate"),
        &columns,
    );
}

/// One row of the crate against every back end.
fn backend_row(
    name: &str,
    boards: usize,
    peer: Command,
    ours: impl Fn() -> Command,
    runs: usize,
    answers: Answers,
) -> Result<()> {
    let mut programs = vec![peer];
    for solver in Solver::available() {
        programs.push(ours());
        programs.last_mut().map(|program| program.env("NINEFOLD_BACKEND", solver.backend()));
    }
    let times = contest::run(&mut programs, runs, answers)?;
    let mut cells = vec![name.to_owned(), figure(times[0] / boards as f64)];
    cells.extend(times[1..].iter().map(|&time| versus(time, times[0], boards)));
    row(&cells);
    Ok(())
}

pub fn count(set: &Set, runs: usize) -> Result<()> {
    backend_heading("Counting up to a million");
    let fewer = |boards: usize, clues: usize| {
        set.boards.iter().take(boards).map(move |&b| without_clues(b, clues))
    };
    for set in [
        Set::new("one clue short", fewer(2000, 1))?,
        Set::new("four clues short", fewer(30, 4))?,
        Set::new("empty", [Grid::EMPTY])?,
    ] {
        let ours = || with(ninefold("count --threads 1"), &set.path);
        backend_row(
            &set.name,
            set.boards.len(),
            with(peer("count"), &set.path),
            ours,
            runs,
            Answers::Agree,
        )?;
    }
    Ok(())
}

pub fn symmetry(set: &Set, runs: usize) -> Result<()> {
    let solutions = Solver::new().solve_all(&set.boards).into_iter().filter_map(Verdict::unique);
    heading("Canonical forms: µs of CPU time for each board", &["set", "crate", "ninefold"]);
    for set in [set, &Set::new("full grids", solutions.take(5000))?] {
        // The crate's form is another one, so the answers cannot be compared.
        let mut programs =
            [peer("canon"), ninefold("canon --threads 1")].map(|p| with(p, &set.path));
        let (times, boards) =
            (contest::run(&mut programs, runs, Answers::Differ)?, set.boards.len());
        row(&[
            set.name.clone(),
            figure(times[0] / boards as f64),
            versus(times[1], times[0], boards),
        ]);
    }

    let awkward = sets::read(&root("tests/data/ties.txt"))?;
    let times = best_times(&awkward, |board| _ = hint::black_box(minlex(board)));
    heading("The slowest of the boards with the most ties", &["boards", "µs"]);
    row(&[awkward.len().to_string(), figure(times.into_iter().fold(0.0, f64::max))]);

    heading("Augmenting: µs of CPU time for each board", &["solve", "transform --random"]);
    let mut programs = ["solve", "transform --random"]
        .map(|task| with(ninefold(&format!("{task} --threads 1")), &set.path));
    let times = contest::run(&mut programs, 3 * runs, Answers::Differ)?;
    row(&Vec::from_iter(times.iter().map(|time| figure(time / set.boards.len() as f64))));
    Ok(())
}

pub fn rate(set: &Set, runs: usize) -> Result<()> {
    heading(
        &format!("Rating {}: µs of CPU time for each board", set.name),
        &["the crate solves", "ninefold rates", "times as long"],
    );
    let mut programs = [peer("solve"), ninefold("rate --threads 1")].map(|p| with(p, &set.path));
    let times = contest::run(&mut programs, runs, Answers::Differ)?;
    let boards = set.boards.len() as f64;
    row(&[times[0] / boards, times[1] / boards, times[1] / times[0]].map(figure));
    Ok(())
}

pub fn generate(runs: usize) -> Result<()> {
    const PUZZLES: usize = 5000;
    backend_heading("Generating");
    let ours = || ninefold(&format!("generate --threads 1 --format line --count {PUZZLES}"));
    backend_row(
        "minimal",
        PUZZLES,
        peer(&format!("generate {PUZZLES}")),
        ours,
        runs,
        Answers::Differ,
    )?;

    if command("qqwing", "--version").output().is_err() {
        println!("\nGraded puzzles are not measured: qqwing is not installed.");
        return Ok(());
    }
    let columns = ["qqwing, intermediate", "easy", "medium", "hard", "expert"];
    heading("200 half-turn puzzles: ms of CPU time, and times as fast as qqwing", &columns);
    let mut programs = vec![command(
        "qqwing",
        "--generate 200 --difficulty intermediate --symmetry rotate180 --one-line",
    )];
    let graded = |grade| {
        ninefold(&format!("generate --threads 1 --count 200 --symmetry half-turn --grade {grade}"))
    };
    programs.extend(columns[1..].iter().map(graded));
    let times = contest::run(&mut programs, runs, Answers::Differ)?;
    let ours = times[1..].iter().map(|&time| versus(time, times[0], 1000));
    row(&Vec::from_iter([figure(times[0] / 1000.0)].into_iter().chain(ours)));
    Ok(())
}
