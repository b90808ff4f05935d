//! The shape of the board. Cells count from 0 to 80, row by row.

/// The cell in a row and a column.
pub fn cell(row: usize, column: usize) -> usize {
    row * 9 + column
}

/// The box of a cell, counted row by row.
pub fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// A cell's row (0 to 8), column (9 to 17) and box (18 to 26).
pub fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + box_of(cell)]
}

/// The cells of a unit, in order.
pub fn cells_of(unit: usize) -> Vec<usize> {
    (0..81).filter(|&cell| units_of(cell).contains(&unit)).collect()
}

/// The other cells that share a unit with a cell, in order.
pub fn peers_of(cell: usize) -> Vec<usize> {
    let shares_a_unit = |other| units_of(other).iter().any(|unit| units_of(cell).contains(unit));
    (0..81).filter(|&other| other != cell && shares_a_unit(other)).collect()
}

/// The cells of a triad's line, in a circle from its own. A triad's number is made of its band or
/// stack (0 to 5), its falling diagonal and its rising one.
pub fn line_from(triad: usize) -> Vec<usize> {
    let (chute, falling, rising) = (triad / 9, triad / 3 % 3, triad % 3);
    let line = (3 + falling - rising) % 3;
    let cells = cells_of(3 * chute + line);
    (0..9).map(|step| cells[(3 * (falling + line) + step) % 9]).collect()
}
