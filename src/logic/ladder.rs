//! The order in which the techniques are tried, and their ratings.

use super::Technique::{self, *};
use super::position::Position;
use super::techniques::{chains, exclusion, forcing, grave, locked, loops, sets, singles, wings};
use super::{Rating, Step};
use crate::budget::Undecided;

/// The most nodes that orders reckon with. No known puzzle needs a step of nearly so many.
const MOST_NODES: usize = 512;

/// Techniques that are searched together, each with its least rating in tenths, and the search.
/// Of the steps in one rung the lowest rated is taken, and then the shortest.
type Rung = (&'static [(Technique, u8)], fn(&Position) -> Option<Step>);

#[rustfmt::skip]
static LADDER: [Rung; 29] = [
    (&[(LastCell, 10)],               singles::last_cell),
    (&[(HiddenSingleInBox, 12)],      |p| singles::hidden(p, HiddenSingleInBox, 18..27)),
    (&[(HiddenSingleInLine, 15)],     |p| singles::hidden(p, HiddenSingleInLine, 0..18)),
    (&[(DirectPointing, 17)],         |p| locked::direct(p, DirectPointing, 18..27)),
    (&[(DirectClaiming, 19)],         |p| locked::direct(p, DirectClaiming, 0..18)),
    (&[(DirectHiddenPair, 20)],       |p| sets::direct_hidden(p, DirectHiddenPair, 2)),
    (&[(NakedSingle, 23)],            singles::naked),
    (&[(DirectHiddenTriple, 25)],     |p| sets::direct_hidden(p, DirectHiddenTriple, 3)),
    (&[(Pointing, 26)],               |p| locked::plain(p, Pointing, 18..27)),
    (&[(Claiming, 28)],               |p| locked::plain(p, Claiming, 0..18)),
    (&[(NakedPair, 30)],              |p| sets::naked(p, NakedPair, 2)),
    (&[(XWing, 32)],                  |p| sets::fish(p, XWing, 2)),
    (&[(HiddenPair, 34)],             |p| sets::hidden(p, HiddenPair, 2)),
    (&[(NakedTriple, 36)],            |p| sets::naked(p, NakedTriple, 3)),
    (&[(Swordfish, 38)],              |p| sets::fish(p, Swordfish, 3)),
    (&[(HiddenTriple, 40)],           |p| sets::hidden(p, HiddenTriple, 3)),
    (&[(XyWing, 42)],                 |p| wings::find(p, XyWing, 2)),
    (&[(XyzWing, 44)],                |p| wings::find(p, XyzWing, 3)),
    (&[(UniqueRectangle, 45), (UniqueLoop, 46)], loops::find),
    (&[(NakedQuad, 50)],              |p| sets::naked(p, NakedQuad, 4)),
    (&[(Jellyfish, 52)],              |p| sets::fish(p, Jellyfish, 4)),
    (&[(HiddenQuad, 54)],             |p| sets::hidden(p, HiddenQuad, 4)),
    (&[(BivalueUniversalGrave, 56)],  grave::find),
    (&[(AlignedPairExclusion, 62)],   exclusion::pair),
    (&[(XCycle, 65), (YCycle, 65), (XChain, 66), (Cycle, 70), (ForcingChain, 70)], |p| chains::find(p, least_rating)),
    (&[(AlignedTripleExclusion, 75)], exclusion::triple),
    (&[(Nishio, 75)],                 forcing::nishio),
    (&[(CellForcingChains, 80), (RegionForcingChains, 80)], forcing::multiple),
    (&[(DynamicForcingChains, 85)],   forcing::dynamic),
];

fn least_rating(technique: Technique) -> Rating {
    let mut ratings = LADDER.iter().flat_map(|(techniques, _)| *techniques);
    ratings
        .find(|(listed, _)| *listed == technique)
        .map_or(Rating::BEYOND, |&(_, tenths)| Rating::from_tenths(tenths))
}

fn has_chains(technique: Technique) -> bool {
    matches!(technique, XCycle | YCycle | XChain | Cycle | ForcingChain)
        || matches!(
            technique,
            Nishio | CellForcingChains | RegionForcingChains | DynamicForcingChains
        )
}

fn greatest_rating(technique: Technique) -> Rating {
    let least = least_rating(technique);
    match technique {
        UniqueRectangle => least.plus(loops::surcharge(4, loops::LARGEST_SET)),
        UniqueLoop => least.plus(loops::surcharge(usize::MAX, loops::LARGEST_SET)),
        BivalueUniversalGrave => least.plus(grave::LARGEST_SET),
        _ if has_chains(technique) => least.with_length(MOST_NODES),
        _ => least,
    }
}

/// Whether a puzzle that has an empty cell can have this rating.
pub(crate) fn can_be_given(rating: Rating) -> bool {
    // Direct claiming is never reached: direct pointing finds the same single.
    let mut techniques = Technique::ALL.iter().filter(|&&technique| technique != DirectClaiming);
    rating == Rating::BEYOND
        || techniques.any(|&t| (least_rating(t)..=greatest_rating(t)).contains(&rating))
}

/// The first step on the ladder. Rungs that start above `ceiling` are not tried. `spend` is told
/// the effort of each rung beforehand.
pub(super) fn next_step(
    position: &Position,
    ceiling: Rating,
    mut spend: impl FnMut(u64) -> Result<(), Undecided>,
) -> Result<Option<Step>, Undecided> {
    for (techniques, search) in &LADDER {
        let (first, least) = techniques[0];
        if Rating::from_tenths(least) > ceiling {
            break;
        }
        // A search for chains assumes each candidate in turn.
        spend(if has_chains(first) { position.candidate_count() } else { 1 })?;
        if let Some(mut step) = search(position) {
            step.rating =
                least_rating(step.technique).plus(step.surcharge).with_length(step.nodes());
            return Ok(Some(step));
        }
    }
    Ok(None)
}
