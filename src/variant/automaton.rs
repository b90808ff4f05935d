//! An automaton that is unrolled along a line: its paths are the ways to fill the line.

use std::collections::BTreeMap;

use super::cells::Digits;

/// One of these digits leads from a node before a cell to a node after it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) digits: Digits,
}

/// Every path leads from the last node to node 0. No two nodes go on alike.
pub(super) struct Automaton {
    pub(super) nodes: usize,
    /// The moves at each cell.
    pub(super) layers: Vec<Vec<Move>>,
}

impl Automaton {
    /// `moves` gives the digits that lead on from a state at an index, each with the next state.
    pub(super) fn unroll<S: Copy + Ord, I: IntoIterator<Item = (Digits, S)>>(
        length: usize,
        starts: impl IntoIterator<Item = S>,
        mut moves: impl FnMut(usize, S) -> I,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let (mut states, mut layers) = (Vec::from_iter(starts), Vec::new());
        for index in 0..length {
            let (mut next, mut layer) = (BTreeMap::new(), Vec::new());
            for (from, state) in (0..).zip(states.split_off(0)) {
                // The starts are one node.
                let from = if index == 0 { 0 } else { from };
                for (digits, state) in moves(index, state).into_iter().filter(|own| own.0 != 0) {
                    let to = *next.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    });
                    layer.push(Move { from, to, digits });
                }
            }
            layers.push(layer);
        }
        Self::reduced(layers, states.into_iter().map(|end| accepts(end).then_some(0)).collect())
    }

    /// Goes back from the nodes of the last states, drops the states that lead nowhere, and joins those
    /// that go on alike. Until then the states of each layer are numbered from 0.
    fn reduced(mut layers: Vec<Vec<Move>>, mut later: Vec<Option<u32>>) -> Self {
        let mut nodes = 1;
        for layer in layers.iter_mut().rev() {
            let mut known = BTreeMap::new();
            let mut earlier = vec![None; layer.last().map_or(0, |own| own.from as usize + 1)];
            for of_state in std::mem::take(layer).chunk_by(|a, b| a.from == b.from) {
                let live = |own: &Move| Some(((*later.get(own.to as usize)?)?, own.digits));
                let mut ways = Vec::from_iter(of_state.iter().filter_map(live));
                ways.sort_unstable();
                ways.dedup_by(|next, kept| {
                    kept.1 |= if next.0 == kept.0 { next.1 } else { 0 };
                    next.0 == kept.0
                });
                if !ways.is_empty() {
                    let node = known.entry(ways).or_insert_with_key(|ways| {
                        let from = nodes;
                        layer.extend(ways.iter().map(|&(to, digits)| Move { from, to, digits }));
                        nodes += 1;
                        from
                    });
                    earlier[of_state[0].from as usize] = Some(*node);
                }
            }
            later = earlier;
        }
        Self { nodes: nodes as usize, layers }
    }

    pub(super) fn moves(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Keeps the candidates that lie on a path. Returns whether there is one.
    pub(super) fn narrow(&self, marks: &mut [Digits]) -> bool {
        let [mut is_reached, mut leads_on] = [(); 2].map(|()| vec![false; self.nodes]);
        (is_reached[self.nodes - 1], leads_on[0]) = (true, true);
        for (layer, digits) in self.layers.iter().zip(&*marks) {
            for own in layer {
                is_reached[own.to as usize] |=
                    is_reached[own.from as usize] && own.digits & digits != 0;
            }
        }
        for (layer, digits) in self.layers.iter().zip(&mut *marks).rev() {
            let before = std::mem::take(digits);
            for own in layer {
                if is_reached[own.from as usize] && leads_on[own.to as usize] {
                    leads_on[own.from as usize] |= own.digits & before != 0;
                    *digits |= own.digits & before;
                }
            }
        }
        !marks.contains(&0)
    }
}
