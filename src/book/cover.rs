//! The wrap-round cover: the back, the spine and the front on one sheet, to Amazon KDP's measures.

use super::front::{Listed, Passage, height_of, summary};
use super::measures::{Block, LEAST_TYPE, Measure};
use super::paper::INCH;
use super::sheet::Sheet;
use super::{BookError, Problem};
use crate::picture::scene::{Colour, Ink, Point, Scene, Type, Typeface};

/// What is trimmed off all round.
const BLEED: f32 = 0.125 * INCH;
/// A fold may be out by so much, so the spine's text keeps that far from both. With the smallest type
/// this takes about 100 pages, and KDP asks for 80.
const FOLD: f32 = 0.0625 * INCH;
/// The barcode is 1.2 in high, and 0.25 in above the foot of the back. No text comes as low as this.
const BARCODE: f32 = 1.6 * INCH;
/// The height of a line of type from its accents to its descenders, at a size of one.
const BODY: f32 = 1.17;

impl Sheet<'_> {
    /// With its width and its height.
    pub(super) fn cover(
        &self,
        problems: &[&Problem],
        contents: &[Listed],
        pages: usize,
    ) -> Result<(Scene, Point), BookError> {
        let ([width, height], spine) = (self.book.paper.size, self.book.spine(pages));
        let (margin, extent) =
            (width / 10.0, [2.0 * (BLEED + width) + spine, height + 2.0 * BLEED]);
        let mut block =
            Block { width: width - 2.0 * margin, height: height - 2.0 * margin, ..self.block };
        block.sizes.text = width / 32.0;
        let [mut back, mut front, mut whole] = [(); 3].map(|()| Self { block, ..self.another() });
        back.back_cover(contents, height - margin - BARCODE)?;
        front.front_cover(problems)?;
        whole.scene.rectangle([0.0; 2], extent, Ink::Fill(Colour(self.book.cover_colour)));
        whole.spine(spine, extent.map(|side| side / 2.0));
        for (side, left) in [(back, BLEED), (front, BLEED + width + spine)] {
            whole.scene.place(side.scene, 1.0, |[x, y]| [left + margin + x, BLEED + margin + y]);
        }
        Ok((whole.scene, extent))
    }

    /// The colour that stands out more on the cover's.
    fn cover_ink(&self) -> Colour {
        if Colour(self.book.cover_colour).level() < 150 { Colour::WHITE } else { Colour::BLACK }
    }

    /// Its size is a multiple of that of the text.
    fn cover_text(&self, text: &str, face: Typeface, size: f32) -> Passage {
        let mut passage = self.passage(text, face, size * self.block.sizes.text);
        passage.1.colour = self.cover_ink();
        passage
    }

    /// The titles, a puzzle on a white card, the summary and the author.
    fn front_cover(&mut self, problems: &[&Problem]) -> Result<(), BookError> {
        let (book, Block { width, height, sizes, .. }) = (self.book, self.block);
        let (size, own) = (self.title_size(1.4) / sizes.text, self.own_face());
        let mut upper = vec![self.cover_text(book.title, Typeface::Title, size)];
        upper.extend(book.subtitle.map(|words| self.cover_text(words, own, size.min(1.3))));
        let mut lower = vec![self.cover_text(&summary(problems, &book.words), Typeface::Bold, 1.2)];
        lower.extend(book.author.map(|name| self.cover_text(name, own, 1.2)));
        let spare = height - height_of(&upper) - height_of(&lower);
        if spare < 0.0 {
            return Err(BookError::too_small_for("the front cover"));
        }
        let card = (spare - 2.5 * sizes.text).min(width);
        let (rim, side) = (0.04 * card, 0.92 * card);
        // A variant catches the eye.
        let fitting = problems.iter().filter(|own| self.block.least_side(Measure::of(own)) <= side);
        let sample = fitting.min_by_key(|own| own.puzzle().is_plain());
        let air = spare - sample.map_or(0.0, |_| card);
        let [left, top] = [(width - card) / 2.0, self.set(&upper, 0.15 * air) + 0.3 * air];
        if let Some(sample) = sample {
            self.scene.rectangle([left, top], [left + card, top + card], Ink::Fill(Colour::WHITE));
            self.puzzle(sample, [left + rim, top + rim], side);
        }
        self.set(&lower, height - height_of(&lower) - 0.1 * air);
        Ok(())
    }

    /// The title, the blurb, and what the book holds if that fits above the `bottom`.
    fn back_cover(&mut self, contents: &[Listed], bottom: f32) -> Result<(), BookError> {
        let (book, Block { width, sizes, .. }) = (self.book, self.block);
        let mut words = vec![self.cover_text(book.title, Typeface::Title, 1.5)];
        let blurb = book.words.get("blurb").lines();
        words.extend(blurb.map(|line| self.cover_text(line, Typeface::Regular, 1.0)));
        let spare = bottom - height_of(&words);
        if spare < 0.0 {
            return Err(BookError::too_small_for("the blurb"));
        }
        let parts = contents.iter().filter(|own| !own.numbers.is_empty());
        let line = |own: &Listed| format!("{} ({})", own.name, own.numbers.len());
        let lines = Vec::from_iter(parts.map(|own| line(own).replace(' ', "\u{a0}")));
        // One on each line, or else run together.
        let list = ["\n", "\u{a0}· "]
            .map(|between| [self.cover_text(&lines.join(between), Typeface::Bold, 1.0)])
            .into_iter()
            .find(|list| lines.len() > 1 && height_of(list) + 2.0 * sizes.text <= spare);
        let air = spare - list.as_ref().map_or(0.0, |list| height_of(list) + 2.0 * sizes.text);
        let top = self.set(&words, 0.35 * air) + 0.75 * sizes.text;
        if let Some(list) = list {
            let ink = Ink::Solid(self.cover_ink(), 1.5);
            self.scene.line(&[[0.42 * width, top], [0.58 * width, top]], ink);
            self.set(&list, top + 1.25 * sizes.text);
        }
        Ok(())
    }

    /// The title and the author from the top down, or the title alone, as far as they fit.
    fn spine(&mut self, width: f32, centre: Point) {
        let (book, style) = (self.book, Type::centred(Typeface::Title, 1.0));
        let most = ((width - 2.0 * FOLD) / BODY).min(1.5 * self.block.sizes.text);
        let both = book.author.map(|author| format!("{}   ·   {author}", book.title));
        for text in both.into_iter().chain([book.title.to_owned()]) {
            let size = most.min(self.block.height / self.width(&text, style));
            if size >= LEAST_TYPE && self.fonts.check(&text, &[Typeface::Regular]).is_ok() {
                let style = Type { size, colour: self.cover_ink(), angle: 90.0, ..style };
                return self.scene.figure(text, centre, style);
            }
        }
    }
}
