//! Scoring one parse against its gold tree. `evalb` and [`Scorer`] count brackets with the same code.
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

pub(crate) mod align;
pub(crate) mod attachment;
mod baseline;
mod brackets;
pub(crate) mod errors;
pub(crate) mod evalb;
pub mod metric;
pub(crate) mod overlay;
pub(crate) mod ruler;
mod scorer;
pub(crate) mod spans;
pub(crate) mod spelling;

pub(crate) use baseline::Baseline;
pub(crate) use metric::{Metric, Sum, Sums};
pub use scorer::Scorer;
