//! Checks a book, and prints it.

use super::font::Fonts;
use super::layout::Layout;
use super::pagination::page_of;
use super::{Book, BookError, Problem, Section, pdf};
use crate::picture::scene::Typeface;

/// A finished book.
#[derive(Debug)]
#[non_exhaustive]
pub struct Printed<'a> {
    /// The file.
    pub pdf: Vec<u8>,
    /// The wrap-round cover as a PDF file, if the book [has one](Book::has_cover).
    pub cover: Option<Vec<u8>>,
    /// Those of its puzzles, in the order of their numbers.
    pub places: Vec<Place<'a>>,
    /// For the printer of a bound book: the width of its spine, and any warning.
    pub notes: Vec<String>,
}

/// Where a puzzle and its answer are.
#[derive(Debug)]
pub struct Place<'a> {
    /// The puzzle.
    pub problem: &'a Problem,
    /// That of its section.
    pub heading: String,
    /// From 1.
    pub page: usize,
    /// The same for its answer.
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

    /// The same for these sections, whose puzzles may be only [`expected`](Section::expected).
    pub fn check_sections(&self, sections: &[Section]) -> Result<(), BookError> {
        Layout::new(self, &self.fonts_for(sections)?, sections).map(drop)
    }

    /// Refuses a puzzle whose setter has written something that the fonts cannot show.
    pub fn check_problem(&self, problem: &Problem) -> Result<(), BookError> {
        if problem.puzzle().is_only_cells() {
            return Ok(());
        }
        let (fonts, puzzle) = (Fonts::new(self)?, problem.puzzle().definition());
        let (clues, words) =
            (puzzle.backdrop().unit_scene(), [puzzle.credit(" · "), puzzle.own_words()]);
        let mut texts = clues.texts().map(|own| own.0).chain(words.iter().map(String::as_str));
        texts.try_for_each(|text| fonts.check(text, &[Typeface::Regular]))
    }

    /// Every word that it may print with these sections, each after its key.
    pub fn words_for(&self, sections: &[Section]) -> Vec<(String, String)> {
        let rules = self.parts(sections).1.into_iter().flat_map(|part| part.rules.sentences);
        let headings = Vec::from_iter(sections.iter().filter_map(|own| own.title.as_deref()));
        self.words.listed(&headings, &Vec::from_iter(rules))
    }

    /// The PDF file: a title page, the puzzles, and the answers. Equal books are equal files.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check); and [`BookError::Fit`] for more pages than can be bound.
    pub fn print(&self, problems: &[Problem]) -> Result<Vec<u8>, BookError> {
        Ok(self.print_sections(&[self.section_of(problems)])?.pdf)
    }

    /// The same for several sections. Puzzles with other rules than those before get a page of rules.
    pub fn print_sections<'s>(&self, sections: &'s [Section]) -> Result<Printed<'s>, BookError> {
        let fonts = self.fonts_for(sections)?;
        let layout = Layout::new(self, &fonts, sections)?;
        // Printers list bookmarks and metadata among the causes of failure.
        let bookmarks = if self.is_bound { Vec::new() } else { layout.bookmarks() };
        let pages = (1..=layout.pages).map(|page| layout.page(page));
        let pdf = pdf::write(pages, self.paper.size, &fonts, self, &bookmarks)?;
        let cover = layout.cover.clone().map(|(scene, size)| {
            pdf::write([(scene, [0.0; 2])].into_iter(), size, &fonts, self, &[])
        });
        let headings =
            layout.puzzles.iter().flat_map(|run| run.numbers.clone().map(|_| &run.heading));
        let places = headings.zip(&layout.problems).zip(0..).map(|((heading, problem), number)| {
            let [page, answer_page] =
                [&layout.puzzles, &layout.answers].map(|runs| page_of(runs, number));
            Place { problem, heading: heading.clone(), page, answer_page }
        });
        let notes = if self.is_bound { self.notes_for_printer(layout.pages) } else { Vec::new() };
        Ok(Printed { pdf, cover: cover.transpose()?, places: places.collect(), notes })
    }

    fn section_of(&self, problems: &[Problem]) -> Section {
        Section { problems: problems.to_vec(), per_page: Some(self.per_page), ..Section::default() }
    }

    /// Its fonts, unless they cannot show one of its texts.
    fn fonts_for(&self, sections: &[Section]) -> Result<Fonts<'_>, BookError> {
        let (fonts, words) = (Fonts::new(self)?, Vec::from_iter(self.words.replacements()));
        fonts.check(self.title, &[Typeface::Title])?;
        ([self.subtitle, self.author, self.copyright].into_iter().flatten())
            .chain(words.iter().map(String::as_str))
            .chain(self.pages.iter().flat_map(|page| [&*page.title, &*page.text]))
            .chain(sections.iter().filter_map(|section| section.title.as_deref()))
            .try_for_each(|text| fonts.check(text, &[Typeface::Regular, Typeface::Bold]))?;
        sections
            .iter()
            .flat_map(|own| &own.problems)
            .try_for_each(|own| self.check_problem(own))?;
        Ok(fonts)
    }
}
