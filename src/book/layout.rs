//! Gives each part of a book its pages.

use std::collections::BTreeMap;
use std::ops::Range;

use super::font::Fonts;
use super::front::Listed;
use super::measures::{Block, GUTTERS, Measure, Slots};
use super::pagination::{Part, Rules, Run, page_of, run_on};
use super::sheet::Sheet;
use super::{Book, BookError, Problem, Section};
use crate::Grade;
use crate::picture::scene::{Point, Scene};

/// After the title page and the copyright page.
const CONTENTS_PAGE: usize = 3;

/// All but the pages of boards, which are drawn one at a time.
pub(super) struct Layout<'b, 's> {
    blank: Sheet<'b>,
    /// In the order of their numbers.
    pub(super) problems: Vec<&'s Problem>,
    /// By their pages.
    texts: BTreeMap<usize, Scene>,
    pub(super) puzzles: Vec<Run>,
    pub(super) answers: Vec<Run>,
    contents: Vec<Listed>,
    pub(super) pages: usize,
    /// With its width and its height.
    pub(super) cover: Option<(Scene, Point)>,
}

impl<'b, 's> Layout<'b, 's> {
    /// The gutter depends on the number of pages, and that on the gutter.
    pub(super) fn new(
        book: &'b Book<'_>,
        fonts: &'b Fonts<'_>,
        sections: &'s [Section],
    ) -> Result<Self, BookError> {
        book.check_trim()?;
        let ((problems, parts), mut pages) = (book.parts(sections), 0);
        for (most, gutter) in GUTTERS {
            book.check_margins(gutter, pages)?;
            let blank =
                Sheet { scene: Scene::default(), block: Block::new(book, gutter), fonts, book };
            let (problems, (texts, puzzles, answers, contents, cover)) =
                (problems.clone(), Default::default());
            let mut layout =
                Self { blank, problems, texts, puzzles, answers, contents, pages: 1, cover };
            layout.fill(&parts)?;
            pages = layout.pages;
            if !book.is_bound || pages <= most {
                return Ok(layout);
            }
        }
        let most = GUTTERS[GUTTERS.len() - 1].0;
        Err(BookError::Fit(format!(
            "the book would have {pages} pages or more, and no more than {most} can be bound: choose fewer puzzles, or more on a page"
        )))
    }

