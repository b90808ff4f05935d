//! What `cargo fuzz` runs: the reader must end without a panic, and what is written of its
//! boards must read back the same.

use std::sync::Arc;

use super::{Columns, Format, Input, Options, Puzzle, Record, Sink, Stop, Style, Writer, read};

struct Collected(Vec<(Option<Arc<Columns>>, Record)>);

impl Sink for Collected {
    fn record(
        &mut self,
        _: Format,
        columns: Option<&Arc<Columns>>,
        record: Record,
    ) -> Result<(), Stop> {
        self.0.push((columns.cloned(), record));
        Ok(())
    }
}

fn collect(bytes: &[u8], options: Options<'_>) -> Collected {
    let mut collected = Collected(Vec::new());
    let _ = Input::open(bytes, &mut collected).and_then(|mut input| read(&mut input, options));
    collected
}

/// Checks one input.
pub fn fuzz(bytes: &[u8]) {
    collect(bytes, Options { one_board: true, notes: true, ..Options::default() });
    for (columns, record) in collect(bytes, Options::default()).0.iter().take(2) {
        for format in [Format::Grid, Format::Line, Format::Pretty, Format::Csv, Format::Json] {
            let style = Style { format, colour: false };
            Writer::new(style, columns.as_deref(), &[]).record(&mut Vec::new(), record, None, None);
            let Ok(puzzle) = &record.puzzle else { continue };
            let (writer, mut text) = (Writer::new(style, None, &[]), Vec::new());
            writer.header(&mut text);
            writer.record(&mut text, &Record::new(1, Ok(puzzle.clone())), None, None);
            let again = collect(&text, Options::default()).0;
            let again: Vec<&Puzzle> =
                again.iter().filter_map(|(_, r)| r.puzzle.as_ref().ok()).collect();
            assert_eq!(again, [puzzle], "{}", String::from_utf8_lossy(&text));
        }
    }
}
