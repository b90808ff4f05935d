//! What goes where on the pages. Lengths are in points, from the bottom left.

use super::font::Font;
use super::paint::{self, FONT_NAMES};
use super::pdf::Document;
use super::{Book, BookError, Problem};
use crate::picture::board::Frame;
use crate::picture::scene::{Colour, Ink, Scene, Type, Typeface};
use crate::{Cell, Grade};

const MARGIN: f32 = 54.0;
/// Between the margin and the boards, for the running head and the page number.
const TRIM: f32 = 26.0;
const GUTTER: f32 = 28.0;
const GREY: Colour = Colour::grey(102);
const ANSWERS: [usize; 2] = [3, 4];

struct Press<'a> {
    fonts: [Font<'a>; 3],
    problems: &'a [Problem],
    document: Document,
    scene: Scene,
    width: f32,
    height: f32,
}

impl Book<'_> {
    /// Refuses what cannot be printed, before any puzzle is made for it.
    pub fn check(&self) -> Result<(), BookError> {
        if !matches!(self.per_page, 1 | 2 | 4 | 6) {
            return Err(BookError::PerPage(self.per_page));
        }
        self.title_font()?.lacks(self.title).map(BookError::Character).map_or(Ok(()), Err)
    }

    fn title_font(&self) -> Result<Font<'_>, BookError> {
        self.font.map_or_else(Font::bold, Font::new).map_err(BookError::Font)
    }

    /// The PDF file: a title page, the puzzles, and the answers. Equal books are equal files.
    pub fn print(&self, problems: &[Problem]) -> Result<Vec<u8>, BookError> {
        self.check()?;
        let [width, height] = self.paper.size;
        let [regular, bold] =
            [Font::regular(), Font::bold()].map(|font| font.map_err(BookError::Font));
        let (fonts, document) = ([regular?, bold?, self.title_font()?], Document::new());
        let mut press = Press { fonts, problems, document, scene: Scene::default(), width, height };
        press.title_page(self);
        let columns = if self.per_page > 2 { 2 } else { 1 };
        press.section(self, "Puzzles", [columns, self.per_page / columns], false);
        press.section(self, "Answers", ANSWERS, true);

        let mut fonts = Vec::new();
        for ((font, name), tag) in
            press.fonts.iter().zip(FONT_NAMES).zip(["NINEAA", "NINEAB", "NINEAC"])
        {
            fonts.push((name, font.embed(&mut press.document, tag).map_err(BookError::Font)?));
        }
        Ok(press.document.finish(self.title, [width, height], &fonts))
    }
}

fn capitalised(grade: Grade) -> String {
    grade.name()[..1].to_uppercase() + &grade.name()[1..]
}

