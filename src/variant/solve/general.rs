//! The kernel's steps for patterns, spreads and choices, under the same terms as those in `sweep`.

use super::choices::Turn;
use super::sweep::{Candidates, Sweep, power};
use crate::simd::Lanes;
use crate::variant::automaton::Automaton;
use crate::variant::cells::Cell;
use crate::variant::model::Spread;

impl<V: Lanes> Sweep<'_, V> {
    /// Goes along the line to the nodes that are reached, and back from those that lead to its end.
    #[inline(always)]
    pub(super) fn pattern(&mut self, cells: &[Cell], automaton: &Automaton) -> V {
        let (none, mut way) = (V::splat(0), self.all);
        let nodes = &mut self.nodes;
        nodes.clear();
        nodes.resize(automaton.nodes, [none; 2]);
        (nodes[automaton.nodes - 1][0], nodes[0][1]) = (way, way);
        for (index, layer) in automaton.layers.iter().enumerate() {
            let digits = self.boards[cells[index]];
            for own in layer {
                let taken =
                    nodes[own.from as usize][0].if_zero(none, digits & V::splat(own.digits));
                nodes[own.to as usize][0] = nodes[own.to as usize][0] | taken;
            }
        }
        for (index, layer) in automaton.layers.iter().enumerate().rev() {
            let (digits, mut kept) = (self.boards[cells[index]], none);
            for own in layer {
                let [is_reached, leads_on] = nodes[own.from as usize];
                let is_live = is_reached.min(nodes[own.to as usize][1]);
                let taken = is_live.if_zero(none, digits & V::splat(own.digits));
                (nodes[own.from as usize][1], kept) = (leads_on | taken, kept | taken);
            }
            (self.boards[cells[index]], way) = (kept, way.min(kept));
        }
        way
    }

    /// As [`Spread::narrow`].
    #[inline(always)]
    pub(super) fn spread(&mut self, spread: &Spread) -> V {
        let (none, one, counted) = (V::splat(0), V::splat(1), spread.counted());
        let (census, mut open) = (self.census(counted), none);
        for &cell in counted {
            open = open + self.boards[cell].less(census.fixed).min(one);
        }
        let fixed = census.fixed.count();
        let least = power(fixed.excess(one), 1);
        let most = power((fixed + open).min(census.once.count()).excess(one), 1);
        let mut counts = V::splat(spread.counts) & (most + most - one).less(least - one);
        if let Some(counter) = spread.counter() {
            counts = counts & self.boards[counter];
            self.boards[counter] = counts;
        }
        let may_grow = fixed.if_zero(one, counts.less(least));
        counts.min(self.keep(counted, may_grow.if_zero(census.fixed, self.all)))
    }

    /// Each choice narrows the cells in turn, and a digit stays if a choice that holds keeps it.
    ///
    /// A function that is inlined cannot call itself, so nested choices have a stack. An entry has a way
    /// from before the choices and one through any of them, and then each cell's candidates likewise.
    #[inline(always)]
    pub(super) fn either(&mut self, cells: &[Cell], turns: &[Turn]) -> V {
        let (none, mut way) = (V::splat(0), self.all);
        for turn in turns {
            let top = self.stack.len().saturating_sub(cells.len() + 1);
            match turn {
                Turn::Keep(cell, digits) => way = way.min(self.keep(&[*cell], V::splat(*digits))),
                Turn::Step(step) => way = way.min(self.plain_step(step)),
                Turn::Open => {
                    self.stack.push([way, none]);
                    for &cell in cells {
                        self.stack.push([self.boards[cell], none]);
                    }
                    way = self.all;
                }
                Turn::Next => {
                    for &cell in cells {
                        way = way.min(self.boards[cell]);
                    }
                    for (index, &cell) in cells.iter().enumerate() {
                        let [before, kept] = &mut self.stack[top + 1 + index];
                        *kept = *kept | way.if_zero(none, self.boards[cell]);
                        self.boards[cell] = *before;
                    }
                    (self.stack[top][1], way) = (self.stack[top][1] | way, self.all);
                }
                Turn::Close => {
                    for (index, &cell) in cells.iter().enumerate() {
                        self.boards[cell] = self.stack[top + 1 + index][1];
                    }
                    way = self.stack[top][0].min(self.stack[top][1]);
                    self.stack.truncate(top);
                }
            }
        }
        way
    }
}
