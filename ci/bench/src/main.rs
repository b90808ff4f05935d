//! `make bench`: measures ninefold beside its peers, and prints Markdown tables.

mod bindings;
mod climb;
mod contest;
mod drafts;
mod hunting;
mod pigeonholes;
mod process;
mod sets;
mod solving;
mod system;
mod tools;
mod variants;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use clap::{Parser, ValueEnum};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
#[command(name = "make bench ARGS=")]
struct Options {
    /// Files with a board at the start of each line [default: sets made here]
    files: Vec<PathBuf>,

    /// Another solver. It gets a file's name as its last argument, and prints what `solve` does
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,

    /// More boards for the worst case, on which no peer is run
    #[arg(long, value_name = "FILE")]
    traps: Vec<PathBuf>,

    /// Lines of a puzzle and its ER/EP/ED, to compare deep ratings with
    #[arg(long, value_name = "FILE")]
    rated: Vec<PathBuf>,

    /// A file with a variant on each line [default: sets made here]
    #[arg(long, value_name = "FILE")]
    variants: Vec<PathBuf>,

    /// Another solver of those and of the drafts. It gets `solve`, `count --limit N` or `candidates`
    /// and a file's name, and prints a line for each puzzle: its milliseconds, and then the status, the
    /// count or the line of pencilmarks, unless it has given up
    #[arg(long, value_name = "COMMAND")]
    variant_peer: Option<String>,

    /// Seconds for each search for hard puzzles
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    search: u64,

    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Section>,

    /// Runs of each program, of which the quickest counts
    #[arg(long, default_value = "5")]
    runs: std::num::NonZero<usize>,

    /// Seconds of hill climbing for each kind of board
    #[arg(long, value_name = "SECONDS", default_value = "3")]
    climb: u64,

    /// Another build of ninefold, to measure each back end and the drafts against
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,

    /// This benchmark as built with that version, to do the same with one board a call
    #[arg(long, value_name = "PROGRAM")]
    baseline_bench: Option<PathBuf>,

    /// A Python that has the package, and py-sudoku and dokusan if they are to be compared
    #[arg(long, value_name = "PROGRAM", required_if_eq("only", "python"))]
    python: Option<PathBuf>,

    /// A directory in which npm has installed @algorithm.ts/sudoku, to compare `make web` with
    #[arg(long, value_name = "DIRECTORY")]
    npm_peer: Option<PathBuf>,

    /// Be the contestant that calls the library once for each board of this file
    #[arg(long, hide = true)]
    one_by_one: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Solve,
    Worst,
    Climb,
    Threads,
    Startup,
    Count,
    Symmetry,
    Rate,
    Deep,
    Search,
    Generate,
    Variants,
    Drafts,
    Python,
    Web,
}

/// A path in the repository.
fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A path for the benchmark's own files.
fn scratch(name: &str) -> PathBuf {
    root("ci/bench/target/scratch").join(name)
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(file) = &options.one_by_one {
        return solving::one_by_one(file);
    }
    fs::create_dir_all(scratch(""))?;
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    println!(
        "{}, {} cores",
        model.unwrap_or(env::consts::ARCH),
        std::thread::available_parallelism()?
    );

    let (sets, runs) = (sets::prepare(&options.files)?, options.runs.get());
    for section in Section::value_variants()
        .iter()
        .filter(|p| options.only.is_empty() || options.only.contains(p))
    {
        match section {
            Section::Solve => {
                solving::throughput(&sets, &options.peer, runs)?;
                if let Some(old) = &options.baseline {
                    solving::batch_progress(&sets, old, runs)?;
                }
                if let Some(old) = &options.baseline_bench {
                    solving::call_progress(&sets, old, runs)?;
                }
            }
            Section::Worst => solving::worst_case(&options.traps).map(|()| climb::crowds())?,
            Section::Climb => climb::run(Duration::from_secs(options.climb))?,
            Section::Threads => system::threads(&sets[0], runs)?,
            Section::Startup => system::start_up(&sets[0])?,
            Section::Count => tools::count(&sets[0], runs)?,
            Section::Symmetry => tools::symmetry(&sets[0], runs)?,
            Section::Rate => tools::rate(&sets[0], runs)?,
            Section::Deep => hunting::deep(&options.rated)?,
            Section::Search => hunting::search(options.search, runs)?,
            Section::Generate => {
                tools::generate(runs)?;
                variants::generate(runs)?;
                variants::generate_hard(options.baseline.as_deref(), runs)?
            }
            Section::Variants => {
                variants::run(&options.variants, options.variant_peer.as_deref(), runs)?
            }
            Section::Drafts => {
                drafts::run(options.variant_peer.as_deref(), options.baseline.as_deref(), runs)?
            }
            Section::Web if options.only.is_empty() && !root("target/npm").exists() => {}
            Section::Web => bindings::web(&sets, options.npm_peer.as_deref(), runs)?,
            Section::Python => options
                .python
                .iter()
                .try_for_each(|python| bindings::python(python, &sets[0], runs))?,
        }
    }
    Ok(())
}
