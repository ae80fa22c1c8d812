//! Turns the rows of one sentence into a tree.

use wide::u8x16;

use super::columns::Columns;
use super::comments::key_and_value;
use crate::read::Tally;
use crate::read::format::lines::number;
use crate::read::format::pieces::{Built, Parse, Problem};
use crate::read::format::{Context, Room};
use crate::tree::{Dependencies, Labelling, Multiword, Row, Span, is_universal_tag};

#[derive(Clone, Copy)]
pub struct RowParser {
    pub columns: Columns,
    pub has_universal_tags: bool,
}

/// One line of a record.
struct Line<'a> {
    record: &'a [u8],
    start: u32,
    /// Where each of its fields ends.
    ends: &'a [u32],
}

impl Line<'_> {
    #[inline]
    fn field(&self, column: usize) -> Span {
        let start = if column == 0 { self.start } else { self.ends[column - 1] + 1 };
        Span { start, end: self.ends[column] }
    }

    /// A field without the spaces or the carriage return that an editor may leave after it.
    #[inline]
    fn trimmed(&self, column: usize) -> Span {
        let field = self.field(column);
        Span { end: field.start + self.text(field).trim_ascii_end().len() as u32, ..field }
    }

    /// A field, unless it is missing or `_`.
    #[inline]
    fn filled(&self, column: Option<usize>) -> Option<Span> {
        Some(self.trimmed(column?)).filter(|&field| !matches!(self.text(field), b"" | b"_"))
    }

    #[inline]
    fn text(&self, span: Span) -> &[u8] {
        &self.record[span.range()]
    }

    #[inline]
    fn whole(&self) -> Span {
        Span { start: self.start, end: self.ends[self.ends.len() - 1] }
    }

    fn problem(&self, column: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.field(column).start as usize, message)
    }
}

impl Parse for RowParser {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, dependencies: words, field_ends, .. } = room;
        builder.start_in(record, context.file.dialect.separators);
        words.clear();
        find_field_ends(record.as_bytes(), field_ends);
        let ends_line = |&end: &u32| record.as_bytes().get(end as usize) != Some(&b'\t');
        let mut start = 0;
        for ends in field_ends.split_inclusive(ends_line) {
            let line = Line { record: record.as_bytes(), start, ends };
            start = line.whole().end + 1;
            if !line.text(line.whole()).starts_with(b"#") {
                self.add_row(&line, words)?;
            } else if words.rows.is_empty()
                && let ("sent_id", id) = key_and_value(&record[line.whole().range()])
            {
                builder.set_id(id);
            }
        }
        check_heads(words)?;
        if self.columns == Columns::STANDARD {
            words.set_source(Span::new(0, record.len()));
        }

        // A sentence that was left untagged has no PUNCT to go by, whatever the rest of the file has.
        let is_universal =
            self.has_universal_tags && words.rows.iter().any(|row| is_universal_tag(&record[row.tag.range()]));
        // Cleaning would do the same, but only after a tree with the punctuation had been built.
        if is_universal && context.options.cleaning.removes_punctuation_of_dependencies() {
            let before = words.rows.len();
            words.retain(|_, row| &record.as_bytes()[row.tag.range()] != b"PUNCT");
            tally.punctuation += (before - words.rows.len()) as u64;
        }
        words.build(if is_universal { Labelling::Universal } else { Labelling::HeadTag }, builder);
        Ok(Built::Tree)
    }
}

