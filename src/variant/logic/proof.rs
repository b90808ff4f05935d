//! Contradictions, and the fewest arguments that prove something.

use super::argument::{Argument, Effect, Reasoner};
use super::position::{Broken, Marks};
use super::walk::End;
use super::{Facts, Position, Technique, Walk};
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit};

/// A search for contradictions.
struct Reach {
    /// Whether it assumes only candidates without which a cell or a digit is decided.
    is_decisive: bool,
    /// The hardest technique of a link.
    last: Technique,
    /// How often the techniques are passed through.
    rounds: usize,
}

/// Each is tried if those before it find nothing. The first is what a person tries, and is far quicker.
const REACHES: [Reach; 3] = [
    Reach { is_decisive: true, last: Technique::Leftovers, rounds: 4 },
    Reach { is_decisive: false, last: Technique::RulePointing, rounds: 3 },
    Reach { is_decisive: false, last: Technique::LongInniesAndOuties, rounds: usize::MAX },
];
/// The candidates of an empty 9×9 board. To try each of more takes minutes.
const MOST_TRIALS: u32 = 729;
/// So many of the shortest chains are pruned, which is slow, and may change their order.
const FINALISTS: usize = 8;
/// The ticks that it takes to copy a board for a trial.
const TRIAL: usize = 64;

pub(super) fn touches(effect: &[(Cell, Digits)], premises: &Marks) -> bool {
    effect.iter().any(|&(cell, digits)| premises[usize::from(cell)] & digits != 0)
}

/// The last argument, and those on which it may rest on this board. This is quick, and keeps some
/// too many.
pub(super) fn sliced<'a>(
    arguments: impl DoubleEndedIterator<Item = &'a (Argument, Effect)>,
    facts: &Facts,
    board: &Position,
    broken: Option<Broken>,
) -> Vec<Argument> {
    let (mut premises, mut kept) = ([0; MOST_CELLS], Vec::new());
    if let Some(Broken::Cell(cell)) = broken {
        premises[usize::from(cell)] = Digits::MAX;
    }
    for (argument, effect) in arguments.rev() {
        let is_used = |&(cell, lost): &(Cell, Digits)| {
            premises[usize::from(cell)] & board.at(cell) & lost != 0
        };
        if kept.is_empty()
            || matches!(argument, Argument::Assumption { .. })
            || effect.iter().any(is_used)
        {
            argument.add_premises(facts, &mut premises);
            kept.push(argument.clone());
        }
    }
    kept.reverse();
    kept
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

    /// The last argument, and those on which it may rest.
    fn sliced(self, arguments: Vec<Argument>, start: &Position) -> Vec<Argument> {
        let (effects, broken) = self.effects(&arguments, start);
        sliced(Vec::from_iter(arguments.into_iter().zip(effects)).iter(), self.facts, start, broken)
    }

    /// The fewest that still break the board, or fill the `cell`.
    pub(super) fn pruned(
        self,
        arguments: Vec<Argument>,
        start: &Position,
        cell: Option<Cell>,
    ) -> Vec<Argument> {
        if arguments.len() < 2 {
            arguments
        } else {
            self.tested(self.sliced(arguments, start), start, cell)
        }
    }

    /// Without each argument that can go while the board still breaks, or the `cell` is still filled.
    pub(super) fn tested(
        self,
        mut arguments: Vec<Argument>,
        start: &Position,
        cell: Option<Cell>,
    ) -> Vec<Argument> {
        if arguments.len() < 2 {
            return arguments;
        }
        let mut boards = vec![start.clone()];
        for argument in &arguments[..arguments.len() - 1] {
            let mut board = boards[boards.len() - 1].clone();
            // Only the last can fail.
            let _ = self.apply(argument, &mut board);
            boards.push(board);
        }
        for (index, mut board) in boards.into_iter().enumerate().rev() {
            let is_broken = self.follow(&arguments[index + 1..], &mut board).is_err();
            if cell.map_or(is_broken, |cell| !board.empty.contains(cell)) {
                arguments.remove(index);
            }
        }
        arguments
    }

    /// As they act one after another: without those that change nothing, and with the shortest chains.
    pub(super) fn replayed(self, mut arguments: Vec<Argument>, start: &Position) -> Vec<Argument> {
        if arguments.len() > 1 {
            let mut board = start.clone();
            arguments.retain_mut(|argument| {
                if let Argument::Contradiction(chain) = argument {
                    *chain = self.pruned(std::mem::take(chain), &board, None);
                }
                // The puzzle has a solution.
                let _ = self.apply(argument, &mut board);
                !std::mem::take(&mut board.changed).is_empty()
            });
        }
        arguments
    }
}

