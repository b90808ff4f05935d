//! `ninefold convert`.

use ninefold::format::Row;
use ninefold::picture::Picture;

use crate::command::streams::Drawing;
use crate::command::{Failure, Keeps, Needs, Timed, feed};

pub(super) fn run(mut timed: Timed<Drawing>) -> Result<(), Failure> {
    let pictures = timed.drawing.writer(&mut timed.streams.target)?;
    let needs = Needs { converts: true, has_notices: false, ..Needs::of(&timed, Keeps::InText) };
    let tally = feed::run(&timed.streams, needs, |batch, job| {
        batch.answer(job, &[], |item, job| {
            match &pictures {
                Some(pictures) => pictures.draw(item, Picture::of_variant(&item.game()), job),
                // A table's own field lacks the rules that were added.
                None if timed.rules.variant.is_some() => {
                    item.write(job.text(), Row::default().puzzle(item.puzzle))
                }
                None => item.write(job.text(), Row::default()),
            }
            job.spill()
        });
    });
    tally?.status()
}
