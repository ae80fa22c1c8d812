//! Pairs each gold tree with its parses, and cuts both to the tokens that count.

use super::feed::{Job, Jobs, Slot};
use super::prepare;
use crate::parallel;
use crate::read::{Cleaning, Entry, Origin, ReadError, Reading, Scratch, Tally, Treebank};
use crate::score::{Aligner, Mismatch};
use crate::tree::{NodeId, Tree, TreeBuilder, transform};

/// How many words on each side of a difference are shown.
const CONTEXT: usize = 6;

/// Why gold and parser output cannot be paired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PairError {
    /// One of them cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A pair is not over the same words.
    #[error(
        "pair {number} is not over the same words, so the files are out of step or tokenised differently\n  \
         gold, {}: {}\n  test, {}: {}\n--skip-mismatched counts such pairs as failed parses",
        places[0], excerpts[0], places[1], excerpts[1]
    )]
    Mismatch {
        /// The pair's number, from 1.
        number: u64,
        /// The file and line of each side.
        places: [String; 2],
        /// The words of each side around the first difference.
        excerpts: [String; 2],
    },
    /// One side has more trees.
    #[error(
        "pair {number} has no {lacking} tree: gold has {gold} trees and {system} has {test}\n--skip-mismatched goes on regardless"
    )]
    Unpaired {
        /// The first pair that lacks a side, from 1.
        number: u64,
        /// `gold` or `test`.
        lacking: &'static str,
        /// The system's name.
        system: String,
        /// The number of gold trees.
        gold: u64,
        /// The number of the system's.
        test: u64,
    },
}

/// How to pair.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairOptions {
    /// Punctuation counts too.
    pub keep_punct: bool,
    /// A parse over other words is a failed one, and not an error.
    pub skip_mismatched: bool,
}

/// One parser's output.
pub struct System {
    /// Its name.
    pub name: String,
    pub(super) trees: Treebank,
    pub(super) entries: u64,
    /// The numbers of the gold entries without words for which it has no entry, in order.
    pub(super) absent: Vec<u64>,
}

/// A gold tree and one system's parse, on the same tokens.
pub struct Pair<'a> {
    /// The system's place among those given.
    pub system: usize,
    /// Where the gold tree is.
    pub origin: Origin<'a>,
    /// The gold tree.
    pub gold: &'a Tree,
    /// The parse, unless it failed.
    pub test: Option<&'a Tree>,
    /// Whether it counts as failed because its words are not gold's.
    pub mismatched: bool,
    /// How many of gold's symbols were dropped because the parse lacks them.
    pub dropped: usize,
}

/// Gold and the output of some parsers, known to be readable side by side.
pub struct Pairing {
    pub(super) gold: Treebank,
    pub(super) gold_entries: u64,
    /// The systems.
    pub(crate) systems: Vec<System>,
    /// How they are paired.
    pub(crate) options: PairOptions,
    /// Gold's optional cleaning, which applies once the tokens are settled.
    pub(crate) cleaning: Cleaning,
}

#[derive(Default)]
struct Room {
    scratches: [Scratch; 2],
    cut: [TreeBuilder; 2],
    cleaned: [[TreeBuilder; 2]; 2],
    aligner: Aligner,
    kept: [Vec<bool>; 2],
}

impl Pairing {
    /// Finds out how each system's output is to be read so that it pairs with gold.
    pub fn new(mut gold: Treebank, systems: Vec<(String, Treebank)>, options: PairOptions) -> Result<Self, ReadError> {
        let cleaning = Cleaning { no_punct: false, ..gold.options.cleaning };
        let gold_entries = prepare::raw(&mut gold)?;
        let prepared = systems.into_iter().map(|(name, trees)| prepare::system(name, trees, &gold, gold_entries));
        Ok(Self { systems: prepared.collect::<Result<_, _>>()?, gold, gold_entries, options, cleaning })
    }

