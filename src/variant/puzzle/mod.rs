//! The one type for puzzles, and the calls on it. A puzzle chooses its engine when it is made: a
//! classic 9×9 one has a [`Classic`] board, and any other has only its [`Definition`]. Nothing outside
//! this folder asks which.

mod answer;
#[cfg(feature = "format")]
mod boxes;
mod candidates;
mod classic;
mod equivalence;
mod explanation;
#[cfg(feature = "dataset")]
mod forms;
mod game;
mod hint;
mod inspection;
mod minimize;
#[cfg(feature = "svg")]
mod picture;
mod score;
mod solver;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

pub use answer::{Answer, Notice};
pub use candidates::Candidates;
pub(crate) use classic::Classic;
pub use equivalence::Image;
pub use explanation::{Diagnosis, Explanation};
pub use game::Game;
pub use hint::{Hint, Mistake};
pub use inspection::Inspection;
pub use minimize::Kept;
pub use score::{Prediction, Score};
pub use solver::{Solver, Verdict};

use super::definition::BOARD_KEYS;
use super::error::refuse;
use super::{Additions, Clue, Definition, Error, Geometry, Grid, link};

/// A board of any size, with its regions, its givens and its rules.
///
/// It parses from f-puzzles' JSON, a link, the text of the Interactive Sudoku Solver, a killer string,
/// a jigsaw line or a plain board. It prints on one line that reads back as the same puzzle: as its
/// cells if those say all, and else as a link.
///
/// ```
/// use ninefold::{Budget, Puzzle};
///
/// let puzzle = "12.......3......".parse::<Puzzle>()?.with("diagonal".parse()?)?;
/// let answer = puzzle.solve(Budget::UNLIMITED)?;
/// assert_eq!(answer.value.proper()?.to_string(), "1234341243212143");
/// assert!(answer.notices.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Puzzle(Form);

#[derive(Clone)]
enum Form {
    /// It has a definition only if it came with more than its cells, so that millions are cheap.
    Classic(Classic, Option<Arc<Definition>>),
    Other(Arc<Definition>),
}

/// What it is.
impl Puzzle {
    /// How many digits it has, from 4 to 16. On a square board, that is the length of a side.
    pub fn size(&self) -> usize {
        self.geometry().size()
    }

    /// Where its cells lie, and which digits they take.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        static CLASSIC: Geometry = Geometry::square(9);
        self.written().map_or(&CLASSIC, Definition::geometry)
    }

    /// The digits that are given.
    pub fn givens(&self) -> Grid {
        self.board().map_or_else(|| self.definition().givens(), |board| board.givens().into())
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.written()?.title()
    }

    /// Its setter, if it names one.
    pub fn author(&self) -> Option<&str> {
        self.written()?.author()
    }

    /// What its setter has written about it, unless that only repeats the rules of all sudoku.
    pub fn prose(&self) -> String {
        self.written().map(Definition::prose).unwrap_or_default()
    }

    /// The solution that its setter has stated, which may be wrong.
    pub fn stated_solution(&self) -> Option<Grid> {
        self.written()?.stated_solution()
    }

    /// Such as "a 6×6 puzzle with killer cages and arrows".
    pub fn description(&self) -> String {
        self.definition().description()
    }

    /// For each cell in reading order, the number of its box or region, if it is in one.
    pub fn regions(&self) -> Vec<Option<u8>> {
        self.definition().layout.regions.clone()
    }

    /// Its clues, and its rules for the whole board. Each line of a clue with several is one.
    pub fn clues(&self) -> Vec<Clue> {
        let own = self.definition();
        own.rules.iter().map(|rule| rule.clue(&own.layout)).collect()
    }

    /// For each cell in reading order, the cells that must differ from it.
    pub fn peers(&self) -> Vec<Vec<usize>> {
        let peers = self.definition().easy_facts().peers;
        peers.into_iter().map(|cells| cells.iter().map(usize::from).collect()).collect()
    }

    /// Whether it is a usual square or a samurai, with the usual boxes and no more rules, not even in
    /// words or drawings.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.written().is_none_or(|own| own.is_plain() && !own.may_have_other_rules())
    }

    /// Whether a cell that is not given may hold only some digits.
    #[inline]
    pub fn has_given_marks(&self) -> bool {
        match &self.0 {
            Form::Classic(board, _) => matches!(board, Classic::Marks(_)),
            Form::Other(definition) => definition.has_given_marks(),
        }
    }

    /// Whether its cells say all: it is plain, and has no title or the like.
    #[inline]
    pub fn is_only_cells(&self) -> bool {
        let is_board = |key: &String| BOARD_KEYS.contains(&key.as_str());
        self.written().is_none_or(|own| {
            own.is_plain() && !own.has_given_marks() && own.document.keys().all(is_board)
        })
    }

    /// A text that is equal for the same givens, regions and rules, whatever their titles or drawings.
    pub fn fingerprint(&self) -> String {
        self.definition().fingerprint()
    }
}

