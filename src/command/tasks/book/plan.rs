//! What a plan says, with each value checked. `docs/books.md` has the format, which every later
//! version must read.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold::Recipe;
use ninefold::book::{Book, BookError, Length, Page};
use ninefold::variant::{Kinds, Share};

use super::options::colour;
use super::table::Table;
use crate::command::failure::{Failure, name_of};
use crate::command::files::{Input, Reading};
use crate::command::streams::Source;
use crate::command::{names, order};

pub(super) const USUAL_COUNT: u64 = 24;
/// The book is put together in memory, and so many make a third of a million pages.
const MOST_PUZZLES: u64 = 1_000_000;
/// Bytes: some hundred pages of the author's own.
const LONGEST_PLAN: u64 = 1 << 20;

const KEYS: &str = "version, title, subtitle, author, copyright, language, font, font_digits, paper, \
    margin, inner_margin, bound, cream, cover_colour, large_print, seed, skip, time_limit, against";
const OF_ANY_SECTION: &str = "title, count, variant, grade, rating, per_page";
const OF_NEW_PUZZLES: &str = "clues, symmetry, technique, attempts, files";
const OF_FILES: &str = "files, column, input_format";

pub(super) struct Plan<'t> {
    pub(super) table: &'t Table,
    /// The title, the subtitle, the author and the copyright page.
    texts: [Option<String>; 4],
    font: Option<Vec<u8>>,
    /// Under version 1, seeds gave other variants.
    pub(super) version: u64,
    pub(super) seed: Option<u64>,
    pub(super) skip: u64,
    pub(super) time_limit: Option<Duration>,
    pub(super) against: Vec<PathBuf>,
    pub(super) sections: Vec<SectionPlan<'t>>,
}

/// A section before it has its puzzles, or that part of it which has one grade.
#[derive(Clone)]
pub(super) struct SectionPlan<'t> {
    pub(super) table: &'t Table,
    pub(super) title: Option<String>,
    /// Only a section from files may go without.
    pub(super) count: Option<u64>,
    pub(super) kinds: Option<Kinds>,
    pub(super) recipe: Recipe,
    pub(super) per_page: Option<usize>,
    pub(super) source: Option<Source>,
}

fn bytes_of(path: &Path, expected: &str, most: u64) -> Result<Vec<u8>, Failure> {
    let (input, mut bytes) = (Input::new(path, Reading::Beforehand)?, Vec::new());
    let read = input.open(expected).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| input.unreadable(&error))
}

pub(super) fn read(path: &Path) -> Result<Table, Failure> {
    let (bytes, name) = (bytes_of(path, "a plan", LONGEST_PLAN + 1)?, name_of(path));
    if bytes.len() as u64 > LONGEST_PLAN {
        return Err(Failure::Usage(format!("{name}: a plan may have 1 MiB, and this has more")));
    }
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(index) = text.lines().position(|line| is_damaged && line.contains('\u{fffd}')) {
        let line = index + 1;
        return Err(Failure::Usage(format!(
            "{name}:{line}: this is not UTF-8: save the plan as that"
        )));
    }
    Table::parse(path, &text)
}

fn one_line(table: &Table, key: &str) -> Result<Option<String>, Failure> {
    Ok(table.get::<String>(key)?.map(|text| text.replace(['\n', '\r', '\t'], " ")))
}

impl<'t> SectionPlan<'t> {
    /// One for each grade.
    fn all(table: &'t Table) -> Result<Vec<Self>, Failure> {
        let files = table.paths("files");
        let own = if files.is_empty() { OF_NEW_PUZZLES } else { OF_FILES };
        table.allow_only(&format!("{OF_ANY_SECTION}, {own}"), &[])?;
        let mut recipe = Recipe::default();
        (recipe.clues, recipe.ratings) =
            (table.read("clues", order::clues)?, table.read("rating", order::ratings)?);
        (recipe.technique, recipe.shape_symmetry) =
            (table.get("technique")?, table.get("symmetry")?);
        recipe.symmetry = recipe.shape_symmetry.unwrap_or_default();
        recipe.attempts = table.number("attempts")?.unwrap_or(recipe.attempts);
        let (count, kinds) = (table.number("count")?, table.get::<Kinds>("variant")?);
        if !files.is_empty() && kinds.is_some_and(|kinds| kinds.has_clues()) {
            let cause = "only rules for the whole board can be added to a file's puzzles";
            return Err(table.fault("variant", cause));
        }
        let per_page = table.number("per_page")?;
        if let Some(count) = per_page.filter(|count| ![1, 2, 4, 6].contains(count)) {
            return Err(table.fault("per_page", BookError::PerPage(count)));
        }
        let (column, input_format) =
            (table.get("column")?, table.read("input_format", names::input_format)?);
        let (title, is_new) = (one_line(table, "title")?, files.is_empty());
        let source = (!is_new).then(|| Source { files, input_format, column, ..Source::default() });
        let list = |text: &str| text.split(',').map(str::parse).collect::<Result<Vec<Share>, _>>();
        let shares = table.read("grade", list)?.unwrap_or_default();
        let stages = Share::stages(&shares, 0, count, USUAL_COUNT);
        let is_counted = is_new || count.is_some() || shares.iter().any(|own| own.count.is_some());
        let mut all: Vec<Self> = Vec::new();
        for (numbers, grade) in stages.map_err(|cause| table.fault("", cause))? {
            if is_counted || all.iter().all(|earlier| earlier.recipe.grade != grade) {
                let (title, source, mut recipe) = (title.clone(), source.clone(), recipe.clone());
                let count = is_counted.then_some(numbers.end - numbers.start);
                recipe.grade = grade;
                all.push(Self { table, title, count, kinds, recipe, per_page, source });
            }
        }
        Ok(all)
    }
}

