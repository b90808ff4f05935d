//! Cycles and forcing chains, over the links of the position as it stands.
//!
//! A chain alternates: a true candidate makes a rival false, and that makes the only other member
//! of some group true. The search takes both at once, so it visits true candidates alone.

use std::iter::successors;
use std::ops::Range;

use super::screen::Screen;
use super::trace::{Rules, Tracer, groups_in_order, rivals_in_order};
use crate::board::cover::{Claim, GROUPS, PLACEMENTS, groups_of, member};
use crate::board::{Candidate, CellSet, DigitSet, ones};
use crate::logic::nickname::nickname;
use crate::logic::position::Position;
use crate::logic::{Chain, Pattern, Rating, Reason, Step, Technique};

/// Which links may be used, and what the steps are then called.
struct Kind {
    rules: Rules,
    cycle: Technique,
    chain: Option<Technique>,
}

const KINDS: [Kind; 3] = [
    Kind {
        rules: Rules { across_digits: false, ..Rules::STATIC },
        cycle: Technique::XCycle,
        chain: Some(Technique::XChain),
    },
    Kind {
        rules: Rules { by_places: false, ..Rules::STATIC },
        cycle: Technique::YCycle,
        chain: None,
    },
    Kind { rules: Rules::STATIC, cycle: Technique::Cycle, chain: Some(Technique::ForcingChain) },
];

/// `rival` becomes false, and so `forced` true, as the last of `group`.
#[derive(Clone, Copy, Default)]
struct Link {
    rival: u16,
    forced: u16,
    group: u16,
}

impl Link {
    fn claims(self) -> [(Claim, Reason); 2] {
        let forced = (Claim::placed(self.forced.into()), Reason::last_of(self.group.into()));
        [(!Claim::placed(self.rival.into()), Reason::Rival), forced]
    }
}

/// The links that leave each candidate, listed when they are first needed.
struct Graph<'a> {
    position: &'a Position,
    rules: Rules,
    /// The members of each group that have a strong link.
    linked: [u16; GROUPS],
    links: Vec<Link>,
    spans: [Option<[u16; 2]>; PLACEMENTS],
}

impl<'a> Graph<'a> {
    fn new(position: &'a Position, rules: Rules) -> Self {
        let mut linked = [0; GROUPS];
        let strong =
            if rules.across_digits { 0 } else { 81 }..if rules.by_places { GROUPS } else { 81 };
        for placement in position
            .groups_of_two(strong)
            .into_iter()
            .flat_map(|group| position.members(group.into()))
        {
            groups_of(placement).into_iter().for_each(|(group, bit)| linked[group] |= bit);
        }
        Self { position, rules, linked, links: Vec::with_capacity(512), spans: [None; _] }
    }

    #[inline]
    fn from(&mut self, candidate: usize) -> Range<usize> {
        let [start, end] = self.spans[candidate].unwrap_or_else(|| self.list(candidate));
        start.into()..end.into()
    }

