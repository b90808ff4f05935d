//! Equivalent puzzles of any size and rules. A board with only boxes may have its [`Lines`] reordered.
//! Any other is moved as a whole, by a [`Motion`] that all its rules allow.

mod clues;
mod lines;

use lines::Lines;

use super::cells::{Cell, Digits, each_digit, only};
use super::definition::Document;
use super::error::refuse;
use super::layout::Layout;
use super::read::fpuzzles;
use super::rules::{Motion, Renaming};
use super::{Definition, Error, Grid};
use crate::random::Random;

/// The keys that a copy keeps, and that make no difference to a puzzle.
const CREDITS: [&str; 2] = ["title", "author"];
/// Where any renaming is allowed, that includes the other two.
const RENAMINGS: [&[Renaming]; 2] = [&[Renaming::Any], &[Renaming::None, Renaming::Mirror]];

/// Every rule allows the motion that changes nothing, so this is never said.
const NO_MOTION: &str = "its rules allow no symmetry";

/// Where each cell goes, and which digit each becomes, from 0.
#[derive(Clone, Debug)]
pub(super) struct Mapping {
    cells: Vec<Cell>,
    digits: Vec<usize>,
}

impl Mapping {
    fn of(motion: &Motion<'_>) -> Self {
        let mut digits = Vec::from_iter(0..motion.layout.size);
        if motion.renaming == Renaming::Mirror {
            digits.reverse();
        }
        Self { cells: motion.layout.cells().map(|cell| motion.cell(cell)).collect(), digits }
    }

    pub(super) fn apply(&self, cells: &[Digits]) -> Vec<Digits> {
        let renamed = |&own| each_digit(own).map(|digit| only(self.digits[digit - 1] + 1)).sum();
        self.placed(cells.iter().map(renamed))
    }

    fn placed<T: Clone + Default>(&self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut all = vec![T::default(); self.cells.len()];
        self.cells.iter().zip(items).for_each(|(&cell, item)| all[usize::from(cell)] = item);
        all
    }

    /// The regions are numbered in reading order.
    fn layout(&self, layout: &Layout) -> Layout {
        let (mut regions, mut met) = (self.placed(layout.regions.iter().copied()), Vec::new());
        for region in regions.iter_mut().flatten() {
            met.extend((!met.contains(region)).then_some(*region));
            *region = met.iter().take_while(|&own| own != region).count() as u8;
        }
        Layout { regions, ..layout.clone() }
    }
}

/// A puzzle whose rules are written, and not yet read.
struct Written {
    layout: Layout,
    start: Vec<Digits>,
    document: Document,
}

impl Written {
    fn read(self) -> Result<Definition, Error> {
        fpuzzles::with_rules(self.layout, self.start, self.document)
    }

    /// All that it says, in few bytes, since millions are remembered.
    fn key(&self) -> Vec<u8> {
        let (layout, geometry) = (&self.layout, &self.layout.geometry);
        let boxes = layout.box_shape();
        let has_marks =
            self.start.iter().any(|&own| own.count_ones() != 1 && own != layout.digits());
        let [high, wide] = boxes.unwrap_or_default();
        let board =
            [geometry.rows(), geometry.columns(), layout.size, geometry.least(), high, wide];
        let mut key = Vec::from(board.map(|own| own as u8));
        key.extend([u8::from(has_marks), geometry.corners().len() as u8]);
        key.extend(geometry.corners().as_flattened().iter().map(|&own| own as u8));
        match has_marks {
            true => key.extend(self.start.iter().flat_map(|own| own.to_le_bytes())),
            false => key.extend(Grid::of(&self.start, geometry).digits()),
        }
        if boxes.is_none() {
            key.extend(layout.regions.iter().map(|own| own.unwrap_or(u8::MAX)));
        }
        if !self.document.is_empty() {
            key.extend(serde_json::to_vec(&self.document).unwrap_or_default());
        }
        key
    }
}

