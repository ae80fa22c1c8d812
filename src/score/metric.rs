//! Counts that add up over sentences, and the scores that follow from them.

use std::ops::{AddAssign, Index, IndexMut};

use strum::{EnumCount, VariantArray};

/// A sentence's F1 is summed in fixed point with this unit, so that sums do not depend on their order.
pub(crate) const UNIT: f64 = (1_u64 << 36) as f64;

/// The F1 of two sets in fixed point, given the sum of their sizes and what they share. Two empty sets agree.
#[inline]
pub(crate) fn fixed_f1(sizes: u64, shared: u64) -> u64 {
    let f1 = if sizes == 0 { 1.0 } else { 2.0 * shared as f64 / sizes as f64 };
    (f1 * UNIT + 0.5) as u64
}

/// What is counted for each sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
#[non_exhaustive]
pub(crate) enum Sum {
    /// Sentences.
    Sentences,
    /// Those without a parse that can be used.
    Failed,
    /// Those whose labelled brackets, or arcs, are all right.
    Exact,
    /// Gold brackets, or arcs.
    Gold,
    /// Test brackets, or arcs.
    Test,
    /// Those that match, label included.
    Labelled,
    /// Those that match, labels aside.
    Unlabelled,
    /// Distinct gold spans, without one-word and whole-sentence ones.
    GoldSpans,
    /// The same for the test side.
    TestSpans,
    /// Those that both have.
    SharedSpans,
    /// Sentences of two or more words.
    LongSentences,
    /// Their span F1, in fixed point.
    SentenceF1,
    /// Their span F1 by the rules of Kim's script, in fixed point.
    KimF1,
    /// Gold's tokens.
    Tokens,
    /// Tokens with the right tag.
    RightTags,
    /// Test brackets that cross a gold one.
    Crossing,
    /// Gold brackets with a gap.
    GoldGapped,
    /// Test brackets with a gap.
    TestGapped,
    /// Those that match, label included.
    LabelledGapped,
    /// Gold arcs of content words.
    GoldContent,
    /// Test arcs of content words.
    TestContent,
    /// Those that match, relation included.
    LabelledContent,
    /// Words of a dependency tree that both sides have.
    SharedWords,
    /// Sentences whose answer holds no well-formed tree.
    Invalid,
    /// Sentences whose parse had its last brackets mended.
    Repaired,
    /// Sentences whose parse drops, adds or changes a word.
    Unfaithful,
}

/// The counts from which every [`Metric`] follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums([u64; Sum::COUNT]);

impl Sums {
    /// The brackets, or arcs, that are missing or wrong.
    pub fn errors(&self, with_labels: bool) -> u64 {
        let matched = if with_labels { self[Sum::Labelled] } else { self[Sum::Unlabelled] };
        self[Sum::Gold] + self[Sum::Test] - 2 * matched
    }
}

impl Index<Sum> for Sums {
    type Output = u64;

    #[inline]
    fn index(&self, sum: Sum) -> &u64 {
        &self.0[sum as usize]
    }
}

impl IndexMut<Sum> for Sums {
    #[inline]
    fn index_mut(&mut self, sum: Sum) -> &mut u64 {
        &mut self.0[sum as usize]
    }
}

impl AddAssign<&Self> for Sums {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        for (own, more) in self.0.iter_mut().zip(other.0) {
            *own += more;
        }
    }
}

/// A score: one sum over some others, times a factor.
#[derive(Debug, PartialEq)]
pub struct Metric {
    /// Its name in tables.
    pub name: &'static str,
    /// Whether it means nothing for output without real labels.
    pub needs_labels: bool,
    factor: f64,
    above: Sum,
    below: &'static [Sum],
}

impl Metric {
    /// The metric with this name in the tables of `eval`, such as `unlabelled_f1` or `las`.
    pub fn named(name: &str) -> Option<&'static Self> {
        METRICS.iter().chain(DEPENDENCY_METRICS).chain(ANSWER_METRICS).copied().find(|metric| metric.name == name)
    }

    /// Its value; `None` if there was nothing to count.
    pub fn of(&self, sums: &Sums) -> Option<f64> {
        let [above, below] = self.fraction(sums);
        (below > 0.0).then(|| above / below)
    }

    /// Its numerator and denominator, each of which adds up over sentences.
    pub(crate) fn fraction(&self, sums: &Sums) -> [f64; 2] {
        let below: u64 = self.below.iter().map(|&sum| sums[sum]).sum();
        [self.factor * sums[self.above] as f64, below as f64]
    }

    /// Whether a binary tree without labels has a value of it that is worth showing.
    pub(crate) fn suits_baselines(&self) -> bool {
        !self.needs_labels && self != CROSSING_BRACKETS
    }

    /// The most that it can be.
    pub(crate) fn bound(&self) -> f64 {
        if self == CROSSING_BRACKETS { f64::INFINITY } else { 100.0 }
    }
}

const WITH_LABELS: bool = true;
const NO_LABELS: bool = false;

