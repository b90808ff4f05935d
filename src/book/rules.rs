//! The page of rules, with a worked step.

use super::BookError;
use super::board::Filling;
use super::example::Example;
use super::measures::THIN;
use super::pagination::Part;
use super::sheet::{LEADING, Sheet};
use crate::picture::backdrop::Backdrop;
use crate::picture::scene::{Colour, Ink, Type, Typeface};

impl Sheet<'_> {
    /// The part's rules and its example on one page: in smaller type if need be, or else without the
    /// example. Only a setter's long text runs on.
    pub(super) fn rules(self, heading: &str, part: &Part<'_>) -> Result<Vec<Self>, BookError> {
        let (words, block) = (&self.book.words, self.block);
        let (rules, example) = match part.example.filter(|_| !part.rules.is_classic()) {
            Some(problem) => (part.rules.text(words), Example::of(problem)),
            None => (words.get("rules").to_owned(), Some(Example::classic())),
        };
        let (sizes, least) =
            ([block.sizes.text, block.sizes.small], block.least_side(part.measure));
        let Some(example) = example else { return Ok(self.flow(heading, &rules)?.0) };
        for size in sizes {
            let (mut sheet, style) = (self.another(), Type::flush_left(Typeface::Regular, size));
            sheet.block.sizes.text = size;
            let caption = sheet.wrapped(&sheet.caption(&example), style);
            let (mut sheets, end) = sheet.flow(heading, &rules)?;
            let (top, below) = (end + size / 2.0, size * (1.0 + LEADING * caption.len() as f32));
            let room = (block.body()[1] - top - below).min(block.width);
            if let [sheet] = &mut sheets[..]
                && room >= least
            {
                let side = room.min((0.9 * block.width).max(least));
                sheet.example(example, top, side);
                sheet.lines(&caption, top + side + size, style);
                return Ok(sheets);
            }
        }
        Ok(self.flow(heading, &rules)?.0)
    }

    fn caption(&self, example: &Example) -> String {
        let key = match example.outlined {
            Some(_) => "example",
            None if example.framed.is_empty() => "variant_example",
            None => "variant_example_place",
        };
        let symbol = &example.puzzle.geometry().symbols()[usize::from(example.digit) - 1..][..1];
        self.book.words.with(key, &[("digit", &symbol)])
    }

    fn example(&mut self, example: Example, top: f32, side: f32) {
        let Example { puzzle, mut digits, cell, digit, shaded, framed, outlined, .. } = example;
        digits[cell] = digit;
        let filling = Filling { digits, bold: vec![cell], shaded, ..Filling::default() };
        let corner = [(self.block.width - side) / 2.0, top];
        let area = self.board(&puzzle.definition().without_word().into(), &filling, corner, side);
        let backdrop = puzzle.definition().backdrop();
        let centre = |cell| area.at(backdrop.centre(cell));
        let line = |weight| Ink::Solid(Colour::BLACK, weight * THIN);
        if let Some(middle) = outlined {
            self.scene.square(centre(middle), 1.5 * area.step - 2.0 * THIN, line(5.0));
        }
        // A cage's sum must stay in sight.
        let radius = if puzzle.is_plain() { 0.42 } else { 0.36 } * area.step;
        framed
            .into_iter()
            .for_each(|at| self.scene.square(centre(at), 0.34 * area.step, line(1.5)));
        self.scene.circle(centre(cell), radius, line(1.5));
    }
}
