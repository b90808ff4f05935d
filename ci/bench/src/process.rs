//! Runs programs, and measures them from outside.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::{Result, root};

pub fn command(program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    command
}

pub fn ninefold(words: &str) -> Command {
    command(root("ninefold"), words)
}

/// The `sudoku` crate.
pub fn peer(words: &str) -> Command {
    command(root("ci/bench/target/native/release/peer"), words)
}

pub fn with(mut command: Command, argument: impl AsRef<OsStr>) -> Command {
    command.arg(argument);
    command
}

fn children_microseconds() -> Result<i64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds())
}

/// The CPU time of the whole process, in microseconds, with its output in a file.
pub fn cpu_time(command: &mut Command, output: &Path) -> Result<f64> {
    // A new file: truncating an old one makes some file systems flush it when it is closed.
    let _ = std::fs::remove_file(output);
    command.stdout(File::create(output)?);
    let before = children_microseconds()?;
    let status = command.status().map_err(|error| format!("{command:?}: {error}"))?;
    if !status.success() {
        return Err(format!("{command:?}: {status}").into());
    }
    Ok((children_microseconds()? - before) as f64)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
