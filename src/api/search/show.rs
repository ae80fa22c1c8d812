//! One match as a row, as a line for people, or as a tree.

use std::ops::Range;

use crate::analysis::find::{Hit, Query, Shown, Site};
use crate::measure::Measure;
use crate::read::SourceFile;
use crate::report::table::{Cell, Table, fixed};
use crate::search::{Match, Pattern, relation_of};
use crate::stats::Scale;
use crate::text::printable;
use crate::write::{Layout, push_id, push_subtree, push_tree};

const COLUMNS: [&str; 6] = ["file", "line", "id", "label", "start", "end"];

/// The table of a query's matches, without rows.
pub(super) fn head(query: &Query) -> Table {
    let measures = query.measures.iter().map(|measure| measure.name);
    let mut table = Table::new("matches", "Matches", COLUMNS.into_iter().chain(measures).chain(["sentence"]));
    for name in names(query) {
        for mut column in [name.clone(), format!("{name}_label")] {
            while table.columns.contains(&column) {
                column.push_str("_node");
            }
            table.columns.push(column);
        }
    }
    table
}

fn names(query: &Query) -> &[String] {
    query.pattern.as_ref().map_or(&[], Pattern::names)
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
        let stretches = self.stretches(self.hit.found);
        let mut cells = vec![
            self.file.name.as_str().into(),
            self.site.line.into(),
            self.site.tree.id().into(),
            self.label(self.hit.found).into(),
            stretches[0].start.into(),
            stretches[stretches.len() - 1].end.into(),
        ];
        for (measure, &value) in self.query.measures.iter().zip(&self.hit.values) {
            cells.push(match value {
                Some(value) if decimals(measure) == 0 && value >= 0.0 => Cell::Count(value as u64),
                _ => Cell::number(value, decimals(measure)),
            });
        }
        cells.push(self.marked_sentence(&stretches).into());
        for &node in &self.hit.named {
            cells.extend(match node {
                Some(node) => [self.words(node).into(), self.label(node).into()],
                None => [Cell::Blank, Cell::Blank],
            });
        }
        cells
    }

    pub fn line(&self) -> String {
        let mut fields = vec![self.place(), self.site.tree.id().to_owned(), self.label(self.hit.found)];
        for (measure, value) in self.query.measures.iter().zip(&self.hit.values) {
            fields.extend(value.map(|value| format!("{}={}", measure.name, fixed(value, decimals(measure)))));
        }
        fields.push(self.marked_sentence(&self.stretches(self.hit.found)));
        for (name, node) in names(self.query).iter().zip(&self.hit.named) {
            fields.extend(node.map(|node| format!("{name}=[{}]", self.words(node))));
        }
        fields.retain(|field| !field.is_empty());
        printable(&fields.join("  ")) + "\n"
    }

    /// All trees of one file get one notation, with or without gaps, so that the output can be read again.
    pub fn layout(&self, shown: Shown) -> Layout {
        if shown == Shown::WholeTree && self.site.tree.has_heads() {
            Layout::Conllu
        } else if self.site.tree.may_have_gaps() {
            Layout::Discbracket
        } else {
            Layout::Line
        }
    }

    pub fn as_tree(&self, shown: Shown) -> Vec<u8> {
        let (tree, layout, mut out) = (&self.site.tree, self.layout(shown), Vec::new());
        if layout == Layout::Conllu {
            out.extend(format!("# source = {}\n", printable(&self.place())).bytes());
            let mut sentence = Vec::new();
            push_tree(&mut sentence, tree, Layout::Conllu);
            // A comment on its document would also hold for the later matches, which are from other documents.
            let is_its_own = |line: &&[u8]| {
                !line.starts_with(b"#") || line.starts_with(b"# sent_id") || line.starts_with(b"# text ")
            };
            out.extend(sentence.split_inclusive(|&byte| byte == b'\n').filter(is_its_own).flatten());
            return out;
        }
        let top = if shown == Shown::WholeTree { tree.root() } else { self.hit.found.node };
        push_id(&mut out, format!("{} {}", self.place(), tree.id()).trim_end());
        push_subtree(&mut out, tree, top, layout);
        out.push(b'\n');
        out
    }

    fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.site.line)
    }

    /// The label that patterns see, with the relation if the treebank keeps that apart.
    fn label(&self, found: Match) -> String {
        let tree = &self.site.tree;
        match relation_of(tree, found.node) {
            relation if relation.is_empty() || found.is_word || found.is_wrapper => found.text(tree).to_owned(),
            relation => format!("{}-{relation}", found.text(tree)),
        }
    }

    /// The stretches of the sentence that a node covers: one, unless it has gaps.
    fn stretches(&self, found: Match) -> Vec<Range<usize>> {
        let tree = &self.site.tree;
        if !tree.has_gaps() {
            return vec![tree.span(found.node)];
        }
        let mut places: Vec<usize> = tree.places(found.node).collect();
        places.sort_unstable();
        places.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..run[0] + run.len()).collect()
    }

    /// A node's words, with `...` for each gap.
    fn words(&self, found: Match) -> String {
        let words: Vec<&str> = self.site.tree.words().collect();
        let stretches: Vec<String> =
            self.stretches(found).into_iter().map(|stretch| words[stretch].join(" ")).collect();
        stretches.join(" ... ")
    }

    fn marked_sentence(&self, marked: &[Range<usize>]) -> String {
        let mut marked = marked.iter().peekable();
        let mut sentence = String::with_capacity(256);
        for (place, word) in self.site.tree.words().enumerate() {
            if place > 0 {
                sentence.push(' ');
            }
            if marked.peek().is_some_and(|stretch| stretch.start == place) {
                sentence.push_str("[[");
            }
            sentence.push_str(word);
            if marked.next_if(|stretch| stretch.end == place + 1).is_some() {
                sentence.push_str("]]");
            }
        }
        sentence
    }
}
