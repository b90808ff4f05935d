//! What goes where on the pages. Lengths are in points, from the bottom left.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

use super::font::Font;
use super::pdf::Document;
use super::{Book, BookError, Problem};
use crate::{Cell, Grade};

const MARGIN: f32 = 54.0;
/// Between the margin and the boards, for the running head and the page number.
const TRIM: f32 = 26.0;
const GUTTER: f32 = 28.0;
const GREY: f32 = 0.4;
const ANSWERS: [usize; 2] = [3, 4];

#[derive(Clone, Copy)]
enum Face {
    Regular,
    Bold,
    Title,
}

const FONT_NAMES: [Name<'static>; 3] = [Name(b"Regular"), Name(b"Bold"), Name(b"Title")];

/// How a text is set. `align` is the share of its width that lies left of its anchor.
#[derive(Clone, Copy)]
struct Type {
    face: Face,
    size: f32,
    grey: f32,
    align: f32,
}

impl Type {
    const fn centred(face: Face, size: f32) -> Self {
        Self { face, size, grey: 0.0, align: 0.5 }
    }
}

struct Press<'a> {
    fonts: [Font<'a>; 3],
    problems: &'a [Problem],
    document: Document,
    content: Content,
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
        let mut press = Press { fonts, problems, document, content: Content::new(), width, height };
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
    fn text(&mut self, text: &str, [x, y]: [f32; 2], Type { face, size, grey, align }: Type) {
        let font = &mut self.fonts[face as usize];
        let left = x - align * size * font.width(text);
        self.content.set_fill_gray(grey).begin_text().set_font(FONT_NAMES[face as usize], size);
        self.content.next_line(left, y).show(Str(&font.encode(text))).end_text();
    }

    fn rule(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, grey: f32) {
        self.content
            .set_line_width(thickness)
            .set_stroke_gray(grey)
            .set_line_cap(LineCapStyle::ProjectingSquareCap);
        self.content.move_to(from[0], from[1]).line_to(to[0], to[1]).stroke();
    }

    fn turn_page(&mut self) {
        let content = std::mem::replace(&mut self.content, Content::new());
        self.document.add_page(&content.finish());
    }

    fn title_page(&mut self, book: &Book<'_>) {
        let (middle, room) = (self.width / 2.0, self.width - 2.0 * MARGIN);
        let font = &self.fonts[Face::Title as usize];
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
                Type::centred(Face::Title, size),
            );
        }
        self.rule([middle - 40.0, base - 26.0], [middle + 40.0, base - 26.0], 1.5, 0.0);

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
            Type { grey: GREY, ..Type::centred(Face::Regular, 16.0) },
        );
        if let Some(first) = self.problems.first() {
            self.board(first, false, [middle - 110.0, base - 330.0], 220.0);
        }
        let rules = "Fill in the grid so that every row, column and box holds the digits 1 to 9.";
        self.text(
            rules,
            [middle, MARGIN + 40.0],
            Type { grey: GREY, ..Type::centred(Face::Regular, 10.0) },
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
                let name = Type { align: 0.0, ..Type::centred(Face::Bold, label) };
                self.text(&format!("Puzzle {number}"), [left, baseline], name);
                let grade = Type { face: Face::Regular, grey: GREY, align: 1.0, ..name };
                self.text(&capitalised(problem.grade), [left + side, baseline], grade);
                self.board(problem, answers, [left, top - side], side);
            }
            self.turn_page();
        }
    }

    /// The running head and the page number.
    fn furniture(&mut self, title: &str, heading: &str) {
        let (top, right) = (self.height - MARGIN, self.width - MARGIN);
        let small = Type { grey: GREY, ..Type::centred(Face::Regular, 9.5) };
        let size = ((right - MARGIN - 70.0) / self.fonts[Face::Title as usize].width(title))
            .min(small.size);
        if size >= 6.0 {
            self.text(title, [MARGIN, top], Type { face: Face::Title, size, align: 0.0, ..small });
        }
        self.text(heading, [right, top], Type { align: 1.0, ..small });
        self.rule([MARGIN, top - 7.0], [right, top - 7.0], 0.4, GREY);
        let number = self.document.page_count() + 1;
        self.text(&number.to_string(), [self.width / 2.0, MARGIN - 10.0], small);
    }

    /// In an answer, the givens are bold and shaded.
    fn board(&mut self, problem: &Problem, answer: bool, [left, bottom]: [f32; 2], side: f32) {
        let step = side / 9.0;
        let shown = if answer { &problem.solution } else { &problem.puzzle };
        for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, shown.get(cell)?))) {
            let (x, y) =
                (left + step * cell.column() as f32, bottom + step * (8 - cell.row()) as f32);
            let stands_out = answer && problem.puzzle.get(cell).is_some();
            if stands_out {
                self.content.set_fill_gray(0.88).rect(x, y, step, step).fill_nonzero();
            }
            let face = if stands_out { Face::Bold } else { Face::Regular };
            self.text(
                &digit.to_string(),
                [x + 0.5 * step, y + 0.28 * step],
                Type::centred(face, 0.6 * step),
            );
        }
        // The thick lines last, over the thin ones.
        for line in [1, 2, 4, 5, 7, 8, 0, 3, 6, 9] {
            let (thickness, grey) =
                if line % 3 == 0 { (0.5 + step / 24.0, 0.0) } else { (0.45, GREY) };
            let offset = step * line as f32;
            self.rule([left + offset, bottom], [left + offset, bottom + side], thickness, grey);
            self.rule([left, bottom + offset], [left + side, bottom + offset], thickness, grey);
        }
    }
}
