//! Looks for the patterns that need only candidates, houses and peers.

use super::argument::{Argument, Base, Reasoner};
use super::facts::Unit;
use super::walk::End;
use super::{Position, Technique, Walk};
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};

/// A finned fish is not seen in a house or a clue with more places for its digit.
const FINNED_PLACES: usize = 4;

impl Reasoner<'_> {
    /// The places of a digit in a base, if that needs it.
    pub(super) fn places_in(self, base: Base, digit: usize, board: &Position) -> Option<CellSet> {
        let cells = match base {
            Base::House(house) => self.facts.houses[house].set,
            Base::Clue(clue) => Some(self.facts.clues[clue].set)
                .filter(|&set| self.is_needed(&[clue], digit, set, &board.marks))?,
        };
        Some(cells & board.places(digit))
    }

    /// The cells of a house that can hold the same digit as this one.
    pub(super) fn homes(self, cell: Cell, house: usize, board: &Position) -> CellSet {
        let places = CellSet::union(each_digit(board.at(cell)).map(|digit| board.places(digit)));
        (self.facts.houses[house].set & places) - self.facts.near(self.facts.equal_to(cell))
    }
}

impl Walk<'_> {
    /// Those that have lost places since a kind of fish was last looked for.
    pub(super) fn new_digits(&mut self, kind: usize) -> impl Iterator<Item = usize> + use<> {
        let mut digits = 0;
        for (digit, seen) in (1..=self.facts.size).zip(&mut self.unseen.places[kind]) {
            let count = (self.board.places(digit) & self.board.empty).len() as u16;
            digits |= only(digit) * Digits::from(std::mem::replace(seen, count) != count);
        }
        each_digit(digits)
    }

    pub(super) fn equal_cells(&mut self, changed: CellSet) -> Result<(), End> {
        let facts = self.facts;
        for cell in self.board.empty.iter() {
            let equal = facts.equal_to(cell);
            let (unseen, is_new) = (self.board.empty - facts.near(equal), equal.meets(changed));
            self.work.spend(facts.houses.len())?;
            for (house, own) in
                facts.houses.iter().enumerate().filter(|own| is_new || own.1.set.meets(changed))
            {
                // Without equal cells, it is plain to see only if the house has one empty cell out of sight.
                let is_plain = equal.lone().is_none() || (own.set & unseen).lone().is_some();
                if is_plain && !own.set.meets(equal) {
                    self.offer(Argument::Equal { cell, house })?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn finned_fish(&mut self) -> Result<(), End> {
        let (facts, reasoner) = (self.facts, self.reasoner());
        let houses = facts
            .houses
            .iter()
            .enumerate()
            .map(|(index, own)| (Base::House(index), own.set, Digits::MAX));
        let clues = facts.clues_of(Technique::FinnedFish).filter(|&clue| facts.is_drawn(clue));
        let clues = clues.map(|clue| {
            (Base::Clue(clue), facts.clues[clue].set, reasoner.needs(&[clue], &self.board))
        });
        let all = Vec::from_iter(houses.chain(clues));
        for digit in self.new_digits(2) {
            let places = self.board.places(digit);
            let bases = all
                .iter()
                .filter(|own| own.2 & only(digit) != 0)
                .map(|own| (own.0, own.1 & places));
            let bases =
                Vec::from_iter(bases.filter(|own| (2..=FINNED_PLACES).contains(&own.1.len())));
            let mut rests = Vec::new();
            for target in (places & self.board.empty).iter().filter(|_| bases.len() > 1) {
                self.work.spend(8 * bases.len())?;
                let seen = facts.peers[usize::from(target)];
                let near = bases.iter().filter(|own| !own.1.contains(target) && own.1.meets(seen));
                rests.clear();
                rests.extend(
                    near.map(|&(base, own)| (base, own - seen)).filter(|own| !own.1.is_empty()),
                );
                for (index, &(first, rest)) in rests.iter().enumerate().skip(1) {
                    let sees_all =
                        rest.iter().fold(places, |all, cell| all & facts.peers[usize::from(cell)]);
                    if let Some(&(second, _)) =
                        rests[..index].iter().find(|own| (own.1 - sees_all).is_empty())
                    {
                        self.offer(Argument::Finned { digit, bases: [second, first], target })?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn naked_sets(&mut self, count: usize, changed: CellSet) -> Result<(), End> {
        let is_small = |&cell: &Cell| self.board.at(cell).count_ones() as usize <= count;
        let small = CellSet::from_iter(self.board.empty.iter().filter(is_small));
        self.grow_naked_set(count, (CellSet::default(), 0), small & changed, small)
    }

    /// The next cell is one of `next`, and those after it are `among` these.
    fn grow_naked_set(
        &mut self,
        count: usize,
        (cells, digits): (CellSet, Digits),
        next: CellSet,
        mut among: CellSet,
    ) -> Result<(), End> {
        if cells.len() == count {
            return self.offer(Argument::NakedSet(cells));
        }
        self.work.spend(4 * next.len())?;
        for cell in next.iter() {
            among.remove(cell);
            let grown = (cells | CellSet::of(&[cell]), digits | self.board.at(cell));
            if grown.1.count_ones() as usize <= count {
                let seen = among & self.facts.peers[usize::from(cell)];
                self.grow_naked_set(count, grown, seen, seen)?;
            }
        }
        Ok(())
    }

    pub(super) fn hidden_sets(&mut self, count: usize, house: usize) -> Result<(), End> {
        let cells = self.facts.houses[house].set & self.board.empty;
        let places = each_digit(self.board.union(cells))
            .map(|digit| (digit, self.board.places(digit) & cells));
        let places = Vec::from_iter(places.filter(|(_, places)| places.len() <= count));
        each_choice(&places, count, &mut Vec::new(), &mut |chosen| {
            if CellSet::union(chosen.iter().map(|&(_, places)| places)).len() > count {
                return Ok(());
            }
            let digits = chosen.iter().map(|&(digit, _)| only(digit)).sum();
            self.offer(Argument::HiddenSet { house, digits })
        })
    }

    /// The bases are all rows, all columns, or all other houses.
    pub(super) fn fish(&mut self, count: usize, digit: usize) -> Result<(), End> {
        let (facts, open) = (self.facts, self.board.places(digit) & self.board.empty);
        let houses = facts.houses.iter().map(|house| house.set & open).enumerate();
        let houses = Vec::from_iter(houses.filter(|(_, places)| !places.is_empty()));
        let bases =
            Vec::from_iter(houses.iter().copied().filter(|(_, places)| places.len() <= count));
        let kind = |house: usize| facts.houses[house].unit;
        bases.chunk_by(|a, b| kind(a.0) == kind(b.0)).try_for_each(|bases| {
            // Parallel lines never meet, so one cannot cover another.
            let unit = Some(kind(bases[0].0)).filter(|&unit| unit != Unit::Other);
            let houses =
                Vec::from_iter(houses.iter().copied().filter(|own| Some(kind(own.0)) != unit));
            each_choice(bases, count, &mut Vec::new(), &mut |chosen| {
                self.work.spend(count * houses.len())?;
                let own = CellSet::union(chosen.iter().map(|&(_, places)| places));
                let others =
                    houses.iter().filter(|house| chosen.iter().all(|base| base.0 != house.0));
                let Some(covers) = cover(own, count, others) else { return Ok(()) };
                let bases = chosen.iter().map(|&(house, _)| house).collect();
                self.offer(Argument::Fish { digit, bases, covers })
            })
        })
    }

    pub(super) fn wings(&mut self, technique: Technique) -> Result<(), End> {
        let with = |count| {
            CellSet::from_iter(
                self.board.empty.iter().filter(|&cell| self.board.at(cell).count_ones() == count),
            )
        };
        let (pivots, pairs) = (with(if technique == Technique::XyWing { 2 } else { 3 }), with(2));
        for pivot in pivots.iter() {
            let pincers = (pairs & self.facts.peers[usize::from(pivot)]).to_vec();
            each_choice(&pincers, 2, &mut Vec::new(), &mut |chosen| {
                let cells = [pivot, chosen[0], chosen[1]];
                let [own, a, b] = cells.map(|cell| self.board.at(cell));
                if (own | a | b).count_ones() != 3 || !(a & b).is_power_of_two() {
                    return Ok(());
                }
                self.offer(Argument::Wing { cells, digit: (a & b).ilog2() as usize + 1, technique })
            })?;
        }
        Ok(())
    }
}

/// Visits every way to add items to those that are `chosen`, until they are `count`.
fn each_choice<T: Copy>(
    items: &[T],
    count: usize,
    chosen: &mut Vec<T>,
    visit: &mut impl FnMut(&[T]) -> Result<(), End>,
) -> Result<(), End> {
    if chosen.len() == count {
        return visit(chosen);
    }
    for (index, &item) in items.iter().enumerate() {
        chosen.push(item);
        each_choice(&items[index + 1..], count, chosen, visit)?;
        chosen.pop();
    }
    Ok(())
}

/// At most so many of the houses, which hold all of the cells.
fn cover<'h>(
    cells: CellSet,
    count: usize,
    houses: impl Iterator<Item = &'h (usize, CellSet)> + Clone,
) -> Option<Vec<usize>> {
    let Some(first) = cells.iter().next() else { return Some(Vec::new()) };
    let rest = count.checked_sub(1)?;
    houses.clone().filter(|(_, places)| places.contains(first)).find_map(|&(house, places)| {
        Some([vec![house], cover(cells - places, rest, houses.clone())?].concat())
    })
}
