//! The one definition of the arguments, from which help, man page and completions are made.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueHint};

use super::names::{also, grades, levels, papers, symmetries};
use super::order::{self, Order};
use super::streams::{Drawing, Source, Streams, Target};
use ninefold::book::Paper;
use ninefold::dataset::TestSize;
use ninefold::{Grade, Level, Rating, Solver, Symmetry};

const EPILOGUE: &str = "\
Examples:
  ninefold generate --format pretty
  ninefold solve puzzles.txt --output solved.txt

Exit status:
  0  for any verdict, and for a closed pipe
  1  for a failed read or write, or a request that could not be met
  2  for bad usage, a bad record, or input with no board

Environment:
  NINEFOLD_BACKEND  avx512, avx2, neon or portable; the fastest by default
  NO_COLOR          turns colour off";

pub(super) fn definition() -> clap::Command {
    Command::augment_subcommands(clap::Command::new("ninefold"))
        .about("A fast engine for 9×9 sudoku")
        .version(format!("{} ({})", env!("CARGO_PKG_VERSION"), Solver::new().backend()))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(EPILOGUE)
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Solve boards: 0 for no solution, 2 for several, or 1 and the solution
    ///
    /// A table keeps its columns and gains ours. If it has a column of solutions, the wrong ones
    /// are reported.
    #[command(after_help = "Examples:
  ninefold solve puzzle.sdk --format pretty
  ninefold solve sudoku.csv --output checked.csv")]
    #[command(mut_arg("format", also(&["svg", "png"])))]
    Solve(Solve),

    /// Count the solutions of boards, or list them
    #[command(after_help = "Examples:
  ninefold count boards.txt
  ninefold count --list --limit 10 board.txt")]
    Count(Count),

    /// Write boards in another format
    #[command(after_help = "Examples:
  ninefold convert collection.opensudoku --format line
  ninefold convert sudoku.csv --format json")]
    #[command(mut_arg("format", also(&["svg", "png"])))]
    Convert(Convert),

    /// Turn boards into equivalent ones
    ///
    /// Reads one board and then instructions, applies them in order, and prints the board. With
    /// --apply or --random it transforms every board of its input instead. In a table, a puzzle
    /// and its solution get the same transform.
    #[command(after_help = "Instructions:
  0      finish; so does the end of the input
  1 x y  swap the digits x and y (1 to 9)
  2 x y  swap the bands x and y (0 to 2)
  3 x y  swap the stacks x and y (0 to 2)
  4 x    turn clockwise x quarter turns
  5 x    flip up-down (0) or left-right (1 or 2)
  6 x y  swap the rows x and y (0 to 8) of one band
  7 x y  swap the columns x and y (0 to 8) of one stack
  8      transpose

Examples:
  (cat board.txt; echo 4 1 0) | ninefold transform
  ninefold transform --apply '1 1 3 2 0 2' puzzles.txt
  ninefold transform --random --copies 10 --seed 7 train.csv")]
    Transform(Transform),

    /// Print the canonical (minlex) form of boards, which equivalent boards share
    #[command(after_help = "Examples:
  ninefold canon puzzles.txt")]
    Canon(Streams),

    /// Keep the first of each class of equivalent boards
    #[command(after_help = "Examples:
  ninefold dedupe collection.txt --output distinct.txt
  ninefold dedupe train.csv --against test.csv")]
    Dedupe(Dedupe),

    /// Part a data set into training and test rows that share no puzzle and no solution
    ///
    /// Rows whose puzzles or solutions are equivalent stay on one side, and each grade gives its
    /// share of the test rows. Without --test-output, each row is marked as train or test.
    #[command(after_help = "Examples:
  ninefold split set.csv --test 0.1 --seed 7 --output train.csv --test-output test.csv
  ninefold split set.csv --test 1000 --output marked.csv")]
    Split(Split),

    /// Score a table's predictions: solved or not, the share of right cells, the first rule broken
    ///
    /// Any solution of a puzzle counts. A prediction that cannot be read is wrong in every cell.
    #[command(after_help = "Examples:
  ninefold check results.csv --prediction model_output --output scored.csv")]
    Check(Check),

    /// Tell whether two boards are the same in disguise, and how to turn one into the other
    ///
    /// Prints instructions for `transform`, and exits with 0 if the boards are equivalent, with 1
    /// if they are not, and with 2 for any trouble.
    #[command(after_help = "Examples:
  ninefold equivalent first.txt second.txt")]
    Equivalent {
        /// A file with one board, or 81 characters
        #[arg(allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
        a: PathBuf,
        /// The same for the other board
        #[arg(allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
        b: PathBuf,
        /// Write the instructions to this file
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },

    /// Rate puzzles on the Sudoku Explainer scale: rating, grade and hardest technique
    ///
    /// The grades are easy (up to 1.5), medium (2.8), hard (4.4), expert (7.5) and extreme.
    /// Without --deep, a puzzle that dynamic forcing chains cannot finish is 9.0+.
    #[command(after_help = "Examples:
  ninefold rate puzzles.txt
  ninefold rate sudoku.csv --output rated.csv
  ninefold rate --deep --format serate hardest.txt")]
    #[command(mut_arg("format", also(&["serate"])))]
    Rate(Rate),

    /// Solve puzzles step by step, in sentences that a player can check
    #[command(after_help = "Examples:
  ninefold explain puzzle.txt
  ninefold explain --next pencilmarks.txt
  ninefold explain puzzle.txt --output steps.html
  ninefold explain --format json puzzle.txt")]
    #[command(mut_arg("format", also(&["html"])))]
    Explain(Explain),

    /// Help with a game in progress: name its mistakes, or else show the way to the next digit
    ///
    /// The board may be a saved game, digits, or pencilmarks that are partial or stale.
    #[command(after_help = "Examples:
  ninefold hint game.txt --level where
  ninefold hint game.txt --givens puzzle.txt --output hint.png")]
    #[command(mut_arg("format", also(&["svg", "png"])))]
    Hint(Hint),

    /// Make new puzzles, each with exactly one solution
    ///
    /// By default a puzzle has no clue to spare. Puzzle i depends only on the seed, the options
    /// and i.
    #[command(after_help = "Examples:
  ninefold generate
  ninefold generate --count 1000 --seed 7 --format line
  ninefold generate --grade hard --symmetry half-turn --clues 24-28")]
    #[command(mut_arg("format", also(&["svg", "png"])))]
    Generate(Generate),

    /// Remove clues from puzzles until none can go
    #[command(after_help = "Examples:
  ninefold minimize puzzles.txt
  ninefold minimize --symmetry half-turn puzzles.txt")]
    Minimize(Minimize),

    /// Search for puzzles with few clues, a pattern or a high rating, by changing clues
    ///
    /// Starts from the puzzles of the files, or from nothing, and prints each new puzzle as it is
    /// found. No two are equivalent. Without --pattern they are minimal.
    #[command(after_help = "Examples:
  ninefold search --clues 17
  ninefold search --rating 9.5- --count 1000 --time-limit 60 --format serate
  ninefold search --pattern pattern.txt --rating 8- --count 10")]
    #[command(mut_arg("format", |format| also(&["serate"])(format).help("How to write the results [default: line]")))]
    #[command(mut_arg("files", |files| files.help("Puzzles to start from; - for standard input")))]
    Search(Search),

    /// List each proper puzzle that is left when some clues are removed, and then some are added
    #[command(
        alias = "neighbors",
        after_help = "Examples:
  ninefold neighbours --remove 1 --add 1 puzzle.txt
  ninefold neighbours --remove 2 --add 1 puzzles.txt | ninefold dedupe"
    )]
    Neighbours(Neighbours),

    /// Tell a puzzle's clues, those it can spare, its symmetry, automorphisms and smallest backdoor
    #[command(after_help = "Examples:
  ninefold inspect puzzle.txt
  ninefold inspect puzzles.txt --format csv")]
    Inspect(Streams),

    /// Print a puzzle book, with the answers at the back, as a PDF
    ///
    /// The puzzles come from files or a pipe; or they are generated, if any option of generate is
    /// given and no file (name a pipe as - then). Equivalent puzzles are left out.
    #[command(after_help = "Examples:
  ninefold book --count 200 --grade easy,medium,hard --symmetry half-turn --output book.pdf
  ninefold book puzzles.txt --title 'Winter puzzles' --per-page 6 --output book.pdf")]
    Book(Book),

    /// Print the man page
    #[command(after_help = "Examples:
  ninefold man | man -l -")]
    Man,

    /// Print completions for a shell
    #[command(after_help = "Examples:
  source <(ninefold completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct Count {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    pub(super) limit: NonZero<u64>,

    /// Print the solutions instead of their number
    #[arg(long)]
    pub(super) list: bool,

    #[command(flatten)]
    pub(super) search: Timed,
}

#[derive(Args)]
pub(super) struct Timed {
    /// Give up on a board after this long, and print "undecided" for it
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,

    #[command(flatten)]
    pub(super) streams: Streams,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give the seconds as a number above 0")
}

#[derive(Args)]
pub(super) struct Dedupe {
    /// Also drop what is equivalent to a board of this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) against: Vec<PathBuf>,

    /// Like --column, for the files of --against
    #[arg(long, value_name = "NAME", requires = "against")]
    pub(super) against_column: Option<String>,

    /// Print the boards that are dropped, instead of those that are kept
    #[arg(long)]
    pub(super) dropped: bool,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Split {
    /// The size of the test set: a share such as 0.1, or a number of rows
    #[arg(long, value_name = "SIZE", default_value = "0.2", value_parser = test_size)]
    pub(super) test: TestSize,

    /// Write the test rows to this file, and the others to the output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) test_output: Option<PathBuf>,

    /// Choose the same rows as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,

    #[command(flatten)]
    pub(super) streams: Streams,
}

fn test_size(text: &str) -> Result<TestSize, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let size = text.parse().ok().map(TestSize::Rows).or(share.map(TestSize::Share));
    size.ok_or("give a share from 0.0 to 1.0, or a whole number of rows")
}

#[derive(Args)]
pub(super) struct Check {
    /// The column or JSON key that holds the predictions: a name, or a number from 1
    #[arg(long, value_name = "COLUMN", default_value = "prediction")]
    pub(super) prediction: String,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Transform {
    /// Apply these instructions to every board
    #[arg(long, value_name = "INSTRUCTIONS", conflicts_with_all = ["random", "copies", "seed"])]
    pub(super) apply: Option<ninefold::Transform>,

    /// Give every board a random transform of its own
    #[arg(long)]
    pub(super) random: bool,

    /// Write this many random copies of each board
    #[arg(long, value_name = "N", default_value = "1", requires = "random")]
    pub(super) copies: NonZero<u64>,

    /// Choose the same transforms as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    pub(super) seed: Option<u64>,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub(super) drawing: Drawing,

    #[command(flatten)]
    pub(super) timed: Timed,
}

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    pub(super) drawing: Drawing,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Hint {
    /// The puzzle as it was set, to tell its givens from entries: a file, or 81 characters
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(super) givens: Option<PathBuf>,

    /// How much to give away
    #[arg(long, value_parser = levels(), default_value = "full")]
    pub(super) level: Level,

    #[command(flatten)]
    pub(super) drawing: Drawing,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Rate {
    /// Go to the top of the scale, which can take a second for a puzzle
    #[arg(long)]
    pub(super) deep: bool,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Search {
    /// How many clues, such as 17 or 18-19
    #[arg(long, value_name = "A-B", value_parser = order::clues)]
    pub(super) clues: Option<RangeInclusive<usize>>,

    /// Keep to the filled cells of this board: a file, or 81 characters
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(super) pattern: Option<PathBuf>,

    /// The rating, such as 7.0-8.0, or 9.5- for that and above
    #[arg(long, value_name = "A-B", value_parser = order::ratings)]
    pub(super) rating: Option<RangeInclusive<Rating>>,

    /// Stop after so many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    pub(super) count: NonZero<u64>,

    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,

    /// Find the same puzzles as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Neighbours {
    /// How many clues to remove
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) remove: usize,

    /// How many to add
    #[arg(long, value_name = "M", default_value = "1")]
    pub(super) add: usize,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Explain {
    /// Go on above 9.0, with chains inside chains
    #[arg(long)]
    pub(super) deep: bool,

    /// Give only the next step
    #[arg(long)]
    pub(super) next: bool,

    /// Give the board before each step
    #[arg(long)]
    pub(super) states: bool,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
pub(super) struct Generate {
    #[command(flatten)]
    pub(super) order: Order,

    /// The grade
    #[arg(long, value_parser = grades())]
    pub(super) grade: Option<Grade>,

    /// Print each puzzle's solution after it
    #[arg(long)]
    pub(super) solution: bool,

    #[command(flatten)]
    pub(super) drawing: Drawing,

    #[command(flatten)]
    pub(super) target: Target,
}

#[derive(Args)]
pub(super) struct Minimize {
    /// The symmetry to keep, which the puzzles must have
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    pub(super) symmetry: Symmetry,

    #[command(flatten)]
    pub(super) streams: Streams,
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.conflicts_with("order")))]
pub(super) struct Book {
    /// The PDF file to write
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: PathBuf,

    /// The title
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    pub(super) title: String,

    /// A TrueType or OpenType font for the title
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) font: Option<PathBuf>,

    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = papers())]
    pub(super) paper: Paper,

    /// Puzzles on each page
    #[arg(long, value_name = "N", default_value = "4")]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    pub(super) per_page: usize,

    /// The grades to run through, in order, such as easy,medium,hard
    #[arg(long, value_parser = grades(), value_delimiter = ',')]
    pub(super) grade: Vec<Grade>,

    #[command(flatten)]
    pub(super) order: Order,

    #[command(flatten)]
    pub(super) source: Source,

    /// Threads to work with [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub(super) threads: Option<NonZero<usize>>,
}
