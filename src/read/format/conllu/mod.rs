//! CoNLL-U, the format of Universal Dependencies, and CoNLL-X before it: a row for each word, which names its head.

mod columns;
mod comments;
mod ending;
mod rows;

use super::lines::first_lines;
use super::pieces::{self, dialect_or};
use super::{Format, Opened, Text};
use crate::read::{InputFile, ReadError, ReadOptions};
use crate::tree::is_universal_tag;
use columns::Columns;
use comments::Sentences;
use rows::RowParser;

/// How many rows are looked at to tell whether a file has universal tags.
const SAMPLED_ROWS: usize = 500;

const COLUMN_NAMES: &str = "# global.columns";
const TYPICAL_COMMENTS: [&str; 3] = ["# sent_id", "# text =", COLUMN_NAMES];

pub struct Conllu;

impl Format for Conllu {
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let Some(row) = first_row(head) else { return false };
        let is_typical = |comment: &[u8]| TYPICAL_COMMENTS.iter().any(|key| comment.starts_with(key.as_bytes()));
        if first_comments(head).any(is_typical) {
            // Bracketed trees can have the same comments, and a number for their id.
            return row[0].is_ascii_digit() && !row.ends_with(b"))");
        }
        let fields = fields(row);
        let is_first_word = fields[0] == b"1" || fields[0].starts_with(b"1-") || fields[0] == b"0.1";
        is_first_word && Columns::of_row(&fields).is_some()
    }

    fn open(&self, _input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let names = first_comments(&text.head).find_map(|line| line.strip_prefix(COLUMN_NAMES.as_bytes()));
        let columns = match names {
            Some(names) => Columns::named(&String::from_utf8_lossy(names)),
            None => first_row(&text.head).and_then(|row| Columns::of_row(&fields(row))).or(Some(Columns::STANDARD)),
        };
        let Some(columns) = columns else {
            return Ok(Opened::Other("it is CoNLL-U Plus without the columns ID, FORM and HEAD".to_owned()));
        };
        let has_universal_tags = has_universal_tags(&text.head, &columns);
        let dialect = dialect_or(if has_universal_tags { "conllu" } else { "conllx" }, options);
        Ok(pieces::open(text, dialect, Sentences::new(columns), RowParser { columns, has_universal_tags }))
    }
}

fn first_comments(head: &[u8]) -> impl Iterator<Item = &[u8]> {
    first_lines(head).take_while(|line| line.starts_with(b"#"))
}

fn first_row(head: &[u8]) -> Option<&[u8]> {
    first_lines(head).find(|line| !line.starts_with(b"#"))
}

/// The first fields of a row. One with spaces for tabs is split too, so that it is recognised and its fault named.
fn fields(row: &[u8]) -> Vec<&[u8]> {
    const ENOUGH: usize = 16;
    if row.contains(&b'\t') {
        return row.split(|&byte| byte == b'\t').map(<[u8]>::trim_ascii).take(ENOUGH).collect();
    }
    row.split(|&byte| byte == b' ').filter(|field| !field.is_empty()).take(ENOUGH).collect()
}

/// Whether the first tags are universal, a slip or two aside. Older tag sets share names such as NOUN, but not PUNCT.
fn has_universal_tags(head: &[u8], columns: &Columns) -> bool {
    let Some(column) = columns.universal_tag else { return false };
    let (mut universal, mut other, mut has_punct) = (0, 0, false);
    for line in first_lines(head).filter(|line| !line.starts_with(b"#")).take(SAMPLED_ROWS) {
        match line.split(|&byte| byte == b'\t').nth(column).map(str::from_utf8) {
            Some(Ok("_")) | None => {}
            Some(Ok(tag)) if is_universal_tag(tag) => {
                universal += 1;
                has_punct |= tag == "PUNCT";
            }
            Some(_) => other += 1,
        }
    }
    if has_punct { universal > other } else { universal > 10 * other }
}
