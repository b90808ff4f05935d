//! The search above 9.0: every candidate is assumed at each depth in turn, until that proves something.
//!
//! Only that candidates are true is assumed. That one is false leads no further than the others of
//! its cell do, and on the reference puzzles it takes a third longer and rates none better.

use super::nested::{Depth, Trace, Traces};
use super::trace::{Rules, Tracer};
use crate::board::cover::Claim;
use crate::budget::{Meter, Undecided};
use crate::logic::position::Position;
use crate::logic::{Rating, Step};
use crate::threads::Threads;

/// Assumptions in a thread's job: enough to pay for its tracer, and few enough to share out.
const JOB: usize = 8;

/// The best step of the least depth that has one. Depths that start above `ceiling` are not tried.
pub(in crate::logic) fn find(
    position: &Position,
    ceiling: Rating,
    threads: Threads,
    meter: &Meter<'_>,
) -> Result<Option<Step>, Undecided> {
    let (placements, mut traces) = (position.placements(), Traces::new(position, Vec::new()));
    let tracer = || Tracer::new(position, Rules::DYNAMIC);
    for depth in Depth::ALL.into_iter().take_while(|depth| depth.least_rating() <= ceiling) {
        let mut all = traces.into_inner();
        if depth.extends() {
            let deepen = |some: &mut [Box<Trace>]| {
                let tracer = &mut tracer();
                some.iter_mut().try_for_each(|trace| trace.deepen(tracer, depth, meter))
            };
            threads.each(all.chunks_mut(JOB), deepen).into_iter().collect::<Result<(), _>>()?;
        } else {
            all.clear();
            let follow = |some: &[u16]| {
                let tracer = &mut tracer();
                let assumptions = some.iter().map(|&placement| Claim::placed(placement.into()));
                assumptions
                    .map(|claim| Trace::new(tracer, claim, depth, meter))
                    .collect::<Result<Vec<_>, _>>()
            };
            for some in threads.each(placements.chunks(JOB), follow) {
                all.extend(some?);
            }
        }
        traces = Traces::new(position, all);
        let mut best = None;
        traces.offer_all(&mut best, meter)?;
        if let Some(finding) = best {
            return Ok(Some(traces.step(depth, &finding)));
        }
    }
    Ok(None)
}
