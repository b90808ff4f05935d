//! The command line. It is public for the sake of the four mains, and is no part of the API.

mod args;
mod batch;
mod commands;
mod failure;
mod feed;
mod forms;
mod order;
mod output;
mod pipeline;
mod progress;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::FromArgMatches;

use crate::Solver;
use crate::format::Format;
use crate::quote::quoted;
use crate::simd::Backend;
use args::Command;
use failure::Failure;

#[cfg(fuzzing)]
pub use crate::format::fuzz::fuzz;

/// Runs the program, as `ninefold SUBCOMMAND` if one is given.
pub fn main(subcommand: Option<&str>) -> ExitCode {
    let program = ["ninefold"].into_iter().chain(subcommand).map(OsString::from);
    run(program.chain(std::env::args_os().skip(1)))
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    check_backend()?;
    let parsed = args::definition().try_get_matches_from(arguments);
    match parsed.and_then(|matches| Ok((Command::from_arg_matches(&matches)?, matches))) {
        Ok((command, matches)) => {
            let format =
                matches.subcommand().and_then(|(_, own)| own.try_get_one("format").ok()?);
            if format == Some(&Format::Svg) && !matches!(command, Command::Convert(_)) {
                return Err(Failure::Usage("only convert writes svg".to_owned()));
            }
            commands::run(command)
        }
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Err(Failure::BadInput)
        }
        Err(help) => help.print().map_err(|error| Failure::writing("standard output", &error)),
    }
}

/// The library ignores a back end that it cannot use. A person who names one wants to know.
fn check_backend() -> Result<(), Failure> {
    let wanted = std::env::var_os(Backend::VARIABLE).unwrap_or_default();
    if wanted.is_empty() || wanted == Solver::new().backend() {
        return Ok(());
    }
    let available: Vec<&str> = Solver::available().map(Solver::backend).collect();
    Err(Failure::Usage(format!(
        "{} is {}, but this processor has only: {}",
        Backend::VARIABLE,
        quoted(&wanted.to_string_lossy()),
        available.join(", ")
    )))
}
