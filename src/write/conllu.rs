//! CoNLL-U. Lemmas, features and comments are written as they were read.

use std::borrow::Cow;
use std::sync::Arc;

use crate::read::document::is_built_in;
use crate::read::{Document, Origin};
use crate::tree::{NodeId, Tree};

/// The columns of a row, by their place in it.
const COLUMNS: usize = 10;
const ID: usize = 0;
const FORM: usize = 1;
const UNIVERSAL_TAG: usize = 3;
const OWN_TAG: usize = 4;
const HEAD: usize = 6;
const RELATION: usize = 7;
const ENHANCED: usize = 8;
const MISCELLANY: usize = 9;

/// Appends the comments and rows of a sentence, without the last line break.
pub fn push_sentence(out: &mut Vec<u8>, tree: &Tree) {
    let lines: Vec<Cow<str>> = match tree.source() {
        Some((record, true)) => record
            .lines()
            .map(|line| if line.starts_with('#') { line.into() } else { fields_of(line).join("\t").into() })
            .collect(),
        _ => comments(tree).into_iter().chain(rows(tree).into_iter().map(Cow::from)).collect(),
    };
    for line in lines {
        out.extend_from_slice(line.as_bytes());
        out.push(b'\n');
    }
}

/// The first sentence that is written of a document, or after a change of its keys.
///
/// Comments on a document stand before its first sentence, and are lost if that is left out.
pub struct Opening {
    pub document: Arc<Document>,
    has_mark: bool,
    starts_document: bool,
    starts_keys: bool,
    is_whole_file: bool,
}

impl Opening {
    pub fn at(tree: &Tree, origin: Origin) -> Self {
        let (document, record) = (origin.document, tree.source().map_or("", |(record, _)| record));
        Self {
            document: document.clone(),
            has_mark: record.lines().any(|line| line.trim_start_matches(['#', ' ']).starts_with("newdoc")),
            starts_document: origin.number == document.first_entry,
            starts_keys: origin.number == document.first_entry_with_keys,
            is_whole_file: document.name == origin.file.name,
        }
    }

    /// The comments that it lacks, after a sentence of the `last` document.
    pub fn lacking_comments(&self, last: Option<&Arc<Document>>) -> String {
        let (document, mut comments) = (&self.document, String::new());
        if last.is_some_and(|last| Arc::ptr_eq(last, document)) {
            return comments;
        }
        let is_new = last.is_none_or(|last| last.first_entry != document.first_entry);
        let needs_no_mark = self.has_mark || document.is_fragment || (self.is_whole_file && last.is_none());
        if is_new && !needs_no_mark {
            comments += &format!("# newdoc id = {}\n", field(&document.name));
        }
        let has_keys = if is_new { self.starts_document } else { self.starts_keys };
        if !has_keys {
            for (key, value) in document.keys().filter(|(key, _)| !is_built_in(key)) {
                comments += &format!("# meta::{} = {}\n", field(key), field(value));
            }
        }
        comments
    }
}

/// The ten fields of a row, with `_` for those that it lacks.
fn fields_of(row: &str) -> [&str; COLUMNS] {
    let mut fields = row.split('\t').map(str::trim_ascii);
    std::array::from_fn(|_| fields.next().filter(|field| !field.is_empty()).unwrap_or("_"))
}

/// A text that cannot break its row.
fn field(text: &str) -> String {
    if text.is_empty() { "_".to_owned() } else { text.replace(['\t', '\r', '\n'], " ") }
}

/// The comments of a sentence whose words have changed, or that was not read from CoNLL-U.
fn comments(tree: &Tree) -> Vec<Cow<'_, str>> {
    let is_text = |line: &str| line.split_once('=').is_some_and(|(key, _)| key[1..].trim() == "text");
    let mut lines: Vec<Cow<str>> = match tree.source() {
        Some((record, _)) => {
            record.lines().filter(|line| line.starts_with('#') && !is_text(line)).map(Cow::from).collect()
        }
        None if tree.id().is_empty() => Vec::new(),
        None => vec![format!("# sent_id = {}", field(tree.id())).into()],
    };
    let mut tokens: Vec<Option<&str>> = tree.words().map(Some).collect();
    for (places, form) in tree.multiword_tokens() {
        tokens[places.clone()].fill(None);
        tokens[places.start] = Some(form);
    }
    lines.push(format!("# text = {}", field(&tokens.into_iter().flatten().collect::<Vec<_>>().join(" "))).into());
    lines
}

fn rows(tree: &Tree) -> Vec<String> {
    let (mut rows, mut tokens) = (Vec::new(), tree.multiword_tokens().peekable());
    for (place, leaf) in tree.leaves_in_order().enumerate() {
        if let Some((places, form)) = tokens.next_if(|(places, _)| places.start == place) {
            rows.push(fields_of(&format!("{}-{}\t{form}", places.start + 1, places.end)).join("\t"));
        }
        rows.push(row(tree, leaf));
    }
    rows
}

fn row(tree: &Tree, leaf: NodeId) -> String {
    let source = tree.source_row(leaf);
    let mut fields = fields_of(source.unwrap_or_default()).map(str::to_owned);
    if source.is_none() {
        fields[FORM] = field(tree.word(leaf));
        fields[if tree.has_universal_tags() { UNIVERSAL_TAG } else { OWN_TAG }] = field(tree.label(leaf));
        fields[RELATION] = field(tree.relation(leaf));
    }
    fields[ID] = (tree.place(leaf) + 1).to_string();
    fields[HEAD] = tree.head(leaf).map_or(0, |head| tree.place(head) + 1).to_string();
    // These two speak of the words' old numbers and old neighbours.
    fields[ENHANCED] = "_".to_owned();
    let notes: Vec<&str> = fields[MISCELLANY].split('|').filter(|&note| note != "SpaceAfter=No").collect();
    fields[MISCELLANY] = field(&notes.join("|"));
    fields.join("\t")
}
