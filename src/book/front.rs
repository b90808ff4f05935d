//! The title page, the copyright page and the contents.

use std::ops::Range;

use super::measures::{Measure, THIN};
use super::sheet::{GREY, LEADING, Sheet};
use super::{BookError, Problem, Words};
use crate::picture::scene::{Type, Typeface};

/// A line of the contents.
pub(super) struct Listed {
    pub(super) name: String,
    /// Of its puzzles, from 0.
    pub(super) numbers: Range<usize>,
    pub(super) page: usize,
}

/// Lines in one style, and the space below them.
pub(super) struct Passage(Vec<String>, pub(super) Type, f32);

pub(super) fn height_of(passages: &[Passage]) -> f32 {
    passages.iter().map(|own| own.0.len() as f32 * LEADING * own.1.size + own.2).sum()
}

pub(super) fn summary(problems: &[&Problem], words: &Words) -> String {
    let grades = || problems.iter().map(|problem| problem.grade());
    let [first, last] = [grades().min(), grades().max()]
        .map(|grade| grade.map_or(String::new(), |grade| words.grade(grade).to_lowercase()));
    let range = words.with("range_of_grades", &[("first", &first), ("last", &last)]);
    let key = if problems.len() == 1 { "summary_of_one" } else { "summary" };
    let grades = if first == last { first } else { range };
    words.with(key, &[("count", &problems.len()), ("grades", &grades)])
}

impl Sheet<'_> {
    /// Centred, with half a line of text below it.
    pub(super) fn passage(&self, text: &str, face: Typeface, size: f32) -> Passage {
        let style =
            Type::centred(self.fonts.face_for(text, face), size.max(self.block.sizes.least));
        Passage(self.wrapped(text, style), style, self.block.sizes.text / 2.0)
    }

    pub(super) fn set(&mut self, passages: &[Passage], top: f32) -> f32 {
        passages
            .iter()
            .fold(top, |top, Passage(lines, style, space)| self.lines(lines, top, *style) + space)
    }

    /// Smaller for a longer title, so that it keeps to a few lines. The title page has a `scale` of one.
    pub(super) fn title_size(&self, scale: f32) -> f32 {
        let (title, font) = (self.book.title, &self.fonts[Typeface::Title]);
        let longest = title.split(' ').map(|word| font.width(word)).fold(0.01, f32::max);
        let share = (0.31 / font.width(title).max(1.0).sqrt()).min(0.1);
        self.block.width * (scale * share).min(0.99 / longest)
    }

    /// For the subtitle and the author.
    pub(super) fn own_face(&self) -> Typeface {
        if self.book.font.is_some() { Typeface::Title } else { Typeface::Regular }
    }

    pub(super) fn title_page(&mut self, problems: &[&Problem]) -> Result<(), BookError> {
        let (width, height, text) = (self.block.width, self.block.height, self.block.sizes.text);
        let (book, size, own) = (self.book, self.title_size(1.0), self.own_face());
        let mut upper = vec![self.passage(book.title, Typeface::Title, size)];
        upper.extend(book.subtitle.map(|words| self.passage(words, own, (1.5 * text).min(size))));
        let mut middle =
            Vec::from_iter(book.author.map(|name| self.passage(name, own, 1.35 * text)));
        middle.push(self.passage(&summary(problems, &book.words), Typeface::Regular, 1.1 * text));
        let is_classic = problems.first().is_none_or(|own| own.puzzle().check_classic().is_ok());
        let rules = self.passage(book.words.get("rules_short"), Typeface::Regular, 0.85 * text);
        let mut lower = Vec::from_iter((is_classic && !book.is_bound).then_some(rules));
        for last in middle.last_mut().into_iter().chain(&mut lower) {
            (last.1.colour, last.2) = (GREY, 0.0);
        }

        let [above, between, below] = [&upper, &middle, &lower].map(|part| height_of(part));
        let spare = height - above - 2.0 * text - between - below;
        if spare < 0.0 {
            return Err(BookError::too_small_for("the title, the subtitle and the author"));
        }
        let least = problems.first().map_or(0.0, |own| self.block.least_side(Measure::of(own)));
        let side = (0.5 * width.min(height)).max(least);
        let sample = problems.first().filter(|_| side + 3.0 * text <= spare);
        let air = spare - sample.map_or(0.0, |_| side);
        let top = self.set(&upper, 0.35 * air);
        self.rule([0.42 * width, 0.58 * width], top + text / 2.0, 2.0 * THIN);
        let top = self.set(&middle, top + 2.0 * text);
        if let Some(sample) = sample {
            self.puzzle(sample, [(width - side) / 2.0, top + 0.25 * air], side);
        }
        self.set(&lower, height - below);
        Ok(())
    }

    /// It has no year unless it is given one, so that equal books are equal files.
    pub(super) fn copyright_page(&mut self) -> Result<(), BookError> {
        let (book, size) = (self.book, self.block.sizes.small);
        let notice = |author| book.words.with("copyright_notice", &[("author", &author)]) + "\n";
        let usual = book.author.map(notice).unwrap_or_default() + book.words.get("rights");
        let lines = book.copyright.unwrap_or(&usual).lines();
        let mut passages = vec![self.passage(book.title, Typeface::Title, size)];
        passages.extend(lines.map(|line| self.passage(line, Typeface::Regular, size)));
        passages.iter_mut().for_each(|passage| passage.1.align = 0.0);
        let top = self.block.height - height_of(&passages);
        self.set(&passages, top);
        if top < 0.0 { Err(BookError::too_small_for("the copyright notice")) } else { Ok(()) }
    }

    pub(super) fn contents(&mut self, lines: &[Listed]) -> Result<(), BookError> {
        let (words, width, size) = (&self.book.words, self.block.width, self.block.sizes.text);
        self.check_width(words.get("contents"), width)?;
        self.heading(words.get("contents"));
        let [top, bottom] = self.block.body();
        let pitch = ((bottom - top) / lines.len() as f32).min(2.6 * size);
        if pitch < LEADING * size {
            return Err(BookError::too_small_for("the contents"));
        }
        let name_style = Type::flush_left(Typeface::Bold, size);
        let note_style = Type { colour: GREY, face: Typeface::Regular, ..name_style };
        let with_puzzles = lines.iter().filter(|line| !line.numbers.is_empty());
        let indent = with_puzzles
            .map(|own| self.width(&own.name, name_style) + size)
            .fold(6.0 * size, f32::max);
        // The page's number needs three digits, and a space.
        let room = width - 3.0 * size;
        for (row, Listed { name, numbers, page }) in lines.iter().enumerate() {
            let baseline = top + pitch * (row + 1) as f32 - 0.3 * size;
            self.check_width(name, room)?;
            self.scene.text(name, [0.0, baseline], self.fitted(name, name_style, room));
            let (first, last) = (numbers.start + 1, numbers.end);
            let key = if first == last { "contents_puzzle" } else { "contents_puzzles" };
            let note = words.with(key, &[("number", &first), ("first", &first), ("last", &last)]);
            if !numbers.is_empty() && indent + self.width(&note, note_style) <= room {
                self.scene.text(note, [indent, baseline], note_style);
            }
            self.scene.text(page, [width, baseline], Type::flush_right(Typeface::Regular, size));
        }
        Ok(())
    }
}
