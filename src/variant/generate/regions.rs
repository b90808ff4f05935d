//! Random regions. They start as boxes and trade cells, and the solution is mended after each trade.
//! So there is always one, which random regions often lack.

use super::{Attempt, Draft};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, up_to};

/// For each digit of the board: the cells that change their regions at least, and the trades that are
/// tried at most.
const MOVED: usize = 4;
const MOST_TRADES: usize = 16;
/// The digits that are placed anew for a trade. With more, a large grid is slow to fill.
const REDONE: usize = 6;

impl Attempt<'_> {
    /// Returns whether the regions have come far enough from boxes.
    pub(super) fn jigsaw(&mut self, draft: &mut Draft) -> Result<bool, Undecided> {
        let layout = &draft.layout.clone();
        let (size, boxes, mut moved) = (layout.size, layout.areas(), 0);
        let sides =
            Vec::from_iter(layout.cells().map(|cell| CellSet::from_iter(layout.neighbours(cell))));
        let left = |count| {
            CellSet::from_iter(layout.cells().filter(|&cell| usize::from(cell) % size < count))
        };
        let halves =
            Vec::from_iter((1..size).flat_map(|count| [CellSet::first(count * size), left(count)]));
        let pairs = |cell| layout.neighbours(cell).map(move |other| [cell, other]);
        let (mut pairs, mut areas) =
            (Vec::from_iter(layout.cells().flat_map(pairs)), boxes.clone());
        for tried in 0..MOST_TRADES * size {
            let straight = Vec::from_iter(halves.iter().filter(|&&half| is_straight(half, &areas)));
            if moved >= MOVED * size && straight.is_empty() && is_unlike(&areas, &boxes, draft) {
                return Ok(true);
            }
            self.work.spend(8 * pairs.len())?;
            self.random.shuffle(&mut pairs);
            // A straight border is broken first. Once the regions are ragged, it seldom can be.
            let crosses = |[a, b]: &&[Cell; 2]| {
                tried % 4 < 3 && straight.iter().any(|half| half.contains(*a) != half.contains(*b))
            };
            let trade = |&pair: &[Cell; 2]| traded(draft, &areas, &boxes, &sides, pair);
            let Some(next) = pairs.iter().filter(crosses).chain(&pairs).find_map(trade) else {
                break;
            };
            let changed = CellSet::union(areas.iter().zip(&next).map(|(&old, &new)| new - old));
            if self.take_regions(draft, &next, changed)? {
                (areas, moved) = (next, moved + changed.len());
            }
        }
        // Under more rules, in a mirror or on 4×4, there is little choice.
        Ok(3 * areas.iter().filter(|area| boxes.contains(area)).count() <= size)
    }

    /// Gives the draft these regions, if a new place for a few digits makes a solution for them.
    fn take_regions(
        &mut self,
        draft: &mut Draft,
        areas: &[CellSet],
        changed: CellSet,
    ) -> Result<bool, Undecided> {
        let (before, size) = (draft.layout.regions.clone(), areas.len());
        for cell in changed.iter() {
            draft.layout.regions[usize::from(cell)] =
                areas.iter().position(|own| own.contains(cell)).map(|own| own as u8);
        }
        let is_right = areas.iter().all(|&area| draft.digits_in(area) == up_to(size));
        let facts = draft.facts(Grade::Easy, self.work)?;
        match self.grid_near(draft, &facts, draft.digits_in(changed), REDONE)? {
            Some(solution) => draft.solution = solution,
            None if is_right => {}
            None => draft.layout.regions = before.clone(),
        }
        Ok(draft.layout.regions != before)
    }
}

/// The regions once a cell has gone to its neighbour's, and another has come back for it; and so for
/// their images. A cell with the same digit is tried first, since the solution can then stay.
fn traded(
    draft: &Draft,
    areas: &[CellSet],
    boxes: &[CellSet],
    sides: &[CellSet],
    pair: [Cell; 2],
) -> Option<Vec<CellSet>> {
    let place = |cell| areas.iter().position(|area| area.contains(cell)).unwrap_or_default();
    let (cell, [own, beside]) = (pair[0], pair.map(place));
    (own != beside).then_some(())?;
    let fits = |&other: &Cell| {
        sides[usize::from(other)].meets(areas[own])
            && !(boxes[beside].contains(cell) && boxes[own].contains(other))
    };
    let mut others = Vec::from_iter(areas[beside].iter().filter(fits));
    others.sort_by_key(|&other| {
        draft.solution[usize::from(other)] ^ draft.solution[usize::from(cell)]
    });
    others.into_iter().find_map(|other| {
        let mut next = areas.to_vec();
        for both in draft.images(CellSet::of(&[cell, other])) {
            let touched = next.iter_mut().filter(|area| (**area & both).len() == 1);
            touched.for_each(|area| *area = (*area | both) - (*area & both));
        }
        let is_fine = |&area: &CellSet| {
            areas.contains(&area)
                || (is_compact(area, sides) && draft.images(area).all(|own| next.contains(&own)))
        };
        (next != areas && next.iter().all(is_fine)).then_some(next)
    })
}

/// Whether borders run all the way between these cells and the rest.
fn is_straight(half: CellSet, areas: &[CellSet]) -> bool {
    areas.iter().all(|&area| !area.meets(half) || (area - half).is_empty())
}

/// Whether hardly any box is left, and the boxes no longer hold every digit, which a player could use.
fn is_unlike(areas: &[CellSet], boxes: &[CellSet], draft: &Draft) -> bool {
    let size = boxes.len();
    areas.iter().filter(|area| boxes.contains(area)).count() <= size / 8
        && boxes.iter().any(|&area| draft.digits_in(area) != up_to(size))
}

/// Whether a region is connected, and not stringy: it has a block of four cells for every third cell
/// after its second.
fn is_compact(area: CellSet, sides: &[CellSet]) -> bool {
    let beside = |cell: Cell| sides[usize::from(cell)] & area;
    let edges = area.iter().map(|cell| beside(cell).len()).sum::<usize>() / 2;
    if edges < area.len() - 1 + (area.len() - 2) / 3 {
        return false;
    }
    let (mut reached, mut new) = (CellSet::default(), CellSet::from_iter(area.iter().take(1)));
    while !new.is_empty() {
        reached = reached | new;
        new = CellSet::union(new.iter().map(beside)) - reached;
    }
    reached == area
}
