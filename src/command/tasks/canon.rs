//! `ninefold canon`.

use ninefold::format::Value;
use ninefold::minlex;

use crate::command::{Failure, Keeps, Needs, Streams, feed};

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS.keeping(Keeps::InText), |batch, job| {
        batch.answer_with(batch.givens(), job, &["canonical"], |item, givens, job| {
            let form = minlex(&givens).0;
            if item.is_tabular() {
                item.write_row(job.text(), &[Value::Grid(&form)]);
            } else {
                item.writer.gap(job.text());
                item.writer.board(job.text(), &form.into());
            }
            Ok(())
        });
    });
    tally?.status()
}
