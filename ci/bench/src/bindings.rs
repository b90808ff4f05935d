//! The packages for other languages, beside the command and the library.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{fs, hint};

use ninefold::{Grid, Solver, Verdict};

use crate::contest::{figure, heading, row};
use crate::process::{command, cpu_time, median, ninefold, with};
use crate::sets::Set;
use crate::{Result, root, scratch};

/// Microseconds for each board, by task, from each round.
#[derive(Default)]
struct Times(BTreeMap<String, Vec<f64>>);

impl Times {
    fn add(&mut self, task: &str, time: f64) {
        self.0.entry(task.to_owned()).or_default().push(time);
    }

    fn of_command(&mut self, task: &str, mut program: Command, boards: usize) -> Result<()> {
        self.add(task, cpu_time(&mut program, &scratch("output"))? / boards as f64);
        Ok(())
    }

    /// The script times itself, so that its start does not count, and prints `TASK=TIME`.
    fn of_script(&mut self, mut script: Command) -> Result<()> {
        cpu_time(&mut script, &scratch("output"))?;
        for line in fs::read_to_string(scratch("output"))?.lines() {
            let (task, time) = line.split_once('=').ok_or(line)?;
            self.add(task, time.parse()?);
        }
        Ok(())
    }

    fn of_library(&mut self, task: &str, boards: &[Grid], work: impl FnOnce(&[Grid])) {
        let started = Instant::now();
        work(boards);
        self.add(task, started.elapsed().as_secs_f64() * 1e6 / boards.len() as f64);
    }

    /// Leaves out a peer that is not installed.
    fn compare(&self, task: &str, other: &str) {
        if let Some((times, others)) = self.0.get(task).zip(self.0.get(other)) {
            let ratios = times.iter().zip(others).map(|(time, other)| time / other).collect();
            let [time, beside, ratio] =
                [times.clone(), others.clone(), ratios].map(median).map(figure);
            row(&[task.to_owned(), time, format!("{beside} for {other}"), ratio]);
        }
    }
}

fn one_by_one(boards: &[Grid]) {
    boards.iter().for_each(|board| _ = hint::black_box(Solver::new().solve(board)));
}

pub fn python(interpreter: &Path, set: &Set, runs: usize) -> Result<()> {
    let many = Set::new("many", set.boards.iter().copied().cycle().take(200_000))?;
    let few = Set::new("few", set.boards.iter().copied().take(5000))?;
    let mut table = String::from("puzzle,solution\n");
    for (puzzle, verdict) in many.boards.iter().zip(Solver::new().solve_all(&many.boards)) {
        writeln!(table, "{puzzle},{}", verdict.unique().unwrap_or_default())?;
    }
    fs::write(scratch("pairs.csv"), table)?;

    let mut times = Times::default();
    for _ in 0..runs {
        let script = with(command(interpreter, ""), root("ci/bench/measure.py"));
        times.of_script(with(with(script, &many.path), &few.path))?;
        times.of_library("`Solver::solve`", &many.boards, one_by_one);
        for (words, path, boards) in [
            ("solve", &many.path, &many.boards),
            ("count", &many.path, &many.boards),
            ("canon", &many.path, &many.boards),
            ("dedupe", &many.path, &many.boards),
            ("transform --random", &scratch("pairs.csv"), &many.boards),
            ("check --prediction solution", &scratch("pairs.csv"), &many.boards),
            ("rate", &few.path, &few.boards),
        ] {
            let mut program = with(ninefold(&format!("{words} --threads 1")), path);
            program.stderr(fs::File::create(scratch("messages"))?);
            let name = words.split(' ').next().unwrap_or(words);
            times.of_command(&format!("`{name}`"), program, boards.len())?;
        }
        let generate =
            format!("generate --seed 9 --threads 1 --format line --count {}", few.boards.len());
        times.of_command("`generate`", ninefold(&generate), few.boards.len())?;
    }
    heading(
        "Python: µs for each board, on one thread",
        &["call", "time", "beside", "times as long"],
    );
    for form in ["uint8", "int64", "a list of strings"] {
        times.compare(&format!("solve, {form}"), "`solve`");
    }
    times.compare("solve, one string", "`Solver::solve`");
    for task in ["count", "canon", "dedupe", "check", "rate", "generate"] {
        times.compare(task, &format!("`{task}`"));
    }
    times.compare("augment, 256 a call", "`transform`");
    ["py-sudoku", "dokusan"].into_iter().for_each(|peer| times.compare(peer, "solve, one string"));
    Ok(())
}

/// The native side is the same work through the library: text in, text out, in memory.
pub fn web(sets: &[Set], peer: Option<&Path>, runs: usize) -> Result<()> {
    let native = Solver::available().find(|solver| solver.backend() == "avx2").unwrap_or_default();
    let printed =
        |verdict: Verdict| _ = hint::black_box(verdict.unique().map(|grid| grid.to_string()));
    for set in sets {
        // Enough to outlast the warming up, in sets that are not hard.
        let boards = set.boards.iter().copied().cycle().take(set.boards.len().max(20_000));
        let set = Set::new(&format!("{}, in Node", set.name), boards)?;
        let text = fs::read_to_string(&set.path)?;
        let parsed = || text.lines().flat_map(str::parse::<Grid>);
        let [batch, single] =
            ["solve_all", "solve"].map(|call| format!("`{call}`, {}", native.backend()));
        let mut times = Times::default();
        for _ in 0..runs {
            let mut script =
                with(with(command("node", ""), root("src/bindings/web/measure.js")), &set.path);
            script.args(peer);
            times.of_script(script)?;
            times.of_library(&batch, &set.boards, |_| {
                native.solve_all(&Vec::from_iter(parsed())).into_iter().for_each(printed)
            });
            times.of_library(&single, &set.boards, |_| {
                parsed().for_each(|board| printed(native.solve(&board)))
            });
        }
        heading(
            &format!("{}: µs for each board", set.name),
            &["call", "time", "beside", "times as long"],
        );
        times.compare("solveAll", &batch);
        times.compare("solve", &single);
        times.compare("@algorithm.ts/sudoku", "solve");
    }
    Ok(())
}
