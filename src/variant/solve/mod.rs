//! Solving, counting and listing. `program` adds to a puzzle's model and orders it, with the steps for
//! `crossings`. `sweep` runs that on a vector of boards, a `worker` guesses, and `search` sees it to its
//! end. A long search is weighed by a `relaxation`, whose `prices` join the sweep.

mod choices;
mod crossings;
mod general;
mod prices;
mod program;
mod relaxation;
mod search;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod worker;

pub(super) use search::Search;
pub(super) use symmetry::Symmetry;

use super::Definition;
use super::cells::Digits;
use super::model::Model;
use super::rules::{Rule, Setting};
use super::work::Work;
use crate::budget::{Undecided, unlimited};
use crate::simd::Backend;
use crate::threads::Threads;
use program::Program;

/// Takes a solution, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Digits]) -> bool;

type HasSeveral<'a> = &'a mut dyn FnMut(&[Digits]) -> Result<bool, Undecided>;

impl Definition {
    /// Gives `task` a search under some of its rules, and what they leave of the cells at the start.
    pub(super) fn search<T>(
        &self,
        (rules, start): (&[Rule], &[Digits]),
        (backend, threads): (Backend, Threads),
        work: &Work<'_>,
        task: impl FnOnce(Search<'_>, &[Digits]) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        let setting = Setting { layout: &self.layout, rules: &self.rules };
        let mut model = Model::new(&self.layout, start.to_vec());
        rules.iter().try_for_each(|rule| setting.compile(rule, &mut model, work))?;
        let program = Program::new(model, &self.layout, work)?;
        task(Search::new(&program, backend, threads, work), &program.start)
    }

    /// Whether it has two solutions or more, as a part of other work.
    pub(super) fn has_several(&self, work: &Work<'_>) -> Result<bool, Undecided> {
        Ok(self.count(&self.rules, &self.start, 2, work)? == 2)
    }

    /// Lets `task` ask the same of any starts that have a solution. The rules are compiled only once.
    pub(super) fn counting<T>(
        &self,
        work: &Work<'_>,
        task: impl FnOnce(HasSeveral<'_>) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        let engine = (Backend::chosen(), Threads::ONE);
        self.search((&self.rules, &self.start), engine, work, |mut search, allowed| {
            task(&mut |start| {
                let start = Vec::from_iter(start.iter().zip(allowed).map(|(a, b)| a & b));
                Ok(search.run(&start, 2, &mut |_| true)? == 2)
            })
        })
    }

    /// Whether a full board obeys these of its rules.
    pub(super) fn is_obeyed(&self, rules: &[Rule], cells: &[Digits]) -> bool {
        unlimited(|budget| self.count(rules, cells, 1, &Work::new(budget))) == 1
    }

    fn count(
        &self,
        rules: &[Rule],
        start: &[Digits],
        limit: u64,
        work: &Work<'_>,
    ) -> Result<u64, Undecided> {
        let count =
            |mut search: Search<'_>, start: &[Digits]| search.run(start, limit, &mut |_| true);
        self.search((rules, start), (Backend::chosen(), Threads::ONE), work, count)
    }
}
