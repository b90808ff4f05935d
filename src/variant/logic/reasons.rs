//! The reasoning of clues, in a setter's words.

use super::argument::Effect;
use super::clue::{Clue, Demand, Source, allowed};
use super::equation::Equation;
use super::group::Group;
use super::names::Teller;
use super::position::Marks;
use super::{Position, Technique};
use crate::logic::words::{all, any, capitalised, grouped};
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};
use crate::variant::rules::Shape;

/// More sets of digits, or ways to fill some cells, are not listed.
pub(super) const MOST_LISTED: usize = 8;
/// So many cages are named with their places, and more by their sums alone.
const MOST_PLACED: usize = 4;

/// What an argument rests on.
#[derive(Default)]
pub(super) struct Basis {
    pub(super) reason: String,
    /// Where to look.
    pub(super) place: String,
    pub(super) areas: [CellSet; 2],
    /// The cells and the digits of its pattern.
    pub(super) pattern: (CellSet, Digits),
}

/// One text of several sentences. The first keeps its case, and the last has no full stop.
pub(super) fn in_turn(sentences: impl IntoIterator<Item = String>) -> String {
    let mut sentences = sentences.into_iter().filter(|own| !own.is_empty());
    let first = sentences.next().unwrap_or_default();
    sentences.fold(first, |text, next| format!("{text}. {}", capitalised(&next)))
}

