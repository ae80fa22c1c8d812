//! Finding nodes: by a pattern in Tregex's language, and by conditions on their measures.
//!
//! ```
//! use treeshape::search::{Matcher, Pattern};
//!
//! let tree: treeshape::Tree = "(S (NP-SBJ (NP (N owls)) (PP (P in) (NP (N trees)))) (VP (V hunt)))".parse()?;
//! let pattern: Pattern = "@NP < @PP".parse()?;
//! let found: Vec<_> = Matcher::default().phrases(&pattern, &tree).map(|phrase| tree.label(phrase)).collect();
//! assert_eq!(found, ["NP-SBJ"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A pattern is parsed into a test (`grammar`, `test`), and compiled into operations on sets of nodes (`program`).
//! Each tree is laid out once (`layout`), its labels are looked up (`labeller`), and each relation then takes one
//! sweep over it (`sweep`). Only for names, links and counting every way of matching is there backtracking, among the
//! nodes that the sets allow (`ways`, `reach`).

mod condition;
mod edges;
mod error;
mod grammar;
mod java_regex;
mod labeller;
mod layout;
mod matcher;
mod names;
mod nulls;
mod pattern;
mod program;
mod reach;
mod relation;
pub(crate) mod rule;
mod searcher;
mod select;
mod set;
mod sweep;
pub(crate) mod syntax;
mod test;
mod ways;

pub(crate) use condition::Condition;
pub(crate) use edges::relation_of;
pub use error::PatternError;
pub use matcher::{Match, Matcher};
pub(crate) use nulls::{NullViews, read_nulls_for};
pub use pattern::Pattern;
pub(crate) use program::Program;
pub(crate) use searcher::Searcher;
pub(crate) use select::Selector;
pub(crate) use ways::Wanted;
