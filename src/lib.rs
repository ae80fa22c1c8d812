//! The shape of syntax trees: how they branch, how flat they are, and how deeply they center-embed.
//!
//! ```
//! use treeshape::analysis::{Profile, Selection};
//! use treeshape::measure::Measure;
//! use treeshape::read::{ReadOptions, Treebank};
//!
//! let treebank = Treebank::open(["treebanks/english.mrg"], ReadOptions::default())?;
//! let profile = Profile::of(&treebank, &Selection::default())?;
//! let branching = profile.category("tree").unwrap().summary(Measure::named("rogers_j")?).unwrap();
//! println!("{} trees, with a mean of {:.3}", branching.n, branching.mean);
//! # assert_eq!(branching.n, profile.reading.tally.trees);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each of these has an example:
//!
//! | to | see |
//! | --- | --- |
//! | run any command, as the command line and Python do | [`api`] |
//! | read a treebank, and visit its trees | [`read`] |
//! | walk or build one tree | [`Tree`], [`TreeBuilder`] |
//! | measure one tree, or a treebank | [`measure`], [`analysis`] |
//! | compare treebanks | [`analysis::compare`] |
//! | score a parse, or a parser | [`score`], [`analysis::eval`] |
//! | match patterns | [`search`] |
//! | draw random trees, or a grammar's | [`random`], [`grammar`] |
//! | train a network | [`parser::srn`], [`parser::stack`], [`translate`], [`attach`], [`net`] |

pub mod analysis;
pub mod api;
#[cfg(feature = "models")]
pub mod attach;
#[cfg(feature = "cli")]
pub mod cli;
pub mod grammar;
mod located;
mod manifest;
pub mod measure;
#[cfg(feature = "models")]
pub mod net;
mod parallel;
#[cfg(feature = "models")]
pub mod parser;
pub mod random;
pub mod read;
pub mod report;
pub mod saved;
pub mod score;
pub mod search;
pub mod seed;
pub mod stats;
mod text;
#[cfg(feature = "models")]
pub mod translate;
pub mod tree;
mod vocabulary;
pub mod write;

pub use located::Located;
pub use tree::{Tree, TreeBuilder};
