//! Named patterns and formulas, from the command line or from a file of them.

use std::ops::Range;

use super::formula::{FIRST_PATTERN, Formula, FormulaParser, Sum};
use crate::Located;
use crate::search::Pattern;
use crate::search::syntax::finish;

/// The files of patterns that are built in.
const BUILT_IN: [(&str, &str); 1] = [("l2sca", include_str!("../../../treebanks/patterns/l2sca.txt"))];

/// The line after which a file's patterns match base labels.
const BASE_LABELS: &str = "labels: base";

/// All patterns are matched in each tree at once, so their number is limited.
const MOST_ITEMS: usize = 2000;

/// What belongs in a pattern. In a name it shows that the name was left out.
const NOT_IN_NAMES: [char; 7] = ['@', '<', '>', '$', '!', '^', '|'];

type Outcome<T> = Result<T, Box<Located>>;

/// What `count` is to count.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    pub patterns: Vec<Pattern>,
    pub(super) items: Vec<(String, Formula)>,
}

/// One definition within its text.
struct Source<'a> {
    file: &'a str,
    /// The text up to the definition's end.
    text: &'a str,
    start: usize,
    on_base_labels: bool,
}

impl Source<'_> {
    fn fault<T>(&self, at: usize, message: impl Into<String>) -> Outcome<T> {
        Err(Box::new(Located::new(self.file, self.text, at, message)))
    }
}

impl Definitions {
    /// The text of a built-in file.
    pub fn built_in(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
    }

    /// Adds one `NAME=PATTERN` or `NAME=FORMULA`.
    pub fn add_one(&mut self, text: &str, on_base_labels: bool) -> Outcome<()> {
        self.add(&Source { file: "--pattern", text, start: 0, on_base_labels })
    }

    /// Adds all that a file defines.
    pub fn add_file(&mut self, file: &str, text: &str, mut on_base_labels: bool) -> Outcome<()> {
        let items_before = self.items.len();
        for Range { start, end } in statements(text) {
            if text[start..end].trim_end() == BASE_LABELS {
                on_base_labels = true;
            } else {
                self.add(&Source { file, text: &text[..end], start, on_base_labels })?;
            }
        }
        if self.items.len() == items_before {
            return Err(Box::new(Located::new(
                file,
                text,
                0,
                "this file defines nothing; write lines of NAME = PATTERN",
            )));
        }
        Ok(())
    }

    fn add(&mut self, source: &Source) -> Outcome<()> {
        let (before, _) = source.text[source.start..].split_once('=').unwrap_or_default();
        let (name, adds) = match before.strip_suffix('+') {
            Some(name) => (name.trim(), true),
            None => (before.trim(), false),
        };
        if name.is_empty() || name.contains(NOT_IN_NAMES) {
            return source.fault(source.start, "expected NAME = PATTERN, or a formula such as share = A / (A + B)");
        }
        if self.items.len().max(self.patterns.len()) == MOST_ITEMS {
            return source.fault(source.start, format!("there are more definitions than the limit of {MOST_ITEMS}"));
        }
        if !adds && self.items.iter().any(|(known, _)| known == name) {
            return source
                .fault(source.start, format!("{name} is defined twice; to add to it, write {name} += PATTERN"));
        }
        let formula = self.meaning(source, source.start + before.len() + 1)?;
        match (self.items.last_mut(), formula) {
            (_, formula) if !adds => self.items.push((name.to_owned(), formula)),
            (Some((last, Formula::Count(sum))), Formula::Count(more)) if last == name => *sum = sum.plus(&more),
            _ => return source.fault(source.start, "+= adds a count to the count that is defined just before it"),
        }
        Ok(())
    }

    /// What stands after the `=`: a formula if it is one over known names, and else a pattern.
    fn meaning(&mut self, source: &Source, start: usize) -> Outcome<Formula> {
        let body = &source.text[start..];
        let mut inner = body.trim().chars();
        if let (Some('"' | '\'' | '“' | '‘'), Some('"' | '\'' | '”' | '’')) = (inner.next(), inner.next_back())
            && inner.next().is_some_and(|first| first.is_alphabetic() || "@/(_!".contains(first))
        {
            return source.fault(start, "leave out the quotes around the pattern");
        }
        let parser = FormulaParser { items: &self.items };
        let formula =
            finish(source.file, source.text, parser.formula(body), "expected + - * / or the end of the formula");
        let pattern = match (formula, Pattern::parse_from(source.file, source.text, start)) {
            (Ok(formula), _) if !FormulaParser::is_lone_name(body) => return Ok(formula),
            (_, Ok(pattern)) => pattern,
            (Err(error), Err(_)) if FormulaParser::resembles_formula(body) => return Err(error),
            (_, Err(error)) => return Err(error),
        };
        self.patterns.push(if source.on_base_labels { pattern.on_base_labels() } else { pattern });
        Ok(Formula::Count(Sum::term(FIRST_PATTERN + self.patterns.len() - 1)))
    }
}

/// Where each definition stands. It goes on over the lines that are indented further than its first.
fn statements(text: &str) -> Vec<Range<usize>> {
    let mut statements: Vec<Range<usize>> = Vec::new();
    let (mut line_start, mut open_indent) = (0, None);
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim();
        let indent = line.len() - line.trim_start().len();
        let end = line_start + indent + content.len();
        match statements.last_mut() {
            _ if content.is_empty() => {}
            _ if content.starts_with('#') => open_indent = None,
            Some(open) if open_indent.is_some_and(|first| indent > first) => open.end = end,
            _ => {
                statements.push(line_start + indent..end);
                open_indent = Some(indent);
            }
        }
        line_start += line.len();
    }
    statements
}
