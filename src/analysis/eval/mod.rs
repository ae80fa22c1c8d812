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

mod feed;
mod gather;
mod pairing;
mod prepare;
mod scores;

use std::io;
use std::ops::RangeInclusive;

pub use gather::BadParse;
use gather::{BLOCKS, EMBEDDING_GROUPS, Gathered, LENGTH_GROUPS, LENGTH_STEP, UNIT, Worker};
pub(crate) use pairing::Pair;
use pairing::System;
pub use pairing::{PairError, PairOptions, Pairing};
use rayon::prelude::*;
use scores::Resampler;
pub use scores::{Difference, Scores};

use super::Selection;
use super::compare::{CompareOptions, Comparison, Layout, Sample, Sampled};
use super::sorter::Sorter;
use crate::measure::Measure;
use crate::read::{ReadError, Reading};
use crate::score::metric::{CORPUS_SPAN_F1, EXACT_MATCH, LABELLED_F1, SENTENCE_SPAN_F1, UNLABELLED_F1};
use crate::score::{Baseline, Sum, Sums};
use crate::seed::DEFAULT_SEED;
use crate::stats::{Estimate, student_quantile_975};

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
pub struct EvalOptions {
    /// The measures in which shapes are compared; they must look inside only.
    pub measures: Vec<&'static Measure>,
    /// How many of each system's worst parses to keep.
    pub worst: usize,
    /// The seed of the resampling and the random baseline.
    pub seed: u64,
}

impl Default for EvalOptions {
    fn default() -> Self {
        Self { measures: Measure::main(), worst: 0, seed: DEFAULT_SEED }
    }
}

/// Appends a pair's row, given its counts and gold's center embedding.
pub(crate) type RenderRow<'a> = dyn Fn(&mut Vec<u8>, &Pair, &Sums, usize) + Sync + 'a;

/// Where each sentence's scores go, in input order.
pub struct SentenceRows<'a> {
    /// Makes the rows.
    pub(crate) render: &'a RenderRow<'a>,
    /// Takes the rows.
    pub(crate) out: &'a mut (dyn io::Write + Send),
}

/// All that was found about one system.
pub struct SystemResult {
    /// Its name.
    pub name: String,
    /// What was read of it.
    pub reading: Reading,
    /// Its scores on all sentences.
    pub overall: Scores,
    /// Its scores by sentence length. The last range has no end.
    pub by_length: Vec<(RangeInclusive<usize>, Scores)>,
    /// Its scores by gold's center embedding.
    pub by_embedding: Vec<(RangeInclusive<usize>, Scores)>,
    /// For each of gold's labels, commonest first: its number of brackets, and the percentage found.
    pub recall_by_label: Vec<(String, u64, Estimate)>,
    /// Whether its labels are real, and not one dummy or a numbering of its own.
    pub has_labels: bool,
    /// Whether all its phrases have at most two children, although gold's do not.
    pub is_binary: bool,
    /// The pairs that count as failed because their words differ.
    pub mismatched: u64,
    /// Gold's symbols that were dropped because the system lacks them.
    pub dropped: u64,
    /// Its shapes against gold's, on the sentences that it parsed. Gold is the second sample.
    pub shape: Comparison,
    /// For each measure, the mean of its value less gold's.
    pub shape_differences: Vec<Option<Estimate>>,
    /// The parses with the most wrong or missing brackets.
    pub worst: Vec<BadParse>,
    /// The same among sentences short enough to draw.
    pub examples: Vec<BadParse>,
}

/// The result of [`evaluate`].
pub struct Evaluation {
    /// What was read of gold.
    pub gold: Reading,
    /// The systems, in the order given.
    pub systems: Vec<SystemResult>,
    /// The baselines, on the first system's tokens.
    pub baselines: Vec<(Baseline, Scores)>,
    /// How each two systems differ.
    pub differences: Vec<Difference>,
}