    /// Visits every pair whose gold has a token left, as [`crate::read::scan`] visits entries.
    /// Also returns what was read of gold and then of each system.
    pub(crate) fn scan<State: Send, Out: Default + Send, Error: From<PairError> + Send>(
        &self,
        init: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, &mut Out, Pair) + Sync,
        mut sink: impl FnMut(Out) -> Result<(), Error> + Send,
    ) -> Result<(Vec<State>, Vec<Reading>), Error> {
        let mut jobs = Jobs::new(self);
        let mut totals = vec![Tally::default(); 1 + self.systems.len()];
        let states = parallel::in_order(
            jobs.by_ref().map(|job| job.map_err(Error::from)),
            Job::weight,
            || (init(), Room::default()),
            |(state, room), job| {
                let (mut out, mut tallies) = (Out::default(), vec![Tally::default(); 1 + self.systems.len()]);
                let outcome = (0..job.count).try_for_each(|index| {
                    self.pair_up(&job, index, room, &mut tallies, |pair| visit(state, &mut out, pair))
                });
                (out, tallies, outcome)
            },
            |(out, tallies, outcome)| {
                totals.iter_mut().zip(&tallies).for_each(|(total, more)| total.merge(more));
                sink(out)?;
                Ok(outcome?)
            },
        )?;
        // Leaves and phrases were counted before nulls and punctuation went, so those two counts would mislead.
        let reading = |(reading, tally)| Reading { tally: Tally { leaves: 0, phrases: 0, ..tally }, ..reading };
        Ok((states.into_iter().map(|(state, _)| state).collect(), jobs.readings().zip(totals).map(reading).collect()))
    }

    fn pair_up(
        &self,
        job: &Job,
        index: usize,
        room: &mut Room,
        tallies: &mut [Tally],
        mut visit: impl FnMut(Pair),
    ) -> Result<(), PairError> {
        let Room {
            scratches: [gold_room, test_room],
            cut: [cut_gold, cut_test],
            cleaned: [clean_gold, clean_test],
            aligner,
            kept,
        } = room;
        let (gold_entry, origin) = job.gold.entry(index, gold_room, &mut tallies[0])?;
        for (system, slot) in job.tests.iter().enumerate() {
            let found = match slot {
                Slot::Entries(entries) => Some(entries.entry(index, test_room, &mut tallies[1 + system])?),
                Slot::Absent => continue,
                Slot::Ended => None,
            };
            let Entry::Tree(gold) = gold_entry else { continue };
            let is_punctuation = origin.file.dialect.punctuation_in(gold);
            let counts = |leaf| !gold.is_silent(leaf) && (self.options.keep_punct || !is_punctuation(leaf));
            let (mut parse, mut mismatched) = (None, found.is_none());
            if let Some((Entry::Tree(test), test_origin)) = found {
                match aligner.align(gold, test, &is_punctuation) {
                    Ok(pairs) => {
                        mark(kept, [gold, test], pairs.iter().filter(|[leaf, _]| counts(*leaf)));
                        parse = Some(test);
                    }
                    Err(_) if self.options.skip_mismatched => mismatched = true,
                    Err(mismatch) => return Err(explain(mismatch, [gold, test], [origin, test_origin])),
                }
            }
            if system == 0 {
                tallies[0].punctuation +=
                    gold.leaves().filter(|&leaf| !gold.is_silent(leaf) && !counts(leaf)).count() as u64;
            }
            let mut dropped = 0;
            let keeps = |leaf: NodeId| {
                let is_kept = if parse.is_some() { kept[0][leaf.index()] } else { counts(leaf) };
                dropped += usize::from(!is_kept && counts(leaf));
                is_kept
            };
            let Some(gold) = transform::retain_leaves(gold, keeps, cut_gold) else { continue };
            let test = parse.and_then(|test| transform::retain_leaves(test, |leaf| kept[1][leaf.index()], cut_test));
            let clean =
                |tree, room| self.cleaning.apply(tree, &origin.file.dialect, room, &mut Tally::default()).tree();
            if let Some(gold) = clean(gold, clean_gold) {
                visit(Pair {
                    system,
                    origin,
                    gold,
                    test: test.and_then(|test| clean(test, clean_test)),
                    mismatched,
                    dropped,
                });
            }
        }
        Ok(())
    }
}

fn mark<'a>(kept: &mut [Vec<bool>; 2], trees: [&Tree; 2], pairs: impl Iterator<Item = &'a [NodeId; 2]>) {
    for (kept, tree) in kept.iter_mut().zip(trees) {
        kept.clear();
        kept.resize(tree.node_bound(), false);
    }
    pairs.for_each(|[gold, test]| (kept[0][gold.index()], kept[1][test.index()]) = (true, true));
}

fn explain(mismatch: Mismatch, trees: [&Tree; 2], origins: [Origin; 2]) -> PairError {
    let excerpt = |side: usize| {
        let tree = trees[side];
        let leaves: Vec<NodeId> = tree.leaves().filter(|&leaf| !tree.is_silent(leaf)).collect();
        let at = leaves.iter().position(|&leaf| Some(leaf) == mismatch.at[side]).unwrap_or(leaves.len());
        let word = |place: usize| leaves.get(place).map_or("(end)", |&leaf| tree.word(leaf));
        let shown = at.saturating_sub(CONTEXT)..leaves.len().min(at + CONTEXT).max(at + 1);
        shown
            .map(|place| if place == at { format!("[[{}]]", word(place)) } else { word(place).to_owned() })
            .collect::<Vec<_>>()
            .join(" ")
    };
    PairError::Mismatch {
        number: origins[0].number + 1,
        places: origins.map(|origin| origin.to_string()),
        excerpts: [0, 1].map(excerpt),
    }
}
