//! The options of `book`.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use ninefold::book::{Length, Paper};
use ninefold::variant::{Kinds, Share};

use crate::command::order::Order;
use crate::command::streams::Source;

/// The options that say nothing of a file's puzzles.
const FOR_NEW_PUZZLES: [&str; 8] =
    ["count", "seed", "skip", "symmetry", "clues", "rating", "technique", "attempts"];

/// A value stays as it was typed, since it goes into a plan.
fn checked<T: FromStr>(text: &str) -> Result<String, T::Err> {
    text.parse::<T>().map(|_| text.to_owned())
}

#[derive(Args)]
#[command(mut_arg("files", |files| files.conflicts_with_all(FOR_NEW_PUZZLES)))]
pub(in crate::command::tasks) struct Options {
    /// The file to write: the PDF, or the plan
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(required_unless_present = "print_plan")]
    pub(super) output: Option<PathBuf>,

    /// A TOML file that describes the whole book
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["looks", "order", "grade", "variant", "files", "column", "input_format"])]
    pub(super) plan: Option<PathBuf>,

    /// Print the plan of this book, with its seed and all its words, and make no PDF
    #[arg(long)]
    pub(super) print_plan: bool,

    /// Write the puzzles to this CSV or JSON file too, with their numbers, pages and answers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) puzzles_output: Option<PathBuf>,

    /// Use none of this file's puzzles, and none with one of their solutions; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) against: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) looks: Looks,

    /// A size and kinds of rule, as for generate: such as killer or 6x6
    #[arg(long, value_name = "LIST", value_parser = checked::<Kinds>)]
    pub(super) variant: Option<String>,

    /// The grades to run through, such as easy,medium,hard; or with counts, easy:40,hard:20
    #[arg(long, value_name = "GRADE[:COUNT]", value_delimiter = ',')]
    pub(super) grade: Vec<Share>,

    #[command(flatten)]
    pub(super) order: Order,

    #[command(flatten)]
    pub(super) source: Source,

    /// Threads to work with [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub(super) threads: Option<NonZero<usize>>,
}

#[derive(Args)]
#[group(id = "looks")]
pub(super) struct Looks {
    /// The title [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    pub(super) title: Option<String>,

    /// A line below the title
    #[arg(long, value_name = "TEXT")]
    pub(super) subtitle: Option<String>,

    /// The name for the title page and the copyright notice
    #[arg(long, value_name = "NAME")]
    pub(super) author: Option<String>,

    /// A line for the copyright page, in place of the usual ones; may be repeated
    #[arg(long, value_name = "TEXT", requires = "bound")]
    pub(super) copyright: Vec<String>,

    /// A TrueType or OpenType font for the title, the subtitle and the author
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) font: Option<PathBuf>,

    /// Set the boards' digits in that font too
    #[arg(long, requires = "font")]
    pub(super) font_digits: bool,

    /// The size of the pages: a4, a5, letter, or such as 6x9 in inches or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE", value_parser = checked::<Paper>)]
    pub(super) paper: Option<String>,

    /// The margins, such as 0.75in or 19mm [default: what suits the size]
    #[arg(long, value_name = "LENGTH", value_parser = checked::<Length>)]
    pub(super) margin: Option<String>,

    /// The margin at the binding [default: what the number of pages needs]
    #[arg(long, value_name = "LENGTH", value_parser = checked::<Length>, requires = "bound")]
    pub(super) inner_margin: Option<String>,

    /// Puzzles on each page [default: what suits the size]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()))]
    pub(super) per_page: Option<usize>,

    /// Lay it out for binding: mirrored margins, front matter, and a section for each grade
    #[arg(long)]
    pub(super) bound: bool,

    /// Make all digits and text at least 16 pt
    #[arg(long)]
    pub(super) large_print: bool,
}
