//! A puzzle part of the way through, with every candidate pencilled in.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Step;
use crate::board::cover::{Claim, GROUPS, PLACEMENTS, groups_of, member, unit_group};
use crate::board::{Candidate, Candidates, Cell, CellSet, Digit, DigitSet, Game, Grid, Unit, ones};

/// Candidates, by their numbers in the exact cover.
pub(super) type Placements = ArrayVec<u16, PLACEMENTS>;

/// A position, and what it has lost since a search found nothing on it. That can find something only there.
pub(super) struct Scan<'a> {
    pub(super) position: &'a Position,
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
}

impl Scan<'_> {
    #[inline]
    pub(super) fn touches(&self, cells: CellSet) -> bool {
        !(self.cells & cells).is_empty()
    }

    pub(super) fn units(&self) -> impl Iterator<Item = Unit> + use<> {
        let bit = |unit: Unit| u32::from(self.touches(CellSet::of(unit))) << unit.index();
        backwards(Unit::all().map(bit).sum())
    }
}

/// Some units, in the order in which they are searched: boxes, columns and rows, each from the last.
fn backwards(mut units: u32) -> impl Iterator<Item = Unit> {
    std::iter::from_fn(move || {
        let last = units.checked_ilog2()?;
        units ^= 1 << last;
        Some(Unit::at(last as usize))
    })
}

/// The candidates of a position on which a search found nothing.
#[derive(Clone, Copy)]
pub(super) struct Barren([CellSet; 9]);

impl Barren {
    /// For a search that has not been tried.
    pub(super) const UNKNOWN: Self = Self([CellSet::ALL; 9]);

    pub(super) fn of(position: &Position) -> Self {
        Self(position.holders)
    }

    #[inline]
    pub(super) fn scan<'a>(&self, position: &'a Position) -> Scan<'a> {
        let (mut cells, mut digits) = (CellSet::default(), 0);
        for (index, (&before, now)) in self.0.iter().zip(position.holders).enumerate() {
            cells = cells | (before - now);
            digits |= u16::from(before != now) << index;
        }
        Scan { position, cells, digits: DigitSet::from_bits(digits) }
    }
}

#[derive(Clone)]
pub(super) struct Position {
    grid: Grid,
    /// What is left of each group. A filled cell has no candidates, and a placed digit no places.
    groups: [u16; GROUPS],
    /// For each digit, the cells that have it as a candidate.
    holders: [CellSet; 9],
    empty: CellSet,
    /// How many of those each unit has.
    vacancies: [u8; 27],
    /// The units that have one.
    nearly_full: u32,
}

