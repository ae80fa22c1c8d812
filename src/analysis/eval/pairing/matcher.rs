//! Pairs the entries of one job. Parses with gold's tokens are handled here, in memory that is reused.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::feed::Job;
use super::passage::{Paired, Reader};
use super::plan::Passage;
use super::{Failure, Fit, Pair, PairError, Pairing, Plan, Remarks};
use crate::read::{Cleaning, Entry, Origin, Scratch, Tally};
use crate::score::align::Aligner;
use crate::tree::{NodeId, Tree, TreeBuilder, transform};

/// Why a job ends early.
pub enum Halt {
    Failed(PairError),
    /// A pair has other words, and its run's plan is not settled.
    NeedsPlan,
}

impl<Error: Into<PairError>> From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

/// Room for cutting a tree to the tokens that count.
#[derive(Default)]
pub struct Cutter {
    /// By node.
    pub kept: Vec<bool>,
    cut: TreeBuilder,
    collapsed: TreeBuilder,
}

impl Cutter {
    pub fn keep_none(&mut self, tree: &Tree) {
        self.kept.clear();
        self.kept.resize(tree.node_bound(), false);
    }

    /// The tree on its kept leaves, with its unary chains collapsed if that was asked for; `None` if no leaf is kept.
    pub fn cut<'a>(&'a mut self, mut tree: &'a Tree, pairing: &Pairing) -> Option<&'a Tree> {
        if self.kept.iter().filter(|&&is_kept| is_kept).count() < tree.leaf_count() {
            tree = transform::retain_leaves(tree, |leaf| self.kept[leaf.index()], &mut self.cut)?;
        }
        if pairing.cleaning.collapse_unary {
            tree = transform::collapse_unary(tree, &mut self.collapsed);
        }
        Some(tree)
    }
}

/// Whether a gold tree, once cut, is to be scored.
pub fn is_of_wanted_length(tree: &Tree, pairing: &Pairing) -> bool {
    let Cleaning { min_leaves, max_leaves, .. } = pairing.cleaning;
    (min_leaves.unwrap_or(0)..=max_leaves.unwrap_or(usize::MAX)).contains(&tree.leaf_count())
}

/// One thread's room for pairing.
#[derive(Default)]
pub struct Matcher {
    gold_room: Scratch,
    test_room: Scratch,
    /// For gold on all its tokens that count, which most runs share.
    gold_cutter: Cutter,
    direct: Direct,
    reader: Reader,
    /// For each run, the gold sentences of its present passage that are yet to be visited.
    waiting: Vec<VecDeque<Paired>>,
}

/// A gold tree, with all that its runs need of it.
struct Gold<'a> {
    origin: Origin<'a>,
    whole: &'a Tree,
    is_punctuation: &'a dyn Fn(NodeId) -> bool,
    /// Its leaves that count, in order.
    counted: &'a [NodeId],
    /// The tree on those.
    cut: Option<&'a Tree>,
}

impl Matcher {
    /// Visits a job's pairs, gold tree by gold tree. `tallies` has gold's and then each run's.
    pub fn pair_up(
        &mut self,
        pairing: &Pairing,
        plans: &[Cow<Plan>],
        job: &Job,
        tallies: &mut [Tally],
        visit: &mut dyn FnMut(Pair),
    ) -> Result<(), Halt> {
        let (gold_tally, run_tallies) = tallies.split_first_mut().expect("gold has a tally");
        self.waiting.clear();
        self.waiting.resize_with(plans.len(), VecDeque::new);
        let mut counted = Vec::new();
        for number in job.gold.numbers.clone() {
            let entry = job.gold.entry(number, &mut self.gold_room, gold_tally)?;
            let origin = job.gold.origin(number);
            let is_punctuation = entry.tree().map(|tree| origin.file.dialect.unscored_punctuation_in(tree));
            let mut gold = None;
            if let (Some(whole), Some(is_punctuation), false) = (entry.tree(), &is_punctuation, pairing.scores_arcs) {
                counted.clear();
                counted.extend(whole.leaves_in_order().filter(|&leaf| !whole.is_silent(leaf)));
                let spoken = counted.len();
                counted.retain(|&leaf| pairing.options.keep_punct || !is_punctuation(leaf));
                gold_tally.punctuation += (spoken - counted.len()) as u64;
                self.gold_cutter.keep_none(whole);
                for leaf in &counted {
                    self.gold_cutter.kept[leaf.index()] = true;
                }
                let cut = self.gold_cutter.cut(whole, pairing);
                gold = Some(Gold { origin, whole, is_punctuation, counted: &counted, cut });
            }
            for (run, (plan, tally)) in plans.iter().zip(run_tallies.iter_mut()).enumerate() {
                let source = Source { pairing, job, run, is_settled: plan.is_settled };
                let waiting = &mut self.waiting[run];
                match plan.passage(number) {
                    Some(passage) if passage.test.is_empty() || passage.gold.start < number => {}
                    Some(passage) => waiting.extend(self.reader.pair_up(&source, passage, tally)?),
                    None => {
                        let (test, tally_before) = (plan.test_number(number), *tally);
                        let mut is_paired = false;
                        if !pairing.scores_arcs {
                            let answer = source.answer(number, test, &mut self.test_room, tally)?;
                            is_paired =
                                gold.as_ref().is_none_or(|gold| self.direct.pair_up(&source, gold, answer, visit));
                        }
                        if !is_paired {
                            *tally = tally_before;
                            let passage = Passage { gold: number..number + 1, test: test..test + 1 };
                            waiting.extend(self.reader.pair_up(&source, &passage, tally)?);
                        }
                    }
                }
                if let Some(paired) = waiting.pop_front_if(|paired| paired.number == number) {
                    visit(paired.as_pair(run, origin));
                }
            }
        }
        Ok(())
    }
}

