//! The randomness that training adds and parsing does not.

use crate::net::{Tape, Value};
use crate::seed::Random;

/// A share to drop, and the dice. The default adds no noise.
#[derive(Default)]
pub struct Noise(pub Option<(f32, Random)>);

impl Noise {
    pub fn random(&mut self) -> Option<&mut Random> {
        self.0.as_mut().map(|(_, random)| random)
    }

    pub fn dropout(&mut self, tape: &mut Tape, value: Value) -> Value {
        self.0.as_mut().map_or(value, |(share, random)| tape.dropout(value, *share, random))
    }
}
