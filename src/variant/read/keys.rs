//! The keys of a record, or the columns of a row, that state rules beside its board.

use std::collections::BTreeMap;
use std::slice;
use std::sync::LazyLock;

use serde_json::Value;

use super::elements::with_elements;
use super::fpuzzles::{check_regions, field, is_empty};
use super::json::{json, texts};
use crate::quote::{NOT_UTF8, quoted, stray_byte};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::rules::{KINDS, Kind, Making};
use crate::variant::{Definition, Error, Variety};

/// What a key holds, or what a name in a list of rules stands for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// Names of rules.
    Names,
    /// A word that may be one of those, or anything else.
    Type,
    Prose,
    /// Sudoku-Bench's list of what is drawn.
    Elements,
    /// How many columns the board has.
    Width,
    /// A label for each cell's region.
    Regions,
    /// The variety with this name, which needs no clues.
    Added(&'static str),
    /// The clues that f-puzzles has under these keys.
    Clues(&'static [&'static str]),
    /// A rule that ninefold does not have.
    Unknown,
}

/// Other programs' words, as [`spelt`] has them.
const OTHER_WORDS: [(&str, Meaning); 10] = [
    ("variant varianttype variantname puzzlevariant constraint extraconstraint", Meaning::Names),
    ("type kind puzzletype category", Meaning::Type),
    ("rules ruleset extrarules", Meaning::Prose),
    ("visualelement", Meaning::Elements),
    ("cols", Meaning::Width),
    ("regions region regionmap irregular", Meaning::Regions),
    ("hyper", Meaning::Added("windoku")),
    ("cage", Meaning::Clues(&["killercage"])),
    ("negative", Meaning::Clues(&["negative"])),
    ("antidiagonal antiqueen inequality inequalities", Meaning::Unknown),
];
/// Ordinary words, which a table may use for anything. They state a rule only with a list.
const COMMON_WORDS: &str =
    "odd even maximum minimum difference ratio clone negative region relation digitcount";
/// Values that say no, or nothing.
const NO: &str = "false f no n off 0 0.0 none null nan na n/a -";
const YES: &str = "true t yes y on 1 1.0 x";
/// Names in a list of rules that hold for every sudoku.
const USUAL: &str =
    "classic standard normal regular vanilla none row rows column columns box boxes";

static MEANINGS: LazyLock<BTreeMap<String, Meaning>> = LazyLock::new(|| {
    let kinds = KINDS.iter().map(|kind| (kind.key, Meaning::Clues(slice::from_ref(&kind.key))));
    let varieties = Variety::all().filter(|own| own.name != "samurai").flat_map(|variety| {
        let meaning = match variety.making {
            Making::Added(_) => Meaning::Added(variety.name),
            Making::Regions => Meaning::Regions,
            _ => Meaning::Clues(variety.keys),
        };
        variety.aliases.iter().chain([&variety.name]).map(move |&name| (name, meaning))
    });
    let others = OTHER_WORDS.iter().flat_map(|&(all, own)| all.split(' ').map(move |w| (w, own)));
    kinds.chain(varieties).chain(others).map(|(name, meaning)| (spelt(name), meaning)).collect()
});

fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// In one form for `Anti-Knight Sudoku`, `antiKnight` and `is_anti_knight`. A diagonal keeps its sign.
fn spelt(name: &str) -> String {
    let name = name.trim().to_lowercase().replace('×', "x");
    let name = name.trim_start_matches("is_").trim_start_matches("has_");
    let sign = name.chars().last().filter(|last| "+-".contains(*last));
    let all = name.chars().filter(|c| c.is_alphanumeric() || !c.is_ascii()).chain(sign);
    String::from_iter(all).replace("sudoku", "")
}

/// Of a name as [`spelt`] has it, and whether that is a common word.
fn meaning(name: &str) -> Option<(Meaning, bool)> {
    let stem = name.trim_end_matches(char::is_numeric);
    let singular = || MEANINGS.get_key_value(stem.strip_suffix('s')?);
    let (word, &meaning) = MEANINGS.get_key_value(stem).or_else(singular)?;
    // `diagonal1` is not both diagonals.
    let is_part = stem != name && matches!(meaning, Meaning::Added(_));
    Some((if is_part { Meaning::Unknown } else { meaning }, is_among(word, COMMON_WORDS)))
}

/// Whether an object is meant as f-puzzles' JSON. A classic record's `grid` has digits for cells.
pub(crate) fn is_document(value: &Value) -> bool {
    let (grid, has_size) = (field(value, "grid"), !field(value, "size").is_null());
    let has_no_rows = grid.as_array().is_some_and(Vec::is_empty);
    grid[0][0].is_object() || (has_size && (has_no_rows || has_clues(value)))
}

/// Whether an object has clues in the form of f-puzzles.
pub(crate) fn has_clues(value: &Value) -> bool {
    KINDS.iter().any(|kind| field(value, kind.key)[0].is_object())
}

