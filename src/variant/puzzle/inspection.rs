//! Why a draft has no solution, and what a finished puzzle can spare.

use std::fmt;

use super::{Puzzle, Solver, Verdict};
use crate::budget::{Budget, Undecided};
use crate::logic::words::{all, capitalised};
use crate::variant::cells::CellSet;
use crate::variant::{Definition, Part};

/// The effort for a proof that a conflict can do without some parts: a tenth of a second or two.
const TRIAL: u64 = 1 << 16;
/// A smaller conflict is sought around so many of the first one's parts.
const CENTRES: usize = 3;

/// What a setter asks of a draft. It prints as sentences, with a line for each part that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// How many solutions it has: 0, 1, or 2 for more.
    pub status: u8,
    /// Without a solution: parts that cannot hold together, as few as could be found. None can be left
    /// out, as far as a short search tells.
    pub conflict: Vec<Part>,
    /// Those of them of which any one could be the only mistake.
    pub suspects: Vec<Part>,
    /// With one solution: the givens and clues that can go, each by itself. A cage would lose only its sum.
    pub spare: Vec<Part>,
    /// For each suspect, a digit or a value with which there is a solution.
    mends: Vec<Option<usize>>,
    /// What the cages add up to and what they should, if they fill the board and those differ.
    totals: Option<[usize; 2]>,
}

impl Solver {
    /// Why a draft has no solution, or what it can spare if it has one.
    ///
    /// ```
    /// use ninefold::Budget;
    /// use ninefold::variant::Solver;
    ///
    /// let draft = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.~R1C1_3~R4C4_1".parse()?;
    /// let found = Solver::new().inspect(&draft, Budget::UNLIMITED)?;
    /// let words = Vec::from_iter(found.conflict.iter().map(|part| &part.text));
    /// assert_eq!(words, ["the given 3 in r1c1", "the thermometer at r1c1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inspect(self, puzzle: &Puzzle, budget: Budget<'_>) -> Result<Inspection, Undecided> {
        let (own, verdict) = (puzzle.definition(), self.solve(puzzle, budget)?);
        let mut found = Inspection { status: verdict.status(), ..Inspection::default() };
        match verdict {
            Verdict::NoSolution => {
                return Trials { solver: self, puzzle, own: &own, budget }.blame();
            }
            Verdict::Multiple => {}
            Verdict::Unique(_) => {
                for part in own.droppable_parts() {
                    // Under a negative rule, a dot that goes demands something else.
                    let Ok(rest) = own.without(&[&part]) else { continue };
                    found
                        .spare
                        .extend((self.solve(&rest.into(), budget)? == verdict).then_some(part));
                }
            }
        }
        Ok(found)
    }
}

/// Searches under some parts of a draft that has no solution.
struct Trials<'a> {
    solver: Solver,
    puzzle: &'a Puzzle,
    own: &'a Definition,
    budget: Budget<'a>,
}

