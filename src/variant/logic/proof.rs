//! Contradictions, and the fewest arguments that prove something.

use super::argument::{Argument, Reasoner};
use super::position::{Broken, Marks};
use super::walk::End;
use super::{Position, Technique, Walk};
use crate::budget::Undecided;
use crate::variant::cells::{Cell, Digits, MOST_CELLS, each_digit};

/// The hardest technique of a link. With harder ones, chains are hardly fewer, and far slower to find.
const HARDEST_LINK: Technique = Technique::LongInniesAndOuties;
/// So many of the shortest chains are pruned, which is slow, and may change their order.
const FINALISTS: usize = 8;
/// The ticks that it takes to copy a board for a trial.
const TRIAL: usize = 64;

/// The candidates that an argument removes.
type Effect = Vec<(Cell, Digits)>;

pub(super) fn touches(effect: &[(Cell, Digits)], premises: &Marks) -> bool {
    effect.iter().any(|&(cell, digits)| premises[usize::from(cell)] & digits != 0)
}

impl Reasoner<'_> {
    /// That of each argument, and how the last finds the board broken, if it does.
    pub(super) fn effects(
        self,
        arguments: &[Argument],
        start: &Position,
    ) -> (Vec<Effect>, Option<Broken>) {
        let (mut board, mut effects) = (start.clone(), Vec::new());
        for argument in arguments {
            let (before, outcome) = (board.marks, self.apply(argument, &mut board));
            let lost = |cell: Cell| (cell, before[usize::from(cell)] & !board.at(cell));
            effects.push(board.changed.iter().map(lost).collect());
            board.changed = Default::default();
            if outcome.is_err() {
                return (effects, outcome.err());
            }
        }
        (effects, None)
    }

    /// The last argument, and those on which it may rest. This is quick, and keeps some too many.
    fn sliced(self, arguments: Vec<Argument>, start: &Position) -> Vec<Argument> {
        let ((effects, broken), mut premises, mut kept) =
            (self.effects(&arguments, start), [0; MOST_CELLS], Vec::new());
        if let Some(Broken::Cell(cell)) = broken {
            premises[usize::from(cell)] = Digits::MAX;
        }
        for (argument, effect) in arguments.into_iter().zip(effects).rev() {
            if kept.is_empty()
                || matches!(argument, Argument::Assumption { .. })
                || touches(&effect, &premises)
            {
                argument.add_premises(self.facts, &mut premises);
                kept.push(argument);
            }
        }
        kept.reverse();
        kept
    }

    /// Without each argument that can go while the board still breaks, or the `cell` is still filled.
    pub(super) fn pruned(
        self,
        mut arguments: Vec<Argument>,
        start: &Position,
        cell: Option<Cell>,
    ) -> Vec<Argument> {
        for index in (0..arguments.len()).rev().take_while(|_| self.work.check().is_ok()) {
            let (argument, mut board) = (arguments.remove(index), start.clone());
            let is_broken = self.follow(&arguments, &mut board).is_err();
            if !cell.map_or(is_broken, |cell| !board.empty.contains(cell)) {
                arguments.insert(index, argument);
            }
        }
        arguments
    }
}

impl Walk<'_> {
    /// Goes on to its goal by the techniques up to `last`, and returns whether it got there. The
    /// contradictions that are `known` are tried before others are searched for, which are added.
    pub(super) fn finish(
        &mut self,
        last: Technique,
        known: &mut Vec<Argument>,
    ) -> Result<bool, Undecided> {
        for next in 0.. {
            if let Err(end) = self.run(last) {
                return self.work.check().map(|()| end == End::Reached);
            }
            if next == known.len() && last >= Technique::ShortContradiction {
                known.extend(
                    self.contradictions()?.into_iter().filter(|found| found.technique() <= last),
                );
            }
            if known.get(next).is_none_or(|argument| self.offer(argument.clone()).is_err()) {
                break;
            }
        }
        self.work.check().map(|()| false)
    }

    /// The same, for whoever needs no steps.
    pub(in crate::variant) fn reaches_goal(&mut self, last: Technique) -> Result<bool, Undecided> {
        self.finish(last, &mut Vec::new())
    }

    /// Some of the shortest that can be found. Every candidate is assumed, and all these trials
    /// advance together, until one round after the first has failed.
    fn contradictions(&self) -> Result<Vec<Argument>, Undecided> {
        let (reasoner, board, work) = (self.reasoner(), &self.board, self.work);
        let (mut trials, mut chains) = (Vec::new(), Vec::new());
        for cell in board.empty.iter() {
            for digit in each_digit(board.at(cell)) {
                let mut trial = self.trial();
                // No cell has a single candidate, so the assumption alone cannot fail.
                let _ = trial.offer(Argument::Assumption { cell, digit });
                trials.push(trial);
            }
        }
        let mut is_last_round = false;
        while !trials.is_empty() && !is_last_round {
            is_last_round = !chains.is_empty();
            for mut trial in std::mem::take(&mut trials) {
                work.spend(TRIAL)?;
                match trial.round() {
                    Ok(goes_on) => trials.extend(goes_on.then_some(trial)),
                    Err(_) => chains.push(reasoner.sliced(trial.log.unwrap_or_default(), board)),
                }
            }
        }
        chains.sort_by_key(Vec::len);
        let pruned = |chain| reasoner.pruned(chain, board, None);
        let finalists = Vec::from_iter(chains.into_iter().take(FINALISTS).map(pruned));
        work.check()?;
        let least = finalists.iter().map(Vec::len).min();
        let shortest = finalists.into_iter().filter(|chain| Some(chain.len()) == least);
        Ok(shortest.map(Argument::Contradiction).collect())
    }

    /// One pass of singles and clues, and of each harder technique until anything is found. Returns
    /// whether it was.
    fn round(&mut self) -> Result<bool, End> {
        let mut has_found = false;
        for &technique in &Technique::ALL[..=HARDEST_LINK.index()] {
            if technique <= Technique::Leftovers || !has_found {
                has_found |= self.try_technique(technique)?;
            }
        }
        Ok(has_found)
    }
}
