//! The order in which the techniques are tried, and their ratings.

use super::Technique::{self, *};
use super::position::Position;
use super::techniques::{chains, exclusion, forcing, grave, locked, loops, sets, singles, wings};
use super::{Rating, Step};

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

/// Whether a puzzle that has an empty cell can have this rating.
pub(crate) fn can_be_given(rating: Rating) -> bool {
    let mut listed = LADDER.iter().flat_map(|(techniques, _)| *techniques);
    // The ranges are those of loops, graves and chains with their surcharges. Direct claiming is
    // never reached: direct pointing finds the same single.
    rating.tenths().is_none_or(|tenths| {
        matches!(tenths, 45..=53 | 56..=61 | 65..=99)
            || listed.any(|&(technique, least)| least == tenths && technique != DirectClaiming)
    })
}

/// The first step on the ladder. Rungs that start above `ceiling` are not tried.
pub(super) fn next_step(position: &Position, ceiling: Rating) -> Option<Step> {
    let mut rungs =
        LADDER.iter().take_while(|(techniques, _)| Rating::from_tenths(techniques[0].1) <= ceiling);
    let mut step = rungs.find_map(|(_, search)| search(position))?;
    step.rating = least_rating(step.technique).plus(step.surcharge).with_length(step.nodes());
    Some(step)
}
