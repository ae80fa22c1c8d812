//! The files that a command writes. Every path that it reads is noted here, so that no command can forget the guard.

mod packing;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use packing::Packer;

use super::{console, usage};
pub use crate::api::FileKind;
use crate::api::saving::{self, guard};
use crate::write::{Layout, PendingFile, WriteError};

fn inputs() -> MutexGuard<'static, Vec<PathBuf>> {
    static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes files or folders that this run reads. Do so before creating any output.
pub fn will_read(paths: impl IntoIterator<Item = impl AsRef<Path>>) {
    inputs().extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
}

/// The kind of file that trees in this layout make.
pub fn kind_of(layout: Layout) -> FileKind {
    match layout {
        Layout::Line | Layout::Indented | Layout::Sequence => FileKind::Brackets,
        Layout::Sentence => FileKind::Text,
        Layout::Discbracket => FileKind::Discbracket,
        Layout::Conllu => FileKind::Conllu,
    }
}

/// The file of `--save`, for a profile or a model.
pub fn saved_file(path: &Path, kind: FileKind) -> Result<PendingFile> {
    Ok(saving::create_unpacked(path, kind, &inputs())?)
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
    let file = saving::create(path, kind, &inputs())?;
    let mut out = Packer::for_name(path, file).map_err(WriteError::at(path))?;
    let value = produce(&mut out)?;
    out.finish().map_err(WriteError::at(path))?.commit()?;
    Ok(value)
}
