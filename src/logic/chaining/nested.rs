//! Dynamic chains that go on when their singles run out, with other techniques inside.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use super::chains::{self, Straight};
use super::findings::{Cases, Eliminations, Finding, Findings};
use super::forcing;
use super::screen::Screen;
use super::support::{Inset, Links, others_fail};
use super::trace::{Cause, Claims, Rules, Tracer};
use crate::board::Candidate;
use crate::board::cover::{Claim, PLACEMENTS};
use crate::budget::{Meter, Undecided, unlimited};
use crate::logic::position::{Barren, Position, Scan};
use crate::logic::premises::premises;
use crate::logic::{Rating, Step, Technique};

/// How much a chain may have inside. Each depth rates half a point more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(u8);

/// What is tried, in order, when locked candidates, pairs and X-wings eliminate nothing.
#[derive(Clone, Copy)]
enum Family {
    Chains,
    Forcing(Rules),
    Nested(Depth),
}

impl Depth {
    /// From 9.0 to 11.5. The last is beyond Sudoku Explainer, and no known puzzle outlasts it.
    pub(super) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Whether it tries all that the depth before does, and in the same order.
    pub(super) fn extends(self) -> bool {
        matches!(self.0, 1 | 2 | 4)
    }

    fn families(self) -> &'static [Family] {
        use Family::{Chains, Forcing, Nested};
        match self.0 {
            0 => &[],
            1 => &[Chains],
            2 => &[Chains, Forcing(Rules::STATIC)],
            3 => &[Forcing(Rules::DYNAMIC)],
            4 => &[Forcing(Rules::DYNAMIC), Nested(Self(1))],
            _ => &[Forcing(Rules::DYNAMIC), Nested(Self(3))],
        }
    }

    pub(super) fn least_rating(self) -> Rating {
        let (technique, surcharge) = self.technique();
        technique.least_rating().plus(surcharge)
    }

    /// The technique, and the tenths above its least rating.
    fn technique(self) -> (Technique, u8) {
        match self.0 {
            0 => (Technique::DynamicForcingChainsPlus, 0),
            depth => (Technique::NestedForcingChains, 5 * (depth - 1)),
        }
    }

    /// Writes a finding out. `trace` follows an assumption.
    pub(super) fn step<'t>(
        self,
        position: &Position,
        finding: &Finding,
        trace: impl Fn(Claim) -> &'t Trace,
    ) -> Step {
        let (technique, surcharge) = self.technique();
        let step = finding.step(position, technique, |assumption, end| {
            let trace = trace(assumption);
            trace.links.chain(position, end, |number| &trace.written(position, number).0)
        });
        Step { surcharge, ..step }
    }
}

/// A step under the assumption. Most are never part of a proof, so they are written out on demand.
struct Nested {
    /// Which of the trace's rounds found it.
    round: usize,
    sketch: Sketch,
    /// With a digest, by which the same chains are known in another branch.
    written: OnceLock<(Inset, u64)>,
}

enum Sketch {
    Pattern(Step),
    Straight(Straight),
    Forcing(Rules, Finding),
    Nested(Depth, Finding),
}

impl Sketch {
    fn nodes(&self) -> u32 {
        match self {
            Self::Pattern(_) => 0,
            Self::Straight(straight) => straight.claims.len() as u32,
            Self::Forcing(_, finding) | Self::Nested(_, finding) => finding.nodes,
        }
    }

    fn step(&self, position: &Position) -> Step {
        match *self {
            Self::Pattern(ref step) => step.clone(),
            Self::Straight(ref straight) => straight.step(),
            Self::Forcing(rules, finding) => forcing::step(position, rules, &finding),
            Self::Nested(depth, finding) => {
                let assumptions = finding.cases.assumptions(position);
                unlimited(|budget| Traces::of(position, assumptions, depth, &Meter::new(budget)))
                    .step(depth, &finding)
            }
        }
    }
}

