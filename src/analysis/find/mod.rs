//! Goes through a treebank for the nodes that a query asks for.
//!
//! The threads hand on each tree that has matches, and the matches are shown one at a time. So memory does not grow
//! with the text that they make.

mod finder;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::sync::Arc;

use self::finder::{BatchHits, Finder, Rank};
use crate::measure::Measure;
use crate::read::{self, Entry, Origin, ReadError, Reading, SourceFile, TreeSource};
use crate::search::{Condition, Match, Pattern, Program, Searcher};
use crate::tree::Tree;

/// The most text that the matches in one batch of trees may make. Each repeats its sentence.
const MOST_TEXT: usize = 256 << 20;

/// Why a search stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub(crate) enum FindError {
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
    /// Its tree, unless an earlier match has shown that. A copy would count twice in whatever reads the trees.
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
    /// How many ways of matching in a row look just like this one.
    times: usize,
    rank: Rank,
    /// About how many bytes it takes to show.
    text: usize,
}

/// What a search found, beside the matches themselves.
pub(crate) struct Findings {
    pub count: u64,
    /// How many matches were left out because a measure is undefined for them.
    pub undefined: u64,
    pub reading: Reading,
    /// Whether the trees were searched with their null elements.
    pub saw_nulls: bool,
    /// The descriptions in the pattern that no node fits.
    pub never_found: Vec<String>,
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
                    for hit in hits.iter().flat_map(|hit| std::iter::repeat_n(hit, hit.times)) {
                        show(file, &site, hit)?;
                    }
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

        show_best(best, shown, show)?;

        let found: u64 = finders.iter().map(|finder| finder.count).sum();
        let count = self.ranking.map_or(found, |ranking| found.min(ranking.count as u64));
        let saw_nulls = finders.iter().any(|finder| finder.nulls.were_seen);
        let never_found = Searcher::review(finders.iter().map(|finder| &finder.searcher)).map_err(ReadError::from)?;
        let undefined = finders.iter().map(|finder| finder.undefined).sum();
        Ok(Findings { count, undefined, reading, saw_nulls, never_found })
    }
}

/// Shows the matches that a ranking has kept, the best first.
fn show_best(
    mut best: BTreeMap<Rank, (Arc<SourceFile>, Arc<Site>, Hit)>,
    shown: Shown,
    mut show: impl FnMut(&SourceFile, &Site, &Hit) -> io::Result<()>,
) -> Result<(), FindError> {
    if shown == Shown::WholeTree {
        let mut trees = HashSet::new();
        best.retain(|rank, _| trees.insert(rank.tree));
    }
    let mut text_of_tree: HashMap<u64, usize> = HashMap::new();
    for (file, _, hit) in best.values() {
        let text = text_of_tree.entry(hit.rank.tree).or_default();
        *text += hit.text;
        if *text > MOST_TEXT {
            return Err(FindError::TooMuchText(file.name.clone()));
        }
    }
    Ok(best.values().try_for_each(|(file, site, hit)| show(file, site, hit))?)
}
