//! Which way the oblong boxes of a plain board lie, such as those of a 6×6 one. Its cells do not say.

use std::str::FromStr;

use crate::format::record::{Format, Record};

/// The height and the width of a box. It parses from a text such as `3x2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape([usize; 2]);

impl FromStr for BoxShape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| (2..=8).contains(side));
        match text.split_once(['x', '×']).map(|(high, wide)| (side(high), side(wide))) {
            Some((Some(high), Some(wide))) if high * wide <= 16 => Ok(Self([high, wide])),
            _ => Err("expected the height and the width of a box of 4 to 16 cells, such as 3x2"),
        }
    }
}

/// What is known of a file's boxes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Boxes {
    #[default]
    Unknown,
    /// A board has shown that they are the usual ones, or has given no cause for doubt.
    Usual,
    Chosen(BoxShape),
}

impl Boxes {
    /// A board with a frame is read with the boxes that it shows.
    pub(super) fn note_frame(&mut self, has_frame: bool) {
        if has_frame && *self == Self::Unknown {
            *self = Self::Usual;
        }
    }

    /// A board that is a puzzle only with tall boxes is refused, since one in a dozen with a wrong
    /// given looks the same.
    pub(super) fn apply(&mut self, record: &mut Record) {
        let is_stated = matches!(record.format, Format::Fpuzzles | Format::Link);
        let Some(board) = record.puzzle().ok().filter(|_| !is_stated && *self != Self::Usual)
        else {
            return;
        };
        if let Self::Chosen(BoxShape(boxes)) = *self {
            record.puzzle = Ok(board.with_boxes(boxes).unwrap_or_else(|| board.clone()));
        } else if let [high, wide] = board.frame()
            && let Some(tall) =
                (2..wide).contains(&high).then(|| board.with_boxes([wide, high])).flatten()
        {
            if board.quick_count() == Some(0) && tall.quick_count() == Some(1) {
                record.reject(&format!(
                    "it has no solution with the usual boxes, {high} high and {wide} wide, and has one with tall boxes: \
                    say which it has with --boxes {high}x{wide} or --boxes {wide}x{high}"
                ));
            } else {
                *self = Self::Usual;
            }
        }
    }
}