/// One run's part of a job.
pub struct Source<'a> {
    pub pairing: &'a Pairing,
    pub job: &'a Job<'a>,
    pub run: usize,
    pub is_settled: bool,
}

/// What a run has at one place.
pub enum Answer<'a> {
    Parse { tree: &'a Tree, is_repaired: bool },
    None(Failure),
}

impl<'a> Source<'a> {
    /// The run's entry with this number, which is wanted for the gold entry with `gold_number`.
    pub fn answer<'room>(
        &self,
        gold_number: u64,
        number: u64,
        room: &'room mut Scratch,
        tally: &mut Tally,
    ) -> Result<Answer<'room>, PairError>
    where
        'a: 'room,
    {
        let entries = &self.job.runs[self.run];
        if !entries.numbers.contains(&number) {
            return if self.pairing.options.skip_mismatched {
                Ok(Answer::None(Failure::Missing))
            } else {
                Err(self.pairing.unpaired(&self.pairing.runs[self.run], gold_number, "test"))
            };
        }
        let repaired_before = tally.repaired;
        Ok(match entries.entry(number, room, tally)? {
            Entry::Tree(tree) => Answer::Parse { tree, is_repaired: tally.repaired > repaired_before },
            _ => Answer::None(Failure::Invalid),
        })
    }
}

/// Room for pairing a parse that has gold's tokens.
#[derive(Default)]
struct Direct {
    aligner: Aligner,
    /// For gold without the symbols that the parse lacks.
    gold_cutter: Cutter,
    test_cutter: Cutter,
}

impl Direct {
    /// Visits the pair, if gold has a token left. Says whether it is dealt with, which it is not if the tokens differ.
    fn pair_up(&mut self, source: &Source, gold: &Gold, answer: Answer, visit: &mut dyn FnMut(Pair)) -> bool {
        let mut remarks = Remarks::default();
        let (mut cut_gold, mut cut_test) = (gold.cut, None);
        match answer {
            Answer::None(failure) => remarks.failure = Some(failure),
            Answer::Parse { tree: test, is_repaired } => {
                let Some(pairs) = self.aligner.align(gold.whole, test, gold.is_punctuation) else { return false };
                remarks.is_repaired = is_repaired;
                self.gold_cutter.keep_none(gold.whole);
                self.test_cutter.keep_none(test);
                let mut pairs = pairs.iter().peekable();
                for (place, &leaf) in gold.counted.iter().enumerate() {
                    let comes_earlier = |[other, _]: &&[NodeId; 2]| gold.whole.place(*other) < gold.whole.place(leaf);
                    while pairs.next_if(comes_earlier).is_some() {}
                    match pairs.next_if(|[other, _]| *other == leaf) {
                        Some([_, test_leaf]) => {
                            self.gold_cutter.kept[leaf.index()] = true;
                            self.test_cutter.kept[test_leaf.index()] = true;
                        }
                        None => remarks.dropped.push(place),
                    }
                }
                if !remarks.dropped.is_empty() {
                    cut_gold = self.gold_cutter.cut(gold.whole, source.pairing);
                }
                cut_test = self.test_cutter.cut(test, source.pairing);
            }
        }
        if let Some(cut_gold) = cut_gold.filter(|tree| is_of_wanted_length(tree, source.pairing)) {
            visit(Pair {
                run: source.run,
                origin: gold.origin,
                gold: cut_gold,
                test: cut_test,
                further: &[],
                fit: &Fit::SameTokens,
                remarks: &remarks,
            });
        }
        true
    }
}
