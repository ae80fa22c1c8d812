//! Finds the trees in a buffer without parsing them.
//!
//! Trees end where their brackets balance; layout plays no part. It is used only around a fault.

mod answers;
mod cursor;
mod margin;
mod recover;

pub use cursor::Cursor;
use memchr::{memchr_iter, memrchr};

use super::between::{Opening, count_trees, line_length, opening};
use super::extent::{Unmatched, closing};
use super::token::{Escapes, is_space, wrapper_of};
use crate::read::error::{FaultKind, Flaw};
use crate::read::{Dialect, Notation, OnFault, ReadOptions};
use crate::tree::Span;

/// The most text that one tree may take: 16 MiB.
pub const TREE_LIMIT: usize = 16 << 20;

/// How much text is enough to tell markup, or the start of a tree, by its looks.
const LOOKAHEAD: usize = 4096;

/// What the splitter must know about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Syntax {
    pub escapes: Escapes,
    pub label_first: bool,
    pub has_wrappers: bool,
    /// Whether a blank line is an item with no text.
    pub keep_blank_lines: bool,
    /// Whether a word alone on its line is a tree.
    pub lone_words: bool,
    /// Whether what follows a fault is wanted.
    pub go_on: bool,
    /// Whether prose is passed over, and whether the brackets at a tree's end are mended.
    pub answers: bool,
    pub repair: bool,
}

impl Syntax {
    /// What the options ask for, in any dialect.
    pub fn asked_by(options: &ReadOptions) -> Self {
        Self {
            keep_blank_lines: options.blank_lines_fail,
            go_on: options.on_fault != OnFault::Stop,
            answers: options.answers,
            repair: options.repair,
            ..Self::default()
        }
    }

    pub fn of(dialect: &Dialect, options: &ReadOptions) -> Self {
        Self {
            escapes: Escapes::of(dialect),
            label_first: dialect.notation == Notation::Sequence,
            has_wrappers: matches!(dialect.notation, Notation::Tagged | Notation::Untagged),
            // Some parsers write a sentence of one word without brackets. Only beside gold can that be told from a slip.
            lone_words: options.cleaning.keep_silent && dialect.notation == Notation::Unlabelled,
            ..Self::asked_by(options)
        }
    }
}

/// What was passed over between trees, and must be accounted for.
#[derive(Clone, Copy, Debug)]
pub struct Passed {
    pub commented_trees: u32,
    pub prose_lines: u32,
}

impl Passed {
    const NOTHING: Self = Self { commented_trees: 0, prose_lines: 0 };
}

/// One tree, or one stretch of broken text.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub text: Span,
    pub id: Span,
    pub line: u64,
    /// Where in its line it starts, in bytes.
    pub line_offset: usize,
    pub flaw: Option<Flaw>,
    /// Whether it lacks its last brackets, or had too many.
    pub is_repaired: bool,
    /// What came before it; for a file's last item, also what comes after.
    pub passed: Passed,
}

pub enum Halt {
    /// More text is needed to say what comes next.
    Starved,
    /// A fault was found, and nothing after it is wanted.
    Fault,
}

