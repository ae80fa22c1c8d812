//! Trees as text. What is written in brackets reads back as the same tree.

mod brackets;
mod conllu;
mod convert;
mod discbracket;
mod file;
mod layout;

use std::io;

pub(crate) use brackets::{FAILED_PARSE, push_id, with_escaped_brackets};
pub use convert::Conversion;
pub(crate) use file::PendingFile;
pub use file::WriteError;
pub use layout::Layout;
pub(crate) use layout::{push_subtree, push_tree};

use crate::read::{self, Entry, Origin, ReadError, Reading, TreeSource};

/// Why a stream of trees or rows could not be written to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The input is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output is at fault.
    #[error("cannot write the output")]
    Write(#[from] io::Error),
    /// A huge tree has so many matches that repeating it for each would not end.
    #[error(
        "the matches in one tree of {0} would pass the limit of 256 MiB of text; use --count, --top or --max-leaves"
    )]
    TooMuchText(String),
    /// The tree at this place was to be written as CoNLL-U, but has phrases and no dependencies.
    #[error("the tree at {0} has no heads, so it cannot be written as CoNLL-U; --to discbracket takes any tree")]
    NoHeads(String),
}

/// Renders every entry as text on all threads, and writes the texts in input order.
pub(crate) fn stream<State: Send>(
    source: &dyn TreeSource,
    init: impl Fn() -> State + Sync,
    render: impl Fn(&mut State, &mut Vec<u8>, Entry, Origin) + Sync,
    out: &mut (dyn io::Write + Send),
) -> Result<Reading, StreamError> {
    let (_, reading) = read::scan(source, init, render, |text, _| Ok::<(), StreamError>(out.write_all(&text)?))?;
    out.flush()?;
    Ok(reading)
}

/// Writes every tree of a source on a line of its own, and `(())` for each failed parse.
pub fn write_trees(source: &dyn TreeSource, out: &mut (dyn io::Write + Send)) -> Result<Reading, StreamError> {
    Conversion::default().write(source, out)
}
