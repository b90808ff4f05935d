//! Writes a transform as instructions.

use std::array::from_fn;
use std::fmt;

use super::Transform;
use crate::board::{Cell, Digit};

/// The swaps that turn 0, 1, 2… into `wanted`.
fn swaps<const N: usize>(wanted: [usize; N]) -> impl Iterator<Item = (usize, usize)> {
    let mut current: [usize; N] = from_fn(|index| index);
    (0..N).filter_map(move |place| {
        let found = (place + 1..N).find(|&other| current[other] == wanted[place])?;
        current.swap(place, found);
        Some((place, found))
    })
}

/// Instructions that parse back to this transform, on one line, ending with `0`.
impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_transposed = self.source(Cell::at(0)).row() != self.source(Cell::at(1)).row();
        let rest = if is_transposed { Self::TRANSPOSE.then(self) } else { *self };
        if is_transposed {
            f.write_str("8 ")?;
        }
        let rows: [usize; 9] = from_fn(|row| rest.source(Cell::at(row * 9)).row());
        let columns: [usize; 9] = from_fn(|column| rest.source(Cell::at(column)).column());
        for (lines, chute_code, line_code) in [(rows, 2, 6), (columns, 3, 7)] {
            for (x, y) in swaps::<3>(from_fn(|chute| lines[chute * 3] / 3)) {
                write!(f, "{chute_code} {x} {y} ")?;
            }
            for (x, y) in swaps::<9>(from_fn(|line| line / 3 * 3 + lines[line] % 3)) {
                write!(f, "{line_code} {x} {y} ")?;
            }
        }
        let inverse = self.inverse();
        let origin =
            |index: usize| Digit::new(index as u8 + 1).map_or(0, |d| inverse.relabel(d).get() - 1);
        for (x, y) in swaps::<9>(from_fn(|index| origin(index).into())) {
            write!(f, "1 {} {} ", x + 1, y + 1)?;
        }
        f.write_str("0")
    }
}
