//! The command line. It is in the library only so that the four programs compile it once, and is no
//! part of the API.
#![allow(unreachable_patterns, reason = "seen from outside, the library's enums may grow")]

mod batch;
mod depth;
mod failure;
mod feed;
mod files;
mod gallery;
mod input;
mod job_output;
mod names;
mod operand;
mod order;
mod output;
mod partial;
mod pictures;
mod plan;
mod progress;
mod prose;
mod streams;
mod tally;
mod tasks;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use ninefold::Solver;

use batch::{Batch, Item};
use failure::{Failure, name_of, say};
use feed::{Keeps, Needs};
use job_output::{JobOutput, lock};
use output::Output;
use streams::{Streams, Timed};
pub use tasks::definition;

const BACKEND_VARIABLE: &str = "NINEFOLD_BACKEND";

/// Runs the program, as `ninefold SUBCOMMAND` if one is given.
pub fn main(subcommand: Option<&str>) -> ExitCode {
    // On whichever thread it happens, the run ends at once: another may be waiting for input.
    std::panic::set_hook(Box::new(|panic| {
        say(format_args!("ninefold: internal error, which is worth reporting: {panic}"));
        partial::abandon(|| std::process::exit(1));
    }));
    let program = ["ninefold"].into_iter().chain(subcommand).map(OsString::from);
    run(program.chain(std::env::args_os().skip(1)))
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    check_backend()?;
    match definition().try_get_matches_from(arguments) {
        Ok(matches) => tasks::run(&matches),
        Err(usage) if usage.use_stderr() => {
            let _ = escaped(usage).print();
            Err(Failure::BadInput)
        }
        Err(help) => help.print().map_err(|error| Failure::writing("standard output", &error)),
    }
}

/// The error with the user's words as other messages show them.
fn escaped(mut usage: clap::Error) -> clap::Error {
    let changed = Vec::from_iter(usage.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if name_of(text) != *text => Some((kind, name_of(text))),
        _ => None,
    }));
    for (kind, text) in changed {
        usage.insert(kind, ContextValue::String(text));
        // A tip repeats the words.
        usage.remove(ContextKind::Suggested);
    }
    usage
}

/// The library ignores a back end that it cannot use. A person who names one wants to know.
fn check_backend() -> Result<(), Failure> {
    let wanted = std::env::var_os(BACKEND_VARIABLE).unwrap_or_default();
    if wanted.is_empty() || wanted == Solver::new().backend() {
        return Ok(());
    }
    let available: Vec<&str> = Solver::available().map(Solver::backend).collect();
    Err(Failure::Usage(format!(
        "{} is `{}`, but this processor has only: {}",
        BACKEND_VARIABLE,
        name_of(&wanted),
        available.join(", ")
    )))
}
