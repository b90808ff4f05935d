//! The names of the techniques.

use std::fmt;
use std::str::FromStr;

use crate::board::ValueError;

macro_rules! techniques {
    ($($variant:ident $name:literal $documentation:literal)*) => {
        /// A way of finding a step. It prints and parses as its name, such as `x-wing`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        }
    };
}

techniques! {
    LastCell "last-cell" "The last empty cell of a unit."
    HiddenSingleInBox "hidden-single-in-box" "A digit has one place in a box."
    HiddenSingleInLine "hidden-single-in-line" "A digit has one place in a row or a column."
    DirectPointing "direct-pointing" "Pointing that leaves a hidden single."
    DirectClaiming "direct-claiming" "Claiming that leaves a hidden single."
    DirectHiddenPair "direct-hidden-pair" "A hidden pair that leaves a hidden single."
    NakedSingle "naked-single" "A cell has one candidate."
    DirectHiddenTriple "direct-hidden-triple" "A hidden triple that leaves a hidden single."
    Pointing "pointing" "In a box, a digit is confined to one line."
    Claiming "claiming" "In a line, a digit is confined to one box."
    NakedPair "naked-pair" "Two cells of a unit have two candidates between them."
    XWing "x-wing" "In two lines, a digit is confined to two crossing lines."
    HiddenPair "hidden-pair" "Two digits have two places in a unit."
    NakedTriple "naked-triple" "A naked set of three."
    Swordfish "swordfish" "An X-wing of three lines."
    HiddenTriple "hidden-triple" "A hidden set of three."
    XyWing "xy-wing" "Three cells of two candidates, xy seeing xz and yz."
    XyzWing "xyz-wing" "Three cells, xyz seeing xz and yz."
    UniqueRectangle "unique-rectangle" "Four cells in which two digits could be exchanged."
    UniqueLoop "unique-loop" "Six or more such cells."
    NakedQuad "naked-quad" "A naked set of four."
    Jellyfish "jellyfish" "An X-wing of four lines."
    HiddenQuad "hidden-quad" "A hidden set of four."
    BivalueUniversalGrave "bivalue-universal-grave" "Nearly every cell has two candidates, and every digit two places."
    AlignedPairExclusion "aligned-pair-exclusion" "Two cells may not empty a cell that sees both."
    XCycle "x-cycle" "A closed chain within one digit."
    YCycle "y-cycle" "A closed chain through cells of two candidates."
    XChain "x-chain" "A candidate refutes itself within one digit."
    Cycle "cycle" "A closed chain of both kinds of link."
    ForcingChain "forcing-chain" "A candidate refutes itself by both kinds of link."
    AlignedTripleExclusion "aligned-triple-exclusion" "Three cells may not empty a cell that sees them all."
    Nishio "nishio" "An assumption leaves one digit without a place."
    CellForcingChains "cell-forcing-chains" "Every candidate of a cell has the same consequence."
    RegionForcingChains "region-forcing-chains" "Every place of a digit in a unit has the same consequence."
    DynamicForcingChains "dynamic-forcing-chains" "Chains that use the links that their own eliminations make."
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
