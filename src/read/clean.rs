//! The cleaning that users ask for. What every reading removes is done while parsing.

use serde::{Deserialize, Serialize};

use super::{Dialect, Entry, Tally};
use crate::tree::{Tree, TreeBuilder, transform};

/// Optional cleaning, applied in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cleaning {
    /// Keeps null elements and `CODE` as [silent](Tree::is_silent) leaves, for pairing two sides by position.
    #[serde(skip)]
    pub keep_silent: bool,
    /// Removes punctuation.
    pub no_punct: bool,
    /// Collapses unary chains.
    pub collapse_unary: bool,
    /// Leaves out trees with fewer leaves.
    pub min_leaves: Option<usize>,
    /// Leaves out trees with more leaves.
    pub max_leaves: Option<usize>,
}

impl Cleaning {
    /// The command-line flags that ask for this cleaning, without their dashes.
    pub fn flags(&self) -> Vec<String> {
        let flags = [
            self.no_punct.then(|| "no-punct".to_owned()),
            self.collapse_unary.then(|| "collapse-unary".to_owned()),
            self.min_leaves.map(|leaves| format!("min-leaves={leaves}")),
            self.max_leaves.map(|leaves| format!("max-leaves={leaves}")),
        ];
        flags.into_iter().flatten().collect()
    }

    /// Cleans a tree, with two builders to work in, and counts the outcome.
    pub fn apply<'a>(
        &self,
        mut tree: &'a Tree,
        dialect: &Dialect,
        [first, second]: &'a mut [TreeBuilder; 2],
        tally: &mut Tally,
    ) -> Entry<'a> {
        if self.no_punct {
            let is_punctuation = dialect.punctuation_in(tree);
            let kept = transform::retain_leaves(tree, |leaf| !is_punctuation(leaf), first);
            tally.punctuation += (tree.leaf_count() - kept.map_or(0, Tree::leaf_count)) as u64;
            let Some(kept) = kept else { return tally.count(Entry::Empty) };
            drop(is_punctuation);
            tree = kept;
        }
        if self.collapse_unary {
            let collapsed = transform::collapse_unary(tree, second);
            tally.unary_phrases += (tree.phrase_count() - collapsed.phrase_count()) as u64;
            tree = collapsed;
        }
        let wanted = self.min_leaves.unwrap_or(0)..=self.max_leaves.unwrap_or(usize::MAX);
        tally.count(if wanted.contains(&tree.leaf_count()) { Entry::Tree(tree) } else { Entry::Filtered })
    }
}
