//! From files to cleaned trees.
//!
//! A file's bytes are decoded, cut into records by their format in one quick pass, and then parsed and
//! cleaned on all threads by the rules of their [`Dialect`]. Analyses meet the result as a
//! [`TreeSource`], which random models and grammars implement too, and go through it with [`fold`] or [`scan`].
//!
//! ```
//! use treeshape::read::{self, ReadOptions, Treebank};
//!
//! let treebank = Treebank::open(["treebanks/english.mrg"], ReadOptions::default())?;
//! let (counts, reading) = read::fold(&treebank, || 0, |words, tree, _| *words += tree.leaf_count() as u64)?;
//! assert_eq!(counts.iter().sum::<u64>(), reading.tally.leaves);
//! # Ok::<(), read::ReadError>(())
//! ```

mod batch;
mod clean;
mod dialect;
pub(crate) mod document;
mod error;
mod files;
pub(crate) mod format;
mod generated;
pub(crate) mod heads;
mod input;
mod listing;
mod memory;
mod pass;
mod scheme;
mod stream;
mod subset;
pub(crate) mod tally;
mod treebank;
mod trees;

pub use clean::Cleaning;
pub use dialect::Dialect;
pub(crate) use dialect::Notation;
pub use document::{Document, DocumentRules};
pub use error::{Fault, FaultKind, ReadError};
pub use files::InputFile;
pub(crate) use files::{TREE_EXTENSIONS, is_packed, name_of, unpacked_extension};
pub(crate) use format::brackets::TREE_LIMIT;
pub use format::dialect_suiting;
pub(crate) use generated::Generated;
pub use input::Encoding;
pub(crate) use input::read_text;
#[cfg(feature = "models")]
pub(crate) use input::validate;
pub(crate) use listing::list_files;
pub use memory::{TreeText, TreeTextError};
pub(crate) use scheme::Scheme;
pub(crate) use stream::{Batch, Batches, Scratch};
pub use stream::{Entry, Origin, SourceFile, TreeSource, collect, fold, scan};
pub use subset::Subset;
pub use tally::{Reading, Tally};
pub use treebank::{OnFault, ReadOptions, Treebank};
pub use trees::Trees;
