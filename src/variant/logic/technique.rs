//! The names of the techniques.

use std::fmt;

use crate::Grade;

macro_rules! techniques {
    ($($variant:ident $grade:ident $name:literal $documentation:literal)*) => {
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

            pub(super) const fn grade(self) -> Grade {
                [$(Grade::$grade,)*][self.index()]
            }
        }
    };
}

techniques! {
    HiddenSingleInBox Easy "hidden-single-in-box" "A digit has one place in a region, or a house has one empty cell."
    HiddenSingleInLine Easy "hidden-single-in-line" "A digit has one place in any other house."
    NakedSingle Easy "naked-single" "A cell has one candidate."
    SimpleRule Easy "simple-rule" "One clue can be satisfied in only a few ways."
    Combinations Medium "combinations" "One clue, with every way to fill its cells."
    InniesAndOuties Medium "innies-and-outies" "The sums in some houses leave a sum for one or two empty cells."
    Leftovers Medium "leftovers" "Some lines and some regions cover nearly the same cells, so the rest have the same digits."
    LockedCandidates Medium "locked-candidates" "A cell sees all places of a digit in a house."
    RulePointing Medium "rule-pointing" "A cell sees all places of a digit that a clue needs."
    RuleClaiming Medium "rule-claiming" "A house has a digit only within a cage or a line, which therefore holds it."
    NakedPair Hard "naked-pair" "Two cells that see each other have two candidates between them."
    HiddenPair Hard "hidden-pair" "Two digits have two places in a house."
    LongInniesAndOuties Hard "long-innies-and-outies" "The sums in some houses leave a sum for more empty cells."
    NakedTriple Hard "naked-triple" "A naked set of three."
    HiddenTriple Hard "hidden-triple" "A hidden set of three."
    XWing Hard "x-wing" "In two houses, a digit is confined to two others."
    XyWing Hard "xy-wing" "Three cells of two candidates, xy seeing xz and yz."
    XyzWing Hard "xyz-wing" "Three cells, xyz seeing xz and yz."
    Swordfish Hard "swordfish" "An X-wing of three houses."
    NakedQuad Expert "naked-quad" "A naked set of four."
    HiddenQuad Expert "hidden-quad" "A hidden set of four."
    ShortContradiction Expert "short-contradiction" "A candidate leads to a contradiction within four links."
    LongContradiction Extreme "long-contradiction" "The same with more links."
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
