//! Matching one pattern against one tree, for users of the library.

use std::sync::Arc;

use super::{Pattern, PatternError, Program, Searcher, Wanted};
use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// A node that a pattern matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The phrase or leaf.
    pub node: NodeId,
    /// Whether it is the leaf's word that matched, and not its tag.
    pub is_word: bool,
    /// Whether it is the wrapper that patterns with `ROOT` see above the tree. `node` is then the tree's root.
    pub is_wrapper: bool,
}

impl Match {
    pub(crate) fn root_of(tree: &Tree) -> Self {
        Self { node: tree.root(), is_word: false, is_wrapper: false }
    }
}

/// Room for matching. Reuse it from tree to tree, and keep one for each pattern.
#[derive(Debug, Default)]
pub struct Matcher {
    /// The last pattern, with its searcher.
    last: Option<(Pattern, Searcher)>,
}

impl Matcher {
    /// The nodes that match, each once, in preorder. The dialect says how heads are found.
    pub fn find(&mut self, pattern: &Pattern, tree: &Tree, dialect: &Arc<Dialect>) -> Result<Vec<Match>, PatternError> {
        self.last.take_if(|(last, _)| last != pattern);
        let prepare = || (pattern.clone(), Searcher::new(Arc::new(Program::new([pattern]))));
        let (_, searcher) = self.last.get_or_insert_with(prepare);
        let mut matches = Vec::new();
        searcher.search(tree, dialect)?.each(0, Wanted::Node, |found, _| matches.push(found))?;
        Ok(matches)
    }

    /// The phrases that match, with the heads of the Penn Treebank.
    ///
    /// # Panics
    /// If names or a regex take the pattern past its limit of steps. [`Matcher::find`] gives that as an error.
    pub fn phrases(&mut self, pattern: &Pattern, tree: &Tree) -> impl Iterator<Item = NodeId> {
        let matches = self.find(pattern, tree, &Dialect::penn()).unwrap_or_else(|error| panic!("{error}"));
        let mut phrases: Vec<NodeId> = matches.iter().map(|found| found.node).collect();
        // The wrapper and the root below it are one phrase.
        phrases.dedup();
        phrases.into_iter().filter(|&node| !tree.is_leaf(node))
    }
}
