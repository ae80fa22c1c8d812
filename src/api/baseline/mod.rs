//! `baseline`: a treebank against random trees that were fitted to it.

mod figures;
mod groups;
mod report;

use serde::Deserialize;

use super::analyze::{check_bins, corpus, group_by};
use super::figures::Evidence;
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, Outcome, ReadRequest, Result};
use crate::analysis::GroupBy;
use crate::analysis::baseline::{Baseline, BaselineOptions, Model, Partition, baseline};
use crate::analysis::compare::{CompareOptions, Comparison};
use crate::analysis::rows::Outlook;
use crate::measure::{Measure, Needs};
use crate::random::Kind;
use crate::read::Reading;
use crate::report::Report;
use crate::stats::Unit;

/// The most groups, each of which takes as long as a treebank.
const MOST_GROUPS: usize = 200;

/// The flags of `baseline`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Gives each value of a key, such as `language`, or each bin of a number, its own models.
    pub by: Option<String>,
    /// The names of the models, or `all`. None means `yule` or, for a dependency treebank, the three word orders.
    pub model: Vec<String>,
    /// How many trees each model draws. Without it, 100,000, or fewer if they are huge.
    pub count: Option<u64>,
    /// The share of the trees that is kept from the models, and compared with theirs.
    pub holdout: Option<f64>,
    /// Makes the Yule models stop at exactly the length that was drawn.
    pub exact_length: bool,
    /// This many equal bins up to the largest value, in place of the fixed ones.
    pub bins: Option<u32>,
    /// A category with fewer phrases is left out.
    pub min_count: u64,
    /// What is taken to be independent among the real trees.
    pub unit: Unit,
    /// Also gathers what only [`Outcome::illustrated_report`] needs, such as example sentences.
    pub pictures: bool,
    /// The seed.
    pub seed: u64,
    /// The measures and categories.
    #[serde(flatten)]
    pub selection: SelectionRequest,
    /// How trees are read and cleaned.
    #[serde(flatten)]
    pub read: ReadRequest,
}

impl Default for Request {
    fn default() -> Self {
        let CompareOptions { bins, min_count, unit, seed, .. } = CompareOptions::default();
        Self {
            by: None,
            model: Vec::new(),
            count: None,
            holdout: None,
            exact_length: false,
            bins,
            min_count,
            unit,
            pictures: false,
            seed,
            selection: SelectionRequest::default(),
            read: ReadRequest::default(),
        }
    }
}

/// The result of `baseline`.
pub struct Baselines {
    name: String,
    /// The key of the groups, and what was read of them all.
    grouped: Option<(GroupBy, Reading)>,
    /// One for each group, or one in all.
    each: Vec<Baseline>,
    options: BaselineOptions,
    evidence: Option<Evidence>,
    notes: Notes,
}

impl Request {
    /// Fits the models, draws their trees and compares them with the treebank, which is read several times.
    pub fn run(&self, input: &Input) -> Result<Baselines> {
        let (mut options, by) = (self.options()?, group_by(self.by.as_deref())?);
        let mut treebank = self.read.open(input)?;
        treebank.spool()?;
        let (outlook, _) = Outlook::of(&treebank);
        options.models = self.models(outlook.has == Needs::Heads)?;
        let unfit = self.drop_unfit_measures(&mut options)?;
        let (name, mut each, mut grouped) = (input.name().to_owned(), Vec::new(), None);
        if let Some(by) = by.map(|by| by.at_most(MOST_GROUPS)) {
            let (partition, reading) = Partition::of(&treebank, &by)?;
            for (place, group) in partition.names.iter().enumerate() {
                let found = partition.with_part(&treebank, place, |part| baseline(group, part, &options));
                each.push(found.map_err(|error| Error::failed(format!("{} {group}: {error}", by.key)))?);
            }
            grouped = Some((by, reading));
        } else {
            each.push(baseline(&name, &treebank, &options)?);
        }
        let mut evidence = None;
        if self.pictures && grouped.is_none() {
            let selection = &each[0].comparison.options.selection;
            evidence = Some(Evidence::gather(&options.compared_part(&treebank), selection, &name, None)?);
        }
        let mut notes = Notes::of_reading(&name, grouped.as_ref().map_or(&each[0].reading, |(_, reading)| reading));
        let profiles: Vec<_> = each.iter().map(|one| &one.comparison.samples[0].profile).collect();
        corpus::note_what_is_missing(&mut notes, &name, &profiles, &each[0].comparison.options.selection, &[]);
        if let Some(note) = unfit {
            notes.say(note);
        }
        Ok(Baselines { name, grouped, each, options, evidence, notes })
    }

