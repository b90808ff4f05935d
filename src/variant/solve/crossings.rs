//! The steps for houses that cross each other, or cross the peers of a cell.

use super::program::{Check, Step};
use crate::variant::cells::{Cell, CellSet, Digits};

/// A house seldom has a digit only in fewer cells than these.
const FEWEST_SEEN: usize = 4;

/// One for each run of lines that lie in as many boxes, and have equally many cells in each.
pub(super) fn bands(size: usize, (lines, others): (&[CellSet], &[CellSet])) -> Vec<Step> {
    let (mut steps, mut first) = (Vec::new(), 0);
    while let Some(&(mut left)) = lines.get(first) {
        // The boxes come before any further houses.
        let mut boxes = Vec::new();
        for &house in others {
            if house.meets(left) {
                boxes.push(house);
                left = left - house;
            }
        }
        let step = lines.get(first..first + boxes.len()).and_then(|own| band(size, own, &boxes));
        first += if step.is_some() { boxes.len() } else { 1 };
        steps.extend(step);
    }
    steps
}

fn band(size: usize, lines: &[CellSet], boxes: &[CellSet]) -> Option<Step> {
    let (count, mut cells) = (lines.len(), Vec::with_capacity(lines.len() * size));
    for part in lines.iter().flat_map(|&line| boxes.iter().map(move |&own| line & own)) {
        cells.extend((part.len() * count == size).then_some(part)?.iter());
    }
    let is_band = (2..=size / 2).contains(&count) && CellSet::of(&cells).len() == cells.len();
    is_band.then_some(Step { cells, check: Check::Band(count) })
}

/// Which cells differ, and which hold every digit.
pub(super) struct Sights {
    pub(super) peers: Vec<CellSet>,
    pub(super) houses: Vec<CellSet>,
}

impl Sights {
    /// A cell has a digit of those cells of a house that it does not see. That tells something if it
    /// sees many, and more than the bands among the `known` steps account for.
    pub(super) fn steps(&self, size: usize, start: &[Digits], known: &[Step]) -> Vec<Step> {
        let beyond =
            |step: &Step| if let Check::Band(lines) = step.check { size / lines + 1 } else { 0 };
        let (fewest, mut found) =
            (known.iter().map(beyond).fold(FEWEST_SEEN, usize::max), Vec::new());
        let open = (0..=Cell::MAX).zip(start).filter(|own| !own.1.is_power_of_two());
        for (cell, _) in open {
            let others = self.houses.iter().filter(|house| !house.contains(cell));
            let unseen = others.map(|&house| (house - self.peers[usize::from(cell)], cell));
            found.extend(unseen.filter(|(unseen, _)| unseen.len() + fewest <= size));
        }
        found.sort_unstable();
        let step = |same: &[(CellSet, Cell)]| Step {
            cells: same.iter().map(|own| own.1).collect(),
            check: Check::Within(same[0].0.to_vec()),
        };
        found.chunk_by(|a, b| a.0 == b.0).map(step).collect()
    }
}
