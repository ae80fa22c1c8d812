//! What a command has to say beside its result.

use std::fmt;

use crate::read::Reading;
use crate::text::counted;

/// How many skipped files are named before the rest are only counted.
const NAMED_SKIPS: usize = 20;

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// An account of what was read, removed or done.
    Account,
    /// The result may not be what was meant.
    Warning,
}

/// One line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// What it says.
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            NoteKind::Account => out.write_str(&self.text),
            NoteKind::Warning => write!(out, "warning: {}", self.text),
        }
    }
}

/// A command's notes, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<Note>);

impl Notes {
    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = &Note> {
        self.0.iter()
    }

    /// The account of reading one treebank.
    pub(crate) fn of_reading(name: &str, reading: &Reading) -> Self {
        let mut notes = Self::default();
        notes.read(name, reading);
        notes
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.0.push(Note { kind: NoteKind::Account, text: text.into() });
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.0.push(Note { kind: NoteKind::Warning, text: text.into() });
    }

    /// Says what was read of a treebank, and what was removed.
    pub(crate) fn read(&mut self, name: &str, reading: &Reading) {
        let (files, dialects) = (counted(reading.files, "file", "files"), reading.dialects.join(", "));
        self.say(format!("{name}: read {} from {files} (dialect {dialects})", reading.tally.describe_kept()));
        self.say(format!("{name}: removed {}", reading.tally.describe_removed()));
        if let Some(filter) = &reading.filter {
            self.say(format!("{name}: kept only the documents with {filter}"));
        }
        for (file, why) in reading.skipped_files.iter().take(NAMED_SKIPS) {
            self.say(format!("{name}: skipped {file}: {why}"));
        }
        let unnamed = reading.skipped_files.len().saturating_sub(NAMED_SKIPS);
        if unnamed > 0 {
            self.say(format!("{name}: skipped {unnamed} more files; `treeshape check` names them all"));
        }
    }

    /// The notes as lines, as a report's preamble has them.
    pub(crate) fn lines(&self) -> Vec<String> {
        self.iter().map(Note::to_string).collect()
    }
}
