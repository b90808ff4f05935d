//! A house has each digit once, so its clues and its cells must share them. Whatever some digits are,
//! if others take all of them, the rest of the house takes none.

use super::argument::{Argument, Reasoner};
use super::clue::bits;
use super::group::{Clues, MOST_GROUPED};
use super::position::Broken;
use super::walk::End;
use super::{Position, Technique, Walk};
use crate::variant::cells::{CellSet, Digits};

/// The sets of digits that are tried for some cells. Nine digits never give more.
const MOST_SETS: usize = 126;
/// Unless they are told by classes, a person compares the sets of clues only if they are so few.
const MOST_COMPARED: usize = 24;
/// A person counts so many digits, or all but so many, unless they are a class.
const MOST_COUNTED: usize = 3;

/// The `takers` and single cells hold so many of the `digits` in a house, that few or none are left for
/// the `loser`, or else for all other cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Share {
    pub(super) house: usize,
    pub(super) digits: Digits,
    pub(super) takers: Clues,
    pub(super) loser: Option<usize>,
    pub(super) technique: Technique,
}

/// The empty cells of a clue in a house, and the sets of digits that they may hold.
pub(super) struct Part {
    pub(super) clue: usize,
    pub(super) cells: CellSet,
    pub(super) sets: Vec<Digits>,
    /// Whether the clue rules out any that the candidates allow.
    tells: bool,
}

impl Part {
    /// How many of these digits it holds at least, and at most.
    pub(super) fn holds(&self, digits: Digits) -> [usize; 2] {
        let counts = self.sets.iter().map(|set| (set & digits).count_ones() as u16);
        let ends = counts.fold([16, 0], |[least, most], own| [least.min(own), most.max(own)]);
        ends.map(usize::from)
    }
}

/// How the digits of a [`Share`] are dealt out.
pub(super) struct Tally {
    /// Those that the house still lacks.
    pub(super) digits: Digits,
    pub(super) takers: Vec<Part>,
    /// The cells that have no other candidates, and are in no clue of the argument.
    pub(super) singles: CellSet,
    /// The cells that are left for the loser, or else all that are in no taker and not single.
    pub(super) rest: CellSet,
    /// How many of the digits are left for those, unless there are too few.
    pub(super) left: Option<usize>,
}

/// Every set of so many of these digits, unless they are too many.
fn subsets(among: Digits, count: usize) -> Option<Vec<Digits>> {
    fn extend(found: &mut Vec<Digits>, chosen: Digits, mut among: Digits, count: usize) {
        found.extend((count == 0).then_some(chosen));
        while count > 0 && among != 0 {
            let lowest = among & among.wrapping_neg();
            among ^= lowest;
            extend(found, chosen | lowest, among, count - 1);
        }
    }
    let size = among.count_ones() as usize;
    let total = (0..count).fold(1, |total, taken| total * size.saturating_sub(taken) / (taken + 1));
    let mut found = (total <= MOST_SETS).then(|| Vec::with_capacity(total))?;
    extend(&mut found, 0, among, count);
    Some(found)
}

