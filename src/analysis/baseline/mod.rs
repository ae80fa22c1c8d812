//! A treebank against random trees that were fitted to it, or against its own trees in other word orders.

mod part;
mod remembered;

use std::str::FromStr;

use strum::{EnumMessage, VariantArray};

pub use self::part::Partition;
use super::compare::{Cell, CompareError, CompareOptions, Comparison, Quantity, Subject, compare};
use super::{Categories, Selection, WHOLE_TREES, mean};
use crate::measure::Measure;
use crate::random::{self, Fitted, Kind, Reordered, WordOrder};
use crate::read::{ReadError, Reading, Subset, TreeSource};
use crate::seed;

/// How many trees each model draws, unless they would have too many nodes in all.
pub const USUAL_COUNT: u64 = 100_000;
const MOST_NODES: u64 = 10_000_000;

/// In a very deep tree nearly every phrase has a depth and a height of its own, and so its own cells of histograms.
const MOST_DEEP_NODES: u64 = 300_000;

/// How often each tree is reordered at most, unless more trees are asked for.
const MOST_ROUNDS: u64 = 1000;

/// Shapes with fewer leaves than this recur by chance, and so do not count as remembered.
pub const FEWEST_LEAVES: usize = 10;

/// What a treebank can be compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Fitted(Kind),
    Reordered(WordOrder),
}

impl Model {
    pub fn fitted() -> impl Iterator<Item = Self> {
        Kind::VARIANTS.iter().copied().map(Self::Fitted)
    }

    pub fn word_orders() -> impl Iterator<Item = Self> {
        WordOrder::VARIANTS.iter().copied().map(Self::Reordered)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fitted(kind) => kind.into(),
            Self::Reordered(order) => order.into(),
        }
    }

    pub fn description(self) -> String {
        let text = match self {
            Self::Fitted(kind) => kind.get_documentation(),
            Self::Reordered(order) => order.get_documentation(),
        };
        format!("{}.", text.unwrap_or_default().trim())
    }

    pub fn kind(self) -> Option<Kind> {
        if let Self::Fitted(kind) = self { Some(kind) } else { None }
    }
}

impl FromStr for Model {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.parse().map(Self::Fitted).or_else(|_| name.parse().map(Self::Reordered))
    }
}

/// How to make a baseline.
#[derive(Clone, Debug)]
pub struct BaselineOptions {
    pub models: Vec<Model>,
    /// How many trees each draws.
    pub count: Option<u64>,
    /// The share of the trees that is kept from the models and compared with them.
    pub holdout: Option<f64>,
    /// Yule models stop at exactly the length that was drawn.
    pub exact_length: bool,
    /// The measures, bins and seed.
    pub comparing: CompareOptions,
}

impl BaselineOptions {
    pub fn has_word_orders(&self) -> bool {
        self.models.iter().any(|model| model.kind().is_none())
    }

    fn is_held_out(&self, number: u64) -> bool {
        let draw = seed::hash(self.comparing.seed ^ u64::MAX >> 1, number) as f64;
        self.holdout.is_some_and(|share| draw < share * u64::MAX as f64)
    }

    /// The real trees with which the models are compared.
    pub fn compared_part<'a>(&'a self, treebank: &'a dyn TreeSource) -> impl TreeSource {
        Subset { source: treebank, keeps: |number| self.holdout.is_none() || self.is_held_out(number) }
    }

    fn count(&self, fitted: &Fitted) -> u64 {
        let tally = &fitted.reading.tally;
        let usual_nodes = (tally.leaves + tally.phrases).div_ceil(tally.trees);
        let most_nodes = if fitted.has_very_deep_tree { MOST_DEEP_NODES } else { MOST_NODES };
        self.count.unwrap_or((most_nodes / usual_nodes).clamp(1, USUAL_COUNT))
    }

    /// How often each tree is reordered, so that there are `count` trees or more.
    fn rounds(&self, count: u64, fitted_trees: u64) -> u64 {
        let compared = self.holdout.map_or(1.0, |share| share / (1.0 - share)) * fitted_trees as f64;
        let rounds = (count as f64 / compared.max(1.0)).ceil() as u64;
        if self.count.is_some() { rounds } else { rounds.min(MOST_ROUNDS) }
    }

    fn for_comparing(&self, count: u64, fitted_trees: u64) -> CompareOptions {
        let mut comparing = self.comparing.clone();
        comparing.against_first = true;
        comparing.by_length |= self.has_word_orders();
        // However small the treebank, its whole trees are what was asked about.
        comparing.min_count = comparing.min_count.min(count);
        if self.holdout.is_none() {
            comparing.min_count = comparing.min_count.min(fitted_trees);
        }
        let has_own_labels = self.models.iter().any(|model| model.kind().is_some_and(Kind::has_labels));
        if !has_own_labels && comparing.selection.categories == Categories::OfDialect {
            comparing.selection.categories = Selection::whole_trees(Vec::new()).categories;
        }
        comparing
    }
}