/// The way to the calls that rest on the classic rules.
impl Puzzle {
    /// The same for the rest of the library, if it is 9×9 and [plain](Self::is_plain).
    pub fn classic(&self) -> Option<crate::Candidates> {
        self.classic_marks().ok()
    }

    /// The same, or else an error that says what it is.
    pub fn classic_marks(&self) -> Result<crate::Candidates, Error> {
        self.plain_board().map(Classic::candidates)
    }

    /// The same for a call that takes no pencilmarks either.
    #[inline]
    pub fn classic_givens(&self) -> Result<crate::Grid, Error> {
        match self.plain_board()? {
            Classic::Givens(givens) => Ok(*givens),
            Classic::Marks(_) => refuse!("givens are needed here, and these are pencilmarks"),
        }
    }

    /// Whether [`classic`](Self::classic) takes it.
    #[inline]
    pub fn check_classic(&self) -> Result<(), Error> {
        self.plain_board().map(drop)
    }

    #[inline]
    pub(crate) fn plain_board(&self) -> Result<&Classic, Error> {
        const NEED: &str = "where a classic 9×9 board is needed";
        match &self.0 {
            Form::Classic(board, _) if self.is_plain() => Ok(board),
            Form::Classic(..) => refuse!("this puzzle may have rules in words or drawings, {NEED}"),
            Form::Other(definition) => refuse!("this is {}, {NEED}", definition.description()),
        }
    }
}

/// Other puzzles, and other forms.
impl Puzzle {
    /// The puzzle with these rules too.
    ///
    /// # Errors
    ///
    /// If they do not suit its size, as windoku suits only 4×4, 9×9 and 16×16.
    pub fn with(self, additions: Additions) -> Result<Self, Error> {
        self.into_definition().with(additions).map(Self::from)
    }

    /// With these givens in place of its own, and without a player's entries.
    ///
    /// # Errors
    ///
    /// If they have another size.
    pub fn with_givens(&self, givens: &Grid) -> Result<Self, Error> {
        self.definition().with_givens(givens).map(Self::from)
    }

    /// With this as its stated solution, against which SudokuPad checks a player's.
    #[must_use]
    pub fn with_solution(self, solution: &Grid) -> Self {
        self.with_key("solution", solution.json())
    }

    /// With this title.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        self.with_key("title", title.into())
    }

    fn with_key(self, key: &str, value: Value) -> Self {
        let mut definition = self.into_definition();
        definition.document.insert(key.to_owned(), value);
        definition.into()
    }

    /// As f-puzzles' JSON, on one line. A puzzle that was read from that keeps all that it had.
    pub fn to_fpuzzles(&self) -> String {
        Value::from(self.definition().whole_document()).to_string()
    }

    /// The same for an editor: without the drawings and the sentences that [`to_link`](Self::to_link)
    /// has added, and would add again.
    pub fn to_editable(&self) -> String {
        Value::from(self.definition().bare_document()).to_string()
    }

    /// As a link to SudokuPad. The rules that it does not know are drawn, and told in words.
    pub fn to_link(&self) -> String {
        link::pack(&self.definition().for_sudokupad().to_string())
    }

    /// In words, for a reader who cannot see it: its board, its rules, each clue with its cells, and its
    /// givens.
    pub fn to_text(&self) -> String {
        self.definition().statement()
    }

    /// As it prints, but a classic puzzle is always its 81 or 729 characters, without its title.
    pub fn to_line(&self) -> String {
        self.plain_board().map_or_else(|_| self.to_string(), Classic::to_string)
    }
}

