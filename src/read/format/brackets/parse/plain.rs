//! The quick way through most of a treebank: `(LABEL (`, `(TAG word)` and `)`, well inside a tree.
//! It stops before anything else, which the general parser then takes.

use super::Parser;
use crate::read::error::Flaw;
use crate::read::format::brackets::token::{Escapes, Lexer, ends_atom};
use crate::tree::{Span, label_code};

const CODE: u64 = label_code(b"CODE    ", 4);
const NOT_ASCII: u64 = 0x8080_8080_8080_8080;
const EMPTY: u64 = label_code(b"        ", 0);

/// A label as one number. One that is not all ASCII gets none, since it may hold a wide space.
#[inline(always)]
fn code_of(text: &[u8], label: Span) -> Option<u64> {
    let (start, length) = (text[label.start as usize..].first_chunk()?, (label.end - label.start) as usize);
    let (code, past_the_end) = (label_code(start, length), label_code(&[0; 8], length));
    let is_ascii = (code ^ past_the_end) & NOT_ASCII == 0 && (length <= 8 || text[label.range()].is_ascii());
    is_ascii.then_some(code)
}

impl<'a> Parser<'a> {
    /// Takes plain nodes for as long as they come, and says whether there was any.
    pub(super) fn take_plain_nodes(&mut self, lexer: &mut Lexer<'a>) -> Result<bool, Flaw> {
        let floor = self.wrappers.max(1);
        if self.depth <= floor || self.code_depth != usize::MAX || !self.words.is_empty() {
            return Ok(false);
        }
        let (text, dialect, start) = (self.text.as_bytes(), self.rules.dialect, lexer.offset());
        let wrapper = self.wrapper.and_then(|label| code_of(text, label)).unwrap_or(EMPTY);
        let (mut ahead, mut done) = (Lexer::new(text, Escapes::None), start);
        ahead.seek(start);
        while self.depth > floor {
            match ahead.next_byte() {
                Some(b'(') => {
                    ahead.bump();
                    let label = ahead.atom();
                    let Some(code) =
                        code_of(text, label).filter(|&code| (code != CODE) & (code != EMPTY) & (code != wrapper))
                    else {
                        break;
                    };
                    if self.undecided.is_some() {
                        self.become_phrase();
                    }
                    if ahead.next_byte() == Some(b'(') {
                        if text.get(ahead.offset() + 1).is_none_or(|&byte| ends_atom(byte) || !byte.is_ascii()) {
                            break;
                        }
                        self.builder.open_span(label);
                        self.depth += 1;
                    } else {
                        let word = ahead.atom();
                        if word.start == word.end || !ahead.closes() {
                            break;
                        }
                        self.seen_a_word = true;
                        if dialect.may_be_null(code as u8, text[word.start as usize]) {
                            self.tagged_leaf(label, word)?;
                        } else {
                            self.word_leaf(label, word);
                        }
                    }
                }
                _ if ahead.closes() => {
                    self.close_phrase();
                    self.depth -= 1;
                }
                _ => break,
            }
            done = ahead.offset();
        }
        lexer.seek(done);
        Ok(done > start)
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
