//! Harada's parser: a RAAM learns a code for each tree, and an SRN learns to put out, after each word, the code of
//! the largest tree that ends there. The stronger variants are [`Options`] of the same model.
//!
//! ```
//! use treeshape::grammar::Grammar;
//! use treeshape::parser::srn::{self, Options};
//!
//! let (trees, _) = treeshape::read::collect(&Grammar::built_in("anbn").unwrap().list(0..=6)?)?;
//! let trained = srn::train(&trees, Options::default(), 20, 1, &|_trials_done| {})?;
//! let tree = trained.parser.parse(&["a", "a", "b", "b"])?;
//! assert_eq!(tree.to_string(), "(S (a a) (S (a a) (b b)) (b b))");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each line uses only those above it:
//   sample, annealing      trees as numbers; the thesis's schedule
//   design, undecided      the choices; what cannot be known without look-ahead
//   teacher, reader        what every RAAM and every SRN does
//   localist               the thesis's codes
//   raam, linear           the RAAMs
//   elman, bptt            the SRNs
//   variants, model        the choice among them; a trained pair
//   task, train            one trial; restarts
mod annealing;
mod bptt;
mod design;
mod elman;
mod linear;
mod localist;
mod model;
mod raam;
mod reader;
mod sample;
mod task;
mod teacher;
mod train;
mod undecided;
mod variants;

pub use design::{Options, Raam, Srn, Thresholds};
pub(super) use model::KIND;
pub use model::{Failure, SrnParser};
pub(super) use task::{Choice, Run, Task, Trial};
pub(super) use teacher::Teacher;
pub use train::{Trained, train};
