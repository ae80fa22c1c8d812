//! Scoring one parse against its gold tree. [`evalb`] and [`Scorer`] count brackets with the same code.
//!
//! ```
//! use treeshape::score::{Scorer, metric};
//!
//! let gold: treeshape::Tree = "(S (NP (N owls)) (VP (V hunt)))".parse()?;
//! let test: treeshape::Tree = "(S (NP (N owls)) (NP (V hunt)))".parse()?;
//! let sums = Scorer::default().score(&gold, Some(&test));
//! assert_eq!(format!("{:.2}", metric::LABELLED_F1.of(&sums).unwrap()), "66.67");
//! # Ok::<(), treeshape::read::ReadError>(())
//! ```

mod align;
mod brackets;
pub mod evalb;
pub mod metric;
mod scorer;

pub(crate) use align::{Aligner, Mismatch, has_words};
pub use metric::{Metric, Sum, Sums};
pub use scorer::{Baseline, Scorer};
