//! Layers, activations, optimisers and model files, shared by all connectionist models.
//!
//! A model is a few layers ([`Dense`], [`Embedding`], [`Recurrent`], [`Perceptron`]) that name matrices in one set of
//! [`Weights`]. It writes its forward pass once, on a [`Tape`], which supplies the gradient; a [`Trainer`] takes the
//! steps. [`Perceptron`] is the quick way for the papers' small nets, which learn from one example at a time.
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
pub mod check;
pub mod file;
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

pub use crate::vocabulary::Vocabulary;
pub use activation::{Activation, argmax, softmax};
pub use cell::Cell;
pub use gradients::Gradients;
pub use layers::{Dense, Embedding};
pub use matrix::Matrix;
pub use optimizer::Optimizer;
pub use perceptron::{Perceptron, Signals};
pub use recurrent::{Direction, Recurrent};
pub use tape::{Row, Tape, Value};
pub use trainer::{Best, Schedule, Trainer};
pub use weights::{Builder, Init, WeightId, Weights};
