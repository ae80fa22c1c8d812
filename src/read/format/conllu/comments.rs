//! Cuts a CoNLL-U file into sentences, and follows its documents and their keys through the comments.

use super::columns::Columns;
use super::ending::sign_of_a_cut;
use crate::read::document::DocumentStart;
use crate::read::format::lines::next_block;
use crate::read::format::pieces::{Cut, Piece};

/// Keys are copied whenever one changes, so their number is bounded. A long comment is prose, such as a summary.
const MOST_KEYS: usize = 64;
const LONGEST_KEY_COMMENT: usize = 160;

/// A key with one of these parts, as `sent_id` and `text_en` have, is about one sentence and groups nothing.
const SENTENCE_WORDS: [&str; 9] =
    ["sent", "sentence", "text", "translit", "translation", "gloss", "parallel", "newpar", "global"];

/// The key and value of a comment such as `# genre = news`. Without `=`, the value is empty.
pub fn key_and_value(comment: &str) -> (&str, &str) {
    let comment = comment.trim_start_matches('#');
    let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
    (key.trim(), value.trim())
}

pub struct Sentences {
    columns: Columns,
    document: Option<String>,
    keys: Vec<(String, String)>,
    /// What has happened since the last sentence.
    has_new_document: bool,
    has_new_keys: bool,
}

impl Cut for Sentences {
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        let block = next_block(text, is_last, |_| false)?;
        self.read_comments(block.comments);
        if matches!(block.piece, Piece::Record(length) if length == text.len())
            && let Some(problem) = sign_of_a_cut(text, &self.columns)
        {
            return Some(Piece::Broken(text.len(), problem));
        }
        Some(block.piece)
    }

    fn take_document_start(&mut self) -> Option<DocumentStart> {
        let is_new = std::mem::take(&mut self.has_new_document);
        if !std::mem::take(&mut self.has_new_keys) && !is_new {
            return None;
        }
        let name = self.document.clone().filter(|_| is_new);
        Some(DocumentStart { name, keys: self.keys.clone(), keys_only: !is_new, ..DocumentStart::default() })
    }
}

impl Sentences {
    pub fn new(columns: Columns) -> Self {
        Self { columns, document: None, keys: Vec::new(), has_new_document: false, has_new_keys: false }
    }

    fn read_comments(&mut self, mut comments: &[u8]) {
        let mut keys = Vec::new();
        while let Some(end) = memchr::memchr(b'\n', comments) {
            let line = &comments[..end];
            comments = &comments[end + 1..];
            // This runs on one thread for the whole file, so the commonest comments are passed at a glance.
            if line.starts_with(b"# text =") || line.starts_with(b"# text_en ") || line.starts_with(b"# sent_id") {
                continue;
            }
            let Ok(line) = simdutf8::basic::from_utf8(line) else { continue };
            match key_and_value(line) {
                ("newdoc" | "newdoc id" | "newdoc_id", name) => self.start_document(name),
                (key, value) if line.len() <= LONGEST_KEY_COMMENT && !value.is_empty() => {
                    keys.extend(document_key(key).map(|key| (key, value)));
                }
                _ => {}
            }
        }
        // Keys belong to the new document even where they stand before its mark.
        for (key, value) in keys {
            self.set_key(key, value);
        }
    }

    fn start_document(&mut self, name: &str) {
        // Some treebanks repeat a document's id before each of its sentences.
        if self.document.as_deref() != Some(name) {
            self.document = (!name.is_empty()).then(|| name.to_owned());
            self.keys.clear();
            self.has_new_document = true;
        }
    }

    fn set_key(&mut self, key: &str, value: &str) {
        match self.keys.iter().position(|(known, _)| known == key) {
            Some(known) if self.keys[known].1 == value => return,
            Some(known) => value.clone_into(&mut self.keys[known].1),
            None if self.keys.len() == MOST_KEYS => return,
            None => self.keys.push((key.to_owned(), value.to_owned())),
        }
        self.has_new_keys = true;
    }
}

/// The name under which a comment's key describes its document, if it does.
fn document_key(key: &str) -> Option<&str> {
    if let Some(key) = key.strip_prefix("meta::").or(key.strip_prefix("newdoc ")) {
        return Some(key);
    }
    let is_about_a_sentence =
        key.ends_with("Text") || key.split(['_', '.', '[']).any(|part| SENTENCE_WORDS.contains(&part));
    let is_one_word = !key.is_empty() && !key.contains(' ');
    (key == "text_type" || (is_one_word && !is_about_a_sentence)).then_some(key)
}
