//! A puzzle's rules in words. Each sentence has a key, by which a book can replace it.

use super::Definition;
use super::cells::Cell;
use super::layout::Layout;
use super::rules::{Kind, Rule, SKYSCRAPER, Shape};
use crate::board::symbol;
use crate::logic::words::all;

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
const GRIDS: (&str, &str) =
    ("grids", "Each of the overlapping grids has its own rows and columns.");
const PLOTS: (&str, &str) = ("empty_plots", "Among skyscrapers, a 0 is never seen.");
const LETTERS: (&str, &str) = ("letters", "The letters go on from 9, so that A counts as 10.");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sentence {
    pub(crate) key: String,
    /// It may have `{value}` and `{cells}`, and `{least}` and `{size}` for the least digit and the greatest.
    pub(crate) template: String,
    symbols: String,
    value: usize,
    cells: String,
    /// Whether a board shows nothing of it, or only its lines.
    #[cfg_attr(not(feature = "book"), allow(dead_code, reason = "only books sort puzzles by it"))]
    pub(crate) is_for_whole_board: bool,
}

impl Sentence {
    fn plain(key: &str, template: &str, layout: &Layout, is_for_whole_board: bool) -> Self {
        let (key, template) = (key.to_owned(), template.to_owned());
        let symbols = layout.geometry.symbols().to_owned();
        Self { key, template, symbols, value: 0, cells: String::new(), is_for_whole_board }
    }

    /// In these words, which may be its own.
    pub(crate) fn said(&self, template: &str) -> String {
        // A setter's own words have no key, and no fields.
        if self.key.is_empty() {
            return template.to_owned();
        }
        let text =
            template.replace("{value}", &self.value.to_string()).replace("{cells}", &self.cells);
        let (least, greatest) = (&self.symbols[..1], &self.symbols[self.symbols.len() - 1..]);
        text.replace("{least}", least).replace("{size}", greatest).replace(" 2 times", " twice")
    }

    pub(crate) fn text(&self) -> String {
        self.said(&self.template)
    }

    /// Every key.
    #[cfg(feature = "book")]
    pub(crate) fn keys() -> impl Iterator<Item = String> {
        let named = super::rules::KINDS.iter().filter(|kind| !kind.sentence.is_empty());
        let of_kinds = named.flat_map(|kind| [false, true].map(|has| kind.key_for(has)));
        HOUSES
            .iter()
            .chain(&UNITS)
            .chain([&GRIDS, &PLOTS, &LETTERS])
            .map(|own| own.0.to_owned())
            .chain(of_kinds)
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
            cells: if template.contains("{cells}") {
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
        let first = if geometry.grid_sides() == [layout.size; 2] { HOUSES } else { UNITS }[regions];
        let has_plots = geometry.least() == 0 && self.rules.iter().any(|own| own.is(&SKYSCRAPER));
        let more = [
            (geometry.overlaps(), GRIDS),
            (has_plots, PLOTS),
            (geometry.greatest() > 9 && !geometry.has_letters(), LETTERS),
        ];
        let all = [first].into_iter().chain(more.into_iter().filter(|own| own.0).map(|own| own.1));
        all.map(|(key, template)| Sentence::plain(key, template, layout, true)).collect()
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