/// Steps, from the best on, each with the placements that it is the best to eliminate.
type Round = Vec<(Sketch, Vec<usize>)>;

fn placements(candidates: &[Candidate]) -> Vec<usize> {
    let mut placements = Vec::from_iter(candidates.iter().map(|candidate| candidate.placement()));
    placements.sort_unstable();
    placements
}

/// The first of locked candidates, hidden pairs, naked pairs and X-wings that eliminate something.
fn patterns(position: &Position, barren: &mut [Barren; 4]) -> Round {
    use Technique::{Claiming, HiddenPair, NakedPair, Pointing, XWing};
    let round = RefCell::new(Round::new());
    let keep = |step: Step| {
        let lost = placements(&step.eliminations);
        round.borrow_mut().push((Sketch::Pattern(step), lost));
        None
    };
    let searches: [&dyn Fn(Scan<'_>) -> _; 4] = [
        &|scan| scan.locked(Pointing, keep).or_else(|| scan.locked(Claiming, keep)),
        &|scan| scan.hidden(HiddenPair, keep),
        &|scan| scan.naked(NakedPair, keep),
        &|scan| scan.fish(XWing, keep),
    ];
    for (search, barren) in searches.into_iter().zip(barren) {
        // All that it finds is applied, so next time it need look only at what is new.
        search(std::mem::replace(barren, Barren::of(position)).scan(position));
        if !round.borrow().is_empty() {
            break;
        }
    }
    round.take()
}

impl Family {
    fn search(
        self,
        position: &Position,
        screen: &mut Screen,
        meter: &Meter<'_>,
    ) -> Result<Round, Undecided> {
        let sketched = |found: Eliminations<'_>, sketch: &dyn Fn(Finding) -> Sketch| {
            found.in_order().into_iter().map(|(finding, lost)| (sketch(finding), lost)).collect()
        };
        meter.spend(position.candidate_count())?;
        Ok(match self {
            Self::Chains => {
                let all = chains::all(position, screen).into_iter();
                all.map(|chain| (placements(&chain.lost), chain))
                    .map(|(lost, chain)| (Sketch::Straight(chain), lost))
                    .collect()
            }
            Self::Forcing(rules) => {
                let suspects = forcing::suspects(screen, rules);
                if suspects.is_empty() {
                    return Ok(Round::new());
                }
                let mut found = Eliminations::new(position);
                forcing::search(position, rules, &suspects, &mut found);
                sketched(found, &|finding| Sketch::Forcing(rules, finding))
            }
            Self::Nested(depth) => {
                let mut found = Eliminations::new(position);
                let assumptions = position
                    .placements()
                    .into_iter()
                    .map(|placement| Claim::placed(placement.into()));
                Traces::of(position, assumptions, depth, meter)?.offer_all(&mut found, meter)?;
                sketched(found, &|finding| Sketch::Nested(depth, finding))
            }
        })
    }
}

/// All that follows from an assumption, up to its first contradiction.
pub(super) struct Trace {
    links: Links,
    reached: Claims,
    clash: Option<Claim>,
    /// The positions at which singles ran out, and something else went on.
    rounds: Vec<Position>,
    nested: Vec<Nested>,
    /// For each link, a size that its chain is sure to have, or nearly so.
    floors: Vec<u32>,
    /// Where it has got to, and how many of the families have found nothing there.
    current: Position,
    barren_families: usize,
}

impl Trace {
    /// The tracer's position is one on which only nested chains find anything.
    pub(super) fn new(
        tracer: &mut Tracer<'_>,
        assumption: Claim,
        depth: Depth,
        meter: &Meter<'_>,
    ) -> Result<Box<Self>, Undecided> {
        meter.spend(1)?;
        let mut trace = Box::new(Self {
            links: Links::default(),
            reached: Claims::NONE,
            clash: tracer.assume(assumption),
            rounds: Vec::new(),
            nested: Vec::new(),
            floors: Vec::new(),
            current: tracer.position.clone(),
            barren_families: 0,
        });
        trace.go_on(tracer, depth, meter)?;
        Ok(trace)
    }

