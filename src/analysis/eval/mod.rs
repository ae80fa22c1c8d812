//! Parser output against gold, in accuracy and in shape.
//!
//! ```
//! use treeshape::analysis::eval::{EvalOptions, PairOptions, Pairing, evaluate};
//! use treeshape::read::{ReadOptions, Treebank};
//! use treeshape::score::metric::SENTENCE_SPAN_F1;
//!
//! let gold = Treebank::from_text("gold", "(S (N We) (VP (V like) (N tea)) (. .))", ReadOptions::default());
//! let learned = Treebank::from_text("learned", "(we (like tea))", ReadOptions::default());
//! let pairing = Pairing::new(gold, vec![("mine".into(), learned)], PairOptions::default())?;
//! let evaluation = evaluate(&pairing, &EvalOptions::default(), None)?;
//! assert_eq!(evaluation.systems[0].overall.get(SENTENCE_SPAN_F1).unwrap().value, 100.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod differences;
mod gather;
mod pairing;
mod scores;
mod shape;
mod system;

use std::io;
use std::ops::Range;

pub use differences::Difference;
pub(crate) use gather::Accounts;
pub(crate) use gather::parts::Part;
pub(crate) use gather::worst::BadParse;
use gather::{RunSums, Worker};
pub(crate) use pairing::Pair;
pub use pairing::{PairError, PairOptions, Pairing};
pub(crate) use scores::Score;
pub use scores::Scores;
pub(crate) use shape::{Histogram, ShapeResult};
use system::Context;
pub use system::SystemResult;

use crate::measure::Measure;
use crate::parallel;
use crate::read::{ReadError, Reading};
use crate::score::metric::{self, DEPENDENCY_METRICS, METRICS};
use crate::score::{Baseline, Metric, Sum, Sums};
use crate::seed::DEFAULT_SEED;
use crate::stats::Additive;

/// The scores on which systems are tested against each other.
const TESTED: &[&Metric] = &[
    metric::LABELLED_F1,
    metric::UNLABELLED_F1,
    metric::EXACT_MATCH,
    metric::CORPUS_SPAN_F1,
    metric::SENTENCE_SPAN_F1,
    metric::KIM_SENTENCE_F1,
    metric::DISCONTINUOUS_F1,
];
const TESTED_OF_ARCS: &[&Metric] = &[metric::UAS, metric::LAS, metric::CLAS];

/// Why an evaluation failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// The input is at fault.
    #[error(transparent)]
    Pair(#[from] PairError),
    /// The rows of the sentences could not be written.
    #[error("cannot write the scores of the sentences")]
    Write(#[from] io::Error),
}

/// What to evaluate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvalOptions {
    /// The measures in which shapes are compared; they must apply to whole trees.
    pub measures: Vec<&'static Measure>,
    /// How many of each system's worst parses to keep.
    pub worst: usize,
    /// Sorts the errors into kinds.
    pub errors: bool,
    /// The seed of the ceilings and the random baseline.
    pub seed: u64,
}

impl Default for EvalOptions {
    fn default() -> Self {
        Self { measures: Measure::main(), worst: 0, errors: false, seed: DEFAULT_SEED }
    }
}

/// Appends a pair's row, given its counts and gold's center embedding.
pub(crate) type RenderRow<'a> = dyn Fn(&mut Vec<u8>, &Pair, &Sums, usize) + Sync + 'a;

/// Where each sentence's scores go, in input order.
pub struct SentenceRows<'a> {
    pub(crate) render: &'a RenderRow<'a>,
    pub(crate) out: &'a mut (dyn io::Write + Send),
}

/// The result of [`evaluate`].
#[non_exhaustive]
pub struct Evaluation {
    /// What was read of gold.
    pub gold: Reading,
    /// The systems, in the order given.
    pub systems: Vec<SystemResult>,
    /// The baselines, on the first system's tokens. Dependencies have none.
    pub(crate) baselines: Vec<(Baseline, Scores)>,
    /// How each two systems differ.
    pub differences: Vec<Difference>,
    /// Whether the arcs of dependency trees were scored, and not brackets.
    pub is_of_arcs: bool,
    /// The scores of such trees.
    pub(crate) all_metrics: &'static [&'static Metric],
}

impl Pairing {
    /// The places of each system's runs.
    fn systems(&self) -> Vec<Range<usize>> {
        let mut systems: Vec<Range<usize>> = Vec::new();
        for runs in self.runs.chunk_by(|one, other| one.name == other.name) {
            let first = systems.last().map_or(0, |last| last.end);
            systems.push(first..first + runs.len());
        }
        systems
    }

    /// The scores that its pairs have.
    pub(crate) fn metrics(&self) -> &'static [&'static Metric] {
        if self.scores_arcs { DEPENDENCY_METRICS } else { METRICS }
    }
}

/// Scores every system of a pairing.
pub fn evaluate(pairing: &Pairing, options: &EvalOptions, rows: Option<SentenceRows>) -> Result<Evaluation, EvalError> {
    let (render, mut out) = rows.map(|rows| (rows.render, rows.out)).unzip();
    let visit = |worker: &mut Worker, text: &mut Vec<u8>, pair: Pair| {
        let (sums, embedding) = worker.add(&pair);
        if let Some(render) = render {
            render(text, &pair, &sums, embedding);
        }
    };
    let write = |text: Vec<u8>| match &mut out {
        Some(out) => out.write_all(&text).map_err(EvalError::Write),
        None => Ok(()),
    };
    let scanned = pairing.scan(|| Worker::new(pairing, options), visit, write)?;

    let mut runs: Vec<RunSums> = Vec::new();
    for worker in scanned.states {
        runs.absorb(worker.finish());
    }
    if runs.is_empty() || runs.iter().any(|run| run.overall.total()[Sum::Sentences] == 0) {
        let why = "no gold sentence has a token that counts and a length that was asked for";
        return Err(PairError::Read(ReadError::NothingLeft(why.to_owned())).into());
    }
    for (run, surplus) in runs.iter_mut().zip(scanned.surplus) {
        run.accounts.surplus = surplus;
    }

    let neighbours = pairing.units.neighbours();
    let ceilings = shape::ceilings(&runs[0].shape, &options.measures, neighbours, options.seed);
    let context = Context { pairing, options, ceilings };
    let places = pairing.systems();
    let system = |places: &Range<usize>| {
        SystemResult::new(&context, places.start, &runs[places.clone()], &scanned.runs[places.clone()])
    };
    let systems: Vec<SystemResult> = parallel::map(&places, system);

    let unlabelled = || METRICS.iter().copied().filter(|metric| metric.suits_baselines());
    let baselines = Baseline::ALL.into_iter().zip(&runs[0].baselines);
    let baselines =
        baselines.map(|(baseline, ledger)| (baseline, Scores::new(unlabelled(), &[ledger], neighbours))).collect();

    let by_system: Vec<&[RunSums]> = places.into_iter().map(|places| &runs[places]).collect();
    let tested = if pairing.scores_arcs { TESTED_OF_ARCS } else { TESTED };
    let differences = differences::differences(&systems, &by_system, tested, neighbours);
    Ok(Evaluation {
        gold: scanned.gold,
        systems,
        baselines,
        differences,
        is_of_arcs: pairing.scores_arcs,
        all_metrics: pairing.metrics(),
    })
}
