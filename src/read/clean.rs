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
    /// Keeps null elements as silent leaves, so that they can be searched for.
    #[serde(skip)]
    pub keep_nulls: bool,
    /// Keeps the punctuation of dependency trees, which otherwise goes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_punct: bool,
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
            self.keep_nulls.then(|| "keep-nulls".to_owned()),
            self.keep_punct.then(|| "keep-punct".to_owned()),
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
        let removes_punctuation =
            if tree.has_heads() { self.removes_punctuation_of_dependencies() } else { self.no_punct };
        if removes_punctuation {
            let kept = without_punctuation(tree, dialect, first);
            tally.punctuation += (tree.leaf_count() - kept.map_or(0, Tree::leaf_count)) as u64;
            let Some(kept) = kept else { return tally.count(Entry::Empty) };
            tree = kept;
        }
        if self.collapse_unary {
            let collapsed = transform::collapse_unary(tree, second);
            tally.unary_phrases += (tree.phrase_count() - collapsed.phrase_count()) as u64;
            tree = collapsed;
        }
        let mut length = tree.leaf_count();
        if self.keep_nulls {
            length -= tree.leaves().filter(|&leaf| tree.is_silent(leaf)).count();
        }
        let wanted = self.min_leaves.unwrap_or(0)..=self.max_leaves.unwrap_or(usize::MAX);
        tally.count(match length {
            0 => Entry::Empty,
            _ if wanted.contains(&length) => Entry::Tree(tree),
            _ => Entry::Filtered,
        })
    }

    /// Dependency trees lose their punctuation unless it is asked for, or every token is needed for pairing.
    pub(crate) fn removes_punctuation_of_dependencies(&self) -> bool {
        self.no_punct || !(self.keep_punct || self.keep_silent)
    }
}

fn without_punctuation<'a>(tree: &'a Tree, dialect: &Dialect, into: &'a mut TreeBuilder) -> Option<&'a Tree> {
    // The reader of CoNLL-U has removed the marks already, so most such trees need no copy.
    if tree.has_universal_tags() && tree.nodes().all(|node| tree.label(node) != "PUNCT") {
        return Some(tree);
    }
    let is_punctuation = dialect.punctuation_in(tree);
    transform::retain_leaves(tree, |leaf| !is_punctuation(leaf), into)
}
