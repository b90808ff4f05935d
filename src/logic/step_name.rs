//! What a step can be asked for by.

use std::fmt;
use std::str::FromStr;

use super::{Rating, Step, Technique};
use crate::board::ValueError;

/// Each with the easiest technique that finds such chains.
const NICKNAMES: [(&str, Technique); 6] = [
    ("skyscraper", Technique::XChain),
    ("two-string-kite", Technique::XChain),
    ("turbot-fish", Technique::XChain),
    ("remote-pair", Technique::XChain),
    ("w-wing", Technique::ForcingChain),
    ("xy-chain", Technique::ForcingChain),
];

/// The name of a technique, or the [nickname](Step::nickname) of a chain. It parses in either case,
/// with spaces or hyphens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StepName {
    pub(super) name: &'static str,
    pub(super) easiest: Technique,
}

fn spelled(text: &str) -> String {
    text.trim().to_lowercase().replace([' ', '_'], "-")
}

impl StepName {
    /// Whether the step goes by this name.
    pub fn names(self, step: &Step) -> bool {
        step.technique().name() == self.name
            || step.nickname().is_some_and(|nickname| spelled(nickname) == self.name)
    }

    /// A Nishio that is too short to be rated for its length is an X-chain.
    pub(crate) fn least_rating(self) -> Rating {
        self.easiest.least_rating().plus((self.easiest == Technique::Nishio).into())
    }

    /// Direct claiming always has an easier step beside it, and the last two are only tried on request.
    pub(crate) fn is_reached(self) -> bool {
        use Technique::{DirectClaiming, DynamicForcingChainsPlus, NestedForcingChains};
        !matches!(self.easiest, DirectClaiming | DynamicForcingChainsPlus | NestedForcingChains)
    }
}

impl From<Technique> for StepName {
    fn from(technique: Technique) -> Self {
        Self { name: technique.name(), easiest: technique }
    }
}

impl fmt::Display for StepName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for StepName {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let nicknames = NICKNAMES.map(|(name, easiest)| Self { name, easiest });
        let all = Vec::from_iter(Technique::ALL.iter().map(|&own| own.into()).chain(nicknames));
        ValueError::find(&all, &spelled(text), "a technique, such as x-wing or skyscraper")
    }
}
