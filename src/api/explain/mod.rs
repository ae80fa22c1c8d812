//! `explain`: which constructions give a treebank its shape, and which make two differ.
//!
//! ```
//! use treeshape::api::{Input, explain};
//!
//! let explanation = explain::Request::default().run(&[Input::paths(["treebanks/english.mrg"])])?;
//! assert!(explanation.contribution("english", "PP -> IN NP").unwrap() > 0.0); // it branches to the right
//! # Ok::<(), treeshape::api::Error>(())
//! ```

mod data;
mod figure;
mod report;

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::analyze::group_by;
use super::figures::groups::shared_folder;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
pub use crate::analysis::explain::Per;
use crate::analysis::explain::{Pass, Split};
use crate::measure::{self, Measure, Parts, Splitter};
use crate::read::{Reading, TreeSource};
use crate::report::{Report, Signature};
use crate::stats::{Unit, Units};

/// The flags of `explain`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The measure. Without it, `rogers_j` or, per relation, `mean_dependency_distance`.
    pub measure: Option<String>,
    /// What a construction is. Without it, a rule or, for a measure of arcs, a relation.
    pub per: Option<Per>,
    /// A key of the documents, such as `genre` or `year:100`, whose groups are each explained.
    pub by: Option<String>,
    /// How many constructions the tables for people show.
    pub top: usize,
    /// What is taken to be independent in intervals.
    pub unit: Unit,
    /// How trees are read and cleaned.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        Self { measure: None, per: None, by: None, top: 10, unit: Unit::default(), read: ReadRequest::default() }
    }
}

/// The result of `explain`.
#[derive(Clone, Debug)]
pub struct Explanation {
    measure: &'static Measure,
    per: Per,
    top: usize,
    /// One for each treebank or group.
    splits: Arc<[Split]>,
    /// What they are the groups of, if they are groups.
    grouped: Option<String>,
    /// What `search` must be given to see the same trees.
    paths: Vec<PathBuf>,
    flags: Vec<String>,
    notes: Notes,
    signature: Signature,
}

impl Request {
    /// Explains one treebank, its groups, or two treebanks and their difference.
    pub fn run(&self, inputs: &[Input]) -> Result<Explanation> {
        let (measure, splitter, per) = self.what_to_split()?;
        let by = group_by(self.by.as_deref())?;
        match inputs.len() {
            1 => {}
            2 if by.is_none() => {}
            2 => return Err(Error::usage("--by takes one treebank, whose groups it explains")),
            _ => return Err(Error::usage("explain takes one treebank or two; put several files in a folder")),
        }
        let mut notes = Notes::default();
        let inputs = Input::distinct(inputs, &mut notes)?;
        let mut treebanks = inputs.iter().map(|input| self.read.open(input)).collect::<Result<Vec<_>>>()?;
        let (mut splits, mut all_read) = (Vec::new(), Reading::default());
        let pass = Pass { splitter: &splitter, per, unit: self.unit };
        let gathered = if let [first, second] = &mut treebanks[..] {
            first.spool()?;
            second.spool()?;
            pass.two([first, second])?.into()
        } else {
            vec![pass.one(&treebanks[0], by.as_ref())?]
        };
        for (input, (mut found, reading)) in inputs.iter().zip(gathered) {
            notes.read(input.name(), &reading);
            all_read.merge(&reading);
            // Only a measure of arcs can be without values.
            found.retain(|split| split.values() > 0);
            let Some(first) = found.first_mut() else {
                let (name, measure) = (input.name(), measure.name);
                return Err(Error::failed(format!("{name} has no arcs, and {measure} takes a dependency treebank")));
            };
            if by.is_none() {
                input.name().clone_into(&mut first.name);
            }
            splits.extend(found);
        }

        let cleaning = treebanks[0].cleaning();
        let units = Units::signature_of_several(splits.iter().map(|split| &split.units));
        let mut signature = Signature::default().with_reading(&all_read, cleaning);
        signature = signature.with("measure", measure.name).with("per", <&str>::from(per));
        if let Some(by) = &by {
            signature = signature.with("by", by);
        }
        if splits[0].is_paired {
            signature = signature.with("sentences", "paired");
        }
        Ok(Explanation {
            measure,
            per,
            top: self.top,
            splits: splits.into(),
            grouped: by.map(|by| format!("{} by {by}", inputs[0].name())),
            paths: inputs.into_iter().flat_map(|input| input.paths).collect(),
            flags: self.read.flags(cleaning),
            notes,
            signature: signature.with("unit", units),
        })
    }

    fn what_to_split(&self) -> Result<(&'static Measure, Splitter, Per)> {
        let default = if self.per == Some(Per::Relation) { "mean_dependency_distance" } else { "rogers_j" };
        let measure = Measure::named(self.measure.as_deref().unwrap_or(default)).map_err(Error::usage)?;
        let name = measure.name;
        let Some(splitter) = Splitter::new(measure) else {
            let others = measure::names(Splitter::measures());
            return Err(Error::usage(format!("explain cannot split {name}; it takes {others}")));
        };
        let (usual, advice) = match splitter.parts() {
            Parts::Phrases => (Per::Rule, "phrases, so it takes --per rule or --per label"),
            Parts::Arcs => (Per::Relation, "arcs, so it takes --per relation"),
        };
        let per = self.per.unwrap_or(usual);
        if per.parts() != splitter.parts() {
            return Err(Error::usage(format!("{name} is a sum over {advice}")));
        }
        Ok((measure, splitter, per))
    }
}

impl Explanation {
    /// A construction's part of the mean of the treebank or group with this name. It is 0 if it does not occur there.
    pub fn contribution(&self, treebank: &str, construction: &str) -> Option<f64> {
        Some(self.splits.iter().find(|split| split.name == treebank)?.contribution(construction))
    }

    /// How much a construction matters: for two treebanks to their difference, else wherever it matters most.
    fn weight(splits: &[Split], name: &str) -> f64 {
        match splits {
            [first, second] => first.contribution(name) - second.contribution(name),
            _ => splits
                .iter()
                .map(|split| split.contribution(name))
                .max_by(|a, b| a.abs().total_cmp(&b.abs()))
                .unwrap_or(0.0),
        }
    }

    /// All constructions with their weights, those that matter most first.
    fn ranked(splits: &[Split]) -> Vec<(&str, f64)> {
        let names: foldhash::HashSet<&str> =
            splits.iter().flat_map(|split| split.constructions.keys()).map(AsRef::as_ref).collect();
        let mut ranked: Vec<_> = names.into_iter().map(|name| (name, Self::weight(splits, name))).collect();
        ranked
            .sort_unstable_by(|(a, a_weight), (b, b_weight)| b_weight.abs().total_cmp(&a_weight.abs()).then(a.cmp(b)));
        ranked
    }
}

impl Outcome for Explanation {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        report::Overview::of(self).report(&self.paths)
    }

    fn illustrated_report(&self) -> Report {
        // A page is passed on to others, so it must not tell where its author keeps files.
        let private =
            |path: &PathBuf| path.file_name().filter(|_| path.is_absolute()).map_or(path.clone(), PathBuf::from);
        let overview = report::Overview::of(self);
        let mut report = overview.report(&self.paths.iter().map(private).collect::<Vec<_>>());
        let folder = shared_folder(self.splits.iter().map(|split| &split.name));
        report.figures.push(figure::bars(&overview, folder));
        folder.clone_into(&mut report.explorer.folder);
        report
    }
}
