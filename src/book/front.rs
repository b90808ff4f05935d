//! The title page, the copyright page and the contents.

use super::design::THIN;
use super::plan::Plan;
use super::sheet::{GREY, LEADING, Sheet, flush_left, flush_right};
use super::{Book, BookError, Problem};
use crate::picture::scene::{Type, Typeface};
use crate::{Grade, Grid};

const RULES: &str = "Fill in the grid so that every row, column and box holds the digits 1 to 9.";

/// Lines in one style, and the space below them.
struct Passage(Vec<String>, Type, f32);

impl Passage {
    fn height(&self) -> f32 {
        self.0.len() as f32 * LEADING * self.1.size + self.2
    }
}

fn too_long(what: &str) -> BookError {
    BookError::Fit(format!(
        "the page is too small for {what}: choose larger paper, or a shorter text"
    ))
}

fn summary(problems: &[Problem]) -> String {
    let grades = || problems.iter().map(Problem::grade);
    let range = match (grades().min(), grades().max()) {
        (Some(least), Some(most)) if least < most => format!("{least} to {most}"),
        (least, _) => least.map_or("", Grade::name).to_owned(),
    };
    format!("{} puzzle{}, {range}", problems.len(), if problems.len() == 1 { "" } else { "s" })
}

impl Sheet<'_> {
    /// Centred, in the first of the faces that can show it.
    fn passage(
        &self,
        text: &str,
        faces: [Typeface; 2],
        size: f32,
        space: f32,
    ) -> Result<Passage, BookError> {
        let style =
            Type::centred(self.fonts.first_for(text, faces)?, size.max(self.block.sizes.least));
        Ok(Passage(self.wrapped(text, style), style, space))
    }

    fn set(&mut self, passages: &[Passage], top: f32) -> f32 {
        passages
            .iter()
            .fold(top, |top, Passage(lines, style, space)| self.lines(lines, top, *style) + space)
    }

    pub(super) fn title_page(
        &mut self,
        book: &Book<'_>,
        problems: &[Problem],
    ) -> Result<(), BookError> {
        let (width, height, text) = (self.block.width, self.block.height, self.block.sizes.text);
        let (font, plain) = (&self.fonts[Typeface::Title], [Typeface::Regular; 2]);
        // Smaller type for a longer title, so that it keeps to a few lines.
        let longest = book.title.split(' ').map(|word| font.width(word)).fold(0.01, f32::max);
        let size = (0.99 * width / longest)
            .min(0.31 * width / font.width(book.title).max(1.0).sqrt())
            .min(width / 10.0);
        let own = if book.font.is_some() { [Typeface::Title, Typeface::Regular] } else { plain };
        let mut upper = vec![self.passage(book.title, [Typeface::Title; 2], size, text / 2.0)?];
        upper.extend(
            book.subtitle
                .map(|subtitle| self.passage(subtitle, own, (1.5 * text).min(size), text / 2.0))
                .transpose()?,
        );
        let mut middle = Vec::from_iter(
            book.author
                .map(|author| self.passage(author, own, 1.35 * text, text / 2.0))
                .transpose()?,
        );
        middle.push(self.passage(&summary(problems), plain, 1.1 * text, 0.0)?);
        let mut lower = Vec::from_iter(
            (!book.is_bound).then(|| self.passage(RULES, plain, 0.85 * text, 0.0)).transpose()?,
        );
        middle.last_mut().into_iter().chain(&mut lower).for_each(|passage| passage.1.colour = GREY);

        let [above, between, below] =
            [&upper, &middle, &lower].map(|part| part.iter().map(Passage::height).sum::<f32>());
        let spare = height - above - 2.0 * text - between - below;
        if spare < 0.0 {
            return Err(too_long("the title, the subtitle and the author"));
        }
        let side = (0.5 * width.min(height)).max(self.block.least_side());
        let sample = problems.first().filter(|_| side + 3.0 * text <= spare);
        let air = spare - sample.map_or(0.0, |_| side);
        let top = self.set(&upper, 0.35 * air);
        self.rule([0.42 * width, 0.58 * width], top + text / 2.0, 2.0 * THIN);
        let top = self.set(&middle, top + 2.0 * text);
        if let Some(sample) = sample {
            self.board(
                &sample.puzzle,
                &Grid::EMPTY,
                [(width - side) / 2.0, top + 0.25 * air],
                side,
            );
        }
        self.set(&lower, height - below);
        Ok(())
    }

    /// It has no year unless it is given one, so that equal books are equal files.
    pub(super) fn copyright_page(&mut self, book: &Book<'_>) -> Result<(), BookError> {
        let owner = book.author.map(|author| format!("Copyright © {author}\n")).unwrap_or_default();
        let usual = format!("{owner}All rights reserved.\nEvery puzzle has exactly one solution.");
        let (size, mut passages) = (self.block.sizes.small, Vec::new());
        passages.push(self.passage(book.title, [Typeface::Title; 2], size, size)?);
        for line in book.copyright.unwrap_or(&usual).lines() {
            passages.push(self.passage(
                line,
                [Typeface::Regular, Typeface::Title],
                size,
                size / 2.0,
            )?);
        }
        passages.iter_mut().for_each(|passage| passage.1.align = 0.0);
        let top = self.block.height - passages.iter().map(Passage::height).sum::<f32>();
        self.set(&passages, top);
        if top < 0.0 { Err(too_long("the copyright notice")) } else { Ok(()) }
    }

    pub(super) fn contents(&mut self, plan: &Plan, rules_page: usize) -> Result<(), BookError> {
        let ([top, bottom], width, size) =
            (self.block.body(), self.block.width, self.block.sizes.text);
        self.heading("Contents");
        let mut entries = vec![("How to play", String::new(), rules_page)];
        for section in &plan.puzzles {
            let (first, last) = (section.problems.start + 1, section.problems.end);
            let numbers = if first == last {
                format!("puzzle {first}")
            } else {
                format!("puzzles {first} to {last}")
            };
            entries.push((&section.heading, numbers, section.first_page));
        }
        entries.push((&plan.answers.heading, String::new(), plan.answers.first_page));
        let pitch = ((bottom - top) / entries.len() as f32).min(2.6 * size);
        if pitch < LEADING * size {
            return Err(BookError::Fit(
                "the page is too small for the contents: choose larger paper".to_owned(),
            ));
        }
        let (name_style, note_style) = (
            flush_left(Typeface::Bold, size),
            Type { colour: GREY, ..flush_left(Typeface::Regular, size) },
        );
        for ((name, note, page), row) in entries.into_iter().zip(1_u8..) {
            let (baseline, indent) = (top + pitch * f32::from(row) - 0.3 * size, 6.0 * size);
            self.scene.text(name, [0.0, baseline], name_style);
            if !note.is_empty() && indent + self.width(&note, note_style) + 3.0 * size <= width {
                self.scene.text(note, [indent, baseline], note_style);
            }
            self.scene.text(page, [width, baseline], flush_right(Typeface::Regular, size));
        }
        Ok(())
    }
}
