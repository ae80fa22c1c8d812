//! The stack of one sentence. It supplies the recursion; the network only chooses its actions.

use std::ops::Range;

use super::actions::{Action, is_hidden};
use crate::Tree;
use crate::net::{Row, Vocabulary};

/// A word or a closed phrase, which the next action is about.
#[derive(Clone, Copy)]
pub struct Finished {
    /// A label, or a number after the labels for a word.
    pub symbol: usize,
    pub code: Row,
    pub start: usize,
}

/// A phrase that may get more children.
#[derive(Clone, Copy)]
pub struct Open {
    pub label: usize,
    pub last_child: usize,
    pub code: Row,
    pub start: usize,
}

/// Words are numbered through a whole batch of sentences.
pub struct Machine {
    pub words: Range<usize>,
    /// The first word that is not yet shifted.
    pub next: usize,
    pub current: Finished,
    open: Vec<Open>,
    unaries: usize,
    /// The closed phrases, children before parents.
    phrases: Vec<(usize, Range<usize>)>,
    /// The code of the largest node that ends at each word.
    pub codes: Vec<Row>,
}

impl Machine {
    pub fn new(words: Range<usize>, first: Finished) -> Self {
        let next = words.start + 1;
        Self { words, next, current: first, open: Vec::new(), unaries: 0, phrases: Vec::new(), codes: Vec::new() }
    }

    /// An open phrase, counted from the innermost.
    pub fn open(&self, depth: usize) -> Option<&Open> {
        self.open.iter().rev().nth(depth)
    }

    pub fn is_done(&self) -> bool {
        self.codes.len() == self.words.len()
    }

    /// Whether an action keeps the tree well-formed and the parse finite.
    #[inline]
    pub fn allows(&self, action: Action, most_unaries: usize) -> bool {
        let words_left = self.next < self.words.end;
        match action {
            Action { closes: false, .. } if !words_left => false,
            Action { starts: true, closes, .. } => !closes || self.unaries < most_unaries,
            _ => !self.open.is_empty() || (action == Action::LAST_CHILD && !words_left),
        }
    }

    /// The phrase that an action attaches to, if any, and the label that results.
    pub fn target(&self, action: Action) -> (Option<&Open>, usize) {
        let open = self.open.last().filter(|_| !action.starts);
        (open, action.label.or(open.map(|open| open.label)).unwrap_or(0))
    }

    /// Takes an allowed action. `code` is that of the phrase with its new child, and `word` makes a word's node.
    pub fn apply(&mut self, action: Action, code: Row, word: impl Fn(usize) -> Finished) {
        let (open, label) = self.target(action);
        let start = match open {
            Some(open) => open.start,
            None if action.starts => self.current.start,
            None => return self.codes.push(self.current.code),
        };
        self.open.truncate(self.open.len() - usize::from(!action.starts));
        self.unaries = if action.starts && action.closes { self.unaries + 1 } else { 0 };
        if action.closes {
            self.phrases.push((label, start..self.next));
            self.current = Finished { symbol: label, code, start };
        } else {
            self.open.push(Open { label, last_child: self.current.symbol, code, start });
            self.codes.push(self.current.code);
            self.current = word(self.next);
            self.next += 1;
        }
    }

    /// The tree that the actions made. `leaf` gives each word's tag and text.
    pub fn tree<'a>(&self, labels: &'a Vocabulary, leaf: impl Fn(usize) -> (&'a str, &'a str)) -> Tree {
        let leaves: Vec<_> = self.words.clone().map(leaf).collect();
        let first = self.words.start;
        let parents_first = self.phrases.iter().rev();
        let spans = parents_first.map(|(label, span)| (span.start - first, span.end - first, &labels[*label]));
        Tree::from_labelled_spans(&leaves, spans.filter(|(_, _, label)| !is_hidden(label)))
            .expect("a stack nests its phrases")
    }
}
