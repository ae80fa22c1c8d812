//! Counts that add up over sentences, and the scores that follow from them.

use std::ops::{AddAssign, Index, IndexMut};

/// A sentence's F1 is summed in fixed point with this unit, so that sums do not depend on their order.
pub(super) const UNIT: f64 = (1 << 30) as f64;

/// What is counted for each sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sum {
    /// Sentences.
    Sentences,
    /// Those without a parse.
    Failed,
    /// Those whose labelled brackets are all right.
    Exact,
    /// Gold brackets.
    Gold,
    /// Test brackets.
    Test,
    /// Brackets that match in span and label.
    Labelled,
    /// Brackets that match in span.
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
    /// Tokens.
    Tokens,
    /// Tokens with the right tag.
    RightTags,
    /// Test brackets that cross a gold one.
    Crossing,
}

/// A value for each [`Sum`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums<Number = u64>(pub [Number; Sums::COUNT]);

impl Sums {
    /// How many there are.
    pub const COUNT: usize = Sum::Crossing as usize + 1;

    /// The same as floats.
    pub fn as_floats(&self) -> Sums<f64> {
        Sums(self.0.map(|count| count as f64))
    }

    /// The brackets that are missing or wrong.
    pub fn errors(&self, with_labels: bool) -> u64 {
        self[Sum::Gold] + self[Sum::Test] - 2 * self[if with_labels { Sum::Labelled } else { Sum::Unlabelled }]
    }
}

impl<Number> Index<Sum> for Sums<Number> {
    type Output = Number;

    fn index(&self, sum: Sum) -> &Number {
        &self.0[sum as usize]
    }
}

impl<Number> IndexMut<Sum> for Sums<Number> {
    fn index_mut(&mut self, sum: Sum) -> &mut Number {
        &mut self.0[sum as usize]
    }
}

impl AddAssign<&Self> for Sums {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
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
    /// Its value; `None` if there was nothing to count.
    pub fn of(&self, sums: &Sums) -> Option<f64> {
        self.of_floats(&sums.as_floats())
    }

    /// The same for resampled sums.
    pub fn of_floats(&self, sums: &Sums<f64>) -> Option<f64> {
        let below: f64 = self.below.iter().map(|&sum| sums[sum]).sum();
        (below > 0.0).then(|| self.factor * sums[self.above] / below)
    }
}

macro_rules! metrics {
    ($($(#[$doc:meta])* $constant:ident = $name:literal, $labels:literal, $factor:expr, $above:ident / $($below:ident)+;)*) => {
        $($(#[$doc])* pub const $constant: &Metric =
            &Metric { name: $name, needs_labels: $labels, factor: $factor, above: Sum::$above, below: &[$(Sum::$below),+] };)*

        /// Every score.
        pub const METRICS: &[&Metric] = &[$($constant),*];
    };
}

metrics! {
    /// The percentage of test brackets that gold has.
    LABELLED_PRECISION = "labelled_precision", true, 100.0, Labelled / Test;
    /// The percentage of gold brackets that were found.
    LABELLED_RECALL = "labelled_recall", true, 100.0, Labelled / Gold;
    /// Their harmonic mean.
    LABELLED_F1 = "labelled_f1", true, 200.0, Labelled / Gold Test;
    /// The same without labels.
    UNLABELLED_F1 = "unlabelled_f1", false, 200.0, Unlabelled / Gold Test;
    /// The percentage of sentences whose labelled brackets are all right.
    EXACT_MATCH = "exact_match", true, 100.0, Exact / Sentences;
    /// F1 over sets of spans, without one-word and whole-sentence ones, summed over the corpus.
    CORPUS_SPAN_F1 = "corpus_span_f1", false, 200.0, SharedSpans / GoldSpans TestSpans;
    /// The mean of that for each sentence of two or more words.
    SENTENCE_SPAN_F1 = "sentence_span_f1", false, 100.0 / UNIT, SentenceF1 / LongSentences;
    /// The percentage of tokens with the right tag.
    TAG_ACCURACY = "tag_accuracy", true, 100.0, RightTags / Tokens;
    /// Crossing brackets per sentence.
    CROSSING_BRACKETS = "crossing_brackets", false, 1.0, Crossing / Sentences;
}
