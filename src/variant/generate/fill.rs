//! Random full grids.
//!
//! What a seed gives must not depend on the back end, so this does not use the search of the lanes.

use super::Attempt;
use crate::Grade;
use crate::budget::Undecided;
use crate::random::Random;
use crate::variant::Definition;
use crate::variant::cells::{Cell, Digits, each_digit, only};
use crate::variant::layout::Layout;
use crate::variant::logic::{Facts, Goal, Technique, Walk};
use crate::variant::rules::{Draft, Kind, Rule};
use crate::variant::work::Work;

/// Guesses that may fail in the search for one grid: some seconds.
const MOST_FAILURES: u64 = 200_000;
/// The ways to rotate the rows that are tried after that. Most break a rule at once.
const ROTATIONS: usize = 1000;
/// The changes that are tried on a solution for its marks. More make no puzzle harder.
const MOST_CHANGES: usize = 300;

/// A solution, if one was found.
type Found = Result<Option<Vec<Digits>>, Undecided>;

/// It gives up once so many guesses have failed as there is `patience`.
fn search(mut walk: Walk<'_>, patience: &mut u64, random: &mut Random) -> Found {
    // On a large board, recursion would overflow a small stack.
    let mut waiting = Vec::new();
    loop {
        if walk.run(Technique::Leftovers).is_err() {
            walk.work.check()?;
            let Some(other) = waiting.pop().filter(|_| *patience > 0) else { return Ok(None) };
            (walk, *patience) = (other, *patience - 1);
            continue;
        }
        let Some(cell) =
            walk.board.empty.iter().min_by_key(|&cell| walk.board.at(cell).count_ones())
        else {
            return Ok(Some(walk.board.marks[..walk.facts.peers.len()].to_vec()));
        };
        walk.work.spend(walk.facts.peers.len())?;
        let digit = random.pick(each_digit(walk.board.at(cell))).map_or(0, only);
        let mut other = walk.clone();
        // The cell has this candidate, and at least one more.
        let _ = (walk.board.keep(cell, digit), other.board.keep(cell, !digit));
        waiting.push(other);
    }
}

/// A solution from this start, unless about so many guesses fail first. A bad start is hard to leave,
/// so it starts again often, with patience in the ratios 1, 2, 1, 4, 1, 2, 1, 8 and so on.
pub(super) fn random_grid(
    facts: &Facts,
    start: &[Digits],
    failures: u64,
    random: &mut Random,
    work: &Work<'_>,
) -> Found {
    let (mut patience, mut spent, mut round) = (0, 0, 0_u64);
    while spent < failures && patience == 0 {
        round += 1;
        patience = (2 * facts.size as u64) << round.trailing_zeros();
        spent += patience;
        let walk = Walk::new(facts, facts.position(start), Goal::Nothing, work);
        if let Some(grid) = search(walk, &mut patience, random)? {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}

impl Attempt<'_> {
    pub(super) fn grid(&mut self, facts: &Facts, start: &[Digits], failures: u64) -> Found {
        random_grid(facts, start, failures, &mut self.random, self.work)
    }

    /// The draft's solution with these digits, and others up to a `count`, placed anew.
    pub(super) fn grid_near(
        &mut self,
        draft: &Draft,
        facts: &Facts,
        mut redone: Digits,
        count: usize,
    ) -> Found {
        while (redone.count_ones() as usize) < count.min(facts.size) {
            redone |= only(1 + self.random.below(facts.size));
        }
        let opened = |&digit: &Digits| if digit & redone == 0 { digit } else { redone };
        self.grid(facts, &Vec::from_iter(draft.solution.iter().map(opened)), 1)
    }

    /// Changes the solution so that it gets half of its marks. A random one has so many that it is seldom hard.
    pub(super) fn lessen_marks(
        &mut self,
        draft: &mut Draft,
        add: fn(&mut Draft),
    ) -> Result<(), Undecided> {
        let marks = |mut own: Draft| {
            add(&mut own);
            own.rules.len()
        };
        let (facts, first) = (draft.facts(Grade::Easy, self.work)?, marks(draft.clone()));
        let mut fewest = first;
        for _ in 0..MOST_CHANGES {
            if fewest * 2 <= first {
                break;
            } else if let Some(solution) = self.grid_near(draft, &facts, 0, 4)? {
                let other = Draft { solution, ..draft.clone() };
                let count = marks(other.clone());
                if count <= fewest {
                    (*draft, fewest) = (other, count);
                }
            }
        }
        Ok(())
    }

    /// A solution of the empty board with boxes.
    pub(super) fn first_grid(&mut self) -> Found {
        let Definition { layout, rules, start, .. } = &self.generator.base;
        let grade = if rules.is_empty() { Grade::Easy } else { Grade::Medium };
        match self.grid(&Facts::new(layout, rules, grade, self.work)?, start, MOST_FAILURES)? {
            None if !layout.geometry.overlaps() => self.rotated_grid(),
            found => Ok(found),
        }
    }

    /// One in which each row is a rotation of the first, for rules whose grids are too rare to be found
    /// by chance.
    fn rotated_grid(&mut self) -> Found {
        let Definition { layout, rules, start, .. } = &self.generator.base;
        for _ in 0..ROTATIONS {
            let rules = [&rules[..], &rotations(layout, &mut self.random)].concat();
            let facts = Facts::new(layout, &rules, Grade::Easy, self.work)?;
            if let Some(grid) = self.grid(&facts, start, 1)? {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }
}

/// Rules that make each row a rotation of the first. The rows of a band are whole boxes apart, and
/// the bands less than a box, so that columns and boxes hold every digit.
fn rotations(layout: &Layout, random: &mut Random) -> Vec<Rule> {
    let kind = Kind::of("clone", false).expect("clones are a kind of rule");
    let height = Layout::box_height(layout.size);
    let width = layout.size / height;
    let mut shuffled = |count| {
        let mut numbers = Vec::from_iter(0..count);
        random.shuffle(&mut numbers);
        numbers
    };
    let mut rows = Vec::new();
    for band in shuffled(width) {
        for boxes in shuffled(height) {
            let mut row = layout.row(rows.len() as isize);
            row.rotate_left(band + boxes * width);
            rows.push(row);
        }
    }
    let copy = |row: &Vec<Cell>| Rule::new(kind, rows[0].clone(), row.clone(), None);
    rows[1..].iter().map(copy).collect()
}

#[cfg(test)]
#[test]
fn rotated_rows_give_a_grid_that_is_too_rare_for_a_random_search() {
    let empty = ".".repeat(144).parse::<Definition>().unwrap();
    let base = empty.with("non-consecutive,anti-knight".parse().unwrap()).unwrap();
    let recipe = "12x12".parse::<super::Kinds>().unwrap().into();
    let generator = super::Generator { seed: 1, recipe, base };
    let work = &super::Work::new(crate::Budget::UNLIMITED);
    let found = Attempt::new(&generator, 0, 0, work).rotated_grid().unwrap().unwrap();
    let geometry = generator.base.geometry().clone();
    assert_eq!(
        crate::Puzzle::from(generator.base).violation(&super::Grid::of(&found, &geometry)),
        None
    );
}
