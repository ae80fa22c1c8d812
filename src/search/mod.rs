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

mod condition;
mod matcher;
mod pattern;
mod relation;
pub(crate) mod rule;
mod syntax;

pub use condition::Condition;
pub use matcher::{Match, Matcher};
pub use pattern::Pattern;
