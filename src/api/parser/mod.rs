//! `parser`: train a connectionist parser, parse with it, trace it on one sentence, or run seeded trials.

mod networks;
mod parse;
mod projection;
mod trace;
mod train;
mod trial_tables;
mod trials;

pub use crate::parser::input::Content;
pub use networks::NetworkRequest;
pub use parse::ParseRequest;
pub use trace::{Traced, trace};
pub use train::{Event, ParserKind, TrainRequest};
pub use trials::{TrialKind, Trials, TrialsRequest};

use super::Error;
use super::generate::load_grammar;
use crate::parser::TrainError;
use crate::parser::trials::TrialError;

impl From<TrainError> for Error {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Design(_) => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}

impl From<TrialError> for Error {
    fn from(error: TrialError) -> Self {
        match error {
            TrialError::Train(error) => error.into(),
            TrialError::Overlap => Self::usage(error),
            _ => Self::failed(error),
        }
    }
}
