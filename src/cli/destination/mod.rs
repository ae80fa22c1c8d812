//! The files that a command writes. Every path that it reads is noted here, so that no command can forget the guard.

mod guard;
mod kind;
mod packing;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
pub use kind::FileKind;
use packing::Packer;

use super::{console, usage};
use crate::read::is_packed;
use crate::write::{PendingFile, WriteError};

fn inputs() -> MutexGuard<'static, Vec<PathBuf>> {
    static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes files or folders that this run reads. Do so before creating any output.
pub fn will_read(paths: impl IntoIterator<Item = impl AsRef<Path>>) {
    inputs().extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
}

fn create(path: &Path, kind: FileKind) -> Result<PendingFile> {
    let file = PendingFile::create(path)?;
    if !file.is_stream() {
        guard::check(path, kind, &inputs()).map_err(usage)?;
    }
    Ok(file)
}

/// The file of `--save`, for a profile or a model.
pub fn saved_file(path: &Path, kind: FileKind) -> Result<PendingFile> {
    let is_true_to_its_name = kind == FileKind::Profile && path.extension().is_some_and(|extension| extension == "gz");
    let file = create(path, kind)?;
    if is_packed(path) && !is_true_to_its_name {
        return Err(usage(guard::Refusal::Name(path.to_owned(), kind)));
    }
    Ok(file)
}

/// Lets `produce` write to a file, which appears only once it is complete, or else to standard output.
pub fn stream<T>(
    path: Option<&Path>,
    kind: FileKind,
    produce: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        if kind.is_trees() {
            guard::check_standard_output(&inputs()).map_err(usage)?;
        }
        return produce(&mut console::Stdout);
    };
    let mut out = Packer::for_name(path, create(path, kind)?).map_err(WriteError::at(path))?;
    let value = produce(&mut out)?;
    out.finish().map_err(WriteError::at(path))?.commit()?;
    Ok(value)
}
