//! The options of `book`.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use ninefold::book::{Length, Paper, Words};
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

/// The red, green and blue of `#RRGGBB`.
pub(super) fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    let hex = text.strip_prefix('#').unwrap_or(text);
    let is_hex = hex.len() == 6 && hex.bytes().all(|own| own.is_ascii_hexdigit());
    let value = u32::from_str_radix(hex, 16).ok().filter(|_| is_hex);
    let [_, parts @ ..] = value.ok_or("expected a colour such as #17457A")?.to_be_bytes();
    Ok(parts)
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

    /// Write a bound book's wrap-round cover to this PDF file too
    #[arg(long = "cover", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) cover_output: Option<PathBuf>,

    /// Use none of this file's puzzles, and none with one of their solutions; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) against: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) looks: Looks,

    /// A size and kinds of rule, as for generate: such as killer or 6x6; repeat it for a section of each
    #[arg(long, value_name = "LIST", value_parser = checked::<Kinds>)]
    pub(super) variant: Vec<String>,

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

    /// The language of all other words: en, or the model-translated de, fr, es, it, pt or nl [default: en]
    #[arg(long, value_name = "CODE", value_parser = checked::<Words>)]
    pub(super) language: Option<String>,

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

    /// It is printed on cream paper, which makes the spine wider than white does
    #[arg(long, requires = "bound")]
    pub(super) cream: bool,

    /// The colour of the cover [default: #17457A]
    #[arg(long, value_name = "#RRGGBB", requires = "bound")]
    pub(super) cover_colour: Option<String>,

    /// Make all digits and text at least 16 pt
    #[arg(long)]
    pub(super) large_print: bool,
}
