//! A pattern of digits, as a regular expression or as an automaton.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};
use serde_json::Value;

use super::fpuzzles::{at, check_keys, digits_in, list, number, shown};
use crate::variant::Error;
use crate::variant::automaton::{Automaton, Move};
use crate::variant::cells::Digits;
use crate::variant::drawings::items;
use crate::variant::error::refuse;
use crate::variant::geometry::Numerals;
use crate::variant::geometry::symbol;

pub(super) const LONGEST_REGEX: usize = 1000;
/// As many states, too. The largest published automata have some thousands.
const MOST_MOVES: usize = 1 << 16;
/// Along one line. A thread keeps two vectors for each, which then take 4 MiB.
const MOST_NODES: usize = 1 << 15;

/// It may be in several states at once.
#[derive(Default)]
pub(super) struct Pattern {
    starts: Vec<u32>,
    /// In order.
    accepted: Vec<u32>,
    /// In the order of the states that they leave.
    moves: Vec<Move>,
}

impl Pattern {
    fn new(starts: Vec<u32>, mut accepted: Vec<u32>, mut moves: Vec<Move>) -> Self {
        accepted.sort_unstable();
        moves.sort_by_key(|own| own.from);
        Self { starts, accepted, moves }
    }

    pub(super) fn of_automaton(automaton: &Value, numerals: Numerals) -> Result<Self, Error> {
        check_keys(automaton, &["start", "accept", "moves"], &[])?;
        let state = |value| number(value, 0, MOST_MOVES - 1).map(|state| state as u32);
        let states = |key| at(automaton, key, |states| items(states).iter().map(state).collect());
        let read = |own| match list(own)? {
            [from, digits, to] => Ok(Move {
                from: state(from)?,
                to: state(to)?,
                digits: digits_in(digits, numerals)?,
            }),
            _ => refuse!("expected a state, digits and a state, found {}", shown(own)),
        };
        let moves = at(automaton, "moves", |moves| match list(moves)? {
            moves if moves.len() > MOST_MOVES => {
                refuse!("there may be {MOST_MOVES}, and these are more")
            }
            moves => moves.iter().map(read).collect(),
        })?;
        Ok(Self::new(states("start")?, states("accept")?, moves))
    }

    pub(super) fn of_regex(regex: &str, numerals: Numerals) -> Result<Self, Error> {
        let mut parser = ParserBuilder::new();
        parser.unicode(false).utf8(false).case_insensitive(true).ignore_whitespace(true);
        // Its message shows the expression first, and the cause on the last line.
        let parsed = parser.nest_limit(50).build().parse(regex).map_err(|error| {
            Error::new(error.to_string().rsplit("error: ").next().unwrap_or_default())
        })?;
        let mut builder = Builder { numerals, moves: Vec::new(), states: 1, effort: 0 };
        let accepted = builder.follow(&parsed, vec![0])?;
        Ok(Self::new(vec![0], accepted, builder.moves))
    }

    /// Along so many cells. It takes the moves that it makes from `room`, and stops when that is gone.
    pub(super) fn unrolled(&self, length: usize, room: &mut usize) -> Result<Automaton, Error> {
        // Even those that the line never takes had to be made.
        *room = room.saturating_sub(self.moves.len());
        let moves = |_, state| {
            let [first, end] =
                [state, state + 1].map(|state| self.moves.partition_point(|own| own.from < state));
            let count = (end - first).min(*room);
            *room -= count;
            self.moves[first..][..count].iter().map(|own| (own.digits, own.to))
        };
        let accepts = |state| self.accepted.binary_search(&state).is_ok();
        let automaton = Automaton::unroll(length, self.starts.iter().copied(), moves, accepts);
        if automaton.nodes > MOST_NODES {
            refuse!(
                "a pattern may pass through {MOST_NODES} states along a line, and this has more"
            );
        }
        Ok(automaton)
    }
}

/// Makes a state for each digit or class in an expression, and needs no empty moves.
struct Builder {
    numerals: Numerals,
    moves: Vec<Move>,
    states: u32,
    /// The parts of the expression that it has gone through, which counts can multiply.
    effort: usize,
}

impl Builder {
    /// The states in which a part may end, if it starts in one of `ends`.
    fn follow(&mut self, part: &Hir, mut ends: Vec<u32>) -> Result<Vec<u32>, Error> {
        self.spend(ends.len())?;
        match part.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => {
                for &own in &literal.0 {
                    ends = self.take(&ends, |byte| byte == own)?;
                }
            }
            HirKind::Class(Class::Bytes(class)) => {
                let has = |byte| class.iter().any(|own| (own.start()..=own.end()).contains(&byte));
                ends = self.take(&ends, has)?;
            }
            HirKind::Class(Class::Unicode(class)) => {
                let has = |own| class.iter().any(|all| (all.start()..=all.end()).contains(&own));
                ends = self.take(&ends, |byte| has(byte.into()))?;
            }
            HirKind::Look(_) => refuse!("it takes no anchors, since the whole line must match"),
            HirKind::Capture(group) => ends = self.follow(&group.sub, ends)?,
            HirKind::Concat(parts) => {
                ends = parts.iter().try_fold(ends, |ends, part| self.follow(part, ends))?;
            }
            HirKind::Alternation(parts) => {
                let starts = ends.split_off(0);
                for part in parts {
                    ends.extend(self.follow(part, starts.clone())?);
                }
            }
            HirKind::Repetition(repetition) => ends = self.repeat(repetition, ends)?,
        }
        ends.sort_unstable();
        ends.dedup();
        Ok(ends)
    }

    fn repeat(&mut self, repetition: &Repetition, ends: Vec<u32>) -> Result<Vec<u32>, Error> {
        let Repetition { min, max, sub, .. } = repetition;
        let mut ends = (0..*min).try_fold(ends, |ends, _| self.follow(sub, ends))?;
        if let Some(max) = max {
            let mut last = ends.clone();
            for _ in *min..*max {
                last = self.follow(sub, last)?;
                ends.extend(&last);
            }
            return Ok(ends);
        }
        // A state that nothing leads to collects the part's first moves, which every end then gets.
        let (entry, known) = (self.state(), self.moves.len());
        ends.extend(self.follow(sub, vec![entry])?.into_iter().filter(|&end| end != entry));
        for first in Vec::from_iter(self.moves.extract_if(known.., |own| own.from == entry)) {
            self.spend(ends.len())?;
            self.moves.extend(ends.iter().map(|&from| Move { from, ..first }));
        }
        Ok(ends)
    }

    /// One cell, with a digit whose character passes the test.
    fn take(&mut self, ends: &[u32], test: impl Fn(u8) -> bool) -> Result<Vec<u32>, Error> {
        self.spend(ends.len())?;
        let (numerals, to) = (self.numerals, self.state());
        let digits: Digits = numerals.with(|value| test(symbol(value) as u8));
        if digits == 0 {
            let [least, greatest] = [1, numerals.size].map(|own| numerals.symbol(own));
            refuse!("a part of it matches no digit from {least} to {greatest}");
        }
        self.moves.extend(ends.iter().map(|&from| Move { from, to, digits }));
        Ok(vec![to])
    }

    fn state(&mut self) -> u32 {
        self.states += 1;
        self.states - 1
    }

    fn spend(&mut self, effort: usize) -> Result<(), Error> {
        self.effort += effort;
        if self.effort > MOST_MOVES {
            refuse!(
                "with its counts written out it may have {MOST_MOVES} moves, and this has more"
            );
        }
        Ok(())
    }
}
