//! A puzzle's rules in words. Each sentence has a key, by which a book can replace it.

use super::Definition;
use super::cells::Cell;
use super::layout::Layout;
use super::rules::{Kind, Rule, SKYSCRAPER, Shape};
use crate::logic::words::all;
use crate::variant::geometry::symbol;

const HOUSES: [(&str, &str); 3] = [
    ("houses", "Each row and column holds the digits {least} to {size} once."),
    ("houses_with_boxes", "Each row, column and box holds the digits {least} to {size} once."),
    ("houses_with_regions", "Each row, column and region holds the digits {least} to {size} once."),
];
/// The same where some lack a digit.
const UNITS: [(&str, &str); 3] = [
    ("no_repeats", "The digits are {least} to {size}, and none repeats in a row or a column."),
    (
        "no_repeats_with_boxes",
        "The digits are {least} to {size}, and none repeats in a row, a column or a box.",
    ),
    (
        "no_repeats_with_regions",
        "The digits are {least} to {size}, and none repeats in a row, a column or a region.",
    ),
];
/// The same for a board with letters in place of digits.
const SYMBOLS: [(&str, &str); 3] = [
    ("symbols", "The letters are {letters}, and none repeats in a row or a column."),
    (
        "symbols_with_boxes",
        "The letters are {letters}, and none repeats in a row, a column or a box.",
    ),
    (
        "symbols_with_regions",
        "The letters are {letters}, and none repeats in a row, a column or a region.",
    ),
];
const VALUES: (&str, &str) = ("symbol_values", "The letters count as digits: {letters}.");
/// The kinds of rule that only tell digits apart, so that the letters need no values.
const WITHOUT_VALUES: &str = "diagonal+ diagonal- antiknight antiking disjointgroups extraregion clone samedigits palindrome";
const WORD: (&str, &str) = ("hidden_word", "The shaded cells spell a word.");
const GRIDS: (&str, &str) =
    ("grids", "Each of the overlapping grids has its own rows and columns.");
const PLOTS: (&str, &str) = ("empty_plots", "Among skyscrapers, a 0 is never seen.");
const LETTERS: (&str, &str) = ("letters", "The letters go on from 9, so that A counts as 10.");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    pub(crate) key: String,
    /// It may have [fields](Self::FIELDS).
    pub(crate) template: String,
    symbols: String,
    value: usize,
    /// Its cells or its letters.
    list: String,
    /// Whether a board shows nothing of it, or only its lines.
    #[cfg_attr(not(feature = "book"), allow(dead_code, reason = "only books sort puzzles by it"))]
    pub(crate) is_for_whole_board: bool,
}

impl Sentence {
    /// The first two stand for the least digit and the greatest.
    #[cfg(feature = "book")]
    pub(crate) const FIELDS: &str = "{least}{size}{value}{cells}{letters}";

    fn plain(key: &str, template: &str, layout: &Layout, is_for_whole_board: bool) -> Self {
        let (key, template) = (key.to_owned(), template.to_owned());
        let symbols = layout.geometry.symbols().to_owned();
        Self { key, template, symbols, value: 0, list: String::new(), is_for_whole_board }
    }

    /// In these words, which may be its own, and with this one before the last item of a list.
    pub(crate) fn said(&self, template: &str, and: &str) -> String {
        // A setter's own words have no key, and no fields.
        if self.key.is_empty() {
            return template.to_owned();
        }
        let list = self.list.replace(" and ", &format!(" {and} "));
        let text = template.replace("{value}", &self.value.to_string());
        let text = text.replace("{cells}", &list).replace("{letters}", &list);
        let (least, greatest) = (&self.symbols[..1], &self.symbols[self.symbols.len() - 1..]);
        text.replace("{least}", least).replace("{size}", greatest).replace(" 2 times", " twice")
    }

    pub(crate) fn text(&self) -> String {
        self.said(&self.template, "and")
    }

    /// Every key, with its words for a picture in black.
    #[cfg(feature = "book")]
    pub(crate) fn templates() -> impl Iterator<Item = (String, String)> {
        let named = super::rules::KINDS.iter().filter(|kind| !kind.sentence.is_empty());
        let of_kinds = named.flat_map(|kind| {
            [false, true].map(|has| (kind.key_for(has), kind.template(has, true)))
        });
        let of_boards = [HOUSES, UNITS, SYMBOLS].into_iter().flatten();
        let of_boards = of_boards.chain([VALUES, WORD, GRIDS, PLOTS, LETTERS]);
        of_boards.map(|(key, template)| (key.to_owned(), template.to_owned())).chain(of_kinds)
    }
}

impl Kind {
    /// A negative rule shares its own key with the clues that it is about.
    pub(super) fn unique_key(&self) -> String {
        [if self.shape == Shape::Negative { "no_other_" } else { "" }, self.key].concat()
    }

