//! A jigsaw on one line: its cells, and then a character for each cell's region.

use super::{Found, fpuzzles, plain};
use crate::variant::cells::CellSet;
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, SIDES};
use crate::variant::{Definition, Error};

/// Most cells of a region have a neighbour in it. In a solution none has its like beside it, and in a
/// second puzzle one character, the blank, is more common than two regions together.
pub(super) fn read(line: &str) -> Found {
    let cells = Vec::from_iter(line.splitn(2, ' ').flat_map(|word| word.split_inclusive(|_| true)));
    let (givens, names) = cells.split_at(cells.len() / 2);
    let size = plain::side_of(names.len()).filter(|_| givens.len() == names.len())?;
    line.split_once(' ')
        .is_none_or(|(first, second)| first.len() == second.len() && !second.contains(' '))
        .then_some(())?;
    let layout = Layout::boxed(size);
    let joined =
        layout.pairs(&SIDES).filter(|&[a, b]| names[usize::from(a)] == names[usize::from(b)]);
    let is_common = |name: &&str| names.iter().filter(|other| *other == name).count() >= 2 * size;
    (joined.count() * 2 >= names.len() && !names.iter().any(is_common))
        .then(|| puzzle(layout, givens, names))
}

fn puzzle(mut layout: Layout, givens: &[&str], names: &[&str]) -> Result<Definition, Error> {
    let mut known = Vec::new();
    for (cell, name) in layout.cells().zip(names) {
        known.extend((!known.contains(&name)).then_some(name));
        if known.len() > layout.size {
            refuse!("{} starts one region too many", layout.name(cell));
        }
        layout.regions[usize::from(cell)] =
            known.iter().position(|&known| known == name).map(|index| index as u8);
    }
    fpuzzles::check_regions(&layout)?;
    for area in layout.areas() {
        let mut reached = CellSet::from_iter(area.iter().take(1));
        for _ in 1..layout.size {
            reached = reached
                | (reached.iter().flat_map(|cell| layout.neighbours(cell)).collect::<CellSet>()
                    & area);
        }
        if let Some(apart) = (area - reached).iter().next() {
            refuse!("{} is cut off from the rest of its region", layout.name(apart));
        }
    }
    Ok(Definition { layout, ..Definition::from(&plain::grid(givens)?) })
}
