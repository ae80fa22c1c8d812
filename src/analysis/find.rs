//! Goes through a treebank for the nodes that a query asks for.
//!
//! The threads hand on each tree that has matches, and the matches are shown one at a time. So memory does not grow
//! with the text that they make.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::io;
use std::sync::Arc;

use crate::measure::{Measure, Measured, Measurer};
use crate::read::{self, Cleaning, Entry, Origin, ReadError, Reading, SourceFile, TreeSource};
use crate::search::{Condition, Match, NullViews, Pattern, PatternError, Program, Searcher, Wanted};
use crate::tree::Tree;

/// The most text that the matches in one batch of trees may make. Each repeats its sentence.
const MOST_TEXT: usize = 256 << 20;

/// About what a match shows beside its words, and what a node takes in brackets.
const TEXT_OF_MATCH: usize = 64;
const TEXT_OF_NODE: usize = 8;

/// Why a search stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// The input is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output is at fault.
    #[error("cannot write the output")]
    Output(#[from] io::Error),
    /// A huge tree has so many matches that repeating it for each would not end.
    #[error(
        "the matches in one tree of {0} would pass the limit of 256 MiB of text; use --count, --top or --max-leaves"
    )]
    TooMuchText(String),
}

/// Which of the matches to keep.
#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    /// The measure by which they are ranked.
    pub by: &'static Measure,
    /// How many are kept. Of equals, the earlier ones are.
    pub count: usize,
    /// Whether the lowest values come first.
    pub lowest: bool,
}

/// What to look for.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// The pattern; without one, each whole tree is a match.
    pub pattern: Option<Pattern>,
    /// Shows null elements even to a pattern that names none.
    pub keep_nulls: bool,
    /// Each way in which the pattern matches is a match, and not only each node.
    pub all_matches: bool,
    /// A condition on a match's measures.
    pub condition: Option<Condition>,
    /// Keeps only the highest or lowest.
    pub ranking: Option<Ranking>,
    /// The measures that are taken of each match.
    pub measures: Vec<&'static Measure>,
}

/// What is shown of each match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    Nothing,
    Sentence,
    Subtree,
    WholeTree,
}

/// A tree that has matches.
pub(crate) struct Site {
    pub tree: Tree,
    pub line: u64,
}

/// One match.
pub(crate) struct Hit {
    pub found: Match,
    /// The nodes that have the pattern's names.
    pub named: Vec<Option<Match>>,
    /// The values of the query's measures.
    pub values: Vec<Option<f64>>,
    rank: Rank,
    /// About how many bytes it takes to show.
    text: usize,
}

/// What a search found, beside the matches themselves.
pub(crate) struct Findings {
    pub count: u64,
    pub reading: Reading,
    /// Whether the trees were searched with their null elements.
    pub saw_nulls: bool,
    /// The descriptions in the pattern that no node fits.
    pub never_found: Vec<String>,
}

/// Orders matches from best to worst, and then by their place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    value: Reverse<i64>,
    tree: u64,
    place_in_tree: usize,
}

/// The matches in one batch of trees.
#[derive(Default)]
struct BatchHits {
    trees: Vec<(Site, Vec<Hit>)>,
    text: usize,
}

/// One thread's part of a search.
struct Finder<'a> {
    query: &'a Query,
    shown: Shown,
    nulls: NullViews<'a>,
    searcher: Searcher,
    measurer: Measurer,
    count: u64,
    /// The best ranks that this thread has met. A match below them all cannot be among the best of all threads.
    best: BinaryHeap<Rank>,
}

