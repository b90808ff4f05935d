//! The order in which the techniques are tried, up to 9.0.

use super::Technique::{self, *};
use super::chaining::{chains, forcing};
use super::position::{Barren, Position};
use super::techniques::{exclusion, grave, loops, singles};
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
    (&[DirectPointing],           |p, b| b.scan(p).direct_pointing()),
    (&[DirectHiddenPair],         |p, b| b.scan(p).direct_hidden(DirectHiddenPair)),
    (&[NakedSingle],              |p, _| singles::naked(p)),
    (&[DirectHiddenTriple],       |p, b| b.scan(p).direct_hidden(DirectHiddenTriple)),
    (&[Pointing],                 |p, b| b.scan(p).locked(Pointing, Some)),
    (&[Claiming],                 |p, b| b.scan(p).locked(Claiming, Some)),
    (&[NakedPair],                |p, b| b.scan(p).naked(NakedPair, Some)),
    (&[XWing],                    |p, b| b.scan(p).fish(XWing, Some)),
    (&[HiddenPair],               |p, b| b.scan(p).hidden(HiddenPair, Some)),
    (&[NakedTriple],              |p, b| b.scan(p).naked(NakedTriple, Some)),
    (&[Swordfish],                |p, b| b.scan(p).fish(Swordfish, Some)),
    (&[HiddenTriple],             |p, b| b.scan(p).hidden(HiddenTriple, Some)),
    (&[XyWing],                   |p, b| b.scan(p).wing(XyWing)),
    (&[XyzWing],                  |p, b| b.scan(p).wing(XyzWing)),
    (&[UniqueRectangle, UniqueLoop], |p, _| loops::find(p)),
    (&[NakedQuad],                |p, b| b.scan(p).naked(NakedQuad, Some)),
    (&[Jellyfish],                |p, b| b.scan(p).fish(Jellyfish, Some)),
    (&[HiddenQuad],               |p, b| b.scan(p).hidden(HiddenQuad, Some)),
    (&[BivalueUniversalGrave],    |p, _| grave::find(p)),
    (&[AlignedPairExclusion],     |p, b| exclusion::pair(&b.scan(p))),
    (&[XCycle, YCycle, XChain, Cycle, ForcingChain], |p, _| chains::find(p)),
    (&[AlignedTripleExclusion],   |p, b| exclusion::triple(&b.scan(p))),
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
