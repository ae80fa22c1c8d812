//! Tells from the start of a file which dialect it is in, or that it holds something other than trees.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::RegexSet;

use super::between::{Opening, opening};
use super::extent::closing;
use super::split::{Item, Syntax};
use super::token::{Lexer, is_space};
use crate::read::error::FaultKind;
use crate::saved;
use crate::tree::is_wrapper_label;

/// How many trees are looked at, and how many brackets at most.
const TREES: usize = 100;
const BRACKETS: usize = 3000;

const PHRASE_LABELS: [&str; 8] = ["S", "SBAR", "NP", "VP", "PP", "ADJP", "ADVP", "X"];

/// The syntax in which to look for a file's first trees, before its dialect is known.
pub fn first_syntax(head: &[u8]) -> Syntax {
    let has = |mark: &str| memmem::find(head, mark.as_bytes()).is_some();
    let escapes = has("\\") && (has("ID-CORPUS") || has("(grm \\"));
    Syntax { escapes, label_first: starts_with_label(head), go_on: true, ..Syntax::default() }
}

/// Whether the first thing after comments is like `S(`, with a capital, which rules out most program text.
fn starts_with_label(mut text: &[u8]) -> bool {
    loop {
        text = &text[text.iter().take_while(|&&byte| is_space(byte)).count()..];
        match opening(text, true) {
            Opening::Filler(length) => text = &text[length..],
            // A failed parse looks the same in every notation.
            Opening::Tree { .. } if text.starts_with(b"(())") => text = &text[4..],
            Opening::Tree { start, bracket, .. } => return start < bracket && text[start].is_ascii_uppercase(),
            Opening::EndlessBlock | Opening::Stray => return false,
        }
    }
}

/// What a file holds, if that is clearly not bracketed trees.
pub fn other_content(head: &[u8], items: &[Item]) -> Option<String> {
    const FORMATS: [(&str, &str); 4] = [
        (r"(?-u)<(graph|terminals|nonterminals)[\s>]", "TIGER-XML"),
        (r"(?m-u)^#(BOS|FORMAT) ", "the NEGRA export format"),
        (r"(?m-u)^(# sent_id|1\t[^\t\n]+\t[^\t\n]+\t[^\t\n]+\t|\S+ +\d+ +\d+ +\S+ +\S+ +\(\S*\*)", "CoNLL"),
        (r"(?-u)\A(\xEF\xBB\xBF)?\s*(\[[^\]]*\]\s*)?\([^;]*,[^;]*\)[^\s();]*;\s*(\(|\z)", "Newick"),
    ];
    static PATTERNS: LazyLock<RegexSet> =
        LazyLock::new(|| RegexSet::new(FORMATS.map(|(pattern, _)| pattern)).expect("valid patterns"));
    let is_sound = |item: &Item| item.flaw.is_none();
    if items.first().is_some_and(is_sound) && items.get(1).is_none_or(is_sound) {
        return None;
    }
    let start = &head[..head.len().min(64 << 10)];
    if let Some(kind) = saved::kind_named_in(start) {
        return Some(format!("it is a saved {kind}"));
    }
    if start.contains(&0) && !items.first().is_some_and(is_sound) {
        return Some("it is binary, or UTF-16 without a byte-order mark (--encoding utf-16le)".to_owned());
    }
    let format = PATTERNS.matches(start).iter().next()?;
    Some(format!("it is in {}; convert it to Penn brackets first", FORMATS[format].1))
}

/// Whether the first item is a tree, sound or not, and not prose such as `(c) 2001`.
pub fn opens_with_tree(head: &[u8], items: &[Item]) -> bool {
    let is_stray = |item: &Item| item.flaw.is_some_and(|flaw| flaw.kind == FaultKind::StrayText);
    let [first, rest @ ..] = items else { return false };
    let is_aside = !head[first.text.range()][1..].contains(&b'(') && rest.first().is_some_and(is_stray);
    !is_stray(first) && !is_aside
}

/// What the first trees show.
#[derive(Default)]
struct Evidence {
    trees: usize,
    brackets: usize,
    id: bool,
    none_tag: bool,
    matrix_clause: bool,
    greynir: bool,
    /// `(S0 (S` and `(IP`, which together mark Greynir without its function tags.
    bare_greynir: [bool; 2],
    /// Whether any word stands under what could be a tag, and not under a common label of phrases.
    tag: bool,
    labels: usize,
    label_like: usize,
    words: usize,
    /// Words that are not alone under their node.
    loose_words: usize,
    /// Trees with a word beside a node, under a label.
    mixed_trees: usize,
    /// Trees with a word under no label, and those of them that no wrapper can explain.
    bare_trees: usize,
    plainly_bare_trees: usize,
    /// Whether any labelled node has two children, and whether any other has.
    branches: [bool; 2],
    /// The greatest depth, not counting an outermost bracket without a label.
    depth: usize,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    label: &'a [u8],
    words: usize,
    nodes: usize,
}

