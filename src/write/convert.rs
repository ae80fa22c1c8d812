//! Writes cleaned trees again, reshaped on request.

use std::io;

use super::{FAILED_PARSE, Layout, StreamError, push_id, push_tree, stream};
use crate::read::{Entry, Origin, Reading, TreeSource};
use crate::tree::transform::{self, Side};
use crate::tree::{Tree, TreeBuilder};

/// How trees are changed and written. The changes apply in the order of these fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conversion {
    /// Cuts the labels of phrases to their base.
    pub strip_function_tags: bool,
    /// Reverses the order of words.
    pub mirror: bool,
    /// Splits phrases of three or more children toward this side.
    pub binarize: Option<Side>,
    /// Writes each tree's id and a tab before it.
    pub ids: bool,
    /// How trees are written.
    pub layout: Layout,
}

impl Conversion {
    /// Writes a source's trees. A failed parse stays one, so that parser output keeps in step with its gold.
    pub fn write(&self, source: &dyn TreeSource, out: &mut (dyn io::Write + Send)) -> Result<Reading, StreamError> {
        let render = |builders: &mut [TreeBuilder; 3], text: &mut Vec<u8>, entry: Entry, _: Origin| match entry {
            Entry::Tree(tree) => self.push(text, tree, builders),
            Entry::Failed => text.extend_from_slice(if self.layout == Layout::Sentence { b"\n" } else { FAILED_PARSE }),
            Entry::Empty | Entry::Filtered | Entry::Malformed(_) => {}
        };
        stream(source, Default::default, render, out)
    }

    fn push<'a>(&self, text: &mut Vec<u8>, mut tree: &'a Tree, [first, second, third]: &'a mut [TreeBuilder; 3]) {
        if self.strip_function_tags {
            tree = transform::strip_function_tags(tree, first);
        }
        if self.mirror {
            tree = transform::mirror(tree, second);
        }
        if let Some(side) = self.binarize {
            tree = transform::binarize(tree, side, third);
        }
        if self.ids && !tree.id().is_empty() {
            push_id(text, tree.id());
        }
        push_tree(text, tree, self.layout);
    }
}
