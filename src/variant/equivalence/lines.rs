//! The symmetries of a board whose rows and columns can be reordered, and its canonical form.
//!
//! A 16×16 board has too many orders to try. So its rows, columns and digits, the *items*, get colours
//! that depend only on how they meet in its cells, and are sorted by those. Where several share a
//! colour, each is singled out in turn, and the least board wins. This is how graphs are compared.
//! The colours are hashes, but they only choose the orders that are tried.

use std::collections::BTreeMap;

use super::Mapping;
use crate::random::{Random, mix};
use crate::variant::cells::{Cell, Digits, each_digit, up_to};
use crate::variant::layout::Layout;

/// The rows, the columns and the digits of a board.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    counts: [usize; 3],
    /// How many of each stay together: the rows of a band, the columns of a stack, and all digits.
    groups: [usize; 3],
}

/// For the rows, the columns and the digits, the place that each takes.
type Places = [Vec<usize>; 3];

impl Lines {
    /// Unless the board has other regions than boxes, or several grids.
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        let has_regions = layout.regions.iter().any(Option::is_some);
        let boxes = if has_regions { layout.box_shape()? } else { [1, 1] };
        // A box within one line demands nothing more.
        let [high, wide] = if boxes.contains(&1) { [1, 1] } else { boxes };
        let counts = [layout.geometry.rows(), layout.geometry.columns(), layout.size];
        (!layout.geometry.overlaps()).then_some(Self { counts, groups: [high, wide, layout.size] })
    }

    /// All are equally likely.
    pub(super) fn random(self, random: &mut Random) -> Mapping {
        let places = [0, 1, 2].map(|axis| {
            let items = Vec::from_iter(0..self.counts[axis]);
            let mut groups = Vec::from_iter(items.chunks(self.groups[axis]).map(<[_]>::to_vec));
            random.shuffle(&mut groups);
            groups.iter_mut().for_each(|group| random.shuffle(group));
            groups.concat()
        });
        self.mapping(&places, self.can_transpose() && random.below(2) == 1)
    }

    /// Cells that are equal for two boards exactly if a mapping turns one into the other.
    pub(super) fn canonical(self, cells: &[Digits]) -> Vec<Digits> {
        let own = Search::least(self, cells);
        if !self.can_transpose() {
            return own;
        }
        let same = self.counts.map(|count| Vec::from_iter(0..count));
        own.min(Search::least(self, &self.mapping(&same, true).apply(cells)))
    }

    fn can_transpose(self) -> bool {
        self.counts[0] == self.counts[1] && self.groups[0] == self.groups[1]
    }

    fn mapping(self, [rows, columns, digits]: &Places, transposes: bool) -> Mapping {
        let [down, across] = if transposes { [1, rows.len()] } else { [columns.len(), 1] };
        let row = |&row| columns.iter().map(move |column| (row * down + column * across) as Cell);
        Mapping { cells: rows.iter().flat_map(row).collect(), digits: digits.clone() }
    }
}

/// For each axis and each of its items. The digit after the last stands in cells that have none left.
type Colours = [[u64; 17]; 3];
/// Its axis and its index.
type Item = (usize, usize);

struct Search<'a> {
    lines: Lines,
    cells: &'a [Digits],
    /// The row, the column and the digit of each given and each given mark.
    entries: Vec<[usize; 3]>,
    /// The items that are singled out.
    path: Vec<Item>,
    /// Each board that was reached, with the places that its path took there; and that path.
    reached: BTreeMap<(Vec<Digits>, Vec<Item>), Vec<Item>>,
}

impl<'a> Search<'a> {
    fn least(lines: Lines, cells: &'a [Digits]) -> Vec<Digits> {
        let ([_, columns, size], mut entries) = (lines.counts, Vec::new());
        for (cell, &digits) in cells.iter().enumerate().filter(|own| *own.1 != up_to(size)) {
            let digits = each_digit(digits).chain((digits == 0).then_some(size + 1));
            entries.extend(digits.map(|digit| [cell / columns, cell % columns, digit - 1]));
        }
        let mut colours = [0, 1, 2].map(|axis| [mix(axis); 17]);
        colours[2][size] = 0;
        let mut search = Self { lines, cells, entries, path: Vec::new(), reached: BTreeMap::new() };
        search.visit(colours);
        search.reached.pop_first().map(|((board, _), _)| board).unwrap_or_default()
    }

    /// Returns how much of the path is still worth going on from.
    fn visit(&mut self, mut colours: Colours) -> usize {
        let (depth, mut classes) = (self.path.len(), 0);
        let items = loop {
            colours = self.refined(&colours);
            let items = self.by_colour(&colours);
            let before = std::mem::replace(&mut classes, items.chunk_by(|a, b| a.0 == b.0).count());
            if classes <= before || classes == items.len() {
                break items;
            }
        };
        // In a full grid a row tells no other rows apart, so the largest class is of another axis.
        let largest = items.chunk_by(|a, b| a.0 == b.0).max_by_key(|class| class.len());
        let Some(class) = largest.filter(|class| class.len() > 1) else {
            return self.reach(&colours);
        };
        for &(colour, (axis, index)) in class {
            let mut next = colours;
            next[axis][index] = mix(colour);
            self.path.push((axis, index));
            let kept = self.visit(next);
            self.path.pop();
            if kept < depth {
                return kept;
            }
        }
        depth
    }

    /// Each colour takes in those of its item's group and entries.
    fn refined(&self, colours: &Colours) -> Colours {
        let (Lines { counts, groups }, mut next) = (self.lines, *colours);
        for axis in 0..3 {
            for group in next[axis][..counts[axis]].chunks_mut(groups[axis]) {
                let all = mix(group.iter().copied().fold(0, u64::wrapping_add));
                group.iter_mut().for_each(|own| *own = mix(*own ^ all));
            }
        }
        for &[row, column, digit] in &self.entries {
            let all = mix(colours[0][row] ^ colours[1][column] ^ colours[2][digit]);
            for (own, index) in next.iter_mut().zip([row, column, digit]) {
                own[index] = own[index].wrapping_add(all);
            }
        }
        next
    }

    fn by_colour(&self, colours: &Colours) -> Vec<(u64, Item)> {
        let mut items = Vec::with_capacity(self.lines.counts.iter().sum());
        for (axis, count) in self.lines.counts.into_iter().enumerate() {
            items.extend((0..count).map(|index| (colours[axis][index], (axis, index))));
        }
        items.sort_unstable_by_key(|item| item.0);
        items
    }

    /// If another path has led to the same board in the same way, the board has a symmetry that turns
    /// one path into the other. Then nothing new lies beyond the item at which they part.
    fn reach(&mut self, colours: &Colours) -> usize {
        let places = [0, 1, 2].map(|axis| {
            let (colours, group) = (&colours[axis], self.lines.groups[axis]);
            let key = |at: usize| (colours[at - at % group..][..group].iter().min(), colours[at]);
            let keys = Vec::from_iter((0..self.lines.counts[axis]).map(key));
            keys.iter().map(|own| keys.iter().filter(|&other| other < own).count()).collect()
        });
        let board = self.lines.mapping(&places, false).apply(self.cells);
        let taken = self.path.iter().map(|&(axis, index)| (axis, places[axis][index])).collect();
        let first = self.reached.entry((board, taken)).or_insert_with(|| self.path.clone());
        first.iter().zip(&self.path).take_while(|(a, b)| a == b).count()
    }
}
