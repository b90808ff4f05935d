//! Constraints that follow from the rules. They change no answer, and spare most of the guesses.

use super::cells::CellSet;
use super::layout::Layout;
use super::model::{Model, Sum};
use super::work::Work;
use crate::budget::Undecided;

/// The work grows with the square of these. A samurai has 131, and other puzzles under half as many.
pub(super) const MOST_HOUSES: usize = 192;
const MOST_SUMS: usize = 128;
/// A sum of more cells seldom narrows any.
const LONGEST_REMAINDER: usize = 6;

/// Returns the houses: the groups that hold every digit.
pub(super) fn add_all(
    model: &mut Model,
    layout: &Layout,
    work: &Work<'_>,
) -> Result<Vec<CellSet>, Undecided> {
    let mut houses = Vec::new();
    for group in model.groups.iter().filter(|group| group.cells.len() == model.size) {
        let house = CellSet::of(&group.cells);
        houses.extend((houses.len() < MOST_HOUSES && !houses.contains(&house)).then_some(house));
    }
    for Leftover { inside, outside, .. } in leftovers(layout, &houses, work)? {
        if outside.is_empty() {
            houses.push(inside);
            model.distinct(inside.to_vec());
        } else {
            model.twins.push([inside, outside]);
        }
    }
    // On smaller boards they cost more than the guesses that they spare.
    if model.size > 9 {
        crossings(model, &houses);
    }
    let found = remainders(layout, &model.sums, &houses, work)?;
    model.sums.extend(found.into_iter().map(|(_, sum)| sum));
    for sum in &mut model.sums {
        if sum.terms.first().is_some_and(|term| term.1 < 0) {
            sum.terms.iter_mut().for_each(|term| term.1 = -term.1);
            sum.total = -sum.total;
        }
    }
    model.sums.sort_unstable();
    model.sums.dedup();
    Ok(houses)
}

/// Every run of two or more rows or columns that are houses. The whole grids come last.
fn bands(layout: &Layout) -> Vec<CellSet> {
    let (mut bands, mut grids) = (Vec::new(), Vec::new());
    for lines in layout.line_families().filter(|lines| lines[0].len() == layout.size) {
        let lines = Vec::from_iter(lines.iter().map(|line| CellSet::of(line)));
        for (first, &start) in lines.iter().enumerate() {
            let mut band = start;
            for &next in lines[first + 1..].iter().take(lines.len() - 2) {
                band = band | next;
                bands.push(band);
            }
        }
        let grid = CellSet::union(lines);
        grids.extend((!grids.contains(&grid)).then_some(grid));
    }
    [bands, grids].concat()
}

/// Where a band and some houses that cover most of it differ.
pub(super) struct Leftover {
    pub(super) band: CellSet,
    pub(super) inside: CellSet,
    pub(super) outside: CellSet,
}

/// A band has each digit equally often, and so have houses that do not overlap. If they are as many
/// as its lines, what sticks out of either has the same digits. If they are one fewer and do not
/// stick out, the rest of the band is a house.
pub(super) fn leftovers(
    layout: &Layout,
    houses: &[CellSet],
    work: &Work<'_>,
) -> Result<Vec<Leftover>, Undecided> {
    let (size, mut regions, mut found) = (layout.size, layout.areas(), Vec::<Leftover>::new());
    regions.retain(|region| region.len() == size);
    let extras =
        houses[layout.full_lines()..].iter().copied().filter(|house| !regions.contains(house));
    let families =
        [if layout.is_boxed() { Vec::new() } else { regions.clone() }, extras.clone().collect()];
    for mut family in families.into_iter().filter(|family| !family.is_empty()) {
        for band in bands(layout) {
            if band.len() == layout.regions.len() {
                let hidden = found.iter().filter(|known| known.outside.is_empty());
                family.extend(extras.clone().chain(hidden.map(|known| known.inside)));
            }
            work.spend(8 * family.len() + found.len())?;
            let mut nearest = family.clone();
            nearest.sort_by_cached_key(|&house| std::cmp::Reverse((house & band).len()));
            let mut cover = CellSet::default();
            for house in nearest {
                if cover.meets(house) {
                    continue;
                }
                cover = cover | house;
                let (inside, outside) = (band - cover, cover - band);
                let is_house =
                    inside.len() == size && outside.is_empty() && !houses.contains(&inside);
                let are_twins = inside.len() == outside.len() && (1..=size).contains(&inside.len());
                let is_it = |known: &Leftover| known.inside | known.outside == inside | outside;
                if (is_house || are_twins) && !found.iter().any(is_it) {
                    found.push(Leftover { band, inside, outside });
                }
            }
        }
    }
    Ok(found)
}

