//! All that is found about one system.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::gather::ledger::Ledger;
use super::gather::mistakes::{FIXED_KINDS, KindSums, UnitErrors};
use super::gather::{EXAMPLES, RunSums};
use super::scores::Fractions;
use super::{Accounts, BadParse, EvalOptions, Pairing, Part, Score, Scores, ShapeResult, shape};
use crate::read::Reading;
use crate::score::metric::ANSWER_METRICS;
use crate::score::{Metric, Sum};
use crate::stats::{Additive, Neighbours};

/// A system's errors of one kind. The numbers are means over its runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ErrorCount {
    /// The kind, such as `label` or `attachment=PP`.
    pub kind: String,
    /// How many there are.
    pub count: Score,
    /// The wrong and missing brackets that they cost.
    pub brackets: Score,
    /// For attachments, how many are too high, and how many too low.
    pub directions: Option<[Score; 2]>,
    /// The number of a sentence with such an error, and the words around it.
    pub example: Option<(u64, String)>,
}

/// All that was found about one system. Its scores are means over its runs.
#[non_exhaustive]
pub struct SystemResult {
    /// Its name.
    pub name: String,
    /// The file or folder of each of its runs.
    pub runs: Vec<String>,
    /// What was read of them.
    pub reading: Reading,
    /// Its scores on all sentences.
    pub overall: Scores,
    /// Its scores on each part that gold has. Labels and relations come commonest first.
    pub(crate) parts: Vec<(Part, Scores)>,
    /// The mean sentence span F1 between two of its runs.
    pub(crate) self_f1: Option<Score>,
    /// Whether its labels are real, and not one dummy or a numbering of its own.
    pub has_labels: bool,
    /// Whether all its phrases have at most two children, although gold's do not.
    pub is_binary: bool,
    /// What had to be done to pair it with gold.
    pub(crate) accounts: Accounts,
    /// Its shapes against gold's.
    pub(crate) shapes: Vec<ShapeResult>,
    /// Its errors by kind, commonest first, if they were asked for. Dummy labels are never wrong.
    pub(crate) errors: Vec<ErrorCount>,
    /// The parses of its first run with the most wrong or missing brackets.
    pub(crate) worst: Vec<BadParse>,
    /// The same among sentences short enough to draw.
    pub(crate) examples: Vec<BadParse>,
}

/// What all systems share.
pub(super) struct Context<'a> {
    pub pairing: &'a Pairing,
    pub options: &'a EvalOptions,
    pub ceilings: Vec<f64>,
}

impl SystemResult {
    /// The result of the runs that start at `first_run`.
    pub(super) fn new(context: &Context, first_run: usize, sums: &[RunSums], readings: &[Reading]) -> Self {
        let Context { pairing, options, .. } = context;
        let neighbours = pairing.units.neighbours();
        let runs = &pairing.runs[first_run..][..sums.len()];
        let (mut reading, mut accounts) = (Reading::default(), Accounts::default());
        for (run, more) in sums.iter().zip(readings) {
            reading.merge(more);
            accounts.absorb(run.accounts);
        }
        let metrics = pairing.metrics().iter().chain(ANSWER_METRICS).copied();
        let ledgers: Vec<&Ledger> = sums.iter().map(|run| &run.overall).collect();
        let shapes: Vec<_> = sums.iter().map(|run| &run.shape).collect();
        let has_labels = sums.iter().all(has_real_labels);
        let wants_errors = options.errors && !pairing.scores_arcs;
        Self {
            name: runs[0].name.clone(),
            runs: runs.iter().map(|run| run.source.clone()).collect(),
            reading,
            overall: Scores::new(metrics, &ledgers, neighbours),
            parts: parts(sums, pairing.scores_arcs, neighbours),
            self_f1: Score::of_fractions([sums[0].agreement.fractions()], neighbours)
                .map(|score| score.within(0.0..=100.0)),
            has_labels,
            is_binary: shape::is_binary(&shapes),
            accounts,
            shapes: shape::shape_results(&shapes, &options.measures, &context.ceilings, neighbours),
            errors: if wants_errors { error_counts(sums, has_labels, neighbours) } else { Vec::new() },
            worst: sums[0].worst.list(has_labels, options.worst),
            examples: sums[0].examples.list(has_labels, EXAMPLES),
        }
    }

    /// Whether a score means anything for it.
    pub(crate) fn shows(&self, metric: &Metric) -> bool {
        self.has_labels || !metric.needs_labels
    }

