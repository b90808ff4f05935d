//! Where the results go. A file is replaced only once the run has reached its end.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::failure::{Failure, say};
use crate::quote::escaped;

enum Destination {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Replacing {
        draft: NamedTempFile,
        path: PathBuf,
    },
}

pub(super) struct Output {
    destination: Destination,
    name: String,
    is_terminal: bool,
    written: usize,
}

/// A file's name as messages show it.
pub(super) fn name_of(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

impl Output {
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or_else(|| "standard output".to_owned(), name_of);
        let destination = path.map_or(Ok(Destination::Standard), destination);
        let destination = destination.map_err(|error| Failure::writing(&name, &error))?;
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        Ok(Self { destination, name, is_terminal, written: 0 })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(super) fn has_more_than(&self, bytes: usize) -> bool {
        self.written > bytes
    }

    pub(super) fn has_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        self.is_terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
    }

    /// Boards over several lines each start with an empty one. The first is dropped here.
    pub(super) fn write(&mut self, mut bytes: &[u8]) -> Result<(), Failure> {
        if self.written == 0 {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        self.written = self.written.saturating_add(bytes.len());
        let written = match &mut self.destination {
            Destination::Standard => {
                io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
            }
            Destination::Direct(file) => file.write_all(bytes),
            Destination::Replacing { draft, .. } => draft.as_file().write_all(bytes),
        };
        written.map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Leaves the file as it was, and says so.
    pub(super) fn discard(self) {
        if let Destination::Replacing { .. } = self.destination {
            say(format_args!("ninefold: nothing was written to {}", self.name));
        }
    }

    /// Whether the file to be replaced is one of these inputs.
    pub(super) fn replaces(&self, inputs: &[PathBuf]) -> bool {
        let Destination::Replacing { path, .. } = &self.destination else { return false };
        let Ok(target) = Handle::from_path(path) else { return false };
        inputs.iter().any(|input| {
            // Opening a named pipe again would wait for a writer.
            let handle = match input {
                _ if input == Path::new("-") => Handle::stdin().ok(),
                _ => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
            };
            handle.is_some_and(|handle| handle == target)
        })
    }

    /// Puts the file in its place. Dropping the output instead leaves the old file as it was.
    pub(super) fn commit(self) -> Result<(), Failure> {
        let Destination::Replacing { draft, path } = self.destination else { return Ok(()) };
        draft.persist(path).map(drop).map_err(|error| Failure::writing(&self.name, &error.error))
    }

    /// Keeps the results beside the file, which stays as it was.
    pub(super) fn set_aside(self) -> Result<(), Failure> {
        let Destination::Replacing { draft, .. } = self.destination else { return Ok(()) };
        let (_, kept) = draft.keep().map_err(|error| Failure::writing(&self.name, &error.error))?;
        say(format_args!(
            "ninefold: {} is also an input and had bad records, so it is unchanged; the results are in {}",
            self.name,
            name_of(&kept)
        ));
        Ok(())
    }
}

fn destination(path: &Path) -> io::Result<Destination> {
    let existing = fs::metadata(path).ok();
    // `/dev/stdout` may lead to a regular file that someone else is writing to.
    let is_stream = path.starts_with("/dev/fd")
        || path == Path::new("/dev/stdout")
        || path == Path::new("/dev/stderr");
    if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return File::options().append(true).open(path).map(Destination::Direct);
    }
    // Through a symbolic link, it is the file that is replaced.
    let path = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let directory = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    directory.metadata()?;
    if existing.is_some() {
        // A rename would get past a file's write protection.
        File::options().append(true).open(&path)?;
    }
    let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
    let draft = tempfile::Builder::new()
        .prefix("ninefold-")
        .suffix(".partial")
        .make_in(directory, create)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(Destination::Replacing { draft, path })
}
