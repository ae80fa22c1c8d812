//! CoNLL-U, the format of Universal Dependencies, and CoNLL-X before it: a row for each word, which names its head.

mod comments;
mod rows;

use super::lines::{first_lines, number};
use super::pieces::{self, dialect_or};
use super::{Format, Opened, Text};
use crate::read::{InputFile, ReadError, ReadOptions};
use crate::tree::is_universal_tag;
use comments::Sentences;
use rows::{Columns, RowParser};

/// How many rows are looked at to tell whether a file has universal tags.
const SAMPLED_ROWS: usize = 500;

pub struct Conllu;

impl Format for Conllu {
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let mut has_its_comments = false;
        for line in first_lines(head) {
            if line.starts_with(b"#") {
                has_its_comments |=
                    [&b"# sent_id"[..], b"# text =", b"# global.columns"].iter().any(|key| line.starts_with(key));
            } else {
                return if has_its_comments {
                    line[0].is_ascii_digit() && !line.ends_with(b"))")
                } else {
                    is_first_row(line)
                };
            }
        }
        false
    }

    fn open(&self, _input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        let names = first_lines(&text.head)
            .take_while(|line| line.starts_with(b"#"))
            .find_map(|line| line.strip_prefix(b"# global.columns"));
        let columns = match names {
            None => Columns::STANDARD,
            Some(names) => match Columns::named(&String::from_utf8_lossy(names)) {
                Some(columns) => columns,
                None => {
                    return Ok(Opened::Other("it is CoNLL-U Plus without the columns ID, FORM and HEAD".to_owned()));
                }
            },
        };
        let has_universal_tags = has_universal_tags(&text.head, &columns);
        let dialect = dialect_or(if has_universal_tags { "conllu" } else { "conllx" }, options);
        Ok(pieces::open(text, dialect, Sentences::default(), RowParser { columns, has_universal_tags }))
    }
}

/// Whether a line is like the row of a first word. One with spaces for tabs is, so that its fault can be named.
fn is_first_row(line: &[u8]) -> bool {
    let has_tabs = line.contains(&b'\t');
    let fields: Vec<&[u8]> = line.split(|&byte| byte == if has_tabs { b'\t' } else { b' ' }).take(64).collect();
    let fields: Vec<&[u8]> = fields.into_iter().filter(|field| has_tabs || !field.is_empty()).collect();
    let [id, _, _, _, _, _, head, _, ..] = fields[..] else { return false };
    let is_first = id == b"1" || id.starts_with(b"1-") || id == b"0.1";
    is_first && (head == b"_" || number(head).is_some())
}

/// Whether nearly all of the first tags are universal. Older tag sets share names such as NOUN, but not PUNCT.
fn has_universal_tags(head: &[u8], columns: &Columns) -> bool {
    let Some(column) = columns.universal_tag else { return false };
    let (mut universal, mut other) = (0, 0);
    for line in first_lines(head).filter(|line| !line.starts_with(b"#")).take(SAMPLED_ROWS) {
        match line.split(|&byte| byte == b'\t').nth(column).map(str::from_utf8) {
            Some(Ok("_")) | None => {}
            Some(Ok(tag)) if is_universal_tag(tag) => universal += 1,
            Some(_) => other += 1,
        }
    }
    universal > 20 * other
}