/// The error, with what the user can do about a missing letter.
pub(super) fn with_remedy(error: &BookError) -> String {
    match error {
        BookError::Character(_) => {
            format!("{error}: name one that can with --font, or `font` in a plan")
        }
        _ => error.to_string(),
    }
}

impl<'t> Plan<'t> {
    pub(super) fn new(table: &'t Table) -> Result<Self, Failure> {
        let version = table.number::<u64>("version")?.unwrap_or(1);
        if !(1..=2).contains(&version) {
            return Err(table.fault("version", "this ninefold reads plans of version 1 or 2"));
        }
        table.allow_only(KEYS, &["section", "page", "words"])?;
        let sections =
            table.tables("section").map(SectionPlan::all).collect::<Result<Vec<_>, _>>()?.concat();
        let counts = sections.iter().map(|section| section.count.unwrap_or(1));
        let (total, skip) =
            (counts.fold(0, u64::saturating_add), table.number::<u64>("skip")?.unwrap_or(0));
        if !(1..=MOST_PUZZLES).contains(&total) {
            let cause = format!("a book holds from 1 to {MOST_PUZZLES} puzzles");
            let largest = sections.iter().max_by_key(|section| section.count);
            return Err(largest.map_or_else(
                || table.fault("", "the plan has no [[section]]"),
                |own| own.table.fault("count", cause),
            ));
        }
        skip.checked_add(total).ok_or_else(|| table.fault("skip", "it is too large"))?;
        let [title, subtitle, author] =
            ["title", "subtitle", "author"].map(|key| one_line(table, key));
        let copyright = Some(table.texts("copyright")).filter(|lines| !lines.is_empty());
        let font = table.paths("font").first().map(|path| bytes_of(path, "a font", u64::MAX));
        Ok(Self {
            table,
            texts: [title?, subtitle?, author?, copyright.map(|lines| lines.join("\n"))],
            font: font.transpose()?,
            version,
            seed: table.number("seed")?,
            skip,
            time_limit: table.read("time_limit", order::seconds)?,
            against: table.paths("against"),
            sections,
        })
    }

    /// All but its puzzles. Each text is checked against the fonts.
    pub(super) fn book(&self) -> Result<Book<'_>, Failure> {
        let (table, [title, subtitle, author, copyright]) =
            (self.table, self.texts.each_ref().map(Option::as_deref));
        let mut book = Book::new(title.unwrap_or("Sudoku"));
        (book.subtitle, book.author, book.copyright) = (subtitle, author, copyright);
        (book.font, book.has_font_digits) = (self.font.as_deref(), table.is_set("font_digits")?);
        book.paper = table.get("paper")?.unwrap_or(book.paper);
        book.margins = [table.get::<Length>("margin")?, table.get("inner_margin")?];
        (book.is_bound, book.is_large_print) =
            (table.is_set("bound")?, table.is_set("large_print")?);
        book.is_cream = table.is_set("cream")?;
        book.cover_colour = table.read("cover_colour", colour)?.unwrap_or(book.cover_colour);
        book.words = table.get("language")?.unwrap_or_default();
        let is_given = |key: &&str| !book.is_bound && !table.texts(key).is_empty();
        if let Some(key) =
            ["copyright", "inner_margin", "cream", "cover_colour"].into_iter().find(is_given)
        {
            return Err(table.fault(key, "this is for a book with bound = true"));
        }
        let text =
            |table: &Table, key: &str| table.get::<String>(key).map(Option::unwrap_or_default);
        for own in table.tables("words") {
            own.allow_tables(&[])?;
            for key in own.keys() {
                let word = text(own, key)?.replace('\t', " ");
                book.words.set(key, &word).map_err(|cause| own.fault(key, cause))?;
            }
        }
        for own in table.tables("page") {
            own.allow_only("title, text, place", &[])?;
            let is_at_end = own.read("place", |place| match place {
                "front" | "back" => Ok(place == "back"),
                _ => Err("expected front or back"),
            })?;
            let (title, text) = (one_line(own, "title")?.unwrap_or_default(), text(own, "text")?);
            book.pages.push(Page { title, text, is_at_end: is_at_end.unwrap_or(false) });
        }
        book.check_sections(&[]).map_err(|error| self.fault(table, error))?;
        Ok(book)
    }

    /// An error of this part of the plan, at the key that has caused it if that is known.
    pub(super) fn fault(&self, part: &Table, error: BookError) -> Failure {
        let culprit = match error {
            BookError::Font(_) => Some((self.table, "font")),
            BookError::Character(letter) | BookError::Script(letter) => part.text_with(letter),
            _ => None,
        };
        let (table, key) = culprit.unwrap_or((part, ""));
        table.fault(key, with_remedy(&error))
    }
}
