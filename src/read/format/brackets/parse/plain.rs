//! The quick way through most of a treebank: `(LABEL (`, `(TAG word)` and `)`, well inside a tree.
//! It stops before anything else, which the general parser then takes.

use std::hint::select_unpredictable;

use super::Parser;
use super::bitmap::PlainNode;
use crate::read::error::Flaw;
use crate::read::format::brackets::token::Lexer;
use crate::tree::Kind;

/// The start of a label that the general parser must see. Other labels may start so too, and lose only time.
#[derive(Clone, Copy)]
struct Prefix {
    bytes: u32,
    mask: u32,
}

impl Prefix {
    const CODE: Self = Self { bytes: u32::from_le_bytes(*b"CODE"), mask: u32::MAX };

    /// `None` for the empty label, which no plain node has.
    fn of(label: &[u8]) -> Option<Self> {
        let mut prefix = Self { bytes: 0, mask: 0 };
        for &byte in label.iter().take(4).rev() {
            prefix = Self { bytes: prefix.bytes << 8 | u32::from(byte), mask: prefix.mask << 8 | 0xFF };
        }
        (!label.is_empty()).then_some(prefix)
    }

    #[inline(always)]
    fn starts(self, text: u32) -> bool {
        text & self.mask == self.bytes
    }
}

impl<'a> Parser<'a> {
    /// Takes plain nodes for as long as they come, and says whether there was any.
    #[inline(never)]
    pub(super) fn take_plain_nodes(&mut self, lexer: &mut Lexer<'a>) -> Result<bool, Flaw> {
        let floor = self.wrappers.max(1);
        if self.depth <= floor || self.code_depth != usize::MAX || !self.words.is_empty() {
            return Ok(false);
        }
        let wrapper = self.wrapper.and_then(|label| Prefix::of(lexer.bytes(label))).unwrap_or(Prefix::CODE);
        let start = lexer.offset();
        let mut at = start;
        while self.depth > floor {
            let Some(node) = self.bitmap.node(at) else {
                let Some(next) = self.take_space_or_close(lexer, at) else { break };
                at = next;
                continue;
            };
            let Some(may_be_null) = self.may_be_null(&node, wrapper) else { break };
            let is_leaf = node.brackets > 0;
            if may_be_null && !is_leaf {
                break;
            }
            if self.undecided.is_some() {
                self.become_phrase();
            }
            if may_be_null {
                // Without this leaf its phrase may be empty, so the brackets after it are taken one by one.
                self.seen_a_word = true;
                self.tagged_leaf(node.label, node.word)?;
                at = node.word.end as usize + 1;
            } else if self.rules.style.word_ends_at.is_some() {
                at = self.take_ordinary_nodes::<true>(at, floor, wrapper);
            } else {
                at = self.take_ordinary_nodes::<false>(at, floor, wrapper);
            }
        }
        lexer.seek(at);
        Ok(at > start)
    }

    /// Whether a node may be a null element; `None` if it is for the general parser.
    #[inline(always)]
    fn may_be_null(&self, node: &PlainNode, wrapper: Prefix) -> Option<bool> {
        let text = self.text.as_bytes();
        let start = node.label.start as usize;
        let label = u32::from_le_bytes(*text.get(start..start + 4)?.as_array()?);
        if Prefix::CODE.starts(label) || wrapper.starts(label) {
            return None;
        }
        Some(self.rules.dialect.may_be_null(label as u8, text[node.word.start as usize]))
    }

    /// Takes the plain nodes that are surely no null elements, and gives the place after them.
    #[inline(never)]
    fn take_ordinary_nodes<const HAS_LEMMAS: bool>(&mut self, mut at: usize, floor: usize, wrapper: Prefix) -> usize {
        let (mut above_floor, leaves) = (self.depth - floor, self.builder.leaf_count());
        while let Some(node) = self.bitmap.node(at)
            && self.may_be_null(&node, wrapper) == Some(false)
        {
            let PlainNode { label, word, brackets, next } = node;
            let bare_word = if HAS_LEMMAS { self.without_lemma(label, word) } else { word };
            if brackets > above_floor {
                self.builder.add_and_close(label, bare_word, Kind::Word, above_floor + 1);
                (at, above_floor) = (word.end as usize + above_floor + 1, 0);
                break;
            }
            let kind = select_unpredictable(brackets > 0, Kind::Word, Kind::Phrase);
            self.builder.add_and_close(label, bare_word, kind, brackets);
            (at, above_floor) = (next, above_floor + 1 - brackets);
        }
        self.depth = floor + above_floor;
        self.seen_a_word |= self.builder.leaf_count() > leaves;
        at
    }

