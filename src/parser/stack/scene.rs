//! What the controller sees of a stack.

use rand::RngExt;

use super::Noise;
use super::machine::{Finished, Machine};
use crate::net::{Row, Value};

/// How many open phrases the controller sees.
const OPEN_SEEN: usize = 3;

/// Without a word encoder, it sees this many of the next words.
const LOOK_AHEAD: usize = 2;

/// How many vectors of each width the controller is given.
#[derive(Clone, Copy)]
pub struct View {
    pub symbols: usize,
    /// Codes and word vectors.
    pub codes: usize,
}

impl View {
    pub const TEXT: Self = Self { symbols: 3 + OPEN_SEEN, codes: 7 };
    pub const GRAMMAR: Self = Self { symbols: 1 + OPEN_SEEN + LOOK_AHEAD, codes: 3 };
}

/// The vectors that the stacks of a batch refer to.
pub struct Scene {
    pub words: Value,
    pub word_symbols: Vec<usize>,
    pub symbols: Value,
    /// The symbol for what lies below the stack or beyond the sentence.
    pub bottom: usize,
    /// Zeros as wide as a code, and as a symbol's vector.
    pub no_code: Row,
    pub no_symbol: Row,
}

impl Scene {
    pub fn word(&self, word: usize) -> Finished {
        Finished { symbol: self.word_symbols[word], code: self.words.row(word), start: word }
    }

    /// A stack for each of the sentences, none of which is empty.
    pub fn machines(&self, lengths: &[usize]) -> Vec<Machine> {
        let place = |end: &mut usize, &length| Some(std::mem::replace(end, *end + length)..*end);
        lengths.iter().scan(0, place).map(|words| Machine::new(words.clone(), self.word(words.start))).collect()
    }

    fn symbol(&self, symbol: Option<usize>) -> Row {
        self.symbols.row(symbol.unwrap_or(self.bottom))
    }

    fn last_child(&self, machine: &Machine, depth: usize) -> Row {
        self.symbol(machine.open(depth).map(|open| open.last_child))
    }

    fn code(&self, machine: &Machine, depth: usize) -> Row {
        machine.open(depth).map_or(self.no_code, |open| open.code)
    }

    /// [`View::TEXT`]: six labels, the words at the edges of the top two nodes, the next word, and two codes.
    pub fn look_at_text(&self, machine: &Machine, rows: &mut Vec<Row>) {
        let (current, next) = (machine.current, machine.next);
        rows.push(self.symbol(Some(current.symbol)));
        rows.extend((0..OPEN_SEEN).map(|depth| self.symbol(machine.open(depth).map(|open| open.label))));
        rows.extend([self.last_child(machine, 0), self.last_child(machine, 1)]);
        let open_start = machine.open(0).map(|open| open.start);
        let edges = [open_start, current.start.checked_sub(1), Some(current.start), Some(next - 1), Some(next)];
        let within = edges.map(|word| word.filter(|word| machine.words.contains(word)));
        rows.extend(within.map(|word| word.map_or(self.no_code, |word| self.words.row(word))));
        rows.extend([current.code, self.code(machine, 0)]);
    }

    /// [`View::GRAMMAR`]: the top four symbols, the next two words, and three codes.
    ///
    /// Training often hides the farther things, so that the controller relies on them only where it must. What it
    /// then learns from short sentences holds at any depth.
    pub fn look_at_symbols(&self, machine: &Machine, noise: &mut Noise, rows: &mut Vec<Row>) {
        let all = [OPEN_SEEN, LOOK_AHEAD, 1];
        let seen = all.map(|all| noise.random().map_or(all, |random| random.random_range(0..=2 * all).min(all)));
        let [open_seen, words_seen, _] = seen;
        let if_seen = |is_seen: bool, row| if is_seen { row } else { self.no_symbol };
        rows.push(self.symbol(Some(machine.current.symbol)));
        rows.extend((0..OPEN_SEEN).map(|depth| if_seen(depth < open_seen, self.last_child(machine, depth))));
        let coming = |step| self.word_symbols[..machine.words.end].get(machine.next + step).copied();
        rows.extend((0..LOOK_AHEAD).map(|step| if_seen(step < words_seen, self.symbol(coming(step)))));
        let codes = [machine.current.code, self.code(machine, 0), self.code(machine, 1)];
        rows.extend(if seen == all { codes } else { [self.no_code; 3] });
    }
}