/// Whether a key states a rule, given the right value.
pub(crate) fn may_state_a_rule(key: &str) -> bool {
    meaning(&spelt(key)).is_some()
}

/// Whether a key is the name of one rule, so that its value holds no boards, whatever it looks like.
pub(crate) fn names_a_rule(key: &str) -> bool {
    let name = spelt(key);
    is_a_rule(&name) || meaning(&name) == Some((Meaning::Elements, false))
}

/// A table has a list or an object as its text, which pandas writes as Python does. Sudoku-Bench's tool
/// writes even its prose as JSON.
fn unquoted(value: &Value) -> Option<Value> {
    let text = value.as_str()?.trim();
    let words = [("'", "\""), ("True", "true"), ("False", "false"), ("None", "null")];
    let as_json = || words.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    text.starts_with(['[', '{', '"']).then_some(())?;
    json(text.as_bytes()).or_else(|_| json(as_json().as_bytes())).ok()
}

fn says(value: &Value, words: &str) -> bool {
    !value.is_array() && is_among(texts(value).concat().trim(), words)
}

/// The names in a text or a list, as [`spelt`] has them, but for sizes and the usual rules.
fn names_in(value: &Value) -> Vec<String> {
    let text = texts(value).join(",").replace(" and ", ",").replace(" + ", ",");
    let is_size = |name: &str| name.split('x').filter(|n| n.parse::<u8>().is_ok()).count() == 2;
    let names = text.split([',', ';', '|', '&', '/', '\n']).map(spelt);
    let names = names.filter(|name| !name.is_empty() && !is_among(name, USUAL) && !is_size(name));
    // As a key, `x` is any table's input.
    names.map(|name| if name == "x" { "diagonal".to_owned() } else { name }).collect()
}

fn is_a_rule(name: &str) -> bool {
    use Meaning::{Added, Clues, Regions, Unknown};
    matches!(meaning(name), Some((Added(_) | Clues(_) | Regions | Unknown, false)))
}

/// The rules that a record states.
#[derive(Default)]
pub(crate) struct Stated {
    statements: Vec<(String, Meaning, Value)>,
    /// Every key for a rule, with one that states nothing.
    keys: Vec<String>,
    repeated: Option<String>,
}

impl Stated {
    /// Takes in any key of the record. Rules may stand in an object too, such as `metadata`.
    pub(crate) fn add(&mut self, key: &str, value: &Value) {
        let name = spelt(key);
        if meaning(&name).is_some_and(|(meaning, is_common)| meaning != Meaning::Type && !is_common)
        {
            self.repeated = self.repeated.take().or(self.keys.contains(&name).then(|| key.into()));
            self.keys.push(name);
        }
        self.add_inner(key, value, None);
    }

    fn add_inner(&mut self, key: &str, value: &Value, otherwise: Option<Meaning>) {
        let found = meaning(&spelt(key)).or(otherwise.map(|meaning| (meaning, false)));
        let is_wanted = found.is_some() || value.as_str().is_some_and(|text| text.starts_with('{'));
        let parsed = is_wanted.then(|| unquoted(value)).flatten();
        let value = parsed.as_ref().unwrap_or(value);
        let meaning = match (found, value) {
            (
                None | Some((Meaning::Names | Meaning::Prose | Meaning::Type, _)),
                Value::Object(keys),
            ) => {
                let is_list = found.is_some_and(|(meaning, _)| meaning != Meaning::Type);
                let keys =
                    keys.iter().filter(|(key, _)| !is_among(key, USUAL) && !is_document(value));
                let otherwise = is_list.then_some(Meaning::Unknown);
                return keys.for_each(|(key, value)| self.add_inner(key, value, otherwise));
            }
            (None, _) => return,
            _ if is_empty(value) || says(value, NO) => return,
            (Some((meaning, true)), _) if !Self::is_meant(meaning, value) => return,
            (Some((Meaning::Names, _)), _) if names_in(value).is_empty() => return,
            (Some((Meaning::Type, _)), _) if names_in(value).iter().any(|n| is_a_rule(n)) => {
                Meaning::Names
            }
            (Some((Meaning::Type, _)), _) => return,
            (Some((Meaning::Prose, _)), _) if names_in(value).iter().all(|n| is_a_rule(n)) => {
                Meaning::Names
            }
            (Some((meaning, _)), _) => meaning,
        };
        self.statements.push((key.to_owned(), meaning, value.clone()));
    }

    /// Whether the value of a common word is a rule's.
    fn is_meant(meaning: Meaning, value: &Value) -> bool {
        match (meaning, value) {
            (Meaning::Clues(["negative"]), _) => {
                texts(value).iter().any(|name| Kind::of(name, true).is_some())
            }
            // No place on a map has so long a name as a 6×6 board has cells.
            (Meaning::Regions, Value::String(labels)) => labels.len() >= 36,
            _ => value.is_array(),
        }
    }

