//! Works out the size of the next board: the one at which the next lines make a board.

use std::rc::Rc;

use super::cells::{Size, Word};
use super::line::{Classifier, Line};
use super::quoting::text_of;
use super::row::Row;
use super::sheet::Spacing;
use super::source::{LONGEST, Source};
use super::{Rule, packed};

/// The lines between two rows: a border, and two empty ones on each side.
const LONGEST_GAP: usize = 5;

/// Some lines of a source, and how they are classified unless another size suits them better.
pub(super) struct Lines<'a, 'b> {
    pub(super) source: &'a mut Source<'b>,
    pub(super) start: usize,
    pub(super) usual: Classifier,
}

/// How well some lines make a board of one size.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    /// They have so many percent of its rows.
    Rows(usize),
    Clashing,
    Sound,
}

/// Whether the line can only be part of a 9×9 board. An empty field may be a separator too many.
pub(super) fn is_classic(line: &Line) -> bool {
    match line {
        Line::Packed(spans) => spans.iter().any(|span| span.len() == 81),
        Line::Row(row) => {
            let is_clean = row.cells.odd.is_none() && row.cells.stray.is_none() && !row.was_longer;
            is_clean
                && row.cells.words.len() == 9
                && !row.cells.words.contains(&Word::Blank(' '))
                && !row.is_doubtful()
        }
        Line::Aside(rule) => *rule == Rule::Empty,
    }
}

impl Lines<'_, '_> {
    /// The classifier for another size than 9×9, if they start with such a board, whole or damaged.
    pub(super) fn other_size(&mut self, may_be_sheet: bool) -> Option<Classifier> {
        let (text, classic) =
            (self.text(0, true)?, Classifier { size: Size::CLASSIC, ..self.usual });
        // Most files have one size, which is then told at once.
        let size = self.usual.size;
        let is_on_a_line =
            text.len() == size.cells && packed::size_of(&text) == size && size.are_cells(&text);
        if size != Size::CLASSIC && (is_on_a_line || self.fit(self.usual, false) == Fit::Sound) {
            return Some(self.usual);
        }
        let first = self.rows(classic, true).take(LONGEST_GAP).find(|row| !row.is_doubtful());
        let first = first.map_or_else(|| classic.clone().classify(&text), Line::Row);
        (!is_classic(&first)).then_some(())?;
        let whole = Size::all().rev().map(|size| Classifier { size, ..self.usual });
        let whole =
            whole.filter(|own| own.size.cells <= text.len()).find(|own| is_whole(*own, &text));
        // A 4×4 board may be a row of a 16×16 one, but its answer must not wait.
        let wide = whole.and_then(|own| Size::all().find(|size| size.side == own.size.cells));
        let mut best = (whole.map_or(Fit::Rows(0), |_| Fit::Clashing), whole);
        // Words are no row of a size unless they have its cells, or could have spaces for them.
        let are_words = matches!(first, Line::Aside(Rule::Title))
            && !may_be_sheet
            && !text.contains(['|', '+', '#', '\t', ',', ';']);
        let may_be = |size: &Size| match whole {
            Some(_) => wide == Some(*size),
            None => {
                !are_words || text.matches(|own| size.is_cell(own)).count() >= size.shortest_row()
            }
        };
        for size in Size::all().filter(may_be) {
            let spacing = if may_be_sheet { self.spacing(size) } else { self.usual.spacing };
            let own = Classifier { size, spacing, ..self.usual };
            let fit = self.fit(own, whole.is_none());
            // A margin or trimmed rows could make nearly any lines half a board.
            let least = Fit::Rows(if spacing == Spacing::Evident { 50 } else { 100 });
            if fit > least && (fit > best.0 || whole.is_some()) {
                best = (fit, Some(own));
            }
            if fit == Fit::Sound {
                break;
            }
        }
        best.1.filter(|own| {
            own.size != Size::CLASSIC && !self.are_wrapped(classic, best.0 >= Fit::Clashing)
        })
    }

    fn text(&mut self, index: usize, waits: bool) -> Option<String> {
        (waits || index == 0 || self.source.has_begun(self.start + index)).then_some(())?;
        self.source.peek(self.start + index).filter(|line| line.len() <= LONGEST).map(text_of)
    }

