//! Counts the brackets of a parse, or of a trivial baseline, against a gold tree on the same tokens.

use super::brackets::{Bracket, Crossings, Labels, claim, shared_spans};
use super::metric::UNIT;
use super::{Sum, Sums};
use crate::seed;
use crate::tree::{LabelCache, LabelSeparators, NodeId, Tree, is_wrapper_label};

/// A label that no tree has.
const NO_LABEL: u32 = u32::MAX;

/// Binary trees that need no parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Baseline {
    /// `(a (b (c d)))`
    Right,
    /// `(((a b) c) d)`
    Left,
    /// Each span is split at a uniformly chosen place.
    Random,
    /// A binary tree that has every span of gold.
    Best,
}

impl Baseline {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Random, Self::Best];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right-branching",
            Self::Left => "left-branching",
            Self::Random => "random-binary",
            Self::Best => "best-binary",
        }
    }
}

/// One side's brackets, with the phrase of each.
#[derive(Debug, Default)]
struct Side {
    brackets: Vec<Bracket>,
    phrases: Vec<NodeId>,
    cache: (LabelSeparators, LabelCache<u32>),
}

impl Side {
    fn fill(&mut self, tree: &Tree, labels: &mut Labels) {
        if self.cache.0 != *tree.separators() {
            self.cache = (*tree.separators(), LabelCache::default());
        }
        tree.list_phrases(&mut self.phrases);
        if !self.phrases.is_empty() && only_wraps(tree, &self.phrases) {
            self.phrases.remove(0);
        }
        self.brackets.clear();
        self.brackets.extend(self.phrases.iter().map(|&phrase| {
            let label = self.cache.1.get(tree.label_code(phrase), || labels.number(tree.base_label(phrase).as_bytes()));
            Bracket::new(tree.span(phrase).start as i32, tree.span(phrase).end as i32, label)
        }));
    }
}

/// Whether the root is a wrapper. In a tree with no label or tag at all, it is the sentence's own bracket.
fn only_wraps(tree: &Tree, phrases: &[NodeId]) -> bool {
    match tree.label(tree.root()) {
        "" => {
            tree.root_is_wrapper()
                && !phrases.iter().copied().chain(tree.leaves()).all(|node| tree.label(node).is_empty())
        }
        label => is_wrapper_label(label.as_bytes()),
    }
}

/// Scores sentence after sentence, reusing its memory.
#[derive(Debug, Default)]
pub struct Scorer {
    labels: Labels,
    sides: [Side; 2],
    tokens: usize,
    /// Gold's distinct spans of two or more words, and those of them that are not the whole sentence.
    gold_spans: (u64, u64),
    crossings: Crossings,
    made_up: Vec<Bracket>,
    pending: Vec<(i32, i32)>,
}

/// The distinct spans among brackets that have from 2 to `longest` tokens.
fn distinct_spans(brackets: &[Bracket], longest: usize) -> u64 {
    let mut last = None;
    let counts = |bracket: &&Bracket| {
        (last.replace(bracket.order()) != Some(bracket.order()))
            & (2..=longest as i32).contains(&(bracket.end - bracket.start))
    };
    brackets.iter().filter(counts).count() as u64
}

impl Scorer {
    /// Scores a parse that has gold's tokens, or with `None` a failed one. A wrapper is never a bracket.
    pub fn score(&mut self, gold: &Tree, test: Option<&Tree>) -> Sums {
        let [golds, tests] = &mut self.sides;
        golds.fill(gold, &mut self.labels);
        match test {
            Some(test) => tests.fill(test, &mut self.labels),
            None => tests.brackets.clear(),
        }
        self.tokens = gold.leaf_count();
        self.gold_spans =
            (distinct_spans(&golds.brackets, self.tokens), distinct_spans(&golds.brackets, self.tokens - 1));
        let mut sums = count(&mut golds.brackets, &mut tests.brackets, self.tokens, self.gold_spans.1);
        sums[Sum::Crossing] = self.crossings.count(&golds.brackets, &tests.brackets, self.tokens) as u64;
        sums[Sum::Failed] = u64::from(test.is_none());
        sums[Sum::Exact] = u64::from(sums.errors(true) == 0 && test.is_some());
        if let Some(test) = test {
            sums[Sum::RightTags] =
                gold.leaves().zip(test.leaves()).filter(|&(one, other)| gold.label(one) == test.label(other)).count()
                    as u64;
        }
        sums
    }