macro_rules! metrics {
    ($($(#[$doc:meta])* $visibility:vis $constant:ident = $name:literal, $labels:ident, $factor:expr, $above:ident / $($below:ident)+;)*) => {
        $($(#[$doc])* $visibility const $constant: &Metric =
            &Metric { name: $name, needs_labels: $labels, factor: $factor, above: Sum::$above, below: &[$(Sum::$below),+] };)*
    };
}

metrics! {
    /// The percentage of test brackets that gold has.
    pub(crate) LABELLED_PRECISION = "labelled_precision", WITH_LABELS, 100.0, Labelled / Test;
    /// The percentage of gold brackets that were found.
    pub(crate) LABELLED_RECALL = "labelled_recall", WITH_LABELS, 100.0, Labelled / Gold;
    /// Their harmonic mean.
    pub LABELLED_F1 = "labelled_f1", WITH_LABELS, 200.0, Labelled / Gold Test;
    /// The same without labels.
    pub(crate) UNLABELLED_F1 = "unlabelled_f1", NO_LABELS, 200.0, Unlabelled / Gold Test;
    /// The percentage of sentences whose labelled brackets, or arcs, are all right.
    pub(crate) EXACT_MATCH = "exact_match", WITH_LABELS, 100.0, Exact / Sentences;
    /// F1 over sets of spans, without one-word and whole-sentence ones, summed over the corpus.
    pub(crate) CORPUS_SPAN_F1 = "corpus_span_f1", NO_LABELS, 200.0, SharedSpans / GoldSpans TestSpans;
    /// The mean of that for each sentence of two or more words.
    pub SENTENCE_SPAN_F1 = "sentence_span_f1", NO_LABELS, 100.0 / UNIT, SentenceF1 / LongSentences;
    /// The same as Kim, Dyer and Rush's script gives it, for which a second bracket on the whole sentence is a span.
    pub(crate) KIM_SENTENCE_F1 = "kim_sentence_f1", NO_LABELS, 100.0 / UNIT, KimF1 / LongSentences;
    /// The percentage of gold's spans that were found, without one-word and whole-sentence ones.
    pub(crate) SPAN_RECALL = "span_recall", NO_LABELS, 100.0, SharedSpans / GoldSpans;
    /// Labelled F1 over the brackets that have a gap.
    pub(crate) DISCONTINUOUS_F1 = "discontinuous_f1", WITH_LABELS, 200.0, LabelledGapped / GoldGapped TestGapped;
    /// The percentage of tokens with the right tag.
    pub(crate) TAG_ACCURACY = "tag_accuracy", WITH_LABELS, 100.0, RightTags / Tokens;
    /// Crossing brackets per sentence.
    pub(crate) CROSSING_BRACKETS = "crossing_brackets", NO_LABELS, 1.0, Crossing / Sentences;
    /// The unlabelled attachment score: F1 over words with the right head.
    pub(crate) UAS = "uas", NO_LABELS, 200.0, Unlabelled / Gold Test;
    /// The labelled attachment score: F1 over words with the right head and relation.
    pub(crate) LAS = "las", WITH_LABELS, 200.0, Labelled / Gold Test;
    /// The same over content words.
    pub(crate) CLAS = "clas", WITH_LABELS, 200.0, LabelledContent / GoldContent TestContent;
    /// The percentage of gold's words that got the right head.
    pub(crate) HEAD_RECALL = "head_recall", NO_LABELS, 100.0, Unlabelled / Gold;
    /// F1 over the words themselves, which is 100 on gold's tokens.
    pub(crate) WORD_F1 = "word_f1", NO_LABELS, 200.0, SharedWords / Gold Test;
    /// The percentage of answers that hold no well-formed tree.
    pub(crate) INVALID = "invalid", NO_LABELS, 100.0, Invalid / Sentences;
    /// The percentage of answers whose last brackets were mended.
    pub(crate) REPAIRED = "repaired", NO_LABELS, 100.0, Repaired / Sentences;
    /// The percentage of answers that drop, add or change a word.
    pub(crate) UNFAITHFUL = "unfaithful", NO_LABELS, 100.0, Unfaithful / Sentences;
}

/// The scores of phrase structure.
pub(crate) const METRICS: &[&Metric] = &[
    LABELLED_PRECISION,
    LABELLED_RECALL,
    LABELLED_F1,
    UNLABELLED_F1,
    EXACT_MATCH,
    CORPUS_SPAN_F1,
    SENTENCE_SPAN_F1,
    TAG_ACCURACY,
    CROSSING_BRACKETS,
    KIM_SENTENCE_F1,
    DISCONTINUOUS_F1,
];

/// The scores of dependencies.
pub(crate) const DEPENDENCY_METRICS: &[&Metric] = &[UAS, LAS, CLAS, EXACT_MATCH, WORD_F1];

/// What became of a system's answers.
pub(crate) const ANSWER_METRICS: &[&Metric] = &[INVALID, REPAIRED, UNFAITHFUL];
