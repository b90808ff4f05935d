//! Programs that take turns at one task, and the tables of their results.

use std::fs;
use std::process::Command;
use std::time::Instant;

use ninefold::Grid;

use crate::process::cpu_time;
use crate::{Result, scratch};

/// Whether the programs must all print the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Agree,
    Differ,
}

/// The least CPU time of each program, in microseconds. They run in turn. A slow spell of the machine
/// nearly doubles a time, and can hit most runs of one program and few of the next.
pub fn run(programs: &mut [Command], runs: usize, answers: Answers) -> Result<Vec<f64>> {
    let output = scratch("output");
    let mut times = vec![f64::MAX; programs.len()];
    let mut expected = None;
    for _ in 0..runs {
        for (program, least) in programs.iter_mut().zip(&mut times) {
            *least = least.min(cpu_time(program, &output)?);
            let printed = fs::read(&output)?;
            if answers == Answers::Agree
                && *expected.get_or_insert_with(|| printed.clone()) != printed
            {
                return Err(format!("{program:?} disagrees with the first program").into());
            }
        }
    }
    Ok(times)
}

/// What the last program of a [`run`] has printed.
pub fn last_output() -> Result<String> {
    Ok(fs::read_to_string(scratch("output"))?)
}

/// Microseconds for each board: the best of several passes, so that the worst board is not just
/// the unluckiest.
pub fn best_times(boards: &[Grid], work: impl Fn(&Grid)) -> Vec<f64> {
    let mut times = vec![f64::MAX; boards.len()];
    for _ in 0..7 {
        for (best, board) in times.iter_mut().zip(boards) {
            let started = Instant::now();
            work(board);
            *best = best.min(started.elapsed().as_secs_f64() * 1e6);
        }
    }
    times
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// To three significant digits.
pub fn figure(value: f64) -> String {
    format!("{value:.0$}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

/// A time for each board, and how many times as fast as the baseline that is.
pub fn versus(time: f64, baseline: f64, boards: usize) -> String {
    format!("{} ({:.1}×)", figure(time / boards as f64), baseline / time)
}