/// Scores every system of a pairing.
pub fn evaluate(pairing: &Pairing, options: &EvalOptions, rows: Option<SentenceRows>) -> Result<Evaluation, EvalError> {
    let selection = Selection::whole_trees(options.measures.clone());
    let comparing =
        CompareOptions { selection: selection.clone(), min_count: 1, seed: options.seed, ..CompareOptions::default() };
    let layout = Layout::new(&comparing, Vec::new());
    let new = |category: &str| Sampled::new(category, &layout);
    let (render, mut out) = rows.map(|rows| (rows.render, rows.out)).unzip();
    let (states, mut readings) = pairing.scan(
        || {
            pairing
                .systems
                .iter()
                .map(|_| Worker::new(options, [(); 2].map(|()| Sorter::new(&selection, &new))))
                .collect::<Vec<_>>()
        },
        |workers, text: &mut Vec<u8>, pair| {
            let (sums, embedding) = workers[pair.system].add(&pair);
            if let Some(render) = render {
                render(text, &pair, &sums, embedding);
            }
        },
        |text| Ok::<(), EvalError>(out.iter_mut().try_for_each(|out| out.write_all(&text))?),
    )?;
    let gold = readings.remove(0);
    let mut merged: Vec<_> =
        pairing.systems.iter().map(|_| (Gathered::new(options), [Vec::new(), Vec::new()])).collect();
    for (system, worker) in states.into_iter().flat_map(|workers| workers.into_iter().enumerate()) {
        let ((gathered, shapes), (more, sorters)) = (&mut merged[system], worker.finish());
        gathered.merge(more);
        shapes.iter_mut().zip(sorters).for_each(|(parts, sorter)| parts.extend(sorter.finish()));
    }

    let by_block = |gathered: &Gathered| {
        (0..BLOCKS)
            .map(|block| scores::total(gathered.groups[..LENGTH_GROUPS].iter().map(|group| &group[block])))
            .collect()
    };
    let blocks: Vec<Vec<Sums>> = merged.iter().map(|(gathered, _)| by_block(gathered)).collect();
    if blocks.is_empty() || blocks.iter().any(|blocks| scores::total(blocks)[Sum::Sentences] == 0) {
        return Err(
            PairError::Read(ReadError::NothingLeft("no gold sentence has a token that counts".to_owned())).into()
        );
    }
    let resampler = Resampler::new(&blocks, options.seed);
    let baseline_blocks = &merged[0].0.groups[LENGTH_GROUPS + EMBEDDING_GROUPS..];
    let baselines = Baseline::ALL
        .into_par_iter()
        .zip(baseline_blocks)
        .map(|(baseline, blocks)| (baseline, resampler.scores(blocks)))
        .collect();
    let mut systems = Vec::new();
    for (place, ((gathered, [gold_parts, test_parts]), reading)) in merged.into_iter().zip(readings).enumerate() {
        let sample =
            |name: &str, parts| Sample::of_parts(name.to_owned(), parts, Reading::default(), pairing.cleaning, &layout);
        let samples = vec![sample(&pairing.systems[place].name, test_parts), sample("gold", gold_parts)];
        let shape = Comparison::of(samples, Layout::new(&comparing, Vec::new()));
        systems.push(SystemResult::new(
            gathered,
            reading,
            shape,
            resampler.scores(&blocks[place]),
            &resampler,
            options.worst,
        ));
    }
    let pairs = (0..systems.len()).flat_map(|one| (one + 1..systems.len()).map(move |other| [one, other]));
    let tests: Vec<_> = pairs
        .flat_map(|pair| {
            [LABELLED_F1, UNLABELLED_F1, EXACT_MATCH, CORPUS_SPAN_F1, SENTENCE_SPAN_F1].map(|metric| (pair, metric))
        })
        .collect();
    let differences = tests
        .into_par_iter()
        .filter_map(|(pair, metric)| resampler.difference(pair, pair.map(|system| &blocks[system][..]), metric))
        .collect();
    Ok(Evaluation { gold, systems, baselines, differences })
}

impl SystemResult {
    fn new(
        mut gathered: Gathered,
        reading: Reading,
        shape: Comparison,
        overall: Scores,
        resampler: &Resampler,
        worst: usize,
    ) -> Self {
        let grouped = |groups: &[Vec<Sums>], first: usize, step: usize| {
            let range = |group: usize| {
                first + group * step..=if group + 1 == groups.len() {
                    usize::MAX
                } else {
                    first + group * step + step - 1
                }
            };
            let filled = groups.par_iter().enumerate().filter(|(_, blocks)| scores::total(*blocks)[Sum::Sentences] > 0);
            filled.map(|(group, blocks)| (range(group), resampler.scores(blocks))).collect()
        };
        let recall =
            |(label, sums): (&String, _)| resampler.recall(sums).map(|(gold, recall)| (label.clone(), gold, recall));
        let mut recall_by_label: Vec<_> = gathered.labels.par_iter().filter_map(recall).collect();
        recall_by_label.sort_by_key(|(_, gold, _)| std::cmp::Reverse(*gold));
        let has_labels = has_real_labels(&gathered, &recall_by_label, overall.sums[Sum::Test]);
        let parsed = overall.sums[Sum::Sentences] - overall.sums[Sum::Failed];
        Self {
            name: shape.samples[0].name.clone(),
            reading,
            by_length: grouped(&gathered.groups[..LENGTH_GROUPS], 1, LENGTH_STEP),
            by_embedding: grouped(&gathered.groups[LENGTH_GROUPS..][..EMBEDDING_GROUPS], 0, 1),
            overall,
            recall_by_label,
            has_labels,
            is_binary: gathered.has_flat_phrases == [true, false],
            mismatched: gathered.mismatched,
            dropped: gathered.dropped,
            shape,
            shape_differences: gathered.differences.iter().map(|&sums| mean_difference(sums, parsed)).collect(),
            worst: gathered.worst.take(has_labels, worst),
            examples: gathered.take_examples(has_labels),
        }
    }
}

/// Labels are dummies if they are all one where gold's vary, or if hardly any of them are gold's.
fn has_real_labels(gathered: &Gathered, gold: &[(String, u64, Estimate)], brackets: u64) -> bool {
    let named = || gold.iter().filter(|(label, ..)| !label.is_empty());
    let could_match: u64 = named().map(|(label, count, _)| gathered.labels[label].in_test.min(*count)).sum();
    let distinct = gathered.labels.iter().filter(|(label, sums)| sums.in_test > 0 && !label.starts_with('@')).count();
    let all_one = distinct == 1 && brackets > 1 && named().count() > 1;
    named().count() > 0 && !all_one && could_match * 10 >= brackets
}

fn mean_difference((sum, squares): (i128, i128), count: u64) -> Option<Estimate> {
    let n = count as f64;
    let value = (count > 0).then(|| sum as f64 / UNIT / n)?;
    let variance = (squares as f64 / (UNIT * UNIT) - n * value * value).max(0.0) / (n - 1.0);
    let reach = student_quantile_975(count).map(|factor| factor * (variance / n).sqrt());
    Some(Estimate { value, interval: reach.map(|reach| (value - reach, value + reach)) })
}