impl Evidence {
    fn add_tree(&mut self, text: &[u8], escapes: bool) {
        let (mut lexer, mut open) = (Lexer::new(text, escapes), Vec::<Node>::new());
        let (mut mixed, mut bare, mut bare_inside, mut labelled_phrase) = (false, false, false, false);
        while let Some(byte) = lexer.next_byte().filter(|_| self.brackets < 2 * BRACKETS) {
            if byte == b'(' {
                let (at, label) = (lexer.offset(), lexer.open());
                let label = lexer.bytes(label);
                if label == b"CODE" {
                    lexer.seek(closing(text, at, escapes).unwrap_or(text.len()));
                    continue;
                }
                self.add_label(label, &open);
                if let Some(parent) = open.last_mut() {
                    parent.nodes += 1;
                }
                open.push(Node { label, words: 0, nodes: 0 });
            } else if byte == b')' {
                lexer.bump();
                let Some(node) = open.pop() else { break };
                if node.label == b"ID" {
                    continue;
                }
                self.words += node.words;
                self.tag |= node.words > 0 && !PHRASE_LABELS.iter().any(|label| label.as_bytes() == node.label);
                self.loose_words += if node.words + node.nodes > 1 { node.words } else { 0 };
                let unlabelled = node.label.is_empty();
                self.branches[usize::from(unlabelled)] |= node.words + node.nodes > 1;
                mixed |= !unlabelled && node.words > 0 && node.nodes > 0;
                bare |= unlabelled && node.words > 0;
                bare_inside |= unlabelled && node.words > 0 && !open.is_empty();
                labelled_phrase |= !unlabelled && node.nodes > 0;
            } else {
                lexer.atom();
                if let Some(parent) = open.last_mut() {
                    parent.words += 1;
                }
            }
        }
        self.trees += 1;
        self.mixed_trees += usize::from(mixed);
        self.bare_trees += usize::from(bare);
        self.plainly_bare_trees += usize::from(bare_inside || (bare && !labelled_phrase));
    }

    fn add_label(&mut self, label: &[u8], above: &[Node]) {
        self.brackets += 1;
        self.depth = self.depth.max(above.len() + usize::from(above.first().is_none_or(|top| !top.label.is_empty())));
        if !label.is_empty() {
            self.labels += 1;
            self.label_like += usize::from(
                label.iter().any(u8::is_ascii_uppercase) && !label.iter().take(2).any(u8::is_ascii_lowercase),
            );
        }
        let parent = above.last().map(|node| node.label);
        self.id |= label == b"ID" && above.len() == 1 && parent.is_some_and(is_wrapper_label);
        self.bare_greynir[0] |= parent == Some(b"S0") && label == b"S";
        self.bare_greynir[1] |= label == b"IP";
        self.none_tag |= label == b"-NONE-";
        // These two still mark the trees once their ids and metadata have been stripped.
        self.matrix_clause |= label.starts_with(b"IP-MAT");
        self.greynir |= matches!(
            (parent, label),
            (Some(b"META"), b"ID-CORPUS") | (Some(b"S0"), b"S-MAIN" | b"S-HEADING") | (_, b"grm")
        );
    }

    fn is_unlabelled(&self) -> bool {
        // `(a (b (c d)))` and `((a b) (c d))` could be labelled, but no treebank has words for labels, and none that branch.
        let only_chains =
            !self.branches[0] && (self.depth > 2 || self.branches[1]) && self.label_like * 2 < self.labels;
        only_chains
            || self.plainly_bare_trees * 4 > self.trees
            || (self.bare_trees * 10 > self.trees && self.label_like * 2 < self.labels)
    }
}

/// The name of the dialect of these first trees, or the evidence that points two ways.
pub fn dialect(head: &[u8], items: &[Item], is_psd: bool) -> Result<&'static str, &'static str> {
    let syntax = first_syntax(head);
    if syntax.label_first {
        return Ok("sequence");
    }
    let mut seen = Evidence::default();
    for item in items.iter().filter(|item| item.flaw.is_none()).take(TREES) {
        if seen.brackets < BRACKETS {
            seen.add_tree(&head[item.text.range()], syntax.escapes);
        }
    }
    let mostly_loose = seen.loose_words > 1 && seen.loose_words * 6 > seen.words;
    if seen.greynir || seen.bare_greynir == [true; 2] {
        if seen.id { Err("it has both Greynir's labels and CorpusSearch's (ID ..)") } else { Ok("greynir") }
    } else if seen.is_unlabelled() {
        Ok("unlabelled")
    } else if mostly_loose && (seen.mixed_trees * 4 > seen.trees || (!seen.tag && seen.loose_words * 2 > seen.words)) {
        Ok("untagged")
    } else if seen.mixed_trees >= 5 && seen.mixed_trees * 10 > seen.trees && !seen.id {
        Err("most of its words have tags, as in penn, but many stand bare beside phrases, as in untagged")
    } else if seen.none_tag && seen.id {
        Err("it has -NONE- tags, as in penn, and (ID ..) nodes, as in corpussearch")
    } else if seen.none_tag && is_psd {
        Err("it has -NONE- tags, as in penn, and the extension .psd, as in corpussearch")
    } else if seen.id || is_psd || (seen.matrix_clause && !seen.none_tag) {
        Ok("corpussearch")
    } else {
        Ok("penn")
    }
}
