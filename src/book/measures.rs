//! The measures of a book's pages, in points: margins, sizes of type, and the places of boards.

use super::paper::INCH;
use super::{Book, BookError, Problem};
use crate::picture::backdrop::Backdrop;

/// Print-on-demand services refuse thinner lines, and smaller type.
pub(super) const THIN: f32 = 0.75;
pub(super) const LEAST_TYPE: f32 = 7.0;
const LARGE_TYPE: f32 = 16.0;

/// The most pages, and the inner margin that their binding takes, in inches.
pub(super) const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)];
/// Room for the pencil, beyond that.
const ELBOW: f32 = 0.125 * INCH;
/// A quarter inch may be trimmed off, and a board's outer line overhangs.
const TRIMMED: f32 = 0.25 * INCH;
const LEAST_MARGIN: f32 = TRIMMED + 4.0;

/// A digit's size as a share of its cell: as it looks best, and the most that leaves the lines clear.
const DIGIT: f32 = 0.6;
const CRAMPED_DIGIT: f32 = 0.74;
/// The same in large print, whose larger labels leave less room for the board.
const LARGE_DIGIT: f32 = 0.72;
/// How much larger than usual the type of a clue may be, before it touches its cell's digit.
pub(super) const CRAMPED_CLUE: f32 = 1.28;
/// The side of a cell that is comfortable to write in: 7 mm, and for large print 10 mm.
const WRITABLE: [f32; 2] = [19.8, 28.3];

/// What boards need of the page.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    /// The longer side, in cells.
    pub(super) size: usize,
    /// The same, with the room for clues outside.
    cells: f32,
    /// The most that its smallest type may be, as a share of a cell.
    smallest: f32,
}

impl Measure {
    pub(super) fn plain(size: usize) -> Self {
        Self { size, cells: size as f32, smallest: CRAMPED_DIGIT }
    }

    pub(super) fn of(problem: &Problem) -> Self {
        let puzzle = problem.puzzle();
        let size = puzzle.geometry().rows().max(puzzle.geometry().columns());
        if puzzle.is_plain() {
            return Self::plain(size);
        }
        let backdrop = puzzle.definition().backdrop();
        let ([before, after], clues) = (backdrop.margins(), backdrop.unit_scene());
        let smallest =
            clues.texts().map(|own| CRAMPED_CLUE * own.1.size).fold(CRAMPED_DIGIT, f32::min);
        Self { size, cells: before + size as f32 + after, smallest }
    }

    pub(super) fn or_tighter(self, other: Self) -> Self {
        Self {
            cells: self.cells.max(other.cells),
            smallest: self.smallest.min(other.smallest),
            ..self
        }
    }
}

/// Sizes of type.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub(super) least: f32,
    pub(super) small: f32,
    pub(super) text: f32,
    pub(super) heading: f32,
}

/// The part of a page that is printed on. Pages are drawn from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) top: f32,
    /// The margin on the left of a right-hand page, and of a left-hand one.
    pub(super) left: [f32; 2],
    pub(super) sizes: Sizes,
}

impl Block {
    /// `gutter` is in inches, and counts only for a bound book.
    pub(super) fn new(book: &Book<'_>, gutter: f32) -> Self {
        let [width, height] = book.paper.size;
        let most = if book.is_bound { 0.625 } else { 0.75 } * INCH;
        let outer =
            (width.min(height) / if book.is_bound { 12.0 } else { 11.0 }).clamp(LEAST_MARGIN, most);
        let outer = book.margins[0].map_or(outer, |length| length.0);
        let inner = book.margins[1].map_or((gutter * INCH).max(outer) + ELBOW, |length| length.0);
        let inner = if book.is_bound { inner } else { outer };
        let sizes = match book.is_large_print {
            true => Sizes { least: LARGE_TYPE, small: LARGE_TYPE, text: LARGE_TYPE, heading: 22.0 },
            false if width < 7.0 * INCH => {
                Sizes { least: LEAST_TYPE, small: 8.0, text: 10.5, heading: 18.0 }
            }
            false => Sizes { least: LEAST_TYPE, small: 9.0, text: 12.0, heading: 22.0 },
        };
        Self {
            width: width - inner - outer,
            height: height - 2.0 * outer,
            top: outer,
            left: [inner, outer],
            sizes,
        }
    }

    /// The baseline of the running head.
    pub(super) fn head(&self) -> f32 {
        0.8 * self.sizes.heading
    }

    /// The top and the bottom of what lies between the running head and the page number.
    pub(super) fn body(&self) -> [f32; 2] {
        [self.head() + 16.0, self.height - self.sizes.small - 10.0]
    }

    /// The side of the smallest board whose digits and clues are large enough.
    pub(super) fn least_side(&self, measure: Measure) -> f32 {
        measure.cells * self.sizes.least / measure.smallest
    }

    /// For a cell of this side.
    pub(super) fn digit_size(&self, cell: f32) -> f32 {
        let share = if self.sizes.least < LARGE_TYPE { DIGIT } else { LARGE_DIGIT };
        (share * cell).max(self.sizes.least)
    }