impl Trials<'_> {
    fn blame(&self) -> Result<Inspection, Undecided> {
        let (parts, mut found) = (self.own.parts(), Inspection::default());
        let mut conflict = self.shrunk(parts.iter().collect())?;
        // A lone mistake is in every conflict.
        for &part in &conflict {
            let mut rest =
                self.own.with_only(&Vec::from_iter(parts.iter().filter(|&own| own != part)));
            let cage = self.own.rules_of(part).find(|rule| rule.cage_sum().is_some());
            rest.rules.extend(cage.cloned().map(|rule| rule.with_value(None)));
            // A part is cleared only by a search that ends.
            let Some(values) = self.solution(&rest)?.transpose() else { continue };
            found.suspects.push(part.clone());
            found.mends.push(values.ok().and_then(|values| {
                let mut rules = self.own.rules_of(part);
                let value = rules.find_map(|rule| rule.measured(&values, &self.own.layout));
                value.or_else(|| part.is_given().then(|| values[part.index]))
            }));
        }
        let centres = found.suspects.iter().chain(conflict.iter().copied()).take(CENTRES);
        for centre in Vec::from_iter(centres.map(|part| part.set)) {
            let mut near = Vec::from_iter(&parts);
            near.sort_by_cached_key(|part| self.distance(centre, part.set));
            conflict = std::cmp::min_by_key(conflict, self.shrunk(near)?, Vec::len);
        }
        found.conflict.extend(parts.iter().filter(|part| conflict.contains(part)).cloned());
        Ok(Inspection { totals: self.totals(), ..found })
    }

    /// Without those that the conflict does not need. The last go first, and many at a time.
    fn shrunk<'p>(&self, mut parts: Vec<&'p Part>) -> Result<Vec<&'p Part>, Undecided> {
        let mut count = parts.len();
        while count > 0 {
            for start in (0..parts.len()).step_by(count).rev() {
                let rest = [&parts[..start], &parts[(start + count).min(parts.len())..]].concat();
                if self.solution(&self.own.with_only(&rest))? == Ok(None) {
                    parts = rest;
                }
            }
            count /= 2;
        }
        Ok(parts)
    }

    /// The values in one solution, if there is any. The inner error is that of a search which is too long.
    /// The other parts stay in sight of the rules, so a dot that is left out still lifts a negative rule.
    fn solution(&self, rest: &Definition) -> Result<Result<Option<Vec<usize>>, ()>, Undecided> {
        let (brief, mut found) = (self.budget.effort(self.budget.most_effort().min(TRIAL)), None);
        let outcome = self.solver.on_parts(self.puzzle, rest, brief, |engine, start| {
            engine.each(start, 1, &mut |solution| {
                found = Some(self.own.layout.numerals().values(solution));
                false
            })
        });
        match outcome {
            Err(end) if end.was_stopped || self.budget.most_effort() < TRIAL => Err(end),
            outcome => Ok(outcome.map(|_| found).map_err(drop)),
        }
    }

    /// That of the farthest of some cells from the nearest of the centre's.
    fn distance(&self, centre: CellSet, cells: CellSet) -> Option<usize> {
        let apart = |a, b| {
            let ([top, left], [row, column]) = (self.own.layout.place(a), self.own.layout.place(b));
            top.abs_diff(row) + left.abs_diff(column)
        };
        cells.iter().filter_map(|cell| centre.iter().map(|own| apart(own, cell)).min()).max()
    }

    fn totals(&self) -> Option<[usize; 2]> {
        let (layout, count) = (&self.own.layout, self.own.start.len());
        let cages = || self.own.rules.iter().filter(|rule| rule.cage_sum().is_some());
        let cells = Vec::from_iter(cages().flat_map(|cage| &cage.cells).copied());
        let is_filled = cells.len() == count && CellSet::of(&cells).len() == count;
        let whole = count * (layout.geometry.least() + layout.geometry.greatest()) / 2;
        let total = cages().filter_map(|cage| cage.cage_sum()).sum();
        (is_filled && layout.full_lines() > 0 && total != whole).then_some([total, whole])
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |f: &mut fmt::Formatter<'_>, heading: &str, parts: &[Part], mends: &[_]| {
            write!(f, "\n{heading}")?;
            parts.iter().enumerate().try_for_each(|(index, part)| match mends.get(index) {
                Some(&Some(value)) => write!(f, "\n- {}, where {value} would fit", part.text),
                _ => write!(f, "\n- {}", part.text),
            })
        };
        f.write_str(Verdict::in_words(self.status))?;
        if let Some([total, whole]) = self.totals {
            write!(f, " The cages add up to {total}, but the digits of the board to {whole}.")?;
        }
        match (self.status, &self.conflict[..]) {
            (1, _) if self.spare.is_empty() => f.write_str(" Every given and clue is needed."),
            (1, _) => list(f, "Any one of these can go:", &self.spare, &[]),
            (0, []) => f.write_str(" No grid fits its regions."),
            (0, conflict) => {
                match conflict {
                    [part] => write!(f, "\n{} cannot hold.", capitalised(&part.text))?,
                    [_, _] => {
                        let both = all(conflict.iter().map(|part| &part.text));
                        write!(f, "\n{} cannot both hold.", capitalised(&both))?;
                    }
                    _ => list(f, "These cannot all hold:", conflict, &[])?,
                }
                match self.suspects.len() {
                    0 => f.write_str(
                        "\nNo single given or clue was found whose change would mend it.",
                    ),
                    1 => {
                        list(f, "If there is one mistake, it is this:", &self.suspects, &self.mends)
                    }
                    _ => {
                        list(f, "The wrong one could be any of these:", &self.suspects, &self.mends)
                    }
                }
            }
            _ => Ok(()),
        }
    }
}

/// Its `status` and its `text`, and its three lists of parts.
#[cfg(feature = "serde")]
impl serde::Serialize for Inspection {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { status, conflict, suspects, spare, .. } = self;
        serde_json::json!({
            "status": status, "text": self.to_string(),
            "conflict": conflict, "suspects": suspects, "spare": spare,
        })
        .serialize(serializer)
    }
}