impl Walk<'_> {
    /// Goes on to its goal by the techniques up to `last`, and returns whether it got there.
    pub(in crate::variant) fn reaches_goal(&mut self, last: Technique) -> Result<bool, Undecided> {
        loop {
            if let Err(end) = self.run(last) {
                return self.work.check().map(|()| end == End::Reached);
            } else if last < Technique::ShortContradiction {
                return Ok(false);
            }
            let mut found = Vec::new();
            let marks = self.board.empty.iter().map(|cell| self.board.at(cell).count_ones());
            let tries_all = self.is_thorough && marks.sum::<u32>() <= MOST_TRIALS;
            for reach in REACHES.iter().filter(|reach| reach.is_decisive || tries_all) {
                if found.is_empty() {
                    found = self.contradictions(reach)?;
                }
            }
            found.retain(|own| own.technique() <= last);
            if found.is_empty() || found.into_iter().any(|own| self.offer(own).is_err()) {
                return self.work.check().map(|()| false);
            }
        }
    }

    /// Some of the shortest that can be found. Every candidate is assumed, and all these trials
    /// advance together, until many have failed, or one round after the first.
    fn contradictions(&self, reach: &Reach) -> Result<Vec<Argument>, Undecided> {
        let (reasoner, board, work) = (self.reasoner(), &self.board, self.work);
        let (mut trials, mut chains) = (Vec::new(), Vec::new());
        let pairs = |digit| {
            let places = self.facts.houses.iter().map(|house| house.set & board.places(digit));
            CellSet::union(places.filter(|places| places.len() == 2))
        };
        let pairs = Vec::from_iter((1..=self.facts.size).map(pairs));
        for cell in board.empty.iter() {
            let is_tried = |digit: &usize| {
                !reach.is_decisive
                    || board.at(cell).count_ones() == 2
                    || pairs[digit - 1].contains(cell)
            };
            for digit in each_digit(board.at(cell)).filter(is_tried) {
                let mut trial = self.trial();
                // No cell has a single candidate, so the assumption alone cannot fail.
                let _ = trial.offer(Argument::Assumption { cell, digit });
                trials.push(trial);
            }
        }
        for _ in 0..reach.rounds {
            let is_last = !chains.is_empty();
            work.spend(TRIAL * trials.len())?;
            trials.retain_mut(|trial| {
                trial.round(reach).unwrap_or_else(|_| {
                    chains.push(reasoner.sliced(trial.log.take().unwrap_or_default(), board));
                    false
                })
            });
            if is_last || trials.is_empty() || chains.len() >= FINALISTS {
                break;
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
    fn round(&mut self, reach: &Reach) -> Result<bool, End> {
        use Technique::*;
        let mut has_found = false;
        for &technique in &Technique::ALL[..=reach.last.index()] {
            let is_slow =
                matches!(technique, RuleClaiming | DigitClasses | EqualCells | LinkedClues);
            if is_slow || (reach.last <= RulePointing && technique == Combinations) {
                self.pass_on(technique);
            } else if technique <= Leftovers || !has_found {
                has_found |= self.try_technique(technique)?;
            }
        }
        Ok(has_found)
    }
}
