//! What all kinds of page are drawn with.

use super::font::Fonts;
use super::measures::{Block, THIN};
use super::{Book, BookError};
use crate::picture::metrics;
use crate::picture::scene::{Colour, Ink, Scene, Type, Typeface};
use crate::quote::quoted;

/// Dark enough to print as text, even in halftone.
pub(super) const GREY: Colour = Colour::grey(80);
pub(super) const LEADING: f32 = 1.35;

/// A page in the making.
pub(super) struct Sheet<'s> {
    pub(super) scene: Scene,
    pub(super) block: Block,
    pub(super) fonts: &'s Fonts<'s>,
    pub(super) book: &'s Book<'s>,
}

impl Sheet<'_> {
    pub(super) fn another(&self) -> Self {
        Self { scene: Scene::default(), ..*self }
    }

    pub(super) fn width(&self, text: &str, style: Type) -> f32 {
        self.fonts[self.fonts.face_for(text, style.face)].width(text) * style.size
    }

    /// Smaller, as far as the text needs that to fit and the limit allows it.
    pub(super) fn fitted(&self, text: &str, style: Type, room: f32) -> Type {
        let size = style.size * (room / self.width(text, style)).min(1.0);
        Type { size: size.max(self.block.sizes.least), ..style }
    }

    pub(super) fn check_width(&self, text: &str, room: f32) -> Result<(), BookError> {
        if self.width(text, Type::flush_left(Typeface::Bold, self.block.sizes.least)) <= room {
            return Ok(());
        }
        let cause = "is too wide for its place: choose shorter words, or larger paper";
        Err(BookError::Fit(format!("{} {cause}", quoted(text))))
    }

    /// A heading and a text on as many pages as they need, and where they end on the last.
    pub(super) fn flow(mut self, heading: &str, text: &str) -> Result<(Vec<Self>, f32), BookError> {
        let ([mut top, bottom], style) =
            (self.block.body(), Type::flush_left(Typeface::Regular, self.block.sizes.text));
        self.check_width(heading, self.block.width)?;
        if !heading.is_empty() {
            self.heading(heading);
        }
        let mut sheets = Vec::new();
        for paragraph in text.lines() {
            for line in self.wrapped(paragraph, style) {
                if top + LEADING * style.size > bottom {
                    let next = self.another();
                    sheets.push(std::mem::replace(&mut self, next));
                    top = 0.0;
                }
                top = self.lines(&[line], top, style);
            }
            top += style.size / 2.0;
        }
        sheets.push(self);
        Ok((sheets, top))
    }

    /// Lines that fit the block.
    pub(super) fn wrapped(&self, text: &str, style: Type) -> Vec<String> {
        metrics::wrapped(text, self.block.width, |line| self.width(line, style))
    }

    /// Sets lines below `top`, and returns where they end.
    pub(super) fn lines(&mut self, lines: &[String], top: f32, style: Type) -> f32 {
        lines.iter().fold(top, |top, line| {
            self.scene.text(line, [style.align * self.block.width, top + style.size], style);
            top + LEADING * style.size
        })
    }

    pub(super) fn rule(&mut self, [left, right]: [f32; 2], y: f32, thickness: f32) {
        let inset = thickness / 2.0;
        let ends = [[left + inset, y], [right - inset, y]];
        self.scene.line(&ends, Ink::Solid(Colour::BLACK, thickness));
    }

    /// The heading with which a part of the book opens.
    pub(super) fn heading(&mut self, text: &str) {
        let Block { width, sizes, .. } = self.block;
        let style = self.fitted(text, Type::flush_left(Typeface::Bold, sizes.heading), width);
        self.scene.text(text, [0.0, self.block.head()], style);
        self.rule([0.0, width], self.block.head() + 7.0, 2.0 * THIN);
    }

    /// On the outer edge of a bound book, and else in the middle.
    pub(super) fn page_number(&mut self, page: usize) {
        let Block { width, height, sizes, .. } = self.block;
        let align = if self.book.is_bound { (page % 2) as f32 } else { 0.5 };
        let style = Type { align, ..Type::centred(Typeface::Regular, sizes.small) };
        self.scene.text(page, [align * width, height - 0.25 * style.size], style);
    }
}
