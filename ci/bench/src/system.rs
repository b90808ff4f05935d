//! Threads, memory and start-up.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::contest::{figure, heading, row};
use crate::process::{command, cpu_time, median, ninefold, with};
use crate::sets::Set;
use crate::{Result, root, scratch};

const MILLION: usize = 1_000_000;

/// Seconds on the clock until all have ended.
fn together(programs: impl IntoIterator<Item = Command>) -> Result<f64> {
    let started = Instant::now();
    let children = programs.into_iter().map(|mut program| program.stdout(Stdio::null()).spawn());
    for mut child in children.collect::<std::io::Result<Vec<_>>>()? {
        child.wait()?.success().then_some(()).ok_or("ninefold failed")?;
    }
    Ok(started.elapsed().as_secs_f64())
}

pub fn threads(set: &Set, runs: usize) -> Result<()> {
    let million = Set::new("million", set.boards.iter().copied().cycle().take(MILLION))?;
    let solve = |threads| with(ninefold(&format!("solve --threads {threads}")), &million.path);
    let (mut threaded, mut separate) = (Vec::new(), Vec::new());
    for _ in 0..3 * runs {
        let one = together([solve(1)])?;
        threaded.push(one / together([solve(2)])?);
        separate.push(2.0 * one / together([solve(1), solve(1)])?);
    }
    heading(
        &format!("Two cores, on a million boards of {}: times as fast as one", set.name),
        &["two threads", "two processes"],
    );
    row(&[figure(median(threaded)), figure(median(separate))]);

    heading("Streaming from a pipe", &["boards", "seconds", "peak memory, MB"]);
    let text = fs::read(&million.path)?;
    for millions in [1, 10] {
        let started = Instant::now();
        let mut child = ninefold("solve").stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
        let pipe = child.stdin.as_mut().ok_or("no pipe")?;
        (0..millions).try_for_each(|_| pipe.write_all(&text))?;
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        child.wait()?;
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        let peak =
            peak.map_or_else(|| "unknown".to_owned(), |kilobytes: f64| figure(kilobytes / 1000.0));
        row(&[(millions * MILLION).to_string(), figure(started.elapsed().as_secs_f64()), peak]);
    }
    Ok(())
}

pub fn start_up(set: &Set) -> Result<()> {
    const SOURCE: &str =
        "#include <iostream>\nint main() { int n; for (int i = 0; i < 81; i++) std::cin >> n; }\n";
    let (source, reader, board) = (scratch("reader.cpp"), scratch("reader"), scratch("board.txt"));
    fs::write(&source, SOURCE)?;
    fs::write(&board, format!("{:#}\n", set.boards[0]))?;
    if !command("c++", "-O2 -o")
        .arg(&reader)
        .arg(&source)
        .status()
        .is_ok_and(|status| status.success())
    {
        println!("\nStart-up is not measured: there is no C++ compiler.");
        return Ok(());
    }
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..500 {
        for (program, times) in [root("solve"), reader.clone()].iter().zip(&mut times) {
            times.push(cpu_time(
                Command::new(program).stdin(File::open(&board)?),
                &scratch("output"),
            )?);
        }
    }
    heading("One board: µs of CPU time for the process", &["./solve", "C++ that only reads it"]);
    row(&times.map(|times| figure(median(times))));
    Ok(())
}
