//! The quick way through most of a treebank: `(LABEL (`, `(TAG word)` and `)`, well inside a tree.
//! It stops before anything else, which the general parser then takes.

use std::hint::{cold_path, select_unpredictable};

use super::Parser;
use super::bitmap::PlainNode;
use crate::read::error::Flaw;
use crate::read::format::brackets::token::Lexer;
use crate::tree::{Kind, Span, label_code};

const CODE: u64 = label_code(b"CODE    ", 4);
const EMPTY: u64 = label_code(b"        ", 0);

/// The start of a label as one number.
#[inline(always)]
fn code_of(text: &[u8], label: Span) -> Option<u64> {
    Some(label_code(text.get(label.start as usize..)?.first_chunk()?, (label.end - label.start) as usize))
}

impl<'a> Parser<'a> {
    /// Takes plain nodes for as long as they come, and says whether there was any.
    #[inline(never)]
    pub(super) fn take_plain_nodes(&mut self, lexer: &mut Lexer<'a>) -> Result<bool, Flaw> {
        let floor = self.wrappers.max(1);
        if self.depth <= floor || self.code_depth != usize::MAX || !self.words.is_empty() {
            return Ok(false);
        }
        let (text, start) = (self.text.as_bytes(), lexer.offset());
        let wrapper = self.wrapper.and_then(|label| code_of(text, label)).unwrap_or(EMPTY);
        let (bitmap, dialect) = (self.bitmap, self.rules.dialect);
        let mut at = start;
        while self.depth > floor {
            let Some(PlainNode { label, word, brackets, next }) = bitmap.node(at) else {
                let Some(next) = self.take_space_or_close(lexer, at) else { break };
                at = next;
                continue;
            };
            let is_ordinary = |&code: &u64| code != CODE && code != EMPTY && code != wrapper;
            let Some(code) = code_of(text, label).filter(is_ordinary) else { break };
            if self.undecided.is_some() {
                self.become_phrase();
            }
            let is_leaf = brackets > 0;
            self.seen_a_word |= is_leaf;
            if dialect.may_be_null(code as u8, text[word.start as usize]) {
                // Asked only here, where few nodes come, since the answer cannot be guessed.
                if !is_leaf {
                    break;
                }
                // Without this leaf its phrase may be empty, so the brackets after it are taken one by one.
                self.tagged_leaf(label, word)?;
                at = word.end as usize + 1;
                continue;
            }
            let mut closed = brackets;
            at = next;
            if self.depth + 1 < floor + brackets {
                cold_path();
                closed = self.depth + 1 - floor;
                at = word.end as usize + closed;
            }
            let word = self.without_lemma(label, word);
            self.builder.add_and_close(label, word, select_unpredictable(is_leaf, Kind::Word, Kind::Phrase), closed);
            self.depth = self.depth + 1 - closed;
        }
        lexer.seek(at);
        Ok(at > start)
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
