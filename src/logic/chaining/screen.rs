//! Assumes every candidate at once, each in one bit of a vector.
//!
//! ```text
//!                        if candidate  0  1  2 … 255  is true,
//! holds[c]    then candidate c is true 0  0  1 …   0
//! fails[c]                    or false 1  0  0 …   1
//! ```
//!
//! That gives no reasons, but costs about as much as following ten assumptions by themselves.

use std::array::from_fn;

use super::trace::Rules;
use crate::board::cover::{GROUPS, groups_of};
use crate::logic::position::{Placements, Position};
use crate::simd::{Backend, Lanes, Task, Wide};

/// The hardest puzzles start with about 240 candidates.
const WIDTH: usize = 256;

/// Some of the candidates, by their order in the position.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bits([u64; WIDTH / 64]);

impl Bits {
    const NONE: Self = Self([0; _]);

    #[inline(always)]
    fn insert_if(&mut self, bit: usize, condition: bool) {
        self.0[bit % WIDTH / 64] |= u64::from(condition) << (bit % 64);
    }

    #[inline(always)]
    fn contains(&self, bit: usize) -> bool {
        self.0[bit % WIDTH / 64] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn load<W: Wide>(&self) -> W {
        W::from_words(self.0)
    }

    #[inline(always)]
    fn of(wide: impl Wide) -> Self {
        Self(wide.words())
    }
}

type Matrix = [Bits; WIDTH];

/// The candidates of a group.
type Members = [u8; 9];

/// A position's groups, sorted by size, so that no loop over their members is mispredicted.
struct Groups {
    members: [Members; GROUPS.next_power_of_two()],
    sizes: [u8; GROUPS],
    /// The groups of each size: first the cells, then the others.
    of_size: [[u16; GROUPS]; 10],
    /// For each size, where the cells end and where the others do.
    ends: [[u16; 2]; 10],
}

impl Groups {
    #[inline(always)]
    fn of_size(&self, size: usize, [cells, units]: [bool; 2]) -> impl Iterator<Item = &Members> {
        let [middle, end] = self.ends[size].map(usize::from);
        let numbers =
            &self.of_size[size][if cells { 0 } else { middle }..if units { end } else { middle }];
        numbers.iter().map(|&group| &self.members[usize::from(group) % self.members.len()])
    }
}

pub(super) struct Screen {
    placements: Placements,
    /// Their number; or none, if they do not fit. Then all are suspect.
    count: usize,
    groups: Groups,
    rules: Rules,
    /// The rules by which the matrices are complete.
    finished: Option<Rules>,
    holds: Matrix,
    fails: Matrix,
}

impl Screen {
    /// Lends out a position's screen, which is too large to be moved about.
    #[inline(never)]
    pub(super) fn with<T>(position: &Position, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut screen = Self {
            placements: position.placements(),
            count: 0,
            groups: Groups {
                members: [[0; _]; _],
                sizes: [0; _],
                of_size: [[0; _]; _],
                ends: [[0; _]; _],
            },
            rules: Rules::STATIC,
            finished: None,
            holds: [Bits::NONE; _],
            fails: [Bits::NONE; _],
        };
        if screen.placements.len() <= WIDTH {
            screen.sort_groups();
        }
        work(&mut screen)
    }

    fn sort_groups(&mut self) {
        self.count = self.placements.len();
        let groups = &mut self.groups;
        for (number, &placement) in self.placements.iter().enumerate() {
            for (group, _) in groups_of(placement.into()) {
                groups.members[group][usize::from(groups.sizes[group])] = number as u8;
                groups.sizes[group] += 1;
            }
        }
        let mut counts = [0; 10];
        for (kind, range) in [0..81, 81..GROUPS].into_iter().enumerate() {
            for group in range {
                let size = usize::from(groups.sizes[group]);
                groups.of_size[size][usize::from(counts[size])] = group as u16;
                counts[size] += 1;
            }
            (0..10).for_each(|size| groups.ends[size][kind] = counts[size]);
        }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.count > 0
    }

    /// Starts afresh, with each assumption and its rivals.
    pub(super) fn start(&mut self, rules: Rules) {
        self.rules = rules;
        Backend::chosen().run(Work(self, Stage::Start));
    }

    /// Makes true what is the last of a group, and then its rivals false. Returns whether any was.
    pub(super) fn advance(&mut self) -> bool {
        !Backend::chosen().run(Work(self, Stage::Advance)).is_empty()
    }

    /// The first assumption that has led to its own opposite.
    pub(super) fn first_refuted(&self) -> Option<u16> {
        let number = (0..self.count).find(|&number| self.fails[number].contains(number))?;
        Some(self.placements[number])
    }