impl Reasoner<'_> {
    fn open(self, board: &Position, house: usize) -> CellSet {
        self.facts.houses[house].set & board.empty
    }

    /// With those of its sets that are `wanted`.
    pub(super) fn part(
        self,
        board: &Position,
        house: usize,
        clue: usize,
        wanted: impl Fn(Digits) -> bool,
    ) -> Option<Part> {
        let (own, open) = (&self.facts.clues[clue], self.open(board, house));
        let cells = own.set & open;
        let mut sets = subsets(board.union(cells), cells.len())?;
        self.work.spend(4 * sets.len()).ok()?;
        let marks = Vec::from_iter(cells.iter().map(|cell| board.at(cell)));
        sets.retain(|&set| wanted(set) && marks.iter().all(|digits| digits & set != 0));
        let count = sets.len();
        if own.has_sets {
            let (mut cases, others) = (Vec::new(), own.set - cells);
            own.on(&board.marks, |marks| own.each_case(marks, |set, _| cases.push(set)));
            let (marks, all) =
                (Vec::from_iter(others.iter().map(|cell| board.at(cell))), board.union(others));
            let fits =
                |rest: Digits| rest & !all == 0 && marks.iter().all(|digits| digits & rest != 0);
            sets.retain(|set| cases.iter().any(|case| set & !case == 0 && fits(case & !set)));
        } else {
            let group = self.group(&[clue], &board.marks)?;
            sets.retain(|&set| {
                group.can_hold(group.limited(group.start, cells, set), &mut [0; MOST_GROUPED])
            });
        }
        let tells = sets.len() < count;
        Some(Part { clue, cells, sets, tells })
    }

    /// Unless the takers overlap, or have too many sets.
    pub(super) fn tally(self, share: &Share, board: &Position) -> Option<Tally> {
        let open = self.open(board, share.house);
        let digits = share.digits & board.union(open);
        let own = share.loser.map(|clue| self.facts.clues[clue].set & open);
        let (mut rest, mut takers) = (open - own.unwrap_or_default(), Vec::new());
        for &clue in &share.takers {
            let part = self.part(board, share.house, clue, |_| true)?;
            rest = (part.cells - rest).is_empty().then_some(rest - part.cells)?;
            takers.push(part);
        }
        let singles = CellSet::from_iter(rest.iter().filter(|&cell| board.at(cell) & !digits == 0));
        let taken = singles.len() + takers.iter().map(|own| own.holds(digits)[0]).sum::<usize>();
        let left = (digits.count_ones() as usize).checked_sub(taken);
        Some(Tally { digits, takers, singles, rest: own.unwrap_or(rest - singles), left })
    }

    pub(super) fn share(self, share: &Share, board: &mut Position) -> Result<(), Broken> {
        let Some(Tally { digits, rest, left, .. }) = self.tally(share, board) else {
            return Ok(());
        };
        let left = left.ok_or(Broken::Argument)?;
        let Some(clue) = share.loser else {
            let mut losers = rest.iter().filter(|_| left == 0);
            return losers.try_for_each(|cell| board.keep(cell, !digits));
        };
        let is_modest = |set: Digits| (set & digits).count_ones() as usize <= left;
        let part = self.part(board, share.house, clue, is_modest);
        let Some((part, group)) = part.zip(self.group(&[clue], &board.marks)) else {
            return Ok(());
        };
        let mut useful = [0; MOST_GROUPED];
        for set in part.sets {
            if useful != group.start {
                group.add_useful(group.limited(group.start, rest, set), &mut useful);
            }
        }
        board.lose(group.losses(&useful))
    }
}

