//! Splits the rows of a table into fields.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::cells::is_cell;
use crate::format::encoding::plain;
use crate::format::field::Field;

pub(super) struct Splitter {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of those two is filled.
    filled: [usize; 2],
}

impl Splitter {
    pub(super) fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { parser, text: Vec::new(), ends: Vec::new(), filled: [0; 2] }
    }

    /// Starts a row with a line and its end. Returns whether that ends it, as it does unless a quote is open.
    pub(super) fn start(&mut self, line: &[u8]) -> bool {
        self.parser.reset();
        self.filled = [0; 2];
        matches!(line, [b'\r' | b'\n', ..]) || self.extend(line)
    }

    /// The same for the row's next line.
    pub(super) fn extend(&mut self, line: &[u8]) -> bool {
        let [text, ends] = &mut self.filled;
        self.text.resize(self.text.len().max(*text + line.len() + 2), 0);
        self.ends.resize(self.ends.len().max(*ends + line.len() + 2), 0);
        let (result, _, written, found) =
            self.parser.read_record(line, &mut self.text[*text..], &mut self.ends[*ends..]);
        (*text, *ends) = (*text + written, *ends + found);
        result == ReadRecordResult::Record
    }

    /// The fields so far, with the one that is still open.
    pub(super) fn fields(&self) -> Vec<Field> {
        let ([text, ends], mut start) = (self.filled, 0);
        let open = (self.ends[..ends].last().is_none_or(|&end| end < text))
            .then(|| text.saturating_sub(1));
        let field =
            |end: usize| Field::Text(self.text[std::mem::replace(&mut start, end)..end].to_vec());
        self.ends[..ends].iter().copied().chain(open).map(field).collect()
    }

    pub(super) fn split(&mut self, line: &[u8]) -> Vec<Field> {
        self.start(line);
        self.fields()
    }
}

/// The fields as the names of columns, up to the last that is not empty.
pub(super) fn names(fields: &[Field]) -> Vec<String> {
    let last = fields.iter().rposition(|field| !plain(&field.text()).trim().is_empty());
    let count = last.map_or(0, |last| last + 1);
    fields[..count].iter().map(|field| field.text().trim().to_owned()).collect()
}

/// Whether they are values, and not the names of columns.
pub(super) fn has_numbers(names: &[String]) -> bool {
    // Data frames call their columns 0, 1, 2…
    let numbers =
        || names.iter().filter(|name| name.contains(char::is_numeric) && name.chars().all(is_cell));
    let counts_from =
        |first: usize| numbers().zip(first..).all(|(name, number)| name.parse() == Ok(number));
    let are_numbered =
        numbers().count() > 1 && (counts_from(0) || (numbers().count() >= 81 && counts_from(1)));
    numbers().next().is_some() && !are_numbered
}
