//! The options of each command.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint};
use ninefold::dataset::TestSize;
use ninefold::variant::{Additions, Kinds, Share, Variety};
use ninefold::{Level, MarkStyle, Rating, Symmetry};

use crate::command::names::{levels, mark_styles, symmetries};
use crate::command::order::{self, Order, seconds};
use crate::command::streams::{Drawing, Streams, Target};

#[derive(Args)]
pub(in crate::command) struct Count {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    pub(in crate::command) limit: NonZero<u64>,

    /// Print the solutions instead of their number
    #[arg(long)]
    pub(in crate::command) list: bool,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) search: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Rules {
    #[arg(long, value_name = "LIST")]
    #[arg(help = format!("Add rules to every board: {}", Variety::names(Variety::can_be_added)))]
    pub(in crate::command) variant: Option<Additions>,
}

#[derive(Args)]
pub(in crate::command) struct TrueCandidates {
    /// List the givens of which any one would leave a single solution
    #[arg(long)]
    pub(in crate::command) suggest: bool,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Timed {
    /// Give up on a board after this long, and print "undecided" for it
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(in crate::command) time_limit: Option<Duration>,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::command) enum Likeness {
    /// The boards themselves
    Puzzle,
    /// Their solutions; or the boards, without exactly one
    Solution,
}

#[derive(Args)]
pub(in crate::command) struct Dedupe {
    /// What must be equivalent for a board to be a repeat
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    pub(in crate::command) by: Likeness,

    /// Also drop what is equivalent to a board of this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(in crate::command) against: Vec<PathBuf>,

    /// Like --column, for the files of --against
    #[arg(long, value_name = "NAME", requires = "against")]
    pub(in crate::command) against_column: Option<String>,

    /// Print the boards that are dropped, instead of those that are kept
    #[arg(long)]
    pub(in crate::command) dropped: bool,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

#[derive(Args)]
pub(in crate::command) struct Split {
    /// The size of the test set: a share such as 0.1, or a number of rows
    #[arg(long, value_name = "SIZE", default_value = "0.2", value_parser = test_size)]
    pub(in crate::command) test: TestSize,

    /// Write the test rows to this file, and the others to the output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(in crate::command) test_output: Option<PathBuf>,

    /// Choose the same rows as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(in crate::command) seed: Option<u64>,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

fn test_size(text: &str) -> Result<TestSize, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let size = text.parse().ok().map(TestSize::Rows).or(share.map(TestSize::Share));
    size.ok_or("give a share from 0.0 to 1.0, or a whole number of rows")
}

#[derive(Args)]
pub(in crate::command) struct Check {
    /// The column or JSON key that holds the predictions: a name, or a number from 1
    #[arg(long, value_name = "COLUMN", default_value = "prediction")]
    pub(in crate::command) prediction: String,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Transform {
    /// Apply these instructions to every board
    #[arg(long, value_name = "INSTRUCTIONS", conflicts_with_all = ["random", "copies", "seed"])]
    pub(in crate::command) apply: Option<ninefold::Transform>,

    /// Give every board a random transform of its own
    #[arg(long)]
    pub(in crate::command) random: bool,

    /// Write this many random copies of each board
    #[arg(long, value_name = "N", default_value = "1", requires = "random")]
    pub(in crate::command) copies: NonZero<u64>,

    /// Choose the same transforms as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    pub(in crate::command) seed: Option<u64>,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

#[derive(Args)]
pub(in crate::command) struct Solve {
    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) drawing: Drawing,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Convert {
    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) drawing: Drawing,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Hint {
    /// The puzzle as it was set, to tell its givens from entries: a file, its cells, or a link
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(in crate::command) givens: Option<PathBuf>,

    /// What pencilmarks mean [default: candidates if every empty cell has some, or else notes]
    #[arg(long, value_parser = mark_styles())]
    pub(in crate::command) marks: Option<MarkStyle>,

    /// How much to give away
    #[arg(long, value_parser = levels(), default_value = "full")]
    pub(in crate::command) level: Level,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) drawing: Drawing,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Rate {
    /// Go to the top of the scale, which can take a second for a puzzle
    #[arg(long)]
    pub(in crate::command) deep: bool,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Search {
    /// How many clues, such as 17 or 18-19
    #[arg(long, value_name = "A-B", value_parser = order::clues)]
    pub(in crate::command) clues: Option<RangeInclusive<usize>>,

    /// Keep to the filled cells of this board: a file, or 81 characters
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub(in crate::command) pattern: Option<PathBuf>,

    /// The rating, such as 7.0-8.0, or 9.5- for that and above
    #[arg(long, value_name = "A-B", value_parser = order::ratings)]
    pub(in crate::command) rating: Option<RangeInclusive<Rating>>,

    /// Stop after so many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    pub(in crate::command) count: NonZero<u64>,

    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(in crate::command) time_limit: Option<Duration>,

    /// Find the same puzzles as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub(in crate::command) seed: Option<u64>,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

#[derive(Args)]
pub(in crate::command) struct Neighbours {
    /// How many clues to remove
    #[arg(long, value_name = "N", default_value = "1")]
    pub(in crate::command) remove: usize,

    /// How many to add
    #[arg(long, value_name = "M", default_value = "1")]
    pub(in crate::command) add: usize,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

#[derive(Args)]
pub(in crate::command) struct Explain {
    /// Go on above 9.0, with chains inside chains
    #[arg(long)]
    pub(in crate::command) deep: bool,

    /// Give only the next step
    #[arg(long)]
    pub(in crate::command) next: bool,

    /// Give the board before each step
    #[arg(long)]
    pub(in crate::command) states: bool,

    #[command(flatten)]
    pub(in crate::command) rules: Rules,

    #[command(flatten)]
    pub(in crate::command) timed: Timed,
}

#[derive(Args)]
pub(in crate::command) struct Generate {
    #[command(flatten)]
    pub(in crate::command) order: Order,

    /// easy, medium, hard, expert or extreme; or several whose puzzles share no solution, such as easy:40,hard:20
    #[arg(long, value_name = "GRADE[:COUNT]", value_delimiter = ',')]
    pub(in crate::command) grade: Vec<Share>,

    #[arg(long, value_name = "LIST", help = KINDS, long_help = all_kinds())]
    pub(in crate::command) variant: Option<Kinds>,

    /// Add each puzzle's rating, grade and number of clues
    #[arg(long)]
    pub(in crate::command) rated: bool,

    /// Print each puzzle's solution after it
    #[arg(long)]
    pub(in crate::command) solution: bool,

    #[command(flatten)]
    pub(in crate::command) drawing: Drawing,

    #[command(flatten)]
    pub(in crate::command) target: Target,
}

#[derive(Args)]
pub(in crate::command) struct Minimize {
    /// The symmetry to keep, which the puzzles must have
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    pub(in crate::command) symmetry: Symmetry,

    #[command(flatten)]
    pub(in crate::command) streams: Streams,
}

const KINDS: &str = "A size and kinds of rule, such as killer or 6x6,thermo";

fn all_kinds() -> String {
    format!(
        "{KINDS}\n\nSizes: {}. Rules for the whole board: {}. Clues: {}. With any rule, the default format is link.",
        Variety::SIZES.map(|size| format!("{size}x{size}")).join(", "),
        Variety::names(Variety::can_be_added),
        Variety::names(|variety| !variety.can_be_added()),
    )
}
