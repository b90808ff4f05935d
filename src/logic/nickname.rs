//! The names that players have for some short chains.

use super::position::Position;
use super::{Node, Pattern, Reason, Step};
use crate::board::UnitKind;

pub(super) fn nickname(position: &Position, step: &Step) -> Option<&'static str> {
    let (Pattern::Refutation, [start, inner @ .., _]) =
        (&step.pattern, &step.proof.first()?.nodes[..])
    else {
        return None;
    };
    let (first, last, digit) = (inner.first()?, inner.last()?, start.candidate.digit);
    if first.candidate.digit != digit || last.candidate.digit != digit {
        return None;
    }
    let digits = |node: &Node| position.digits(node.candidate.cell);
    let is_same_pair = |node: &Node| digits(node).len() == 2 && digits(node) == digits(first);
    let is_in_cell = |node: &Node| node.reason == Reason::LastInCell;
    let unit = |node: &Node| {
        if let Reason::LastInUnit(unit) = node.reason { Some(unit.kind()) } else { None }
    };
    match inner {
        _ if inner.len() >= 4 && inner.iter().all(is_same_pair) => Some("remote pair"),
        _ if inner.len() >= 6 && inner.iter().filter(|node| node.holds).all(is_in_cell) => {
            Some("XY-chain")
        }
        [_, near, _, bridge, _, far]
            if is_in_cell(near) && is_in_cell(far) && is_same_pair(far) =>
        {
            inner[1..5]
                .iter()
                .all(|node| node.candidate.digit == bridge.candidate.digit)
                .then_some("W-wing")
        }
        [_, one, other, far] if inner.iter().all(|node| node.candidate.digit == digit) => {
            // The cells of the weak link between the two strong ones.
            let (a, b) = (one.candidate.cell, other.candidate.cell);
            Some(match (unit(one)?, unit(far)?) {
                (UnitKind::Row, UnitKind::Row) if a.column() == b.column() => "skyscraper",
                (UnitKind::Column, UnitKind::Column) if a.row() == b.row() => "skyscraper",
                (UnitKind::Row, UnitKind::Column) | (UnitKind::Column, UnitKind::Row)
                    if a.box_index() == b.box_index() =>
                {
                    "two-string kite"
                }
                _ => "turbot fish",
            })
        }
        _ => None,
    }
}
