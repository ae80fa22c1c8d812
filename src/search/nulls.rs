//! Gives each pattern the trees that it expects: with their null elements if it names one, and else without.
//!
//! What a null looks like depends on a file's dialect, which is not known when reading starts. So nulls are read if a
//! pattern may name one, and taken out again for the patterns that do not.

use std::sync::Arc;

use super::Pattern;
use crate::read::{Cleaning, Dialect, ReadOptions};
use crate::tree::{Tree, TreeBuilder, transform};

/// Has nulls read if they were asked for, or if one of the patterns may need them.
pub(crate) fn read_nulls_for(patterns: &[Pattern], keep_nulls: bool, options: &mut ReadOptions) {
    let dialect = options.dialect.as_deref();
    options.cleaning.keep_nulls = keep_nulls || patterns.iter().any(|pattern| pattern.may_name_null(dialect));
}

/// One thread's knowledge of which patterns see nulls.
pub(crate) struct NullViews<'a> {
    patterns: &'a [Pattern],
    /// All patterns see them.
    keep_nulls: bool,
    /// How the trees were read.
    cleaning: Cleaning,
    dialect: Option<Arc<Dialect>>,
    sees_nulls: Vec<bool>,
    /// Whether any pattern has seen them in any dialect so far.
    pub were_seen: bool,
    builders: [TreeBuilder; 2],
}

/// One tree, as each pattern sees it.
pub(crate) struct Views<'a> {
    pub as_read: &'a Tree,
    /// The tree without its nulls, if it has some and any pattern is not to see them.
    pub cleaned: Option<&'a Tree>,
    /// For each pattern.
    pub sees_nulls: &'a [bool],
}

impl<'a> NullViews<'a> {
    pub fn new(patterns: &'a [Pattern], keep_nulls: bool, cleaning: Cleaning) -> Self {
        let (sees_nulls, builders) = (vec![false; patterns.len()], Default::default());
        Self { patterns, keep_nulls, cleaning, dialect: None, sees_nulls, were_seen: keep_nulls, builders }
    }

    pub fn of<'t>(&'t mut self, tree: &'t Tree, dialect: &Arc<Dialect>) -> Views<'t> {
        if !self.cleaning.keep_nulls {
            return Views { as_read: tree, cleaned: None, sees_nulls: &self.sees_nulls };
        }
        if self.dialect.as_ref().is_none_or(|last| !Arc::ptr_eq(last, dialect)) {
            self.sees_nulls =
                self.patterns.iter().map(|pattern| self.keep_nulls || pattern.names_null(dialect)).collect();
            self.were_seen |= self.sees_nulls.contains(&true);
            self.dialect = Some(dialect.clone());
        }
        let mut cleaned = None;
        if self.sees_nulls.contains(&false) && tree.leaves().any(|leaf| tree.is_silent(leaf)) {
            let [first, second] = &mut self.builders;
            cleaned = transform::retain_leaves(tree, |leaf| !tree.is_silent(leaf), first);
            // A phrase may have been left with one child.
            if self.cleaning.collapse_unary {
                cleaned = cleaned.map(|tree| transform::collapse_unary(tree, second));
            }
        }
        Views { as_read: tree, cleaned, sees_nulls: &self.sees_nulls }
    }
}