impl Teller<'_> {
    pub(super) fn among_clues(&self, clues: &[usize], reason: String) -> Basis {
        let cells = self.facts.cells_of(clues);
        let (place, areas) = match self.facts.clues[clues[0]].source {
            Source::Rule(_) => (all(self.names(cells)), [cells, CellSet::default()]),
            Source::Area(area) => (self.area(area), [area, cells]),
        };
        Basis { reason, place, areas, pattern: (cells, 0) }
    }

    /// Why some clues remove the `losses`, or else cannot hold.
    pub(super) fn narrowing(
        &self,
        clues: &[usize],
        technique: Technique,
        board: &Position,
        losses: Option<&Effect>,
    ) -> String {
        let (clue, cells) = (&self.facts.clues[clues[0]], self.facts.cells_of(clues));
        let claims = |marks: &Marks| self.claims(clues, marks);
        let is_plain = technique == Technique::SimpleRule || technique == Technique::Leftovers;
        let is_line = matches!((clues, &clue.demand), ([_], Demand::Links(_)));
        let has_cases = matches!((clues, &clue.demand), ([_], Demand::Cases(_)));
        if let Some(clash) =
            losses.filter(|_| is_line && !is_plain).and_then(|own| self.crowding(clue, board, own))
        {
            return in_turn([claims(&board.marks), clash]);
        } else if let Some(ways) = self.ways(clues, board).filter(|_| !is_plain && !has_cases) {
            return in_turn([claims(&board.marks), ways]);
        }
        let marks = self.premises(clues, technique, board, losses);
        let mut claim = claims(&marks);
        match losses {
            Some(losses) if self.is_custom(clue) && clues.len() == 1 => {
                claim = claim.replace("must hold", &self.allowance(board, losses));
            }
            Some(losses) if is_line => claim += &self.on_line(clue, board, losses),
            _ if clues.len() > 1 => claim += ". These must hold together",
            _ => {}
        }
        let has_peers = |cell: Cell| self.facts.peers[usize::from(cell)].meets(cells & board.empty);
        if !is_plain
            && !has_cases
            && clues.len() == 1
            && (cells & board.empty).iter().any(has_peers)
        {
            claim += ", with no digit twice in cells that see each other";
        }
        claim + &self.known(cells, &marks)
    }

    fn is_custom(&self, clue: &Clue) -> bool {
        matches!(clue.source, Source::Rule(rule) if self.puzzle.rules[rule].custom.is_some())
    }

    /// The board, with every digit back that makes no difference.
    fn premises(
        &self,
        clues: &[usize],
        technique: Technique,
        board: &Position,
        losses: Option<&Effect>,
    ) -> Marks {
        let (every, mut marks) = (self.puzzle.layout.digits(), board.marks);
        let follows = |marks: &Marks| {
            self.reasoner().losses(clues, technique, marks).is_none_or(|found| {
                let is_found = |lost: &(Cell, Digits)| {
                    found.iter().any(|own| own.0 == lost.0 && lost.1 & !own.1 == 0)
                };
                losses.is_some_and(|losses| losses.iter().all(is_found))
            })
        };
        for cell in self.facts.cells_of(clues).iter() {
            // A filled cell is named with its digit, or not at all.
            let parts = each_digit(every & !board.at(cell))
                .map(only)
                .filter(|_| board.empty.contains(cell));
            for part in [every].into_iter().chain(parts) {
                let own = marks[usize::from(cell)];
                marks[usize::from(cell)] |= part;
                if own & part != part && !follows(&marks) {
                    marks[usize::from(cell)] = own;
                }
            }
        }
        marks
    }

    /// In brackets, what the marks say of some cells.
    fn known(&self, cells: CellSet, marks: &Marks) -> String {
        let every = self.puzzle.layout.digits();
        let known = cells.iter().map(|cell| (self.name(cell), marks[usize::from(cell)]));
        let known =
            grouped(known.filter(|own| own.1 != every)).into_iter().map(|(digits, cells)| {
                let (verb, absent) = (if cells.len() == 1 { "is" } else { "are" }, every & !digits);
                match absent.count_ones() < digits.count_ones() {
                    true => format!("{} {verb} not {}", all(cells), any(self.symbols(absent))),
                    false => format!("{} {verb} {}", all(cells), any(self.symbols(digits))),
                }
            });
        let known = Vec::from_iter(known).join("; ");
        if known.is_empty() { known } else { format!(" ({known})") }
    }

    /// The ways to fill the empty cells of some clues, if they are few.
    pub(super) fn ways(&self, clues: &[usize], board: &Position) -> Option<String> {
        let (group, mut ways) = (self.reasoner().group(clues, &board.marks)?, Vec::new());
        let open = self.facts.cells_of(clues) & board.empty;
        ((2..=MOST_LISTED).contains(&open.len())
            && group.list(group.start, &mut ways, MOST_LISTED)
            && !ways.is_empty())
        .then_some(())?;
        let Group { cells, .. } = &group;
        let way = |digits: &super::group::Local| {
            let own = cells.iter().zip(digits).filter(|own| open.contains(*own.0));
            Vec::from_iter(own.flat_map(|own| self.symbols(*own.1)).map(String::from)).join("-")
        };
        Some(format!(
            "with their candidates, {} can only be {}",
            all(self.names(open)),
            any(ways.iter().map(way))
        ))
    }

    /// Why some clues need a digit in these places, where their claims do not show it.
    pub(super) fn need(
        &self,
        clues: &[usize],
        digit: usize,
        places: CellSet,
        board: &Position,
    ) -> String {
        let (clue, mut marks) = (&self.facts.clues[clues[0]], board.marks);
        let rest = (clue.set & board.places(digit)) - places;
        if clues.len() == 1
            && rest.is_empty()
            && self.reasoner().plain_needs(clues[0], board, clue.set) & only(digit) != 0
        {
            return String::new();
        }
        places.iter().for_each(|cell| marks[usize::from(cell)] &= !only(digit));
        let misses = |&sign: &i32| self.reasoner().bound(clues[0], sign, &marks).is_none();
        let bounds =
            [1, -1].into_iter().find(misses).and_then(|sign| self.bounds(clue, sign, &marks));
        let without = format!("without {} in {}", self.symbol(digit), any(self.names(places)));
        match (bounds, self.ways(clues, board)) {
            (Some(bounds), _) => format!("{without}, {bounds}"),
            (_, Some(ways)) => ways,
            _ => format!("{without}, the other candidates cannot do that"),
        }
    }

    /// The digits that a line loses because they have no partner, or because classes take turns on it.
    fn on_line(&self, clue: &Clue, board: &Position, losses: &Effect) -> String {
        let Demand::Links(links) = &clue.demand else { return String::new() };
        let every = self.puzzle.layout.digits();
        let paired = links.iter().fold(0, |paired, link| paired | allowed(&link.2, every));
        let lonely = losses.iter().fold(0, |all, own| all | own.1) & !paired;
        let classes = clue.classes(every);
        let has_both = |digits: Digits| classes.iter().all(|class| class & digits != 0);
        let is_sorted = |&(cell, lost): &(Cell, Digits)| {
            has_both(board.at(cell)) && !has_both(board.at(cell) & !lost)
        };
        let never = (lonely != 0).then(|| format!("they cannot be {}", any(self.symbols(lonely))));
        let turns = self.turns(clue).filter(|_| losses.iter().any(is_sorted));
        let parts = Vec::from_iter(never.into_iter().chain(turns));
        if parts.is_empty() { String::new() } else { format!(", so {}", parts.join(", and ")) }
    }

    /// For a line whose words do not say that classes take turns on it.
    pub(super) fn turns(&self, clue: &Clue) -> Option<String> {
        let classes = clue.classes(self.puzzle.layout.digits());
        let names = all(classes.iter().map(|&own| self.class(own)));
        (classes.len() == 2).then(|| format!("{names} digits alternate"))
    }

    /// How a lost candidate would leave too few digits for cells of a line that see each other.
    fn crowding(&self, clue: &Clue, board: &Position, losses: &Effect) -> Option<String> {
        let crowded = |(cell, digit): (Cell, usize)| {
            let mut marks = board.marks;
            marks[usize::from(cell)] = only(digit);
            clue.tighten_at(&mut marks, &clue.cells, self.work).then_some(())?;
            let crowds = clue.set.iter().map(|first| {
                let (digits, mut crowd) = (marks[usize::from(first)], CellSet::of(&[first]));
                for other in
                    clue.set.iter().filter(|&other| marks[usize::from(other)] & !digits == 0)
                {
                    let sees_all = (crowd - self.facts.peers[usize::from(other)]).is_empty();
                    crowd = crowd | CellSet::of(&[other][..usize::from(sees_all)]);
                }
                (crowd, digits)
            });
            let crowds =
                crowds.filter(|(crowd, digits)| crowd.len() > digits.count_ones() as usize);
            let (crowd, digits) = crowds.min_by_key(|own| own.0.len())?;
            let (digit, cell, left) =
                (self.symbol(digit), self.name(cell), all(self.symbols(digits)));
            Some(format!(
                "{digit} in {cell} would leave only {left} for {}, which see each other",
                all(self.names(crowd))
            ))
        };
        let lost =
            losses.iter().flat_map(|&(cell, lost)| each_digit(lost).map(move |own| (cell, own)));
        let count = losses.iter().map(|own| own.1.count_ones() as usize).sum::<usize>();
        let told = Vec::from_iter(lost.filter_map(crowded).take(2));
        let rest = if told.len() < count { "the others fail in a like way" } else { "" };
        (!told.is_empty()).then(|| in_turn(told.into_iter().chain([rest.to_owned()])))
    }

    /// The least that each side of a sum can come to, times the sign, and what that leaves.
    pub(super) fn bounds(&self, clue: &Clue, sign: i32, board: &Marks) -> Option<String> {
        let (sum, marks) = (clue.sum()?, clue.on(board, |marks| marks.to_vec()));
        let (mut parts, mut slack) = (Vec::new(), sign * sum.total);
        for run in &sum.runs {
            let cells = CellSet::from_iter(run.places.iter().map(|&place| clue.cells[place]));
            let Some(least) = run.least(sign, &marks, None) else {
                let names = all(self.names(cells));
                return Some(format!("{names} see each other, and have too few candidates"));
            };
            let is_known = run.places.iter().all(|&place| marks[place].is_power_of_two());
            let end = ["at most ", "at least "][usize::from(sign * run.factor > 0)];
            let terms = Vec::from_iter(self.names(cells)).join(" + ");
            let total = self.total(cells.len() as i32, least / (sign * run.factor));
            parts.push(match cells.len() {
                _ if is_known => format!("{terms} is {total}"),
                1 => format!("{terms} is {end}{total}"),
                _ => format!("{terms} (which differ) is {end}{total}"),
            });
            slack -= least;
        }
        Some(match slack {
            ..0 => format!("{}, which misses by {}", all(parts), -slack),
            0 => format!("{}, with nothing to spare", all(parts)),
            _ => format!("{}, with only {slack} to spare", all(parts)),
        })
    }

    /// The names of the cells whose factors have this sign, with a text between them.
    fn side(&self, clue: &Clue, sum: &Equation, sign: i32, between: &str) -> String {
        let cells = sum.terms().filter(|term| term.1 * sign > 0).map(|term| clue.cells[term.0]);
        Vec::from_iter(self.names(cells.collect())).join(between)
    }

    /// What a general rule leaves to the cells that lose candidates.
    fn allowance(&self, board: &Position, losses: &[(Cell, Digits)]) -> String {
        let left = losses.iter().map(|&(cell, lost)| (self.name(cell), board.at(cell) & !lost));
        let left = grouped(left);
        if left.is_empty() || left.iter().any(|own| own.0 == 0) {
            return "must hold".to_owned();
        }
        let parts = left
            .into_iter()
            .map(|(digits, cells)| format!("{} in {}", any(self.symbols(digits)), all(cells)));
        format!("allows only {}", Vec::from_iter(parts).join("; "))
    }

    pub(super) fn claims(&self, clues: &[usize], marks: &Marks) -> String {
        in_turn(clues.iter().map(|&clue| self.claim(clue, marks)))
    }

    /// What a clue says, with the sets of digits that fit into its cells' marks.
    pub(super) fn claim(&self, clue: usize, marks: &Marks) -> String {
        let clue = &self.facts.clues[clue];
        let rule = match clue.source {
            Source::Rule(rule) => rule,
            Source::Area(area) => return self.remainder(clue, area),
        };
        let (words, mut sets) = (self.words(rule, &clue.cells), Vec::new());
        let rule = &self.puzzle.rules[rule];
        let is_cage = rule.cage_sum().is_some();
        if rule.custom.is_some() {
            return words + " must hold";
        } else if let Some(sum) = clue.sum().filter(|_| rule.kind.shape == Shape::Line) {
            let [left, right] = [1, -1].map(|sign| self.side(clue, sum, sign, " + "));
            return if left.is_empty() || right.is_empty() {
                words
            } else {
                format!("{words}, so {left} = {right}")
            };
        } else if !is_cage && !clue.has_sets {
            let Some(summed) = rule.kind.summed else { return words };
            let numerals = self.puzzle.layout.numerals();
            let mut add = |case: &[Digits]| {
                sets.push(summed(case, numerals).iter().fold(0, |all, digits| all | digits));
            };
            clue.on(marks, |marks| clue.each_case(marks, |_, case| add(case)));
            sets.sort_unstable();
            sets.dedup();
            let are_told = (1..=MOST_LISTED).contains(&sets.len()) && !sets.contains(&0);
            return match are_told {
                true => format!("{words}, which can only be {}", self.sets(&sets)),
                false => words,
            };
        }
        clue.on(marks, |marks| clue.each_case(marks, |set, _| sets.push(set)));
        let (verb, has) = if is_cage { (" is", " has") } else { (": they are", ", and they have") };
        match sets[..] {
            [] => format!("{words}{has} to be filled"),
            [set] => format!("{words}{verb} {}", all(self.symbols(set))),
            // They would say no more than its words.
            _ if !is_cage && sets.len() > MOST_LISTED / 2 => words,
            _ if sets.len() <= MOST_LISTED => format!("{words}{verb} {}", self.sets(&sets)),
            _ => format!("{words}{verb} one of {} sets of digits", sets.len()),
        }
    }

    /// What follows from an area's holding each digit equally often.
    fn remainder(&self, clue: &Clue, area: CellSet) -> String {
        let (name, set) = (self.area(area), |cells: &[Cell]| all(self.names(CellSet::of(cells))));
        let Some(sum) = clue.sum() else {
            let (inside, outside) = clue.cells.split_at(clue.cells.len() / 2);
            return match clue.demand {
                Demand::Twins => format!(
                    "the regions that lie mostly in {name} leave out {}, and stick out at {}, so those have the same digits",
                    set(inside),
                    set(outside)
                ),
                _ => format!(
                    "the regions within {name} leave {}, which therefore hold every digit once",
                    set(&clue.cells)
                ),
            };
        };
        let left = self.total(sum.terms().map(|term| term.1).sum(), sum.total);
        let sign = if left >= 0 && sum.terms().any(|term| term.1 == 1) { 1 } else { -1 };
        let [plus, minus] =
            [(sign, " + "), (-sign, " − ")].map(|own| self.side(clue, sum, own.0, own.1));
        let terms = if minus.is_empty() { plus } else { format!("{plus} − {minus}") };
        let whole = self.total(area.len() as i32, (area.len() * (self.facts.size + 1) / 2) as i32);
        let left = sign * left;
        let used = self.subtracted(clue, area);
        format!(
            "the digits of {name} add up to {whole}, and taking away {used} leaves {left} for {terms}"
        )
    }

    /// The rules whose sums leave a remainder.
    fn subtracted(&self, clue: &Clue, area: CellSet) -> String {
        let rules = self.facts.subtracted(&self.puzzle.layout, area, clue.set, self.work);
        let rules = rules.iter().map(|&rule| &self.puzzle.rules[rule]);
        let (cages, others) = rules.partition::<Vec<_>, _>(|rule| rule.cage_sum().is_some());
        let cages = cages.iter().map(|cage| match cage.cage_sum().unwrap_or_default() {
            sum if cages.len() > MOST_PLACED => sum.to_string(),
            sum => format!("{sum} at {}", self.name(cage.cells[0])),
        });
        let others = others.iter().map(|rule| match rule.kind.shape {
            Shape::Arrow => self.name(rule.others[0]),
            _ => self.name(rule.shown()[0]),
        });
        let lists =
            [("cage", "of", Vec::from_iter(cages)), ("sum", "from", Vec::from_iter(others))];
        let told = lists.into_iter().filter(|own| !own.2.is_empty()).map(|(noun, link, items)| {
            format!("the {noun}{} {link} {}", if items.len() == 1 { "" } else { "s" }, all(items))
        });
        Vec::from_iter(told).join(", and ")
    }
}
