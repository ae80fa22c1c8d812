//! Layers, activations, optimisers and model files, shared by all connectionist models.
//!
//! A model is a few layers (such as [`Dense`]) that name matrices in one set of
//! [`Weights`]. It writes its forward pass once, on a [`Tape`], which supplies the gradient; a [`Trainer`] takes the
//! steps.
//!
//! Each example is a row of a [`Matrix`]. A row's result depends neither on the other rows nor on the threads.
//!
//! ```
//! use treeshape::net::{Activation, Builder, Dense, Init, Matrix, Optimizer, Tape, Trainer};
//!
//! let mut random = treeshape::seed::stream(1, 0);
//! let mut builder = Builder::fresh(&mut random);
//! let hidden = Dense::new(&mut builder, "hidden", 2, 8, Init::Glorot);
//! let output = Dense::new(&mut builder, "output", 8, 2, Init::Glorot);
//! let mut weights = builder.finish()?;
//! let scores = |tape: &mut Tape| {
//!     let inputs = tape.constant(Matrix::from_rows(2, [[0., 0.], [0., 1.], [1., 0.], [1., 1.]]));
//!     let hidden = hidden.activated(tape, inputs, Activation::Tanh);
//!     output.apply(tape, hidden)
//! };
//! let mut trainer = Trainer::new(Optimizer::ADAM, &weights);
//! for _ in 0..200 {
//!     trainer.step(&mut weights, 0.05, |tape| {
//!         let scores = scores(tape);
//!         tape.cross_entropy(scores, &[0, 1, 1, 0], 1.0);
//!     });
//! }
//! let mut tape = Tape::new(&weights);
//! let scores = scores(&mut tape);
//! assert_eq!(tape[scores].rows().map(treeshape::net::argmax).collect::<Vec<_>>(), [0, 1, 1, 0]);
//! # Ok::<(), treeshape::saved::SavedError>(())
//! ```

mod activation;
mod cell;
#[cfg(test)]
pub(crate) mod check;
pub(crate) mod file;
mod gradients;
mod layers;
mod loss;
mod matrix;
mod optimizer;
mod perceptron;
mod product;
mod recurrent;
mod tape;
mod trainer;
pub mod trials;
mod weights;

pub(crate) use crate::vocabulary::Vocabulary;
pub(crate) use activation::softmax;
pub use activation::{Activation, argmax};
pub(crate) use cell::Cell;
pub(crate) use gradients::Gradients;
pub use layers::Dense;
pub(crate) use layers::Embedding;
pub use matrix::Matrix;
pub use optimizer::Optimizer;
pub(crate) use perceptron::{Perceptron, Signals};
pub(crate) use recurrent::{Direction, Recurrent};
pub(crate) use tape::Row;
pub use tape::{Tape, Value};
pub use trainer::Trainer;
pub(crate) use trainer::{Best, Schedule};
pub(crate) use weights::WeightId;
pub use weights::{Builder, Init, Weights};