    /// Scores a baseline, without labels, against the last gold tree. `chance` decides a random one.
    pub(crate) fn score_baseline(&mut self, baseline: Baseline, chance: u64) -> Sums {
        let tokens = self.tokens as i32;
        self.made_up.clear();
        match baseline {
            Baseline::Right => self.made_up.extend((0..tokens - 1).map(|start| Bracket::new(start, tokens, NO_LABEL))),
            Baseline::Left => self.made_up.extend((2..=tokens).rev().map(|end| Bracket::new(0, end, NO_LABEL))),
            Baseline::Random => {
                self.pending.extend((tokens > 1).then_some((0, tokens)));
                while let Some((start, end)) = self.pending.pop() {
                    let split =
                        start + 1 + (seed::hash(chance, self.made_up.len() as u64) % (end - start - 1) as u64) as i32;
                    self.made_up.push(Bracket::new(start, end, NO_LABEL));
                    self.pending
                        .extend([(split, end), (start, split)].into_iter().filter(|(start, end)| end - start > 1));
                }
            }
            Baseline::Best => {
                let (brackets, (wide, inner)) = (self.tokens as u64 - 1, self.gold_spans);
                let mut sums = sentence(self.tokens, [inner, brackets.saturating_sub(1), inner]);
                (sums[Sum::Gold], sums[Sum::Test], sums[Sum::Unlabelled]) =
                    (self.sides[0].brackets.len() as u64, brackets, wide);
                return sums;
            }
        }
        count(&mut self.sides[0].brackets, &mut self.made_up, self.tokens, self.gold_spans.1)
    }

    /// The last gold tree's brackets, or the last parse's: the phrase, its label's number, and whether it matched.
    pub(crate) fn brackets(&self, of_gold: bool) -> impl Iterator<Item = (NodeId, usize, bool)> {
        let side = &self.sides[usize::from(!of_gold)];
        side.phrases
            .iter()
            .zip(&side.brackets)
            .map(|(&phrase, bracket)| (phrase, bracket.label as usize, bracket.matched))
    }

    /// The base label with a number from [`Scorer::brackets`].
    pub(crate) fn label(&self, number: usize) -> String {
        String::from_utf8_lossy(&self.labels.names[number]).into_owned()
    }
}

/// The sums of a sentence with these numbers of gold, test and shared spans.
fn sentence(tokens: usize, [gold, test, shared]: [u64; 3]) -> Sums {
    let mut sums = Sums::default();
    (sums[Sum::Sentences], sums[Sum::Tokens]) = (1, tokens as u64);
    (sums[Sum::GoldSpans], sums[Sum::TestSpans], sums[Sum::SharedSpans]) = (gold, test, shared);
    if tokens > 1 {
        let f1 = if gold + test == 0 { 1.0 } else { 2.0 * shared as f64 / (gold + test) as f64 };
        (sums[Sum::LongSentences], sums[Sum::SentenceF1]) = (1, (f1 * UNIT + 0.5) as u64);
    }
    sums
}

fn count(gold: &mut [Bracket], test: &mut [Bracket], tokens: usize, gold_spans: u64) -> Sums {
    let (mut labelled, mut unlabelled, mut shared) = (0, 0, 0);
    shared_spans(gold, test, |golds, tests| {
        labelled += claim(golds, tests, &[]);
        unlabelled += golds.len().min(tests.len());
        shared += u64::from((2..tokens as i32).contains(&(golds[0].end - golds[0].start)));
    });
    let mut sums = sentence(tokens, [gold_spans, distinct_spans(test, tokens - 1), shared]);
    (sums[Sum::Gold], sums[Sum::Test]) = (gold.len() as u64, test.len() as u64);
    (sums[Sum::Labelled], sums[Sum::Unlabelled]) = (labelled as u64, unlabelled as u64);
    sums
}
