//! The phrases that patterns pick out as categories.

use std::sync::Arc;

use super::{Pattern, Program, Searcher, Wanted};
use crate::read::Origin;
use crate::tree::{NodeId, Tree};

/// One thread's room for finding the phrases of `--select`.
pub(crate) struct Selector<'a> {
    patterns: &'a [(String, Pattern)],
    searcher: Searcher,
    /// The name of the dialect in which the patterns are known to name no null.
    checked: Option<String>,
}

impl<'a> Selector<'a> {
    pub fn new(patterns: &'a [(String, Pattern)]) -> Self {
        let program = Program::new(patterns.iter().map(|(_, pattern)| pattern));
        Self { patterns, searcher: Searcher::new(Arc::new(program)), checked: None }
    }

    /// Calls `found` with each phrase that a pattern matches, and the pattern's number. A match of the wrapper is one
    /// of the whole tree. If a pattern cannot be matched, the pass over the trees ends with an error.
    #[inline]
    pub fn select(&mut self, tree: &Tree, origin: Origin, mut found: impl FnMut(NodeId, usize)) {
        if !self.patterns.is_empty()
            && let Err(why) = self.try_select(tree, origin, &mut found)
        {
            origin.refuse(why);
        }
    }

    fn try_select(
        &mut self,
        tree: &Tree,
        origin: Origin,
        found: &mut dyn FnMut(NodeId, usize),
    ) -> Result<(), Box<dyn std::error::Error>> {
        let dialect = &origin.file.dialect;
        if self.checked.as_deref() != Some(dialect.name()) {
            if let Some((name, _)) = self.patterns.iter().find(|(_, pattern)| pattern.names_null(dialect)) {
                let why =
                    "names a null element, but shapes are measured without those; `search` and `count` can see them";
                return Err(format!("the pattern of {name} {why}").into());
            }
            self.checked = Some(dialect.name().to_owned());
        }
        let searched = self.searcher.search(tree, dialect)?;
        for number in 0..self.patterns.len() {
            let mut last = None;
            searched.each(number, Wanted::Node, |matched, _| {
                if !tree.is_leaf(matched.node) && last.replace(matched.node) != Some(matched.node) {
                    found(matched.node, number);
                }
            })?;
        }
        Ok(())
    }
}
