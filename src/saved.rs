//! What all saved files share: each names its kind and format version, and is checked for both.

use std::io;
use std::sync::LazyLock;

use regex::bytes::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// How far into a file its kind must be named.
pub(crate) const HEAD: usize = 4096;

/// A kind of saved file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    /// Lowercase words joined by hyphens, such as `profile`. Files spell it `treeshape/profile`.
    pub name: &'static str,
    /// The format version that this release writes.
    pub version: u32,
}

/// Why a saved file cannot be used. Callers add the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// It does not say that treeshape wrote it.
    #[error("this is not a {expected} file saved by treeshape")]
    Foreign {
        /// The kind that was needed.
        expected: &'static str,
    },
    /// It is one of ours, of another kind.
    #[error("this is a saved {found}, but a {expected} is needed here")]
    WrongKind {
        /// The kind that it names.
        found: String,
        /// The kind that was needed.
        expected: &'static str,
    },
    /// A later release wrote it.
    #[error("it has format version {found}, and this release reads up to version {known}; upgrade treeshape")]
    UnknownVersion {
        /// The version that it names.
        found: u32,
        /// The version that this release reads.
        known: u32,
    },
    /// It is cut short, altered or inconsistent.
    #[error("the file is damaged: {0}")]
    Damaged(String),
}

impl SavedError {
    /// A [`SavedError::Damaged`] with this reason.
    pub fn damaged(reason: impl ToString) -> Self {
        Self::Damaged(reason.to_string())
    }
}

/// The kind that a file names near its start, whatever its format.
pub(crate) fn kind_named_in(bytes: &[u8]) -> Option<&str> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""kind": ?"treeshape/([a-z-]+)""#).expect("a valid pattern"));
    let head = &bytes[..bytes.len().min(HEAD)];
    // Most files are treebanks, which need not pay for compiling the pattern.
    memchr::memmem::find(head, b"\"treeshape/")?;
    std::str::from_utf8(TAG.captures(head)?.get(1)?.as_bytes()).ok()
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    kind: String,
    version: u32,
    content: &'a T,
}

impl Kind {
    /// The value of the `kind` key in a file's JSON or metadata.
    pub fn tag(self) -> String {
        format!("treeshape/{}", self.name)
    }

    /// Checks that a file names this kind.
    pub fn check(self, bytes: &[u8]) -> Result<(), SavedError> {
        match kind_named_in(bytes) {
            Some(found) if found == self.name => Ok(()),
            Some(found) => Err(SavedError::WrongKind { found: found.to_owned(), expected: self.name }),
            None => Err(SavedError::Foreign { expected: self.name }),
        }
    }

    /// Checks that this release reads the version that a file names: its own, or any earlier one.
    pub fn check_version(self, found: u32) -> Result<(), SavedError> {
        if (1..=self.version).contains(&found) {
            Ok(())
        } else {
            Err(SavedError::UnknownVersion { found, known: self.version })
        }
    }

    /// Writes `content` as JSON under this kind and version.
    pub fn write_json(
        self,
        content: &impl Serialize,
        layout: impl serde_json::ser::Formatter,
        out: impl io::Write,
    ) -> io::Result<()> {
        let envelope = Envelope { kind: self.tag(), version: self.version, content };
        Ok(envelope.serialize(&mut serde_json::Serializer::with_formatter(out, layout))?)
    }

    /// Reads what [`Kind::write_json`] wrote in any release, with the format version that it names.
    ///
    /// A field that a later version added must have a default, which the caller then brings up to date.
    pub fn read_versioned_json<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<(T, u32), SavedError> {
        #[derive(Deserialize)]
        struct Version {
            version: u32,
        }
        #[derive(Deserialize)]
        struct Content<T> {
            content: T,
        }
        self.check(bytes)?;
        let version = serde_json::from_slice::<Version>(bytes).map_err(SavedError::damaged)?.version;
        self.check_version(version)?;
        Ok((serde_json::from_slice::<Content<T>>(bytes).map_err(SavedError::damaged)?.content, version))
    }

    /// Reads a kind of file whose versions all mean the same.
    pub fn read_json<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, SavedError> {
        Ok(self.read_versioned_json(bytes)?.0)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::ser::CompactFormatter;

    use super::*;

    #[test]
    fn other_kinds_versions_and_damage_are_told_apart() {
        let kind = Kind { name: "note", version: 1 };
        let mut file = Vec::new();
        kind.write_json(&[1, 2], CompactFormatter, &mut file).unwrap();
        let read = |kind: Kind, bytes: &[u8]| kind.read_json::<Vec<u8>>(bytes);
        assert_eq!(read(kind, &file).unwrap(), [1, 2]);
        assert!(matches!(read(Kind { name: "other", ..kind }, &file), Err(SavedError::WrongKind { .. })));
        let (later, mut later_file) = (Kind { version: 2, ..kind }, Vec::new());
        later.write_json(&[1, 2], CompactFormatter, &mut later_file).unwrap();
        assert_eq!(later.read_versioned_json::<Vec<u8>>(&file).unwrap(), (vec![1, 2], 1));
        assert!(matches!(read(kind, &later_file), Err(SavedError::UnknownVersion { .. })));
        assert!(matches!(read(kind, &file[..file.len() - 3]), Err(SavedError::Damaged(_))));
        assert!(matches!(read(kind, b"(S (N a))"), Err(SavedError::Foreign { .. })));
    }
}
