//! How a draft is cut into the cages of a killer.

use super::cages::KILLER_CAGE;
use super::{Draft, Rule};
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet, each_digit};

/// The sizes that a cage is grown to, in about the shares of newspapers' killers.
const SIZES: [usize; 12] = [2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5];
const LARGEST: usize = 5;
/// So many new cuts take about as long as to grade one of them.
const BLURS: usize = 8;

impl Draft {
    fn cages(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.is(&KILLER_CAGE))
    }

    /// Whether few cages have one cell: one in 40 cells at most.
    pub(in crate::variant) fn has_few_small_cages(&self) -> bool {
        self.cages().filter(|cage| cage.cells.len() == 1).count() <= self.solution.len() / 40
    }

    fn cage_of(&self, cell: Cell) -> CellSet {
        let cage = self.cages().find(|cage| cage.cells.contains(&cell));
        cage.map(|cage| CellSet::of(&cage.cells)).unwrap_or_default()
    }

    fn around(&self, cells: CellSet) -> CellSet {
        CellSet::from_iter(cells.iter().flat_map(|cell| self.layout.neighbours(cell))) - cells
    }

    fn can_be_caged(&self, cells: CellSet) -> bool {
        let digits = cells.iter().fold(0, |all, cell| all | self.solution[usize::from(cell)]);
        // A cage with every digit would say nothing.
        cells.len() == digits.count_ones() as usize
            && cells.len() <= LARGEST.min(self.layout.size - 1)
    }

    /// In the place of those that it overlaps.
    fn add_cage(&mut self, cells: CellSet) {
        self.rules.retain(|rule| !rule.is(&KILLER_CAGE) || !cells.contains(rule.cells[0]));
        let total =
            cells.iter().flat_map(|cell| each_digit(self.solution[usize::from(cell)])).sum();
        self.add(&KILLER_CAGE, cells.to_vec(), Some(total));
    }

    /// Parts an area, which cuts no cage, into new cages.
    pub(super) fn cut(&mut self, area: CellSet, random: &mut Random) {
        self.rules.retain(|rule| !rule.is(&KILLER_CAGE) || !area.contains(rule.cells[0]));
        let mut free = area;
        // It starts in the tightest corner, so that few cells are left alone.
        let room = |free: CellSet, cell| {
            self.layout.neighbours(cell).filter(|&c| free.contains(c)).count()
        };
        let mut cages = Vec::new();
        while let Some(first) = free.iter().min_by_key(|&cell| (room(free, cell), random.below(64)))
        {
            let mut cage = CellSet::of(&[first]);
            for _ in 1..SIZES[random.below(SIZES.len())] {
                let grown =
                    (self.around(cage) & free).iter().map(|cell| cage | CellSet::of(&[cell]));
                cage = random.pick(grown.filter(|&grown| self.can_be_caged(grown))).unwrap_or(cage);
            }
            free = free - cage;
            cages.push(cage);
        }
        cages.iter().for_each(|&cage| self.add_cage(cage));
        for cell in cages.into_iter().filter_map(CellSet::lone) {
            if self.cage_of(cell).len() == 1 {
                self.join(cell, random);
            }
        }
    }

    /// Joins a cell's cage with one beside it, if it can.
    pub(in crate::variant) fn join(&mut self, cell: Cell, random: &mut Random) {
        let own = self.cage_of(cell);
        let joined = self.around(own).iter().map(|other| own | self.cage_of(other));
        if let Some(cage) = random.pick(joined.filter(|&cage| self.can_be_caged(cage))) {
            self.add_cage(cage);
        }
    }

    /// Of a few ways to part some cages anew, takes the one whose sums tell least.
    pub(in crate::variant) fn blur(&mut self, random: &mut Random) {
        let changed = |_| {
            let mut changed = self.clone();
            changed.cut_around(random.below(self.solution.len()) as Cell, random);
            changed
        };
        // A sum tells more the further it is from the mean, and the fewer cells share it.
        let telling = |cage: &Rule| {
            let (count, sum) = (cage.cells.len(), cage.value.unwrap_or_default());
            (2 * sum).abs_diff(count * (self.layout.size + 1)).pow(2) / count
        };
        let drafts = (0..BLURS).map(changed).filter(Self::has_few_small_cages);
        if let Some(best) = drafts.min_by_key(|own| own.cages().map(telling).sum::<usize>()) {
            *self = best;
        }
    }

    /// Parts a cell's cage and two beside it anew.
    pub(in crate::variant) fn cut_around(&mut self, cell: Cell, random: &mut Random) {
        let mut area = self.cage_of(cell);
        for _ in 0..2 {
            area = area
                | random.pick(self.around(area).iter()).map_or(area, |other| self.cage_of(other));
        }
        self.cut(area, random);
    }
}
