//! The order in which the techniques are tried, up to 9.0.

use super::Technique::{self, *};
use super::chaining::{chains, forcing};
use super::position::{Barren, Position};
use super::techniques::{Take, exclusion, grave, loops, singles};
use super::{Rating, Step};
use crate::budget::{Meter, Undecided};

/// The most nodes that orders reckon with. No known puzzle needs a step of nearly so many.
const MOST_NODES: usize = 512;

/// Techniques that are searched together, and the search.
/// Of the steps in one rung the lowest rated is taken, and then the shortest.
type Rung = (&'static [Technique], fn(&Position, &Barren, &dyn Take) -> Option<Step>);

/// Direct claiming needs no rung: direct pointing always finds the same single first.
#[rustfmt::skip]
static LADDER: [Rung; 28] = [
    (&[LastCell],                 |p, _, _| singles::last_cell(p)),
    (&[HiddenSingleInBox],        |p, _, _| singles::hidden(p, HiddenSingleInBox, 18..27)),
    (&[HiddenSingleInLine],       |p, _, _| singles::hidden(p, HiddenSingleInLine, 0..18)),
    (&[DirectPointing],           |p, b, t| b.scan(p).direct_pointing(t)),
    (&[DirectHiddenPair],         |p, b, t| b.scan(p).direct_hidden(DirectHiddenPair, t)),
    (&[NakedSingle],              |p, _, _| singles::naked(p)),
    (&[DirectHiddenTriple],       |p, b, t| b.scan(p).direct_hidden(DirectHiddenTriple, t)),
    (&[Pointing],                 |p, b, t| b.scan(p).locked(Pointing, t)),
    (&[Claiming],                 |p, b, t| b.scan(p).locked(Claiming, t)),
    (&[NakedPair],                |p, b, t| b.scan(p).naked(NakedPair, t)),
    (&[XWing],                    |p, b, t| b.scan(p).fish(XWing, t)),
    (&[HiddenPair],               |p, b, t| b.scan(p).hidden(HiddenPair, t)),
    (&[NakedTriple],              |p, b, t| b.scan(p).naked(NakedTriple, t)),
    (&[Swordfish],                |p, b, t| b.scan(p).fish(Swordfish, t)),
    (&[HiddenTriple],             |p, b, t| b.scan(p).hidden(HiddenTriple, t)),
    (&[XyWing],                   |p, b, t| b.scan(p).wing(XyWing, t)),
    (&[XyzWing],                  |p, b, t| b.scan(p).wing(XyzWing, t)),
    (&[UniqueRectangle, UniqueLoop], |p, _, t| loops::find(p, t)),
    (&[NakedQuad],                |p, b, t| b.scan(p).naked(NakedQuad, t)),
    (&[Jellyfish],                |p, b, t| b.scan(p).fish(Jellyfish, t)),
    (&[HiddenQuad],               |p, b, t| b.scan(p).hidden(HiddenQuad, t)),
    (&[BivalueUniversalGrave],    |p, _, t| grave::find(p, t)),
    (&[AlignedPairExclusion],     |p, b, t| exclusion::pair(&b.scan(p), t)),
    (&[XCycle, YCycle, XChain, Cycle, ForcingChain], |p, _, _| chains::find(p)),
    (&[AlignedTripleExclusion],   |p, b, t| exclusion::triple(&b.scan(p), t)),
    (&[Nishio],                   |p, _, _| forcing::nishio(p)),
    (&[CellForcingChains, RegionForcingChains], |p, _, _| forcing::multiple(p)),
    (&[DynamicForcingChains],     |p, _, _| forcing::dynamic(p)),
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

/// The first of a technique's patterns that `take` returns. It is not for singles or chains.
pub(super) fn find(position: &Position, technique: Technique, take: impl Take) -> Option<Step> {
    let (_, search) = LADDER.iter().find(|(techniques, _)| techniques.contains(&technique))?;
    search(position, &Barren::UNKNOWN, &|step| take(step).filter(|own| own.technique == technique))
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
            if let Some(step) = search(position, barren, &Some) {
                return Ok(Some(step));
            }
            *barren = Barren::of(position);
        }
        Ok(None)
    }
}
