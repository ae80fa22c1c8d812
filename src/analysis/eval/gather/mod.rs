//! What one thread gathers about each run.

mod agreement;
pub mod ledger;
pub mod mistakes;
pub mod parts;
pub mod shapes;
pub mod worst;

use std::collections::BTreeMap;

use agreement::Agreement;
use ledger::{Ledger, Mean};
use mistakes::KindSums;
use parts::{Part, Parts};
use shapes::{ShapeSums, ShapeTaker};
use strum::VariantArray;
use worst::Worst;

use super::pairing::{Failure, Fit, Remarks};
use super::{EvalOptions, Pair, Pairing};
use crate::score::{Baseline, Scorer, Sum, Sums};
use crate::seed;
use crate::stats::{Additive, Place};
use crate::tree::Tree;

/// How many of the worst parses are kept as examples, and the most words and phrases that one may have.
pub const EXAMPLES: usize = 3;
const EXAMPLE_WORDS: usize = 20;
const EXAMPLE_PHRASES: usize = 80;

const BASELINE_COLUMNS: &[Sum] = &[
    Sum::Gold,
    Sum::Test,
    Sum::Unlabelled,
    Sum::GoldSpans,
    Sum::TestSpans,
    Sum::SharedSpans,
    Sum::LongSentences,
    Sum::SentenceF1,
    Sum::KimF1,
];

/// What had to be done to pair a system's output with gold, counted over all its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accounts {
    /// Pairs that count as failed because their words differ.
    pub mismatched: u64,
    /// Gold sentences that count as failed because the output had ended.
    pub missing: u64,
    /// Parses beyond gold's last sentence, which are not scored.
    pub surplus: u64,
    /// Gold's symbols that were dropped because the output lacks them.
    pub dropped: u64,
    /// Gold's words that the output cuts otherwise.
    pub retokenised: u64,
    /// Gold sentences that the output breaks elsewhere.
    pub other_breaks: u64,
    /// Gold sentences that were paired through dropped, added or changed words.
    pub aligned: u64,
    /// Parsed sentences whose errors have no kind, since they have other tokens or gaps.
    pub unclassified: u64,
}

impl Accounts {
    fn add(&mut self, remarks: &Remarks) {
        self.mismatched += u64::from(remarks.failure == Some(Failure::Mismatched));
        self.missing += u64::from(remarks.failure == Some(Failure::Missing));
        self.dropped += remarks.dropped.len() as u64;
        self.retokenised += remarks.retokenised as u64;
        self.other_breaks += u64::from(remarks.has_other_breaks);
        self.aligned += u64::from(remarks.has_changed_words);
    }
}

impl Additive for Accounts {
    fn absorb(&mut self, other: Self) {
        self.mismatched += other.mismatched;
        self.missing += other.missing;
        self.surplus += other.surplus;
        self.dropped += other.dropped;
        self.retokenised += other.retokenised;
        self.other_breaks += other.other_breaks;
        self.aligned += other.aligned;
        self.unclassified += other.unclassified;
    }
}

/// One run's sums, which merge across threads.
#[derive(Default)]
pub struct RunSums {
    pub overall: Ledger,
    pub parts: BTreeMap<Part, Ledger>,
    pub shape: ShapeSums,
    pub accounts: Accounts,
    /// Whether labels count is known only at the end, so errors are sorted both ways.
    pub mistakes: BTreeMap<String, KindSums>,
    pub unlabelled_mistakes: BTreeMap<String, KindSums>,
    /// Only a system's first run has these three.
    pub worst: Worst,
    pub examples: Worst,
    pub agreement: Mean,
    /// Only the very first run has these, in the order of [`Baseline::ALL`].
    pub baselines: Vec<Ledger>,
}

impl Additive for RunSums {
    fn absorb(&mut self, other: Self) {
        self.overall.absorb(other.overall);
        self.parts.absorb(other.parts);
        self.shape.absorb(other.shape);
        self.accounts.absorb(other.accounts);
        self.mistakes.absorb(other.mistakes);
        self.unlabelled_mistakes.absorb(other.unlabelled_mistakes);
        self.worst.absorb(other.worst);
        self.examples.absorb(other.examples);
        self.agreement.absorb(other.agreement);
        self.baselines.absorb(other.baselines);
    }
}

/// What a thread holds for one run.
struct RunState {
    sums: RunSums,
    parts: Parts,
    /// The place of its system's first run, and whether there are others.
    first_run: usize,
    has_company: bool,
    agreement: Agreement,
}

pub struct Worker<'a> {
    pairing: &'a Pairing,
    options: &'a EvalOptions,
    scorer: Scorer,
    shapes: ShapeTaker<'a>,
    runs: Vec<RunState>,
}

