//! The order in which the techniques are tried, up to 9.0.

use super::Technique::{self, *};
use super::chaining::{chains, forcing};
use super::position::{Barren, Position};
use super::techniques::{exclusion, grave, locked, loops, sets, singles, wings};
use super::{Rating, Step};
use crate::budget::{Meter, Undecided};

/// The most nodes that orders reckon with. No known puzzle needs a step of nearly so many.
const MOST_NODES: usize = 512;

/// Techniques that are searched together, and the search.
/// Of the steps in one rung the lowest rated is taken, and then the shortest.
type Rung = (&'static [Technique], fn(&Position, &Barren) -> Option<Step>);

/// Direct claiming needs no rung: direct pointing always finds the same single first.
#[rustfmt::skip]
static LADDER: [Rung; 28] = [
    (&[LastCell],                 |p, _| singles::last_cell(p)),
    (&[HiddenSingleInBox],        |p, _| singles::hidden(p, HiddenSingleInBox, 18..27)),
    (&[HiddenSingleInLine],       |p, _| singles::hidden(p, HiddenSingleInLine, 0..18)),
    (&[DirectPointing],           |p, b| locked::direct(p, &b.changes(p))),
    (&[DirectHiddenPair],         |p, b| sets::direct_hidden(p, &b.changes(p), DirectHiddenPair, 2)),
    (&[NakedSingle],              |p, _| singles::naked(p)),
    (&[DirectHiddenTriple],       |p, b| sets::direct_hidden(p, &b.changes(p), DirectHiddenTriple, 3)),
    (&[Pointing],                 |p, b| locked::plain(p, &b.changes(p), Pointing, Some)),
    (&[Claiming],                 |p, b| locked::plain(p, &b.changes(p), Claiming, Some)),
    (&[NakedPair],                |p, b| sets::naked(p, &b.changes(p), NakedPair, 2, Some)),
    (&[XWing],                    |p, b| sets::fish(p, &b.changes(p), XWing, 2, Some)),
    (&[HiddenPair],               |p, b| sets::hidden(p, &b.changes(p), HiddenPair, 2, Some)),
    (&[NakedTriple],              |p, b| sets::naked(p, &b.changes(p), NakedTriple, 3, Some)),
    (&[Swordfish],                |p, b| sets::fish(p, &b.changes(p), Swordfish, 3, Some)),
    (&[HiddenTriple],             |p, b| sets::hidden(p, &b.changes(p), HiddenTriple, 3, Some)),
    (&[XyWing],                   |p, b| wings::find(p, &b.changes(p), XyWing, 2)),
    (&[XyzWing],                  |p, b| wings::find(p, &b.changes(p), XyzWing, 3)),
    (&[UniqueRectangle, UniqueLoop], |p, _| loops::find(p)),
    (&[NakedQuad],                |p, b| sets::naked(p, &b.changes(p), NakedQuad, 4, Some)),
    (&[Jellyfish],                |p, b| sets::fish(p, &b.changes(p), Jellyfish, 4, Some)),
    (&[HiddenQuad],               |p, b| sets::hidden(p, &b.changes(p), HiddenQuad, 4, Some)),
    (&[BivalueUniversalGrave],    |p, _| grave::find(p)),
    (&[AlignedPairExclusion],     |p, b| exclusion::pair(p, &b.changes(p))),
    (&[XCycle, YCycle, XChain, Cycle, ForcingChain], |p, _| chains::find(p)),
    (&[AlignedTripleExclusion],   |p, b| exclusion::triple(p, &b.changes(p))),
    (&[Nishio],                   |p, _| forcing::nishio(p)),
    (&[CellForcingChains, RegionForcingChains], |p, _| forcing::multiple(p)),
    (&[DynamicForcingChains],     |p, _| forcing::dynamic(p)),
];

fn has_chains(technique: Technique) -> bool {
    matches!(technique, XCycle | YCycle | XChain | Cycle | ForcingChain)
        || matches!(
            technique,
            Nishio | CellForcingChains | RegionForcingChains | DynamicForcingChains
        )
}

fn greatest_rating(technique: Technique) -> Rating {
    let least = technique.least_rating();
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
    let mut techniques = LADDER.iter().flat_map(|(techniques, _)| *techniques);
    rating == Rating::BEYOND
        || techniques.any(|&t| (t.least_rating()..=greatest_rating(t)).contains(&rating))
}

/// Where each rung has last found nothing.
#[derive(Clone)]
pub(super) struct Ladder([Barren; LADDER.len()]);

impl Ladder {
    pub(super) const NEW: Self = Self([Barren::UNKNOWN; _]);

    /// The first step on the ladder. Rungs that start above `ceiling` are not tried. The position is
    /// the last call's, less some candidates.
    pub(super) fn next_step(
        &mut self,
        position: &Position,
        ceiling: Rating,
        meter: &Meter<'_>,
    ) -> Result<Option<Step>, Undecided> {
        for ((techniques, search), barren) in LADDER.iter().zip(&mut self.0) {
            if techniques[0].least_rating() > ceiling {
                break;
            }
            // A search for chains assumes each candidate in turn.
            if has_chains(techniques[0]) {
                meter.spend(position.candidate_count())?;
            }
            if let Some(step) = search(position, barren) {
                return Ok(Some(step));
            }
            *barren = Barren::of(position);
        }
        Ok(None)
    }
}
