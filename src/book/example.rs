//! The step that a page of rules shows. Cells are counted in reading order.

use super::Problem;
use crate::variant::{Game, Puzzle, Solver, Step, Technique};
use crate::{Budget, Improper};

/// About a second. A step that takes longer would be no example.
const ONE_STEP: Budget<'static> = Budget::UNLIMITED.effort(1 << 18);

/// The cells of a clue that shows its rule best: enough to reason with, and taken in at a glance.
const BEST_CLUE: usize = 3;
/// So many clues are tried. Of greater-than signs, only those at a 2 or an 8 can give a digit.
const MOST_CLUES: usize = 120;

/// What can be held against an example, the gravest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Faults {
    needs_no_rule: bool,
    earlier_steps: usize,
    /// It rests on eight other cells, which are hard to take in.
    is_naked_single: bool,
}

/// A puzzle that is partly solved, and its next digit.
pub(super) struct Example {
    pub(super) puzzle: Puzzle,
    /// Without that one.
    pub(super) digits: Vec<u8>,
    pub(super) cell: usize,
    pub(super) digit: u8,
    /// The cells that it follows from, or is looked for in.
    pub(super) shaded: Vec<usize>,
    /// Those whose equal digits keep it out of the other shaded cells.
    pub(super) framed: Vec<usize>,
    /// The middle of the box that it is looked for in.
    pub(super) outlined: Option<usize>,
    pub(super) faults: Faults,
}

impl Example {
    /// Row 6 and column 8 leave the 6 one place in box 6.
    pub(super) fn classic() -> Self {
        let givens =
            "..18.9.6.23..5...4..84...31..5..34.898..4..133.69..7..52...41..1...9..45.6.5.13..";
        let shaded = (0..81).filter(|cell| cell / 9 == 5 || cell % 9 == 7).collect();
        let puzzle: Puzzle = givens.parse().expect("it is a board");
        let (digits, (framed, faults)) = (puzzle.givens().digits().to_vec(), Default::default());
        Self { puzzle, digits, cell: 42, digit: 6, shaded, framed, outlined: Some(43), faults }
    }

