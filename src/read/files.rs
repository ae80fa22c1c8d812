//! One file of the input, wherever it is.

use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::format::{Opened, json_lines};
use super::input::{Decoded, Encoding, Reader, decode, peek};
use super::memory::{Memory, TreeList};
use super::{Dialect, ReadError};
use crate::parallel::JOB_WEIGHT;
use crate::tree::Tree;

/// The extensions that promise trees.
pub const TREE_EXTENSIONS: &[&str] =
    &["mrg", "ptb", "psd", "prd", "tree", "gld", "conllu", "conllx", "export", "discbracket"];
const PACKED_EXTENSIONS: [&str; 4] = ["gz", "zst", "xz", "bz2"];
const NOTICES: [&str; 4] = ["readme", "licence", "license", "copying"];

#[derive(Clone)]
enum Place {
    Path(PathBuf),
    Stdin,
    /// A pipe whose first bytes were looked at.
    Peeked(Arc<Mutex<Option<Reader>>>),
    Memory(Arc<[u8]>),
    Trees(Memory),
    /// A backup or a duplicate, which is named with this reason and not read.
    SetAside(&'static str),
    /// A copy of a pipe. It has no name, so that even a killed run leaves nothing behind.
    Spooled(Arc<Mutex<File>>),
}

/// One pass over a spooled copy, which other passes may share.
struct SpoolReader {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Read for SpoolReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&count| self.position += count as u64)
    }
}

/// One file of the input.
#[derive(Clone)]
pub struct InputFile {
    /// Its name as users know it.
    pub name: String,
    /// The folder in which it was found, unless it was named itself.
    pub folder: Option<Arc<str>>,
    place: Place,
    /// `None` for a pipe.
    size: Option<u64>,
    /// `None` unless it is a regular file on disk.
    pub(super) identity: Option<Identity>,
}

/// What all names of one file have in common.
#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(_path: &Path, found: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    Some((found.dev(), found.ino()))
}

#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(not(unix))]
fn identity(path: &Path, _found: &Metadata) -> Option<Identity> {
    path.canonicalize().ok()
}

impl InputFile {
    fn new(name: &str, place: Place, size: Option<u64>) -> Self {
        Self { name: name.to_owned(), folder: None, place, size, identity: None }
    }

