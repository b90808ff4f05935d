//! Where the results go. A file is replaced only once the run has reached its end.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use same_file::Handle;

use super::failure::{Failure, name_of, say};
use super::files;
use super::gallery::{self, Gallery};
use super::names::{Choice, ending_of};
use super::partial::PartialFile;
use super::streams::Target;

/// Where Linux gives up too.
const MOST_LINKS: usize = 40;
/// What the name of a file promises. Others, such as `.txt`, promise nothing.
const EXTENSIONS: &str = "csv tsv json xml html xls xlsx ods parquet npy npz \
    svg png jpg jpeg gif webp bmp tif tiff pdf eps ps doc docx odt epub gz bz2 xz zst zip";

enum Destination {
    Standard,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Replacing(PartialFile),
}

pub(super) struct Output {
    destination: Destination,
    path: Option<PathBuf>,
    name: String,
    is_terminal: bool,
    written: usize,
    gallery: Option<Gallery>,
}

impl Output {
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new(files::STANDARD));
        let name = path.map_or_else(|| "standard output".to_owned(), name_of);
        let destination = path.map_or(Ok(Destination::Standard), destination);
        let destination = destination.map_err(|error| Failure::writing(&name, &error))?;
        match &destination {
            Destination::Standard => files::may_append(Handle::stdout(), &name),
            Destination::Direct(file) => {
                files::may_append(file.try_clone().and_then(Handle::from_file), &name)
            }
            Destination::Replacing(partial) => files::may_replace(&partial.path, &name),
        }?;
        let (is_terminal, path) =
            (path.is_none() && io::stdout().is_terminal(), path.map(Path::to_owned));
        Ok(Self { destination, path, name, is_terminal, written: 0, gallery: None })
    }

    /// For pictures, if the target's format is one.
    pub(super) fn of(target: &Target) -> Result<Self, Failure> {
        let output = Self::open(target.output.as_deref())?;
        if output.is_terminal && matches!(target.choice, Some(Choice::Png | Choice::Pdf)) {
            return Err(Failure::Usage(
                "a terminal cannot show PNG or PDF: give --output".to_owned(),
            ));
        }
        let has_pictures = target.choice.is_some_and(Choice::is_picture);
        Ok(Self { gallery: has_pictures.then(Gallery::default), ..output })
    }

    /// Warns if its name promises another kind of file than one with this extension.
    pub(super) fn check_extension(&self) -> impl Fn(&str) + use<> {
        let ending = self.path.as_deref().map(ending_of).unwrap_or_default();
        let promised = EXTENSIONS.split(' ').find(|known| *known == ending);
        let name = self.name.clone();
        move |written| {
            let kind = if written == "fpuzzles" { "json" } else { written };
            if promised.is_some_and(|promised| promised != kind) {
                say(format_args!(
                    "ninefold: warning: {name} gets the format {written}, whatever its name says"
                ));
            }
        }
    }

    pub(super) fn is_standard(&self) -> bool {
        self.path.is_none()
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
        if self.gallery.is_some() {
            return gallery::unpack(bytes)
                .try_for_each(|(number, file)| self.picture(number, file));
        }
        if self.written == 0 {
            bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
        }
        self.send(bytes)
    }

    /// One picture goes to the output itself, and several to numbered files beside it.
    fn picture(&mut self, number: u64, file: &[u8]) -> Result<(), Failure> {
        let Some(due) = self.gallery.as_mut().and_then(|gallery| gallery.add(number, file)) else {
            return self.send(file);
        };
        let is_file = matches!(self.destination, Destination::Replacing(_));
        let path = self.path.as_deref().filter(|_| is_file).ok_or(Failure::Usage(
            "a picture holds one board, and there are more: name a file with --output to get numbered ones".to_owned(),
        ))?;
        due.into_iter().try_for_each(|(number, file)| {
            let mut output = Self::open(Some(&gallery::numbered(path, number)))?;
            output.send(&file)?;
            output.commit()
        })
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.written = self.written.saturating_add(bytes.len());
        let written = match &mut self.destination {
            Destination::Standard => {
                io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
            }
            Destination::Direct(file) | Destination::Replacing(PartialFile { file, .. }) => {
                file.write_all(bytes)
            }
        };
        written.map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Leaves the file as it was, and says so.
    pub(super) fn discard(self) {
        if let Destination::Replacing(_) = self.destination {
            say(format_args!("ninefold: nothing was written to {}", self.name));
        }
    }

    /// Puts the file in its place. Dropping the output instead leaves the old file as it was.
    pub(super) fn commit(self) -> Result<(), Failure> {
        match self.destination {
            Destination::Replacing(partial)
                if self.gallery.as_ref().is_none_or(Gallery::has_one) =>
            {
                partial.commit().map_err(|error| Failure::writing(&self.name, &error))
            }
            _ => Ok(()),
        }
    }

    /// From now on a signal puts the file in its place, as far as it has got.
    pub(super) fn keep_when_interrupted(&self) {
        if let Destination::Replacing(partial) = &self.destination {
            partial.keep_when_interrupted();
        }
    }

    /// Keeps the results beside the file, which stays as it was because of what it `had`.
    pub(super) fn set_aside(self, had: &str) -> Result<(), Failure> {
        let Destination::Replacing(partial) = self.destination else { return Ok(()) };
        let kept = partial.keep().map_err(|error| Failure::writing(&self.name, &error))?;
        say(format_args!(
            "ninefold: {} is also an input and had {had}, so it is unchanged; the results are in {}",
            self.name,
            name_of(&kept)
        ));
        Ok(())
    }
}

/// Through symbolic links, it is the file at their end that is replaced, or made.
fn destination(named: &Path) -> io::Result<Destination> {
    let direct = || File::options().append(true).open(named).map(Destination::Direct);
    if fs::metadata(named).is_ok_and(|metadata| !metadata.is_file()) {
        return direct();
    }
    let mut path = path::absolute(named)?;
    for _ in 0..MOST_LINKS {
        let directory = path.parent().ok_or(io::ErrorKind::IsADirectory)?.canonicalize()?;
        // `/dev/stdout` and its like lead to a file that someone else has open.
        if directory.ends_with("fd")
            && (directory.starts_with("/proc") || directory.starts_with("/dev"))
        {
            return direct();
        }
        if let Ok(target) = fs::read_link(&path) {
            path = directory.join(target);
            continue;
        }
        // A name with a slash at its end is a directory's, and must not become a file's.
        let is_file = !path.to_string_lossy().ends_with(path::is_separator);
        let name = path.file_name().filter(|_| is_file).ok_or(io::ErrorKind::IsADirectory)?;
        return PartialFile::new(directory.join(name)).map(Destination::Replacing);
    }
    direct()
}
