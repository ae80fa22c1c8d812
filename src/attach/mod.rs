//! Prepositional-phrase attachment: in "eat pasta with a fork", does the PP belong to the verb or to the noun?
//!
//! A case is a [`Quadruple`] of head words. An [`Attacher`] learns from labelled ones, which come from a file in
//! Ratnaparkhi's format or are [extracted](extract) from trees. The nets with learned word vectors follow Motoki and
//! others.
//!
//! ```
//! use treeshape::attach::{Attacher, Attachment, Method, Quadruple, parse_examples};
//!
//! let training = parse_examples("train.txt", "1 eats pasta with forks V\n2 eats pasta with cheese N\n")?;
//! let attacher = Attacher::train(&training, &Method::Backoff, 1)?;
//! let guess = attacher.predict(&[Quadruple::new(["stir", "soup", "with", "fork"])])[0];
//! assert_eq!(guess.attachment(), Attachment::Verb);
//! # Ok::<(), treeshape::attach::AttachError>(())
//! ```

mod accuracy;
mod attacher;
mod backoff;
mod blend;
mod eigenmap;
mod experiments;
mod extract;
mod features;
mod lexicon;
mod paper;
mod quadruple;
mod rows;
mod wordnet;

pub use accuracy::Accuracy;
pub use attacher::{Attacher, Guess, Method, Neighbour};
pub(crate) use experiments::{Condition, Outcome};
pub use extract::extract;
pub(crate) use extract::write_examples;
pub(crate) use lexicon::Part;
pub use paper::{PaperSettings, Start};
pub use quadruple::{Attachment, Example, Quadruple};
pub use rows::parse_examples;
pub(crate) use rows::{Row, parse_rows};
pub use wordnet::WordNet;

use crate::Located;
use crate::read::ReadError;

/// Why an attacher cannot be trained or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AttachError {
    /// A row, or a line of WordNet, is at fault.
    #[error(transparent)]
    Malformed(#[from] Box<Located>),
    /// A file of WordNet cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A file or a set has nothing in it.
    #[error("{file} holds no {what}")]
    Empty {
        /// Its name.
        file: String,
        /// What it should hold.
        what: &'static str,
    },
    /// A net was asked for with no hidden units, or for no epochs.
    #[error("a net needs at least one hidden unit and one epoch")]
    NothingToTrain,
    /// Neighbours were asked of the back-off.
    #[error("the backoff model has no word vectors; train with --model paper or best")]
    NoVectors,
    /// Neighbours were asked of a word that has no vector.
    #[error("`{0}` was not in the training file, so it has no vector")]
    UnknownWord(String),
}
