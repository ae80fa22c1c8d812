//! One match as a row, as a line for people, or in brackets.

use crate::analysis::find::{Hit, Query, Shown, Site};
use crate::measure::Measure;
use crate::read::SourceFile;
use crate::report::table::{Cell, Table, fixed};
use crate::stats::Scale;
use crate::text::printable;
use crate::write::{Layout, push_id, push_subtree};

const COLUMNS: [&str; 6] = ["file", "line", "id", "label", "start", "end"];

/// The table of a query's matches, without rows.
pub(super) fn head(query: &Query) -> Table {
    let measures = query.measures.iter().map(|measure| measure.name);
    Table::new("matches", "Matches", COLUMNS.into_iter().chain(measures).chain(["sentence"]))
}

/// A match with all that is needed to show it.
pub(super) struct Showing<'a> {
    pub query: &'a Query,
    pub file: &'a SourceFile,
    pub site: &'a Site,
    pub hit: &'a Hit,
}

fn decimals(measure: &Measure) -> usize {
    if measure.scale == Scale::Whole { 0 } else { 3 }
}

impl Showing<'_> {
    pub fn cells(&self) -> Vec<Cell> {
        let span = self.site.tree.span(self.hit.found.node);
        let mut cells = vec![
            self.file.name.as_str().into(),
            self.site.line.into(),
            self.site.tree.id().into(),
            self.label().into(),
            span.start.into(),
            span.end.into(),
        ];
        for (measure, &value) in self.query.measures.iter().zip(&self.hit.values) {
            cells.push(match value {
                Some(value) if decimals(measure) == 0 && value >= 0.0 => Cell::Count(value as u64),
                _ => Cell::number(value, decimals(measure)),
            });
        }
        cells.push(self.marked_sentence().into());
        cells
    }

    pub fn line(&self) -> String {
        let mut fields = vec![self.place(), self.site.tree.id().to_owned(), self.label().to_owned()];
        for (measure, value) in self.query.measures.iter().zip(&self.hit.values) {
            fields.extend(value.map(|value| format!("{}={}", measure.name, fixed(value, decimals(measure)))));
        }
        fields.push(self.marked_sentence());
        fields.retain(|field| !field.is_empty());
        printable(&fields.join("  ")) + "\n"
    }

    pub fn in_brackets(&self, shown: Shown) -> Vec<u8> {
        let (tree, mut out) = (&self.site.tree, Vec::new());
        let top = if shown == Shown::WholeTree { tree.root() } else { self.hit.found.node };
        push_id(&mut out, format!("{} {}", self.place(), tree.id()).trim_end());
        push_subtree(&mut out, tree, top, Layout::Line);
        out.push(b'\n');
        out
    }

    fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.site.line)
    }

    fn label(&self) -> &str {
        let (tree, found) = (&self.site.tree, self.hit.found);
        if found.is_word { tree.word(found.node) } else { tree.label(found.node) }
    }

    fn marked_sentence(&self) -> String {
        let span = self.site.tree.span(self.hit.found.node);
        let mut sentence = String::with_capacity(256);
        for (place, word) in self.site.tree.words().enumerate() {
            if place > 0 {
                sentence.push(' ');
            }
            if place == span.start {
                sentence.push_str("[[");
            }
            sentence.push_str(word);
            if place + 1 == span.end {
                sentence.push_str("]]");
            }
        }
        sentence
    }
}