    /// The assumptions that may start a cycle which eliminates something, and pass a test of the
    /// candidates that lead back to them. What a cycle eliminates refutes itself, and makes each of
    /// the cycle's nodes both true and false.
    pub(super) fn on_cycles(&self, mut test: impl FnMut(&[u16]) -> bool) -> Vec<u16> {
        let [mut refuted, mut torn, mut found] = [Bits::NONE; 3];
        for (number, fails) in self.fails[..self.count].iter().enumerate() {
            refuted.insert_if(number, fails.contains(number));
        }
        if refuted.is_empty() {
            return self.list(found);
        }
        let is_torn =
            |number: usize| !self.holds[number].and(self.fails[number]).and(refuted).is_empty();
        let returns = |start: usize, last: usize| {
            let (groups, mut returns) = (groups_of(self.placements[last].into()), false);
            for &(group, _) in &groups[usize::from(!self.rules.across_digits)..] {
                let members = &self.groups.members[group][..self.groups.sizes[group].into()];
                // By way of a strong link, the cycle would have four nodes, and be a simpler pattern.
                if members.len() > 2 || !self.rules.by_places {
                    for rival in members.iter().map(|&rival| usize::from(rival)) {
                        returns |=
                            self.holds[rival].contains(start) & (rival != start) & (rival != last);
                    }
                }
            }
            returns
        };
        let mut starts = Bits::NONE;
        for pair in self.groups.of_size(2, [self.rules.across_digits, self.rules.by_places]) {
            let [a, b] = [pair[0], pair[1]].map(usize::from);
            if is_torn(a) && is_torn(b) {
                for (start, last) in [(a, b), (b, a)] {
                    torn.insert_if(start, true);
                    starts.insert_if(start, returns(start, last));
                }
            }
        }
        let mut ring = [0; WIDTH];
        starts.for_each(|start| {
            let mut count = 0;
            self.holds[start].and(torn).for_each(|other| {
                ring[count % WIDTH] = self.placements[other];
                count += usize::from(self.holds[other].contains(start));
            });
            found.insert_if(start, count > 2 && test(&ring[..count]));
        });
        self.list(found)
    }

    /// The assumptions that lead to a contradiction.
    pub(super) fn contradicted(&mut self, rules: Rules) -> Vec<u16> {
        self.start(rules);
        let contradicted = Backend::chosen().run(Work(self, Stage::Finish));
        self.list(contradicted)
    }

    /// Those, and the members of each group whose members all have some consequence in common.
    pub(super) fn converging(&mut self, rules: Rules) -> Vec<u16> {
        // Static links have often been followed already.
        if self.finished != Some(rules) {
            self.start(rules);
        }
        let converging = Backend::chosen().run(Work(self, Stage::Converge));
        self.list(converging)
    }

    fn list(&self, candidates: Bits) -> Vec<u16> {
        if !self.is_exact() {
            return self.placements.to_vec();
        }
        let mut placements = Vec::new();
        candidates.for_each(|number| placements.push(self.placements[number]));
        placements
    }
}

/// For each of a group's members, what `join` makes of the rows of the others.
#[inline(always)]
fn others<W: Wide, const N: usize>(
    matrix: &Matrix,
    members: &Members,
    neutral: W,
    join: impl Fn(W, W) -> W,
) -> [W; N] {
    let (mut others, mut before, mut after) = ([neutral; N], neutral, neutral);
    for index in 0..N {
        others[index] = before;
        before = join(before, matrix[usize::from(members[index])].load());
    }
    for index in (0..N).rev() {
        others[index] = join(others[index], after);
        after = join(after, matrix[usize::from(members[index])].load());
    }
    others
}

macro_rules! for_each_size {
    ($screen:ident.$method:ident: $($size:literal)*) => { Bits::NONE.load::<W>() $(| $screen.$method::<W, $size>())* };
}

/// Each of these returns the assumptions that its comment names.
impl Screen {
    /// A true candidate makes its rivals false. None.
    #[inline(always)]
    fn strike<W: Wide, const N: usize>(&mut self) -> W {
        for members in self.groups.of_size(N, [self.rules.across_digits, true]) {
            let rivals = others::<W, N>(&self.holds, members, Bits::NONE.load(), W::bitor);
            for index in 0..N {
                let fails = &mut self.fails[usize::from(members[index])];
                *fails = Bits::of(rivals[index] | fails.load());
            }
        }
        Bits::NONE.load()
    }

    /// The last of a group is true. Those under which that is news.
    #[inline(always)]
    fn force<W: Wide, const N: usize>(&mut self) -> W {
        let mut changed: W = Bits::NONE.load();
        for members in self.groups.of_size(N, [self.rules.across_digits, self.rules.by_places]) {
            let is_last = others::<W, N>(&self.fails, members, W::from_words([!0; 4]), W::bitand);
            for index in 0..N {
                let holds = &mut self.holds[usize::from(members[index])];
                changed = changed | is_last[index].but(holds.load());
                *holds = Bits::of(is_last[index] | holds.load());
            }
        }
        changed
    }

