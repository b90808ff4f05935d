//! What a list such as `6x6,killer,diagonal` can name.

use serde_json::Value;

use super::{Draft, KINDS};
use crate::quote::quoted;
use crate::random::Random;
use crate::variant::Error;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;

/// A rule, or a few that go together, as a list of [`Kinds`](crate::variant::Kinds) names them.
#[derive(Debug)]
pub struct Variety {
    pub(in crate::variant) name: &'static str,
    pub(in crate::variant) aliases: &'static [&'static str],
    pub(super) title: &'static str,
    /// Those of its kinds of rule.
    pub(in crate::variant) keys: &'static [&'static str],
    pub(super) sizes: &'static [usize],
    pub(super) sketch: Option<&'static str>,
    pub(in crate::variant) making: Making,
    /// For how many givens it stands in an easy puzzle, in percent of the cells.
    pub(in crate::variant) worth: usize,
}

/// How a puzzle comes by a variety's rules.
#[derive(Clone, Copy, Debug)]
pub(in crate::variant) enum Making {
    /// Each of its keys has this value, whatever the solution.
    Added(fn(&Layout) -> Result<Value, Error>),
    /// The board is a samurai.
    Samurai,
    /// The regions are made with the solution.
    Regions,
    /// So are lines of its one kind, with at most so many cells on a board of some size.
    Lines(fn(usize) -> usize),
    /// Clues that fit the solution, and take up about so many cells.
    InCells(fn(&mut Draft, usize, &mut Random)),
    /// The same, between the cells or around them.
    Beside(fn(&mut Draft, &mut Random)),
    /// The same all over the board, so that none can be left out.
    Everywhere(fn(&mut Draft, &mut Random)),
    /// Every mark that the solution has, so that a side without one says something too.
    AllMarks(fn(&mut Draft)),
}

/// They have no kind of rule, since they belong to the board.
static OF_BOARDS: [Variety; 2] = [
    Variety::new("jigsaw", "Jigsaw", &[], Making::Regions),
    Variety { sizes: &[9], ..Variety::new("samurai", "Samurai", &[], Making::Samurai) },
];

impl Making {
    /// Whether a puzzle must have all the clues that it gives.
    pub(in crate::variant) fn is_whole(self) -> bool {
        matches!(self, Self::Everywhere(_) | Self::AllMarks(_))
    }
}

impl Variety {
    /// The sides of the boards that can be generated.
    pub const SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

    pub(super) const fn new(
        name: &'static str,
        title: &'static str,
        keys: &'static [&'static str],
        making: Making,
    ) -> Self {
        let worth = match making {
            Making::Samurai => 4,
            Making::Added(_) | Making::Regions => 9,
            _ => 15,
        };
        Self { name, aliases: &[], title, keys, sizes: &Self::SIZES, sketch: None, making, worth }
    }

    /// One whose keys are set to `true`.
    pub(super) const fn switch(
        name: &'static str,
        title: &'static str,
        keys: &'static [&'static str],
    ) -> Self {
        Self::new(name, title, keys, Making::Added(|_| Ok(true.into())))
    }

    /// Every variety. Each can be generated.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        KINDS.iter().flat_map(|kind| kind.varieties).chain(&OF_BOARDS)
    }

    /// The names of those that pass a test, in alphabetical order and with commas.
    pub fn names(test: impl Fn(&Self) -> bool) -> String {
        let mut names = Vec::from_iter(Self::all().filter(|own| test(own)).map(Self::name));
        names.sort_unstable();
        names.join(", ")
    }

    /// In a list, such as `odd-even`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// For people, such as "Odd and even".
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Whether it needs no clues, and so is one of the [`Additions`](crate::variant::Additions).
    pub fn can_be_added(&self) -> bool {
        matches!(self.making, Making::Added(_))
    }

    /// Those of [`SIZES`](Self::SIZES) that it suits alone. With other rules it may suit fewer.
    pub fn sizes(&self) -> &'static [usize] {
        self.sizes
    }

    /// For a rule that a board does not show: five rows of five characters, with a digit, and an `x`
    /// in each cell that the rule keeps from being 5.
    pub fn sketch(&self) -> Option<&'static str> {
        self.sketch
    }

    pub(in crate::variant) fn has_own_clues(&self) -> bool {
        !matches!(self.making, Making::Added(_) | Making::Samurai | Making::Regions)
    }

    fn is_called(&self, name: &str) -> bool {
        let is_it = |own: &&str| *own == name || own.replace('-', "") == name;
        is_it(&self.name) || self.aliases.iter().any(is_it)
    }
}

/// Some varieties: a bit for each of [`Variety::all`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::variant) struct Choice(u64);

impl Choice {
    /// The size that a list names, if any, and its varieties. `classic` names neither.
    pub(in crate::variant) fn read(list: &str) -> Result<(Option<usize>, Self), Error> {
        let (mut size, mut choice) = (None, Self::default());
        let sizes = Variety::SIZES.map(|size| format!("{size}x{size}"));
        for name in list.split(',').map(|name| name.trim().to_lowercase().replace('×', "x")) {
            if let Some(index) = sizes.iter().position(|own| *own == name) {
                if size.replace(index).is_some_and(|other| other != index) {
                    refuse!("a puzzle has only one size");
                }
            } else if let Some(index) = Variety::all().position(|own| own.is_called(&name)) {
                choice.0 |= 1 << index;
            } else if name != "classic" {
                let (rules, sizes) = (Variety::names(|_| true), sizes.join(", "));
                refuse!("{} is none of {rules}, {sizes}", quoted(&name));
            }
        }
        Ok((size.map(|index| Variety::SIZES[index]), choice))
    }

    pub(in crate::variant) fn iter(self) -> impl Iterator<Item = &'static Variety> {
        (0..).zip(Variety::all()).filter(move |own| self.0 >> own.0 & 1 == 1).map(|own| own.1)
    }

    /// Those that can be added to any board.
    pub(in crate::variant) fn added(self) -> Self {
        let added = (0..).zip(Variety::all()).filter(|own| own.1.can_be_added());
        Self(self.0 & added.map(|own| 1 << own.0).sum::<u64>())
    }
}
