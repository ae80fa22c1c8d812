//! `attach`: take PP-attachment cases from trees, train a model on them, and ask it.

mod tables;
mod train;

use std::io::Write;

pub use train::{ModelName, Sets, StartName, TrainRequest, TrialsRequest};

use super::{Error, Input, Notes, ReadRequest, Result, Tabulated};
use crate::attach::{AttachError, Attacher, parse_rows, write_examples};
use crate::report::{Signature, Table};
use crate::text::grouped;

impl From<AttachError> for Error {
    fn from(error: AttachError) -> Self {
        Self::failed(error)
    }
}

/// `attach extract`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExtractRequest {
    /// Makes each row's id the tree's file and line, and not its number.
    pub places: bool,
    /// How the trees are read.
    pub read: ReadRequest,
}

impl ExtractRequest {
    /// Writes the labelled quadruples of a treebank.
    pub fn run(&self, input: &Input, out: &mut (dyn Write + Send)) -> Result<Notes> {
        let ([nouns, verbs], reading) = write_examples(&self.read.open(input)?, self.places, out)?;
        reading.require_trees()?;
        let mut notes = Notes::of_reading(input.name(), &reading);
        let all = nouns + verbs;
        notes.say(format!(
            "{}: quadruples: {} ({} V, {} N)",
            input.name(),
            grouped(all),
            grouped(verbs),
            grouped(nouns)
        ));
        if all == 0 {
            notes.warn("a quadruple needs the Penn labels VP, NP and PP, and tags such as VBD, NN and IN");
        }
        Ok(notes)
    }
}

fn of_model(model_name: &str, table: Table) -> Tabulated {
    Tabulated { table, signature: Signature::default().with("model", model_name), notes: Notes::default() }
}

/// `attach predict`: the answer for each row of the texts, which come with their names.
pub fn predict(attacher: &Attacher, model_name: &str, texts: &[(String, String)]) -> Result<Tabulated> {
    let mut rows = Vec::new();
    for (name, text) in texts {
        rows.extend(parse_rows(name, text)?);
    }
    Ok(of_model(model_name, tables::predictions(attacher, &rows)))
}

/// `attach predict --neighbours`: the `top` words nearest to a word, in each part of speech.
pub fn neighbours(attacher: &Attacher, model_name: &str, word: &str, top: usize) -> Result<Tabulated> {
    Ok(of_model(model_name, tables::neighbours(word, &attacher.neighbours(word, top)?)))
}
