//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A file could not be written. What stood at its path is unchanged.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", path.display())]
pub struct WriteError {
    /// The file or folder.
    pub path: PathBuf,
    /// What the system said.
    pub source: io::Error,
}

impl WriteError {
    /// Turns an error of the system into one that names the path.
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self { path: path.to_owned(), source }
    }
}

/// How many links may lead to a file, as on Linux.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
enum Target {
    Atomic(AtomicWriteFile),
    /// A device, a pipe, or a file that the shell has opened, which must not be replaced.
    Direct(File),
}

/// The file that a path means: through a link it is the one behind it, even if that is yet to be made.
/// `None` for a descriptor such as `/dev/stdout`.
fn behind_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(path.read_link()?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A file that takes its name only when it is complete. Create it before long work, to learn early
/// whether the place can be written.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    target: Target,
}

impl PendingFile {
    /// Prepares to write at `path`.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let target = match behind_links(path).map_err(WriteError::at(path))? {
            Some(file) if file.is_file() || !file.exists() => AtomicWriteFile::open(file).map(Target::Atomic),
            _ => File::options().append(true).open(path).map(Target::Direct),
        };
        Ok(Self { path: path.to_owned(), target: target.map_err(WriteError::at(path))? })
    }

    /// Whether it adds to a stream, and so replaces nothing.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Direct(_))
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<(), WriteError> {
        match self.target {
            Target::Atomic(file) => file.commit().map_err(WriteError::at(&self.path)),
            Target::Direct(_) => Ok(()),
        }
    }

    /// Writes these bytes and gives the file its name.
    pub fn commit_with(mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.file().write_all(bytes).map_err(WriteError::at(&self.path))?;
        self.commit()
    }

    fn file(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Atomic(file) => file,
            Target::Direct(file) => file,
        }
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Those who stream into it know only a writer, so the error must bring the name along.
        let written = self.file().write(bytes);
        written.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", self.path.display())))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
