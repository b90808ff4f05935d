//! Finds groups that are too many for the places that they have left.
//!
//! Five digits with four cells between them are a contradiction that guessing and learning take
//! exponential time to see. Matching sees it at once (Hall's theorem).

use crate::board::cover::{Claim, GROUPS, member, unit_group};
use crate::board::ones;

/// Nine groups that need a position each: a unit's digits need cells, and for one digit the rows
/// need columns.
const FAMILIES: usize = 27 + 9;

fn group(family: usize, index: usize) -> usize {
    if family < 27 { unit_group(family, index) } else { unit_group(index, family - 27) }
}

/// Some groups of a family, and the fewer positions that they have between them.
#[derive(Clone, Copy)]
pub(super) struct Crowd {
    family: usize,
    members: u16,
    positions: u16,
}

impl Crowd {
    /// The eliminations that confine the groups to those positions.
    pub(super) fn premises(self, mut visit: impl FnMut(Claim)) {
        for index in ones(self.members.into()) {
            for position in ones((0x1ff & !self.positions).into()) {
                visit(!Claim::placed(member(group(self.family, index), position)));
            }
        }
    }
}

/// For each family, the group that holds each position. It is kept between checks, since few
/// eliminations disturb it.
pub(super) struct Matching([[u8; 9]; FAMILIES]);

impl Matching {
    pub(super) const NEW: Self = Self([[0, 1, 2, 3, 4, 5, 6, 7, 8]; FAMILIES]);

    pub(super) fn check(&mut self, groups: &[u16; GROUPS]) -> Result<(), Crowd> {
        for (family, holders) in self.0.iter_mut().enumerate() {
            let options = |index: u8| groups[group(family, index.into())];
            let mut misplaced: u16 =
                (0..9).map(|position| !options(holders[position]) & 1 << position).sum();
            while misplaced != 0 {
                let settled = rehouse(holders, misplaced, options);
                misplaced &= !settled.map_err(|(members, positions)| Crowd {
                    family,
                    members,
                    positions,
                })?;
            }
        }
        Ok(())
    }
}

/// Finds a position for the first misplaced group, by moving others along until one of them takes
/// a misplaced position. Returns that position, or else the groups and positions that were reached.
fn rehouse(
    holders: &mut [u8; 9],
    misplaced: u16,
    options: impl Fn(u8) -> u16,
) -> Result<u16, (u16, u16)> {
    let start = misplaced.trailing_zeros() as usize;
    let mut wanted_from = [start; 9];
    let mut members = 1 << holders[start];
    let (mut reached, mut expanded) = (options(holders[start]), 0);
    while reached & misplaced == 0 {
        let position = ones((reached & !expanded).into()).next().ok_or((members, reached))?;
        expanded |= 1 << position;
        members |= 1 << holders[position];
        ones((options(holders[position]) & !reached).into())
            .for_each(|next| wanted_from[next] = position);
        reached |= options(holders[position]);
    }
    let end = (reached & misplaced).trailing_zeros() as usize;
    let homeless = holders[start];
    holders[start] = holders[end];
    let mut position = end;
    while wanted_from[position] != start {
        holders[position] = holders[wanted_from[position]];
        position = wanted_from[position];
    }
    holders[position] = homeless;
    Ok(1 << end)
}
