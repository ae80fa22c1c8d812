//! The NEGRA export format, versions 3 and 4: between `#BOS` and `#EOS`, a row for each word and each phrase.

use foldhash::{HashMap, HashMapExt};

use super::lines::{first_lines, is_blank, length_until, next_line, number};
use super::outline::{self, Outline, Phrase, WRAPPER, Word};
use super::pieces::{self, Built, Cut, Parse, Piece, Problem, dialect_or, span_in};
use super::{Context, Format, Opened, Room, Text};
use crate::read::{InputFile, ReadError, ReadOptions, Tally};

/// The numbers that the format keeps for phrases.
const PHRASE_NUMBERS: std::ops::Range<u32> = 500..1000;

/// Word, tag, morphology, edge and parent. Version 4 has a lemma too, and each secondary edge adds two.
const LEAST_FIELDS: usize = 5;

#[derive(Clone)]
pub struct Export;

/// Whether a line starts with a mark such as `#BOS`.
fn starts_with(mark: &str, line: &[u8]) -> bool {
    let rest = line.trim_ascii_start().strip_prefix(mark.as_bytes());
    rest.is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"%%")
}

impl Format for Export {
    fn recognises(&self, head: &[u8], _options: &ReadOptions) -> bool {
        let first = first_lines(head).find(|line| !is_comment(line));
        first.is_some_and(|line| ["#BOS", "#FORMAT", "#BOT"].iter().any(|mark| starts_with(mark, line)))
    }

    fn open(&self, _input: &InputFile, text: Text, options: &ReadOptions) -> Result<Opened, ReadError> {
        Ok(pieces::open(text, dialect_or(outline::DIALECT, options), Sentences::default(), Export))
    }
}

#[derive(Default)]
struct Sentences {
    /// Between `#BOT` and `#EOT`, which list tags, editors and the like.
    is_in_table: bool,
}

impl Cut for Sentences {
    fn next_piece(&mut self, text: &[u8], is_last: bool) -> Option<Piece> {
        let first = next_line(text, is_last)?;
        let opens = starts_with("#BOS", first);
        let is_header = self.is_in_table || starts_with("#BOT", first) || starts_with("#FORMAT", first);
        if !opens && (is_header || is_blank(first) || is_comment(first)) {
            self.is_in_table = (self.is_in_table || starts_with("#BOT", first)) && !starts_with("#EOT", first);
            return Some(Piece::Filler(first.len()));
        }
        self.is_in_table = false;
        let mut is_closed = starts_with("#EOS", first);
        let rest = length_until(&text[first.len()..], is_last, |line| {
            if is_closed || starts_with("#BOS", line) {
                return true;
            }
            is_closed = starts_with("#EOS", line);
            false
        })?;
        let length = first.len() + rest;
        Some(match (opens, is_closed) {
            (true, true) => Piece::Record(length),
            (true, false) => Piece::Broken(
                length,
                Problem::new(0, "this sentence has no #EOS").with_help("the file may have been cut short"),
            ),
            (false, _) => {
                let help = "a sentence starts with #BOS, and a comment with %%";
                Piece::Broken(length, Problem::new(0, "text outside any sentence").with_help(help))
            }
        })
    }
}

impl Parse for Export {
    fn parse(&self, record: &str, context: Context, room: &mut Room, tally: &mut Tally) -> Result<Built, Problem> {
        let Room { builder, outline, .. } = room;
        outline.start(record, context, builder);
        let mut lines = record.lines();
        builder.set_id(lines.next().and_then(|line| line.split_ascii_whitespace().nth(1)).unwrap_or_default());
        lines.next_back();

        // Until all rows are read, parents are the file's own numbers.
        let mut phrases_by_number = HashMap::new();
        phrases_by_number.insert(0, WRAPPER);
        let (mut fields, mut words_have_lemmas) = (Vec::new(), None);
        for line in lines.filter(|line| !is_blank(line.as_bytes()) && !is_comment(line.as_bytes())) {
            let at = span_in(record, line).start as usize;
            split_fields(line, &mut fields);
            let has_lemma = fields.len().is_multiple_of(2);
            let ([name, ..], Some([label, _, edge, parent, ..])) =
                (&fields[..], fields.get(1 + usize::from(has_lemma)..))
            else {
                return Err(Problem::new(at, "this row lacks some of word, tag, morphology, edge and parent"));
            };
            let Some(parent) = number(parent.as_bytes()) else {
                let help = "a parent is 0 or the number of a phrase; the row may have a column too few or too many";
                return Err(
                    Problem::new(span_in(record, parent).start as usize, "this is not a parent").with_help(help)
                );
            };
            let (label, edge) = (span_in(record, label), span_in(record, edge));
            if let Some(own_number) = phrase_number(name, outline) {
                let phrase = outline.add_phrase(Phrase { label, edge, parent, at });
                if phrases_by_number.insert(own_number, phrase).is_some() {
                    return Err(Problem::new(at, format!("two phrases have the number {own_number}")));
                }
            } else if *words_have_lemmas.get_or_insert(has_lemma) == has_lemma {
                let (form, place) = (span_in(record, name), outline.words.len() as u32);
                outline.words.push(Word { tag: label, form, edge, parent, place, at });
            } else {
                return Err(Problem::new(at, "this row has other columns than the first of its sentence"));
            }
        }

        let of_phrases = outline.phrases.iter_mut().map(|phrase| (&mut phrase.parent, phrase.at));
        for (parent, at) in outline.words.iter_mut().map(|word| (&mut word.parent, word.at)).chain(of_phrases) {
            let missing = || Problem::new(at, format!("the parent #{parent} is not in this sentence"));
            *parent = *phrases_by_number.get(parent).ok_or_else(missing)?;
        }
        outline.build_with_gaps(context, builder, tally)
    }
}

/// The number in `#501`. A word may look like one, as `#1` and `#2014` do, but long sentences do pass `#999`.
fn phrase_number(name: &str, outline: &Outline) -> Option<u32> {
    let found = number(name.strip_prefix('#')?.as_bytes())?;
    let follows_a_phrase = outline.phrases.len() > 1;
    (PHRASE_NUMBERS.contains(&found) || (found >= PHRASE_NUMBERS.end && follows_a_phrase)).then_some(found)
}

/// Splits at runs of tabs, so that a word may hold a space, or else at any white space.
fn split_fields<'a>(line: &'a str, fields: &mut Vec<&'a str>) {
    let has_space = line.as_bytes().contains(&b' ');
    let line = if has_space { line.split_once(" %%").map_or(line, |(row, _comment)| row) } else { line };
    split_at(line, |byte| byte == b'\t', fields);
    // Past the word and its lemma, a space can only separate fields.
    if fields.len() < LEAST_FIELDS || (has_space && fields[2..].iter().any(|field| field.contains(' '))) {
        split_at(line, |byte| byte.is_ascii_whitespace(), fields);
    }
}

/// The fields before any comment. They are so short that a plain loop finds their ends soonest.
fn split_at<'a>(line: &'a str, separates: impl Fn(u8) -> bool, fields: &mut Vec<&'a str>) {
    fields.clear();
    let mut start = 0;
    for bytes in line.as_bytes().split(|&byte| separates(byte)) {
        match line[start..start + bytes.len()].trim_ascii() {
            "" => {}
            comment if comment.starts_with("%%") => return,
            field => fields.push(field),
        }
        start += bytes.len() + 1;
    }
}
