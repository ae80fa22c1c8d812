//! Trees as text. What is written in brackets reads back as the same tree.

mod brackets;
mod conllu;
mod convert;
mod discbracket;
mod file;
mod layout;

use std::io;

pub(crate) use brackets::{FAILED_PARSE, push_id, with_escaped_brackets};
pub(crate) use convert::Conversion;
pub(crate) use file::PendingFile;
pub use file::WriteError;
pub use layout::Layout;
pub(crate) use layout::{push_subtree, push_tree};

use crate::read::ReadError;

/// Why a stream of trees or rows could not be written to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StreamError {
    /// The input is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output is at fault.
    #[error("cannot write the output")]
    Write(#[from] io::Error),
    /// The tree at this place was to be written as CoNLL-U, but has phrases and no dependencies.
    #[error("the tree at {0} has no heads, so it cannot be written as CoNLL-U; --to discbracket takes any tree")]
    NoHeads(String),
}
