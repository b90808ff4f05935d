//! True candidates: the digits that a cell holds in some solution.

use super::solver::Engine;
use super::{Puzzle, Solver};
use crate::budget::{Budget, Undecided};
use crate::variant::Geometry;
use crate::variant::cells::{Digits, each_digit, only};
use crate::variant::solve::Symmetry;

/// To list so many solutions costs no more than a search for each candidate, and often settles all.
const FIRST_SOLUTIONS: u64 = 512;
/// The same before a sifting, which finds new candidates sooner than a list does.
const BEFORE_SIFTING: u64 = 64;

/// Some digits for each cell of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates(pub(super) Vec<Digits>, pub(super) Geometry);

impl Candidates {
    /// How many digits its board has. On a square board, that is the length of a side.
    pub fn size(&self) -> usize {
        self.1.size()
    }

    /// Each candidate as its row and its column from 0, and its digit, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        let numerals = self.1.numerals();
        self.1.places().zip(&self.0).flat_map(move |([row, column], &digits)| {
            each_digit(digits).map(move |digit| (row, column, numerals.value(digit) as u8))
        })
    }

    /// How many solutions a puzzle with these true candidates has: 0, 1, or 2 for more.
    pub fn solutions(&self) -> u8 {
        self.0.iter().map(|digits| digits.count_ones().min(2) as u8).max().unwrap_or_default()
    }

    /// The digits of each cell as a word, with `A` to `G` above 9.
    pub fn words(&self) -> Vec<String> {
        let symbol = |digit| self.1.numerals().symbol(digit);
        self.0.iter().map(|&digits| each_digit(digits).map(symbol).collect()).collect()
    }
}

/// A place for each digit of each cell, with `.` where it is no candidate.
impl std::fmt::Display for Candidates {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let symbol = |digit| self.1.numerals().symbol(digit);
        let places = |&digits: &Digits| {
            (1..=self.size())
                .map(move |digit| symbol(if digits & only(digit) == 0 { 0 } else { digit }))
        };
        f.write_str(&String::from_iter(self.0.iter().flat_map(places)))
    }
}

/// What the solutions so far have shown. Each stands for all of its renamings.
struct Witnesses {
    symmetry: Symmetry,
    /// Whether those in two are wanted.
    counts_twice: bool,
    /// The candidates in at least one of them, and in at least two.
    seen: [Vec<Digits>; 2],
    /// Those that had a new candidate. Any other was known, or has only candidates of these.
    known: Vec<Vec<Digits>>,
}

impl Witnesses {
    fn add(&mut self, solution: &[Digits]) -> bool {
        if !self.counts_twice {
            let seen = self.seen[0].iter_mut().zip(solution);
            seen.for_each(|(seen, &digit)| *seen |= self.symmetry.like(digit));
            return true;
        }
        let (mut solution, renamings) = (solution.to_vec(), self.symmetry.renamings());
        self.symmetry.put_in_order(&mut solution);
        let shown = Vec::from_iter(solution.iter().map(|&digit| self.symmetry.like(digit)));
        self.note(&solution, &shown);
        // The renamings part themselves evenly among a cell's digits.
        for (twice, digits) in self.seen[1].iter_mut().zip(shown) {
            *twice |= if renamings > digits.count_ones().into() { digits } else { 0 };
        }
        true
    }

    fn note(&mut self, solution: &[Digits], shown: &[Digits]) {
        let [once, twice] = &mut self.seen;
        if shown.iter().zip(&*once).fold(0, |new, (digits, once)| new | digits & !once) != 0 {
            self.known.push(solution.to_vec());
        } else if self.known.iter().any(|known| known == solution) {
            return;
        }
        for ((digits, once), twice) in shown.iter().zip(once).zip(twice) {
            (*once, *twice) = (*once | digits, *twice | *once & digits);
        }
    }
}

/// The candidates in at least one solution, and in at least two. Those up to `times` are complete.
fn witnessed(
    engine: &mut Engine<'_>,
    start: &[Digits],
    times: usize,
) -> Result<[Vec<Digits>; 2], Undecided> {
    let (symmetry, first) = match engine {
        Engine::Classic(..) => (Symmetry::NONE, FIRST_SOLUTIONS),
        // A sifting finds only one solution for each candidate.
        Engine::Other(search) if times > 1 => (search.symmetry(start), FIRST_SOLUTIONS),
        Engine::Other(search) => (search.symmetry(start), BEFORE_SIFTING),
    };
    let seen = [0; 2].map(|_| vec![0; start.len()]);
    let mut witnesses = Witnesses { symmetry, counts_twice: times > 1, seen, known: Vec::new() };
    let (most, add) = (first * symmetry.renamings(), &mut |own: &_| witnesses.add(own));
    let count = match engine {
        Engine::Classic(..) => engine.each(start, most, add)?,
        Engine::Other(search) => search.run(start, most, add)?,
    };
    if count < most {
        return Ok(witnesses.seen);
    }
    let has_many = |end| Undecided { solutions: most, ..end };
    let mut open = start.to_vec();
    if let Engine::Other(search) = engine {
        let seen = witnesses.seen[0].clone();
        open = search.sift(start, seen, &mut |own| witnesses.add(own)).map_err(has_many)?;
    }
    for cell in 0..open.len() {
        for digit in each_digit(open[cell]).map(only) {
            if open[cell] & digit & !witnesses.seen[times - 1][cell] != 0 {
                let mut board = open.clone();
                board[cell] = digit;
                let count = engine.each(&board, times as u64, &mut |own| witnesses.add(own));
                if count.map_err(has_many)? == 0 {
                    open[cell] &= !symmetry.like(digit);
                }
            }
        }
    }
    Ok(witnesses.seen)
}

impl Solver {
    /// The true candidates: the digits that each cell holds in some solution. Without a solution
    /// there are none.
    pub fn candidates(self, puzzle: &Puzzle, budget: Budget<'_>) -> Result<Candidates, Undecided> {
        let [once, _] = self.on(puzzle, budget, |engine, start| witnessed(engine, start, 1))?;
        Ok(Candidates(once, puzzle.geometry().clone()))
    }

    /// The digits of which any one, as a given, would leave one of the puzzle's several solutions.
    /// The second value says how many it has: 0, 1, or 2 for more.
    pub fn suggestions(
        self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
    ) -> Result<(Candidates, u8), Undecided> {
        let [once, twice] = self.on(puzzle, budget, |engine, start| witnessed(engine, start, 2))?;
        let on_board = |digits| Candidates(digits, puzzle.geometry().clone());
        let status = on_board(once.clone()).solutions();
        let lone =
            once.iter().zip(twice).map(|(once, twice)| if status == 2 { once & !twice } else { 0 });
        Ok((on_board(lone.collect()), status))
    }
}
