//! `ninefold convert`.

use ninefold::format::Row;
use ninefold::picture::Picture;

use crate::command::args::{Convert, Timed};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};

pub(super) fn run(
    Convert { rules, drawing, timed: Timed { time_limit, mut streams } }: Convert,
) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut streams.target, time_limit)?;
    let needs = Needs { converts: true, ..Needs::variants(&rules) };
    let tally = feed::run(&streams, needs.keeping(Keeps::InText), |batch, job| {
        batch.answer(job, &[], |item, job| {
            match &pictures {
                Some(pictures) => pictures.draw(item, Picture::of_variant(&item.game()), job),
                // A table's own field lacks the rules that were added.
                None if rules.variant.is_some() => {
                    item.write(job.text(), Row::default().puzzle(item.puzzle))
                }
                None => item.write(job.text(), Row::default()),
            }
            job.spill()
        });
    });
    tally?.status()
}