    /// The first key that states a rule, if any does.
    pub(crate) fn key(&self) -> Option<&str> {
        self.statements.iter().find(|own| own.1 != Meaning::Width).map(|(key, ..)| key.as_str())
    }

    /// The puzzle with the rules. The error names a key whose rule cannot be read with certainty.
    pub(crate) fn add_to(mut self, puzzle: Definition) -> Result<Definition, Error> {
        let givens = puzzle.givens();
        if let Some(key) = self.repeated {
            return Err(Error::new(format!("{} is repeated", quoted(&key))).with_givens(givens));
        }
        // A name such as `killer` is true once the clues have come.
        self.statements.sort_by_key(|(_, own, value)| *own == Meaning::Names || says(value, YES));
        self.statements.iter().try_fold(puzzle, |puzzle, (key, meaning, value)| {
            let place = format!("the rule in {} cannot be read", quoted(key));
            with(puzzle, *meaning, value)
                .map_err(|error| error.at(place).with_givens(givens.clone()))
        })
    }
}

fn with(puzzle: Definition, meaning: Meaning, value: &Value) -> Result<Definition, Error> {
    let text = texts(value).join("\n");
    match meaning {
        _ if text.contains(|character| stray_byte(character).is_some()) => {
            refuse!("it is {NOT_UTF8}")
        }
        Meaning::Names | Meaning::Type => {
            names_in(value).iter().try_fold(puzzle, |puzzle, name| {
                let known =
                    self::meaning(name).filter(|_| is_a_rule(name) || is_among(name, COMMON_WORDS));
                with_named(puzzle, known.map_or(Meaning::Unknown, |own| own.0))
                    .map_err(|error| error.at(quoted(name)))
            })
        }
        // A board of 4×9 has as many cells as one of 6×6.
        Meaning::Width => match (text.parse::<usize>(), puzzle.geometry()) {
            (Ok(width), own) if width != own.columns() => {
                refuse!("the cells make a board of {own}")
            }
            _ => Ok(puzzle),
        },
        Meaning::Prose => Ok(puzzle.with_prose(&text)),
        _ if meaning == Meaning::Unknown || says(value, YES) => with_named(puzzle, meaning),
        Meaning::Regions => with_regions(puzzle, &text),
        Meaning::Elements => match value {
            Value::Array(elements) => with_elements(puzzle, elements),
            _ => refuse!("expected a list, found {}", quoted(&text)),
        },
        Meaning::Clues([key]) => with_clues(puzzle, key, value.clone()),
        _ => refuse!("expected true or false, found {}", quoted(&text)),
    }
}

/// A rule that is only named is added if it needs no clues, and must else be there.
fn with_named(puzzle: Definition, meaning: Meaning) -> Result<Definition, Error> {
    match meaning {
        Meaning::Added(name) => puzzle.with(name.parse()?),
        Meaning::Regions if !puzzle.layout.is_boxed() => Ok(puzzle),
        Meaning::Clues(keys) if puzzle.rules.iter().any(|own| keys.contains(&own.kind.key)) => {
            Ok(puzzle)
        }
        Meaning::Regions => refuse!("the record does not give its regions"),
        Meaning::Clues(_) | Meaning::Elements => refuse!("the record does not give its clues"),
        _ => refuse!("ninefold has no such rule"),
    }
}

/// Clues as f-puzzles has them, but that a cage may call its value `sum`. Cells as pairs of numbers are
/// refused: programs differ in which is the row, and in where they count from.
fn with_clues(puzzle: Definition, key: &str, mut clues: Value) -> Result<Definition, Error> {
    for clue in clues.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        if !clue.contains_key("value")
            && let Some(sum) = clue.shift_remove("sum")
        {
            clue.insert("value".to_owned(), sum);
        }
    }
    puzzle.with_keys(Document::from_iter([(key.to_owned(), clues)]))
}

/// The labels are words, or else characters.
fn with_regions(puzzle: Definition, text: &str) -> Result<Definition, Error> {
    let is_gap = |character: char| character.is_whitespace() || ",;|/".contains(character);
    let (mut labels, cells) =
        (Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())), puzzle.start.len());
    if labels.len() != cells {
        labels = text.matches(|character| !is_gap(character)).collect();
    }
    let layout = puzzle.layout.with_labels(&Vec::from_iter(labels.iter().map(Some)));
    let count = cells.div_ceil(layout.size);
    if labels.len() != cells || layout.regions.iter().max() != Some(&Some(count as u8 - 1)) {
        refuse!("expected one of {count} labels for each of the {cells} cells");
    }
    check_regions(&layout)?;
    puzzle.with_layout(layout)
}

impl Definition {
    pub(super) fn with_layout(mut self, layout: Layout) -> Result<Self, Error> {
        if layout.has_regions_of(&self.layout) {
            return Ok(self);
        } else if !self.layout.is_boxed() {
            refuse!("the puzzle has other regions of its own");
        }
        // The cells are written anew, each with its region.
        self.document.retain(|key, _| key != "grid" && key != "shape");
        Ok(Self { layout, ..self })
    }
}
