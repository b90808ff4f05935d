//! Puts the pages together.

use std::collections::BTreeMap;

use super::design::{Block, GUTTERS, Measure};
use super::font::Fonts;
use super::front::Listed;
use super::pagination::{Part, Run, page_of, run_on, unseen};
use super::pdf::Document;
use super::sheet::Sheet;
use super::{Book, BookError, Entry, Problem, Section, paint};
use crate::Grade;
use crate::picture::scene::Scene;

/// After the title page and the copyright page.
const CONTENTS_PAGE: usize = 3;

/// All but the pages of boards, which are drawn one at a time.
struct Layout {
    block: Block,
    /// By their pages.
    texts: BTreeMap<usize, Scene>,
    puzzles: Vec<Run>,
    answers: Vec<Run>,
    contents: Vec<Listed>,
    pages: usize,
}

/// A finished book.
#[derive(Debug)]
#[doc(hidden)]
pub struct Printed<'a> {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// In the order of their numbers.
    pub places: Vec<Place<'a>>,
}

/// Where a puzzle and its answer are.
#[derive(Debug)]
#[doc(hidden)]
pub struct Place<'a> {
    pub entry: &'a Entry,
    pub heading: String,
    pub page: usize,
    pub answer_page: usize,
}

impl Book<'_> {
    /// Refuses what cannot be printed, before any puzzle is made for it.
    pub fn check(&self) -> Result<(), BookError> {
        self.check_count(0)
    }

    /// The same for a book of so many puzzles. Sections may still add a few pages too many.
    pub fn check_count(&self, count: usize) -> Result<(), BookError> {
        self.check_sections(&[Section { expected: count, ..self.section_of(&[]) }])
    }

    #[doc(hidden)]
    pub fn check_sections(&self, sections: &[Section]) -> Result<(), BookError> {
        let (entries, parts) = self.parts(sections);
        self.lay_out(&Fonts::new(self)?, &entries, &parts).map(drop)
    }

    /// Every word that it may print with these sections, by its key.
    #[doc(hidden)]
    pub fn words_for(&self, sections: &[Section]) -> Vec<(String, String)> {
        let rules = self.parts(sections).1.into_iter().flat_map(|part| part.rules);
        self.words.listed(&Vec::from_iter(rules))
    }

    /// The PDF file: a title page, the puzzles, and the answers. Equal books are equal files.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check); and [`BookError::Fit`] for more pages than can be bound.
    pub fn print(&self, problems: &[Problem]) -> Result<Vec<u8>, BookError> {
        Ok(self.print_sections(&[self.section_of(problems)])?.pdf)
    }

    #[doc(hidden)]
    pub fn print_sections<'s>(&self, sections: &'s [Section]) -> Result<Printed<'s>, BookError> {
        let (mut fonts, (entries, parts)) = (Fonts::new(self)?, self.parts(sections));
        let (mut layout, mut document) = (self.lay_out(&fonts, &entries, &parts)?, Document::new());
        for page in 1..=layout.pages {
            let text = layout.texts.remove(&page);
            let scene = text.unwrap_or_else(|| self.boards(page, &layout, &entries, &fonts));
            let corner = [layout.block.left[(page + 1) % 2], self.paper.size[1] - layout.block.top];
            document.add_page(&paint::contents(&scene, corner, 1.0, &mut fonts));
        }
        let fonts = fonts.embed(&mut document)?;
        // Printers list bookmarks and metadata among the causes of failure.
        let about = (!self.is_bound).then(|| (self, self.bookmarks(&layout, &entries)));
        let pdf = document.finish(self.paper.size, self.is_bound, about, &fonts);
        let numbered =
            layout.puzzles.iter().flat_map(|run| run.numbers.clone().map(move |own| (run, own)));
        let places = numbered.zip(entries).map(|((run, number), entry)| {
            let [page, answer_page] =
                [&layout.puzzles, &layout.answers].map(|runs| page_of(runs, number));
            Place { entry, heading: run.heading.clone(), page, answer_page }
        });
        Ok(Printed { pdf, pages: layout.pages, places: places.collect() })
    }

    fn section_of(&self, problems: &[Problem]) -> Section {
        let entries = problems.iter().map(Entry::from).collect();
        Section { entries, per_page: Some(self.per_page), ..Section::default() }
    }

    /// The gutter depends on the number of pages, and that on the gutter.
    fn lay_out(
        &self,
        fonts: &Fonts<'_>,
        entries: &[&Entry],
        parts: &[Part<'_>],
    ) -> Result<Layout, BookError> {
        let titles = parts.iter().map(|part| &*part.heading);
        let own = self.pages.iter().flat_map(|page| [&*page.title, &*page.text]);
        titles
            .chain(own)
            .chain(self.words.replacements())
            .try_for_each(|text| fonts.check(text))?;
        let mut pages = 0;
        for (most, gutter) in GUTTERS {
            self.check_margins(gutter, pages)?;
            let layout = self.lay_out_in(Block::new(self, gutter), fonts, entries, parts)?;
            pages = layout.pages;
            if !self.is_bound || pages <= most {
                return Ok(layout);
            }
        }
        let most = GUTTERS[GUTTERS.len() - 1].0;
        Err(BookError::Fit(format!(
            "the book would have {pages} pages or more, and no more than {most} can be bound: choose fewer puzzles, or more on a page"
        )))
    }

    fn lay_out_in(
        &self,
        block: Block,
        fonts: &Fonts<'_>,
        entries: &[&Entry],
        parts: &[Part<'_>],
    ) -> Result<Layout, BookError> {
        let sheet = || Sheet::new(&block, fonts, &self.words);
        let slots =
            parts.iter().map(|part| self.slots(&block, part.section.per_page, part.measure));
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        let (texts, puzzles, answers, contents) = Default::default();
        let mut layout = Layout { block, texts, puzzles, answers, contents, pages: 1 };
        let mut title = sheet();
        title.title_page(self, entries)?;
        layout.texts.insert(1, title.scene);
        layout.pages = if self.is_bound { CONTENTS_PAGE } else { 1 };
        let own_pages = |layout: &mut Layout, are_at_end: bool| {
            self.pages.iter().filter(|page| page.is_at_end == are_at_end).try_for_each(|page| {
                self.add_texts(layout, &page.title, sheet().flow(&page.title, &page.text)?.0);
                Ok(())
            })
        };
        own_pages(&mut layout, false)?;
        // The title page of a book that is not bound has the classic rules.
        let mut told = (!self.is_bound).then_some(&[][..]);
        for (part, slots) in parts.iter().zip(slots) {
            let rules = &part.rules[..];
            if !told.is_some_and(|told| {
                unseen(told) == unseen(rules) && rules.iter().all(|own| told.contains(own))
            }) {
                let heading = match &part.section.title {
                    Some(title) if !rules.is_empty() || told.is_some() => {
                        self.words.with("how_to_play_section", &[("section", title)])
                    }
                    _ => self.words.get("how_to_play").to_owned(),
                };
                let sheets = sheet().rules(&heading, part)?;
                // The rules face the first puzzles.
                layout.pages += usize::from(self.is_bound) * ((layout.pages + sheets.len()) % 2);
                self.add_texts(&mut layout, &heading, sheets);
                told = Some(rules);
            }
            let (heading, numbers) = (part.heading.clone(), part.numbers.clone());
            let run = self
                .add_run(&mut layout, Run { heading, numbers, slots, first_page: 0, opens: true });
            layout.contents.push(Listed {
                name: run.heading.clone(),
                numbers: run.numbers.clone(),
                page: run.first_page,
            });
            layout.puzzles.push(run);
        }
        let heading = self.words.get("answers");
        for (index, same) in parts.chunk_by(|a, b| a.measure.size == b.measure.size).enumerate() {
            let numbers = same[0].numbers.start..same[same.len() - 1].numbers.end;
            let (slots, opens) = (block.answers(Measure::plain(same[0].measure.size)), index == 0);
            let run = self.add_run(
                &mut layout,
                Run { heading: heading.to_owned(), numbers, slots, first_page: 0, opens },
            );
            layout.contents.extend(opens.then(|| Listed {
                name: run.heading.clone(),
                numbers: 0..0,
                page: run.first_page,
            }));
            layout.answers.push(run);
        }
        let last_page = layout.pages;
        layout
            .puzzles
            .iter()
            .chain(&layout.answers)
            .try_for_each(|run| sheet().check_labels(run, last_page))?;
        own_pages(&mut layout, true)?;
        if self.is_bound {
            let (mut copyright, mut contents) = (sheet(), sheet());
            copyright.copyright_page(self)?;
            contents.contents(&layout.contents)?;
            contents.folio(CONTENTS_PAGE, true);
            layout
                .texts
                .extend([(CONTENTS_PAGE - 1, copyright.scene), (CONTENTS_PAGE, contents.scene)]);
            layout.pages = layout.pages.next_multiple_of(2);
        }
        Ok(layout)
    }

    fn add_texts(&self, layout: &mut Layout, name: &str, sheets: Vec<Sheet<'_>>) {
        let listed = Listed { name: name.to_owned(), numbers: 0..0, page: layout.pages + 1 };
        layout.contents.extend((!name.is_empty()).then_some(listed));
        for mut sheet in sheets {
            layout.pages += 1;
            sheet.folio(layout.pages, self.is_bound);
            layout.texts.insert(layout.pages, sheet.scene);
        }
    }

    /// Gives it its pages. In a bound book it opens on the right.
    fn add_run(&self, layout: &mut Layout, mut run: Run) -> Run {
        run.first_page = (layout.pages + 1) | usize::from(self.is_bound && run.opens);
        layout.pages = run.pages().end - 1;
        run
    }

    /// A page without text. It is blank if a section is waiting for a right-hand one.
    fn boards(&self, page: usize, layout: &Layout, entries: &[&Entry], fonts: &Fonts<'_>) -> Scene {
        let mut sheet = Sheet::new(&layout.block, fonts, &self.words);
        if let Some(run) = run_on(&layout.puzzles, page) {
            sheet.furniture(self, run, page);
            sheet.puzzles(run, page, entries, &layout.answers);
        } else if let Some(run) = run_on(&layout.answers, page) {
            sheet.furniture(self, run, page);
            sheet.answers(run, page, entries);
        }
        sheet.scene
    }

    /// A part in which each grade stands together has one for each grade.
    fn bookmarks(&self, layout: &Layout, entries: &[&Entry]) -> Vec<(String, usize)> {
        let mut marks = vec![(self.words.get("title_bookmark").to_owned(), 1)];
        for Listed { name, numbers, page } in
            layout.contents.iter().filter(|own| own.page <= layout.pages)
        {
            let is_first = |&number: &usize| {
                number == numbers.start || entries[number - 1].grade() != entries[number].grade()
            };
            let starts =
                Vec::from_iter(numbers.clone().filter(is_first).take(Grade::ALL.len() + 1));
            let is_once = |grade: &Grade| {
                starts.iter().filter(|&&at| entries[at].grade() == *grade).count() <= 1
            };
            if name == self.words.get("puzzles") && Grade::ALL.iter().all(is_once) {
                let mark = |at: usize| {
                    (self.words.grade(entries[at].grade()).to_owned(), page_of(&layout.puzzles, at))
                };
                marks.extend(starts.into_iter().map(mark));
            } else {
                marks.push((name.clone(), *page));
            }
        }
        marks
    }
}
