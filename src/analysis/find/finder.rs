//! One thread's part of a search: the matches in a tree, with their measures and ranks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::{Hit, MOST_TEXT, Query, Shown, Site};
use crate::measure::{Measured, Measurer};
use crate::read::{Cleaning, Origin};
use crate::search::{Match, NullViews, PatternError, Program, Searcher, Wanted};
use crate::tree::Tree;

/// About what a match shows beside its words, and what a node takes in brackets.
const TEXT_OF_MATCH: usize = 64;
const TEXT_OF_NODE: usize = 8;

/// Orders matches from best to worst, and then by their place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    value: Reverse<i64>,
    pub tree: u64,
    place_in_tree: usize,
}

/// The matches in one batch of trees.
#[derive(Default)]
pub(super) struct BatchHits {
    pub trees: Vec<(Site, Vec<Hit>)>,
    pub text: usize,
}

pub(super) struct Finder<'a> {
    query: &'a Query,
    shown: Shown,
    pub nulls: NullViews<'a>,
    pub searcher: Searcher,
    measurer: Measurer,
    pub count: u64,
    pub undefined: u64,
    /// The best ranks that this thread has met. A match below them all cannot be among the best of all threads.
    best: BinaryHeap<Rank>,
}

/// What a match's measures make of it.
enum Verdict {
    /// It stays, and is ranked by this.
    Kept(Reverse<i64>),
    Dropped,
    /// A measure that would decide is undefined there.
    Undefined,
}

fn judge(query: &Query, found: Match, measured: &mut Measured) -> Verdict {
    if let Some(condition) = &query.condition {
        match condition.holds(measured, found.node) {
            Some(true) => {}
            Some(false) => return Verdict::Dropped,
            None => return Verdict::Undefined,
        }
    }
    let Some(ranking) = query.ranking else { return Verdict::Kept(Reverse(0)) };
    let Some(value) = measured.value(ranking.by, found.node) else { return Verdict::Undefined };
    // Rounded, so that equal values tie however they were computed.
    let value = (value * 1e10).round() as i64;
    Verdict::Kept(Reverse(if ranking.lowest { value.saturating_neg() } else { value }))
}

impl<'a> Finder<'a> {
    pub fn new(query: &'a Query, program: &Arc<Program>, cleaning: Cleaning, shown: Shown) -> Self {
        Self {
            query,
            shown,
            nulls: NullViews::new(query.pattern.as_slice(), query.keep_nulls, cleaning),
            searcher: Searcher::new(program.clone()),
            measurer: Measurer::default(),
            count: 0,
            undefined: 0,
            best: BinaryHeap::new(),
        }
    }

    pub fn visit(&mut self, tree: &Tree, origin: Origin, batch: &mut BatchHits) -> Result<(), PatternError> {
        let Self { query, shown, nulls, searcher, measurer, count, undefined, best } = self;
        let dialect = &origin.file.dialect;
        let views = nulls.of(tree, dialect);
        let tree = views.cleaned.unwrap_or(views.as_read);
        let wanted = match *shown {
            _ if query.all_matches => Wanted::AllWays,
            Shown::Sentence => Wanted::FirstWay,
            _ => Wanted::Node,
        };
        let mut measured = measurer.start(tree, dialect);
        let mut hits: Vec<Hit> = Vec::new();
        let mut text = TextSize { tree, shown: *shown, of_sentence: None };
        let mut meet = |found: Match, named: &[Option<Match>]| {
            let value = match judge(query, found, &mut measured) {
                Verdict::Kept(value) => value,
                Verdict::Dropped => return,
                Verdict::Undefined => {
                    *undefined += 1;
                    return;
                }
            };
            *count += 1;
            let is_shown_already = *shown == Shown::WholeTree && query.ranking.is_none() && !hits.is_empty();
            if *shown == Shown::Nothing || is_shown_already || batch.text > MOST_TEXT {
                return;
            }
            let rank = Rank { value, tree: origin.number, place_in_tree: hits.len() };
            let text = text.of(found) * (1 + named.len());
            if let Some(ranking) = query.ranking {
                if !admit(best, rank, ranking.count) {
                    return;
                }
            } else {
                batch.text += text;
                if let Some(last) = hits.last_mut().filter(|last| last.found == found && last.named == named) {
                    last.times += 1;
                    return;
                }
            }
            let values = query.measures.iter().map(|measure| measured.value(measure, found.node)).collect();
            hits.push(Hit { found, named: named.to_vec(), values, times: 1, rank, text });
        };
        match &query.pattern {
            Some(_) => searcher.search(tree, dialect)?.each(0, wanted, meet)?,
            None => meet(Match::root_of(tree), &[]),
        }
        if !hits.is_empty() {
            batch.trees.push((Site { tree: tree.clone(), line: origin.line }, hits));
        }
        Ok(())
    }
}

/// Adds a rank to the `count` best, and says whether it is one of them.
fn admit(best: &mut BinaryHeap<Rank>, rank: Rank, count: usize) -> bool {
    best.push(rank);
    best.len() <= count || best.pop() != Some(rank)
}

/// Estimates the text that the matches in one tree make.
struct TextSize<'a> {
    tree: &'a Tree,
    shown: Shown,
    of_sentence: Option<usize>,
}

impl TextSize<'_> {
    fn of(&mut self, found: Match) -> usize {
        let tree = self.tree;
        let sentence =
            *self.of_sentence.get_or_insert_with(|| tree.leaves().map(|leaf| tree.word(leaf).len() + 1).sum());
        let in_brackets = |top| {
            let nodes = tree.subtree(top).size_hint().0;
            nodes * TEXT_OF_NODE + sentence * tree.span(top).len() / tree.leaf_count()
        };
        let words = match self.shown {
            Shown::Nothing => 0,
            Shown::Sentence => sentence,
            Shown::Subtree => in_brackets(found.node),
            Shown::WholeTree => in_brackets(tree.root()),
        };
        TEXT_OF_MATCH + words
    }
}
