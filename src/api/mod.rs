//! Each command as a request and its result. The command line and Python are two thin fronts on this module.
//!
//! A command's `Request` has a field for each flag, under the flag's name and with its default. `run` takes one or
//! more [`Input`]s and gives a result that owns all that it found. As an [`Outcome`] it has [`Notes`] on what was read,
//! and a [`Report`] of tables and figures. Commands that stream rows or trees take a writer too.
//!
//! ```
//! use treeshape::api::{Input, Outcome, analyze};
//! use treeshape::report::Format;
//!
//! let mut request = analyze::Request::default();
//! request.read.no_punct = true;
//! let result = request.run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert!(result.report().render(Format::Csv).contains("tree,rogers_j,100,"));
//! # Ok::<(), treeshape::api::Error>(())
//! ```

pub mod analyze;
#[cfg(feature = "models")]
pub mod attach;
pub mod baseline;
pub mod check;
pub mod compare;
pub mod convert;
pub mod count;
pub mod draw;
mod error;
pub mod eval;
pub mod evalb;
pub mod explain;
pub(crate) mod figures;
pub mod fit;
pub mod generate;
mod input;
pub mod measure;
mod notes;
#[cfg(feature = "models")]
pub mod parser;
mod reading;
pub(crate) mod saving;
pub mod search;
pub mod selection;
#[cfg(feature = "models")]
mod tabulated;
#[cfg(feature = "models")]
pub mod translate;

pub use error::{Error, Result};
pub use input::Input;
pub use notes::{Note, NoteKind, Notes};
pub use reading::ReadRequest;
pub use saving::{FileKind, missing_glyphs, save_file};
#[cfg(feature = "models")]
pub use tabulated::Tabulated;

use crate::report::Report;

/// The result of a command that reports.
pub trait Outcome {
    /// What users should know beside the numbers.
    fn notes(&self) -> &Notes;

    /// Its tables.
    fn report(&self) -> Report;

    /// Its tables, and also the figures, views and examples that a folder and its page need.
    fn illustrated_report(&self) -> Report {
        self.report()
    }
}
