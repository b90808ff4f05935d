//! What a print-on-demand service needs, by the rules that Amazon KDP publishes for black ink.

use super::paper::INCH;
use super::{Book, BookError, Paper};

/// The least and the greatest width and height, in inches.
const TRIM: [[f32; 2]; 2] = [[4.0, 8.5], [6.0, 11.69]];
const FEWEST_PAGES: usize = 24;
/// Large pages bind less well. These are the limits on white paper and on cream.
const MOST_PAGES: [(Paper, &str, [usize; 2]); 2] =
    [(Paper::LETTER, "letter", [590, 550]), (Paper::A4, "A4", [780, 730])];
/// The same for other sizes.
const USUAL_MOST_PAGES: [usize; 2] = [828, 776];
/// Of one page, in inches.
const THICKNESS: [(&str, f32); 2] = [("white", 0.002252), ("cream", 0.0025)];
/// In points. A size in inches or in millimetres may be rounded by so much.
const ROUNDING: f32 = 0.5;

impl Book<'_> {
    /// Refuses a bound book whose pages cannot be cut to their size.
    pub(super) fn check_trim(&self) -> Result<(), BookError> {
        let is_within = |(side, [least, most]): (f32, [f32; 2])| {
            (least * INCH - ROUNDING..=most * INCH + ROUNDING).contains(&side)
        };
        if !self.is_bound || self.paper.size.into_iter().zip(TRIM).all(is_within) {
            return Ok(());
        }
        let ([wide, high], [width, height]) = (TRIM, self.paper.size.map(|side| side / INCH));
        Err(BookError::Fit(format!(
            "a bound book is {} to {} in wide and {} to {} in high, and this paper is {width:.2} by {height:.2} in",
            wide[0], wide[1], high[0], high[1],
        )))
    }

    /// Its width, in points.
    pub(super) fn spine(&self, pages: usize) -> f32 {
        pages as f32 * THICKNESS[usize::from(self.is_cream)].1 * INCH
    }

    /// For a bound book of so many pages: the width of its spine, and any warning.
    pub(super) fn notes_for_printer(&self, pages: usize) -> Vec<String> {
        let (inches, stock) = (self.spine(pages) / INCH, usize::from(self.is_cream));
        let (millimetres, colour) = (25.4 * inches, THICKNESS[stock].0);
        let mut notes = vec![format!(
            "{pages} pages; the spine is {inches:.3} in ({millimetres:.1} mm) on {colour} paper"
        )];
        if pages < FEWEST_PAGES {
            notes.push(format!("warning: Amazon KDP binds no fewer than {FEWEST_PAGES} pages"));
        }
        let is_it = |own: Paper| {
            (0..2).all(|side| (own.size[side] - self.paper.size[side]).abs() < 2.0 * ROUNDING)
        };
        let large = MOST_PAGES.into_iter().find(|own| is_it(own.0));
        let (name, most) = large.map_or(("this size", USUAL_MOST_PAGES), |own| (own.1, own.2));
        if pages > most[stock] {
            let limit = format!("{} pages of {name} on {colour} paper", most[stock]);
            notes.push(format!("warning: Amazon KDP binds no more than {limit}"));
        }
        notes
    }
}
