//! `ninefold convert`.

use crate::cli::args::Streams;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::default(), |batch, part| {
        batch.answer(part, &[], |item, part| {
            item.writer.record(part.text(), item.record, None, None);
            Ok(())
        });
    });
    tally?.status()
}
