//! Trees that a program hands over: finished ones, or ones that are yet to be cleaned.

mod list;
mod stand_ins;
mod text;

use std::sync::Arc;

pub use list::TreeList;
pub use text::{TreeText, TreeTextError};

use super::format::{self, Opened};
use super::{Dialect, InputFile, ReadError, ReadOptions};

/// What stands in place of a file.
#[derive(Clone)]
pub enum Memory {
    Finished(TreeList),
    /// What a [`TreeText`] wrote.
    Written {
        text: Arc<InputFile>,
        is_untagged: bool,
    },
}

impl Memory {
    /// Starts a pass.
    pub fn open(&self, options: &ReadOptions) -> Result<Opened, ReadError> {
        let (text, is_untagged) = match self {
            Self::Finished(list) => return Ok(list.open(options.dialect.as_ref())),
            Self::Written { text, is_untagged } => (text, *is_untagged),
        };
        let mut options = ReadOptions { encoding: None, ..options.clone() };
        if is_untagged && options.dialect.is_none() {
            options.dialect = Dialect::built_in("untagged");
        }
        Ok(match format::open(text, &options)? {
            Opened::Trees { dialect, cutter } => {
                Opened::Trees { dialect, cutter: Box::new(stand_ins::Restored(cutter)) }
            }
            other => other,
        })
    }
}
