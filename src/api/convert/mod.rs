//! `convert`: the cleaned trees, written again.
//!
//! ```
//! use treeshape::api::{Input, convert};
//!
//! let tree: treeshape::Tree = "(S (N owls) (V hunt))".parse()?;
//! let (mut request, mut text) = (convert::Request::default(), Vec::new());
//! request.mirror = true;
//! request.run(&Input::trees("mine", [tree]), &mut text)?;
//! assert_eq!(text, b"(S (V hunt) (N owls))\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Write;

use super::{Error, Input, Notes, ReadRequest, Result};
use crate::text::counted;
use crate::tree::transform::Side;
use crate::write::{Conversion, Layout, StreamError};

/// How to reshape and write trees.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// What to write.
    pub to: Layout,
    /// Cuts the labels of phrases to their base.
    pub no_function_tags: bool,
    /// Splits phrases of three or more children toward this side.
    pub binarize: Option<Side>,
    /// Reverses the order of words, before binarising.
    pub mirror: bool,
    /// Writes each tree's id and a tab before it.
    pub ids: bool,
    /// How the trees are read.
    pub read: ReadRequest,
}

impl Request {
    /// Writes the trees of an input, and tells what was read.
    pub fn run(&self, input: &Input, out: &mut (dyn Write + Send)) -> Result<Notes> {
        let conversion = Conversion {
            strip_function_tags: self.no_function_tags,
            mirror: self.mirror,
            binarize: self.binarize,
            ids: self.ids,
            layout: self.to,
        };
        if self.to == Layout::Conllu && self.binarize.is_some() {
            return Err(Error::usage("--binarize splits phrases, and CoNLL-U has none"));
        }
        let (reading, losses) = conversion.write(&self.read.open(input)?, out)?;
        reading.require_trees()?;
        let mut notes = Notes::of_reading(input.name(), &reading);
        if losses.closed_gaps > 0 {
            let trees = counted(losses.closed_gaps, "tree", "trees");
            notes.warn(format!(
                "plain brackets cannot hold gaps, so they were closed in {trees}, which changes the order of words; \
                 --to discbracket keeps it"
            ));
        }
        if losses.failed_parses > 0 {
            let parses = counted(losses.failed_parses, "failed parse", "failed parses");
            notes.warn(format!("left out {parses}, which CoNLL-U cannot hold"));
        }
        Ok(notes)
    }
}

impl From<StreamError> for Error {
    fn from(error: StreamError) -> Self {
        match error {
            StreamError::Read(error) => Self::Read(error),
            StreamError::Write(error) => Self::Output(error),
            other => Self::failed(other),
        }
    }
}
