//! What a plan says, with each value checked. `docs/books.md` has the format, which every later
//! version must read.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold::book::{Book, BookError, Length, Page, Words};
use ninefold::variant::Kinds;
use ninefold::{Grade, Recipe};

use super::flags::USUAL_COUNT;
use super::table::Table;
use crate::command::failure::{Failure, name_of};
use crate::command::files::{Input, Reading};
use crate::command::streams::Source;
use crate::command::{names, order};

/// The book is put together in memory, and so many make a third of a million pages.
const MOST_PUZZLES: u64 = 1_000_000;
/// Bytes: some hundred pages of the author's own.
const LONGEST_PLAN: u64 = 1 << 20;

const KEYS: [&str; 16] = [
    "version",
    "title",
    "subtitle",
    "author",
    "copyright",
    "font",
    "font_digits",
    "paper",
    "margin",
    "inner_margin",
    "bound",
    "large_print",
    "seed",
    "skip",
    "time_limit",
    "against",
];
const OF_ANY_SECTION: [&str; 6] = ["title", "count", "variant", "grade", "rating", "per_page"];
const OF_NEW_PUZZLES: [&str; 5] = ["clues", "symmetry", "technique", "attempts", "files"];
const OF_FILES: [&str; 3] = ["files", "column", "input_format"];

pub(super) struct Plan<'t> {
    pub(super) table: &'t Table,
    /// The title, the subtitle, the author and the copyright page.
    texts: [Option<String>; 4],
    font: Option<Vec<u8>>,
    pub(super) seed: Option<u64>,
    pub(super) skip: u64,
    pub(super) time_limit: Option<Duration>,
    pub(super) against: Vec<PathBuf>,
    pub(super) sections: Vec<Wanted<'t>>,
}

/// A section before it has its puzzles.
pub(super) struct Wanted<'t> {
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
        return Err(Failure::Usage(format!(
            "{name}:{}: this is not UTF-8: save the plan as that",
            index + 1
        )));
    }
    Table::parse(path, &text)
}

fn one_line(table: &Table, key: &str) -> Result<Option<String>, Failure> {
    Ok(table.get::<String>(key)?.map(|text| text.replace(['\n', '\r', '\t'], " ")))
}

impl<'t> Wanted<'t> {
    fn new(table: &'t Table) -> Result<Self, Failure> {
        let files = table.paths("files");
        let own = if files.is_empty() { &OF_NEW_PUZZLES[..] } else { &OF_FILES };
        table.allow_only(&[&OF_ANY_SECTION, own].concat(), &[])?;
        let mut recipe = Recipe::default();
        (recipe.grade, recipe.technique) = (table.get::<Grade>("grade")?, table.get("technique")?);
        (recipe.clues, recipe.ratings) =
            (table.read("clues", order::clues)?, table.read("rating", order::ratings)?);
        recipe.symmetry = table.get("symmetry")?.unwrap_or_default();
        recipe.attempts = table.number("attempts")?.unwrap_or(recipe.attempts);
        let (count, kinds) = (table.number("count")?, table.get::<Kinds>("variant")?);
        if !files.is_empty() && kinds.is_some_and(|kinds| kinds.has_clues()) {
            return Err(table.fault(
                "variant",
                "only rules for the whole board can be added to a file's puzzles",
            ));
        }
        let per_page = table.number("per_page")?;
        if let Some(count) = per_page.filter(|count| ![1, 2, 4, 6].contains(count)) {
            return Err(table.fault("per_page", BookError::PerPage(count)));
        }
        let (column, input_format) =
            (table.get("column")?, table.read("input_format", names::input_format)?);
        Ok(Self {
            table,
            title: one_line(table, "title")?,
            count: count.or(files.is_empty().then_some(USUAL_COUNT)),
            kinds,
            recipe,
            per_page,
            source: (!files.is_empty()).then_some(Source {
                files,
                input_format,
                column,
                ..Source::default()
            }),
        })
    }
}

impl<'t> Plan<'t> {
    pub(super) fn new(table: &'t Table) -> Result<Self, Failure> {
        if table.number::<u64>("version")?.is_some_and(|version| version != 1) {
            return Err(table.fault("version", "this ninefold reads plans of version 1"));
        }
        table.allow_only(&KEYS, &["section", "page", "words"])?;
        let sections = table.tables("section").map(Wanted::new).collect::<Result<Vec<_>, _>>()?;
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
        let copyright = Some(table.texts("copyright")).filter(|lines| !lines.is_empty());
        let copyright = copyright.map(|lines| lines.join("\n").replace('\t', " "));
        let font = table.paths("font").first().map(|path| bytes_of(path, "a font", u64::MAX));
        Ok(Self {
            table,
            texts: [
                one_line(table, "title")?,
                one_line(table, "subtitle")?,
                one_line(table, "author")?,
                copyright,
            ],
            font: font.transpose()?,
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
        for key in
            ["copyright", "inner_margin"].into_iter().filter(|key| !table.texts(key).is_empty())
        {
            book.is_bound
                .then_some(())
                .ok_or_else(|| table.fault(key, "this is for a book with bound = true"))?;
        }
        let fault = |table: &Table, key: &str, error: BookError| match error {
            BookError::Character(_) => table.fault(
                key,
                format_args!("{error}: name one that can with --font, or `font` in a plan"),
            ),
            BookError::Font(_) => self.table.fault("font", error),
            _ => table.fault(key, error),
        };
        for (key, text) in ["title", "subtitle", "author", "copyright"].into_iter().zip(&self.texts)
        {
            book.check_letters(text.as_deref().unwrap_or_default())
                .map_err(|error| fault(table, key, error))?;
        }
        let printable = |table: &Table, key: &str| {
            let text = table.get::<String>(key)?.unwrap_or_default().replace('\t', " ");
            book.check_text(&text).map(|()| text).map_err(|error| fault(table, key, error))
        };
        let (mut words, mut pages) = (Words::default(), Vec::new());
        for own in table.tables("words") {
            own.allow_tables(&[])?;
            for key in own.keys() {
                words.set(key, &printable(own, key)?).map_err(|cause| own.fault(key, cause))?;
            }
        }
        for own in table.tables("page") {
            own.allow_only(&["title", "text", "place"], &[])?;
            let is_at_end = own.read("place", |place| match place {
                "front" | "back" => Ok(place == "back"),
                _ => Err("expected front or back"),
            })?;
            let (title, text) =
                (printable(own, "title")?.replace('\n', " "), printable(own, "text")?);
            pages.push(Page { title, text, is_at_end: is_at_end.unwrap_or(false) });
        }
        self.sections.iter().try_for_each(|section| printable(section.table, "title").map(drop))?;
        (book.words, book.pages) = (words, pages);
        Ok(book)
    }
}
