//! The names of the techniques.

use std::fmt;

use crate::Grade;

macro_rules! techniques {
    ($($variant:ident $grade:ident $weight:literal $name:literal $documentation:literal)*) => {
        /// A way of finding a step. It prints as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $documentation] $variant,)*
            /// One of the scale by which classic 9×9 puzzles are rated.
            Classic(crate::Technique),
        }

        enum Index { $($variant,)* Classic }

        impl Technique {
            /// Those for all other puzzles, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// One word, in lower case with hyphens.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Classic(own) => own.name(),
                }
            }

            /// Its place in [`ALL`](Self::ALL).
            pub(super) const fn index(self) -> usize {
                let index = match self {
                    $(Self::$variant => Index::$variant,)*
                    Self::Classic(_) => Index::Classic,
                };
                index as usize
            }

            /// What a step costs a solver, in tenths of a point.
            pub(super) const fn weight(self) -> u32 {
                [$($weight,)*][self.index()]
            }

            pub(super) const fn grade(self) -> Grade {
                [$(Grade::$grade,)*][self.index()]
            }
        }
    };
}

techniques! {
    HiddenSingleInBox Easy 0 "hidden-single-in-box" "A digit has one place in a region, or a house has one empty cell."
    HiddenSingleInLine Easy 0 "hidden-single-in-line" "A digit has one place in any other house."
    NakedSingle Easy 0 "naked-single" "A cell has one candidate."
    SimpleRule Easy 0 "simple-rule" "One clue can be satisfied in only a few ways."
    LeastAndGreatest Medium 3 "least-and-greatest" "The least or the greatest that the cells of a sum can add up to."
    Combinations Medium 3 "combinations" "One clue, with every way to fill its cells."
    InniesAndOuties Medium 3 "innies-and-outies" "The sums in some houses leave a sum for one or two empty cells."
    Leftovers Medium 3 "leftovers" "Some lines and some regions cover nearly the same cells, so the rest have the same digits."
    LockedCandidates Medium 3 "locked-candidates" "A cell sees all places of a digit in a house."
    RulePointing Medium 3 "rule-pointing" "A cell sees all places of a digit that a clue needs."
    RuleClaiming Medium 3 "rule-claiming" "A house has a digit only within a clue, which therefore holds it."
    DigitClasses Medium 3 "digit-classes" "A house has only so many digits of a class, such as the low ones, for its lines."
    NakedPair Hard 40 "naked-pair" "Two cells that see each other have two candidates between them."
    HiddenPair Hard 40 "hidden-pair" "Two digits have two places in a house."
    EqualCells Hard 40 "equal-cells" "The digit of a cell, or of cells that are equal, has few places in a house."
    LinkedClues Hard 30 "linked-clues" "Two clues that share a cell, taken together."
    LongInniesAndOuties Hard 50 "long-innies-and-outies" "The sums in some houses leave a sum for more empty cells."
    NakedTriple Hard 40 "naked-triple" "A naked set of three."
    HiddenTriple Hard 60 "hidden-triple" "A hidden set of three."
    CompetingClues Hard 50 "competing-clues" "Clues and cells compete for a few digits in a house."
    XWing Hard 70 "x-wing" "In two houses, a digit is confined to two others."
    XyWing Hard 80 "xy-wing" "Three cells of two candidates, xy seeing xz and yz."
    XyzWing Hard 90 "xyz-wing" "Three cells, xyz seeing xz and yz."
    Swordfish Hard 90 "swordfish" "An X-wing of three houses."
    FinnedFish Expert 100 "finned-fish" "Two houses or clues need a digit, and some of its places in one see some in the other."
    NakedQuad Expert 100 "naked-quad" "A naked set of four."
    HiddenQuad Expert 100 "hidden-quad" "A hidden set of four."
    ShortContradiction Extreme 300 "short-contradiction" "A candidate leads to a contradiction within four links."
    LongContradiction Extreme 600 "long-contradiction" "The same with more links."
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
