//! Cycles and forcing chains, over the links of the position as it stands.
//!
//! A chain alternates: a true candidate makes a rival false, and that makes the only other member
//! of some group true. The search takes both at once, so it visits true candidates alone.

use std::ops::Range;

use crate::board::cover::{Claim, GROUPS, PLACEMENTS, groups_of, member};
use crate::board::{Candidate, CellSet, DigitSet, ones};
use crate::logic::position::Position;
use crate::logic::{Chain, Pattern, Rating, Reason, Step, Technique};

/// Which groups may serve as links: bit 0 for cells, bits 1 to 3 for units.
struct Kind {
    weak: u32,
    strong: u32,
    cycle: Technique,
    chain: Option<Technique>,
}

const KINDS: [Kind; 3] = [
    Kind { weak: 0b1110, strong: 0b1110, cycle: Technique::XCycle, chain: Some(Technique::XChain) },
    Kind { weak: 0b1111, strong: 0b0001, cycle: Technique::YCycle, chain: None },
    Kind {
        weak: 0b1111,
        strong: 0b1111,
        cycle: Technique::Cycle,
        chain: Some(Technique::ForcingChain),
    },
];

/// `rival` becomes false, and so `forced` true, as the last of `group`.
#[derive(Clone, Copy, Default)]
struct Link {
    rival: u16,
    forced: u16,
    group: u16,
}

/// The links that leave each candidate.
struct Graph {
    links: Vec<Link>,
    spans: [(u16, u16); PLACEMENTS],
}

impl Graph {
    fn new(position: &Position, kind: &Kind, candidates: &[usize]) -> Self {
        let groups = position.groups();
        // First the strong links of each candidate, then those of all its rivals.
        let mut strong = Self { links: Vec::with_capacity(256), spans: [(0, 0); PLACEMENTS] };
        let mut linked = [0_u16; GROUPS];
        for &rival in candidates {
            let (start, own) = (strong.links.len(), groups_of(rival));
            for (group, bit) in
                [0, 3, 1, 2].into_iter().filter(|i| kind.strong >> i & 1 != 0).map(|i| own[i])
            {
                let others = groups[group] & !bit;
                if others.is_power_of_two() {
                    let forced = member(group, others.trailing_zeros() as usize) as u16;
                    if strong.links[start..].iter().all(|link| link.forced != forced) {
                        strong.links.push(Link {
                            rival: rival as u16,
                            forced,
                            group: group as u16,
                        });
                    }
                }
            }
            strong.spans[rival] = (start as u16, strong.links.len() as u16);
            if strong.links.len() > start {
                own.into_iter().for_each(|(group, bit)| linked[group] |= bit);
            }
        }
        let mut graph = Self { links: Vec::with_capacity(1024), spans: [(0, 0); PLACEMENTS] };
        // Only a candidate that has a strong link can be in the midst of a chain.
        for &from in
            candidates.iter().filter(|&&c| kind.chain.is_some() || !strong.from(c).is_empty())
        {
            let (start, own) = (graph.links.len(), groups_of(from));
            for index in [0, 3, 1, 2].into_iter().filter(|i| kind.weak >> i & 1 != 0) {
                let (group, bit) = own[index];
                // The box has covered its third of the lines.
                let third =
                    if matches!(index, 1 | 2) { 7 << (bit.trailing_zeros() / 3 * 3) } else { bit };
                for rival in ones((linked[group] & !third).into()).map(|place| member(group, place))
                {
                    let onward = strong.links[strong.from(rival)].iter();
                    graph.links.extend(onward.filter(|link| usize::from(link.forced) != from));
                }
            }
            graph.spans[from] = (start as u16, graph.links.len() as u16);
        }
        graph
    }

    fn from(&self, candidate: usize) -> Range<usize> {
        self.spans[candidate].0.into()..self.spans[candidate].1.into()
    }
}

/// A true candidate that the search has reached.
#[derive(Clone, Copy, Default)]
struct Reached {
    link: Link,
    /// The index of the one before.
    parent: u16,
    /// The nodes from the assumption to here.
    nodes: u16,
}

/// Lower is better.
type Rank = (Rating, usize);

struct Search<'a> {
    position: &'a Position,
    least_rating: fn(Technique) -> Rating,
    /// One more than can be reached, since each is written before it is known to be new.
    reached: [Reached; PLACEMENTS + 1],
    best: Option<(Rank, Step)>,
}

pub(in crate::logic) fn find(
    position: &Position,
    least_rating: fn(Technique) -> Rating,
) -> Option<Step> {
    let candidates: Vec<usize> = position.placements().collect();
    let mut search =
        Search { position, least_rating, reached: [Reached::default(); _], best: None };
    for kind in &KINDS {
        if search.limit(Some(kind.cycle)) < 4 {
            continue;
        }
        let graph = Graph::new(position, kind, &candidates);
        let mut limits = search.limits(kind);
        let mut visited_from = [u16::MAX; PLACEMENTS];
        for &source in &candidates {
            if !graph.from(source).is_empty() {
                search.explore(&graph, kind, source, &mut visited_from, &mut limits);
            }
        }
    }
    search.best.map(|(_, step)| step)
}

