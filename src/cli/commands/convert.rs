//! `ninefold convert`.

use crate::cli::args::Streams;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};
use crate::cli::pipeline::Halted;
use crate::format::Format;

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::default(), |batch, part| {
        batch.answer(part, &[], |item, part| {
            if batch.style.format == Format::Svg && batch.first + item.index as u64 > 0 {
                part.end_with(Failure::Usage(
                    "a picture holds one board, and the input has more".to_owned(),
                ));
                return Err(Halted);
            }
            item.writer.record(part.text(), item.record, None, None);
            Ok(())
        });
    });
    tally?.status()
}
