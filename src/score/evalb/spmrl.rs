//! The variant that the SPMRL shared tasks use, and that benepar calls for languages other than English.
//!
//! It deletes no token, cuts tags as well as labels, also at `#`, and has a few more options.

/// Which summary ends the report. Only the command line offers the choice.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Summary {
    /// EVALB's.
    #[default]
    Full,
    /// One line on all sentences (`-L`).
    Compact,
    /// One line on the sentences up to the cut-off length (`-l`).
    CompactShort,
}

/// Its own options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spmrl {
    /// The line after which it stops (`-K`).
    pub last_line: Option<u64>,
    /// Whether a sentence without a parse counts against recall (`-X`).
    pub counts_skipped: bool,
    #[cfg(feature = "cli")]
    pub summary: Summary,
    /// Whether the full summary names the files (`-V`).
    pub names_files: bool,
    /// The names of the gold file and the test file.
    pub files: [String; 2],
}

#[cfg(feature = "cli")]
impl Spmrl {
    /// Takes the number after `-K`. At least one line is always scored, and -1 means all.
    pub fn stop_after(&mut self, line: i32) {
        self.last_line = (line != -1).then_some(line.max(1) as u64);
    }
}
