//! The kinds of rule as data, from which an editor makes its tools.

use super::{KINDS, Number, Shape};

/// A kind of rule, as an editor needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RuleKind {
    /// In f-puzzles' JSON. One of the shape `negative` stands in the list of that name.
    pub key: &'static str,
    /// Such as "killer cages".
    pub name: &'static str,
    /// What it demands, with N for a clue's value. A general rule has none.
    pub sentence: String,
    /// How a clue is written: `switch`, `negative`, `cell`, `area`, `dot`, `numeral`, `corner`, `copy`,
    /// `line`, `arrow`, `outside`, `diagonal` or `general`.
    pub shape: &'static str,
    /// Those of a clue, besides `value`.
    pub keys: &'static [&'static str],
    /// Whether a clue's `value` is `none`, is `needed`, has a `default`, or may be left `open`.
    pub value: &'static str,
}

impl RuleKind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().map(|kind| Self {
            key: kind.key,
            name: kind.name,
            sentence: [("{value}", "N"), ("{cells}", "its cells"), ("{least}", "least")]
                .into_iter()
                .chain([("{size}", "greatest")])
                .fold(kind.template(true, false), |text, (field, word)| text.replace(field, word)),
            shape: match kind.shape {
                Shape::Switch => "switch",
                Shape::Negative => "negative",
                Shape::Cell => "cell",
                Shape::Area | Shape::Sum => "area",
                Shape::Dot => "dot",
                Shape::Numeral => "numeral",
                Shape::Corner => "corner",
                Shape::Copy => "copy",
                Shape::Line => "line",
                Shape::Arrow => "arrow",
                Shape::Outside => "outside",
                Shape::Diagonal => "diagonal",
                Shape::General(_) => "general",
            },
            keys: kind.shape.keys(),
            value: match (kind.shape, kind.number) {
                (Shape::Switch | Shape::Negative, _) | (_, Number::None) => "none",
                (_, Number::Needed) => "needed",
                (_, Number::Or(_)) => "default",
                (_, Number::Any(_) | Number::Positive(_)) => "open",
            },
        })
    }
}