    /// The arrangement of so many puzzles that makes them largest.
    pub(super) fn puzzles(&self, count: usize) -> Slots {
        let Sizes { small, text, .. } = self.sizes;
        let arranged = |columns: usize| {
            Slots::new(self, [columns, count / columns], text, 1.5 * small, 2.0 * text.min(12.0))
        };
        let choices = (2..=count).filter(|&columns| count.is_multiple_of(columns)).map(arranged);
        choices.fold(arranged(1), |best, next| if next.side > best.side { next } else { best })
    }

    /// As many answers as stay legible, up to twelve.
    pub(super) fn answers(&self, measure: Measure) -> Slots {
        let arranged = |shape| Slots::new(self, shape, self.sizes.small, 0.0, 12.0);
        let choices =
            (1..=4).flat_map(|columns| (1..=4).map(move |rows| [columns, rows])).map(arranged);
        // Small digits need more air than large ones.
        let least = self.least_side(measure).max(100.0 * (measure.cells / 9.0).max(1.0));
        let fitting = choices.filter(|slots| slots.count() <= 12 && slots.side >= least);
        fitting.fold(arranged([1, 1]), |best, next| {
            if (next.count(), next.side) > (best.count(), best.side) { next } else { best }
        })
    }
}

/// The places of the boards on a page. Each has a label above it, and room for a note below.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    shape: [usize; 2],
    first: [f32; 2],
    pitch: [f32; 2],
    pub(super) side: f32,
    pub(super) label: f32,
    pub(super) has_notes: bool,
}

impl Slots {
    fn new(block: &Block, shape: [usize; 2], label: f32, note: f32, gap: f32) -> Self {
        let ([top, bottom], [columns, rows]) = (block.body(), shape.map(|count| count as f32));
        let (above, row_gap) = (1.35 * label, gap / 2.0);
        let (across, down) = ((block.width + gap) / columns, (bottom - top + row_gap) / rows);
        let (wide, high) = (across - gap, down - row_gap - above - note);
        let side = wide.min(high);
        Self {
            shape,
            first: [(wide - side) / 2.0, top + above + (high - side) / 2.0],
            pitch: [across, down],
            side,
            label,
            has_notes: note > 0.0,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.shape[0] * self.shape[1]
    }

    /// The top left corner of a board.
    pub(super) fn corner(&self, index: usize) -> [f32; 2] {
        let place = [index % self.shape[0], index / self.shape[0]];
        [0, 1].map(|axis| self.first[axis] + place[axis] as f32 * self.pitch[axis])
    }
}

impl Book<'_> {
    /// The most puzzles, up to four, that a page of this book holds with cells to write in.
    pub fn suitable_per_page(&self) -> usize {
        self.suitable_for(Measure::plain(9))
    }

    fn suitable_for(&self, measure: Measure) -> usize {
        // With the widest gutter, so that it holds however long the book is.
        let block = Block::new(self, GUTTERS[GUTTERS.len() - 1].1);
        let writable = measure.cells * WRITABLE[usize::from(self.is_large_print)];
        let least = writable.max(block.least_side(measure));
        [4, 2].into_iter().find(|&count| block.puzzles(count).side >= least).unwrap_or(1)
    }

    /// Refuses margins that a binding of so many pages, with this gutter in inches, would cut into.
    pub(super) fn check_margins(&self, gutter: f32, pages: usize) -> Result<(), BookError> {
        // A length in millimetres may be rounded.
        let is_under = |side: usize, least: f32| {
            self.is_bound && self.margins[side].is_some_and(|length| length.0 < least - 0.1)
        };
        let book =
            if pages == 0 { "a bound book".to_owned() } else { format!("a book of {pages} pages") };
        Err(BookError::Fit(match (is_under(0, TRIMMED), is_under(1, gutter * INCH)) {
            (true, _) => "a bound book needs margins of 0.25 in or more".to_owned(),
            (_, true) => format!("{book} needs an inner margin of {gutter} in or more"),
            _ => return Ok(()),
        }))
    }

    /// The places of its puzzles, unless their digits or their clues would be too small.
    pub(super) fn slots(
        &self,
        block: &Block,
        per_page: Option<usize>,
        measure: Measure,
    ) -> Result<Slots, BookError> {
        let per_page = per_page.unwrap_or_else(|| self.suitable_for(measure));
        if !matches!(per_page, 1 | 2 | 4 | 6) {
            return Err(BookError::PerPage(per_page));
        }
        let (slots, least) = (block.puzzles(per_page), block.least_side(measure));
        if slots.side >= least {
            return Ok(slots);
        }
        let fewer = [4, 2, 1].into_iter().find(|&count| block.puzzles(count).side >= least);
        let remedy = fewer.map_or("larger paper".to_owned(), |count| {
            format!("{count} on a page, or larger paper")
        });
        Err(BookError::Fit(format!(
            "with {per_page} on a page a board is {:.0} mm wide, and {} of {} pt need {:.0} mm: choose {remedy}",
            (slots.side.max(0.0) * 25.4 / INCH).floor(),
            if measure.smallest < CRAMPED_DIGIT { "clues" } else { "digits" },
            block.sizes.least,
            (least * 25.4 / INCH).ceil(),
        )))
    }
}