/// The result of [`baseline`].
pub struct Baseline {
    /// The treebank, or its held-out part, and then each model's trees.
    pub comparison: Comparison,
    /// What was read of the whole treebank.
    pub reading: Reading,
    /// The number of trees to which the models were fitted.
    pub fitted_trees: u64,
    /// The number of trees that each fitted model drew.
    pub count: u64,
    /// How often each tree was reordered.
    pub rounds: u64,
    /// For each model, the share of its long trees whose shape is that of a fitted tree.
    pub remembered: Vec<Option<f64>>,
}

impl Baseline {
    fn cell(&self, sample: usize, measure: &'static Measure) -> Option<&Cell> {
        self.comparison.cell(WHOLE_TREES, Quantity::One(measure), Some(&[0, sample]))
    }

    /// The HI on whole trees of the model with this place among the samples.
    pub fn hi(&self, sample: usize, measure: &'static Measure) -> Option<f64> {
        self.cell(sample, measure)?.hi
    }

    /// The HI that a perfect model would reach there: the lowest of these models' ceilings.
    pub fn ceiling(&self, samples: impl Iterator<Item = usize>, measure: &'static Measure) -> Option<f64> {
        samples.filter_map(|sample| self.cell(sample, measure)?.ceiling).reduce(f64::min)
    }

    /// Each model's place among the samples, with its mean HI over the measures of whole trees that all models have.
    /// The best is first.
    pub fn ranking(&self) -> Vec<(usize, Option<f64>)> {
        let models = 1..self.comparison.samples.len();
        let mut shared = self.comparison.options.selection.measures_of(WHOLE_TREES);
        shared.retain(|measure| models.clone().all(|model| self.hi(model, measure).is_some()));
        let mean_hi = |model| mean(shared.iter().filter_map(|measure| self.hi(model, measure)));
        let mut ranking: Vec<_> = models.map(|model| (model, mean_hi(model))).collect();
        ranking.sort_by(|(_, one), (_, other)| other.unwrap_or(0.0).total_cmp(&one.unwrap_or(0.0)));
        ranking
    }
}

/// Fits models to a treebank, which is read several times, and compares their trees with it.
pub fn baseline(name: &str, treebank: &dyn TreeSource, options: &BaselineOptions) -> Result<Baseline, CompareError> {
    let seed = options.comparing.seed;
    let training = Subset { source: treebank, keeps: |number| !options.is_held_out(number) };
    let testing = options.compared_part(treebank);
    let too_few = |error| match error {
        ReadError::NothingLeft(_) if options.holdout.is_some() => {
            ReadError::NothingLeft("there are too few trees to hold some out".to_owned())
        }
        other => other,
    };
    let kinds: Vec<Kind> = options.models.iter().filter_map(|model| model.kind()).collect();
    let mut fitted = random::fit(&training, &kinds, seed).map_err(too_few)?;
    if options.exact_length {
        fitted.models.iter_mut().for_each(random::Model::set_exact_length);
    }
    let (count, fitted_trees) = (options.count(&fitted), fitted.reading.tally.trees);
    let rounds = options.rounds(count, fitted_trees);
    let trees_of = |&model: &Model| -> Box<dyn TreeSource> {
        match model {
            Model::Reordered(order) => Box::new(Reordered { source: &testing, order, rounds, seed }),
            Model::Fitted(kind) => {
                let model = fitted.models.iter().find(|model| model.kind == kind).expect("each kind was fitted");
                let trees = model.sample(count, seed).expect("a fitted model is sound");
                Box::new(trees.in_dialect(fitted.dialect.clone()).with_cleaning(treebank.cleaning()))
            }
        }
    };
    let samples: Vec<_> = options.models.iter().map(trees_of).collect();
    let with_models = || options.models.iter().zip(samples.iter().map(Box::as_ref));

    let mut subjects = vec![(name.to_owned(), Subject::Trees(&testing))];
    subjects.extend(with_models().map(|(model, trees)| (model.name().to_owned(), Subject::Trees(trees))));
    let comparison = compare(subjects, &options.for_comparing(count, fitted_trees))
        .map_err(|error| if let CompareError::Read(error) = error { too_few(error).into() } else { error })?;

    let drawn: Vec<_> = with_models().filter(|(model, _)| model.kind().is_some()).map(|(_, trees)| trees).collect();
    let mut shares = remembered::shares(&training, &drawn)?.into_iter();
    let remembered = options.models.iter().map(|model| model.kind().and_then(|_| shares.next()?)).collect();
    let mut reading = fitted.reading.clone();
    if options.holdout.is_some() {
        reading.tally.merge(&comparison.samples[0].profile.reading.tally);
    }
    Ok(Baseline { comparison, reading, fitted_trees, count, rounds, remembered })
}