/// Where two houses cross, the rest of each has the same digits.
fn crossings(model: &mut Model, houses: &[CellSet]) {
    for (index, &a) in houses.iter().enumerate() {
        let crossing = houses[..index].iter().filter(|&&b| (a & b).len() >= 2);
        model.twins.extend(crossing.map(|&b| [a - b, b - a]));
    }
}

/// Cells to add and cells to subtract, and what that comes to.
#[derive(Clone, Copy)]
struct Signed {
    plus: CellSet,
    minus: CellSet,
    total: i32,
}

impl Signed {
    fn of(sum: &Sum) -> Option<Self> {
        let side =
            |sign| sum.terms.iter().filter(|term| term.1 == sign).map(|term| term.0).collect();
        let is_plain = sum.condition.is_empty() && sum.terms.iter().all(|term| term.1.abs() == 1);
        is_plain.then(|| Self { plus: side(1), minus: side(-1), total: sum.total })
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// Less another sum, if that cancels all of its own cells, or else most if it `may_stick_out`.
    fn less(self, other: &Self, may_stick_out: bool) -> Option<Self> {
        let cancelled = (other.plus & self.plus) | (other.minus & self.minus);
        (!cancelled.is_empty()).then_some(())?;
        let new = (other.plus | other.minus) - cancelled;
        let pays = new.is_empty() || (may_stick_out && cancelled.len() > new.len());
        (pays && (new & (self.plus | self.minus)).is_empty()).then(|| Self {
            plus: (self.plus | other.minus) - cancelled,
            minus: (self.minus | other.plus) - cancelled,
            total: self.total - other.total,
        })
    }
}

/// Houses, bands and pairs of regions have a known sum. Less the sums that lie mostly within, few cells
/// may remain. Returns their sums, each with its area.
pub(super) fn remainders(
    layout: &Layout,
    sums: &[Sum],
    houses: &[CellSet],
    work: &Work<'_>,
) -> Result<Vec<(CellSet, Sum)>, Undecided> {
    let known = Vec::from_iter(sums.iter().filter_map(Signed::of).take(MOST_SUMS));
    if known.is_empty() {
        return Ok(Vec::new());
    }
    let size = layout.size;
    let (mut areas, (lines, regions)) =
        ([houses, &bands(layout)].concat(), houses.split_at(layout.full_lines()));
    // The lines, by their numbers.
    let crossed = |&region: &CellSet| {
        CellSet::from_iter((0..).zip(lines).filter(|own| own.1.meets(region)).map(|own| own.0))
    };
    let regions = Vec::from_iter(regions.iter().map(|region| (*region, crossed(region))));
    for (index, &(a, own)) in regions.iter().enumerate() {
        let beside = regions[..index].iter().filter(|&&(b, other)| !a.meets(b) && own.meets(other));
        areas.extend(beside.map(|&(b, _)| a | b));
    }
    let (mut found, mut near) = (Vec::new(), Vec::new());
    for area in areas {
        let whole = Signed {
            plus: area,
            minus: CellSet::default(),
            total: (area.len() * (size + 1) / 2) as i32,
        };
        near.clear();
        near.extend(known.iter().filter(|sum| !((sum.plus | sum.minus) & area).is_empty()));
        work.spend(known.len() + 8 * near.len())?;
        for may_stick_out in [false, true] {
            let less = |rest: Signed, sum: &&Signed| {
                rest.less(sum, may_stick_out)
                    .or_else(|| rest.less(&sum.negated(), may_stick_out))
                    .unwrap_or(rest)
            };
            let rest = near.iter().fold(whole, less);
            let count = (rest.plus | rest.minus).len();
            if count < area.len() && count <= LONGEST_REMAINDER {
                let terms = rest
                    .plus
                    .iter()
                    .map(|cell| (cell, 1))
                    .chain(rest.minus.iter().map(|cell| (cell, -1)));
                found.push((area, Sum::new(terms, rest.total)));
            }
        }
    }
    Ok(found)
}
