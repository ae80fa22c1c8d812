//! From paths to the files behind them, each of them once.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;
use walkdir::WalkDir;

use super::files::is_packed;
use super::{InputFile, ReadError};
use crate::manifest::{Manifest, checksum_of};

/// What editors, `cp --backup` and `patch` put after the name of the file that they keep a copy of.
const BACKUP_ENDINGS: [&str; 9] = ["~", ".bak", ".backup", ".bk", ".old", ".orig", ".save", ".swp", ".tmp"];

/// The files behind these paths. Folders are walked in sorted order, without hidden files and what `--out` wrote.
///
/// Backups, and files that were met before under any name, come last and are passed over when read.
pub fn list_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<InputFile>, ReadError> {
    let (mut files, mut has_stdin) = (Vec::new(), false);
    for path in paths {
        let path = path.as_ref();
        let file = InputFile::named(path);
        if path == Path::new("-") {
            if std::mem::replace(&mut has_stdin, true) {
                return Err(ReadError::StdinTwice);
            }
            files.push(file);
        } else if path.metadata().map_err(ReadError::io(&file.name))?.is_dir() {
            files.extend(walk(path, &file.name)?);
        } else {
            files.push(file);
        }
    }
    Ok(without_copies(files))
}

fn walk(path: &Path, name: &str) -> Result<Vec<InputFile>, ReadError> {
    let (folder, mut files) = (Arc::<str>::from(name), Vec::new());
    let mut results = HashSet::new();
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        let entry = entry.map_err(|error| ReadError::io(name)(error.into()))?;
        if entry.file_type().is_dir() {
            results.extend(results_in(entry.path()));
        } else if entry.file_type().is_file() && !results.contains(entry.path()) {
            let mut file = InputFile::named(entry.path());
            file.folder = Some(folder.clone());
            files.push(file);
        }
    }
    let why = if files.is_empty() {
        "the folder is empty"
    } else if files.iter().filter_map(InputFile::path).all(|path| backed_up_by(path).is_some()) {
        "the folder holds only backups; name one to read it"
    } else {
        return Ok(files);
    };
    Err(ReadError::NoTrees { file: name.to_owned(), why: why.to_owned() })
}

/// The files that `--out` wrote into a folder, which may quote trees.
fn results_in(folder: &Path) -> Vec<PathBuf> {
    let manifest = Manifest::of(folder).unwrap_or_default();
    manifest.0.keys().filter(|name| manifest.vouches_for(folder, name)).map(|name| folder.join(name)).collect()
}

fn without_copies(files: Vec<InputFile>) -> Vec<InputFile> {
    let listed: HashSet<&Path> = files.iter().filter_map(InputFile::path).collect();
    let mut reasons: Vec<_> = files.iter().map(|file| reason_to_set_aside(file, &listed)).collect();

    let is_link = |index: usize| files[index].path().is_some_and(Path::is_symlink);
    let mut seen = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        let Some(identity) = file.identity.as_ref().filter(|_| reasons[index].is_none()) else { continue };
        let Entry::Occupied(mut read) = seen.entry(identity) else {
            seen.insert(identity, index);
            continue;
        };
        // A link gives way to its target, whose name is the one that tables of metadata know.
        let surplus = if is_link(*read.get()) && !is_link(index) { read.insert(index) } else { index };
        reasons[surplus] = Some("the same file is read already");
    }

    let (mut kept, mut set_aside) = (Vec::new(), Vec::new());
    for (file, reason) in files.into_iter().zip(reasons) {
        match reason {
            Some(why) => set_aside.push(file.set_aside(why)),
            None => kept.push(file),
        }
    }
    kept.extend(set_aside);
    kept
}

fn reason_to_set_aside(file: &InputFile, listed: &HashSet<&Path>) -> Option<&'static str> {
    let path = file.path()?;
    // One that is named alone is meant, but `corpus/*` names backups too.
    if backed_up_by(path).is_some_and(|original| file.folder.is_some() || listed.contains(&*original)) {
        return Some("it is a backup");
    }
    // The repositories of Universal Dependencies keep each treebank's sources in such a folder.
    let below_folder = file.folder.as_deref().and_then(|folder| path.strip_prefix(folder).ok());
    if below_folder.is_some_and(|below| below.iter().any(|part| part == "not-to-release")) {
        return Some("it is not for release");
    }
    if is_packed(path) && listed.contains(&*path.with_extension("")) {
        return Some("it is the compressed form of the file beside it");
    }
    let original = copied_by(path).filter(|original| listed.contains(&**original))?;
    same_bytes(path, &original).then_some("it is a copy of the file beside it")
}

/// The file of which this is a backup, by its name.
fn backed_up_by(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    if let Some(original) = name.strip_prefix('#').and_then(|rest| rest.strip_suffix('#')) {
        return Some(path.with_file_name(original));
    }
    let ends_with = |ending: &&&str| {
        name.as_bytes()[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let ending = BACKUP_ENDINGS.iter().find(ends_with)?;
    let original = &name[..name.len() - ending.len()];
    // Numbered backups are `a.mrg.~1~`.
    Some(path.with_file_name(original.rsplit_once(".~").map_or(original, |(unnumbered, _)| unnumbered)))
}

/// The file from which a file manager or a browser would have made this name: `a - Copy.mrg`, `a (1).mrg`.
fn copied_by(path: &Path) -> Option<PathBuf> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(( -)? copy( \(?\d+\)?)?| ?\((copy|\d+)\))(\.[a-z0-9.]+)?$").expect("a valid pattern")
    });
    // Most names have neither, and need not pay for compiling the pattern.
    let name = path.file_name()?.to_str().filter(|name| name.contains([' ', '(']))?;
    let original = MARK.replace(name, "$5");
    (original != name).then(|| path.with_file_name(&*original))
}

fn same_bytes(one: &Path, other: &Path) -> bool {
    let fingerprint = |path: &Path| Some((path.metadata().ok()?.len(), checksum_of(path).ok()?));
    fingerprint(one).is_some_and(|found| fingerprint(other) == Some(found))
}
