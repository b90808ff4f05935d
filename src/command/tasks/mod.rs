//! The commands. Each has a file, with its options. Help, man page and completions are made from these.

mod book;
mod candidates;
mod canon;
mod check;
mod complete;
mod convert;
mod count;
mod dedupe;
mod equivalent;
mod explain;
mod generate;
mod hint;
mod inspect;
mod manual;
mod minimize;
mod neighbours;
mod rate;
mod search;
mod solve;
mod split;
mod transform;

use std::path::PathBuf;

use clap::{ArgMatches, FromArgMatches, Subcommand, ValueHint};
use ninefold::Solver;

use super::names::also;
use super::streams::Drawing;
use super::{Failure, Streams, Timed};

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

/// Every command, with its arguments.
pub fn definition() -> clap::Command {
    Command::augment_subcommands(clap::Command::new("ninefold"))
        .about("A fast engine for sudoku")
        .version(format!("{} ({})", env!("CARGO_PKG_VERSION"), Solver::new().backend()))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(EPILOGUE)
}

#[derive(Subcommand)]
enum Command {
    /// Solve boards: 0 for no solution, 2 for several, or 1 and the solution
    ///
    /// A table keeps its columns and gains ours. If it has a column of solutions, the wrong ones
    /// are reported.
    #[command(after_help = "Examples:
  ninefold solve puzzle.sdk --format pretty
  ninefold solve sudoku.csv --output checked.csv
  ninefold solve --variant diagonal,anti-knight boards.txt")]
    #[command(mut_arg("format", also(&["fpuzzles", "link", "svg", "png", "pdf"])))]
    Solve(Timed<Drawing>),

    /// Count the solutions of boards, or list them
    #[command(after_help = "Examples:
  ninefold count boards.txt
  ninefold count --list --limit 10 board.txt")]
    Count(count::Options),

    /// Print each cell's true candidates: the digits that it holds in some solution
    #[command(after_help = "Examples:
  ninefold candidates draft.txt --format pretty
  ninefold candidates --suggest draft.json")]
    Candidates(candidates::Options),

    /// Write boards in another format
    #[command(after_help = "Examples:
  ninefold convert collection.opensudoku --format line
  ninefold convert sudoku.csv --format json
  ninefold convert killer.json --format link
  ninefold convert killer.json --format text")]
    #[command(mut_arg("format", also(&["fpuzzles", "link", "text", "svg", "png", "pdf"])))]
    Convert(Timed<Drawing>),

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
  ninefold transform --random --copies 10 --seed 7 train.csv
  ninefold transform --random killers.txt --format link")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Transform(transform::Options),

