//! Writes a report's files into a folder: all of them, or after a failure none.

mod swap;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::{PAGE, PngError, Report};
use crate::manifest::{self, Manifest, Written};
use crate::parallel;
use crate::write::WriteError;

/// A folder could not be filled. It is as it was before.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// A file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// A figure could not be drawn.
    #[error(transparent)]
    Png(#[from] PngError),
    /// One of the names is taken by someone's own file.
    #[error("{} is not as treeshape wrote it, and would be lost; move it, or write to another folder", .0.display())]
    Taken(PathBuf),
}

/// A folder that is known to be writable, for one run of one command.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    command: String,
    /// Files that are filled while the work goes on. They have no name until the rest is written.
    streamed: Vec<(String, File)>,
}

impl Folder {
    /// Creates the folder if need be, and tries it, so that a bad place is found before the long work.
    pub fn prepare(path: &Path, command: &str) -> Result<Self, FolderError> {
        fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path)).map_err(WriteError::at(path))?;
        let folder = Self { path: path.to_owned(), command: command.to_owned(), streamed: Vec::new() };
        folder.check_free(&folder.manifest(), PAGE)?;
        Ok(folder)
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A file to stream into, which gets this name when the report is written.
    pub fn stream(&mut self, name: &str) -> Result<File, WriteError> {
        let file = tempfile::tempfile_in(&self.path).map_err(WriteError::at(&self.path))?;
        let copy = file.try_clone().map_err(WriteError::at(&self.path))?;
        self.streamed.push((name.to_owned(), copy));
        Ok(file)
    }

    /// Replaces all of this command's earlier files, and returns the characters that the PNG files lack a font for.
    pub fn write(&self, report: &Report) -> Result<BTreeSet<char>, FolderError> {
        let rendered = report.files()?;
        let stage = tempfile::Builder::new().prefix(".treeshape-").tempdir_in(&self.path);
        let stage = stage.map_err(WriteError::at(&self.path))?;
        let new = stage.path().join("new");

        let rendered_files = parallel::map(&rendered.files, |file| self.stage(&new, &file.name, |out| file.write(out)));
        let mut staged = rendered_files.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (name, file) in &self.streamed {
            let mut file: &File = file;
            staged.push(self.stage(&new, name, |out| file.rewind().and_then(|()| io::copy(&mut file, out)).map(drop))?);
        }

        // Two runs into one folder take turns. A file system without locks cannot offer that.
        let _turn = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        let mut manifest = self.manifest();
        for (name, _) in &staged {
            self.check_free(&manifest, name)?;
        }
        let is_earlier =
            |name: &&String| manifest.0[*name].command == self.command && manifest.vouches_for(&self.path, name);
        let earlier: Vec<String> = manifest.0.keys().filter(is_earlier).cloned().collect();
        let mut arriving: Vec<String> = staged.iter().map(|(name, _)| name.clone()).collect();

        manifest.0.retain(|_, written| written.command != self.command);
        manifest.0.extend(staged);
        arriving.push(self.stage(&new, manifest::NAME, |out| manifest.write(out))?.0);

        swap::swap(&self.path, &earlier, &arriving, &new, &stage.path().join("old"))?;
        Ok(rendered.missing)
    }

    /// Writes one file where it waits for the others.
    fn stage(
        &self,
        stage: &Path,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(String, Written), WriteError> {
        let write = |path: PathBuf| {
            fs::create_dir_all(path.parent().unwrap_or(stage))?;
            let mut out = io::BufWriter::new(flate2::CrcWriter::new(File::create(&path)?));
            fill(&mut out)?;
            out.flush()?;
            Ok(out.get_ref().crc().sum())
        };
        let checksum = write(stage.join(name)).map_err(WriteError::at(&self.path.join(name)))?;
        Ok((name.to_owned(), Written { command: self.command.clone(), checksum }))
    }

    fn manifest(&self) -> Manifest {
        Manifest::of(&self.path).unwrap_or_default()
    }

    fn check_free(&self, manifest: &Manifest, name: &str) -> Result<(), FolderError> {
        let path = self.path.join(name);
        let is_ours =
            if manifest.0.is_empty() { self.is_signed(&path) } else { manifest.vouches_for(&self.path, name) };
        if path.symlink_metadata().is_err() || is_ours { Ok(()) } else { Err(FolderError::Taken(path)) }
    }

    /// A folder that was copied without its hidden record still shows its origin: every file has the signature,
    /// except CSV and PNG, which stand beside a page that has it.
    fn is_signed(&self, path: &Path) -> bool {
        let has_no_room = path.extension().is_some_and(|extension| extension == "csv" || extension == "png");
        let witness = if has_no_room { self.path.join(PAGE) } else { path.to_owned() };
        path.is_file() && fs::read(witness).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"treeshape:0.").is_some())
    }
}