    /// One that needs the puzzle's rules, if any does.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let puzzle = problem.puzzle();
        let mut clues = puzzle.definition().clues();
        clues.sort_by_key(|clue| clue.1.len().abs_diff(BEST_CLUE));
        let of_clue = |(index, cells): &(usize, Vec<usize>)| {
            // From the last, since a cage's first cell has its sum.
            cells.iter().rev().find_map(|&cell| Self::of_clue(problem, *index, cells, cell))
        };
        clues.iter().take(MOST_CLUES).find_map(of_clue).or_else(|| Self::of_path(puzzle))
    }

    /// With the clue's other cells filled in, if that clue alone then gives this one.
    fn of_clue(problem: &Problem, index: usize, cells: &[usize], cell: usize) -> Option<Self> {
        let (puzzle, solution) = (problem.puzzle().clone(), problem.solution().digits());
        let (mut digits, digit) = (puzzle.givens().digits().to_vec(), solution[cell]);
        if digits[cell] != 0 || cells.len() == 1 {
            return None;
        }
        let mut added = Vec::from_iter(cells.iter().filter(|&&at| at != cell && digits[at] == 0));
        added.iter().for_each(|&&at| digits[at] = solution[at]);
        // The last empty cell of a row would need no clue.
        if cells.len() == puzzle.size() && is_usual_single(&puzzle, &digits, cell, digit) {
            digits[*added.pop()?] = 0;
        }
        let known = cells.iter().map(|&at| (at, digits[at])).filter(|own| own.1 != 0);
        let otherwise = puzzle.definition().clue_alone(index, known, (cell, digit));
        let verdict = Solver::new().solve(&otherwise.into(), ONE_STEP).ok()?;
        let is_shown = verdict.proper() == Err(Improper::NoSolution)
            && !is_usual_single(&puzzle, &digits, cell, digit);
        let (shaded, (framed, outlined, faults)) = (cells.to_vec(), Default::default());
        is_shown.then_some(Self { puzzle, digits, cell, digit, shaded, framed, outlined, faults })
    }

    /// The best of the steps up to the first that is not easy, unless the techniques find no digit.
    fn of_path(puzzle: &Puzzle) -> Option<Self> {
        let (mut game, mut best) = (Game::new(puzzle.clone()).restarted(), None::<Self>);
        while let Ok(Ok(hint)) = game.hint(ONE_STEP) {
            let is_easy = hint.steps.iter().all(|step| step.technique() <= Technique::SimpleRule);
            let Some(found) = hint.placement().filter(|_| is_easy || best.is_none()) else { break };
            let own = Self::after(&game, &hint.steps)?;
            let faults = own.faults;
            best = best.filter(|best| best.faults <= faults).or(Some(own));
            if !is_easy || faults == Faults::default() {
                break;
            }
            game.enter(found.row, found.column, found.digit).ok()?;
        }
        best
    }

    /// The digit that the last of these steps places.
    fn after(game: &Game, steps: &[Step]) -> Option<Self> {
        let (puzzle, last) = (game.puzzle().clone(), steps.last()?);
        let (geometry, found) = (puzzle.geometry(), last.placement()?);
        let cell = geometry.index(found.row, found.column)?;
        let digit = geometry.numerals().digit(found.digit.into()) as u8;
        let (mut digits, peers) = (game.filled().digits().to_vec(), puzzle.peers());
        let seen = |from: usize, digit| peers[from].iter().copied().find(|&at| digits[at] == digit);
        let mut shaded = Vec::from_iter(steps.iter().flat_map(Step::cells_in_play));
        let is_naked_single = last.technique() == Technique::NakedSingle;
        let mut framed = Vec::new();
        if is_naked_single {
            shaded.extend((1..=geometry.size() as u8).filter_map(|other| seen(cell, other)));
        } else if last.technique() <= Technique::HiddenSingleInLine {
            let open = last.cells_in_play().filter(|&at| digits[at] == 0);
            let witnesses = if steps.len() == 1 { &mut framed } else { &mut shaded };
            witnesses.extend(open.filter_map(|at| seen(at, digit)));
        }
        let needs_no_rule =
            puzzle.definition().asks_more() && is_usual_single(&puzzle, &digits, cell, digit);
        // The puzzle may be one of the book's, so no more of it is given away than the step needs.
        for (at, &given) in puzzle.givens().digits().iter().enumerate() {
            if steps.len() == 1 && !shaded.contains(&at) && !framed.contains(&at) {
                digits[at] = given;
            }
        }
        let faults = Faults { needs_no_rule, earlier_steps: steps.len() - 1, is_naked_single };
        Some(Self { puzzle, digits, cell, digit, shaded, framed, outlined: None, faults })
    }
}

/// Whether the rows, columns and boxes of one grid leave the cell one digit, or the digit one place.
fn is_usual_single(puzzle: &Puzzle, digits: &[u8], cell: usize, digit: u8) -> bool {
    puzzle.definition().usual_units().iter().any(|units| {
        let around = |cell| units.iter().filter(move |unit| unit.contains(&cell));
        let sees = |cell, digit| around(cell).flatten().any(|&at| digits[at] == digit);
        let is_closed = |&at: &usize| at == cell || digits[at] != 0 || sees(at, digit);
        around(cell).any(|unit| unit.iter().all(is_closed))
            || (1..=puzzle.size() as u8).all(|other| other == digit || sees(cell, other))
    })
}

#[cfg(test)]
#[test]
fn an_example_needs_its_rule() {
    for list in ["diagonal", "jigsaw", "anti-knight", "windoku", "killer", "kropki", "6x6,sandwich"]
    {
        let problem = Problem::example(list.parse().unwrap(), Budget::UNLIMITED).unwrap().unwrap();
        let Example { puzzle, digits, cell, digit, faults, .. } = Example::of(&problem).unwrap();
        assert_eq!((digits[cell], digit), (0, problem.solution().digits()[cell]), "{list}");
        assert!(!is_usual_single(&puzzle, &digits, cell, digit), "{list}");
        assert_eq!(faults.earlier_steps, 0, "{list}");
    }
}
