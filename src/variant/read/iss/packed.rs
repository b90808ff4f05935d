//! What ISS packs into base64: sets of bits, texts and automata.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::variant::Error;
use crate::variant::cells::Digits;
use crate::variant::error::refuse;
use crate::variant::read::translation::Translation;

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// As many as an automaton of ours may have.
const MOST_MOVES: usize = 1 << 16;

/// Those of each character, in this order.
fn bits(text: &str, order: [u8; 6]) -> Result<Vec<bool>, Error> {
    let of = |own: char| match BASE64.find(own) {
        Some(value) => Ok(order.map(|bit| value >> bit & 1 == 1)),
        None => refuse!("{own:?} is no character of base64"),
    };
    let all = text.trim_end_matches('=').chars().map(of);
    Ok(all.collect::<Result<Vec<_>, _>>()?.into_flattened())
}

/// The numbers in a set, which must be below a bound.
pub(super) fn members(text: &str, bound: usize) -> Result<Vec<usize>, Error> {
    let bits = bits(text, [0, 1, 2, 3, 4, 5])?;
    if bits.iter().skip(bound).any(|&bit| bit) {
        refuse!("it is packed for a larger board");
    }
    Ok((0..bits.len()).filter(|&index| bits[index]).collect())
}

/// Those of its whole bytes, the highest first.
fn byte_bits(text: &str) -> Result<Vec<bool>, Error> {
    bits(text, [5, 4, 3, 2, 1, 0]).map(|bits| bits[..bits.len() / 8 * 8].to_vec())
}

fn number(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| number << 1 | usize::from(bit))
}

pub(super) fn text(packed: &str) -> Result<String, Error> {
    Ok(byte_bits(packed)?.chunks(8).map(|bits| char::from(number(bits) as u8)).collect())
}

/// The states that can follow one, each with the symbols that lead there. The symbol after the
/// digits is for the gap between two stretches of a line.
type Moves = BTreeMap<usize, u32>;

pub(super) struct Automaton {
    /// How many of the first states it starts in.
    starts: usize,
    accepts: BTreeSet<usize>,
    moves: Vec<Moves>,
    /// The symbols that are digits.
    digits: u32,
}

impl Automaton {
    pub(super) fn unpack(text: &str, digits: Digits) -> Result<Self, Error> {
        let read = Self::read(&byte_bits(text)?, digits.into());
        read.ok_or_else(|| {
            Error::new(format!("the automaton is damaged, or has over {MOST_MOVES} moves"))
        })
    }

    /// After a header, each state has a list of symbols with their targets, or else a set of
    /// symbols and then a target for each.
    fn read(mut bits: &[bool], digits: u32) -> Option<Self> {
        let mut take = |count: usize| bits.split_off(..count);
        let [form, wide, symbols] = [take(2)?, take(4)?, take(4)?].map(number);
        let (has_lists, wide, symbols) = ((form < 2).then_some(form == 0)?, wide + 1, symbols + 1);
        let [starts, others] = [take(wide)?, take(wide)?].map(number);
        let accepting = take(starts)?.iter().rev().enumerate().filter(|own| *own.1);
        let accepts = accepting.map(|own| own.0).chain(starts..starts + others).collect();
        let head = if has_lists { number(take(4)?) } else { symbols };
        let symbol_width = symbols.next_power_of_two().ilog2() as usize;
        let (mut moves, mut total) = (Vec::new(), 0);
        while let Some(head) = take(head).filter(|head| !head.is_empty()).map(number) {
            let mut own = Moves::new();
            for index in (0..if has_lists { head } else { symbols })
                .filter(|index| has_lists || head >> index & 1 == 1)
            {
                let symbol = if has_lists { number(take(symbol_width)?) } else { index };
                *own.entry(number(take(wide)?)).or_default() |= 1 << symbol;
            }
            total += own.len().max(1);
            (total <= MOST_MOVES).then(|| moves.push(own))?;
        }
        (!bits.contains(&true)).then_some(Self { starts, accepts, moves, digits })
    }

    /// As the `automaton` of a `linepattern`.
    pub(super) fn json(&self, puzzle: &Translation) -> Value {
        let all = self.moves.iter().enumerate().flat_map(|(from, moves)| {
            let digits = moves.iter().map(|(to, own)| (to, (own & self.digits) as Digits));
            let digits = digits.filter(|own| own.1 != 0);
            digits.map(move |(to, own)| json!([from, puzzle.values(own), to]))
        });
        let mut keys = json!({ "start": Vec::from_iter(0..self.starts), "accept": self.accepts });
        keys["moves"] = all.collect();
        keys
    }

    /// One that reads only the cells of a line with gaps at these steps. Its states are those of
    /// each step, where the dead ones are left out and those with the same moves are one.
    pub(super) fn without_gaps(
        &self,
        gaps: &[bool],
        mut spend: impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let moves = |state: usize, is_gap: bool| {
            let symbols = if is_gap { self.digits + 1 } else { self.digits };
            let all = self.moves.get(state).into_iter().flatten();
            all.map(move |(&to, own)| (to, own & symbols)).filter(|own| own.1 != 0)
        };
        let mut layers = vec![BTreeSet::from_iter(0..self.starts)];
        for (step, &is_gap) in gaps.iter().enumerate() {
            let next = Vec::from_iter(layers[step].iter().flat_map(|&own| moves(own, is_gap)));
            spend(next.len())?;
            layers.push(next.into_iter().map(|own| own.0).collect());
        }
        // The new state 0 starts, and 1 accepts. Each old state stands for some new ones.
        let mut known = BTreeMap::<Moves, usize>::new();
        let mut new = BTreeMap::from_iter(self.accepts.iter().map(|&state| (state, vec![1])));
        for (layer, &is_gap) in layers.iter().zip(gaps).rev() {
            let mut before = BTreeMap::new();
            for &state in layer {
                let mut own = Moves::new();
                for (to, symbols) in moves(state, is_gap) {
                    let targets = new.get(&to).map_or(&[][..], Vec::as_slice);
                    spend(targets.len())?;
                    targets.iter().for_each(|&to| *own.entry(to).or_default() |= symbols);
                }
                let next = known.len() + 2;
                match is_gap || own.is_empty() {
                    true => before.insert(state, own.into_keys().collect()),
                    false => before.insert(state, vec![*known.entry(own).or_insert(next)]),
                };
            }
            new = before;
        }
        let mut moves = vec![Moves::new(); known.len() + 2];
        known.into_iter().for_each(|(own, state)| moves[state] = own);
        for start in BTreeSet::from_iter(new.into_values().flatten()) {
            for (to, symbols) in moves[start].clone() {
                *moves[0].entry(to).or_default() |= symbols;
            }
        }
        Ok(Self { starts: 1, accepts: [1].into(), moves, digits: self.digits })
    }
}
