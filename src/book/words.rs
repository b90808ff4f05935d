//! Every word that a book prints, in each language, and what replaces it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::Grade;
use crate::board::ValueError;
use crate::quote::quoted;
use crate::variant::{Kinds, Sentence, Variety};

/// The code, the name and the words of each. A file has a plan's `[words]`, one on each line.
const LANGUAGES: [[&str; 3]; 7] = [
    ["en", "english", include_str!("languages/en.toml")],
    ["de", "german", include_str!("languages/de.toml")],
    ["fr", "french", include_str!("languages/fr.toml")],
    ["es", "spanish", include_str!("languages/es.toml")],
    ["it", "italian", include_str!("languages/it.toml")],
    ["pt", "portuguese", include_str!("languages/pt.toml")],
    ["nl", "dutch", include_str!("languages/nl.toml")],
];
/// The keys of the names of variants start with this.
const NAME: &str = "name_";

/// Each key with its text in English, but for those of the rules.
static USUAL: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let names = Variety::all().map(|own| (key_of(own.name()), own.title().to_owned()));
    entries(LANGUAGES[0][2]).chain(names).collect()
});

/// The words of a book, by the keys that [`Book::words_for`](super::Book::words_for) lists.
///
/// They are English by default, and parse from a language: `de`, `fr`, `es`, `it`, `pt` or `nl`. Those
/// are model-translated.
#[derive(Clone, Debug, Default)]
pub struct Words {
    translated: BTreeMap<String, String>,
    replaced: BTreeMap<String, String>,
}

fn entries(file: &str) -> impl Iterator<Item = (String, String)> {
    let pairs = file.lines().filter_map(|line| line.split_once(" = "));
    pairs.filter_map(|(key, text)| Some((key.to_owned(), serde_json::from_str(text).ok()?)))
}

/// Of the name of an item in a list of [`Kinds`].
fn key_of(item: &str) -> String {
    let item = item.strip_suffix('-').map_or(item.replace('+', "_up"), |own| format!("{own}_down"));
    NAME.to_owned() + &item.replace('-', "_")
}

/// The names that stand in braces.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn usual(key: &str) -> Option<&'static str> {
    USUAL.iter().find(|own| own.0 == key).map(|own| &*own.1)
}

impl FromStr for Words {
    type Err = ValueError;

    fn from_str(language: &str) -> Result<Self, ValueError> {
        let found = LANGUAGES.iter().find(|own| own[..2].contains(&&*language.to_lowercase()));
        let [.., file] =
            found.ok_or_else(|| ValueError::new("en, de, fr, es, it, pt or nl", language))?;
        Ok(Self { translated: entries(file).collect(), ..Self::default() })
    }
}

impl Words {
    /// Replaces one, unless its key or one of its fields is unknown. A word may have the fields that it
    /// has in English.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let of_rule = || Sentence::templates().any(|own| own.0 == key).then_some(Sentence::FIELDS);
        let model = usual(key).or_else(of_rule).ok_or("no word has this key")?;
        if let Some(stray) = fields(text).find(|&field| fields(model).all(|known| known != field)) {
            let mut known = Vec::from_iter(fields(model).map(|field| format!("{{{field}}}")));
            known.dedup();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(" and ") };
            return Err(format!("{} is no field of this word, which has {known}", quoted(stray)));
        }
        self.replaced.insert(key.to_owned(), text.to_owned());
        Ok(())
    }

    /// A heading for the puzzles of a list of [`Kinds`], such as "6×6, Killer".
    pub fn name_of(&self, list: &str) -> String {
        let name = |item: &str| {
            let (kinds, item) = (item.parse::<Kinds>().ok(), item.trim().to_lowercase());
            let variety = Variety::all().find(|own| own.name().parse().ok() == kinds);
            let key = key_of(variety.map_or(item.split('=').next()?, |own| own.name()));
            let word =
                || usual(&key).map_or(item.replace('x', "×"), |_| self.get(&key).to_owned());
            kinds.is_none_or(|own| !own.is_classic()).then(word)
        };
        match Vec::from_iter(list.split(',').filter_map(name)).join(", ") {
            names if names.is_empty() => self.get("name_classic").to_owned(),
            names => names,
        }
    }

    /// As they may be printed: with digits in place of their fields.
    pub(super) fn replacements(&self) -> impl Iterator<Item = String> {
        self.replaced
            .values()
            .map(|text| Vec::from_iter(text.split(['{', '}']).step_by(2)).join("0123456789"))
    }

    /// Each key with its text: those of every book, and those of these headings and these rules.
    pub(super) fn listed(&self, headings: &[&str], rules: &[Sentence]) -> Vec<(String, String)> {
        let mut all: Vec<(String, String)> = Vec::new();
        let is_named = |text: &str| headings.iter().any(|own| own.split(", ").any(|n| n == text));
        let words = USUAL.iter().map(|own| (&*own.0, self.get(&own.0)));
        let words = words.filter(|(key, text)| !key.starts_with(NAME) || is_named(text));
        let rules = rules.iter().filter(|own| !own.key.is_empty());
        for (key, text) in words.chain(rules.map(|own| (&*own.key, self.template(own)))) {
            if all.iter().all(|own| own.0 != key) {
                all.push((key.to_owned(), text.to_owned()));
            }
        }
        all
    }

    fn chosen(&self, key: &str) -> Option<&str> {
        // A plan that has only the general caption of an example must not get another language.
        let general = || self.replaced.get(key.strip_suffix("_place")?);
        self.replaced.get(key).or_else(general).or(self.translated.get(key)).map(String::as_str)
    }

    pub(super) fn get(&self, key: &str) -> &str {
        debug_assert!(usual(key).is_some(), "{key}");
        self.chosen(key).or(usual(key)).unwrap_or_default()
    }

    pub(super) fn with(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        values.iter().fold(self.get(key).to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        })
    }

    pub(super) fn grade(&self, grade: Grade) -> &str {
        self.get(grade.name())
    }

    fn template<'t>(&'t self, sentence: &'t Sentence) -> &'t str {
        self.chosen(&sentence.key).or(usual(&sentence.key)).unwrap_or(&sentence.template)
    }

    pub(super) fn rule(&self, sentence: &Sentence) -> String {
        sentence.said(self.template(sentence), self.get("and"))
    }
}

#[cfg(test)]
#[test]
fn each_language_has_every_word_with_its_fields() {
    use std::collections::BTreeSet;
    // A dot without a number means "twice", for which languages have a word.
    let shape = |(key, text): (String, String)| {
        let own = BTreeSet::from_iter(fields(&text).filter(|_| key != "ratio").map(str::to_owned));
        (key, own)
    };
    let english =
        BTreeSet::from_iter(USUAL.iter().cloned().chain(Sentence::templates()).map(shape));
    let fonts = super::font::Fonts::new(&super::Book::new("")).unwrap();
    for [code, _, file] in &LANGUAGES[1..] {
        let own = BTreeSet::from_iter(entries(file).map(shape));
        let missing = Vec::from_iter(english.difference(&own));
        assert!(missing.is_empty(), "{code}: {missing:?}");
        assert!(fonts.all.iter().all(|font| font.lacks(file).is_none()), "{code}");
    }
}
