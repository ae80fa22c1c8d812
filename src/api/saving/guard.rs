//! Refuses to write a file where that would lose data, or count it twice in a later run.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::FileKind;
use crate::read::{ReadOptions, Treebank, list_files};

/// Why a file must not be written.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{} is among the input, and would be lost; write to another file", .0.display())]
    Input(PathBuf),
    #[error("{} holds trees, which would be lost under {}; write to another file", .0.display(), .1.description())]
    Trees(PathBuf, FileKind),
    #[error(
        "{} is inside the input folder {}, where a later run would count its trees again; write it elsewhere",
        .0.display(), .1.display()
    )]
    InsideInput(PathBuf, PathBuf),
    #[error(
        "the output is {}, which the name {} does not promise; end it in .{}, or choose another format",
        .1.description(), .0.display(), .1.extensions().first().unwrap_or(&"txt")
    )]
    Name(PathBuf, FileKind),
}

/// Checks that `kind` may be written to `output` by a run that reads these files and folders. `-` is standard input.
pub fn check(output: &Path, kind: FileKind, inputs: &[PathBuf]) -> Result<(), Refusal> {
    let is_replaced = output.is_file();
    if is_replaced && let Ok(target) = Handle::from_path(output) {
        check_not_read(&target, output, inputs)?;
    }
    if is_replaced && !kind.is_trees() && holds_trees(output) {
        return Err(Refusal::Trees(output.to_owned(), kind));
    }
    if (kind.is_trees() || kind == FileKind::Profile)
        && let Some(folder) = inputs.iter().find(|input| would_be_read(output, input))
    {
        return Err(Refusal::InsideInput(output.to_owned(), folder.clone()));
    }
    if kind.suits(output) { Ok(()) } else { Err(Refusal::Name(output.to_owned(), kind)) }
}

/// Checks that the shell has not sent standard output to one of the files that are read.
#[cfg(feature = "cli")]
pub fn check_standard_output(inputs: &[PathBuf]) -> Result<(), Refusal> {
    let Some(target) = Handle::stdout().ok().filter(|out| out.as_file().metadata().is_ok_and(|out| out.is_file()))
    else {
        return Ok(());
    };
    for input in inputs {
        let found = files_behind(input).into_iter().find(|path| is_file(&target, path));
        match found {
            Some(path) if input.is_dir() => return Err(Refusal::InsideInput(path, input.clone())),
            Some(path) => return Err(Refusal::Input(path)),
            None => {}
        }
    }
    Ok(())
}

fn check_not_read(target: &Handle, output: &Path, inputs: &[PathBuf]) -> Result<(), Refusal> {
    for input in inputs {
        let is_read = if input == Path::new("-") {
            Handle::stdin().is_ok_and(|stdin| stdin == *target)
        } else if input.is_dir() {
            // Only trees are read from a folder, so an earlier run's table there may be replaced.
            files_behind(input).iter().any(|path| is_file(target, path)) && holds_trees(output)
        } else {
            is_file(target, input)
        };
        if is_read {
            return Err(Refusal::Input(output.to_owned()));
        }
    }
    Ok(())
}

/// Only a regular file is opened, since opening a named pipe would wait for its writer.
fn is_file(target: &Handle, path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|found| found == *target)
}

fn files_behind(input: &Path) -> Vec<PathBuf> {
    list_files([input]).unwrap_or_default().iter().filter_map(|file| file.path().map(Path::to_owned)).collect()
}

/// Whether a walk through `folder` would come to `output`, which need not exist yet.
fn would_be_read(output: &Path, folder: &Path) -> bool {
    let (Ok(output), Ok(folder)) = (std::path::absolute(output), folder.canonicalize()) else { return false };
    let Some((Ok(parent), name)) = output.parent().map(Path::canonicalize).zip(output.file_name()) else {
        return false;
    };
    let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
    folder.is_dir() && parent.join(name).strip_prefix(folder).is_ok_and(|below| !below.iter().any(is_hidden))
}

/// Whether a file is a treebank, even a faulty one.
fn holds_trees(path: &Path) -> bool {
    let Ok(treebank) = Treebank::open([path], ReadOptions::default()) else { return false };
    treebank.files().iter().any(|file| file.seems_to_hold_trees())
}
