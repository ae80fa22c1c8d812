//! An error at a place in a text, shown with the text around it. All of our parsers report with it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::printable;

/// How many bytes of a long line are shown on each side of the place.
const CONTEXT: usize = 48;

/// A message about a place in a file or an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    /// The file's name, or a word for where the text came from.
    pub file: String,
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// What is wrong.
    pub message: String,
    /// How to mend it, or the empty string.
    pub help: String,
    before: String,
    after: String,
}

impl Located {
    /// The place `offset` bytes into `text`. If `text` is only a part of the file, set `line` afterwards.
    pub(crate) fn new(file: &str, text: impl AsRef<[u8]>, offset: usize, message: impl Into<String>) -> Self {
        let text = text.as_ref();
        let (head, tail) = text.split_at(offset.min(text.len()));
        let line_head = &head[memchr::memrchr(b'\n', head).map_or(0, |at| at + 1)..];
        let mut before = &line_head[line_head.len().saturating_sub(CONTEXT)..];
        before = &before[before.iter().take(3).take_while(|&&byte| continues_character(byte)).count()..];
        let mut length = tail.len().min(CONTEXT);
        length += tail[length..].iter().take(3).take_while(|&&byte| continues_character(byte)).count();
        let after = &tail[..memchr::memchr2(b'\n', b'\r', &tail[..length]).unwrap_or(length)];
        Self {
            file: file.to_owned(),
            line: 1 + memchr::memchr_iter(b'\n', head).count() as u64,
            column: 1 + count_characters(line_head),
            message: message.into(),
            help: String::new(),
            before: String::from_utf8_lossy(before).into_owned(),
            after: String::from_utf8_lossy(after).into_owned(),
        }
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }
}

fn continues_character(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The characters in UTF-8 text that may be damaged.
pub(crate) fn count_characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| !continues_character(byte)).count() as u64
}

impl fmt::Display for Located {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}:{}:{}: {}", printable(&self.file), self.line, self.column, self.message)?;
        let start = self.before.len();
        let mark = start..start + self.after.chars().next().map_or(0, char::len_utf8);
        let snippet = Snippet::source(format!("{}{}", self.before, self.after))
            .line_start(self.line as usize)
            .annotation(AnnotationKind::Primary.span(mark));
        let mut group = Group::with_level(Level::ERROR).element(snippet);
        if !self.help.is_empty() {
            group = group.element(Level::HELP.message(&self.help));
        }
        out.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Located {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_long_lines_are_cut() {
        let text = format!("first\n{}!{}", "木".repeat(500), "é".repeat(500));
        let error = Located::new("a.txt", &text, text.find('!').unwrap(), "odd");
        assert!(error.to_string().starts_with("a.txt:2:501: odd\n"));
        assert!(error.to_string().contains("木!é") && error.to_string().len() < 300);
    }
}