    /// Goes on from the depth before, if this one [`extends`](Depth::extends) it.
    pub(super) fn deepen(
        &mut self,
        tracer: &mut Tracer<'_>,
        depth: Depth,
        meter: &Meter<'_>,
    ) -> Result<(), Undecided> {
        tracer.resume(self.links.all());
        self.go_on(tracer, depth, meter)
    }

    fn go_on(
        &mut self,
        tracer: &mut Tracer<'_>,
        depth: Depth,
        meter: &Meter<'_>,
    ) -> Result<(), Undecided> {
        let (mut barren, mut applied) = ([Barren::of(&self.current); 4], self.links.all().len());
        while self.clash.is_none() {
            tracer.links()[applied..].iter().for_each(|link| self.current.settle(link.claim));
            applied = tracer.links().len();
            let mut round = patterns(&self.current, &mut barren);
            if round.is_empty() && self.barren_families < depth.families().len() {
                round = Screen::with(&self.current, |screen| {
                    let families = depth.families()[self.barren_families..].iter();
                    let mut rounds =
                        families.map(|family| family.search(&self.current, screen, meter));
                    rounds
                        .find(|round| !round.as_ref().is_ok_and(Vec::is_empty))
                        .unwrap_or(Ok(Round::new()))
                })?;
            }
            self.barren_families = if round.is_empty() { depth.families().len() } else { 0 };
            if round.is_empty() {
                break;
            }
            for (sketch, lost) in round {
                lost.into_iter()
                    .for_each(|placement| tracer.eliminate(placement, self.nested.len()));
                self.nested.push(Nested {
                    round: self.rounds.len(),
                    sketch,
                    written: OnceLock::new(),
                });
            }
            self.rounds.push(self.current.clone());
            self.clash = tracer.go_on();
        }
        if tracer.links().len() > self.links.all().len() {
            self.links.set(tracer.links());
            (self.reached, self.floors) =
                (Claims::of(tracer.links()), self.floors(tracer.position));
        }
        Ok(())
    }

    /// A nested step rests on something that the round before has brought, or that round would have
    /// found it.
    fn floors(&self, position: &Position) -> Vec<u32> {
        let (mut floors, mut round) = (Vec::<u32>::with_capacity(self.links.all().len()), None);
        let (mut least_before, mut least) = (0, u32::MAX);
        for link in self.links.all() {
            let floor_of = |claim: Claim| floors[self.links.index(claim)];
            let floor = 1 + match link.cause() {
                Cause::Assumed => 0,
                Cause::Rival(rival) => floor_of(Claim::placed(rival)),
                Cause::Last(group) => {
                    others_fail(position, group, link.claim).map(floor_of).max().unwrap_or(0)
                }
                Cause::Nested(number) => {
                    let nested = &self.nested[number];
                    if round.replace(nested.round) != Some(nested.round) {
                        (least_before, least) = (least, u32::MAX);
                    }
                    least_before + nested.sketch.nodes()
                }
            };
            least = least.min(floor);
            floors.push(floor);
        }
        floors
    }

    fn floor(&self, claim: Claim) -> u32 {
        self.floors[self.links.index(claim)]
    }

    fn written(&self, position: &Position, number: usize) -> &(Inset, u64) {
        let Nested { round, sketch, written, .. } = &self.nested[number];
        written.get_or_init(|| {
            let current = &self.rounds[*round];
            let step = sketch.step(current);
            let parents =
                premises(&step, position, current).into_iter().map(|gone| Claim::new(gone, false));
            let (parents, mut digest) = (parents.collect(), DefaultHasher::new());
            step.claims().for_each(|claim| claim.hash(&mut digest));
            (Inset { step, parents }, digest.finish())
        })
    }

