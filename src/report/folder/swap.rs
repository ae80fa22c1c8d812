//! Exchanges one set of files for another by renaming, and undoes that if a step fails.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::write::WriteError;

/// Moves `leaving`, and whatever stands in the way of `arriving`, from `folder` to `old`; then `arriving` from `new`.
///
/// All leave before any arrives, so that even a run that is killed here leaves no two runs side by side.
pub fn swap(folder: &Path, leaving: &[String], arriving: &[String], new: &Path, old: &Path) -> Result<(), WriteError> {
    let in_the_way = arriving.iter().filter(|name| folder.join(name).symlink_metadata().is_ok());
    let leaving: BTreeSet<&String> = leaving.iter().chain(in_the_way).collect();
    let mut moves: Vec<(&String, PathBuf, PathBuf)> = Vec::new();
    moves.extend(leaving.iter().map(|&name| (name, folder.join(name), old.join(name))));
    // The last to arrive is the record, which must be there as soon as any of the others is.
    moves.extend(arriving.iter().rev().map(|name| (name, new.join(name), folder.join(name))));

    for (done, (name, from, to)) in moves.iter().enumerate() {
        if let Err(error) = rename(from, to) {
            for (_, from, to) in moves[..done].iter().rev() {
                // The first error is the one to report.
                let _ = rename(to, from);
            }
            return Err(WriteError::at(&folder.join(name))(error));
        }
    }
    for subfolder in leaving.iter().filter_map(|name| Some(name.rsplit_once('/')?.0)) {
        // This fails, as it should, unless the subfolder is now empty.
        let _ = fs::remove_dir(folder.join(subfolder));
    }
    Ok(())
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::rename(from, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_halfway_brings_the_earlier_files_back() {
        let [folder, new, old] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        fs::write(folder.path().join("a"), "earlier").unwrap();
        fs::write(folder.path().join("stale"), "earlier").unwrap();
        fs::write(new.path().join("a"), "later").unwrap();
        let arriving = ["missing".to_owned(), "a".to_owned()];
        assert!(swap(folder.path(), &["stale".to_owned()], &arriving, new.path(), old.path()).is_err());
        for name in ["a", "stale"] {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "earlier");
        }
    }
}
