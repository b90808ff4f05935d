//! The solution that a document states.

use serde_json::Value;

use super::fpuzzles::field;
use super::json::texts;
use crate::variant::definition::Document;
use crate::variant::{Definition, Error, Geometry, Grid};

impl Definition {
    /// The solution that its setter has stated, which may be wrong. One with blanks is none.
    pub fn stated_solution(&self) -> Option<Grid> {
        stated(&self.document, self.geometry()).ok()?
    }
}

/// SudokuPad takes a drawn cage with the value `solution: 1234…` for a solution too.
pub(in crate::variant) fn in_cage(cage: &Value) -> Option<&str> {
    field(cage, "value").as_str()?.strip_prefix("solution:")
}

/// It is a text, a list of cells or a list of rows.
pub(super) fn stated(document: &Document, geometry: &Geometry) -> Result<Option<Grid>, Error> {
    let mut parts = document.get("solution").map(texts).unwrap_or_default();
    if parts.is_empty() {
        let cages = document.get("cage").and_then(Value::as_array).into_iter().flatten();
        parts.extend(cages.filter_map(in_cage).map(str::to_owned).take(1));
    }
    // SudokuPad does not check a cell with a question mark.
    let cells = parts.iter().map(|part| if part.is_empty() { "." } else { part });
    let text = Vec::from_iter(cells).join(" ").replace('?', ".");
    if !text.contains(|c: char| c.is_alphanumeric() && c != '0') {
        return Ok(None);
    }
    let grid = geometry.read(&text).map_err(|error| error.at("`solution`"))?;
    Ok(Some(grid).filter(|grid| !grid.digits().contains(&0)))
}
