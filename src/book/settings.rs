//! What goes into a book, and what can be wrong with that.

use std::error::Error;
use std::fmt;

use super::{Length, Paper, Problem, Words};
use crate::quote::quoted;

/// Puzzles that belong together.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// Without one, a bound book has a heading for each grade.
    pub title: Option<String>,
    /// Its puzzles.
    pub problems: Vec<Problem>,
    /// What suits its boards and the paper, if this is not said.
    pub per_page: Option<usize>,
    /// The puzzle for its page of rules, in place of its first.
    pub example: Option<Problem>,
    /// How many it will have, for a check before they are made.
    pub expected: usize,
}

/// A text of the author's own. It takes as many pages as it needs.
#[derive(Clone, Debug)]
pub struct Page {
    /// Its heading, which may be empty.
    pub title: String,
    /// A paragraph on each line.
    pub text: String,
    /// Whether it follows the answers. If not, it comes before the puzzles.
    pub is_at_end: bool,
}

/// How a book is to look.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book<'a> {
    /// The title.
    pub title: &'a str,
    /// It goes below the title.
    pub subtitle: Option<&'a str>,
    /// The name on the title page, and in the usual copyright notice.
    pub author: Option<&'a str>,
    /// The lines of a bound book's copyright page, in place of the usual ones.
    pub copyright: Option<&'a str>,
    /// A TrueType or OpenType file for the title, and for those others that it can show.
    pub font: Option<&'a [u8]>,
    /// Whether the boards' digits are in that font too.
    pub has_font_digits: bool,
    /// A4 by default.
    pub paper: Paper,
    /// Puzzles on each page: 1, 2, 4 or 6. Four by default; see [`Book::suitable_per_page`].
    pub per_page: usize,
    /// Lays it out for binding: with mirrored margins, front matter, and a section for each grade, in
    /// which the puzzles are sorted.
    pub is_bound: bool,
    /// Whether a bound book is printed on cream paper, which is thicker than white.
    pub is_cream: bool,
    /// Whether a bound book gets a [cover](super::Printed::cover).
    pub has_cover: bool,
    /// The red, green and blue of that.
    pub cover_colour: [u8; 3],
    /// No type is then under 16 points.
    pub is_large_print: bool,
    /// The outer margins, and the inner one of a bound book, in place of those that suit the paper.
    pub margins: [Option<Length>; 2],
    /// The words that it prints.
    pub words: Words,
    /// A preface and the like.
    pub pages: Vec<Page>,
}

impl<'a> Book<'a> {
    /// A book with this title, and the defaults.
    pub fn new(title: &'a str) -> Self {
        Self {
            title,
            subtitle: None,
            author: None,
            copyright: None,
            font: None,
            has_font_digits: false,
            paper: Paper::A4,
            per_page: 4,
            is_bound: false,
            is_cream: false,
            has_cover: false,
            cover_colour: [0x17, 0x45, 0x7a],
            is_large_print: false,
            margins: [None; 2],
            words: Words::default(),
            pages: Vec::new(),
        }
    }
}

/// Why a book cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookError {
    /// The font cannot be read or embedded, for this reason.
    Font(String),
    /// The font lacks this character of the title, or of another text.
    Character(char),
    /// This character is of a script that needs shaping, or runs from right to left.
    Script(char),
    /// No page holds so many puzzles.
    PerPage(usize),
    /// The pages cannot hold what is asked, for this reason.
    Fit(String),
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Font(cause) | Self::Fit(cause) => f.write_str(cause),
            Self::Character(character) => {
                let (shown, code) = (quoted(&character.to_string()), u32::from(*character));
                write!(f, "the font cannot show {shown} (U+{code:04X})")
            }
            Self::Script(letter) => {
                let shown = quoted(&letter.to_string());
                write!(
                    f,
                    "{shown} is of a script that needs shaping, or runs from right to left, and cannot be set"
                )
            }
            Self::PerPage(count) => write!(f, "a page holds 1, 2, 4 or 6 puzzles, not {count}"),
        }
    }
}

impl Error for BookError {}

impl BookError {
    pub(super) fn too_small_for(what: &str) -> Self {
        Self::Fit(format!(
            "the page is too small for {what}: choose larger paper, or a shorter text"
        ))
    }
}