impl Definition {
    /// Under one of the mappings that its rules allow, which are all equally likely.
    pub(super) fn random_copy(&self, random: &mut Random) -> Result<(Self, Mapping), Error> {
        self.check_movable()?;
        let (mut copy, mapping) = match self.lines() {
            Some(lines) => {
                let mapping = lines.random(random);
                (self.with_start(mapping.apply(&self.start)), mapping)
            }
            None => self.randomly_moved(random).ok_or_else(|| Error::new(NO_MOTION))?,
        };
        let credits = self.document.iter().filter(|(key, _)| CREDITS.contains(&key.as_str()));
        copy.document.extend(credits.map(|(key, value)| (key.clone(), value.clone())));
        if let Some(solution) = self.stated_solution() {
            let moved = Grid::of(&mapping.apply(&solution.cells()), self.geometry());
            copy.document.insert("solution".to_owned(), moved.json());
        }
        Ok((copy.read()?, mapping))
    }

    fn randomly_moved(&self, random: &mut Random) -> Option<(Written, Mapping)> {
        RENAMINGS.iter().find_map(|renamings| {
            let mut motions = Motion::all(&self.layout, renamings);
            random.shuffle(&mut motions);
            motions
                .iter()
                .find_map(|motion| self.moved(motion, |own| random.shuffle(&mut own.digits)))
        })
    }

    /// The one that stands for all its copies.
    pub(super) fn canonical(&self) -> Result<Self, Error> {
        self.check_movable()?;
        self.least_copy().ok_or_else(|| Error::new(NO_MOTION))?.read()
    }

    /// It is equal exactly for equivalent puzzles. One that cannot be moved is taken as it is written.
    #[cfg(feature = "dataset")]
    pub(super) fn key(&self) -> Vec<u8> {
        let least = self.check_movable().ok().and_then(|()| self.least_copy());
        let as_written = || {
            let mut document = self.bare_document();
            document.retain(|key, _| !CREDITS.contains(&key.as_str()));
            Written { document, ..self.with_start(self.start.clone()) }
        };
        least.unwrap_or_else(as_written).key()
    }

    fn least_copy(&self) -> Option<Written> {
        if let Some(lines) = self.lines() {
            return Some(self.with_start(lines.canonical(&self.start)));
        }
        // The digits are named in the order of their cells.
        let rename = |mapping: &mut Mapping| {
            let (cells, mut order) = (mapping.apply(&self.start), mapping.digits.clone());
            let lacks = |digit| Vec::from_iter(cells.iter().map(|own| own & only(digit + 1) == 0));
            order.sort_by_cached_key(|&digit| lacks(digit));
            order.into_iter().enumerate().for_each(|(name, digit)| mapping.digits[digit] = name);
        };
        RENAMINGS.iter().find_map(|renamings| {
            let motions = Motion::all(&self.layout, renamings);
            let copies = motions.iter().filter_map(|motion| Some(self.moved(motion, rename)?.0));
            copies.min_by_key(Written::key)
        })
    }

    /// If its rules allow the motion. Where that takes any digits, `rename` chooses them.
    fn moved(
        &self,
        motion: &Motion<'_>,
        rename: impl FnOnce(&mut Mapping),
    ) -> Option<(Written, Mapping)> {
        let document = clues::moved(&self.rules, &self.document, motion)?;
        let mut mapping = Mapping::of(motion);
        if motion.renaming == Renaming::Any {
            rename(&mut mapping);
        }
        let (layout, start) = (mapping.layout(&self.layout), mapping.apply(&self.start));
        Some((Written { layout, start, document }, mapping))
    }

    fn lines(&self) -> Option<Lines> {
        self.rules.is_empty().then(|| Lines::of(&self.layout))?
    }

    fn with_start(&self, start: Vec<Digits>) -> Written {
        Written { layout: self.layout.clone(), start, document: Document::new() }
    }

    pub(super) fn check_movable(&self) -> Result<(), Error> {
        if self.may_have_other_rules() {
            refuse!(
                "this puzzle may have rules in words or drawings, which cannot be moved with it"
            );
        }
        Ok(())
    }
}
