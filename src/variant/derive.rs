//! Constraints that follow from the rules. They change no answer, and spare most of the guesses.

use super::automaton::Automaton;
use super::cells::{Cell, CellSet, MOST_CELLS};
use super::layout::Layout;
use super::model::{Frequency, Model, Sum};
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
    frequencies(model, layout, work)?;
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
                if outside.len() > size {
                    break;
                }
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

/// A digit stands at most once in a unit. So its count goes unit by unit, along the rows, the columns
/// or the regions: whichever part its cells into the fewest.
fn frequencies(model: &mut Model, layout: &Layout, work: &Work<'_>) -> Result<(), Undecided> {
    if model.frequencies.is_empty() {
        return Ok(());
    }
    let sets = |lines: Vec<Vec<Cell>>| Vec::from_iter(lines.iter().map(|own| CellSet::of(own)));
    let families = Vec::from_iter(layout.line_families().map(sets).chain([layout.areas()]));
    for &Frequency { pattern, digit, ref counts } in &model.frequencies {
        let (line, all) = (&model.patterns[pattern].0, model.digits());
        let (cells, most) = (CellSet::of(line), counts.iter().copied().max().unwrap_or_default());
        let parts = |units: &Vec<CellSet>| {
            Vec::from_iter(units.iter().map(|&unit| unit & cells).filter(|part| !part.is_empty()))
        };
        // A family may leave cells out, and a line may have some twice.
        let is_whole =
            |parts: &Vec<CellSet>| parts.iter().map(|part| part.len()).sum::<usize>() == line.len();
        let fewest = families.iter().map(parts).filter(is_whole).min_by_key(Vec::len);
        let Some(parts) = fewest.filter(|parts| parts.len() < line.len()) else { continue };
        let places = parts.iter().flat_map(|part| part.iter().enumerate());
        let (are_first, line): (Vec<bool>, Vec<Cell>) =
            places.map(|(at, cell)| (at == 0, cell)).unzip();
        // A state has the count so far, and whether the unit has had the digit.
        let moves = |index: usize, (count, had): (usize, bool)| {
            let had = had && !are_first[index];
            let once_more = if had || count == most { 0 } else { digit };
            [(once_more, (count + 1, true)), (all & !digit, (count, had))]
        };
        let automaton =
            Automaton::unroll(line.len(), [(0, false)], moves, |end| counts.contains(&end.0));
        work.spend(64 * automaton.moves())?;
        model.patterns[pattern] = (line, automaton.into());
    }
    Ok(())
}

/// Cells to add and cells to subtract, and what that comes to.
#[derive(Clone)]
struct Signed {
    /// For each cell, 1, -1 or 0.
    signs: [i8; MOST_CELLS],
    /// Of the cells that have a sign.
    count: usize,
    total: i32,
}

impl Signed {
    /// Adds or subtracts a sum whose factors are 1 and -1, if that cancels all of its own cells, or
    /// else most if it `may_stick_out`.
    fn cancel(&mut self, sum: &Sum, may_stick_out: bool) {
        let (mut shared, mut agreement) = (0, 0);
        for &(cell, factor) in &sum.terms {
            let sign = i32::from(self.signs[usize::from(cell)]);
            (shared, agreement) = (shared + usize::from(sign != 0), agreement + sign * factor);
        }
        let (new, way) = (sum.terms.len() - shared, agreement.signum());
        let pays = new == 0 || (may_stick_out && shared > new);
        if pays && agreement.unsigned_abs() as usize == shared {
            for &(cell, factor) in &sum.terms {
                self.signs[usize::from(cell)] -= (way * factor) as i8;
            }
            (self.count, self.total) = (self.count + new - shared, self.total - way * sum.total);
        }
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
    let is_plain =
        |sum: &&Sum| sum.condition.is_empty() && sum.terms.iter().all(|term| term.1.abs() == 1);
    let known =
        Vec::from_iter(sums.iter().filter(is_plain).take(MOST_SUMS).map(|sum| (sum.cells(), sum)));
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
    let covered = CellSet::union(known.iter().map(|own| own.0));
    for area in areas.into_iter().filter(|&area| (area - covered).len() <= LONGEST_REMAINDER) {
        near.clear();
        near.extend(known.iter().filter(|own| own.0.meets(area)).map(|own| own.1));
        work.spend(known.len() + 8 * near.len())?;
        let (mut signs, count) = ([0; MOST_CELLS], area.len());
        area.iter().for_each(|cell| signs[usize::from(cell)] = 1);
        let whole = Signed { signs, count, total: (count * (size + 1) / 2) as i32 };
        for may_stick_out in [false, true] {
            let mut rest = whole.clone();
            near.iter().for_each(|sum| rest.cancel(sum, may_stick_out));
            if rest.count < count && rest.count <= LONGEST_REMAINDER {
                let signs = layout.cells().zip(&rest.signs).filter(|own| *own.1 != 0);
                let terms = signs.map(|(cell, &sign)| (cell, sign.into()));
                found.push((area, Sum::new(terms, rest.total)));
            }
        }
    }
    Ok(found)
}
