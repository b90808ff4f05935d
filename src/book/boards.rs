//! The pages of puzzles and of answers.

use std::ops::Range;

use super::design::THIN;
use super::plan::{Plan, Section, capitalised};
use super::sheet::{GREY, Sheet, flush_left, flush_right};
use super::{Book, Problem};
use crate::Grid;
use crate::picture::scene::{Type, Typeface};

impl Sheet<'_> {
    /// The running head, or the heading where a bound section opens; and the page number.
    pub(super) fn furniture(&mut self, book: &Book<'_>, section: &Section, page: usize) {
        let (block, is_left) = (self.block, book.is_bound && page.is_multiple_of(2));
        self.folio(page, if book.is_bound { f32::from(!is_left) } else { 0.5 });
        if book.is_bound && page == section.first_page {
            return self.heading(&section.heading);
        }
        let outer = Type {
            colour: GREY,
            align: f32::from(!is_left),
            ..Type::centred(Typeface::Regular, block.sizes.small)
        };
        let mut title = Type { face: Typeface::Title, align: 1.0 - outer.align, ..outer };
        let room = block.width - self.width(&section.heading, outer) - 2.0 * outer.size;
        title.size *= (room / self.width(book.title, title)).min(1.0);
        if title.size >= block.sizes.least {
            self.scene.text(book.title, [title.align * block.width, block.head()], title);
        }
        self.scene.text(&section.heading, [outer.align * block.width, block.head()], outer);
        self.rule([0.0, block.width], block.head() + 7.0, THIN);
    }

    pub(super) fn puzzles(
        &mut self,
        section: &Section,
        problems: &[Problem],
        shown: Range<usize>,
        plan: &Plan,
    ) {
        for (slot, number) in shown.enumerate() {
            let ([left, top], side) = (section.slots.corner(slot), section.slots.side);
            self.label(section, slot, number, &problems[number]);
            self.board(&problems[number].puzzle, &Grid::EMPTY, [left, top], side);
            let style =
                Type { colour: GREY, ..flush_right(Typeface::Regular, self.block.sizes.small) };
            let page = plan.answers.page_of(number);
            let note = Some(format!("Answer on page {page}"))
                .filter(|note| self.width(note, style) <= side);
            self.scene.text(
                note.unwrap_or(format!("Answer p. {page}")),
                [left + side, top + side + 1.2 * style.size],
                style,
            );
        }
    }

    pub(super) fn answers(&mut self, section: &Section, problems: &[Problem], shown: Range<usize>) {
        for (slot, number) in shown.enumerate() {
            let problem = &problems[number];
            self.label(section, slot, number, problem);
            self.board(
                &problem.solution,
                &problem.puzzle,
                section.slots.corner(slot),
                section.slots.side,
            );
        }
    }

    /// The puzzle's number, and its grade if there is room.
    fn label(&mut self, section: &Section, slot: usize, number: usize, problem: &Problem) {
        let ([left, top], side, size) =
            (section.slots.corner(slot), section.slots.side, section.slots.label);
        let (name, name_style) =
            (format!("Puzzle {}", number + 1), flush_left(Typeface::Bold, size));
        let (grade, grade_style) = (
            capitalised(problem.grade()),
            Type { colour: GREY, ..flush_right(Typeface::Regular, size) },
        );
        self.scene.text(&name, [left, top - 0.45 * size], name_style);
        if self.width(&name, name_style) + size / 2.0 + self.width(&grade, grade_style) <= side {
            self.scene.text(grade, [left + side, top - 0.45 * size], grade_style);
        }
    }
}
