//! A puzzle's clues as data, for a program that draws or encodes them.

use super::cells::Cell;
use super::layout::Layout;
use super::rules::{Drawing, Figure, Look, Number, Rule, Shape};
use crate::logic::words::all;

/// A clue, or a rule for the whole board. A cell is its row and its column, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Clue {
    /// The key of its [kind](super::RuleKind). A negative one has `no_other_` before that.
    pub kind: String,
    /// In their order: a line's from its bulb, and those of a clue outside from there inwards. An arrow's
    /// do not include its circle, and a rule for the whole board has none.
    pub cells: Vec<[usize; 2]>,
    /// An arrow's circle, the second of two areas, or the cells that show a general rule in place of its own.
    pub others: Vec<[usize; 2]>,
    /// Where it stands, if that is outside the board.
    pub outside: Option<[isize; 2]>,
    /// Its number, or else its kind's default, if it has either.
    pub value: Option<usize>,
    /// Those of a quadruple.
    pub digits: Vec<usize>,
    /// What it demands.
    pub sentence: String,
    /// What and where it is, such as "killer cage of 13: r1c4 r1c5". Without cells, it is empty.
    pub text: String,
}

impl Rule {
    pub(super) fn clue(&self, layout: &Layout) -> Clue {
        let (shape, place) =
            (self.kind.shape, |&cell| layout.place(cell).map(isize::cast_unsigned));
        let (others, digits) =
            self.others.split_at(if shape == Shape::Corner { 0 } else { self.others.len() });
        let has_default = matches!(self.kind.number, Number::Or(_));
        Clue {
            kind: self.kind.unique_key(),
            cells: self.cells.iter().map(place).collect(),
            others: others.iter().map(place).collect(),
            outside: matches!(shape, Shape::Outside | Shape::Diagonal)
                .then(|| layout.before(&self.cells)),
            value: if has_default { Some(self.value_on(layout)) } else { self.value },
            digits: digits.iter().map(|&digit| digit.into()).collect(),
            sentence: self.sentence(layout, false).text(),
            text: self.whereabouts(layout).unwrap_or_default(),
        }
    }

    /// It tells all that its sentence needs of a picture.
    fn whereabouts(&self, layout: &Layout) -> Option<String> {
        let names = |cells: &[Cell]| layout.small_names(cells.iter().copied());
        let [first, last] =
            [self.cells.first()?, self.cells.last()?].map(|&own| layout.small_name(own));
        let (Drawing::Known(look) | Drawing::Added(look)) = self.kind.drawing;
        let more = match (self.kind.shape, look) {
            _ if self.says_nothing() => ", without a number".to_owned(),
            (_, Look::Bulb(..) | Look::Figure(Figure::Bulb, ..)) => {
                format!(", with its bulb in {first}")
            }
            (_, Look::Ends(..) | Look::Figure(Figure::Ends, ..)) => {
                format!(", with circles in {first} and {last}")
            }
            (_, Look::Figure(Figure::Sign, ..)) => format!(", pointing to {last}"),
            (_, Look::Copies) => format!(", paired cell by cell with {}", names(&self.others)),
            (Shape::Copy, _) => format!(", paired with {}", names(&self.others)),
            (Shape::Arrow, _) if self.others.len() > 1 => {
                format!(", from a circle whose number has the digits {}", names(&self.others))
            }
            (Shape::Arrow, _) => format!(", from its circle in {}", names(&self.others)),
            (Shape::Corner, _) if !self.others.is_empty() => {
                format!(", with {}", all(&self.others))
            }
            (Shape::Outside | Shape::Diagonal, _) => format!(", seen from outside {first}"),
            _ => String::new(),
        };
        Some(format!("{}: {}{more}", self.noun(), names(&self.cells)))
    }

    /// With its value, as in "killer cage of 13".
    pub(super) fn noun(&self) -> String {
        let own = self.custom.as_ref().and_then(|custom| custom.name.as_ref());
        let noun = own.map_or_else(|| self.kind.singular(), |name| format!("clue “{name}”"));
        self.value.iter().fold(noun, |noun, value| format!("{noun} of {value}"))
    }
}
