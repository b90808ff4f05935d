//! The phrases that steps and hints share, whatever the board.

use std::fmt::Display;

use super::{Level, MistakeKind};

/// `a`, `a and b`, `a, b and c`.
fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &words[..] {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.join(", ")),
        _ => words.concat(),
    }
}

pub(crate) fn all<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "and")
}

pub(crate) fn any<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    list(items, "or")
}

pub(crate) fn capitalised(words: &str) -> String {
    let is_cell = words.starts_with('r') && words[1..].starts_with(|c: char| c.is_ascii_digit());
    let (first, rest) = words.split_at(usize::from(!is_cell));
    first.to_uppercase() + rest
}

/// For a technique's name.
pub(crate) fn title(name: &str) -> String {
    match name.split_once('-') {
        Some((letters @ ("x" | "y" | "xy" | "xyz"), rest)) => {
            format!("{}-{rest}", letters.to_uppercase())
        }
        _ if name.starts_with("hidden-single") => "Hidden single".to_owned(),
        _ => capitalised(&name.replace('-', " ")),
    }
}

/// Each set of digits once, with the cells that have it.
pub(crate) fn grouped<C, D: PartialEq>(
    cells: impl IntoIterator<Item = (C, D)>,
) -> Vec<(D, Vec<C>)> {
    let mut groups: Vec<(D, Vec<C>)> = Vec::new();
    for (cell, digits) in cells {
        match groups.iter_mut().find(|(others, _)| *others == digits) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((digits, vec![cell])),
        }
    }
    groups
}

/// For cells, each with the digits that it loses.
pub(crate) fn removal<C: Display, D: Display + PartialEq>(
    losses: impl IntoIterator<Item = (C, Vec<D>)>,
) -> String {
    let phrase = |(digits, cells): (Vec<D>, Vec<C>)| format!("{} from {}", all(digits), all(cells));
    format!("Remove {}", Vec::from_iter(grouped(losses).into_iter().map(phrase)).join("; "))
}

/// A step at each [`Level`].
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pointer {
    /// Where to look.
    pub(crate) units: Vec<String>,
    /// What to look for, unless that is withheld.
    pub(crate) technique: Option<&'static str>,
    pub(crate) nickname: Option<&'static str>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) title: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) text: String,
}

/// A mistake on a board of any size.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct NamedMistake {
    pub(crate) cell: String,
    /// 0 if it is withheld.
    pub(crate) digit: u8,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) symbol: char,
    pub(crate) kind: MistakeKind,
}

/// What a level gives away of a hint, for an app to pass on as JSON.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(
    not(feature = "variant"),
    allow(dead_code, reason = "the classic hint has only the text")
)]
pub struct Advice {
    /// All of it in sentences.
    pub text: String,
    /// In the order of their cells.
    pub mistakes: Vec<NamedMistake>,
    /// One for each step.
    pub pointers: Vec<Pointer>,
}

impl NamedMistake {
    fn sentence(&self, level: Level) -> String {
        let (cell, digit) = (&self.cell, self.symbol);
        match self.kind {
            MistakeKind::StruckOut if level < Level::Full => {
                format!("Mistake: the marks in {cell} lack the right digit.")
            }
            MistakeKind::StruckOut => {
                format!("Mistake: the {digit} in {cell} is struck out, but it is right.")
            }
            _ => format!("Mistake: the {digit} in {cell} is wrong."),
        }
    }
}

impl Advice {
    /// `is_stuck` says whether there are empty cells, in case there is nothing else to say.
    pub(crate) fn new(
        mut mistakes: Vec<NamedMistake>,
        mut pointers: Vec<Pointer>,
        is_stuck: bool,
        level: Level,
    ) -> Self {
        for mistake in mistakes.iter_mut().filter(|_| level < Level::Full) {
            mistake.digit *= u8::from(mistake.kind != MistakeKind::StruckOut);
        }
        for pointer in pointers.iter_mut().filter(|_| level < Level::Technique) {
            (pointer.technique, pointer.nickname) = (None, None);
        }
        let step = |(index, Pointer { units, title, text, .. }): (usize, &Pointer)| {
            let look = if index == 0 { "Look" } else { "Then look" };
            match level {
                Level::Where => format!("{look} at {}.", all(units)),
                Level::Technique => format!("{look} at {}. {title}.", all(units)),
                Level::Full => text.clone(),
            }
        };
        let text = match (&mistakes[..], &pointers[..]) {
            ([], []) if is_stuck => "No technique finds a digit.".to_owned(),
            ([], []) => "The puzzle is solved.".to_owned(),
            (suspects @ [NamedMistake { kind: MistakeKind::Suspect, .. }, ..], _) => format!(
                "The board has no solution. It has one again without one or more of these: {}.",
                all(suspects.iter().map(|suspect| format!("{}={}", suspect.cell, suspect.symbol)))
            ),
            ([], steps) => Vec::from_iter(steps.iter().enumerate().map(step)).join("\n"),
            (mistakes, _) => {
                Vec::from_iter(mistakes.iter().map(|own| own.sentence(level))).join("\n")
            }
        };
        Self { text, mistakes, pointers }
    }
}
