//! `ninefold canon`.

use ninefold::Puzzle;
use ninefold::format::Value;

use crate::command::streams::Rules;
use crate::command::{Failure, Keeps, Needs, Streams, feed};

pub(super) fn run(rules: &Rules, streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::copying(rules, Keeps::InText), |mut batch, job| {
        let forms = batch.sift(batch.puzzles().map(Puzzle::canonical).collect());
        batch.answer_with(forms, job, &["canonical"], |item, form, job| {
            if item.is_tabular() {
                item.write_row(job.text(), &[Value::Text(&form.to_line())]);
            } else {
                item.writer.gap(job.text());
                item.writer.board(job.text(), &form);
            }
            Ok(())
        });
    });
    tally?.status()
}
