//! Which puzzles and answers go on which page. Pages count from 1, and odd ones are on the right.

use std::ops::Range;

use super::measures::{Measure, Slots};
use super::{Book, Problem, Section, Words};
use crate::variant::Sentence;

/// Puzzles under one heading, with the same rules for the whole board.
pub(super) struct Part<'a> {
    pub(super) heading: String,
    pub(super) section: &'a Section,
    /// Their numbers, from 0.
    pub(super) numbers: Range<usize>,
    pub(super) example: Option<&'a Problem>,
    /// Those of any of them.
    pub(super) rules: Rules,
    pub(super) measure: Measure,
}

/// Puzzles or answers that run on from page to page.
pub(super) struct Run {
    pub(super) heading: String,
    pub(super) numbers: Range<usize>,
    pub(super) slots: Slots,
    pub(super) first_page: usize,
    /// Whether it starts something new, and does not go on from the run before.
    pub(super) opens: bool,
}

impl Run {
    pub(super) fn pages(&self) -> Range<usize> {
        self.first_page..self.first_page + self.numbers.len().div_ceil(self.slots.count())
    }

    pub(super) fn shown_on(&self, page: usize) -> Range<usize> {
        let first = self.numbers.start + (page - self.first_page) * self.slots.count();
        first..self.numbers.end.min(first + self.slots.count())
    }
}

/// The one that has this page.
pub(super) fn run_on(runs: &[Run], page: usize) -> Option<&Run> {
    let run = runs.get(runs.partition_point(|run| run.pages().end <= page));
    run.filter(|run| run.first_page <= page)
}

pub(super) fn page_of(runs: &[Run], number: usize) -> usize {
    let run = runs.get(runs.partition_point(|run| run.numbers.end <= number));
    run.map_or(1, |run| run.first_page + (number - run.numbers.start) / run.slots.count())
}

/// What a page of rules says. Classic puzzles have none.
#[derive(Clone, Default)]
pub(super) struct Rules {
    pub(super) sentences: Vec<Sentence>,
    /// The setter's own.
    prose: String,
}

impl Rules {
    fn of(problem: &Problem) -> Self {
        let puzzle = problem.puzzle().definition();
        Self { sentences: puzzle.sentences(true), prose: puzzle.own_words() }
    }

    pub(super) fn is_classic(&self) -> bool {
        self.sentences.is_empty()
    }

    /// What a player cannot see on the board, and so must not change within a part.
    fn unseen(&self) -> (Vec<&Sentence>, &str) {
        (self.sentences.iter().filter(|rule| rule.is_for_whole_board).collect(), &self.prose)
    }

    /// Whether a page with these does for those too.
    pub(super) fn cover(&self, other: &Self) -> bool {
        self.unseen() == other.unseen()
            && other.sentences.iter().all(|own| self.sentences.contains(own))
    }

    pub(super) fn text(&self, words: &Words) -> String {
        // What holds without a mark is told after the marks.
        let mut ours = Vec::from_iter(&self.sentences);
        ours.sort_by_key(|own| own.key.starts_with("no_other_") || own.key == "nonconsecutive");
        let ours = ours.into_iter().map(|rule| words.rule(rule) + "\n");
        format!("{}\n{}{}", words.get("variant_rules"), String::from_iter(ours), self.prose)
    }
}

/// A section's puzzles by their unseen rules, each group with all its rules.
fn groups(section: &Section) -> Vec<(Rules, Vec<&Problem>)> {
    let mut groups = Vec::from_iter(section.example.iter().map(|own| (Rules::of(own), Vec::new())));
    for problem in &section.problems {
        let mut own = Rules::of(problem);
        match groups.iter_mut().find(|group| group.0.unseen() == own.unseen()) {
            Some((rules, problems)) => {
                own.sentences.retain(|rule| !rules.sentences.contains(rule));
                rules.sentences.append(&mut own.sentences);
                problems.push(problem);
            }
            None => groups.push((own, vec![problem])),
        }
    }
    groups.extend(groups.is_empty().then(Default::default));
    groups
}

impl Book<'_> {
    /// The problems in the order of their numbers, and their parts.
    pub(super) fn parts<'s>(&self, sections: &'s [Section]) -> (Vec<&'s Problem>, Vec<Part<'s>>) {
        let (mut all, mut parts) = (Vec::new(), Vec::<Part<'_>>::new());
        for section in sections {
            let is_split = self.is_bound && section.title.is_none();
            for (rules, mut problems) in groups(section) {
                if self.is_bound {
                    problems.sort_by_cached_key(|problem| problem.hardness());
                }
                let example = section.example.as_ref().or(problems.first().copied());
                let measures = problems.iter().copied().chain(example).map(Measure::of);
                let measure = measures.reduce(Measure::or_tighter).unwrap_or(Measure::plain(9));
                let mut runs =
                    Vec::from_iter(problems.chunk_by(|a, b| !is_split || a.grade() == b.grade()));
                runs.extend(runs.is_empty().then_some(&[][..]));
                for run in runs {
                    let graded =
                        run.first().filter(|_| is_split).map(|own| self.words.grade(own.grade()));
                    let heading =
                        section.title.as_deref().or(graded).unwrap_or(self.words.get("puzzles"));
                    let first = parts.last().map_or(0, |part| part.numbers.end);
                    let numbers =
                        first..first + if run.is_empty() { section.expected } else { run.len() };
                    let (heading, rules) = (heading.to_owned(), rules.clone());
                    parts.push(Part { heading, section, numbers, example, rules, measure });
                }
                all.extend(problems);
            }
        }
        (all, parts)
    }
}