/// One pass over a buffer.
pub struct Scan<'a> {
    text: &'a [u8],
    complete: bool,
    syntax: Syntax,
    cursor: Cursor,
    pub items: Vec<Item>,
    /// Where the last tree began, with its index. A surplus `)` yet to come would condemn all from there on.
    pub held: (Cursor, usize),
    unmatched: Option<Unmatched>,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a [u8], complete: bool, syntax: Syntax, cursor: Cursor) -> Self {
        Self { text, complete, syntax, held: (cursor.clone(), 0), cursor, items: Vec::new(), unmatched: None }
    }

    pub fn run(&mut self) -> Result<(), Halt> {
        loop {
            self.skip_space();
            let at = self.cursor.at;
            if at - self.held.0.at > TREE_LIMIT / 16 {
                self.hold_from_here();
            }
            let rest = &self.text[at..];
            if rest.is_empty() {
                return self.reach_end();
            }
            let found = opening(rest, self.syntax.label_first);
            let needs_whole_line = !matches!(found, Opening::Tree { .. });
            // While recovering, a bracket is passed over for good on its looks alone, so they must all be in view.
            let lacks_view = (self.cursor.recovering || self.syntax.answers) && rest.len() < LOOKAHEAD;
            if self.may_grow(at) && (lacks_view || (needs_whole_line && self.lacks_line_end(at))) {
                return Err(Halt::Starved);
            }
            match found {
                Opening::Filler(length) if rest.starts_with(b"\xEF") => self.skip_mark(length),
                Opening::Filler(length) if at + length == self.text.len() && self.may_grow(at) => {
                    return Err(Halt::Starved);
                }
                Opening::Filler(length) if at + length == self.text.len() && !self.complete => {
                    self.fault(at, FaultKind::TooLarge.at(at))?;
                }
                Opening::Filler(length) => self.filler(at + length)?,
                Opening::Tree { bracket: 0, .. } if self.syntax.answers && self.is_remark(at) => self.pass_over_prose(),
                Opening::Tree { id, start, bracket } => self.tree(Span::new(at, at + id), at + start, at + bracket)?,
                Opening::EndlessBlock if self.may_grow(at) => return Err(Halt::Starved),
                Opening::EndlessBlock => {
                    self.fault(at, FaultKind::UnclosedComment.at(at))?;
                    self.advance(self.text.len());
                }
                Opening::Stray => self.stray()?,
            }
        }
    }

    fn reach_end(&mut self) -> Result<(), Halt> {
        if !self.complete {
            return Err(Halt::Starved);
        }
        if let Some(last) = self.items.last_mut() {
            last.passed.commented_trees += self.cursor.passed.commented_trees;
            last.passed.prose_lines += self.cursor.passed.prose_lines;
        }
        Ok(())
    }

    /// Passes over a comment or markup. A tree may be commented out, but one in a header is lost by mistake.
    fn filler(&mut self, end: usize) -> Result<(), Halt> {
        let (at, text) = (self.cursor.at, &self.text[self.cursor.at..end]);
        let trees = count_trees(text);
        if trees > 0 && text.starts_with(b"<HEADER>") {
            self.fault(at, FaultKind::TreeInHeader.at(at))?;
            self.pass_over(end);
        } else {
            self.cursor.passed.commented_trees += trees;
            self.advance(end);
        }
        Ok(())
    }

    /// Whether more text may come and still belong to what starts at `at`.
    fn may_grow(&self, at: usize) -> bool {
        !self.complete && self.text.len() - at <= TREE_LIMIT
    }

    /// Comments and markup are short, so a line that is long already need not be searched to its end.
    fn lacks_line_end(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        let is_markup = rest.starts_with(b"<") || rest.starts_with(b"\xEF") || rest.starts_with(b"/");
        (!is_markup || rest.len() < LOOKAHEAD) && line_length(rest) == rest.len()
    }

    fn column(&self) -> usize {
        (self.cursor.at as isize - self.cursor.line_start) as usize
    }

    fn hold_from_here(&mut self) {
        self.held.0.clone_from(&self.cursor);
        self.held.1 = self.items.len();
    }

    fn skip_space(&mut self) {
        while let Some(&byte) = self.text.get(self.cursor.at).filter(|&&byte| is_space(byte)) {
            if byte == b'\n' {
                if self.syntax.keep_blank_lines && self.cursor.line_is_blank && !self.cursor.recovering {
                    self.push(Span::new(self.cursor.at, self.cursor.at), Span::default(), None);
                }
                self.cursor.line += 1;
                (self.cursor.line_start, self.cursor.line_is_blank) = (self.cursor.at as isize + 1, true);
            }
            self.cursor.at += 1;
        }
    }

    /// A byte-order mark takes no room in its line.
    fn skip_mark(&mut self, length: usize) {
        self.cursor.at += length;
        if self.cursor.line_is_blank {
            self.cursor.line_start = self.cursor.at as isize;
        }
    }

    fn advance(&mut self, to: usize) {
        let passed = &self.text[self.cursor.at..to];
        if let Some(last) = memrchr(b'\n', passed) {
            self.cursor.line += memchr_iter(b'\n', passed).count() as u64;
            self.cursor.line_start = (self.cursor.at + last + 1) as isize;
        }
        (self.cursor.at, self.cursor.line_is_blank) = (to, false);
        self.cursor.follows_prose = false;
    }

    fn push(&mut self, text: Span, id: Span, flaw: Option<Flaw>) -> &mut Item {
        let line_offset = self.column() + text.start as usize - self.cursor.at;
        let passed = std::mem::replace(&mut self.cursor.passed, Passed::NOTHING);
        self.items.push_mut(Item { text, id, line: self.cursor.line, line_offset, flaw, is_repaired: false, passed })
    }

    /// Takes note of how the tree here starts, since the file's other trees will start alike.
    fn begin_tree(&mut self, start: usize, bracket: usize) {
        self.cursor.recovering = false;
        self.hold_from_here();
        let wrapper = wrapper_of(&self.text[start..]).filter(|_| self.syntax.has_wrappers);
        if !self.cursor.seen_a_tree {
            self.cursor.wrapper = wrapper.map(<[u8]>::to_vec);
        } else if !self.cursor.wrapper.as_ref().zip(wrapper).is_some_and(|(known, own)| known.iter().eq(own)) {
            // Compared byte by byte, since `memcmp` is very slow on an empty `Vec` on some processors.
            self.cursor.wrapper = None;
        }
        self.cursor.roots.add(wrapper.unwrap_or_else(|| margin::root_label(self.text, start, bracket)));
        if self.cursor.line_is_blank {
            self.cursor.indent = Some(self.column());
        }
        self.cursor.seen_a_tree = true;
    }

    fn tree(&mut self, id: Span, start: usize, bracket: usize) -> Result<(), Halt> {
        if self.looks_like_a_start(id, start) {
            self.begin_tree(start, bracket);
        } else if self.cursor.recovering {
            self.pass_over(bracket + 1);
            return Ok(());
        }
        match self.end_of_tree(start, bracket)? {
            Ok(end) => {
                self.push(Span::new(start, end), id, None);
                self.advance(end);
            }
            Err(FaultKind::Unclosed | FaultKind::RunsOn) if self.syntax.repair => self.take_unclosed(id, start)?,
            Err(kind) => {
                self.fault(start, kind.at(start))?;
                self.pass_over(bracket + 1);
            }
        }
        Ok(())
    }

    /// Where the tree ends, or what is wrong with it.
    fn end_of_tree(&mut self, start: usize, bracket: usize) -> Result<Result<usize, FaultKind>, Halt> {
        // Searching to a far surplus bracket again for each tree that lacks one would take quadratic time.
        if start < self.cursor.suspect_until
            && let Some(next) = self.next_start(start, self.cursor.suspect_until)
        {
            return Ok(closing(&self.text[..next], bracket, self.syntax.escapes).ok_or(FaultKind::RunsOn));
        }
        let known_open = self.unmatched.as_ref().is_some_and(|unmatched| unmatched.contains(bracket));
        let end = if known_open { None } else { closing(self.text, bracket, self.syntax.escapes) };
        let Some(end) = end else {
            if self.may_grow(start) {
                return Err(Halt::Starved);
            }
            self.unmatched.get_or_insert_with(|| Unmatched::new(self.text, self.syntax.escapes));
            let is_too_large = self.text.len() - start > TREE_LIMIT && !self.syntax.repair;
            return Ok(Err(if is_too_large { FaultKind::TooLarge } else { FaultKind::Unclosed }));
        };
        Ok(if end - start > TREE_LIMIT {
            Err(FaultKind::TooLarge)
        } else if self.runs_on(start, end) {
            Err(FaultKind::RunsOn)
        } else {
            Ok(end)
        })
    }
}
