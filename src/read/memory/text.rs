//! Another library's trees, written down so that they are recognised and cleaned just as a file's are.

use std::sync::Arc;

use super::Memory;
use super::stand_ins::{hidden, restored};
use crate::read::{InputFile, TREE_LIMIT};
use crate::tree::{Step, Tree};

/// Why an item cannot be added to a [`TreeText`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TreeTextError {
    /// A word is empty, or all white space.
    #[error("a word is blank")]
    BlankWord,
    /// A word or a label has one of the control characters 1 to 3.
    #[error("{0:?} holds a control character")]
    ControlCharacter(String),
    /// The tree is past the limit.
    #[error("the tree is longer than the limit of 16 MiB, or holds itself")]
    TooLarge,
    /// A string has more of one bracket than of the other.
    #[error("its brackets do not balance: it has {0} `(` and {1} `)`")]
    Unbalanced(usize, usize),
    /// A string is not one tree.
    #[error("it holds {0} trees, and each item must be one")]
    NotOneTree(usize),
    /// A tree with heads or gaps stands among bracketed ones.
    #[error("dependency trees and trees with gaps cannot be mixed with plain bracketed ones")]
    Mixed,
}

/// Collects trees that still have their wrappers, ids and null elements. Each takes one line, so the line in a message
/// or a row is its number from 1. Words and labels need no escaping.
///
/// ```
/// use treeshape::read::{ReadOptions, TreeText, Treebank};
///
/// let mut text = TreeText::default();
/// text.add_brackets("(ROOT (S (-NONE- *) (VB Go)))", false)?;
/// text.open("SYM")?;
/// text.word(":-)")?;
/// text.close();
/// let treebank = Treebank::from_files(vec![text.finish("mine")], ReadOptions::default());
/// let trees = treebank.trees().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(trees.iter().flat_map(|tree| tree.words()).collect::<Vec<_>>(), ["Go", ":-)"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct TreeText {
    text: String,
    /// Where the tree that is being written starts.
    start: usize,
    /// For each open node, its numbers of words and of nodes.
    open: Vec<(usize, usize)>,
    words: usize,
    /// The words that are not alone under their node.
    loose_words: usize,
}

impl TreeText {
    /// Opens a phrase or a tag.
    pub fn open(&mut self, label: &str) -> Result<(), TreeTextError> {
        if let Some((_, nodes)) = self.open.last_mut() {
            *nodes += 1;
            self.text.push(' ');
        }
        self.open.push((0, 0));
        self.text.push('(');
        self.push(label.trim())
    }

    /// Adds a word to the innermost open node.
    pub fn word(&mut self, word: &str) -> Result<(), TreeTextError> {
        if word.trim().is_empty() {
            return Err(TreeTextError::BlankWord);
        }
        if let Some((words, _)) = self.open.last_mut() {
            *words += 1;
        }
        // Right after its bracket, it would be taken for a label.
        self.text.push_str(if self.text.ends_with('(') { "X " } else { " " });
        self.push(word)
    }

    /// Closes the innermost open node, which ends the tree if it is the outermost.
    pub fn close(&mut self) {
        let Some((words, nodes)) = self.open.pop() else { return };
        self.words += words;
        if words + nodes > 1 {
            self.loose_words += words;
        }
        self.text.push(')');
        if self.open.is_empty() {
            self.end_line();
        }
    }

    /// Adds a tree in brackets. A blank string is a failed parse. With `allow_faults`, a string that is not one tree
    /// is left to the reader, which may be told to skip or mend it.
    pub fn add_brackets(&mut self, brackets: &str, allow_faults: bool) -> Result<(), TreeTextError> {
        let brackets = brackets.trim().trim_start_matches('\u{FEFF}');
        if brackets.is_empty() {
            return self.add_tree(None);
        }
        if !allow_faults {
            check_is_one_tree(brackets)?;
        }
        self.text
            .extend(brackets.chars().map(|character| if matches!(character, '\n' | '\r') { ' ' } else { character }));
        self.end_line();
        Ok(())
    }

    /// Adds a finished tree, or a failed parse.
    pub fn add_tree(&mut self, tree: Option<&Tree>) -> Result<(), TreeTextError> {
        let Some(tree) = tree else {
            self.text.push_str("(())");
            self.end_line();
            return Ok(());
        };
        if tree.has_heads() || tree.has_gaps() {
            return Err(TreeTextError::Mixed);
        }
        for step in tree.walk(tree.root()) {
            match step {
                Step::Open(phrase) => self.open(tree.label(phrase))?,
                Step::Leaf(leaf) if tree.label(leaf).is_empty() && leaf != tree.root() => self.word(tree.word(leaf))?,
                Step::Leaf(leaf) => {
                    self.open(tree.label(leaf))?;
                    self.word(tree.word(leaf))?;
                    self.close();
                }
                Step::Close(_) => self.close(),
            }
        }
        Ok(())
    }

    /// The trees as a file of this name. If most words share their node, the trees are known to have no tags.
    pub fn finish(self, name: &str) -> InputFile {
        let text = Arc::new(InputFile::in_memory(name, self.text.as_bytes()));
        InputFile::of_memory(name, Memory::Written { text, is_untagged: 2 * self.loose_words > self.words })
    }

    fn push(&mut self, text: &str) -> Result<(), TreeTextError> {
        if text.chars().any(|character| restored(character) != character) {
            return Err(TreeTextError::ControlCharacter(text.to_owned()));
        }
        self.text.extend(text.chars().map(hidden));
        if self.text.len() - self.start > TREE_LIMIT { Err(TreeTextError::TooLarge) } else { Ok(()) }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.start = self.text.len();
    }
}

/// Otherwise it would run into its neighbours, or put a parser's trees out of step with gold.
fn check_is_one_tree(text: &str) -> Result<(), TreeTextError> {
    let (mut opens, mut closes, mut trees) = (0, 0, 0);
    let (open, close) = if text.starts_with('[') { (b'[', b']') } else { (b'(', b')') };
    for at in memchr::memchr2_iter(open, close, text.as_bytes()).filter(|&at| !text[..at].ends_with('\\')) {
        if text.as_bytes()[at] == open {
            trees += usize::from(opens == closes);
            opens += 1;
        } else {
            closes += 1;
        }
    }
    // In Penn's files a backslash may be a word, right before its bracket.
    let plainly_balances = || text.matches(char::from(open)).count() == text.matches(char::from(close)).count();
    match trees {
        _ if opens != closes && !plainly_balances() => Err(TreeTextError::Unbalanced(opens, closes)),
        1 => Ok(()),
        other => Err(TreeTextError::NotOneTree(other)),
    }
}
