//! Every word that a book prints, and what replaces it.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::Grade;
use crate::quote::quoted;
use crate::variant::Sentence;

/// Stored plans name these keys, so none may change. A word may have the fields that it has here.
const USUAL: [(&str, &str); 26] = [
    ("puzzle", "Puzzle {number}"),
    ("easy", "Easy"),
    ("medium", "Medium"),
    ("hard", "Hard"),
    ("expert", "Expert"),
    ("extreme", "Extreme"),
    ("puzzles", "Puzzles"),
    ("answers", "Answers"),
    ("answer_on_page", "Answer on page {page}"),
    ("answer_on_page_short", "Answer p. {page}"),
    ("summary", "{count} puzzles, {grades}"),
    ("summary_of_one", "1 puzzle, {grades}"),
    ("range_of_grades", "{first} to {last}"),
    ("title_bookmark", "Title"),
    ("contents", "Contents"),
    ("contents_puzzles", "puzzles {first} to {last}"),
    ("contents_puzzle", "puzzle {number}"),
    ("copyright_notice", "Copyright © {author}"),
    ("rights", "All rights reserved.\nEvery puzzle has exactly one solution."),
    ("how_to_play", "How to play"),
    ("how_to_play_section", "How to play: {section}"),
    ("rules_short", "Fill in the grid so that every row, column and box holds the digits 1 to 9."),
    (
        "rules",
        "Fill in the grid so that every row, every column and every box of nine cells holds each digit from 1 to 9 once. Each puzzle has one solution, which logic alone will find.",
    ),
    (
        "example",
        "Where does the {digit} go in the box with the heavy outline? The shaded row and column have their {digit} already. That leaves one empty cell: the one with the circle.",
    ),
    (
        "variant_rules",
        "Fill in the grid. Each puzzle has one solution, which logic alone will find.",
    ),
    (
        "variant_example",
        "Here is a first step. Try the rules on the shaded cells. They leave only one digit for the cell with the circle, and that is {digit}.",
    ),
];

/// Replacements for the words of a book, by the keys that [`Book::words_for`](super::Book::words_for) lists.
#[derive(Clone, Debug, Default)]
pub struct Words(BTreeMap<String, String>);

/// The names that stand in braces.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn usual(key: &str) -> Option<&'static str> {
    USUAL.iter().find(|own| own.0 == key).map(|own| own.1)
}

impl Words {
    /// Replaces one, unless its key or one of its fields is unknown.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let of_rule =
            || Sentence::keys().any(|known| known == key).then_some("{least}{size}{value}");
        let model = usual(key).or_else(of_rule).ok_or("no word has this key")?;
        if let Some(stray) = fields(text).find(|&field| fields(model).all(|known| known != field)) {
            let mut known = Vec::from_iter(fields(model).map(|field| format!("{{{field}}}")));
            known.dedup();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(" and ") };
            return Err(format!("{} is no field of this word, which has {known}", quoted(stray)));
        }
        self.0.insert(key.to_owned(), text.to_owned());
        Ok(())
    }

    /// As they may be printed: with digits in place of their fields.
    pub(super) fn replacements(&self) -> impl Iterator<Item = String> {
        self.0
            .values()
            .map(|text| Vec::from_iter(text.split(['{', '}']).step_by(2)).join("0123456789"))
    }

    /// Each key with its text: those of every book, and those of these rules.
    pub(super) fn listed(&self, rules: &[Sentence]) -> Vec<(String, String)> {
        let mut all: Vec<(String, String)> = Vec::new();
        let of_rules = rules.iter().map(|own| (&*own.key, &*own.template));
        for (key, text) in USUAL.into_iter().chain(of_rules) {
            let text = self.0.get(key).map_or(text, String::as_str).to_owned();
            all.extend(all.iter().all(|own| own.0 != key).then(|| (key.to_owned(), text)));
        }
        all
    }

    pub(super) fn get(&self, key: &str) -> &str {
        debug_assert!(usual(key).is_some(), "{key}");
        self.0.get(key).map(String::as_str).or(usual(key)).unwrap_or_default()
    }

    pub(super) fn with(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        values.iter().fold(self.get(key).to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        })
    }

    pub(super) fn grade(&self, grade: Grade) -> &str {
        self.get(grade.name())
    }

    pub(super) fn rule(&self, sentence: &Sentence) -> String {
        sentence.said(self.0.get(&sentence.key).unwrap_or(&sentence.template))
    }
}
