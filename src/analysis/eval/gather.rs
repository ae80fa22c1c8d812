//! What one thread gathers about one system.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{EvalOptions, Pair};
use crate::analysis::compare::{Mark, Sampled};
use crate::analysis::sorter::Sorter;
use crate::measure::Measure;
use crate::score::{Baseline, Scorer, Sums};
use crate::seed;
use crate::stats::block_of;
use crate::tree::Tree;

/// Sentences are dealt in turn into this many blocks, which are the units of resampling.
pub const BLOCKS: usize = 512;

/// Sentences are grouped by length in steps of five up to 50, and by center embedding up to 5.
pub const LENGTH_STEP: usize = 5;
pub const LENGTH_GROUPS: usize = 11;
pub const EMBEDDING_GROUPS: usize = 6;

/// Differences in shape are summed in fixed point with this unit.
pub const UNIT: f64 = (1 << 28) as f64;

/// How many of the worst parses are kept as examples, and the most leaves and phrases that one may have.
const EXAMPLES: usize = 3;
const EXAMPLE_SIZE: (usize, usize) = (20, 80);

/// A sentence that was parsed badly.
#[derive(Clone, Debug)]
pub struct BadParse {
    /// Its number among gold's trees, from 1.
    pub number: u64,
    /// Its file and line in gold.
    pub place: String,
    /// Its counts.
    pub sums: Sums,
    /// The gold tree, on the tokens that count.
    pub gold: Tree,
    /// The parse.
    pub test: Tree,
}

/// The parses with the most errors. Whether labels count is known only at the end, so it is kept both ways.
#[derive(Default)]
pub struct Worst([BTreeMap<(Reverse<u64>, u64), BadParse>; 2]);

impl Worst {
    fn offer(&mut self, room: usize, pair: &Pair, test: &Tree, sums: Sums) {
        for (kept, with_labels) in self.0.iter_mut().zip([false, true]) {
            let key = (Reverse(sums.errors(with_labels)), pair.origin.number + 1);
            if key.0.0 > 0 && (kept.len() < room || kept.last_key_value().is_some_and(|(mildest, _)| key < *mildest)) {
                kept.insert(
                    key,
                    BadParse {
                        number: key.1,
                        place: pair.origin.to_string(),
                        sums,
                        gold: pair.gold.clone(),
                        test: test.clone(),
                    },
                );
                (kept.len() > room).then(|| kept.pop_last());
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| own.extend(more));
    }

    pub fn take(&mut self, with_labels: bool, count: usize) -> Vec<BadParse> {
        std::mem::take(&mut self.0[usize::from(with_labels)]).into_values().take(count).collect()
    }
}

/// One label's brackets.
#[derive(Clone, Default)]
pub struct LabelSums {
    /// For each block: gold's, and those of them that were found. Empty if gold has none.
    pub blocks: Vec<[u64; 2]>,
    pub in_test: u64,
}

impl LabelSums {
    fn block(&mut self, block: usize) -> &mut [u64; 2] {
        self.blocks.resize(BLOCKS, [0; 2]);
        &mut self.blocks[block]
    }
}

/// Sums that merge across threads.
#[derive(Default)]
pub struct Gathered {
    /// By block, for each length group, then each embedding group, then each baseline.
    pub groups: Vec<Vec<Sums>>,
    pub labels: BTreeMap<String, LabelSums>,
    /// For each measure, the sum of the parse's value less gold's, and of its square.
    pub differences: Vec<(i128, i128)>,
    pub mismatched: u64,
    pub dropped: u64,
    /// Whether any gold tree, and any parse, has a phrase of three or more children.
    pub has_flat_phrases: [bool; 2],
    pub worst: Worst,
    pub examples: Worst,
}

impl Gathered {
    pub fn new(options: &EvalOptions) -> Self {
        let groups = vec![vec![Sums::default(); BLOCKS]; LENGTH_GROUPS + EMBEDDING_GROUPS + Baseline::ALL.len()];
        Self { groups, differences: vec![(0, 0); options.measures.len()], ..Self::default() }
    }

    pub fn merge(&mut self, other: Self) {
        self.groups.iter_mut().flatten().zip(other.groups.iter().flatten()).for_each(|(own, more)| *own += more);
        for (label, more) in other.labels {
            let own = self.labels.entry(label).or_default();
            own.in_test += more.in_test;
            for (block, [gold, found]) in more.blocks.into_iter().enumerate() {
                let own = own.block(block);
                *own = [own[0] + gold, own[1] + found];
            }
        }
        self.differences
            .iter_mut()
            .zip(other.differences)
            .for_each(|(own, more)| *own = (own.0 + more.0, own.1 + more.1));
        (self.mismatched, self.dropped) = (self.mismatched + other.mismatched, self.dropped + other.dropped);
        self.has_flat_phrases = [0, 1].map(|side| self.has_flat_phrases[side] || other.has_flat_phrases[side]);
        self.worst.merge(other.worst);
        self.examples.merge(other.examples);
    }

