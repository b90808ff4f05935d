//! How the reading went, and what follows for the output and the exit status.

use super::failure::Failure;
use super::output::Output;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) records: u64,
    pub(super) bad: u64,
    /// Whether some records came from a table.
    pub(super) has_table: bool,
    pub(super) unreadable_files: u64,
    pub(super) empty_files: u64,
    /// Files that were not read to their end.
    pub(super) abandoned_files: u64,
    /// Whether some record has outlasted the time limit.
    pub(super) is_unmet: bool,
    /// Whether the output is to replace one of the files.
    pub(super) is_in_place: bool,
    /// The first thing that the file to be replaced holds, and the results lack.
    pub(super) loss: Option<String>,
}

impl Tally {
    /// Whether every file could be read, and there was a board.
    pub(super) fn is_usable(&self) -> bool {
        self.unreadable_files + self.abandoned_files == 0 && self.records > self.bad
    }

    /// Puts the output in its place, unless that would lose something.
    pub(super) fn finish(&self, output: Output) -> Result<(), Failure> {
        if !self.is_usable() {
            output.discard();
            Ok(())
        } else if self.bad + self.empty_files > 0 && self.is_in_place {
            output.set_aside("bad records")
        } else if let Some(loss) = &self.loss {
            output.set_aside(&format!("what the results lack ({loss})")).and(Err(Failure::Negative))
        } else {
            output.commit()
        }
    }

    /// The exit status that the input has earned.
    pub(super) fn status(&self) -> Result<(), Failure> {
        match self {
            Self { unreadable_files: 1.., .. } => Err(Failure::Negative),
            Self { bad: 1.., .. } | Self { empty_files: 1.., .. } => Err(Failure::BadInput),
            Self { is_unmet: true, .. } => Err(Failure::Negative),
            _ => Ok(()),
        }
    }
}
