//! The training and test sentences of an experiment.

use foldhash::HashMap;

use super::TrialError;
use crate::Tree;
use crate::grammar::{self, Grammar, GrammarError};
use crate::read::{self, Entry, Origin, ReadError, TreeSource};
use crate::text::grouped;
use crate::tree::Step;

/// The most words in the trees that are held in memory.
const MOST_WORDS: usize = 2_000_000;

/// A grammar with at most this many trees up to four times the training length is tested on them all.
const FEW_TREES: usize = 100;

impl From<ReadError> for TrialError {
    fn from(error: ReadError) -> Self {
        Self::Grammar(error.into())
    }
}

fn gather(source: &dyn TreeSource, purpose: &'static str) -> Result<Vec<Tree>, TrialError> {
    let (mut trees, mut words) = (Vec::new(), 0);
    let keep = |(): &mut (), out: &mut Vec<Tree>, entry: Entry, _: Origin| {
        out.extend(entry.tree().cloned());
    };
    read::scan(
        source,
        || (),
        keep,
        |batch, _| {
            words += batch.iter().map(Tree::leaf_count).sum::<usize>();
            trees.extend(batch);
            if words > MOST_WORDS { Err(TrialError::TooManyWords(grouped(MOST_WORDS as u64), purpose)) } else { Ok(()) }
        },
    )?;
    Ok(trees)
}

/// Every tree up to a length, unless they are too many to train on.
pub fn training_trees(grammar: &Grammar, max_length: usize) -> Result<Vec<Tree>, TrialError> {
    gather(&grammar.list(0..=max_length)?, "training")
}

/// Which sentences to test on. As in the thesis, they are by default those one or two words longer than the training
/// sentences; or up to four times as long, for a grammar with as few trees as anbn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TestSet {
    /// Their least length.
    pub min_length: Option<usize>,
    /// Their greatest length.
    pub max_length: Option<usize>,
    /// How many to sample, in place of all.
    pub count: Option<u64>,
}

impl TestSet {
    pub(super) fn trees(self, grammar: &Grammar, trained: usize, seed: u64) -> Result<Vec<Tree>, TrialError> {
        let least = self.min_length.unwrap_or(trained.saturating_add(1));
        if least <= trained || self.max_length.is_some_and(|most| most <= trained) {
            return Err(TrialError::Overlap);
        }
        let far = trained.saturating_mul(4);
        let has_few = || grammar.count(least..=far).is_ok_and(|count| count <= FEW_TREES as u64);
        let most = self.max_length.unwrap_or_else(|| least.saturating_add(1).max(if has_few() { far } else { 0 }));
        let trees = match self.count {
            Some(count) => grammar.sample(least..=most, count, seed).map(|source| gather(&source, "test")),
            None => grammar.list(least..=most).map(|source| gather(&source, "test")),
        };
        match trees {
            // A finite language has nothing to generalise to, but it can still be learned.
            Err(GrammarError::NoTrees { .. }) if self == Self::default() => Ok(Vec::new()),
            trees => trees?,
        }
    }
}

/// How long and how deep a sentence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Its words, without full stops.
    pub length: usize,
    /// The most NPs that lie within each other; in a grammar without NP, the most phrases of any one label.
    pub depth: usize,
}

impl Size {
    pub(super) fn of_all(trees: &[Tree], grammar: &Grammar) -> Vec<Self> {
        let only_np = grammar.symbols().any(|symbol| symbol == "NP");
        let size = |tree: &Tree| {
            let (mut open, mut depth) = (HashMap::<&str, usize>::default(), 0);
            for step in tree.walk(tree.root()) {
                let (Step::Open(phrase) | Step::Close(phrase)) = step else { continue };
                if !only_np || tree.label(phrase) == "NP" {
                    let count = open.entry(tree.label(phrase)).or_default();
                    *count = if step == Step::Open(phrase) { *count + 1 } else { *count - 1 };
                    depth = depth.max(*count);
                }
            }
            Self { length: grammar::length(tree), depth }
        };
        trees.iter().map(size).collect()
    }
}
