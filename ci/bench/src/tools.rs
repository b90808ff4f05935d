//! The commands that are built on the solver.

use std::process::Command;

use ninefold::{Grid, Solver};

use crate::Result;
use crate::contest::{self, Answers, figure, heading, row, versus};
use crate::process::{ninefold, peer, with};
use crate::sets::{Set, without_clues};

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
    )
}