    /// A file that the user named; `-` is standard input.
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self::new("<stdin>", Place::Stdin, None);
        }
        let found = path.metadata().ok().filter(Metadata::is_file);
        let file = Self::new(&path.to_string_lossy(), Place::Path(path.to_owned()), found.as_ref().map(Metadata::len));
        Self { identity: found.and_then(|found| identity(path, &found)), ..file }
    }

    /// Bytes in memory, under a name for messages.
    pub fn in_memory(name: &str, bytes: &[u8]) -> Self {
        Self::new(name, Place::Memory(bytes.into()), Some(bytes.len() as u64))
    }

    /// Finished trees of a dialect, with `None` for a failed parse, under a name for messages.
    pub fn of_trees(name: &str, trees: Arc<[Option<Tree>]>, dialect: Arc<Dialect>) -> Self {
        Self::of_memory(name, Memory::Finished(TreeList { trees, dialect }))
    }

    /// The same, in the dialect that suits the first of them.
    pub(crate) fn of_built_trees(name: &str, trees: Arc<[Option<Tree>]>) -> Self {
        let dialect = trees.iter().flatten().next().map_or_else(Dialect::penn, super::dialect_suiting);
        Self::of_trees(name, trees, dialect)
    }

    pub(super) fn of_memory(name: &str, trees: Memory) -> Self {
        Self::new(name, Place::Trees(trees), Some(0))
    }

    pub(super) fn trees(&self) -> Option<&Memory> {
        if let Place::Trees(list) = &self.place { Some(list) } else { None }
    }

    /// Why it is passed over without a look at its content.
    pub(crate) fn reason_to_skip(&self) -> Option<&'static str> {
        match self.place {
            Place::SetAside(why) => Some(why),
            _ => self.is_notice().then_some("it is a README or a licence"),
        }
    }

    /// The same file, to be named with this reason and not read.
    pub(super) fn set_aside(self, why: &'static str) -> Self {
        Self { place: Place::SetAside(why), folder: None, size: Some(0), ..self }
    }

    pub(crate) fn is_set_aside(&self) -> bool {
        matches!(self.place, Place::SetAside(_))
    }

    /// Where it is, if it is on disk.
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Place::Path(path) = &self.place { Some(path) } else { None }
    }

    /// Whether it is a treebank, even one that is faulty or is refused.
    pub(crate) fn seems_to_hold_trees(&self) -> bool {
        if self.is_notice() {
            return false;
        }
        // In a folder, only a file that opens with a tree is read, unless its name promises trees.
        let found = Self { folder: Some("".into()), ..self.clone() };
        match super::format::open(&found, &super::ReadOptions::default()) {
            Ok(Opened::Trees { .. }) | Err(ReadError::AmbiguousDialect { .. }) => true,
            Ok(Opened::Blank(_)) => false,
            Ok(Opened::Other(_)) | Err(_) => {
                let head = found.clone().peek_text(JOB_WEIGHT as u64, None).unwrap_or_default();
                found.must_be_trees() || json_lines::has_trees(&head)
            }
        }
    }

    /// Its length in bytes; `None` for a pipe, which can be read only once.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Opens it, without decompressing.
    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.place {
            // The looks at its first bytes then cost one call to the system, not one each.
            Place::Path(path) => Box::new(io::BufReader::new(File::open(path)?)),
            Place::Stdin => Box::new(io::stdin()),
            Place::Peeked(pipe) => {
                let unread = pipe.lock().unwrap_or_else(PoisonError::into_inner).take();
                unread.ok_or_else(|| io::Error::other("a pipe can be read only once"))?
            }
            Place::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Place::Trees(_) | Place::SetAside(_) => Box::new(io::empty()),
            Place::Spooled(copy) => Box::new(SpoolReader { file: copy.clone(), position: 0 }),
        })
    }

    /// Opens it as bytes, decompressed and, after a UTF-16 byte-order mark, turned into UTF-8.
    pub fn open_decoded(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(self.open_text(None)?.reader)
    }

    pub(crate) fn open_text(&self, encoding: Option<Encoding>) -> io::Result<Decoded> {
        decode(self.open()?, encoding)
    }

    /// The start of its text, or as much of that as can be decoded.
    pub(crate) fn peek_text(&mut self, length: u64, encoding: Option<Encoding>) -> Result<Vec<u8>, ReadError> {
        // Enough for a whole block of any compressed format.
        const STORED: u64 = 1 << 20;
        let (stored, mut text) = (Cursor::new(self.peek(STORED)?), Vec::new());
        // A fault in the stream is for the real reading to report.
        let _ =
            decode(Box::new(stored), encoding).and_then(|decoded| decoded.reader.take(length).read_to_end(&mut text));
        Ok(text)
    }

    /// Its first bytes, as they are stored. Even a pipe can still be read from its start afterwards.
    pub fn peek(&mut self, length: u64) -> Result<Vec<u8>, ReadError> {
        let (head, whole) = self.open().and_then(|reader| peek(reader, length)).map_err(ReadError::io(&self.name))?;
        if self.size.is_none() {
            self.place = Place::Peeked(Arc::new(Mutex::new(Some(whole))));
        }
        Ok(head)
    }

    /// Copies a pipe to a temporary file, so that it can be read again.
    pub fn spool(&mut self) -> Result<(), ReadError> {
        if self.size.is_none() {
            let copy = || {
                let mut copy = tempfile::tempfile()?;
                Ok((io::copy(&mut self.open()?, &mut copy)?, copy))
            };
            let (size, copy) = copy().map_err(ReadError::io(&self.name))?;
            (self.size, self.place) = (Some(size), Place::Spooled(Arc::new(Mutex::new(copy))));
        }
        Ok(())
    }

    /// The name without folder and extensions.
    pub fn stem(&self) -> String {
        unpacked_name(Path::new(&self.name)).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn has_extension(&self, wanted: &str) -> bool {
        unpacked_name(Path::new(&self.name)).extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    }

    /// Whether it is meant to hold trees, so that other text in it is an error.
    pub(super) fn must_be_trees(&self) -> bool {
        self.folder.is_none() || TREE_EXTENSIONS.iter().any(|extension| self.has_extension(extension))
    }

    /// Whether it is no part of the treebank, whatever it holds: a README or a licence may quote trees.
    pub(crate) fn is_notice(&self) -> bool {
        let stem = self.stem().to_lowercase();
        let is_named_so = stem.split(|c: char| !c.is_alphabetic()).any(|word| NOTICES.contains(&word));
        self.is_set_aside() || (is_named_so && !self.must_be_trees())
    }
}

/// Whether a name says that its file is compressed.
pub fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|found| PACKED_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The name without its folder, and without the extension of a compressed file.
fn unpacked_name(path: &Path) -> &Path {
    let name = if is_packed(path) { path.file_stem() } else { path.file_name() };
    Path::new(name.unwrap_or_default())
}

/// The extension of what a file holds, in lower case: `mrg` for `a.MRG.gz`.
pub fn unpacked_extension(path: &Path) -> Option<String> {
    Some(unpacked_name(path).extension()?.to_string_lossy().to_lowercase())
}

/// What results call the treebank at a path: the file's or folder's stem.
pub fn name_of(path: &Path) -> String {
    let full = path.canonicalize().ok().filter(|_| path.file_name().is_none());
    let stem = InputFile::named(full.as_deref().unwrap_or(path)).stem();
    stem.trim_start_matches(['@', '<']).trim_end_matches('>').to_owned()
}
