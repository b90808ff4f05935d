//! The page of rules, with a worked first step.

use super::BookError;
use super::board::Filling;
use super::measures::THIN;
use super::pagination::Part;
use super::problem::FIRST_STEP;
use super::sheet::{LEADING, Sheet};
use crate::picture::backdrop::Backdrop;
use crate::picture::scene::{Colour, Ink, Type, Typeface};
use crate::variant::{Game, Puzzle, Technique};

/// A puzzle, and a first digit for it. Cells are counted in reading order.
struct Example {
    puzzle: Puzzle,
    cell: usize,
    digit: u8,
    /// The cells that it follows from.
    shaded: Vec<usize>,
    /// The middle of the box that it is looked for in.
    outlined: Option<usize>,
}

impl Example {
    /// Row 6 and column 8 leave the 6 one place in box 6.
    fn classic() -> Self {
        let givens =
            "..18.9.6.23..5...4..84...31..5..34.898..4..133.69..7..52...41..1...9..45.6.5.13..";
        let shaded = (0..81).filter(|cell| cell / 9 == 5 || cell % 9 == 7).collect();
        let puzzle = givens.parse().expect("it is a board");
        Self { puzzle, cell: 42, digit: 6, shaded, outlined: Some(43) }
    }

    /// Unless the techniques find no digit.
    fn of(puzzle: &Puzzle) -> Option<Self> {
        let hint = Game::new(puzzle.clone()).restarted().hint(FIRST_STEP).ok()?.ok()?;
        let found = hint.placement()?;
        let geometry = puzzle.geometry();
        let cell = geometry.index(found.row, found.column)?;
        let digit = geometry.numerals().digit(found.digit.into()) as u8;
        let mut shaded = Vec::from_iter(hint.steps.iter().flat_map(|step| step.cells_in_play()));
        // A hidden single also rests on the givens that keep its digit out of the other empty cells.
        if hint.steps.last().is_some_and(|step| step.technique() <= Technique::HiddenSingleInLine) {
            let (givens, peers) = (puzzle.givens(), puzzle.peers());
            let open = shaded.iter().filter(|&&cell| givens.digits()[cell] == 0);
            let seen = Vec::from_iter(open.flat_map(|&cell| &peers[cell]).copied());
            shaded.extend(seen.into_iter().filter(|&cell| givens.digits()[cell] == digit));
        }
        Some(Self { puzzle: puzzle.clone(), cell, digit, shaded, outlined: None })
    }

    fn draw(self, sheet: &mut Sheet<'_>, top: f32, side: f32) {
        let mut digits = self.puzzle.givens().digits().to_vec();
        digits[self.cell] = self.digit;
        let filling = Filling { digits, bold: vec![self.cell], shaded: self.shaded };
        let corner = [(sheet.block.width - side) / 2.0, top];
        let area = sheet.board(&self.puzzle.definition(), &filling, corner, side);
        let backdrop = self.puzzle.definition().backdrop();
        let centre = |cell| area.at(backdrop.centre(cell));
        let line = |weight| Ink::Solid(Colour::BLACK, weight * THIN);
        if let Some(middle) = self.outlined {
            sheet.scene.square(centre(middle), 1.5 * area.step - 2.0 * THIN, line(5.0));
        }
        // A cage's sum must stay in sight.
        let radius = if self.puzzle.is_plain() { 0.42 } else { 0.36 } * area.step;
        sheet.scene.circle(centre(self.cell), radius, line(1.5));
    }
}

impl Sheet<'_> {
    /// The part's rules, and its example on the same page if it fits there.
    pub(super) fn rules(self, heading: &str, part: &Part<'_>) -> Result<Vec<Self>, BookError> {
        let (words, block) = (&self.book.words, self.block);
        let (rules, example, key) = match part.example.filter(|_| !part.rules.is_classic()) {
            Some(problem) => {
                (part.rules.text(words), Example::of(problem.puzzle()), "variant_example")
            }
            None => (words.get("rules").to_owned(), Some(Example::classic()), "example"),
        };
        let (mut last, (mut sheets, end)) = (self.another(), self.flow(heading, &rules)?);
        let Some(example) = example else { return Ok(sheets) };
        let style = Type::flush_left(Typeface::Regular, block.sizes.text);
        let caption = words.with(
            key,
            &[(
                "digit",
                &&example.puzzle.geometry().symbols()[usize::from(example.digit) - 1..][..1],
            )],
        );
        let (caption, least) = (last.wrapped(&caption, style), block.least_side(part.measure));
        let below = style.size * (1.0 + LEADING * caption.len() as f32);
        let room = |top: f32| (block.body()[1] - top - below).min(block.width);
        let mut top = end + style.size / 2.0;
        if room(top) >= least {
            last = sheets.pop().unwrap_or(last);
        } else if room(0.0) >= least {
            top = 0.0;
        } else {
            return Err(BookError::too_small_for("the rules"));
        }
        let side = room(top).min((0.75 * block.width).max(least));
        example.draw(&mut last, top, side);
        last.lines(&caption, top + side + style.size, style);
        sheets.push(last);
        Ok(sheets)
    }
}
