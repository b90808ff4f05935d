//! How a draft is cut into the cages of a killer. Each change is made to the images of a cage too.

use super::cages::KILLER_CAGE;
use super::{Draft, Rule};
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet, each_digit};

/// The sizes that a cage is grown to, in about the shares of newspapers' killers. The last two are
/// for those with large cages.
const SIZES: [usize; 14] = [2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 7];
/// Without large cages, and with them.
const LARGEST: [usize; 2] = [5, 8];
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

    /// The cells with each of their images that they overlap, if those can be a cage.
    fn caged(&self, mut cells: CellSet) -> Option<CellSet> {
        while let Some(image) = { self.images(cells).skip(1).find(|own| own.meets(cells)) } {
            cells = cells | image;
        }
        // A cage with every digit would say nothing.
        let largest = LARGEST[usize::from(self.has_large_cages)].min(self.layout.size - 1);
        let differ = |own| self.digits_in(own).count_ones() as usize == cells.len();
        (cells.len() <= largest && self.images(cells).all(differ)).then_some(cells)
    }

    /// In the place of those that it overlaps.
    fn add_cage(&mut self, cells: CellSet) {
        for cells in Vec::from_iter(self.images(cells)) {
            self.rules.retain(|rule| !rule.is(&KILLER_CAGE) || !cells.contains(rule.cells[0]));
            let total =
                cells.iter().flat_map(|cell| each_digit(self.solution[usize::from(cell)])).sum();
            self.add(&KILLER_CAGE, cells.to_vec(), Some(total));
        }
    }

    /// Parts an area, which is symmetric and cuts no cage, into new cages.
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
            let size = SIZES[random.below(SIZES.len() - if self.has_large_cages { 0 } else { 2 })];
            while cage.len() < size {
                let mut beside = (self.around(cage) & free).to_vec();
                random.shuffle(&mut beside);
                let grown = beside.iter().find_map(|&cell| self.caged(cage | CellSet::of(&[cell])));
                let Some(grown) = grown else { break };
                cage = grown;
            }
            free = free - CellSet::union(self.images(cage));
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
        if let Some(cage) = random.pick(joined.filter_map(|cage| self.caged(cage))) {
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
        self.cut(CellSet::union(self.images(area)), random);
    }
}