impl<'a> Worker<'a> {
    pub fn new(pairing: &'a Pairing, options: &'a EvalOptions) -> Self {
        let mut runs = Vec::new();
        for places in pairing.systems() {
            runs.extend(places.clone().map(|_| RunState {
                sums: RunSums { overall: Ledger::new(Sum::VARIANTS), ..RunSums::default() },
                parts: Parts::default(),
                first_run: places.start,
                has_company: places.len() > 1,
                agreement: Agreement::default(),
            }));
        }
        let scorer = Scorer::for_dialect(&pairing.dialect);
        Self { pairing, options, scorer, shapes: ShapeTaker::new(&options.measures), runs }
    }

    /// Scores a pair, and returns its counts and gold's center embedding.
    pub fn add(&mut self, pair: &Pair) -> (Sums, usize) {
        let place = Place::of(pair.origin, self.pairing.options.unit);
        let unit = self.pairing.units.of(place).unwrap_or_default();
        let sums = self.score(pair, unit);
        let run = &mut self.runs[pair.run];
        let embedding = self.shapes.add(pair, unit, &mut run.sums.shape);
        run.sums.overall.add(unit, &sums);
        run.sums.accounts.add(pair.remarks);
        run.parts.add_sentence(unit, &sums, embedding);
        if let Some(test) = pair.test.filter(|_| pair.run == run.first_run) {
            run.sums.worst.offer(self.options.worst, pair, test, &sums);
            if is_small(pair.gold) && is_small(test) && pair.has_same_tokens() {
                run.sums.examples.offer(EXAMPLES, pair, test, &sums);
            }
        }
        if !self.pairing.scores_arcs {
            self.add_brackets(pair, unit, &sums);
        }
        (sums, embedding)
    }

    fn score(&mut self, pair: &Pair, unit: usize) -> Sums {
        let mut sums = match pair.fit {
            Fit::SameTokens => self.scorer.score(pair.gold, pair.test),
            Fit::Overlaid(overlay) => self.scorer.score_overlay(pair.gold, overlay),
            Fit::Arcs(arcs) => {
                self.runs[pair.run].parts.add_arcs(unit, arcs);
                arcs.sums()
            }
        };
        let Remarks { failure, is_repaired, has_changed_words, .. } = *pair.remarks;
        sums[Sum::Failed] = u64::from(failure.is_some());
        sums[Sum::Invalid] = u64::from(failure == Some(Failure::Invalid));
        sums[Sum::Repaired] = u64::from(is_repaired);
        sums[Sum::Unfaithful] = u64::from(has_changed_words || failure == Some(Failure::Mismatched));
        sums
    }

    /// All that follows from the brackets that were scored last.
    fn add_brackets(&mut self, pair: &Pair, unit: usize, sums: &Sums) {
        let run = &mut self.runs[pair.run];
        run.parts.add_brackets(unit, &self.scorer);
        if self.options.errors && pair.remarks.failure.is_none() && sums.errors(true) > 0 {
            match pair.test {
                Some(test) if pair.has_same_tokens() && !pair.gold.has_gaps() && !test.has_gaps() => {
                    let both = [(&mut run.sums.mistakes, true), (&mut run.sums.unlabelled_mistakes, false)];
                    for (kinds, with_labels) in both.into_iter().filter(|&(_, labels)| sums.errors(labels) > 0) {
                        mistakes::add_mistakes(kinds, pair, self.scorer.mistakes(pair.gold, test, with_labels), unit);
                    }
                }
                _ => run.sums.accounts.unclassified += 1,
            }
        }
        if pair.run == 0 {
            let chance = seed::hash(self.options.seed, pair.origin.number);
            run.sums.baselines.resize(Baseline::ALL.len(), Ledger::new(BASELINE_COLUMNS));
            for (ledger, baseline) in run.sums.baselines.iter_mut().zip(Baseline::ALL) {
                ledger.add(unit, &self.scorer.score_baseline(baseline, chance));
            }
        }
        if run.has_company {
            let first_run = run.first_run;
            self.runs[first_run].agreement.add(pair, unit, &self.scorer);
        }
    }

    /// Each run's sums.
    pub fn finish(self) -> Vec<RunSums> {
        let finish = |mut run: RunState| {
            run.agreement.finish_sentence();
            RunSums { parts: run.parts.finish(&self.scorer), agreement: run.agreement.mean, ..run.sums }
        };
        self.runs.into_iter().map(finish).collect()
    }
}

fn is_small(tree: &Tree) -> bool {
    tree.leaf_count() <= EXAMPLE_WORDS && tree.phrase_count() <= EXAMPLE_PHRASES
}