    fn list(&mut self, from: usize) -> [u16; 2] {
        let (start, skipped) = (self.links.len(), usize::from(!self.rules.across_digits));
        for &(group, rivals) in &rivals_in_order(from)[skipped..] {
            for rival in
                ones((self.linked[group] & rivals).into()).map(|place| member(group, place))
            {
                let mut before = from;
                for &(group, bit) in &groups_in_order(rival)[self.rules.strong()] {
                    let others = self.position.groups()[group] & !bit;
                    if others & others.wrapping_sub(1) == 0 {
                        let forced = member(group, others.trailing_zeros() as usize);
                        if forced != from && forced != before {
                            self.links.push(Link {
                                rival: rival as u16,
                                forced: forced as u16,
                                group: group as u16,
                            });
                            before = forced;
                        }
                    }
                }
            }
        }
        *self.spans[from].insert([start as u16, self.links.len() as u16])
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

fn rank(technique: Technique, nodes: usize) -> Rank {
    (technique.least_rating().with_length(nodes), nodes)
}

/// A step of one chain, before it is written out.
pub(super) struct Straight {
    technique: Technique,
    pattern: Pattern,
    pub(super) claims: Vec<(Claim, Reason)>,
    /// If the chain ends in a true claim, these are the others of its cell.
    pub(super) lost: Vec<Candidate>,
}

impl Straight {
    /// From an assumption, and the way from it to one of its rivals.
    fn refutation(technique: Technique, mut claims: Vec<(Claim, Reason)>) -> Self {
        let start = claims[0].0;
        claims.push((!start, Reason::Rival));
        Self { technique, pattern: Pattern::Refutation, claims, lost: vec![candidate(start)] }
    }

    fn rank(&self) -> Rank {
        rank(self.technique, self.claims.len())
    }

    pub(super) fn step(&self) -> Step {
        let proof = vec![Chain::straight(self.claims.iter().cloned())];
        let step = Step { proof, ..Step::new(self.technique, self.pattern.clone()) };
        match self.claims[0].0 {
            assumption if assumption.holds() => Step { eliminations: self.lost.clone(), ..step },
            assumption => Step { placement: Some(candidate(assumption)), ..step },
        }
    }

    /// A refutation's second node and its last but one may be the same candidate, or rivals. Without
    /// its ends it then places that digit, or is a cycle.
    fn tighten(&mut self, position: &Position) {
        let [(start, _), (first, _), .., (last, _), _] = self.claims[..] else { return };
        let [start, first, last] = [start, first, last].map(candidate);
        let inner = 1..self.claims.len() - 1;
        if first == last && first.cell == start.cell {
            self.lost = position.candidates(first.cell.into(), DigitSet::ALL - first.digit.into());
            self.claims = self.claims[inner].to_vec();
        } else if first.digit == last.digit && CellSet::seeing(first.cell).contains(last.cell) {
            let lost =
                lost_to_cycle(position, self.claims[inner.clone()].iter().map(|link| link.0));
            if !lost.contains(&start) {
                return;
            }
            (self.lost, self.claims) = (lost, self.claims[inner].to_vec());
            self.claims.rotate_right(1);
            self.pattern = Pattern::Cycle { closing: self.claims[0].1.clone() };
            self.technique = match self.technique {
                Technique::XChain => Technique::XCycle,
                _ if self.claims.iter().any(|link| matches!(link.1, Reason::LastInUnit(_))) => {
                    Technique::Cycle
                }
                _ => Technique::YCycle,
            };
        }
        self.claims[0].1 = Reason::Assumed;
    }
}

fn candidate(claim: Claim) -> Candidate {
    Candidate::from_placement(claim.placement())
}

struct Search<'a> {
    position: &'a Position,
    /// One more than can be reached, since each is written before it is known to be new.
    reached: [Reached; PLACEMENTS + 1],
    /// For each candidate, the last of the explorations that reached it.
    visits: [u16; PLACEMENTS],
    explorations: u16,
    best: Option<Straight>,
}

/// The best step.
pub(in crate::logic) fn find(position: &Position) -> Option<Step> {
    let mut search = Search::new(position);
    Screen::with(position, |screen| {
        for kind in &KINDS {
            let mut limits = search.limits(kind);
            let sources =
                if limits[0] < 4 { continue } else { sources(position, screen, kind, &mut limits) };
            if !sources.is_empty() {
                let mut graph = Graph::new(position, kind.rules);
                sources.into_iter().for_each(|source| {
                    search.explore(&mut graph, kind, source.into(), &mut limits)
                });
            }
        }
    });
    search
        .best
        .map(|best| best.step())
        .map(|step| Step { nickname: nickname(position, &step), ..step })
}

/// The candidates at which the best step of a kind can start, and the limits that it must keep.
fn sources(
    position: &Position,
    screen: &mut Screen,
    kind: &Kind,
    limits: &mut [usize; 2],
) -> Vec<u16> {
    screen.start(kind.rules);
    let (mut nodes, mut shortest) = (2, None);
    while nodes <= limits[0] && screen.advance() {
        nodes += 2;
        if let Some(chain) = kind.chain.filter(|_| shortest.is_none() && nodes <= limits[1]) {
            shortest = screen.first_refuted();
            if shortest.is_some() {
                let is_as_good = |&length: &usize| rank(kind.cycle, length) <= rank(chain, nodes);
                *limits =
                    [(nodes..=limits[0]).take_while(is_as_good).last().unwrap_or(nodes), nodes];
            }
        }
    }
    // A cycle's nodes are among these. One of four would be a simpler pattern.
    let mut rings = Vec::<(Vec<u16>, bool)>::new();
    let mut sources = screen.on_cycles(|ring| {
        let known = rings.iter().find(|(other, _)| other == ring).map(|&(_, verdict)| verdict);
        known.unwrap_or_else(|| {
            rings.push((ring.to_vec(), has_victim(position, kind.rules, ring)));
            rings[rings.len() - 1].1
        })
    });
    sources.extend(shortest);
    sources.sort_unstable();
    sources.dedup();
    sources
}

/// Whether a candidate sees one of these, and a strong partner of one, both of its own digit.
fn has_victim(position: &Position, rules: Rules, true_nodes: &[u16]) -> bool {
    let mut seen = [[CellSet::default(); 2]; 9];
    let mut see = |placement: usize, side: usize| {
        let Candidate { cell, digit } = Candidate::from_placement(placement);
        seen[digit.index()][side] = seen[digit.index()][side] | CellSet::seeing(cell);
    };
    for placement in true_nodes.iter().map(|&placement| usize::from(placement)) {
        see(placement, 0);
        for &(group, bit) in &groups_in_order(placement)[rules.strong()] {
            if position.size(group) == 2 {
                see(member(group, (position.groups()[group] & !bit).trailing_zeros() as usize), 1);
            }
        }
    }
    DigitSet::ALL
        .iter()
        .zip(seen)
        .any(|(digit, [one, other])| !(one & other & position.holders(digit)).is_empty())
}

/// The best step against each candidate that refutes itself, from the best on.
pub(super) fn all(position: &Position, screen: &mut Screen) -> Vec<Straight> {
    let sources = screen.contradicted(Rules::STATIC);
    if sources.is_empty() {
        return Vec::new();
    }
    let (mut search, mut found) = (Search::new(position), Vec::new());
    let (mut within_digits, mut mixed) =
        (Graph::new(position, KINDS[0].rules), Graph::new(position, KINDS[2].rules));
    for source in sources {
        for (kind, graph) in [(&KINDS[0], &mut within_digits), (&KINDS[2], &mut mixed)] {
            search.explore(graph, kind, source.into(), &mut [0, search.limit(kind.chain)]);
        }
        found.extend(search.best.take());
    }
    found.iter_mut().for_each(|refutation| refutation.tighten(position));
    found.sort_by_key(Straight::rank);
    found
}

/// The candidates that the links of this technique refute: a cycle, a chain, or else Nishio.
pub(in crate::logic) fn refuted(position: &Position, technique: Technique) -> Vec<usize> {
    let kind = KINDS.iter().find(|kind| kind.cycle == technique || kind.chain == Some(technique));
    let rules = kind.map_or(Rules::NISHIO, |kind| kind.rules);
    let mut tracer = Tracer::new(position, rules);
    // Among very many candidates the screen passes all.
    let suspects = Screen::with(position, |screen| screen.contradicted(rules));
    suspects
        .into_iter()
        .map(usize::from)
        .filter(|&placement| tracer.assume(Claim::placed(placement)).is_some())
        .collect()
}

/// Every chain by which a candidate refutes itself over so many strong links.
pub(in crate::logic) fn against(position: &Position, start: Candidate, links: usize) -> Vec<Step> {
    let mut graph = Graph::new(position, Rules::STATIC);
    let mut paths = vec![vec![(Claim::placed(start.placement()), Reason::Assumed)]];
    for _ in 0..links {
        for path in std::mem::take(&mut paths) {
            let onward = graph.from(path[path.len() - 1].0.placement());
            paths.extend(
                graph.links[onward].iter().map(|link| [&path[..], &link.claims()].concat()),
            );
        }
    }
    paths.retain(|path| are_rivals(start, candidate(path[path.len() - 1].0)));
    let step = |path| Straight::refutation(Technique::ForcingChain, path).step();
    paths
        .into_iter()
        .map(step)
        .map(|step| Step { nickname: nickname(position, &step), ..step })
        .collect()
}

#[inline]
fn are_rivals(a: Candidate, b: Candidate) -> bool {
    (a.cell == b.cell) ^ ((a.digit == b.digit) & CellSet::seeing(a.cell).contains(b.cell))
}

/// Outside a cycle, a candidate that sees a true node and a false one of its digit goes.
fn lost_to_cycle(position: &Position, nodes: impl Iterator<Item = Claim>) -> Vec<Candidate> {
    let (mut seen, mut cells, mut digits) =
        ([[CellSet::default(); 2]; 9], CellSet::default(), DigitSet::EMPTY);
    for claim in nodes {
        let Candidate { cell, digit } = candidate(claim);
        let seen = &mut seen[digit.index()][usize::from(claim.holds())];
        *seen = *seen | CellSet::seeing(cell);
        (cells, digits) = (cells | cell.into(), digits | digit.into());
    }
    let mut lost = Vec::new();
    for digit in digits {
        let [one, other] = seen[digit.index()];
        lost.extend(
            (((one & other) - cells) & position.holders(digit))
                .map(|cell| Candidate { cell, digit }),
        );
    }
    lost
}

impl<'a> Search<'a> {
    fn new(position: &'a Position) -> Self {
        Self {
            position,
            reached: [Reached::default(); _],
            visits: [0; _],
            explorations: 0,
            best: None,
        }
    }