impl Search<'_> {
    fn rank(&self, technique: Technique, nodes: usize) -> Rank {
        ((self.least_rating)(technique).with_length(nodes), nodes)
    }

    /// The most nodes with which a technique would beat the best step so far.
    fn limit(&self, technique: Option<Technique>) -> usize {
        match (technique, &self.best) {
            (None, _) => 0,
            (_, None) => usize::MAX,
            (Some(technique), Some((best, _))) => {
                (1..).take_while(|&nodes| self.rank(technique, nodes) < *best).count()
            }
        }
    }

    fn limits(&self, kind: &Kind) -> [usize; 2] {
        [self.limit(Some(kind.cycle)), self.limit(kind.chain)]
    }

    /// Breadth first, from the assumption that `source` is true.
    fn explore(
        &mut self,
        graph: &Graph,
        kind: &Kind,
        source: usize,
        visited_from: &mut [u16; PLACEMENTS],
        limits: &mut [usize; 2],
    ) {
        let start = Candidate::from_placement(source);
        let peers = CellSet::seeing(start.cell);
        let link = Link { forced: source as u16, ..Link::default() };
        self.reached[0] = Reached { link, parent: 0, nodes: 1 };
        visited_from[source] = source as u16;
        let (mut index, mut count) = (0, 1);
        while index < count {
            let here = self.reached[index];
            let nodes = usize::from(here.nodes);
            if nodes >= limits[0] {
                return;
            }
            let end = Candidate::from_placement(here.link.forced.into());
            let refutes =
                (end.cell == start.cell) ^ ((end.digit == start.digit) & peers.contains(end.cell));
            if let Some(technique) =
                kind.chain.filter(|_| refutes & (index > 0) && nodes < limits[1])
            {
                let mut claims = self.claims(here);
                claims.push((!Claim::placed(source), Reason::Rival));
                self.accept(Step::new(technique, Pattern::Refutation), claims, vec![start]);
                *limits = self.limits(kind);
            }
            for &link in &graph.links[graph.from(here.link.forced.into())] {
                let reached = Reached { link, parent: index as u16, nodes: here.nodes + 2 };
                if usize::from(link.forced) == source
                    && nodes < limits[0]
                    && self.offer_cycle(kind.cycle, reached)
                {
                    *limits = self.limits(kind);
                }
                // Without a branch, which would be mispredicted half the time.
                self.reached[count] = reached;
                let last_visit =
                    std::mem::replace(&mut visited_from[usize::from(link.forced)], source as u16);
                count += usize::from(last_visit != source as u16);
            }
            index += 1;
        }
    }

    /// From the assumption to `last`.
    fn claims(&self, mut last: Reached) -> Vec<(Claim, Reason)> {
        let mut claims = Vec::with_capacity(usize::from(last.nodes) + 1);
        while last.nodes > 1 {
            let Link { rival, forced, group } = last.link;
            claims.push((Claim::placed(forced.into()), Reason::last_of(group.into())));
            claims.push((!Claim::placed(rival.into()), Reason::Rival));
            last = self.reached[usize::from(last.parent)];
        }
        claims.push((Claim::placed(last.link.forced.into()), Reason::Assumed));
        claims.reverse();
        claims
    }

    /// Outside the cycle, a candidate that sees a true node and a false one of its digit goes.
    fn offer_cycle(&mut self, technique: Technique, closing: Reached) -> bool {
        let (mut seen, mut cells, mut digits) =
            ([[CellSet::default(); 2]; 9], CellSet::default(), DigitSet::EMPTY);
        let mut last = closing;
        while last.nodes > 1 {
            for (side, placement) in [last.link.rival, last.link.forced].into_iter().enumerate() {
                let Candidate { cell, digit } = Candidate::from_placement(placement.into());
                seen[digit.index()][side] = seen[digit.index()][side] | CellSet::seeing(cell);
                (cells, digits) = (cells | cell.into(), digits | digit.into());
            }
            last = self.reached[usize::from(last.parent)];
        }
        let lost = digits.iter().flat_map(|digit| {
            let [one, other] = seen[digit.index()];
            (((one & other) - cells) & self.position.holders(digit))
                .map(move |cell| Candidate { cell, digit })
        });
        let lost: Vec<Candidate> = lost.collect();
        if lost.is_empty() {
            return false;
        }
        // The last node is the first again.
        let mut claims = self.claims(closing);
        claims.pop();
        let pattern = Pattern::Cycle { closing: Reason::last_of(closing.link.group.into()) };
        self.accept(Step::new(technique, pattern), claims, lost);
        true
    }

    fn accept(&mut self, step: Step, claims: Vec<(Claim, Reason)>, eliminations: Vec<Candidate>) {
        let rank = self.rank(step.technique, claims.len());
        self.best =
            Some((rank, Step { proof: vec![Chain::straight(claims)], eliminations, ..step }));
    }
}