impl Puzzle {
    /// What the classic engine works on, if that takes it.
    #[inline]
    pub(crate) fn board(&self) -> Option<&Classic> {
        if let Form::Classic(board, _) = &self.0 { Some(board) } else { None }
    }

    /// The digits that each cell may hold.
    #[cfg(feature = "format")]
    pub(crate) fn start(&self) -> Candidates {
        Candidates(self.definition().start.clone(), self.geometry().clone())
    }

    /// The height and the width of its boxes in text. Without boxes there is only a frame.
    #[cfg(feature = "format")]
    pub(crate) fn frame(&self) -> [usize; 2] {
        let whole = [self.geometry().rows(), self.geometry().columns()];
        self.written().map_or([3; 2], |own| own.box_shape().unwrap_or(whole))
    }

    /// Its definition, unless it is a classic board and nothing more.
    #[inline]
    fn written(&self) -> Option<&Definition> {
        match &self.0 {
            Form::Classic(_, definition) => definition.as_deref(),
            Form::Other(definition) => Some(definition),
        }
    }

    pub(crate) fn definition(&self) -> Arc<Definition> {
        match &self.0 {
            Form::Classic(_, Some(definition)) | Form::Other(definition) => Arc::clone(definition),
            Form::Classic(board, None) => Arc::new(board.candidates().into()),
        }
    }

    pub(crate) fn into_definition(self) -> Definition {
        let definition = self.definition();
        drop(self);
        Arc::unwrap_or_clone(definition)
    }
}

/// Here the engine is chosen.
impl From<Definition> for Puzzle {
    fn from(definition: Definition) -> Self {
        if !definition.is_classic() {
            return Self(Form::Other(definition.into()));
        }
        let board = crate::Candidates::from_bits(&definition.start).into();
        Self(Form::Classic(board, (!definition.document.is_empty()).then(|| definition.into())))
    }
}

impl Puzzle {
    /// With the usual boxes, and no more rules.
    #[cfg(feature = "format")]
    pub(crate) fn of_words(words: &[super::read::plain::Word]) -> Result<Self, Error> {
        Ok(match super::read::plain::board(words)? {
            (_, start) if start.len() == 81 => crate::Candidates::from_bits(&start).into(),
            (geometry, start) => {
                Definition::plain(super::layout::Layout::new(geometry), start).into()
            }
        })
    }
}

impl From<Classic> for Puzzle {
    #[inline]
    fn from(board: Classic) -> Self {
        Self(Form::Classic(board, None))
    }
}

impl From<crate::Grid> for Puzzle {
    #[inline]
    fn from(givens: crate::Grid) -> Self {
        Classic::Givens(givens).into()
    }
}

impl From<crate::Candidates> for Puzzle {
    fn from(marks: crate::Candidates) -> Self {
        Classic::from(marks).into()
    }
}

/// With the usual boxes, and no more rules.
impl From<&Grid> for Puzzle {
    fn from(givens: &Grid) -> Self {
        Definition::from(givens).into()
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::or_marks(text.parse(), text)
    }
}

impl Puzzle {
    /// As `parse`, without the notations of other programs. That makes a program smaller, and
    /// it still reads every puzzle that this library prints.
    ///
    /// # Errors
    ///
    /// If the text is no puzzle, or is in one of those notations.
    pub fn parse_printed(text: &str) -> Result<Self, Error> {
        Self::or_marks(super::read::definition(super::read::Forms::PRINTED, text), text)
    }

    fn or_marks(found: Result<Definition, Error>, text: &str) -> Result<Self, Error> {
        let marks = |error| text.parse::<crate::Candidates>().map(Self::from).or(Err(error));
        found.map(Self::from).or_else(marks)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Classic(board, None) => board.fmt(f),
            _ if self.is_only_cells() => self.givens().fmt(f),
            _ => f.write_str(&self.to_link()),
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.definition(), f)
    }
}

/// They have the same cells and rules.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.prose() == other.prose()
    }
}

impl Eq for Puzzle {}
