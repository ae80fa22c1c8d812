//! `attach`: take PP-attachment cases from trees, train a model on them, and ask it.

mod tables;
mod train;

use std::io::Write;

use serde::Deserialize;
pub use train::{ModelName, Sets, StartName, TrainRequest, TrialsRequest};

use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::attach::{AttachError, Attacher, parse_rows, write_examples};
use crate::report::{Report, Signature, Table};
use crate::text::grouped;

impl From<AttachError> for Error {
    fn from(error: AttachError) -> Self {
        Self::failed(error)
    }
}

/// A table of accuracies, answers or neighbours.
#[derive(Clone, Debug)]
pub struct Findings {
    table: Table,
    signature: Signature,
    notes: Notes,
}

impl Outcome for Findings {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        Report::of_table(self.table.clone(), self.signature.clone())
    }
}

/// `attach extract`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExtractRequest {
    /// Makes each row's id the tree's file and line, and not its number.
    pub places: bool,
    /// How the trees are read.
    #[serde(flatten)]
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

fn findings_of_model(model_name: &str, table: Table) -> Findings {
    Findings { table, signature: Signature::default().with("model", model_name), notes: Notes::default() }
}

/// `attach predict`: the answer for each row of the texts, which come with their names.
pub fn predict(attacher: &Attacher, model_name: &str, texts: &[(String, String)]) -> Result<Findings> {
    let mut rows = Vec::new();
    for (name, text) in texts {
        rows.extend(parse_rows(name, text)?);
    }
    Ok(findings_of_model(model_name, tables::predictions(attacher, &rows)))
}

/// `attach predict --neighbours`: the `top` words nearest to a word, in each part of speech.
pub fn neighbours(attacher: &Attacher, model_name: &str, word: &str, top: usize) -> Result<Findings> {
    Ok(findings_of_model(model_name, tables::neighbours(word, &attacher.neighbours(word, top)?)))
}
