//! A sentence as phrases and words that name their parents, and the rules by which it becomes a tree.
//!
//! The readers of TIGER-XML, export, Alpino XML, discbracket and CoNLL-2012 only fill an [`Outline`].

mod ancestry;

use ancestry::Ancestry;

use super::Context;
use super::pieces::{Built, Problem};
use crate::read::{Dialect, Tally};
use crate::tree::{Kind, Links, Span, TreeBuilder, find_cycle, is_wrapper_label};

pub(super) use crate::tree::WRAPPER;

/// The built-in dialect of treebanks with gaps.
pub const DIALECT: &str = "negra";

/// A phrase. Its spans point into a builder's text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phrase {
    pub label: Span,
    /// The label of the edge to its parent.
    pub edge: Span,
    pub parent: u32,
    /// Where the record has it.
    pub at: usize,
}

/// A word. Its spans point into a builder's text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    pub tag: Span,
    pub form: Span,
    pub edge: Span,
    pub parent: u32,
    /// A number by which the words sort into the order of the sentence.
    pub place: u32,
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Word,
    Punctuation,
    Null,
    /// It lies in a phrase that the dialect ignores.
    Ignored,
}

#[derive(Debug, Default)]
pub struct Outline {
    /// The first is the [`WRAPPER`].
    pub phrases: Vec<Phrase>,
    pub words: Vec<Word>,
    roles: Vec<Role>,
    ancestry: Ancestry,
    links: Links,
    visits: Vec<u32>,
}

impl Outline {
    /// Starts on a record, and starts the builder with its text.
    pub fn start(&mut self, record: &str, context: Context, builder: &mut TreeBuilder) {
        builder.start_in(record, context.file.dialect.separators);
        self.words.clear();
        self.phrases.clear();
        self.phrases.push(Phrase::default());
    }

    /// Adds a phrase and returns its number.
    pub fn add_phrase(&mut self, phrase: Phrase) -> u32 {
        self.phrases.push(phrase);
        self.phrases.len() as u32 - 1
    }

    /// Builds the tree of a format that can write gaps.
    pub fn build_with_gaps(
        &mut self,
        context: Context,
        into: &mut TreeBuilder,
        tally: &mut Tally,
    ) -> Result<Built, Problem> {
        self.words.sort_by_key(|word| word.place);
        if let Some(pair) = self.words.windows(2).find(|pair| pair[0].place == pair[1].place) {
            return Err(Problem::new(pair[1].at, format!("two words have the place {}", pair[1].place)));
        }
        let phrases = &self.phrases;
        let parent = |phrase: usize| (phrase != WRAPPER as usize).then(|| phrases[phrase].parent as usize);
        if let Some(phrase) = find_cycle(phrases.len(), parent, &mut self.visits) {
            return Err(Problem::new(phrases[phrase].at, "the parents form a cycle through this phrase"));
        }
        self.build("ROOT", context, into, tally);
        Ok(Built::Tree)
    }

    /// Builds a tree of plain brackets. The words must be in order and leave no gap.
    pub fn build_plain(&mut self, context: Context, into: &mut TreeBuilder, tally: &mut Tally) -> Built {
        self.build("TOP", context, into, tally);
        into.forget_columns();
        Built::Tree
    }

    fn build(&mut self, wrapper_label: &str, context: Context, into: &mut TreeBuilder, tally: &mut Tally) {
        self.survey(&context.file.dialect, into);
        self.lower_punctuation();
        self.link(wrapper_label, context, into, tally);
    }

    /// Merges the file's own wrappers into ours, and finds what each word is.
    fn survey(&mut self, dialect: &Dialect, builder: &TreeBuilder) {
        let label = |phrase: &Phrase| dialect.separators.base(builder.text(phrase.label));
        let is_wrapper = |phrase: &Phrase| is_wrapper_label(label(phrase).as_bytes());
        let is_ignored = |phrase: &Phrase| dialect.ignored_nodes.iter().any(|ignored| ignored == label(phrase));
        self.ancestry.trace(&self.phrases, is_wrapper, is_ignored);
        self.roles.clear();
        for word in &mut self.words {
            word.parent = self.ancestry.merged(word.parent);
            let (tag, form) = (builder.text(word.tag), builder.text(word.form));
            self.roles.push(if self.ancestry.is_ignored(word.parent) {
                Role::Ignored
            } else if dialect.may_be_null(first_byte(tag), first_byte(form)) && dialect.is_null(tag, form) {
                Role::Null
            } else if dialect.is_punctuation(tag, form) {
                Role::Punctuation
            } else {
                Role::Word
            });
        }
    }

    /// Moves each mark from the wrapper to the lowest phrase that holds the words on both sides, or else to the top.
    fn lower_punctuation(&mut self) {
        let top = self.top();
        let mut previous_word: Option<usize> = None;
        for index in 0..=self.words.len() {
            let is_the_end = index == self.words.len();
            if !is_the_end && self.roles[index] != Role::Word {
                continue;
            }
            let between = previous_word.map_or(0, |previous| previous + 1)..index;
            if !between.is_empty() {
                let home = match previous_word {
                    Some(previous) if !is_the_end => {
                        self.ancestry.lowest_common(self.words[previous].parent, self.words[index].parent)
                    }
                    _ => top,
                };
                for mark in between {
                    if self.hangs_loose(mark) {
                        self.words[mark].parent = home;
                    }
                }
            }
            previous_word = Some(index);
        }
    }

    fn hangs_loose(&self, word: usize) -> bool {
        self.roles[word] == Role::Punctuation && self.words[word].parent == WRAPPER
    }

    /// The wrapper's only child beside punctuation, if that is a phrase, and else the wrapper.
    fn top(&self) -> u32 {
        let counts =
            |&word: &usize| matches!(self.roles[word], Role::Word | Role::Punctuation) && !self.hangs_loose(word);
        let mut tops = (0..self.words.len()).filter(counts).map(|word| self.ancestry.highest(self.words[word].parent));
        let first = tops.next().unwrap_or(WRAPPER);
        if tops.all(|top| top == first) { first } else { WRAPPER }
    }

    fn link(&mut self, wrapper_label: &str, context: Context, into: &mut TreeBuilder, tally: &mut Tally) {
        self.links.start();
        for phrase in &self.phrases[1..] {
            let label = match edge_label(phrase.edge, into) {
                Some(edge) => into.store_joined(phrase.label, '-', edge),
                None => phrase.label,
            };
            self.links.phrase(label, self.ancestry.merged(phrase.parent));
        }
        let cleaning = &context.options.cleaning;
        for (word, role) in self.words.iter().zip(&self.roles) {
            tally.nulls += u64::from(*role == Role::Null);
            let kind = match role {
                Role::Word | Role::Punctuation => Kind::Word,
                Role::Null if cleaning.keep_silent || cleaning.keep_nulls => Kind::Silent,
                Role::Null | Role::Ignored => continue,
            };
            self.links.leaf(word.tag, word.form, kind, word.parent);
            self.links.label_edge(edge_label(word.edge, into).unwrap_or_default());
        }
        tally.ignored_nodes += self.ancestry.ignored_nodes();
        let wrapper_label = into.store(wrapper_label);
        into.set_wrapper_label(wrapper_label);
        self.links.build(into);
    }
}

fn first_byte(text: &str) -> u8 {
    text.bytes().next().unwrap_or_default()
}

/// An edge's label, unless it is only the dashes that stand for none.
fn edge_label(edge: Span, builder: &TreeBuilder) -> Option<Span> {
    (!matches!(builder.text(edge), "" | "-" | "--")).then_some(edge)
}
