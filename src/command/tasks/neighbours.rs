//! `ninefold neighbours`.

use ninefold::format::{Row, Value};
use ninefold::hunt::Neighbourhood;
use ninefold::threads::Threads;

use crate::command::args::Neighbours;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use crate::command::progress::Status;

pub(super) fn run(Neighbours { remove, add, streams }: &Neighbours) -> Result<(), Failure> {
    // The threads go to each neighbourhood, and the puzzles wait their turn.
    let (threads, mut streams) = (streams.target.threads(), streams.clone());
    streams.target.threads = Some(Threads::ONE.count());
    let tally = feed::run(&streams, Needs::GIVENS, |mut batch, job| {
        let mut neighbourhoods = Vec::new();
        for (index, puzzle) in batch.givens().iter().enumerate() {
            let neighbourhood =
                Neighbourhood::new(puzzle, *remove, *add).map(|all| all.threads(threads));
            neighbourhoods
                .push(neighbourhood.map_err(|error| batch.reject(index, &error.to_string())).ok());
        }
        batch.answer(job, &["neighbour"], |item, job| {
            let (Some(mut all), status, mut found) =
                (neighbourhoods[item.index].take(), Status::new(), 0)
            else {
                return Ok(());
            };
            while let Some(some) = all.next() {
                found += some.len();
                for puzzle in &some {
                    if item.is_tabular() {
                        item.write(job.text(), Row::default().values(&[Value::Grid(puzzle)]));
                    } else {
                        item.write_grid(job.text(), &(*puzzle).into());
                    }
                }
                job.flush()?;
                status.show(|| {
                    format!(
                        "{}:{}: {found} neighbours, at about {:.0}%",
                        batch.file,
                        item.record.line(),
                        100.0 * all.progress()
                    )
                });
            }
            Ok(())
        });
    });
    tally?.status()
}
