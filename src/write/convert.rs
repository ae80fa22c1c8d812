//! Writes cleaned trees again, reshaped on request.

use std::io;
use std::sync::Arc;

use super::conllu::Opening;
use super::{FAILED_PARSE, Layout, StreamError, push_id, push_tree};
use crate::read::{self, Entry, Origin, Reading, TreeSource};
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
    /// Writes each tree's id and a tab before it. CoNLL-U always has the id in a comment.
    pub ids: bool,
    /// How trees are written.
    pub layout: Layout,
}

/// What the layout could not hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    /// Trees whose words were reordered to close their gaps.
    pub closed_gaps: u64,
    /// Failed parses that were left out.
    pub failed_parses: u64,
}

/// What one batch of entries became.
#[derive(Default)]
struct Written {
    text: Vec<u8>,
    /// In CoNLL-U, where in the text each document begins.
    openings: Vec<(usize, Opening)>,
    losses: Losses,
    /// The place of a tree that cannot be written at all.
    refused: Option<String>,
}

impl Conversion {
    /// Writes a source's trees. A failed parse stays one, so that parser output keeps in step with its gold.
    pub fn write(
        &self,
        source: &dyn TreeSource,
        out: &mut (dyn io::Write + Send),
    ) -> Result<(Reading, Losses), StreamError> {
        let (mut losses, mut last_document) = (Losses::default(), None);
        let render = |builders: &mut _, written: &mut _, entry: Entry, origin: Origin| {
            self.render(entry, origin, builders, written)
        };
        let (_, reading) = read::scan(source, Default::default, render, |written: Written, _| {
            if let Some(place) = written.refused {
                return Err(StreamError::NoHeads(place));
            }
            losses.closed_gaps += written.losses.closed_gaps;
            losses.failed_parses += written.losses.failed_parses;
            let mut done = 0;
            for (start, opening) in written.openings {
                out.write_all(&written.text[done..start])?;
                out.write_all(opening.lacking_comments(last_document.as_ref()).as_bytes())?;
                (done, last_document) = (start, Some(opening.document));
            }
            Ok(out.write_all(&written.text[done..])?)
        })?;
        out.flush()?;
        Ok((reading, losses))
    }

    fn render(&self, entry: Entry, origin: Origin, builders: &mut [TreeBuilder; 3], written: &mut Written) {
        match (entry, self.layout) {
            (Entry::Tree(tree), Layout::Conllu) if !tree.has_heads() => {
                written.refused.get_or_insert_with(|| origin.to_string());
            }
            (Entry::Tree(tree), layout) => {
                let goes_on =
                    written.openings.last().is_some_and(|(_, last)| Arc::ptr_eq(&last.document, origin.document));
                if layout == Layout::Conllu && !goes_on {
                    written.openings.push((written.text.len(), Opening::at(tree, origin)));
                }
                let tree = self.reshape(tree, builders);
                if self.ids && !tree.id().is_empty() && layout != Layout::Conllu {
                    push_id(&mut written.text, tree.id());
                }
                push_tree(&mut written.text, tree, layout);
                written.losses.closed_gaps += u64::from(tree.has_gaps() && layout.closes_gaps());
            }
            (Entry::Failed, Layout::Conllu) => written.losses.failed_parses += 1,
            (Entry::Failed, Layout::Sentence) => written.text.push(b'\n'),
            (Entry::Failed, _) => written.text.extend_from_slice(FAILED_PARSE),
            (Entry::Empty | Entry::Filtered | Entry::Malformed(_), _) => {}
        }
    }

    fn reshape<'a>(&self, mut tree: &'a Tree, [first, second, third]: &'a mut [TreeBuilder; 3]) -> &'a Tree {
        if self.strip_function_tags {
            tree = transform::strip_function_tags(tree, first);
        }
        if self.mirror {
            tree = transform::mirror(tree, second);
        }
        if let Some(side) = self.binarize {
            tree = transform::binarize(tree, side, third);
        }
        tree
    }
}