impl RowParser {
    #[inline]
    fn add_row(&self, line: &Line, words: &mut Dependencies) -> Result<(), Problem> {
        let columns = &self.columns;
        if line.ends.len() < columns.needed {
            let message = format!("this row has only {} of at least {} columns", line.ends.len(), columns.needed);
            return Err(line
                .problem(0, message)
                .with_help("columns are separated by tabs, and a comment starts with #"));
        }
        let (id, form, next) =
            (line.text(line.field(0)).trim_ascii(), line.field(columns.form), words.rows.len() as u32 + 1);
        if number(id) != Some(next) {
            return add_other_row(line, form, words);
        }
        if form.range().is_empty() {
            return Err(line.problem(columns.form, "this word is empty"));
        }
        let Some(head) = number(line.text(line.field(columns.head)).trim_ascii()) else {
            let help = "a head is the number of a word, or 0 for the root; a file that is only tagged holds no trees";
            return Err(line.problem(columns.head, "this word has no head").with_help(help));
        };
        words.rows.push(Row {
            form,
            tag: line.filled(columns.universal_tag).or_else(|| line.filled(columns.own_tag)).unwrap_or_default(),
            head: head.checked_sub(1),
            relation: line.filled(columns.relation).unwrap_or_default(),
            line: line.whole(),
        });
        Ok(())
    }
}

/// A row that is not the next word: a range such as `1-2`, an empty node such as `8.1`, or a fault.
fn add_other_row(line: &Line, form: Span, words: &mut Dependencies) -> Result<(), Problem> {
    let (id, next) = (line.text(line.field(0)).trim_ascii(), words.rows.len() as u32 + 1);
    let pair = |separator: u8| {
        let at = id.iter().position(|&byte| byte == separator)?;
        number(&id[..at]).zip(number(&id[at + 1..]))
    };
    let is_in_a_range = words.multiwords.last().is_some_and(|token| token.places.end >= next);
    match pair(b'-') {
        Some((first, last)) if first == next && first <= last && !is_in_a_range => {
            words.multiwords.push(Multiword { places: Span { start: first - 1, end: last }, form });
            Ok(())
        }
        Some(_) => Err(line.problem(0, format!("a range here must start at word {next}, and overlap no other"))),
        None if pair(b'.').is_some() => Ok(()),
        None => Err(line
            .problem(0, format!("word {next} was expected here"))
            .with_help("words are numbered from 1, each once, and a blank line ends a sentence")),
    }
}

fn check_heads(words: &mut Dependencies) -> Result<(), Problem> {
    let count = words.rows.len() as u32;
    let at_row = |row: &Row, message: String| Problem::new(row.line.start as usize, message);
    for row in &words.rows {
        if let Some(head) = row.head.filter(|&head| head >= count) {
            let message = format!("the head of this word is word {}, but the sentence ends at word {count}", head + 1);
            return Err(
                at_row(row, message).with_help("the file may have been cut short, or have a blank line too many")
            );
        }
    }
    if let Some(token) = words.multiwords.last().filter(|token| token.places.end > count) {
        return Err(Problem::new(token.form.start as usize, "this range goes past the last word"));
    }
    match words.find_cycle() {
        Some(place) => Err(at_row(&words.rows[place], "the heads form a cycle through this word".to_owned())),
        None => Ok(()),
    }
}

/// Lists the offsets of all tabs and line ends. Fields are so short that a search for each would cost far more.
fn find_field_ends(text: &[u8], ends: &mut Vec<u32>) {
    ends.clear();
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last_block = [0; 64];
    last_block[..rest.len()].copy_from_slice(rest);
    for (index, block) in blocks.iter().chain([&last_block]).enumerate() {
        let mut found = 0;
        for (part, &bytes) in block.as_chunks::<16>().0.iter().enumerate() {
            let bytes = u8x16::from_array(bytes);
            let is_end = bytes.simd_eq(u8x16::splat(b'\t')) | bytes.simd_eq(u8x16::splat(b'\n'));
            found |= u64::from(is_end.to_bitmask()) << (16 * part);
        }
        ends.extend((0..found.count_ones()).map(|_| {
            let end = 64 * index as u32 + found.trailing_zeros();
            found &= found - 1;
            end
        }));
    }
    if !text.ends_with(b"\n") {
        ends.push(text.len() as u32);
    }
}
