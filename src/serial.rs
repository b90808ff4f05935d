//! Serde, in the spellings of the `json` format.

use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Candidates, Cell, Diagnosis, Digit, DigitSet, Escape, Game, Grade, Grid, Node, Pattern, Rating,
    Reason, Step, StepName, Symmetry, Technique, Transform, Unit,
};

/// These are the text that they print as.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Candidates, Cell, Grade, Grid, StepName, Symmetry, Technique, Transform);

impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DigitSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Digit>::deserialize(deserializer).map(Self::from_iter)
    }
}

/// A number, or the text `9.0+`. Binary formats cannot tell the two apart, and get the tenths.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.tenths() {
            tenths if !serializer.is_human_readable() => {
                serializer.serialize_u8(tenths.unwrap_or(u8::MAX))
            }
            Some(tenths) => serializer.serialize_f64(f64::from(tenths) / 10.0),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Rating {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a rating, such as 7.2")]
        enum Written {
            Number(f64),
            Text(String),
        }
        if !deserializer.is_human_readable() {
            return u8::deserialize(deserializer).map(Self::from_tenths);
        }
        let text = match Written::deserialize(deserializer)? {
            Written::Number(number) => number.to_string(),
            Written::Text(text) => text,
        };
        text.parse().map_err(D::Error::custom)
    }
}

/// The keys of a chain's node, on a board of any size.
#[derive(Serialize)]
pub(crate) struct NodeKeys<'a, C, S> {
    pub(crate) cell: C,
    pub(crate) digit: u8,
    pub(crate) holds: bool,
    pub(crate) reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unit: Option<Unit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) step: Option<&'a S>,
    pub(crate) parents: &'a [usize],
}

/// The keys of a step, on a board of any size.
#[derive(Serialize)]
pub(crate) struct StepKeys<'a, Cells, Digits, Chain, Candidate, Link> {
    pub(crate) technique: &'static str,
    pub(crate) rating: Option<Rating>,
    pub(crate) cells: Cells,
    pub(crate) digits: Digits,
    pub(crate) chains: Vec<Chain>,
    pub(crate) placements: &'a [Candidate],
    pub(crate) eliminations: &'a [Candidate],
    pub(crate) text: String,
    pub(crate) nickname: Option<&'static str>,
    pub(crate) pattern: Option<&'a Pattern>,
    pub(crate) links: Vec<Link>,
}

/// Its `cell`, `digit` and `holds`; its `reason`, with a `unit` or a `step` if that has one; and its
/// `parents`. It may gain keys.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (reason, unit, step) = match &self.reason {
            Reason::Assumed => ("assumed", None, None),
            Reason::Rival => ("rival", None, None),
            Reason::LastInCell => ("last-in-cell", None, None),
            Reason::LastInUnit(unit) => ("last-in-unit", Some(*unit), None),
            Reason::Step(step) => ("step", None, Some(step)),
        };
        let (cell, digit) = (self.candidate.cell, self.candidate.digit.get());
        NodeKeys { cell, digit, holds: self.holds, reason, unit, step, parents: &self.parents }
            .serialize(serializer)
    }
}

/// As `ninefold explain --format json` writes it. It may gain keys.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let placement = self.placement();
        let keys = StepKeys {
            technique: self.technique().name(),
            rating: Some(self.rating()),
            cells: self.cells(),
            digits: self.digits(),
            chains: self.proof().iter().map(|chain| &chain.nodes).collect(),
            placements: placement.as_slice(),
            eliminations: self.eliminations(),
            text: self.to_string(),
            nickname: self.nickname(),
            pattern: Some(self.pattern()),
            links: self.links(),
        };
        keys.serialize(serializer)
    }
}

/// As it prints: `row 4`.
impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Its `type`, from 1 to 4; with a `naked` or a `hidden` set for 3, and a `digit` and a `unit` for 4.
impl Serialize for Escape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (number, keys) = match self {
            Self::OneCell => (1, 1),
            Self::OneDigit => (2, 1),
            Self::NakedSet(_) | Self::HiddenSet(_) => (3, 2),
            Self::LockedDigit(..) => (4, 3),
        };
        let mut map = serializer.serialize_map(Some(keys))?;
        map.serialize_entry("type", &number)?;
        match self {
            Self::OneCell | Self::OneDigit => Ok(()),
            Self::NakedSet(set) => map.serialize_entry("naked", set),
            Self::HiddenSet(set) => map.serialize_entry("hidden", set),
            Self::LockedDigit(digit, unit) => {
                map.serialize_entry("digit", digit).and_then(|()| map.serialize_entry("unit", unit))
            }
        }?;
        map.end()
    }
}

/// Its `text` and its `cells`. It may gain keys.
impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("text", &self.to_string())?;
        map.serialize_entry("cells", &self.cells())?;
        map.end()
    }
}

/// Its `givens`, `entries` and `marks`; and `filled`, which is the first two together.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4 + usize::from(self.mark_style.is_some())))?;
        map.serialize_entry("givens", &self.givens)?;
        map.serialize_entry("entries", &self.entries)?;
        map.serialize_entry("marks", &self.marks)?;
        map.serialize_entry("filled", &self.filled())?;
        self.mark_style.iter().try_for_each(|style| map.serialize_entry("markStyle", style))?;
        map.end()
    }
}
