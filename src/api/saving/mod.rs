//! Writing a file without losing another.

pub(crate) mod guard;
mod kind;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use kind::FileKind;

use super::{Error, Input, Result};
use crate::read::is_packed;
use crate::write::PendingFile;

/// Writes a file, whole or not at all.
///
/// It is refused where it would replace one of the `inputs`, replace trees by something else, put a profile among the
/// trees that it was made of, or belie its extension.
pub fn save_file(path: &Path, kind: FileKind, inputs: &[Input], bytes: &[u8]) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.iter().flat_map(|input| input.paths.clone()).collect();
    Ok(create_unpacked(path, kind, &inputs)?.commit_with(bytes)?)
}

/// Prepares a file that the guard allows.
pub(crate) fn create(path: &Path, kind: FileKind, inputs: &[PathBuf]) -> Result<PendingFile> {
    let file = PendingFile::create(path)?;
    if !file.is_stream() {
        guard::check(path, kind, inputs).map_err(Error::usage)?;
    }
    Ok(file)
}

/// The same for bytes that are written as they are, so that the name must not promise compression.
pub(crate) fn create_unpacked(path: &Path, kind: FileKind, inputs: &[PathBuf]) -> Result<PendingFile> {
    let file = create(path, kind, inputs)?;
    let is_gzip_anyway = kind == FileKind::Profile && path.extension().is_some_and(|extension| extension == "gz");
    if is_packed(path) && !is_gzip_anyway {
        return Err(Error::usage(guard::Refusal::Name(path.to_owned(), kind)));
    }
    Ok(file)
}

/// The warning for a PNG that lacks a font for these characters, if there are any.
pub fn missing_glyphs(missing: &BTreeSet<char>) -> Option<String> {
    let some: String = missing.iter().take(12).collect();
    let advice = "install one such as Noto Sans CJK, or use the SVG";
    (!missing.is_empty()).then(|| format!("no font here has {some}, so the PNG shows boxes; {advice}"))
}