    /// Takes the white space or the `)` that is `at`, and gives the place after it.
    #[inline(never)]
    fn take_space_or_close(&mut self, lexer: &mut Lexer<'a>, at: usize) -> Option<usize> {
        lexer.seek(at);
        lexer.next_byte();
        if lexer.offset() == at {
            if !lexer.closes() {
                return None;
            }
            self.close_phrase();
            self.depth -= 1;
            lexer.next_byte();
        }
        Some(lexer.offset())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::super::{Rules, parse};
    use crate::read::format::Room;
    use crate::read::format::brackets::Style;
    use crate::read::{Dialect, ReadOptions, Tally};
    use crate::seed::{self, Random};
    use crate::tree::Tree;

    const LABELS: [&str; 15] = [
        "S",
        "NP-SBJ",
        "NP",
        "N",
        "N",
        ".",
        "SBAR",
        "CODE",
        "-NONE-",
        "-DFL-",
        "ID",
        "TOP",
        "",
        "名詞",
        "A-LONG-LABEL",
    ];
    const WORDS: [&str; 11] = ["owl", "owl-owl", "a-b-a-b", "木", "0", "*", "*T*-1", "two words", "", "x)y(", "x(y)"];
    const SPACES: [&str; 8] = [" ", " ", " ", " ", " ", "\n                    ", "\t", "\u{3000}"];

    /// A tree that is mostly plain, with every kind of thing that the quick way must leave alone.
    fn awkward_tree(random: &mut Random) -> String {
        let mut text = ["( (S ", "(TOP (S ", "(S (S ", "( (TOP "].choose(random).unwrap().to_string();
        let mut depth = 2;
        for _ in 0..random.random_range(1..14) {
            let [label, word, space] = [&LABELS[..], &WORDS, &SPACES].map(|pieces| *pieces.choose(random).unwrap());
            match random.random_range(0..12) {
                0..3 => {
                    text += &format!("({label}{space}");
                    depth += 1;
                }
                3..6 if depth > 1 => {
                    text += ") ";
                    depth -= 1;
                }
                6 => text += "bare ",
                7..10 => text += &format!("({label}{space}{word})"),
                _ => text += "(N owl-owl) ",
            }
        }
        text + &")".repeat(depth)
    }

    /// All that a parse yields.
    fn outcome(text: &str, rules: Rules) -> String {
        let (mut room, mut tally) = (Room::default(), Tally::default());
        match parse(text, rules, &mut room, &mut tally) {
            Ok(found) => {
                let describe = |tree: &Tree| {
                    let silent: Vec<bool> = tree.leaves().map(|leaf| tree.is_silent(leaf)).collect();
                    format!("{} {tree} {silent:?}", tree.id())
                };
                format!("{found:?} {tally:?} {:?}", room.builder.finish().map(describe))
            }
            Err(flaw) => format!("{flaw:?}"),
        }
    }

    #[test]
    fn the_quick_way_and_the_general_parser_agree() {
        let mut random = seed::stream(1, 0);
        let mut trees = 0;
        for _ in 0..6000 {
            let text = awkward_tree(&mut random);
            let dialect = Dialect::built_in(["penn", "corpussearch"].choose(&mut random).unwrap()).unwrap();
            let mut options = ReadOptions::default();
            options.cleaning.keep_silent = random.random();
            options.dialect = random.random_bool(0.5).then(|| dialect.clone());
            let style = Style { word_ends_at: random.random_bool(0.5).then_some(b'-'), ..Style::default() };
            let quick = Rules::new(&dialect, style, &options);
            assert!(quick.is_plain);
            let found = outcome(&text, quick);
            assert_eq!(found, outcome(&text, Rules { is_plain: false, ..quick }), "{text}");
            trees += usize::from(found.contains("Some("));
        }
        assert!(trees > 3000, "only {trees} texts were trees");
    }
}
