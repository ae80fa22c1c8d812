//! The word encoder, which gives each word a vector that knows its whole sentence.

use foldhash::HashMap;
use rand::RngExt;

use super::lexicon::{Lexicon, PIECES, UNKNOWN};
use super::{Noise, Sizes};
use crate::net::{Builder, Cell, Dense, Direction, Embedding, Init, Recurrent, Tape, Value};

#[derive(Clone, Copy, Debug)]
pub struct WordEncoder {
    forms: Embedding,
    pieces: Embedding,
    readers: [(Direction, Dense, Recurrent); 2],
    projection: Dense,
}

impl WordEncoder {
    pub fn new(builder: &mut Builder, lexicon: &Lexicon, sizes: Sizes, units: usize) -> Self {
        let reader = |(direction, name): (Direction, &str)| {
            let lstm = Recurrent::new(builder, &format!("{name}.recurrent"), Cell::Lstm, units, Init::Glorot);
            (
                direction,
                Dense::new(builder, &format!("{name}.input"), 2 * sizes.code, lstm.input_width(), Init::Glorot),
                lstm,
            )
        };
        Self {
            readers: [(Direction::Forward, "forward"), (Direction::Backward, "backward")].map(reader),
            forms: Embedding::new(builder, "forms", lexicon.forms.len(), sizes.code, Init::Within(0.1)),
            pieces: Embedding::new(builder, "pieces", lexicon.pieces.len(), sizes.code, Init::Within(0.05)),
            projection: Dense::new(builder, "projection", 2 * units, sizes.code, Init::Glorot),
        }
    }

    /// A row for each word of sentences of these lengths.
    pub fn encode(
        &self,
        tape: &mut Tape,
        lexicon: &Lexicon,
        words: &[&str],
        lengths: &[usize],
        noise: &mut Noise,
    ) -> Value {
        // The LSTM's input depends on the word alone, so it is computed once for each distinct word.
        let (mut numbers, mut forms, mut pieces) = (HashMap::<&str, usize>::default(), Vec::new(), Vec::new());
        let mut number = |word| {
            *numbers.entry(word).or_insert_with(|| {
                let form = lexicon.analyse(word, &mut pieces);
                // Rare forms are often hidden, which teaches the parser to do without them.
                let chance = || 0.03 + 0.5 / (0.5 + lexicon.counts[form] as f32);
                let is_hidden = noise.random().is_some_and(|random| random.random::<f32>() < chance());
                forms.push(if is_hidden { UNKNOWN } else { form });
                forms.len() - 1
            })
        };
        let rows: Vec<usize> = words.iter().map(|&word| number(word)).collect();
        let parts = [self.forms.look_up(tape, forms), self.pieces.sums(tape, pieces, PIECES)];
        let distinct = tape.beside(&parts);
        let distinct = noise.dropout(tape, distinct);
        let states = self.readers.map(|(direction, input, lstm)| {
            let sums = input.apply(tape, distinct);
            let sums = tape.select(sums, rows.iter().copied());
            lstm.run(tape, sums, lengths, direction)
        });
        let states = tape.beside(&states);
        let states = noise.dropout(tape, states);
        self.projection.apply(tape, states)
    }
}
