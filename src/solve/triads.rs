//! The guess on a hard board: whether a digit lies in one triad.
//!
//! A *chute* is a band or a stack. In it a digit has up to six *ways*, the diagonals that
//! `codegen/kernel.rs` draws. The guess is made in the chute that is nearest to being settled, so that
//! one chute is soon finished, and all its triads then tell on the others.

use std::ops::IndexMut;

use crate::simd::{Counted, Pass, Word};

/// A digit and one of the 54 triads, as in `TRIADS`: the triad in the bits above the digit's nine.
#[derive(Clone, Copy)]
pub(super) struct Guess(u16);

impl Guess {
    /// None if no digit has two ways in any chute. The next sweep then solves the board, or kills it.
    #[inline(always)]
    pub(super) fn new(word: u16) -> Option<Self> {
        (word & 0x1ff != 0).then_some(Self(word))
    }

    /// As a cell's candidate.
    #[inline(always)]
    pub(super) fn digit(self) -> u16 {
        self.0 & 0x1ff
    }

    #[inline(always)]
    pub(super) fn triad(self) -> usize {
        usize::from(self.0 >> 9)
    }
}

const fn triad_bits(triad: usize) -> u16 {
    (triad as u16) << 9
}

/// The digits that can follow each diagonal of a chute.
#[derive(Clone, Copy)]
struct Ways<W> {
    falling: [W; 3],
    rising: [W; 3],
}

impl<W: Word> Ways<W> {
    /// From the candidates of the triads, line by line.
    #[inline(always)]
    fn new([a, b, c]: [[W; 3]; 3]) -> Self {
        Self {
            falling: [a[0].all(b[1], c[2]), a[1].all(b[2], c[0]), a[2].all(b[0], c[1])],
            rising: [a[0].all(b[2], c[1]), a[1].all(b[0], c[2]), a[2].all(b[1], c[0])],
        }
    }

    /// The digits that have at least two ways, three, and four. Three of one slope open all nine
    /// triads, and so come with three of the other.
    #[inline(always)]
    fn at_least(&self) -> [W; 3] {
        let Self { falling: [a, b, c], rising: [d, e, f] } = *self;
        let (falls, rises) = (a.most(b, c), d.most(e, f));
        let both = a.any(b, c) & d.any(e, f);
        [both.any(falls, rises), both & (falls | rises), falls & rises]
    }
}

/// Higher for a better chute, and zero for a settled one. An open digit counts 3, and 5 if it has four
/// ways or more. Counting every way takes up to a sixth more rounds on the hardest boards, and weighing all
/// open digits alike takes more on those with 17 clues.
#[inline(always)]
fn merit<W: Counted>(open: W, wide_open: W) -> W {
    let (open_count, both) = (open.size(), open.size().plus(wide_open.size()));
    W::constant(63).without(open_count.plus(both).plus(both)).only_if(open)
}

impl<W: Counted> Ways<W> {
    /// A guess in the first chute: a digit with two ways if there is one, and a triad that lies on
    /// just one of them. Only a digit with all six ways has no such triad, and gets the first.
    #[inline(always)]
    fn guess(&self) -> W {
        let [open, three, _] = self.at_least();
        let pairs = open.without(three);
        let digits = open.without(three.only_if(pairs));
        let digit = digits.without(digits.without_lowest());
        // With the first triad, these four link all six ways. So unless all are alike, one of the five
        // joins a way that is open to one that is not.
        let in_first_falling = self.split(digit, 0, 1).greater(self.split(digit, 0, 2));
        digit | in_first_falling.greater(self.split(digit, 1, 0).greater(self.split(digit, 2, 0)))
    }

    /// The number of the triad in which two ways cross, if the digit can follow just one of them.
    #[inline(always)]
    fn split(&self, digit: W, falling: usize, rising: usize) -> W {
        let (a, b) = (self.falling[falling], self.rising[rising]);
        W::constant(triad_bits(3 * falling + rising)).only_if(digit & (a | b).without(a & b))
    }
}

/// The best chute so far, in every lane.
struct Best<W> {
    merit: W,
    chute: W,
    ways: Ways<W>,
}

impl<W: Counted> Best<W> {
    /// Keeps the chute if it is better. `cell` takes a line of the chute, and a place along it.
    #[inline(always)]
    fn offer(&mut self, chute: usize, cell: impl Fn(usize, usize) -> W) {
        let mut triads = [[self.merit; 3]; 3];
        for (line, triads) in triads.iter_mut().enumerate() {
            *triads = [
                cell(line, 0).any(cell(line, 1), cell(line, 2)),
                cell(line, 3).any(cell(line, 4), cell(line, 5)),
                cell(line, 6).any(cell(line, 7), cell(line, 8)),
            ];
        }
        let ways = Ways::new(triads);
        let [open, _, wide_open] = ways.at_least();
        let merit = merit(open, wide_open).greater(self.merit);
        let is_better = W::constant(0x7fff).only_if(merit.without(self.merit));
        let keep = |new: W, old: &mut W| *old = new & is_better | old.without(is_better);
        self.merit = merit;
        keep(W::constant(triad_bits(9 * chute)), &mut self.chute);
        for way in 0..3 {
            keep(ways.falling[way], &mut self.ways.falling[way]);
            keep(ways.rising[way], &mut self.ways.rising[way]);
        }
    }
}

/// The [`Guess`] of every lane.
#[derive(Clone, Copy)]
pub(super) struct Choose;

impl Pass<81> for Choose {
    #[inline(always)]
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W {
        let none = W::constant(0);
        let ways = Ways { falling: [none; 3], rising: [none; 3] };
        let mut best = Best { merit: none, chute: none, ways };
        W::repeat::<3>(
            #[inline(always)]
            |band| {
                best.offer(
                    band,
                    #[inline(always)]
                    |line, place| cells[27 * band + 9 * line + place],
                )
            },
        );
        W::repeat::<3>(
            #[inline(always)]
            |stack| {
                best.offer(
                    3 + stack,
                    #[inline(always)]
                    |line, place| cells[3 * stack + line + 9 * place],
                )
            },
        );
        best.ways.guess().plus(best.chute)
    }
}