    /// Those before any words, or a long gap.
    fn rows(&mut self, mut classifier: Classifier, waits: bool) -> impl Iterator<Item = Rc<Row>> {
        let mut last = 0;
        let lines =
            (0..).map_while(move |index| match classifier.classify(&self.text(index, waits)?) {
                Line::Row(row) => {
                    last = index;
                    Some(Some(row))
                }
                Line::Aside(Rule::Border | Rule::Empty) => {
                    (index <= last + LONGEST_GAP).then_some(None)
                }
                _ => None,
            });
        lines.flatten()
    }

    fn spacing(&mut self, size: Size) -> Spacing {
        let lines = (0..=size.side).map_while(|index| self.text(index, false));
        Spacing::of(&Vec::from_iter(lines.take_while(|line| !line.is_empty())), size)
    }

    fn fit(&mut self, classifier: Classifier, waits: bool) -> Fit {
        let (size, mut words, mut misfits) = (classifier.size, Vec::new(), 0);
        let is_header =
            |row: &Rc<Row>| classifier.spacing != Spacing::Evident && row.cells.are_numbering();
        for row in
            self.rows(classifier, waits).take(size.side + 1).skip_while(is_header).take(size.side)
        {
            if row.cells.words.len() == size.side && row.cells.stray.is_none() {
                words.extend(&row.cells.words);
            } else if misfits == 2 || (words.is_empty() && row.weight() < 4) {
                // To look further could delay the answer for a smaller board. So few cells above the
                // rest are a size or a status.
                return Fit::Rows(0);
            } else {
                misfits += 1;
            }
        }
        let has = |test: fn(&Word) -> bool| words.iter().any(test);
        let (has_gaps, has_blanks) =
            (has(|own| *own == Word::Blank(' ')), has(|own| matches!(own, Word::Blank('!'..))));
        let board = size.board(&words).ok();
        // The first row and column may hold the labels of a classic board.
        let highest = words
            .chunks(size.side)
            .skip(1)
            .flat_map(|row| &row[1..])
            .filter_map(|own| own.value())
            .max();
        let is_its_size = match (size.side, highest.unwrap_or(0)) {
            // Dashes and their like are rulers.
            (_, 0) => words.len() == size.cells && has(|own| matches!(own, Word::Blank('.' | '0'))),
            // A classic board with nothing for its blanks has short rows too.
            (..=9, highest) => has_blanks || highest <= size.side,
            (10 | 11, highest) => highest > 9 && (board.is_some() || highest <= size.side),
            // And small boards on a line are as wide as large ones.
            (_, highest) => {
                highest > 9 || (board.is_some() && !has_gaps && highest * highest > size.side)
            }
        };
        match board.filter(|_| !(has_gaps && has_blanks)) {
            _ if !is_its_size => Fit::Rows(0),
            Some(board) if board.has_clash() => Fit::Clashing,
            Some(_) => Fit::Sound,
            None => Fit::Rows(100 * words.len() / size.cells),
        }
    }

    /// Whether they are the 81 cells of a classic board, which may be broken anywhere. If they start
    /// with a good board of another size, those must not clash, and nothing is waited for.
    fn are_wrapped(&mut self, classic: Classifier, has_other: bool) -> bool {
        let rows = self.rows(classic, !has_other);
        let mut rows = rows.take_while(|row| row.is_loose && row.cells.stray.is_none());
        let mut words = Vec::new();
        while let Some(row) = (words.len() < 81).then(|| rows.next()).flatten() {
            words.extend(&row.cells.words);
        }
        Size::CLASSIC.board(&words).is_ok_and(|board| !has_other || !board.has_clash())
    }
}

/// Whether the line holds a whole board. A small one with other digits is more likely part of a 9×9
/// board, and one without a digit or a dot is a word or a ruler.
fn is_whole(mut classifier: Classifier, text: &str) -> bool {
    let size = classifier.size;
    let (count, board) = match classifier.classify(text) {
        Line::Packed(spans) => {
            (packed::run(&text[spans[0].clone()]).len(), packed::parse(&text[spans[0].clone()]))
        }
        Line::Row(row) => (row.cells.words.len(), row.cells.board()),
        Line::Aside(_) => return false,
    };
    count == size.cells
        && (size.side >= 9
            || (board.is_ok() && text.contains(|c: char| c.is_ascii_digit() || c == '.')))
}
