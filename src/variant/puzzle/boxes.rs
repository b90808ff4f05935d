//! What a reader asks of a plain board, to learn whether it has read the cells and the boxes rightly.

use super::Puzzle;
use crate::Budget;
use crate::variant::cells::Digits;
use crate::variant::layout::Layout;

/// Enough for any published puzzle. A board that takes more is no evidence.
const BRIEF: Budget<'static> = Budget::UNLIMITED.effort(100_000);

impl Puzzle {
    pub(crate) fn is_full(&self) -> bool {
        !self.givens().digits().contains(&0)
    }

    /// Whether a given repeats in a row, a column or a region.
    pub(crate) fn has_clash(&self) -> bool {
        if let Some(board) = self.board() {
            return board.givens().clash().is_some();
        }
        let (definition, givens) = (self.definition(), self.givens().cells());
        let add = |seen: Digits, own: Digits| (seen & own == 0).then_some(seen | own);
        let mut units = definition.layout.units();
        units.any(|unit| {
            unit.iter().map(|&cell| givens[usize::from(cell)]).try_fold(0, add).is_none()
        })
    }

    /// How many solutions it has, up to two, if that is soon known.
    pub(crate) fn quick_count(&self) -> Option<u64> {
        super::Solver::new().count(self, 2, BRIEF).ok()
    }

    /// With boxes so high and so wide, if it is a plain square that they fill with every digit.
    pub(crate) fn with_boxes(&self, boxes: [usize; 2]) -> Option<Self> {
        let (geometry, size) = (self.geometry(), self.size());
        let fit = boxes[0].checked_mul(boxes[1]) == Some(size) && geometry.rows() == size;
        (fit && self.is_plain()).then(|| {
            let mut definition = self.clone().into_definition();
            definition.layout = Layout::with_boxes(geometry.clone(), Some(boxes));
            definition.into()
        })
    }
}
