//! `ninefold canon`.

use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::streams::Streams;
use ninefold::format::{Row, Value};
use ninefold::minlex;

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS.keeping(Keeps::InText), |batch, job| {
        batch.answer(job, &["canonical"], |item, job| {
            let form = minlex(&item.classic_givens()).0;
            if item.is_tabular() {
                let values = &[Value::Grid(&form)];
                item.write(job.text(), Row::default().values(values));
            } else {
                item.writer.gap(job.text());
                item.writer.board(job.text(), &form.into());
            }
            Ok(())
        });
    });
    tally?.status()
}
