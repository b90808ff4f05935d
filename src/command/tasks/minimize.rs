//! `ninefold minimize`.

use crate::command::args::Minimize;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use ninefold::Budget;
use ninefold::format::Row;

pub(super) fn run(Minimize { symmetry, streams }: &Minimize) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS.keeping(Keeps::InText), |mut batch, job| {
        let Ok(minimal) = symmetry.minimize(&batch.givens(), Budget::UNLIMITED) else { return };
        for (index, outcome) in minimal.iter().enumerate() {
            if let Err(error) = outcome {
                batch.reject(index, &error.to_string());
            }
        }
        batch.answer(job, &[], |item, job| {
            let puzzle = minimal[item.index].unwrap_or_default().into();
            item.write(job.text(), Row::default().puzzle(&puzzle));
            Ok(())
        });
    });
    tally?.status()
}
