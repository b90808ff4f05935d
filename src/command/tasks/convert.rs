//! `ninefold convert`.

use ninefold::format::{Format, Row};
use ninefold::picture::Picture;

use crate::command::args::Convert;
use crate::command::batch::Either;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};

pub(super) fn run(Convert { rules, drawing, mut streams }: Convert) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut streams.target)?;
    let needs = Needs { converts: true, ..Needs::variants(&rules) };
    let needs = needs.keeping(Keeps::InText);
    let tally = feed::run(&streams, needs, |batch, job| {
        batch.answer_either(job, &[], |either, job| {
            match (either, &pictures) {
                (Either::Classic(item), Some(pictures)) => {
                    pictures.draw(&batch, &item, Picture::of_game(&item.game()), job);
                }
                (Either::Classic(item), None) => item.write(job.text(), Row::default()),
                (Either::Variant(item), Some(pictures)) => {
                    let picture = Picture::of_variant(&item.record.variant_game(item.puzzle));
                    pictures.draw(&batch, &item, picture, job);
                }
                (Either::Variant(item), None) => {
                    let has_rules = !item.puzzle.is_plain();
                    if has_rules && matches!(batch.format(), Format::Grid | Format::Pretty) {
                        let puzzle = item.puzzle.description();
                        batch.report(job, item.record, &format!("warning: only the givens of {puzzle} are written; --format fpuzzles or link keeps all"));
                    }
                    // A table's own field lacks the rules that were added.
                    let row = if rules.variant.is_some() { Row::default().variant(item.puzzle) } else { Row::default() };
                    item.write(job.text(), row);
                }
            }
            job.spill()
        });
    });
    tally?.status()
}