    /// The nodes of a claim's own chain. Its nested chains go to `nested`, as digests and sizes.
    fn measure(&self, position: &Position, end: Claim, nested: &mut Vec<(u64, u32)>) -> u32 {
        let support = self.links.support(position, end, |number| &self.written(position, number).0);
        for &index in &support {
            if let Cause::Nested(number) = self.links.all()[index].cause() {
                nested.push((self.written(position, number).1, self.nested[number].sketch.nodes()));
            }
        }
        support.len() as u32
    }
}

/// The traces of some assumptions on one position, and the steps that they make.
pub(super) struct Traces<'a> {
    position: &'a Position,
    assumed: Claims,
    traces: Vec<Box<Trace>>,
    numbers: [u16; PLACEMENTS],
}

impl<'a> Traces<'a> {
    pub(super) fn new(position: &'a Position, traces: Vec<Box<Trace>>) -> Self {
        let (mut assumed, mut numbers) = (Claims::NONE, [0; _]);
        for (number, trace) in (0..).zip(&traces) {
            let assumption = trace.links.all()[0].claim;
            assumed.insert(assumption);
            numbers[assumption.placement()] = number;
        }
        Self { position, assumed, traces, numbers }
    }

    pub(super) fn of(
        position: &'a Position,
        assumptions: impl IntoIterator<Item = Claim>,
        depth: Depth,
        meter: &Meter<'_>,
    ) -> Result<Self, Undecided> {
        let mut tracer = Tracer::new(position, Rules::DYNAMIC);
        let traces = assumptions
            .into_iter()
            .map(|assumption| Trace::new(&mut tracer, assumption, depth, meter));
        Ok(Self::new(position, traces.collect::<Result<_, _>>()?))
    }

    pub(super) fn into_inner(self) -> Vec<Box<Trace>> {
        self.traces
    }

    fn get(&self, assumption: Claim) -> &Trace {
        &self.traces[usize::from(self.numbers[assumption.placement()])]
    }

    pub(super) fn step(&self, depth: Depth, finding: &Finding) -> Step {
        depth.step(self.position, finding, |assumption| self.get(assumption))
    }

    /// Contradictions go first: they are few, and one of them is usually the step to beat.
    pub(super) fn offer_all(
        &self,
        findings: &mut impl Findings,
        meter: &Meter<'_>,
    ) -> Result<(), Undecided> {
        self.assumed.for_each(|assumption| self.offer(Cases::Contradiction(assumption), findings));
        for cases in forcing::splits(self.position, &self.assumed) {
            meter.spend(0)?;
            self.offer(cases, findings);
        }
        Ok(())
    }

    /// Offers what these cases prove. They must all have been assumed.
    fn offer(&self, cases: Cases, findings: &mut impl Findings) {
        let mut measure = |end: Claim, floor: u32| {
            let (finding, mut nested) = (Finding { cases, end, nodes: floor }, Vec::new());
            if findings.wants(&finding) {
                let branches = finding.branches(self.position).into_iter();
                let own: u32 = branches
                    .map(|(case, end)| self.get(case).measure(self.position, end, &mut nested))
                    .sum();
                nested.sort_unstable();
                nested.dedup();
                findings.offer(Finding {
                    nodes: own + nested.iter().map(|(_, nodes)| nodes).sum::<u32>(),
                    ..finding
                });
            }
        };
        let traces =
            Vec::from_iter(cases.assumptions(self.position).into_iter().map(|case| self.get(case)));
        if let Cases::Contradiction(_) = cases {
            traces[0]
                .clash
                .into_iter()
                .for_each(|end| measure(end, traces[0].floor(end).max(traces[0].floor(!end))));
        } else {
            let common =
                traces.iter().fold(traces[0].reached, |common, trace| common & &trace.reached);
            common.for_each(|end| measure(end, traces.iter().map(|trace| trace.floor(end)).sum()));
        }
    }
}