    /// Its scores on one part.
    pub(crate) fn part(&self, wanted: &Part) -> Option<&Scores> {
        self.parts.iter().find(|(part, _)| part == wanted).map(|(_, scores)| scores)
    }
}

fn parts(runs: &[RunSums], of_arcs: bool, neighbours: Neighbours) -> Vec<(Part, Scores)> {
    let all: BTreeSet<&Part> = runs.iter().flat_map(|run| run.parts.keys()).collect();
    let (mut parts, none) = (Vec::new(), Ledger::default());
    for part in all {
        let ledgers: Vec<&Ledger> = runs.iter().map(|run| run.parts.get(part).unwrap_or(&none)).collect();
        let size = if part.has_sentences() { Sum::Sentences } else { Sum::Gold };
        if ledgers.iter().any(|ledger| ledger.total()[size] > 0) {
            let scores = Scores::new(part.metrics(of_arcs).iter().copied(), &ledgers, neighbours);
            parts.push((part.clone(), scores.without_empty_intervals()));
        }
    }
    parts.sort_by_key(|(part, scores)| part.name().map(|_| Reverse(scores.most(Sum::Gold))));
    parts
}

/// Labels are dummies if they are all one where gold's vary, or if hardly any of them are gold's.
fn has_real_labels(run: &RunSums) -> bool {
    let (mut in_gold, mut in_test, mut could_match) = (0, 0, 0);
    for (part, ledger) in &run.parts {
        let Some(name) = part.name() else { continue };
        let sums = ledger.total();
        // Binarising makes labels with `@`, whatever the others are.
        in_test += usize::from(sums[Sum::Test] > 0 && !name.starts_with('@'));
        if !name.is_empty() && name != "_" {
            in_gold += usize::from(sums[Sum::Gold] > 0);
            could_match += sums[Sum::Gold].min(sums[Sum::Test]);
        }
    }
    let labelled_items = run.overall.total()[Sum::Test];
    let are_all_one = in_test == 1 && labelled_items > 1 && in_gold > 1;
    in_gold > 0 && !are_all_one && could_match * 10 >= labelled_items
}

fn error_counts(runs: &[RunSums], has_labels: bool, neighbours: Neighbours) -> Vec<ErrorCount> {
    let mistakes: Vec<_> =
        runs.iter().map(|run| if has_labels { &run.mistakes } else { &run.unlabelled_mistakes }).collect();
    let met = mistakes.iter().flat_map(|kinds| kinds.keys().map(String::as_str));
    let kinds: BTreeSet<&str> = met.chain(FIXED_KINDS).collect();
    let none = KindSums::default();
    let count = |kind: &str| {
        let sums: Vec<&KindSums> = mistakes.iter().map(|kinds| kinds.get(kind).unwrap_or(&none)).collect();
        let total = |count: fn(&UnitErrors) -> u64| {
            let by_run = runs.iter().zip(&sums).map(|(run, sums)| per_test_set(&sums.by_unit, count, &run.overall));
            Some(Score::of_fractions(by_run, neighbours)?.within(0.0..=f64::INFINITY))
        };
        let directions = [total(|errors| errors.too_high)?, total(|errors| errors.too_low)?];
        let example = sums.iter().find_map(|sums| sums.example.clone());
        Some(ErrorCount {
            kind: kind.to_owned(),
            count: total(|errors| errors.count)?,
            brackets: total(|errors| errors.brackets)?,
            directions: (!FIXED_KINDS.contains(&kind)).then_some(directions),
            example: example.map(|example| (example.number, example.words)),
        })
    };
    let mut counts: Vec<ErrorCount> = kinds.into_iter().filter_map(count).collect();
    counts.sort_by(|one, other| other.count.estimate.value.total_cmp(&one.count.estimate.value));
    counts
}

/// A count as a rate per so many sentences as the test set has, which is the count itself but can be resampled.
fn per_test_set(by_unit: &[UnitErrors], count: fn(&UnitErrors) -> u64, overall: &Ledger) -> Fractions {
    let sentences = overall.total()[Sum::Sentences] as f64;
    let count_at = |unit: usize| by_unit.get(unit).map_or(0, count) as f64;
    overall
        .by_unit()
        .enumerate()
        .map(|(unit, sums)| [count_at(unit) * sentences, sums[Sum::Sentences] as f64])
        .collect()
}