impl Query {
    /// Calls `show` for each match, in input order or by rank, unless nothing is to be shown.
    pub(crate) fn find(
        &self,
        source: &dyn TreeSource,
        shown: Shown,
        mut show: impl FnMut(&SourceFile, &Site, &Hit) -> io::Result<()> + Send,
    ) -> Result<Findings, FindError> {
        let mut best = BTreeMap::new();
        let visit = |finder: &mut Finder, batch: &mut BatchHits, entry: Entry, origin: Origin| {
            if let Entry::Tree(tree) = entry
                && let Err(why) = finder.visit(tree, origin, batch)
            {
                origin.refuse(why);
            }
        };
        let take = |batch: BatchHits, file: &Arc<SourceFile>| {
            if batch.text > MOST_TEXT {
                return Err(FindError::TooMuchText(file.name.clone()));
            }
            for (site, hits) in batch.trees {
                let Some(ranking) = self.ranking else {
                    hits.iter().try_for_each(|hit| show(file, &site, hit))?;
                    continue;
                };
                let site = Arc::new(site);
                best.extend(hits.into_iter().map(|hit| (hit.rank, (file.clone(), site.clone(), hit))));
                while best.len() > ranking.count {
                    best.pop_last();
                }
            }
            Ok(())
        };
        let program = Arc::new(Program::new(&self.pattern));
        let new_finder = || Finder::new(self, &program, source.cleaning(), shown);
        let (finders, reading) = read::scan(source, new_finder, visit, take)?;
        reading.require_trees()?;

        let mut text_of_tree: HashMap<u64, usize> = HashMap::new();
        for (file, _, hit) in best.values() {
            let text = text_of_tree.entry(hit.rank.tree).or_default();
            *text += hit.text;
            if *text > MOST_TEXT {
                return Err(FindError::TooMuchText(file.name.clone()));
            }
        }
        best.values().try_for_each(|(file, site, hit)| show(file, site, hit))?;

        let found: u64 = finders.iter().map(|finder| finder.count).sum();
        let count = self.ranking.map_or(found, |ranking| found.min(ranking.count as u64));
        let saw_nulls = finders.iter().any(|finder| finder.nulls.were_seen);
        let never_found = Searcher::never_found(finders.iter().map(|finder| &finder.searcher));
        Ok(Findings { count, reading, saw_nulls, never_found })
    }

    /// The value by which a match is ranked; `None` if it does not count as a match after all.
    fn judge(&self, found: Match, measured: &mut Measured) -> Option<Reverse<i64>> {
        if self.condition.as_ref().is_some_and(|condition| !condition.holds(measured, found.node)) {
            return None;
        }
        let Some(ranking) = self.ranking else { return Some(Reverse(0)) };
        // Rounded, so that equal values tie however they were computed.
        let value = (measured.value(ranking.by, found.node)? * 1e10).round() as i64;
        Some(Reverse(if ranking.lowest { value.saturating_neg() } else { value }))
    }
}

impl<'a> Finder<'a> {
    fn new(query: &'a Query, program: &Arc<Program>, cleaning: Cleaning, shown: Shown) -> Self {
        Self {
            query,
            shown,
            nulls: NullViews::new(query.pattern.as_slice(), query.keep_nulls, cleaning),
            searcher: Searcher::new(program.clone()),
            measurer: Measurer::default(),
            count: 0,
            best: BinaryHeap::new(),
        }
    }

    fn visit(&mut self, tree: &Tree, origin: Origin, batch: &mut BatchHits) -> Result<(), PatternError> {
        let Self { query, shown, nulls, searcher, measurer, count, best } = self;
        let dialect = &origin.file.dialect;
        let views = nulls.of(tree, dialect);
        let tree = views.cleaned.unwrap_or(views.as_read);
        let wanted = match *shown {
            _ if query.all_matches => Wanted::AllWays,
            Shown::Sentence => Wanted::FirstWay,
            _ => Wanted::Node,
        };
        let mut measured = measurer.start(tree, dialect);
        let mut hits = Vec::new();
        let mut text = TextSize { tree, shown: *shown, of_sentence: None };
        let mut meet = |found: Match, named: &[Option<Match>]| {
            let Some(value) = query.judge(found, &mut measured) else { return };
            *count += 1;
            if *shown == Shown::Nothing || batch.text > MOST_TEXT {
                return;
            }
            let rank = Rank { value, tree: origin.number, place_in_tree: hits.len() };
            let text = text.of(found) * (1 + named.len());
            match query.ranking {
                Some(ranking) if !admit(best, rank, ranking.count) => return,
                Some(_) => {}
                None => batch.text += text,
            }
            let values = query.measures.iter().map(|measure| measured.value(measure, found.node)).collect();
            hits.push(Hit { found, named: named.to_vec(), values, rank, text });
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