impl Press<'_> {
    fn text(&mut self, text: &str, [x, y]: [f32; 2], style: Type) {
        self.scene.text(text, [x, self.height - y], style);
    }

    fn rule(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, colour: Colour) {
        self.scene
            .line(&[from, to].map(|[x, y]| [x, self.height - y]), Ink::Solid(colour, thickness));
    }

    fn turn_page(&mut self) {
        self.document.add_page(&paint::contents(
            &std::mem::take(&mut self.scene),
            self.height,
            &mut self.fonts,
        ));
    }

    fn title_page(&mut self, book: &Book<'_>) {
        let (middle, room) = (self.width / 2.0, self.width - 2.0 * MARGIN);
        let font = &self.fonts[Typeface::Title as usize];
        // Smaller type for a longer title, so that it keeps to a few lines.
        let longest = book.title.split(' ').map(|word| font.width(word)).fold(0.01, f32::max);
        let size = (room / longest).min(150.0 / font.width(book.title).max(1.0).sqrt()).min(40.0);
        let mut lines = vec![String::new()];
        for word in book.title.split(' ') {
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line += word,
                Some(line) if size * font.width(&format!("{line} {word}")) <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        let base = self.height * 0.68;
        for (above, line) in (0..lines.len()).rev().zip(&lines) {
            self.text(
                line,
                [middle, base + 1.25 * size * above as f32],
                Type::centred(Typeface::Title, size),
            );
        }
        self.rule([middle - 40.0, base - 26.0], [middle + 40.0, base - 26.0], 1.5, Colour::BLACK);

        let grades = || self.problems.iter().map(|problem| problem.grade);
        let range = match (grades().min(), grades().max()) {
            (Some(least), Some(most)) if least < most => format!("{least} to {most}"),
            (least, _) => least.map_or("", Grade::name).to_owned(),
        };
        let count = self.problems.len();
        let subtitle = format!("{count} puzzle{}, {range}", if count == 1 { "" } else { "s" });
        self.text(
            &subtitle,
            [middle, base - 58.0],
            Type { colour: GREY, ..Type::centred(Typeface::Regular, 16.0) },
        );
        if let Some(first) = self.problems.first() {
            self.board(first, false, [middle - 110.0, base - 330.0], 220.0);
        }
        let rules = "Fill in the grid so that every row, column and box holds the digits 1 to 9.";
        self.text(
            rules,
            [middle, MARGIN + 40.0],
            Type { colour: GREY, ..Type::centred(Typeface::Regular, 10.0) },
        );
        self.turn_page();
    }

    fn section(
        &mut self,
        book: &Book<'_>,
        heading: &str,
        [columns, rows]: [usize; 2],
        answers: bool,
    ) {
        let label = if answers { 9.0 } else { 12.0 };
        let gutter = if answers { 0.6 * GUTTER } else { GUTTER };
        let (across, down) =
            (self.width - 2.0 * MARGIN, self.height - 2.0 * (MARGIN + TRIM) + 10.0);
        let slot = [(across + gutter) / columns as f32, (down + gutter) / rows as f32];
        let side = (slot[0] - gutter).min(slot[1] - gutter - 1.6 * label);
        for (page, problems) in self.problems.chunks(columns * rows).enumerate() {
            self.furniture(book.title, heading);
            for (index, problem) in problems.iter().enumerate() {
                let left =
                    MARGIN + (index % columns) as f32 * slot[0] + (slot[0] - gutter - side) / 2.0;
                let spare = (slot[1] - gutter - 1.6 * label - side) / 2.0;
                let top = self.height
                    - MARGIN
                    - TRIM
                    - (index / columns) as f32 * slot[1]
                    - spare
                    - 1.6 * label;
                let (number, baseline) = (page * columns * rows + index + 1, top + 0.6 * label);
                let name = Type { align: 0.0, ..Type::centred(Typeface::Bold, label) };
                self.text(&format!("Puzzle {number}"), [left, baseline], name);
                let grade = Type { face: Typeface::Regular, colour: GREY, align: 1.0, ..name };
                self.text(&capitalised(problem.grade), [left + side, baseline], grade);
                self.board(problem, answers, [left, top - side], side);
            }
            self.turn_page();
        }
    }

    /// The running head and the page number.
    fn furniture(&mut self, title: &str, heading: &str) {
        let (top, right) = (self.height - MARGIN, self.width - MARGIN);
        let small = Type { colour: GREY, ..Type::centred(Typeface::Regular, 9.5) };
        let size = ((right - MARGIN - 70.0) / self.fonts[Typeface::Title as usize].width(title))
            .min(small.size);
        if size >= 6.0 {
            self.text(
                title,
                [MARGIN, top],
                Type { face: Typeface::Title, size, align: 0.0, ..small },
            );
        }
        self.text(heading, [right, top], Type { align: 1.0, ..small });
        self.rule([MARGIN, top - 7.0], [right, top - 7.0], 0.4, GREY);
        let number = self.document.page_count() + 1;
        self.text(&number.to_string(), [self.width / 2.0, MARGIN - 10.0], small);
    }

    /// In an answer, the givens are bold and shaded.
    fn board(&mut self, problem: &Problem, answer: bool, [left, bottom]: [f32; 2], side: f32) {
        let (frame, scene) = (
            Frame { corner: [left, self.height - bottom - side], step: side / 9.0 },
            &mut self.scene,
        );
        let stands_out = |cell: Cell| answer && problem.puzzle[cell].is_some();
        Cell::all()
            .filter(|&cell| stands_out(cell))
            .for_each(|cell| frame.tint(scene, cell, Colour::grey(224)));
        let style = |cell| {
            (if stands_out(cell) { Typeface::Bold } else { Typeface::Regular }, Colour::BLACK)
        };
        frame.digits(scene, if answer { &problem.solution } else { &problem.puzzle }, style);
        frame.lines(scene, 0.45, 0.5 + frame.step / 24.0);
    }
}