    /// Print the canonical form of boards, which equivalent boards share
    #[command(after_help = "Examples:
  ninefold canon puzzles.txt")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Canon {
        #[command(flatten)]
        rules: super::streams::Rules,
        #[command(flatten)]
        streams: Streams,
    },

    /// Keep the first of each class of equivalent boards
    #[command(after_help = "Examples:
  ninefold dedupe collection.txt --output distinct.txt
  ninefold dedupe train.csv --against test.csv")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Dedupe(dedupe::Options),

    /// Part a data set into training and test rows that share no puzzle and no solution
    ///
    /// Rows whose puzzles or solutions are equivalent stay on one side, and each grade gives its
    /// share of the test rows. Without --test-output, each row is marked as train or test.
    #[command(after_help = "Examples:
  ninefold split set.csv --test 0.1 --seed 7 --output train.csv --test-output test.csv
  ninefold split set.csv --test 1000 --output marked.csv")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Split(split::Options),

    /// Score a table's predictions: solved or not, the share of right cells, the first rule broken
    ///
    /// Any solution of a puzzle counts. A prediction that cannot be read is wrong in every cell.
    #[command(after_help = "Examples:
  ninefold check results.csv --prediction model_output --output scored.csv")]
    Check(check::Options),

    /// Tell whether two boards are the same in disguise, and how to turn one into the other
    ///
    /// Exits with 0 if the boards are equivalent, with 1 if they are not, and with 2 for any trouble.
    /// For classic boards it prints instructions for `transform`.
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
    /// Without --deep, a puzzle that dynamic forcing chains cannot finish is 9.0+. Other sizes and
    /// variants get a grade and a technique, but no number.
    #[command(after_help = "Examples:
  ninefold rate puzzles.txt
  ninefold rate sudoku.csv --output rated.csv
  ninefold rate --deep --format serate hardest.txt")]
    #[command(mut_arg("format", also(&["serate"])))]
    Rate(rate::Options),

    /// Solve puzzles step by step, in sentences that a player can check
    #[command(after_help = "Examples:
  ninefold explain puzzle.txt
  ninefold explain --next pencilmarks.txt
  ninefold explain puzzle.txt --output steps.html
  ninefold explain --format json puzzle.txt")]
    #[command(mut_arg("format", also(&["html"])))]
    Explain(explain::Options),

    /// Help with a game in progress: name its mistakes, or else show the way to the next digit
    ///
    /// The board may be a saved game, digits, or pencilmarks that are partial or stale.
    #[command(after_help = "Examples:
  ninefold hint game.txt --level where
  ninefold hint game.txt --givens puzzle.txt --output hint.png")]
    #[command(mut_arg("format", also(&["svg", "png", "pdf"])))]
    Hint(hint::Options),

    /// Make new puzzles, each with exactly one solution
    ///
    /// By default a puzzle has no clue to spare. Puzzle i depends only on the seed, the options
    /// and i.
    #[command(after_help = "Examples:
  ninefold generate
  ninefold generate --count 1000 --seed 7 --format line
  ninefold generate --grade hard --symmetry half-turn --clues 24-28
  ninefold generate --grade easy:40,hard:20 --rated --format csv
  ninefold generate --variant 6x6,killer --grade easy --output killer.png")]
    #[command(mut_arg("format", also(&["fpuzzles", "link", "svg", "png", "pdf"])))]
    Generate(generate::Options),

    /// Finish a draft: fill in the values of its clues, so that it has one solution
    ///
    /// Those are the clues whose value is "?", or else all that have none, such as cages without sums.
    /// Givens are added only if no way is found without them.
    #[command(after_help = "Examples:
  ninefold complete cages.json --grade medium --format link
  ninefold complete draft.json --seed 7 --count 5")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Complete(complete::Options),

    /// Remove givens and clues from puzzles until none can go
    ///
    /// A cage keeps its shape, and loses its sum.
    #[command(after_help = "Examples:
  ninefold minimize puzzles.txt
  ninefold minimize --symmetry half-turn puzzles.txt
  ninefold minimize --grade medium killer.json")]
    #[command(mut_arg("format", also(&["fpuzzles", "link"])))]
    Minimize(minimize::Options),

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
    Search(search::Options),

    /// List each proper puzzle that is left when some clues are removed, and then some are added
    #[command(
        alias = "neighbors",
        after_help = "Examples:
  ninefold neighbours --remove 1 --add 1 puzzle.txt
  ninefold neighbours --remove 2 --add 1 puzzles.txt | ninefold dedupe"
    )]
    Neighbours(neighbours::Options),

    /// Tell why a draft has no solution, or which givens and clues a puzzle can spare
    ///
    /// Of a proper classic puzzle it also tells the symmetry, the automorphisms and the smallest backdoor.
    #[command(after_help = "Examples:
  ninefold inspect draft.json
  ninefold inspect draft.json --output conflict.png
  ninefold inspect puzzles.txt --format csv")]
    #[command(mut_arg("format", also(&["svg", "png", "pdf"])))]
    Inspect(Timed<Drawing>),

    /// Print a puzzle book, with the answers at the back, as a PDF
    ///
    /// The puzzles come from files or a pipe; or they are generated, if any option of generate is
    /// given and no file (name a pipe as - then). Equivalent puzzles are left out. For sections of your
    /// own, other words or another language, save a plan with --print-plan, and edit it.
    #[command(after_help = "Examples:
  ninefold book --count 200 --grade easy,medium,hard --symmetry half-turn --output book.pdf
  ninefold book puzzles.txt --title 'Winter puzzles' --per-page 6 --output book.pdf
  ninefold book --bound --paper 6x9 --grade easy:60,medium:60,hard:30 --output interior.pdf
  ninefold book --variant 6x6 --grade easy:20 --print-plan > plan.toml
  ninefold book --plan plan.toml --output book.pdf --puzzles-output book.csv")]
    Book(Box<book::Options>),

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

pub(super) fn run(matches: &ArgMatches) -> Result<(), Failure> {
    match Command::from_arg_matches(matches).map_err(|error| Failure::Usage(error.to_string()))? {
        Command::Solve(options) => solve::run(options),
        Command::Count(options) => count::run(options),
        Command::Candidates(options) => candidates::run(options),
        Command::Convert(options) => convert::run(options),
        Command::Hint(options) => hint::run(options),
        Command::Transform(options) => transform::run(options),
        Command::Canon { rules, streams } => canon::run(&rules, &streams),
        Command::Dedupe(options) => dedupe::run(options),
        Command::Split(options) => split::run(options),
        Command::Check(options) => check::run(options),
        Command::Equivalent { a, b, output } => equivalent::run(&a, &b, output.as_deref()),
        Command::Rate(options) => rate::run(options),
        Command::Explain(options) => explain::run(options),
        Command::Generate(options) => generate::run(options),
        Command::Complete(options) => complete::run(options),
        Command::Minimize(options) => minimize::run(options),
        Command::Search(options) => search::run(options),
        Command::Neighbours(options) => neighbours::run(options),
        Command::Inspect(options) => inspect::run(options),
        Command::Book(options) => book::run(&options),
        Command::Man => manual::man_page(definition()),
        Command::Completions { shell } => manual::completions(definition(), shell),
    }
}