    fn fill(&mut self, parts: &[Part<'_>]) -> Result<(), BookError> {
        let Sheet { book, block, .. } = self.blank;
        let [mut title, mut copyright, mut contents] = [(); 3].map(|()| self.blank.another());
        let slots =
            parts.iter().map(|part| book.slots(&block, part.section.per_page, part.measure));
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        title.title_page(&self.problems)?;
        self.texts.insert(1, title.scene);
        self.pages = if book.is_bound { CONTENTS_PAGE } else { 1 };
        self.add_own_pages(false)?;
        // The title page of a book that is not bound has the classic rules.
        let classic = Rules::default();
        let mut in_force = (!book.is_bound).then_some(&classic);
        for (part, slots) in parts.iter().zip(slots) {
            if !in_force.is_some_and(|rules| rules.cover(&part.rules)) {
                self.add_rules(part, in_force.is_none())?;
                in_force = Some(&part.rules);
            }
            let run = self.next_run(&part.heading, part.numbers.clone(), slots, true);
            self.list(&run.heading, run.numbers.clone(), run.first_page);
            self.puzzles.push(run);
        }
        for same in parts.chunk_by(|a, b| a.measure.size == b.measure.size) {
            let numbers = same[0].numbers.start..same[same.len() - 1].numbers.end;
            let slots = block.answers(Measure::plain(same[0].measure.size));
            let run =
                self.next_run(book.words.get("answers"), numbers, slots, self.answers.is_empty());
            if run.opens {
                self.list(&run.heading, 0..0, run.first_page);
            }
            self.answers.push(run);
        }
        let mut runs = self.puzzles.iter().chain(&self.answers);
        runs.try_for_each(|run| self.blank.check_labels(run, self.pages))?;
        self.add_own_pages(true)?;
        if book.is_bound {
            copyright.copyright_page()?;
            contents.contents(&self.contents)?;
            contents.page_number(CONTENTS_PAGE);
            self.texts.extend((CONTENTS_PAGE - 1..).zip([copyright.scene, contents.scene]));
            self.pages = self.pages.next_multiple_of(2);
            let cover = || self.blank.cover(&self.problems, &self.contents, self.pages);
            self.cover = book.has_cover.then(cover).transpose()?;
        }
        Ok(())
    }

    fn list(&mut self, name: &str, numbers: Range<usize>, page: usize) {
        self.contents.push(Listed { name: name.to_owned(), numbers, page });
    }

    fn add_own_pages(&mut self, are_at_end: bool) -> Result<(), BookError> {
        for page in self.blank.book.pages.iter().filter(|page| page.is_at_end == are_at_end) {
            self.add_texts(&page.title, self.blank.another().flow(&page.title, &page.text)?.0);
        }
        Ok(())
    }

    fn add_rules(&mut self, part: &Part<'_>, are_first: bool) -> Result<(), BookError> {
        let Book { words, is_bound, .. } = self.blank.book;
        let title = part.section.title.as_ref().filter(|_| !(are_first && part.rules.is_classic()));
        let heading = match title {
            Some(title) => words.with("how_to_play_section", &[("section", title)]),
            None => words.get("how_to_play").to_owned(),
        };
        let sheets = self.blank.another().rules(&heading, part)?;
        // The rules face the first puzzles.
        self.pages += usize::from(*is_bound) * ((self.pages + sheets.len()) % 2);
        // The section's own line in the contents leads to that spread.
        self.add_texts(if *is_bound && title.is_some() { "" } else { &heading }, sheets);
        Ok(())
    }

    fn add_texts(&mut self, name: &str, sheets: Vec<Sheet<'_>>) {
        if !name.is_empty() {
            self.list(name, 0..0, self.pages + 1);
        }
        for mut sheet in sheets {
            self.pages += 1;
            sheet.page_number(self.pages);
            self.texts.insert(self.pages, sheet.scene);
        }
    }

    /// It takes the next pages. In a bound book it opens on the right.
    fn next_run(&mut self, heading: &str, numbers: Range<usize>, slots: Slots, opens: bool) -> Run {
        let first_page = (self.pages + 1) | usize::from(self.blank.book.is_bound && opens);
        let run = Run { heading: heading.to_owned(), numbers, slots, first_page, opens };
        self.pages = run.pages().end - 1;
        run
    }

    /// With the place of its corner. It is blank if a section is waiting for a right-hand one.
    pub(super) fn page(&self, page: usize) -> (Scene, Point) {
        let mut sheet = self.blank.another();
        if let Some(text) = self.texts.get(&page) {
            sheet.scene = text.clone();
        } else if let Some(run) = run_on(&self.puzzles, page) {
            sheet.head_and_number(run, page);
            sheet.puzzles(run, page, &self.problems, &self.answers);
        } else if let Some(run) = run_on(&self.answers, page) {
            sheet.head_and_number(run, page);
            sheet.answers(run, page, &self.problems);
        }
        (sheet.scene, [sheet.block.left[(page + 1) % 2], sheet.block.top])
    }

    /// A part in which each grade stands together has one for each grade.
    pub(super) fn bookmarks(&self) -> Vec<(String, usize)> {
        let (words, grade) = (&self.blank.book.words, |at: usize| self.problems[at].grade());
        let mut marks = vec![(words.get("title_bookmark").to_owned(), 1)];
        for Listed { name, numbers, page } in
            self.contents.iter().filter(|own| own.page <= self.pages)
        {
            let is_first = |&at: &usize| at == numbers.start || grade(at - 1) != grade(at);
            let starts =
                Vec::from_iter(numbers.clone().filter(is_first).take(Grade::ALL.len() + 1));
            let is_once = |own: &Grade| starts.iter().filter(|&&at| grade(at) == *own).count() <= 1;
            if name == words.get("puzzles") && Grade::ALL.iter().all(is_once) {
                let mark = |at| (words.grade(grade(at)).to_owned(), page_of(&self.puzzles, at));
                marks.extend(starts.into_iter().map(mark));
            } else {
                marks.push((name.clone(), *page));
            }
        }
        marks
    }
}