    /// The most nodes with which a technique would beat the best step so far.
    fn limit(&self, technique: Option<Technique>) -> usize {
        match (technique, &self.best) {
            (None, _) => 0,
            (_, None) => usize::MAX,
            (Some(technique), Some(best)) => {
                let (rating, nodes) = best.rank();
                let most = |rating| technique.least_rating().most_nodes(rating);
                most(rating)
                    .min(nodes - 1)
                    .max(rating.tenths().map_or(0, |tenths| most(Rating::from_tenths(tenths - 1))))
            }
        }
    }

    /// Those of a cycle and of a chain.
    fn limits(&self, kind: &Kind) -> [usize; 2] {
        [self.limit(Some(kind.cycle)), self.limit(kind.chain)]
    }

    fn tighten(&self, kind: &Kind, limits: &mut [usize; 2]) {
        limits.iter_mut().zip(self.limits(kind)).for_each(|(limit, new)| *limit = new.min(*limit));
    }

    /// Breadth first, from the assumption that `source` is true.
    fn explore(
        &mut self,
        graph: &mut Graph<'_>,
        kind: &Kind,
        source: usize,
        limits: &mut [usize; 2],
    ) {
        let start = Candidate::from_placement(source);
        let link = Link { forced: source as u16, ..Link::default() };
        self.reached[0] = Reached { link, parent: 0, nodes: 1 };
        self.explorations += 1;
        self.visits[source] = self.explorations;
        let (mut index, mut count) = (0, 1);
        while index < count {
            let here = self.reached[index];
            let nodes = usize::from(here.nodes);
            if nodes >= limits[0].max(limits[1]) {
                return;
            }
            let end = Candidate::from_placement(here.link.forced.into());
            let refutes = are_rivals(start, end);
            if let Some(technique) =
                kind.chain.filter(|_| refutes & (index > 0) && nodes < limits[1])
            {
                self.best = Some(Straight::refutation(technique, self.claims(here)));
                self.tighten(kind, limits);
            }
            let onward = graph.from(here.link.forced.into());
            for &link in &graph.links[onward] {
                let reached = Reached { link, parent: index as u16, nodes: here.nodes + 2 };
                if usize::from(link.forced) == source
                    && nodes < limits[0]
                    && self.offer_cycle(kind.cycle, reached)
                {
                    self.tighten(kind, limits);
                }
                // Without a branch, which would be mispredicted half the time.
                self.reached[count] = reached;
                let last_visit = std::mem::replace(
                    &mut self.visits[usize::from(link.forced)],
                    self.explorations,
                );
                count += usize::from(last_visit != self.explorations);
            }
            index += 1;
        }
    }

