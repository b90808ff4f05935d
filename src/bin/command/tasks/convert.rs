//! `ninefold convert`.

use crate::command::args::Streams;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use ninefold::format::{Format, Row};
use ninefold::threads::Halted;

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::default(), |batch, part| {
        batch.answer(part, &[], |item, part| {
            if batch.format() == Format::Svg && batch.first + item.index as u64 > 0 {
                part.end_with(Failure::Usage(
                    "a picture holds one board, and the input has more".to_owned(),
                ));
                return Err(Halted);
            }
            item.write(part.text(), Row::default());
            Ok(())
        });
    });
    tally?.status()
}
