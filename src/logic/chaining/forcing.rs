//! Chains with several branches: Nishio, cell and region forcing chains, and dynamic chains.

use super::findings::{Cases, Eliminations, Finding, Findings};
use super::screen::Screen;
use super::support::{Inset, Links, Scale};
use super::trace::{Claims, Rules, Tracer, groups_in_order};
use crate::board::cover::{Claim, GROUPS};
use crate::logic::position::Position;
use crate::logic::{Step, Technique};

pub(in crate::logic) fn nishio(position: &Position) -> Option<Step> {
    best(position, Rules::NISHIO)
}

pub(in crate::logic) fn multiple(position: &Position) -> Option<Step> {
    best(position, Rules::STATIC)
}

pub(in crate::logic) fn dynamic(position: &Position) -> Option<Step> {
    best(position, Rules::DYNAMIC)
}

/// The candidates from which singles lead to a contradiction.
pub(in crate::logic) fn contradicted(position: &Position) -> Vec<u16> {
    let (mut suspects, is_exact) =
        Screen::with(position, |screen| (screen.contradicted(Rules::DYNAMIC), screen.is_exact()));
    if !is_exact {
        let mut tracer = Tracer::new(position, Rules::DYNAMIC);
        suspects.retain(|&placement| tracer.assume(Claim::placed(placement.into())).is_some());
    }
    suspects
}

/// The candidates that some step with several branches eliminates.
pub(in crate::logic) fn eliminated(position: &Position, is_dynamic: bool) -> Vec<usize> {
    let mut all = Eliminations::new(position);
    search(position, Rules { is_dynamic, ..Rules::STATIC }, &position.placements(), &mut all);
    all.in_order().into_iter().flat_map(|(_, lost)| lost).collect()
}

fn best(position: &Position, rules: Rules) -> Option<Step> {
    let (suspects, mut best) = (Screen::with(position, |screen| suspects(screen, rules)), None);
    search(position, rules, &suspects, &mut best);
    best.map(|finding| step(position, rules, &finding))
}

pub(super) fn step(position: &Position, rules: Rules, finding: &Finding) -> Step {
    let technique = match (rules, finding.cases) {
        (Rules::NISHIO, _) => Technique::Nishio,
        (Rules::DYNAMIC, _) => Technique::DynamicForcingChains,
        (_, Cases::Every(..81)) => Technique::CellForcingChains,
        _ => Technique::RegionForcingChains,
    };
    let (mut tracer, mut links) = (Tracer::new(position, rules), Links::default());
    finding.step(position, technique, |assumption, end| {
        tracer.assume(assumption);
        links.set(tracer.links());
        links.chain(position, end, |_| -> &Inset { unreachable!("nothing is nested") })
    })
}

/// The candidates whose truth can be a branch of a step.
pub(super) fn suspects(screen: &mut Screen, rules: Rules) -> Vec<u16> {
    if rules.across_digits { screen.converging(rules) } else { screen.contradicted(rules) }
}

/// What an assumption leads to, up to its first contradiction.
struct Consequences {
    reached: Claims,
    /// The nodes that each takes. No step with a longer branch than these can count is the best.
    nodes: [u8; Claim::COUNT],
}

/// Offers every step whose true assumptions are among the suspects.
pub(super) fn search(
    position: &Position,
    rules: Rules,
    suspects: &[u16],
    findings: &mut impl Findings,
) {
    if suspects.is_empty() {
        return;
    }
    let mut assumed = Claims::NONE;
    for placement in suspects.iter().map(|&placement| usize::from(placement)) {
        assumed.insert(Claim::placed(placement));
        // That a candidate is false leads only where its partner in a group of two does.
        for (group, _) in groups_in_order(placement) {
            if rules.is_dynamic && position.size(group) == 2 {
                let partners = position.members(group).filter(|&partner| partner != placement);
                partners.for_each(|partner| _ = assumed.insert(Claim::new(partner, false)));
            }
        }
    }
    let (mut tracer, mut scale) = (Tracer::new(position, rules), Scale::new());
    let (mut all, mut numbers) =
        (Vec::<Consequences>::with_capacity(2 * suspects.len()), [0_u16; Claim::COUNT]);
    let placements = position.placements();
    let claims = placements
        .iter()
        .flat_map(|&placement| [true, false].map(|holds| Claim::new(placement.into(), holds)));
    for assumption in claims.filter(|&claim| assumed.contains(claim)) {
        let (clash, number) = (tracer.assume(assumption), all.len());
        numbers[assumption.index()] = number as u16;
        all.push(Consequences { reached: Claims::of(tracer.links()), nodes: [0; _] });
        let nodes = &mut all[number].nodes;
        scale.weigh(position, tracer.links(), |claim, size| {
            nodes[claim.index()] = size.min(255) as u8
        });
        if let Some(end) = clash.filter(|_| rules.is_dynamic) {
            let nodes = u32::from(nodes[end.index()]) + u32::from(nodes[(!end).index()]);
            findings.offer(Finding { cases: Cases::Contradiction(assumption), end, nodes });
        }
    }
    if !rules.across_digits {
        return;
    }
    for cases in splits(position, &assumed) {
        let branches = cases.assumptions(position);
        let branch = |case: &Claim| &all[usize::from(numbers[case.index()])];
        let common = branches[1..]
            .iter()
            .fold(branch(&branches[0]).reached, |common, case| common & &branch(case).reached);
        common.for_each(|end| {
            let nodes =
                branches.iter().map(|case| u32::from(branch(case).nodes[end.index()])).sum();
            findings.offer(Finding { cases, end, nodes });
        });
    }
}

/// The sets of cases of which one must hold, and which have all been assumed.
pub(super) fn splits(position: &Position, assumed: &Claims) -> Vec<Cases> {
    let (mut splits, mut counts) = (Vec::new(), [0_u8; GROUPS]);
    assumed.for_each(|claim| {
        let groups = groups_in_order(claim.placement());
        if claim.holds() {
            groups.into_iter().for_each(|(group, _)| counts[group] += 1);
        // In a cell of two candidates, these are the cell's own chains.
        } else if assumed.contains(!claim) && position.size(groups[0].0) > 2 {
            splits.push(Cases::EitherWay(claim.placement() as u16));
        }
    });
    let whole = (0..GROUPS)
        .filter(|&group| counts[group] > 0 && usize::from(counts[group]) == position.size(group));
    splits.extend(whole.map(|group| Cases::Every(group as u16)));
    splits
}
