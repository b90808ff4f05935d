//! Which puzzles and answers go on which page. Pages count from 1, and odd ones are on the right.

use std::ops::Range;

use super::Problem;
use super::design::Slots;
use crate::Grade;

/// Puzzles or answers that run on from page to page.
pub(super) struct Section {
    pub(super) heading: String,
    pub(super) problems: Range<usize>,
    pub(super) slots: Slots,
    pub(super) first_page: usize,
}

impl Section {
    pub(super) fn page_of(&self, problem: usize) -> usize {
        self.first_page + (problem - self.problems.start) / self.slots.count()
    }

    fn next_page(&self) -> usize {
        self.first_page + self.problems.len().div_ceil(self.slots.count())
    }
}

pub(super) struct Plan {
    pub(super) puzzles: Vec<Section>,
    pub(super) answers: Section,
    pub(super) pages: usize,
}

pub(super) fn capitalised(grade: Grade) -> String {
    grade.name()[..1].to_uppercase() + &grade.name()[1..]
}

/// The stretches of problems that have one grade.
pub(super) fn runs(problems: &[Problem]) -> impl Iterator<Item = (Grade, Range<usize>)> {
    problems.chunk_by(|a, b| a.grade() == b.grade()).scan(0, |end, run| {
        *end += run.len();
        Some((run[0].grade(), *end - run.len()..*end))
    })
}

impl Plan {
    /// `front` pages come before the first puzzle.
    pub(super) fn new(
        problems: &[Problem],
        is_bound: bool,
        front: usize,
        slots: [Slots; 2],
    ) -> Self {
        let mut next = front + 1;
        let mut section = |heading: String, problems, slots| {
            let section =
                Section { heading, problems, slots, first_page: next | usize::from(is_bound) };
            next = section.next_page();
            section
        };
        let puzzles = match is_bound {
            true => runs(problems)
                .map(|(grade, run)| section(capitalised(grade), run, slots[0]))
                .collect(),
            false => vec![section("Puzzles".to_owned(), 0..problems.len(), slots[0])],
        };
        let answers = section("Answers".to_owned(), 0..problems.len(), slots[1]);
        Self { puzzles, answers, pages: (next - 1).next_multiple_of(1 + usize::from(is_bound)) }
    }

    pub(super) fn page_of_puzzle(&self, problem: usize) -> usize {
        let section = self.puzzles.iter().find(|section| section.problems.contains(&problem));
        section.map_or(1, |section| section.page_of(problem))
    }
}
