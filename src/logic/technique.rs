//! The names of the techniques.

use std::fmt;
use std::str::FromStr;

use super::Rating;
use crate::board::ValueError;

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal $documentation:literal)*) => {
        /// A way of finding a step. It prints and parses as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $documentation] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// One word, in lower case with hyphens.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Larger patterns and longer chains rate higher.
            pub(crate) const fn least_rating(self) -> Rating {
                Rating::from_tenths(match self {
                    $(Self::$variant => $tenths,)*
                })
            }
        }
    };
}

techniques! {
    LastCell 10 "last-cell" "The last empty cell of a unit."
    HiddenSingleInBox 12 "hidden-single-in-box" "A digit has one place in a box."
    HiddenSingleInLine 15 "hidden-single-in-line" "A digit has one place in a row or a column."
    DirectPointing 17 "direct-pointing" "Pointing that leaves a hidden single."
    DirectClaiming 19 "direct-claiming" "Claiming that leaves a hidden single."
    DirectHiddenPair 20 "direct-hidden-pair" "A hidden pair that leaves a hidden single."
    NakedSingle 23 "naked-single" "A cell has one candidate."
    DirectHiddenTriple 25 "direct-hidden-triple" "A hidden triple that leaves a hidden single."
    Pointing 26 "pointing" "In a box, a digit is confined to one line."
    Claiming 28 "claiming" "In a line, a digit is confined to one box."
    NakedPair 30 "naked-pair" "Two cells of a unit have two candidates between them."
    XWing 32 "x-wing" "In two lines, a digit is confined to two crossing lines."
    HiddenPair 34 "hidden-pair" "Two digits have two places in a unit."
    NakedTriple 36 "naked-triple" "A naked set of three."
    Swordfish 38 "swordfish" "An X-wing of three lines."
    HiddenTriple 40 "hidden-triple" "A hidden set of three."
    XyWing 42 "xy-wing" "Three cells of two candidates, xy seeing xz and yz."
    XyzWing 44 "xyz-wing" "Three cells, xyz seeing xz and yz."
    UniqueRectangle 45 "unique-rectangle" "Four cells in which two digits could be exchanged."
    UniqueLoop 46 "unique-loop" "Six or more such cells."
    NakedQuad 50 "naked-quad" "A naked set of four."
    Jellyfish 52 "jellyfish" "An X-wing of four lines."
    HiddenQuad 54 "hidden-quad" "A hidden set of four."
    BivalueUniversalGrave 56 "bivalue-universal-grave" "Nearly every cell has two candidates, and every digit two places."
    AlignedPairExclusion 62 "aligned-pair-exclusion" "Two cells may not empty a cell that sees both."
    XCycle 65 "x-cycle" "A closed chain within one digit."
    YCycle 65 "y-cycle" "A closed chain through cells of two candidates."
    XChain 66 "x-chain" "A candidate refutes itself within one digit."
    Cycle 70 "cycle" "A closed chain of both kinds of link."
    ForcingChain 70 "forcing-chain" "A candidate refutes itself by both kinds of link."
    AlignedTripleExclusion 75 "aligned-triple-exclusion" "Three cells may not empty a cell that sees them all."
    Nishio 75 "nishio" "An assumption leaves one digit without a place."
    CellForcingChains 80 "cell-forcing-chains" "Every candidate of a cell has the same consequence."
    RegionForcingChains 80 "region-forcing-chains" "Every place of a digit in a unit has the same consequence."
    DynamicForcingChains 85 "dynamic-forcing-chains" "Chains that use the links that their own eliminations make."
    DynamicForcingChainsPlus 90 "dynamic-forcing-chains-plus" "Those, with locked candidates, pairs and X-wings inside."
    NestedForcingChains 95 "nested-forcing-chains" "Those, with other chains inside."
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        ValueError::find(Self::ALL, text, "a technique, such as x-wing")
    }
}