    fn key_for(&self, has_value: bool) -> String {
        let suffix = if has_value && self.sentence.contains('[') { "_with_number" } else { "" };
        self.unique_key().replace('+', "_up").replace('-', "_down") + suffix
    }

    pub(super) fn template(&self, has_value: bool, is_black: bool) -> String {
        let parts = self.sentence.split(['[', ']']).step_by(if has_value { 1 } else { 2 });
        let sentence = String::from_iter(parts);
        let chosen = || {
            let (start, end) = sentence.split_once('|')?;
            let ((before, coloured), (black, after)) =
                (start.rsplit_once('{')?, end.split_once('}')?);
            Some([before, if is_black { black } else { coloured }, after].concat())
        };
        chosen().unwrap_or(sentence)
    }
}

impl Rule {
    /// With its cells and its value, for a rule within another, which is not drawn.
    pub(super) fn in_full(&self, layout: &Layout) -> String {
        let sentence = self.sentence(layout, false).text();
        if self.custom.is_some() || self.cells.is_empty() {
            return sentence;
        }
        let names =
            |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&own| layout.name(own))).join(" ");
        let mut parts = vec![names(&self.cells)];
        parts.extend(match self.kind.shape {
            Shape::Corner => Some(all(self.others.iter().map(|&digit| symbol(digit.into())))),
            Shape::Copy | Shape::Arrow => Some(names(&self.others)),
            _ => self.value.map(|value| format!("the number {value}")),
        });
        format!("For {}: {sentence}", parts.join(" with "))
    }

    /// For a picture in colour or in black.
    pub(super) fn sentence(&self, layout: &Layout, is_black: bool) -> Sentence {
        if let Some(custom) = &self.custom {
            return Sentence::plain("", &custom.sentence, layout, false);
        }
        let has_value = self.value.is_some_and(|value| value > 0);
        let template = self.kind.template(has_value, is_black);
        Sentence {
            key: self.kind.key_for(has_value),
            symbols: layout.geometry.symbols().to_owned(),
            value: if template.contains("{value}") { self.value_on(layout) } else { 0 },
            list: if template.contains("{cells}") {
                all(self.cells.iter().map(|&cell| layout.name(cell)))
            } else {
                String::new()
            },
            template,
            is_for_whole_board: matches!(self.kind.shape, Shape::Switch | Shape::Negative),
        }
    }
}

impl Definition {
    /// Those of its rows, columns and regions.
    pub(super) fn board_sentences(&self) -> Vec<Sentence> {
        let (layout, geometry) = (&self.layout, self.geometry());
        let regions = match self.box_shape() {
            Some([high, _]) => usize::from(high > 1),
            None => 2 * usize::from(!layout.areas().is_empty()),
        };
        let first = match geometry.grid_sides() {
            _ if geometry.has_letters() => SYMBOLS,
            sides if sides == [layout.size; 2] => HOUSES,
            _ => UNITS,
        }[regions];
        let needs_values = |rule: &Rule| WITHOUT_VALUES.split(' ').all(|key| key != rule.kind.key);
        let has_plots = geometry.least() == 0 && self.rules.iter().any(|own| own.is(&SKYSCRAPER));
        let more = [
            (geometry.overlaps(), GRIDS),
            (geometry.has_letters() && self.rules.iter().any(needs_values), VALUES),
            (self.word().is_some(), WORD),
            (has_plots, PLOTS),
            (geometry.greatest() > 9 && !geometry.has_letters(), LETTERS),
        ];
        let own = [first].into_iter().chain(more.into_iter().filter(|own| own.0).map(|own| own.1));
        own.map(|(key, template)| Sentence {
            list: if template.contains("{letters}") {
                self.letters(key == VALUES.0)
            } else {
                String::new()
            },
            ..Sentence::plain(key, template, layout, true)
        })
        .collect()
    }

    /// In alphabetical order, which does not give their word away.
    fn letters(&self, have_values: bool) -> String {
        let mut letters =
            Vec::from_iter(self.geometry().symbols().chars().zip(self.geometry().least()..));
        letters.sort_unstable();
        all(letters.into_iter().map(|(letter, value)| match have_values {
            true => format!("{letter}\u{a0}=\u{a0}{value}"),
            false => letter.to_string(),
        }))
    }

    /// Each once, starting with that of the rows and columns. A classic puzzle needs none.
    #[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "only pictures tell all rules"))]
    pub(crate) fn sentences(&self, is_black: bool) -> Vec<Sentence> {
        if self.is_classic() && !self.may_have_other_rules() {
            return Vec::new();
        }
        let (layout, mut all) = (&self.layout, self.board_sentences());
        for sentence in self.rules.iter().map(|rule| rule.sentence(layout, is_black)) {
            all.extend((!all.contains(&sentence)).then_some(sentence));
        }
        // A cage without a sum needs no sentence beside one with.
        if all.iter().any(|own| own.key == "killercage_with_number") {
            all.retain(|own| own.key != "killercage");
        }
        all
    }
}
