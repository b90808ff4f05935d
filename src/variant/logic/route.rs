//! The arguments that solve a puzzle, digit by digit. Its steps and its grade both come from here.
//!
//! One walk goes ahead, and removes whatever it can. Of its arguments the route takes only those that
//! a digit needs, and only once it needs them.

use std::collections::VecDeque;

use super::argument::{Argument, Effect, Reasoner};
use super::walk::Unseen;
use super::{Facts, Goal, Path, Position, Technique, Walk, proof};
use crate::budget::Undecided;
use crate::variant::cells::Cell;

/// How far a route goes.
#[derive(Clone, Copy)]
pub(in crate::variant) struct Limits {
    pub(in crate::variant) last: Technique,
    /// If there are any, it ends at so many points, and makes no slow search for a contradiction.
    pub(in crate::variant) points: Option<u32>,
}

impl Limits {
    pub(super) const NONE: Self = Self { last: Technique::LongContradiction, points: None };
}

pub(super) struct Route {
    /// Before the next argument.
    pub(super) board: Position,
    /// Those that lead to the next digit, each with how many of its technique there were to find.
    pub(super) planned: VecDeque<(Argument, usize)>,
    /// That of the arguments so far.
    pub(super) path: Path,
    /// Where the walk ahead stands, and its arguments that the route has not taken.
    ahead: (Position, Unseen),
    spare: Vec<(Argument, Effect)>,
}

impl Route {
    pub(super) fn new(facts: &Facts, board: Position) -> Self {
        let ahead = (board.clone(), Unseen::all(facts));
        Self { board, planned: VecDeque::new(), path: Path::default(), ahead, spare: Vec::new() }
    }

    /// One that goes as far as it can. If it fills the board, the limits have made no difference.
    pub(super) fn whole(
        reasoner: Reasoner<'_>,
        board: Position,
        limits: Limits,
    ) -> Result<Self, Undecided> {
        let mut route = Self::new(reasoner.facts, board);
        while limits.points.is_none_or(|most| route.path.points(reasoner.facts) < most)
            && route.plan(reasoner, limits)?
        {
            let mut after = route.board.clone();
            // The puzzle has a solution.
            let _ = reasoner.apply(&route.planned[0].0, &mut after);
            reasoner.work.check()?;
            route.advance(reasoner, after);
        }
        Ok(route)
    }

    /// Returns whether there is a next argument. If the work ends, it may be asked again.
    pub(super) fn plan(
        &mut self,
        reasoner: Reasoner<'_>,
        limits: Limits,
    ) -> Result<bool, Undecided> {
        if !self.planned.is_empty() || self.board.empty.is_empty() {
            return Ok(!self.planned.is_empty());
        }
        // Singles rest on the board alone, so all of them are planned at once.
        let mut walk = self.fresh_walk(reasoner, Goal::FullBoard);
        if self.plan_all(&mut walk, Technique::NakedSingle)? {
            return Ok(true);
        }
        // No spare argument is worth more than an easy digit.
        if !self.spare.is_empty()
            && let Some(cell) = next_digit(&mut walk, Technique::SimpleRule)?
        {
            let needed = reasoner.pruned(walk.log.unwrap_or_default(), &self.board, Some(cell));
            reasoner.work.check()?;
            self.planned = needed.into_iter().map(|own| (own, 1)).collect();
            return Ok(true);
        }
        (walk.board, walk.unseen) = self.ahead.clone();
        walk.is_thorough = limits.points.is_none();
        let Some(cell) = next_digit(&mut walk, limits.last)? else { return Ok(false) };
        let log = walk.log.take().unwrap_or_default();
        let effects = reasoner.effects(&log, &self.ahead.0).0;
        let found = Vec::from_iter(log.into_iter().zip(effects));
        let all = || self.spare.iter().chain(&found);
        let needed = proof::sliced(all(), reasoner.facts, &self.board, None);
        let needed =
            reasoner.replayed(reasoner.tested(needed, &self.board, Some(cell)), &self.board);
        reasoner.work.check()?;
        let offered = |own: Argument| {
            let count = all().filter(|other| other.0.technique() == own.technique()).count();
            (own, count)
        };
        // A hard pattern may have become a simpler one, with the digits since it was found.
        let is_stale = |own: &Argument| {
            (Technique::NakedPair..Technique::ShortContradiction).contains(&own.technique())
                && found.iter().all(|new| new.0 != *own)
        };
        if !self.spare.is_empty() && (needed.is_empty() || needed.iter().any(is_stale)) {
            self.start_again(reasoner.facts);
            return self.plan(reasoner, limits);
        }
        self.planned = needed.into_iter().map(offered).collect();
        self.spare.extend(found);
        self.ahead = (walk.board, walk.unseen);
        Ok(!self.planned.is_empty())
    }

    /// Plans what a player pencils in where no digit follows. Returns whether there is anything.
    pub(super) fn plan_removals(&mut self, reasoner: Reasoner<'_>) -> Result<bool, Undecided> {
        self.plan_all(&mut self.fresh_walk(reasoner, Goal::AnyDigit), Technique::DigitClasses)
    }

    /// Plans every argument that a walk finds by the techniques up to the `last`.
    fn plan_all(&mut self, walk: &mut Walk<'_>, last: Technique) -> Result<bool, Undecided> {
        walk.reaches_goal(last)?;
        self.planned.extend(walk.log.take().into_iter().flatten().map(|own| (own, 1)));
        Ok(!self.planned.is_empty())
    }

    fn fresh_walk<'a>(&self, reasoner: Reasoner<'a>, goal: Goal) -> Walk<'a> {
        let walk = Walk::new(reasoner.facts, self.board.clone(), goal, reasoner.work);
        Walk { log: Some(Vec::new()), ..walk }
    }

    /// The walk ahead goes back to the board.
    fn start_again(&mut self, facts: &Facts) {
        *self = Self { path: self.path, ..Self::new(facts, self.board.clone()) };
    }

    /// Takes the next argument, which leads to this board.
    pub(super) fn advance(&mut self, reasoner: Reasoner<'_>, mut after: Position) {
        if let Some((argument, offered)) = self.planned.pop_front() {
            let open = 100 * self.board.empty.len() / reasoner.facts.peers.len();
            self.path.add(argument.technique(), open, offered);
        }
        after.changed = Default::default();
        self.board = after;
        if self.planned.is_empty() {
            self.catch_up(reasoner);
        }
    }

    /// The walk ahead learns what the route has found without it.
    fn catch_up(&mut self, reasoner: Reasoner<'_>) {
        let (board, ahead) = (&self.board, &mut self.ahead.0);
        // A search that gives up early can find less among more candidates, and miss the digit.
        if !(board.empty - ahead.empty).is_empty() {
            return self.start_again(reasoner.facts);
        }
        // Both hold the solution.
        for cell in ahead.empty.iter() {
            let _ = ahead.keep(cell, board.at(cell));
        }
        for cell in (ahead.empty - board.empty).iter() {
            let _ = ahead.place(cell, board.at(cell).ilog2() as usize + 1, &reasoner.facts.peers);
        }
        self.spare.retain(|own| proof::touches(&own.1, &board.marks));
    }
}

/// The cell that the techniques up to the `last` fill next.
fn next_digit(walk: &mut Walk<'_>, last: Technique) -> Result<Option<Cell>, Undecided> {
    let empty = walk.board.empty;
    (walk.goal, walk.log) = (Goal::AnyDigit, Some(Vec::new()));
    walk.reaches_goal(last)?;
    Ok((empty - walk.board.empty).lone())
}
