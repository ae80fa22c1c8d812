//! The record of which files in a folder treeshape wrote, and with which command.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::saved::Kind;

/// Its name in the folder.
pub const NAME: &str = ".treeshape";

const KIND: Kind = Kind { name: "folder", version: 1 };

/// One file as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Written {
    pub command: String,
    /// The CRC-32 of its bytes, which shows whether someone has changed it since.
    pub checksum: u32,
}

/// The files by their path inside the folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest(pub BTreeMap<String, Written>);

impl Manifest {
    /// A folder's record, if it has a sound one.
    pub fn of(folder: &Path) -> Option<Self> {
        let mut manifest: Self = KIND.read_json(&std::fs::read(folder.join(NAME)).ok()?).ok()?;
        // What it lists may be deleted, so nothing outside the folder is taken on its word.
        manifest.0.retain(|name, _| Path::new(name).components().all(|part| matches!(part, Component::Normal(_))));
        Some(manifest)
    }

    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        KIND.write_json(self, serde_json::ser::PrettyFormatter::new(), out)
    }

    /// Whether this file of the folder is still as treeshape wrote it.
    pub fn vouches_for(&self, folder: &Path, name: &str) -> bool {
        self.0
            .get(name)
            .is_some_and(|written| checksum_of(&folder.join(name)).is_ok_and(|found| found == written.checksum))
    }
}

/// The CRC-32 of a file.
pub fn checksum_of(path: &Path) -> io::Result<u32> {
    let mut reader = flate2::CrcReader::new(std::fs::File::open(path)?);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