    pub fn take_examples(&mut self, with_labels: bool) -> Vec<BadParse> {
        self.examples.take(with_labels, EXAMPLES)
    }
}

pub struct Worker<'a> {
    options: &'a EvalOptions,
    embedding: &'static Measure,
    scorer: Scorer,
    labels: Vec<LabelSums>,
    gathered: Gathered,
    /// For the shapes of gold and of the parses.
    sorters: [Sorter<'a, Sampled>; 2],
}

impl<'a> Worker<'a> {
    pub fn new(options: &'a EvalOptions, sorters: [Sorter<'a, Sampled>; 2]) -> Self {
        let embedding = Measure::named("max_center_embedding").expect("it is one of the measures");
        Self {
            options,
            embedding,
            scorer: Scorer::default(),
            labels: Vec::new(),
            gathered: Gathered::new(options),
            sorters,
        }
    }

    /// Scores a pair, and returns its counts and gold's center embedding.
    pub fn add(&mut self, pair: &Pair) -> (Sums, usize) {
        let (number, gold) = (pair.origin.number, pair.gold);
        let (sums, block) = (self.scorer.score(gold, pair.test), (number % BLOCKS as u64) as usize);
        self.count_labels(block);
        match pair.test {
            Some(test) => self.compare_shapes(pair, test, sums),
            None => self.sorters[0].shapes.compute(gold),
        }
        let embedding = self.embedding.of(&self.sorters[0].shapes[gold.root()]) as usize;
        let (by_length, others) = self.gathered.groups.split_at_mut(LENGTH_GROUPS);
        by_length[((gold.leaf_count() - 1) / LENGTH_STEP).min(LENGTH_GROUPS - 1)][block] += &sums;
        others[embedding.min(EMBEDDING_GROUPS - 1)][block] += &sums;
        for (blocks, baseline) in others[EMBEDDING_GROUPS..].iter_mut().zip(Baseline::ALL).filter(|_| pair.system == 0)
        {
            blocks[block] += &self.scorer.score_baseline(baseline, seed::hash(self.options.seed, number));
        }
        self.gathered.mismatched += u64::from(pair.mismatched);
        self.gathered.dropped += pair.dropped as u64;
        (sums, embedding)
    }

    fn count_labels(&mut self, block: usize) {
        for of_gold in [true, false] {
            for (_, label, matched) in self.scorer.brackets(of_gold) {
                if label >= self.labels.len() {
                    self.labels.resize_with(label + 1, LabelSums::default);
                }
                if of_gold {
                    let counts = self.labels[label].block(block);
                    *counts = [counts[0] + 1, counts[1] + u64::from(matched)];
                } else {
                    self.labels[label].in_test += 1;
                }
            }
        }
    }

    fn compare_shapes(&mut self, pair: &Pair, test: &Tree, sums: Sums) {
        let Gathered { differences, has_flat_phrases, worst, examples, .. } = &mut self.gathered;
        for (side, tree) in [pair.gold, test].into_iter().enumerate() {
            let block = block_of(self.options.seed ^ side as u64, pair.origin.number);
            self.sorters[side].add(tree, pair.origin, Mark { block, length: tree.leaf_count() as u32, weight: 1 });
            has_flat_phrases[side] = has_flat_phrases[side] || tree.nodes().any(|node| tree.arity(node) > 2);
        }
        for (measure, (sum, squares)) in self.options.measures.iter().zip(differences) {
            let gap = measure.of(&self.sorters[1].shapes[test.root()])
                - measure.of(&self.sorters[0].shapes[pair.gold.root()]);
            let gap = i128::from((gap * UNIT) as i64);
            (*sum, *squares) = (*sum + gap, *squares + gap * gap);
        }
        worst.offer(self.options.worst, pair, test, sums);
        if test.leaf_count() <= EXAMPLE_SIZE.0 && test.phrase_count().max(pair.gold.phrase_count()) <= EXAMPLE_SIZE.1 {
            examples.offer(EXAMPLES, pair, test, sums);
        }
    }

    pub fn finish(mut self) -> (Gathered, [Sorter<'a, Sampled>; 2]) {
        self.gathered.labels =
            self.labels.into_iter().enumerate().map(|(number, sums)| (self.scorer.label(number), sums)).collect();
        (self.gathered, self.sorters)
    }
}