    /// Leaves out the measures that would show only an artefact of the models, and says so of any that were named.
    fn drop_unfit_measures(&self, options: &mut BaselineOptions) -> Result<Option<String>> {
        let (models, measures) = (&options.models, &mut options.comparing.selection.measures);
        // Closing gaps by first words makes a shuffled sentence lean left.
        if self.selection.measures.is_empty() && models.iter().all(|model| model.kind().is_none()) {
            measures.retain(|measure| measure.needs > Needs::Phrases);
        }
        let lacks_labels = models.iter().any(|model| model.kind().is_some_and(|kind| !kind.has_labels()));
        let finds_clauses = |measure: &mut &Measure| {
            lacks_labels && ["clause_center_embedding", "frazier_score"].contains(&measure.name)
        };
        let dropped: Vec<&str> = measures.extract_if(.., finds_clauses).map(|measure| measure.name).collect();
        let note = format!("left out {}: a model whose trees have no labels has no clauses", dropped.join(" and "));
        if measures.is_empty() { Err(Error::usage(note)) } else { Ok((!dropped.is_empty()).then_some(note)) }
    }

    fn options(&self) -> Result<BaselineOptions> {
        check_bins(self.bins)?;
        if self.count == Some(0) {
            return Err(Error::usage("--count must be at least 1"));
        }
        if self.holdout.is_some_and(|share| !(0.0 < share && share < 1.0)) {
            return Err(Error::usage("--holdout takes a share between 0 and 1, such as 0.5"));
        }
        let Self { count, holdout, exact_length, bins, min_count, unit, seed, .. } = *self;
        // Trees are held out one by one, so both parts are of the same documents and differ only as their trees do.
        let unit = if holdout.is_some() { Unit::Tree } else { unit };
        let selection = self.selection.resolve()?;
        let comparing = CompareOptions { selection, bins, min_count, unit, seed, ..CompareOptions::default() };
        Ok(BaselineOptions { models: Vec::new(), count, holdout, exact_length, comparing })
    }

    fn models(&self, has_heads: bool) -> Result<Vec<Model>> {
        let mut models = Vec::new();
        for name in self.model.iter().flat_map(|list| list.split(',')).map(str::trim) {
            let named: Vec<Model> = match name {
                "all" if has_heads => Model::word_orders().chain(Model::fitted()).collect(),
                "all" => Model::fitted().collect(),
                _ => vec![name.parse().map_err(|_| unknown_model(name))?],
            };
            for model in named {
                if !models.contains(&model) {
                    models.push(model);
                }
            }
        }
        Ok(match models[..] {
            [] if has_heads => Model::word_orders().collect(),
            [] => vec![Model::Fitted(Kind::default())],
            _ => models,
        })
    }
}

fn unknown_model(name: &str) -> Error {
    let names: Vec<&str> = Model::fitted().chain(Model::word_orders()).map(Model::name).collect();
    Error::usage(format!("`{name}` is not a model; the models are {}", names.join(", ")))
}

impl Baselines {
    /// The treebank, or its held-out part, against each model's trees. With groups, there is one for each.
    pub fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.each.iter().map(|baseline| &baseline.comparison)
    }
}

impl Outcome for Baselines {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        let report = match &self.grouped {
            Some((by, reading)) => groups::tables(self, by, reading),
            None => report::tables(&self.each[0], &self.options),
        };
        Report { preamble: self.notes.lines(), ..report }
    }

    fn illustrated_report(&self) -> Report {
        let mut report = self.report();
        match self.grouped {
            Some(_) => groups::illustrate(&mut report, self),
            None => figures::illustrate(&mut report, &self.each[0], self.evidence.as_ref()),
        }
        report
    }
}
