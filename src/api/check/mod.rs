//! `check`: every fault of a treebank, what cleaning removes from it, and its labels.
//!
//! ```
//! use treeshape::api::{Input, check};
//!
//! let checked = check::Request::default().run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert_eq!(checked.fault_count, 0);
//! # Ok::<(), treeshape::api::Error>(())
//! ```

use serde::Deserialize;

use super::{Input, Notes, Outcome, ReadRequest, Result, selection};
use crate::analysis::Categories;
use crate::analysis::check::{Findings, check};
use crate::read::tally::note_on_uncategorised;
use crate::read::{Cleaning, ReadError, Reading};
use crate::report::{Report, Signature, Table};
use crate::text::counted;

pub use crate::analysis::check::LabelCount;

/// What to check for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The categories into which labels are sorted; the dialect's, if there are none.
    pub categories: Option<String>,
    /// How the trees are read.
    #[serde(flatten)]
    pub read: ReadRequest,
}

/// What a check found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The number of faults, in trees and in whole files.
    pub fault_count: u64,
    /// The faults, unless [`Request::run_reporting`] handed them out.
    pub faults: Vec<ReadError>,
    /// What was read and removed.
    pub reading: Reading,
    /// The base labels of phrases, commonest first.
    pub labels: Vec<LabelCount>,
    cleaning: Cleaning,
    notes: Notes,
}

impl Request {
    /// Checks a treebank, and keeps its faults in the result.
    pub fn run(&self, input: &Input) -> Result<Checked> {
        let mut faults = Vec::new();
        let checked = self.run_reporting(input, |fault| {
            faults.push(fault);
            Ok(())
        })?;
        Ok(Checked { faults, ..checked })
    }

    /// Checks a treebank, and hands each fault to `report`: those of trees in order, then those of whole files.
    pub fn run_reporting(&self, input: &Input, report: impl FnMut(ReadError) -> Result<()> + Send) -> Result<Checked> {
        let categories = selection::categories(self.categories.as_deref())?;
        let treebank = self.read.open(input)?;
        let Findings { reading, fault_count, labels } = check(&treebank, &categories, report)?;
        let mut notes = account(input.name(), fault_count, &reading);
        if categories == Categories::OfDialect {
            let uncategorised = labels.iter().filter(|found| found.categories.is_empty());
            let counts = uncategorised.map(|found| (found.label.clone(), found.count)).collect();
            if let Some(note) = note_on_uncategorised(&counts, reading.tally.phrases) {
                notes.say(format!("{}: {note}", input.name()));
            }
        }
        Ok(Checked { fault_count, faults: Vec::new(), reading, labels, cleaning: treebank.options.cleaning, notes })
    }
}

fn account(name: &str, fault_count: u64, reading: &Reading) -> Notes {
    let mut notes = Notes::default();
    notes.say(format!("{name}: {}", counted(fault_count, "fault", "faults")));
    if reading.files > 0 {
        // Other commands name only the first few files that they skip.
        notes.read(name, &Reading { skipped_files: Vec::new(), ..reading.clone() });
        for (file, why) in &reading.skipped_files {
            notes.say(format!("{name}: skipped {file}: {why}"));
        }
    }
    notes
}

impl Outcome for Checked {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        let mut table = Table::new("labels", "Base labels of phrases", ["label", "phrases", "category"]);
        for found in &self.labels {
            table.row([found.label.as_str().into(), found.count.into(), found.categories.join("+").into()]);
        }
        // Faults were listed, and not skipped on request.
        let mut reading = self.reading.clone();
        reading.tally.malformed = 0;
        Report::of_table(table, Signature::default().with_reading(&reading, self.cleaning))
    }
}