    /// From the assumption to `last`.
    fn claims(&self, mut last: Reached) -> Vec<(Claim, Reason)> {
        let mut claims = Vec::with_capacity(usize::from(last.nodes) + 1);
        while last.nodes > 1 {
            claims.extend(last.link.claims().into_iter().rev());
            last = self.reached[usize::from(last.parent)];
        }
        claims.push((Claim::placed(last.link.forced.into()), Reason::Assumed));
        claims.reverse();
        claims
    }

    /// Accepts it, if it eliminates something.
    fn offer_cycle(&mut self, technique: Technique, closing: Reached) -> bool {
        let before =
            |last: &Reached| Some(self.reached[usize::from(last.parent)]).filter(|it| it.nodes > 1);
        let nodes = successors(Some(closing), before).flat_map(|Reached { link, .. }| {
            [!Claim::placed(link.rival.into()), Claim::placed(link.forced.into())]
        });
        let lost = lost_to_cycle(self.position, nodes);
        if lost.is_empty() {
            return false;
        }
        // The last node is the first again.
        let mut claims = self.claims(closing);
        claims.pop();
        let pattern = Pattern::Cycle { closing: Reason::last_of(closing.link.group.into()) };
        self.best = Some(Straight { technique, pattern, claims, lost });
        true
    }
}
