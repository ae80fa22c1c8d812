//! From files to cleaned trees.
//!
//! A file's bytes are decoded (`input`), cut into trees in one quick pass (`chunk`, `split`), and then parsed and
//! cleaned on all threads (`brackets`, `clean`) by the rules of their [`Dialect`]. Analyses meet the result as a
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
mod between;
mod brackets;
mod chunk;
mod clean;
mod dialect;
mod error;
mod extent;
mod files;
mod generated;
mod input;
mod recognise;
mod sequence;
mod split;
mod stream;
mod subset;
mod tally;
pub(crate) mod token;
mod treebank;

pub use clean::Cleaning;
pub use dialect::{Category, Dialect, Notation};
pub use error::{Fault, FaultKind, ReadError};
pub use files::{InputFile, list_files, name_of};
pub use generated::Generated;
pub(crate) use input::validate;
pub use input::{Encoding, read_text};
pub use split::TREE_LIMIT;
pub use stream::{Batch, Batches, Entry, Origin, Scratch, SourceFile, TreeSource, collect, fold, scan};
pub use subset::Subset;
pub use tally::{Reading, Tally, counted, grouped};
pub use treebank::{OnFault, ReadOptions, Treebank};
