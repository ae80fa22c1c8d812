//! Where the parts of a tree's nodes start and end, as one bit for each byte of its text.
//!
//! Phrases and leaves come in no order that a processor could guess. With these bits, a node is found by arithmetic
//! alone, in the same steps whichever it is.

use wide::u8x16;

use super::super::extent::{BLOCK, mask};
use super::super::token::classify;
use crate::tree::Span;

/// `(LABEL ` before another label, or `(TAG word)` with the `)` that follow it at once. Its label is ASCII, since
/// any other may hold a wide space.
pub(super) struct PlainNode {
    pub label: Span,
    /// Empty for a phrase.
    pub word: Span,
    /// The number of `)` after the word.
    pub brackets: usize,
    /// Where the next token is.
    pub next: usize,
}

/// Sets of bytes in a stretch of text. The lowest bit is its first byte.
#[derive(Clone, Copy)]
struct Classes {
    spaces: u64,
    opens: u64,
    closes: u64,
    not_ascii: u64,
}

impl Classes {
    #[inline(always)]
    fn of(block: &[u8; BLOCK]) -> Self {
        let (halves, _) = block.as_chunks();
        let spaces = classify(&halves[0]).0 | classify(&halves[1]).0 << 16;
        let not_ascii = u8x16::from_array(halves[0]).to_bitmask() | u8x16::from_array(halves[1]).to_bitmask() << 16;
        Self {
            spaces: spaces.into(),
            opens: mask(block, b'(').into(),
            closes: mask(block, b')').into(),
            not_ascii: not_ascii.into(),
        }
    }

    /// With the block after it.
    #[inline(always)]
    fn before(self, next: Self) -> Self {
        Self {
            spaces: self.spaces | next.spaces << BLOCK,
            opens: self.opens | next.opens << BLOCK,
            closes: self.closes | next.closes << BLOCK,
            not_ascii: self.not_ascii | next.not_ascii << BLOCK,
        }
    }
}

/// Places in two blocks of text. Each plain node has one bit in each set; those of a phrase end where its label does.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    opens: u64,
    label_ends: u64,
    word_starts: u64,
    word_ends: u64,
    bracket_ends: u64,
    /// The tokens that follow plain nodes. No other node has a bit here.
    nexts: u64,
}

impl Window {
    /// Steps through all the nodes at once, and drops each as soon as it turns out not to be plain.
    #[inline(always)]
    fn of(Classes { spaces, opens, closes, not_ascii }: Classes) -> Self {
        // Adding a place to a set carries it past a run of that set's bytes.
        let past = |set: u64, places: u64| set.wrapping_add(places) & !set;
        let atoms = !(spaces | opens | closes);
        let ascii_atoms = atoms & !not_ascii;
        let label_ends = past(ascii_atoms, opens << 1 & ascii_atoms) & !atoms;
        let word_starts = past(spaces, label_ends);
        let of_phrases = word_starts & opens & ascii_atoms >> 1;
        let word_ends = past(atoms, word_starts & atoms) & closes;
        let bracket_ends = past(closes, word_ends) & !atoms | of_phrases;
        let nexts = past(spaces, bracket_ends);
        Self { opens, label_ends, word_starts, word_ends: word_ends | of_phrases, bracket_ends, nexts }
    }
}

/// For each block of a text, a window on it and the next.
#[derive(Clone, Debug, Default)]
pub struct Bitmap(Vec<Window>);

impl Bitmap {
    /// Turns to a text.
    #[inline(never)]
    pub(super) fn trace(&mut self, text: &[u8]) {
        let (blocks, tail) = text.as_chunks::<BLOCK>();
        // No plain node can end in this filling.
        let mut last = [0xFF; BLOCK];
        last[..tail.len()].copy_from_slice(tail);
        if self.0.len() <= blocks.len() {
            self.0.resize(blocks.len() + 1, Window::default());
        }
        let mut next = Classes::of(&last);
        self.0[blocks.len()] = Window::of(next);
        for (window, block) in self.0.iter_mut().zip(blocks).rev() {
            let own = Classes::of(block);
            *window = Window::of(own.before(next));
            next = own;
        }
    }

    /// The node that starts `at` in the text, if there is one that is plain and short.
    #[inline(always)]
    pub(super) fn node(&self, at: usize) -> Option<PlainNode> {
        let (window, shift) = (self.0.get(at / BLOCK)?, at % BLOCK);
        let label_start = at + 1;
        let (opens, nexts) = (window.opens >> shift, window.nexts >> (shift + 1));
        let up_to_next_open = opens >> 1 ^ (opens >> 1).wrapping_sub(1);
        if opens & 1 == 0 || nexts & up_to_next_open == 0 {
            return None;
        }
        let first = |places: u64| label_start + (places >> (shift + 1)).trailing_zeros() as usize;
        Some(PlainNode {
            label: Span::new(label_start, first(window.label_ends)),
            word: Span::new(first(window.word_starts), first(window.word_ends)),
            brackets: first(window.bracket_ends) - first(window.word_ends),
            next: first(window.nexts),
        })
    }
}
