//! Why a request fails.

use std::fmt::Display;
use std::io;

use crate::read::ReadError;
use crate::report::FolderError;
use crate::write::WriteError;

/// The result of a request.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request fails. Messages name options as the command line spells them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request itself is wrong, whatever the input.
    #[error("{0}")]
    Usage(String),
    /// The input cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A file cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The caller's writer failed.
    #[error("cannot write the output")]
    Output(#[from] io::Error),
    /// The input was read, but does not allow what was asked. The command's own error is inside.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

impl From<FolderError> for Error {
    fn from(error: FolderError) -> Self {
        match error {
            FolderError::Write(error) => Self::Write(error),
            FolderError::Taken(_) => Self::usage(error),
            FolderError::Png(_) => Self::failed(error),
        }
    }
}

impl Error {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn failed(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Failed(error.into())
    }
}
