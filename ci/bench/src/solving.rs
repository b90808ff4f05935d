//! The speed of solving: whole files, and the slowest single board.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, hint};

use ninefold::{Grid, Solver, Transform, Verdict};

use crate::contest::{self, Answers, best_times, figure, heading, row, versus};
use crate::process::{command, median, ninefold, peer, with};
use crate::sets::{self, Set};
use crate::{Result, root};

pub fn throughput(sets: &[Set], peers: &[String], runs: usize) -> Result<()> {
    let peers: Option<Vec<_>> = peers.iter().map(|peer| peer.split_once('=')).collect();
    let peers = peers.ok_or("--peer takes NAME=COMMAND")?;
    let mut columns = vec!["set", "boards", "crate"];
    columns.extend(peers.iter().map(|&(name, _)| name));
    columns.extend(
        Solver::available().map(|solver| -> &str { solver.backend() }).chain(["one board a call"]),
    );
    heading("Solving: µs of CPU time for each board, and times as fast as the crate", &columns);
    for set in sets {
        let mut programs = vec![peer("solve")];
        for (_, line) in &peers {
            let (program, words) = line.split_once(' ').unwrap_or((line, ""));
            programs.push(command(program, words));
        }
        for solver in Solver::available() {
            let mut program = ninefold("solve --threads 1");
            program.env("NINEFOLD_BACKEND", solver.backend());
            programs.push(program);
        }
        programs.push(command(env::current_exe()?, "--one-by-one"));
        let mut programs =
            Vec::from_iter(programs.into_iter().map(|program| with(program, &set.path)));
        let (times, boards) =
            (contest::run(&mut programs, runs, Answers::Agree)?, set.boards.len());
        let mut cells =
            vec![set.name.clone(), boards.to_string(), figure(times[0] / boards as f64)];
        cells.extend(times[1..].iter().map(|&time| versus(time, times[0], boards)));
        row(&cells);
    }
    Ok(())
}

/// Does what `solve` does, with one call of the library for each board.
pub fn one_by_one(path: &Path) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for line in fs::read_to_string(path)?.lines() {
        match Solver::new().solve(&line.parse::<Grid>()?) {
            Verdict::Unique(solution) => writeln!(out, "1 {solution}")?,
            other => writeln!(out, "{}", other.status())?,
        }
    }
    Ok(out.flush()?)
}

pub fn worst_case(more: &[PathBuf]) -> Result<()> {
    const ORIENTATIONS: u64 = 20;
    let mut traps = sets::read(&root("tests/data/traps.txt"))?;
    for path in more {
        traps.extend(sets::read(path)?);
    }
    let turned = |trap: Grid| {
        (0..ORIENTATIONS).map(move |i| Transform::random(9, i).apply(&trap)).chain([trap])
    };
    let boards: Vec<Grid> = traps.iter().copied().flat_map(turned).collect();
    let title = format!(
        "{} traps, each in {} orientations: µs for one call",
        traps.len(),
        ORIENTATIONS + 1
    );
    heading(&title, &["back end", "median", "worst"]);
    for solver in Solver::available() {
        let times = best_times(&boards, |board| _ = hint::black_box(solver.solve(board)));
        let worst = times.iter().copied().fold(0.0, f64::max);
        row(&[solver.backend().to_owned(), figure(median(times)), figure(worst)]);
    }
    Ok(())
}
