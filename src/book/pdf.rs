//! Scenes as a PDF file. It holds no date and no random id, so equal books are equal files.

use pdf_writer::types::PageLayout;
use pdf_writer::{Finish, Rect, Ref, TextStr};

use super::font::Fonts;
use super::measures::{CRAMPED_CLUE, LEAST_TYPE, THIN};
use super::objects::Objects;
use super::paint::{self, FONT_NAMES};
use super::subset::Subset;
use super::{Book, BookError};
use crate::picture::Picture;
use crate::picture::backdrop::Press;
use crate::picture::scene::{Point, Scene};

impl Picture {
    /// A PDF file of one page, whose width in points is the picture's [`size`](Self::size). As in a book,
    /// no line is under 0.75 points and no type under 7, and a solution is drawn without the clues.
    ///
    /// # Errors
    ///
    /// If it is too small for such type, or its font lacks a character of the caption.
    pub fn pdf(&self) -> Result<Vec<u8>, BookError> {
        let press = Press { is_print: true, thinnest_line: THIN, ..Press::default() };
        let ((scene, extent, scale), book) =
            (self.scene(Press { smallest_type: LEAST_TYPE, ..press }), Book::new(""));
        let least = (LEAST_TYPE / (CRAMPED_CLUE * self.smallest_figure(press))).ceil();
        if (extent[0] * scale).round() < least {
            return Err(BookError::Fit(format!(
                "this picture is too small to print: type of {LEAST_TYPE} pt needs a size of {least} or more"
            )));
        }
        let (fonts, mut page) = (Fonts::new(&book)?, Scene::default());
        if let Some(lack) = scene.texts().find_map(|(text, style)| fonts[style.face].lacks(text)) {
            return Err(BookError::Character(lack));
        }
        page.place(scene, scale, |point| point.map(|at| at * scale));
        let size = extent.map(|side| side * scale);
        write([(page, [0.0; 2])].into_iter(), size, &fonts, &book, &[])
    }
}

/// Each scene comes with the place of its corner on its page, and each bookmark with its page from 1.
/// A file without bookmarks has no metadata either.
pub(super) fn write(
    scenes: impl Iterator<Item = (Scene, Point)>,
    [width, height]: [f32; 2],
    fonts: &Fonts<'_>,
    book: &Book<'_>,
    bookmarks: &[(String, usize)],
) -> Result<Vec<u8>, BookError> {
    let (mut objects, mut subsets) = (Objects::new(), <[Subset; 3]>::default());
    let contents = Vec::from_iter(scenes.map(|(scene, [left, top])| {
        objects.stream(&paint::contents(&scene, [left, height - top], fonts, &mut subsets), |_| ())
    }));
    let tagged = subsets.iter().zip(&fonts.all).zip(["NINEAA", "NINEAB", "NINEAC"]);
    let embedded = tagged.map(|((subset, font), tag)| subset.embed(font, &mut objects, tag));
    let embedded = embedded.collect::<Result<Vec<_>, _>>()?;
    let [catalog, tree] = [(); 2].map(|()| objects.reserve());
    let pages = Vec::from_iter(contents.iter().map(|_| objects.reserve()));
    for (&id, content) in pages.iter().zip(contents) {
        let mut page = objects.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        page.resources().fonts().pairs(FONT_NAMES.into_iter().zip(embedded.iter().copied()));
    }
    let outline = (!bookmarks.is_empty()).then(|| objects.describe(book, bookmarks, &pages));
    objects.pdf.pages(tree).count(pages.len() as i32).kids(pages);
    let spread = if book.is_bound { PageLayout::TwoPageRight } else { PageLayout::SinglePage };
    let mut root = objects.pdf.catalog(catalog);
    root.pages(tree).page_layout(spread);
    outline.map(|outline| root.outlines(outline));
    root.finish();
    Ok(objects.pdf.finish())
}

impl Objects {
    /// Returns the outline.
    fn describe(&mut self, book: &Book<'_>, bookmarks: &[(String, usize)], pages: &[Ref]) -> Ref {
        let [outline, info] = [(); 2].map(|()| self.reserve());
        let items: Vec<Ref> = bookmarks.iter().map(|_| self.reserve()).collect();
        for (index, (name, page)) in bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(items[index]);
            item.parent(outline).title(TextStr(name));
            items[..index].last().map(|&previous| item.prev(previous));
            items.get(index + 1).map(|&next| item.next(next));
            item.dest().page(pages[page - 1]).fit();
        }
        let (first, last) = (items[0], items[items.len() - 1]);
        self.pdf.outline(outline).first(first).last(last).count(items.len() as i32);
        let mut about = self.pdf.document_info(info);
        about.title(TextStr(book.title)).producer(TextStr("ninefold"));
        book.author.map(|author| about.author(TextStr(author)));
        book.subtitle.map(|subtitle| about.subject(TextStr(subtitle)));
        outline
    }
}
