//! The measures of a book's pages, in points: margins, sizes of type, and the places of boards.

use super::paper::INCH;
use super::{Book, BookError};

/// Print-on-demand services refuse thinner lines, and smaller type.
pub(super) const THIN: f32 = 0.75;
const LEAST_TYPE: f32 = 7.0;
const LARGE_TYPE: f32 = 16.0;

/// The most pages, and the inner margin that their binding takes, in inches.
pub(super) const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (828, 0.875)];
/// Room for the pencil, beyond that.
const ELBOW: f32 = 0.125 * INCH;
/// A quarter inch may be trimmed off, and a board's outer line overhangs.
const LEAST_MARGIN: f32 = 0.25 * INCH + 4.0;

/// A digit's size as a share of its cell: as it looks best, and the most that leaves the lines clear.
const DIGIT: f32 = 0.6;
const CRAMPED_DIGIT: f32 = 0.74;
/// The side of a cell that is comfortable to write in: 7 mm, and for large print 10 mm.
const WRITABLE: [f32; 2] = [19.8, 28.3];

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
        let inner = if book.is_bound { (gutter * INCH + ELBOW).max(outer + ELBOW) } else { outer };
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

    /// The side of the smallest board whose digits are large enough.
    pub(super) fn least_side(&self) -> f32 {
        9.0 * self.sizes.least / CRAMPED_DIGIT
    }

    pub(super) fn digit_size(&self, side: f32) -> f32 {
        (DIGIT * side / 9.0).max(self.sizes.least)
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
    pub(super) fn answers(&self) -> Slots {
        let arranged = |shape| Slots::new(self, shape, self.sizes.small, 0.0, 12.0);
        let choices =
            (1..=4).flat_map(|columns| (1..=4).map(move |rows| [columns, rows])).map(arranged);
        // Small digits need more air than large ones.
        let least = self.least_side().max(100.0);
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
        // With the widest gutter, so that it holds however long the book is.
        let block = Block::new(self, GUTTERS[GUTTERS.len() - 1].1);
        let is_writable = |&count: &usize| {
            block.puzzles(count).side >= 9.0 * WRITABLE[usize::from(self.is_large_print)]
        };
        [4, 2].into_iter().find(is_writable).unwrap_or(1)
    }

    /// The places of its puzzles, unless their digits would be too small.
    pub(super) fn slots(&self, block: &Block) -> Result<Slots, BookError> {
        let (slots, least) = (block.puzzles(self.per_page), block.least_side());
        if slots.side >= least {
            return Ok(slots);
        }
        let fewer = [4, 2, 1].into_iter().find(|&count| block.puzzles(count).side >= least);
        let remedy = fewer.map_or("larger paper".to_owned(), |count| {
            format!("{count} on a page, or larger paper")
        });
        Err(BookError::Fit(format!(
            "with {} on a page a board is {:.0} mm wide, and digits of {} pt need {:.0} mm: choose {remedy}",
            self.per_page,
            (slots.side.max(0.0) * 25.4 / INCH).floor(),
            block.sizes.least,
            (least * 25.4 / INCH).ceil(),
        )))
    }
}
