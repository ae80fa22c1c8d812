//! Goes through a treebank for the nodes that a query asks for.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use crate::measure::{Measure, Shape, Shapes};
use crate::read::{self, Entry, Origin, Reading, TreeSource};
use crate::search::{Condition, Match, Matcher, Pattern};
use crate::tree::Tree;
use crate::write::StreamError;

/// The most text that the matches in one batch of trees may take. Each repeats its sentence.
const MOST_TEXT: usize = 256 << 20;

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
    /// A condition on a match's measures.
    pub condition: Option<Condition>,
    /// Keeps only the highest or lowest.
    pub ranking: Option<Ranking>,
    /// Whether each [`Hit`] needs its shape even without those two.
    pub measured: bool,
}

/// One match.
pub struct Hit<'a> {
    /// Its tree.
    pub tree: &'a Tree,
    /// Where that is from.
    pub origin: Origin<'a>,
    /// The node.
    pub found: Match,
    /// Its shape, if the query measures anything.
    pub shape: Option<&'a Shape>,
}

/// Orders matches from best to worst, and then by their place.
type Rank = (Reverse<i64>, u64, usize, bool);

#[derive(Default)]
struct Finder {
    matcher: Matcher,
    shapes: Shapes,
    matches: Vec<Match>,
    count: u64,
    best: BTreeMap<Rank, Vec<u8>>,
}

impl Query {
    /// Writes what `render` makes of each match, in input order or by rank, and returns their number.
    pub fn run(
        &self,
        source: &dyn TreeSource,
        render: impl Fn(&mut Vec<u8>, &Hit) + Sync,
        out: &mut (dyn Write + Send),
    ) -> Result<(u64, Reading), StreamError> {
        let visit = |finder: &mut Finder, text: &mut Vec<u8>, entry: Entry, origin: Origin| {
            if let Entry::Tree(tree) = entry {
                self.visit(finder, tree, origin, text, &render);
            }
        };
        let (finders, reading) = read::scan(source, Finder::default, visit, |text, file| match text.len() {
            0..=MOST_TEXT => Ok(out.write_all(&text)?),
            _ => Err(StreamError::TooMuchText(file.name.clone())),
        })?;
        reading.require_trees()?;
        let mut count = finders.iter().map(|finder| finder.count).sum::<u64>();
        if let Some(ranking) = self.ranking {
            let best: BTreeMap<Rank, Vec<u8>> = finders.into_iter().flat_map(|finder| finder.best).collect();
            best.values().take(ranking.count).try_for_each(|text| out.write_all(text))?;
            count = count.min(ranking.count as u64);
        }
        out.flush()?;
        Ok((count, reading))
    }

    fn visit(
        &self,
        finder: &mut Finder,
        tree: &Tree,
        origin: Origin,
        text: &mut Vec<u8>,
        render: impl Fn(&mut Vec<u8>, &Hit),
    ) {
        let Finder { matcher, shapes, matches, count, best } = finder;
        matches.clear();
        match &self.pattern {
            Some(pattern) => matches.extend(matcher.find(pattern, tree)),
            None => matches.push(Match { node: tree.root(), is_word: false }),
        }
        let measured = !matches.is_empty() && (self.measured || self.condition.is_some() || self.ranking.is_some());
        if measured {
            shapes.compute_with_leaves(tree);
        }
        for &found in matches.iter() {
            let hit = Hit { tree, origin, found, shape: measured.then(|| &shapes[found.node]) };
            if self.condition.as_ref().zip(hit.shape).is_some_and(|(condition, shape)| !condition.holds(shape)) {
                continue;
            }
            *count += 1;
            let Some((ranking, shape)) = self.ranking.zip(hit.shape) else {
                (text.len() <= MOST_TEXT).then(|| render(text, &hit));
                continue;
            };
            // Rounded, so that equal values tie however they were computed.
            let value = (ranking.by.of(shape) * if ranking.lowest { -1e10 } else { 1e10 }).round() as i64;
            let rank = (Reverse(value), origin.number, found.node.index(), found.is_word);
            if best.len() < ranking.count || best.last_key_value().is_some_and(|(last, _)| rank < *last) {
                render(best.entry(rank).or_default(), &hit);
                (best.len() > ranking.count).then(|| best.pop_last());
            }
        }
    }
}
