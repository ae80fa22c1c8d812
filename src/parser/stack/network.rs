//! The layers, and how they run the stacks of many sentences in step.

use super::actions::Action;
use super::encoder::WordEncoder;
use super::machine::Machine;
use super::scene::{Scene, View};
use super::{Description, Noise};
use crate::net::{Activation, Builder, Dense, Embedding, Init, Matrix, Row, Tape, Value};

/// The width of a label's vector.
const SYMBOL_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Words {
    /// A vector for each word of a grammar.
    Symbols(Embedding),
    Encoded(WordEncoder),
}

#[derive(Clone, Debug)]
pub struct Network {
    words: Words,
    /// The labels, the words or one entry for all of them, and last the bottom of the stack.
    symbols: Embedding,
    /// The encoder of the phrase so far, its new child and its label.
    composer: Dense,
    controller: Dense,
    chooser: Dense,
    pub tagger: Option<Dense>,
}

impl Network {
    pub fn new(builder: &mut Builder, description: &Description) -> Self {
        let Description { sizes, lexicon, labels, actions, tags, .. } = description;
        let (words, word_symbols, seen) = match sizes.lstm {
            Some(units) => (Words::Encoded(WordEncoder::new(builder, lexicon, *sizes, units)), 1, View::TEXT),
            None => {
                let table = Embedding::new(builder, "forms", lexicon.forms.len(), sizes.code, Init::Within(0.5));
                (Words::Symbols(table), lexicon.forms.len(), View::GRAMMAR)
            }
        };
        let (code, inputs) = (sizes.code, seen.symbols * SYMBOL_WIDTH + seen.codes * sizes.code);
        Self {
            words,
            symbols: Embedding::new(
                builder,
                "symbols",
                labels.len() + word_symbols + 1,
                SYMBOL_WIDTH,
                Init::Within(0.5),
            ),
            composer: Dense::new(builder, "composer", 2 * code + SYMBOL_WIDTH, code, Init::Glorot),
            controller: Dense::new(builder, "controller", inputs, sizes.controller, Init::Glorot),
            chooser: Dense::new(builder, "chooser", sizes.controller, actions.len(), Init::Glorot),
            tagger: (!tags.is_empty()).then(|| Dense::new(builder, "tagger", code, tags.len(), Init::Glorot)),
        }
    }

    /// A row for each word of sentences of these lengths.
    pub fn encode(
        &self,
        tape: &mut Tape,
        model: &Description,
        words: &[&str],
        lengths: &[usize],
        noise: &mut Noise,
    ) -> Value {
        match self.words {
            Words::Symbols(table) => table.look_up(tape, words.iter().map(|word| model.lexicon.form(word))),
            Words::Encoded(encoder) => encoder.encode(tape, &model.lexicon, words, lengths, noise),
        }
    }

    pub fn scene(&self, tape: &mut Tape, model: &Description, words: &[&str], vectors: Value) -> Scene {
        let form = |word: &&str| if let Words::Symbols(_) = self.words { model.lexicon.form(word) } else { 0 };
        let count = tape.weights()[self.symbols.table].height();
        Scene {
            words: vectors,
            word_symbols: words.iter().map(|word| model.labels.len() + form(word)).collect(),
            symbols: self.symbols.look_up(tape, 0..count),
            bottom: count - 1,
            no_code: tape.constant(Matrix::zeros(1, model.sizes.code)).row(0),
            no_symbol: tape.constant(Matrix::zeros(1, SYMBOL_WIDTH)).row(0),
        }
    }

    /// Adds what the controller sees of one stack to `rows`.
    pub fn look(&self, scene: &Scene, machine: &Machine, noise: &mut Noise, rows: &mut Vec<Row>) {
        match self.words {
            Words::Encoded(_) => scene.look_at_text(machine, rows),
            Words::Symbols(_) => scene.look_at_symbols(machine, noise, rows),
        }
    }

    /// The score of every action, for each of the views.
    pub fn scores(&self, tape: &mut Tape, views: Vec<Row>, noise: &mut Noise) -> Value {
        let View { symbols, codes } = if let Words::Encoded(_) = self.words { View::TEXT } else { View::GRAMMAR };
        let inputs = tape.join(views, symbols + codes);
        let hidden = self.controller.activated(tape, inputs, Activation::Relu);
        let hidden = noise.dropout(tape, hidden);
        self.chooser.apply(tape, hidden)
    }

    /// Takes one action on each of some stacks.
    pub fn advance(&self, tape: &mut Tape, scene: &Scene, moves: Vec<(&mut Machine, Action)>) {
        let parts = moves.iter().flat_map(|(machine, action)| {
            let (open, label) = machine.target(*action);
            [open.map_or(scene.no_code, |open| open.code), machine.current.code, scene.symbols.row(label)]
        });
        let inputs = tape.join(parts.collect(), 3);
        let codes = self.composer.activated(tape, inputs, Activation::Tanh);
        for (row, (machine, action)) in moves.into_iter().enumerate() {
            machine.apply(action, codes.row(row), |word| scene.word(word));
        }
    }
}
