//! The speed of solving: whole files, and the slowest single board.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, hint};

use ninefold::{Grid, Solver, Transform, Verdict};

use crate::contest::{self, Answers, best_times, figure, heading, row, versus};
use crate::process::{command, median, ninefold, peer, with};
use crate::sets::{self, Set};
use crate::{Result, root};

const SOLVE: &str = "solve --threads 1";

fn on(solver: Solver, mut program: Command) -> Command {
    program.env("NINEFOLD_BACKEND", solver.backend());
    program
}

pub fn throughput(sets: &[Set], peers: &[String], runs: usize) -> Result<()> {
    let peers: Option<Vec<_>> = peers.iter().map(|peer| peer.split_once('=')).collect();
    let peers = peers.ok_or("--peer takes NAME=COMMAND")?;
    let mut columns = vec!["set", "boards", "crate"];
    columns.extend(peers.iter().map(|&(name, _)| name));
    let singly = Vec::from_iter(
        Solver::available().map(|solver| format!("one a call, {}", solver.backend())),
    );
    columns.extend(Solver::available().map(|solver| -> &str { solver.backend() }));
    columns.extend(singly.iter().map(String::as_str));
    heading("Solving: µs of CPU time for each board, and times as fast as the crate", &columns);
    for set in sets {
        let mut programs = vec![peer("solve")];
        for (_, line) in &peers {
            let (program, words) = line.split_once(' ').unwrap_or((line, ""));
            programs.push(command(program, words));
        }
        programs.extend(Solver::available().map(|solver| on(solver, ninefold(SOLVE))));
        for solver in Solver::available() {
            programs.push(on(solver, command(env::current_exe()?, "--one-by-one")));
        }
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

pub fn batch_progress(sets: &[Set], baseline: &Path, runs: usize) -> Result<()> {
    progress("Solving", sets, runs, || [command(baseline, SOLVE), ninefold(SOLVE)])
}

pub fn call_progress(sets: &[Set], baseline: &Path, runs: usize) -> Result<()> {
    let own = env::current_exe()?;
    let programs = || [baseline, &own].map(|program| command(program, "--one-by-one"));
    progress("One board a call", sets, runs, programs)
}

/// `programs` makes the baseline's, and then ours.
fn progress(
    title: &str,
    sets: &[Set],
    runs: usize,
    programs: impl Fn() -> [Command; 2],
) -> Result<()> {
    let names = sets.iter().map(|set| set.name.as_str());
    let columns = Vec::from_iter(["back end"].into_iter().chain(names).chain(["geometric mean"]));
    heading(&format!("{title}: times as fast as the baseline"), &columns);
    for solver in Solver::available() {
        let mut ratios = Vec::new();
        for set in sets {
            let mut programs = programs().map(|p| with(on(solver, p), &set.path));
            let times = contest::run(&mut programs, runs, Answers::Agree)?;
            ratios.push(times[0] / times[1]);
        }
        ratios.push(ratios.iter().product::<f64>().powf(1.0 / sets.len() as f64));
        row(&Vec::from_iter(
            [solver.backend().to_owned()].into_iter().chain(ratios.into_iter().map(figure)),
        ));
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