impl Position {
    pub(super) fn from_givens(givens: &Grid) -> Self {
        let mut position = Self {
            grid: *givens,
            groups: [0; GROUPS],
            holders: [CellSet::ALL; 9],
            empty: CellSet::ALL,
            vacancies: [9; 27],
            nearly_full: 0,
        };
        for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, givens.get(cell)?))) {
            position.holders[digit.index()] = position.holders(digit) - CellSet::seeing(cell);
            position.fill(cell);
        }
        for (digit, holders) in position.holders.iter_mut().enumerate() {
            *holders = *holders & position.empty;
            for (group, bit) in (*holders).flat_map(|cell| groups_of(cell.index() * 9 + digit)) {
                position.groups[group] |= bit;
            }
        }
        position
    }

    pub(super) fn from_marks(marks: &Candidates) -> Self {
        let mut position = Self::from_givens(&Game::from(*marks).givens);
        position.restrict(marks);
        position
    }

    /// Only the game's digits are placed, even where its marks leave a cell one candidate.
    pub(super) fn from_game(game: &Game) -> Self {
        let mut position = Self::from_givens(&game.filled());
        position.restrict(&game.candidates());
        position
    }

    pub(super) fn restrict(&mut self, marks: &Candidates) {
        for cell in Cell::all() {
            (DigitSet::ALL - marks.get(cell))
                .iter()
                .for_each(|digit| self.eliminate(Candidate { cell, digit }));
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn marks(&self) -> Candidates {
        let mut marks = Candidates::from(self.grid);
        self.empty.for_each(|cell| marks.set(cell, self.digits(cell)));
        marks
    }

    pub(super) fn groups(&self) -> &[u16; GROUPS] {
        &self.groups
    }

    /// Every candidate, in order.
    pub(super) fn placements(&self) -> Placements {
        // Each cell writes nine, and keeps as many as it has: a loop over those would be mispredicted.
        static DIGITS: [[u16; 9]; 512] = {
            let (mut table, mut index) = ([[0; 9]; 512], 0_usize);
            while index < 512 * 9 {
                let (digits, digit) = (index / 9, index % 9);
                table[digits][(digits % (1 << digit)).count_ones() as usize] = digit as u16;
                index += 1;
            }
            table
        };
        let (mut placements, mut count) = (Placements::from([0; PLACEMENTS]), 0);
        for cell in 0..81 {
            let digits = DIGITS[usize::from(self.groups[cell]) % 512];
            placements[count..count + 9]
                .copy_from_slice(&digits.map(|digit| 9 * cell as u16 + digit));
            count += self.size(cell);
        }
        placements.truncate(count);
        placements
    }

    #[inline]
    pub(super) fn members(&self, group: usize) -> impl Iterator<Item = usize> + use<> {
        ones(self.groups[group].into()).map(move |place| member(group, place))
    }

    #[inline]
    pub(super) fn size(&self, group: usize) -> usize {
        DigitSet::from_bits(self.groups[group]).len()
    }

    /// The first of the groups that has one member.
    #[inline]
    pub(super) fn first_single(&self, groups: Range<usize>) -> Option<usize> {
        let is_single = |&places: &u16| (places ^ places.wrapping_sub(1)) > places.wrapping_sub(1);
        // Whole chunks are tested at once, which the compiler does in vectors.
        let has_single =
            |chunk: &[u16]| chunk.iter().fold(false, |any, places| any | is_single(places));
        let (index, chunk) = self.groups[groups.clone()]
            .chunks(16)
            .enumerate()
            .find(|(_, chunk)| has_single(chunk))?;
        Some(groups.start + 16 * index + chunk.iter().position(is_single)?)
    }

    pub(super) fn only_member(&self, group: usize) -> Candidate {
        Candidate::from_placement(member(group, self.groups[group].trailing_zeros() as usize))
    }

    /// Those of the groups that have two members.
    pub(super) fn groups_of_two(&self, groups: Range<usize>) -> Vec<u16> {
        let (mut found, mut count) = (vec![0; groups.len()], 0);
        for group in groups {
            found[count] = group as u16;
            count += usize::from(self.size(group) == 2);
        }
        found.truncate(count);
        found
    }

    pub(super) fn candidate_count(&self) -> u64 {
        self.holders.iter().map(|holders| holders.len() as u64).sum()
    }

    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.groups[cell.index()])
    }

    /// The digit's places in the unit, as bits in the order of its cells.
    pub(super) fn places(&self, unit: Unit, digit: Digit) -> u16 {
        self.groups[unit_group(unit.index(), digit.index())]
    }

    pub(super) fn holders(&self, digit: Digit) -> CellSet {
        self.holders[digit.index()]
    }

    /// The cells that have one of these digits.
    #[inline]
    pub(super) fn holding(&self, digits: DigitSet) -> CellSet {
        digits.iter().fold(CellSet::default(), |cells, digit| cells | self.holders(digit))
    }

    pub(super) fn empty_cells(&self) -> CellSet {
        self.empty
    }

    /// The units with one empty cell.
    pub(super) fn nearly_full(&self) -> impl Iterator<Item = Unit> + use<> {
        backwards(self.nearly_full)
    }

    /// The cells with so many candidates, up to three.
    pub(super) fn cells_with(&self, count: usize) -> CellSet {
        // For each n, the cells that have at least n of the digits so far.
        let mut at_least = [CellSet::default(); 5];
        at_least[0] = self.empty;
        for holders in self.holders {
            for n in (1..5).rev() {
                at_least[n] = at_least[n] | (at_least[n - 1] & holders);
            }
        }
        at_least[count] - at_least[count + 1]
    }

    /// Those of the digits that are candidates in those of the cells.
    pub(super) fn candidates(&self, cells: CellSet, digits: DigitSet) -> Vec<Candidate> {
        let of_digit =
            |digit| (cells & self.holders(digit)).map(move |cell| Candidate { cell, digit });
        digits.iter().flat_map(of_digit).collect()
    }

    pub(super) fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.eliminate(candidate));
        step.placement.into_iter().for_each(|candidate| self.place(candidate));
    }

    pub(super) fn place_singles(&mut self) {
        while let Some(group) = self.first_single(0..GROUPS) {
            self.place(self.only_member(group));
        }
    }

    pub(super) fn settle(&mut self, claim: Claim) {
        let candidate = Candidate::from_placement(claim.placement());
        if claim.holds() { self.place(candidate) } else { self.eliminate(candidate) }
    }

    #[inline]
    fn eliminate(&mut self, candidate: Candidate) {
        groups_of(candidate.placement())
            .into_iter()
            .for_each(|(group, bit)| self.groups[group] &= !bit);
        let holders = &mut self.holders[candidate.digit.index()];
        *holders = *holders - candidate.cell.into();
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        (CellSet::seeing(cell) & self.holders(digit))
            .for_each(|cell| self.eliminate(Candidate { cell, digit }));
        self.digits(cell).iter().for_each(|digit| self.eliminate(Candidate { cell, digit }));
        self.grid.set(cell, Some(digit));
        self.fill(cell);
    }

    fn fill(&mut self, cell: Cell) {
        self.empty = self.empty - cell.into();
        for unit in cell.units().map(Unit::index) {
            self.vacancies[unit] -= 1;
            self.nearly_full ^= u32::from(self.vacancies[unit] < 2) << unit;
        }
    }
}
