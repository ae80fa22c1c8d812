//! Files that appear whole or not at all.

use std::fs::{self, File};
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

#[derive(Debug)]
enum Target {
    Atomic(AtomicWriteFile),
    /// A device or a pipe, such as `/dev/null`, which must not be replaced.
    Direct(File),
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
        let target = match fs::metadata(path) {
            Ok(found) if !found.is_file() => File::options().write(true).open(path).map(Target::Direct),
            // Through a link, it is the file behind it that users mean.
            _ => AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path)).map(Target::Atomic),
        };
        Ok(Self { path: path.to_owned(), target: target.map_err(WriteError::at(path))? })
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
