//! What a print-on-demand service needs to know, by the rules that Amazon KDP publishes for black ink.

use super::{Book, Paper};

const FEWEST_PAGES: usize = 24;
/// Large pages bind less well. These are the limits on white paper.
const MOST_PAGES: [(Paper, &str, usize); 2] =
    [(Paper::LETTER, "letter", 590), (Paper::A4, "A4", 780)];
/// Of one page, in inches.
const THICKNESS: [(&str, f64); 2] = [("white", 0.002252), ("cream", 0.0025)];

impl Book<'_> {
    /// For a bound book of so many pages: the width of its spine, and any warning.
    pub(super) fn notes_for_printer(&self, pages: usize) -> Vec<String> {
        let [white, cream] = THICKNESS.map(|(paper, each)| {
            let inches = pages as f64 * each;
            format!("{inches:.3} in ({:.1} mm) on {paper}", 25.4 * inches)
        });
        let mut notes = vec![format!("{pages} pages; the spine is {white} paper, or {cream}")];
        if pages < FEWEST_PAGES {
            notes.push(format!("warning: Amazon KDP binds no fewer than {FEWEST_PAGES} pages"));
        }
        for (paper, name, most) in MOST_PAGES {
            // A size in inches or in millimetres may be rounded.
            let is_it = (0..2).all(|side| (paper.size[side] - self.paper.size[side]).abs() < 1.0);
            if is_it && pages > most {
                notes
                    .push(format!("warning: Amazon KDP binds no more than {most} pages of {name}"));
            }
        }
        notes
    }
}
