//! The layers, and how they run the stacks of many sentences in step.

use rand::RngExt;

use super::actions::Action;
use super::encoder::WordEncoder;
use super::machine::{Finished, Machine};
use super::{Description, Noise};
use crate::net::{Activation, Builder, Dense, Embedding, Init, Matrix, Row, Tape, Value};

/// How many open phrases the controller sees.
const OPEN_SEEN: usize = 3;

/// The width of a label's vector.
const SYMBOL_WIDTH: usize = 16;

/// Without a word encoder, the controller sees this many of the next words.
const LOOK_AHEAD: usize = 2;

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

/// What the stacks of a batch refer to.
pub struct Scene {
    pub words: Value,
    word_symbols: Vec<usize>,
    symbols: Value,
    bottom: usize,
    /// Zeros as wide as a code, and as a label's vector.
    no_code: Row,
    no_symbol: Row,
}

impl Scene {
    fn word(&self, word: usize) -> Finished {
        Finished { symbol: self.word_symbols[word], code: self.words.row(word), start: word }
    }

    /// A stack for each of the sentences, none of which is empty.
    pub fn machines(&self, lengths: &[usize]) -> Vec<Machine> {
        let place = |end: &mut usize, &length| Some(std::mem::replace(end, *end + length)..*end);
        lengths.iter().scan(0, place).map(|words| Machine::new(words.clone(), self.word(words.start))).collect()
    }
}

impl Network {
    pub fn new(builder: &mut Builder, description: &Description) -> Self {
        let Description { sizes, lexicon, labels, actions, tags, .. } = description;
        let (words, word_symbols, seen) = match sizes.lstm {
            Some(units) => (Words::Encoded(WordEncoder::new(builder, lexicon, *sizes, units)), 1, Self::TEXT_VIEW),
            None => {
                let table = Embedding::new(builder, "forms", lexicon.forms.len(), sizes.code, Init::Within(0.5));
                (Words::Symbols(table), lexicon.forms.len(), Self::GRAMMAR_VIEW)
            }
        };
        let (code, inputs) = (sizes.code, seen.0 * SYMBOL_WIDTH + seen.1 * sizes.code);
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

    /// How many symbols, and how many codes or word vectors, each view has.
    const TEXT_VIEW: (usize, usize) = (6, 7);
    const GRAMMAR_VIEW: (usize, usize) = (1 + OPEN_SEEN + LOOK_AHEAD, 3);

    /// Adds what the controller sees of one stack to `view`.
    pub fn look(&self, scene: &Scene, machine: &Machine, noise: &mut Noise, view: &mut Vec<Row>) {
        let symbol = |symbol: Option<usize>| scene.symbols.row(symbol.unwrap_or(scene.bottom));
        let code = |depth| machine.open(depth).map_or(scene.no_code, |open| open.code);
        let within = |word: Option<usize>| word.filter(|word| machine.words.contains(word));
        let current = machine.current;
        view.push(symbol(Some(current.symbol)));
        if let Words::Encoded(_) = self.words {
            view.extend((0..OPEN_SEEN).map(|depth| symbol(machine.open(depth).map(|open| open.label))));
            view.extend((0..2).map(|depth| symbol(machine.open(depth).map(|open| open.last_child))));
            let top_start = machine.open(0).map(|open| open.start);
            let boundaries = [
                top_start,
                current.start.checked_sub(1),
                Some(current.start),
                Some(machine.next - 1),
                Some(machine.next),
            ];
            view.extend(boundaries.map(|word| within(word).map_or(scene.no_code, |word| scene.words.row(word))));
            return view.extend([current.code, code(0)]);
        }
        // Training often hides the farther things, so that the controller relies on them only where it must.
        // What it then learns from short sentences holds at any depth.
        let [open_seen, ahead, codes_seen] = [OPEN_SEEN, LOOK_AHEAD, 1].map(|all| match noise.random() {
            Some(random) => random.random_range(0..=2 * all).min(all),
            None => all,
        });
        let hidden_from = |limit: usize| move |(place, row)| if place < limit { row } else { scene.no_symbol };
        let below = (0..OPEN_SEEN).map(|depth| symbol(machine.open(depth).map(|open| open.last_child)));
        view.extend(below.enumerate().map(hidden_from(open_seen)));
        let coming =
            (0..LOOK_AHEAD).map(|step| symbol(within(Some(machine.next + step)).map(|word| scene.word_symbols[word])));
        view.extend(coming.enumerate().map(hidden_from(ahead)));
        let sees_all = [open_seen, ahead, codes_seen] == [OPEN_SEEN, LOOK_AHEAD, 1];
        view.extend([current.code, code(0), code(1)].map(|code| if sees_all { code } else { scene.no_code }));
    }

    /// The score of every action, for each of the views.
    pub fn scores(&self, tape: &mut Tape, views: Vec<Row>, noise: &mut Noise) -> Value {
        let (symbols, codes) = if let Words::Encoded(_) = self.words { Self::TEXT_VIEW } else { Self::GRAMMAR_VIEW };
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