impl Walk<'_> {
    /// Goes through the houses that have changed, or meet a clue that has.
    pub(super) fn sharing(&mut self, changed: CellSet, technique: Technique) -> Result<(), End> {
        let (facts, clues) = (self.facts, self.in_play(technique));
        let sets = clues.iter().map(|&clue| facts.clues[clue].set);
        let near =
            CellSet::union(sets.filter(|set| set.meets(changed))) & self.board.empty | changed;
        for house in (0..facts.houses.len()).filter(|&own| facts.houses[own].set.meets(near)) {
            self.work.spend(clues.len())?;
            let open = self.reasoner().open(&self.board, house);
            let mut within = clues.iter().copied().filter(|&clue| {
                let own = facts.clues[clue].set & open;
                !own.is_empty() && own.lone().is_none() && own != open
            });
            match technique {
                Technique::RuleClaiming => {
                    within.try_for_each(|clue| self.claiming(house, clue))?
                }
                _ => self.counting(house, within, technique)?,
            }
        }
        Ok(())
    }

    /// A house has some digits only within a clue.
    fn claiming(&mut self, house: usize, clue: usize) -> Result<(), End> {
        let open = self.reasoner().open(&self.board, house);
        let own = self.facts.clues[clue].set & open;
        let digits = self.board.union(open - own);
        let claimed = self.board.union(own) & !digits;
        if claimed == 0 || claimed & !self.reasoner().plain_needs(clue, &self.board, own) == 0 {
            return Ok(());
        }
        let (takers, loser, technique) = (Clues::new(), Some(clue), Technique::RuleClaiming);
        self.offer(Argument::Share(Share { house, digits, takers, loser, technique }))
    }

    /// Counts each class of digits, or else any few digits, among the clues of a house.
    fn counting(
        &mut self,
        house: usize,
        clues: impl Iterator<Item = usize>,
        technique: Technique,
    ) -> Result<(), End> {
        let (facts, reasoner, board) = (self.facts, self.reasoner(), &self.board);
        let (open, is_by_class) =
            (reasoner.open(board, house), technique == Technique::DigitClasses);
        let cells = open.to_vec();
        let parts = clues.filter_map(|clue| reasoner.part(board, house, clue, |_| true));
        let parts =
            parts.filter(|own| own.tells && (is_by_class || own.sets.len() <= MOST_COMPARED));
        let parts = Vec::from_iter(parts.map(|part| (bits(&cells, &part.cells), part)));
        if parts.is_empty() {
            return Ok(());
        }
        let lacking = board.union(open);
        let counted = match is_by_class {
            true => Vec::from_iter(facts.classes.iter().map(|class| class & lacking)),
            false => (1..=MOST_COUNTED.min(open.len() / 2))
                .filter_map(|count| subsets(lacking, count))
                .flatten()
                .collect(),
        };
        let marks = Vec::from_iter(cells.iter().map(|&cell| board.at(cell)));
        let mut count = Count { house, technique, marks, parts, tried: Vec::new() };
        for digits in counted.into_iter().flat_map(|digits| [digits, lacking & !digits]) {
            self.work.spend(4 * (1 + count.parts.len()))?;
            count
                .shares(digits)
                .into_iter()
                .try_for_each(|own| self.offer(Argument::Share(own)))?;
        }
        Ok(())
    }
}

/// The counting in one house.
struct Count {
    house: usize,
    technique: Technique,
    /// Those of its empty cells.
    marks: Vec<Digits>,
    /// Each with a bit for each of its cells.
    parts: Vec<(u64, Part)>,
    /// The clues that have been losers, each with a bit for each set that it lost.
    tried: Vec<(usize, u128)>,
}

impl Count {
    /// The arguments about these digits that leave some cell or clue less than it could take.
    fn shares(&mut self, digits: Digits) -> Vec<Share> {
        let &mut Self { house, technique, .. } = self;
        let [mut singles, mut able] = [0_u64; 2];
        for (bit, own) in self.marks.iter().enumerate() {
            singles |= u64::from(own & !digits == 0) << bit;
            able |= u64::from(own & digits != 0) << bit;
        }
        let (mut takers, mut taken, mut found) = (Clues::new(), 0, Vec::new());
        let singles_in = |cells: u64| (cells & singles).count_ones() as usize;
        // Only a broken board has too few.
        let mut slack = (digits.count_ones() as usize).saturating_sub(singles_in(singles));
        for &(cells, ref part) in &self.parts {
            let gain = part.holds(digits)[0].saturating_sub(singles_in(cells));
            if gain > 0 && cells & taken == 0 && takers.try_push(part.clue).is_ok() {
                (taken, slack) = (taken | cells, slack.saturating_sub(gain));
            }
        }
        if slack == 0 && taken != 0 && able & !(singles | taken) != 0 {
            found.push(Share { house, digits, takers: takers.clone(), loser: None, technique });
        }
        for &(cells, ref part) in &self.parts {
            let is_taker = takers.contains(&part.clue);
            if cells.count_ones() as usize <= slack || (!is_taker && cells & taken != 0) {
                continue;
            }
            let left = slack + if is_taker { part.holds(digits)[0] } else { singles_in(cells) };
            let is_lost = |set: &Digits| u128::from((set & digits).count_ones() as usize > left);
            let lost: u128 =
                part.sets.iter().enumerate().map(|(bit, set)| is_lost(set) << bit).sum();
            if lost != 0 && !self.tried.iter().any(|own| own.0 == part.clue && lost & !own.1 == 0) {
                self.tried.push((part.clue, lost));
                let takers = takers.iter().copied().filter(|&clue| clue != part.clue).collect();
                found.push(Share { house, digits, takers, loser: Some(part.clue), technique });
            }
        }
        found
    }
}
