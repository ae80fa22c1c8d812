//! Where a tree's text has brackets, white space and atoms, as one bit for each byte.
//!
//! Phrases and leaves come in no order that a processor could guess. With these bits, a node is found by arithmetic
//! alone, in the same steps whichever it is.

use std::hint::{cold_path, select_unpredictable};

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
    /// Where the next token is, or else some white space before it.
    pub next: usize,
}

/// Sets of bytes in a stretch of text. The lowest bit is its first byte.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    spaces: u64,
    opens: u64,
    closes: u64,
    atoms: u64,
    ascii_atoms: u64,
}

impl Window {
    #[inline(always)]
    fn of(block: &[u8; BLOCK]) -> Self {
        let (halves, _) = block.as_chunks();
        let spaces = classify(&halves[0]).0 | classify(&halves[1]).0 << 16;
        let not_ascii = u8x16::from_array(halves[0]).to_bitmask() | u8x16::from_array(halves[1]).to_bitmask() << 16;
        let (opens, closes) = (mask(block, b'('), mask(block, b')'));
        let atoms = !(spaces | opens | closes);
        Self {
            spaces: spaces.into(),
            opens: opens.into(),
            closes: closes.into(),
            atoms: atoms.into(),
            ascii_atoms: (atoms & !not_ascii).into(),
        }
    }

    /// Each set joined with the same set of another window.
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            spaces: join(self.spaces, other.spaces),
            opens: join(self.opens, other.opens),
            closes: join(self.closes, other.closes),
            atoms: join(self.atoms, other.atoms),
            ascii_atoms: join(self.ascii_atoms, other.ascii_atoms),
        }
    }
}

/// For each block of a text, a window on it and the next.
#[derive(Clone, Debug, Default)]
pub struct Bitmap(Vec<Window>);

impl Bitmap {
    /// Turns to a text.
    pub(super) fn trace(&mut self, text: &[u8]) {
        let (blocks, tail) = text.as_chunks::<BLOCK>();
        // No plain node can end in this filling.
        let mut last = [0xFF; BLOCK];
        last[..tail.len()].copy_from_slice(tail);
        self.0.resize(blocks.len() + 1, Window::default());
        let mut next = Window::of(&last);
        self.0[blocks.len()] = next;
        for (window, block) in self.0.iter_mut().zip(blocks).rev() {
            let own = Window::of(block);
            *window = own.zip(next, |own, next| own | next << BLOCK);
            next = own;
        }
    }

    /// The node that starts `at`, if there is one that is plain and short.
    #[inline(always)]
    pub(super) fn node(&self, at: usize) -> Option<PlainNode> {
        let Window { spaces, opens, closes, atoms, ascii_atoms } =
            self.0.get(at / BLOCK)?.zip(Window::default(), |set, _| set >> (at % BLOCK));
        // A place is a single bit. Adding it to a set carries it past a run of that set's bytes.
        let past = |set: u64, place: u64| set.wrapping_add(place) & !set;
        let label_end = past(ascii_atoms, 1 << 1);
        let word_start = past(spaces, label_end);
        let word_end = past(atoms, word_start);
        let brackets_end = past(closes, word_end);
        let next = past(spaces, brackets_end);

        let ends_well = select_unpredictable(
            word_start == word_end,
            word_start & opens & (ascii_atoms >> 1),
            select_unpredictable(word_end == brackets_end, 0, brackets_end & (spaces | opens)),
        );
        if opens & 1 == 0 || label_end & atoms != 0 || ends_well == 0 || next == 0 {
            return None;
        }
        let offset = |place: u64| at + place.trailing_zeros() as usize;
        // The next node can be started on sooner if its place does not wait for the steps above.
        let mut next_place = offset(opens & !1);
        if next & opens == 0 {
            cold_path();
            next_place = offset(next);
        }
        Some(PlainNode {
            label: Span::new(at + 1, offset(label_end)),
            word: Span::new(offset(word_start), offset(word_end)),
            brackets: offset(brackets_end) - offset(word_end),
            next: next_place,
        })
    }
}