    /// Those under which something has become true.
    #[inline(always)]
    fn generation<W: Wide>(&mut self) -> W {
        let mut changed = self.force::<W, 2>();
        if self.rules.is_dynamic {
            changed = changed | for_each_size!(self.force: 3 4 5 6 7 8 9);
        }
        if !Bits::of(changed).is_empty() {
            _ = for_each_size!(self.strike: 2 3 4 5 6 7 8 9);
        }
        changed
    }

    /// Those that end in a contradiction.
    #[inline(always)]
    fn finish<W: Wide>(&mut self) -> W {
        self.finished = Some(self.rules);
        loop {
            let (changed, mut contradicted) = (self.generation::<W>(), Bits::NONE.load::<W>());
            for (holds, fails) in self.holds[..self.count].iter().zip(&self.fails) {
                contradicted = contradicted | holds.load::<W>() & fails.load();
            }
            if Bits::of(changed.but(contradicted)).is_empty() {
                return contradicted;
            }
        }
    }

    /// Those that are contradicted, and so may have any consequence, and those that share one.
    #[inline(always)]
    fn converge<W: Wide>(&mut self, contradicted: W) -> W {
        self.finished = None;
        // Static links hold backwards too, so then the matrix is its own transpose.
        if self.rules.is_dynamic {
            for fails in &mut self.fails[..self.count] {
                *fails = Bits::of(contradicted | fails.load());
            }
            self.fails[self.count..].fill(Bits::NONE);
            transpose(&mut self.fails);
        }
        for (number, fails) in self.fails[..self.count].iter_mut().enumerate() {
            fails.0[number / 64] &= !(1 << (number % 64));
        }
        contradicted | for_each_size!(self.converge_among: 2 3 4 5 6 7 8 9)
    }

    #[inline(always)]
    fn converge_among<W: Wide, const N: usize>(&mut self) -> W {
        let mut converging = Bits::NONE;
        for members in self.groups.of_size(N, [true; 2]) {
            let mut common = W::from_words([!0; 4]);
            for &member in &members[..N] {
                common = common & self.fails[usize::from(member)].load();
            }
            if !Bits::of(common).is_empty() {
                members[..N].iter().for_each(|&member| converging.insert_if(member.into(), true));
            }
        }
        converging.load()
    }

    /// None.
    #[inline(always)]
    fn assume_each<W: Wide>(&mut self) -> W {
        static ALONE: Matrix = {
            let (mut matrix, mut number) = ([Bits::NONE; WIDTH], 0);
            while number < WIDTH {
                matrix[number].0[number / 64] = 1 << (number % 64);
                number += 1;
            }
            matrix
        };
        self.finished = None;
        self.holds[..self.count].copy_from_slice(&ALONE[..self.count]);
        self.fails[..self.count].fill(Bits::NONE);
        for_each_size!(self.strike: 2 3 4 5 6 7 8 9)
    }
}

/// Exchanges ever larger blocks across the diagonal: first within words, and then whole words.
#[inline(always)]
fn transpose(matrix: &mut Matrix) {
    #[inline(always)]
    fn exchange<const SHIFT: usize>(matrix: &mut Matrix) {
        let low = u64::MAX / ((1 << SHIFT) + 1);
        for block in matrix.chunks_exact_mut(2 * SHIFT) {
            let (upper, lower) = block.split_at_mut(SHIFT);
            for (Bits(upper), Bits(lower)) in upper.iter_mut().zip(lower) {
                let moved: [u64; 4] = from_fn(|word| (upper[word] >> SHIFT ^ lower[word]) & low);
                *upper = from_fn(|word| upper[word] ^ moved[word] << SHIFT);
                *lower = from_fn(|word| lower[word] ^ moved[word]);
            }
        }
    }
    exchange::<1>(matrix);
    exchange::<2>(matrix);
    exchange::<4>(matrix);
    exchange::<8>(matrix);
    exchange::<16>(matrix);
    exchange::<32>(matrix);
    for row in 0..64 {
        for (near, far) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let (above, below) = (matrix[64 * near + row].0[far], matrix[64 * far + row].0[near]);
            (matrix[64 * near + row].0[far], matrix[64 * far + row].0[near]) = (below, above);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Start,
    Advance,
    Finish,
    Converge,
}

struct Work<'a>(&'a mut Screen, Stage);

impl Task for Work<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) -> Bits {
        let Self(screen, stage) = self;
        Bits::of(match stage {
            Stage::Start => screen.assume_each::<V::Wide>(),
            Stage::Advance => screen.generation(),
            Stage::Finish | Stage::Converge => {
                let contradicted = screen.finish();
                if stage == Stage::Finish { contradicted } else { screen.converge(contradicted) }
            }
        })
    }
}
