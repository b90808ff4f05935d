//! The pages of puzzles and of answers.

use super::measures::THIN;
use super::pagination::{Run, page_of};
use super::sheet::{GREY, Sheet};
use super::{BookError, Problem};
use crate::picture::scene::{Type, Typeface};

impl Sheet<'_> {
    /// The running head, or the heading where a bound section opens; and the page number.
    pub(super) fn head_and_number(&mut self, run: &Run, page: usize) {
        let (block, book) = (self.block, self.book);
        self.page_number(page);
        if book.is_bound && run.opens && page == run.first_page {
            return self.heading(&run.heading);
        }
        let align = f32::from(!book.is_bound || page % 2 == 1);
        let outer =
            Type { colour: GREY, align, ..Type::centred(Typeface::Regular, block.sizes.small) };
        let outer = self.fitted(&run.heading, outer, block.width);
        let mut title = Type { face: Typeface::Title, align: 1.0 - outer.align, ..outer };
        let room = block.width - self.width(&run.heading, outer) - 2.0 * outer.size;
        title.size *= (room / self.width(book.title, title)).min(1.0);
        if title.size >= block.sizes.least {
            self.scene.text(book.title, [title.align * block.width, block.head()], title);
        }
        self.scene.text(&run.heading, [outer.align * block.width, block.head()], outer);
        self.rule([0.0, block.width], block.head() + 7.0, THIN);
    }

    /// Refuses words that are too wide even in the smallest type.
    pub(super) fn check_labels(&self, run: &Run, last_page: usize) -> Result<(), BookError> {
        let (words, side) = (&self.book.words, run.slots.side);
        self.check_width(&run.heading, self.block.width)?;
        self.check_width(&words.with("puzzle", &[("number", &run.numbers.end)]), side)?;
        let note = words.with("answer_on_page_short", &[("page", &last_page)]);
        if run.slots.has_notes { self.check_width(&note, side) } else { Ok(()) }
    }

    /// Below each stand its title and its author, and the page of its answer.
    pub(super) fn puzzles(
        &mut self,
        run: &Run,
        page: usize,
        problems: &[&Problem],
        answers: &[Run],
    ) {
        let style =
            Type { colour: GREY, ..Type::flush_right(Typeface::Regular, self.block.sizes.small) };
        for (slot, number) in run.shown_on(page).enumerate() {
            let ([left, top], side) = (run.slots.corner(slot), run.slots.side);
            self.label(run, slot, number, problems[number]);
            self.puzzle(problems[number], [left, top], side);
            let credit = problems[number].puzzle().definition().credit(" · ");
            let [long, short] = ["answer_on_page", "answer_on_page_short"]
                .map(|key| self.book.words.with(key, &[("page", &page_of(answers, number))]));
            let both = format!("{credit}  {long}");
            let note = if self.width(both.trim_start(), style) <= side { long } else { short };
            let baseline = top + side + 1.2 * style.size;
            self.scene.text(&note, [left + side, baseline], self.fitted(&note, style, side));
            let room = side - self.width(&note, style) - style.size / 2.0;
            let own = self.fitted(&credit, Type { align: 0.0, ..style }, room);
            if let Some(credit) = self.shortened(&credit, own, room) {
                self.scene.text(credit, [left, baseline], own);
            }
        }
    }

    /// As much of a text as fits, if any does.
    fn shortened(&self, text: &str, style: Type, room: f32) -> Option<String> {
        let fits = |text: &String| !text.is_empty() && self.width(text, style) <= room;
        let starts = text.char_indices().skip(1).map(|(end, _)| format!("{}…", &text[..end]));
        Some(text.to_owned()).filter(fits).or_else(|| starts.take_while(fits).last())
    }

    pub(super) fn answers(&mut self, run: &Run, page: usize, problems: &[&Problem]) {
        for (slot, number) in run.shown_on(page).enumerate() {
            self.label(run, slot, number, problems[number]);
            self.answer(problems[number], run.slots.corner(slot), run.slots.side);
        }
    }

    /// The puzzle's number, and its grade if there is room.
    fn label(&mut self, run: &Run, slot: usize, number: usize, problem: &Problem) {
        let ([left, top], side, size) = (run.slots.corner(slot), run.slots.side, run.slots.label);
        let name = self.book.words.with("puzzle", &[("number", &(number + 1))]);
        let name_style = self.fitted(&name, Type::flush_left(Typeface::Bold, size), side);
        let grade = self.book.words.grade(problem.grade());
        let grade_style = Type { colour: GREY, ..Type::flush_right(Typeface::Regular, size) };
        self.scene.text(&name, [left, top - 0.45 * size], name_style);
        if self.width(&name, name_style) + size / 2.0 + self.width(grade, grade_style) <= side {
            self.scene.text(grade, [left + side, top - 0.45 * size], grade_style);
        }
    }
}
